import type { SoundCue } from '../contracts/snapshot.ts';
import { STEP_SECONDS } from '../contracts/time.ts';
import type { Hearing } from './ear.ts';

/** The usual way from the host is the quickest among this many snapshots. */
const JUDGED_SNAPSHOTS = 60;
/** Seconds by which a page may learn of a sound later than usual, and still be ready for its echo. */
const SLACK = 0.07;
/** Seconds for which the echo of a sound that was learned of too late can last. */
const ECHO_SECONDS = { footstep: 0.6, other: 2 };
/** A clap that has waited longer than this is no longer worth a start. */
const LONGEST_WAIT = 1;

/**
 * A page that listens knows what a room's speakers play only from snapshots. While those are held up, by a busy page or
 * by Wi-Fi, it cannot tell a call from a clap. So its hearings wait for them, and are dropped if a sound was missed.
 * All times are seconds of one local clock.
 */
export class Punctuality {
  /** Of each recent snapshot: seconds from when it was due to its arrival. */
  #offsets: number[] = [];
  #nextDue = Infinity;
  #deafUntil: number;
  #waiting: { hearing: Hearing; since: number } | null = null;

  /** Whatever began before `now` was missed. */
  constructor(now: number) {
    this.#deafUntil = now + ECHO_SECONDS.other;
  }

  /**
   * Notes a snapshot, and gives how many seconds later than usual it has come. `stepsBehind` is by the host's timeline,
   * so that time which a slow host gives up, for every page alike, is not taken for this page's lateness.
   */
  arrive(stepsBehind: number, paused: boolean, now: number): number {
    const offset = stepsBehind * STEP_SECONDS;
    this.#offsets = paused ? [] : [...this.#offsets.slice(1 - JUDGED_SNAPSHOTS), offset];
    const late = Math.max(0, offset - Math.min(...this.#offsets));
    this.#nextDue = paused ? Infinity : now - late + STEP_SECONDS;
    return late;
  }

  /** Something may have been played that this page will never know of. */
  miss(now: number): void {
    this.#deafUntil = Math.max(this.#deafUntil, now + ECHO_SECONDS.other);
  }

  /** Of the sounds of a snapshot that came this late, those that are still worth following. */
  keep(sounds: SoundCue[], late: number, now: number): SoundCue[] {
    if (late <= SLACK) return sounds;
    for (const { type } of sounds)
      this.#deafUntil = Math.max(this.#deafUntil, now + ECHO_SECONDS[type === 'footstep' ? type : 'other']);
    // A bell rings on for longer, and only fades. Any other would seem to have no echo, and teach that there is none.
    return sounds.filter(({ type }) => type === 'ring');
  }

  /** Gives what may be told to the creatures now. */
  pass(hearing: Hearing, now: number): Hearing | null {
    const waiting = this.#waiting && now - this.#waiting.since < LONGEST_WAIT ? this.#waiting : null;
    const peak = waiting && waiting.hearing.loudness > hearing.loudness ? waiting : { hearing, since: now };
    const [isDeaf, isOverdue] = [now < this.#deafUntil, now > this.#nextDue + SLACK];
    this.#waiting = isOverdue && !isDeaf ? peak : null;
    return isDeaf || isOverdue ? null : peak.hearing;
  }
}
