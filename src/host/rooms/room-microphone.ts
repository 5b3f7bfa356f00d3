import type { RoomStatus } from '../../link/room-messages.ts';

/** A page that has sent nothing for this long has given up the microphone. */
const SILENCE_MS = 2000;

/** Which page listens for the room. Two at once would make every clap two claps, so the first keeps it. */
export class RoomMicrophone {
  #holder: { display: string; heardMs: number } | null = null;
  #peak = 0;

  /** Gives whether the sound counts. */
  hear(display: string, loudness: number): boolean {
    if ((this.#display ?? display) !== display) return false;
    this.#holder = { display, heardMs: performance.now() };
    this.#peak = Math.max(this.#peak, loudness);
    return true;
  }

  /** Starts a new peak. */
  takeStatus(): RoomStatus['microphone'] {
    const [display, level] = [this.#display, this.#peak];
    this.#peak = 0;
    return display === null ? null : { level, display };
  }

  get #display(): string | null {
    return this.#holder && performance.now() - this.#holder.heardMs < SILENCE_MS ? this.#holder.display : null;
  }
}
