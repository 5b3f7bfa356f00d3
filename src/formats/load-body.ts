import type { Files } from '../contracts/files.ts';
import { ContentError } from '../contracts/problems.ts';
import type { BodyDefinition } from '../expression/body-schema.ts';
import { compileRig, type Rig } from '../expression/rig.ts';
import { joinPath } from './installation.ts';
import { readModel, type Model } from './model/read-model.ts';

/** For a display, which is given a definition that the simulation has checked. */
export async function loadBody(
  files: Files,
  folder: string,
  body: BodyDefinition,
): Promise<{ model: Model; rig: Rig }> {
  const model = await readModel(files, joinPath(folder, body.model) ?? body.model);
  const rig = compileRig(body, model.skeleton, model.poseSets, (path, message, fix) => {
    throw new ContentError([{ at: { file: model.file, path: path.join('.') }, message, fix }]);
  });
  return { model, rig };
}
