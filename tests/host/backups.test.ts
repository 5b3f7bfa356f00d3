import { mkdirSync, readdirSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import disk from 'node:fs/promises';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import fc from 'fast-check';
import { afterEach, beforeAll, describe, expect, it, onTestFinished, vi } from 'vitest';
import { sum } from '../../src/contracts/maths.ts';
import { writeMemory } from '../../src/formats/memory-file.ts';
import { offer, offerIn } from '../../src/host/backups/restoring.ts';
import { addBackup, listBackups } from '../../src/host/backups/shelf.ts';
import { worthKeeping } from '../../src/host/backups/thinning.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { isHostError } from '../../src/host/soak/findings.ts';
import { RoomMemory } from '../../src/host/world/room-memory.ts';
import { LivingScene } from '../../src/link/living-scene.ts';
import { emptyMemory } from '../../src/simulation/index.ts';
import { scratch } from '../support/command.ts';
import { until } from '../support/host.ts';

const [HOUR, DAY, WEEK] = [60, 24 * 60, 7 * 24 * 60];

afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

describe('thinning', () => {
  const after = (made, mostBytes) =>
    made.reduce(
      (kept, backup) => [...worthKeeping([backup, ...kept], mostBytes)].sort((a, b) => b.number - a.number),
      [],
    );
  const everyTenMinutes = (minutes) =>
    Array.from({ length: minutes / 10 }, (_, i) => ({ number: 10 * i + 1, bytes: 1 }));

  it('keeps the last hour closely, and then hours, days and weeks', () => {
    const kept = after(everyTenMinutes(10 * WEEK), Infinity);
    const ages = kept.map(({ number }) => kept[0].number - number);
    expect(ages.slice(0, 6)).toEqual([0, 10, 20, 30, 40, 50]);
    for (const [span, count] of [
      [HOUR, 24],
      [DAY, 7],
      [WEEK, 8],
    ])
      for (let i = 0; i < count; i++) expect(ages, `${i} × ${span} minutes`).toContain(span * (i + 1) - 10);
    expect(kept.length).toBeLessThanOrEqual(45);
  });

  it('still reaches back for days when there is room for only a few', () => {
    const kept = after(everyTenMinutes(2 * WEEK + DAY), 5);
    expect(kept).toHaveLength(5);
    expect(kept[0].number - kept.at(-1).number).toBeGreaterThan(WEEK);
  });

  it('is bounded, and keeps the newest and the last that was replaced', () => {
    const backup = fc.record({
      gap: fc.integer({ min: 1, max: DAY }),
      bytes: fc.integer({ min: 1, max: 100 }),
      wasReplaced: fc.boolean(),
    });
    const holds = (drawn, mostBytes) => {
      let number = 0;
      const made = drawn.map(({ gap, ...rest }) => ({ number: (number += gap), ...rest }));
      const kept = after(made, mostBytes);
      const sacred = [true, false].flatMap((kind) => made.findLast(({ wasReplaced }) => wasReplaced === kind) ?? []);
      expect(kept).toEqual(expect.arrayContaining(sacred));
      expect(kept.length).toBeLessThanOrEqual(51);
      expect(sum(kept.map(({ bytes }) => bytes))).toBeLessThanOrEqual(Math.max(mostBytes, 200));
    };
    fc.assert(fc.property(fc.array(backup, { maxLength: 200, size: 'max' }), fc.nat(6000), holds), {
      seed: 11,
      numRuns: 40,
    });
  });
});

describe('the backups on disk', () => {
  const add = (folder, text, minutes = 10) => addBackup(folder, Buffer.from(`{"n":"${text}"}\n`), { minutes });
  const held = async (folder) =>
    (await listBackups(folder)).map(({ path }) => /"n":"(\w*)/.exec(readFileSync(path, 'utf8'))?.[1]);

  it('stay in order, and are thinned alike, wherever the clock jumps', async () => {
    const { folder } = scratch();
    for (const [i, year] of [2027, 2027, 1970, 1970, 2090, 2027, 2001, 2027, 2027].entries()) {
      vi.setSystemTime(new Date(Date.UTC(year, 0)));
      await add(folder, i);
    }
    expect(await held(folder)).toEqual(['8', '7', '6', '5', '4', '3', '0']);
  });

  it('let no damaged one take the place of a good one, and lose their drafts', async () => {
    const { folder } = scratch();
    await add(folder, 'damaged', 10);
    const [{ path }] = await listBackups(folder);
    truncateSync(path, 9);
    writeFileSync(`${path}.12345`, 'a draft');
    await add(folder, 'good', 1);
    await add(folder, 'newest', 1);
    expect(await held(folder)).toEqual(['newest', 'good', 'dam']);
    expect(readdirSync(join(folder, 'backups'))).toHaveLength(3);
  });
});

describe("a room's memory", () => {
  let living, minutes;
  beforeAll(async () => void (living = await LivingScene.open(diskFiles('assets'), 'lab', 1)));

  const visitorsIn = ({ creatures }) =>
    creatures.alebrije.characters.flatMap(({ id, kind }) => (kind === 'visitor' ? id : [])).sort();
  const known = () => visitorsIn(living.takeMemory());
  function meet(visitor) {
    living.receive({ type: 'body', visitor, head: [0, 1.6, 2], left: null, right: null });
    for (let i = 0; i < 300 && !known().includes(visitor); i++) living.step();
    living.receive({ type: 'leave', visitor });
    for (let i = 0; i < 30; i++) living.step();
  }

  /** A room whose creature starts afresh, and whose minutes pass as the test says. */
  async function open(folder, onLog) {
    const now = performance.now.bind(performance);
    if (!vi.isMockFunction(performance.now))
      vi.spyOn(performance, 'now').mockImplementation(() => now() + 60_000 * minutes);
    minutes = 0;
    living.giveMemory(emptyMemory());
    const troubles = {};
    const memory = new RoomMemory(folder, living, (notice) => {
      if (notice.type === 'log') onLog?.(notice.line);
      if (notice.type === 'saved') troubles.memory = [];
      if (notice.type === 'troubles') troubles[notice.cause] = notice.troubles;
    });
    await memory.start();
    onTestFinished(() => memory.close());
    const run = (more) => ((minutes += more), memory.save());
    return { memory, run, troubles: () => Object.values(troubles).flat().join() };
  }
  const backedUp = async (folder) =>
    (await listBackups(folder)).map(
      ({ path, wasReplaced }) => `${visitorsIn(JSON.parse(readFileSync(path)))}${wasReplaced ? ' (replaced)' : ''}`,
    );

  it('is backed up after a minute and then every ten, but not while it is empty or broken, nor at each restart', async () => {
    const { folder } = scratch();
    const { run, memory } = await open(folder);
    await run(1);
    expect(await backedUp(folder)).toEqual([]);
    meet('ann');
    await run(10);
    meet('bob');
    await run(9);
    expect(await backedUp(folder)).toEqual(['ann']);
    await memory.close();
    for (let i = 0; i < 3; i++) await (await open(folder)).memory.close();
    expect(await backedUp(folder)).toEqual(['ann,bob', 'ann']);

    rmSync(join(folder, 'memory.json'));
    const fresh = await open(folder);
    for (let i = 0; i < 10; i++) await fresh.run(WEEK);
    meet('eve');
    living.simulation.creatures[0].cognition.cycles = NaN;
    await fresh.run(10);
    expect(fresh.troubles()).toMatch(/No backups are being made.*cycles/);
    expect(await backedUp(folder)).toEqual(['ann,bob', 'ann']);
  });

  it('goes on from the newest good backup if it is damaged, and keeps the last ten damaged files', async () => {
    const { folder, write } = scratch();
    const first = await open(folder);
    for (const visitor of ['ann', 'bob', 'eve']) await (meet(visitor), first.run(10));
    await first.memory.close();
    const [newest] = await listBackups(folder);
    writeFileSync(newest.path, readFileSync(newest.path).fill(0, 100, 200));
    for (let i = 0; i < 12; i++) {
      write('memory.json', '\0'.repeat(i));
      const { memory, troubles } = await open(folder);
      expect([known(), troubles()]).toEqual([['ann', 'bob'], expect.stringContaining('from the backup of')]);
      expect(isHostError(troubles()), 'it fails a soak').toBe(true);
      await memory.close();
    }
    const aside = readdirSync(folder).filter((name) => name.includes('unreadable'));
    expect(aside.map((name) => readFileSync(join(folder, name)).length).sort((a, b) => a - b)).toEqual([
      2, 3, 4, 5, 6, 7, 8, 9, 10, 11,
    ]);

    const newer = write('memory.json', '{ "version": 2 }');
    const { run, troubles } = await open(folder);
    await run(10);
    expect([readFileSync(newer, 'utf8'), troubles()]).toEqual([
      '{ "version": 2 }',
      expect.stringContaining('not being saved'),
    ]);
  });

  it('goes on from a backup even while that cannot be put in place, and keeps what is learned meanwhile', async () => {
    const { folder, write } = scratch();
    const first = await open(folder);
    meet('ann');
    await first.memory.close();
    const [file, obstacle] = [write('memory.json', 'damaged'), join(folder, '.memory.restore.json.draft')];
    mkdirSync(obstacle);
    const { run, troubles } = await open(folder);
    expect([known(), troubles()]).toEqual([['ann'], expect.stringContaining('cannot be put back here')]);
    meet('bob');
    rmSync(obstacle, { recursive: true });
    await run(0);
    expect(visitorsIn(JSON.parse(readFileSync(file)))).toEqual(['ann', 'bob']);
    expect(readFileSync(join(folder, 'memory.unreadable-1.json'), 'utf8')).toBe('damaged');
  });

  it('takes what is offered while it runs or before it starts, and keeps what that replaces', async () => {
    const { folder } = scratch();
    const { memory } = await open(folder);
    meet('ann');
    const early = writeMemory(living.takeMemory());
    meet('bob');
    await offer(folder, early);
    await until(async () => (await backedUp(folder)).length === 2);
    expect([known(), await backedUp(folder)]).toEqual([['ann'], ['ann', 'ann,bob (replaced)']]);
    await memory.close();

    await offer(folder, readFileSync((await listBackups(folder))[1].path));
    await open(folder);
    expect([known(), (await backedUp(folder))[0]]).toEqual([['ann', 'bob'], 'ann (replaced)']);
  });

  it("takes what is offered while an operator's restore is ending", async () => {
    const { folder } = scratch();
    const offers = [];
    const { memory } = await open(folder, (line) => {
      if (line.includes('were restored') && offers.length > 0) writeFileSync(offerIn(folder), offers.pop());
    });
    meet('ann');
    const bytes = writeMemory(living.takeMemory());
    meet('bob');
    offers.push(writeMemory(living.takeMemory()));
    meet('eve');
    await memory.restore({ bytes });
    await until(() => known().includes('bob'));
    expect(known()).toEqual(['ann', 'bob']);
  });

  it('saves again after its lock was taken while it was stopped, or its folder was removed', async () => {
    const folder = join(scratch().folder, 'room');
    const { run, troubles } = await open(folder);
    meet('ann');
    await run(0);
    for (const [visitor, lost] of [
      ['bob', 'memory.lock'],
      ['eve', ''],
    ]) {
      meet(visitor);
      rmSync(join(folder, lost), { recursive: true });
      await run(0);
      expect(visitorsIn(JSON.parse(readFileSync(join(folder, 'memory.json'))))).toEqual(known());
    }
    expect([known(), troubles()]).toEqual([['ann', 'bob', 'eve'], '']);
  });

  it("leaves a nearly full disk's last room to the saves, and loses no backup by that", async () => {
    const { folder } = scratch();
    const { run, troubles } = await open(folder);
    meet('ann');
    await run(1);
    const room = { blocks: 1e6, bavail: 256, bsize: 4096 };
    vi.spyOn(disk, 'statfs').mockResolvedValue(room);
    syncBuiltinESMExports();
    meet('bob');
    await run(10);
    expect(troubles()).toMatch(/^No backups are being made. The disk is too full/);
    expect(isHostError(troubles()), 'it fails a soak').toBe(true);
    expect(visitorsIn(JSON.parse(readFileSync(join(folder, 'memory.json'))))).toEqual(['ann', 'bob']);
    expect(await backedUp(folder)).toEqual(['ann']);
    room.bavail = 512;
    await run(1);
    expect([troubles(), await backedUp(folder)]).toEqual(['', ['ann,bob', 'ann']]);
  });

  it('is saved though no backup can be, and says so', async () => {
    const { folder } = scratch();
    const { run, troubles } = await open(folder);
    writeFileSync(join(folder, 'backups'), 'in the way');
    meet('ann');
    await run(1);
    expect(troubles()).toMatch(/^No backups are being made/);
    rmSync(join(folder, 'backups'));
    mkdirSync(join(folder, 'backups'));
    await run(1);
    expect([troubles(), await backedUp(folder)]).toEqual(['', ['ann']]);
  });
});
