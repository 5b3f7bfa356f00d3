import { mat3, type ReadonlyMat3 } from 'gl-matrix';

export type Vec2 = [x: number, y: number];
/** Lower left, lower right, upper right, upper left. */
export type Quad = [Vec2, Vec2, Vec2, Vec2];
/** A projective map of the plane: 3 × 3, column by column, in doubles. */
export type Homography = ReadonlyMat3;

export const UNIT_SQUARE: Readonly<Quad> = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
];

/** A corner that turns by less (twice the area that it cuts off) is as good as straight, and the map blows up. */
const LEAST_TURN = 1e-6;

/** Either way round: a picture that is thrown by a mirror runs clockwise. */
export function isConvex(quad: Readonly<Quad>): boolean {
  const turns = quad.map(([x, y], i) => {
    const [next, after] = [quad[(i + 1) % 4], quad[(i + 2) % 4]];
    return (next[0] - x) * (after[1] - y) - (next[1] - y) * (after[0] - x);
  });
  return turns.every((turn) => turn > LEAST_TURN) || turns.every((turn) => turn < -LEAST_TURN);
}

/** Takes the unit square to a convex quad. Its divisor is positive all over the square. */
export function homographyTo([[x0, y0], [x1, y1], [x2, y2], [x3, y3]]: Readonly<Quad>): Homography {
  // Three corners fix all but the divisor's two slopes, and the fourth gives two equations for those.
  const [skewX, skewY] = [x0 - x1 + x2 - x3, y0 - y1 + y2 - y3];
  const determinant = (x1 - x2) * (y3 - y2) - (x3 - x2) * (y1 - y2);
  const g = (skewX * (y3 - y2) - (x3 - x2) * skewY) / determinant;
  const h = ((x1 - x2) * skewY - skewX * (y1 - y2)) / determinant;
  return [x1 * (g + 1) - x0, y1 * (g + 1) - y0, g, x3 * (h + 1) - x0, y3 * (h + 1) - y0, h, x0, y0, 1];
}

export function mapPoint(m: Homography, [u, v]: Readonly<Vec2>): Vec2 {
  const q = m[2] * u + m[5] * v + m[8];
  return [(m[0] * u + m[3] * v + m[6]) / q, (m[1] * u + m[4] * v + m[7]) / q];
}

/** gl-matrix would make its own in single precision. */
const blank = (): mat3 => [0, 0, 0, 0, 0, 0, 0, 0, 0];

export const inverseOf = (m: Homography): Homography => mat3.invert(blank(), m) ?? blank();

export const inTurn = (first: Homography, then: Homography): Homography => mat3.multiply(blank(), then, first);
