/** Metres between the middles of the palms. Tracking tends to fail just before they touch, so near is enough. */
const TOGETHER = 0.1;
const APART = 0.18;
/** Closing speeds in metres a second: hands are folded more slowly, and only a tracking glitch is faster. */
const SLOWEST = 0.9;
const FASTEST = 12;
const REMEMBERED_SECONDS = 0.12;

/** Tells a clap from the distance between two tracked hands. */
export class HandClap {
  #recent: { gap: number; seconds: number }[] = [];
  #armed = false;

  /** `gap` is null while either hand is untracked. True in the one frame in which they meet. */
  update(gap: number | null, seconds: number): boolean {
    const last = this.#recent.at(-1);
    if (gap === null || (last && Math.abs(gap - last.gap) > FASTEST * (seconds - last.seconds))) {
      this.#recent = [];
      return false;
    }
    this.#recent = this.#recent.filter((sample) => seconds - sample.seconds <= REMEMBERED_SECONDS);
    const oldest = this.#recent.at(0);
    this.#recent.push({ gap, seconds });
    if (gap > APART) this.#armed = true;
    if (gap > TOGETHER || !this.#armed) return false;
    this.#armed = false;
    return oldest !== undefined && oldest.gap - gap > SLOWEST * (seconds - oldest.seconds);
  }
}
