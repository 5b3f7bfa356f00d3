import { chain, withRightSide, type Bone } from '../../sculpt/rig.ts';
import { Tube } from '../../sculpt/tube.ts';
import { add, range, type V3 } from '../../sculpt/vectors.ts';
import { eyeBones, type Eye } from '../eyes.ts';
import type { Mouth } from '../mouth.ts';

/** The middle of the skull. The face is modelled and painted from here. */
export const SKULL: V3 = [0, 1.425, 0.04];
export const onHead = (x: number, y: number, z: number): V3 => add(SKULL, [x, y, z]);

export const EYE: Eye = {
  centre: onHead(0.083, 0.022, 0.098),
  radius: 0.061,
  splay: 20,
  slant: 4,
  upperLid: 45,
  lowerLid: -50,
  iris: ['#0a7a52', '#27c96a', '#d2f75a'],
};

export const MOUTH: Mouth = {
  // A cat's lip dips under each whisker pad.
  height: (x) => SKULL[1] - 0.094 - 0.009 * Math.sin(Math.PI * Math.min(x / 0.08, 1)) + 2.6 * x * x,
  corner: SKULL[2] + 0.128,
  halfWidth: 0.072,
};

export const TRUNK = {
  Hips: [0, 0.79, -0.02],
  Spine1: [0, 0.88, -0.01],
  Spine2: [0, 0.98, 0],
  Chest: [0, 1.08, 0],
  Neck1: [0, 1.21, -0.005],
  Neck2: [0, 1.265, 0],
  Head: [0, 1.325, 0.01],
} satisfies Record<string, V3>;
export const SPINE = ['Spine1', 'Spine2', 'Chest'];
export const NECK = ['Neck1', 'Neck2'];

export const TAIL_TUBE = new Tube(
  [
    [0, 0.79, -0.07, 0.05],
    [0, 0.72, -0.19, 0.041],
    [0, 0.61, -0.3, 0.039],
    [0, 0.55, -0.44, 0.039],
    [0, 0.6, -0.585, 0.04],
    [0, 0.74, -0.65, 0.041],
    [0, 0.885, -0.62, 0.043],
    [0, 0.99, -0.62, 0.044],
    [0, 1.04, -0.7, 0.044],
    [0, 1.0, -0.77, 0.04],
  ],
  [0, 1, -0.5],
);
export const TAIL = range(8).map((i) => `Tail${i + 1}`);
export const TAIL_BASE = TAIL.slice(0, 4);
export const TAIL_JOINTS = Object.fromEntries(TAIL.map((name, i) => [name, TAIL_TUBE.at(0.06 + i * 0.14).centre]));

export const LEG = {
  'LegUpper.L': [0.088, 0.76, -0.01],
  'LegLower.L': [0.15, 0.5, 0.165],
  'LegFoot.L': [0.13, 0.2, -0.075],
  'LegToes.L': [0.14, 0.045, 0.02],
} satisfies Record<string, V3>;

export const ARM = {
  'ArmUpper.L': [0.175, 1.145, -0.005],
  'ArmLower.L': [0.285, 0.945, -0.04],
  'Hand.L': [0.335, 0.765, 0.07],
} satisfies Record<string, V3>;

/** Knuckle and tip of each digit. The palm faces the thigh. */
export const DIGITS: [bone: string, knuckle: V3, tip: V3][] = [
  ['Thumb.L', [0.335, 0.735, 0.115], [0.31, 0.715, 0.18]],
  ['Index.L', [0.353, 0.69, 0.143], [0.345, 0.625, 0.19]],
  ['Fingers.L', [0.358, 0.672, 0.11], [0.348, 0.595, 0.138]],
  ['Fingers.L', [0.353, 0.668, 0.074], [0.343, 0.598, 0.084]],
];

export const EAR = onHead(0.11, 0.085, -0.02);
export const CREST = { Crest1: onHead(0, 0.07, -0.06), Crest2: onHead(0, 0.06, -0.085) };

export const BONES: Bone[] = withRightSide([
  ...chain(undefined, TRUNK),
  ...chain('Spine2', { Ribs: [0, 1.03, -0.03] }),
  ...chain('Head', { Jaw: onHead(0, -0.075, 0.075), Tongue: onHead(0, -0.09, 0.1) }),
  ...chain('Head', { Nose: onHead(0, -0.04, 0.19) }),
  ...eyeBones(EYE),
  ...chain('Head', { 'Ear.L': EAR }),
  ...Object.entries(CREST).map(([name, at]) => ({ name, parent: 'Head', at })),
  ...chain('Hips', TAIL_JOINTS),
  ...chain('Hips', LEG),
  ...chain('Chest', { 'Shoulder.L': [0.05, 1.16, 0], ...ARM }),
  ...DIGITS.slice(0, 3).map(([name, at]) => ({ name, parent: 'Hand.L', at })),
]);
