import type { Painter } from '../../sculpt/brush.ts';
import { surfaceFrom } from '../../sculpt/field.ts';
import type { Piece } from '../../sculpt/piece.ts';
import { horn, leaf, leafOutline, type Leaf } from '../../sculpt/shells.ts';
import { Tube } from '../../sculpt/tube.ts';
import { add, DEGREE, norm, type V3 } from '../../sculpt/vectors.ts';
import { rigid } from '../../sculpt/weights.ts';
import { ACCENT, beadRing, BELLY, CREAM, feather, GROUND, NIGHT, plain, ROSE, SUN } from '../folk-paint.ts';
import { fang } from '../mouth.ts';
import { uncutHead } from './body.ts';
import { CREST, EAR, MOUTH, onHead, SKULL } from './skeleton.ts';

const bothFaces = (shape: Leaf, bone: string, paint: (face: number) => Painter): Piece[] =>
  [1, -1].map((face) => ({ ...leaf(shape, face), skin: rigid(bone), paint: paint(face), detail: () => 1.4 }));

function ear(): Piece[] {
  const spine = [add(EAR, [-0.015, -0.02, 0]), add(EAR, [0.028, 0.036, 0.012]), add(EAR, [0.066, 0.094, 0.02])];
  const shape: Leaf = {
    spine,
    facing: [0.3, -0.1, 1],
    width: 0.066,
    thickness: 0.013,
    cup: 0.028,
    taper: 1.25,
    round: true,
    grid: [8, 10],
  };
  return bothFaces(shape, 'Ear.L', (face) => (brush, { coords: [along, across, span] }) => {
    const [out, angle] = [norm(along - span * 0.52, across), Math.atan2(across, along - span * 0.52)];
    if (face < 0) {
      brush.fill(NIGHT);
      brush.bands(out - 0.03, [GROUND, 0], [CREAM, 0.012]);
      return;
    }
    brush.fill(NIGHT);
    brush.bands(out - 0.06, [GROUND, 0], [NIGHT, 0.012], [ACCENT, 0.015], [NIGHT, 0.034], [ROSE, 0.036]);
    brush.fill(CREAM, beadRing(out, angle, 0.0355, 16, 0.0036));
  });
}

/** A fan of feathers behind the ears: a short row in front of a long one. */
function headdress(): Piece[] {
  const plume = (bone: keyof typeof CREST, degrees: number, length: number, vane: number, eye: number): Piece[] => {
    const heading = (back: number): V3 => [
      Math.sin(degrees * DEGREE),
      Math.cos(degrees * DEGREE),
      -back - degrees * 0.002,
    ];
    const middle = add(CREST[bone], heading(0.2), length / 2);
    const width = length * 0.16;
    const shape: Leaf = {
      spine: [CREST[bone], middle, add(middle, heading(0.4), length / 2)],
      facing: [degrees * 0.004, 0, 1],
      width,
      thickness: 0.005,
      grid: [2, 10],
    };
    return bothFaces(shape, bone, () => feather(width, vane, eye)).map((piece) => ({
      ...piece,
      single: degrees === 0,
    }));
  };
  return [
    ...[13, 38].flatMap((degrees) => plume('Crest1', degrees, 0.2, ROSE, SUN)),
    ...[0, 23, 46, 69].flatMap((degrees) => plume('Crest2', degrees, 0.29 - degrees * 0.0003, ACCENT, SUN)),
  ];
}

function cheekTufts(): Piece[] {
  return [0, 1, 2].flatMap((i) => {
    const root = onHead(0.14 - i * 0.008, -0.035 - i * 0.024, 0.025 - i * 0.004);
    const spine = [
      root,
      add(root, [0.055, 0.002 - i * 0.016, -0.004]),
      add(root, [0.11 - i * 0.008, 0.02 - i * 0.034, -0.022]),
    ];
    return bothFaces(
      { spine, facing: [0.2, 0, 1], width: 0.028, thickness: 0.014, taper: 0.9, grid: [4, 6] },
      'Head',
      () =>
        (brush, { coords: [along, across, span] }) => {
          brush.fill(NIGHT);
          brush.bands(
            Math.abs(across) - 0.028 * leafOutline(along / span, 0.9),
            [BELLY, 0.002],
            [i === 1 ? ROSE : ACCENT, 0.012],
          );
        },
    );
  });
}

function whiskers(): Piece[] {
  return [0, 1, 2].map((i) => {
    const root = onHead(0.07, -0.058 - i * 0.008, 0.18);
    const tube = new Tube(
      [
        [...root, 0.0028],
        [...add(root, [0.06, 0.012 - i * 0.012, 0.012]), 0.0022],
        [...add(root, [0.125, 0.012 - i * 0.028, 0.005]), 0.001],
      ],
      [0, 1, 0],
    );
    return { ...horn(tube, 4, 5), skin: rigid('Head'), paint: plain(CREAM), unshaded: true };
  });
}

export function ornaments(): Piece[] {
  const lip = surfaceFrom(uncutHead, [0.042, MOUTH.height(0.042, 0) + 0.005, SKULL[2] + 0.15], [0, 0, 1]);
  return [...ear(), ...headdress(), ...cheekTufts(), ...whiskers(), fang(add(lip, [0, 0, -0.005]), 0.017, 0.0072)];
}
