// Geometry for drawing patterns on a plane.
import { TURN } from './chance.ts';

export function length(x: number, y: number): number {
  return Math.sqrt(x * x + y * y);
}

/** The signed distance from the nearest multiple of a period. */
export function wrap(x: number, period: number): number {
  return x - period * Math.round(x / period);
}

/** A point folded into one of `count` sectors: how far out along the sector's middle, and how far to its side. */
export function sector(x: number, y: number, count: number, shift = 0): [out: number, side: number] {
  const angle = wrap(Math.atan2(x, y) + (shift * TURN) / count, TURN / count);
  return [length(x, y) * Math.cos(angle), length(x, y) * Math.sin(angle)];
}
