import { clamp, lerp, smooth } from '../contracts/maths.ts';
import { draw, type Random } from '../contracts/random.ts';
import type { Movement, Stir } from './manner.ts';
import { ease, ring, type Spring } from './spring.ts';

export interface Stirring extends Spring {
  /** Progress through a wave or a twitch. */
  phase: number;
  /** Seconds until the next twitch or drift. */
  wait: number;
  /** A drift's goal, a wave's pace, or the weight that a lag's leader last had. */
  aim: number;
}

export interface Circumstances extends Record<Movement, number> {
  arousal: number;
  gazeShifted: boolean;
  random: Random;
}

/** A twitch is out in this share of its time, and takes the rest to come back. */
const TWITCH_PEAK = 1 / 3;

export function createStirring({ definition }: Stir, random: Random): Stirring {
  const isWave = definition.pattern === 'wave';
  const wait = 'every' in definition ? draw(random, 0, definition.every[1]) : 0;
  return { value: 0, velocity: 0, phase: isWave ? draw(random) : 1, wait, aim: isWave ? 1 : 0 };
}

/** Advances one small movement and adds it to its node's offset. A lag sees the offsets added before it. */
export function stir(
  offsets: number[],
  state: Stirring,
  { definition, node, leader }: Stir,
  now: Circumstances,
  dt: number,
): void {
  state.wait -= dt;
  switch (definition.pattern) {
    case 'wave':
      state.phase += (state.aim * dt) / lerp(...definition.seconds, now.arousal);
      if (state.phase >= 1) [state.phase, state.aim] = [state.phase % 1, draw(now.random, 0.85, 1.15)];
      state.value = (1 - Math.cos(2 * Math.PI * state.phase)) / 2;
      break;
    case 'twitch':
      if (state.phase === 1 && (state.wait <= 0 || (definition.withGaze && now.gazeShifted))) {
        [state.phase, state.wait] = [0, draw(now.random, ...definition.every)];
      }
      state.phase = clamp(state.phase + dt / definition.seconds);
      state.value = smooth(Math.min(state.phase / TWITCH_PEAK, (1 - state.phase) / (1 - TWITCH_PEAK)));
      break;
    case 'drift':
      if (state.wait <= 0) [state.aim, state.wait] = [draw(now.random, -1, 1), draw(now.random, ...definition.every)];
      ease(state, state.aim, 4 / definition.seconds, dt);
      break;
    case 'lag':
      // The spring holds how far the part trails, so whatever its leader gains, it loses.
      if (typeof leader === 'string') state.value -= now[leader];
      else [state.value, state.aim] = [state.value - (offsets[leader] - state.aim), offsets[leader]];
      ring(state, definition.hertz, definition.damping, dt);
      // It eases into its limit, where a hard stop would show as a jerk.
      offsets[node] += definition.most * Math.tanh((definition.amount * state.value) / definition.most);
      return;
  }
  offsets[node] += definition.amount * state.value;
}
