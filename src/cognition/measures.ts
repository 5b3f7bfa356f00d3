import { floorDistance, headingTo, RADIANS_PER_DEGREE, wrapAngle } from '../contracts/maths.ts';
import { KINDS } from '../contracts/percepts.ts';
import type { Self } from '../contracts/requests.ts';
import { likelihoodOf, type Appraisal } from './appraisal.ts';
import type { Character } from './characters.ts';
import { beliefIn } from './opinions.ts';

export interface Viewpoint {
  self: Self;
  time: number;
}

/** A number about a character, by which a role filters and scores it, and which is a signal of the role. */
export interface Measure {
  name: string;
  read(character: Character, from: Viewpoint): number;
}

export interface Measurable {
  features: readonly string[];
  reflexes: readonly string[];
  /** What it may be told about. */
  topics: readonly string[];
  deeds: Record<string, Appraisal>;
  beliefs: Record<string, { forgets: number }>;
}

const PLAIN: Record<string, Measure['read']> = {
  seen: ({ seen }) => Number(seen),
  hidden: ({ isHidden }) => Number(isHidden),
  expected: ({ emerges }) => Number(emerges !== null),
  lostFor: ({ lastSeen }, { time }) => time - lastSeen,
  knownFor: ({ firstSeen }, { time }) => time - firstSeen,
  distance: ({ centre }, { self }) => floorDistance(self.position, centre),
  height: ({ position }, { self }) => position[1] - self.position[1],
  angleDegrees: ({ centre }, { self }) =>
    Math.abs(wrapAngle(headingTo(self.position, centre) - self.heading)) / RADIANS_PER_DEGREE,
  familiarity: ({ familiarity }) => familiarity,
  salience: ({ salience }) => salience,
  valence: ({ regard }) => regard[0],
  dominance: ({ regard }) => regard[1],
};

export function measuresOf({ features, reflexes, topics, deeds, beliefs }: Measurable): Measure[] {
  const measure = (name: string, read: Measure['read']): Measure => ({ name, read });
  const remembered = new Set([...features.filter((name) => !name.startsWith('band')), ...topics]);
  return [
    ...KINDS.map((each) => measure(each, ({ kind }) => Number(kind === each))),
    ...Object.entries(PLAIN).map(([name, read]) => measure(name, read)),
    ...features.map((name, i) => measure(name, (character) => character.features[i])),
    ...[...remembered].map((name) => measure(`known.${name}`, ({ lastKnown }) => lastKnown[name]?.value ?? 0)),
    ...reflexes.map((name, i) => measure(`reflex.${name}`, ({ provoked }) => provoked[i])),
    ...Object.entries(beliefs).map(([name, { forgets }]) =>
      measure(`believed.${name}`, (character, { time }) => beliefIn(character, { name, forgets }, time)),
    ),
    ...Object.entries(deeds).map(([name, deed]) =>
      measure(`inclined.${name}`, ({ standing, regard }) => likelihoodOf(standing, regard, deed)),
    ),
  ];
}
