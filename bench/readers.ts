// What each reader takes for an input of a usual size, and for one ten times as large.
import { gzipSync } from 'node:zlib';
import { encode } from '@msgpack/msgpack';
import { ContentError } from '../src/contracts/problems.ts';
import { readLine } from '../src/behaviour/protocol.ts';
import { readBourke, readPfm, warpOf } from '../src/formats/cave/import/read-meshes.ts';
import { editJsonText } from '../src/formats/editing/edit-json.ts';
import { mergeFile } from '../src/formats/editing/merge.ts';
import { importCave } from '../src/formats/import-cave.ts';
import { parseJson, readAs } from '../src/formats/json-file.ts';
import { laidOver, NO_FILES } from '../src/formats/laid-files.ts';
import { checkBehaviourFile } from '../src/formats/load-behaviours.ts';
import { loadScene } from '../src/formats/load-scene.ts';
import { openSpecies } from '../src/formats/load-species.ts';
import { readMemory, writeMemory } from '../src/formats/memory-file.ts';
import { readModel } from '../src/formats/model/read-model.ts';
import { readSolids } from '../src/formats/model/read-solids.ts';
import { readCave } from '../src/formats/read-cave.ts';
import { readVisit } from '../src/formats/read-visit.ts';
import { readWav } from '../src/formats/read-wav.ts';
import { remembering } from '../src/formats/reuse.ts';
import { CatalogueWriter } from '../src/formats/write-behaviours.ts';
import { readCalibration } from '../src/host/calibration-file.ts';
import { diskFiles } from '../src/host/disk-files.ts';
import { decodeDtrack } from '../src/host/sensors/dtrack-decoder.ts';
import { decodeOsc } from '../src/host/sensors/osc-decoder.ts';
import { VrpnDecoder } from '../src/host/sensors/vrpn-decoder.ts';
import { readRecording } from '../src/recording/read-recording.ts';
import { createSimulation, takeMemory } from '../src/simulation/index.ts';
import { sceneSchema } from '../src/simulation/scene.ts';
import * as made from './readers/inputs.ts';
import { bytesOf, keyed, many } from './readers/inputs.ts';
import { threeFigures } from './timing.ts';

type Work = () => unknown;
/** The usual size, what it counts, and how to prepare the work for any size. */
type Reader = [usual: number, of: string, prepare: (size: number) => Work | Promise<Work>];

const LEAST_MICROSECONDS = 100_000;
const TURNS = 8;

const [assets, reuse] = [diskFiles('assets'), remembering()];
const filesWith = (path: string, value: unknown, under = NO_FILES): typeof assets =>
  laidOver(under, new Map([[path, bytesOf(value)]]));

/** Makes the input once, outside the time that is taken. */
const reading =
  <T>(make: (size: number) => T | Promise<T>, read: (input: T) => unknown): Reader[2] =>
  async (size) => {
    const input = await make(size);
    return () => read(input);
  };
const ofBytes = (make: (size: number) => unknown, read: (bytes: Uint8Array<ArrayBuffer>) => unknown): Reader[2] =>
  reading(async (size) => bytesOf(await make(size)), read);
const ofFile = (
  path: string,
  make: (size: number) => unknown,
  read: (files: typeof assets, path: string) => unknown,
): Reader[2] =>
  reading(
    async (size) => filesWith(path, await make(size), assets),
    (files) => read(files, path),
  );

/** The same reader, for an input that must be refused. */
const refusing =
  (prepare: Reader[2]): Reader[2] =>
  async (size) => {
    const work = await prepare(size);
    return async () => {
      try {
        await work();
      } catch (error) {
        if (error instanceof ContentError) return;
        throw error;
      }
      throw new Error('A faulty input was accepted.');
    };
  };

const MIND = 'creatures/gatherer/creature.json';
const readMind = async (files: typeof assets): Promise<unknown> => (await openSpecies(files, MIND, {}, reuse))();
const readLab = (files: typeof assets): Promise<unknown> => loadScene(files, 'lab', {}, { reuse });
const readSteps = (bytes: Uint8Array): Promise<unknown> => readVisit(parseJson(bytes, 'visit.json'), NO_FILES);
const pretty = (value: unknown): string => JSON.stringify(value, null, 2);

async function memoryOf(count: number): Promise<Uint8Array> {
  const [learned] = Object.values(
    takeMemory(createSimulation(await loadScene(assets, 'lab', {}, { reuse }), { seed: 1 })).creatures,
  );
  return writeMemory({ version: 1, creatures: keyed(count, () => learned) });
}

function recordingOf(events: number): Uint8Array {
  const checkpoints = [{ step: 0, edition: 0, size: 1, part: 1 }];
  const header = {
    scene: 'lab',
    seed: 1,
    last: 0,
    hash: '0'.repeat(16),
    files: [],
    changes: [],
    checkpoints,
    cues: 2,
    events: [3],
  };
  const seen = many(events, (t) => ({ t, event: 'see', creature: 'a', target: 'b' }));
  const parts = [
    encode({ ...header, editions: [{ files: [], libraries: {} }] }),
    Buffer.of(0),
    Buffer.of(),
    encode(seen),
  ];
  return gzipSync(Buffer.concat(['animus recording', 1, ...parts].map((part) => encode(part))));
}

const READERS: Record<string, Reader> = {
  creature: [24, 'skills, drivers and goals', ofFile(MIND, (count) => made.mindOf(count, 6), readMind)],
  // Its network has a term for each pair of goal and skill, and so is a hundred times as large.
  'creature, each goal reaching each skill': [
    24,
    'skills and goals',
    ofFile(MIND, (count) => made.mindOf(count, count), readMind),
  ],
  'creature, each name unknown': [
    24,
    'skills',
    refusing(ofFile(MIND, (count) => made.mindOf(count, 6, 'x'), readMind)),
  ],
  scene: [100, 'creatures and things', ofFile('scenes/lab.json', made.sceneOf, readLab)],
  'scene, each key misspelt': [
    400,
    'creatures',
    refusing(
      ofBytes(
        (count) => pretty(made.sceneOf(count)).replaceAll('"position', '"positon'),
        (bytes) => readAs(parseJson(bytes, 'a'), sceneSchema),
      ),
    ),
  ],
  visit: [
    1000,
    'steps',
    ofBytes((count) => ({ steps: many(count, (at) => ({ at, visitor: 'v', head: [0, 1, 2] })) }), readSteps),
  ],
  'visit, each step wrong': [
    1000,
    'steps',
    refusing(ofBytes((count) => ({ steps: many(count, (at) => ({ at, visitor: 'v' })) }), readSteps)),
  ],
  behaviours: [50, 'behaviours', ofFile('a.xml', (count) => made.catalogueOf(count), checkBehaviourFile)],
  'behaviours, each call unknown': [
    50,
    'behaviours',
    ofFile('a.xml', (count) => made.catalogueOf(count, 'x'), checkBehaviourFile),
  ],
  memory: [100, 'creatures', ofBytes(memoryOf, (bytes) => readMemory(bytes, 'a'))],
  recording: [2000, 'events', ofBytes(recordingOf, (bytes) => readRecording(bytes, 'a'))],
  CAVE: [24, 'walls', ofBytes(made.caveOf, (bytes) => readCave(parseJson(bytes, 'a')))],
  calibration: [4, 'meshes', ofBytes(made.calibrationOf, (bytes) => readCalibration(bytes, 'a'))],
  SGCT: [12, 'walls', ofFile('a.json', made.sgctOf, importCave)],
  nDisplay: [12, 'walls', ofFile('a.ndisplay', made.ndisplayOf, importCave)],
  MPCDI: [12, 'walls', ofFile('a.xml', made.mpcdiOf, importCave)],
  'Bourke mesh': [1500, 'nodes', ofBytes(made.bourkeOf, (bytes) => readBourke(bytes, 'a'))],
  PFM: [1500, 'nodes', ofBytes(made.pfmOf, (bytes) => warpOf(readPfm(bytes, 'a')))],
  'rig, by bones': [100, 'bones', ofFile('a.gltf', (count) => made.rigOf(count, 10), readModel)],
  'rig, by poses': [200, 'poses', ofFile('a.gltf', (count) => made.rigOf(4, count), readModel)],
  scenery: [500, 'objects', ofFile('a.gltf', (count) => made.rigOf(count, 0), readSolids)],
  WAV: [48_000, 'samples', ofBytes(made.wavOf, (bytes) => readWav(bytes, 'a'))],
  'launch string': [50, 'arguments', reading((count) => `#launch::1::Say${'::a\\:b'.repeat(count)}`, readLine)],
  VRPN: [100, 'messages', ofBytes(made.vrpnOf, (bytes) => new VrpnDecoder().read(bytes))],
  DTrack: [10, 'bodies', ofBytes(made.dtrackOf, decodeDtrack)],
  OSC: [20, 'messages', ofBytes(made.oscOf, decodeOsc)],
  'editing JSON, each item moved': [
    300,
    'creatures',
    reading(
      (count) => [pretty(made.sceneOf(count)), made.sceneOf(count, 1)] as const,
      ([text, value]) => editJsonText(text, value),
    ),
  ],
  'merging JSON': [
    300,
    'creatures',
    reading(
      (count) => made.versionsOf(count),
      (versions) => mergeFile('a.json', versions, 'mine'),
    ),
  ],
  'editing XML': [
    50,
    'behaviours',
    reading(
      (count) => made.catalogueOf(count),
      (text) => {
        const writer = new CatalogueWriter(text, 'a');
        writer.renameCalls('b0', 'first');
        return writer.text;
      },
    ),
  ],
};

async function cpuMicroseconds(work: Work): Promise<number> {
  const start = process.cpuUsage();
  let [runs, spent] = [0, 0];
  for (; spent < LEAST_MICROSECONDS; runs++) {
    await work();
    const { user, system } = process.cpuUsage(start);
    spent = user + system;
  }
  return spent / runs;
}

/** By turns, so that neither meets colder code. The least of each, since the compiler and the collector only ever add. */
async function leastOfEach(works: Work[]): Promise<number[]> {
  const least = works.map(() => Infinity);
  for (let turn = 0; turn < TURNS; turn++)
    for (const [i, work] of works.entries()) least[i] = Math.min(least[i], await cpuMicroseconds(work));
  return least;
}

export async function benchReaders(): Promise<Record<string, object>> {
  const table: Record<string, object> = {};
  for (const [name, [usual, of, prepare]] of Object.entries(READERS)) {
    const [small, large] = await leastOfEach([await prepare(usual), await prepare(10 * usual)]);
    table[name] = {
      'usual size': `${usual} ${of}`,
      'CPU ms': threeFigures(small / 1000),
      'ten times as large': threeFigures(large / 1000),
      ratio: Number((large / small).toFixed(1)),
    };
  }
  return table;
}
