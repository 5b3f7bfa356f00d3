import { z } from 'zod';

/** The most parts of one kind (skills, drivers, chains, …) that a file may declare. */
export const MAX_PARTS = 256;
/** Coordinates further out than this many metres are a mistake of units. */
export const MAX_COORDINATE = 100_000;

/** Starts with a letter, so that JavaScript keeps the declared order, and has no dot, which joins a signal's parts. */
export const name = z
  .string()
  .regex(/^\p{L}[\p{L}\p{M}\p{N}_-]{0,63}$/u, 'Start a name with a letter, and use only letters, digits, "-" and "_".')
  .refine((text) => !(text in Object.prototype), 'JavaScript keeps this name for itself. Choose another.');

export const unit = z.number().min(0).max(1);
export const positive = z.number().positive().max(1e6);
export const nonNegative = z.number().min(0).max(1e6);
export const quantity = z.number().min(-1e6).max(1e6);
const coordinate = z.number().min(-MAX_COORDINATE).max(MAX_COORDINATE);
export const point = z.tuple([coordinate, coordinate, coordinate]);
export const span = z.tuple([nonNegative, nonNegative]).describe('Seconds, drawn at random between these two.');
export type Span = z.output<typeof span>;

export function listOf<T extends z.ZodType>(part: T): z.ZodArray<T> {
  return z.array(part).max(MAX_PARTS);
}

/** Parts by name, in the order declared. */
export function named<T extends z.ZodType>(part: T): z.ZodRecord<typeof name, T> {
  return z
    .record(name, part)
    .refine((parts) => Object.keys(parts).length <= MAX_PARTS, `Declare at most ${MAX_PARTS} of these.`);
}

export const libraryName = z
  .string()
  .max(200)
  .regex(
    /^[^./\\][^/\\]*\.(glb|gltf)$/i,
    'Name a .glb or .gltf file in the species\' "poses" folder, such as "shy.glb".',
  );
