import { describe, expect, it } from 'vitest';
import { readMemory, writeMemory } from '../../src/formats/memory-file.ts';
import { createSimulation, giveMemory, inspectCreature, takeMemory } from '../../src/simulation/index.ts';
import { sized } from '../support/sizes.ts';
import { trainToSit } from '../support/trainer.ts';
import { bundledScene, editedSpecies, run, sceneOf } from '../support/worlds.ts';

const alebrije = await editedSpecies();
const BELL = { id: 'bell', position: [1.5, 1, 1.5], rings: { loudness: 0.6 } };
const yard = sceneOf(alebrije, { creatures: [{ tethered: true }], things: [BELL] });
const stand = (visitor, head, at = 0) => ({ at, visitor, head });
const ring = (at, visitor = 'v1') => ({ at, visitor, work: 'bell' });
const pairings = (count) =>
  Array.from({ length: count }, (_, i) => [ring(2 + 6 * i), { at: 2.8 + 6 * i, visitor: 'v1', do: 'feed' }]).flat();
const learnedJoys = ({ all }, after = 0) =>
  all('reflex', 'joy').filter(({ conditioned, t }) => conditioned && t > after);

describe('a bell that is rung before each feeding', () => {
  const both = [stand('v1', [0, 1.6, 2]), stand('v2', [-1, 1.6, 2])];

  it('brings a weaker joy by itself, which is credited to the ringer and wears out', async () => {
    const result = await run(yard, {
      steps: [...both, ...pairings(5), ...Array.from({ length: 10 }, (_, i) => ring(40 + 6 * i))],
      seconds: 100,
    });
    expect(learnedJoys(result, 39)).toMatchObject(
      [0.458, 0.389, 0.331].map((size) => ({ source: 'v1', magnitude: expect.closeTo(size, 2) })),
    );
    expect(result.all('reflex', 'joy').filter(({ conditioned }) => !conditioned)).toMatchObject(
      Array(5).fill({ magnitude: 1 }),
    );
  });

  it('means nothing after two pairings, and a clap never does', async () => {
    expect(learnedJoys(await run(yard, { steps: [...both, ...pairings(2), ring(20)], seconds: 22 }))).toEqual([]);
    expect(
      learnedJoys(
        await run(yard, { steps: [...both, ...pairings(5), { at: 40, visitor: 'v1', loudness: 0.6 }], seconds: 42 }),
        39,
      ),
    ).toEqual([]);
  });

  it('works more weakly for the next visitor, who wears it out only for themself', async () => {
    const steps = [...both, ...pairings(5), ...[40, 46, 52, 58, 64].map((at) => ring(at, 'v2')), ring(70)];
    const joys = learnedJoys(await run(yard, { steps, seconds: 72 }), 39);
    expect(joys.map(({ source }) => source)).toEqual(['v2', 'v2', 'v2', 'v1']);
    expect(joys[0].magnitude).toBeCloseTo(0.6 * joys[3].magnitude, 3);
  });

  it('is still known, with the visitor, by a mind that has since been edited', async () => {
    const trained = await run(yard, { steps: [...both, ...pairings(5)], seconds: 32 });
    const bytes = writeMemory(takeMemory(trained.simulation));
    const edited = await editedSpecies((mind) => {
      mind.reflexes = Object.fromEntries(Object.entries(mind.reflexes).reverse());
      mind.senses.features = { heartRate: {}, ...mind.senses.features };
      delete mind.skills.beg;
    });
    const scene = sceneOf(edited, { creatures: [{ tethered: true }], things: [BELL] });
    const simulation = createSimulation(scene, { seed: 9 });
    giveMemory(simulation, readMemory(bytes, 'memory.json'));
    const later = await run(scene, { simulation, steps: [...both, ring(2)], seconds: 3 });
    expect(learnedJoys(later)).toMatchObject([{ magnitude: expect.closeTo(0.458, 2) }]);
    expect(later.all('state')[0].regard.v1).toEqual(trained.all('state').at(-1).regard.v1);
  });
});

describe.each(sized([1], [1, 2, 3, 4, 5]))('a lantern on the floor, with seed %i', (seed) => {
  const lantern = { id: 'lantern', position: [0.3, 0.13, 2.5], radius: 0.13, hot: true, loose: { returns: 1000 } };
  const scene = sceneOf(alebrije, { things: [lantern] });
  const distance = ({ creatures: [{ body }], things: [{ position }] }) =>
    Math.hypot(body.motion.position[0] - position[0], body.motion.position[2] - position[2]);
  const putOut = (at) => [
    { at, visitor: 'keeper', head: [0, 1.6, -4], work: 'lantern' },
    { at: at + 0.2, visitor: 'keeper', leave: true },
  ];

  /** Leaves it alone with the cold lantern for a while, and then has someone hold that out to it. */
  async function afterwards(simulation) {
    let nearest = Infinity;
    await run(scene, { simulation, steps: putOut(30).slice(0, simulation.things[0].hot ? 2 : 0), seconds: 32 });
    const alone = await run(scene, {
      simulation,
      seconds: 150,
      watch: () => (nearest = Math.min(nearest, distance(simulation))),
    });
    const [x, , z] = simulation.creatures[0].body.motion.position;
    const { heading } = simulation.creatures[0].body.motion;
    const ahead = (metres, y) => [x + metres * Math.sin(heading), y, z + metres * Math.cos(heading)];
    const [lx, , lz] = simulation.things[0].position;
    const steps = [
      { at: 150, visitor: 'v1', head: [lx, 1.6, lz], take: 'lantern' },
      { at: 150.1, visitor: 'v1', head: ahead(2.2, 1.6), rightHand: ahead(2, 0.6) },
      { at: 150.3, visitor: 'v1', rightHand: ahead(0.5, 0.6), over: 0.8 },
    ];
    const offered = await run(scene, { simulation, steps, seconds: 152 });
    return { nearest, pawed: alone.all('skill', 'paw').length, flinches: offered.all('reflex', 'burn') };
  }

  it('burns the paw that touches it, which is pulled back; then it is avoided, and flinched from even when cold', async () => {
    const feet = [];
    const watch = ({ creatures: [{ body }] }) =>
      feet.push(structuredClone(body.motion.feet.map(({ position }) => position)));
    const { all, simulation } = await run(scene, { seed, seconds: 30, watch });
    const burn = all('reflex', 'burn').filter(({ conditioned }) => !conditioned);
    expect(burn).toMatchObject([{ source: 'lantern', magnitude: 1 }]);
    const [touching, pulled] = [-1, 12].map((steps) => feet[Math.round(30 * burn[0].t) + steps]);
    const gaps = (pose) => pose.map((foot) => Math.hypot(...foot.map((value, axis) => value - lantern.position[axis])));
    const paw = gaps(touching).indexOf(Math.min(...gaps(touching)));
    expect(gaps(pulled)[paw] - gaps(touching)[paw]).toBeGreaterThan(0.15);
    expect(pulled.map(([, y]) => y > 0.05)).toEqual(pulled.map((_, i) => i === paw));

    const { nearest, pawed, flinches } = await afterwards(simulation);
    expect([nearest > 1.1, pawed], `it came within ${nearest} m`).toEqual([true, 0]);
    expect(flinches).toMatchObject([{ source: 'lantern', conditioned: true }]);
  });

  it('holds no fear for a twin that found it cold', async () => {
    const { simulation, all } = await run(scene, { seed, steps: putOut(0), seconds: 30 });
    expect(all('skill', 'paw').length).toBeGreaterThan(0);
    const { nearest, flinches } = await afterwards(simulation);
    expect(nearest).toBeLessThan(1.1);
    expect([...all('reflex', 'burn'), ...flinches]).toEqual([]);
  });
});

it.each(sized([-2.2, 0.9], [-3, -2.2, -1.4, -0.6, 0.1, 0.9, 1.7, 2.5]))(
  'one that stands over a hot lantern by a wall, heading %f, hops clear instead of burning for ever',
  async (heading) => {
    const garden = await bundledScene('garden');
    const chispa = { ...garden.creatures[0], position: [3.6, 0, 3.2], headingDegrees: (heading * 180) / Math.PI };
    const { all, simulation } = await run({ ...garden, creatures: [chispa] }, { seconds: 12 });
    const [x, , z] = simulation.creatures[0].body.motion.position;
    expect(all('reflex', 'burn').filter(({ conditioned }) => !conditioned).length).toBeLessThanOrEqual(3);
    expect(Math.hypot(x - 3.4, z - 2.9)).toBeGreaterThan(1);
  },
);

it('sits on one sound within 15 rewards, and not on another, in at least four fifths of seeds', async () => {
  const seeds = Array.from({ length: sized(5, 20) }, (_, i) => i + 1);
  const [whistle, hum] = [
    [0, 0, 0, 0, 8, 30, 12, 0],
    [12, 30, 20, 5, 0, 0, 0, 0],
  ];
  const lab = await bundledScene('lab');
  const results = seeds.map((seed) => trainToSit(createSimulation(lab, { seed }), whistle, hum));
  const trained = results.filter(
    ({ rewards, sitsOnCue, sitsOnOther }) => rewards <= 15 && sitsOnCue === 5 && sitsOnOther === 0,
  );
  expect(trained.length, JSON.stringify(results)).toBeGreaterThanOrEqual(0.8 * seeds.length);
});

it('can be taught the same trick by the next visitor, on a sound of their own', async () => {
  const simulation = createSimulation(await bundledScene('lab'), { seed: 1 });
  const sounds = [
    [0, 0, 0, 0, 8, 30, 12, 0],
    [12, 30, 20, 5, 0, 0, 0, 0],
    [0, 0, 10, 30, 10, 0, 0, 0],
  ];
  expect(trainToSit(simulation, sounds[0], sounds[2], 'first')).toMatchObject({ sitsOnCue: 5 });
  expect(trainToSit(simulation, sounds[1], sounds[2], 'second')).toMatchObject({ sitsOnCue: 5, sitsOnOther: 0 });
});

describe('begging', () => {
  const hungry = (frozen) =>
    editedSpecies((mind) => {
      mind.drivers.hunger.initial = 0.8;
      mind.skills.beg.learns = !frozen;
      delete mind.agents.tedium;
      delete mind.agents.wakefulness;
    });
  async function beg(frozen) {
    const result = await run(sceneOf(await hungry(frozen), { creatures: [{ tethered: true }] }), {
      steps: [stand('v1', [0, 1.6, 2])],
      seconds: 300,
    });
    return { ...result, likeliness: inspectCreature(result.simulation, 'c0').skills.beg.likeliness['food.held'] };
  }

  it('grows unlikely when it never works, unless the author has frozen that', async () => {
    expect((await beg(false)).likeliness).toBeLessThan(0.1);
    expect((await beg(true)).likeliness).toBe(0.8);
  });
});

it('gives up a skill that never works for one that does, whose likeliness grows', async () => {
  const mind = {
    drivers: { thirst: { initial: 1, min: 0, max: 1, rate: 0.05 } },
    agents: { quench: { while: ['skill.drink'], add: { thirst: -0.3 } } },
    goals: { water: { condition: ['!thirst'] } },
    skills: {
      wish: { effects: { '!thirst': 0.9 }, uses: { gaze: 1 }, lasts: [3, 3] },
      drink: { effects: { '!thirst': 0.3 }, uses: { gaze: 1 }, lasts: [3, 3], rests: [5, 5] },
    },
  };
  async function drinking(frozen) {
    const species = await editedSpecies(({ version, body }) => ({
      version,
      body,
      ...mind,
      skills: { ...mind.skills, drink: { ...mind.skills.drink, pre: ['thirst'] } },
      learning: { frozen },
    }));
    const { simulation } = await run(sceneOf(species, { creatures: [{ tethered: true }] }), { seconds: 120 });
    const { wish, drink } = inspectCreature(simulation, 'c0').skills;
    return [wish.likeliness['!thirst'], drink.likeliness['!thirst']];
  }
  const [wish, drink] = await drinking(false);
  expect(wish).toBeLessThan(0.1);
  expect(drink).toBeGreaterThan(0.8);
  expect(await drinking(true)).toEqual([0.9, 0.3]);
});
