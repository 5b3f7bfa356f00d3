import { validateBytes } from 'gltf-validator';
import { parse } from 'jsonc-parser';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { restMotion } from '../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { loadScene } from '../../src/formats/load-scene.ts';
import { readModel } from '../../src/formats/model/read-model.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { skinVertices } from '../../src/stage/creatures/skin-vertices.ts';
import { alebrije } from '../../tools/creatures/alebrije/species.ts';
import { buildLibraries } from '../../tools/sculpt/build.ts';
import { sized } from '../support/sizes.ts';
import { COURSES, walkCourse } from '../support/walks.ts';
import { editedSpecies, ONE_SKILL, run } from '../support/worlds.ts';

const LIBRARY = 'creatures/alebrije/poses/stalker.glb';
const stalking = (definition) => ({ ...definition, body: { ...definition.body, library: 'stalker.glb' } });
const stalker = await editedSpecies(({ version, body, life, voice }) =>
  stalking({ version, body, life, voice, ...ONE_SKILL }),
);

describe("the Alebrije's stalker library", () => {
  it('is a small, valid file of poses alone, and what the program builds', async () => {
    const bytes = readFileSync(`assets/${LIBRARY}`);
    expect(bytes.equals((await buildLibraries(alebrije)).get('stalker')), 'Run `npm run sculpt`.').toBe(true);
    expect(bytes.length).toBeLessThan(350_000);
    expect((await validateBytes(new Uint8Array(bytes))).issues.messages.filter(({ severity }) => severity < 2)).toEqual(
      [],
    );
    expect([(await readModel(diskFiles('assets'), LIBRARY)).parts, stalker.warnings]).toEqual([[], []]);
  });

  it('carries its head half as high, and neither sinks into the floor nor tears in any pose', async () => {
    const { rig } = stalker;
    expect(rig.height).toBeLessThan(0.5);
    const model = await readModel(diskFiles('assets'), 'creatures/alebrije/alebrije.glb');
    const [{ triangles, positions }] = model.parts;
    const edge = (places, i) => {
      const [a, b] = [3 * triangles[i], 3 * triangles[i % 3 === 2 ? i - 2 : i + 1]];
      return Math.sqrt(
        (places[a] - places[b]) ** 2 + (places[a + 1] - places[b + 1]) ** 2 + (places[a + 2] - places[b + 2]) ** 2,
      );
    };
    const modelled = Float32Array.from(triangles, (_, i) => edge(positions, i));
    const body = createPosedBody(rig);
    const faults = rig.nodes.flatMap(({ name, weights }, node) =>
      sized([weights.at(-1)], weights).flatMap((weight) => {
        const motion = restMotion(rig);
        poseBody(body, rig, { ...motion, chains: motion.chains.map(() => [{ serial: 0, node, weight, share: 1 }]) });
        const [places] = skinVertices(model, body);
        let [depth, growth] = [0, 0];
        for (let at = 1; at < places.length; at += 3) depth = Math.max(depth, -places[at]);
        for (let i = 0; i < modelled.length; i++) growth = Math.max(growth, edge(places, i) - modelled[i]);
        return depth > 0.005 || growth > 0.07
          ? [`${name}@${weight} sinks ${depth.toFixed(3)} m and pulls an edge ${growth.toFixed(3)} m`]
          : [];
      }),
    );
    expect(faults).toEqual([]);
  });

  const courses = sized(['a 15 cm step'], Object.keys(COURSES));
  it.each(courses.flatMap((course) => sized([1.5], [0.3, 0.55, 1, 1.5, 1.8]).map((speed) => [course, speed])))(
    'keeps its planted feet still and on the ground: %s, at %f m/s',
    async (course, speed) => {
      const { meter, reached } = await walkCourse(stalker, COURSES[course], speed);
      expect(reached).toBe(COURSES[course].goals.length);
      expect(meter.plantedShare).toBeGreaterThan(0.4);
      expect(meter.drift, meter.worst).toBeLessThan(0.02);
      expect(meter.gap, meter.worst).toBeLessThan(0.02);
    },
  );
});

describe('a stalker in the garden', async () => {
  const [files, path] = [diskFiles('assets'), 'creatures/alebrije/creature.json'];
  const edited = Buffer.from(JSON.stringify(stalking(parse(readFileSync(`assets/${path}`, 'utf8')))));
  const garden = await loadScene(
    { ...files, read: async (name, most) => (name === path ? edited : files.read(name, most)) },
    'garden',
  );
  const HERE = [0, 1.6, 4.5];
  const v1 = (at, step) => ({ at, visitor: 'v1', ...step });
  const thing = ({ things }, id) => things.find((each) => each.id === id);
  const seeds = sized([1], [1, 2, 3, 4]);

  it.each(seeds.flatMap((seed) => sized([1.3], [0.5, 1.3]).map((height) => [height, seed])))(
    'eats fruit held %f m up, with seed %i',
    async (height, seed) => {
      const steps = [v1(0, { head: HERE }), v1(2 + seed, { rightHand: [0.2, height, 4], take: 'fruit-1' })];
      const { simulation } = await run(garden, { seed, steps, seconds: 12 + seed });
      expect(thing(simulation, 'fruit-1')).toMatchObject({ size: 0, holder: null });
    },
  );

  it.each(seeds)('fetches a ball, with seed %i', async (seed) => {
    const steps = [v1(0, { head: HERE }), v1(1, { take: 'ball' }), v1(3, { throw: [0.3 * seed - 2, 3, -4] })];
    const { all, simulation } = await run(garden, { seed, steps, seconds: 27 });
    const { position, holder } = thing(simulation, 'ball');
    expect(all('skill', 'bring')).not.toEqual([]);
    expect([Math.hypot(position[0] - HERE[0], position[2] - HERE[2]) < 2, holder]).toEqual([true, null]);
  });
});
