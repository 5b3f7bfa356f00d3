import type { AnimationKind, ConditionKind } from './actor.ts';
import { CONDITIONS } from './conditions.ts';
import { call, deed, drop, eat, gesture, look, pose, speech, take, wait } from './showing-animations.ts';
import { backOff, flee, follow, run, turn, walk } from './travel-animations.ts';

/** What the nodes of a graph may play and sense, by name. */
export interface Kinds {
  animations: Record<string, AnimationKind>;
  conditions: Record<string, ConditionKind>;
}

/** `walkbot` is the paper's name for a walk. */
const TRAVELLING = { walk, walkbot: walk, run, turn, follow, flee, backOff };
const ANIMATIONS = { ...TRAVELLING, look, gesture, pose, speech, call, deed, take, eat, drop, wait };

export function kindsWith({ animations, conditions }: Partial<Kinds>): Kinds {
  return { animations: { ...ANIMATIONS, ...animations }, conditions: { ...CONDITIONS, ...conditions } };
}
