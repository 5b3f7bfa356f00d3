import { z } from 'zod';
import { libraryName, listOf, named, point, positive, unit } from '../contracts/schema-parts.ts';
import { paintSchema } from '../contracts/paint.ts';

const bone = z.string();
const node = z.string();

const contacts = named(z.tuple([unit, unit]))
  .optional()
  .describe('For each leg, the shares of the cycle at which it lands and lifts. Measured if left out.');

/** What a display needs in order to pose and draw a species. */
export const bodySchema = z.strictObject({
  model: z.string().describe('The glTF file, relative to this one.'),
  scale: positive.default(1).describe("Metres for each of the model's units."),
  facingDegrees: z.number().min(-360).max(360).default(0).describe('The way the model faces: 0 is +z and 90 is +x.'),
  paint: paintSchema.optional(),
  library: libraryName.optional().describe('The file in "poses" that is layered over the model\'s own poses.'),
  head: bone.describe('The bone that sees, hears and speaks.'),
  mouth: point
    .default([0, 0, 0])
    .describe('Metres to the left, up and ahead of that bone at rest: where it carries things.'),
  radius: positive.max(20).default(0.3).describe("Half the body's width in metres: the room it keeps from others."),
  length: z
    .tuple([z.number().min(0).max(50), z.number().min(0).max(50)])
    .default([0, 0])
    .describe('How many metres the body reaches ahead of its origin and behind it.'),
  chains: named(listOf(bone).min(1))
    .refine((chains) => Object.keys(chains).length > 0, 'Declare at least one chain, starting at the root bone.')
    .describe('The bones at which each chain starts. It runs on until another starts. Other bones join the first.'),
  additive: listOf(node).default([]).describe('Nodes that own no chain and are added on top of whatever plays.'),
  cyclic: z.record(node, positive).default({}).describe('Nodes whose weight wraps, each with its period.'),
  gaze: z
    .strictObject({
      turn: node.optional().describe('Turns the whole body from left to right.'),
      pitch: node.optional().describe('Looks down and up.'),
      headTurn: node.optional().describe('Turns the head alone, which leads the body.'),
      eyesTurn: node.optional().describe('Turns the eyes, which lead the head.'),
      eyesPitch: node.optional(),
    })
    .default({})
    .describe('Additive nodes. The angles that their end poses show are measured.'),
  legs: named(z.tuple([bone, bone, bone]).describe('The upper bone, the lower bone and the foot.')).default({}),
  gaits: listOf(
    z.strictObject({
      node,
      speed: positive.max(50).describe('Metres a second at which this gait looks right.'),
      stride: positive.optional().describe('Metres covered in one cycle. Measured if left out.'),
      contacts,
    }),
  ).default([]),
  turn: z
    .strictObject({
      node,
      strideDegrees: positive.max(360).optional().describe('Turned to the left in one cycle. Measured if left out.'),
      contacts,
    })
    .optional()
    .describe('Stepping round on the spot.'),
});
export type BodyDefinition = z.output<typeof bodySchema>;
