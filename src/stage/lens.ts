import { clamp, floorDistance, RADIANS_PER_DEGREE, type Vec3 } from '../contracts/maths.ts';

/** Tangents of half the view's angles. A wide screen keeps the first, and a tall one at least the second. */
const HALF_HEIGHT = Math.tan(30 * RADIANS_PER_DEGREE);
const LEAST_HALF_WIDTH = Math.tan(23 * RADIANS_PER_DEGREE);
const MOST_HALF_HEIGHT = Math.tan(42 * RADIANS_PER_DEGREE);
/** More pixels than a 1440p screen has cost a laptop its frame rate, and add little. */
const MOST_PIXELS = 2560 * 1440;
/** How far under the middle of a wide picture the nearest creature's feet go: clear of the buttons below. */
const FEET_BELOW_MIDDLE = 16 * RADIANS_PER_DEGREE;

/** The vertical field of view in degrees, for a picture of this width over height. */
export function fieldOfViewDegrees(aspect: number): number {
  return (2 * Math.atan(clamp(LEAST_HALF_WIDTH / aspect, HALF_HEIGHT, MOST_HALF_HEIGHT))) / RADIANS_PER_DEGREE;
}

export function pixelRatioFor(width: number, height: number, deviceRatio: number): number {
  return Math.min(deviceRatio, 2, Math.max(1, Math.sqrt(MOST_PIXELS / (width * height))));
}

/** Radians above the horizon at which to look first, so that the nearest creature is in view from head to foot. */
export function openingPitch(eye: Vec3, creatures: readonly Vec3[]): number {
  const feet = creatures.map((position) => Math.atan2(position[1] - eye[1], floorDistance(eye, position)));
  return clamp(Math.min(...feet) + FEET_BELOW_MIDDLE, -0.5, 0);
}
