import { vec3 } from 'gl-matrix';
import { clamp, EPS, floorDistance, lerp, ramp, smooth, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Foothold, Motion } from '../contracts/motion.ts';
import { findGround, type Solids } from '../world/solids.ts';
import type { Leg } from './armature.ts';
import type { Move } from './moving.ts';
import { bonePosition, type PosedBody } from './posed-body.ts';

/** A spot on the ground for a foot. */
interface Spot {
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
const COMMITTED = { height: 0.35, place: 0.55 };
/** A body that curves to look round carries its hips aside, and its feet go most of the way with them. */
const FOLLOWS_HIP = 0.7;
/** Shares of a leg's length. */
const LEDGE = 0.1;
const LONGEST_LEAD = 0.45;
const WORTH_REAIMING = 0.05;
const HIGHEST_STEP = 0.7;
/** Overreaches at which a foot well away from home steps, and any foot does, and the body sinks no further. */
const DRAGGING = 0.07;
const STRANDED = 0.3;
const DEEPEST_SINK = 0.5;
/** The toes, heel and sides of a foot: radians from its heading, and reach from its ankle. */
const OUTLINE = [
  [0, 0.22],
  [Math.PI, 0.08],
  [Math.PI / 2, 0.08],
  [-Math.PI / 2, 0.08],
];
/** Metres a second at which a foot in mid-jump follows the ground that passes under it. */
const GROUND_FOLLOWING = 1;

export function createFoot(leg: Leg, motion: Motion, solids: Solids): Foot {
  const landing: Spot = { position: [0, 0, 0], normal: [0, 1, 0], heading: motion.heading };
  findSpot(
    landing,
    homeOf(landing.position, leg, [0, 0], motion, motion.position, motion.heading),
    leg,
    motion,
    solids,
    true,
  );
  return {
    position: [...landing.position],
    normal: [...landing.normal],
    heading: landing.heading,
    air: 0,
    grip: 1,
    progress: 1,
    stepSeconds: 1,
    stepHeight: 0,
    plantedSeconds: 1,
    groundY: landing.position[1],
    landing,
    aimedAt: [...landing.position],
    hipShift: [0, 0],
    overreach: 0,
    isStranded: false,
    headroom: (leg.hip[1] - leg.home[1]) * motion.size,
    reach: leg.stretch * leg.length * motion.size,
  };
}

/** Where a foot would rest if the body stood at `position` with `heading`, on the plane that it stands on now. */
function homeOf(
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

const point: Vec3 = [0, 0, 0];
const rim = { position: [0, 0, 0] as Vec3, normal: [0, 1, 0] as Vec3 };

/** How badly a planted foot needs to move: its distance from home in leg lengths, its twist or its overreach. */
export function strainOf(foot: Foot, leg: Leg, motion: Motion): number {
  const stray = floorDistance(
    foot.position,
    homeOf(point, leg, foot.hipShift, motion, motion.position, motion.heading),
  );
  const twist = Math.abs(wrapAngle(foot.heading - motion.heading));
  const length = leg.length * motion.size;
  const isDragged =
    stray > 0.3 * length ? foot.overreach > DRAGGING : stray > 0.05 * length && foot.overreach > STRANDED;
  return Math.max(stray / length, 0.5 * twist, Number(isDragged || (foot.isStranded && stray > 0.05 * length)));
}

const [hip, knee, posedAnkle]: Vec3[] = [
  [0, 0, 0],
  [0, 0, 0],
  [0, 0, 0],
];

/** Notes where the pose has put the hip, and gives how far the body must sink to reach. `trunk` is `sunk` already. */
export function reachFoot(foot: Foot, leg: Leg, motion: Motion, trunk: PosedBody, sunk: number): number {
  const { size } = motion;
  bonePosition(hip, trunk, leg.upper);
  if (leg.isJointed) {
    bonePosition(knee, trunk, leg.lower);
    foot.reach =
      leg.stretch * (vec3.distance(hip, knee) + vec3.distance(knee, bonePosition(posedAnkle, trunk, leg.foot)));
  }
  const [left, ahead] = offsetFromRoot(hip, motion);
  foot.hipShift = [left - leg.hip[0] * size, ahead - leg.hip[2] * size];
  const ankle = vec3.scaleAndAdd(point, foot.position, foot.normal, leg.home[1] * size) as Vec3;
  foot.headroom = hip[1] + sunk - (ankle[1] - foot.position[1] + foot.groundY);
  const drop = foot.headroom - Math.sqrt(Math.max(0, foot.reach ** 2 - floorDistance(hip, ankle) ** 2));
  foot.isStranded =
    foot.grip > 0.5 && Math.hypot(floorDistance(hip, ankle), Math.min(0, foot.headroom)) > 0.97 * foot.reach;
  foot.overreach = (foot.grip * Math.max(0, drop)) / ((leg.hip[1] - leg.home[1]) * size);
  return Math.min(foot.overreach, DEEPEST_SINK) * (leg.hip[1] - leg.home[1]) * size;
}

export function liftFoot(foot: Foot, seconds: number, height: number): void {
  foot.progress = 0;
  foot.stepSeconds = seconds;
  foot.stepHeight = height;
}

/** Picks the landing again if the body's course has changed, so that the foot will be under its hip in mid-stance. */
function aimFoot(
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
    vec3.scaleAndAdd(hip, motion.position, velocity, airtime) as Vec3,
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
function keepWithinReach(landing: Vec3, foot: Foot, leg: Leg, { size }: Motion, position: Vec3, heading: number): void {
  const local: Vec3 = [leg.hip[0] * size + foot.hipShift[0], 0, leg.hip[2] * size + foot.hipShift[1]];
  const under = vec3.add(local, vec3.rotateY(local, local, [0, 0, 0], heading), position) as Vec3;
  const furthest = 0.95 * Math.sqrt(foot.reach ** 2 - Math.min(0.85 * foot.headroom, 0.9 * foot.reach) ** 2);
  const share = Math.min(1, furthest / (floorDistance(under, landing) + EPS));
  landing[0] = lerp(under[0], landing[0], share);
  landing[2] = lerp(under[2], landing[2], share);
}

/** Carries a foot through its step. Returns whether it has just landed. */
export function swingFoot(foot: Foot, leg: Leg, motion: Motion, outlook: Outlook, solids: Solids, dt: number): boolean {
  const before = foot.progress;
  const after = Math.min(1, before + dt / foot.stepSeconds);
  if (before < COMMITTED.place) aimFoot(foot, leg, motion, outlook, (1 - after) * foot.stepSeconds, solids);

  // A foot rises early to clear a step up, and drops late to clear a step down.
  const { position, normal, heading } = foot.landing;
  const [from, to] = position[1] > foot.groundY ? [0, 0.65] : [0.35, 1];
  foot.groundY = lerp(foot.groundY, position[1], shareOfRest(ramp(before, from, to), ramp(after, from, to)));
  const share = shareOfRest(before, after);
  vec3.lerp(foot.position, foot.position, position, share);
  vec3.normalize(foot.normal, vec3.lerp(foot.normal, foot.normal, normal, share));
  foot.heading = wrapAngle(foot.heading + wrapAngle(heading - foot.heading) * share);
  return holdAloft(foot, after);
}

/** Carries a foot with a body in mid-jump, drawing it home. */
export function carryFoot(
  foot: Foot,
  leg: Leg,
  motion: Motion,
  { shift: moved, turn: turned }: Move,
  progress: number,
  solids: Solids,
  dt: number,
): void {
  vec3.rotateY(foot.position, vec3.add(foot.position, foot.position, moved), motion.position, turned);
  foot.landing.heading = motion.heading;
  homeOf(point, leg, foot.hipShift, motion, motion.position, motion.heading);
  findSpot(foot.landing, point, leg, motion, solids, false);
  const share = shareOfRest(foot.progress, progress);
  foot.groundY += clamp(foot.landing.position[1] - foot.groundY, -GROUND_FOLLOWING * dt, GROUND_FOLLOWING * dt);
  vec3.lerp(foot.position, foot.position, foot.landing.position, share);
  vec3.normalize(foot.normal, vec3.lerp(foot.normal, foot.normal, foot.landing.normal, share));
  foot.heading = wrapAngle(foot.heading + turned + wrapAngle(motion.heading - foot.heading - turned) * share);
  if (!holdAloft(foot, progress)) return;

  // A foot that comes down on an edge goes straight on into a small step.
  findSpot(foot.landing, point, leg, motion, solids, true);
  if (vec3.distance(foot.position, foot.landing.position) > 0.005) {
    liftFoot(foot, 0.2, 0.02 * motion.size);
    foot.air = EPS;
  }
}

function holdAloft(foot: Foot, progress: number): boolean {
  foot.progress = progress;
  foot.air = progress === 1 ? 0 : Math.sin(Math.PI * progress) ** 1.5;
  foot.position[1] = foot.groundY + foot.stepHeight * foot.air;
  foot.plantedSeconds = 0;
  return progress === 1;
}

/** The share of the way still left that an eased move covers between two points of its progress. */
function shareOfRest(before: number, after: number): number {
  const left = 1 - smooth(before);
  return left < EPS ? 1 : clamp((smooth(after) - smooth(before)) / left);
}

/** Drops `near` onto the ground, and if `mindsEdges` moves it clear of any edge that the foot would stub or hang over. */
function findSpot(
  out: Spot,
  near: Vec3,
  leg: Leg,
  { size, position }: Motion,
  solids: Solids,
  mindsEdges: boolean,
): void {
  const range = HIGHEST_STEP * leg.length * size;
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
