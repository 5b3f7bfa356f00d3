import { expect, it } from 'vitest';
import { readJson } from '../../src/formats/installation.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { giveLesson, LESSONS } from '../../tools/demeanour-figures/lessons.ts';
import { exampleText, solver } from '../support/demeanours.ts';
import { editedSpecies } from '../support/worlds.ts';

const nahual = await readJson(diskFiles('assets'), 'creatures/nahual/creature.json');
const { rig } = await editedSpecies(undefined, 'nahual');

/** Each picture's learning, and the weights that the body's nodes really have in it. */
function picturesOf(lesson) {
  return giveLesson(lesson, exampleText(lesson.file.replace('.json', '')), solver, nahual, rig).map(
    ({ learned, motion }) => ({
      learned,
      nodes: Object.fromEntries(motion.additives.map(({ node, weight }) => [rig.nodes[node].name, weight])),
    }),
  );
}

it("shows the eight images of the paper's gesture figure", () => {
  const pictures = picturesOf(LESSONS[0]);
  const showing = (names, least) =>
    pictures.map(({ nodes }) => {
      const total = names.reduce((sum, name) => sum + nodes[name], 0);
      return total < 0.01 ? null : (names.find((name) => nodes[name] > least) ?? 'between');
    });
  const [stances, beats] = [
    showing(['FoldArms', 'Akimbo', 'Rebuff'], 0.95),
    showing(['BeatOpen', 'BeatChop', 'BeatFinger'], 0.7),
  ];
  expect([...stances, ...beats]).not.toContain('between');
  expect(stances.map((clip) => Number(clip !== null))).toEqual([0, 1, 1, 0, 0, 0, 1, 1]);
  expect(beats.map((clip) => Number(clip !== null))).toEqual([0, 0, 0, 0, 0, 1, 1, 0]);
  expect([stances[1], stances[6]], 'the last is another clip').not.toContain(stances[7]);
  expect(pictures.map(({ learned }) => learned)).toEqual([
    {},
    { generalDistant: 0.55 },
    {},
    { generalDistant: 0.45, badMoodAngry: 0.1 },
    {},
    { generalGesture: 0.45, politicsExcited: 0.1 },
    {},
    {},
  ]);
});

it("shows the eight images of the paper's posture figure", () => {
  const pictures = picturesOf(LESSONS[1]);
  const series = (name) => pictures.map(({ nodes }) => Number(nodes[name].toFixed(3)));
  expect(series('Hunch')).toEqual([0, 0.8, 0.8, 0, 0, 0, 0.8, 0]);
  expect(series('Fond')).toEqual([0, 0, 0, 0, 0, 0.7, 0, 0]);
  expect(series('TurnAway')).toEqual([0, 0, 0, 0, 0, 0, 0, 0]);
  expect(pictures.map(({ learned }) => learned)).toEqual([
    {},
    { generalShy: 0.8 },
    {},
    { generalShy: 0, authorityShy: 0.8 },
    {},
    { friendClose: 0.7 },
    {},
    {},
  ]);
});
