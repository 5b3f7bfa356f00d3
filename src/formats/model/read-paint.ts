import type { Files } from '../../contracts/files.ts';
import type { Paint } from '../../contracts/paint.ts';
import { lookUp, type Report } from '../../contracts/problems.ts';
import { joinPath } from '../installation.ts';
import { MODEL_LIMITS } from './limits.ts';
import type { Model } from './read-model.ts';

export interface PaintMask {
  /** Into the model's materials. */
  material: number;
  /** As it is named in a problem. */
  file: string;
  bytes: Uint8Array<ArrayBuffer>;
}

/** Finds what a species' paint names. Faults are reported at keys of the paint, and give null. */
export async function readPaintMask(
  files: Files,
  folder: string,
  { surfaces }: Model,
  paint: Paint,
  report: Report,
): Promise<PaintMask | null> {
  const names = surfaces.materials.map(({ name }) => name ?? '');
  const material = lookUp(report, ['material'], 'material', paint.material, names);
  const textured = surfaces.materials[material]?.pbrMetallicRoughness?.baseColorTexture;
  if (material >= 0 && !textured)
    report(
      ['material'],
      `The material "${paint.material}" has no texture to repaint.`,
      'Connect an image to its Base Color and export again, or name another material.',
    );

  const path = joinPath(folder, paint.mask);
  if (path === null) {
    report(['mask'], `"${paint.mask}" is outside the installation.`, 'Keep the mask beside the model.');
    return null;
  }
  const file = files.describe(path);
  const bytes = await files.read(path, MODEL_LIMITS.bytes);
  if (!bytes) report(['mask'], `There is no file ${file}.`, 'Copy the mask there, or correct its name.');
  return bytes && textured ? { material, file, bytes } : null;
}
