// Runs the real Blender, so it is part of the long tests alone.
import { execFile } from 'node:child_process';
import { mkdtemp, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { parse } from 'jsonc-parser';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { findBlender } from '../../scripts/blender.js';
import { formatProblem } from '../../src/contracts/problems.ts';
import { bodySchema } from '../../src/expression/body-schema.ts';
import { restMotion } from '../../src/expression/motion.ts';
import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { buildBody } from '../../src/formats/load-body.ts';
import { loadScene } from '../../src/formats/load-scene.ts';
import { loadSpecies } from '../../src/formats/load-species.ts';
import { readModel } from '../../src/formats/model/read-model.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { skinVertices } from '../../src/stage/creatures/skin-vertices.ts';
import { jointsOf } from '../support/motion-meter.ts';
import { run } from '../support/worlds.ts';

const folder = await mkdtemp(join(tmpdir(), 'animus-blender-'));
afterAll(() => rm(folder, { recursive: true }));

const blender = (script, ...values) =>
  promisify(execFile)(findBlender(), [
    '-b',
    '--factory-startup',
    '--python-exit-code',
    '1',
    '--python',
    `tests/blender/${script}`,
    '--',
    ...values,
  ]);
const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

function showing(rig, name, weight) {
  const motion = restMotion(rig);
  return {
    ...motion,
    chains: motion.chains.map(() => [{ serial: 0, node: rig.nodeIndex.get(name), weight, share: 1 }]),
  };
}

describe('the Alebrije, into Blender and out again', () => {
  const MODEL = 'creatures/alebrije/alebrije.glb';
  const bundled = diskFiles('assets');
  const exported = {
    ...bundled,
    read: (path, most) => bundled.read(path === MODEL ? join(folder, 'alebrije.glb') : path, most),
  };
  const both = (load) => Promise.all([bundled, exported].map(load));
  const bothRigs = () => both(async (files) => (await loadSpecies(files, 'creatures/alebrije/creature.json')).rig);
  beforeAll(() => blender('round-trip.py', `assets/${MODEL}`, join(folder, 'alebrije.glb')));

  it('has the same nodes, chains and gaits, and no warning', async () => {
    const [before, after] = (await bothRigs()).map(({ nodes, skeleton, gaits, turn }) => ({
      nodes: Object.fromEntries(
        nodes.map(({ name, weights, chains, bones, additive, neutral }) => [
          name,
          { weights, chains, neutral: additive && neutral, bones: bones.map((bone) => skeleton.names[bone]).sort() },
        ]),
      ),
      gaits: [...gaits, turn].map(({ node, stride, footfalls }) => [
        nodes[node].name,
        stride.toFixed(3),
        footfalls.map(({ lands, stance }) => [lands.toFixed(3), stance.toFixed(3)]),
      ]),
    }));
    expect(after).toEqual(before);
    expect((await readModel(exported, MODEL)).warnings).toEqual([]);
  });

  it('has the same pictures on the same skin, within half a millimetre in every pose', async (test) => {
    const [models, rigs] = [await both((files) => readModel(files, MODEL)), await bothRigs()];
    const [pictures, others] = models.map(({ surfaces }) =>
      surfaces.images.map(({ bytes }) => Buffer.from(bytes).toString('base64')),
    );
    expect(others).toEqual(pictures);

    // Blender renumbers the vertices, so each is known by its place and its texel.
    const [keys, otherKeys] = models.map(({ parts }) =>
      parts.flatMap(({ positions, uvs: [uvs], material }) =>
        Array.from({ length: uvs.length / 2 }, (_, i) =>
          [
            material,
            ...[...positions.subarray(3 * i, 3 * i + 3)].map((value) => Math.round(value * 2 ** 14)),
            ...[...uvs.subarray(2 * i, 2 * i + 2)].map((value) => Math.round(value * 65535)),
          ].join(),
        ),
      ),
    );
    const vertexOf = new Map(keys.map((key, vertex) => [key, vertex]));
    expect(otherKeys.filter((key) => !vertexOf.has(key))).toEqual([]);
    let worst = 0;
    for (const { name, weights } of rigs[0].nodes)
      for (const weight of weights) {
        const [before, after] = rigs.map((rig, i) => {
          const body = createPosedBody(rig);
          poseBody(body, rig, showing(rig, name, weight));
          return skinVertices(models[i], body).flatMap((part) => [...part]);
        });
        const at = (places, vertex) => places.slice(3 * vertex, 3 * vertex + 3);
        const gap = Math.max(
          ...otherKeys.map((key, vertex) => apart(at(after, vertex), at(before, vertexOf.get(key)))),
        );
        expect(gap, `${name}@${weight}`).toBeLessThan(5e-4);
        worst = Math.max(worst, gap);
      }
    await test.annotate(`worst ${(1000 * worst).toFixed(4)} mm`);
  });

  it.for([
    ['lab', 30, undefined],
    ['garden', 30, 1],
  ])('does the same in a visit to the %s', async ([name, seconds, creatures], test) => {
    const { steps } = parse(await readFile('examples/first-meeting.json', 'utf8'));
    const [before, after] = await both(async (files) => {
      const scene = await loadScene(files, name);
      const { rig } = await loadSpecies(files, 'creatures/alebrije/creature.json');
      const inOrder = rig.skeleton.joints.toSorted((a, b) =>
        rig.skeleton.names[a].localeCompare(rig.skeleton.names[b]),
      );
      const places = [];
      const watch = ({ creatures: [{ body }] }) => {
        const joints = jointsOf(rig, body.motion);
        places.push(...inOrder.map((joint) => joints[joint]));
      };
      const { trace } = await run(scene, { steps, seconds, creatures, watch });
      return { places, events: trace.map(({ t, event, name: what }) => `${t} ${event} ${what}`) };
    });
    const worst = before.places.reduce((most, place, i) => Math.max(most, apart(place, after.places[i])), 0);
    await test.annotate(`${before.events.length} events, worst joint ${(1000 * worst).toFixed(3)} mm`);
    expect(before.events.length).toBeGreaterThan(10);
    expect(after.events).toEqual(before.events);
    expect(worst).toBeLessThan(0.005);
  });
});

it('gives the stalker back as a library that poses the bundled Alebrije as before, though its bones lie otherwise', async () => {
  const [bundled, path] = [diskFiles('assets'), 'creatures/alebrije/poses/stalker.glb'];
  await blender('round-trip.py', `assets/${path}`, join(folder, 'stalker.glb'));
  const exported = {
    ...bundled,
    read: (name, most) => bundled.read(name === path ? join(folder, 'stalker.glb') : name, most),
  };
  const body = bodySchema.parse(parse(await readFile('assets/creatures/alebrije/creature.json', 'utf8')).body);
  const model = await readModel(bundled, 'creatures/alebrije/alebrije.glb');
  const [before, after] = await Promise.all(
    [bundled, exported].map((files) =>
      buildBody({ files, folder: 'creatures/alebrije', body, model }, 'stalker.glb', expect.unreachable),
    ),
  );
  expect(after.warnings).toEqual([]);
  for (const { name, weights, chains } of before.rig.nodes) {
    expect(after.rig.nodes[after.rig.nodeIndex.get(name)], name).toMatchObject({ weights, chains });
    for (const weight of weights) {
      const [places, others] = [before, after].map(({ rig }) => jointsOf(rig, showing(rig, name, weight)));
      expect(Math.max(...places.map((place, joint) => apart(place, others[joint]))), `${name}@${weight}`).toBeLessThan(
        1e-3,
      );
    }
  }
});

describe('an export', () => {
  beforeAll(() => blender('slips.py', folder));
  const read = async (name) => {
    const { skeleton, poseSets, warnings } = await readModel(diskFiles(folder), `${name}.glb`);
    const sets = poseSets.toSorted((a, b) => a.name.localeCompare(b.name));
    return {
      nodes: sets.map((set) => `${set.name} ${set.weights}`),
      values: [skeleton.rest, ...sets.flatMap(({ poses }) => poses)].flatMap((pose) => [...pose]),
      said: warnings.map(formatProblem).join('\n'),
    };
  };

  it.for([
    ['clean', /^$/],
    ['no-sampling', /^$/],
    ['slider-up', /shape key "Smile"/],
    ['current-frame', /"Use Current Frame"/],
    ['current-frame-no-sampling', /"Use Current Frame"/],
    ['all-weights', /Limit Total/],
  ])('that is %s has the poses as they were made', async ([name, message]) => {
    const [clean, { nodes, values, said }] = await Promise.all(['clean', name].map(read));
    expect(nodes).toEqual(['Gaze 0,0.5,1', 'Sit 0', 'Tail 0,1']);
    expect(values).toEqual(clean.values.map((value) => expect.closeTo(value, 4)));
    expect(said).toMatch(message);
  });

  it.for([
    ['no-reset', 'switch on "Reset pose bones between actions"'],
    ['first-active', 'Clear Transform'],
    ['merged', '"Group by NLA Track"'],
    ['no-skin', '"Skinning"'],
  ])('that is %s is told of %s', async ([name, words]) => {
    expect((await read(name)).said).toContain(words);
  });
});
