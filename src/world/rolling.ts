import { quat, vec3 } from 'gl-matrix';
import type { Vec3 } from '../contracts/maths.ts';
import { findNearest, type Solids } from './solids.ts';

export interface Ball {
  position: Vec3;
  velocity: Vec3;
  rotation: [number, number, number, number];
  isResting: boolean;
}

const GRAVITY = 9.8;
/** Metres a second. */
const FASTEST = 16;
const SLOWEST_BOUNCE = 0.5;
const AT_REST = 0.03;
/** The share of its sideways speed that a dead thing loses in a bounce; a lively one loses less. */
const SCUFF = 0.5;

const [touch, normal, along]: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];
const spin = quat.create();

/** Lets a sphere fall, bounce and roll among the solids. Gives the speed of its hardest impact. */
export function roll(
  ball: Ball,
  radius: number,
  { bounce, drag }: { bounce: number; drag: number },
  solids: Solids,
  dt: number,
): number {
  const { position, velocity } = ball;
  vec3.scale(velocity, velocity, Math.min(1, FASTEST / (vec3.length(velocity) || 1)));
  // In slices short enough that it cannot pass through a thin wall.
  const slices = Math.min(64, Math.ceil(((vec3.length(velocity) + GRAVITY * dt) * dt) / (0.7 * radius)));
  const slice = dt / slices;
  let impact = 0;
  for (let i = 0; i < slices && !ball.isResting; i++) {
    velocity[1] -= GRAVITY * slice;
    vec3.scaleAndAdd(position, position, velocity, slice);
    if (!findNearest(touch, solids, position, radius)) continue;

    vec3.normalize(normal, vec3.subtract(normal, position, touch));
    vec3.scaleAndAdd(position, touch, normal, radius);
    const into = Math.max(0, -vec3.dot(velocity, normal));
    const bounces = into > SLOWEST_BOUNCE;
    const speed = vec3.length(vec3.scaleAndAdd(along, velocity, normal, -vec3.dot(velocity, normal)));
    const kept = bounces ? speed * (1 - SCUFF * (1 - bounce)) : Math.max(0, speed - drag * slice);
    vec3.scaleAndAdd(velocity, vec3.scale(along, along, kept / (speed || 1)), normal, bounces ? into * bounce : 0);
    impact = Math.max(impact, into);
    ball.isResting = !bounces && kept < AT_REST && normal[1] > 0.7;
  }
  if (ball.isResting) vec3.zero(velocity);

  const angle = (Math.hypot(velocity[0], velocity[2]) * dt) / radius;
  quat.setAxisAngle(spin, vec3.normalize(along, [velocity[2], 0, -velocity[0]]), Math.min(angle, 1));
  quat.normalize(ball.rotation, quat.multiply(ball.rotation, spin, ball.rotation));
  return impact;
}
