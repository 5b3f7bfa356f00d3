import { ROTATION_OFFSET, SCALE_OFFSET, type Pose } from '../contracts/skeleton.ts';

/** Above this dot product two rotations are so close that slerp's division loses precision. */
const NEARLY_PARALLEL = 0.9995;

/**
 * Mixes one bone, whose floats start at `at` in all three poses: translation and scale linearly, and rotation by slerp
 * on the shorter arc. `out` may be either input.
 */
export function mixBone(out: Pose, a: Pose, b: Pose, at: number, u: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const t = at + axis;
    const s = t + SCALE_OFFSET;
    out[t] = a[t] + (b[t] - a[t]) * u;
    out[s] = a[s] + (b[s] - a[s]) * u;
  }
  const r = at + ROTATION_OFFSET;
  const dot = a[r] * b[r] + a[r + 1] * b[r + 1] + a[r + 2] * b[r + 2] + a[r + 3] * b[r + 3];
  let shareA = 1 - u;
  let shareB = u;
  if (Math.abs(dot) <= NEARLY_PARALLEL) {
    // Slerp's common divisor, sin(angle), is left to the normalisation below.
    const angle = Math.acos(Math.abs(dot));
    shareA = Math.sin(shareA * angle);
    shareB = Math.sin(shareB * angle);
  }
  if (dot < 0) shareB = -shareB;
  const x = a[r] * shareA + b[r] * shareB;
  const y = a[r + 1] * shareA + b[r + 1] * shareB;
  const z = a[r + 2] * shareA + b[r + 2] * shareB;
  const w = a[r + 3] * shareA + b[r + 3] * shareB;
  const toUnit = 1 / Math.sqrt(x * x + y * y + z * z + w * w);
  out[r] = x * toUnit;
  out[r + 1] = y * toUnit;
  out[r + 2] = z * toUnit;
  out[r + 3] = w * toUnit;
}

/**
 * A pose's difference from rest, laid out like a pose. A bone's rotation holds the rotation vector (axis × angle,
 * shorter arc) of rest⁻¹ · pose. In that log space, sums of motions do not depend on their order.
 */
export type Difference = Float32Array;

export function differBone(out: Difference, pose: Pose, rest: Pose, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    out[at + axis] = pose[at + axis] - rest[at + axis];
    out[at + SCALE_OFFSET + axis] = pose[at + SCALE_OFFSET + axis] - rest[at + SCALE_OFFSET + axis];
  }
  const r = at + ROTATION_OFFSET;
  const [ax, ay, az, aw] = rest.subarray(r, r + 4);
  const [bx, by, bz, bw] = pose.subarray(r, r + 4);
  const x = aw * bx - ax * bw - ay * bz + az * by;
  const y = aw * by - ay * bw - az * bx + ax * bz;
  const z = aw * bz - az * bw - ax * by + ay * bx;
  const w = aw * bw + ax * bx + ay * by + az * bz;
  const sine = Math.hypot(x, y, z);
  const toVector = sine === 0 ? 0 : ((w < 0 ? -2 : 2) * Math.atan2(sine, Math.abs(w))) / sine;
  out.set([x * toVector, y * toVector, z * toVector, 0], r);
}

/** Lays a difference on one bone of `pose`. */
export function addToBone(pose: Pose, difference: Difference, at: number): void {
  for (let axis = 0; axis < 3; axis++) {
    pose[at + axis] += difference[at + axis];
    pose[at + SCALE_OFFSET + axis] += difference[at + SCALE_OFFSET + axis];
  }
  const r = at + ROTATION_OFFSET;
  const angle = Math.sqrt(difference[r] ** 2 + difference[r + 1] ** 2 + difference[r + 2] ** 2);
  if (angle === 0) return;
  const toQuaternion = Math.sin(angle / 2) / angle;
  const bx = difference[r] * toQuaternion;
  const by = difference[r + 1] * toQuaternion;
  const bz = difference[r + 2] * toQuaternion;
  const bw = Math.cos(angle / 2);
  const ax = pose[r];
  const ay = pose[r + 1];
  const az = pose[r + 2];
  const aw = pose[r + 3];
  pose[r] = aw * bx + ax * bw + ay * bz - az * by;
  pose[r + 1] = aw * by + ay * bw + az * bx - ax * bz;
  pose[r + 2] = aw * bz + az * bw + ax * by - ay * bx;
  pose[r + 3] = aw * bw - ax * bx - ay * by - az * bz;
}
