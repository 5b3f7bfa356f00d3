import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../contracts/maths.ts';
import { STEP_SECONDS } from '../contracts/time.ts';
import type { Part } from './blackboard.ts';

/** A head or hand as a device reports it, with a velocity that ignores the device's faults. */
export interface TrackedPoint extends Part {
  /** Reported since the last step. */
  next: Vec3 | null;
  stepsSinceReport: number;
  /** The last three raw velocities, oldest first. */
  recent: Vec3[];
}

/** Metres a second. No head or hand moves faster, so a report that says so is a jump. */
const FASTEST = 15;
/** With no report for this many steps, it is taken to be at rest. */
const STALE_STEPS = 9;

/** A point that has just appeared or been put somewhere, and so has no velocity. */
export function placePoint(position: Readonly<Vec3>): TrackedPoint {
  const recent = Array.from({ length: 3 }, (): Vec3 => [0, 0, 0]);
  return { position: [...position], velocity: [0, 0, 0], next: null, stepsSinceReport: 0, recent };
}

/**
 * Takes up the latest report. The velocity is the median of the last three: a jump is one stray value, and a glitch is
 * two opposite ones, so neither shows, while real movement shows one report late.
 */
export function settlePoint(point: TrackedPoint): void {
  const { position, velocity, recent, next } = point;
  point.stepsSinceReport = Math.min(point.stepsSinceReport + 1, STALE_STEPS + 1);
  if (point.stepsSinceReport > STALE_STEPS) for (const v of [velocity, ...recent]) v.fill(0);
  if (!next) return;

  const raw = recent.shift() as Vec3;
  vec3.scale(raw, vec3.subtract(raw, next, position), 1 / (point.stepsSinceReport * STEP_SECONDS));
  if (vec3.length(raw) > FASTEST) raw.fill(0);
  recent.push(raw);
  for (let axis = 0; axis < 3; axis++) {
    const [a, b, c] = [recent[0][axis], recent[1][axis], recent[2][axis]];
    velocity[axis] = Math.max(Math.min(a, b), Math.min(Math.max(a, b), c));
  }
  vec3.copy(position, next);
  [point.next, point.stepsSinceReport] = [null, 0];
}
