import { vec3 } from 'gl-matrix';
import { EPS, floorDistance, lerp, type Vec3 } from '../contracts/maths.ts';
import type { Foothold, Motion } from '../contracts/motion.ts';
import { findGround, type Solids } from '../world/solids.ts';
import type { Leg } from './armature.ts';

/** A spot on the ground for a foot. */
export interface Spot {
  position: Vec3;
  normal: Vec3;
  heading: number;
}

export interface Foot extends Foothold {
  /** Progress through a step; 1 when planted. */
  progress: number;
  stepSeconds: number;
  stepHeight: number;
  plantedSeconds: number;
  /** The height of the step's path, before the foot is lifted off it. */
  groundY: number;
  landing: Spot;
  /** How far it swung in the last step, which a jump lets die away. */
  fling: Vec3;
  /** The point that the landing was found for. */
  aimedAt: Vec3;
  /** How far the pose has carried its hip from rest, to the left and ahead. */
  hipShift: [left: number, ahead: number];
  /** The share of its hip's height by which the body had to sink for it to reach, in the last step. */
  overreach: number;
  /** Whether it is so far out that no sinking would reach it. */
  isStranded: boolean;
  /** From the ankle, if it were down, up to the hip. */
  headroom: number;
  /** Whether it is held off the ground, to paw at something or away from it. */
  isRaised: boolean;
  /** The furthest that the ankle may be from the hip. */
  reach: number;
}

/** Where the body will be when a foot that lands soon is half way through its stance. */
export interface Outlook {
  velocity: Vec3;
  turnRate: number;
  stanceSeconds: number;
}

/** After these shares of a step, the height and the place of its landing are settled, or the foot would jump. */
export const COMMITTED = { height: 0.35, place: 0.55 };
/** A body that curves to look round carries its hips aside, and its feet go most of the way with them. */
const FOLLOWS_HIP = 0.7;
// Shares of a leg's length.
const LEDGE = 0.1;
const LONGEST_LEAD = 0.45;
const WORTH_REAIMING = 0.05;
const HIGHEST_STEP = 0.7;
/** Metres that the shortest leg still finds the ground within. */
const ANY_STEP = 0.2;
/** The toes, heel and sides of a foot: radians from its heading, and reach from its ankle. */
const OUTLINE = [
  [0, 0.22],
  [Math.PI, 0.08],
  [Math.PI / 2, 0.08],
  [-Math.PI / 2, 0.08],
];

const [point, root]: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
];
const rim = { position: [0, 0, 0] as Vec3, normal: [0, 1, 0] as Vec3 };

/** Where a foot would rest if the body stood at `position` with `heading`, on the plane that it stands on now. */
export function homeOf(
  out: Vec3,
  { home }: Leg,
  hipShift: Foot['hipShift'],
  motion: Motion,
  position: Readonly<Vec3>,
  heading: number,
): Vec3 {
  const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
  const x = home[0] * motion.size * Math.cos(motion.roll) + FOLLOWS_HIP * hipShift[0];
  const z = home[2] * motion.size * Math.cos(motion.pitch) + FOLLOWS_HIP * hipShift[1];
  out[0] = position[0] + x * cosine + z * sine;
  out[2] = position[2] - x * sine + z * cosine;
  const [left, ahead] = offsetFromRoot(out, motion);
  out[1] = motion.position[1] + ahead * Math.tan(motion.pitch) + left * Math.tan(motion.roll);
  return out;
}

export function offsetFromRoot(point: Readonly<Vec3>, { position, heading }: Motion): [left: number, ahead: number] {
  const [x, z] = [point[0] - position[0], point[2] - position[2]];
  const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
  return [x * cosine - z * sine, x * sine + z * cosine];
}

/** Picks the landing again if the body's course has changed, so that the foot will be under its hip in mid-stance. */
export function aimFoot(
  foot: Foot,
  leg: Leg,
  motion: Motion,
  { velocity, turnRate, stanceSeconds }: Outlook,
  airtime: number,
  solids: Solids,
): void {
  const length = leg.length * motion.size;
  const seconds = airtime + Math.min(stanceSeconds / 2, (LONGEST_LEAD * length) / (vec3.length(velocity) + EPS));
  const heading = motion.heading + turnRate * seconds;
  homeOf(
    point,
    leg,
    foot.hipShift,
    motion,
    vec3.scaleAndAdd(point, motion.position, velocity, seconds) as Vec3,
    heading,
  );
  keepWithinReach(
    point,
    foot,
    leg,
    motion,
    vec3.scaleAndAdd(root, motion.position, velocity, airtime) as Vec3,
    motion.heading + turnRate * airtime,
  );
  if (foot.progress > 0 && floorDistance(point, foot.aimedAt) < WORTH_REAIMING * length) return;

  const spot: Spot = { position: [0, 0, 0], normal: [0, 1, 0], heading };
  vec3.copy(foot.aimedAt, point);
  findSpot(spot, point, leg, motion, solids, true);
  const isLevel = Math.abs(spot.position[1] - foot.landing.position[1]) < LEDGE * length;
  if (foot.progress < COMMITTED.height || isLevel) foot.landing = spot;
}

/** Draws a landing in towards where the hip will be when the body is at `position` with `heading`. */
export function keepWithinReach(
  landing: Vec3,
  foot: Foot,
  leg: Leg,
  { size }: Motion,
  position: Vec3,
  heading: number,
): void {
  const local: Vec3 = [leg.hip[0] * size + foot.hipShift[0], 0, leg.hip[2] * size + foot.hipShift[1]];
  const under = vec3.add(local, vec3.rotateY(local, local, [0, 0, 0], heading), position) as Vec3;
  const furthest = 0.95 * Math.sqrt(foot.reach ** 2 - Math.min(0.85 * foot.headroom, 0.9 * foot.reach) ** 2);
  const share = Math.min(1, furthest / (floorDistance(under, landing) + EPS));
  landing[0] = lerp(under[0], landing[0], share);
  landing[2] = lerp(under[2], landing[2], share);
}

/** Drops `near` onto the ground, and if `mindsEdges` moves it clear of any edge that the foot would stub or hang over. */
export function findSpot(
  out: Spot,
  near: Vec3,
  leg: Leg,
  { size, position }: Motion,
  solids: Solids,
  mindsEdges: boolean,
): void {
  const range = Math.max(ANY_STEP, HIGHEST_STEP * leg.length * size);
  // Where there is a wall or a drop, it tries nearer the body.
  let found = findGround(out, solids, near, range);
  for (let tries = 0; !found && tries < 4; tries++) {
    found = findGround(out, solids, vec3.lerp(out.position, out.position, position, 0.2) as Vec3, range);
  }
  if (!mindsEdges) return;
  for (const [turn, share] of OUTLINE) {
    const reach = share * leg.length * size;
    const outwards: Vec3 = [reach * Math.sin(out.heading + turn), 0, reach * Math.cos(out.heading + turn)];
    const isGround = findGround(rim, solids, vec3.add(rim.position, out.position, outwards) as Vec3, range);
    const offPlane = vec3.dot(vec3.subtract(rim.position, rim.position, out.position), out.normal);
    if (isGround && Math.abs(offPlane) < LEDGE * leg.length * size) continue;
    findGround(out, solids, vec3.subtract(out.position, out.position, outwards) as Vec3, range);
    return;
  }
}
