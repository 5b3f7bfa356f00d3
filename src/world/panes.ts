import { vec3 } from 'gl-matrix';
import type { Pane } from '../contracts/inputs.ts';
import { EPS, type Vec3 } from '../contracts/maths.ts';

/** Walls that meet leave no gap that rounding could fall through. */
const EDGE = 1e-6;
const [across, up, normal, sight, hit] = Array.from({ length: 5 }, (): Vec3 => [0, 0, 0]);

/** Whether a pane shows a point to an eye. The point may lie before the pane or beyond it. */
export function isShown(panes: readonly Pane[], eye: Readonly<Vec3>, point: Readonly<Vec3>): boolean {
  vec3.subtract(sight, point, eye);
  return panes.some(({ lowerLeft, lowerRight, upperLeft }) => {
    vec3.cross(normal, vec3.subtract(across, lowerRight, lowerLeft), vec3.subtract(up, upperLeft, lowerLeft));
    const [before, towards] = [vec3.dot(vec3.subtract(hit, eye, lowerLeft), normal), -vec3.dot(sight, normal)];
    if (before <= EPS || towards <= EPS) return false;
    vec3.scaleAndAdd(hit, hit, sight, before / towards);
    const isWithin = (side: Vec3): boolean =>
      Math.abs(vec3.dot(hit, side) / vec3.squaredLength(side) - 0.5) <= 0.5 + EDGE;
    return isWithin(across) && isWithin(up);
  });
}
