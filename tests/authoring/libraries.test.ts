import fc from 'fast-check';
import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { takeDrop } from '../../src/authoring/drop.ts';
import { posedAlone } from '../../src/expression/measure.ts';
import { laidOver } from '../../src/formats/laid-files.ts';
import { openSpecies } from '../../src/formats/load-species.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { sized } from '../support/sizes.ts';
import { memoryFiles } from '../support/toy-model.ts';
import { adopted, buildRig, BUILDS } from '../support/toy-rigs.ts';

const CREATURE = 'creatures/toy/creature.json';
const bytesOf = (text) => new TextEncoder().encode(text);
const still = (turns) => ({ 0: turns });

/** A person with two poses of their own, under a library. */
async function layered(library, more = {}) {
  const clips = {
    'Gaze@0': still({ Head: [0, 50, 0] }),
    'Gaze@1': still({ Head: [0, -50, 0] }),
    Salute: still({ 'Forearm.R': [0, 0, -90] }),
    Kick: still({ 'Thigh.L': [-60, 0, 0] }),
  };
  const chains = { body: ['Hips'], left: ['Shoulder.L'], right: ['Shoulder.R'], legs: ['Thigh.L', 'Thigh.R'] };
  const body = { model: 'toy.glb', head: 'Head', chains, gaze: { turn: 'Gaze' }, ...more };
  const files = memoryFiles({
    [CREATURE]: bytesOf(JSON.stringify({ version: 1, body }, null, 1)),
    'creatures/toy/toy.glb': await buildRig(BUILDS.person, { clips }),
    'creatures/toy/poses/other.glb': await library,
  });
  return (await openSpecies(files, CREATURE))('other.glb');
}

const placeOf = ({ rig }, bone, node, weight = 0) =>
  new Vector3().fromArray(
    posedAlone(rig, rig.nodeIndex.get(node), weight).matrices[rig.skeleton.names.indexOf(bone)],
    12,
  );
const pointing = (species, from, to, node) =>
  placeOf(species, to, node)
    .sub(placeOf(species, from, node))
    .normalize();
const degrees = (a, b) => (a.angleTo(new Vector3(...b)) * 180) / Math.PI;
const chainsOf = ({ rig }, node) => rig.nodes[rig.nodeIndex.get(node)].chains.map((chain) => rig.chainNames[chain]);

/** The person with arms that hang 45° down, and with other proportions. */
const otherPerson = (taller, longerArms) =>
  BUILDS.person.map(([name, parent, start, end, thickness]) => {
    const moved = ([x, y, z]) => {
      const out = longerArms * Math.max(0, Math.abs(x) - 0.18) * Math.SQRT1_2;
      return [out > 0 ? Math.sign(x) * (0.18 + out) : x, taller * y - out, z];
    };
    return [name, parent, moved(start), moved(end), thickness];
  });

it('a library made on any rest pose, proportions, units, facing and bone axes points the limbs as it was posed', async () => {
  const ways = fc.record({
    facingDegrees: fc.constantFrom(0, 90, 180),
    unit: fc.constantFrom(0.01, 1, 100),
    roll: fc.constantFrom(0, 0.7, 2),
    taller: fc.constantFrom(0.7, 1, 1.3),
    longerArms: fc.constantFrom(0.7, 1, 1.4),
    rename: fc.constantFrom(String, (name) => `mixamorig:${name.replace('.', '_').toUpperCase()}`),
  });
  const property = fc.asyncProperty(ways, async ({ taller, longerArms, ...way }) => {
    const clips = {
      // From 45° down to straight up.
      Salute: still({ 'Arm.L': [0, 0, 135] }),
      Kick: still({ shift: [0, -0.2 * taller, 0] }),
      'Gaze@0': still({ Head: [0, 30, 0], 'Arm.R': [0, 20, 0] }),
    };
    const species = await layered(buildRig(otherPerson(taller, longerArms), { ...way, clips, mesh: false }));
    expect(degrees(pointing(species, 'Arm.L', 'Hand.L', 'Salute'), [0, 1, 0])).toBeLessThan(0.5);
    expect(placeOf(species, 'Hand.L', 'Salute').distanceTo(placeOf(species, 'Arm.L', 'Salute'))).toBeCloseTo(0.52, 3);
    expect(chainsOf(species, 'Salute')).toEqual(['left']);
    expect(placeOf(species, 'Hips', 'Kick').y).toBeGreaterThan(0.67);
    expect(placeOf(species, 'Hips', 'Kick').y).toBeLessThan(0.73);
    // An additive pose turns the body from its own rest, and the pose that the library leaves alone stays.
    expect(degrees(pointing(species, 'Arm.R', 'Hand.R', 'Gaze'), [-1, 0, 0])).toBeCloseTo(20, 0);
    expect(species.rig.gaze.turn.angles.map((angle) => Math.round((angle * 180) / Math.PI))).toEqual([30, -50]);
  });
  await fc.assert(property, { seed: 5, numRuns: sized(10, 100) });
});

it('a stance takes the place of rest, under base and additive poses alike', async () => {
  const species = await layered(buildRig(BUILDS.person, { clips: { Stance: still({ 'Arm.L': [0, 0, -90] }) } }));
  for (const node of [undefined, 'Kick', 'Gaze'])
    expect(degrees(pointing(species, 'Arm.L', 'Hand.L', node), [0, -1, 0])).toBeLessThan(0.5);
  expect(chainsOf(species, 'Kick')).toEqual(['legs']);
});

describe('bones with other names', () => {
  const clips = { Salute: still({ 'Arm.L': [0, 0, 90] }) };
  const library = buildRig(BUILDS.person, { clips, rename: (name) => name.replace(/^Arm/, 'Brazo') });

  it('are refused, with the line that pairs them', async () => {
    await expect(layered(library)).rejects.toThrow(
      /other.glb: It poses 1 bone that the body lacks: "Brazo.L".*"boneMaps": { "other.glb": { "Brazo.L": /,
    );
  });

  it('are paired by the map', async () => {
    const species = await layered(library, { boneMaps: { 'other.glb': { 'Brazo.L': 'Arm.L' } } });
    expect(degrees(pointing(species, 'Arm.L', 'Hand.L', 'Salute'), [0, 1, 0])).toBeLessThan(0.5);
    await expect(layered(library, { boneMaps: { 'other.glb': { 'Brazo.L': 'Arn.L' } } })).rejects.toThrow(
      /creature.json:\d+:\d+ .*There is no bone "Arn.L". Did you mean "Arm.L"/,
    );
  });

  it('are paired by where they lie, when the library is first brought in', async () => {
    const poses = buildRig(otherPerson(1.2, 1), { clips, unit: 100, facingDegrees: 180, rename: (_, i) => `j${i}` });
    const { species } = await adopted(buildRig(BUILDS.person), poses);
    expect(species.body.boneMaps['poses.glb']).toEqual(
      Object.fromEntries(BUILDS.person.map(([name], i) => [`j${i}`, name])),
    );
  });
});

it('refuses a library with no actions, and warns of an action that nothing plays', async () => {
  await expect(layered(buildRig(BUILDS.person))).rejects.toThrow(/other.glb: It has no actions.*fake user/);
  const { warnings } = await layered(buildRig(BUILDS.person, { clips: { Salut: still({ Head: [9, 0, 0] }) } }));
  expect(warnings).toMatchObject([
    { message: 'The creature never plays "Salut".', fix: expect.stringContaining('"Salute"') },
  ]);
});

describe('a drop', () => {
  const drop = async (files, folder, contents) =>
    takeDrop(
      files,
      folder,
      new Map(await Promise.all(Object.entries(contents).map(async ([name, bytes]) => [name, await bytes]))),
    );
  const sit = { Sit: still({ Hips: [-30, 0, 0] }) };

  it('of a rig gives the mind a new body, and then one of its poses or a new export keeps that body', async () => {
    const folder = 'creatures/alebrije';
    const first = await drop(diskFiles('assets'), folder, { 'dog.glb': buildRig(BUILDS.dog) });
    expect(first).toMatchObject({ kind: 'body', library: null, summary: 'dog.glb has come to life.' });
    expect([...first.changed.keys()]).toEqual([`${folder}/dog.glb`, `${folder}/creature.json`]);

    const files = laidOver(diskFiles('assets'), first.changed);
    const again = await drop(files, folder, { 'dog.glb': buildRig(BUILDS.dog, { clips: sit }) });
    expect([again.kind, ...again.changed.keys()]).toEqual(['body', `${folder}/dog.glb`]);
    for (const mesh of [true, false]) {
      const poses = await drop(files, folder, { 'lazy.glb': buildRig(BUILDS.dog, { clips: sit, mesh }) });
      expect([poses.kind, poses.library, ...poses.changed.keys()]).toEqual([
        'library',
        'lazy.glb',
        `${folder}/poses/lazy.glb`,
      ]);
    }
    const next = await drop(files, folder, { 'dog.glb': buildRig(BUILDS.bird) });
    expect((await (await openSpecies(laidOver(files, next.changed), `${folder}/creature.json`))()).rig.hovers).toBe(
      true,
    );
  });

  it.each(['nahual', 'gatherer'])('of a rig suits the mind of the %s too', async (name) => {
    const { changed } = await drop(diskFiles('assets'), `creatures/${name}`, { 'man.glb': buildRig(BUILDS.person) });
    expect(changed.has(`creatures/${name}/man.glb`)).toBe(true);
  });

  it('of anything else is refused', async () => {
    await expect(drop(diskFiles('assets'), 'creatures/alebrije', { 'dog.blend': bytesOf('BLENDER') })).rejects.toThrow(
      /dog.blend: This is not a glTF file.*File > Export/,
    );
    const stranger = buildRig(BUILDS.beetle);
    await expect(
      drop(diskFiles('assets'), 'creatures/alebrije', { 'cut.glb': (await stranger).slice(0, 900) }),
    ).rejects.toThrow('cut short');
  });
});
