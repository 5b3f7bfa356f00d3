import { EPS } from '../contracts/maths.ts';

/** The constants of a variation module, which notices rare change whatever its size. Times are in seconds. */
export interface VariationSettings {
  /** The least change that counts. */
  epsilon: number;
  tauRate: number;
  /** Changes a second above which they are ordinary. */
  frequency: number;
  refractory: number;
  hold: number;
  /** How many beats of a rhythm must be missed before its stopping is noticed. */
  missed: number;
}

export interface VariationTuning extends VariationSettings {
  dt: number;
  retained: number;
}

export interface Variation {
  /** The last value that counted as a change. */
  reference: number;
  /** Changes a second, lately. */
  rate: number;
  /** Seconds since the last change. */
  since: number;
  /** The `since` at which a rhythm is overdue, or 0 if none is expected. */
  due: number;
  /** Seconds for which the output stays on. */
  left: number;
}

export function tuneVariation(settings: VariationSettings, dt: number): VariationTuning {
  return { ...settings, dt, retained: Math.exp(-dt / settings.tauRate) };
}

export function createVariation({ refractory }: VariationSettings): Variation {
  return { reference: 0, rate: 0, since: refractory, due: 0, left: 0 };
}

/** One step. Gives 1 or 0. */
export function vary(state: Variation, tuning: VariationTuning, x: number): number {
  state.rate *= tuning.retained;
  state.since += tuning.dt;
  state.left -= tuning.dt;
  if (Math.abs(x - state.reference) > tuning.epsilon) {
    state.reference = x;
    if (state.since >= tuning.refractory - EPS) {
      const isRare = state.rate < tuning.frequency;
      state.rate += 1 / tuning.tauRate;
      state.since = 0;
      state.due = isRare ? 0 : tuning.missed / state.rate;
      if (isRare) state.left = tuning.hold;
    }
  } else if (state.due > 0 && state.since >= state.due) {
    state.left = tuning.hold;
    state.due = 0;
  }
  return state.left > EPS ? 1 : 0;
}
