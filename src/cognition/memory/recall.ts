import type { Vec3 } from '../../contracts/maths.ts';
import type { Signals } from '../../contracts/signals.ts';
import type { Recaller } from './compile.ts';
import { adopt, append, timeline, type Frame, type Moment, type Rings } from './frames.ts';
import type { Answer } from './questions.ts';

/** One creature's record of the past, as plain data. */
export interface TemporalMemory extends Rings {
  /** Counts cycles round, to give each costly recollection its turn. */
  turn: number;
  /** For each recollection, its latest answer and who filled its roles then. */
  recalled: { name: string; holders: (string | null)[]; answer: Answer | null }[];
}

/** Cycles between two askings of a costly recollection: a second. */
const TURNS = 10;

export function createTemporalMemory(): TemporalMemory {
  return { concepts: [], recent: [], events: [], turn: 0, recalled: [] };
}

/** Records one cycle. An event goes into the second ring as well. */
export function remember(memory: TemporalMemory, recaller: Recaller, moment: Moment, isEvent: boolean): void {
  if (recaller.recollections.length === 0) return;
  adopt(memory, recaller.concepts, moment.time);
  append(memory.recent, moment, recaller.features);
  if (isEvent) append(memory.events, moment, recaller.features);
}

/** Runs in each cycle, after `remember`: asks the recollections that are due, and writes the signals of all. */
export function recall(memory: TemporalMemory, recaller: Recaller, moment: Moment, signals: Signals): void {
  const { recalled } = memory;
  const { recollections } = recaller;
  if (recalled.length > recollections.length) recalled.length = recollections.length;
  if (recollections.length === 0) return;
  adopt(memory, recaller.concepts, moment.time);
  memory.turn = (memory.turn + 1) % TURNS;

  let frames: Frame[] | undefined;
  recollections.forEach(({ name, roles, isCostly, ask, signals: outputs }, i) => {
    const last = recalled.at(i);
    // An answer about one character must not pass for a moment as an answer about the next.
    const isCurrent = last?.name === name && roles.every((role, k) => moment.holders[role] === last.holders[k]);
    if (!isCurrent) recalled[i] = { name, holders: roles.map((role) => moment.holders[role] ?? null), answer: null };
    if ((!isCurrent || !isCostly || i % TURNS === memory.turn) && !recalled[i].holders.includes(null))
      recalled[i].answer = ask((frames ??= timeline(memory)), moment);

    const { answer } = recalled[i];
    signals[outputs.known] = Number(answer !== null);
    signals[outputs.value] = answer?.value ?? 0;
    if (outputs.share >= 0) signals[outputs.share] = answer?.share ?? 0;
  });
}

/** Whom and where a recollection points to. Undefined while it is unknown. */
export function recollectionOf(
  memory: TemporalMemory,
  name: string,
): { character: string | null; place: Vec3 | null } | undefined {
  const answer = memory.recalled.find((recalled) => recalled.name === name)?.answer;
  return answer ? { character: answer.character, place: answer.place && [...answer.place] } : undefined;
}
