import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { ToneBufferSource, adoptContext } from './tone.ts';

const NOISE_SECONDS = 4.3;

/** Owns every node of one soundscape. All are made at the start and run until the end. */
export class Rack {
  readonly context: BaseAudioContext;
  readonly #nodes: { dispose(): unknown }[] = [];
  readonly #random = xoroshiro128plus(0x5eed50d);
  readonly #noise: AudioBuffer;

  constructor(context: BaseAudioContext) {
    adoptContext(context);
    this.context = context;
    this.#noise = this.buffer(NOISE_SECONDS, () => 2 * this.random() - 1);
  }

  add<Node extends { dispose(): unknown }>(node: Node): Node {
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

  /** White noise, unlike that of any other call. */
  noise(): ToneBufferSource {
    const source = this.add(new ToneBufferSource({ url: this.#noise, loop: true }));
    return source.start(this.context.currentTime, this.random() * NOISE_SECONDS);
  }

  dispose(): void {
    for (const node of this.#nodes.splice(0)) node.dispose();
  }
}
