// SVG paths of a warped picture, in a viewport that is 1 by 1 with y up.
import type { Alignment } from '../../../cave/alignment.ts';
import { homographyTo, mapPoint, type Vec2 } from '../../../cave/homography.ts';
import { handleLines } from '../../../cave/warp-mesh.ts';
import { meshToBend } from './handles.ts';

/** Null lifts the pen. */
function pathThrough(points: (Vec2 | null)[]): string {
  return points.map((point, i) => (point ? `${points[i - 1] ? 'L' : 'M'}${point.join(' ')}` : '')).join('');
}

/** The rows and columns that carry `side` × `side` handles, through all their nodes, and the picture's outline. */
export function meshLines(alignment: Alignment, side: number): { lines: string; outline: string } {
  const pin = homographyTo(alignment.corners);
  const { columns, rows, nodes } = meshToBend(alignment, side);
  const run = (first: number, stride: number, length: number): (Vec2 | null)[] =>
    Array.from({ length }, (_, i) => {
      const node = nodes[first + i * stride];
      return node && mapPoint(pin, [node[0], node[1]]);
    });
  const across = handleLines(rows, side).map((row) => run(row * columns, 1, columns));
  const up = handleLines(columns, side).map((column) => run(column, columns, rows));
  const round = [across[0], up[up.length - 1], across[across.length - 1].toReversed(), up[0].toReversed()];
  return { lines: [...across, ...up].map(pathThrough).join(''), outline: pathThrough(round.flat().filter(Boolean)) };
}

/** Pinned but not bent, which is near enough to tell which edge is meant. */
export function blendZones({ corners, blend: { left, right, bottom, top } }: Alignment): string[] {
  const pin = homographyTo(corners);
  const zone = (u0: number, v0: number, u1: number, v1: number): string =>
    pathThrough([mapPoint(pin, [u0, v0]), mapPoint(pin, [u1, v0]), mapPoint(pin, [u1, v1]), mapPoint(pin, [u0, v1])]);
  return [zone(0, 0, left, 1), zone(1 - right, 0, 1, 1), zone(0, 0, 1, bottom), zone(0, 1 - top, 1, 1)];
}
