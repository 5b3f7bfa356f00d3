import { EPS, type Vec3 } from '../../contracts/maths.ts';
import { read, rowOf, X, Y, Z, type Frame } from './frames.ts';

/** What kind of thing a fact says of a character. */
export type Aspect = { kind: 'position' } | { kind: 'present' } | { kind: 'concept'; column: number; binWidth: number };

export interface Fact {
  character: string;
  aspect: Aspect;
  /** For a concept, its bin and the mean of the samples in that. Otherwise 0 and 1. */
  bin: number;
  value: number;
  /** The mean of where the character was in the frames that suggested the fact. */
  place: Vec3;
}

export interface Scope {
  /** Null for everyone. */
  about: string | null;
  aspects: readonly Aspect[];
  /** A character's concept on which no fact is wanted, because the question was about it. */
  except?: { character: string; column: number };
}

const POSITION_BIN = 0.5;
/** A character is at a place within this many metres of it. A circle, unlike a bin, has no edge for a spot to lie on. */
export const REACH = 0.4;
/** Bounds a query's cost in a crowd. The facts with the most frames behind them are kept. */
const MAX_FACTS = 128;

const binOf = (value: number, width: number): number => Math.floor(value / width + EPS);

/** Null where the frame has no data on the character, which counts only against its being present. */
export function isTrueIn(frame: Frame, { character, aspect, bin, place }: Fact): boolean | null {
  const row = rowOf(frame, character);
  if (aspect.kind === 'present') return row >= 0;
  if (row < 0) return null;
  if (aspect.kind === 'position')
    return (frame.rows[row + X] - place[0]) ** 2 + (frame.rows[row + Z] - place[2]) ** 2 <= REACH ** 2 + EPS;
  const value = read(frame, character, aspect.column);
  return value !== null && binOf(value, aspect.binWidth) === bin;
}

/** The facts that these frames suggest: one for each bin that a character's samples fall in. */
export function factsIn(frames: readonly Frame[], { about, aspects, except }: Scope): Fact[] {
  const sightings = new Map<string, Frame[]>();
  for (const frame of frames)
    for (const id of frame.ids) if (about === null || id === about) addTo(sightings, id, frame);

  const groups = aspects.flatMap((aspect) =>
    [...sightings].flatMap(([character, seen]) => {
      if (aspect.kind === 'concept' && character === except?.character && aspect.column === except.column) return [];
      return [...sortIntoBins(seen, character, aspect)].map(([bin, binned]) => ({
        character,
        aspect,
        bin,
        binned,
        seen,
      }));
    }),
  );
  groups.sort((a, b) => b.binned.length - a.binned.length);

  return groups.slice(0, MAX_FACTS).map(({ character, aspect, bin, binned, seen }) => {
    const fact: Fact = { character, aspect, bin: 0, value: 1, place: meanPlace(binned, character) };
    if (aspect.kind === 'concept') return { ...fact, bin, value: meanOf(binned, character, aspect.column) };
    // A spot that wobbles across the edge of a bin takes in its samples from the other side.
    const near = aspect.kind === 'position' ? seen.filter((frame) => isTrueIn(frame, fact)) : [];
    return near.length > 0 ? { ...fact, place: meanPlace(near, character) } : fact;
  });
}

function sortIntoBins(seen: readonly Frame[], character: string, aspect: Aspect): Map<number, Frame[]> {
  const bins = new Map<number, Frame[]>();
  for (const frame of seen) {
    if (aspect.kind === 'concept') {
      const value = read(frame, character, aspect.column);
      if (value !== null) addTo(bins, binOf(value, aspect.binWidth), frame);
    } else addTo(bins, aspect.kind === 'position' ? squareOf(frame, character) : 0, frame);
  }
  return bins;
}

/** One number for each square of the floor; a scene is far less than a million squares across. */
function squareOf(frame: Frame, character: string): number {
  const row = rowOf(frame, character);
  return binOf(frame.rows[row + X], POSITION_BIN) * 1e6 + binOf(frame.rows[row + Z], POSITION_BIN);
}

function addTo<Key>(groups: Map<Key, Frame[]>, key: Key, frame: Frame): void {
  const group = groups.get(key);
  if (group) group.push(frame);
  else groups.set(key, [frame]);
}

function meanOf(frames: readonly Frame[], character: string, column: number): number {
  return frames.reduce((sum, frame) => sum + frame.rows[rowOf(frame, character) + column], 0) / frames.length;
}

function meanPlace(frames: readonly Frame[], character: string): Vec3 {
  return [meanOf(frames, character, X), meanOf(frames, character, Y), meanOf(frames, character, Z)];
}
