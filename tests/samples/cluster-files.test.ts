import { readFileSync } from 'node:fs';
import { basename, dirname } from 'node:path';
import { describe, expect, it } from 'vitest';
import { importCave } from '../../src/formats/import-cave.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { CORNERS, furthestCorner, imported, told } from '../support/clusters.ts';
import { animus, scratch } from '../support/command.ts';
import { sample } from '../support/samples.ts';

const { sgctSamples, ndisplaySamples, tolerance } = JSON.parse(readFileSync('tests/vectors/projection.json', 'utf8'));
const importSample = async (name) => told(await importCave(diskFiles(dirname(sample(name))), name));

function expectWall(walls, name, ...corners) {
  const expected = Object.fromEntries(CORNERS.map((corner, i) => [corner, corners[i]]));
  const wall = walls.find((each) => each.name === name);
  expect(furthestCorner(wall, expected), name).toBeLessThan(tolerance.cornersMetres);
}

describe('SGCT', () => {
  const flat = sgctSamples.filter(({ wall }) => wall);

  it.each([...new Set(flat.map(({ file }) => file))])('%s has its walls and its eye', async (path) => {
    const { printed } = await importSample(basename(path));
    const cases = flat.filter(({ file }) => file === path);
    expect(printed.walls).toHaveLength(cases.length);
    cases.forEach(({ wall, eye }, i) => {
      expect(furthestCorner(printed.walls[i], wall)).toBeLessThan(tolerance.cornersMetres);
      expect(printed.eye).toEqual({ rest: eye, separation: 0.06 });
    });
  });

  it('keeps stereo, computers and the head of a Kinect', async () => {
    for (const name of ['3DTV.json', 'single_sbs_stereo.json'])
      expect((await importSample(name)).cave.windows[0].viewports[0].stereo).toBe('side-by-side');
    expect((await importSample('two_nodes.json')).printed.windows).toMatchObject([
      { machine: '127.0.0.1', bounds: [0, 300, 640, 360] },
      { machine: '127.0.0.2', bounds: [640, 300, 640, 360] },
    ]);
    const { printed, said } = await importSample('Kinect.json');
    expect(printed.trackers.Kinect0).toMatchObject({ host: 'localhost', head: { device: 'Tracker0', sensor: 0 } });
    expect(said).toMatch(/left out: "Neck", .* "Right Foot"\./);
  });

  it('refuses what is not flat, by name', async () => {
    const curved = sgctSamples.filter(({ wall }) => !wall);
    expect(curved).not.toEqual([]);
    for (const { file, type } of curved)
      await expect(importSample(basename(file))).rejects.toThrow(`"${type}", which has no flat wall`);
  });

  it('takes a real Bourke mesh whole on a flat viewport, and finds no wall in it alone', async () => {
    const viewports = [{ mesh: 'm.data', projection: { type: 'PlanarProjection', fov: { hfov: 80, vfov: 50 } } }];
    const { cave } = await imported({
      'a.json': { nodes: [{ windows: [{ size: { x: 1280, y: 720 }, viewports }] }] },
      'm.data': readFileSync(sample('standard_16x9.data')),
    });
    const { columns, rows, nodes } = cave.windows[0].viewports[0].alignment.mesh;
    expect([columns, rows]).toEqual([100, 60]);
    expect(nodes[0]).toEqual([0, 0, 0.16083, 0.86737, 0.5305].map((value) => expect.closeTo(value, 4)));
    expect(nodes.at(-1).slice(0, 2)).toEqual([1, 1]);
    await expect(importSample('standard_16x9.data')).rejects.toThrow('defines no wall');
  });
});

it('imports the aixCAVE with a blend on each tile, as a file that passes the check', () => {
  const { status, stdout, stderr } = animus('cave', 'import', sample('aixcave.ndisplay'));
  expect(status, stderr).toBe(0);
  const { walls, windows, eye, sound } = JSON.parse(stdout);
  expect([walls.length, windows.length, eye.separation, sound.window]).toEqual([25, 49, 0.064, 'node_main']);
  for (const { screen, wall, usedBy } of ndisplaySamples) {
    expectWall(walls, screen, ...CORNERS.map((corner) => wall[corner]));
    const showing = windows.filter(({ viewports }) => viewports[0].wall === screen);
    expect(showing.map(({ name }) => name).sort()).toEqual(usedBy.map(([node]) => node).sort());
    if (screen === 'screen_main') continue;
    expect(showing.map(({ viewports }) => viewports[0].stereo)).toEqual(['left', 'right']);
    expect(Object.keys(showing[0].viewports[0].alignment.blend), screen).toHaveLength(2);
  }
  // Tiles of 3.14285 by 1.964285 m, on a wall of 5.25 by 3.3 m.
  expect(windows.find(({ name }) => name === 'node_fll_left_eye').viewports[0].alignment.blend).toEqual({
    right: expect.closeTo(2 - 5.25 / 3.14285, 4),
    top: expect.closeTo(2 - 3.3 / 1.964285, 4),
  });
  expect(stderr).toMatch(/no usable resting eye: \[0, 0, 0\] is on the floor/);
  expect(eye.rest).toEqual([0, 1.6, expect.closeTo(0.4, 1)]);
  expect(stderr).toMatch(/"screen_main" hangs from/);
  const checked = animus('check', scratch().write('cave.json', stdout));
  expect([checked.status, checked.stderr]).toEqual([0, '']);
});

describe('MPCDI', () => {
  it('takes the frustum of a ZIP, and does not take offsets for positions', async () => {
    const { printed, said } = await importSample('correction_mesh.mpcdi');
    expect(printed.walls).toHaveLength(1);
    expectWall(
      printed.walls,
      'surface1_region',
      [-10.8248, -2.8178, -8.0967],
      [0.6035, 0.1188, -13.7947],
      [-10.365, 9.0628, -1.0516],
    );
    expect(printed.windows[0].viewports).toEqual([{ wall: 'surface1_region' }]);
    expect(said).toMatch(/10 m from the eye/);
    expect(said).toMatch(/"surface1.pfm" was left out: .* -0.27 to 0.17, so they are offsets/);
  });

  it('follows the profile of a bare XML file, and says that its frames were ignored', async () => {
    const { printed, said } = await importSample('Cube-mapping.mpcdi.xml');
    expect(printed.walls).toHaveLength(6);
    expectWall(printed.walls, 'Rear', [-4, -2.25, -10], [4, -2.25, -10], [-4, 2.25, -10]);
    expectWall(printed.walls, 'Right', [10, -2.25, -4], [10, -2.25, 4], [10, 2.25, -4]);
    expectWall(printed.walls, 'Top', [4, -10, -2.25], [-4, -10, -2.25], [4, -10, 2.25]);
    expect(said).toMatch(/coordinateFrame was ignored.*5 more/);
  });
});
