import type { Files } from '../contracts/files.ts';
import { within } from '../contracts/problems.ts';
import { compileRig } from '../expression/rig.ts';
import { compileSpecies, creatureSchemaWith, type Extensions, type Species } from '../simulation/species.ts';
import { folderOf, follow, readJson } from './installation.ts';
import { readAs } from './json-file.ts';
import { readModel } from './model/read-model.ts';
import { readPaintMask } from './model/read-paint.ts';

/** Reads a `creature.json` and all that it names. The species takes its name from the folder. */
export async function loadSpecies(files: Files, path: string, extensions: Extensions = {}): Promise<Species> {
  const file = await readJson(files, path);
  const definition = readAs(file, creatureSchemaWith(extensions));
  const { body } = definition;
  const folder = folderOf(path);

  const source = follow(files, file, ['body', 'model'], folder, body.model);
  const model = await readModel(source.files, source.path);
  if (body.paint) await readPaintMask(files, folder, model, body.paint, within(file.report, 'body', 'paint'));

  const rig = compileRig(body, model.skeleton, model.poseSets, within(file.report, 'body'));
  const species = compileSpecies(folder.split('/').at(-1) ?? '', folder, definition, rig, file.report, extensions);
  file.throwIfFaulty();
  return species;
}
