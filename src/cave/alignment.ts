import { z } from 'zod';
import { unit } from '../contracts/schema-parts.ts';

export const MAX_MESH_NODES = 128 * 128;

/** A place in a viewport or in a wall's picture: [0, 0] is the lower left, and [1, 1] the upper right. */
const place = z.tuple([z.number().min(-4).max(5), z.number().min(-4).max(5)]);

const meshSchema = z.strictObject({
  columns: z.int().min(2).max(MAX_MESH_NODES),
  rows: z.int().min(2).max(MAX_MESH_NODES),
  nodes: z
    .array(z.tuple([z.number(), z.number(), z.number(), z.number(), z.number().min(0).max(16)]).nullable())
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
  mirrored: z.boolean().default(false).describe('For rear projection.'),
});

export type Alignment = z.output<typeof alignmentSchema>;
export type WarpMesh = z.output<typeof meshSchema>;
