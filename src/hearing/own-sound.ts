import { BAND_COUNT } from '../contracts/inputs.ts';
import { clamp } from '../contracts/maths.ts';
import { FRAMES_PER_SECOND, Recent, decibels, powerOf, totalPower, type BandPowers } from './levels.ts';

/** The longest way from the page's output, through speakers and room, to the microphone: 300 ms and some buffering. */
const DELAY_SECONDS = 0.36;
/** What is left of an echo after each frame, in a hall with 1.5 s of reverberation. */
const RING_SHARE = powerOf(-40 / FRAMES_PER_SECOND);
/** A speaker that distorts spills this share of its sound into every band. */
const SPILL_SHARE = powerOf(-30);
/** The leak assumed before any is measured: speakers loud enough for a call to overload the microphone. */
const CAUTIOUS_DB = 12;
const LEAST_DB = -50;
/** A room favours some notes over their neighbours by about this much. */
const MARGIN_DB = 9;
const FALL_DB_PER_FRAME = 120 / FRAMES_PER_SECOND;
/** Within this of the measure the estimate falls slowly, so that it keeps to the notes that leak most. */
const CLOSE_DB = 8;
const CLOSE_FALL_DB_PER_FRAME = 2 / FRAMES_PER_SECOND;
const RISE_DB_PER_FRAME = 60 / FRAMES_PER_SECOND;
/** Sound played more softly than this teaches nothing. */
const AUDIBLE_POWER = powerOf(-70);
/** Only sound as loud as a call can raise the estimate. Ambience never stops, and would be blamed for the visitor. */
const CALL_POWER = powerOf(-36);

/** How much of what one channel plays in one band comes back. */
class Leak {
  #db = CAUTIOUS_DB;
  readonly #played = new Recent(DELAY_SECONDS, 0);
  /** The most that could be arriving now, if all that was played came back. */
  ringing = 0;

  play(played: number, spilt: number): void {
    this.#played.add(played);
    this.ringing = Math.max(this.#played.highest(), spilt, this.ringing * RING_SHARE);
  }

  /** What was played one longest delay ago has had its echo, which was no louder than the loudest heard since. */
  learn(loudestHeard: number, otherRinging: number): void {
    const probe = this.#played.oldest();
    if (probe < AUDIBLE_POWER || probe < this.ringing / 2 || loudestHeard === Infinity) return;
    const errorDb = decibels(loudestHeard) - decibels(probe) - this.#db;
    const fall = clamp(-errorDb - CLOSE_DB, CLOSE_FALL_DB_PER_FRAME, FALL_DB_PER_FRAME);
    // Beside a louder channel, what was heard may be that one's echo.
    const rise = probe >= Math.max(CALL_POWER, otherRinging / 2) ? RISE_DB_PER_FRAME : 0;
    this.#db = clamp(this.#db + clamp(errorDb, -fall, rise), LEAST_DB, CAUTIOUS_DB);
  }

  /** The most that its echo can be now. */
  echo(): number {
    return this.ringing * powerOf(this.#db + MARGIN_DB);
  }
}

/**
 * Takes the page's own sound out of what its microphone hears, band by band. The two channels are followed apart,
 * since the microphone may be nearer one speaker, and a note that cancels in their sum still reaches it.
 */
export class OwnSoundFilter {
  readonly #bands = Array.from({ length: BAND_COUNT }, () => ({
    heard: new Recent(DELAY_SECONDS, 0),
    left: new Leak(),
    right: new Leak(),
  }));
  readonly #total = new Recent(DELAY_SECONDS, 0);
  readonly #rest: BandPowers = new Float64Array(BAND_COUNT);

  /**
   * Returns the part of one frame that what was played cannot explain. It is overwritten by the next call.
   * `microphone` is null in a gap, which might have held any echo and so must not pass for a lack of one.
   */
  remove(microphone: BandPowers | null, playedLeft: BandPowers, playedRight: BandPowers): BandPowers {
    this.#total.add(Math.max(totalPower(playedLeft), totalPower(playedRight)));
    const spilt = SPILL_SHARE * this.#total.highest();
    for (let band = 0; band < BAND_COUNT; band++) {
      const { heard, left, right } = this.#bands[band];
      heard.add(microphone ? microphone[band] : Infinity);
      left.play(playedLeft[band], spilt);
      right.play(playedRight[band], spilt);
      const loudestHeard = heard.highest();
      left.learn(loudestHeard, right.ringing);
      right.learn(loudestHeard, left.ringing);
      this.#rest[band] = microphone ? Math.max(0, microphone[band] - Math.max(left.echo(), right.echo())) : 0;
    }
    return this.#rest;
  }
}
