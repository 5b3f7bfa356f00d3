// What a display and a simulation say to each other, whether through a Worker or over a network. All of it is plain data.
import type { Input } from '../contracts/inputs.ts';
import type { Problem } from '../contracts/problems.ts';
import type { Snapshot } from '../contracts/snapshot.ts';
import type { TraceEvent } from '../contracts/trace.ts';
import type { Inspection, Memory, SavedSimulation, SceneDescription } from './index.ts';

/** Ten simulated minutes. The simulation answers nothing else until it has taken them. */
export const MAX_STEPS_PER_REQUEST = 18_000;

/** How often, by the wall's clock, whoever runs a simulation saves what its creatures have learned. */
export const SAVE_EVERY_MS = 10_000;

export type ControlRequest =
  | { type: 'pause' }
  | { type: 'resume' }
  /** Takes these steps at once, and sends the snapshot of the last. */
  | { type: 'step'; count: number }
  | { type: 'inspect'; creature: string }
  | { type: 'save' }
  /** Starts or stops the sending of trace events. */
  | { type: 'follow'; on: boolean }
  /** Starts or stops the sending of memory as it changes. */
  | { type: 'followMemory'; on: boolean }
  | { type: 'takeMemory' }
  /** Replaces what the creatures have learned. */
  | { type: 'giveMemory'; memory: Memory };

export interface ClockState {
  step: number;
  paused: boolean;
}

/** The answer to each request. It comes after any snapshot and events that the request caused. */
export interface Answers {
  pause: ClockState;
  resume: ClockState;
  step: ClockState;
  inspect: Inspection;
  save: SavedSimulation;
  follow: ClockState;
  followMemory: ClockState;
  takeMemory: Memory;
  giveMemory: ClockState;
}

export type ToSimulation = { type: 'input'; input: Input } | { type: 'request'; id: number; request: ControlRequest };

export type FromSimulation =
  /** Always first, and followed by a snapshot. */
  | { type: 'scene'; description: SceneDescription }
  | { type: 'snapshot'; snapshot: Snapshot; paused: boolean }
  | { type: 'events'; events: TraceEvent[] }
  /** A `Memory` as JSON, which costs a display nothing to receive until it wants to save it. */
  | { type: 'memory'; json: string }
  | { type: 'answer'; id: number; answer: Answers[keyof Answers] }
  | { type: 'refusal'; id: number; reason: string }
  /** The simulation did not start, or has stopped for good. `problems` is empty unless a file is at fault. */
  | { type: 'failure'; reason: string; problems: readonly Problem[] };
