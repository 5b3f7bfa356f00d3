import type { Vec2 } from './homography.ts';

export const MAX_MESH_NODES = 128 * 128;

/** The picture at `u`, `v` is shown at `x`, `y`. Brightness multiplies linear light. */
export type MeshNode = [x: number, y: number, u: number, v: number, brightness: number];

/** Each cell is two triangles, which share the diagonal from its lower left to its upper right. */
export interface WarpMesh {
  columns: number;
  rows: number;
  /** Row by row from the bottom. Null is a hole, and the cells round it are left dark. */
  nodes: (MeshNode | null)[];
}

/** Enough nodes that a bow of 50 pixels strays a fifth of a pixel from its curve. */
const FIRST_SIDE = 17;

/** One that bends nothing. */
export function flatMesh(side = FIRST_SIDE): WarpMesh {
  const nodes = Array.from({ length: side * side }, (_, i): MeshNode => {
    const [u, v] = [(i % side) / (side - 1), Math.floor(i / side) / (side - 1)];
    return [u, v, u, v, 1];
  });
  return { columns: side, rows: side, nodes };
}

/** The lower left node of each cell that has all four. */
export function wholeCells({ columns, rows, nodes }: WarpMesh): number[] {
  const cells: number[] = [];
  for (let i = 0; i < columns * (rows - 1); i++) {
    const isWhole = nodes[i] && nodes[i + 1] && nodes[i + columns] && nodes[i + columns + 1];
    if (isWhole && i % columns < columns - 1) cells.push(i);
  }
  return cells;
}

/** Cuts each cell in four. The picture stays exactly as it was, holes and all. */
export function subdivide({ columns, rows, nodes }: WarpMesh): WarpMesh {
  const wide = 2 * columns - 1;
  const finer = Array.from({ length: wide * (2 * rows - 1) }, (_, i) => {
    const [column, row] = [i % wide, Math.floor(i / wide)];
    const [left, right] = [column >> 1, (column + 1) >> 1];
    const [below, above] = [(row >> 1) * columns, ((row + 1) >> 1) * columns];
    const [from, to] = [nodes[below + left], nodes[above + right]];
    if (!from || !to || !nodes[below + right] || !nodes[above + left]) return null;
    return from.map((value, k) => (value + to[k]) / 2) as MeshNode;
  });
  return { columns: wide, rows: 2 * rows - 1, nodes: finer };
}

/** Subdivides until there is a node between neighbours among `side` × `side` handles, or the mesh can grow no more. */
export function refineFor(mesh: WarpMesh, side: number): WarpMesh {
  const { columns, rows } = mesh;
  const isFine = Math.min(columns, rows) >= Math.max(FIRST_SIDE, 2 * side - 1);
  return isFine || (2 * columns - 1) * (2 * rows - 1) > MAX_MESH_NODES ? mesh : refineFor(subdivide(mesh), side);
}

/** The columns, or the rows, that carry handles: `side` of them evenly spread, or all if there are no more. */
export function handleLines(lines: number, side: number): number[] {
  const count = Math.min(lines, side);
  return Array.from({ length: count }, (_, i) => Math.round((i * (lines - 1)) / (count - 1)));
}

/**
 * Moves one handle `by` so much, and the nodes round it smoothly after it. The other handles stay where they are, and
 * whatever fine detail the mesh has is carried along. `handle` counts handles, not nodes.
 */
export function bend(mesh: WarpMesh, side: number, handle: Readonly<Vec2>, by: Readonly<Vec2>): WarpMesh {
  const [across, up] = [mesh.columns, mesh.rows].map((lines, axis) => pulls(handleLines(lines, side), handle[axis]));
  const nodes = mesh.nodes.map((node, i): MeshNode | null => {
    const pull = across[i % mesh.columns] * up[Math.floor(i / mesh.columns)];
    if (!node || pull === 0) return node;
    return [tidy(node[0] + pull * by[0]), tidy(node[1] + pull * by[1]), node[2], node[3], node[4]];
  });
  return { ...mesh, nodes };
}

/** To a hundredth of a pixel of the widest projector, which keeps files short. */
export const tidy = (share: number): number => Math.round(share * 1e6) / 1e6 + 0;

/** For each line, how far it follows the handle: a Catmull-Rom spline that is 1 there and 0 at the other handles. */
function pulls(handles: readonly number[], moved: number): number[] {
  const knots = handles.map((_, i): number => (i === moved ? 1 : 0));
  // Going on past each end as a parabola lets three handles make a true bow, which is what a lens does.
  const beyond = ([a, b, c]: number[]): number => (knots.length > 2 ? 3 * a - 3 * b + c : 2 * a - b);
  const padded = [beyond(knots), ...knots, beyond(knots.toReversed())];
  const result: number[] = [];
  for (let span = 0; span < handles.length - 1; span++) {
    const [a, b, c, d] = padded.slice(span, span + 4);
    for (let line = handles[span]; line < handles[span + 1]; line++) {
      const t = (line - handles[span]) / (handles[span + 1] - handles[span]);
      result.push(b + 0.5 * t * (c - a + t * (2 * a - 5 * b + 4 * c - d + t * (3 * (b - c) + d - a))));
    }
  }
  return [...result, knots[knots.length - 1]];
}
