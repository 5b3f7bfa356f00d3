// Scripted visits to the lab that teach its creature something, and find out whether it knows it.
import { animus } from './command.ts';

const ARRIVAL = { at: 0, visitor: 'v1', head: [0.3, 1.6, 1.2] };
const clap = (at) => ({ at, visitor: 'v1', loudness: 0.9, for: 0.1 });

/** Five feedings, each just after a clap. */
export const LESSON = [
  ARRIVAL,
  ...[5, 15, 25, 35, 45].flatMap((at) => [clap(at), { at: at + 0.6, visitor: 'v1', do: 'feed' }]),
];
export const LESSON_SECONDS = 50;

/** The arguments of a run in the lab with this memory. `place` is a `scratch()`. */
export const labRun = (place, memory, steps, ...more) => [
  ...['simulate', '--scene', 'lab', '--memory', memory, '--visit', place.visit(steps)],
  ...more,
];

/** Claps once at the creature, and tells what it made of that. */
export function examine(place, memory, ...more) {
  const { status, stderr, trace } = animus(...labRun(place, memory, [ARRIVAL, clap(3)], '--seconds', 5, ...more));
  if (status !== 0) throw new Error(stderr);
  const events = trace();
  return {
    stderr,
    likes: events.find(({ event, t }) => event === 'state' && t === 2).regard.v1[0] > 0.1,
    expectsFood: events.some(({ event, name, conditioned }) => event === 'reflex' && name === 'joy' && conditioned),
  };
}

export const TRAINED = { stderr: '', likes: true, expectsFood: true };
export const UNTRAINED = { stderr: '', likes: false, expectsFood: false };
