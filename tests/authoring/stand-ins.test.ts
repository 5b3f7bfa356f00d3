import { describe, expect, it } from 'vitest';
import { posedAlone } from '../../src/expression/measure.ts';
import { laidOver } from '../../src/formats/laid-files.ts';
import { loadScene } from '../../src/formats/load-scene.ts';
import { loadSpecies } from '../../src/formats/load-species.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { expectSoundStandIns, expectToEat, expectToFetch, expectToWatch } from '../support/adopted-life.ts';
import { jointsOf } from '../support/motion-meter.ts';
import { sized } from '../support/sizes.ts';
import { adopted, buildRig, BUILDS, cycle, exported } from '../support/toy-rigs.ts';
import { bundledScene, run, sceneOf } from '../support/worlds.ts';

const CREATURE = 'creatures/toy/creature.json';

/** A bundled scene, with the toy where the Alebrije was. */
async function sceneWith({ contents }, name) {
  const moved = new Map([...contents].map(([path, bytes]) => [path.replace('/toy/', '/alebrije/'), bytes]));
  return loadScene(laidOver(diskFiles('assets'), moved), name, {}, { sameScenery: await bundledScene(name) });
}

describe.each(Object.keys(BUILDS))(
  'a %s with no clips, modelled in centimetres and facing backwards',
  async (build) => {
    const bytes = buildRig(BUILDS[build], { unit: 100, facingDegrees: 180, roll: 0.7, offset: [1, 2, 3] });
    const toy = await adopted(bytes);

    it('has a stand-in that shows for each motion', async () =>
      expectSoundStandIns(toy.species, (await exported('toy.glb', bytes)).model));

    it('turns its head to a visitor', async () => expectToWatch(await sceneWith(toy, 'lab')));

    it('takes fruit from a hand and fetches the ball', async () => {
      const garden = await sceneWith(toy, 'garden');
      for (const height of sized([0.8], [0.1, 0.5, 0.8, 1])) await expectToEat(garden, height);
      for (const seed of sized([1], [1, 2, 3, 4])) await expectToFetch(garden, seed);
    });
  },
);

const edited = ({ files, contents }, from, to) => {
  const text = new TextDecoder().decode(contents.get(CREATURE));
  expect(text).toContain(from);
  return laidOver(files, new Map([[CREATURE, new TextEncoder().encode(text.replace(from, to))]]));
};
const jointIn = ({ rig }, bone, node, weight) => [
  ...posedAlone(rig, rig.nodeIndex.get(node), weight).matrices[rig.skeleton.names.indexOf(bone)].subarray(12, 15),
];

it('lets down the arms of a T-pose', async () => {
  const { species } = await adopted(buildRig(BUILDS.person));
  expect(jointIn(species, 'Hand.L')[1]).toBeLessThan(0.95);
});

it('follows a guess that is corrected, and names the place of a correction that is wrong', async () => {
  const toy = await adopted(buildRig(BUILDS.dog));
  const tailless = await loadSpecies(edited(toy, '"tail": ["Tail1", "Tail2", "Tail3"]', '"tail": []'), CREATURE);
  const lift = ({ rig }) => rig.nodes[rig.nodeIndex.get('TailLift')].provenance;
  expect([lift(toy.species), lift(tailless)]).toEqual([{ status: 'made' }, { status: 'left out', lacks: 'tail' }]);
  await expect(loadSpecies(edited(toy, '"Neck1", "Neck2"', '"Neck1", "Nek2"'), CREATURE)).rejects.toThrow(
    /creature.json:\d+:\d+ \(body.parts.neck\[1\]\): There is no bone "Nek2". Did you mean "Neck2"\?$/,
  );
});

it('gives way to an action of its own name in a later export, and misses one that has gone', async () => {
  const howl = cycle(1, (phase) => ({ Head: [-40 * Math.sin(Math.PI * phase), 0, 0] }));
  const toy = await adopted(buildRig(BUILDS.dog, { clips: { Growl: howl } }));
  const again = async (clips) =>
    loadSpecies(
      laidOver(toy.files, new Map([['creatures/toy/toy.glb', await buildRig(BUILDS.dog, { clips })]])),
      CREATURE,
    );

  const species = await again({ Growl: howl, Cower: { 0: { shift: [0, -0.2, 0] } } });
  expect(jointIn(species, 'Hips', 'Cower', 0.5)[1]).toBeCloseTo(jointIn(species, 'Hips')[1] - 0.1);
  await expect(again({ Grolw: howl })).rejects.toThrow(
    /\(body.motions.Threaten\): .*toy.glb has no action "Growl", which the creature needs for "Threaten".*Did you mean "Grolw"/,
  );
});

it('plays its idle without its head, and now and then a mannerism from start to end', async () => {
  const sine = (phase) => Math.sin(2 * Math.PI * phase);
  const clips = {
    Idle: cycle(2, (phase) => ({ Tail1: [40 * sine(phase), 0, 0], Head: [0, 60 * sine(phase), 0] })),
    Hop: cycle(2, (phase) => ({ shift: [0, 0.4 * Math.sin(Math.PI * phase), 0] })),
  };
  const { species } = await adopted(buildRig(BUILDS.dog, { clips }));
  const { rig } = species;
  const bone = (name) => rig.skeleton.names.indexOf(name);
  expect(rig.nodes[rig.idle].bones).toEqual([bone('Tail1')]);

  const [hips, tail] = [[], []];
  const watch = ({ creatures: [{ body }] }) => {
    const joints = jointsOf(rig, body.motion);
    hips.push(joints[bone('Hips')][1]);
    if (body.motion.plays.some(({ node, serial }) => node === rig.idle && serial >= 0))
      tail.push(joints[bone('Tail3')][1]);
  };
  const { all } = await run(sceneOf(species, { creatures: [{ tethered: true, size: 1 }] }), { seconds: 10, watch });
  expect(all('skill', 'mannerism')).toHaveLength(1);
  expect(Math.max(...hips) - hips.at(-1)).toBeGreaterThan(0.35);
  expect(Math.max(...tail) - Math.min(...tail)).toBeGreaterThan(0.3);
});
