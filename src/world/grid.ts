import type { Vec3 } from '../contracts/maths.ts';

const CELL_METRES = 3;

/** Finds what is near a point on the floor plan without looking at everything. */
export interface Grid<T> {
  cells: Map<number, T[]>;
  /** The lowest and highest column and row in use. */
  bounds: [number, number, number, number];
}

const cellOf = (metres: number): number => Math.floor(metres / CELL_METRES);
const keyOf = (column: number, row: number): number => column * 100_003 + row;

export function createGrid<T>(): Grid<T> {
  return { cells: new Map(), bounds: [Infinity, -Infinity, Infinity, -Infinity] };
}

export function clearGrid<T>(grid: Grid<T>): void {
  for (const cell of grid.cells.values()) cell.length = 0;
  grid.bounds = [Infinity, -Infinity, Infinity, -Infinity];
}

export function insert<T>({ cells, bounds }: Grid<T>, [x, , z]: Readonly<Vec3>, item: T): void {
  const [column, row] = [cellOf(x), cellOf(z)];
  const cell = cells.get(keyOf(column, row));
  if (cell) cell.push(item);
  else cells.set(keyOf(column, row), [item]);
  bounds[0] = Math.min(bounds[0], column);
  bounds[1] = Math.max(bounds[1], column);
  bounds[2] = Math.min(bounds[2], row);
  bounds[3] = Math.max(bounds[3], row);
}

/**
 * Fills `out` with all that is within `range`, and some that is just beyond. It works outwards in rings of cells, and
 * stops early after a ring that brings it to `enough`.
 */
export function gather<T>(
  out: T[],
  { cells, bounds }: Grid<T>,
  [x, , z]: Readonly<Vec3>,
  range: number,
  enough = Infinity,
): T[] {
  out.length = 0;
  const [column, row] = [cellOf(x), cellOf(z)];
  const left = Math.max(bounds[0], cellOf(x - range));
  const right = Math.min(bounds[1], cellOf(x + range));
  const near = Math.max(bounds[2], cellOf(z - range));
  const far = Math.min(bounds[3], cellOf(z + range));
  const rings = Math.max(column - left, right - column, row - near, far - row);
  // The first ring is always taken, as the nearest thing may lie just over a cell's edge.
  for (let ring = 0; ring <= rings && (ring <= 1 || out.length < enough); ring++) {
    for (let c = Math.max(left, column - ring); c <= Math.min(right, column + ring); c++) {
      const stride = Math.abs(c - column) === ring ? 1 : 2 * ring;
      for (let r = row - ring; r <= row + ring; r += stride) {
        const cell = r >= near && r <= far ? cells.get(keyOf(c, r)) : undefined;
        if (cell) for (const item of cell) out.push(item);
      }
    }
  }
  return out;
}
