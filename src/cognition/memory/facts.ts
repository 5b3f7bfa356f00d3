import { EPS, type Vec3 } from '../../contracts/maths.ts';
import { read, X, Y, Z, type Frame } from './frames.ts';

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
const REACH = 0.4;
/** Bounds a query's cost in a crowd. The facts with the most frames behind them are kept. */
const MAX_FACTS = 128;

const binOf = (value: number, width: number): number => Math.floor(value / width + EPS);

/** One character through a run of frames, read once so that many facts can be tried on it. NaN marks no data. */
export interface Track {
  character: string;
  /** By the columns of a row, then by frame. */
  columns: Float64Array[];
}

export function trackOf(frames: readonly Frame[], character: string, { aspects }: Scope): Track {
  const columns: Float64Array[] = [];
  for (const column of [X, Y, Z, ...aspects.flatMap((aspect) => (aspect.kind === 'concept' ? aspect.column : []))]) {
    const values = (columns[column] = new Float64Array(frames.length));
    for (let i = 0; i < frames.length; i++) values[i] = read(frames[i], character, column) ?? NaN;
  }
  return { character, columns };
}

/** A test by frame index. It gives null where there is no data on the character, unless presence is the question. */
export function testOf({ aspect, bin, place }: Fact, { columns }: Track): (i: number) => boolean | null {
  const [xs, zs, x, z] = [columns[X], columns[Z], place[0], place[2]];
  if (aspect.kind === 'present') return (i) => !Number.isNaN(xs[i]);
  if (aspect.kind === 'position') return (i) => (Number.isNaN(xs[i]) ? null : isInReach(xs[i] - x, zs[i] - z));
  const values = columns[aspect.column];
  return (i) => (Number.isNaN(xs[i]) ? null : binOf(values[i], aspect.binWidth) === bin);
}

const isInReach = (dx: number, dz: number): boolean => dx * dx + dz * dz <= REACH * REACH + EPS;

/** The facts that these frames suggest: one for each bin that a character's samples fall in. */
export function factsIn(frames: readonly Frame[], scope: Scope): Fact[] {
  const { about, aspects, except } = scope;
  const sightings = new Map<string, Frame[]>();
  for (const frame of frames)
    for (const id of frame.ids) if (about === null || id === about) addTo(sightings, id, frame);
  const tracks = [...sightings].map(([character, seen]) => trackOf(seen, character, scope));

  const groups = aspects.flatMap((aspect) =>
    tracks.flatMap((track) => {
      if (aspect.kind === 'concept' && track.character === except?.character && aspect.column === except.column)
        return [];
      return [...sortIntoBins(track, aspect)].map(([bin, binned]) => ({ track, aspect, bin, binned }));
    }),
  );
  groups.sort((a, b) => b.binned.length - a.binned.length);

  return groups.slice(0, MAX_FACTS).map(({ track, aspect, bin, binned }): Fact => {
    const { character, columns } = track;
    const place = meanPlace(track, binned);
    if (aspect.kind === 'concept')
      return { character, aspect, bin, value: meanAt(columns[aspect.column], binned), place };
    return { character, aspect, bin: 0, value: 1, place: aspect.kind === 'position' ? recentred(track, place) : place };
  });
}

/** A spot that wobbles across the edge of a bin takes in its samples from the other side. */
function recentred(track: Track, place: Vec3): Vec3 {
  const [xs, zs] = [track.columns[X], track.columns[Z]];
  const near: number[] = [];
  for (let i = 0; i < xs.length; i++) if (isInReach(xs[i] - place[0], zs[i] - place[2])) near.push(i);
  return near.length > 0 ? meanPlace(track, near) : place;
}

function sortIntoBins({ columns }: Track, aspect: Aspect): Map<number, number[]> {
  const bins = new Map<number, number[]>();
  for (let i = 0; i < columns[X].length; i++) {
    if (aspect.kind === 'present') addTo(bins, 0, i);
    else if (aspect.kind === 'position') addTo(bins, squareOf(columns[X][i], columns[Z][i]), i);
    else if (!Number.isNaN(columns[aspect.column][i]))
      addTo(bins, binOf(columns[aspect.column][i], aspect.binWidth), i);
  }
  return bins;
}

/** One number for each square of the floor; a scene is less than a million squares across. */
function squareOf(x: number, z: number): number {
  return binOf(x, POSITION_BIN) * 1e6 + binOf(z, POSITION_BIN);
}

function addTo<Key, Member>(groups: Map<Key, Member[]>, key: Key, member: Member): void {
  const group = groups.get(key);
  if (group) group.push(member);
  else groups.set(key, [member]);
}

function meanAt(values: Float64Array, indexes: readonly number[]): number {
  return indexes.reduce((sum, i) => sum + values[i], 0) / indexes.length;
}

function meanPlace({ columns }: Track, indexes: readonly number[]): Vec3 {
  return [meanAt(columns[X], indexes), meanAt(columns[Y], indexes), meanAt(columns[Z], indexes)];
}
