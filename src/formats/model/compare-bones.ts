import { quat, vec3 } from 'gl-matrix';
import { BONE_FLOATS, ROTATION_OFFSET, SCALE_OFFSET, type Pose } from '../../contracts/skeleton.ts';

/** In radians, or as a share of a length. Less is an exporter's rounding. */
const ROUNDING = 2e-3;
const NO_LENGTH = 1e-5;

export function isSameBone(a: Pose, b: Pose, bone: number): boolean {
  const at = bone * BONE_FLOATS;
  const near = (offset: number): boolean => {
    const [u, v] = [a.subarray(at + offset), b.subarray(at + offset)];
    return vec3.distance(u, v) <= ROUNDING * vec3.length(u) + NO_LENGTH;
  };
  const [p, q] = [a, b].map((pose) => pose.subarray(at + ROTATION_OFFSET, at + ROTATION_OFFSET + 4));
  const sign = Math.sign(quat.dot(p, q));
  return near(0) && near(SCALE_OFFSET) && p.every((value, i) => Math.abs(value - sign * q[i]) <= ROUNDING / 2);
}

/** Those of `bones` that two poses hold differently. */
export function differingBones(a: Pose, b: Pose, bones: readonly number[]): number[] {
  return bones.filter((bone) => !isSameBone(a, b, bone));
}
