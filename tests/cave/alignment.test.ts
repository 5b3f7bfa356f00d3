import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { checkAlignment } from '../../src/cave/alignment.ts';
import { blackLevels } from '../../src/cave/black-level.ts';
import { homographyTo, inverseOf, isConvex, mapPoint, UNIT_SQUARE } from '../../src/cave/homography.ts';
import { blendFromWalls } from '../../src/cave/overlaps.ts';
import { areasOf, projectorsOf } from '../../src/cave/projectors.ts';
import { bend, flatMesh, handleLines, refineFor, subdivide, wholeCells } from '../../src/cave/warp-mesh.ts';
import { aligned, inOneWindow, tile } from '../support/projectors.ts';

const quad = (...values) => [0, 2, 4, 6].map((i) => values.slice(i, i + 2));
const near = (values) => values.map((value) => expect.closeTo(value, 6));

describe('a corner pin', () => {
  it('sends the middle of a keystone two thirds of the way up', () => {
    expect(mapPoint(homographyTo(quad(0, 0, 1, 0, 0.75, 1, 0.25, 1)), [0.5, 0.5])).toEqual(near([0.5, 2 / 3]));
  });

  it('takes the square to any convex quad, and back', () => {
    const value = fc.integer({ min: -100, max: 200 }).map((percent) => percent / 100);
    const quads = fc.array(fc.tuple(value, value), { minLength: 4, maxLength: 4 }).filter(isConvex);
    fc.assert(
      fc.property(quads, (corners) => {
        const pin = homographyTo(corners);
        expect(UNIT_SQUARE.map((corner) => mapPoint(pin, corner))).toEqual(corners.map(near));
        expect(mapPoint(inverseOf(pin), mapPoint(pin, [0.3, 0.8]))).toEqual(near([0.3, 0.8]));
      }),
      { seed: 7 },
    );
  });
});

it.each([
  ['crossed corners', { corners: quad(0, 0, 1, 0, 0, 1, 1, 1) }, ['corners']],
  ['a dent', { corners: quad(0, 0, 1, 0, 0.3, 0.3, 0, 1) }, ['corners']],
  ['three corners in line', { corners: quad(0, 0, 1, 0, 0.5, 0.5, 0, 1) }, ['corners']],
  ['a mesh that is short of nodes', { mesh: { ...flatMesh(3), rows: 4 } }, ['mesh.nodes']],
  ['a mesh that is all holes', { mesh: { ...flatMesh(3), nodes: flatMesh(3).nodes.with(4, null) } }, ['mesh.nodes']],
  ['blends that cross', { blend: { left: 0.6, right: 0.5, top: 0.7, bottom: 0.4 } }, ['blend.right', 'blend.top']],
  [
    'no fault in a picture that is upside down',
    { corners: quad(0, 1, 1, 1, 1, 0, 0, 0), blend: { left: 0.7, right: 0.3 } },
    [],
  ],
])('finds %s', (_, alignment, expected) => {
  const paths = [];
  checkAlignment(aligned(alignment), (path) => paths.push(path.join('.')));
  expect(paths).toEqual(expected);
});

describe('a mesh', () => {
  it('keeps its nodes, its diagonals and its holes when it is subdivided', () => {
    const mesh = flatMesh(3);
    [mesh.nodes[4], mesh.nodes[8]] = [[0.3, 0.4, 0.5, 0.5, 0.5], null];
    const finer = subdivide(mesh);
    expect([finer.columns, finer.rows, finer.nodes[12]]).toEqual([5, 5, mesh.nodes[4]]);
    expect(finer.nodes[6], 'on the diagonal').toEqual([0.15, 0.2, 0.25, 0.25, 0.75]);
    expect(wholeCells(finer)).toEqual([0, 1, 2, 3, 5, 6, 7, 8, 10, 11, 15, 16]);
    expect([3, 9, 17, 33].map((side) => refineFor(mesh, side).columns)).toEqual([17, 17, 33, 65]);
  });

  it('bows in a parabola between three handles', () => {
    const { nodes } = bend(flatMesh(), 3, [1, 2], [0, -0.1]);
    for (const [x, y, u] of nodes.slice(-17)) expect([x, y]).toEqual(near([u, 1 - 0.4 * u * (1 - u)]));
  });

  it('of 100 by 60 follows one handle smoothly, with the others still and its detail kept', () => {
    const nodes = Array.from({ length: 6000 }, (_, i) => [
      (i % 100) / 99,
      Math.floor(i / 100) / 59,
      Math.sin(i),
      0.5,
      i % 3,
    ]);
    const mesh = { columns: 100, rows: 60, nodes: nodes.with(3141, null) };
    expect(refineFor(mesh, 33), 'it is too large to subdivide').toBe(mesh);
    const bent = bend(mesh, 9, [3, 4], [0.02, 0]);
    const moved = bent.nodes.map((node, i) => node && node[0] - nodes[i][0]);
    handleLines(60, 9).forEach((row, j) =>
      handleLines(100, 9).forEach((column, i) =>
        expect(moved[100 * row + column]).toBeCloseTo(i === 3 && j === 4 ? 0.02 : 0, 5),
      ),
    );
    expect(Math.max(...moved.slice(3000, 3099).map((shift, i) => Math.abs(shift - moved[3001 + i])))).toBeLessThan(
      0.003,
    );
    expect(bent.nodes.map((node) => node?.slice(2))).toEqual(mesh.nodes.map((node) => node?.slice(2)));
  });
});

describe('projectors that overlap', () => {
  const SIDE = { name: 'side', lowerLeft: [2, 0, -2], lowerRight: [2, 0, 2], upperLeft: [2, 2, -2] };
  const PAIR = [tile('a', [-2, 0.4]), tile('b', [-0.4, 2])];
  const floors = (walls, viewports) => {
    const layout = inOneWindow(
      walls,
      walls.map((_, i) => ({ alignment: { black: 0.01 }, ...viewports?.[i] })),
    );
    return blackLevels(projectorsOf(layout, {})).map(({ floor }) => floor);
  };

  it('blend over what they share, and not where they only meet', () => {
    const turned = { name: 'turned', lowerLeft: [2, 0, -2], lowerRight: [2, 2, -2], upperLeft: [-0.4, 0, -2] };
    const none = { left: 0, right: 0, bottom: 0, top: 0 };
    expect(blendFromWalls(PAIR[0], [...PAIR, SIDE])).toEqual({ ...none, right: 0.333333 });
    expect(blendFromWalls(turned, [PAIR[0], turned])).toEqual({ ...none, top: 0.333333 });
    expect(blendFromWalls(PAIR[1], [PAIR[1], SIDE, tile('above', [-0.4, 2], [2, 4])])).toEqual(none);
  });

  it('raise the black of the whole room to that of its worst place', () => {
    expect(floors([...PAIR, SIDE])).toEqual([0.02, 0.02, 0.02]);
    expect(floors([...PAIR, SIDE], [{}, {}, { alignment: {} }]), 'but not a screen with none').toEqual([0.02, 0.02, 0]);
    expect(floors([...PAIR, tile('c', [1.6, 4])]), 'three in a row').toEqual([0.02, 0.02, 0.02]);
    expect(floors([...PAIR, tile('c', [-1, 1], [1.5, 3])])).toEqual(near([0.03, 0.03, 0.03]));
    expect(floors(PAIR, [{ stereo: 'left' }, { stereo: 'right' }]), 'one for each eye').toEqual([0.01, 0.01]);
  });

  it('count the dark border round a pinned picture', () => {
    const meeting = [tile('a', [-2, 0]), tile('b', [0, 2])];
    expect(floors(meeting)).toEqual([0.01, 0.01]);
    const corners = quad(0, 0, 0.9, 0, 0.9, 1, 0, 1);
    const mesh = { ...flatMesh(2), nodes: flatMesh(2).nodes.map(([x, ...rest]) => [0.9 * x, ...rest]) };
    for (const warp of [{ corners }, { mesh }]) {
      expect(floors(meeting, [{ alignment: { black: 0.01, ...warp } }])).toEqual([0.02, 0.02]);
    }
  });
});

it('shares out a window with no gap between viewports, from the top', () => {
  const thirds = [0, 1, 2].flatMap((i) => areasOf({ rect: [i / 3, 0, 1 / 3, 0.25], stereo: 'mono' }, 100, 40));
  expect(thirds).toEqual([
    [0, 30, 33, 10],
    [33, 30, 34, 10],
    [67, 30, 33, 10],
  ]);
});
