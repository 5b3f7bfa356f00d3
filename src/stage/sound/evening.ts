import { lerp, type Vec3 } from '../../contracts/maths.ts';
import type { Rack } from './rack.ts';
import type { Space } from './space.ts';
import { BiquadFilter, Gain, ToneOscillatorNode } from './tone.ts';

interface Cricket {
  position: Vec3;
  hertz: number;
  /** Strokes of the wings in one chirp, and chirps before it rests. */
  strokes: number;
  chirps: number;
  chirpEverySeconds: number;
  /** No two loops are in step, so the whole does not repeat. */
  loopSeconds: number;
}

const CRICKETS: Cricket[] = [
  { position: [-7, 0.2, -5], hertz: 4350, strokes: 4, chirps: 13, chirpEverySeconds: 0.43, loopSeconds: 7.3 },
  { position: [8, 0.2, -3], hertz: 4720, strokes: 3, chirps: 8, chirpEverySeconds: 0.61, loopSeconds: 8.9 },
  { position: [2, 1.5, 12], hertz: 2850, strokes: 7, chirps: 6, chirpEverySeconds: 0.79, loopSeconds: 5.9 },
];
const STROKE_SECONDS = 0.027;
const CRICKET_GAIN = 0.03;
const AIR_GAIN = 0.014;
/** How often the breeze swells, in the first channel and in the last. */
const GUSTS_HERTZ = [0.071, 0.113];
const FADE_IN_SECONDS = 2;
/** Further from the shared time than this, the crickets are set right. */
const DRIFT_SECONDS = 0.06;

/** Crickets round the garden, and a breeze in each ear or speaker. It fades in when the context first runs. */
export class Evening {
  readonly #context: BaseAudioContext;
  readonly #crickets: { song: AudioBuffer; level: Gain; source?: AudioBufferSourceNode }[];
  /** When, by the context's clock, all the songs were at their start. */
  #begunAt = 0;

  constructor(rack: Rack, space: Space) {
    const now = rack.context.currentTime;
    const fadingIn = (gain: number): Gain => {
      const level = rack.add(new Gain(0));
      level.gain.setValueAtTime(0, now).linearRampToValueAtTime(gain, now + FADE_IN_SECONDS);
      return level;
    };
    this.#context = rack.context;
    this.#crickets = CRICKETS.map((cricket) => {
      const outlet = space.outlet('equalpower');
      outlet.moveTo(cricket.position);
      return { song: cricketSong(rack, cricket), level: fadingIn(1).connect(outlet.input) };
    });
    this.#singFrom(1000 * rack.random());

    space.channels.forEach((channel, i, { length }) => {
      const leaves = rack.add(new BiquadFilter({ type: 'lowpass', frequency: 420, Q: -3 }));
      const gust = rack.add(
        new ToneOscillatorNode({ frequency: lerp(GUSTS_HERTZ[0], GUSTS_HERTZ[1], i / (length - 1 || 1)) }),
      );
      gust.start(now).chain(rack.add(new Gain(170)), leaves.frequency);
      rack.noise().chain(leaves, fadingIn(AIR_GAIN * Math.sqrt(2 / length)), channel);
    });
  }

  /** Pages that are told the same time chirp together, so that one which listens knows what another plays. */
  keepTime(seconds: number): void {
    if (Math.abs(this.#context.currentTime - this.#begunAt - seconds) > DRIFT_SECONDS) this.#singFrom(seconds);
  }

  dispose(): void {
    for (const { source } of this.#crickets) source?.stop();
  }

  #singFrom(seconds: number): void {
    this.dispose();
    this.#begunAt = this.#context.currentTime - seconds;
    for (const cricket of this.#crickets) {
      const { song, level } = cricket;
      cricket.source = new AudioBufferSourceNode(this.#context, { buffer: song, loop: true });
      cricket.source.connect(level.input as AudioNode);
      cricket.source.start(0, ((seconds % song.duration) + song.duration) % song.duration);
    }
  }
}

function cricketSong(rack: Rack, { hertz, strokes, chirps, chirpEverySeconds, loopSeconds }: Cricket): AudioBuffer {
  const song = Array.from({ length: chirps }, () => ({
    late: 0.04 * rack.random(),
    effort: lerp(0.6, 1, rack.random()),
  }));
  return rack.buffer(loopSeconds, (time) => {
    const chirp = song.at(Math.floor(time / chirpEverySeconds));
    if (!chirp) return 0;
    const stroke = ((time % chirpEverySeconds) - chirp.late) / STROKE_SECONDS;
    if (stroke < 0 || stroke >= strokes) return 0;
    const u = stroke % 1;
    // The wing slows through each stroke, and the note droops with it.
    const tone = Math.sin(2 * Math.PI * hertz * STROKE_SECONDS * u * (1 - 0.02 * u));
    return (
      CRICKET_GAIN *
      chirp.effort *
      Math.sin((Math.PI * (stroke + 0.5)) / (strokes + 1)) *
      Math.sin(Math.PI * u) ** 2 *
      tone
    );
  });
}
