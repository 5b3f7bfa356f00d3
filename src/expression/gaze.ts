import {
  clamp,
  floorDistance,
  headingTo,
  lagShare,
  lerp,
  RADIANS_PER_DEGREE,
  wrapAngle,
  type Vec3,
} from '../contracts/maths.ts';
import type { Self } from '../contracts/requests.ts';
import type { Rig } from './rig.ts';
import { ease, type Spring } from './spring.ts';
import { sweepWeight, withinSweep, type Sweep } from './sweep.ts';

/** Radians from the heading, to the left and upwards. */
export interface Gaze {
  body: Spring;
  /** The head's own turn, on top of the body's. */
  head: Spring;
  pitch: Spring;
  eyesTurn: number;
  eyesPitch: number;
  /** What the rest of the pose adds to the head's angles, which the gaze makes up for. */
  turnBias: number;
  pitchBias: number;
  /** The turn that it was last asked for. */
  wanted: number;
  /** Seconds left of the small counter-move that comes before a big turn. */
  windUp: number;
}

const STIFFNESS = { body: 6, head: 18, pitch: 9 };
const EYES_LAG = 0.035;
const BIAS_LAG = 0.25;
/** A pose that turns the head further than this, as sleep does, means it to be there. */
const MOST_BIAS = 35 * RADIANS_PER_DEGREE;
const BIG_SHIFT = 50 * RADIANS_PER_DEGREE;
const WIND_UP = { seconds: 0.1, angle: 15 * RADIANS_PER_DEGREE };
const BEHIND = 140 * RADIANS_PER_DEGREE;

export function createGaze(): Gaze {
  const still = (): Spring => ({ value: 0, velocity: 0 });
  return {
    body: still(),
    head: still(),
    pitch: still(),
    eyesTurn: 0,
    eyesPitch: 0,
    turnBias: 0,
    pitchBias: 0,
    wanted: 0,
    windUp: 0,
  };
}

/**
 * Turns the eyes, then the head, then the body towards a point. `turned` is how far the root has turned in this step,
 * which the gaze undoes so that it stays on the target. Returns whether a big shift has just begun.
 */
export function aimGaze(
  gaze: Gaze,
  { gaze: sweeps }: Rig,
  self: Self,
  target: Vec3 | null,
  turned: number,
  dt: number,
): boolean {
  const headTurn = wrapAngle(Math.atan2(self.forward[0], self.forward[2]) - self.heading + turned);
  const headPitch = Math.asin(clamp(self.forward[1], -1, 1));
  const adapt = lagShare(dt, BIAS_LAG);
  const turnBias = wrapAngle(headTurn - withinSweep(sweeps.turn, gaze.body.value) - gaze.head.value);
  gaze.turnBias = lerp(gaze.turnBias, target ? clamp(turnBias, -MOST_BIAS, MOST_BIAS) : 0, adapt);
  gaze.pitchBias = lerp(gaze.pitchBias, target ? clamp(headPitch - gaze.pitch.value, -MOST_BIAS, MOST_BIAS) : 0, adapt);

  const [turn, pitch] = target ? anglesTo(target, self, gaze.body.value) : [0, 0];
  const shifted = target !== null && Math.abs(turn - gaze.wanted) > BIG_SHIFT;
  gaze.windUp = shifted ? WIND_UP.seconds : Math.max(0, gaze.windUp - dt);
  gaze.wanted = turn;

  const aim = target ? turn - gaze.turnBias : 0;
  if (target) gaze.body.value = withinSweep(sweeps.turn, gaze.body.value - turned);
  const bodyAim = gaze.windUp > 0 ? gaze.body.value - Math.sign(aim - gaze.body.value) * WIND_UP.angle : aim;
  ease(gaze.body, withinSweep(sweeps.turn, bodyAim), STIFFNESS.body, dt);
  ease(gaze.head, withinSweep(sweeps.headTurn, aim - gaze.body.value), STIFFNESS.head, dt);
  ease(gaze.pitch, withinSweep(sweeps.pitch, target ? pitch - gaze.pitchBias : 0), STIFFNESS.pitch, dt);

  const dart = lagShare(dt, EYES_LAG);
  gaze.eyesTurn = lerp(gaze.eyesTurn, withinSweep(sweeps.eyesTurn, target ? turn - headTurn + turned : 0), dart);
  gaze.eyesPitch = lerp(gaze.eyesPitch, withinSweep(sweeps.eyesPitch, target ? pitch - headPitch : 0), dart);
  return shifted;
}

function anglesTo(target: Vec3, { position, heading, head }: Self, bodyTurn: number): [turn: number, pitch: number] {
  // A target inside the head's own circle has no steady bearing from the head, so it is judged from nearer the root.
  const out = Math.min(1, (0.6 * floorDistance(position, target)) / (floorDistance(position, head) + 1e-6));
  const eye: Vec3 = [lerp(position[0], head[0], out), head[1], lerp(position[2], head[2], out)];
  let turn = wrapAngle(headingTo(eye, target) - heading);
  // It keeps looking over the same shoulder while a target wavers behind it.
  if (Math.abs(turn) > BEHIND && turn * bodyTurn < -1) turn -= Math.sign(turn) * 2 * Math.PI;
  return [turn, Math.atan2(target[1] - eye[1], floorDistance(eye, target))];
}

/** Adds each gaze node's offset from its neutral weight to `offsets`. */
export function showGaze(offsets: number[], gaze: Gaze, { gaze: sweeps, nodes }: Rig): void {
  const show = (sweep: Sweep | undefined, angle: number): void => {
    if (sweep) offsets[sweep.node] += sweepWeight(sweep, angle) - nodes[sweep.node].neutral;
  };
  show(sweeps.turn, gaze.body.value);
  show(sweeps.headTurn, gaze.head.value);
  show(sweeps.pitch, gaze.pitch.value);
  show(sweeps.eyesTurn, gaze.eyesTurn);
  show(sweeps.eyesPitch, gaze.eyesPitch);
}
