// Four walls of two kinds, each wall in a process of its own.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { build, type Rolldown } from 'vite';
import { hostMs } from '../src/host/clock.ts';
import { bareChromium } from './bare-chromium.ts';
import type { Readings } from './wall-probe.ts';

const WALLS = 4;
const STARTING_MS = 5000;
const beside = (file: string): string => fileURLToPath(new URL(file, import.meta.url));
const eachWall = <T>(open: () => Promise<T>): Promise<T[]> => Promise.all(Array.from({ length: WALLS }, open));

export interface Walls {
  /** The clock that their readings are by. */
  machineMs(): number;
  finish(): Promise<Readings[]>;
}

export async function nodeWalls(address: string): Promise<Walls> {
  const children = await eachWall(async () => {
    const child = fork(beside('wall-process.ts'), [address]);
    await once(child, 'message');
    return child;
  });
  const readings = children.map(async (child) => ((await once(child, 'message')) as [Readings])[0]);
  return {
    machineMs: hostMs,
    finish() {
      for (const child of children) child.send('finish');
      return Promise.all(readings);
    },
  };
}

/** Pages share no steady clock, so the date stands in for one. Chromium gives it to 0.1 ms. */
export async function chromiumWalls(address: string): Promise<Walls> {
  const lib = { entry: beside('wall-probe.ts'), name: 'wall', formats: ['iife' as const] };
  const built = await build({ configFile: false, logLevel: 'error', build: { lib, write: false } });
  const content = (built as Rolldown.RolldownOutput[])[0].output[0].code;
  const browser = await bareChromium();
  const pages = await eachWall(async () => {
    const evaluate = await browser.open(`${address}healthz`);
    await evaluate(`${content}; undefined`);
    return evaluate;
  });
  // A browser is busy with itself for its first seconds.
  await sleep(STARTING_MS);
  const start = `wall.probe(location.origin + '/', () => performance.timeOrigin + performance.now())
    .then((finish) => { window.finish = finish; })`;
  await Promise.all(pages.map((evaluate) => evaluate(start)));
  return {
    machineMs: () => performance.timeOrigin + performance.now(),
    finish: () => Promise.all(pages.map((evaluate) => evaluate<Readings>('finish()'))).finally(() => browser.close()),
  };
}
