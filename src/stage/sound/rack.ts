import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import type { Vec3 } from '../../contracts/maths.ts';
import { Panner3D, ToneBufferSource, adoptContext, type ToneAudioNode } from './tone.ts';

const NOISE_SECONDS = 4.3;
/** Within this distance a sound grows no louder. */
const NEAR_METRES = 1.2;
/** Less than the open air's 1, so that a creature across the garden can be heard beside one that is close. */
const ROLLOFF = 0.7;

/** Owns every node of one soundscape. All are made at the start and run until the end. */
export class Rack {
  readonly context: BaseAudioContext;
  readonly #nodes: ToneAudioNode[] = [];
  readonly #random = xoroshiro128plus(0x5eed50d);
  readonly #noise: AudioBuffer;

  constructor(context: BaseAudioContext) {
    adoptContext(context);
    this.context = context;
    this.#noise = this.buffer(NOISE_SECONDS, () => 2 * this.random() - 1);
  }

  add<Node extends ToneAudioNode>(node: Node): Node {
    this.#nodes.push(node);
    return node;
  }

  /** In [0, 1), from a fixed seed, so that a render can be repeated. */
  random(): number {
    return (this.#random.next() >>> 0) / 2 ** 32;
  }

  buffer(seconds: number, sampleAt: (seconds: number) => number): AudioBuffer {
    const { sampleRate } = this.context;
    const buffer = this.context.createBuffer(1, Math.round(seconds * sampleRate), sampleRate);
    const samples = buffer.getChannelData(0);
    for (let i = 0; i < samples.length; i++) samples[i] = sampleAt(i / sampleRate);
    return buffer;
  }

  loop(buffer: AudioBuffer): ToneBufferSource {
    const source = this.add(new ToneBufferSource({ url: buffer, loop: true }));
    return source.start(this.context.currentTime, this.random() * buffer.duration);
  }

  /** White noise, unlike that of any other call. */
  noise(): ToneBufferSource {
    return this.loop(this.#noise);
  }

  panner(panningModel: PanningModelType, [positionX, positionY, positionZ]: Vec3 = [0, 0, 0]): Panner3D {
    const distance = { refDistance: NEAR_METRES, rolloffFactor: ROLLOFF };
    return this.add(new Panner3D({ panningModel, positionX, positionY, positionZ, ...distance }));
  }

  dispose(): void {
    for (const node of this.#nodes.splice(0)) node.dispose();
  }
}
