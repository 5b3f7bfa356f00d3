import { basename, dirname, extname, join, resolve } from 'node:path';
import type { Command } from 'commander';
import type { Files } from '../contracts/files.ts';
import { ContentError, formatProblem, type Problem } from '../contracts/problems.ts';
import { readJson, scenePath, speciesFolder } from '../formats/installation.ts';
import { loadSceneFile } from '../formats/load-scene.ts';
import { loadSpecies } from '../formats/load-species.ts';
import { MAX_MEMORY_BYTES, readMemory } from '../formats/memory-file.ts';
import { readModel } from '../formats/model/read-model.ts';
import { MAX_WAV_BYTES, readVisit } from '../formats/read-visit.ts';
import { readWav } from '../formats/read-wav.ts';
import { diskFiles, kindOf, namesIn } from '../host/disk-files.ts';
import { MEMORY_FILE } from '../host/memory-folder.ts';
import { listScenes } from '../host/scenes.ts';

/** Reads something, throwing its faults, and may give facts about it. */
type Check = () => Promise<object | undefined>;

/** How a memory begins, under any name. A scene has its creatures in a list. */
const MEMORY_OPENING = /^\s*\{\s*("version"[^,]*,\s*)?"creatures"\s*:\s*\{/;

export function addCheck(program: Command): void {
  program
    .command('check')
    .description('check an installation folder, or any one file that Animus reads')
    .argument('<path>', 'a folder, or a creature, scene, visit, memory, glTF or WAV file')
    .option('--json', 'print the result as JSON')
    .action(check);
}

async function check(path: string, { json = false }): Promise<void> {
  // Several scenes may share one faulty creature, whose problems are told once.
  const problems = new Map<string, Problem>();
  const attempt = <T>(work: () => Promise<T>): Promise<T | undefined> =>
    work().catch((error: unknown) => {
      if (!(error instanceof ContentError)) throw error;
      for (const problem of error.problems) problems.set(formatProblem(problem), problem);
      return undefined;
    });

  const facts = {};
  for (const each of (await attempt(() => checksFor(path))) ?? []) Object.assign(facts, await attempt(each));
  if (json) console.log(JSON.stringify({ ...facts, problems: [...problems.values()] }, null, 2));
  if (problems.size > 0) throw new ContentError([...problems.values()]);
  if (!json) console.log(`${path}: no problems.`);
}

async function checksFor(path: string): Promise<Check[]> {
  const kind = await kindOf(path);
  if (kind === null) throw refusal(path, 'There is no such file or folder.', 'Check the name.');
  if (kind === 'file') return [() => checkFile(path)];
  const creature = join(path, 'creature.json');
  if (await kindOf(creature)) return [() => checkFile(creature)];
  const memory = join(path, MEMORY_FILE);
  const checks: Check[] = (await kindOf(memory)) ? [() => checkFile(memory)] : [];
  if (checks.length > 0 && !(await kindOf(join(path, 'scenes')))) return checks;

  const files = diskFiles(path);
  for (const name of await namesIn(join(path, 'creatures'))) {
    if ((await kindOf(join(path, speciesFolder(name)))) !== 'folder') continue;
    checks.push(async () => void (await loadSpecies(files, `${speciesFolder(name)}/creature.json`)));
  }
  for (const name of await listScenes(path))
    checks.push(async () => void (await loadSceneFile(files, scenePath(name))));
  return checks;
}

async function checkFile(path: string): Promise<object | undefined> {
  const [files, name] = [diskFiles(dirname(path)), basename(path)];
  const extension = extname(path).toLowerCase();
  if (extension === '.glb' || extension === '.gltf') {
    const { skeleton, clipNames, poseSets } = await readModel(files, name);
    return {
      bones: skeleton.joints.length,
      clips: clipNames,
      nodes: Object.fromEntries(poseSets.map((set) => [set.name, set.weights])),
    };
  }
  if (extension === '.wav') return void readWav((await files.read(name, MAX_WAV_BYTES)) ?? new Uint8Array(), path);
  if (extension !== '.json' && extension !== '.jsonc') {
    throw refusal(
      path,
      'Animus does not read this kind of file.',
      'Name a folder, or a .json, .glb, .gltf or .wav file.',
    );
  }

  // A memory may be far larger than a file that is written by hand.
  const bytes = (await files.read(name, MAX_MEMORY_BYTES)) ?? new Uint8Array();
  const opening = new TextDecoder().decode(bytes.subarray(0, 256));
  if (name === MEMORY_FILE || MEMORY_OPENING.test(opening))
    return { creatures: Object.keys(readMemory(bytes, path).creatures) };

  const file = await readJson(files, name);
  const has = (key: string): boolean => typeof file.value === 'object' && file.value !== null && key in file.value;
  const folders = resolve(path).split(/[/\\]/).slice(0, -1);
  if (name === 'creature.json' || has('body'))
    await loadSpecies(...fromRoot(path, folders.at(-2) === 'creatures' ? folders.slice(-2) : []));
  else if (has('steps')) await readVisit(file, files);
  else if (folders.at(-1) === 'scenes') await loadSceneFile(...fromRoot(path, ['scenes']));
  else if (has('scenery'))
    throw refusal(path, 'This scene is not in an installation.', 'Put it in a folder scenes/, beside creatures/.');
  else await readVisit(file, files);
  return undefined;
}

/** The installation that holds a file under `folders`, and the file's path within it. */
function fromRoot(path: string, folders: string[]): [Files, string] {
  return [diskFiles(join(dirname(path), ...folders.map(() => '..'))), [...folders, basename(path)].join('/')];
}

function refusal(file: string, message: string, fix: string): ContentError {
  return new ContentError([{ at: { file }, message, fix }]);
}
