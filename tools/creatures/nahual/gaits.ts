import { gait, type Gait } from '../../sculpt/gait.ts';
import type { Pose, Poses } from '../../sculpt/pose.ts';

const landings: Gait['landings'] = [
  ['Leg', 'L', 0],
  ['Leg', 'R', 0.5],
];

/** `left` is 1 when the left leg is forward. The shoulders answer the hips, and the head is brought back level. */
function swing(pose: Pose, left: number, roll: number, lean: number, arms: number, elbows: number): void {
  pose
    .turn('Hips', lean, -7 * left, roll)
    .turn(['Spine1', 'Spine2'], 0, 4 * left, -0.6 * roll)
    .aim('Chest', 0);
  pose.turn('ArmUpper.L', arms * left + elbows / 4).turn('ArmUpper.R', -arms * left + elbows / 4);
  pose.turn('ArmLower.L', 0.4 * arms * left - elbows).turn('ArmLower.R', -0.4 * arms * left - elbows);
}

export const GAITS: Poses = {
  ...gait('Walk', {
    metres: 1,
    duty: 9 / 16,
    landings,
    lift: 0.04,
    toes: 0.22,
    droop: 20,
    body: (pose, wave) =>
      swing(
        pose.shift(0.022 * wave(1, 0.28), 0.025 + 0.016 * wave(2, 0.28), 0),
        wave(1, 0),
        3.5 * wave(1, 0.22),
        4,
        24,
        6,
      ),
  }),
  ...gait('Trot', {
    metres: 1.6,
    duty: 6 / 16,
    landings,
    lift: 0.09,
    toes: 0.22,
    droop: 32,
    body: (pose, wave) =>
      swing(
        pose.shift(0.012 * wave(1, 0.2), 0.005 + 0.03 * wave(2, 0.44), 0.02),
        wave(1, 0.94),
        3 * wave(1, 0.2),
        10,
        32,
        52,
      ),
  }),
  ...gait('Turn', {
    degrees: 60,
    duty: 10 / 16,
    landings,
    lift: 0.045,
    toes: 0.22,
    droop: 12,
    body: (pose, wave) =>
      swing(pose.shift(0.035 * wave(1, 0.3), 0.008 * wave(2, 0.3), 0), 0.3 * wave(1, 0), 3 * wave(1, 0.3), 0, 24, 4),
  }),
};
