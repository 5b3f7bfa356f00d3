import { vec3 } from 'gl-matrix';
import { clamp, EPS, floorDistance, lerp, ramp, smooth, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Foothold, Motion } from '../contracts/motion.ts';
import { findGround, type Solids } from '../world/solids.ts';
import type { Leg } from './armature.ts';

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
}

/** Where the body will be when a foot that lands soon is half way through its stance. */
export interface Outlook {
  velocity: Vec3;
  turnRate: number;
  stanceSeconds: number;
}

/** After this share of a step its landing is settled, or the foot would jump when the spot slid over an edge. */
const COMMITTED = 0.35;
/** Shares of a leg's length. */
const TOE_REACH = 0.25;
const HIGHEST_STEP = 0.7;

export function createFoot(leg: Leg, motion: Motion, solids: Solids): Foot {
  const landing: Spot = { position: [0, 0, 0], normal: [0, 1, 0], heading: motion.heading };
  findSpot(landing, homeOf(landing.position, leg, motion, motion.position, motion.heading), leg, motion, solids);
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
  };
}

/** Where a foot would rest if the body stood at `position` with `heading`, on the plane that it stands on now. */
export function homeOf(out: Vec3, { home }: Leg, motion: Motion, position: Readonly<Vec3>, heading: number): Vec3 {
  const [sine, cosine] = [Math.sin(heading), Math.cos(heading)];
  const x = home[0] * motion.size * Math.cos(motion.roll);
  const z = home[2] * motion.size * Math.cos(motion.pitch);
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
const toe = { position: [0, 0, 0] as Vec3, normal: [0, 1, 0] as Vec3 };

/** How badly a planted foot needs to move: its distance from home in leg lengths, or its twist. */
export function strainOf(foot: Foot, leg: Leg, motion: Motion): number {
  const stray = floorDistance(foot.position, homeOf(point, leg, motion, motion.position, motion.heading));
  return Math.max(stray / (leg.length * motion.size), 0.5 * Math.abs(wrapAngle(foot.heading - motion.heading)));
}

export function liftFoot(foot: Foot, seconds: number, height: number): void {
  foot.progress = 0;
  foot.stepSeconds = seconds;
  foot.stepHeight = height;
}

/** Carries a foot through its step. Returns whether it has just landed. */
export function swingFoot(foot: Foot, leg: Leg, motion: Motion, outlook: Outlook, solids: Solids, dt: number): boolean {
  const before = foot.progress;
  const after = Math.min(1, before + dt / foot.stepSeconds);
  if (before < COMMITTED) {
    const seconds = (1 - after) * foot.stepSeconds + outlook.stanceSeconds / 2;
    vec3.scaleAndAdd(point, motion.position, outlook.velocity, seconds);
    foot.landing.heading = motion.heading + outlook.turnRate * seconds;
    findSpot(foot.landing, homeOf(point, leg, motion, point, foot.landing.heading), leg, motion, solids);
  }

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

/** Carries a foot with a body in mid-jump, drawing it home. `turned` and `moved` are the body's, in this step. */
export function carryFoot(
  foot: Foot,
  leg: Leg,
  motion: Motion,
  moved: Vec3,
  turned: number,
  progress: number,
  solids: Solids,
): boolean {
  vec3.rotateY(foot.position, vec3.add(foot.position, foot.position, moved), motion.position, turned);
  foot.landing.heading = motion.heading;
  homeOf(point, leg, motion, motion.position, motion.heading);
  findSpot(foot.landing, point, leg, motion, solids, false);
  const share = shareOfRest(foot.progress, progress);
  foot.groundY = lerp(foot.groundY, foot.landing.position[1], share);
  vec3.lerp(foot.position, foot.position, foot.landing.position, share);
  vec3.normalize(foot.normal, vec3.lerp(foot.normal, foot.normal, foot.landing.normal, share));
  foot.heading = wrapAngle(foot.heading + turned + wrapAngle(motion.heading - foot.heading - turned) * share);
  return holdAloft(foot, progress);
}

function holdAloft(foot: Foot, progress: number): boolean {
  foot.progress = progress;
  foot.air = progress === 1 ? 0 : Math.sin(Math.PI * progress);
  foot.position[1] = foot.groundY + foot.stepHeight * foot.air;
  foot.plantedSeconds = 0;
  return progress === 1;
}

/** The share of the way still left that an eased move covers between two points of its progress. */
function shareOfRest(before: number, after: number): number {
  const left = 1 - smooth(before);
  return left < EPS ? 1 : clamp((smooth(after) - smooth(before)) / left);
}

/** Drops `near` onto the ground. A foot stops short of a riser that its toes would stub. */
function findSpot(out: Spot, near: Vec3, leg: Leg, { size }: Motion, solids: Solids, mindToes = true): void {
  const range = HIGHEST_STEP * leg.length * size;
  findGround(out, solids, near, range);
  if (!mindToes) return;
  const reach = TOE_REACH * leg.length * size;
  const ahead: Vec3 = [Math.sin(out.heading), 0, Math.cos(out.heading)];
  findGround(toe, solids, vec3.scaleAndAdd(toe.position, out.position, ahead, reach) as Vec3, range);
  const stubs = vec3.dot(vec3.subtract(toe.position, toe.position, out.position), out.normal) > reach / 2;
  if (stubs) findGround(out, solids, vec3.scaleAndAdd(out.position, out.position, ahead, -reach) as Vec3, range);
}
