import type { Alignment } from '../../../cave/alignment.ts';
import { homographyTo, inverseOf, isConvex, mapPoint, type Quad, type Vec2 } from '../../../cave/homography.ts';
import { bend, flatMesh, handleLines, refineFor, tidy, type WarpMesh } from '../../../cave/warp-mesh.ts';

/** What is being moved: the pin's corners, or so many handles along each side of the mesh. */
export type Grip = 'corners' | number;

export interface Handle {
  /** Its column and row among the handles. */
  cell: Vec2;
  name: string;
  /** In the viewport. */
  at: Vec2;
}

/** Row by row, as a mesh's are. `corner` is its place in the pin. */
const CORNERS = [
  { corner: 0, name: 'Lower left corner' },
  { corner: 1, name: 'Lower right corner' },
  { corner: 3, name: 'Upper left corner' },
  { corner: 2, name: 'Upper right corner' },
];

/** It shows the same picture as the alignment does, and takes the place of its mesh at the first move. */
export const meshToBend = ({ mesh }: Alignment, side: number): WarpMesh => refineFor(mesh ?? flatMesh(), side);

/** A hole in a mesh has none. */
export function handlesOf(alignment: Alignment, grip: Grip): Handle[] {
  if (grip === 'corners') {
    return CORNERS.map(({ corner, name }, i) => ({ cell: [i % 2, i >> 1], name, at: alignment.corners[corner] }));
  }
  const pin = homographyTo(alignment.corners);
  const { columns, rows, nodes } = meshToBend(alignment, grip);
  return handleLines(rows, grip).flatMap((row, j) =>
    handleLines(columns, grip).flatMap((column, i): Handle[] => {
      const node = nodes[row * columns + column];
      return node
        ? [{ cell: [i, j], name: `Column ${i + 1}, row ${j + 1}`, at: mapPoint(pin, [node[0], node[1]]) }]
        : [];
    }),
  );
}

/** Null if the corners would cross or make a dent. */
export function moveHandle(alignment: Alignment, grip: Grip, { cell, at }: Handle, to: Vec2): Alignment | null {
  if (grip === 'corners') {
    const corners = alignment.corners.with(CORNERS[cell[0] + 2 * cell[1]].corner, [tidy(to[0]), tidy(to[1])]) as Quad;
    return isConvex(corners) ? { ...alignment, corners } : null;
  }
  const unpin = inverseOf(homographyTo(alignment.corners));
  const [from, wanted] = [mapPoint(unpin, at), mapPoint(unpin, to)];
  return {
    ...alignment,
    mesh: bend(meshToBend(alignment, grip), grip, cell, [wanted[0] - from[0], wanted[1] - from[1]]),
  };
}

export function nearest(handles: readonly Handle[], distanceTo: (handle: Handle) => number): Handle | undefined {
  return handles.reduce<Handle | undefined>(
    (best, each) => (best && distanceTo(best) <= distanceTo(each) ? best : each),
    undefined,
  );
}
