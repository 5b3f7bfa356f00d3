import { floorDistance, headingTo, pointFrom, type Vec3 } from '../contracts/maths.ts';
import type { Motion } from '../contracts/motion.ts';
import { slide, type Floor } from '../world/navigation.ts';
import type { Impulse } from './locomotion.ts';

/** A foot that is pulled back goes down where it was. Hurt again this soon, it is standing on what hurts it. */
export const STILL_SORE_SECONDS = 3;
const HOP = { jump: 0.1, recoil: 0.7, face: false };
/** Radians from straight away. Those nearer it come first, and win ties. */
const WAYS = [0, 0.8, -0.8, 1.6, -1.6, 2.4, -2.4, Math.PI];

/** The hop that leaves a body furthest from `danger`. From a corner that is over it. */
export function hopClear({ position, size }: Motion, danger: Readonly<Vec3>, floor: Floor): Impulse {
  const safety = (heading: number): number =>
    floorDistance(danger, slide(floor, position, pointFrom(position, heading, HOP.recoil * size)));
  const best = WAYS.map((turn) => headingTo(danger, position) + turn).reduce((a, b) =>
    safety(b) > safety(a) + 0.1 ? b : a,
  );
  return { response: HOP, magnitude: 1, from: pointFrom(position, best, -1) };
}
