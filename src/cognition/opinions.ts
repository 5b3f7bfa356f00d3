import { z } from 'zod';
import { clamp } from '../contracts/maths.ts';
import { lookUp, type Report } from '../contracts/problems.ts';
import { named, positive, unit } from '../contracts/schema-parts.ts';
import { appraise, type Appraisal } from './appraisal.ts';
import type { Character } from './characters.ts';

const coordinate = z.number().min(-10).max(10);
const point = z.tuple([coordinate, coordinate]);

/** The keys of `creature.json` that say what it comes to think of others. */
export const opinionFields = {
  appraisal: z
    .strictObject({
      rate: unit.default(0.01).describe('How far one deed moves an appraisal towards its own.'),
      witness: unit.default(0.4).describe('The share of that for a deed seen done to another.'),
      start: point.default([0.1, 0.1]).describe('The valence and dominance of a stranger.'),
      deeds: z.record(z.string(), point).default({}).describe('Features, each with its valence and dominance.'),
    })
    .prefault({}),
  beliefs: named(
    z.strictObject({
      from: z.string().describe('The feature that is evidence for it.'),
      by: unit.default(0.4).describe('The share of the way to certainty that one occasion covers.'),
      forgets: positive.default(3600).describe('Seconds in which it fades to a third.'),
    }),
  )
    .default({})
    .describe('What it can come to believe of each character.'),
};
type OpinionDefinition = z.output<z.ZodObject<typeof opinionFields>>;

export interface Opinions {
  rate: number;
  witness: number;
  start: Appraisal;
  deeds: { name: string; feature: number; appraisal: Appraisal }[];
  beliefs: { name: string; feature: number; by: number; forgets: number }[];
}

/** A deed that goes on, as stroking does, counts once in this many seconds. */
const OCCASION_SECONDS = 0.95;

export function compileOpinions(
  { appraisal, beliefs }: OpinionDefinition,
  features: readonly string[],
  report: Report,
): Opinions {
  return {
    ...appraisal,
    deeds: Object.entries(appraisal.deeds).map(([name, point]) => ({
      name,
      feature: lookUp(report, ['appraisal', 'deeds', name], 'feature', name, features),
      appraisal: point,
    })),
    beliefs: Object.entries(beliefs).map(([name, { from, by, forgets }]) => ({
      name,
      feature: lookUp(report, ['beliefs', name, 'from'], 'feature', from, features),
      by,
      forgets,
    })),
  };
}

export function beliefIn(
  { beliefs }: Character,
  { name, forgets }: Pick<Opinions['beliefs'][0], 'name' | 'forgets'>,
  time: number,
): number {
  const belief = beliefs[name];
  return belief ? belief.value * Math.exp((belief.at - time) / forgets) : 0;
}

function isNewOccasion({ judgedAt }: Character, key: string, time: number): boolean {
  if (time - (judgedAt[key] ?? -Infinity) < OCCASION_SECONDS) return false;
  judgedAt[key] = time;
  return true;
}

/** Takes to heart what a character has done in this cycle, to the creature or before its eyes. */
export function judge(character: Character, { rate, witness, deeds, beliefs }: Opinions, time: number): void {
  const { features, regard, standing, didToAnother } = character;
  for (const { name, feature, appraisal } of deeds) {
    if (features[feature] > 0 && isNewOccasion(character, `felt.${name}`, time))
      appraise(regard, standing, appraisal, rate);
    if (didToAnother === name && isNewOccasion(character, `saw.${name}`, time))
      appraise(regard, [0, 0], appraisal, rate * witness);
  }
  for (const belief of beliefs) {
    if (features[belief.feature] <= 0 || !isNewOccasion(character, `believed.${belief.name}`, time)) continue;
    const before = beliefIn(character, belief, time);
    character.beliefs[belief.name] = {
      value: before + belief.by * clamp(features[belief.feature]) * (1 - before),
      at: time,
    };
  }
}

/** The creature's own deed moves the relation too. */
export function judgeOwnDeed({ regard, standing }: Character, { rate, deeds }: Opinions, feature: string): void {
  const deed = deeds.find(({ name }) => name === feature);
  if (deed) appraise(standing, regard, deed.appraisal, rate);
}
