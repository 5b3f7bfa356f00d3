import { BandMeter } from './band-meter.ts';
import { Ear, type Hearing } from './ear.ts';
import { FRAMES_PER_SECOND, framesIn } from './levels.ts';
import { OwnSoundFilter } from './own-sound.ts';

/** Twice a step, so that every step gets one however the two clocks drift. */
export const HEARINGS_PER_SECOND = 60;
/** Digital silence up to this long is a device starting or stalling. Beyond it, the device gates a quiet room. */
const GAP_FRAMES = framesIn(2);

/** Hears a microphone as `hearRecording` hears a file, except that it ignores gaps and the page's own sound. */
export class LiveHearing {
  readonly #microphone: BandMeter;
  readonly #left: BandMeter;
  readonly #right: BandMeter;
  readonly #ownSound = new OwnSoundFilter();
  readonly #ear: Ear;
  #blankFrames = 0;

  constructor(sampleRate: number, onHearing: (hearing: Hearing) => void) {
    this.#microphone = new BandMeter(sampleRate);
    this.#left = new BandMeter(sampleRate);
    this.#right = new BandMeter(sampleRate);
    this.#ear = new Ear(FRAMES_PER_SECOND / HEARINGS_PER_SECOND, onHearing);
  }

  /** Takes the same stretch of time from the microphone and from each channel of the page's output. */
  add(microphone: Float32Array, left: Float32Array, right: Float32Array): void {
    for (let i = 0; i < microphone.length; i++) {
      this.#left.add(left[i]);
      this.#right.add(right[i]);
      if (this.#microphone.add(microphone[i])) this.#hearFrame();
    }
  }

  #hearFrame(): void {
    const { powers, blank } = this.#microphone;
    this.#blankFrames = blank ? this.#blankFrames + 1 : 0;
    const gap = blank && this.#blankFrames <= GAP_FRAMES;
    const heard = this.#ownSound.remove(gap ? null : powers, this.#left.powers, this.#right.powers);
    if (gap) this.#ear.skip();
    else this.#ear.add(powers, heard);
  }
}
