import type { Painter } from '../../sculpt/brush.ts';
import { surfaceFrom } from '../../sculpt/field.ts';
import type { Piece } from '../../sculpt/piece.ts';
import { fan, horn, leaf, type Leaf } from '../../sculpt/shells.ts';
import { Tube } from '../../sculpt/tube.ts';
import {
  add,
  cross,
  scale,
  squareTo,
  DEGREE,
  distance,
  mix,
  norm,
  ramp,
  range,
  spline,
  sub,
  unit,
  type V3,
} from '../../sculpt/vectors.ts';
import { blend, rigid, type Skinner } from '../../sculpt/weights.ts';
import {
  ACCENT,
  beads,
  CREAM,
  feather,
  FLAME,
  GROUND,
  NIGHT,
  paintScales,
  plain,
  repeat,
  SUN,
  WINE,
} from '../folk-paint.ts';
import { fang } from '../mouth.ts';
import { toesOf, trunkSkin, uncutHead } from './body.ts';
import { CREST, EAR, LEGS, MOUTH, onHead, SKULL, SPINE, WING, WING_TIP } from './skeleton.ts';

const FACES = [1, -1];

function hornPiece(): Piece {
  const tube = new Tube(
    [
      [...onHead(0.066, 0.095, -0.01), 0.033],
      [...onHead(0.09, 0.165, -0.03), 0.028],
      [...onHead(0.125, 0.22, -0.065), 0.021],
      [...onHead(0.14, 0.28, -0.07), 0.014],
      [...onHead(0.125, 0.325, -0.04), 0.006],
    ],
    [-1, 0, 0],
  );
  const paint: Painter = (brush, { coords: [share, round, length] }) => {
    const twist = (repeat(share * 4.5 + round, 1) * length) / 4.5;
    brush.fill(CREAM);
    brush.bands(Math.abs(twist) - 0.014, [NIGHT, 0], [FLAME, 0.0025]);
    brush.fill(SUN, beads(round * 0.14, twist, 0.014, 0.0032));
    brush.bands((0.86 - share) * length, [NIGHT, 0], [ACCENT, 0.003]);
  };
  return { ...horn(tube, 12, 13), skin: rigid('Head'), paint, detail: () => 1.3 };
}

function ear(): Piece[] {
  const tips = [
    [0.15, -0.075, -0.035],
    [0.215, 0.01, -0.06],
    [0.215, 0.11, -0.07],
    [0.14, 0.17, -0.05],
    [0.06, 0.15, -0.015],
  ].map((tip) => add(EAR, tip as V3));
  const paint: Painter = (brush, { coords: [out, lobes, face] }) => {
    const aside = repeat(lobes - 0.5, 1) * out * 0.075;
    const along = out * 0.2;
    brush.fill(face > 0 ? ACCENT : GROUND);
    const ray = Math.min(
      norm(along - 0.14, aside) - 0.016,
      Math.max(Math.abs(aside) - (along - 0.05) * 0.17, along - 0.14),
    );
    brush.bands(ray, [NIGHT, 0], [face > 0 ? SUN : ACCENT, 0.002]);
    brush.fill(face > 0 ? FLAME : CREAM, norm(along - 0.14, aside) - 0.007);
    brush.fill(CREAM, Math.max(beads(along, repeat(lobes, 1) * out * 0.09, 0.015, 0.0022), 0.085 - along));
    brush.bands(0.174 - along, [NIGHT, 0], [face > 0 ? GROUND : FLAME, 0.003]);
    brush.fill(CREAM, beads(lobes * 0.08, along - 0.187, 0.016, 0.0032));
    brush.fill(WINE, along - 0.055);
  };
  return FACES.map((face) => ({
    ...fan({ root: EAR, tips, belly: [0, 0, -0.035], thickness: 0.012 }, face),
    skin: rigid('Ear.L'),
    paint,
    detail: () => 1.3,
  }));
}

/** A leaf on the middle line needs one face: its mirror image is the other. */
function fin(shape: Omit<Leaf, 'facing'>, skin: Skinner, paint: Painter): Piece {
  return { ...leaf({ ...shape, facing: [1, 0, 0] }, 1), skin, paint };
}

function crest(): Piece[] {
  const lengths = [0.18, 0.26, 0.25, 0.22, 0.18, 0.14];
  const leans = [4, 26, 50, 70, 70, 60];
  return Object.entries(CREST).flatMap(([bone, root], i) => {
    const plume = (length: number, lean: number, splay: number): V3[] => {
      const heading = (degrees: number): V3 => unit([splay, Math.cos(degrees * DEGREE), -Math.sin(degrees * DEGREE)]);
      const middle = add(root, heading(lean - 14), length / 2);
      return [root, middle, add(middle, heading(lean + 16), length / 2)];
    };
    const width = lengths[i] * 0.23;
    const shape = { spine: plume(lengths[i], leans[i], 0), width, thickness: i % 2 ? 0.022 : 0.014 };
    const middle = fin(shape, rigid(bone), i % 2 ? feather(width, ACCENT, SUN) : feather(width, SUN, ACCENT));
    if (i < 2) return [middle];
    // Behind the horns a smaller feather leans out to each side and fills the gap to the next.
    const side: Leaf = {
      spine: plume(lengths[i] * 0.9, leans[i] - 14, 0.5),
      facing: [1, 0, 0],
      width: width * 0.8,
      thickness: 0.006,
      grid: [2, 9],
    };
    return [
      middle,
      ...FACES.map((face) => ({ ...leaf(side, face), skin: rigid(bone), paint: feather(side.width, FLAME, GROUND) })),
    ];
  });
}

/** Plates down the back and the first half of the tail. */
function ridge(): Piece[] {
  return range(11).map((i) => {
    const along = 0.56 + i * 0.092 - i * i * 0.0012;
    const { top, tangent } = SPINE.at(along);
    const height = 0.055 + 0.05 * Math.sin((Math.PI * (i + 1.5)) / 13);
    const root = add(SPINE.point(along, 0), top, -0.025);
    const spine = [root, add(add(root, top, height / 2), tangent, 0.004), add(add(root, top, height), tangent, 0.03)];
    const weights = trunkSkin(SPINE.point(along, 0));
    return fin(
      { spine, width: height * 0.37, thickness: 0.013, taper: 0.8, grid: [4, 5] },
      () => weights,
      (brush, { coords: [up, across, span] }) => {
        brush.fill(i % 2 ? SUN : ACCENT);
        brush.bands(norm((up - span * 0.45) * 0.7, across) - span * 0.15, [NIGHT, 0], [CREAM, span * 0.07]);
      },
    );
  });
}

function wing(): Piece[] {
  // The wing is drawn flat, up its arm and back from it.
  const up = unit(sub(WING_TIP, WING));
  const back = squareTo([0.4, 0, -1], up);
  const facing = cross(back, up);
  const flat = (along: number, behind: number): V3 => add(add(WING, up, along), back, behind);
  const arm = [flat(-0.02, 0.01), flat(0.085, -0.018), flat(0.175, 0), flat(0.235, 0.06)];
  const plume = (share: number, length: number, width: number, lift: number): Leaf => {
    const root = add(spline(arm, mix(0.2, 0.85, share)) as V3, facing, lift);
    const heading = (degrees: number): V3 =>
      add(scale(back, Math.cos(degrees * DEGREE)), up, Math.sin(degrees * DEGREE));
    const middle = add(root, heading(mix(2, 46, share)), length / 2);
    const spine = [root, middle, add(middle, heading(mix(12, 64, share)), length / 2)];
    return { spine, facing: add(facing, up, 0.18), width, thickness: 0.005, grid: [2, 9] };
  };
  const piece = (shape: Leaf, face: number, share: number, vane: number, eye: number): Piece => ({
    ...leaf(shape, face),
    skin: () => blend({ 'Wing.L': 1 }, { 'WingTip.L': 1 }, share),
    paint: feather(shape.width, vane, eye),
  });
  const long = range(6).flatMap((i) =>
    FACES.map((face) => piece(plume(i / 5, 0.245 + i * 0.016, 0.046, 0), face, i / 5, ACCENT, SUN)),
  );
  const short = range(5).flatMap((i) =>
    FACES.map((face) => piece(plume(i / 4, 0.14 + i * 0.01, 0.033, 0.01 * face), face, i / 4, SUN, GROUND)),
  );
  const radii = [0.036, 0.027, 0.027, 0.012];
  const bone: Piece = {
    ...horn(
      new Tube(
        arm.map((p, i) => [...p, radii[i]]),
        [0, 0, -1],
      ),
      8,
      9,
    ),
    skin: (p) =>
      blend({ 'Wing.L': 1 }, { 'WingTip.L': 1 }, ramp(distance(p, WING) / distance(WING_TIP, WING), 0.7, 1.2)),
    paint: (brush, { coords: [share, round, length] }) =>
      paintScales(brush, (share * length) / 0.036, round * 5, 0.036),
  };
  return [bone, ...long, ...short];
}

function claws(): Piece[] {
  return Object.keys(LEGS).flatMap((leg) =>
    toesOf(leg).map(([root, tip]) => {
      const ahead = unit(sub([tip[0], root[1], tip[2]], root));
      const at = (forward: number, up: number): V3 => add(add(tip, ahead, forward), [0, up, 0]);
      const tube = new Tube(
        [
          [...at(0.015, 0.004), 0.015],
          [...at(0.036, -0.003), 0.011],
          [...at(0.05, -0.018), 0.003],
        ],
        [0, 1, 0],
      );
      return { ...horn(tube, 6, 4), skin: rigid(`${leg}Toes.L`), paint: plain(CREAM), detail: () => 0.4 };
    }),
  );
}

export function ornaments(): Piece[] {
  const lip = surfaceFrom(uncutHead, [0.062, MOUTH.height(0.062, SKULL[2] + 0.23) + 0.004, SKULL[2] + 0.18], [0, 0, 1]);
  return [
    hornPiece(),
    ...ear(),
    ...crest(),
    ...ridge(),
    ...wing(),
    ...claws(),
    fang(add(lip, [0, 0, -0.007]), 0.018, 0.009),
  ];
}
