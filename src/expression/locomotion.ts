import { vec3 } from 'gl-matrix';
import { clamp, headingTo, lagShare, smooth, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Intent, Reflex, Response } from '../contracts/requests.ts';
import type { Footprint } from '../world/blackboard.ts';
import { carryFoot, liftFoot } from './feet.ts';
import { moveRoot, roomFor, type Bulk, type Habitat, type Move } from './moving.ts';
import type { Rig } from './rig.ts';
import { createSteering, FASTEST_TURN, steer, type Course, type Steering } from './steering.ts';
import { playGait, standOnGround, stepAlong, type LiveMotion, type OnFootfall, type Pace } from './stepping.ts';

interface Jump {
  progress: number;
  seconds: number;
  height: number;
  /** The whole move from take-off to landing. */
  turn: number;
  shift: Vec3;
  /** What is left of the velocity that it had at take-off. */
  momentum: Vec3;
}

/** How the root gets about. Its pace is what it really did in the last step. */
export interface Locomotion extends Pace, Bulk {
  steering: Steering;
  /** The speed and rate of turn that its legs are working at. */
  drive: number;
  spin: number;
  /** Seconds left of the rock backwards that comes before it runs. */
  windUp: number;
  jump: Jump | null;
}

const ACCELERATION = { speedUp: 2.2, slowDown: 4, turn: 11 };
const WIND_UP = { aboveSpeed: 0.9, seconds: 0.17, speed: -0.2 };
/** Further off its feet than this, it has to get up before it moves. */
const SEATED = 0.15;
/** Seconds over which a jump sheds the speed of the run that it broke off. */
const MOMENTUM_LAG = 0.08;
/** Rounds the ends of a jump's arc, where the legs push off and give. A bare parabola snaps the knees straight. */
const PUSH_OFF = 1.4;
/** Metres a second at which it goes on pressing against a visitor. */
const NUDGING_SPEED = 0.3;
const STILL: Course = { speed: 0, turn: 0 };

export function footprintOf({ radius, length }: Rig, size: number, heading: number): Footprint {
  return { heading, ahead: length[0] * size, behind: length[1] * size, radius: radius * size, givesWay: false };
}

export function createLocomotion(rig: Rig, { size, heading }: LiveMotion): Locomotion {
  return {
    velocity: [0, 0, 0],
    turnRate: 0,
    steering: createSteering(),
    footprint: footprintOf(rig, size, heading),
    shove: [0, 0, 0],
    drive: 0,
    spin: 0,
    windUp: 0,
    jump: null,
  };
}

/** A reflex, or as much of one as makes a jump. */
export type Impulse = Pick<Reflex, 'magnitude' | 'from'> & { response: Pick<Response, 'jump' | 'recoil' | 'face'> };

/** A reflex leaves the ground at once, with no wind-up, and spins to its source in the air. Gives the radians that it has no room to turn. */
export function leap(
  locomotion: Locomotion,
  motion: LiveMotion,
  { response, magnitude, from }: Impulse,
  habitat: Habitat,
): number {
  const bearing = from ? headingTo(motion.position, from) : motion.heading;
  const recoil = motion.size * response.recoil * magnitude;
  const wanted: Move = {
    shift: [-recoil * Math.sin(bearing), 0, -recoil * Math.cos(bearing)],
    turn: response.face ? wrapAngle(bearing - motion.heading) : 0,
  };
  // In the air already, it has nothing to push off from.
  if (locomotion.jump) return Math.abs(wanted.turn);
  const { shift, turn } = roomFor(wanted, { centre: motion.position, footprint: locomotion.footprint }, habitat);
  const halfTurns = Math.abs(turn) / Math.PI;
  const height = motion.size * Math.max(response.jump * magnitude, 0.22 * halfTurns);
  const shortfall = Math.abs(wrapAngle(wanted.turn - turn));
  if (height < 0.03 && vec3.length(shift) < 0.05) return shortfall;
  const seconds = 0.26 + 0.3 * Math.sqrt(height) + 0.16 * Math.max(halfTurns, vec3.length(shift));
  locomotion.jump = { progress: 0, seconds, height, turn, shift, momentum: [...locomotion.velocity] };
  locomotion.drive = locomotion.spin = locomotion.windUp = 0;
  for (const foot of motion.feet) {
    foot.groundY = foot.position[1];
    liftFoot(foot, seconds, 1.15 * height);
  }
  return shortfall;
}

export interface Going {
  intent: Intent;
  /** How far it is off its feet, from 0 to 1. */
  settled: number;
  /** Whether a reflex holds it. */
  held: boolean;
  onFootfall: OnFootfall;
}

export function moveBody(
  locomotion: Locomotion,
  motion: LiveMotion,
  rig: Rig,
  going: Going,
  habitat: Habitat,
  dt: number,
): void {
  const { jump, footprint } = locomotion;
  const { intent, settled, held, onFootfall } = going;
  footprint.givesWay = habitat.floor !== null && (settled < SEATED || jump !== null);
  let move: Move;
  if (jump) move = fly(jump, motion, dt);
  else if (held || settled >= SEATED) move = walk(locomotion, STILL, motion.heading, dt);
  else {
    const course = steer(
      locomotion.steering,
      intent,
      { centre: motion.position, footprint },
      motion.size,
      habitat.floor,
      dt,
    );
    course.speed = clamp(course.speed, -rig.topSpeed * motion.size, rig.topSpeed * motion.size);
    move = walk(locomotion, course, motion.heading, dt);
  }
  const meant = vec3.length(move.shift);
  moveRoot(motion, locomotion, move, intent.avoid, 0.6 * rig.height * motion.size, habitat, dt);
  vec3.scale(locomotion.velocity, move.shift, 1 / dt);
  locomotion.turnRate = move.turn / dt;
  if (move.wasBarred) {
    // It sees a visitor move only now and then. Legs that kept up their pace would lurch into each new gap.
    const pace = Math.max(NUDGING_SPEED, vec3.length(locomotion.velocity));
    locomotion.drive = clamp(locomotion.drive, -pace, pace);
  }

  if (jump) {
    // What a collision takes from a jump does not come back.
    if (meant > 0) vec3.scale(jump.shift, jump.shift, clamp(vec3.length(move.shift) / meant));
    playGait(motion, rig, undefined, dt);
    rig.legs.forEach((leg, i) => carryFoot(motion.feet[i], leg, motion, move, jump.progress, habitat.solids, dt));
    if (jump.progress === 1) {
      onFootfall(motion.position, clamp(0.5 + 2 * jump.height));
      locomotion.jump = null;
    }
  } else {
    const pace = locomotion.windUp > 0 ? { velocity: [0, 0, 0] as Vec3, turnRate: locomotion.turnRate } : locomotion;
    stepAlong(motion, rig, pace, habitat.solids, dt, onFootfall);
  }
  standOnGround(motion, rig, habitat.solids, dt);
}

function fly(jump: Jump, motion: LiveMotion, dt: number): Move {
  const before = jump.progress;
  const u = (jump.progress = Math.min(1, before + dt / jump.seconds));
  const share = smooth(u) - smooth(before);
  motion.lift = jump.height * (4 * u * (1 - u)) ** PUSH_OFF - motion.sink.value;
  const shift = vec3.scale([0, 0, 0], jump.shift, share) as Vec3;
  vec3.scale(jump.momentum, jump.momentum, 1 - lagShare(dt, MOMENTUM_LAG));
  vec3.scaleAndAdd(shift, shift, jump.momentum, dt);
  return { shift, turn: jump.turn * share, isAirborne: true };
}

function walk(locomotion: Locomotion, course: Course, heading: number, dt: number): Move {
  const towards = (value: number, wanted: number, most: number): number =>
    value + clamp(wanted - value, -most * dt, most * dt);
  const fromRest = locomotion.drive === 0 && locomotion.windUp === 0 && course.speed > WIND_UP.aboveSpeed;
  locomotion.windUp = fromRest ? WIND_UP.seconds : Math.max(0, locomotion.windUp - dt);
  const speed = locomotion.windUp > 0 ? WIND_UP.speed : course.speed;
  const slowing = (speed - locomotion.drive) * locomotion.drive < 0;
  locomotion.drive = towards(locomotion.drive, speed, slowing ? ACCELERATION.slowDown : ACCELERATION.speedUp);
  locomotion.spin = towards(locomotion.spin, clamp(4 * course.turn, -FASTEST_TURN, FASTEST_TURN), ACCELERATION.turn);

  const turn = locomotion.spin * dt;
  const distance = locomotion.drive * dt;
  return { shift: [distance * Math.sin(heading + turn / 2), 0, distance * Math.cos(heading + turn / 2)], turn };
}
