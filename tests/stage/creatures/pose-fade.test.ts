import { mat4, quat } from 'gl-matrix';
import { expect, it } from 'vitest';
import { restMotion } from '../../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../../src/expression/pose-body.ts';
import { isSameBody, likePose } from '../../../src/stage/creatures/likeness.ts';
import { applyFade, measureFade } from '../../../src/stage/creatures/pose-fade.ts';

/** A row of bones, each 1 m along from the last. `roll` turns the axes of the middle one, and moves nothing. */
function arm({ names = ['root', 'elbow', 'hand'], roll = 0, bend = 0, stretch = 1 }) {
  const bone = (y, turn, scale = 1) => [0, y, 0, ...turn, 1, scale, 1];
  const rolled = (by) => quat.rotateY([], quat.create(), by);
  const pose = (elbow, scale) =>
    Float32Array.from([...bone(0, rolled(0), scale), ...bone(1, elbow), ...bone(1, rolled(-roll))]);
  const skeleton = { names, parents: [-1, 0, 1], joints: [0, 1, 2], morphs: [], rest: pose(rolled(roll)) };
  const bent = pose(quat.multiply([], quat.rotateX([], quat.create(), bend), rolled(roll)), stretch);
  const whole = { bones: [0, 1, 2], chains: [], nodes: [] };
  const rig = {
    skeleton: { ...skeleton, rest: bent },
    chainNames: [],
    nodes: [],
    scale: 1,
    facing: 0,
    origin: [0, 0, 0],
    height: 2,
    whole,
  };
  const posed = () => {
    const body = createPosedBody(rig);
    poseBody(body, rig, restMotion(rig));
    return body;
  };
  return { model: { skeleton }, rig, posed };
}

const near = (numbers) => [...numbers].map((x) => expect.closeTo(x, 4));

function faded(from, to, share) {
  const body = to.posed();
  applyFade(body, to.model.skeleton, measureFade(body, to.model.skeleton, likePose(from, from.posed(), to)), share);
  return body;
}

it('starts from exactly the pose that was shown, swings a limb without shortening it, and ends in the new pose', () => {
  const to = arm({ bend: -1 });
  const sheared = arm({ bend: 1, stretch: 1.5 });
  expect([...faded(sheared, to, 1).world]).toEqual(near(sheared.posed().world));
  expect([...faded(sheared, to, 0).world]).toEqual(near(to.posed().world));
  expect(mat4.getTranslation([], faded(arm({ bend: 1 }), to, 0.5).matrices[2])).toEqual(near([0, 2, 0]));
});

it('does not twist a limb whose axes a new export has turned, and knows another body by its names', () => {
  const [from, to] = [arm({ bend: 1 }), arm({ bend: 1, roll: 2 })];
  expect([...faded(from, to, 1).world]).toEqual(near(to.posed().world));
  expect(isSameBody(from, to)).toBe(true);
  expect(isSameBody(from, arm({ names: ['root', 'fin', 'tip'] }))).toBe(false);
});

it('fades a body whose first bone has been hung from its last', () => {
  const [from, to] = [arm({ bend: 1 }), arm({ bend: -1 })];
  const rehung = { ...to.rig.skeleton, parents: [2, -1, 1] };
  const body = to.posed();
  applyFade(body, rehung, measureFade(body, rehung, likePose(from, from.posed(), to)), 1);
  expect([...body.world]).toEqual(near(from.posed().world));
});
