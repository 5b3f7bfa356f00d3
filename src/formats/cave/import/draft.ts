import type { WarpMesh } from '../../../cave/alignment.ts';
import { MAX_SCREEN_PARTS, wallName } from '../../../cave/cave-schema.ts';
import type { CaveText, CaveWindow, Viewport, Wall } from '../../../cave/cave-schema.ts';
import type { Vec3 } from '../../../contracts/maths.ts';
import { ContentError, type Problem } from '../../../contracts/problems.ts';
import { takeName, windowNameFor } from '../names.ts';
import type { Corners } from '../points.ts';
import type { Mask } from './mask.ts';
import type { Part } from './part.ts';

/** Two for each viewport that there may be. */
const MOST_NOTES = 2 * MAX_SCREEN_PARTS;

export interface DraftWall {
  wall: Wall;
  source: Part;
  /** Given by angles, so its size and distance say nothing of the real room. */
  isFrustum: boolean;
}

export interface DraftViewport extends Partial<Pick<Viewport, 'rect' | 'stereo' | 'swapEyes'>> {
  wall: string;
  mirrored?: boolean;
  mesh?: WarpMesh;
  mask?: Mask;
}

export interface DraftWindow extends Omit<CaveWindow, 'viewports'> {
  viewports: DraftViewport[];
}

/** What has been understood of a cluster file so far, in metres and the room's axes, and what has not. */
export class Draft {
  readonly root: Part;
  readonly walls: DraftWall[] = [];
  readonly windows: DraftWindow[] = [];
  eye: { rest?: Vec3; separation?: number; source?: Part } = {};
  trackers: NonNullable<CaveText['trackers']> = {};
  soundWindow: string | undefined;
  /** Parts that cannot be imported, and without which the room is not the same. */
  readonly losses: Problem[] = [];
  readonly #notes = new Map<string, { problem: Problem; count: number }>();
  readonly #names = { walls: new Set<string>(), windows: new Set<string>() };

  constructor(root: Part) {
    this.root = root;
  }

  /** Gives the name that it got, which is `label` unless that is taken or cannot be one. */
  addWall(label: string, corners: Corners, source: Part, isFrustum: boolean): string {
    this.#refuseMore(this.walls, 'walls', source);
    const name = takeName(wallName.safeParse(label).success ? label : windowNameFor(label), this.#names.walls);
    this.walls.push({ wall: { name, ...corners }, source, isFrustum });
    return name;
  }

  addWindow(window: DraftWindow, source: Part): string | undefined {
    if (window.viewports.length === 0) return undefined;
    this.#refuseMore(this.windows, 'windows', source);
    const name = takeName(windowNameFor(window.name), this.#names.windows);
    this.windows.push({ ...window, name });
    return name;
  }

  #refuseMore(list: readonly unknown[], kind: string, source: Part): void {
    if (list.length >= MAX_SCREEN_PARTS)
      source.refuse(`There are more than ${MAX_SCREEN_PARTS} ${kind}.`, 'Split the file.');
  }

  /** Tells of something left out or assumed. The same words are told once, with a count. */
  note(source: Part, message: string, fix: string): void {
    const known = this.#notes.get(message);
    if (known) known.count++;
    else if (this.#notes.size >= MOST_NOTES) source.refuse('Too much of this file would be left out.', 'Split it.');
    else this.#notes.set(message, { problem: source.problem(message, fix), count: 1 });
  }

  get notes(): Problem[] {
    return [...this.#notes.values()].map(({ problem, count }) => ({
      ...problem,
      message: count > 1 ? `${problem.message} (So too in ${count - 1} more.)` : problem.message,
      warning: true,
    }));
  }

  /** Does one part of the work. If that is refused, the loss is kept and the rest goes on. */
  async attempt<T>(work: () => T | Promise<T>): Promise<T | undefined> {
    try {
      return await work();
    } catch (error) {
      const isFull = Math.max(this.walls.length, this.windows.length, this.losses.length) >= MAX_SCREEN_PARTS;
      if (!(error instanceof ContentError) || isFull) throw error;
      return void this.losses.push(...error.problems);
    }
  }
}
