import { vec3 } from 'gl-matrix';
import { expect, it } from 'vitest';
import { floorDistance, wrapAngle } from '../../../src/contracts/maths.ts';
import { directionOf } from '../../../src/expression/measure.ts';
import { bonePosition, createPosedBody } from '../../../src/expression/posed-body.ts';
import { createSimulation, receive, restoreSimulation, saveSimulation } from '../../../src/simulation/index.ts';
import { step, takeSnapshot } from '../../../src/simulation/index.ts';
import { figuresAt } from '../../../src/stage/visitors/figures.ts';
import { paletteOf } from '../../../src/stage/visitors/palettes.ts';
import { Puppet } from '../../../src/stage/visitors/puppet.ts';
import { MAX_VISITORS } from '../../../src/world/visitors.ts';
import { box, editedSpecies, FLOOR, sceneOf } from '../../support/worlds.ts';

const nahual = await editedSpecies(undefined, 'nahual');
const { rig } = nahual;
const puppet = new Puppet(rig);
const DAIS = box([-2, 0, -12], [2, 0.2, -6]);
const scene = sceneOf(nahual, { solids: [FLOOR, DAIS], creatures: [{ position: [14, 0, 14], tethered: true }] });
const AFAR = { id: null, head: { x: 50, z: 50 } };

const report = (visitor, body) => ({ type: 'body', visitor, left: null, right: null, heading: 0, ...body });

/** A snapshot for each step of one visitor, whose device reports `bodyAt(seconds)`. */
function film(seconds, bodyAt, simulation = createSimulation(scene, { seed: 1 })) {
  return Array.from({ length: seconds * 30 }, () => {
    receive(simulation, report('ana', bodyAt(simulation.step / 30)));
    step(simulation);
    return takeSnapshot(simulation);
  });
}

function posed(snapshot) {
  const [{ figure }] = figuresAt({ from: snapshot, to: snapshot, u: 0 }, AFAR);
  const body = createPosedBody(rig);
  const paws = puppet.pose(body, puppet.motionOf(figure, snapshot.step / 30), figure);
  const at = (bone) => bonePosition([0, 0, 0], body, rig.skeleton.names.indexOf(bone));
  return { figure, paws, at, forward: directionOf([0, 0, 0], body.matrices[rig.head], rig.headForward) };
}

it.each([
  ['strolls', 1.7, [0, 0.7]],
  ['walks', 1.3, [0, 1.5]],
  ['runs', 1.3, [0, 3.2]],
  ['sidesteps', 1.7, [1, 0]],
  ['backs up a step', 1.6, [0, -1.5]],
])('%s on feet that take turns and do not slide, and then stands still', (_, eyes, [x, z]) => {
  const frames = film(6, (t) => {
    // It gathers pace as on a flat screen.
    const going = Math.max(0, t - 0.5);
    const seconds = Math.min(going - 0.1 * (1 - Math.exp(-going / 0.1)), 3.5);
    const place = [x * seconds, -3 + z * seconds];
    return { head: [place[0], eyes + (place[1] < -6 ? 0.2 : 0), place[1]] };
  }).map(posed);
  const landings = [];
  ['LegFoot.L', 'LegFoot.R'].forEach((ankle, side) => {
    for (let i = 1; i < frames.length; i++) {
      const [was, is] = [frames[i - 1], frames[i]];
      if (is.figure.feet[side].air > 0) continue;
      if (was.figure.feet[side].air > 0) landings[i] = side;
      else expect(floorDistance(was.at(ankle), is.at(ankle)), `${ankle} in step ${i}`).toBeLessThan(0.02);
    }
  });
  expect(landings.slice(0, 120).flat().join('')).toMatch(/^1?(01){3,}0?$/);
  const last = frames.at(-1);
  expect(last.figure.feet).toEqual(frames.at(-10).figure.feet);
  expect(floorDistance(last.at('Head'), [3.5 * x, 0, -3 + 3.5 * z])).toBeLessThan(0.12);
  for (const { position } of last.figure.feet) expect(position[1]).toBeCloseTo(z < 0 ? 0.2 : 0, 2);
});

it("faces its visitor's way, crouches with them, and puts a paw where their hand is", () => {
  const hand = [0.45, 1.25, 0.2];
  const frames = film(5, (t) => ({
    head: [0, t < 3 ? 1.7 : 1.05, 0],
    heading: t < 0.5 ? 0 : Math.PI / 2,
    right: t > 1 && t < 3 ? hand : null,
  }));
  const [standing, crouched] = [posed(frames[85]), posed(frames.at(-1))];
  for (const { forward } of [standing, crouched])
    expect(Math.abs(wrapAngle(Math.atan2(forward[0], forward[2]) - Math.PI / 2))).toBeLessThan(0.1);
  expect(vec3.distance(standing.paws[1], hand)).toBeLessThan(0.1);
  expect(standing.at('Hand.L')[1]).toBeLessThan(1);
  expect(standing.at('Head')[1] - crouched.at('Head')[1]).toBeCloseTo(0.65, 1);
  expect(crouched.figure.stature).toBeGreaterThan(1.65);
});

it('is not drawn for its own visitor, thins out near the viewer, and does not cross the room when it teleports', () => {
  const frames = film(2, (t) => ({ head: [t < 1 ? 0 : 5, 1.6, 0] }));
  const seen = (i, viewer) => figuresAt({ from: frames[i], to: frames[i + 1], u: 0.5 }, viewer);
  expect(seen(20, { ...AFAR, id: 'ana' })).toEqual([]);
  const opacityFrom = (x) => seen(20, { id: 'bo', head: { x, z: -0.08 } })[0].opacity;
  expect([0, 0.5, 0.75, 1].map(opacityFrom)).toEqual([0, 0, expect.closeTo(0.5), 1]);
  expect(new Set(frames.slice(1).map((_, i) => seen(i, AFAR)[0].figure.position[0]))).toEqual(new Set([0, 5]));
});

it('goes on from a save in mid-stride, and from a save that has no figure', () => {
  const walking = (t) => ({ head: [t, 1.6, 0], heading: undefined });
  const simulation = createSimulation(scene, { seed: 1 });
  film(1, walking, simulation);
  const saved = JSON.parse(JSON.stringify(saveSimulation(simulation)));
  const figureAfter = (from) => film(1, walking, from).at(-1).visitors[0].figure;
  expect(figureAfter(restoreSimulation(scene, saved))).toEqual(figureAfter(simulation));
  delete saved.visitors[0].figure;
  expect(figureAfter(restoreSimulation(scene, saved)).heading).toBeCloseTo(Math.PI / 2, 0);
});

it('gives the first eight a coat each, and a full room a palette each', () => {
  const simulation = createSimulation(scene, { seed: 1 });
  for (let i = 0; i < MAX_VISITORS; i++) receive(simulation, report(`visitor-${i * i}`, { head: [0, 1.6, 0] }));
  step(simulation);
  const palettes = takeSnapshot(simulation).visitors.map(({ figure }) => paletteOf(figure.seat));
  expect(new Set(palettes.slice(0, 8).map(([coat]) => coat)).size).toBe(8);
  expect(new Set(palettes.map(String)).size).toBe(MAX_VISITORS);
});
