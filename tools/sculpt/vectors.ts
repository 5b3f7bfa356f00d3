export type V3 = [number, number, number];

export const DEGREE = Math.PI / 180;
export const TURN = 2 * Math.PI;

export const add = (a: V3, b: V3, times = 1): V3 => [a[0] + b[0] * times, a[1] + b[1] * times, a[2] + b[2] * times];
export const sub = (a: V3, b: V3): V3 => add(a, b, -1);
export const scale = (a: V3, times: number): V3 => [a[0] * times, a[1] * times, a[2] * times];
export const dot = (a: V3, b: V3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
export const cross = (a: V3, b: V3): V3 => [
  a[1] * b[2] - a[2] * b[1],
  a[2] * b[0] - a[0] * b[2],
  a[0] * b[1] - a[1] * b[0],
];
/** Several times quicker than `Math.hypot`. */
export const norm = (x: number, y: number, z = 0): number => Math.sqrt(x * x + y * y + z * z);
export const length = (a: V3): number => norm(a[0], a[1], a[2]);
export const distance = (a: V3, b: V3): number => norm(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
export const unit = (a: V3): V3 => scale(a, 1 / (length(a) || 1));
export const between = (a: V3, b: V3, share: number): V3 => add(a, sub(b, a), share);
export const mirror = (a: V3): V3 => [-a[0], a[1], a[2]];
/** The direction of the part of `a` that is square to the unit vector `axis`. */
export const squareTo = (a: V3, axis: V3): V3 => unit(add(a, axis, -dot(a, axis)));

export const clamp = (value: number, low = 0, high = 1): number => (value < low ? low : value > high ? high : value);
export const mix = (a: number, b: number, share: number): number => a + (b - a) * share;
/** Rises smoothly from 0 at `from` to 1 at `to`; either may be the greater. */
export function ramp(value: number, from: number, to: number): number {
  const share = clamp((value - from) / (to - from));
  return share * share * (3 - 2 * share);
}
/** Rounds to a binary grid, which hides the last-bit differences between processors and compresses well. */
export const snap = (value: number, bits: number): number => Math.round(value * 2 ** bits) / 2 ** bits + 0;
export const range = (count: number): number[] => Array.from({ length: count }, (_, index) => index);

/** A Catmull-Rom curve through rows of numbers, at `share` (0 to 1) of the way from the first row to the last. */
export function spline(rows: readonly (readonly number[])[], share: number): number[] {
  const last = rows.length - 1;
  const index = Math.min(Math.floor(share * last), last - 1);
  const t = share * last - index;
  return rows[index].map((b, column) => {
    const c = rows[index + 1][column];
    const a = index > 0 ? rows[index - 1][column] : 2 * b - c;
    const d = index + 1 < last ? rows[index + 2][column] : 2 * c - b;
    return b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a)));
  });
}
