// Teaches a Nahual the two lessons of Gillies, Robertson and Ballin (2005), figures 3 and 4, and notes how it stands.
import { z } from 'zod';
import type { Solver } from '../../src/authoring/demeanour-solve.ts';
import { addEdit, completed, openPupil, parametersOf, view, type Pupil } from '../../src/authoring/demeanour-teach.ts';
import type { Decider } from '../../src/cognition/decider.ts';
import type { Motion } from '../../src/contracts/motion.ts';
import { STEP_SECONDS } from '../../src/contracts/time.ts';
import type { Edit } from '../../src/expression/demeanour-schema.ts';
import { copyMotion } from '../../src/expression/motion.ts';
import type { Rig } from '../../src/expression/rig.ts';
import { parseJson, readAs, type JsonFile } from '../../src/formats/json-file.ts';
import { createSimulation, restoreSimulation, saveSimulation, step } from '../../src/simulation/index.ts';
import { assembleScene, sceneSchema, type Scene } from '../../src/simulation/scene.ts';
import { compileSpecies, creatureSchema } from '../../src/simulation/species.ts';
import { buildSolids } from '../../src/world/solids.ts';

interface Step {
  /** The context in words. */
  label: string;
  context: Edit['context'];
  /** Makes the step an edit. */
  want?: Edit['weights'];
  seconds?: number;
}

export interface Lesson {
  title: string;
  summary: string;
  /** In examples/demeanour. */
  file: string;
  speaks: boolean;
  steps: Step[];
}

export interface Frame extends Step {
  weights: Edit['weights'];
  /** The parameters that this step changed. */
  learned: Record<string, number>;
  motion: Motion;
}

export const LESSONS: Lesson[] = [
  {
    title: 'Gestures',
    summary: 'Two motions that are on or off. The Nahual is talking throughout.',
    file: 'gestures.json',
    speaks: true,
    steps: [
      { label: 'In a bad mood', context: { badMood: 1 } },
      { label: 'In a bad mood', context: { badMood: 1 }, want: { distant: 1 } },
      { label: 'At work', context: { atWork: 1 } },
      { label: 'At work', context: { atWork: 1 }, want: { distant: 0 } },
      { label: 'Talking politics', context: { politics: 1 } },
      { label: 'Talking politics', context: { politics: 1 }, want: { gesture: 1 } },
      { label: 'Bad mood and politics', context: { badMood: 1, politics: 1 } },
      { label: 'In a bad mood, later', context: { badMood: 1 }, seconds: 12 },
    ],
  },
  {
    title: 'Postures',
    summary: 'Three motions that mix by degrees. A teacher is a kind of authority, and a friend a kind of classmate.',
    file: 'school.json',
    speaks: false,
    steps: [
      { label: 'With a teacher', context: { teacher: 1 } },
      { label: 'With a teacher', context: { teacher: 1 }, want: { shy: 0.8 } },
      { label: 'With a classmate', context: { classmate: 1 } },
      { label: 'With a classmate', context: { classmate: 1 }, want: { shy: 0 } },
      { label: 'With a friend', context: { friend: 1 } },
      { label: 'With a friend', context: { friend: 1 }, want: { close: 0.7 } },
      { label: 'With another authority', context: { authority: 1 } },
      { label: 'Alone', context: {} },
    ],
  },
];

/** One that happens to draw all three hostile clips, with none caught in a change. */
const SEED = 14;
const SETTLING_SECONDS = 3;
const FLOOR = Float32Array.of(-9, 0, -9, 0, 0, 9, 9, 0, -9);

/** One creature lives through the whole lesson, and is given its new file after each edit. */
export function giveLesson(lesson: Lesson, text: string, solver: Solver, nahual: JsonFile, rig: Rig): Frame[] {
  const decider: Decider = {
    create: () => null,
    decide: (intent) => void (intent.call = lesson.speaks ? { kind: 'chirp', loudness: 0 } : null),
  };
  let pupil = openPupil(solver, new TextEncoder().encode(text), lesson.file);
  let simulation = createSimulation(sceneOf(pupil, nahual, rig, decider), { seed: SEED });
  return lesson.steps.map((each) => {
    const { context, want, seconds = SETTLING_SECONDS } = each;
    const before = parametersOf(pupil);
    if (want) {
      pupil = addEdit(pupil, completed(pupil, { context, weights: want }));
      simulation = restoreSimulation(sceneOf(pupil, nahual, rig, decider), saveSimulation(simulation));
    }
    const [{ signals, body }] = simulation.creatures;
    const names = simulation.scene.species.get('nahual')?.signals ?? [];
    for (const name of pupil.network.context) signals[names.indexOf(name)] = context[name] ?? 0;
    for (let i = 0; i < seconds / STEP_SECONDS; i++) step(simulation);

    const after = parametersOf(pupil);
    const changed = Object.keys({ ...before, ...after }).filter((name) => before[name] !== after[name]);
    const learned = Object.fromEntries(changed.map((name) => [name, after[name] ?? 0]));
    return { ...each, weights: view(pupil, context), learned, motion: copyMotion(body.motion) };
  });
}

/** The Nahual's body and voice with the pupil's demeanour, and a trait for each context, which the lesson sets. */
function sceneOf({ bytes, file, network }: Pupil, nahual: JsonFile, rig: Rig, decider: Decider): Scene {
  const { body, voice } = readAs(nahual, creatureSchema);
  const taught = parseJson(bytes, file.name);
  const definition = creatureSchema.parse({
    version: 1,
    body,
    voice,
    traits: Object.fromEntries(network.context.map((name) => [name, [0, 0]])),
    demeanour: {
      ...readAs(taught, z.looseObject({ demeanour: z.looseObject({}) })).demeanour,
      signals: Object.fromEntries(network.context.map((name) => [name, name])),
    },
  });
  const place = { name: 'nahual', folder: '', library: null, warnings: [] };
  const species = compileSpecies(place, definition, rig, taught.report, { deciders: { nahual: decider } });
  taught.throwIfFaulty();
  const creatures = [{ id: 'pupil', species: 'nahual', position: [0, 0, 0], tethered: true }];
  const scene = sceneSchema.parse({ version: 1, scenery: 'none', creatures });
  return assembleScene(scene, 'lesson', [species], { solids: buildSolids(FLOOR) });
}
