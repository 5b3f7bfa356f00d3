import { readFileSync } from 'node:fs';
import { parse } from 'jsonc-parser';
import { BoxGeometry } from 'three';
import { parseJson } from '../../src/formats/json-file.ts';
import { loadScene } from '../../src/formats/load-scene.ts';
import { loadSpecies } from '../../src/formats/load-species.ts';
import { readVisit } from '../../src/formats/read-visit.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { command, createSimulation, receive, step } from '../../src/simulation/index.ts';
import { assembleScene, sceneSchema } from '../../src/simulation/scene.ts';
import { directVisit, playVisit } from '../../src/visit/player.ts';
import { buildSolids } from '../../src/world/solids.ts';

const scenes = new Map();
const bytesOf = (value) => new TextEncoder().encode(JSON.stringify(value));

export function bundledScene(name) {
  if (!scenes.has(name)) scenes.set(name, loadScene(diskFiles('assets'), name));
  return scenes.get(name);
}

/** A bundled species, after `edit` has changed its file or given another. */
export function editedSpecies(edit = () => undefined, name = 'alebrije', { catalogue } = {}) {
  const path = `creatures/${name}/creature.json`;
  const definition = parse(readFileSync(`assets/${path}`, 'utf8'));
  const edited = edit(definition) ?? definition;
  const own = { [path]: bytesOf(catalogue ? { ...edited, behaviours: ['test.xml'] } : edited) };
  if (catalogue) own[`creatures/${name}/test.xml`] = new TextEncoder().encode(catalogue);
  const files = diskFiles('assets');
  return loadSpecies({ ...files, read: async (wanted, most) => own[wanted] ?? files.read(wanted, most) }, path);
}

/** A mind that does nothing but one skill, whose action is yet to be given by `puppet`. */
export const ONE_SKILL = {
  goals: { any: { condition: ['!self.blocked', 'food'] } },
  skills: { obey: { effects: { food: 1 }, learns: false } },
};

/** Has each cycle of a `ONE_SKILL` species call `update(intent, context)`. */
export function puppet(species, update) {
  species.mind.skills[0].actions = [{ name: 'obey', update: (intent, _memory, context) => update(intent, context) }];
  return species;
}

/** The triangles of a box between two corners, tipped nose-up about the x axis. */
export function box(low, high, degrees = 0) {
  const geometry = new BoxGeometry(...high.map((value, axis) => value - low[axis])).toNonIndexed();
  geometry.translate(...high.map((value, axis) => (value + low[axis]) / 2)).rotateX((-degrees * Math.PI) / 180);
  return [...geometry.attributes.position.array];
}

export const FLOOR = box([-15, -0.2, -15], [15, 0, 15]);

export function sceneOf(species, { solids = [FLOOR], creatures = [{}], things = [] } = {}) {
  const placed = creatures.map((creature, i) => ({
    id: `c${i}`,
    species: species.name,
    position: [0, 0, 0],
    ...creature,
  }));
  const definition = sceneSchema.parse({ version: 1, scenery: 'none', creatures: placed, things });
  return assembleScene(definition, 'scene', [species], { solids: buildSolids(Float32Array.from(solids.flat())) });
}

/** Plays a visit's steps, calling `watch(simulation, t)` after each step, and gives the trace. */
export async function run(scene, { steps = [], seconds, seed = 1, creatures, simulation, watch }) {
  simulation ??= createSimulation(scene, { seed, creatures });
  const visit = await readVisit(parseJson(bytesOf({ steps }), 'visit.json'), diskFiles('.'));
  const inputsAt = playVisit(visit, scene.visitor.position);
  const commandsAt = directVisit(visit);
  for (let before = 0; before < simulation.step; before++) for (const at of [inputsAt, commandsAt]) at(before);
  const trace = [];
  while (simulation.step < Math.round(seconds * 30)) {
    for (const input of inputsAt(simulation.step)) receive(simulation, input);
    for (const each of commandsAt(simulation.step)) command(simulation, each);
    step(simulation);
    trace.push(...simulation.events);
    watch?.(simulation, simulation.step / 30);
  }
  return {
    simulation,
    trace,
    all: (event, name) => trace.filter((e) => e.event === event && (!name || e.name === name)),
  };
}

/** Degrees between where the posed head points and a point. */
export function degreesOff({ body: { head, forward } }, point) {
  const line = point.map((value, axis) => value - head[axis]);
  const cosine = line.reduce((sum, value, axis) => sum + value * forward[axis], 0) / Math.hypot(...line);
  return (Math.acos(Math.min(1, cosine)) * 180) / Math.PI;
}
