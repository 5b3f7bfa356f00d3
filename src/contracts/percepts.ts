import { vec3 } from 'gl-matrix';
import { clamp, type Vec3 } from './maths.ts';
import type { Reflex, Self, Word } from './requests.ts';

export const KINDS = ['visitor', 'creature', 'thing'] as const;
export type Kind = (typeof KINDS)[number];

/** One source, as one creature senses it. There is no other way for a mind to learn of the world. */
export interface Sensed {
  id: string;
  kind: Kind;
  /** The last step in which any sense reached it. */
  sensedAt: number;
  seen: boolean;
  /** Where it was when last seen: its head, if it has one. */
  position: Vec3;
  /** Where the middle of its body was, seen from above. */
  centre: Vec3;
  velocity: Vec3;
  /** Metres, for a thing that stands in the way and is not part of the scenery; else 0. */
  radius: number;
  /** The hand that it moved fastest when last seen, if a hand was in sight. */
  hand: Vec3 | null;
  /** Whether it was heard or felt in this step, and the unit vector towards it if that told where it is. */
  isHeardOrFelt: boolean;
  bearing: Vec3 | null;
  /** In this step: the decibels in each band of its sound, the leg that felt it or −1, and what it was seen to do to another. */
  bands: number[] | null;
  limb: number;
  didToAnother: string | null;
  /** Its loudness in the last step, and the fading peak of that before. */
  lastLoudness: number;
  din: number;
  /** One for each of the mind's features; 0 where absent. */
  values: number[];
  /** Tells a sensed 0 from an absent feature. */
  present: boolean[];
}

/** A source after perception has ranked it. */
export interface Percept extends Sensed {
  salience: number;
  /** For each feature, from 0.1 (used to it) to 1 (it stands out). */
  gains: number[];
  /** Whether it is a hand, and not the head, that draws the eye. */
  handStandsOut: boolean;
}

/** The shape of a sound that has just begun, which is the same from any distance. */
export interface SoundShape {
  id: string;
  kind: Kind;
  /** For each band, from 0 to 1 for the strongest. */
  shape: number[];
}

/** All that perception hands to cognition in one step. */
export interface Impressions {
  /** In falling salience. */
  percepts: readonly Percept[];
  reflexes: readonly Reflex[];
  sounds: readonly SoundShape[];
  words: readonly (Word & { from: string })[];
}

/** A band this many decibels under the strongest counts as silent. */
const BAND_DEPTH = 20;

export function shapeOf(decibels: readonly number[]): number[] {
  const strongest = Math.max(...decibels);
  return decibels.map((level) => clamp(1 + (level - strongest) / BAND_DEPTH));
}

/** A sound has a bearing but no distance, so its source is taken to be this many metres off. */
const GUESSED_DISTANCE = 2.5;

/** At the head's height but over the root, so that turning its head makes no sound louder. */
export function earOf({ position, head }: Self): Vec3 {
  return [position[0], head[1], position[2]];
}

/** Where a source seems to be now: where it is seen, else along the bearing of its sound, else nowhere. */
export function whereabouts({ seen, position, bearing }: Sensed, self: Self): Vec3 | null {
  if (!bearing) return seen ? [...position] : null;
  // Sight is up to a cycle old, so even for a source in view the bearing is the fresher word.
  const ear = earOf(self);
  vec3.scaleAndAdd(ear, ear, bearing, seen ? vec3.distance(ear, position) : GUESSED_DISTANCE);
  return ear;
}
