import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { parse } from 'jsonc-parser';
import { describe, expect, it } from 'vitest';
import { createSimulation, giveMemory, saveSimulation, takeMemory } from '../../src/simulation/index.ts';
import { roll } from '../../src/world/rolling.ts';
import { buildSolids } from '../../src/world/solids.ts';
import { sized } from '../support/sizes.ts';
import { box, bundledScene, editedSpecies, FLOOR, run, sceneOf } from '../support/worlds.ts';

const garden = await bundledScene('garden');
const SEEDS = Array.from({ length: sized(2, 12) }, (_, i) => i + 1);
const HERE = [0, 1.6, 4.5];
const thing = ({ things }, id) => things.find((each) => each.id === id);
const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);
const v1 = (at, step) => ({ at, visitor: 'v1', ...step });

describe.each(SEEDS)('in the garden, with seed %i', (seed) => {
  it.each([0.5, 1.3])('one creature comes and eats fruit held %f m up, and likes the giver', async (height) => {
    const steps = [v1(0, { head: HERE }), v1(2 + seed, { rightHand: [0.2, height, 4], take: 'fruit-1' })];
    const { all, simulation } = await run(garden, { seed, steps, seconds: 12 + seed });
    expect(all('reflex', 'joy')).toMatchObject([{ source: 'v1', conditioned: false }]);
    expect(thing(simulation, 'fruit-1')).toMatchObject({ size: 0, holder: null });
    expect(
      all('state').findLast(({ creature }) => creature === all('reflex', 'joy')[0].creature).regard.v1[0],
    ).toBeGreaterThan(0.2);
  });

  it('a thrown ball is fetched and dropped before the thrower, twice running', async () => {
    const game = (at, velocity) => [v1(at, { take: 'ball' }), v1(at + 2, { throw: velocity })];
    const steps = [v1(0, { head: HERE }), ...game(1, [0.3 * seed - 2, 3, -4]), ...game(28, [0.5, 2, -3])];
    const rests = [];
    const watch = (simulation, t) => (t === 27 || t === 54) && rests.push(structuredClone(thing(simulation, 'ball')));
    const { all } = await run(garden, { seed, steps, seconds: 54, watch });
    expect(all('skill', 'bring').length).toBeGreaterThanOrEqual(2);
    for (const { position, holder } of rests)
      expect([apart(position, HERE) < 2, holder], `at ${position}`).toEqual([true, null]);
  });

  it('it puts the ball back where it lay whenever the visitor was happy', async () => {
    const { steps } = parse(readFileSync('examples/cheering-up.json', 'utf8'));
    const spots = [];
    const watch = (simulation, t) => (t === 12 || t === 29) && spots.push([...thing(simulation, 'ball').position]);
    const { all, simulation } = await run(garden, { seed, steps, seconds: 70, creatures: 1, watch });
    expect(apart(...spots)).toBeGreaterThan(3);
    expect(all('skill', 'put-back')[0].t).toBeGreaterThan(30);
    expect(apart(thing(simulation, 'ball').position, spots[0])).toBeLessThan(0.45);

    const neverHappy = await run(garden, {
      seed,
      steps: steps.filter(({ features }) => features?.happy !== 1),
      seconds: 70,
      creatures: 1,
    });
    expect(apart(thing(neverHappy.simulation, 'ball').position, spots[1])).toBeLessThan(0.1);
  });
});

it('jumps for fruit that is held just out of reach, and not for what is far above it', async () => {
  const offer = async (height) => {
    let highest = 0;
    const steps = [v1(0, { head: HERE }), v1(1, { rightHand: [0.2, height, 4], take: 'fruit-1' })];
    const watch = ({ creatures }) => (highest = Math.max(highest, creatures[0].body.motion.lift));
    const { all } = await run(garden, { steps, seconds: 7, creatures: 1, watch });
    return [highest > 0.25, all('reflex', 'joy').length];
  };
  expect([await offer(1.3), await offer(1.95), await offer(2.6)]).toEqual([
    [false, 1],
    [true, 1],
    [false, 0],
  ]);
});

it('learns nothing of where a hidden visitor stands from the fruit that they left', async () => {
  const scene = sceneOf(await editedSpecies(), {
    solids: [FLOOR, box([-6, 0, 4], [-1, 3, 4.2])],
    things: [{ id: 'fruit', position: [0, 0.06, 5], radius: 0.06, features: { edible: 1 }, loose: {} }],
  });
  const leave = (head) => [
    v1(0, { head: [0, 1.6, 5], rightHand: [0, 0.5, 3], take: 'fruit' }),
    v1(0.3, { drop: true }),
    v1(0.5, { head, rightHand: null }),
  ];
  const [first, second] = await Promise.all(
    [
      [-3, 1.6, 5],
      [-5, 1.6, 4.5],
    ].map((head) => run(scene, { steps: leave(head), seconds: 6 })),
  );
  expect(first.all('reflex', 'joy')).toMatchObject([{ source: 'v1' }]);
  expect(second.simulation.creatures).toEqual(first.simulation.creatures);
});

it('still gets to know a newcomer when its dictionary is full of friends', async () => {
  const lab = await bundledScene('lab');
  const simulation = createSimulation(lab, { seed: 1 });
  await run(lab, { simulation, steps: [0, 1.5, 3].map((at) => v1(at, { do: 'feed' })), seconds: 4 });
  const memory = takeMemory(simulation);
  const [friend] = memory.creatures.alebrije.characters;
  memory.creatures.alebrije.characters = Array.from({ length: 256 }, (_, i) => ({ ...friend, id: `friend-${i}` }));
  giveMemory(simulation, memory);
  const steps = [
    { at: 5, visitor: 'other', head: [1, 1.6, 3] },
    ...[5, 7, 9].map((at) => ({ at, visitor: 'new', do: 'pet' })),
  ];
  const { regard } = (await run(lab, { simulation, steps, seconds: 10 })).all('state').at(-1);
  expect(regard.new[0]).toBeGreaterThan(0.4);
  expect(regard).toHaveProperty('other');
});

describe('a hand', () => {
  async function feltFrom(moves) {
    const steps = [v1(0, { head: [0.9, 1.6, 0.6], rightHand: [1.2, 0.6, 0] }), ...moves];
    const contacts = [];
    const scene = sceneOf(await editedSpecies(), { creatures: [{ tethered: true }] });
    const { all } = await run(scene, {
      steps,
      seconds: 6,
      watch: (simulation) => contacts.push(...simulation.contacts),
    });
    return { all, contacts, valence: all('state').at(-1).regard.v1[0] };
  }

  it('that moves gently on its back strokes it, and it leans in', async () => {
    const strokes = [3, 4, 5].map((at) => v1(at, { rightHand: [0.05, 0.65, at % 2 ? 0.2 : -0.2], over: 1 }));
    const { all, contacts, valence } = await feltFrom([v1(1, { rightHand: [0.1, 0.65, 0], over: 2 }), ...strokes]);
    expect([all('reflex').length, all('skill', 'lean').length > 0, valence > 0.4]).toEqual([0, true, true]);
    expect(contacts[0]).toMatchObject({ visitor: 'v1', hand: 'right' });
  });

  it('that arrives fast shoves it', async () => {
    const { all, valence } = await feltFrom([
      v1(1, { rightHand: [0, 0.6, 0], over: 0.4 }),
      v1(1.5, { rightHand: null }),
    ]);
    expect(all('reflex')).toMatchObject([{ name: 'stagger', source: 'v1' }]);
    expect(valence).toBeLessThan(0);
  });

  it('that waves greets it, but only where it can be seen', async () => {
    const valenceAfterWaveFrom = async (z) => {
      const waves = [1, 1.3, 1.6, 1.9].map((at, i) => v1(at, { rightHand: [i % 2 ? 0.2 : 0.6, 1.6, z], over: 0.3 }));
      const scene = sceneOf(await editedSpecies(), { creatures: [{ tethered: true }] });
      return (
        await run(scene, { steps: [v1(0, { head: [0, 1.6, z], rightHand: [0.2, 1.6, z] }), ...waves], seconds: 3 })
      )
        .all('state')
        .at(-1).regard.v1?.[0];
    };
    expect(await valenceAfterWaveFrom(3)).toBeGreaterThan(0.15);
    expect(await valenceAfterWaveFrom(-6)).toBeUndefined();
  });
});

it('brings eaten fruit back, and a ball that went over the wall', async () => {
  const steps = [
    v1(0, { head: HERE, take: 'ball' }),
    v1(1, { throw: [0, 14, 6] }),
    v1(2, { take: 'fruit-1' }),
    v1(14, { leave: true }),
  ];
  const { all, simulation } = await run(garden, { steps, seconds: 36, creatures: 1 });
  expect(all('reflex', 'joy')).toHaveLength(1);
  for (const id of ['ball', 'fruit-1'])
    expect(thing(simulation, id)).toMatchObject({
      size: 1,
      position: garden.things.find((each) => each.id === id).position,
    });
});

it('keeps a ball inside a closed room of thin walls, however it is thrown, until it comes to rest on the floor', () => {
  const solids = buildSolids(Float32Array.from([...FLOOR, ...box([-2, -0.1, -2], [2, 3, 2])]));
  const speed = fc.double({ min: -40, max: 40, noNaN: true });
  const property = fc.property(fc.tuple(speed, speed, speed), (velocity) => {
    const ball = { position: [0, 1, 0], velocity, rotation: [0, 0, 0, 1], isResting: false };
    for (let i = 0; i < 900 && !ball.isResting; i++) roll(ball, 0.06, { bounce: 0.6, drag: 1.2 }, solids, 1 / 30);
    expect([ball.isResting, Math.abs(ball.position[0]) < 2, Math.abs(ball.position[2]) < 2]).toEqual([
      true,
      true,
      true,
    ]);
    expect(ball.position[1]).toBeCloseTo(0.06, 3);
  });
  fc.assert(property, { seed: 1, numRuns: sized(30, 300) });
});

it('has twelve gatherers each pick up meteorites and take them to the ring, round after round', async () => {
  const scene = await bundledScene('meteorites');
  const [carriers, delivered] = [new Map(), new Map()];
  const watch = ({ things }) => {
    for (const { id, holder, position } of things) {
      const before = carriers.get(id);
      if (before && !holder && apart(position, [0, 0, 0]) < 2.5)
        delivered.set(before, (delivered.get(before) ?? 0) + 1);
      carriers.set(id, holder?.creature);
    }
  };
  await run(scene, { seconds: sized(150, 600), watch });
  expect(scene.creatures).toHaveLength(12);
  expect(
    Math.min(...scene.creatures.map(({ id }) => delivered.get(id) ?? 0)),
    JSON.stringify([...delivered]),
  ).toBeGreaterThanOrEqual(sized(2, 10));
});

it('keeps its memory bounded while a thousand visitors pass, and forgets its friend last', async () => {
  const passing = Array.from({ length: 1000 }, (_, i) => [
    { at: 10 + i / 2, visitor: `v${i}`, head: [(i % 5) - 2, 1.6, 2], loudness: 0.5 },
    { at: 10.4 + i / 2, visitor: `v${i}`, do: 'feed' },
    { at: 11 + i / 2, visitor: `v${i}`, leave: true },
  ]).flat();
  const kindness = [1, 3, 5].map((at) => ({ at, visitor: 'friend', head: [0, 1.6, 2], do: 'feed' }));
  const sizes = [];
  const watch = (simulation, t) => t % 100 === 0 && sizes.push(JSON.stringify(saveSimulation(simulation)).length);
  const { simulation } = await run(await bundledScene('lab'), {
    steps: [...kindness, { at: 8, visitor: 'friend', leave: true }, ...passing],
    seconds: 510,
    watch,
  });
  const { characters, conditioning, events } = takeMemory(simulation).creatures.alebrije;
  expect([characters.length, conditioning.length, events.events.length]).toEqual([256, 32, 600]);
  expect(characters.map(({ id }) => id)).toContain('friend');
  expect(sizes.at(-1)).toBeLessThan(1.05 * sizes.at(-2));
});
