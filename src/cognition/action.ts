import type { z } from 'zod';
import type { Vec3 } from '../contracts/maths.ts';
import type { Report } from '../contracts/problems.ts';
import type { Random } from '../contracts/random.ts';
import type { Intent, Self } from '../contracts/requests.ts';
import type { Signals, Vocabulary } from '../contracts/signals.ts';
import type { Floor } from '../world/navigation.ts';
import type { Character } from './characters.ts';

/** Resources that every mind has beside its bone chains: where it looks, and where it goes. */
export const GAZE = 'gaze';
export const TRAVEL = 'travel';

/** What an action keeps from one cycle to the next. It starts empty each time its skill does. */
export interface ActionMemory {
  /** Seconds until it next acts. */
  wait?: number;
  point?: Vec3;
  [key: string]: number | Vec3 | undefined;
}

export interface ActionContext {
  skill: string;
  /** Whoever fills the skill's role. */
  target: Character | undefined;
  /** From 0 to 1. */
  decidedness: number;
  /** Seconds since the skill started; 0 in its first cycle. */
  elapsed: number;
  dt: number;
  self: Self;
  signals: Readonly<Signals>;
  random: Random;
  /** Null for a tethered creature. */
  floor: Floor | null;
  /** The id of whoever fills a role. */
  holderOf: (role: string) => string | null;
  /** Whom and where a recollection points to, if it is known. */
  recall(name: string): { character: string | null; place: Vec3 | null } | undefined;
}

/** One thing that a skill does. It asks afresh in each cycle, so it stops by no longer asking. */
export interface Action {
  /** The resources, bone chains among them, that its skill takes whole. */
  claims: readonly string[];
  needsTarget: boolean;
  /** Whether something else says when it is over. Its skill then sees it through, though its goals let go. */
  endsItself?: boolean;
  update(intent: Intent, memory: ActionMemory, context: ActionContext): void;
}

/** A kind of action, which a skill's `do` names. */
export interface ActionKind<Schema extends z.ZodType = z.ZodType> {
  schema: Schema;
  compile(definition: z.output<Schema>, vocabulary: Vocabulary, report: Report): Action;
}

export function defineAction<Schema extends z.ZodType>(
  schema: Schema,
  compile: ActionKind<Schema>['compile'],
): ActionKind<Schema> {
  return { schema, compile };
}

/** Counts down, and is true in the first cycle and whenever the wait has run out. */
export function isDue(memory: ActionMemory, dt: number): boolean {
  memory.wait = (memory.wait ?? 0) - dt;
  return memory.wait <= 0;
}
