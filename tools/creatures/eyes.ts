import type { MappedPiece } from '../sculpt/bake.ts';
import type { Brush, Painter } from '../sculpt/brush.ts';
import type { Species } from '../sculpt/build.ts';
import { ball, type Field } from '../sculpt/field.ts';
import { linear, type Ink } from '../sculpt/inks.ts';
import type { Piece } from '../sculpt/piece.ts';
import { eitherWay, euler, rotate, type Pose, type Poses } from '../sculpt/pose.ts';
import type { Bone } from '../sculpt/rig.ts';
import { sheet } from '../sculpt/shells.ts';
import { add, DEGREE, dot, mirror, mix, norm, sub, TURN, type V3 } from '../sculpt/vectors.ts';
import { rigid } from '../sculpt/weights.ts';
import { ACCENT, beads, CREAM, FLAME, GROUND, NIGHT, repeat, scallop, SUN } from './folk-paint.ts';

/** The left eye. Angles are in degrees. */
export interface Eye {
  centre: V3;
  radius: number;
  /** How far the socket faces outwards. The pupils look nearly straight ahead whatever it is. */
  splay: number;
  /** How far the lids' outer corners are raised. */
  slant: number;
  /** Where the lids' edges rest, above and below the pupil. */
  upperLid: number;
  lowerLid: number;
  /** The iris from its rim to its brightest part. */
  iris: [string, string, string];
}

/** Where the lids meet, in degrees above the pupil. Below it, so that a shut eye curves like a smile. */
const SHUT = -20;
const BALL_DEGREES = 118;
const [WHITE, BLACK, RIM, IRIS, GLOW] = [0, 1, 2, 3, 4];

export const socket = (eye: Eye, v: V3): V3 => rotate(v, euler(0, eye.splay, eye.slant));
const polar = (from: number, round: number): V3 => [
  Math.sin(from) * Math.cos(round),
  Math.sin(from) * Math.sin(round),
  Math.cos(from),
];

/** Gives a point in the socket's own axes: outwards along the lids' hinge, up, and out of the head. */
export function socketSpace(eye: Eye): (p: V3) => V3 {
  const [x, y, z] = [socket(eye, [1, 0, 0]), socket(eye, [0, 1, 0]), socket(eye, [0, 0, 1])];
  return (p) => {
    const offset = sub(p, eye.centre);
    return [dot(offset, x), dot(offset, y), dot(offset, z)];
  };
}

/** The hollow that the eye sits in. Cut from the head, it gives the eye a clean rim. */
export const eyeHollow = ({ centre, radius }: Eye): Field => ball(centre, radius * 1.04);

export const eyeBones = ({ centre }: Eye): Bone[] =>
  ['Eye.L', 'Lid.L', 'LidLow.L'].map((name) => ({ name, parent: 'Head', at: centre }));

export function eyeballs(eye: Eye): Species['eyes'] {
  const look = euler(0, 6);
  const globe = sheet(28, 10, (u, v) =>
    add(eye.centre, rotate(polar(v * BALL_DEGREES * DEGREE, -u * TURN), look), eye.radius),
  );
  // The picture is squeezed towards its rim, which is plain white.
  const uvs = globe.coords.map(([u, v]): [number, number] => {
    const out = Math.min(v * BALL_DEGREES, 59 + v) / 120;
    return [0.5 + out * Math.cos(u * TURN), 0.5 + out * Math.sin(u * TURN)];
  });
  // Highlights belong to the head and sit on the same side of both eyes, as a lamp's reflection would.
  const glints = [eye.centre, mirror(eye.centre)].flatMap((centre) => {
    const outwards = Math.sign(centre[0]) * 6;
    return [glint(eye, centre, euler(-17, outwards + 16), 11), glint(eye, centre, euler(19, outwards - 16), 5)];
  });
  const inks = ['#ffffff', '#0c0620', ...eye.iris].map((hex): Ink => ({ fixed: linear(hex), paints: [0, 0, 0] }));
  return {
    pieces: [{ ...globe, uvs, skin: rigid('Eye.L'), paint: paintEye, unshaded: true }, ...glints],
    inks,
    paint: paintEye,
  };
}

function glint(eye: Eye, centre: V3, turn: ReturnType<typeof euler>, degrees: number): MappedPiece {
  const disc = sheet(14, 1, (u, v) =>
    add(centre, rotate(polar(v * degrees * DEGREE, -u * TURN), turn), eye.radius * 1.018),
  );
  return {
    ...disc,
    uvs: disc.positions.map(() => [0.03, 0.03]),
    skin: rigid('Head'),
    paint: paintEye,
    single: true,
    unshaded: true,
  };
}

/** The picture's edge is 60° from the pupil. */
const paintEye: Painter = (brush, { p: [x, y] }) => {
  const out = norm(x, y);
  const angle = Math.atan2(x, y);
  brush.fill(WHITE);
  brush.bands(out - 0.87, [BLACK, 0], [RIM, 0.04]);
  // Light pools in the bottom of an iris.
  brush.fill(IRIS, Math.max(out - 0.8, 0.66 - norm(x, y - 0.16)));
  brush.fill(GLOW, Math.max(out - 0.77, 0.79 - norm(x, y - 0.17) - 0.03 * scallop(angle, TURN / 28)));
  brush.fill(BLACK, out - 0.585);
};

export function lids(eye: Eye): Piece[] {
  const lid = (bone: string, edge: number, way: number, lift: number, paint: Painter): Piece => {
    // The first rows roll the edge in to the eyeball, which gives the lid its thickness.
    const rows = [
      [1, 0.99],
      [-1, lift],
      [5, lift + 0.015],
      [20, lift],
      [38, lift],
      [57, lift],
      [76, lift],
      [95, lift],
      [114, lift],
      [133, lift],
    ];
    const row = (v: number): number[] => {
      const index = Math.min(Math.floor(v * (rows.length - 1)), rows.length - 2);
      return rows[index].map((value, i) => mix(value, rows[index + 1][i], v * (rows.length - 1) - index));
    };
    const across = (u: number): number => way * (u - 0.5) * Math.PI;
    const surface = sheet(
      14,
      rows.length - 1,
      (u, v) => {
        const [degrees, out] = row(v);
        const [up, aside] = [(edge + way * degrees) * DEGREE, across(u)];
        return add(
          eye.centre,
          socket(eye, [Math.sin(aside), Math.cos(aside) * Math.sin(up), Math.cos(aside) * Math.cos(up)]),
          eye.radius * out,
        );
      },
      (u, v) => [across(u) * eye.radius, row(v)[0] * DEGREE * eye.radius, Math.cos(across(u))],
    );
    return { ...surface, skin: rigid(bone), paint, detail: () => 1.6, unshaded: true };
  };
  const lashes = (brush: Brush, fromEdge: number, width: number): void =>
    brush.fill(NIGHT, fromEdge - width * eye.radius);
  const upper: Painter = (brush, { coords: [across, fromEdge, squeeze] }) => {
    const r = eye.radius;
    brush.fill(GROUND);
    brush.fill(ACCENT, fromEdge - r * (0.36 + 0.14 * scallop(across, r * 0.3)));
    brush.fill(CREAM, norm(repeat(across, r * 0.3), (fromEdge - r * 0.32) * squeeze) - r * 0.055 * squeeze);
    brush.fill(SUN, beads(across + r * 0.15, (fromEdge - r * 0.68) * squeeze, r * 0.3, r * 0.05 * squeeze));
    brush.fill(CREAM, beads(across, (fromEdge - r * 0.9) * squeeze, r * 0.3, r * 0.04 * squeeze));
    lashes(brush, fromEdge, 0.12);
  };
  const lower: Painter = (brush, { coords: [, fromEdge] }) => {
    brush.fill(GROUND);
    lashes(brush, fromEdge, 0.025);
  };
  return [lid('Lid.L', eye.upperLid, 1, 1.065, upper), lid('LidLow.L', eye.lowerLid, -1, 1.04, lower)];
}

/** Roughly how far over the face a place in socket space is from the rim of the eye. */
export const beyondEye = ([x, y, z]: V3, radius: number): number =>
  norm(x, y, z) + radius * (0.5 * Math.atan2(norm(x, y), z) - 1.62);

/** Makes the eye the heart of a flower. */
export function paintEyePetals(brush: Brush, beyond: number, [x, y, z]: V3, radius: number): void {
  if (beyond > 0.03) return;
  const angle = Math.atan2(y, x);
  brush.bands((beyond - 0.014 - 0.011 * scallop(angle, TURN / 16)) * 0.8, [NIGHT, 0], [CREAM, 0.0022]);
  brush.fill(FLAME, norm(repeat(angle, TURN / 16) * radius * 1.1, beyond - 0.014) - 0.0032);
  brush.fill(NIGHT, norm(x, y, z) - radius * 1.1);
}

export function lidPoses(eye: Eye): Poses {
  const move = (pose: Pose, upper: number, lower: number): Pose =>
    pose
      .hinge('Lid', socket(eye, [1, 0, 0]), eye.upperLid - upper)
      .hinge('LidLow', socket(eye, [1, 0, 0]), eye.lowerLid - lower);
  return {
    ...eitherWay('Lids', (pose, way) =>
      way > 0 ? move(pose, SHUT - 2, SHUT + 2) : move(pose, eye.upperLid + 18, eye.lowerLid - 10),
    ),
    // The lids do a brow's work: their inner corners go down in a scowl and up in worry. Both roll, so they still meet.
    ...eitherWay('Frown', (pose, way) => {
      if (way > 0) move(pose, 16, eye.lowerLid + 8);
      else move(pose, 30, eye.lowerLid);
      for (const lid of ['Lid', 'LidLow']) pose.hinge(lid, socket(eye, [0, 0, 1]), (way > 0 ? 28 : -24) - eye.slant);
    }),
  };
}
