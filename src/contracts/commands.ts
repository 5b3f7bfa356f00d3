import { z } from 'zod';
import type { BehaviourStatus } from './trace.ts';

export const MAX_ID_LENGTH = 64;
export const MAX_PRIORITY = 1e6;

const id = z.string().min(1).max(MAX_ID_LENGTH);
export const priority = z.number().min(-MAX_PRIORITY).max(MAX_PRIORITY);

export const commandSchema = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('launch'),
    id,
    name: z.string(),
    args: z.array(z.string()),
    priority: priority.default(0),
  }),
  z.object({ type: z.literal('cancel'), id }),
]);

/** What whoever directs a show may ask. `name` is a behaviour's, or a story action's. A visitor cannot send these. */
export type Command = z.input<typeof commandSchema>;

/** The part of a `behaviour` event that goes back to whoever launched the run. */
export interface Report {
  run: string;
  status: BehaviourStatus;
  reason?: string;
}
