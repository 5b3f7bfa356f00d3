// Teaching a creature.json: its bytes go in and new ones come out, so that a page can do it as well as a command.
import { z } from 'zod';
import type { Files } from '../contracts/files.ts';
import { within } from '../contracts/problems.ts';
import { MAX_PARTS } from '../contracts/schema-parts.ts';
import { bodySchema } from '../expression/body-schema.ts';
import { fingerprintOf, viewContext, type Network } from '../expression/demeanour-network.ts';
import { demeanourSchema, type DemeanourDefinition, type Edit } from '../expression/demeanour-schema.ts';
import { compileMotions, compileTaught, isSolved } from '../expression/demeanour.ts';
import { parseJson, readAs, type JsonFile } from '../formats/json-file.ts';
import { loadBody } from '../formats/load-body.ts';
import type { Model } from '../formats/model/read-model.ts';
import { fitPosture, postureIn, type FittedPosture } from './demeanour-posture.ts';
import { solveEdits, type Solution, type Solver } from './demeanour-solve.ts';
import { append, removeItem, setKey } from './demeanour-text.ts';

/** A creature's file with its edits solved. No function here changes one; each gives another. */
export interface Pupil {
  solver: Solver;
  file: JsonFile;
  /** The file as it should be saved. They are the very bytes that were opened if those were up to date. */
  bytes: Uint8Array;
  definition: DemeanourDefinition;
  network: Network;
  solution: Solution;
}

const EDITS = ['demeanour', 'edits'];
const BYTE_ORDER_MARK = '\uFEFF';

/** Rounds off the solver's last digits. */
const tidy = (value: number): number => (Math.abs(value) < 1e-9 ? 0 : Number(value.toPrecision(9)));

/** Reads the `demeanour` key alone, so the rest of the mind need not be finished. `name` is for problems. */
export function openPupil(solver: Solver, bytes: Uint8Array, name: string): Pupil {
  const file = parseJson(bytes, name);
  const { demeanour: definition } = readAs(file, z.looseObject({ demeanour: demeanourSchema }));
  const network = compileTaught(definition, within(file.report, 'demeanour'));
  file.throwIfFaulty();
  const solution = solveEdits(solver, network, definition.edits);
  if (!solution) {
    const fix = 'Keep the contexts, and the numbers in "variables", near 1.';
    file.report(EDITS, 'The numbers in these edits and this network are too far apart to solve.', fix);
    return file.throwIfFaulty() as never;
  }
  const pupil = { solver, file, bytes, definition, network, solution };
  if (isSolved(definition)) return pupil;
  const parameters = parametersOf(pupil);
  const solved = { fingerprint: fingerprintOf(definition, parameters), parameters };
  return { ...pupil, bytes: rewrite(bytes, (text) => setKey(text, ['demeanour'], 'solved', solved)) };
}

/** Those that are not 0. */
export function parametersOf({ network, solution }: Pupil): Record<string, number> {
  const all = network.parameters.map(({ name }, i) => [name, tidy(solution.parameters[i])] as const);
  return Object.fromEntries(all.filter(([, value]) => value !== 0));
}

export function view({ network, solution }: Pupil, context: Edit['context']): Edit['weights'] {
  const weights = Object.entries(viewContext(network, solution.parameters, context));
  return Object.fromEntries(weights.map(([name, weight]) => [name, tidy(weight)]));
}

/** The edit with every output that it leaves out held as it shows now, which is what its teacher saw and let stand. */
export function completed(pupil: Pupil, edit: Edit): Edit {
  return { ...edit, weights: { ...view(pupil, edit.context), ...edit.weights } };
}

export function addEdit(pupil: Pupil, edit: Edit): Pupil {
  if (pupil.definition.edits.length >= MAX_PARTS) {
    pupil.file.report(EDITS, `There are ${MAX_PARTS} edits already, which is the limit.`, 'Delete one first.');
    pupil.file.throwIfFaulty();
  }
  return changed(pupil, (text) => append(setKey(text, ['demeanour'], 'edits', [], { keep: true }), EDITS, edit));
}

/** `index` counts from 0. */
export function removeEdit(pupil: Pupil, index: number): Pupil {
  if (!(index in pupil.definition.edits)) throw new RangeError(`There is no edit at ${index}.`);
  return changed(pupil, (text) => removeItem(text, EDITS, index));
}

/** Fits the posture in `posed` with the motions of a pupil whose model is in `folder`. */
export async function fitPosed(
  { file, definition, network }: Pupil,
  { files, folder }: { files: Files; folder: string },
  posed: Model,
  clip?: string,
): Promise<FittedPosture> {
  const { rig } = await loadBody(files, folder, readAs(file, z.looseObject({ body: bodySchema })).body);
  const motions = compileMotions(definition, network, rig, within(file.report, 'demeanour'));
  file.throwIfFaulty();
  return fitPosture(rig, motions, postureIn(posed, rig, clip));
}

function changed({ solver, file, bytes }: Pupil, change: (text: string) => string): Pupil {
  return openPupil(solver, rewrite(bytes, change), file.name);
}

function rewrite(bytes: Uint8Array, change: (text: string) => string): Uint8Array {
  const text = new TextDecoder('utf-8', { ignoreBOM: true }).decode(bytes);
  const mark = text.startsWith(BYTE_ORDER_MARK) ? BYTE_ORDER_MARK : '';
  return new TextEncoder().encode(mark + change(text.slice(mark.length)));
}
