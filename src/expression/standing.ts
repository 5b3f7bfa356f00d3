// How a body rests on its feet: which of them hold the ground, its plane, and how far it sinks for them to reach.
import { clamp, smooth } from '../contracts/maths.ts';
import { REST_NODE } from '../contracts/motion.ts';
import { findGround, type Solids } from '../world/solids.ts';
import { reachFoot } from './feet.ts';
import { createSpot, frameOf } from './footing.ts';
import type { PosedBody } from './posed-body.ts';
import type { Rig } from './rig.ts';
import { AIM, ease, easing, lagging, VALUE, VELOCITY } from './spring.ts';
import type { LiveMotion } from './stepping.ts';

const TILT_LAG = lagging(0.09);
const RISING = easing(9);
const STEEPEST = 0.7;
/** No ground gives such a slope. A misplaced leg can, and the body's height would then feed on itself without bound. */
const SHEEREST = 10;

/** Lets go of the feet that a pose puts elsewhere, and notes how far that takes the body off its feet. */
export function gripFeet(motion: LiveMotion, { legs, chainOfBone, placesFoot }: Rig): void {
  let settled = 0;
  for (let i = 0; i < legs.length; i++) {
    const terms = motion.chains[chainOfBone[legs[i].upper]];
    let placed = 0;
    for (let j = 0; j < terms.length; j++) {
      const { node, share } = terms[j];
      placed += ((node !== REST_NODE && placesFoot[node][i] ? 1 : 0) - placed) * share;
    }
    motion.feet[i].grip = 1 - placed;
    settled = Math.max(settled, placed);
  }
  motion.settled = settled;
}

/** Lowers the body at once as far as any leg needs, and lets it rise gently. `trunk` is posed with the last sink. */
export function sinkToReach(motion: LiveMotion, { legs }: Rig, trunk: PosedBody, steps: number): void {
  const { sink, feet } = motion;
  const before = sink[VALUE];
  let needed = 0;
  for (let i = 0; i < legs.length; i++) {
    // A foot that has just left the ground may trail out of reach unseen.
    const counts = smooth(Math.max(0, (feet[i].progress - 0.3) / 0.7));
    needed = Math.max(needed, reachFoot(feet[i], legs[i], motion, trunk).sink * counts);
  }
  sink[AIM] = needed;
  if (steps > 0) ease(sink, 0, RISING, steps);
  if (sink[VALUE] < needed) {
    sink[VALUE] = needed;
    sink[VELOCITY] = 0;
  }
  motion.lift += before - sink[VALUE];
}

const ground = createSpot(0);
/** The plane that best fits the feet: its height under the root, and its slopes to the left and ahead. */
const plane = { height: 0, leftwards: 0, forwards: 0 };

/** Rests the body on the plane of its feet, at once if `steps` is 0. A body with no fore and hind legs stays upright. */
export function standOnGround(motion: LiveMotion, { legs }: Rig, solids: Solids, steps: number): void {
  const { position } = motion;
  const follow = steps > 0 ? TILT_LAG[steps] : 1;
  if (legs.length === 0) {
    findGround(ground, solids, position, 0.5 * motion.size);
    position[1] += (ground.position[1] - position[1]) * follow;
    return;
  }
  fitPlane(motion, legs);
  // Sideways, a tall animal leans less than the ground and bends its uphill legs instead. A sprawling one cannot.
  let sprawl = 0;
  for (let i = 0; i < legs.length; i++) sprawl += Math.abs(legs[i].home[0]) / (legs[i].hip[1] || 1);
  const lean = clamp(sprawl / legs.length, 0.5);
  position[1] += (plane.height - position[1]) * follow;
  motion.pitch += (Math.atan(clamp(plane.forwards, -STEEPEST, STEEPEST)) - motion.pitch) * follow;
  motion.roll += (lean * Math.atan(clamp(plane.leftwards, -STEEPEST, STEEPEST)) - motion.roll) * follow;
}

/** Slopes are taken between the legs' sides of the body, which a stride cannot swap. */
function fitPlane(motion: LiveMotion, legs: Rig['legs']): void {
  const { feet, size } = motion;
  const { x, z, sine, cosine } = frameOf(motion);
  const each = 1 / legs.length;
  plane.height = 0;
  for (let i = 0; i < legs.length; i++) plane.height += each * feet[i].groundY;
  const level = plane.height;
  for (let axis = 0; axis <= 2; axis += 2) {
    const alongX = axis === 0 ? cosine : sine;
    const alongZ = axis === 0 ? -sine : cosine;
    let middle = 0;
    for (let i = 0; i < legs.length; i++) middle += each * legs[i].home[axis];
    let centre = 0;
    let run = 0;
    let rise = 0;
    let least = 0;
    for (let i = 0; i < legs.length; i++) {
      const side = legs[i].home[axis] - middle;
      const offset = (feet[i].position[0] - x) * alongX + (feet[i].position[2] - z) * alongZ;
      centre += each * offset;
      run += each * side * offset;
      rise += each * side * (feet[i].groundY - level);
      least += each * side * side * 0.5 * size;
    }
    const slope = legs.length < 3 || least < 1e-6 ? 0 : rise / Math.max(run, least);
    plane.height -= clamp(slope, -SHEEREST, SHEEREST) * centre;
    if (axis === 0) plane.leftwards = slope;
    else plane.forwards = slope;
  }
}
