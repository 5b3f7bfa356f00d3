import type { Vec3 } from '../../contracts/maths.ts';

export const RING_FRAMES = 600;
export const FRAME_CHARACTERS = 4;
/** Each takes one bit of a row's `SENSED`. */
export const MAX_CONCEPTS = 30;

/** The columns of a row. Concepts follow the position, and hold 0 where their bit in `SENSED` is clear. */
export const [SENSED, X, Y, Z, FIRST_CONCEPT] = [0, 1, 2, 3, 4];

/** What a creature sensed and did at one time. */
export interface Frame {
  time: number;
  ids: string[];
  /** One row for each of `ids`. */
  rows: number[];
  /** The skills that it ran. */
  doing: string[];
}

export interface Rings {
  /** What the rows of both rings hold from `FIRST_CONCEPT` on. */
  concepts: string[];
  /** Both oldest first. */
  recent: Frame[];
  events: Frame[];
}

/** One cycle, as the rest of cognition reports it. */
export interface Moment {
  /** Seconds on the creature's own clock. */
  time: number;
  /** Only the first `FRAME_CHARACTERS` are recorded. */
  characters: readonly {
    id: string;
    position: Readonly<Vec3>;
    features: readonly number[];
    present: readonly boolean[];
  }[];
  running: readonly string[];
  /** For each role, who fills it. */
  holders: readonly (string | null)[];
}

/** Longer than any window, so that nothing before a restart is taken for the cause of something after it. */
const RESTART_SECONDS = 3600;

/** Adding 0 turns −0, which JSON cannot hold, into 0. */
const rounded = (value: number): number => Math.round(value * 1000) / 1000 + 0;

/** `features` gives each concept's index among a character's features. A full ring reuses its oldest frame. */
export function append(ring: Frame[], { time, characters, running }: Moment, features: readonly number[]): void {
  const frame = ring.length < RING_FRAMES ? { time, ids: [], rows: [], doing: [] } : (ring.shift() as Frame);
  const { ids, rows, doing }: Frame = frame;
  const count = Math.min(characters.length, FRAME_CHARACTERS);
  const width = FIRST_CONCEPT + features.length;
  for (let slot = 0; slot < count; slot++) {
    const character = characters[slot];
    const row = slot * width;
    ids[slot] = character.id;
    rows[row + SENSED] = 0;
    for (let axis = 0; axis < 3; axis++) rows[row + X + axis] = rounded(character.position[axis]);
    for (let i = 0; i < features.length; i++) {
      const value = rounded(character.features[features[i]]);
      const isSensed = character.present[features[i]] && Number.isFinite(value);
      rows[row + FIRST_CONCEPT + i] = isSensed ? value : 0;
      if (isSensed) rows[row + SENSED] |= 1 << i;
    }
  }
  for (let i = 0; i < running.length; i++) doing[i] = running[i];
  ids.length = count;
  rows.length = count * width;
  doing.length = running.length;
  frame.time = rounded(time);
  ring.push(frame);
}

/** Fits frames that were recorded under other concepts, or by a clock that has since started over. */
export function adopt(rings: Rings, concepts: readonly string[], now: number): void {
  const { recent, events, concepts: before } = rings;
  if (before.length !== concepts.length || before.some((name, i) => name !== concepts[i])) {
    const sources = concepts.map((name) => before.indexOf(name));
    for (const frame of [...events, ...recent]) frame.rows = rearranged(frame, sources);
    rings.concepts = [...concepts];
  }
  const ahead = ((recent.at(-1) ?? events.at(-1))?.time ?? -Infinity) - rounded(now);
  if (ahead > 0) for (const frame of [...events, ...recent]) frame.time = rounded(frame.time - ahead - RESTART_SECONDS);
}

function rearranged(frame: Frame, sources: readonly number[]): number[] {
  return frame.ids.flatMap((id) => {
    const values = sources.map((source) => (source < 0 ? null : read(frame, id, FIRST_CONCEPT + source)));
    const sensed = values.reduce((bits: number, value, i) => (value === null ? bits : bits | (1 << i)), 0);
    return [sensed, ...(placeIn(frame, id) as Vec3), ...values.map((value) => value ?? 0)];
  });
}

/** Every stored frame once, oldest first: the events that have left the recent ring, then that ring. */
export function timeline({ recent, events }: Rings): Frame[] {
  const overlap = recent.length === 0 ? -1 : events.findIndex(({ time }) => time >= recent[0].time);
  return (overlap < 0 ? events : events.slice(0, overlap)).concat(recent);
}

/** Where a character's row starts, or −1. */
export function rowOf({ ids, rows }: Frame, id: string): number {
  const slot = ids.indexOf(id);
  return slot < 0 ? -1 : slot * (rows.length / ids.length);
}

/** Null if the frame has no such character, or that concept was not sensed. */
export function read(frame: Frame, id: string, column: number): number | null {
  const row = rowOf(frame, id);
  if (row < 0 || (column >= FIRST_CONCEPT && !(frame.rows[row + SENSED] & (1 << (column - FIRST_CONCEPT)))))
    return null;
  return frame.rows[row + column];
}

export function placeIn(frame: Frame, id: string): Vec3 | null {
  const row = rowOf(frame, id);
  return row < 0 ? null : [frame.rows[row + X], frame.rows[row + Y], frame.rows[row + Z]];
}
