import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { layoutOf, pointInScene } from '../../src/cave/layout.ts';
import { gridOf, sample } from '../../src/formats/cave/import/grid.ts';
import { importCave } from '../../src/formats/import-cave.ts';
import { bytesOf, imported } from '../support/clusters.ts';

const xyz = (x, y, z) => ({ x, y, z });
const plane = (left = -1.5, right = 1.5) => ({
  type: 'ProjectionPlane',
  lowerleft: xyz(left, 0, -1.5),
  upperleft: xyz(left, 2, -1.5),
  upperright: xyz(right, 2, -1.5),
});
const sgct = (window = {}, more = {}) => ({
  nodes: [
    { address: 'pc1', windows: [{ size: { x: 2000, y: 1000 }, viewports: [{ projection: plane() }], ...window }] },
  ],
  users: [{ pos: xyz(0, 1.7, 0), eyeseparation: 0.065 }],
  ...more,
});
const sgctWith = (viewport) => sgct({ viewports: [{ projection: plane(), ...viewport }] });
const firstViewport = ({ cave }) => cave.windows[0].viewports[0];
const near = (values) => values.map((value) => expect.closeTo(value, 4));

describe('SGCT', () => {
  it('gives windows, viewports from the top, eyes, and blends where tiles overlap', async () => {
    const half = (y, eye, ...ends) => ({ pos: { x: 0, y }, size: { x: 1, y: 0.5 }, eye, projection: plane(...ends) });
    const viewports = [half(0, 'left', -2, 0.5), half(0.5, 'center', -0.5, 2)];
    const { printed, said } = await imported({
      'a.json': sgct({ name: 'Main wall', fullscreen: true, monitor: 1, viewports }),
    });
    expect(printed.windows).toEqual([
      {
        name: 'Main-wall',
        machine: 'pc1',
        screen: 2,
        viewports: [
          { wall: 'Main wall-viewport1', rect: [0, 0.5, 1, 0.5], stereo: 'left', alignment: { blend: { right: 0.4 } } },
          { wall: 'Main wall-viewport2', rect: [0, 0, 1, 0.5], alignment: { blend: { left: 0.4 } } },
        ],
      },
    ]);
    expect([printed.eye, printed.anchor, said]).toEqual([{ rest: [0, 1.7, 0], separation: 0.065 }, undefined, '']);
  });

  it('reads older spellings and XML as it reads the present JSON', async () => {
    const fov = { left: 40, right: 40, up: 25, down: 25, distance: 2 };
    const now = { type: 'PlanarProjection', fov, orientation: { yaw: 30, pitch: 5, roll: 0 } };
    const older = {
      type: 'PlanarProjection',
      fov: { hFov: 80, vFov: 50, distance: 2 },
      orientation: { heading: 30, pitch: 5 },
    };
    const withBoth = (projection) =>
      sgct({ stereo: 'top_bottom_inverted', viewports: [{ projection }, { projection: plane() }] });
    const xml = `\uFEFF<?xml version="1.0" ?>\r\n<Cluster masterAddress="pc1"><Node address="pc1"><Window>
      <Stereo type="top_bottom_inverted"/><Size x="2000" y="1000"/>
      <Viewport><PlanarProjection><FOV down="25" left="40" right="40.0f" up="25" distance="2"/>
        <Orientation heading="30" pitch="5" roll="0"/></PlanarProjection></Viewport>
      <Viewport><Viewplane><!-- Lower left --><Pos x="-1.5" y="0" z="-1.5"/><Pos x="-1.5" y="2" z="-1.5"/>
        <Pos x="1.5" y="2" z="-1.5"/></Viewplane></Viewport>
      </Window></Node><User eyeSeparation="0.065"><Pos x="0" y="1.7" z="0"/></User></Cluster>`;
    const expected = await imported({ 'a.json': withBoth(now) });
    expect(firstViewport(expected)).toMatchObject({ stereo: 'top-bottom', swapEyes: true });
    expect(await imported({ 'a.json': withBoth(older) })).toEqual(expected);
    expect(await imported({ 'a.xml': xml })).toEqual(expected);
  });

  it.each([
    ['vertical_interlaced', 'rows', /^$/],
    ['active', 'side-by-side', /"active" became "side-by-side": browsers have no quad buffer/],
    ['anaglyph_amber_blue', 'anaglyph', /red and cyan/],
    ['dummy', 'mono', /"dummy" became "mono"/],
  ])('takes the stereo mode %s as %s', async (stereo, mode, note) => {
    const result = await imported({ 'a.json': sgct({ stereo }) });
    expect([firstViewport(result).stereo, result.said]).toEqual([mode, expect.stringMatching(note)]);
  });

  it('stands a room whose origin is at eye height on the ground, where visitors start', async () => {
    const { cave, said } = await imported({ 'a.json': sgct({}, { users: [{ pos: xyz(0, 0.3, 4) }] }) });
    const { place } = layoutOf(cave, 'garden', { position: [0, 0, 4.7], headingDegrees: 180 });
    expect(pointInScene(place, cave.eye.rest)).toEqual(near([0, 1.6, 4.7]));
    expect(pointInScene(place, cave.sound.speakers[0])).toEqual(near([-1.5, 1.6, 3.2]));
    expect(said).toMatch(/change "anchor"/);
  });

  it('keeps a frustum that is as large as a slip of units', async () => {
    const projection = { type: 'PlanarProjection', fov: { hfov: 170, vfov: 150 } };
    const { printed, said } = await imported({ 'a.json': sgctWith({ projection }) });
    expect([printed.walls[0].large, said]).toEqual([true, '']);
  });

  it('gives the head, the wand and its buttons, each from its own server', async () => {
    const devices = [
      { name: 'cap', sensors: [{ vrpnaddress: 'Isense@tcp://art.test:3884', id: 1 }], offset: xyz(0, -0.05, 0) },
      {
        name: 'stick',
        sensors: [{ vrpnAddress: 'Isense@art.test:3884', id: 2 }],
        buttons: [{ vrpnaddress: 'Pad@pc.test', count: 6 }],
      },
      { name: 'foot', sensors: [{ vrpnaddress: 'Isense@art.test', id: 3 }] },
    ];
    const trackers = [
      { name: 'art', devices, scale: 0.001, offset: xyz(0, 2, 0), orientation: { yaw: 30, pitch: 10, roll: 5 } },
    ];
    const users = [{ pos: xyz(0, 1.7, 0), tracking: { tracker: 'art', device: 'cap' } }];
    const { printed, said } = await imported({ 'a.json': sgct({}, { trackers, users }) });
    expect(printed.trackers).toMatchObject({
      art: {
        ...{ host: 'art.test', port: 3884, units: 'mm', origin: [0, 2, 0] },
        ...{ turnDegrees: -30, tiltDegrees: 10, rollDegrees: -5 },
        head: { device: 'Isense', sensor: 1, offset: [0, -0.05, 0] },
        wand: { device: 'Isense', sensor: 2 },
      },
      'art-2': { host: 'pc.test', buttons: { device: 'Pad' } },
    });
    expect(said).toMatch(/will connect to the VRPN server "art.test"[^]*left out: "foot"\./);
  });

  it('refuses a viewport with no flat wall, or leaves it out aloud if asked', async () => {
    const viewports = [{ projection: plane() }, { name: 'dome', projection: { type: 'FisheyeProjection' } }];
    const files = { 'a.json': sgct({ viewports }) };
    await expect(imported(files)).rejects.toThrow(
      /viewports\[1\]\.projection\): Viewport "dome" is a "FisheyeProjection".*\n.*--partial/,
    );
    const { cave, said } = await imported(files, { partial: true });
    expect([cave.walls.length, said]).toEqual([1, expect.stringMatching(/Left out: Viewport "dome"/)]);
  });
});

describe('a Bourke mesh', () => {
  const mesh = (type) =>
    `${type}\r\n3 2\r\n-2 -1 0 0 1\r\n0 -1 .5 0 0.5\r\n2 -1 1 0 -1\r\n-1 1 0 1 1\r\n0 1 .5 1 1\r\n1\t1 1 1 1\r\n\r\n`;
  const withMesh = (text, typed = 'mesh\\a.data') =>
    imported({ 'a.json': sgctWith({ mesh: typed }), 'mesh/a.data': text });

  it('becomes shares of the viewport, with holes, and closes on itself if it is polar', async () => {
    const nodes = [
      [0, 0, 0, 0, 1],
      [0.5, 0, 0.5, 0, 0.5],
      null,
      [0.25, 1, 0, 1, 1],
      [0.5, 1, 0.5, 1, 1],
      [0.75, 1, 1, 1, 1],
    ];
    expect(firstViewport(await withMesh(mesh(2))).alignment.mesh).toEqual({ columns: 3, rows: 2, nodes });
    expect(firstViewport(await withMesh(mesh(1))).alignment.mesh.nodes).toEqual(
      [0, 1, 2, 0, 3, 4, 5, 3].map((i) => nodes[i]),
    );
  });

  it('is refused by its line if damaged, and missed aloud if absent or of another kind', async () => {
    await expect(withMesh(mesh(2).replace('0.5', '0,5'))).rejects.toThrow(
      /mesh\/a\.data:4:1: This should be five numbers/,
    );
    await expect(withMesh(mesh(2).replace('3 2', '3 3'))).rejects.toThrow(/6 nodes for 3 columns and 3 rows/);
    expect((await withMesh(mesh(2), 'b.data')).said).toMatch(/"b.data" is missing/);
    expect((await withMesh(mesh(2), 'b.obj')).said).toMatch(/"b.obj" was left out/);
  });

  it('is never looked for on another machine', async () => {
    const asked = [];
    const config = bytesOf(sgctWith({ mesh: '\\\\files.test\\share\\a.data', blendmask: 'C:\\site\\b.png' }));
    const read = async (path) => (asked.push(path), path === 'a.json' ? config : null);
    await importCave({ read, describe: String }, 'a.json');
    expect(asked).toEqual(['a.json', 'a.data', 'b.png']);
  });
});

describe('nDisplay', () => {
  const view = (x, camera, screen = 'Front Screen', type = 'Simple') => ({
    camera,
    region: { x, y: 0, w: 960, h: 540 },
    projectionPolicy: { type, parameters: { screen } },
  });
  const ndisplay = ({ xforms = { room: { parentId: '' } }, second = view(960, 'right') } = {}) => ({
    'a.ndisplay': {
      nDisplay: {
        scene: {
          xforms,
          cameras: Object.fromEntries(
            ['left', 'right'].map((eye) => [
              eye,
              { stereoOffset: eye, interpupillaryDistance: 6.4, location: xyz(0, 0, 0) },
            ]),
          ),
          screens: {
            'Front Screen': { parentId: 'room', location: xyz(150, 0, 100), size: { width: 300, height: 200 } },
          },
        },
        cluster: {
          nodes: {
            pc: {
              host: 'pc.test',
              sound: true,
              window: { x: 0, y: 0, w: 1920, h: 1080 },
              viewports: { a: view(0, 'left'), b: second },
            },
          },
        },
      },
    },
  });

  it('gives one wall for a screen that two viewports show, and lifts an eye off the floor', async () => {
    const { printed, said } = await imported(ndisplay());
    expect(printed).toMatchObject({
      eye: { rest: [0, 1.6, 0], separation: 0.064 },
      walls: [
        { name: 'Front Screen', lowerLeft: [-1.5, 0, -1.5], lowerRight: [1.5, 0, -1.5], upperLeft: [-1.5, 2, -1.5] },
      ],
      sound: { window: 'pc' },
      windows: [
        {
          machine: 'pc.test',
          viewports: [
            { rect: [0, 0, 0.5, 0.5], stereo: 'left' },
            { rect: [0.5, 0, 0.5, 0.5], stereo: 'right' },
          ],
        },
      ],
    });
    expect(said).toMatch(/no usable resting eye: \[0, 0, 0\] is on the floor/);
  });

  it.each([
    [{ xforms: { room: { parentId: 'hall' }, hall: { parentId: 'room' } } }, /hall\.parentId\).* form a cycle/],
    [{ xforms: { rooom: {} } }, /There is no parent "room"\. Did you mean "rooom"/],
    [{ second: view(960, 'right', 'Front') }, /There is no screen "Front"/],
    [{ second: view(1000, 'right') }, /region leaves its window/],
    [{ second: view(960, 'right', '', 'easyblend') }, /Viewport "b" has the policy "easyblend"/],
  ])('refuses fault %# by name', (change, expected) => expect(imported(ndisplay(change))).rejects.toThrow(expected));
});

describe('MPCDI', () => {
  const xml = (
    files = '',
    profile = '3d',
  ) => `\uFEFF<mpcdi Profile="${profile}"><Display><buffer id="b"><region id="0"><frustum>
    <yaw>0</yaw><pitch>0</pitch><roll>0</roll><leftAngle> -45 </leftAngle><rightangle>45</rightangle>
    <downAngle>-45</downAngle><upAngle>0</upAngle></frustum></region></buffer></Display>
    <files><fileset region="0">${files}</fileset></files></mpcdi>`;
  const WARP = '<geometryWarpFile><path>Warp.pfm</path></geometryWarpFile>';
  const ALPHA = '<alphaMap><path>alpha.png</path><gammaEmbedded>2</gammaEmbedded></alphaMap>';

  /** `lands` takes and gives places from the upper left. */
  function pfm(size, lands, { isLittle = true, end = '\n' } = {}) {
    const header = bytesOf(['PF', `${size} ${size}`, isLittle ? '-1.0' : '1.0', ''].join(end));
    const data = new DataView(new ArrayBuffer(12 * size * size));
    for (let i = 0; i < size * size; i++)
      [...lands((i % size) / (size - 1), Math.floor(i / size) / (size - 1)), NaN].forEach((value, k) =>
        data.setFloat32(12 * i + 4 * k, value, isLittle),
      );
    return new Uint8Array(Buffer.concat([header, new Uint8Array(data.buffer)]));
  }
  const zipped = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, content]) => [name, bytesOf(content)])), { level: 1 });
  const packed = (files, parts) =>
    imported({ 'a.mpcdi': zipped({ '__MACOSX/._a.xml': 'x', 'site/a.xml': xml(parts), ...files }) });
  const warped = (bytes) => packed({ 'site/warp.pfm': bytes }, WARP);
  const keystone = (x, y) => [0.1 + 0.8 * x + 0.1 * y * (2 * x - 1), 0.2 + 0.8 * y];

  it.each([{}, { isLittle: false }, { end: '\r\n' }])(
    'lays a warp the right way up, from a PFM with %j',
    async (form) => {
      const result = await warped(pfm(3, (x, y) => (x + y === 0 ? [NaN, NaN] : keystone(x, y)), form));
      const { nodes } = firstViewport(result).alignment.mesh;
      expect([nodes[0], nodes[6], nodes[8]]).toEqual([[0, 0, 0, 0, 1], null, [0.9, 0.8, 1, 1, 1]]);
      expect(result.printed.walls).toEqual([
        { name: '0', lowerLeft: [-10, -10, -10], lowerRight: [10, -10, -10], upperLeft: [-10, 0, -10] },
      ]);
    },
  );

  it('thins a fine warp without moving it', async () => {
    const { mesh } = firstViewport(await warped(pfm(131, keystone))).alignment;
    expect(mesh.nodes.length).toBeLessThanOrEqual(128 * 128);
    const error = ([x, y, u, v]) => Math.hypot(x - keystone(u, 1 - v)[0], 1 - y - keystone(u, 1 - v)[1]);
    expect(Math.max(...mesh.nodes.map(error))).toBeLessThan(2e-5);
  });

  it.each([
    ['offsets', (x) => [0.05 * x, -0.02], /offsets from a grid/],
    ['pixels', (x, y) => [1920 * x, 1080 * y], /positions run from 0 to 1/],
    ['unknowns', () => [NaN, NaN], /unknown/],
  ])('leaves out a warp of %s, and says so', async (_, lands, expected) => {
    const result = await warped(pfm(4, lands));
    expect([firstViewport(result).alignment.mesh, result.said]).toEqual([undefined, expect.stringMatching(expected)]);
  });

  it("lays an alpha map on the mesh as linear light, in the projector's own pixels", async () => {
    const light = (x, fromTop) => Math.min(1, 3 * (1 - x)) ** 2 * (1 - 0.5 * fromTop);
    const data = Uint16Array.from(
      { length: 97 * 33 },
      (_, i) => 65535 * Math.sqrt(light((i % 97) / 96, Math.floor(i / 97) / 32)),
    );
    const files = {
      'site/warp.pfm': pfm(3, keystone),
      'site/alpha.png': encode({ width: 97, height: 33, data, channels: 1, depth: 16 }),
    };
    const result = await packed(files, `${WARP}${ALPHA}<betaMap><path>beta.png</path></betaMap>`);
    const grid = gridOf(firstViewport(result).alignment.mesh);
    for (let u = 0; u <= 1; u += 1 / 37) {
      const [x, y, , , brightness] = sample(grid, u, 0.3);
      expect(Math.abs(brightness - light(x, 1 - y)), `at ${u}`).toBeLessThan(0.02);
    }
    expect(result.said).toMatch(/beta map was left out/);
  });

  it('refuses other profiles, damage, and what would unpack past the limit', async () => {
    for (const profile of ['2d', 'a3', 'sl'])
      await expect(imported({ 'a.xml': xml('', profile) })).rejects.toThrow(`The profile "${profile}" `);
    await expect(warped(pfm(3, keystone).slice(0, -5))).rejects.toThrow(/a\.mpcdi\/site\/Warp\.pfm: It is cut short/);
    await expect(packed({ 'site/alpha.png': 'text' }, ALPHA)).rejects.toThrow(/not a PNG/);
    await expect(imported({ 'a.mpcdi': zipped({ 'a.xml': xml() }).slice(0, 60) })).rejects.toThrow(/ZIP is damaged/);
    await expect(imported({ 'a.mpcdi': zipped({ 'a.txt': 'x' }) })).rejects.toThrow(/holds no \.xml/);
    await expect(imported({ 'a.mpcdi': zipped({ 'a.xml': new Uint8Array(2 ** 21) }) })).rejects.toThrow(
      /unpacks to 2097152 bytes, and the limit/,
    );
  });
});

it.each([
  [{ 'a.cfg': '[cluster_node] id=a' }, /older \.cfg format/],
  [{ 'a.json': '' }, /empty/],
  [{ 'a.json': [1] }, /not an SGCT, nDisplay or MPCDI file/],
  [{ 'a.json': { walls: [{}] } }, /cave\.json already/],
  [{ 'a.json': sgct({ viewports: [] }) }, /describes no wall/],
  [
    { 'a.json': sgctWith({ projection: { ...plane(), upperright: xyz(1.5, 2.4, -1.5) } }) },
    /projection\): Wall .* not square/,
  ],
  [
    { 'a.json': sgctWith({ projection: { ...plane(), upperleft: xyz('1,5', 2, 0) } }) },
    /upperleft\.x\): "1,5" is not a number/,
  ],
  [
    { 'a.json': sgctWith({ projection: { type: 'PlanarProjection', fov: { hfov: 180, vfov: 90 } } }) },
    /No flat wall reaches/,
  ],
  [{ 'a.json': sgctWith({ size: { x: 1920, y: 1 } }) }, /imported as windows\[0\]\.viewports\[0\]\.rect/],
  [
    { 'a.json': sgct({ viewports: [{ projection: plane() }, { projection: plane(1.5, -1.5) }] }) },
    /No eye can be in front of all/,
  ],
  [{ 'a.json': sgct({ viewports: Array(300).fill({ projection: plane() }) }) }, /more than 256 walls/],
  [{ 'a.json': { nodes: [{ windows: Array(5000).fill({}) }] } }, /more than 4096 parts/],
  [{ 'a.json': { nodes: [{ windows: Array(600).fill({}) }] } }, /Too much of this file/],
])('refuses unusable file %# with the reason', (files, expected) => expect(imported(files)).rejects.toThrow(expected));
