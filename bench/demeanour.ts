import { readFile } from 'node:fs/promises';
import { loadSolver, solveEdits } from '../src/authoring/demeanour-solve.ts';
import { openPupil } from '../src/authoring/demeanour-teach.ts';
import { draw, streamNamed } from '../src/contracts/random.ts';
import { viewContext } from '../src/expression/demeanour-network.ts';
import type { Edit } from '../src/expression/demeanour-schema.ts';
import { timeOf, type Timing } from './timing.ts';

const EDITS = 50;
const SCHOOL = 'examples/demeanour/school.json';

/** Every edit sets all three outputs. Drawn at random, nearly all of them give way, which is the slowest case. */
export async function benchDemeanour(): Promise<Record<string, Timing & { 'gave way': number | undefined }>> {
  const solver = await loadSolver();
  const { network } = openPupil(solver, await readFile(SCHOOL), SCHOOL);
  const random = streamNamed('edits');
  const drawn = (names: string[]): Edit['weights'] => Object.fromEntries(names.map((name) => [name, draw(random)]));
  const contexts = Array.from({ length: EDITS }, () => drawn(network.context));
  const character = network.parameters.map(() => draw(random, 0, 0.2));
  const measure = (
    weightsIn: (context: Edit['context']) => Edit['weights'],
  ): Timing & { 'gave way': number | undefined } => {
    const edits = contexts.map((context) => ({ context, weights: weightsIn(context) }));
    return {
      ...timeOf(() => solveEdits(solver, network, edits)),
      'gave way': solveEdits(solver, network, edits)?.relaxed.length,
    };
  };
  return {
    'that agree': measure((context) => viewContext(network, character, context)),
    'that contradict each other': measure(() => drawn(network.outputs.map(({ name }) => name))),
  };
}
