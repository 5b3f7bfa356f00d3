import { z } from 'zod';

/** How a scene is lit and what lies behind it. Only displays read this. */
export const lookSchema = z.strictObject({});
export type Look = z.output<typeof lookSchema>;
