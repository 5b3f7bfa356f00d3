import { lerp, smooth } from '../../src/contracts/maths.ts';

/** A fixed number in [0, 1) for each triple of integers. */
export function hash(x: number, y = 0, z = 0): number {
  let bits = Math.imul(x, 0x27d4eb2d) ^ Math.imul(y, 0x165667b1) ^ Math.imul(z + 1, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 15), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
}

const LATTICE = Float32Array.from({ length: 256 * 256 }, (_, i) => 2 * hash(i) - 1);

/** Smooth noise in [−1, 1] whose features are about 1 wide. */
export function noise(x: number, y: number): number {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  const left = column & 255;
  const right = (column + 1) & 255;
  const below = (row & 255) << 8;
  const above = ((row + 1) & 255) << 8;
  const u = smooth(x - column);
  const lower = lerp(LATTICE[below + left], LATTICE[below + right], u);
  return lerp(lower, lerp(LATTICE[above + left], LATTICE[above + right], u), smooth(y - row));
}

/** Three octaves of noise, turned against each other to hide the lattice. */
export function mottle(x: number, y: number): number {
  const fine = noise(3.1 * x - 3.9 * y + 71, 3.9 * x + 3.1 * y + 5);
  return 0.55 * noise(x, y) + 0.3 * noise(1.8 * x + 1.2 * y + 17, 1.8 * y - 1.2 * x + 43) + 0.15 * fine;
}

/** A seeded stream. */
export class Chance {
  private readonly seed: number;
  private drawn = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  between(low: number, high: number): number {
    return lerp(low, high, hash(this.seed, this.drawn++, 7));
  }

  around(reach: number): number {
    return this.between(-reach, reach);
  }

  pick<Item>(items: readonly Item[]): Item {
    return items[Math.floor(this.between(0, items.length))];
  }
}

export const TURN = 2 * Math.PI;
/** Steps of this angle fill a disc evenly, as seeds fill a sunflower. */
export const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

export function repeat<Item>(count: number, make: (index: number) => Item): Item[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
