import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, fstatSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect, it, onTestFinished } from 'vitest';
import { newestGoodBackup } from '../../src/host/backups/restoring.ts';
import { openRoomLink } from '../../src/link/open-room-link.ts';
import { scratch } from '../support/command.ts';
import { latest, startHost, until } from '../support/host.ts';
import { sized } from '../support/sizes.ts';

const ROOM = 'memories/lab/room-main';

async function visitorsKnownBy(link) {
  const { creatures } = await link.request({ type: 'takeMemory' });
  return creatures.alebrije.characters.flatMap(({ id, kind }) => (kind === 'visitor' ? id : []));
}

async function meet(folder, operator) {
  const link = await openRoomLink({ folder, role: 'visitor' });
  const body = { type: 'body', head: [0, 1.6, 2], left: null, right: null };
  await until(async () => (link.send(body), (await visitorsKnownBy(operator)).includes(link.visitor)));
  link.close();
  operator.watch(true);
  await until(() => operator.snapshot.visitors.length === 0);
  return link.visitor;
}

/** Not `animus`, which would hold up this process's links while it ran. */
const restore = (data, ...args) =>
  new Promise((resolve) => {
    const all = ['bin/animus.js', 'restore', '--scene', 'lab', '--data', data, ...args];
    execFile(process.execPath, all, (error, stdout, stderr) => resolve({ status: error?.code ?? 0, stdout, stderr }));
  });

it('drops the time for which it was stopped, says so, and takes that for no hang; and is restored, running or not', async () => {
  const host = await startHost();
  const operator = await host.director();
  const [status, states] = [latest(operator.onStatus), []];
  operator.onConnection((state) => states.push(state));
  const ann = await meet(host.address, operator);
  const early = scratch().write('early.json', await host.order({ type: 'backUpMemory' }));

  // The long stop outlasts the host's patience with a step, with a page and with a lock.
  const seconds = sized(1.5, 35);
  // Only in a pause is the step that a page has sure to be the present one.
  const [{ step: firstStep }, firstMs] = [await host.pause(), operator.hostMs()];
  await host.resume();
  const lostBefore = (await until(status)).lostTime?.seconds ?? 0;
  process.kill(host.pid, 'SIGSTOP');
  await sleep(1000 * seconds);
  process.kill(host.pid, 'SIGCONT');
  await until(() => status().lostTime?.seconds - lostBefore > seconds - 0.4);
  const { step } = await host.pause();
  expect((operator.hostMs() - firstMs) / 1000 - (step - firstStep) / 30, 'not made up').toBeGreaterThan(seconds - 0.4);
  await until(() => /The simulation dropped [\d.]+ s/.test(host.stderr));
  expect([states.includes('restarted'), status().troubles]).toEqual([false, []]);
  await host.resume();

  const bob = await meet(host.address, operator);
  expect((await restore(host.data, '--from', early)).stdout).toMatch(/1 creature, 1 visitor.*\nThe running host has/);
  // The command ends once the file is in place. The creatures are given it after that, and then the backups are listed.
  const replaced = await until(() => status().memory.backups.find(({ wasReplaced }) => wasReplaced));
  expect(await visitorsKnownBy(operator)).toEqual([ann]);

  await host.stop('SIGKILL');
  const [listed, missing, damaged] = await Promise.all([
    restore(host.data),
    restore(host.data, '--from', '999'),
    restore(host.data, '--from', scratch().write('cut.json', '{"version":1,"crea')),
  ]);
  expect(listed.stdout).toMatch(new RegExp(`${replaced.number} .* kB +1 creature, 2 visitors.*replaced by a restore`));
  expect(missing).toMatchObject({ status: 1, stderr: expect.stringContaining('no backup 999') });
  expect(damaged).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/cut\.json.*cut short.*Nothing was changed/),
  });
  expect((await restore(host.data, '--from', replaced.number)).stdout).toContain('The host will start with it');
  expect(readFileSync(join(host.data, ROOM, 'memory.json'), 'utf8')).toContain(bob);
  const { path } = await newestGoodBackup(join(host.data, ROOM));
  expect(readFileSync(path, 'utf8'), 'what a rescue would go on from').toContain(bob);
  expect(readdirSync(join(host.data, ROOM)).sort()).toEqual(['backups', 'memory.json']);
});

/** By path, the text of every file. */
function filesIn(folder) {
  const paths = readdirSync(folder, { recursive: true }).filter((path) => statSync(join(folder, path)).isFile());
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(folder, path), 'utf8')]));
}

it("starts by the example unit's line, keeps the key out of the journal, and runs on a full disk with no output", async () => {
  const [{ folder: data }, journal] = [scratch(), scratch().write('journal', '')];
  const line = /^ExecStart=\/usr\/bin\/env animus (.*)$/m.exec(readFileSync('examples/animus.service', 'utf8'))[1];
  const own = { '/srv/show': 'assets', '/var/lib/animus': data };
  const args = [...line.split(' ').map((word) => own[word] ?? word), '--scene', 'lab'];
  function start(port, { limit = 'unlimited', asJournal = false }) {
    const output = openSync(journal, 'a');
    const { dev, ino } = fstatSync(output, { bigint: true });
    const env = { ...process.env, JOURNAL_STREAM: asJournal ? `${dev}:${ino}` : '' };
    const command = [process.execPath, 'bin/animus.js', ...args.filter((arg) => !asJournal || arg !== '--hide-key')];
    const script = `ulimit -f ${limit}; exec "$@" --port ${port}`;
    const child = spawn('sh', ['-c', script, 'sh', ...command], { env, stdio: ['ignore', output, 'pipe'] });
    closeSync(output);
    child.stderr.destroy();
    onTestFinished(() => void child.kill('SIGKILL'));
    return async () => (await once((child.kill(), child), 'exit'))[0];
  }
  expect(args).toContain('--hide-key');
  let stop = start(0, { asJournal: true });
  const [greeting, folder] = await until(() =>
    /^[^]*(http:\/\/localhost:\d+\/)[^]*For visitors[^]*/.exec(readFileSync(journal, 'utf8')),
  );
  const key = readFileSync(join(data, 'key'), 'utf8').trim();
  expect(greeting).toContain(`The key is in: ${join(data, 'key')}`);
  expect(greeting).not.toMatch(new RegExp(`${key}|For the operator`));

  const operator = await openRoomLink({ folder, role: 'operator', key });
  onTestFinished(() => operator.close());
  const [status, state] = [latest(operator.onStatus), latest(operator.onConnection)];
  const ann = await meet(folder, operator);
  expect(await stop()).toBe(0);
  // So that the certificate has to be made again too.
  writeFileSync(join(data, 'certificate/host.pem'), '');
  const before = filesIn(data);
  expect(Object.keys(before).join()).toContain('backups');

  stop = start(new URL(folder).port, { limit: 0 });
  await until(() => state() === 'restarted');
  await until(() => /not being saved.*the disk is full.*host\.pem.*the disk is full/.test(status().troubles.join()));
  expect(await visitorsKnownBy(operator)).toContain(ann);
  await operator.order({ type: 'library', library: 'stalker' });
  await until(() => /choice of poses.*the disk is full/.test(status().troubles.join()));
  await expect(operator.order({ type: 'restoreBackup', number: status().memory.backups[0].number })).rejects.toThrow(
    'the disk is full',
  );
  expect(await stop()).toBe(0);
  expect(filesIn(data)).toEqual(before);
});
