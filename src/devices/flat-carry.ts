// A pointer gives only a direction. These rules give the depth at which a thing is carried, offered or comes down.
import { Ray, Vector3, type PerspectiveCamera, type Vector2 } from 'three';
import { clamp, lerp, RADIANS_PER_DEGREE, ramp } from '../contracts/maths.ts';
import type { Ground } from './ground.ts';
import type { Animal, Surroundings } from './surroundings.ts';

/** A thing is carried within this far, and further by so many of its radii, so that a big one leaves a view. */
const CARRY_METRES = 0.8;
const CARRY_RADII = 6;
/** Food is offered this far short of the head, for the creature to come the rest of the way, and so far out at most. */
const BEFORE_MUZZLE = 0.45;
const NEAREST_OFFER = 0.6;
const FURTHEST_OFFER = 1.9;
/** Metres along the floor. */
const SHORTEST_THROW = 2.5;
const EASY_THROW = 4.5;
const LONGEST_THROW = 8;
/** Speeds in radians of the view a second: the least that is a flick, and that of the longest throw. */
const SLOWEST_FLICK = 1;
const HARDEST_FLICK = 5;
const WIDEST_FLICK = 50 * RADIANS_PER_DEGREE;
const UP = new Vector3(0, 1, 0);

/** Short of scenery and creatures, and never over the eyes, which are low enough for a creature to eat there. */
export function carryPoint(ray: Ray, radius: number, surroundings: Surroundings): Vector3 {
  const furthest = ray.at(CARRY_METRES + CARRY_RADII * radius, new Vector3());
  const stops = [
    furthest,
    surroundings.ground.cast(ray.origin, furthest)?.point,
    surroundings.animalAlong(ray, radius)?.onHide,
  ];
  const room = Math.min(...stops.map((stop) => stop?.distanceTo(ray.origin) ?? Infinity));
  const point = ray.at(Math.max(2 * radius, room - 2 * radius), new Vector3());
  return point.setY(Math.min(point.y, ray.origin.y));
}

/** Between the visitor and a creature, at the height of its mouth. */
export function offerPoint(eye: Vector3, { head }: Animal): Vector3 {
  const across = new Vector3().subVectors(head, eye).setY(0);
  across.setLength(clamp(across.length() - BEFORE_MUZZLE, NEAREST_OFFER, FURTHEST_OFFER));
  return across.add(eye).setY(Math.min(head.y, eye.y));
}

/** The floor so many metres along a ray's bearing. */
function floorAlong({ origin, direction }: Ray, metres: number, ground: Ground): Vector3 {
  const floor = ground.cast(origin, origin.clone().addScaledVector(UP, -LONGEST_THROW))?.point ?? origin;
  return direction.clone().setY(0).setLength(metres).add(floor);
}

/** The floor that a ray points at. At a wall or the sky, it is the floor that way. */
export function lobTarget(ray: Ray, ground: Ground): Vector3 {
  const hit = ground.cast(ray.origin, ray.at(LONGEST_THROW, new Vector3()));
  return hit?.level ? hit.point : floorAlong(ray, hit?.point.distanceTo(ray.origin) ?? LONGEST_THROW, ground);
}

export function easyTarget(ray: Ray, ground: Ground): Vector3 {
  return floorAlong(ray, EASY_THROW, ground);
}

/** Where a flick of the pointer, in places a second, sends a thing. Null if it was too slow to be one. */
export function flickTarget(camera: PerspectiveCamera, flick: Vector2, ground: Ground): Vector3 | null {
  const [scaleX, , , , , scaleY] = camera.projectionMatrix.elements;
  const [right, up] = [flick.x / scaleX, Math.max(0, flick.y / scaleY)];
  const speed = Math.hypot(right, up);
  if (speed < SLOWEST_FLICK) return null;
  const turn = clamp(-Math.atan2(right, up), -WIDEST_FLICK, WIDEST_FLICK);
  const direction = camera.getWorldDirection(new Vector3()).applyAxisAngle(UP, turn);
  const metres = lerp(SHORTEST_THROW, LONGEST_THROW, ramp(speed, SLOWEST_FLICK, HARDEST_FLICK));
  return floorAlong(new Ray(camera.getWorldPosition(new Vector3()), direction), metres, ground);
}
