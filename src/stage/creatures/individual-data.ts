import { DataTexture, FloatType, RGBAFormat } from 'three';
import { BONE_FLOATS } from '../../contracts/skeleton.ts';
import type { Model } from '../../formats/model/read-model.ts';

/** Lists of texels wrap at this width, which every WebGL 2 device allows. */
export const TABLE_WIDTH = 2048;
/** A joint's matrix is stored as its top three rows. */
export const JOINT_TEXELS = 3;
export const JOINT_FLOATS = 4 * JOINT_TEXELS;
export const PAINT_COUNT = 3;

/** One record for each individual: its joints' matrices, the change to each paint, then its morph weights. */
export interface IndividualData {
  texture: DataTexture;
  floats: Float32Array;
  /** In texels. */
  recordLength: number;
  paintOffset: number;
  morphOffset: number;
}

/** A texture that shaders read as one long list of texels. */
export function createTable(texels: number): { texture: DataTexture; floats: Float32Array } {
  const width = Math.min(Math.max(1, texels), TABLE_WIDTH);
  const height = Math.max(1, Math.ceil(texels / TABLE_WIDTH));
  const floats = new Float32Array(4 * width * height);
  const texture = new DataTexture(floats, width, height, RGBAFormat, FloatType);
  texture.needsUpdate = true;
  return { texture, floats };
}

export function createIndividualData({ jointPalette, skeleton }: Model, count: number): IndividualData {
  const paintOffset = JOINT_TEXELS * jointPalette.bones.length;
  const morphOffset = paintOffset + PAINT_COUNT;
  const recordLength = morphOffset + Math.ceil(skeleton.morphs.length / 4);
  return { ...createTable(count * recordLength), recordLength, paintOffset, morphOffset };
}

/** Writes `world × inverse bind` for the whole joint palette, from a column-major matrix for each bone. */
export function writeJoints(out: Float32Array, start: number, model: Model, world: ArrayLike<number>): void {
  const { bones, inverseBinds } = model.jointPalette;
  for (let joint = 0, at = start; joint < bones.length; joint++) {
    const bind = inverseBinds[joint];
    for (let row = 16 * bones[joint], end = row + 3; row < end; row++, at += 4) {
      const x = world[row];
      const y = world[row + 4];
      const z = world[row + 8];
      out[at] = x * bind[0] + y * bind[1] + z * bind[2];
      out[at + 1] = x * bind[4] + y * bind[5] + z * bind[6];
      out[at + 2] = x * bind[8] + y * bind[9] + z * bind[10];
      out[at + 3] = x * bind[12] + y * bind[13] + z * bind[14] + world[row + 12];
    }
  }
}

/** Copies the weights from the end of a pose, and gives the largest in size. */
export function writeMorphWeights(out: Float32Array, start: number, { skeleton }: Model, pose: Float32Array): number {
  const first = skeleton.names.length * BONE_FLOATS;
  let largest = 0;
  for (let morph = 0; morph < skeleton.morphs.length; morph++) {
    out[start + morph] = pose[first + morph];
    largest = Math.max(largest, Math.abs(pose[first + morph]));
  }
  return largest;
}
