import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quat } from 'gl-matrix';
import { describe, expect, it } from 'vitest';
import { BONE_FLOATS, ROTATION_OFFSET } from '../../src/contracts/skeleton.ts';
import { readModel } from '../../src/formats/model/read-model.ts';
import { readSolids } from '../../src/formats/model/read-solids.ts';
import { openModule } from '../support/browser.ts';
import { sample } from '../support/samples.ts';
import { compareVertices } from '../support/three-oracle.ts';

function filesBeside(name) {
  const folder = dirname(sample(name));
  return { read: async (path) => Uint8Array.from(readFileSync(join(folder, path))), describe: (path) => path };
}

describe('skinned vertices', () => {
  it.for([
    ['robot-expressive.glb', 14],
    ['fox.glb', 3],
    ['Fox.gltf', 3],
    ['wolf.glb', 12],
    ['shiba-meshopt.glb', 24],
    ['manta.glb', 1],
    ['snake.glb', 4],
    ['spider.glb', 5],
    ['dragon.glb', 5],
    ['m2m-fox-animations.glb', 14],
    ['m2m-cat.glb', 0],
    ['phoenix.glb', 1],
    ['character.glb', 4],
    ['recursive-skeletons.glb', 1],
    ['simple-skin.gltf', 1],
    ['interpolation-test.glb', 9],
  ])("of %s stay within 1 mm a metre of three's, at rest and through its %i clips", async ([name, clips], test) => {
    const errors = await compareVertices(filesBeside(name), name, 8);
    expect(Object.keys(errors)).toHaveLength(clips + 1);
    for (const [clip, error] of Object.entries(errors)) expect(error, clip).toBeLessThan(1);
    await test.annotate(`worst ${Math.max(...Object.values(errors)).toFixed(4)} mm a metre`);
  });
});

describe('poses exported from Blender', () => {
  it.for(['fox-poses.glb', 'fox-poses-no-sampling.glb', 'fox-poses-anim-only.glb', 'fox-poses-scaled-0.01.glb'])(
    'in %s turn the head as they were posed',
    async (name) => {
      const { skeleton, poseSets } = await readModel(filesBeside(name), name);
      const weights = Object.fromEntries(poseSets.map((set) => [set.name, set.weights]));
      expect(weights).toEqual({ Gaze: [0, 0.5, 1], Tail: [0, 1], Sit: [0] });
      const at = skeleton.names.indexOf('b_Head_05') * BONE_FLOATS + ROTATION_OFFSET;
      const degrees = (pose) => (quat.getAngle(pose.subarray(at), skeleton.rest.subarray(at)) * 180) / Math.PI || 0;
      const turns = poseSets.find((set) => set.name === 'Gaze').poses.map(degrees);
      expect(turns.map(Math.round)).toEqual([30, 0, 30]);
    },
  );
});

it.for([
  ['cave.gltf', 5894, -0.72],
  ['home-theater.gltf', 7915, -1.52],
])('reads the solids of %s in world space', async ([name, triangles, lowest]) => {
  const { triangles: soup } = await readSolids(filesBeside(name), name);
  expect(soup).toHaveLength(9 * triangles);
  expect(Math.min(...soup.filter((_, i) => i % 3 === 1))).toBeCloseTo(lowest, 1);
});

describe("the instanced picture matches three's own", () => {
  const poses = (...clips) => clips.map((clip, i) => ({ clip, share: 0.2 + 0.17 * i }));
  it.for([
    ['robot-expressive.glb', 3, [...poses('Dance', 'Punch', 'Running'), { clip: 'Wave', share: 0.5, morph: 1 }]],
    ['fox.glb', 1, poses('Survey', 'Run')],
    ['shiba-meshopt.glb', 6, poses('Gallop', 'Eating')],
    // Its two materials are see-through and two-sided, which three draws back and then front.
    ['phoenix.glb', 4, poses('Take 001')],
  ])('for %s, in %i calls: one for each material', async ([name, calls, cast], test) => {
    const { page } = await openModule('tests/browser/troupe.page.ts');
    const base64 = readFileSync(sample(name)).toString('base64');
    const result = await page.evaluate((args) => window.subject.compareWithThree(...args), [cast, base64]);
    expect(result.covered).toBeGreaterThan(1000);
    expect(result.differing / result.covered).toBeLessThan(0.005);
    expect(result.calls).toBe(calls);
    if (cast.some(({ morph }) => morph !== undefined)) expect(result.differingWithoutMorphs).toBeGreaterThan(30);
    await test.annotate(JSON.stringify(result));
  });
});
