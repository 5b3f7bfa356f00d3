import type { Call } from './calls.ts';
import type { Vec3 } from './maths.ts';
import type { Motion } from './motion.ts';

export interface CreatureSnapshot {
  id: string;
  motion: Motion;
  /** World space: where its voice comes from. */
  head: Vec3;
}

/** A sound that begins in this step. `creature` is an index into the snapshot's creatures. */
export type SoundCue =
  | { type: 'call'; creature: number; call: Call }
  | { type: 'footstep'; creature: number; position: Vec3; force: number };

/** All that a display needs to draw and sound one step. */
export interface Snapshot {
  step: number;
  /** In the order of the scene's description. */
  creatures: CreatureSnapshot[];
  sounds: SoundCue[];
}
