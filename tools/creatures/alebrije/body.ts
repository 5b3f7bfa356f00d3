import { ball, carve, ellipsoid, join, melt, rod, type Field } from '../../sculpt/field.ts';
import { add, distance, ramp, type V3 } from '../../sculpt/vectors.ts';
import { blend, alongTube, limbShare, softened, type Skinner, type Weights } from '../../sculpt/weights.ts';
import { eyeHollow } from '../eyes.ts';
import { jointedLimb, type Limb } from '../limb.ts';
import { jawShare, mouthCut } from '../mouth.ts';
import { EYE, LEGS, MOUTH, onHead, SKULL, SPINE, TAIL_JOINTS, TRUNK } from './skeleton.ts';

export const NOSTRIL = onHead(0.041, -0.018, 0.238);

export const uncutHead = melt(
  ellipsoid(SKULL, [0.158, 0.14, 0.15]),
  [ball(add(EYE.centre, [0.003, 0.003, -0.026]), EYE.radius + 0.009), 0.03],
  [ellipsoid(onHead(0.082, -0.056, 0.04), [0.098, 0.072, 0.095]), 0.035],
  [ellipsoid(onHead(0, -0.06, 0.15), [0.104, 0.062, 0.115]), 0.04],
  [ellipsoid(onHead(0, -0.112, 0.112), [0.086, 0.046, 0.128]), 0.028],
  [ball(onHead(0.034, -0.028, 0.218), 0.026), 0.025],
);
const nostril = ball(NOSTRIL, 0.007);
const hollow = eyeHollow(EYE);
const cut = mouthCut(MOUTH);

export const trunk = melt(SPINE.field, [ellipsoid([0, 0.48, 0.23], [0.135, 0.17, 0.16]), 0.04]);

/** The root and the tip of each of a foot's three toes. */
export function toesOf(leg: string): [V3, V3][] {
  const { Toes } = LEGS[leg];
  return [-1, 0, 1].map((i) => [
    add(Toes, [i * 0.022, 0.002, -0.012]),
    add(Toes, [i * 0.054 + 0.006, -0.009, 0.068 - 0.018 * i * i]),
  ]);
}

function leg(name: string, radii: [number, number, number], muscle: Field): Limb {
  const { Upper, Lower, Foot, Toes } = LEGS[name];
  const field = melt(
    rod(Upper, Lower, radii[0], radii[1]),
    [muscle, 0.025],
    [rod(Lower, Foot, radii[1], radii[2]), 0.003],
    [ellipsoid(add(Toes, [0, 0.002, -0.035]), [0.06, 0.044, 0.07]), 0.035],
    ...toesOf(name).map(([root, tip]): [Field, number] => [rod(root, tip, 0.027, 0.03), 0.008]),
  );
  return jointedLimb(
    field,
    ['Upper', 'Lower', 'Foot', 'Toes'].map((part) => `${name}${part}.L`),
    [Upper, Lower, Foot, Toes, add(Toes, [0, 0, 0.1])],
    [0.05, 0.035, 0.025],
  );
}

export const FRONT = leg('Front', [0.08, 0.059, 0.045], ellipsoid([0.14, 0.435, 0.22], [0.078, 0.11, 0.098]));
export const HIND = leg('Hind', [0.095, 0.063, 0.044], ellipsoid([0.135, 0.415, -0.255], [0.095, 0.13, 0.128]));

export const field: Field = (p) => {
  let solid = trunk(p);
  if (p[1] < 0.66) return carve(join(solid, (p[2] > -0.01 ? FRONT : HIND).field(p), 0.03), p[1], 0.008);
  if (p[2] < 0.1) return solid;
  solid = join(solid, uncutHead(p), 0.04);
  return carve(carve(solid, Math.min(nostril(p), hollow(p)), 0.008), cut(p), 0.007);
};

// The spine's tube starts at the head, so the skin is handed down the neck and back along the tail.
const spineSkin = alongTube(SPINE, 'Head', [
  ['Neck3', TRUNK.Head, 0.06],
  ['Neck2', TRUNK.Neck3, 0.08],
  ['Neck1', TRUNK.Neck2, 0.09],
  ['Chest', TRUNK.Neck1, 0.11],
  ['Spine2', TRUNK.Chest, 0.11],
  ['Spine1', TRUNK.Spine2, 0.12],
  ['Hips', TRUNK.Spine1, 0.12],
  ...Object.entries(TAIL_JOINTS).map(([name, at]): [string, V3, number] => [name, at, 0.085]),
]);

const napeSkin = softened(spineSkin, 0.085);

export const trunkSkin: Skinner = (p) =>
  blend((p[2] > -0.2 ? napeSkin : spineSkin)(p), { Ribs: 1 }, 0.45 * ramp(distance(p, [0.08, 0.4, 0.03]), 0.22, 0.08));

export const headShare = (p: V3): number => ramp(trunk(p) - uncutHead(p), -0.05, 0.035);

export const skin: Skinner = (p) => {
  const face: Weights = blend({ Head: 1 }, { Nose: 1 }, ramp(distance(p, NOSTRIL), 0.06, 0.02));
  const limb = p[2] > -0.01 ? FRONT : HIND;
  const upper = blend(trunkSkin(p), blend(face, { Jaw: 1 }, jawShare(MOUTH, p)), headShare(p));
  return blend(upper, limb.skin(p), limbShare(trunk, limb.field, 0.075, p));
};
