import fc from 'fast-check';
import { quat } from 'gl-matrix';
import { Box3 } from 'three';
import { expect, it } from 'vitest';
import { BONE_FLOATS, ROTATION_OFFSET } from '../../../src/contracts/skeleton.ts';
import { createPosedBody, placeBones } from '../../../src/expression/posed-body.ts';
import { readModel } from '../../../src/formats/model/read-model.ts';
import { boundPosed, createJointBoxes } from '../../../src/stage/creatures/bounds.ts';
import { JOINT_FLOATS, writeJoints, writeMorphWeights } from '../../../src/stage/creatures/individual-data.ts';
import { skinVertices } from '../../../src/stage/creatures/skin-vertices.ts';
import { sized } from '../../support/sizes.ts';
import { buildToy, memoryFiles, toGlb } from '../../support/toy-model.ts';

it('holds every vertex, however the bones and morphs are set', async () => {
  const model = await readModel(memoryFiles({ 'toy.glb': await toGlb(buildToy({ segments: 8 })) }), 'toy.glb');
  const { skeleton } = model;
  const boxes = createJointBoxes(model);
  const body = createPosedBody(model);
  const matrices = new Float32Array(JOINT_FLOATS * model.jointPalette.bones.length);
  const { length } = skeleton.rest;
  const anyPose = fc.array(fc.integer({ min: -200, max: 200 }), { minLength: length, maxLength: length });

  const holds = fc.property(anyPose, (hundredths) => {
    body.pose.set(hundredths.map((value) => value / 100));
    for (const bone of skeleton.names.keys()) {
      const rotation = body.pose.subarray(bone * BONE_FLOATS + ROTATION_OFFSET);
      quat.normalize(rotation, rotation);
    }
    placeBones(body, skeleton, [...skeleton.names.keys()]);
    writeJoints(matrices, 0, model, body.world);
    const box = new Box3();
    boundPosed(box, boxes, matrices, 0, writeMorphWeights(new Float32Array(2), 0, model, body.pose));
    box.expandByScalar(1e-4);
    for (const part of skinVertices(model, body)) expect(box.containsBox(new Box3().setFromArray(part))).toBe(true);
  });
  fc.assert(holds, { seed: 3, numRuns: sized(200, 5000) });
});
