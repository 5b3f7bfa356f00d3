import { clamp, floorDistance, headingTo, RADIANS_PER_DEGREE, ramp, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Intent, Obstacle, Travel } from '../contracts/requests.ts';
import type { Placed } from '../world/contact.ts';
import { planRoute, type Floor } from '../world/navigation.ts';

export interface Steering {
  /** The corners still ahead. */
  route: Vec3[];
  /** What the route was planned to, and the seconds until it is planned again. */
  goal: Vec3 | null;
  freshFor: number;
  arrived: boolean;
  /** The least distance left so far, and the seconds for which that has not shrunk. */
  nearest: number;
  stalledFor: number;
  /** Whether it is stepping round to a look, and the seconds for which it has been looking aside. */
  facing: boolean;
  asideFor: number;
}

/** How it would like to move. */
export interface Course {
  /** Metres a second; negative is backwards. */
  speed: number;
  /** Radians still to turn, to the left. */
  turn: number;
}

export const FASTEST_TURN = 2.1;
const BRAKING = 1.6;
const ARRIVED = 0.06;
/** Once it has arrived, the goal must get this much further off before it sets out again. */
const SET_OUT_AGAIN = { exact: 0.14, loose: 0.45 };
const CORNER = 0.25;
/** With no headway for the first of these it stands and calls itself blocked, and after the second it tries again. */
const STALL = { blocked: 3, retry: 4.5 };
const FACE = {
  atOnce: 80 * RADIANS_PER_DEGREE,
  inTime: 40 * RADIANS_PER_DEGREE,
  done: 15 * RADIANS_PER_DEGREE,
  patience: 2.5,
};

export function createSteering(): Steering {
  return { route: [], goal: null, freshFor: 0, arrived: false, nearest: 0, stalledFor: 0, facing: false, asideFor: 0 };
}

export function isBlocked({ stalledFor }: Steering): boolean {
  return stalledFor >= STALL.blocked;
}

/** `floor` is null for a creature that cannot walk. */
export function steer(
  steering: Steering,
  intent: Intent,
  body: Placed,
  size: number,
  floor: Floor | null,
  dt: number,
): Course {
  if (intent.travel && floor) {
    const course = followRoute(steering, intent.travel, intent.avoid, body, size, floor, dt);
    if (course) return course;
  } else [steering.goal, steering.arrived, steering.stalledFor] = [null, false, 0];
  return { speed: 0, turn: turnToFace(steering, intent, body, dt) };
}

function turnToFace(steering: Steering, { look, face }: Intent, { centre, footprint }: Placed, dt: number): number {
  const isClear = look && face && floorDistance(centre, look) > footprint.radius;
  const turn = isClear ? wrapAngle(headingTo(centre, look) - footprint.heading) : 0;
  const aside = Math.abs(turn);
  steering.asideFor = aside > FACE.inTime ? steering.asideFor + dt : 0;
  steering.facing = steering.facing ? aside > FACE.done : aside > FACE.atOnce || steering.asideFor > FACE.patience;
  return steering.facing ? turn : 0;
}

/** Gives nothing once it has arrived, or while it is blocked. */
function followRoute(
  steering: Steering,
  travel: Travel,
  avoid: readonly Obstacle[],
  body: Placed,
  size: number,
  floor: Floor,
  dt: number,
): Course | null {
  const { centre, footprint } = body;
  const slack = travel.isExact ? SET_OUT_AGAIN.exact : SET_OUT_AGAIN.loose;
  steering.freshFor -= dt;
  const moved = !steering.goal || floorDistance(steering.goal, travel.to) > 0.7 * slack;
  if (moved || (steering.freshFor <= 0 && !steering.arrived)) {
    steering.route = planRoute(floor, centre, travel.to);
    [steering.goal, steering.freshFor] = [[...travel.to], 1];
  }
  const { route } = steering;
  while (route.length > 1 && floorDistance(centre, route[0]) < CORNER) route.shift();

  const length = route.reduce((sum, corner, i) => sum + floorDistance(route[i - 1] ?? centre, corner), 0);
  const left = length - Math.max(0, travel.short - floorDistance(route.at(-1) ?? centre, travel.to));
  steering.arrived = left < (steering.arrived ? slack : ARRIVED);
  if (moved || steering.arrived || left < steering.nearest - 0.1 || steering.stalledFor > STALL.retry) {
    [steering.nearest, steering.stalledFor] = [left, 0];
  } else steering.stalledFor += dt;
  if (steering.arrived || isBlocked(steering)) return null;

  const toCorner = floorDistance(centre, route[0]);
  const heading = swerve(headingTo(centre, route[0]), Math.min(left, toCorner + 1), avoid, body);
  const turn = wrapAngle(heading + (travel.backwards ? Math.PI : 0) - footprint.heading);
  // It slows for a corner that it could not make at speed, and turns on the spot for one behind it, so it never circles.
  const forCorner = (0.5 * FASTEST_TURN * Math.max(toCorner, CORNER)) / Math.max(0.05, Math.abs(Math.sin(turn)));
  const speed =
    Math.min(travel.speed * size, Math.sqrt(2 * BRAKING * left), 2.5 * left + 0.08, forCorner) *
    ramp(Math.abs(turn), 1.3, 0.3);
  steering.facing = false;
  return { speed: travel.backwards ? -speed : speed, turn };
}

/** Bends a heading just enough to pass the bodies in its way, on the side that needs least. */
function swerve(heading: number, distance: number, avoid: readonly Obstacle[], { centre, footprint }: Placed): number {
  const horizon = Math.min(distance + footprint.ahead, footprint.ahead + 2);
  const shadows = avoid.flatMap(({ position, radius }) => {
    const range = floorDistance(centre, position);
    if (range > horizon) return [];
    const middle = wrapAngle(headingTo(centre, position) - heading);
    const half = Math.asin(clamp((footprint.radius + radius) / range, 0, 0.95));
    return [[middle - half, middle + half]];
  });
  const firstClear = (side: 0 | 1): number => {
    let angle = 0;
    for (let pass = 0; pass < shadows.length; pass++)
      angle = shadows.find(([low, high]) => angle > low && angle < high)?.[side] ?? angle;
    return angle;
  };
  const [right, left] = [firstClear(0), firstClear(1)];
  // Judging from the way that it already faces keeps it to the side that it chose.
  const facing = clamp(wrapAngle(footprint.heading - heading), -0.5, 0.5);
  const angle = Math.abs(right - facing) <= Math.abs(left - facing) ? right : left;
  return Math.abs(angle) < 1.7 ? heading + angle : heading;
}
