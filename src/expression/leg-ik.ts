import { mat4, quat, vec3 } from 'gl-matrix';
import { clamp } from '../contracts/maths.ts';
import type { Foothold, Motion } from '../contracts/motion.ts';
import type { Armature, Leg } from './armature.ts';
import { bonePosition, placeBones, type PosedBody } from './posed-body.ts';

const FULL_REACH = 0.999;
const UP = vec3.fromValues(0, 1, 0);
const UNTURNED = quat.create();

const [hip, knee, ankle, target, along, bend, newKnee, before, after] = Array.from({ length: 9 }, () => vec3.create());
const [swing, turn, posed] = Array.from({ length: 3 }, () => quat.create());
const rotation = mat4.create();

/** Two-bone IK: puts each foot on its foothold, keeping the plane in which the artist bent the leg. */
export function fitLegs(body: PosedBody, { legs, skeleton }: Armature, { feet, size }: Motion): void {
  for (let i = 0; i < legs.length; i++) {
    if (feet[i].grip === 0) continue;
    findJoints(body, legs[i], feet[i], size);
    bendLeg(body, legs[i]);
    layFoot(body, legs[i], feet[i]);
    placeBones(body, skeleton, legs[i].followers);
  }
}

function findJoints(body: PosedBody, leg: Leg, foothold: Foothold, size: number): void {
  bonePosition(hip, body, leg.upper);
  bonePosition(knee, body, leg.lower);
  bonePosition(ankle, body, leg.foot);
  vec3.scaleAndAdd(target, foothold.position, foothold.normal, leg.home[1] * size);
  vec3.lerp(target, ankle, target, foothold.grip);
}

/** Leaves the ankle that it reached in `target`. */
function bendLeg(body: PosedBody, leg: Leg): void {
  const upperLength = vec3.distance(hip, knee);
  const lowerLength = vec3.distance(knee, ankle);
  const length = upperLength + lowerLength;
  const shortest = Math.abs(upperLength - lowerLength) + 0.02 * length;
  const reach = clamp(vec3.distance(hip, target), shortest, FULL_REACH * length);

  // The way the knee points now, carried round with the line from hip to ankle.
  direction(before, hip, ankle);
  direction(along, hip, target);
  direction(after, hip, vec3.transformMat4(after, leg.knee, body.matrices[leg.upper]));
  vec3.scaleAndAdd(bend, vec3.subtract(bend, knee, hip), after, 0.02 * length);
  vec3.normalize(bend, vec3.scaleAndAdd(bend, bend, before, -vec3.dot(bend, before)));
  quat.rotationTo(swing, before, along);
  vec3.transformQuat(bend, bend, swing);

  const kneeAlong = (upperLength ** 2 - lowerLength ** 2 + reach ** 2) / (2 * reach);
  vec3.scaleAndAdd(newKnee, hip, along, kneeAlong);
  vec3.scaleAndAdd(newKnee, newKnee, bend, Math.sqrt(Math.max(0, upperLength ** 2 - kneeAlong ** 2)));
  vec3.scaleAndAdd(target, hip, along, reach);

  aim(body.matrices[leg.upper], direction(before, hip, knee), hip, newKnee);
  aim(body.matrices[leg.lower], direction(before, knee, ankle), newKnee, target);
}

/** Moves a bone that points along `pointing` to run from `from` to `to`. Swinging first leaves it untwisted. */
function aim(matrix: mat4, pointing: vec3, from: vec3, to: vec3): void {
  vec3.transformQuat(pointing, pointing, swing);
  quat.rotationTo(turn, pointing, direction(after, from, to));
  quat.multiply(turn, turn, swing);
  move(matrix, turn, from);
}

function layFoot(body: PosedBody, leg: Leg, { normal, heading, air, grip }: Foothold): void {
  const matrix = body.matrices[leg.foot];
  quat.rotationTo(turn, UP, normal);
  quat.rotateY(turn, turn, heading);
  quat.multiply(turn, turn, leg.flat);
  quat.multiply(turn, turn, quat.conjugate(posed, quat.normalize(posed, mat4.getRotation(posed, matrix))));
  move(matrix, quat.slerp(turn, UNTURNED, turn, grip * (1 - air)), target);
}

function move(matrix: mat4, by: quat, to: vec3): void {
  mat4.multiply(matrix, mat4.fromQuat(rotation, by), matrix);
  matrix[12] = to[0];
  matrix[13] = to[1];
  matrix[14] = to[2];
}

function direction(out: vec3, from: vec3, to: vec3): vec3 {
  return vec3.normalize(out, vec3.subtract(out, to, from));
}
