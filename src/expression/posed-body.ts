import { mat4, type vec3 } from 'gl-matrix';
import { BONE_FLOATS, type Pose, type Skeleton } from '../contracts/skeleton.ts';
import type { Difference } from './blend.ts';

/** The caller's buffers for `poseBody`. */
export interface PosedBody {
  /** Local transforms before IK, and morph weights. */
  pose: Pose;
  /** A world-space matrix of 16 floats for each bone. */
  world: Float32Array;
  /** Views of `world`, one for each bone. */
  matrices: Float32Array[];
  /** From the model's space to the world. */
  root: mat4;
  virtual: Pose;
  sum: Difference;
}

export function createPosedBody({ skeleton }: { skeleton: Skeleton }): PosedBody {
  const world = new Float32Array(skeleton.names.length * 16);
  return {
    pose: skeleton.rest.slice(),
    world,
    matrices: skeleton.names.map((_, bone) => world.subarray(bone * 16, bone * 16 + 16)),
    root: mat4.create(),
    virtual: skeleton.rest.slice(),
    sum: new Float32Array(skeleton.rest.length),
  };
}

export function bonePosition<T extends vec3>(out: T, body: PosedBody, bone: number): T {
  mat4.getTranslation(out, body.matrices[bone]);
  return out;
}

/** Forward kinematics for `bones`, which come parents first. */
export function placeBones(body: PosedBody, { parents }: Skeleton, bones: readonly number[]): void {
  const { pose } = body;
  for (const bone of bones) {
    const parent = parents[bone] < 0 ? body.root : body.matrices[parents[bone]];
    const out = body.matrices[bone];
    const at = bone * BONE_FLOATS;
    const x = pose[at + 3];
    const y = pose[at + 4];
    const z = pose[at + 5];
    const w = pose[at + 6];
    // The columns of the local rotation, each times its scale.
    const xx = (1 - 2 * (y * y + z * z)) * pose[at + 7];
    const xy = 2 * (x * y + w * z) * pose[at + 7];
    const xz = 2 * (x * z - w * y) * pose[at + 7];
    const yx = 2 * (x * y - w * z) * pose[at + 8];
    const yy = (1 - 2 * (x * x + z * z)) * pose[at + 8];
    const yz = 2 * (y * z + w * x) * pose[at + 8];
    const zx = 2 * (x * z + w * y) * pose[at + 9];
    const zy = 2 * (y * z - w * x) * pose[at + 9];
    const zz = (1 - 2 * (x * x + y * y)) * pose[at + 9];
    for (let row = 0; row < 3; row++) {
      const px = parent[row];
      const py = parent[4 + row];
      const pz = parent[8 + row];
      out[row] = px * xx + py * xy + pz * xz;
      out[4 + row] = px * yx + py * yy + pz * yz;
      out[8 + row] = px * zx + py * zy + pz * zz;
      out[12 + row] = px * pose[at] + py * pose[at + 1] + pz * pose[at + 2] + parent[12 + row];
    }
    out[15] = 1;
  }
}
