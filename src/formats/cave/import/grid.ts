import { MAX_MESH_NODES, type WarpMesh } from '../../../cave/alignment.ts';

export type MeshNode = WarpMesh['nodes'][number];

/** Values at the points of a grid, by column from the left and row from the bottom. Null is a hole. */
export interface Grid<Values extends number[] = number[]> {
  columns: number;
  rows: number;
  at(column: number, row: number): Values | null;
}

export const gridOf = ({ columns, rows, nodes }: WarpMesh): Grid<NonNullable<MeshNode>> => ({
  columns,
  rows,
  at: (column, row) => nodes[row * columns + column],
});

/** The blend of the four points around a place, from 0 to 1 each way; null if one that counts is a hole. */
export function sample<Values extends number[]>(grid: Grid<Values>, x: number, y: number): Values | null {
  const [across, up] = [x * (grid.columns - 1), y * (grid.rows - 1)];
  const sum: number[] = [];
  for (const row of [Math.floor(up), Math.floor(up) + 1]) {
    for (const column of [Math.floor(across), Math.floor(across) + 1]) {
      const weight = (1 - Math.abs(across - column)) * (1 - Math.abs(up - row));
      if (weight < 1e-9) continue;
      const values = grid.at(column, row);
      if (!values) return null;
      values.forEach((value, i) => (sum[i] = (sum[i] ?? 0) + weight * value));
    }
  }
  return sum as Values;
}

export function resampled(grid: Grid<NonNullable<MeshNode>>, columns: number, rows: number): WarpMesh {
  const nodes = Array.from({ length: columns * rows }, (_, i) =>
    sample(grid, (i % columns) / (columns - 1), Math.floor(i / columns) / (rows - 1)),
  );
  return { columns, rows, nodes };
}

/** The grid's own size, or the largest of its shape that has at most `most` nodes. */
export function sizeWithin({ columns, rows }: Pick<Grid, 'columns' | 'rows'>, most = MAX_MESH_NODES): [number, number] {
  if (columns * rows <= most) return [columns, rows];
  const fewerRows = Math.max(2, Math.min(most >> 1, Math.floor(rows * Math.sqrt(most / (columns * rows)))));
  return [Math.min(columns, Math.floor(most / fewerRows)), fewerRows];
}
