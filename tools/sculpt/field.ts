import { add, clamp, dot, norm, sub, unit, type V3 } from './vectors.ts';

/** Roughly the signed distance to a surface, in metres: negative inside. */
export type Field = (p: V3) => number;

/** The union of two distances, with a fillet about `width` across. */
export function join(a: number, b: number, width: number): number {
  const overlap = Math.max(width - Math.abs(a - b), 0) / width;
  return Math.min(a, b) - (overlap * overlap * width) / 4;
}

export const carve = (solid: number, hole: number, width: number): number => -join(-solid, hole, width);

export function ellipsoid([x, y, z]: V3, [a, b, c]: V3): Field {
  return (p) => {
    const u = (p[0] - x) / a;
    const v = (p[1] - y) / b;
    const w = (p[2] - z) / c;
    const level = norm(u, v, w);
    return level === 0 ? -Math.min(a, b, c) : (level * (level - 1)) / norm(u / a, v / b, w / c);
  };
}

export function ball([x, y, z]: V3, radius: number): Field {
  return (p) => norm(p[0] - x, p[1] - y, p[2] - z) - radius;
}

/** A tapering rod with round ends. */
export function rod(from: V3, to: V3, fromRadius: number, toRadius: number): Field {
  const axis = sub(to, from);
  const squared = dot(axis, axis);
  const slope = (toRadius - fromRadius) / squared;
  return (p) => {
    const x = p[0] - from[0];
    const y = p[1] - from[1];
    const z = p[2] - from[2];
    const along = (x * axis[0] + y * axis[1] + z * axis[2]) / squared;
    const aside = norm(x - axis[0] * along, y - axis[1] * along, z - axis[2] * along);
    // On a taper the nearest ball lies towards the thick end.
    const t = clamp(along + aside * slope);
    return norm(x - axis[0] * t, y - axis[1] * t, z - axis[2] * t) - fromRadius - (toRadius - fromRadius) * t;
  };
}

/** Melts shapes together in order, each with its own fillet. */
export function melt(first: Field, ...others: [shape: Field, fillet: number][]): Field {
  return (p) => {
    let nearest = first(p);
    for (let i = 0; i < others.length; i++) nearest = join(nearest, others[i][0](p), others[i][1]);
    return nearest;
  };
}

export function normalOf(field: Field, p: V3, step = 0.002): V3 {
  const slope = (axis: V3): number => field(add(p, axis, step)) - field(add(p, axis, -step));
  return unit([slope([1, 0, 0]), slope([0, 1, 0]), slope([0, 0, 1])]);
}

/** Where a line from `inside` along `direction` leaves the solid. */
export function surfaceFrom(field: Field, inside: V3, direction: V3): V3 {
  const step = unit(direction);
  let p = inside;
  for (let i = 0; i < 40; i++) p = add(p, step, -0.7 * field(p));
  return p;
}

/** How much of the sky a point on the surface sees, from 0 to 1. */
export function openness(field: Field, p: V3, normal: V3): number {
  let hidden = 0;
  for (const reach of [0.012, 0.03, 0.06, 0.11]) hidden += clamp(1 - field(add(p, normal, reach)) / reach) / 4;
  return 1 - hidden;
}
