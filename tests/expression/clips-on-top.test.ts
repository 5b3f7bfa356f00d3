import { quat } from 'gl-matrix';
import { expect, it } from 'vitest';
import { compileLayers, layWeights } from '../../src/expression/additives.ts';
import { PRIORITY } from '../../src/expression/animator.ts';
import { bodySchema } from '../../src/expression/body-schema.ts';
import { copyMotion, restMotion } from '../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { askForPoses, showPoses } from '../../src/expression/poses.ts';
import { compileRig } from '../../src/expression/rig.ts';
import { shownBetween } from '../support/records.ts';
import { refuse } from '../support/report.ts';

const FRAMES = [1 / 3, 2 / 3, 1];
const FRAMES_PER_SECOND = 30 * FRAMES.length;

const turned = (tail) =>
  Float32Array.from([0, tail].flatMap((degrees) => [0, 0, 0.3, ...quat.fromEuler([], 0, degrees, 0), 1, 1, 1]));
const clip = (name, seconds, degrees, repeats) => ({
  ...{ name, plays: true, repeats, poses: degrees.map(turned) },
  weights: degrees.map((_, i) => (seconds * i) / (degrees.length - 1)),
});
const skeleton = {
  names: ['Root', 'Tail'],
  parents: Int32Array.of(-1, 0),
  joints: [0, 1],
  morphs: [],
  rest: turned(0),
};
const WAG = [0, 40, 0, -40];
// At its own pace, each turns the tail by 160° a second.
const CLIPS = [
  clip('Wag', 1, [...WAG, 0], true),
  clip('Flurry', 3, [...WAG, ...WAG, ...WAG, 0], true),
  clip('Raise', 0.5, [0, 40, 80], false),
  clip('Flourish', 2.5, [...WAG, ...WAG, 0, 40, 80], false),
];
const additive = CLIPS.map(({ name }) => name);
const body = bodySchema.parse({ model: '', head: 'Root', chains: { body: ['Root'], tail: ['Tail'] }, additive });
const rig = compileRig(body, skeleton, CLIPS, refuse);

/** The tail's angle in each frame of a display, as the clip is held for each of `holds` and then let go for 3 s. */
function tailAngles(node, holds) {
  const [layers, posed, held, angles] = [compileLayers(rig, [], null), createPosedBody(rig), [], []];
  const motion = { ...restMotion(rig), plays: [] };
  const request = { owner: 'skill', node, weight: 0, seconds: 0.35, swing: 0, swingSeconds: 1 };
  for (const seconds of holds)
    for (let step = 0; step < 30 * (seconds + 3); step++) {
      const before = copyMotion(motion);
      askForPoses(held, PRIORITY.skill, step < 30 * seconds ? [request] : []);
      showPoses(layers.offsets, held, motion, rig, 1);
      layWeights(motion.additives, layers);
      for (const u of FRAMES) {
        poseBody(posed, rig, shownBetween(before, copyMotion(motion), u));
        angles.push((360 / Math.PI) * Math.atan2(posed.pose[14], posed.pose[16]));
      }
    }
  return angles;
}

const travel = (angles) => angles.slice(1).map((angle, i) => Math.abs(angle - angles[i]));

it.each(additive)('%s, laid on top and let go after any time, comes to rest without a rush', (node) => {
  const angles = tailAngles(node, [0.1, 3, 3.3, 3.5, 7.8, 60]);
  expect(Math.max(...travel(angles)) * FRAMES_PER_SECOND).toBeLessThan(2 * 160);
  expect(angles.at(-1)).toBeCloseTo(0, 2);
});

it('a loop that is laid on top keeps its own pace for as long as it is held', () => {
  const moves = travel(tailAngles('Wag', [20]).slice(2 * FRAMES_PER_SECOND, 18 * FRAMES_PER_SECOND));
  expect(moves.reduce((sum, move) => sum + move) / 16 / 160).toBeCloseTo(1, 1);
});
