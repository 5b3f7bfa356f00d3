// The inks and motifs that both species are painted with. Shapes are signed distances in metres.
import type { Brush, Painter } from '../sculpt/brush.ts';
import { linear, type Ink } from '../sculpt/inks.ts';
import { leafOutline } from '../sculpt/shells.ts';
import { norm, TURN, type V3 } from '../sculpt/vectors.ts';

export const INKS: Ink[] = [];
const ink = (fixed: string, paints: V3 = [0, 0, 0]): number => INKS.push({ fixed: linear(fixed), paints }) - 1;

export const GROUND = ink('#000000', [1, 0, 0]);
export const DEEP = ink('#100838', [0.3, 0, 0]);
export const PALE = ink('#909088', [0.7, 0, 0]);
export const BELLY = ink('#000000', [0, 1, 0]);
export const ACCENT = ink('#000000', [0, 0, 1]);
export const WINE = ink('#180830', [0, 0, 0.3]);
export const NIGHT = ink('#1b1040');
export const CREAM = ink('#fff8e6');
export const SUN = ink('#ffd21c');
export const FLAME = ink('#ff6a1a');
export const THROAT = ink('#5c0a2c');
export const ROSE = ink('#ff6f93');

/** The signed distance to the nearest multiple of `period`. */
export const repeat = (value: number, period: number): number => value - period * Math.round(value / period);

/** A triangle wave: 0 at multiples of `period` and 1 midway. */
export const zigzag = (value: number, period: number): number => (2 * Math.abs(repeat(value, period))) / period;

/** Round lobes: 1 at multiples of `period` and 0 midway. */
export const scallop = (value: number, period: number): number =>
  Math.sqrt(Math.max(0, 1 - zigzag(value, period) ** 2));

/** A row of dots on the line where `across` is zero. */
export const beads = (along: number, across: number, spacing: number, radius: number): number =>
  norm(repeat(along, spacing), across) - radius;

/** `count` dots on a circle, at polar coordinates `out` and `angle`. */
export const beadRing = (out: number, angle: number, circle: number, count: number, radius: number): number =>
  norm(repeat(angle, TURN / count) * circle, out - circle) - radius;

/** The nearest point of a staggered lattice, as an offset from it. */
export function lattice(u: number, v: number, spacing: number): [number, number] {
  const rows = spacing * Math.sqrt(3);
  const a: [number, number] = [repeat(u, spacing), repeat(v, rows)];
  const b: [number, number] = [repeat(u + spacing / 2, spacing), repeat(v + rows / 2, rows)];
  return norm(...a) < norm(...b) ? a : b;
}

/** Overlapping scales that point towards greater `along`. Both coordinates count scales, each `size` metres wide. */
export function paintScales(brush: Brush, along: number, across: number, size: number): void {
  const radius = 0.58;
  for (let row = Math.floor(along * 2) - 1; ; row++) {
    const u = along - row / 2;
    const v = repeat(across + (row & 1) / 2, 1);
    const out = norm(u, v);
    if (out > radius) continue;
    brush.fill(GROUND);
    brush.fill(DEEP, (radius - 0.1 - out) * size);
    brush.fill(CREAM, beadRing(out, Math.atan2(v, u), 0.385, 14, 0.04) * size);
    brush.fill(row & 1 ? PALE : ACCENT, (norm(u - 0.1, v) - 0.17) * size);
    if (!(row & 1)) brush.fill(SUN, (norm(u - 0.1, v) - 0.07) * size);
    return;
  }
}

/** A marigold in a ring of dots. */
export function paintFlower(brush: Brush, x: number, y: number, radius: number): void {
  const out = norm(x, y) / radius;
  if (out > 1.1) return;
  const angle = Math.atan2(y, x);
  const petals = (count: number, from: number, to: number, turn = 0): number =>
    (out - from - (to - from) * scallop(angle + (turn * TURN) / count, TURN / count)) * radius * 0.8;
  brush.fill(NIGHT, (out - 1) * radius);
  brush.fill(CREAM, beadRing(out, angle, 0.9, 30, 0.045) * radius);
  brush.bands(petals(10, 0.5, 0.8), [CREAM, 0], [ACCENT, radius * 0.03]);
  brush.fill(SUN, beadRing(out, angle, 0.63, 10, 0.055) * radius);
  brush.bands(petals(10, 0.34, 0.52, 0.5), [NIGHT, 0], [SUN, radius * 0.025]);
  brush.bands((out - 0.27) * radius, [FLAME, 0], [NIGHT, radius * 0.09], [CREAM, radius * 0.19]);
}

/** A feather with an eye near its tip. */
export function feather(width: number, vane: number, eye: number, taper?: number): Painter {
  return (brush, { coords: [along, across, span] }) => {
    const aside = Math.abs(across);
    const edge = aside - width * leafOutline(along / span, taper);
    brush.fill(vane);
    if (along < span * 0.6)
      brush.line(vane === ACCENT ? WINE : FLAME, repeat(along - aside * 1.1, width * 0.5) * 0.67, width * 0.09);
    brush.fill(CREAM, Math.max(beads(along, across, width * 0.34, width * 0.085), along - span * 0.58));
    const spot = norm((along - span * 0.7) * 0.72, across) - width * 0.56;
    brush.bands(spot, [NIGHT, 0], [CREAM, width * 0.07], [eye, width * 0.16], [NIGHT, width * 0.38]);
    brush.fill(NIGHT, -edge - width * 0.1);
  };
}

export const plain =
  (colour: number): Painter =>
  (brush) =>
    brush.fill(colour);
