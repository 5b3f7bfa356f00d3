import type { Tracking } from '../../cave/tracking.ts';
import { clamp } from '../../contracts/maths.ts';
import type { EditionSnapshot as Snapshot } from '../../simulation/messages.ts';
import { DELAY_STEPS, momentAt, type Moment } from '../playback.ts';

/** Walls draw only at whole ticks of the host's clock, so frames that fall in one tick are of one instant. */
export const TICK_MS = 1000 / 60;
/** The time that a head's sample has to reach every wall, before any of them may use it. */
export const TRANSIT_MS = 5;
/** A frame that falls this close to the edge of a tick takes the next in turn, or a wavering clock would judder. */
const SLACK_MS = 1;
/** As long as the longest fade that is worked out from them. */
const PAST_STEPS = 16;
const MOST_SNAPSHOTS = 48;
const MOST_SAMPLES = 256;

/** What every wall shows at one tick. */
export interface Instant {
  hostMs: number;
  moment: Moment;
  /** Null while the host has said nothing of the head. */
  tracking: Tracking | null;
}

/** Chooses the instant and the head by a rule that gives each wall the same answer, whenever it joined. */
export class SharedTime {
  #snapshots: Snapshot[] = [];
  #samples: Tracking[] = [];
  #paused = false;
  #tick = -Infinity;

  push(snapshot: Snapshot, paused: boolean): void {
    // In a pause all fades are over, since a wall that joins then has no past to work them out from.
    const before = paused ? [] : this.#snapshots.filter(({ step }) => step < snapshot.step).slice(1 - MOST_SNAPSHOTS);
    this.#snapshots = [...before, paused ? { ...snapshot, former: undefined } : snapshot];
    this.#paused = paused;
  }

  track(sample: Tracking): void {
    // A host that was started again has another clock.
    if (sample.hostMs < (this.#samples.at(-1)?.hostMs ?? -Infinity)) this.#samples = [];
    if (this.#samples.push(sample) > MOST_SAMPLES) this.#samples.shift();
  }

  /** For a simulation that has begun anew. */
  dropSnapshots(): void {
    this.#snapshots = [];
  }

  /** `frameMs` is the frame's time by the host's clock. Null until a snapshot has come. */
  sample(frameMs: number, stepAt: (hostMs: number) => number): Instant | null {
    const snapshots = this.#snapshots;
    if (snapshots.length === 0) return null;
    const ticks = (frameMs - TRANSIT_MS) / TICK_MS;
    const isInTurn = Math.abs(ticks - this.#tick - 1.5) < 0.5 + SLACK_MS / TICK_MS;
    this.#tick = isInTurn ? this.#tick + 1 : Math.floor(ticks);
    const hostMs = this.#tick * TICK_MS;

    const newest = snapshots[snapshots.length - 1].step;
    const step = this.#paused ? newest : clamp(stepAt(hostMs) - DELAY_STEPS, snapshots[0].step, newest);
    const moment = momentAt(snapshots, step, Infinity);
    const { from } = moment;
    moment.past = snapshots.filter((each) => each.step <= from.step && each.step >= from.step - PAST_STEPS);
    const tracking = this.#samples.findLast((each) => each.hostMs <= hostMs) ?? this.#samples.at(0) ?? null;
    return { hostMs, moment, tracking };
  }
}
