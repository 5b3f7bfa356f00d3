import { Color } from 'three';
import { clamp, ramp, smooth } from '../../src/contracts/maths.ts';

/** Linear light or reflectance. */
export type Rgb = readonly [red: number, green: number, blue: number];

export const BLACK: Rgb = [0, 0, 0];

export function rgb(hex: string): Rgb {
  const { r, g, b } = new Color(hex);
  return [r, g, b];
}

export function mix(a: Rgb, b: Rgb, u: number): Rgb {
  return u <= 0 ? a : [a[0] + (b[0] - a[0]) * u, a[1] + (b[1] - a[1]) * u, a[2] + (b[2] - a[2]) * u];
}

export function dim(a: Rgb, factor: number): Rgb {
  return [a[0] * factor, a[1] * factor, a[2] * factor];
}

export function plus(a: Rgb, b: Rgb, factor = 1): Rgb {
  return [a[0] + b[0] * factor, a[1] + b[1] * factor, a[2] + b[2] * factor];
}

export function times(a: Rgb, b: Rgb): Rgb {
  return [a[0] * b[0], a[1] * b[1], a[2] * b[2]];
}

/** Eases from 0 at `from` to 1 at `to`, which may be the lower. */
export function fade(x: number, from: number, to: number): number {
  return smooth(ramp(x, from, to));
}

/** How much of a texel a shape covers, from the signed distance to its edge, which is negative inside. */
export function cover(distance: number, texel = 0.007): number {
  return clamp(0.5 - distance / texel);
}

/** Rolls bright values off towards 1, as film does, and leaves dark ones alone. */
export function develop(a: Rgb): Rgb {
  return [a[0] / Math.sqrt(1 + a[0] * a[0]), a[1] / Math.sqrt(1 + a[1] * a[1]), a[2] / Math.sqrt(1 + a[2] * a[2])];
}

const ENCODED = Uint8Array.from({ length: 8192 }, (_, i) => {
  const value = i / 8191;
  return Math.round(255 * (value < 0.0031308 ? 12.92 * value : 1.055 * value ** (1 / 2.4) - 0.055));
});

export function srgbByte(linear: number): number {
  return ENCODED[Math.round(clamp(linear) * 8191)];
}
