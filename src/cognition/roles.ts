import { z } from 'zod';
import { KINDS, type Kind } from '../contracts/percepts.ts';
import { lookUp, type Report } from '../contracts/problems.ts';
import type { Self } from '../contracts/requests.ts';
import { nonNegative, quantity } from '../contracts/schema-parts.ts';
import type { Signals, Vocabulary } from '../contracts/signals.ts';
import { measure, type Character } from './characters.ts';

export const roleSchema = z.strictObject({
  kinds: z
    .array(z.enum(KINDS))
    .min(1)
    .default([...KINDS]),
  where: z
    .record(z.string(), z.strictObject({ atLeast: quantity.optional(), atMost: quantity.optional() }))
    .default({})
    .describe('Limits on measures such as "distance" and "lostFor", which a character must keep to.'),
  score: z
    .record(z.string(), quantity)
    .default({})
    .describe('A weight for each measure. The highest sum fills the role.'),
  margin: nonNegative.default(0.1).describe('How far a rival must outscore the holder.'),
  loyalty: nonNegative
    .optional()
    .describe('The margin while a skill runs with this role. Left out, no rival is enough.'),
});

export interface Role {
  name: string;
  kinds: Kind[];
  where: { measure: number; atLeast: number; atMost: number }[];
  score: { measure: number; weight: number }[];
  margin: number;
  loyalty: number;
  /** Where its `roleSignals` start in the table, and how many there are. */
  firstSignal: number;
  signalCount: number;
}

export function roleSignals(role: string, measures: readonly string[]): string[] {
  return ['present', ...measures].map((signal) => `${role}.${signal}`);
}

export function compileRole(
  name: string,
  definition: z.output<typeof roleSchema>,
  measures: readonly string[],
  vocabulary: Vocabulary,
  report: Report,
): Role {
  const { kinds, where, score, margin, loyalty = Infinity } = definition;
  const find = (key: string, text: string): number => lookUp(report, [key, text], 'measure', text, measures);
  return {
    name,
    kinds,
    where: Object.entries(where).map(([text, { atLeast = -Infinity, atMost = Infinity }]) => ({
      measure: find('where', text),
      atLeast,
      atMost,
    })),
    score: Object.entries(score).map(([text, weight]) => ({ measure: find('score', text), weight })),
    margin,
    loyalty,
    firstSignal: vocabulary.signals.indexOf(`${name}.present`),
    signalCount: 1 + measures.length,
  };
}

const measured: number[] = [];

/** Picks who fills a role and writes its signals. The holder keeps it while eligible, unless outscored by `margin`. */
export function castRole(
  role: Role,
  holder: string | null,
  margin: number,
  characters: readonly Character[],
  self: Self,
  signals: Signals,
): Character | undefined {
  let best: Character | undefined;
  let bestScore = -Infinity;
  for (const character of characters) {
    if (!role.kinds.includes(character.kind)) continue;
    measure(measured, character, self);
    if (role.where.some(({ measure: i, atLeast, atMost }) => measured[i] < atLeast || measured[i] > atMost)) continue;
    const score = role.score.reduce(
      (sum, { measure: i, weight }) => sum + weight * measured[i],
      character.id === holder ? margin : 0,
    );
    if (score > bestScore) [best, bestScore] = [character, score];
  }

  signals.fill(0, role.firstSignal, role.firstSignal + role.signalCount);
  if (!best) return undefined;
  signals[role.firstSignal] = 1;
  measure(measured, best, self).forEach((value, i) => (signals[role.firstSignal + 1 + i] = value));
  return best;
}
