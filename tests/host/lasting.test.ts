import { readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { callOn } from '../support/caller.ts';
import { scratch } from '../support/command.ts';
import { latest, startHost, until } from '../support/host.ts';
import { ALEBRIJE, labInstallation, library, MOOD } from '../support/libraries.ts';
import { sized } from '../support/sizes.ts';

const ROOM = 'memories/lab/room-main';
const known = (memory) => Object.values(memory.creatures).flatMap(({ characters }) => characters.map(({ id }) => id));
const remembers = async (host, visitor) => known(await host.request({ type: 'takeMemory' })).includes(visitor);

/** Gives the id of a visitor whom the creature has got to know, and who has gone again. */
async function meet(host) {
  const link = await host.join();
  link.send({ type: 'body', visitor: '', head: [0, 1.6, 2], left: null, right: null });
  await until(() => remembers(host, link.visitor));
  link.close();
  return link.visitor;
}

it('starts again after a kill, a stop or a step that throws, with its walls back and nothing forgotten', async () => {
  const marker = join(scratch().folder, 'fail');
  const failing = `${pathToFileURL('tests/support/failing-step.js')}?when=${encodeURIComponent(marker)}`;
  const host = await startHost({ node: ['--import', failing], args: ['--control', 0] });
  const [wall, { key }, states] = [await host.join({ role: 'wall' }), host, []];
  wall.onConnection((state) => states.push(state));
  const file = join(host.data, ROOM, 'memory.json');

  const first = await meet(host);
  await host.order({ type: 'library', library: 'stalker' });
  // The long form waits for the save that comes by itself.
  if (sized(true, false)) await host.order({ type: 'backUpMemory' });
  await until(() => known(JSON.parse(readFileSync(file, 'utf8'))).includes(first));
  await host.stop('SIGKILL');
  await host.start();
  await until(() => states.length === 3);
  expect(states).toEqual(['joined', 'lost', 'restarted']);
  expect([await remembers(host, first), host.key]).toEqual([true, key]);
  expect((await wall.request({ type: 'bodies' })).description.creatures[0].library).toBe('stalker.glb');

  writeFileSync(marker, '');
  await until(() => states.length === 4);
  expect(states.at(-1)).toBe('restarted');
  const status = latest((await host.director()).onStatus);
  await until(() => /starts again.*A fault in a step/.test(status()?.troubles.join()));
  expect(await remembers(host, first)).toBe(true);

  // A step that never ends takes 40 s to get over. Signals that go out by OSC keep a question open, as this does.
  if (sized(false, true)) {
    writeFileSync(`${marker}.draft`, 'hang');
    renameSync(`${marker}.draft`, marker);
    await until(() =>
      host.request({ type: 'takeMemory' }).then(
        () => false,
        ({ message }) => /no step/.test(message),
      ),
    );
    await until(() => states.length === 5);
    expect(await remembers(host, first)).toBe(true);
  }

  const second = await meet(host);
  const { say, hear } = await callOn(host.controlPort);
  await host.pause();
  await say('#explain\n#launch::1::Nothing\n');
  await until(async () => (await host.step(), host.stderr.includes('Run 1 failed')));
  await say('#launch::2::Nothing\n#cancel::3\n');
  expect(await hear(3)).toEqual([expect.stringContaining('Nothing'), '#failure::1', expect.stringMatching(/^#error/)]);
  expect(await host.stop('SIGTERM')).toBe(0);
  expect(await hear(2)).toEqual(['#reason::2::The server was stopped.', '#failure::2']);
  expect(known(JSON.parse(readFileSync(file, 'utf8')))).toEqual(expect.arrayContaining([first, second]));
  expect(readdirSync(join(host.data, ROOM)).sort()).toEqual(['backups', 'libraries.json', 'memory.json']);
  expect(statSync(join(host.data, 'key')).mode & 0o777).toBe(0o600);
});

it('follows saved files on every page together, and never writes over a memory that it cannot read and has no backup of', async () => {
  const { folder, write, replace } = await labInstallation();
  const host = await startHost({ folder });
  const status = latest((await host.director()).onStatus);
  const [quick, slow] = [await host.join({ role: 'wall' }), await host.join({ role: 'wall' })];
  const [firstSteps, announced] = [new Map(), []];
  for (const wall of [quick, slow]) wall.onSnapshot(({ former, step }) => former && firstSteps.set(wall, step));
  let becomeReady;
  quick.onEdition((edition) => announced.push(edition));
  slow.onEdition(() => new Promise((resolve) => (becomeReady = resolve)));
  const before = await quick.request({ type: 'bodies' });

  write(MOOD, await library(1));
  await until(() => becomeReady && announced.length === 1);
  const { step } = quick.snapshot;
  await until(() => quick.snapshot.step > step + 6);
  expect(quick.snapshot.edition, 'while one wall is not ready').toBe(0);
  becomeReady();
  await until(() => firstSteps.size === 2);
  expect(firstSteps.get(quick)).toBe(firstSteps.get(slow));
  const after = await quick.request({ type: 'bodies' });
  expect([after.edition, Buffer.compare(after.files.get(MOOD), before.files.get(MOOD)) !== 0]).toEqual([1, true]);

  replace(`${ALEBRIJE}/creature.json`, '"reflexes"', '"reflexs"');
  await until(() => /Held back.*reflexs/.test(status().troubles.join()));
  replace(`${ALEBRIJE}/creature.json`, '"reflexs"', '"reflexes"');

  const visitor = await meet(host);
  const backup = await host.order({ type: 'backUpMemory' });
  const file = join(host.data, ROOM, 'memory.json');
  writeFileSync(file, '{"version":1,"crea');
  // A timed save that had already read the file writes over that. This order ends after it, and the next is 10 s away.
  await host.order({ type: 'backUpMemory' });
  writeFileSync(file, '{"version":1,"crea');
  const [{ sceneStamp }, { title }] = [quick, quick.description];
  replace('scenes/lab.json', title, 'Another title');
  await until(() => quick.sceneStamp !== sceneStamp);
  expect(quick.description.title).toBe('Another title');
  await until(() => /Memories are not being saved.*cut short/.test(status().troubles.join()));
  await host.order({ type: 'backUpMemory' });
  expect([await remembers(host, visitor), readFileSync(file, 'utf8')]).toEqual([false, '{"version":1,"crea']);

  const [creature] = Object.keys(JSON.parse(backup).creatures);
  const restore = (text) => host.order({ type: 'restoreMemory', text });
  await expect(restore(backup.slice(0, 99))).rejects.toThrow('cut short');
  await expect(restore(backup.replace(`"${creature}"`, '"stranger"'))).rejects.toThrow("none of this scene's");
  await restore(backup);
  expect(known(JSON.parse(readFileSync(file, 'utf8')))).toContain(visitor);
  expect(await remembers(host, visitor)).toBe(true);
  const aside = readdirSync(join(host.data, ROOM)).find((name) => name.includes('unreadable'));
  expect(readFileSync(join(host.data, ROOM, aside), 'utf8')).toBe('{"version":1,"crea');
  await until(() => status().troubles.length === 0);
});
