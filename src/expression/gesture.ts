import { floorDistance, type Vec3 } from '../contracts/maths.ts';
import { homeOf } from './footing.ts';
import type { Rig } from './rig.ts';
import type { LiveMotion } from './stepping.ts';

/** How far towards the root a foot is drawn when it is pulled back. */
const TUCKED = 0.45;

/** −1 for a body with no legs. */
export function nearestLeg({ feet }: LiveMotion, point: Readonly<Vec3>): number {
  const distances = feet.map(({ position }) => floorDistance(position, point));
  return distances.indexOf(Math.min(...distances));
}

/** The foot to hold up: one that a reflex has pulled back, else the nearest to what it wants to paw. */
export function chooseGesture(
  motion: LiveMotion,
  { legs }: Rig,
  withdrawn: number,
  paw: Vec3 | null,
): LiveMotion['gesture'] {
  if (legs[withdrawn]) {
    const [x, , z] = homeOf([0, 0, 0], legs[withdrawn], [0, 0], motion, motion.position, motion.heading);
    const [rootX, y, rootZ] = motion.position;
    return {
      leg: withdrawn,
      towards: [x + TUCKED * (rootX - x), y + legs[withdrawn].length * motion.size, z + TUCKED * (rootZ - z)],
    };
  }
  return paw && legs.length > 0 ? { leg: motion.gesture?.leg ?? nearestLeg(motion, paw), towards: [...paw] } : null;
}
