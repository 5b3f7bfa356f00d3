import { z } from 'zod';
import {
  libraryName,
  listOf,
  MAX_PARTS,
  named,
  nonNegative,
  point,
  positive,
  unit,
} from '../contracts/schema-parts.ts';
import { paintSchema } from '../contracts/paint.ts';

const bone = z.string();
const node = z.string();

const contacts = named(z.tuple([unit, unit]))
  .optional()
  .describe('For each leg, the shares of the cycle at which it lands and lifts. Measured if left out.');

const bones = (meaning: string): z.ZodDefault<z.ZodArray<typeof bone>> => listOf(bone).default([]).describe(meaning);

export const EXPRESSIONS = ['blink', 'mouth', 'angry', 'sad', 'surprised', 'happy'] as const;

const partsSchema = z.strictObject({
  hips: bone.optional().describe('The bone that carries all the others.'),
  spine: bones('From the hips to the shoulders.'),
  neck: bones('From the shoulders to the head.'),
  tail: bones('From its base to its tip.'),
  jaw: bone.optional(),
  arms: bones('The upper bone of each.'),
  wings: bones('The first bone of each wing or fin.'),
  stiffLegs: bones('The first bone of each leg that has no knee and foot to bend.'),
  ears: bones('The first bone of each.'),
  eyes: bones('One bone for each.'),
  lids: bones('The upper lids.'),
  crest: bones('The first bone of each plume or antenna.'),
  shapes: z.partialRecord(z.enum(EXPRESSIONS), listOf(z.string())).default({}).describe('Shape keys for the face.'),
});
export type PartsDefinition = z.output<typeof partsSchema>;

/** In `motions`, asks for a stand-in. */
export const MADE = 'made';

const motionSchema = z.union([
  z.string().describe('"made" for a stand-in, or the name of a clip or of a set of poses.'),
  z.strictObject({ clip: node, at: nonNegative.describe('The pose is the frame this many seconds into the clip.') }),
]);
export type MotionDefinition = z.output<typeof motionSchema>;

export const clipOf = (source: MotionDefinition): string => (typeof source === 'string' ? source : source.clip);

function byName<T extends z.ZodType>(part: T, most = MAX_PARTS): z.ZodRecord<z.ZodString, T> {
  return z.record(z.string(), part).refine((all) => Object.keys(all).length <= most, `Declare at most ${most}.`);
}

/** What a display needs in order to pose and draw a species. */
export const bodySchema = z.strictObject({
  model: z.string().describe('The glTF file, relative to this one.'),
  scale: positive.default(1).describe("Metres for each of the model's units."),
  facingDegrees: z.number().min(-360).max(360).default(0).describe('The way the model faces: 0 is +z and 90 is +x.'),
  origin: point.default([0, 0, 0]).describe("The point on the ground under the body, in the model's units."),
  hover: z.number().min(0).max(20).default(0).describe('Metres above that at which it flies or swims.'),
  paint: paintSchema.optional(),
  library: libraryName.optional().describe('The file in "poses" that is layered over the model\'s own poses.'),
  boneMaps: byName(byName(bone.nullable(), 2048))
    .default({})
    .describe("For each library, the body's bone for each of its own that has another name; null leaves one out."),
  attach: byName(bone)
    .default({})
    .describe('Loose bones, such as IK feet, each with the bone that it is to hang from.'),
  parts: partsSchema.prefault({}).describe('What stand-ins move.'),
  motions: byName(motionSchema)
    .default({})
    .describe('Where each node that the mind needs comes from. A pose of its own name takes the place of a stand-in.'),
  mannerisms: listOf(node).default([]).describe('Clips that the "mannerism" action plays.'),
  head: bone.describe('The bone that sees, hears and speaks.'),
  eyes: point
    .default([0, 0, 0])
    .describe('Metres to the left, up and ahead of that bone at rest: where it senses from.'),
  mouth: point
    .default([0, 0, 0])
    .describe('Metres to the left, up and ahead of that bone at rest: where it carries things.'),
  reach: positive.max(50).optional().describe('Metres ahead at which it takes things. Left out, where its mouth is.'),
  radius: positive.max(20).default(0.3).describe("Half the body's width in metres: the room it keeps from others."),
  length: z
    .tuple([z.number().min(0).max(50), z.number().min(0).max(50)])
    .default([0, 0])
    .describe('How many metres the body reaches ahead of its origin and behind it.'),
  chains: named(listOf(bone))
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
  topSpeed: positive.max(50).optional().describe('Metres a second that it never passes, whatever its mind asks.'),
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
