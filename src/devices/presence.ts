import type { Matrix4, Vector3 } from 'three';
import type { BodyInput } from '../contracts/inputs.ts';
import type { Prop } from './surroundings.ts';

export const SIDES = ['left', 'right'] as const;
export type Side = (typeof SIDES)[number];

/** WebXR's joints, in its order: the wrist, four of the thumb, and five of each finger from the palm outwards. */
export const JOINT_COUNT = 25;

/** `position` is what creatures see of a hand. Everything is in world space. */
export type Hand =
  | { kind: 'pointer'; position: Vector3 }
  | { kind: 'controller'; position: Vector3; grip: Matrix4 }
  | { kind: 'tracked'; position: Vector3; joints: Vector3[]; radii: Float32Array };

/** Where a teleport would go. */
export interface Aim {
  arc: Vector3[];
  /** Null where the arc does not end on floor that the visitor may stand on. */
  landing: Vector3 | null;
}

/** A prop that a press would take or work. */
export interface Target {
  prop: Prop;
  /** The hand that points at it from afar, if one does. */
  from: Vector3 | null;
}

/** What the devices know of the visitor in one frame, in world space. It is good until the next frame. */
export interface Presence {
  head: Vector3;
  /** The way that the head faces: radians about +y, with 0 along +z. */
  heading?: number;
  left: Hand | null;
  right: Hand | null;
  /** The visitor was put here, and did not travel. */
  jumped: boolean;
  aim: Aim | null;
  target: Target | null;
}

/** Where a visitor stands, as handed from one device to another. */
export interface Stance {
  feet: Vector3;
  /** Radians about +y; 0 faces +z. */
  heading: number;
}

export function bodyInput(visitor: string, { head, heading, left, right, jumped }: Presence): BodyInput {
  return {
    type: 'body',
    visitor,
    head: head.toArray(),
    left: left?.position.toArray() ?? null,
    right: right?.position.toArray() ?? null,
    jumped,
    heading,
  };
}
