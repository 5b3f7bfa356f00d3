import type { Painter } from '../../sculpt/brush.ts';
import { surfaceFrom } from '../../sculpt/field.ts';
import type { Piece } from '../../sculpt/piece.ts';
import { fan, horn, leaf, type Leaf } from '../../sculpt/shells.ts';
import { Tube } from '../../sculpt/tube.ts';
import {
  add,
  between,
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
  BELLY,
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
  zigzag,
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
  return { ...horn(tube, 10, 11), skin: rigid('Head'), paint, detail: () => 1.3 };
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
    brush.fill(CREAM, Math.max(beads(along, repeat(lobes, 1) * out * 0.075, 0.013, 0.0028), 0.085 - along));
    brush.bands(0.174 - along, [NIGHT, 0], [face > 0 ? GROUND : NIGHT, 0.003]);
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
  const lengths = [0.17, 0.235, 0.225, 0.19, 0.15, 0.115];
  const leans = [2, 24, 48, 72, 76, 66];
  return Object.entries(CREST).map(([bone, root], i) => {
    const heading = (degrees: number): V3 => [0, Math.cos(degrees * DEGREE), -Math.sin(degrees * DEGREE)];
    const middle = add(root, heading(leans[i] - 12), lengths[i] / 2);
    const width = lengths[i] * 0.19;
    const shape = {
      spine: [root, middle, add(middle, heading(leans[i] + 14), lengths[i] / 2)],
      width,
      thickness: i % 2 ? 0.021 : 0.015,
    };
    return {
      ...fin(shape, rigid(bone), i % 2 ? feather(width, ACCENT, SUN) : feather(width, SUN, ACCENT)),
      detail: () => 1.3,
    };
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
      { spine, width: height * 0.37, thickness: 0.013, taper: 0.8, grid: [4, 4] },
      () => weights,
      (brush, { coords: [up, across, span] }) => {
        brush.fill(i % 2 ? SUN : ACCENT);
        brush.bands(norm((up - span * 0.45) * 0.7, across) - span * 0.15, [NIGHT, 0], [CREAM, span * 0.07]);
      },
    );
  });
}

function wing(): Piece[] {
  const arm = [
    WING,
    add(between(WING, WING_TIP, 0.55), [0.005, 0, 0.025]),
    WING_TIP,
    add(WING_TIP, [0.04, 0.045, -0.07]),
  ];
  const facing = unit([0.8, -0.55, 0.15]);
  const skinAt =
    (share: number): Skinner =>
    () =>
      blend({ 'Wing.L': 1 }, { 'WingTip.L': 1 }, ramp(share, 0.35, 0.85));
  const plume = (share: number, length: number, width: number, lift: number, paint: Painter): Piece[] => {
    const root = add(spline(arm, share) as V3, facing, lift);
    const heading = unit([mix(0.16, 0.38, share), mix(-0.12, 0.5, share * share), -1]);
    const spine = [
      root,
      add(add(root, heading, length / 2), facing, 0.012),
      add(add(root, heading, length), [0, 0.02 * share, 0]),
    ];
    return FACES.map((face) => ({
      ...leaf({ spine, facing: add(facing, [0, 0.16, 0]), width, thickness: 0.006, grid: [2, 7] }, face),
      skin: skinAt(share),
      paint,
    }));
  };
  const long = range(5).flatMap((i) => plume(0.22 + i * 0.18, 0.2 + i * 0.026, 0.037, 0, feather(0.037, ACCENT, SUN)));
  const short = range(4).flatMap((i) =>
    [1, -1].flatMap((side) =>
      plume(0.28 + i * 0.19, 0.115 + i * 0.012, 0.028, 0.009 * side, feather(0.028, SUN, GROUND)).slice(
        side > 0 ? 0 : 1,
        side > 0 ? 1 : 2,
      ),
    ),
  );
  const radii = [0.036, 0.028, 0.026, 0.012];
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
      paintScales(brush, (share * length) / 0.028, round * 6, 0.028),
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
  const lip = surfaceFrom(uncutHead, [0.062, MOUTH.height(0.062, SKULL[2] + 0.24) + 0.004, SKULL[2] + 0.2], [0, 0, 1]);
  return [
    hornPiece(),
    ...ear(),
    ...crest(),
    ...ridge(),
    ...wing(),
    ...claws(),
    fang(add(lip, [0, 0, -0.007]), 0.022, 0.0095),
  ];
}
