import type { Painter } from './brush.ts';
import type { V3 } from './vectors.ts';
import type { Skinner } from './weights.ts';

export interface Surface {
  positions: V3[];
  normals: V3[];
  /** What a painter is told about each vertex besides its place; each kind of surface says what they mean. */
  coords: V3[];
  indices: number[];
}

/** One shell of a creature. Only the left half is modelled and painted: the right is its mirror image. */
export interface Piece extends Surface {
  skin: Skinner;
  paint: Painter;
  /** Texels per metre, relative to other pieces. Each distinct value makes its own islands. */
  detail?: (p: V3) => number;
  /** Set on a piece that is whole as it is. */
  single?: boolean;
  /** Set on a piece that moves out of the place where it rests, so that no shadow is baked into it. */
  unshaded?: boolean;
}
