import type { Brush } from '../sculpt/brush.ts';
import type { Field } from '../sculpt/field.ts';
import type { Piece } from '../sculpt/piece.ts';
import { horn, leaf } from '../sculpt/shells.ts';
import { Tube } from '../sculpt/tube.ts';
import { add, mix, ramp, type V3 } from '../sculpt/vectors.ts';
import { rigid } from '../sculpt/weights.ts';
import { CREAM, NIGHT, plain, ROSE, THROAT } from './folk-paint.ts';

/** A mouth is a thin cut through the muzzle, along a curved sheet. */
export interface Mouth {
  /** The sheet's height above a place on the floor. */
  height: (x: number, z: number) => number;
  /** The cut runs forward from this z. */
  corner: number;
  /** The cut ends just past this x, and the cheeks beyond follow the jaw less and less. */
  halfWidth: number;
}

const HALF_GAP = 0.003;

const above = (mouth: Mouth, p: V3): number => p[1] - mouth.height(p[0], p[2]);

export const mouthCut =
  (mouth: Mouth): Field =>
  (p) =>
    Math.max(Math.abs(above(mouth, p)) * 0.9 - HALF_GAP, mouth.corner - p[2], p[0] - mouth.halfWidth - 0.01);

/** The jaw's share of the head's skin: sharp across the cut, and ever softer behind its corner. */
export function jawShare(mouth: Mouth, p: V3): number {
  const cheek = ramp(p[0], mouth.halfWidth, mouth.halfWidth + 0.06);
  const softness = mix(0.003, 0.05, Math.max(cheek, ramp(p[2], mouth.corner + 0.012, mouth.corner - 0.05)));
  return (
    ramp(above(mouth, p), softness, -softness) * ramp(p[2], mouth.corner - 0.13, mouth.corner + 0.01) * (1 - cheek)
  );
}

/** `depth` is how far the texel lies inside the head as it was before the cut. */
export function paintMouth(brush: Brush, mouth: Mouth, p: V3, depth: number): void {
  const cut = mouthCut(mouth)(p);
  brush.fill(NIGHT, cut - 0.0035);
  if (cut < 0.004) brush.bands(0.009 - depth, [ROSE, 0], [THROAT, 0.005]);
}

export function tongue(mouth: Mouth, tip: number, width: number): Piece[] {
  const spine = [mouth.corner - 0.02, (mouth.corner + tip) / 2, tip].map((z): V3 => [0, mouth.height(0, z) + 0.002, z]);
  return [1, -1].map((face) => ({
    ...leaf({ spine, facing: [0, 1, 0], width, thickness: 0.009, taper: 1.9, grid: [6, 6] }, face),
    skin: rigid('Tongue'),
    single: true,
    unshaded: true,
    paint: (brush, { coords: [along, across, span] }) => {
      brush.fill(ROSE);
      brush.fill(THROAT, Math.abs(across) - 0.003 * (0.8 - along / span));
    },
  }));
}

/** A tooth of the upper jaw, hanging from `root`. */
export function fang(root: V3, length: number, radius: number): Piece {
  const tube = new Tube(
    [
      [...add(root, [0, 0.008, -0.004]), radius],
      [...add(root, [0, -length * 0.45, 0.003]), radius * 0.8],
      [...add(root, [0, -length, 0.002]), radius * 0.22],
    ],
    [0, 0, 1],
  );
  return { ...horn(tube, 7, 4), skin: rigid('Head'), paint: plain(CREAM), unshaded: true };
}
