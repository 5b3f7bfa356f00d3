// Given to a host by --import: a simulation's next step throws whenever the file at this address's `?when=` appears.
// If that file says "hang", the step never ends.
import { existsSync, readFileSync, rmSync } from 'node:fs';
import { isMainThread } from 'node:worker_threads';

const marker = new URL(import.meta.url).searchParams.get('when');
const { atan2 } = Math;
if (!isMainThread)
  setInterval(() => {
    if (!existsSync(marker)) return;
    const hangs = readFileSync(marker, 'utf8') === 'hang';
    rmSync(marker);
    Math.atan2 = () => {
      if (hangs) Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);
      Math.atan2 = atan2;
      throw new Error('A fault in a step.');
    };
  }, 20).unref();
