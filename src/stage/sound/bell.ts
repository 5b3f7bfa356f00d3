import type { Vec3 } from '../../contracts/maths.ts';
import type { Rack } from './rack.ts';
import type { Outlet, Space } from './space.ts';
import { LEAD_SECONDS } from './timing.ts';
import { Gain, ToneOscillatorNode } from './tone.ts';

/**
 * Each partial's frequency over the pitch, its strength, and the seconds in which it falls to 1/e. The low ones are a
 * cast bell's hum, prime, minor third, fifth and octave. No bell is quite round, so its prime is a pair that beats.
 */
const PARTIALS = [
  [0.5, 0.3, 1.3],
  [1, 1, 0.85],
  [1.0031, 0.4, 0.85],
  [1.19, 0.45, 0.55],
  [1.51, 0.2, 0.35],
  [2.01, 0.55, 0.4],
  [2.66, 0.35, 0.16],
  [4.11, 0.25, 0.06],
];
const LOUDEST_GAIN = 0.075;
const STRIKE_SECONDS = 0.004;
const RING_SECONDS = 6;

/** One bell. Struck again while it rings, it swells from where it was. */
export class Bell {
  /** On the context's clock. */
  busyUntil = 0;
  /** Hertz, as last struck. */
  pitch = 0;

  readonly #partials: { tone: ToneOscillatorNode; level: Gain }[];
  readonly #outlet: Outlet;
  readonly #highestHertz: number;

  constructor(rack: Rack, space: Space) {
    this.#highestHertz = 0.45 * rack.context.sampleRate;
    this.#outlet = space.outlet('HRTF');
    this.#partials = PARTIALS.map(() => {
      const [tone, level] = [rack.add(new ToneOscillatorNode()), rack.add(new Gain(0))];
      tone.start(rack.context.currentTime).chain(level, this.#outlet.input);
      return { tone, level };
    });
  }

  strike(position: Vec3, pitch: number, now: number): void {
    const start = now + LEAD_SECONDS;
    this.#outlet.moveTo(position);
    PARTIALS.forEach(([ratio, strength, fadeSeconds], i) => {
      const { tone, level } = this.#partials[i];
      const hertz = ratio * pitch;
      const peak = hertz < this.#highestHertz ? LOUDEST_GAIN * strength : 0;
      tone.frequency.setValueAtTime(Math.min(hertz, this.#highestHertz), start);
      level.gain.cancelScheduledValues(start).setTargetAtTime(peak, start, STRIKE_SECONDS / 4);
      level.gain.setTargetAtTime(0, start + STRIKE_SECONDS, fadeSeconds);
    });
    this.pitch = pitch;
    this.busyUntil = start + RING_SECONDS;
  }

  hush(now: number): void {
    for (const { level } of this.#partials)
      level.gain.cancelScheduledValues(now).setTargetAtTime(0, now, STRIKE_SECONDS);
    this.busyUntil = 0;
  }
}
