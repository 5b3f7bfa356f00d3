// What real exports have, and a tidy rig does not.
import { NodeIO } from '@gltf-transform/core';
import { BoxGeometry, PlaneGeometry } from 'three';
import { describe, expect, it } from 'vitest';
import { tryAdopted } from '../../src/authoring/adopt.ts';
import { gatherNodes } from '../../src/authoring/gather-nodes.ts';
import { guessBody } from '../../src/authoring/guessing/guess-body.ts';
import { ContentError } from '../../src/contracts/problems.ts';
import { bodySchema } from '../../src/expression/body-schema.ts';
import { directionOf, posedAlone } from '../../src/expression/measure.ts';
import { compileRig } from '../../src/expression/rig.ts';
import { addPrimitive, toGlb } from '../support/toy-model.ts';
import { buildRig, BUILDS, cycle, exported } from '../support/toy-rigs.ts';

const { dog, person } = BUILDS;
const refuse = (path, message) => expect.fail(`${path}: ${message}`);

/** The body that is guessed from `first`, loaded with the export `later`. */
async function bodyOf(first, later = first) {
  const [{ model }, again] = [await exported('toy.glb', first), await exported('toy.glb', later)];
  const body = bodySchema.parse(guessBody({ path: 'toy.glb', model, library: null, needs: new Map([['Joy', true]]) }));
  const { skeleton, nodes, warnings } = gatherNodes(body, again.model, null, refuse);
  return { ...body, rig: compileRig(body, skeleton, nodes, refuse), warnings: warnings.map(({ message }) => message) };
}

/** A rig, changed by a function of its nodes by name and of a maker of rigid objects. */
async function changed(bones, change, options = {}) {
  const document = await new NodeIO().readBinary(await buildRig(bones, options));
  const root = document.getRoot();
  const nodes = Object.fromEntries(root.listNodes().map((node) => [node.getName(), node]));
  const object = (name, geometry) =>
    document.createNode(name).setMesh(document.createMesh().addPrimitive(addPrimitive(document, geometry)));
  change({ ...nodes, scene: root.getDefaultScene() }, object);
  return toGlb(document);
}

/** Degrees to the left and up at which a bone that lay along +z points. */
function anglesOf({ rig }, bone, node, weight) {
  const { matrices } = posedAlone(rig, rig.nodeIndex.get(node), weight);
  const [x, y, z] = directionOf([0, 0, 0], matrices[rig.skeleton.names.indexOf(bone)], [0, 0, 1]);
  return [Math.atan2(x, z), Math.asin(y)].map((angle) => Math.round((angle * 180) / Math.PI) || 0);
}

describe('a body that arrives in pieces', () => {
  it('is put together when every bone hangs from the armature', async () => {
    const { head, legs, parts } = await bodyOf(buildRig(dog, { loose: dog.map(([name]) => name) }));
    expect([head, parts.neck, parts.tail]).toEqual(['Head', ['Neck1', 'Neck2'], ['Tail1', 'Tail2', 'Tail3']]);
    expect(legs.hindLeft).toEqual(['Thigh.L', 'Shin.L', 'Foot.L']);
  });

  it('is put together as Rigify leaves it: on controls, with a face but no head, and its tail hung by the tip', async () => {
    const hung = {
      'Thigh.L': 'torso',
      'Thigh.R': 'torso',
      Hips: 'root',
      Tail3: 'torso',
      Tail2: 'Tail3',
      Tail1: 'Tail2',
    };
    const handle = (name, parent) => [name, parent, [0, 0.6, 0], [0, 0.6, 0.1], 0];
    const ear = (side, x) => [`Ear.${side}`, 'torso', [x, 0.9, 0.58], [x, 1, 0.58], 0.04];
    const isTail = ([name]) => name.startsWith('Tail');
    const bones = [...dog.filter((bone) => !isTail(bone)), ...dog.filter(isTail).toReversed()];
    const rigged = bones.map(([name, parent, ...rest]) => [name, hung[name] ?? parent, ...rest]);
    const rename = (name) => (/^[a-z]/.test(name) ? name : `DEF-${name.replace(/Neck(.)|Head/, 'spine.00$1')}`);
    const clips = { Joy: { 0: { torso: [0, 30, 0] } } };
    const all = [handle('root', null), handle('torso', 'root'), ...rigged, ear('L', 0.08), ear('R', -0.08)];
    const body = await bodyOf(buildRig(all, { rename, clips }));
    expect([body.head, body.attach['DEF-Thigh.L'], body.parts.tail]).toEqual([
      'DEF-spine.00',
      'DEF-Hips',
      ['DEF-Tail1', 'DEF-Tail2', 'DEF-Tail3'],
    ]);
    // A pose that was made with a control still shows.
    expect(anglesOf(body, 'DEF-Ear.L', 'Joy', 1)).toEqual([30, 0]);
  });
});

it('measures a creature without the ground beside it, and asks for that to go', async () => {
  const ground = new PlaneGeometry(10, 10).rotateX(-Math.PI / 2);
  const body = await bodyOf(changed(dog, ({ scene }, object) => scene.addChild(object('Plane', ground))));
  expect([body.scale, body.rig.legs.length]).toEqual([1, 4]);
  expect(body.warnings).toEqual([expect.stringContaining('"Plane" follows no bone')]);
});

it('finds the legs of a figure whose spear reaches below them', async () => {
  const spear = new BoxGeometry(0.05, 3.2, 0.05);
  const { legs } = await bodyOf(changed(person, (nodes, object) => nodes['Hand.R'].addChild(object('Spear', spear))));
  expect(Object.keys(legs)).toEqual(['legLeft', 'legRight']);
});

it('faces a mirrored figure forward, and names the setting for one that lies on its face', async () => {
  const mirrored = await bodyOf(changed(person, ({ Armature }) => Armature.setScale([-1, 1, 1])));
  expect([mirrored.facingDegrees, mirrored.warnings]).toEqual([0, []]);
  const lying = await bodyOf(
    changed(person, ({ Armature }) => Armature.setRotation([Math.SQRT1_2, 0, 0, Math.SQRT1_2])),
  );
  expect(lying.warnings).toEqual([expect.stringContaining('Z up')]);
});

it('gives a fish whose first bone is its head a tail and fins', async () => {
  const along = (name, parent, z, thickness) => [name, parent, [0, 0, z], [0, 0, z - 0.3], thickness];
  const fin = (side, x) => [`Fin.${side}`, 'Spine', [x, 0, 0.2], [3 * x, -0.1, 0], 0.05];
  const fish = [along('Head', null, 0.6, 0.3), along('Spine', 'Head', 0.3, 0.25), along('Tail', 'Spine', 0, 0.1)];
  const { parts, hover } = await bodyOf(buildRig([...fish, fin('L', 0.1), fin('R', -0.1)]));
  expect([parts.tail, parts.wings, hover > 0]).toEqual([['Tail'], ['Fin.L', 'Fin.R'], true]);
});

describe('actions that are added one by one', () => {
  const withClips = (clips) => bodyOf(buildRig(dog), buildRig(dog, { clips }));
  const nod = (degrees) => ({ 0: { Head: [-degrees, 0, 0] } });

  it('may be named in any case, and a gaze to one side keeps the stand-in for the other', async () => {
    const body = await withClips({ 'gaze@0': { 0: { Head: [0, 33, 0] } }, JOY: nod(20) });
    expect([0, 0.5, 1].map((weight) => anglesOf(body, 'Head', 'Gaze', weight)[0])).toEqual([33, 0, -88]);
    expect(anglesOf(body, 'Head', 'Joy', 1)).toEqual([0, 20]);
  });

  it.each([
    ['weights that run to 100', { 'Joy@0': nod(0), 'Joy@100': nod(20) }],
    ['no pose for rest', { 'Joy@0.5': nod(5), 'Joy@1': nod(20) }],
    ['a clip that goes there and back', { Joy: cycle(3, (phase) => nod(20 * Math.sin(Math.PI * phase))[0]) }],
  ])('run from rest to the full pose with %s', async (_, clips) => {
    const body = await withClips(clips);
    expect([0, 1].map((weight) => anglesOf(body, 'Head', 'Joy', weight)[1])).toEqual([0, 20]);
  });

  it('give way to a stand-in, with a warning, if they cannot do the job', async () => {
    const wag = (degrees) => ({ 0: { Tail1: [0, degrees, 0] } });
    const clips = { Walk: nod(20), 'Gaze@0': wag(30), 'Gaze@1': wag(-30) };
    expect((await bodyOf(buildRig(dog, { clips }))).warnings).toEqual([
      'The action "Walk" takes no steps, so a stand-in is used.',
      'The action "Gaze" does not turn the bone "Head", so a stand-in is used.',
    ]);
  });
});

it('blames the rig for what cannot be guessed, and not a file that nobody has seen', async () => {
  await expect(bodyOf(buildRig(dog, { unit: 1e-7 }))).rejects.toThrow(/toy.glb: It cannot be brought to life.*"scale"/);
  const fault = new ContentError([{ at: { file: 'toy/creature.json' }, message: 'No bone.', fix: 'Edit it.' }]);
  const loading = tryAdopted(await exported('toy.glb', buildRig(dog)), () => Promise.reject(fault));
  await expect(loading).rejects.toThrow(/toy.glb: It cannot be brought to life. No bone. Export/);
});
