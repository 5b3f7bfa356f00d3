import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, futimesSync, openSync, readdirSync, readFileSync, watch, writeFileSync } from 'node:fs';
import { hostname } from 'node:os';
import { join } from 'node:path';
import fc from 'fast-check';
import { describe, expect, it, onTestFinished } from 'vitest';
import { readMemory, writeMemory } from '../../src/formats/memory-file.ts';
import { openMemoryFolder } from '../../src/host/memory-folder.ts';
import { emptyMemory } from '../../src/simulation/index.ts';
import { animus, scratch } from '../support/command.ts';
import { labRun, LESSON } from '../support/lessons.ts';
import { sized } from '../support/sizes.ts';

const memoryIn = (folder) => readMemory(readFileSync(join(folder, 'memory.json')), 'memory.json');
const creaturesIn = (folder) => Object.keys(memoryIn(folder).creatures);

function afterVisit(steps) {
  const place = scratch();
  animus(...labRun(place, place.folder, steps));
  return memoryIn(place.folder).creatures.alebrije;
}

let learned;

/** A memory in which each of these creatures has had the lesson. */
function taught(...ids) {
  learned ??= afterVisit(LESSON);
  return { ...emptyMemory(), creatures: Object.fromEntries(ids.map((id) => [id, learned])) };
}

async function opened(folder) {
  const kept = await openMemoryFolder(folder);
  onTestFinished(() => kept.close());
  return kept;
}

describe('a memory folder', () => {
  it('holds the old memory or the new one whole, wherever in a save its process is killed', async ({ annotate }) => {
    const [{ folder, write }, inputs] = [scratch(), scratch()];
    const herd = Array.from({ length: 100 }, (_, i) => `creature-${i}`);
    // Each version differs from the last in one creature, so the file tells which save it came from.
    const blank = afterVisit(LESSON.slice(0, 1));
    const versions = herd.slice(0, 3).map((id) => {
      const memory = taught(...herd);
      return Buffer.from(writeMemory({ ...memory, creatures: { ...memory.creatures, [id]: blank } }));
    });
    const files = versions.map((bytes, i) => inputs.write(`${i}.json`, bytes));
    write('memory.json.1', 'A backup that looks like a draft.');

    // A kill comes at a seeded count of changes to the folder, so that it falls among a save's steps at any speed.
    const moments = fc.sample(fc.noBias(fc.integer({ min: 1, max: 16 })), { seed: 9, numRuns: sized(8, 200) });
    let leftDrafts = 0;
    for (const moment of moments) {
      const child = spawn(process.execPath, ['tests/support/endless-saver.js', folder, ...files], {
        stdio: ['ignore', 'pipe', 'inherit'],
      });
      let [saves, changes] = [0, 0];
      child.stdout.on('data', (lines) => (saves += String(lines).split('\n').length - 1));
      const watcher = watch(folder, () => saves > 0 && ++changes === moment && child.kill('SIGKILL'));
      const ending = await once(child, 'close');
      watcher.close();
      expect(ending).toEqual([null, 'SIGKILL']);

      const found = versions.findIndex((bytes) => bytes.equals(readFileSync(join(folder, 'memory.json'))));
      expect([(saves - 1) % 3, saves % 3], `killed at change ${moment}`).toContain(found);
      const drafts = readdirSync(folder).filter((name) => /^memory\.json\.\d\d+$/.test(name));
      expect(drafts.length).toBeLessThanOrEqual(1);
      leftDrafts += drafts.length;
    }
    expect(leftDrafts, 'kills that fell within a save').toBeGreaterThan(0);
    await (await openMemoryFolder(folder)).close();
    expect(readdirSync(folder)).toEqual(['memory.json', 'memory.json.1']);
    await annotate(`${leftDrafts} of ${moments.length} kills fell within a save of ${versions[0].length} bytes`);
  });

  it('takes over a lock that nobody keeps, though its process number is in use or it is empty', async () => {
    const claims = [`${process.ppid} ${hostname()} before-a-reboot\n`, '1 another-machine gone\n', ''];
    await Promise.all(
      claims.map(async (claim) => {
        const { folder, write } = scratch();
        write('memory.lock', claim);
        const kept = await openMemoryFolder(folder);
        await kept.save(taught('a'));
        await kept.close();
        expect(readdirSync(folder)).toEqual(['memory.json']);
      }),
    );
  });

  it('has one writer among several that open it at once, and another when that one has closed it', async () => {
    const { folder } = scratch();
    const all = await Promise.all(['a', 'b', 'c'].map(() => opened(folder)));
    const writer = all.findIndex(({ readOnly }) => !readOnly);
    await Promise.all(all.map((kept, i) => kept.save(taught(`by-${i}`))));
    expect(creaturesIn(folder)).toEqual([`by-${writer}`]);
    await all[writer].close();
    expect(await opened(folder)).toMatchObject({ readOnly: false, memory: taught(`by-${writer}`) });
  });

  it('saves nothing more once its lock has been taken, and leaves that lock alone', async () => {
    const { folder, write } = scratch();
    const kept = await openMemoryFolder(folder);
    await kept.save(taught('a'));
    write('memory.lock', "A successor's claim");
    await expect(kept.save(taught('b'))).rejects.toThrow('no longer holds');
    await kept.close();
    expect(creaturesIn(folder)).toEqual(['a']);
    expect(readdirSync(folder)).toContain('memory.lock');
  });

  it('does not overwrite an unreadable file that is put there while it is open, and saves again later', async () => {
    const { folder } = scratch();
    const file = join(folder, 'memory.json');
    const kept = await opened(folder);
    writeFileSync(file, '{ "version": 2 }');
    await expect(kept.save(taught('a'))).rejects.toThrow('memory.json');
    expect(readFileSync(file, 'utf8')).toBe('{ "version": 2 }');
    writeFileSync(file, writeMemory(taught('restored')));
    await kept.save(taught('a'));
    expect(creaturesIn(folder).sort()).toEqual(['a', 'restored']);
  });
});

it('takes at once a lock that an earlier process of its own number left, as in a container, but not one that it holds', async () => {
  const { folder, write } = scratch();
  // One that is kept fresh is given up only if its holder is known to have ended.
  const lock = write('memory.lock', `${process.pid} ${hostname()} earlier -5000\n`);
  const fd = openSync(lock);
  const touching = setInterval(() => futimesSync(fd, new Date(), new Date()), 20);
  onTestFinished(() => (clearInterval(touching), closeSync(fd)));
  const first = await openMemoryFolder(folder);
  expect([first.readOnly, (await openMemoryFolder(folder)).readOnly]).toEqual([false, true]);
  await first.close();
});
