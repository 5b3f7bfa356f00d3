import { basename, dirname, extname, join } from 'node:path';
import { CAVE_FILE, type Cave } from '../cave/cave-schema.ts';
import { checkSensorNames } from '../cave/check-sensors.ts';
import { ContentError, type Problem, type Report } from '../contracts/problems.ts';
import { MAX_BOURKE_BYTES, MAX_PFM_BYTES, readBourke, readPfm } from '../formats/cave/import/read-meshes.ts';
import { inFrontOf, planeOf } from '../formats/cave/points.ts';
import { importCave } from '../formats/import-cave.ts';
import { parseJson } from '../formats/json-file.ts';
import { loadScene } from '../formats/load-scene.ts';
import { MAX_MEMORY_BYTES } from '../formats/memory-file.ts';
import { MAX_CAVE_BYTES, readCave } from '../formats/read-cave.ts';
import { MAX_CALIBRATION_BYTES, readCalibration } from '../host/calibration-file.ts';
import { diskFiles, kindOf } from '../host/disk-files.ts';
import { chooseScene, listScenes } from '../host/scenes.ts';
import { speciesOf } from '../simulation/scene.ts';
import type { Findings } from './check-bodies.ts';

const CLUSTER_XML = /<\s*(mpcdi|cluster)[\s>]/i;
/** Of a creature, a scene, a visit or a memory, whatever else they hold. */
const OTHER_KEYS = /^(body|scenery|steps|creatures)$/;

const bytesOf = async (path: string, limit: number): Promise<Uint8Array> =>
  (await diskFiles('').read(path, limit)) ?? new Uint8Array();

export async function checkCave(path: string): Promise<Findings> {
  const folder = dirname(path);
  const scenes = (await kindOf(join(folder, 'scenes'))) ? await listScenes(folder) : undefined;
  const file = parseJson(await bytesOf(path, MAX_CAVE_BYTES), path);
  try {
    const cave = readCave(file, scenes);
    if (scenes && (cave.osc.in || cave.osc.out.length > 0)) await checkOscNames(cave, folder, file.warn);
    return findingsOn(path, cave, file.warnings);
  } catch (error) {
    throw error instanceof ContentError ? new ContentError([...error.problems, ...file.warnings]) : error;
  }
}

/** Against the scene that is served unless another is asked for. One file may serve several, so these only warn. */
async function checkOscNames(cave: Cave, folder: string, warn: Report): Promise<void> {
  const name = await chooseScene(folder);
  const scene = await loadScene(diskFiles(folder), name);
  const features = [...scene.species.values()].flatMap(({ perceiver }) => Object.keys(perceiver.senses.features));
  checkSensorNames(
    cave,
    { creatures: scene.creatures, signalsOf: (creature) => speciesOf(scene, creature).signals, features },
    (path, message, fix) => warn(path, `In the scene "${name}": ${message}`, fix),
  );
}

/** Checks a CAVE file, a calibration, a cluster file or a warp mesh. Gives null for a file of any other kind. */
export async function checkCaveKind(path: string): Promise<Findings | null> {
  const extension = extname(path).toLowerCase();
  if (extension === '.data' || extension === '.pfm') {
    const [read, limit] = extension === '.data' ? [readBourke, MAX_BOURKE_BYTES] : [readPfm, MAX_PFM_BYTES];
    const { columns, rows } = read(await bytesOf(path, limit), path);
    return { facts: { columns, rows }, text: `A warp mesh of ${columns} by ${rows} nodes. It defines no wall.` };
  }
  const kind = await kindOfText(path, extension);
  if (kind === 'calibration')
    return { facts: { viewports: Object.keys(readCalibration(await bytesOf(path, MAX_CALIBRATION_BYTES), path)) } };
  if (kind !== 'cluster') return kind && checkCave(path);
  const { format, cave, warnings } = await importCave(diskFiles(dirname(path)), basename(path));
  return findingsOn(`${path}, imported from ${format}`, cave, warnings);
}

async function kindOfText(path: string, extension: string): Promise<'cave' | 'cluster' | 'calibration' | null> {
  if (['.ndisplay', '.mpcdi', '.cfg'].includes(extension)) return 'cluster';
  if (!['.xml', '.json', '.jsonc'].includes(extension)) return null;
  const bytes = await bytesOf(path, MAX_MEMORY_BYTES);
  const text = new TextDecoder().decode(bytes.subarray(0, MAX_CAVE_BYTES));
  if (extension === '.xml') return CLUSTER_XML.test(text.replace(/<!--.*?(-->|$)/gs, '')) ? 'cluster' : null;
  const isNamed = basename(path).toLowerCase() === CAVE_FILE;
  if (!isNamed && !/"(walls|windows|viewports|nDisplay)"\s*:/i.test(text)) return null;
  if (bytes.length > MAX_CALIBRATION_BYTES) return isNamed ? 'cave' : null;
  const keys = Object.keys(parseJson(bytes, path).value ?? {});
  const has = (pattern: RegExp): boolean => keys.some((key) => pattern.test(key));
  if (has(OTHER_KEYS)) return null;
  if (has(/^(nodes|nDisplay)$/i)) return 'cluster';
  return has(/^viewports$/) && !has(/^walls$/) && !isNamed ? 'calibration' : 'cave';
}

const counted = (count: number, thing: string): string => `${count} ${thing}${count === 1 ? '' : 's'}`;

export const countsOf = ({ walls, windows }: Cave): string =>
  `${counted(walls.length, 'wall')} in ${counted(windows.length, 'window')}`;

/** A technician sees at a glance whether these are the sizes that were measured. */
function findingsOn(title: string, cave: Cave, warnings: readonly Problem[]): Findings {
  const widest = Math.max(...cave.walls.map(({ name }) => name.length));
  const lines = cave.walls.map((wall) => {
    const { width, height } = planeOf(wall);
    const windows = cave.windows.filter(({ viewports }) => viewports.some((each) => each.wall === wall.name));
    const size = `${width.toFixed(2)} × ${height.toFixed(2)} m, ${inFrontOf(wall, cave.eye.rest).toFixed(2)} m from the eye`;
    return `  ${wall.name.padEnd(widest)}  ${size}, in ${windows.map(({ name }) => name).join(' and ') || 'no window'}`;
  });
  const [walls, windows] = [cave.walls, cave.windows].map((parts) => parts.map(({ name }) => name));
  return {
    facts: { walls, windows },
    text: [`${title}: ${countsOf(cave)}`, ...lines].join('\n'),
    problems: [...warnings],
  };
}
