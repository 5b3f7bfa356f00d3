// The additive poses that a demeanour mixes: postures, hostile stances and the beats of speech.
import { fromRest, node, type Pose, type Poses } from '../../sculpt/pose.ts';
import { between, mix } from '../../sculpt/vectors.ts';
import { placeArm, placeArms, type ArmShape } from './gestures.ts';
import { NECK, SPINE, TAIL, TAIL_BASE } from './skeleton.ts';

const ON_HIP: ArmShape = {
  wrist: [0.055, -0.255, 0.035],
  elbow: [1, 0.1, -0.35],
  fingers: [-0.55, -0.7, 0.45],
  palm: [-0.3, -0.3, -1],
  grip: 85,
};

/** The hand is raised at 0.75, and the stroke falls between there and 1. The right is left free to wave and offer. */
function beat(name: string, raised: ArmShape, struck: Pick<ArmShape, 'wrist' | 'fingers'>): Poses {
  return node(name, [0, 0.75, 1], (pose, weight) => {
    if (weight > 0) placeArm(pose, 'L', weight < 1 ? raised : { ...raised, ...struck });
  });
}

function foldArms(pose: Pose): void {
  for (const [side, over] of [['L', 1] as const, ['R', 0] as const]) {
    placeArm(pose, side, {
      wrist: between([-0.185, -0.175, 0.12], [-0.19, -0.125, 0.175], over),
      elbow: [1, -0.75, 0.35],
      fingers: [-1, mix(-0.05, 0.1, over), mix(-0.35, -0.4, over)],
      palm: [0.2, 0, -1],
      grip: 60,
    });
  }
}

export const MANNERS: Poses = {
  ...fromRest('Hunch', (pose) =>
    pose
      .shift(0, -0.08, -0.04)
      .turn('Hips', -3)
      .turn(SPINE, 12)
      .turn(NECK, 3)
      .slide('Neck2', [0, -0.02, 0])
      .aim('Head', 27)
      .plant()
      .pair('Shoulder', 0, -20, 10)
      .pair('ArmUpper', -20, -20, -24)
      .pair('ArmLower', -92, -22)
      .pair('Fingers', 0, -15, -40)
      .pair('Index', 0, -15, -40)
      .arch(TAIL, -20, -8, -4, -4, -6),
  ),
  ...fromRest('Fond', (pose) =>
    pose
      .shift(0.025, 0, 0.03)
      .turn('Hips', 3, 0, 3)
      .turn(SPINE, 1, 0, 2)
      .turn(NECK, 1, 0, 6)
      .aim('Head', -4, 0, 36)
      .plant()
      .pair('ArmUpper', 0, 14, 5)
      .pair('ArmLower', -14, 12)
      .arch(TAIL, 18, 10),
  ),
  ...fromRest('TurnAway', (pose) =>
    pose
      .shift(0, 0, -0.05)
      .turn('Hips', -2, 17)
      .turn(SPINE, -2, 10)
      .turn(NECK, 0, -2)
      .aim('Head', -10, 34)
      .turn(TAIL_BASE, 0, -9)
      .plant(),
  ),
  ...fromRest('Listen', (pose) =>
    pose
      .shift(0, -0.01, -0.015)
      .turn('Hips', 5)
      .turn(SPINE, 3)
      .turn(NECK, 1, 0, -4)
      .aim('Head', 4, 0, -17)
      .plant()
      .arch(TAIL, 4, 4),
  ),

  ...fromRest('FoldArms', (pose) => {
    foldArms(pose);
    pose.shift(0, 0, 0.015).turn(SPINE, -2.5).aim('Head', -9, 10).plant();
  }),
  ...fromRest('Akimbo', (pose) =>
    placeArms(pose, ON_HIP).shift(0, -0.015, -0.02).turn('Hips', 5).turn(SPINE, 1).aim('Head', 10).plant(),
  ),
  ...fromRest('Rebuff', (pose) => {
    placeArm(pose, 'L', ON_HIP);
    placeArm(pose, 'R', {
      wrist: [0.07, -0.03, 0.28],
      elbow: [0.6, -1, 0],
      fingers: [0, 1, 0.15],
      palm: [0.1, 0, 1],
      grip: -10,
    });
    pose.shift(0, 0, -0.02).turn(SPINE, -2, 3).turn(NECK, 0, 5).aim('Head', -12, 30).plant();
  }),

  ...beat(
    'BeatOpen',
    { wrist: [0.17, -0.06, 0.23], elbow: [0.3, -1, -0.3], fingers: [0.7, 0.55, 0.7], palm: [-0.2, 1, 0], grip: -6 },
    { wrist: [0.2, -0.13, 0.24], fingers: [0.85, 0.05, 0.7] },
  ),
  ...beat(
    'BeatChop',
    { wrist: [0.12, -0.02, 0.25], elbow: [0.6, -1, -0.2], fingers: [0.2, 0.9, 0.6], palm: [-1, 0, 0.1], grip: 4 },
    { wrist: [0.12, -0.11, 0.28], fingers: [0.2, 0.2, 1] },
  ),
  ...beat(
    'BeatFinger',
    {
      wrist: [0.17, 0, 0.19],
      elbow: [0.7, -1, 0],
      fingers: [0.15, 1, 0.1],
      palm: [-0.7, 0, 0.7],
      grip: 105,
      index: -8,
    },
    { wrist: [0.17, -0.04, 0.25], fingers: [0.15, 1, 0.65] },
  ),
};
