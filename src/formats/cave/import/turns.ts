import { quat, vec3 } from 'gl-matrix';
import type { Pose } from '../../../cave/tracking.ts';
import { RADIANS_PER_DEGREE, type Vec3 } from '../../../contracts/maths.ts';
import { plus, type Corners } from '../points.ts';
import type { Part } from './part.ts';

export type Rotation = Pose['rotation'];

/** Metres. Angles fix a picture for one eye, but not how far off its wall is. This is SGCT's choice. */
export const FRUSTUM_DISTANCE = 10;

export const turned = (rotation: Rotation, point: Vec3): Vec3 => vec3.transformQuat([0, 0, 0], point, rotation) as Vec3;

/** Turns about the body's own axes, one after another. */
function turnsOf(...turns: [about: 'X' | 'Y' | 'Z', degrees: number][]): Rotation {
  const rotation: Rotation = [0, 0, 0, 1];
  for (const [axis, degrees] of turns) quat[`rotate${axis}`](rotation, rotation, degrees * RADIANS_PER_DEGREE);
  return rotation;
}

/** In all three formats, positive yaw looks right, pitch up and roll clockwise. Only SGCT has the other forms. */
export function rotationOf(part: Part | undefined): Rotation {
  const angle = (...keys: string[]): number => part?.get(...keys)?.number() ?? 0;
  if (part?.get('w')) {
    const typed: Rotation = [angle('x'), angle('y'), angle('z'), angle('w')];
    if (Math.hypot(...typed) < 1e-6) part.refuse('This quaternion is zero.', 'For no turn, give "w": 1.');
    return quat.normalize(typed, typed) as Rotation;
  }
  if (part?.get('x', 'y', 'z')) return turnsOf(['X', angle('x')], ['Y', angle('y')], ['Z', angle('z')]);
  return turnsOf(
    ['Y', -angle('yaw', 'heading', 'azimuth')],
    ['X', angle('pitch', 'elevation')],
    ['Z', -angle('roll', 'bank')],
  );
}

/** The sides' angles are signed degrees: left and down are negative in a frustum that holds its axis. */
export interface Frustum {
  sides: readonly number[];
  distance: number;
  rotation: Rotation;
  offset?: Vec3;
}

export function frustumWall({ sides, distance, rotation, offset = [0, 0, 0] }: Frustum, source: Part): Corners {
  const [left, right, down, up] = sides;
  if (sides.some((side) => Math.abs(side) >= 89.9) || left >= right || down >= up) {
    const message = `No flat wall reaches from ${left}° to ${right}° across, and from ${down}° to ${up}° up.`;
    source.refuse(message, 'Check the signs, and keep each side within 90° of straight ahead.');
  }
  if (distance <= 0) source.refuse(`Its distance is ${distance}.`, 'Make it more than 0.');
  const reach = (degrees: number): number => distance * Math.tan(degrees * RADIANS_PER_DEGREE);
  const corner = (across: number, upward: number): Vec3 =>
    plus(turned(rotation, [reach(across), reach(upward), -distance]), offset);
  return { lowerLeft: corner(left, down), lowerRight: corner(right, down), upperLeft: corner(left, up) };
}
