import { EPS, lerp, type Vec3 } from '../../contracts/maths.ts';
import { placeIn, read, type Frame } from './frames.ts';

// The queries that read one column of one character. Frames come oldest first, and null means unknown.

export type Predicate = (frame: Frame) => boolean;

export interface Sample {
  time: number;
  value: number;
}

export const FORESIGHT_SECONDS = 2;
const FITTED_SAMPLES = 5;

/** How many frames lie at or before `time`. */
export function countUpTo(frames: readonly Frame[], time: number): number {
  let [low, high] = [0, frames.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (frames[middle].time <= time + EPS) low = middle + 1;
    else high = middle;
  }
  return low;
}

export function countBefore(frames: readonly Frame[], time: number): number {
  return countUpTo(frames, time - 2 * EPS);
}

export function frameAt(frames: readonly Frame[], time: number): Frame | null {
  const count = countUpTo(frames, time);
  return count === 0 ? null : frames[count - 1];
}

export function lastPlace(frames: readonly Frame[], id: string): Vec3 | null {
  for (let i = frames.length - 1; i >= 0; i--) if (frames[i].ids.includes(id)) return placeIn(frames[i], id);
  return null;
}

export function average(values: readonly number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

/** Up to `count` samples, from the frame at `start` onwards or backwards. */
function gather(
  frames: readonly Frame[],
  id: string,
  column: number,
  { start, step, count }: { start: number; step: 1 | -1; count: number },
): Sample[] {
  const samples: Sample[] = [];
  for (let i = start; i >= 0 && i < frames.length && samples.length < count; i += step) {
    const value = read(frames[i], id, column);
    if (value !== null) samples.push({ time: frames[i].time, value });
  }
  return samples;
}

export function history(frames: readonly Frame[], id: string, column: number, from: number, to: number): Sample[] {
  const period = frames.slice(countBefore(frames, from), countUpTo(frames, to));
  return gather(period, id, column, { start: 0, step: 1, count: Infinity });
}

export function mean(frames: readonly Frame[], id: string, column: number, holds: Predicate): number | null {
  let [sum, count] = [0, 0];
  for (const frame of frames) {
    const value = read(frame, id, column);
    if (value === null || !holds(frame)) continue;
    sum += value;
    count++;
  }
  return count === 0 ? null : sum / count;
}

export function interpolate(frames: readonly Frame[], id: string, column: number, time: number): number | null {
  const split = countUpTo(frames, time);
  const before = gather(frames, id, column, { start: split - 1, step: -1, count: 1 }).at(0);
  if (!before) return null;
  if (before.time >= time - EPS) return before.value;
  const after = gather(frames, id, column, { start: split, step: 1, count: 1 }).at(0);
  return after ? lerp(before.value, after.value, (time - before.time) / (after.time - before.time)) : null;
}

/** Unknown with fewer than two samples, or further than `FORESIGHT_SECONDS` past the last. */
export function extrapolate(frames: readonly Frame[], id: string, column: number, time: number): number | null {
  const samples = gather(frames, id, column, { start: frames.length - 1, step: -1, count: FITTED_SAMPLES });
  if (samples.length < 2 || time > samples[0].time + FORESIGHT_SECONDS + EPS) return null;
  const middle = average(samples.map((sample) => sample.time));
  const level = average(samples.map(({ value }) => value));
  const spread = average(samples.map((sample) => (sample.time - middle) ** 2));
  const rise = average(samples.map((sample) => (sample.time - middle) * (sample.value - level)));
  return spread < EPS ? null : level + (rise / spread) * (time - middle);
}
