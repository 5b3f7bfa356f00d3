import { BAND_COUNT } from '../contracts/inputs.ts';
import { FRAMES_PER_SECOND, Recent, decibels, powerOf, type BandPowers } from './levels.ts';

/** The longest way from the page's output, through speakers and room, to the microphone: 300 ms and some buffering. */
const DELAY_SECONDS = 0.36;
/** An echo is expected to die away no faster than in a hall with 1.5 s of reverberation. */
const RING_SHARE = powerOf(-40 / FRAMES_PER_SECOND);
/** The leak assumed before any is measured: speakers loud enough for a call to overload the microphone. */
const CAUTIOUS_DB = 12;
const LEAST_DB = -50;
/** A room favours some notes over their neighbours by about this much. */
const MARGIN_DB = 9;
const FALL_DB_PER_SECOND = 40;
const RISE_DB_PER_SECOND = 60;
/** Sound played more softly than this teaches nothing. */
const AUDIBLE_POWER = powerOf(-70);

/** One band's estimate of how much of what is played comes back. */
class Leak {
  #db = CAUTIOUS_DB;
  readonly #played = new Recent(DELAY_SECONDS, 0);
  readonly #heard = new Recent(DELAY_SECONDS, 0);
  /** The most that could be arriving now if all that was played came back. */
  #ringing = 0;
  readonly #wasRinging = new Recent(DELAY_SECONDS, 0);

  /** Returns the part of `heard` that what was played cannot explain. */
  remove(heard: number, played: number): number {
    this.#played.add(played);
    this.#heard.add(heard);
    this.#ringing = Math.max(this.#played.highest(), this.#ringing * RING_SHARE);
    this.#wasRinging.add(this.#ringing);
    this.#learn();
    return Math.max(0, heard - this.#ringing * powerOf(this.#db + MARGIN_DB));
  }

  #learn(): void {
    // What was played one longest delay ago has now had its echo, which can be no louder than the loudest heard since.
    const probe = this.#played.oldest();
    if (probe < AUDIBLE_POWER || probe < this.#ringing / 4) return;
    const boundDb = decibels(this.#heard.highest()) - decibels(probe);
    const change = Math.min(
      RISE_DB_PER_SECOND / FRAMES_PER_SECOND,
      Math.max(-FALL_DB_PER_SECOND / FRAMES_PER_SECOND, boundDb - this.#db),
    );
    this.#db = Math.min(CAUTIOUS_DB, Math.max(LEAST_DB, this.#db + change));
  }
}

/** Takes the page's own sound out of what its microphone hears, band by band. */
export class OwnSoundFilter {
  readonly #leaks = Array.from({ length: BAND_COUNT }, () => new Leak());
  readonly #rest: BandPowers = new Float64Array(BAND_COUNT);

  /** Takes one frame of each. The result is overwritten by the next call. */
  remove(heard: BandPowers, played: BandPowers): BandPowers {
    for (let band = 0; band < BAND_COUNT; band++)
      this.#rest[band] = this.#leaks[band].remove(heard[band], played[band]);
    return this.#rest;
  }
}
