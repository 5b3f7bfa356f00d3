import { node, type Pose, type Poses } from '../../sculpt/pose.ts';
import { SIDES, signOf, type Side } from '../../sculpt/rig.ts';
import { add, mirror, mix, scale, type V3 } from '../../sculpt/vectors.ts';

/** Written for the left arm, in the creature's space, and mirrored for the right. */
export interface ArmShape {
  /** From the shoulder joint. */
  wrist: V3;
  elbow: V3;
  /** Where the fingers point and where the palm faces. */
  fingers: V3;
  palm: V3;
  /** Degrees that the fingers close, and the first finger if it differs. */
  grip?: number;
  index?: number;
}

const REST_FINGERS: V3 = [0.1, -0.9, 0.42];
const KNUCKLES: V3 = [0, 0.42, 0.9];

export function placeArm(
  pose: Pose,
  side: Side,
  { wrist, elbow, fingers, palm, grip = 0, index = grip }: ArmShape,
): Pose {
  const flip = (v: V3): V3 => (side === 'L' ? v : mirror(v));
  const sign = signOf(side);
  const [upper, lower, hand] = ['ArmUpper', 'ArmLower', 'Hand'].map((bone) => `${bone}.${side}`);
  // The shoulder follows a hand that goes up or forward, which spares the armpit.
  pose.turn(`Shoulder.${side}`, 0, -30 * sign * wrist[2], 36 * sign * Math.max(wrist[1] + 0.25, 0));
  pose.reach([upper, lower, hand], add(pose.world(upper).at, flip(wrist)), flip(elbow));
  pose.align(hand, [flip(REST_FINGERS), flip([-1, 0, 0])], [flip(fingers), flip(palm)]).shareTwist(hand);
  const curl = (bone: string, axis: V3, degrees: number): Pose =>
    pose.spin(`${bone}.${side}`, scale(flip(axis), sign), -degrees);
  curl('Fingers', KNUCKLES, grip);
  curl('Index', KNUCKLES, index);
  return curl('Thumb', [0, 1, 0.4], grip * 0.5);
}

export function placeArms(pose: Pose, shape: ArmShape): Pose {
  for (const side of SIDES) placeArm(pose, side, shape);
  return pose;
}

/** These move the arms alone, so that they can play while it walks. */
export const GESTURES: Poses = {
  ...node('Wave', [0, 1], (pose, out) =>
    placeArm(pose, 'R', {
      wrist: [mix(0.21, 0.3, out), mix(0.18, 0.14, out), 0.14],
      elbow: [1, -1, 0],
      fingers: [mix(-0.15, 0.8, out), 1, 0],
      palm: [0, 0, 1],
      grip: -12,
    }),
  ),
  ...node('Beckon', [0, 1], (pose, drawn) =>
    placeArm(pose, 'R', {
      wrist: [mix(0.08, 0.07, drawn), mix(-0.13, -0.05, drawn), mix(0.34, 0.24, drawn)],
      elbow: [0.4, -1, -0.1],
      fingers: [0.1, mix(0.15, 1, drawn), mix(1, 0.1, drawn)],
      palm: [-0.25, mix(1, 0.1, drawn), mix(-0.15, -1, drawn)],
      grip: mix(0, 60, drawn),
    }),
  ),
  Point: (pose) =>
    placeArm(pose, 'R', {
      wrist: [0.02, 0, 0.42],
      elbow: [0.6, -1, 0],
      fingers: [0, -0.12, 1],
      palm: [-1, -0.3, 0],
      grip: 105,
      index: -8,
    }),
  Offer: (pose) =>
    placeArm(pose, 'R', {
      wrist: [-0.01, -0.18, 0.32],
      elbow: [0.3, -1, -0.2],
      fingers: [-0.1, 0, 1],
      palm: [-0.15, 1, 0],
      grip: 8,
    }),
  Shove: (pose) =>
    placeArms(pose, {
      wrist: [0, -0.04, 0.41],
      elbow: [1, -0.7, 0],
      fingers: [0, 1, 0.45],
      palm: [0, -0.3, 1],
      grip: -10,
    }),
};
