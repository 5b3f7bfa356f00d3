import { BAND_COUNT } from '../contracts/inputs.ts';
import { clamp } from '../contracts/maths.ts';
import { FRAMES_PER_SECOND, Recent, decibels, powerOf, totalPower, type BandPowers } from './levels.ts';

/**
 * The longest way from the page's output, through speakers and room, to the microphone: 300 ms and some buffering.
 * What another page plays may also have left it later than this one learned of it.
 */
export const LONGEST_ECHO = { own: 0.36, room: 0.7 };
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

/** A call has come back if the microphone then heard this much more than it had just before. */
const ANSWER_SHARE = powerOf(6);

/** How much of what one channel plays in one band comes back. */
class Leak {
  #db = CAUTIOUS_DB;
  /** What it was after the last call, if that came back. */
  #provenDb = CAUTIOUS_DB;
  readonly #played: Recent;
  /** The most that could be arriving now, if all that was played came back. */
  ringing = 0;

  constructor(delaySeconds: number) {
    this.#played = new Recent(delaySeconds, 0);
  }

  play(played: number, spilt: number): void {
    this.#played.add(played);
    this.ringing = Math.max(this.#played.highest(), spilt, this.ringing * RING_SHARE);
  }

  /** What was played one longest delay ago has had its echo, which was no louder than the loudest heard since. */
  learn(loudestHeard: number, loudestRinging: number): void {
    const probe = this.#played.oldest();
    if (probe < AUDIBLE_POWER || probe < this.ringing / 2 || loudestHeard === Infinity) return;
    const errorDb = decibels(loudestHeard) - decibels(probe) - this.#db;
    const fall = clamp(-errorDb - CLOSE_DB, CLOSE_FALL_DB_PER_FRAME, FALL_DB_PER_FRAME);
    // Beside a louder channel, what was heard may be that one's echo.
    const rise = probe >= Math.max(CALL_POWER, loudestRinging / 2) ? RISE_DB_PER_FRAME : 0;
    this.#db = clamp(this.#db + clamp(errorDb, -fall, rise), LEAST_DB, CAUTIOUS_DB);
  }

  endCall(cameBack: boolean): void {
    this.#provenDb = cameBack ? this.#db : CAUTIOUS_DB;
  }

  /** Forgets what it may have learned from speakers that were off. */
  beginCall(): void {
    this.#db = Math.max(this.#db, this.#provenDb);
  }

  /** The most that its echo can be now. */
  echo(): number {
    return this.ringing * powerOf(this.#db + MARGIN_DB);
  }
}

/**
 * Takes sound that is known to be playing out of what a microphone hears, band by band. The channels are followed
 * apart, since the microphone may be nearer one speaker, and a note that cancels in their sum still reaches it.
 */
export class OwnSoundFilter {
  readonly #delaySeconds: number;
  readonly #bands: { heard: Recent; leaks: Leak[] }[];
  readonly #total: Recent;
  readonly #echo: BandPowers = new Float64Array(BAND_COUNT);
  /** The microphone's total, if the speakers are another page's, which may stop and start unannounced. */
  readonly #heard: Recent | null;
  #call: { before: number; cameBack: boolean } | null = null;

  constructor(delaySeconds: number, { isElsewhere = false } = {}) {
    this.#delaySeconds = delaySeconds;
    this.#heard = isElsewhere ? new Recent(delaySeconds, 0) : null;
    this.#bands = Array.from({ length: BAND_COUNT }, () => ({ heard: new Recent(delaySeconds, 0), leaks: [] }));
    this.#total = new Recent(delaySeconds, 0);
  }

  /**
   * Returns the most of one frame that what was played can explain. It is overwritten by the next call. `microphone` is
   * null in a gap, which might have held any echo and so must not pass for a lack of one.
   */
  explain(microphone: BandPowers | null, channels: readonly { powers: BandPowers }[]): BandPowers {
    let strongest = 0;
    for (const { powers } of channels) strongest = Math.max(strongest, totalPower(powers));
    this.#total.add(strongest);
    const loudestPlayed = this.#total.highest();
    if (this.#heard)
      this.#followCall(loudestPlayed >= CALL_POWER, microphone ? totalPower(microphone) : 0, this.#heard);
    const spilt = SPILL_SHARE * loudestPlayed;
    for (let band = 0; band < BAND_COUNT; band++) {
      const { heard, leaks } = this.#bands[band];
      heard.add(microphone ? microphone[band] : Infinity);
      let ringing = 0;
      for (let i = 0; i < channels.length; i++) {
        (leaks[i] ??= new Leak(this.#delaySeconds)).play(channels[i].powers[band], spilt);
        ringing = Math.max(ringing, leaks[i].ringing);
      }
      const loudestHeard = heard.highest();
      this.#echo[band] = 0;
      for (let i = 0; i < channels.length; i++) {
        leaks[i].learn(loudestHeard, ringing);
        this.#echo[band] = Math.max(this.#echo[band], leaks[i].echo());
      }
    }
    return this.#echo;
  }

  #followCall(isCalling: boolean, power: number, heard: Recent): void {
    const call = this.#call;
    if (call && isCalling) call.cameBack ||= power > ANSWER_SHARE * call.before;
    else if (call) {
      for (const { leaks } of this.#bands) for (const leak of leaks) leak.endCall(call.cameBack);
      this.#call = null;
    } else if (isCalling) {
      for (const { leaks } of this.#bands) for (const leak of leaks) leak.beginCall();
      this.#call = { before: heard.highest(), cameBack: false };
    }
    heard.add(power);
  }
}
