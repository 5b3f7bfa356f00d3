import type { BodyInput, Input } from '../contracts/inputs.ts';

/** Twice a step, so that the simulation always finds a fresh one. */
const BODY_EVERY_MS = 15;

/** A page gives a body input for each frame, at whatever rate it draws. This passes on those that can matter. */
export class InputThinner {
  readonly #send: (input: Input) => void;
  #held: BodyInput | null = null;
  #isResting = false;

  constructor(send: (input: Input) => void) {
    this.#send = send;
  }

  take(input: Input): void {
    if (input.type === 'body') {
      this.#held = this.#held?.jumped ? { ...input, jumped: true } : input;
      if (!this.#isResting) this.#rest();
    } else {
      // A grab or a throw counts from where the hand then was.
      if (input.type !== 'sound') this.flush();
      this.#send(input);
    }
  }

  flush(): void {
    if (this.#held) this.#send(this.#held);
    this.#held = null;
  }

  #rest(): void {
    this.#isResting = this.#held !== null;
    if (this.#isResting) setTimeout(() => this.#rest(), BODY_EVERY_MS);
    this.flush();
  }
}
