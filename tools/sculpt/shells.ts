import type { Surface } from './piece.ts';
import type { Tube } from './tube.ts';
import { add, cross, distance, length, mix, scale, spline, squareTo, sub, TURN, unit, type V3 } from './vectors.ts';

/** A sheet over the unit square. It faces the side from which u runs right and v runs up. */
export function sheet(
  columns: number,
  rows: number,
  place: (u: number, v: number) => V3,
  coords: (u: number, v: number) => V3 = (u, v) => [u, v, 0],
): Surface {
  const surface: Surface = { positions: [], normals: [], coords: [], indices: [] };
  for (let row = 0; row <= rows; row++) {
    for (let column = 0; column <= columns; column++) {
      const [u, v] = [column / columns, row / rows];
      // Slopes are taken a little inside the square, where a pole or a point has a direction.
      const [a, b, step] = [mix(0.01, 0.99, u), mix(0.01, 0.99, v), 0.005];
      surface.positions.push(place(u, v));
      surface.normals.push(
        unit(cross(sub(place(a + step, b), place(a - step, b)), sub(place(a, b + step), place(a, b - step)))),
      );
      surface.coords.push(coords(u, v));
    }
  }
  const triangle = (...corners: number[]): void => {
    const [a, b, c] = corners.map((index) => surface.positions[index]);
    if (length(cross(sub(b, a), sub(c, a))) > 1e-9) surface.indices.push(...corners);
  };
  for (let row = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++) {
      const corner = row * (columns + 1) + column;
      triangle(corner, corner + 1, corner + columns + 2);
      triangle(corner, corner + columns + 2, corner + columns + 1);
    }
  }
  return surface;
}

/** A horn, tooth or claw. Coordinates: the share of its length, the share of the way round, and its length. */
export function horn(tube: Tube, sides: number, rows: number): Surface {
  const place = (u: number, v: number): V3 => {
    if (v === 1) return add(tube.at(tube.length).centre, tube.at(tube.length).tangent, tube.at(tube.length).radius);
    return tube.point(Math.min(1, (v * rows) / (rows - 1)) * tube.length, -u * TURN);
  };
  const surface = sheet(sides, rows, place, (u, v) => [(v * rows) / (rows - 1), u, tube.length]);
  surface.normals = surface.positions.map((p, i) => {
    const ring = tube.at(Math.min(surface.coords[i][0], 1) * tube.length);
    return unit(add(unit(sub(p, ring.centre)), ring.tangent, 0.25));
  });
  return surface;
}

export interface Leaf {
  /** Root, middle and tip. */
  spine: V3[];
  /** Which way the front faces. */
  facing: V3;
  /** Half the greatest width. */
  width: number;
  /** Half the greatest thickness. */
  thickness: number;
  /** How far the edges curl towards the front. */
  cup?: number;
  /** Above 1 the widest place moves towards the tip. */
  taper?: number;
  /** Set for a round tip, like an ear's. */
  round?: boolean;
  grid?: [columns: number, rows: number];
}

/**
 * One face of a feather, petal or tongue: `face` is 1 for the front and −1 for the back.
 * Coordinates, in metres: from the root, from the midrib, and the leaf's length.
 */
export function leaf(
  { spine, facing, width, thickness, cup = 0, taper = 1.4, round, grid = [4, 11] }: Leaf,
  face: number,
): Surface {
  const centre = (t: number): V3 => spline(spine, t) as V3;
  const span = distance(spine[0], spine[1]) + distance(spine[1], spine[2]);
  const share = (v: number): number => Math.sin((v * Math.PI) / 2);
  const outline = (t: number): number => leafOutline(t, taper) ** (round ? 0.68 : 1);
  const across = (u: number): number => -face * Math.cos(u * Math.PI);
  return sheet(
    ...grid,
    (u, v) => {
      const t = share(v);
      const tangent = unit(sub(centre(Math.min(t + 0.01, 1)), centre(Math.max(t - 0.01, 0))));
      const front = squareTo(facing, tangent);
      const fullness = outline(t);
      const rise = fullness * (face * thickness * Math.sin(u * Math.PI) + cup * (across(u) * across(u) - 1));
      return add(add(centre(t), cross(tangent, front), across(u) * width * fullness), front, rise);
    },
    (u, v) => [share(v) * span, across(u) * width * outline(share(v)), span],
  );
}

/** A leaf's width at `share` of its length, from 0 to 1. */
export function leafOutline(share: number, taper = 1.4): number {
  if (share >= 1) return 0;
  return Math.sin(Math.PI * mix(0.08, 1, Math.max(share, 0) ** taper)) ** 0.7;
}

export interface Fan {
  root: V3;
  /** The tips of the ribs, anticlockwise as seen from the front. */
  tips: V3[];
  /** How far the middle of the fan bellies out, and which way. */
  belly: V3;
  thickness: number;
}

/** One face of a fan with a round lobe at each rib. Coordinates: the share of the way out, lobes across, and `face`. */
export function fan({ root, tips, belly, thickness }: Fan, face: number): Surface {
  const lobes = tips.length;
  const front = unit(cross(sub(tips[0], root), sub(tips[lobes - 1], root)));
  const turn = (u: number): number => (face > 0 ? 1 - u : u);
  const out = (v: number): number => Math.sin((v * Math.PI) / 2);
  return sheet(
    lobes * 6,
    5,
    (u, v) => {
      const across = turn(u);
      const lobe = Math.abs(Math.sin(across * lobes * Math.PI));
      const reach = scale(sub(spline(tips, across) as V3, root), out(v) * (1 - 0.17 * (1 - lobe) * out(v)));
      const dome = Math.sin(across * Math.PI) * Math.sin(out(v) * Math.PI * 0.8);
      const plump = Math.cos((v * Math.PI) / 2) * Math.min(1, 9 * Math.sin(across * Math.PI));
      return add(add(add(root, reach), belly, dome), front, face * thickness * plump);
    },
    (u, v) => [out(v), turn(u) * lobes, face],
  );
}
