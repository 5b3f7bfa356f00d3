/** A line for a log, in which nobody's text can start another line or move the cursor. */
export const plain = (text: string): string => text.replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]+/gu, ' ');

/** What needs someone. Each is logged when it arises, and listed for the operator for as long as it lasts. */
export class Troubles {
  readonly #byCause = new Map<string, readonly string[]>();
  readonly #log: (line: string) => void;

  constructor(log: (line: string) => void) {
    this.#log = log;
  }

  get all(): string[] {
    return [...this.#byCause.values()].flat();
  }

  set(cause: string, troubles: readonly string[]): void {
    const known = this.#byCause.get(cause) ?? [];
    for (const trouble of troubles) if (!known.includes(trouble)) this.#log(plain(trouble));
    this.#byCause.set(cause, troubles);
  }
}
