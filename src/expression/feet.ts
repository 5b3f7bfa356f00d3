import { vec3 } from 'gl-matrix';
import { clamp, EPS, floorDistance, lagShare, lerp, ramp, smooth, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Motion } from '../contracts/motion.ts';
import type { Solids } from '../world/solids.ts';
import type { Leg } from './armature.ts';
import {
  aimFoot,
  COMMITTED,
  findSpot,
  homeOf,
  keepWithinReach,
  offsetFromRoot,
  type Foot,
  type Outlook,
  type Spot,
} from './footing.ts';
import type { Move } from './moving.ts';
import { bonePosition, type PosedBody } from './posed-body.ts';

/** Overreaches at which a foot well away from home steps, and any foot does, and the body sinks no further. */
const DRAGGING = 0.07;
const STRANDED = 0.3;
const DEEPEST_SINK = 0.5;
/** Metres a second at which a foot in mid-jump follows the ground that passes under it. */
const GROUND_FOLLOWING = 1;
/** As a share of the leg's length. */
export const LOWEST_STEP = 0.08;
const FLING_KEPT = 0.65;
/** A raised foot is this share of its headroom off the ground at most, and moves no faster than this. */
const RAISED = { height: 0.4, lag: 0.09, speed: 1.3, lowering: 0.6 };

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
    fling: [0, 0, 0],
    aimedAt: [...landing.position],
    hipShift: [0, 0],
    overreach: 0,
    isStranded: false,
    isRaised: false,
    headroom: (leg.hip[1] - leg.home[1]) * motion.size,
    reach: leg.stretch * leg.length * motion.size,
  };
}

const point: Vec3 = [0, 0, 0];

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

/** As high a step as is wanted, but a crouching leg has little room to fold further. */
export function stepHeightWithin(headroom: number, wanted: number, legLength: number): number {
  return Math.max(LOWEST_STEP * legLength, Math.min(wanted, 0.6 * (headroom - 0.4 * legLength)));
}

export function liftFoot(foot: Foot, seconds: number, height: number): void {
  foot.progress = 0;
  foot.stepSeconds = seconds;
  foot.stepHeight = height;
  foot.isRaised = false;
}

/** Carries a foot through its step. Returns whether it has just landed. */
export function swingFoot(foot: Foot, leg: Leg, motion: Motion, outlook: Outlook, solids: Solids, dt: number): boolean {
  const before = foot.progress;
  const after = Math.min(1, before + dt / foot.stepSeconds);
  if (before < COMMITTED.place) aimFoot(foot, leg, motion, outlook, (1 - after) * foot.stepSeconds, solids);

  // A foot rises early to clear a step up, and drops late to clear a step down.
  const { position, normal, heading } = foot.landing;
  const rise = position[1] - foot.groundY;
  const [from, to] = rise > 0 ? [0, 0.65] : [0.35, 1];
  // On top of a step up, a trot's full lift would fold the leg flat and whip the knee round.
  if (rise > LOWEST_STEP * leg.length * motion.size)
    foot.stepHeight = stepHeightWithin(foot.headroom - rise, foot.stepHeight, leg.length * motion.size);
  foot.groundY = lerp(foot.groundY, position[1], shareOfRest(ramp(before, from, to), ramp(after, from, to)));
  const share = shareOfRest(before, after);
  vec3.scale(foot.fling, vec3.subtract(foot.fling, position, foot.position), after < 1 ? share : 0);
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
  vec3.add(foot.position, foot.position, vec3.scale(foot.fling, foot.fling, progress < 1 ? FLING_KEPT : 0));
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

/** Holds a foot off the ground, as near to a point as it can reach. */
export function raiseFoot(foot: Foot, leg: Leg, motion: Motion, towards: Readonly<Vec3>, dt: number): void {
  vec3.copy(point, towards);
  keepWithinReach(point, foot, leg, motion, motion.position, motion.heading);
  point[1] = foot.groundY + clamp(point[1] - foot.groundY, 0.15 * foot.headroom, RAISED.height * foot.headroom);
  // It gathers speed as it leaves the ground.
  foot.air = lerp(foot.air, 1, lagShare(dt, RAISED.lag));
  const share = Math.min(
    lagShare(dt, RAISED.lag),
    (RAISED.speed * foot.air * dt) / (vec3.distance(foot.position, point) + EPS),
  );
  vec3.lerp(foot.position, foot.position, point, share);
  [foot.isRaised, foot.progress, foot.stepHeight] = [true, 0.5, foot.position[1] - foot.groundY];
}

/** Puts a raised foot back at home, as the second half of a step. */
export function lowerFoot(foot: Foot, leg: Leg, motion: Motion, solids: Solids): void {
  [foot.isRaised, foot.stepSeconds, foot.landing.heading] = [false, RAISED.lowering, motion.heading];
  findSpot(
    foot.landing,
    homeOf(foot.aimedAt, leg, foot.hipShift, motion, motion.position, motion.heading),
    leg,
    motion,
    solids,
    true,
  );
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
