import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { INFLUENCES } from '../../formats/model/parts.ts';
import type { Batch } from './batches.ts';

/** How far each lighter mesh may stray from the full one, as a share of the body's longest side. */
const ERROR_SHARES = [1 / 1000, 1 / 350, 1 / 120, 1 / 40];
/** A level that keeps more of the triangles of the one before is not worth its draw calls. */
const MOST_KEPT = 0.75;
/** A lighter mesh is used once it strays by less than this on screen. A limb thins by as much from each side. */
const ALLOWED_PIXELS = 0.5;
/** It must do this much better before it is taken up, so that a creature on the line does not flicker. */
const HYSTERESIS = 0.85;

const NORMAL_WEIGHT = 0.3;
const UV_WEIGHT = 5;
const COLOUR_WEIGHT = 0.5;
const DEFORMATION_WEIGHT = 0.7;

export interface DetailLevel {
  /** For an individual of size 1. */
  errorMetres: number;
  /** For each batch. All levels share the batch's vertices. */
  triangles: Uint32Array[];
}

/** From the full mesh to the lightest. */
export async function createDetailLevels(batches: readonly Batch[], bodyMetres: number): Promise<DetailLevel[]> {
  await MeshoptSimplifier.ready;
  const locks = lockSharedVertices(batches);
  const traits = batches.map(traitsOf);
  const levels = [{ errorMetres: 0, triangles: batches.map((batch) => batch.triangles) }];
  const sizeOf = (lists: Uint32Array[]): number => lists.reduce((sum, list) => sum + list.length, 0);

  for (const share of ERROR_SHARES) {
    const errorMetres = share * bodyMetres;
    const triangles = batches.map((batch, index) => {
      const { values, weights } = traits[index];
      const [kept] = MeshoptSimplifier.simplifyWithAttributes(
        batch.triangles,
        batch.restPositions,
        3,
        values,
        weights.length,
        weights,
        locks[index],
        0,
        errorMetres,
        ['ErrorAbsolute'],
      );
      return kept;
    });
    if (sizeOf(triangles) <= MOST_KEPT * sizeOf(levels[levels.length - 1].triangles))
      levels.push({ errorMetres, triangles });
  }
  return levels;
}

/** `pixelsPerMetre` is the creature's magnification on screen, times its size. */
export function chooseLevel(levels: readonly DetailLevel[], pixelsPerMetre: number, present: number): number {
  let level = levels.length - 1;
  while (level > 0 && levels[level].errorMetres * pixelsPerMetre > ALLOWED_PIXELS * (level > present ? HYSTERESIS : 1))
    level--;
  return level;
}

/** Where two materials meet, both must keep the same vertices, or a crack would open. */
function lockSharedVertices(batches: readonly Batch[]): Uint8Array[] {
  const places = batches.map(({ restPositions: p }) =>
    Array.from({ length: p.length / 3 }, (_, vertex) => `${p[3 * vertex]} ${p[3 * vertex + 1]} ${p[3 * vertex + 2]}`),
  );
  const users = new Map<string, number>();
  for (const list of places) for (const place of new Set(list)) users.set(place, (users.get(place) ?? 0) + 1);
  return places.map((list) => Uint8Array.from(list, (place) => Number(users.get(place) !== 1)));
}

/** What must change little across a triangle, besides its shape at rest: shading, paint and how it deforms. */
function traitsOf(batch: Batch): { values: Float32Array; weights: number[] } {
  const { normal, uv, color, position } = batch.attributes;
  const columns = [
    { source: normal?.array, size: 3, weight: NORMAL_WEIGHT },
    { source: uv?.array, size: 2, weight: UV_WEIGHT },
    { source: color?.array, size: 4, weight: COLOUR_WEIGHT },
    { source: deformationMarks(batch), size: 3, weight: DEFORMATION_WEIGHT },
  ].filter(({ source }) => source);
  const weights = columns.flatMap(({ size, weight }) => Array<number>(size).fill(weight));
  const values = new Float32Array(position.count * weights.length);
  for (let vertex = 0, at = 0; vertex < position.count; vertex++)
    for (const { source, size } of columns) for (let k = 0; k < size; k++) values[at++] = source[size * vertex + k];
  return { values, weights };
}

/**
 * Gives each joint and morph an arbitrary direction, and each vertex the blend of those that move it. Without this a
 * limb that is straight at rest would lose the very vertices that let it bend.
 */
function deformationMarks({ attributes, morphTable }: Batch): Float32Array {
  const { position, joints, jointWeights, morphRun } = attributes;
  const marks = new Float32Array(3 * position.count);
  const mark = (vertex: number, mover: number, share: number): void => {
    for (let k = 0; k < 3; k++) marks[3 * vertex + k] += share * Math.sin(mover * (2.4 + 1.7 * k) + k);
  };
  const entries = morphTable?.image.data;
  // A morph that moves a vertex by a twentieth of the mesh counts as much as a joint.
  const morphReach = MeshoptSimplifier.getScale(position.array as Float32Array, 3) / 20 || 1;
  for (let vertex = 0; vertex < position.count; vertex++) {
    for (let k = 0; k < INFLUENCES; k++)
      mark(vertex, joints.getComponent(vertex, k), jointWeights.getComponent(vertex, k));
    for (let i = 0; entries && i < morphRun.getY(vertex); i++) {
      const at = 8 * (morphRun.getX(vertex) + i);
      mark(vertex, -1 - entries[at + 3], Math.hypot(entries[at], entries[at + 1], entries[at + 2]) / morphReach);
    }
  }
  return marks;
}
