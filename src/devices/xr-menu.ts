import { Vector3, type Matrix4 } from 'three';
import type { Hand, Side } from './presence.ts';

const JOINTS = { wrist: 0, indexKnuckle: 6, indexTip: 9, littleKnuckle: 21 };

/** One hand in one frame, in world space. */
export interface MenuPointer {
  side: Side;
  /** Null while it is lost, or busy with a prop or a teleport. */
  hand: Hand | null;
  /** It points along its own −z. */
  ray: Matrix4 | null;
  /** The trigger or a pinch is held. */
  selecting: boolean;
}

/** A menu in the room, as a headset works it. It has the first call on a trigger or a pinch. */
export interface XrMenu {
  /** Once a frame, before the hands. `toggled` is a press of the button that opens and shuts it. */
  follow(frame: { head: Matrix4; jumped: boolean; toggled: boolean }): void;
  /** Gives null unless that hand is on the menu or points at it. */
  point(pointer: MenuPointer): 'over' | 'pressed' | null;
}

export const fingertipOf = (hand: Hand | null): Vector3 | null =>
  hand?.kind === 'tracked' ? hand.joints[JOINTS.indexTip] : null;

/** The cosine of the angle between the way that a tracked hand's palm faces and the way to a point. */
export function palmTowards(hand: Hand | null, side: Side, point: Vector3): number {
  if (hand?.kind !== 'tracked') return -1;
  const fromWrist = (joint: number): Vector3 => hand.joints[joint].clone().sub(hand.joints[JOINTS.wrist]);
  const facing = fromWrist(JOINTS.indexKnuckle).cross(fromWrist(JOINTS.littleKnuckle)).normalize();
  return (side === 'right' ? 1 : -1) * facing.dot(new Vector3().subVectors(point, hand.position).normalize());
}
