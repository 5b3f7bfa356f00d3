import type { MemoryPieces } from '../formats/memory-file.ts';
import type { LivingScene } from './living-scene.ts';
import { MemoryRound, SLICE_MS } from './memory-round.ts';

/** A round begins this often, or more rarely where it would pass a megabyte a second or a fiftieth of the time. */
const ROUNDS = { everyMs: 200, lettersPerMs: 1000, shareOfTime: 0.02 };
/** A slice that took longer was held up. Counted as work, a stall would stop the rounds for fifty times its length. */
const LONGEST_SLICE_MS = 5 * SLICE_MS;

/** Keeps a page told of what the creatures have learned, since one that is closing cannot wait for an answer. */
export class MemorySender {
  readonly #round: MemoryRound;
  readonly #send: (pieces: MemoryPieces) => void;
  #spent = { sinceMs: -Infinity, letters: 0, ms: 0 };

  constructor(living: LivingScene, send: (pieces: MemoryPieces) => void) {
    this.#round = new MemoryRound(living);
    this.#send = send;
  }

  /** To be called between steps. */
  sendSome(): void {
    const { sinceMs, letters, ms } = this.#spent;
    const dueMs = sinceMs + Math.max(ROUNDS.everyMs, letters / ROUNDS.lettersPerMs, ms / ROUNDS.shareOfTime);
    if (this.#round.isOver && performance.now() >= dueMs) this.#begin();
    if (!this.#round.isOver) this.#take(SLICE_MS);
  }

  /** All that may have changed, at once. */
  sendAll(): void {
    this.#begin();
    this.#take(Infinity);
  }

  #begin(): void {
    this.#round.begin();
    this.#spent = { sinceMs: performance.now(), letters: 0, ms: 0 };
  }

  #take(withinMs: number): void {
    const startMs = performance.now();
    const pieces = this.#round.take(withinMs);
    for (const json of pieces.values()) this.#spent.letters += json.length;
    this.#send(pieces);
    this.#spent.ms += Math.min(performance.now() - startMs, LONGEST_SLICE_MS);
  }
}
