import { z } from 'zod';
import type { Vec3 } from '../contracts/maths.ts';
import { KINDS, type Kind, type Percept } from '../contracts/percepts.ts';
import { named } from '../contracts/schema-parts.ts';
import { CYCLE_SECONDS } from '../contracts/time.ts';
import type { Appraisal } from './appraisal.ts';

const appraisal = z.tuple([z.number(), z.number()]);

/** The part of a character that is kept across restarts. Times are seconds on the creature's own clock. */
export const acquaintanceSchema = z.strictObject({
  id: z.string(),
  kind: z.enum(KINDS),
  firstSeen: z.number(),
  /** When any sense last reached it. */
  lastSeen: z.number(),
  /** By feature, or by what it was asked about. */
  lastKnown: named(z.strictObject({ value: z.number(), at: z.number(), hearsay: z.boolean() })),
  /** Each from 0 to 1, as it stood at that time. */
  beliefs: named(z.strictObject({ value: z.number(), at: z.number() })),
  /** How the creature appraises it, and itself beside it. */
  regard: appraisal,
  standing: appraisal,
  /** For programs that extend a mind. */
  notes: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
});
export type Acquaintance = z.output<typeof acquaintanceSchema>;

/** One creature's private view of a visitor, another creature or a thing. */
export interface Character extends Acquaintance {
  seen: boolean;
  /** False until it has been sensed in this run; the points below mean nothing until then. */
  isPlaced: boolean;
  /** Where its head and the middle of its body were last known, or guessed, to be. */
  position: Vec3;
  centre: Vec3;
  velocity: Vec3;
  radius: number;
  /** The part of it that draws the eye. */
  lookAt: Vec3;
  /** Whether it is thought to be behind something, and where it should come out if it keeps going. */
  isHidden: boolean;
  emerges: Vec3 | null;
  /** From 0, new, to 1, studied enough for now. */
  familiarity: number;
  /** Peaks since the last cycle. */
  salience: number;
  features: number[];
  present: boolean[];
  didToAnother: string | null;
  /** For each reflex, the fading magnitude with which it set that off. */
  provoked: number[];
  /** When each of its deeds was last taken to heart. */
  judgedAt: Record<string, number>;
}

export const MAX_CHARACTERS = 256;
/** The dictionary keeps those lately sensed at its front, and only this many of them are thought about. */
export const IN_MIND = 32;
/** Of those that are not in mind, friends and enemies are the last to be forgotten. */
const PINNED_VALENCE = 0.3;
const FADES = { familiarity: Math.exp(-CYCLE_SECONDS / 70), provocation: Math.exp(-CYCLE_SECONDS / 12) };

export interface Shape {
  features: readonly string[];
  reflexes: readonly string[];
  start: Appraisal;
}

export function characterFrom(acquaintance: Acquaintance, { features, reflexes }: Shape): Character {
  return {
    ...acquaintance,
    seen: false,
    isPlaced: false,
    position: [0, 0, 0],
    centre: [0, 0, 0],
    velocity: [0, 0, 0],
    radius: 0,
    lookAt: [0, 0, 0],
    isHidden: false,
    emerges: null,
    familiarity: 0,
    salience: 0,
    features: features.map(() => 0),
    present: features.map(() => false),
    didToAnother: null,
    provoked: reflexes.map(() => 0),
    judgedAt: {},
  };
}

export function acquaintanceOf({
  id,
  kind,
  firstSeen,
  lastSeen,
  lastKnown,
  beliefs,
  regard,
  standing,
  notes,
}: Character): Acquaintance {
  return structuredClone({ id, kind, firstSeen, lastSeen, lastKnown, beliefs, regard, standing, notes });
}

/** Finds or starts the entry for someone just sensed, and keeps it in mind. */
export function bringToMind(characters: Character[], id: string, kind: Kind, shape: Shape, time: number): Character {
  const index = characters.findIndex((character) => character.id === id);
  if (index >= 0 && index < IN_MIND - 8) return characters[index];
  const [regard, standing]: Appraisal[] = [[...shape.start], [...shape.start]];
  const [character] =
    index >= 0
      ? characters.splice(index, 1)
      : [
          characterFrom(
            { id, kind, firstSeen: time, lastSeen: time, lastKnown: {}, beliefs: {}, regard, standing, notes: {} },
            shape,
          ),
        ];
  if (index >= IN_MIND) [character.familiarity, character.provoked] = [0, character.provoked.map(() => 0)];
  if (characters.length === MAX_CHARACTERS)
    characters.splice(characters.indexOf(characters.slice(IN_MIND).reduce((a, b) => (isMissedLess(b, a) ? b : a))), 1);
  characters.unshift(character);
  return character;
}

function isMissedLess(a: Character, b: Character): boolean {
  const [pinnedA, pinnedB] = [a, b].map(({ regard }) => Math.abs(regard[0]) >= PINNED_VALENCE);
  return pinnedA === pinnedB ? a.lastSeen < b.lastSeen : pinnedB;
}

/** Keeps the peaks of what is sensed between two cycles. */
export function gather(character: Character, { salience, values, present, didToAnother }: Percept): void {
  character.salience = Math.max(character.salience, salience);
  character.didToAnother ??= didToAnother;
  for (let i = 0; i < values.length; i++) {
    if (!present[i]) continue;
    character.present[i] = true;
    if (Math.abs(values[i]) > Math.abs(character.features[i])) character.features[i] = values[i];
  }
}

/** Writes this cycle's features down as the last known. One from `firstLasting` on that is looked for and gone is struck out. */
export function noteFeatures(
  { seen, features, present, lastKnown }: Character,
  names: readonly string[],
  firstLasting: number,
  time: number,
): void {
  for (let i = 0; i < names.length; i++) {
    if (present[i]) {
      const known = (lastKnown[names[i]] ??= { value: 0, at: 0, hearsay: false });
      [known.value, known.at, known.hearsay] = [features[i], time, false];
    } else if (seen && i >= firstLasting && lastKnown[names[i]]?.hearsay === false)
      Reflect.deleteProperty(lastKnown, names[i]);
  }
}

/** Lets a cycle's time pass, and starts its peaks afresh. */
export function age(character: Character, time: number): void {
  const { provoked } = character;
  character.familiarity *= FADES.familiarity;
  for (let i = 0; i < provoked.length; i++) provoked[i] = provoked[i] < 1e-4 ? 0 : provoked[i] * FADES.provocation;
  character.seen &&= character.lastSeen === time;
  character.salience = 0;
  character.didToAnother = null;
  character.features.fill(0);
  character.present.fill(false);
}
