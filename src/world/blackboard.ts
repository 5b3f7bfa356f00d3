import { BAND_COUNT } from '../contracts/inputs.ts';
import type { Vec3 } from '../contracts/maths.ts';
import type { Kind } from '../contracts/percepts.ts';
import type { Act, Word } from '../contracts/requests.ts';
import type { PropSnapshot } from '../contracts/snapshot.ts';
import type { Hide } from '../contracts/touch.ts';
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
  /** Whether it is noticed even when much else is nearer. */
  standsOut: boolean;

  // Only a creature has these.
  footprint: Footprint;
  hide: Hide;
  mouth: Vec3;
  paws: readonly Vec3[];
  acts: readonly Act[];

  // Only a thing has these.
  radius: number;
  holder: PropSnapshot['holder'];
  isThrown: boolean;
  /** Whoever gets the credit for its sound. */
  workedBy: Stimuli | null;
}

/** One who gets the credit for something from afar has no head, so that nothing is learned of where they are. */
export type Emitter = Pick<Stimuli, 'id' | 'kind'> & Partial<Pick<Stimuli, 'head'>>;

/** Something felt in the body of one receiver, such as food or a shove. */
export interface Sensation {
  source: Emitter;
  /** Null for a gesture, which reaches whoever sees it. */
  receiver: string | null;
  feature: string;
  /** The leg that feels it, or −1. */
  limb: number;
}

export interface Page {
  /** Reused from step to step; only the first `count` are current. */
  entries: Stimuli[];
  count: number;
  byId: Map<string, Stimuli>;
  sensations: Sensation[];
  words: (Word & { from: string })[];
}

/** What is written in one step is read in the next, so the order in which creatures update never matters. */
export interface Blackboard {
  front: Page;
  back: Page;
  /** Indexes of the front page. */
  visitors: Stimuli[];
  sounding: Stimuli[];
  standingOut: Stimuli[];
  /** The other creatures and things. */
  grid: Grid<Stimuli>;
}

const NO_FEATURES = {};

export function createBlackboard(): Blackboard {
  const page = (): Page => ({ entries: [], count: 0, byId: new Map(), sensations: [], words: [] });
  return { front: page(), back: page(), visitors: [], sounding: [], standingOut: [], grid: createGrid() };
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
    standsOut: false,
    hide: {
      spine: [
        [0, 0, 0],
        [0, 0, 0],
        [0, 0, 0],
      ],
      radius: 0,
    },
    mouth: [0, 0, 0],
    paws: [],
    acts: [],
    radius: 0,
    holder: null,
    isThrown: false,
    workedBy: null,
  });
  back.byId.set(id, entry);
  entry.standsOut = entry.isThrown = false;
  entry.holder = entry.workedBy = null;
  entry.radius = 0;
  entry.id = id;
  entry.kind = kind;
  entry.head.velocity.fill(0);
  entry.hands.length = 0;
  entry.loudness = 0;
  entry.bands.fill(0);
  entry.features = NO_FEATURES;
  return entry;
}

/** What is on the back page so far under an id. */
export function entryOf({ back }: Blackboard, id: string): Stimuli | undefined {
  return back.byId.get(id);
}

export function swap(board: Blackboard): void {
  [board.front, board.back] = [board.back, board.front];
  const { back, visitors, sounding, standingOut } = board;
  back.byId.clear();
  back.count = back.sensations.length = back.words.length = visitors.length = sounding.length = standingOut.length = 0;
  clearGrid(board.grid);
  for (let i = 0; i < board.front.count; i++) {
    const entry = board.front.entries[i];
    if (entry.kind === 'visitor') visitors.push(entry);
    else if (entry.standsOut) standingOut.push(entry);
    else insert(board.grid, entry.centre, entry);
    if (entry.loudness > 0) sounding.push(entry);
  }
}
