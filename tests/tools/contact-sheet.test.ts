import { expect, it } from 'vitest';
import { bodySchema } from '../../src/expression/body-schema.ts';
import { compileRig } from '../../src/expression/rig.ts';
import { readModel } from '../../src/formats/model/read-model.ts';
import { planSections } from '../../tools/contact-sheet/shots.ts';
import { addClip, buildToy, memoryFiles, toGlb, turn } from '../support/toy-model.ts';

it('shows every node: end poses, additives on rest, the face close up, and cycles as strips', async () => {
  const toy = buildToy({ segments: 8 });
  for (const weight of [-1, 0, 1])
    addClip(toy, `Wag@${weight}`, ['Tip', 'rotation', [0], [turn([0, 1, 0], 40 * weight)]]);
  addClip(toy, 'Twitch', ['Horn.L', 'rotation', [0], [turn([1, 0, 0], 20)]]);
  const model = await readModel(memoryFiles({ 'toy.glb': await toGlb(toy) }), 'toy.glb');
  const body = { model: '', head: 'Head', chains: { all: ['Hips'] }, additive: ['Wag'], cyclic: { Sway: 1 } };
  const rig = compileRig(bodySchema.parse(body), model.skeleton, model.poseSets, expect.unreachable);

  const sections = new Map(planSections(model, rig, ['sea']).map((section) => [section.title, section]));
  const labels = (title) => sections.get(title).shots.map(({ label, note }) => label + note);
  const shown = [...sections.values()].flatMap(({ shots }) => shots.map(({ label }) => label));
  expect(shown).toEqual(expect.arrayContaining([...model.poseSets.map(({ name }) => name), 'sea']));
  expect(labels('Additive poses, laid on rest')).toEqual(['Wag@-1', 'Wag@1']);
  expect(labels('Face')).toEqual(expect.arrayContaining(['Twitch']));
  expect(labels('Face')).not.toContain('Step');
  expect(Math.min(...sections.get('Face').points.map(({ z }) => z))).toBeGreaterThan(0);
  expect(labels('Sway')).toEqual([0, 1, 2, 3, 4, 5, 6, 7].map((eighth) => `Sway@${eighth / 8}`));
});
