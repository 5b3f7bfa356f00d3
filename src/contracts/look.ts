import { z } from 'zod';

const colour = (fallback: string, meaning: string): z.ZodDefault<z.ZodString> =>
  z
    .string()
    .regex(/^#[0-9a-fA-F]{6}$/, 'Write a colour as # and six hexadecimal digits, such as "#ffb070".')
    .default(fallback)
    .describe(meaning);

const amount = (fallback: number, least: number, most: number, meaning: string): z.ZodDefault<z.ZodNumber> =>
  z.number().min(least).max(most).default(fallback).describe(meaning);

/** How a scene is lit and what lies behind it. Only displays read this. */
export const lookSchema = z
  .strictObject({
    sky: z
      .strictObject({
        zenith: colour('#7d97b8', 'The colour straight overhead.'),
        middle: colour('#aebed0', 'The colour 20° above the horizon.'),
        horizon: colour('#d9dbdc', 'The colour at the horizon and below it, which the fog shares.'),
        glow: colour('#ece6da', "The colour low in the sky on the sun's side."),
        clouds: amount(0, 0, 1, 'How strongly streaks of cloud show.'),
        stars: amount(0, 0, 1, 'How brightly stars show.'),
      })
      .prefault({})
      .describe('The backdrop, shown in exactly these colours.'),
    fog: z
      .strictObject({
        startMetres: amount(20, 0, 10_000, 'Nothing nearer than this is fogged.'),
        depthMetres: amount(300, 0.1, 100_000, 'How much further on the fog hides everything.'),
      })
      .prefault({})
      .describe("Haze in the horizon's colour."),
    sun: z
      .strictObject({
        colour: colour('#fff4e6', 'The colour of its light.'),
        intensity: amount(1.9, 0, 20, 'At 3.14 a surface that faces it shows its own colour by this light alone.'),
        headingDegrees: amount(35, -360, 360, 'Where it stands: 0 is towards +z and 90 towards +x.'),
        elevationDegrees: amount(45, -90, 90, 'Its height above the horizon.'),
      })
      .prefault({})
      .describe('The main light. It casts no shadows.'),
    fill: z
      .strictObject({
        colour: colour('#e6eeff', 'The colour of its light.'),
        intensity: amount(1.3, 0, 20, "In the sun's units."),
        headingDegrees: amount(-135, -360, 360, 'Where it stands: 0 is towards +z and 90 towards +x.'),
        elevationDegrees: amount(25, -90, 90, 'Its height above the horizon.'),
      })
      .prefault({})
      .describe('A second light, which models the side that the sun misses.'),
    ambient: z
      .strictObject({
        above: colour('#eef2ff', 'The colour of the light from above.'),
        below: colour('#a39a90', 'The colour of the light that the ground throws back.'),
        intensity: amount(0.7, 0, 10, 'At 1 a surface lit all round in white shows its own colour.'),
      })
      .prefault({})
      .describe('Light from all round, which is also what glossy paint reflects.'),
    exposure: amount(1, 0.05, 10, 'Scales the brightness of everything lit. The sky and unlit materials keep theirs.'),
  })
  .describe('How the scene is lit and what lies behind it.');
export type Look = z.output<typeof lookSchema>;
