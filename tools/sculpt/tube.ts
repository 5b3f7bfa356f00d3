import { rod, type Field } from './field.ts';
import {
  add,
  between,
  clamp,
  cross,
  distance,
  dot,
  mix,
  norm,
  range,
  spline,
  squareTo,
  sub,
  unit,
  type V3,
} from './vectors.ts';

export type Knot = [x: number, y: number, z: number, radius: number];

export interface Ring {
  centre: V3;
  radius: number;
  tangent: V3;
  top: V3;
  side: V3;
  /** Metres from the tube's start. */
  along: number;
  /** The same in radii, so that a pattern laid out in it shrinks with the tube. */
  girths: number;
}

/** A place on a tube. `around` is in radians from its top line, between −π and π. */
export interface TubePlace {
  along: number;
  girths: number;
  around: number;
  radius: number;
}

/** A smooth limb through knots: a shape to sculpt with, and the coordinates that paint and skin weights follow. */
export class Tube {
  readonly rings: Ring[] = [];
  readonly length: number;
  readonly field: Field;

  /** `top` says where `around` is zero at the start; it is carried along without twisting. */
  constructor(knots: Knot[], top: V3, ringsPerKnot = 4) {
    const count = (knots.length - 1) * ringsPerKnot;
    const samples = range(count + 1).map((i) => spline(knots, i / count));
    const centres = samples.map(([x, y, z]): V3 => [x, y, z]);
    centres.forEach((centre, i) => {
      const before = this.rings.at(-1);
      const radius = samples[i][3];
      const tangent = unit(sub(centres[Math.min(i + 1, count)], centres[Math.max(i - 1, 0)]));
      const up = squareTo(before?.top ?? top, tangent);
      const step = distance(centre, before?.centre ?? centre);
      const along = (before?.along ?? 0) + step;
      const girths = before ? before.girths + (2 * step) / (radius + before.radius) : 0;
      this.rings.push({ centre, radius, tangent, top: up, side: cross(up, tangent), along, girths });
    });
    this.length = this.rings[count].along;
    const rods = range(count).map((i) => rod(centres[i], centres[i + 1], samples[i][3], samples[i + 1][3]));
    this.field = (p) => {
      const nearest = this.nearestRing(p, 1);
      const last = Math.min(nearest + 1, count - 1);
      let least = Infinity;
      for (let i = Math.max(nearest - 2, 0); i <= last; i++) least = Math.min(least, rods[i](p));
      return least;
    };
  }

  /** The ring at `along` metres from the start. */
  at(along: number): Ring {
    const after = this.rings.findIndex((ring, i) => i > 0 && ring.along >= along);
    const [a, b] = after < 0 ? this.rings.slice(-2) : this.rings.slice(after - 1);
    const t = clamp((along - a.along) / (b.along - a.along));
    const blend = (key: 'tangent' | 'top' | 'side'): V3 => unit(between(a[key], b[key], t));
    return {
      centre: between(a.centre, b.centre, t),
      radius: mix(a.radius, b.radius, t),
      tangent: blend('tangent'),
      top: blend('top'),
      side: blend('side'),
      along,
      girths: mix(a.girths, b.girths, t),
    };
  }

  /** A point on the tube's own surface. */
  point(along: number, around: number): V3 {
    const { centre, top, side, radius } = this.at(along);
    return add(add(centre, top, radius * Math.cos(around)), side, radius * Math.sin(around));
  }

  locate(p: V3): TubePlace {
    const { rings } = this;
    const ahead = ({ centre, tangent }: Ring): number => dot(sub(p, centre), tangent);
    // Interpolating between the planes of two rings keeps the coordinates continuous round a bend.
    let i = Math.min(this.nearestRing(p, 0.5), rings.length - 2);
    while (i > 0 && ahead(rings[i]) < 0) i--;
    while (i < rings.length - 2 && ahead(rings[i + 1]) > 0) i++;
    const a = rings[i];
    const b = rings[i + 1];
    const t = ahead(a) / Math.max(ahead(a) - ahead(b), 1e-6);
    const within = clamp(t);
    const offset = sub(p, between(a.centre, b.centre, within));
    return {
      along: mix(a.along, b.along, t),
      girths: mix(a.girths, b.girths, t),
      around: Math.atan2(
        mix(dot(offset, a.side), dot(offset, b.side), within),
        mix(dot(offset, a.top), dot(offset, b.top), within),
      ),
      radius: mix(a.radius, b.radius, within),
    };
  }

  private nearestRing(p: V3, radiusShare: number): number {
    let nearest = 0;
    let least = Infinity;
    for (let i = 0; i < this.rings.length; i++) {
      const { centre, radius } = this.rings[i];
      const gap = norm(p[0] - centre[0], p[1] - centre[1], p[2] - centre[2]) - radius * radiusShare;
      if (gap < least) {
        least = gap;
        nearest = i;
      }
    }
    return nearest;
  }
}
