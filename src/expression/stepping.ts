import { vec3 } from 'gl-matrix';
import { clamp, lagShare, lerp, ramp, smooth, type Vec3 } from '../contracts/maths.ts';
import type { Motion } from '../contracts/motion.ts';
import { findGround, type Solids } from '../world/solids.ts';
import { PRIORITY, release, shareFrom, track, type Animator } from './animator.ts';
import {
  liftFoot,
  lowerFoot,
  LOWEST_STEP,
  raiseFoot,
  reachFoot,
  stepHeightWithin,
  strainOf,
  swingFoot,
} from './feet.ts';
import { offsetFromRoot, type Foot } from './footing.ts';
import type { Footfall, Gait } from './gait.ts';
import type { PosedBody } from './posed-body.ts';
import type { Rig } from './rig.ts';
import { ease, type Spring } from './spring.ts';

/** A motion as the simulation keeps it. */
export interface LiveMotion extends Omit<Motion, 'chains'>, Animator {
  feet: Foot[];
  /** Cycles of the gait so far, which go by distance covered, and of the idle, which go by the clock. */
  phase: number;
  /** The node of the gait that plays, or −1 when standing. */
  gait: number;
  /** The part of its lift, downwards, that lets its legs reach. */
  sink: Spring;
  /** A foot that is held off the ground, towards a point. */
  gesture: { leg: number; towards: Vec3 } | null;
}

/** How the root has just moved, in metres and radians a second. */
export interface Pace {
  velocity: Vec3;
  turnRate: number;
}

export type OnFootfall = (position: Vec3, force: number) => void;

const OWNER = 'self.gait';
const STANDING = { speed: 0.04, turnRate: 0.15 };
const STEP_SECONDS = { shortest: 0.22, hurried: 0.26, tidying: 0.3, longest: 0.5 };
/** Strains, as `strainOf` gives them, at which a foot steps without waiting for its turn, and when at leisure. */
const STRAIN = { urgent: 0.62, untidy: 0.1 };
const TILT_LAG = 0.09;
const RISING = 9;

/** Plays the gait that suits the pace, by distance covered, and steps the feet in time with it. */
export function stepAlong(
  motion: LiveMotion,
  rig: Rig,
  pace: Pace,
  solids: Solids,
  dt: number,
  onFootfall: OnFootfall,
): void {
  const speed = vec3.length(pace.velocity) / motion.size;
  const gait = chooseGait(motion, rig, speed, pace.turnRate);
  const cycles = gait ? cyclesPerSecond(gait, rig, motion, pace) : 0;
  motion.phase += cycles * dt;
  playGait(motion, rig, gait, dt);

  let untidiest = -1;
  let worstStrain = STRAIN.untidy;
  rig.legs.forEach((leg, i) => {
    const foot = motion.feet[i];
    if (motion.gesture?.leg === i) return raiseFoot(foot, leg, motion, motion.gesture.towards, dt);
    if (foot.isRaised) lowerFoot(foot, leg, motion, solids);
    const footfall = gait?.footfalls[i];
    const posedLift = motion.size * (footfall?.lift ?? 0) * clamp(0.5 + speed);
    const height = stepHeightWithin(foot.headroom, posedLift, leg.length * motion.size);
    if (foot.progress === 1) {
      foot.plantedSeconds += dt;
      const strain = strainOf(foot, leg, motion);
      const airtime = footfall ? airtimeLeft(footfall, motion.phase, cycles) : 0;
      if (airtime > 0 && foot.plantedSeconds > 2 * dt) {
        liftFoot(foot, clamp(airtime, STEP_SECONDS.shortest, STEP_SECONDS.longest), height);
      } else if (strain > STRAIN.urgent) liftFoot(foot, STEP_SECONDS.hurried, height);
      else if (strain > worstStrain) [untidiest, worstStrain] = [i, strain];
    }
    if (foot.progress < 1) {
      const stanceSeconds = footfall && cycles !== 0 ? Math.min(1, footfall.stance / Math.abs(cycles)) : 0;
      if (swingFoot(foot, leg, motion, { ...pace, stanceSeconds }, solids, dt))
        onFootfall(foot.position, clamp(0.25 + speed / 3));
    }
  });

  // At a standstill the feet are put right a few at a time, the worst first.
  const aloft = motion.feet.filter((foot) => foot.progress < 0.6).length;
  if (!gait && untidiest >= 0 && aloft < rig.legs.length / 4) {
    liftFoot(motion.feet[untidiest], STEP_SECONDS.tidying, LOWEST_STEP * rig.legs[untidiest].length * motion.size);
  }
}

function chooseGait(motion: LiveMotion, { gaits, turn }: Rig, speed: number, turnRate: number): Gait | undefined {
  // Each limit gives way a little to the gait that plays, so that a pace near it does not flicker between two.
  const slack = (gait: Gait | undefined): number => (gait?.node === motion.gait ? 1.25 : 1);
  const eagerness = motion.gait < 0 ? 1 : 2;
  if (speed * eagerness < STANDING.speed && Math.abs(turnRate) * eagerness < STANDING.turnRate) return undefined;
  if (turn && speed < 0.15 * Math.abs(turnRate) * slack(turn)) return turn;
  let best: Gait | undefined = gaits[0] ?? turn;
  for (const gait of gaits) {
    if (Math.abs(gait.speed - speed) / slack(gait) < Math.abs(best.speed - speed) / slack(best)) best = gait;
  }
  return best;
}

/** Negative when it backs up, or turns to the right on the spot. */
function cyclesPerSecond(
  gait: Gait,
  { turn, legs, hovers, nodes }: Rig,
  motion: Motion,
  { velocity, turnRate }: Pace,
): number {
  const speed = vec3.length(velocity) / motion.size;
  // Wings beat all the time, and only quicken with speed.
  if (hovers) return 1 / nodes[gait.node].period + speed / gait.stride;
  const turning = turnRate / (turn?.stride ?? 1);
  // Slow steps are short ones, and none is longer than a leg can stay down for.
  const longest = Math.min(...legs.map((leg, i) => leg.length / gait.footfalls[i].stance));
  const natural = gait === turn ? longest / 2 : gait.stride * clamp(Math.sqrt(speed / gait.speed), 0.5, 1.15);
  const cycles = Math.hypot(speed / Math.min(natural, longest), turning);
  const ahead = velocity[0] * Math.sin(motion.heading) + velocity[2] * Math.cos(motion.heading);
  return (gait === turn ? turnRate < 0 : ahead < -speed / 2) ? -cycles : cycles;
}

/** Seconds until the cycle puts this foot down, or 0 if it is down or the chance to lift it has passed. */
function airtimeLeft({ lands, stance }: Footfall, phase: number, cycles: number): number {
  const sinceLanding = phase - lands - Math.floor(phase - lands);
  if (sinceLanding < stance) return 0;
  const left = cycles > 0 ? 1 - sinceLanding : sinceLanding - stance;
  return left > (1 - stance) / 2 ? left / Math.abs(cycles) : 0;
}

/** With no gait, the idle plays. */
export function playGait(motion: LiveMotion, { nodes, idle }: Rig, gait: Gait | undefined, dt: number): void {
  const node = gait?.node ?? idle;
  const playing = motion.plays.find((play) => play.owner === OWNER);
  if (playing && playing.node !== node) release(motion, nodes, playing, 0.35);
  motion.gait = gait?.node ?? -1;
  if (node < 0) return;
  const { weights, period } = nodes[node];
  if (!gait) motion.phase += dt / (period * Math.sqrt(motion.size));
  const weight = weights[0] + motion.phase * period;
  track(motion, nodes, { owner: OWNER, priority: PRIORITY.idle, node, weight, seconds: 0.3, lag: 0 });
}

/** Lets go of the feet that a pose puts elsewhere. Returns how far the body is off its feet, from 0 to 1. */
export function gripFeet(motion: LiveMotion, rig: Rig): number {
  let settled = 0;
  rig.legs.forEach((leg, i) => {
    const placed = shareFrom(motion.chains[rig.chainOfBone[leg.upper]], (node) => rig.placesFoot[node][i]);
    motion.feet[i].grip = 1 - placed;
    settled = Math.max(settled, placed);
  });
  return settled;
}

/** Lowers the body at once as far as any leg needs, and lets it rise gently. `trunk` is posed with the last sink. */
export function sinkToReach(motion: LiveMotion, { legs }: Rig, trunk: PosedBody, dt: number): void {
  const { sink } = motion;
  const before = sink.value;
  let needed = 0;
  legs.forEach((leg, i) => {
    const foot = motion.feet[i];
    // A foot that has just left the ground may trail out of reach unseen.
    needed = Math.max(needed, reachFoot(foot, leg, motion, trunk, before) * smooth(ramp(foot.progress, 0.3, 1)));
  });
  ease(sink, needed, RISING, dt);
  if (sink.value < needed) [sink.value, sink.velocity] = [needed, 0];
  motion.lift += before - sink.value;
}

const ground = { position: [0, 0, 0] as Vec3, normal: [0, 1, 0] as Vec3 };

/** Rests the body on the plane that best fits its feet. A body with no fore and hind legs stays upright. */
export function standOnGround(motion: LiveMotion, { legs }: Rig, solids: Solids, dt: number): void {
  const follow = lagShare(dt, TILT_LAG);
  if (legs.length === 0) {
    findGround(ground, solids, motion.position, 0.5 * motion.size);
    motion.position[1] = lerp(motion.position[1], ground.position[1], follow);
    return;
  }
  const offsets = motion.feet.map((foot) => offsetFromRoot(foot.position, motion));
  const mean = (value: (i: number) => number): number => legs.reduce((sum, _, i) => sum + value(i), 0) / legs.length;
  const height = mean((i) => motion.feet[i].groundY);
  const centre = [mean((i) => offsets[i][0]), mean((i) => offsets[i][1])];
  // Slopes are taken between the legs' sides of the body, which a stride cannot swap.
  const slope = (axis: 0 | 1): number => {
    const middle = mean((i) => legs[i].home[2 * axis]);
    const side = (i: number): number => legs[i].home[2 * axis] - middle;
    const run = mean((i) => side(i) * (offsets[i][axis] - centre[axis]));
    const least = 0.5 * motion.size * mean((i) => side(i) ** 2);
    return legs.length < 3 || least < 1e-6
      ? 0
      : mean((i) => side(i) * (motion.feet[i].groundY - height)) / Math.max(run, least);
  };
  const [leftwards, forwards] = [slope(0), slope(1)];
  motion.position[1] = lerp(motion.position[1], height - leftwards * centre[0] - forwards * centre[1], follow);
  motion.pitch = lerp(motion.pitch, Math.atan(clamp(forwards, -0.7, 0.7)), follow);
  // Sideways, a tall animal leans less than the ground and bends its uphill legs instead. A sprawling one cannot.
  const lean = clamp(
    mean((i) => Math.abs(legs[i].home[0]) / legs[i].hip[1]),
    0.5,
    1,
  );
  motion.roll = lerp(motion.roll, lean * Math.atan(clamp(leftwards, -0.7, 0.7)), follow);
}
