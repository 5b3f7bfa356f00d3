// Files shaped as Blender's exporter leaves them. tests/blender has the exporter itself make them.
import { KHRMeshQuantization } from '@gltf-transform/extensions';
import { WebIO } from '@gltf-transform/core';
import { expect, it } from 'vitest';
import { formatProblem } from '../../../src/contracts/problems.ts';
import { readModel } from '../../../src/formats/model/read-model.ts';
import { diskFiles } from '../../../src/host/disk-files.ts';
import { addClip, buildToy, memoryFiles, nodeNamed, turn } from '../../support/toy-model.ts';

const JOINTS = ['Hips', 'Head', 'Tail.001', 'Tip'];
const pitched = (degrees) => ({ rotation: turn([1, 0, 0], degrees) });
const SIT = { Hips: { ...pitched(-30), translation: [0, 0.6, 0] }, 'Tail.001': pitched(40) };
const POSES = { 'Gaze@0': { Head: pitched(20) }, 'Gaze@1': { Head: pitched(-20) }, Sit: SIT };
const WAG = { 'Wag@0': { Tip: pitched(10) }, 'Wag@1': { Tip: pitched(-10) } };

/** Every joint is keyed in every pose. `shown` is left in the nodes. */
async function exported(poses, { shown = {}, generator = 'Khronos glTF Blender I/O', edit = undefined } = {}) {
  const document = buildToy({ segments: 4 });
  for (const clip of document.getRoot().listAnimations()) clip.dispose();
  const transformOf = (pose, name) => {
    const node = nodeNamed(document, name);
    return { translation: node.getTranslation(), rotation: node.getRotation(), scale: node.getScale(), ...pose[name] };
  };
  for (const [name, pose] of Object.entries(poses)) {
    const keys = JOINTS.flatMap((joint) =>
      Object.entries(transformOf(pose, joint)).map(([path, value]) => [joint, path, [1 / 24], [value]]),
    );
    addClip(document, name, ...keys);
  }
  for (const joint of JOINTS) {
    const { translation, rotation } = transformOf(shown, joint);
    nodeNamed(document, joint).setTranslation(translation).setRotation(rotation);
  }
  edit?.(document);
  const { json, resources } = await new WebIO().registerExtensions([KHRMeshQuantization]).writeJSON(document);
  json.asset.generator = generator;
  const model = await readModel(
    memoryFiles({ ...resources, 'toy.gltf': Buffer.from(JSON.stringify(json)) }),
    'toy.gltf',
  );
  return { ...model, said: model.warnings.map(formatProblem).join('\n') };
}

const near = (pose) => [...pose].map((value) => expect.closeTo(value, 5));
const clean = await exported({ ...POSES, ...WAG });

it('raises no alarm over a clean export, poses that share a stance, or the bundled creatures', async () => {
  expect(clean.said).toBe('');
  const standing = Object.entries(WAG).map(([name, pose]) => [name, { ...SIT, ...pose }]);
  expect((await exported({ Stance: SIT, ...Object.fromEntries(standing) })).said).toBe('');
  for (const name of ['alebrije', 'nahual'])
    expect((await readModel(diskFiles('assets'), `creatures/${name}/${name}.glb`)).warnings).toEqual([]);
});

it('finds the rest pose in the skins when the current frame was exported, under a scaled armature', async () => {
  const { skeleton, poseSets, said } = await exported({ ...POSES, ...WAG }, { shown: SIT });
  expect([...skeleton.rest]).toEqual(near(clean.skeleton.rest));
  expect(poseSets).toEqual(clean.poseSets);
  expect(said).toMatch(/in the pose "Sit".*"Use Current Frame"/);
});

it("leaves alone another tool's rig that stands away from its skin's pose", async () => {
  const { skeleton, said } = await exported({ Crouch: SIT }, { shown: SIT, generator: 'FBX2glTF' });
  expect([skeleton.rest[11], said]).toEqual([expect.closeTo(0.6), '']);
});

it('keeps a pose as the rest pose if all the others were made from it', async () => {
  const standing = Object.entries({ ...WAG, 'Wag@0.5': {} }).map(([name, pose]) => [name, { ...SIT, ...pose }]);
  const { skeleton, said } = await exported(Object.fromEntries(standing), { shown: SIT });
  expect([skeleton.rest[11], said]).toEqual([expect.closeTo(0.6), '']);
});

it('does not take the units of a quantised mesh for a pose', async () => {
  const edit = (document) => {
    document.createExtension(KHRMeshQuantization).setRequired(true);
    for (const skin of document.getRoot().listSkins()) {
      const binds = skin.getInverseBindMatrices().getArray();
      for (let at = 0; at < binds.length; at += 16)
        for (let row = 0; row < 3; row++) binds[at + 12 + row] += 0.3 * binds[at + 4 + row];
    }
  };
  const { skeleton, said } = await exported({ ...POSES, ...WAG }, { edit });
  expect([skeleton.rest, said]).toEqual([clean.skeleton.rest, '']);
});

it('takes a shape key that was exported at its pose to be 0 at rest, unless every pose holds it', async () => {
  const edit = (document) => {
    nodeNamed(document, 'Body').getMesh().setWeights([1, 1]);
    for (const weight of [0, 1]) addClip(document, `Grin@${weight}`, ['Body', 'weights', [0], [1, weight]]);
  };
  const { skeleton, said } = await exported(POSES, { edit });
  expect([...skeleton.rest.slice(-2)]).toEqual([1, 0]);
  expect(said).toContain('(shape key "Snout")');
});

const leftOver = { ...POSES['Gaze@1'], ...SIT };
it.for([
  [
    'switch on "Reset pose bones between actions"',
    { ...POSES, Sit: leftOver, 'Wag@0': { ...leftOver, ...WAG['Wag@0'] }, 'Wag@1': { ...leftOver, ...WAG['Wag@1'] } },
  ],
  ['Clear Transform', { ...POSES, 'Gaze@0': { ...POSES['Gaze@0'], ...SIT } }],
  ['Group by NLA Track', { Animation: SIT }],
  ['"Lie" is no different from the rest pose', { ...POSES, Lie: {}, 'Rest Pose': {} }],
  ['no number follows the @', { ...POSES, 'Gaze@left': { Head: pitched(5) } }],
])('says %s', async ([words, poses]) => {
  const { said, warnings } = await exported(poses);
  expect(said).toContain(words);
  expect(warnings).toHaveLength(1);
});

it('says when the skin was left out', async () => {
  const edit = (document) => {
    for (const name of ['Horn.L', 'Horn.R', 'Foot']) nodeNamed(document, name).dispose();
    for (const skin of document.getRoot().listSkins()) skin.dispose();
  };
  expect((await exported(POSES, { edit })).said).toContain('switch on "Skinning"');
});
