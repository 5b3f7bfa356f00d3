import { clamp, lerp, type Vec3 } from '../../contracts/maths.ts';
import type { Rack } from './rack.ts';
import type { Outlet, Space } from './space.ts';
import { LEAD_SECONDS } from './timing.ts';
import { BiquadFilter, Gain, ToneOscillatorNode } from './tone.ts';

const ATTACK_SECONDS = 0.002;
const BOUNCE_SECONDS = 0.14;
/** Teeth go through fruit in a few cracks: when each comes, in seconds, and its strength. */
const CRUNCH = [
  [0, 0.55],
  [0.035, 1],
  [0.085, 0.7],
  [0.15, 0.35],
];
const CRACK_SECONDS = 0.032;

/** The short sounds of things: a falling tone for their body, and a band of noise for their surface. */
export class Knock {
  /** On the context's clock. It must not be busy when it is played. */
  busyUntil = 0;

  readonly #rack: Rack;
  readonly #tone: ToneOscillatorNode;
  readonly #body: Gain;
  readonly #surface: Gain;
  readonly #colour: BiquadFilter;
  readonly #outlet: Outlet;

  constructor(rack: Rack, space: Space) {
    this.#rack = rack;
    this.#tone = rack.add(new ToneOscillatorNode()).start(rack.context.currentTime);
    this.#body = rack.add(new Gain(0));
    this.#surface = rack.add(new Gain(0));
    this.#colour = rack.add(new BiquadFilter({ type: 'bandpass', Q: 1.2 }));
    this.#outlet = space.outlet('equalpower');
    this.#tone.chain(this.#body, this.#outlet.input);
    rack.noise().chain(this.#surface, this.#colour, this.#outlet.input);
  }

  /** `force` is in [0, 1]. */
  bounce(position: Vec3, force: number, now: number): void {
    const strength = lerp(0.12, 1, clamp(force));
    const start = this.#begin(position, now, BOUNCE_SECONDS, lerp(230, 300, strength), 1100);
    tap(this.#body, 0.22 * strength, start, BOUNCE_SECONDS);
    tap(this.#surface, 0.3 * strength, start, CRACK_SECONDS);
  }

  bite(position: Vec3, now: number): void {
    const start = this.#begin(position, now, CRUNCH[CRUNCH.length - 1][0] + CRACK_SECONDS, 190, 2600);
    tap(this.#body, 0.05, start, 0.08);
    for (const [delay, strength] of CRUNCH)
      tap(this.#surface, strength * lerp(0.35, 0.5, this.#rack.random()), start + delay, CRACK_SECONDS);
  }

  #begin(position: Vec3, now: number, seconds: number, bodyHertz: number, surfaceHertz: number): number {
    const start = now + LEAD_SECONDS;
    const variety = lerp(0.9, 1.1, this.#rack.random());
    this.#outlet.moveTo(position);
    for (const [{ frequency }, hertz] of [
      [this.#tone, variety * bodyHertz],
      [this.#colour, variety * surfaceHertz],
    ] as const)
      frequency.setValueAtTime(hertz, start).exponentialRampToValueAtTime(0.55 * hertz, start + seconds);
    this.busyUntil = start + seconds;
    return start;
  }
}

function tap({ gain }: Gain, peak: number, start: number, seconds: number): void {
  gain.setValueAtTime(0, start).linearRampToValueAtTime(peak, start + ATTACK_SECONDS);
  gain.linearRampToValueAtTime(0.3 * peak, start + seconds / 3).linearRampToValueAtTime(0, start + seconds);
}
