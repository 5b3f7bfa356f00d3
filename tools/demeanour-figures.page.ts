import wasm from 'highs/runtime?url';
import { loadSolver } from '../src/authoring/demeanour-solve.ts';
import { readJson, speciesFolder } from '../src/formats/installation.ts';
import { readAs } from '../src/formats/json-file.ts';
import { loadBody } from '../src/formats/load-body.ts';
import { fetchedFiles } from '../src/link/fetched-files.ts';
import { creatureSchema } from '../src/simulation/species.ts';
import { giveLesson, LESSONS } from './demeanour-figures/lessons.ts';
import { drawLessons } from './demeanour-figures/sheet.ts';

/** Takes the text of each lesson's file, and gives the picture as a data URL. */
export async function demeanourFigures(texts: string[]): Promise<string> {
  const files = fetchedFiles(`${location.origin}/`);
  const folder = speciesFolder('nahual');
  const nahual = await readJson(files, `${folder}/creature.json`);
  const { body } = readAs(nahual, creatureSchema);
  const species = { paint: body.paint, ...(await loadBody(files, folder, body)) };
  const solver = await loadSolver({ locateFile: () => wasm });
  const rows = LESSONS.map((lesson, i) => ({
    lesson,
    frames: giveLesson(lesson, texts[i], solver, nahual, species.rig),
  }));
  return (await drawLessons(rows, species)).toDataURL();
}
