import { lagShare } from '../contracts/maths.ts';
import { FRAMES_PER_SECOND, Recent, framesIn } from './levels.ts';

const LOWEST_DB = -60;
/** The floor follows the peaks of this long a stretch, so that it lies on top of the room's patter and not under it. */
const PATTER_SECONDS = 0.25;
const FALL_SHARE = lagShare(1 / FRAMES_PER_SECOND, 0.1);
const RISE_DB_PER_SECOND = 3;
/** Sound that has had no dip this deep for this long is a fan or rain, not a voice, and the floor hurries up to it. */
const STEADY_SPAN_DB = 8;
const STEADY_SECONDS = 1.5;
const STEADY_RISE_DB_PER_SECOND = 24;

/** The level of the room at rest, in dBFS. */
export class NoiseFloor {
  db: number;
  readonly #patter: Recent;
  readonly #steady: Recent;

  /** Starts from the quietest stretch of the first levels heard, one for each frame. */
  constructor(openingDb: readonly number[]) {
    const stretch = framesIn(PATTER_SECONDS);
    const peaks = openingDb.slice(stretch - 1).map((_, start) => Math.max(...openingDb.slice(start, start + stretch)));
    this.db = peaks.length > 0 ? Math.max(LOWEST_DB, Math.min(...peaks)) : LOWEST_DB;
    this.#patter = new Recent(PATTER_SECONDS, this.db);
    this.#steady = new Recent(STEADY_SECONDS, -Infinity);
  }

  /** Takes the level of one frame. */
  follow(levelDb: number): void {
    this.#patter.add(levelDb);
    this.#steady.add(levelDb);
    const target = Math.max(LOWEST_DB, this.#patter.highest());
    if (target <= this.db) {
      this.db += (target - this.db) * FALL_SHARE;
      return;
    }
    const dipDb = this.#steady.lowest();
    const hurry = this.db < dipDb && target - dipDb < STEADY_SPAN_DB;
    this.db = Math.min(target, this.db + (hurry ? STEADY_RISE_DB_PER_SECOND : RISE_DB_PER_SECOND) / FRAMES_PER_SECOND);
  }
}
