import { BAND_COUNT } from '../contracts/inputs.ts';
import type { Vec3 } from '../contracts/maths.ts';
import type { Kind } from '../contracts/percepts.ts';
import { clearGrid, createGrid, insert, type Grid } from './grid.ts';

export interface Part {
  position: Vec3;
  velocity: Vec3;
}

/** The room that a creature takes on the floor, in metres. */
export interface Footprint {
  heading: number;
  ahead: number;
  behind: number;
  radius: number;
  /** False while it lies down or is tethered. */
  givesWay: boolean;
}

/** All that one emitter gives off in one step, as it truly is. Only the senses may read it for a mind. */
export interface Stimuli {
  id: string;
  kind: Kind;
  head: Part;
  /** A creature's root; otherwise the same as the head. */
  centre: Vec3;
  hands: Part[];
  loudness: number;
  /** Decibels. */
  bands: number[];
  features: Readonly<Record<string, number>>;
  footprint: Footprint;
}

/** Something felt in the body of one receiver, such as food or a shove. */
export interface Sensation {
  source: Stimuli;
  receiver: string;
  feature: string;
  value: number;
}

export interface Page {
  /** Reused from step to step; only the first `count` are current. */
  entries: Stimuli[];
  count: number;
  sensations: Sensation[];
}

/** What is written in one step is read in the next, so the order in which creatures update never matters. */
export interface Blackboard {
  front: Page;
  back: Page;
  /** Indexes of the front page. */
  visitors: Stimuli[];
  sounding: Stimuli[];
  /** Creatures and things. */
  grid: Grid<Stimuli>;
}

const NO_FEATURES = {};

export function createBlackboard(): Blackboard {
  const page = (): Page => ({ entries: [], count: 0, sensations: [] });
  return { front: page(), back: page(), visitors: [], sounding: [], grid: createGrid() };
}

/** Opens a silent, still entry on the back page, for the caller to fill in. */
export function post({ back }: Blackboard, id: string, kind: Kind): Stimuli {
  const entry = (back.entries[back.count++] ??= {
    id,
    kind,
    head: { position: [0, 0, 0], velocity: [0, 0, 0] },
    centre: [0, 0, 0],
    hands: [],
    loudness: 0,
    bands: Array<number>(BAND_COUNT).fill(0),
    features: NO_FEATURES,
    footprint: { heading: 0, ahead: 0, behind: 0, radius: 0, givesWay: false },
  });
  entry.id = id;
  entry.kind = kind;
  entry.head.velocity.fill(0);
  entry.hands.length = 0;
  entry.loudness = 0;
  entry.bands.fill(0);
  entry.features = NO_FEATURES;
  return entry;
}

export function swap(board: Blackboard): void {
  [board.front, board.back] = [board.back, board.front];
  board.back.count = board.back.sensations.length = board.visitors.length = board.sounding.length = 0;
  clearGrid(board.grid);
  for (let i = 0; i < board.front.count; i++) {
    const entry = board.front.entries[i];
    if (entry.kind === 'visitor') board.visitors.push(entry);
    else insert(board.grid, entry.centre, entry);
    if (entry.loudness > 0) board.sounding.push(entry);
  }
}
