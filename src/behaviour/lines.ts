export const MAX_LINE_BYTES = 8192;

/** Of an overlong line, `text` is the beginning. */
export interface Line {
  text: string;
  fault: 'overlong' | 'encoding' | null;
}

const [LINE_FEED, RETURN] = [10, 13];

/** Cuts a stream into lines, however it arrives and whichever way they end. It never holds more than one line's limit. */
export class LineReader {
  readonly #held = new Uint8Array(MAX_LINE_BYTES);
  #length = 0;
  /** An overlong line is given as soon as it is known to be one, and its rest is passed over. */
  #isSkipping = false;

  read(bytes: Uint8Array): Line[] {
    const lines: Line[] = [];
    for (const byte of bytes) {
      if (byte === LINE_FEED || byte === RETURN) lines.push(...this.finish());
      else if (this.#isSkipping) continue;
      else if (this.#length < MAX_LINE_BYTES) this.#held[this.#length++] = byte;
      else {
        lines.push({ ...this.#take(), fault: 'overlong' });
        this.#isSkipping = true;
      }
    }
    return lines;
  }

  /** Ends the present line. A blank one is no line at all. */
  finish(): Line[] {
    this.#isSkipping = false;
    const line = this.#length > 0 && this.#take();
    return line && line.text.trim() !== '' ? [line] : [];
  }

  #take(): Line {
    const text = new TextDecoder().decode(this.#held.subarray(0, this.#length));
    this.#length = 0;
    return { text, fault: text.includes('\uFFFD') ? 'encoding' : null };
  }
}
