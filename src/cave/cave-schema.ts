// A room's frame: metres, x right, y up, −z towards the front wall, with the origin on the floor
// unless `anchor` says otherwise.
import { z } from 'zod';
import { name, named, point, unit } from '../contracts/schema-parts.ts';
import { alignmentSchema } from './alignment.ts';
import { sensorsShape } from './sensor-schema.ts';

export const CAVE_FILE = 'cave.json';
export const MAX_SCREEN_PARTS = 256;

export const STEREO_MODES = [
  ...(['mono', 'left', 'right', 'side-by-side', 'top-bottom'] as const),
  ...(['rows', 'columns', 'checkerboard', 'anaglyph'] as const),
];
export type StereoMode = (typeof STEREO_MODES)[number];

/** Looser than other names, so that a wall keeps the one that it has in a cluster file. */
export const wallName = z
  .string()
  .regex(/^(?!\s)\P{Cc}{1,128}(?<!\s)$/u, 'Give a name of up to 128 characters, with no space at either end.')
  .refine((text) => !(text in Object.prototype), 'JavaScript keeps this name for itself. Choose another.');

export const wallSchema = z
  .strictObject({
    name: wallName,
    lowerLeft: point,
    lowerRight: point,
    upperLeft: point,
    large: z
      .boolean()
      .optional()
      .describe('True if it really is so big or so far off that it looks like a slip of units.'),
  })
  .describe('A flat rectangle, with its corners named as the audience sees them.');

export const viewportSchema = z.strictObject({
  wall: wallName,
  rect: z
    .tuple([unit, unit, unit, unit])
    .default([0, 0, 1, 1])
    .describe('Left, top, width and height, as shares of the window, from its upper left corner.'),
  stereo: z.enum(STEREO_MODES).default('mono').describe('"left" and "right" show that eye alone.'),
  swapEyes: z.boolean().default(false),
  alignment: alignmentSchema.prefault({}),
});

const windowSchema = z.strictObject({
  name,
  machine: z.string().min(1).max(255).optional().describe('Any label. Windows that share it open together.'),
  screen: z.int().min(1).max(64).optional().describe("Which of its machine's screens it fills, from 1 at the left."),
  bounds: z
    .tuple([z.int(), z.int(), z.int().positive(), z.int().positive()])
    .optional()
    .describe('Left, top, width and height on the desktop, in pixels, for a window that does not fill one screen.'),
  viewports: z.array(viewportSchema).min(1).max(MAX_SCREEN_PARTS),
});

const placeSchema = z.strictObject({
  position: point.describe("Where the room's anchor is in the scene."),
  headingDegrees: z.number().min(-360).max(360).describe("The way that the room's −z faces: 0 along the scene's +z."),
});

export const caveSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1),
  eye: z
    .strictObject({
      rest: point.default([0, 1.6, 0]).describe('The fixed point: where the head is taken to be when none is tracked.'),
      separation: z.number().min(0).max(0.5).default(0.063),
    })
    .prefault({}),
  anchor: point.default([0, 0, 0]).describe("The point of the room's floor that stands at its place in the scene."),
  places: named(placeSchema).default({}).describe('By scene. In any other, the room stands where its visitors start.'),
  walls: z.array(wallSchema).min(1).max(MAX_SCREEN_PARTS),
  windows: z.array(windowSchema).min(1).max(MAX_SCREEN_PARTS).optional().describe('Left out, each wall has its own.'),
  sound: z
    .strictObject({
      window: name.optional().describe('The one that plays. Left out, the first.'),
      speakers: z
        .array(point)
        .min(2)
        .max(8)
        .default([
          [-1.5, 1.6, -1.5],
          [1.5, 1.6, -1.5],
        ])
        .describe("Where each stands, in the order of the sound card's channels."),
    })
    .prefault({}),
  ...sensorsShape,
});

export type CaveText = z.input<typeof caveSchema>;
export type Wall = z.output<typeof wallSchema>;
export type Viewport = z.output<typeof viewportSchema>;
export type CaveWindow = z.output<typeof windowSchema>;
export type Place = z.output<typeof placeSchema>;

/** A file that has been checked, with its walls squared up and its windows filled in. */
export type Cave = Omit<z.output<typeof caveSchema>, 'windows'> & { windows: CaveWindow[] };
