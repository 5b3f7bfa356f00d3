import { clamp } from '../contracts/maths.ts';

const KEPT_MS = 16_000;
/** Two machines' crystals may differ by this share, so an old round trip proves a little less than it did. */
const DRIFT = 1e-4;
/** A correction is worked off by running this much faster or slower. */
const SLEW = 0.05;
/** A larger error, as after a sleep, would take too long to work off. */
const JUMP_MS = 250;
/** Browsers round their clocks, some to a whole millisecond. */
const ROUNDING_MS = 2;

interface Trip {
  sentMs: number;
  hostMs: number;
  backMs: number;
}

/**
 * The host's clock, from a page's own. The host read its clock between the sending and the return of each ping, which
 * bounds the difference from both sides. The quickest way out and the quickest way back give the tightest bounds.
 */
export class HostClock {
  /** How far apart its bounds are. It is out by at most half of that. */
  doubtMs = Infinity;

  #trips: Trip[] = [];
  /** Host minus page: what it was at `atMs`, and what it is moving to. */
  #offset = { atMs: 0, from: 0, to: 0 };

  read(pageMs: number): number {
    const { atMs, from, to } = this.#offset;
    const most = SLEW * Math.max(0, pageMs - atMs);
    return pageMs + from + clamp(to - from, -most, most);
  }

  /** With `slewed` false the clock is simply set, as it may be while nobody draws by it. */
  note(trip: Trip, slewed: boolean): void {
    const nowMs = trip.backMs;
    this.#trips = [...this.#trips.filter(({ backMs }) => backMs > nowMs - KEPT_MS), trip];
    let [least, most] = [-Infinity, Infinity];
    for (const { sentMs, hostMs, backMs } of this.#trips.toReversed()) {
      const doubt = DRIFT * (nowMs - backMs);
      const [low, high] = [Math.max(least, hostMs - backMs - doubt), Math.min(most, hostMs - sentMs + doubt)];
      // One of the clocks has stood still since that trip, and older ones say nothing of the present.
      if (low > high + ROUNDING_MS) break;
      [least, most] = [low, high];
    }
    this.doubtMs = most - least;
    const [from, to] = [this.read(nowMs) - nowMs, (least + most) / 2];
    this.#offset = { atMs: nowMs, from: slewed && Math.abs(to - from) < JUMP_MS ? from : to, to };
  }

  /** For a new connection, which may be to another host. It runs on until the next trip. */
  forget(): void {
    this.#trips = [];
  }
}
