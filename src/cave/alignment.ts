import { z } from 'zod';
import type { Report } from '../contracts/problems.ts';
import { unit } from '../contracts/schema-parts.ts';
import { isConvex } from './homography.ts';
import { MAX_MESH_NODES, wholeCells } from './warp-mesh.ts';

export { MAX_MESH_NODES, type WarpMesh } from './warp-mesh.ts';

/** A place in a viewport or in a wall's picture: [0, 0] is the lower left, and [1, 1] the upper right. */
const place = z.tuple([z.number().min(-4).max(5), z.number().min(-4).max(5)]);

const share = z.number().min(-100).max(100);

const meshSchema = z.strictObject({
  columns: z.int().min(2).max(MAX_MESH_NODES),
  rows: z.int().min(2).max(MAX_MESH_NODES),
  nodes: z
    .array(z.tuple([share, share, share, share, z.number().min(0).max(16)]).nullable())
    .max(MAX_MESH_NODES)
    .describe(
      'Row by row from the bottom: [x, y, u, v, brightness]. The picture at u, v is shown at x, y. Null is a hole.',
    ),
});

/** How one projector's picture is bent and dimmed to fit its wall and its neighbours. */
export const alignmentSchema = z.strictObject({
  corners: z
    .tuple([place, place, place, place])
    .default([
      [0, 0],
      [1, 0],
      [1, 1],
      [0, 1],
    ])
    .describe('Where the lower left, lower right, upper right and upper left corners land. Applied after the mesh.'),
  mesh: meshSchema.optional(),
  blend: z
    .strictObject({
      left: unit.default(0),
      right: unit.default(0),
      bottom: unit.default(0),
      top: unit.default(0),
      curve: z.number().min(1).max(4).default(2),
    })
    .prefault({})
    .describe('The share of the wall at each edge that a neighbour also lights.'),
  gamma: z.number().min(1).max(4).default(2.2),
  black: z.number().min(0).max(0.2).default(0).describe("The projector's black, as a share of its white."),
  mirrored: z.boolean().default(false).describe('For rear projection. Applied last.'),
});

export type Alignment = z.output<typeof alignmentSchema>;

/** Reports what the schema cannot see: faults that lie between one field and another. */
export function checkAlignment({ corners, mesh, blend }: Alignment, report: Report): void {
  if (!isConvex(corners)) {
    report(
      ['corners'],
      'The corners cross, lie in line or make a dent.',
      'Give them in order round the picture: lower left, lower right, upper right, upper left.',
    );
  }
  if (mesh && mesh.nodes.length !== mesh.columns * mesh.rows) {
    report(
      ['mesh', 'nodes'],
      `There are ${mesh.nodes.length} nodes for ${mesh.columns} columns and ${mesh.rows} rows.`,
      `Give ${mesh.columns * mesh.rows}, with null for a hole.`,
    );
  } else if (mesh && wholeCells(mesh).length === 0) {
    report(['mesh', 'nodes'], 'Every cell of the mesh has a hole.', 'Fill some in, or remove the mesh.');
  }
  for (const [one, other] of OPPOSITE_EDGES) {
    if (blend[one] + blend[other] <= 1 + 1e-9) continue;
    report(['blend', other], `The ${one} and ${other} blends run into each other.`, 'Make them add up to 1 or less.');
  }
}

const OPPOSITE_EDGES = [
  ['left', 'right'],
  ['bottom', 'top'],
] as const;
