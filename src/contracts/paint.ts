import { z } from 'zod';

const colour = z.string().regex(/^#[0-9a-fA-F]{6}$/, 'Write a colour as #rrggbb.');
const palette = z.tuple([colour, colour, colour]);

/** Lets each individual wear its own colours: three of the texture's paints are swapped for three others. */
export const paintSchema = z.strictObject({
  material: z.string().describe('The material whose base colour texture is repainted.'),
  mask: z.string().describe('A PNG whose red, green and blue say how much of each paint covers a texel.'),
  colours: palette.describe('The three paints as they are in the texture.'),
  palettes: z.record(z.string(), palette).describe('Named sets of three paints to put in their place.'),
});
export type Paint = z.output<typeof paintSchema>;
