// What any rig must be able to do once it has been brought to life.
import { expect } from 'vitest';
import { outlineOf, measureFlesh } from '../../src/authoring/flesh.ts';
import { posedAlone } from '../../src/expression/measure.ts';
import { footMeter } from './motion-meter.ts';
import { degreesOff, run } from './worlds.ts';

const HERE = [0, 1.6, 4.5];
const v1 = (at, step) => ({ at, visitor: 'v1', ...step });
const apart = (a, b) => Math.hypot(a[0] - b[0], a[2] - b[2]);

export async function expectToWatch(lab) {
  for (const head of [
    [2, 1.6, 2.5],
    [-3, 1.6, 0.5],
  ]) {
    const { simulation } = await run(lab, { steps: [v1(0, { head })], seconds: 3 });
    expect(degreesOff(simulation.creatures[0], head), `degrees off a visitor at ${head}`).toBeLessThan(10);
  }
}

export async function expectToEat(garden, height, seed = 1) {
  const steps = [v1(0, { head: HERE }), v1(1, { rightHand: [0.2, height, 4], take: 'fruit-1' })];
  const { all } = await run(garden, { seed, creatures: 1, steps, seconds: 8 });
  expect(all('reflex', 'joy'), `fruit held ${height} m up`).toMatchObject([{ source: 'v1' }]);
}

/** Its planted feet stay put all the while. */
export async function expectToFetch(garden, seed = 1) {
  const [{ rig }] = garden.species.values();
  const meter = footMeter(rig, garden.solids);
  const steps = [v1(0, { head: HERE }), v1(1, { take: 'ball' }), v1(3, { throw: [0.3 * seed - 2, 3, -4] })];
  const watch = ({ creatures }, t) => meter.watch(creatures[0].body.motion, t);
  const { simulation, all } = await run(garden, { seed, creatures: 1, steps, seconds: 26, watch });
  const ball = simulation.things.find(({ id }) => id === 'ball');
  expect([all('skill', 'bring').length > 0, apart(ball.position, HERE) < 2, ball.holder]).toEqual([true, true, null]);
  expect(Math.max(meter.drift, meter.gap), meter.worst).toBeLessThan(0.02);
}

/** Every stand-in moves some of the surface by a centimetre or so, and none puts it far into the floor. */
export function expectSoundStandIns({ rig }, model) {
  const flesh = measureFlesh(model);
  const surfaceOf = (body) => outlineOf(flesh, body, rig.whole.bones);
  const standing = surfaceOf(posedAlone(rig));
  const floor = Math.min(0, ...standing.map(([, y]) => y));
  const made = rig.nodes.filter(({ name, provenance }) => provenance?.status === 'made' && name !== 'Stance');
  expect(made.length).toBeGreaterThan(15);
  for (const { name, weights, morphs } of made) {
    const surfaces = weights.map((weight) => surfaceOf(posedAlone(rig, rig.nodeIndex.get(name), weight)));
    const moves = surfaces.flatMap((points) =>
      points.map((point, i) => Math.hypot(...point.map((x, k) => x - standing[i][k]))),
    );
    if (morphs.length === 0)
      expect(Math.max(...moves), `${name} shows`).toBeGreaterThan(name === 'Breath' || name === 'Idle' ? 0.002 : 0.01);
    expect(floor - Math.min(...surfaces.flat().map(([, y]) => y)), `${name} under the floor`).toBeLessThan(0.12);
  }
}
