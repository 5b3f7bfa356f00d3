import { z } from 'zod';

/** The part of `cave.json` that only the host reads. */
export const sensorsShape = {
  trackers: z.record(z.string(), z.unknown()).default({}),
};
