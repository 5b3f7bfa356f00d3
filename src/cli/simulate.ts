import { createHash } from 'node:crypto';
import { basename, dirname } from 'node:path';
import { setImmediate, setTimeout } from 'node:timers/promises';
import type { Command } from 'commander';
import { Switchboard } from '../behaviour/switchboard.ts';
import { STEPS_PER_SECOND } from '../contracts/time.ts';
import type { TraceEvent } from '../contracts/trace.ts';
import { readJson } from '../formats/installation.ts';
import { loadScene } from '../formats/load-scene.ts';
import { MAX_VISIT_SECONDS, readVisit, type Visit } from '../formats/read-visit.ts';
import { openControlPort } from '../host/control-port.ts';
import { diskFiles } from '../host/disk-files.ts';
import { chooseScene } from '../host/scenes.ts';
import { command, createSimulation, receive, step, type Simulation } from '../simulation/index.ts';
import { MAX_CREATURES } from '../simulation/scene.ts';
import { directVisit, playVisit, visitSeconds } from '../visit/player.ts';
import { controlOption, folderArgument, folderName, numberBetween } from './arguments.ts';
import { keepMemory } from './keep-memory.ts';
import { beforeStopping } from './stopping.ts';

interface Options {
  scene?: string;
  visit?: string;
  seconds?: number;
  seed: number;
  creatures?: number;
  memory?: string;
  control?: number;
}

const SECONDS = { withNoVisit: 60, afterVisit: 10 };
/** Timers and signals are heard only when the run makes way for them. */
const MAKE_WAY_EVERY_MS = 20;
const LONGEST_STALL_MS = 250;

export function addSimulate(program: Command): void {
  program
    .command('simulate')
    .description('run a scene with no display, as fast as it can, and print the trace')
    .addArgument(folderArgument())
    .option('--scene <name>', 'the scene to run (default: garden)')
    .option('--visit <file>', 'scripted visitors')
    .option(
      '--seconds <n>',
      `how long (default: ${SECONDS.afterVisit} past the visit, or ${SECONDS.withNoVisit})`,
      numberBetween(0, MAX_VISIT_SECONDS, { whole: false }),
    )
    .option('--seed <n>', 'the seed of all chance', numberBetween(0, 2 ** 32 - 1), 1)
    .option('--creatures <n>', "the population (default: the scene's own)", numberBetween(1, MAX_CREATURES))
    .option('--memory <dir>', 'a folder that keeps what the creatures learn from run to run', folderName)
    .addOption(controlOption('. It then runs in real time, until stopped unless --seconds is given'))
    .action(simulate);
}

async function simulate(folder: string, options: Options): Promise<void> {
  const scene = await loadScene(diskFiles(folder), await chooseScene(folder, options.scene));
  const simulation = createSimulation(scene, options);
  const visit = options.visit === undefined ? undefined : await loadVisit(options.visit, simulation);
  const seconds = options.seconds ?? (visit ? visitSeconds(visit) + SECONDS.afterVisit : SECONDS.withNoVisit);
  const run = (): Promise<void> =>
    options.control === undefined
      ? printTrace(simulation, visit, seconds)
      : runControlled(simulation, visit, options.seconds ?? Infinity, options.control);
  await (options.memory === undefined ? run() : keepMemory(options.memory, simulation, run));
}

async function runControlled(
  simulation: Simulation,
  visit: Visit | undefined,
  seconds: number,
  port: number,
): Promise<void> {
  const switchboard = new Switchboard((order) =>
    command(simulation, order) ? null : 'Too many commands came at once.',
  );
  const control = await openControlPort(port, switchboard);
  console.error(`Taking launch strings on ${control.address}`);
  let closed: Promise<boolean> | undefined;
  const close = (): Promise<boolean> => {
    switchboard.abandon('The simulation is over.');
    return (closed ??= control.close().then(() => true));
  };
  const forget = beforeStopping(close);
  let dueMs = performance.now();
  try {
    await printTrace(simulation, visit, seconds, () => {
      for (const event of simulation.events) if (event.event === 'behaviour') switchboard.report(event);
      // After a stall it goes on from where it was, and does not race to catch up.
      dueMs = Math.max(dueMs + 1000 / STEPS_PER_SECOND, performance.now() - LONGEST_STALL_MS);
      return setTimeout(Math.max(0, dueMs - performance.now()));
    });
  } finally {
    await close();
    forget();
  }
}

async function printTrace(
  simulation: Simulation,
  visit: Visit | undefined,
  seconds: number,
  afterStep?: () => Promise<void>,
): Promise<void> {
  const inputsAt = visit && playVisit(visit, simulation.scene.visitor.position);
  const commandsAt = visit && directVisit(visit);
  let madeWayMs = performance.now();
  await print(simulation.events);
  while (simulation.step < Math.round(seconds * STEPS_PER_SECOND)) {
    for (const input of inputsAt?.(simulation.step) ?? []) receive(simulation, input);
    for (const each of commandsAt?.(simulation.step) ?? []) command(simulation, each);
    step(simulation);
    if (simulation.events.length > 0) await print(simulation.events);
    if (afterStep) await afterStep();
    if (performance.now() - madeWayMs < MAKE_WAY_EVERY_MS) continue;
    await setImmediate();
    madeWayMs = performance.now();
  }
  // Visitors are what the simulation was told, so the hash is of what it made of them.
  const hash = createHash('sha256');
  for (const creature of simulation.creatures) hash.update(JSON.stringify(creature));
  await print([{ t: simulation.step / STEPS_PER_SECOND, event: 'end', hash: hash.digest('hex').slice(0, 16) }]);
}

async function loadVisit(path: string, { creatures, scene }: Simulation): Promise<Visit> {
  const files = diskFiles(dirname(path));
  return readVisit(await readJson(files, basename(path)), files, { creatures, things: scene.things, scene });
}

function toFourPlaces(_key: string, value: unknown): unknown {
  return typeof value === 'number' ? Math.round(value * 1e4) / 1e4 : value;
}

async function print(events: readonly TraceEvent[]): Promise<void> {
  const lines = events.map((event) => `${JSON.stringify(event, toFourPlaces)}\n`).join('');
  // If the output has failed this waits for ever, while `main` ends the process.
  if (!process.stdout.write(lines)) await new Promise((resolve) => process.stdout.once('drain', resolve));
}
