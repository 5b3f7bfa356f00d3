import { rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { ContentError, refusal } from '../contracts/problems.ts';
import { counted } from '../contracts/words.ts';
import { backUp } from '../host/backups/backup-schedule.ts';
import { checkFit, newestGoodBackup, offer, offerIn, takeOffer } from '../host/backups/restoring.ts';
import { listBackups, type BackupFile } from '../host/backups/shelf.ts';
import { DEFAULT_ROOM, roomFolder, roomName, usualFolder } from '../host/data-folder.ts';
import { kindOf } from '../host/disk-files.ts';
import { MEMORY_FILE, openMemoryFolder, readMemoryFile, UnreadableMemory } from '../host/memory-folder.ts';
import type { MemoryFile } from '../host/memory-folder.ts';
import { chooseScene } from '../host/scenes.ts';
import type { Memory } from '../simulation/index.ts';
import { fileName, folderArgument, folderName } from './arguments.ts';
import { beforeStopping } from './stopping.ts';

/** A host saves before it takes a memory in, which takes a herd some seconds. */
const PATIENCE_MS = 60_000;
const UNCHANGED = 'Nothing was changed.';

export function addRestore(program: Command): void {
  program
    .command('restore')
    .description("list the backups of a host's memories, or put one back, whether or not the host is running")
    .addArgument(folderArgument())
    .option('--from <backup>', 'a number from the list, "latest", or a memory file (default: only list them)', fileName)
    .option('--scene <name>', 'as given to serve (default: garden)')
    .option('--room <name>', 'the room', nameOfRoom, DEFAULT_ROOM)
    .option('--data <folder>', 'as given to serve', folderName)
    .action(restore);
}

function nameOfRoom(text: string): string {
  const { data, error } = roomName.safeParse(text);
  if (error) throw new InvalidArgumentError(error.issues[0].message);
  return data;
}

interface Options {
  from?: string;
  scene?: string;
  room: string;
  data?: string;
}

async function restore(installation: string, { from, scene, room, data }: Options): Promise<void> {
  const name = { scene: await chooseScene(installation, scene), room };
  const folder = roomFolder(data ?? (await usualFolder(installation)), name);
  if ((await kindOf(folder)) !== 'folder')
    throw refusal(folder, 'No host has kept memories here.', 'Give the same folder, --scene and --data as to serve.');
  if (from === undefined) return list(folder);

  const { path, file } = await choose(folder, from);
  const present = await readMemoryFile(join(folder, MEMORY_FILE)).catch(() => null);
  checkFit(file.memory, Object.keys(present?.memory.creatures ?? {}), path);
  await becomeOwnerOf(folder);
  const byHost = await putBack(folder, file.bytes);
  console.log(`Restored ${path}: ${contentsOf(file.memory)}.`);
  // The folder shows a wrong --scene or --data to someone whose host is running after all.
  console.log(byHost ? 'The running host has taken it up.' : `The host will start with it, in ${folder}.`);
  if (present) console.log('What it replaced is now in the list, so that you can go back.');
}

function contentsOf({ creatures }: Memory): string {
  const all = Object.values(creatures);
  const visitors = all.flatMap(({ characters }) =>
    characters.flatMap(({ id, kind }) => (kind === 'visitor' ? id : [])),
  );
  const lessons = all.flatMap(({ conditioning, training }) => [...conditioning, ...training.associations]);
  const parts = [counted(all.length, 'creature'), counted(new Set(visitors).size, 'visitor')];
  return [...parts, counted(lessons.length, 'learned cue')].join(', ');
}

async function rowOf({ path, number, date, bytes, wasReplaced }: BackupFile): Promise<string[]> {
  const file = await readMemoryFile(path).catch(() => null);
  // Sweden writes a date and time in the order that sorts.
  const made = new Date(date).toLocaleString('sv').slice(0, 16);
  const holds = `${file ? contentsOf(file.memory) : 'cannot be read'}${wasReplaced ? '; replaced by a restore' : ''}`;
  return [String(number), made, `${Math.ceil(bytes / 1000)} kB`, holds];
}

async function list(folder: string): Promise<void> {
  const backups = await listBackups(folder);
  if (backups.length === 0)
    return console.error(`${folder} has no backups yet. The host begins them once the creatures have met someone.`);
  const print = ([number, made, size, holds]: string[]): void =>
    console.log(`${number.padStart(7)}  ${made.padEnd(16)}  ${size.padStart(9)}  ${holds}`);
  print(['Number', 'Made', 'Size', 'Holds']);
  for (const backup of backups) print(await rowOf(backup));
  console.error('To put one back, add --from NUMBER.');
}

async function choose(folder: string, from: string): Promise<{ path: string; file: MemoryFile }> {
  const listed = 'Leave out --from to see those that there are.';
  if (from === 'latest') {
    const latest = await newestGoodBackup(folder);
    if (!latest) throw refusal(folder, 'It has no backup that can be read.', listed);
    return latest;
  }
  const path = /^\d+$/.test(from)
    ? (await listBackups(folder)).find(({ number }) => number === Number(from))?.path
    : from;
  if (path === undefined) throw refusal(folder, `It has no backup ${from}.`, listed);
  const file = await readMemoryFile(path).catch((error: unknown) => {
    if (!(error instanceof ContentError)) throw error;
    throw new ContentError(error.problems.map((each) => ({ ...each, fix: `${UNCHANGED} Choose another.` })));
  });
  if (!file) throw refusal(path, 'There is no such file.', 'Give a number from the list, "latest", or a memory file.');
  return { path, file };
}

/** Files that were made under `sudo` would be out of the reach of a host that runs as another user. */
async function becomeOwnerOf(folder: string): Promise<void> {
  if (process.getuid?.() !== 0) return;
  const { uid, gid } = await stat(folder);
  process.setgid?.(gid);
  process.setuid?.(uid);
}

/** Gives whether it was a running host that took it in. */
async function putBack(folder: string, bytes: Uint8Array): Promise<boolean> {
  await offer(folder, bytes);
  // An offer that was left there would be taken at some later start.
  const withdraw = (): Promise<boolean> => rm(offerIn(folder), { force: true }).then(() => true);
  const forget = beforeStopping(withdraw);
  try {
    for (const untilMs = performance.now() + PATIENCE_MS; performance.now() < untilMs;) {
      // With a host there, this takes a moment to find that out.
      const kept = await openMemoryFolder(folder, { beforeReading: () => takeOffer(folder) }).catch((error: unknown) =>
        error instanceof UnreadableMemory ? null : Promise.reject(error as Error),
      );
      // As a host would, or a rescue would go back to what was replaced. The restore stands even if this fails.
      if (kept?.saved && !kept.readOnly) await backUp(folder, kept.saved).catch(() => undefined);
      await kept?.close();
      if ((await kindOf(offerIn(folder))) === null) return kept?.readOnly ?? true;
    }
    const message = `The process that is using this memory has not taken the backup. ${UNCHANGED}`;
    throw refusal(folder, message, "See the host's log, or stop it and try again.");
  } catch (error) {
    await withdraw();
    throw error;
  } finally {
    forget();
  }
}
