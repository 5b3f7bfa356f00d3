import { vec3 } from 'gl-matrix';
import type { Pane } from '../contracts/inputs.ts';
import { EPS, type Vec3 } from '../contracts/maths.ts';

/** Walls that meet leave no gap that rounding could fall through. */
const EDGE = 1e-6;

/** The inward normals of the planes through the eye and each edge. None if the eye is behind the pane. */
function sidesOf({ lowerLeft, lowerRight, upperLeft }: Pane, eye: Readonly<Vec3>): vec3[] {
  const upperRight = lowerRight.map((value, i) => value + upperLeft[i] - lowerLeft[i]) as Vec3;
  const rays = [lowerLeft, upperLeft, upperRight, lowerRight].map((corner) => vec3.subtract([0, 0, 0], corner, eye));
  const sides = rays.map((ray, i) => vec3.normalize([0, 0, 0], vec3.cross([0, 0, 0], ray, rays[(i + 1) % 4])));
  return vec3.dot(sides[0], rays[2]) > EPS ? sides : [];
}

/** Gives whether any pane shows a point to this eye. The point may lie before the pane or beyond it. */
export function shownTo(eye: Readonly<Vec3>, panes: readonly Pane[]): (point: Readonly<Vec3>) => boolean {
  const frusta = panes.map((pane) => sidesOf(pane, eye)).filter((sides) => sides.length > 0);
  return (point) => {
    const [x, y, z] = [point[0] - eye[0], point[1] - eye[1], point[2] - eye[2]];
    const isInside = (side: vec3): boolean => side[0] * x + side[1] * y + side[2] * z >= -EDGE;
    return frusta.some((sides) => sides.every(isInside));
  };
}
