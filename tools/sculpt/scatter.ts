import { normalOf, type Field } from './field.ts';
import { add, cross, distance, dot, snap, squareTo, sub, type V3 } from './vectors.ts';

export interface Sowing {
  field: Field;
  low: V3;
  high: V3;
  /** The least distance between two marks. */
  spacing: number;
  /** Whether a mark may be centred here. */
  fits: (p: V3) => boolean;
}

/** A place as seen from the nearest mark, flat on the surface with y up. `index` tells marks apart. */
export interface FromMark {
  x: number;
  y: number;
  out: number;
  index: number;
}

interface Mark {
  at: V3;
  right: V3;
  up: V3;
  index: number;
}

/** Spreads marks evenly over a surface, so that spots stay round and whole on any form. They are sown on first use. */
export function scatter(sowing: Sowing): (p: V3) => FromMark | undefined {
  let nearest: ((p: V3) => Mark | undefined) | undefined;
  return (p) => {
    nearest ??= sow(sowing);
    const mark = nearest(p);
    if (!mark) return undefined;
    const offset = sub(p, mark.at);
    return { x: dot(offset, mark.right), y: dot(offset, mark.up), out: distance(p, mark.at), index: mark.index };
  };
}

function sow({ field, low, high, spacing, fits }: Sowing): (p: V3) => Mark | undefined {
  // Each mark is listed in its own cell and those round it, so a search reads one list.
  const cells = new Map<number, Mark[]>();
  const cellOf = (p: V3): number =>
    Math.floor(p[0] / spacing) + 512 * (Math.floor(p[1] / spacing) + 512 * Math.floor(p[2] / spacing));
  const around = [-1, 0, 1].flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z) => x + 512 * (y + 512 * z))));
  const nearest = (p: V3): Mark | undefined => {
    let [found, least]: [Mark | undefined, number] = [undefined, spacing];
    for (const mark of cells.get(cellOf(p)) ?? []) {
      const gap = distance(p, mark.at);
      if (gap < least) [found, least] = [mark, gap];
    }
    return found;
  };
  const step = spacing / 5;
  let index = 0;
  for (let x = low[0]; x < high[0]; x += step) {
    for (let y = high[1]; y > low[1]; y -= step) {
      for (let z = low[2]; z < high[2]; z += step) {
        const depth = field([x, y, z]);
        z += step * Math.max(0, Math.floor((0.7 * Math.abs(depth)) / step) - 1);
        if (Math.abs(depth) > step / 2) continue;
        const normal = normalOf(field, [x, y, z]);
        const at = add([x, y, z], normal, -depth).map((value) => snap(value, 16)) as V3;
        // A mark sits on the middle line or clear of its own mirror image.
        if ((x > 0 && at[0] < spacing / 2) || nearest(at) || !fits(at)) continue;
        const up = squareTo([0, 1, 0.01], normal);
        const mark = { at, up, right: cross(up, normal), index: index++ };
        for (const offset of around) cells.set(cellOf(at) + offset, [...(cells.get(cellOf(at) + offset) ?? []), mark]);
      }
    }
  }
  return nearest;
}
