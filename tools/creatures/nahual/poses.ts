import { centred, eitherWay, fromRest, node, type Pose, type Poses } from '../../sculpt/pose.ts';
import { mix } from '../../sculpt/vectors.ts';
import { placeArm, placeArms } from './gestures.ts';
import { NECK, SPINE, TAIL, TAIL_BASE } from './skeleton.ts';

/** Hips on the floor, legs out in front and the tail laid round to the left. */
function seated(pose: Pose, recline: number): Pose {
  pose.shift(0, -0.665, -0.1).turn('Hips', recline);
  pose.feet('Leg', { offset: [0.1, -0.145, 0.49], turn: [-82, 16, 0], knee: [0.35, 1, 0] });
  return pose.aim('Tail1', 32, -8).aim('Tail2', 30, -24, -16).aim('Tail3', 22, -44, -26).aim('Tail4', 4, -66, -32);
}

function sit(pose: Pose): void {
  seated(pose, -14).turn(SPINE, 7).aim('Head', 0);
  placeArms(pose, {
    wrist: [0.04, -0.1, 0.25],
    elbow: [1, -0.6, -0.4],
    fingers: [0, -0.25, 1],
    palm: [0, -1, 0],
    grip: 25,
  });
}

/** It dozes where it sits, chin on chest. */
function sleep(pose: Pose): void {
  seated(pose, -14).turn(SPINE, 11).turn(NECK, 7, 0, 4).aim('Head', 36, 8, 14);
  placeArms(pose, {
    wrist: [0.17, -0.31, 0.02],
    elbow: [0.5, 0, -1],
    fingers: [0.6, -0.5, 0.6],
    palm: [-0.3, -1, 0],
    grip: 30,
  });
}

function eat(pose: Pose, chew: number): void {
  pose
    .shift(0, -0.04, -0.02)
    .turn(SPINE, 4)
    .turn(NECK, 5)
    .aim('Head', 16 - 7 * chew, 0, 3 * chew)
    .plant();
  placeArms(pose, {
    wrist: [-0.05, -0.08 - 0.02 * chew, 0.27],
    elbow: [0.7, -1, 0],
    fingers: [-0.35, 0.6, 0.6],
    palm: [-0.8, 0.3, -0.5],
    grip: 25,
  });
}

function reach(pose: Pose, high: number): void {
  pose
    .shift(0, mix(-0.17, 0.06, high), mix(-0.06, 0.04, high))
    .turn('Hips', mix(26, 4, high))
    .turn(SPINE, mix(7, 0, high), 5)
    .turn(NECK, mix(-8, -3, high), -4)
    .aim('Head', mix(22, -16, high))
    .plant();
  placeArm(pose, 'R', {
    wrist: [-0.02, mix(-0.26, 0.15, high), mix(0.33, 0.39, high)],
    elbow: [1, -1, 0],
    fingers: [0, mix(-0.5, 0.5, high), 1],
    palm: [-0.6, -1, 0],
    grip: -6,
  });
}

function startle(pose: Pose, size: number): void {
  if (size === 0) return;
  pose
    .shift(0, -0.07 * size, -0.13 * size)
    .turn('Hips', -4 * size)
    .turn(SPINE, -4 * size)
    .turn(NECK, 2 * size)
    .aim('Head', -3 * size)
    .plant();
  pose.arch(TAIL, 40 * size, 22 * size, -8 * size, -22 * size, -18 * size);
  const flinch = size < 1;
  placeArms(pose, {
    wrist: flinch ? [0.07, -0.14, 0.21] : [0.24, 0.1, 0.14],
    elbow: [0.7, -1, -0.3],
    fingers: flinch ? [0.1, 0.5, 1] : [0.4, 1, 0],
    palm: flinch ? [-0.5, -1, 0.5] : [0, 0, 1],
    grip: -18 * size,
  });
}

function threaten(pose: Pose): void {
  pose
    .shift(0, -0.1, -0.04)
    .turn('Hips', 16)
    .turn(SPINE, 5)
    .turn(NECK, -3)
    .aim('Head', 8)
    .plant()
    .arch(TAIL, 22, 14, 0, -10);
  placeArms(pose, {
    wrist: [0.24, 0.05, 0.2],
    elbow: [1, -0.7, -0.5],
    fingers: [0.1, 1, 0.2],
    palm: [-0.2, -0.2, 1],
    grip: 42,
  });
}

function playBow(pose: Pose): void {
  pose
    .shift(0, -0.09, -0.14)
    .turn('Hips', 38)
    .turn(SPINE, 2)
    .turn(NECK, -12)
    .aim('Head', -2, 0, 14)
    .plant()
    .arch(TAIL, 4, 6);
  placeArms(pose, {
    wrist: [0.33, -0.2, 0.06],
    elbow: [0, 0, -1],
    fingers: [1, -0.2, 0.3],
    palm: [-0.3, 0, 1],
    grip: -12,
  });
}

function stretch(pose: Pose): void {
  pose.shift(0, 0.09, 0.03).turn(SPINE, -5).turn(NECK, -3).aim('Head', -24).plant().arch(TAIL, 16, 6, -8, -14, -14);
  placeArms(pose, {
    wrist: [0.3, 0.28, 0.06],
    elbow: [1, -0.6, -0.3],
    fingers: [0.5, 1, -0.1],
    palm: [0, 0, 1],
    grip: 70,
  });
}

export const BASE_POSES: Poses = {
  Sit: sit,
  Sleep: sleep,
  ...node('Eat', [0, 1], eat),
  ...node('Reach', [0, 1], reach),
  ...node('Startle', [0, 0.5, 1], startle),
  Threaten: threaten,
  PlayBow: playBow,
  Stretch: stretch,
  ...eitherWay('Lean', (pose, right) =>
    pose
      .shift(-0.04 * right, -0.02, 0)
      .turn(SPINE, 0, 0, 4 * right)
      .turn(NECK, 0, 0, 3 * right)
      .aim('Head', -4, 6 * right, 28 * right)
      .turn(TAIL_BASE, 0, 9 * right)
      .plant(),
  ),
};

export const ADDITIVE_POSES: Poses = {
  ...centred('Gaze', [0, 0.25, 0.5, 0.75, 1], (pose, left) =>
    pose
      .turn('Hips', 0, 10 * left)
      .turn(SPINE, 0, 9 * left)
      .turn(NECK, 0, 18 * left)
      .aim('Head', 0, 90 * left)
      .turn(TAIL_BASE, 0, -7 * left)
      .plant(),
  ),
  ...centred('GazePitch', [0, 0.5, 1], (pose, down) =>
    pose
      .shift(0, 0, -0.015 * down)
      .turn(SPINE, 2.5 * down)
      .turn(NECK, 8 * down)
      .aim('Head', 50 * down)
      .plant(),
  ),
  ...fromRest('Breath', (pose) =>
    pose.swell('Ribs', [1.12, 1, 1.16]).turn('Chest', -1.2).turn('Head', 1.2).pair('Shoulder', 0, 0, 2.5),
  ),
  ...eitherWay('Sway', (pose, right) =>
    pose
      .shift(-0.04 * right, -0.004, 0)
      .turn('Hips', 0, 0, -4.5 * right)
      .turn(SPINE, 0, 0, 2 * right)
      .aim('Head', 0)
      .plant(),
  ),
  ...eitherWay('Bend', (pose, right) =>
    pose
      .turn('Hips', 0, 0, 4 * right)
      .turn(SPINE, 0, -6 * right)
      .turn(NECK, 0, 0, -2 * right)
      .turn(TAIL_BASE, 0, 10 * right)
      .plant(),
  ),
  ...eitherWay('TailSwing', (pose, right) => pose.turn(TAIL_BASE, 0, 13 * right)),
  ...eitherWay('TailTip', (pose, right) => pose.turn(TAIL.slice(4), 0, 4 * right, 15 * right)),
  ...eitherWay('TailLift', (pose, way) =>
    way > 0 ? pose.arch(TAIL, 28, 18, -4, -16, -14) : pose.arch(TAIL, -24, -12, -6, -4, -6),
  ),
  ...fromRest('Sniff', (pose) =>
    pose
      .shift(0, -0.02, -0.03)
      .turn('Hips', 10)
      .turn(SPINE, 4)
      .turn(NECK, 5)
      .aim('Head', 6)
      .swell('Nose', [1.15, 1.15, 1.1])
      .slide('Nose', [0, 0.004, 0])
      .plant(),
  ),
  ...fromRest('Cower', (pose) => {
    pose
      .shift(0, -0.17, -0.07)
      .turn('Hips', 6)
      .turn(SPINE, 6)
      .turn(NECK, -9)
      .slide('Neck2', [0, -0.02, 0])
      .aim('Head', 6)
      .plant()
      .arch(TAIL, -18, -4, 4, 8, 10);
    pose
      .pair('Shoulder', 0, -12, 10)
      .pair('ArmUpper', -22, -18, -20)
      .pair('ArmLower', -78, -16)
      .pair('Hand', 20)
      .turn(TAIL_BASE, 0, -17, -16);
  }),
  ...fromRest('Alert', (pose) =>
    pose
      .shift(0, 0.05, 0.02)
      .turn(SPINE, -1)
      .turn(NECK, 4)
      .aim('Head', 0)
      .plant()
      .pair('ArmLower', -22)
      .arch(TAIL, 16, 8, -4, -8),
  ),
  ...fromRest('Joy', (pose) =>
    pose
      .shift(0, 0.03, 0.015)
      .turn(SPINE, -3.5)
      .aim('Head', -8, 0, 7)
      .plant()
      .pair('ArmUpper', 6, 18, 16)
      .pair('ArmLower', -32, 14)
      .arch(TAIL, 26, 14, -4, -12),
  ),
  ...fromRest('Droop', (pose) =>
    pose
      .shift(0, -0.04, -0.01)
      .turn('Hips', -5)
      .turn(SPINE, 8)
      .turn(NECK, 6)
      .aim('Head', 22)
      .plant()
      .pair('Shoulder', 0, -9, -9)
      .pair('ArmUpper', -16, 0, 2)
      .pair('ArmLower', 16)
      .arch(TAIL, -16, -8, -6, -10, -14, -10),
  ),
  ...fromRest('Bristle', (pose) =>
    pose
      .shift(0, -0.04, -0.01)
      .turn('Hips', 7)
      .turn(SPINE, 3)
      .aim('Head', 11)
      .plant()
      .pair('Shoulder', 0, 0, 11)
      .pair('ArmUpper', 8, -22, 14)
      .pair('ArmLower', -34)
      .pair('Fingers', 0, -25, -65)
      .pair('Index', 0, -25, -65)
      .arch(TAIL, 28, 16, -10, -22, -16),
  ),
};
