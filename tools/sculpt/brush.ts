import type { V3 } from './vectors.ts';

/** What a painter knows about a texel. */
export interface Spot {
  p: V3;
  normal: V3;
  coords: V3;
}
export type Painter = (brush: Brush, spot: Spot) => void;

/** The share of each ink in one texel. Shapes are given as signed distances, which is what smooths their edges. */
export class Brush {
  /** The width of this texel in metres. */
  texel = 0.001;
  private under = 0;
  private over = 0;
  private cover = 0;

  /** Lays `ink` where `edge`, in metres, is negative. */
  fill(ink: number, edge = -1): void {
    const cover = 0.5 - edge / (1.3 * this.texel);
    if (cover <= 0.1) return;
    if (cover >= 0.9) {
      this.under = this.over = ink;
      this.cover = 0;
    } else if (ink === this.over) {
      this.cover += (1 - this.cover) * cover;
    } else if (ink === this.under) {
      this.cover *= 1 - cover;
    } else {
      // A texel holds two inks, so the lesser of the old ones goes.
      if (this.cover > 0.5) this.under = this.over;
      this.over = ink;
      this.cover = cover;
    }
  }

  /** Lays a line `width` metres wide where `edge` is zero. */
  line(ink: number, edge: number, width: number): void {
    this.fill(ink, Math.abs(edge) - width / 2);
  }

  /** Fills a shape with bands, from its edge inwards: each ink starts at its own depth. */
  bands(edge: number, ...inks: [ink: number, depth: number][]): void {
    if (edge > 0.02) return;
    for (const [ink, depth] of inks) this.fill(ink, edge + depth);
  }

  /** The texel as one number: two inks of four bits each, then the second one's share in quarters. */
  get mixture(): number {
    const quarters = Math.round(this.cover * 4);
    const [low, high, share] =
      this.under < this.over ? [this.under, this.over, quarters] : [this.over, this.under, 4 - quarters];
    return share === 0 || low === high ? pure(low) : share === 4 ? pure(high) : (low << 6) | (high << 2) | share;
  }
}

export const pure = (ink: number): number => (ink << 6) | (ink << 2);
export const unmix = (mixture: number): [first: number, second: number, share: number] => [
  mixture >> 6,
  (mixture >> 2) & 15,
  (mixture & 3) / 4,
];
