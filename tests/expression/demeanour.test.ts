import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { copyMotion } from '../../src/expression/motion.ts';
import { parseJson, readAs } from '../../src/formats/json-file.ts';
import {
  createSimulation,
  inspectCreature,
  restoreSimulation,
  saveSimulation,
  step,
} from '../../src/simulation/index.ts';
import { compileSpecies, creatureSchema } from '../../src/simulation/species.ts';
import { exampleText, pupilOf, solved } from '../support/demeanours.ts';
import { jointsOf } from '../support/motion-meter.ts';
import { editedSpecies, ONE_SKILL, puppet, run, sceneOf } from '../support/worlds.ts';

const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);
const TETHERED = { creatures: [{ tethered: true }] };
const STANCES = ['FoldArms', 'Akimbo', 'Rebuff'];
const BEATS = ['BeatOpen', 'BeatChop', 'BeatFinger'];

const GESTURES = solved({
  ...parse(exampleText('gestures')).demeanour,
  signals: { badMood: 'temper', politics: 'topic' },
  edits: [
    { weights: { distant: 0, gesture: 0 } },
    { context: { badMood: 1 }, weights: { distant: 1 } },
    { context: { politics: 1 }, weights: { gesture: 1 } },
  ],
});

const nahual = await editedSpecies(undefined, 'nahual');

/** The Nahual's body with another mind, without the cost of reading its model again. */
function nahualWith(mind) {
  const text = JSON.stringify({ version: 1, body: nahual.body, ...ONE_SKILL, ...mind });
  const file = parseJson(new TextEncoder().encode(text), 'creature.json');
  const species = compileSpecies(nahual, readAs(file, creatureSchema), nahual.rig, file.report, {});
  file.throwIfFaulty();
  return species;
}

/** A Nahual that does nothing but what `update` says, with that demeanour as `change` leaves it. */
function pupil(change = () => undefined, update = () => undefined) {
  const demeanour = structuredClone(GESTURES);
  const traits = { temper: [0, 0], topic: [0, 0] };
  return puppet(nahualWith({ traits, demeanour: change(demeanour) ?? demeanour }), update);
}

/** The motion of each step, while `signalsAt(t)` sets the signals. */
async function perform(species, seconds, signalsAt, seed = 1) {
  const motions = [];
  const watch = ({ creatures: [{ signals, body }] }, t) => {
    for (const [name, value] of Object.entries(signalsAt(t))) signals[species.signals.indexOf(name)] = value;
    motions.push(copyMotion(body.motion));
  };
  const { simulation } = await run(sceneOf(species, TETHERED), { seconds, watch, seed });
  const weightOf = (motion, name) => motion.additives.find(({ node }) => species.rig.nodes[node].name === name).weight;
  const total = (names) => motions.map((motion) => names.reduce((sum, name) => sum + weightOf(motion, name), 0));
  return {
    simulation,
    motions,
    total,
    clips: (names) => motions.map((m) => names.find((name) => weightOf(m, name) > 0.7)),
  };
}

const changesIn = (list) => list.filter(Boolean).filter((item, i, all) => item !== all[i - 1]);

describe('a fault is told with its place', () => {
  it.each([
    [
      'variables.angry.sum[3][0]',
      '"angry" depends on itself: angry → angry',
      (d) => d.variables.angry.sum.push(['angry']),
    ],
    ['variables.distant.sum[1][0]', 'angry → distant → angry', (d) => d.variables.angry.sum.push(['distant'])],
    [
      'variables.distant.sum[4]',
      '"angry" and "dislike" both',
      (d) => d.variables.distant.sum.push(['angry', 2, 'dislike']),
    ],
    [
      'variables.pick.if',
      'depends on a parameter',
      (d) => (d.variables.pick = { if: 'angry', equals: 1, then: 1, else: 0 }),
    ],
    ['variables.pick', 'or all of "if"', (d) => (d.variables.pick = { if: 'atWork', then: 1, else: 0 })],
    ['outputs.gesture', 'depends on no parameter', (d) => (d.variables.gesture.sum = [['politics']])],
    ['variables.excited.sum[0][0]', 'Did you mean "politics"?', (d) => (d.variables.excited.sum[0][0] = 'politcs')],
    ['variables.angry', 'is taken already', (d) => d.context.push('angry')],
    ['kindOf.atWork', 'a kind of itself', (d) => (d.kindOf = { atWork: 'mistake', mistake: 'atWork' })],
    ['edits[1].context.mood', 'no context "mood"', (d) => (d.edits[1].context = { mood: 1 })],
    ['edits[1].weights.distant', 'on or off', (d) => (d.edits[1].weights.distant = 0.5)],
  ])('%s: %s', (path, words, change) => {
    const demeanour = structuredClone(GESTURES);
    change(demeanour);
    const open = () => pupilOf(JSON.stringify({ demeanour }));
    expect(open).toThrow(`(demeanour.${path}): `);
    expect(open).toThrow(words);
  });

  it('in what it is bound to', async () => {
    const loading = Promise.resolve().then(() =>
      pupil((d) => {
        d.signals = { badMood: 'tempre', work: 'topic' };
        d.motions = { distant: { clips: [{ Wave: 1 }], takes: ['arm'] } };
      }),
    );
    const { problems } = await loading.catch((error) => error);
    expect(problems.map(({ at }) => at.path.replace('demeanour.', ''))).toEqual([
      'signals.work',
      'signals.badMood',
      'motions.distant.takes[0]',
      'motions.distant.clips[0].Wave',
      'outputs.gesture',
    ]);
  });

  it.each([
    ['an edit', (d) => void (d.edits[1].weights.distant = 0)],
    ['the order of the edits', (d) => void d.edits.reverse()],
    ['a variable', (d) => void d.variables.angry.sum.pop()],
    ['a parameter', (d) => void (d.parameters[0].signed = true)],
    ['a solved value', (d) => void (d.solved.parameters.generalDistant = 1)],
    ['the lack of a solution', (d) => void delete d.solved],
  ])('when %s makes its parameters stale', (_, change) => {
    expect(() => pupil(change)).toThrow(/\(demeanour\.(solved|edits)\).*Run "animus teach"/);
  });

  it('but a note, a motion or the order of keys leaves them good', () => {
    const species = pupil((d) => {
      d.edits[0] = { weights: { gesture: 0, distant: 0 }, note: 'calm' };
      d.motions.distant = { pose: { Hunch: 1 } };
    });
    expect(species.manner.demeanour.parameters[0]).toBe(0.45);
  });
});

it('does not flicker while a context trembles about the threshold, and comes and goes without a pop', async () => {
  const species = pupil();
  const trembling = (t) => 0.5 + 0.2 * Math.sin(12 * t);
  const temperAt = (t) => (t < 3 ? trembling(t) : t < 6 ? 1 : t < 20 ? trembling(t) : 0);
  const { total, motions, clips } = await perform(species, 23, (t) => ({ temper: temperAt(t) }));
  const shown = total(STANCES);
  expect(Math.max(...shown.slice(0, 90))).toBe(0);
  expect(Math.min(...shown.slice(180, 600))).toBeGreaterThan(0.99);
  expect(shown.at(-1)).toBeLessThan(0.01);
  expect(changesIn(clips(STANCES)).length, 'it shifts its stance now and then').toBeGreaterThan(1);
  const joints = motions.map((motion) => jointsOf(species.rig, motion));
  const moves = joints.slice(1).map((now, i) => Math.max(...now.map((joint, bone) => apart(joint, joints[i][bone]))));
  expect(Math.max(...moves), 'metres in a step').toBeLessThan(0.06);
});

it('draws its clips by seed, and never the same one twice running', async () => {
  const species = pupil();
  const drawn = async (seed) => {
    const { clips } = await perform(species, 30, (t) => ({ temper: Number(t % 5 < 2.5) }), seed);
    return changesIn(clips(STANCES));
  };
  const first = await drawn(1);
  expect(first).toHaveLength(6);
  expect(await drawn(1)).toEqual(first);
  expect(await drawn(2)).not.toEqual(first);
});

it('beats with its voice, and lowers its hand when it falls silent', async () => {
  const speak = (intent, { elapsed }) => elapsed > 2 && elapsed < 6 && (intent.call = { kind: 'chirp', loudness: 0 });
  const { total } = await perform(pupil(undefined, speak), 9, () => ({ topic: 1 }));
  const raised = total(BEATS);
  expect(Math.max(...raised.slice(0, 60))).toBe(0);
  const talking = raised.slice(100, 180);
  expect(Math.min(...talking)).toBeGreaterThan(0.7);
  expect(talking.filter((weight, i) => weight > talking[i - 1] && weight > talking[i + 1]).length).toBeGreaterThan(3);
  expect(raised.at(-1)).toBeLessThan(0.01);
});

it('gives an arm to a wave or to a beat, and keeps the other folded', async () => {
  const wave = { owner: 'obey', node: 'Wave', weight: 0, seconds: 0.4, swing: 0, swingSeconds: 1 };
  const hands = async (update, signals) => {
    const species = pupil((d) => {
      d.motions.distant.clips.length = d.motions.gesture.clips.length = 1;
    }, update);
    const { motions } = await perform(species, 4, () => signals);
    const joints = jointsOf(species.rig, motions.at(-1));
    return ['Hand.L', 'Hand.R'].map((name) => joints[species.rig.skeleton.names.indexOf(name)]);
  };
  const folded = await hands(undefined, { temper: 1 });
  const busy = [(intent) => (intent.call = { kind: 'chirp', loudness: 0 }), (intent) => intent.poses.push(wave)];
  for (const [side, update] of busy.entries()) {
    const [alone, both] = [await hands(update, { topic: 1 }), await hands(update, { topic: 1, temper: 1 })];
    expect(apart(both[side], folded[side])).toBeGreaterThan(0.25);
    expect(apart(both[side], alone[side])).toBeLessThan(0.08);
    expect(apart(both[1 - side], folded[1 - side])).toBeLessThan(0.01);
  }
});

it('goes on from a save exactly, and from one made before it had a demeanour or with another', async () => {
  const species = pupil();
  const { simulation } = await perform(species, 1, () => ({ temper: 1 }));
  const carryOn = (from) => {
    for (let i = 0; i < 400; i++) step(from);
    return from.creatures[0].body;
  };
  const saved = JSON.stringify(saveSimulation(simulation));
  const restored = (to, save = JSON.parse(saved)) => restoreSimulation(sceneOf(to, TETHERED), save);
  expect(JSON.stringify(carryOn(restored(species)))).toBe(JSON.stringify(carryOn(simulation)));

  const hunched = pupil((d) =>
    solved({
      ...d,
      outputs: { distant: 'continuous' },
      motions: { distant: { pose: { Hunch: 1 } } },
      edits: [{ weights: { distant: 0.6 } }],
    }),
  );
  const plain = nahualWith({});
  const before = createSimulation(sceneOf(plain, TETHERED), { seed: 1 });
  expect(carryOn(before)).not.toHaveProperty('bearing');
  for (const save of [JSON.parse(saved), saveSimulation(before)]) {
    const { additives } = carryOn(restored(hunched, save)).motion;
    const moved = additives.filter(({ node, weight }) => Math.abs(weight - hunched.rig.nodes[node].neutral) > 1e-3);
    expect(moved.map(({ node, weight }) => [hunched.rig.nodes[node].name, weight])).toEqual([
      ['Hunch', expect.closeTo(0.6)],
    ]);
  }
});

it.each(['alebrije', 'nahual'])('the %s stands differently with one who fed it and one who shoved it', async (name) => {
  // Moods and small movements are left out, so that all the difference is its demeanour.
  const species = await editedSpecies(
    (file) => ({ ...file, moods: {}, life: {}, ...ONE_SKILL, agents: {}, training: undefined }),
    name,
  );
  puppet(species, () => undefined);
  const after = async (deed) => {
    const deeds = deed ? [1, 2.5, 4].map((at) => ({ at, visitor: 'v1', do: deed })) : [];
    const steps = [{ at: 0, visitor: 'v1', head: [0, 1.6, 2] }, ...deeds];
    const { simulation } = await run(sceneOf(species, TETHERED), { steps, seconds: 9 });
    const motion = { ...simulation.creatures[0].body.motion, position: [0, 0, 0], heading: 0, feet: [] };
    return {
      valence: inspectCreature(simulation, 'c0').signals['other.valence'],
      joints: jointsOf(species.rig, motion),
    };
  };
  const [friend, stranger, rival] = [await after('feed'), await after(), await after('shove')];
  expect(friend.valence).toBeGreaterThan(0.4);
  expect(rival.valence).toBeLessThan(-0.2);
  const farthest = (a, b) => Math.max(...a.joints.map((joint, bone) => apart(joint, b.joints[bone])));
  expect(farthest(friend, rival), 'metres').toBeGreaterThan(0.2);
  expect(Math.min(farthest(friend, stranger), farthest(rival, stranger)), 'metres').toBeGreaterThan(0.1);
});
