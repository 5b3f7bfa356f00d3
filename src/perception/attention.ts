import { EPS, lagShare, smooth } from '../contracts/maths.ts';

/** The constants of an attention neuron (Torres & Boulanger 2003). Times are in seconds. */
export interface AttentionSettings {
  /** The weight of a fresh stimulus. */
  w0: number;
  /** How long constant input takes to stop mattering. */
  sigma: number;
  tauTheta: number;
  tauForget: number;
  /** How many times its accustomed level an input must be to count as new. */
  rise: number;
  floor: number;
  /** For how long after an onset the accustomed level may still grow with it. */
  settle: number;
}

/** The settings, with the decays for one length of step worked out. */
export interface AttentionTuning extends AttentionSettings {
  dt: number;
  retained: number;
  learningRate: number;
}

export interface Attention {
  /** The adaptive threshold. */
  theta: number;
  /** What it is used to, and the most that the present stimulus can raise that to. */
  level: number;
  cap: number;
  /** Seconds since the input was last new. */
  age: number;
  /** From 0 to 1. */
  output: number;
}

export function tuneAttention(settings: AttentionSettings, dt: number): AttentionTuning {
  const { w0, sigma, tauTheta, tauForget, rise, floor, settle } = settings;
  return {
    w0,
    sigma,
    tauTheta,
    tauForget,
    rise,
    floor,
    settle,
    dt,
    retained: Math.exp(-dt / tauForget),
    learningRate: lagShare(dt, tauTheta),
  };
}

export function createAttention({ sigma }: AttentionSettings): Attention {
  return { theta: 0, level: 0, cap: 0, age: sigma, output: 0 };
}

/** The share of its weight that a stimulus still has: 1 at its onset, and 0 from `sigma` on. */
export function freshness({ age }: Attention, { sigma }: AttentionSettings): number {
  return Math.max(0, 1 - (age / sigma) ** 2);
}

/** One step, for an input `x` of 0 or more. */
export function attend(neuron: Attention, tuning: AttentionTuning, x: number): number {
  neuron.age += tuning.dt;
  neuron.level *= tuning.retained;
  if (x > tuning.rise * neuron.level + tuning.floor) {
    neuron.age = 0;
    neuron.cap = x;
  } else if (neuron.age < tuning.settle - EPS) neuron.cap = Math.max(neuron.cap, x);
  neuron.level = Math.max(neuron.level, Math.min(x, neuron.cap));

  const net = x * tuning.w0 * freshness(neuron, tuning);
  neuron.output = x <= tuning.floor || net <= EPS ? 0 : net >= neuron.theta ? 1 : smooth(net / neuron.theta);
  neuron.theta += (x * tuning.w0 - neuron.theta) * tuning.learningRate;
  return neuron.output;
}
