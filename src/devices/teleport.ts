import { Vector3, type Matrix4 } from 'three';
import type { Ground } from './ground.ts';
import type { Aim } from './presence.ts';
import type { Reach } from './reach.ts';

/** Thrown at this speed, the arc carries about 6 m at most. */
const THROW_SPEED = 7;
const GRAVITY = 9.8;
const SEGMENT_SECONDS = 0.04;
const MAX_SEGMENTS = 48;

/** Follows a thrown arc from a target ray, which points along its own −z, to the first thing that it meets. */
export function aimTeleport(ray: Matrix4, ground: Ground, reach: Reach): Aim {
  const arc = [new Vector3().setFromMatrixPosition(ray)];
  const velocity = new Vector3(0, 0, -1).transformDirection(ray).multiplyScalar(THROW_SPEED);
  for (let segment = 0; segment < MAX_SEGMENTS; segment++) {
    const next = arc[segment].clone().addScaledVector(velocity, SEGMENT_SECONDS);
    velocity.y -= GRAVITY * SEGMENT_SECONDS;
    const hit = ground.cast(arc[segment], next);
    arc.push(hit?.point ?? next);
    if (hit) return { arc, landing: hit.level && reach.includes(hit.point) ? hit.point : null };
  }
  return { arc, landing: null };
}
