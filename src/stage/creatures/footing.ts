import { ramp } from '../../contracts/maths.ts';
import type { Motion } from '../../contracts/motion.ts';

/** Planes closer than this are one floor. */
const SAME_FLOOR_METRES = 0.02;
/** A foot this far into its step no longer tells where the ground is. */
const AIRBORNE = 0.1;
/** A normal's least y: steeper ground than this is taken for less steep. */
const STEEPEST = 0.5;

/** The ground at one point: its height there, and its rise for each metre along x and z. */
export interface Floor {
  height: number;
  slopeX: number;
  slopeZ: number;
}

/** Beside a step the feet stand on two floors, and nothing says just where its edge is. */
export interface Footing {
  lower: Floor;
  upper: Floor;
  /** How likely the point is to be over the upper floor, by which feet are near; 1 if there is only one floor. */
  upperShare: number;
  stepped: boolean;
}

export function createFooting(): Footing {
  const floor = (): Floor => ({ height: 0, slopeX: 0, slopeZ: 0 });
  return { lower: floor(), upper: floor(), upperShare: 1, stepped: false };
}

const { lower: underFoot } = createFooting();

/** Works out the ground under a point of a body from its planted feet, or from its position if it has none. */
export function findFooting(out: Footing, motion: Motion, point: { x: number; z: number }): void {
  const { feet } = motion;
  out.lower.height = Infinity;
  out.upper.height = -Infinity;
  for (let i = 0; i < feet.length; i++) {
    if (feet[i].grip === 0 || feet[i].air >= AIRBORNE) continue;
    extendPlane(underFoot, feet[i].position, feet[i].normal, point);
    if (underFoot.height < out.lower.height) copyFloor(out.lower, underFoot);
    if (underFoot.height > out.upper.height) copyFloor(out.upper, underFoot);
  }
  if (out.upper.height === -Infinity) extendPlane(out.upper, motion.position, feet.at(0)?.normal ?? UP, point);
  out.stepped = out.upper.height - out.lower.height > SAME_FLOOR_METRES;
  out.upperShare = 1;
  if (!out.stepped) return;

  let upper = 0;
  let total = 0;
  for (let i = 0; i < feet.length; i++) {
    const { position, normal, grip, air } = feet[i];
    const squaredDistance = (position[0] - point.x) ** 2 + (position[2] - point.z) ** 2;
    const nearness = (grip * ramp(air, AIRBORNE, 0)) / (squaredDistance ** 2 + 1e-6);
    extendPlane(underFoot, position, normal, point);
    total += nearness;
    if (out.upper.height - underFoot.height <= SAME_FLOOR_METRES) upper += nearness;
  }
  out.upperShare = upper / total;
}

const UP = [0, 1, 0];

function extendPlane(out: Floor, through: number[], normal: number[], point: { x: number; z: number }): void {
  const up = Math.max(STEEPEST, normal[1]);
  out.slopeX = -normal[0] / up;
  out.slopeZ = -normal[2] / up;
  out.height = through[1] + out.slopeX * (point.x - through[0]) + out.slopeZ * (point.z - through[2]);
}

function copyFloor(out: Floor, from: Floor): void {
  out.height = from.height;
  out.slopeX = from.slopeX;
  out.slopeZ = from.slopeZ;
}
