import { describe, expect, it } from 'vitest';
import { inspectCreature } from '../../src/simulation/index.ts';
import { sized } from '../support/sizes.ts';
import { bundledScene, degreesOff, run } from '../support/worlds.ts';

const lab = await bundledScene('lab');
const SEEDS = Array.from({ length: sized(2, 20) }, (_, i) => i + 1);
const stand = (head, at = 0, visitor = 'v1') => ({ at, visitor, head });
const clap = (at, visitor = 'v1', loudness = 0.9) => ({ at, visitor, loudness, for: 0.1 });

/** The trace, and a function from a time to the degrees by which the head then missed `point`. */
async function watching(point, options) {
  const misses = [];
  const result = await run(lab, { ...options, watch: ({ creatures }) => misses.push(degreesOff(creatures[0], point)) });
  return { ...result, worstMiss: (from, to) => Math.max(...misses.slice(30 * from - 1, 30 * to)) };
}

describe.each(SEEDS)('the Alebrije in the lab, with seed %i', (seed) => {
  it.each([
    [[2, 1.6, 4], 0],
    [[2, 1.6, 4], 3],
    [[2, 1.6, 4], 40],
    [[4, 1.6, 0], 0],
    [[-2, 1.9, 1], 0],
    [[0.5, 0.7, 1.6], 1],
  ])(
    'sees a visitor who comes to %j at %i s within 0.5 s, and points its head at them within 2 s',
    async (head, at) => {
      const { all, worstMiss } = await watching(head, { seed, steps: [stand(head, at)], seconds: at + 8 });
      expect(all('see')).toMatchObject([{ target: 'v1' }]);
      expect(all('see')[0].t).toBeLessThanOrEqual(at + 0.5);
      expect(worstMiss(at + 2, at + 8)).toBeLessThan(15);
    },
  );

  it('steps round to keep watching someone who walks behind it', async () => {
    const round = [
      [3, 1.6, 0],
      [2, 1.6, -2],
      [0, 1.6, -3],
    ].map((head, i) => ({ ...stand(head, 1 + 2 * i), over: 2 }));
    const { all, worstMiss } = await watching([0, 1.6, -3], {
      seed,
      steps: [stand([2, 1.6, 3]), ...round],
      seconds: 11,
    });
    expect(all('lose')).toEqual([]);
    expect(worstMiss(9, 11)).toBeLessThan(15);
    expect(all('state').at(-1).position).toEqual([0, expect.closeTo(0, 3), 0]);
  });

  it('loses a silent visitor behind the wall, and does the same wherever behind it they then stand', async () => {
    const hide = (spot) => [
      stand([2, 1.6, 4]),
      { ...stand([-3.5, 1.6, 3.5], 2), over: 4 },
      { ...stand(spot, 7), over: 1 },
    ];
    const runs = await Promise.all(
      [
        [-3.5, 1.6, 3.5],
        [-2.6, 1.2, 2.3],
        [-5.5, 1.8, 5],
      ].map((spot) => run(lab, { seed, steps: hide(spot), seconds: 90 })),
    );
    expect(runs[0].all('lose')).toMatchObject([{ target: 'v1', t: expect.closeTo(5.2, 0) }]);
    expect(runs[0].all('see')).toHaveLength(1);
    for (const other of runs.slice(1)) {
      expect(other.trace).toEqual(runs[0].trace);
      expect(other.simulation.creatures).toEqual(runs[0].simulation.creatures);
    }
  });

  it.each([[[0, 1.6, 3]], [[0, 1.6, -3]], [[3, 1.6, 0]], [[0.5, 1.2, 1]]])(
    'startles within 0.1 s at a clap from %j',
    async (head) => {
      const { all } = await run(lab, { seed, steps: [stand(head), clap(3)], seconds: 5 });
      expect(all('reflex')).toMatchObject([{ name: 'startle', source: 'v1', conditioned: false }]);
      expect(all('reflex')[0].t).toBeLessThanOrEqual(3.1);
    },
  );

  it('hears a clap through the wall, but too faintly to startle', async () => {
    const { all } = await run(lab, { seed, steps: [stand([-2, 1.6, 2.2]), clap(3)], seconds: 5 });
    expect(all('attend')).toMatchObject([{ target: 'v1' }]);
    expect([...all('reflex'), ...all('see')]).toEqual([]);
  });

  it.each([1, 2.8])('gets used to twenty claps from %f m, and startles again after a quiet minute', async (metres) => {
    const claps = Array.from({ length: 20 }, (_, i) => clap(2 + 1.5 * i));
    const { all } = await run(lab, { seed, steps: [stand([0, 1.6, metres]), ...claps, clap(91)], seconds: 92 });
    const startles = all('reflex', 'startle');
    const again = startles.pop();
    expect(startles[0].t).toBeLessThan(2.1);
    expect(startles.at(-1).t, 'the last startle of the series').toBeLessThan(17);
    expect(startles.at(-1).magnitude).toBeLessThan(startles[0].magnitude / 2);
    expect(again.t).toBeCloseTo(91, 1);
    expect(again.magnitude).toBeCloseTo(startles[0].magnitude, 1);
  });

  it.each([
    [[0, 1.6, -2.5], 5],
    [[-0.7, 1.6, -1], 8],
    [[1.5, 1.6, -2], 20],
  ])(
    'turns within a second to a clap from %j at %i s, and then goes back to whom it was watching',
    async (behind, at) => {
      const options = {
        seed,
        steps: [stand([2, 1.6, 4]), stand(behind, at - 1, 'v2'), clap(at, 'v2')],
        seconds: at + 7,
      };
      expect((await watching(behind, options)).worstMiss(at + 1, at + 1)).toBeLessThan(20);
      const { all, worstMiss } = await watching([2, 1.6, 4], options);
      expect(worstMiss(at + 3, at + 7)).toBeLessThan(15);
      expect(all('skill', 'watch')).toMatchObject([{ target: 'v1' }]);
    },
  );

  it('startles again after a quiet minute from further off than the claps that it got used to', async () => {
    const claps = Array.from({ length: 20 }, (_, i) => clap(2 + 1.5 * i));
    const steps = [stand([0, 1.6, 1]), ...claps, { ...stand([0, 1.6, 3], 40), over: 3 }, clap(91)];
    expect((await run(lab, { seed, steps, seconds: 92 })).all('reflex', 'startle').at(-1).t).toBeCloseTo(91, 1);
  });

  it('sees a newcomer behind a row of people, and hears a clap in a murmuring crowd', async () => {
    const crowd = Array.from({ length: 20 }, (_, i) => ({
      ...stand([0.2 * i, 1.6, 3], 0, `c${i}`),
      loudness: 0.1,
      for: 9,
    }));
    const { all } = await run(lab, { seed, steps: [...crowd.slice(0, 8), stand([2, 1.6, 4], 5)], seconds: 6 });
    expect(all('see').find(({ target }) => target === 'v1').t).toBeLessThan(5.5);
    const noisy = await run(lab, { seed, steps: [...crowd, stand([0, 1.6, -1], 4), clap(5)], seconds: 6 });
    expect(noisy.all('reflex')).toMatchObject([{ name: 'startle', source: 'v1' }]);
  });

  it('turns within a second to a clap from behind in the garden too, with others beside it', async () => {
    const garden = await bundledScene('garden');
    const here = stand([0, 1.6, 4.7]);
    const { simulation } = await run(garden, { seed, steps: [here], seconds: 14 });
    const [creature] = simulation.creatures;
    const { position, heading } = creature.body.motion;
    const behind = [position[0] - 2 * Math.sin(heading), 1.6, position[2] - 2 * Math.cos(heading)];
    let least = Infinity;
    const watch = () => (least = Math.min(least, degreesOff(creature, behind)));
    await run(garden, { simulation, steps: [here, stand(behind, 14, 'v2'), clap(14, 'v2')], seconds: 15, watch });
    expect(least).toBeLessThan(20);
  });

  it('tires of someone who does nothing, and is back as soon as they wave', async () => {
    const waves = [0, 1, 2, 3].map((i) => ({
      at: 42 + 0.4 * i,
      visitor: 'v1',
      rightHand: [i % 2 ? 0.7 : 0.1, 1.5, 2.6],
      over: 0.4,
    }));
    const steps = [stand([0, 1.6, 3]), ...waves, clap(42, 'v1', 0.4)];
    const { all } = await run(lab, { seed, steps, seconds: 45 });
    const [diversion] = all('skill').filter(({ name }) => name === 'look-around' || name === 'rest');
    expect(diversion.t).toBeGreaterThan(15);
    expect(diversion.t).toBeLessThan(42);
    expect(all('skill', 'watch').at(-1).t).toBeGreaterThan(42);
  });

  it('follows a hand that starts to move, and then the face again', async () => {
    const hand = [1.6, 0.9, 1.7];
    const steps = [
      { ...stand([0, 1.6, 2]), leftHand: [0.3, 1.2, 1.7] },
      { at: 5, visitor: 'v1', leftHand: hand, over: 1.5 },
    ];
    expect((await watching(hand, { seed, steps, seconds: 7 })).worstMiss(7, 7)).toBeLessThan(15);
    expect((await watching([0, 1.6, 2], { seed, steps, seconds: 10 })).worstMiss(10, 10)).toBeLessThan(15);
  });

  it('flinches and shrinks back from a lunge, and in time calms down', async () => {
    const steps = [stand([0, 1.6, 4]), { ...stand([0, 1.6, 1.3], 3), over: 0.7 }];
    const { all, simulation } = await run(lab, { seed, steps, seconds: 20 });
    expect(all('reflex')).toMatchObject([{ name: 'flinch', source: 'v1' }]);
    expect(all('skill', 'shrink-back')).toMatchObject([{ target: 'v1' }]);
    expect(inspectCreature(simulation, 'alebrije').skills).toMatchObject({
      'shrink-back': { running: false },
      watch: { running: true },
    });
  });

  it('takes neither a walk nor a teleport for a lunge', async () => {
    const steps = [
      stand([0, 1.6, 5]),
      { ...stand([0, 1.6, 1.2], 1), over: 2.7 },
      stand([0, 1.6, 5], 5),
      stand([0, 1.6, 1.2], 6),
    ];
    expect((await run(lab, { seed, steps, seconds: 8 })).all('reflex')).toEqual([]);
  });

  it('answers food with joy, and a shove with a stagger', async () => {
    const steps = [
      stand([0, 1.6, 1.5]),
      { at: 1, visitor: 'v1', do: 'feed' },
      { at: 4, visitor: 'v1', do: 'shove', to: 'alebrije' },
    ];
    expect((await run(lab, { seed, steps, seconds: 5 })).all('reflex').map(({ name }) => name)).toEqual([
      'joy',
      'stagger',
    ]);
  });
});
