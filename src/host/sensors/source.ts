import type { RawPose } from './room-pose.ts';
import type { Tally } from './tally.ts';

export const POSED_PARTS = ['head', 'wand'] as const;
export type PosedPart = (typeof POSED_PARTS)[number];
export type Part = PosedPart | 'buttons';

/** Where a protocol puts what it finds in its packets. */
export interface Sink {
  pose(part: PosedPart, raw: RawPose): void;
  /** By its number or its address. Saying again what is already so does nothing. */
  button(key: number | string, down: boolean): void;
  /** The buttons can no longer be heard. */
  loseButtons(): void;
  /** All that came together has been told. */
  flush(): void;
}

/** One protocol's side of a tracker. */
export interface Source {
  /** The faults of its port or connection. */
  readonly tally: Tally;
  /** When anything at all last came. */
  readonly heardMs: number;
  addressOf(part: Part): string;
  /** Why no server is heard, or null if one is. */
  absence(nowMs: number): string | null;
  /** What to say when the server is there and that part is not. */
  lack(part: Part): string;
  /** Whether the server has it by that name, for a protocol that says. */
  names?(part: Part): boolean;
  tick?(nowMs: number): void;
  close?(): void;
}
