import { Vector3 } from 'three';

const GRAVITY = 9.8;
/** The arc's height over its higher end, for each metre that it carries. */
const RISE = 0.16;
const LEAST_RISE = 0.2;

/** The velocity of an easy underarm throw from one point that comes down on another. */
export function lob(from: Vector3, to: Vector3): Vector3 {
  const across = new Vector3().subVectors(to, from).setY(0);
  const top = Math.max(from.y, to.y) + Math.max(LEAST_RISE, RISE * across.length());
  const [rising, falling] = [from, to].map(({ y }) => Math.sqrt((2 * (top - y)) / GRAVITY));
  return across.divideScalar(rising + falling).setY(GRAVITY * rising);
}
