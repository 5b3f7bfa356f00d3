import type { Brush, Painter } from '../../sculpt/brush.ts';
import { scatter, type FromMark } from '../../sculpt/scatter.ts';
import { distance, norm, sub, TURN, type V3 } from '../../sculpt/vectors.ts';
import { beyondEye, paintEyePetals, socketSpace } from '../eyes.ts';
import {
  ACCENT,
  beadRing,
  beads,
  BELLY,
  CREAM,
  DEEP,
  FLAME,
  GROUND,
  NIGHT,
  paintBoss,
  paintCuff,
  paintRings,
  repeat,
  ROSE,
  scallop,
  SUN,
  zigzag,
} from '../folk-paint.ts';
import type { Limb } from '../limb.ts';
import { paintMouth } from '../mouth.ts';
import { arm, field, leg, muzzle, nearArm, nose, PALM, skull, TOES, trunk, uncutHead } from './body.ts';
import { DIGITS, EYE, MOUTH, SKULL, TAIL_TUBE } from './skeleton.ts';

const inSocket = socketSpace(EYE);
/** Skin here stretches when an arm rises, which would smear a rosette. */
const ARMPIT: V3 = [0.165, 1.04, 0];
const BELT = 0.855;
const COAT_SPECKS = [CREAM, NIGHT, NIGHT];
const PAW_SPECKS = [NIGHT, GROUND, ACCENT];

// Each region is a signed distance, negative inside, so that the rosettes can keep clear of them all.
export const fromHead = (p: V3): number => (p[1] < 1.2 ? 1 : uncutHead(p) - trunk(p) - 0.004);
const fromCollar = (p: V3): number => distance(p, [0, 1.29, 0]) - 0.215;
const fromBelt = (p: V3): number => (p[0] < 0.22 && p[2] > -0.2 ? Math.abs(p[1] - BELT) - 0.028 : 1);
const fromBib = ([x, y, z]: V3): number => (z > 0 && y > BELT ? (norm(x / 0.092, (y - 1) / 0.22) - 1) * 0.092 : 1);
const limbAt = (p: V3): Limb => (nearArm(p) ? arm : leg);
const onTail = (p: V3): boolean => p[2] < -0.14 && p[1] > 0.4;

/** The height above the lower edge of the cuff at a wrist or an ankle. */
function aboveCuff(p: V3): number {
  if (onTail(p) || !(p[1] < 0.45 || (p[0] > 0.23 && p[1] < 0.95 && nearArm(p)))) return 1;
  const { along, length } = limbAt(p).onBone(1, p);
  return length - along - (nearArm(p) ? 0.005 : 0.035);
}

function clearance(p: V3): number {
  const tail = onTail(p) ? -0.155 - p[2] : -1;
  return Math.min(fromCollar(p) - 0.015, fromBelt(p), fromBib(p) - 0.012, aboveCuff(p) - 0.095, -tail);
}

const box = { field, low: [0, 0.01, -0.2] as V3, high: [0.41, 1.28, 0.26] as V3 };
const rosettes = scatter({
  ...box,
  spacing: 0.066,
  fits: (p) => p[1] < 1.25 && clearance(p) > 0.026 && distance(p, ARMPIT) > 0.085,
});
const specks = scatter({
  ...box,
  spacing: 0.017,
  fits: (p) =>
    (p[1] < 1.25 && clearance(p) > 0.005 && (rosettes(p)?.out ?? 1) > 0.036) || (aboveCuff(p) < -0.01 && p[1] > 0.02),
});

const fromEye = (p: V3): number => beyondEye(inSocket(p), EYE.radius);
const fromMuzzle = (p: V3): number =>
  Math.min(muzzle(p) - skull(p), p[1] - SKULL[1] + 0.085 + 2.2 * (p[2] - SKULL[2] - 0.14) ** 2 + 1.2 * p[0] ** 2);
function fromBlaze(p: V3): number {
  const [x, y, z] = sub(p, SKULL);
  return z < 0 ? 1 : Math.max(x - 0.004 - 0.3 * Math.min(y - 0.02, 0.2 - y), 0.02 - y);
}
const faceClearance = (p: V3): number =>
  Math.min(fromEye(p) - 0.026, fromMuzzle(p), fromBlaze(p), -fromHead(p), nose(p) - 0.004);
const head = { field: uncutHead, low: [0, 1.25, -0.14] as V3, high: [0.21, 1.61, 0.28] as V3 };
const headRosettes = scatter({ ...head, spacing: 0.043, fits: (p) => faceClearance(p) > 0.018 });
const headSpecks = scatter({
  ...head,
  spacing: 0.012,
  fits: (p) => faceClearance(p) > 0.004 && (headRosettes(p)?.out ?? 1) > 0.023,
});

/** A jaguar's broken ring, drawn as a flower. */
function paintRosette(brush: Brush, mark: FromMark | undefined, radius: number): void {
  if (!mark || mark.out > radius * 1.2) return;
  const { x, y, out, index } = mark;
  const angle = Math.atan2(y, x) + index;
  const petal = TURN / (5 + (index % 2));
  brush.fill(index % 3 ? ACCENT : ROSE, out - radius * 0.74);
  brush.fill(
    NIGHT,
    norm(Math.max(Math.abs(repeat(angle, petal)) - petal * 0.19, 0) * out, out - radius * 0.78) - radius * 0.2,
  );
  brush.fill(CREAM, beadRing(out, angle, radius * 0.38, 8, radius * 0.075));
  brush.fill(NIGHT, out - radius * 0.17);
}

export const paintBody: Painter = (brush, { p, normal }) => {
  brush.fill(GROUND);
  const edge = fromHead(p);
  if (edge < 0) paintFace(brush, p);
  else if (onTail(p) && TAIL_TUBE.locate(p).girths > 2.4) {
    const { girths, around, radius } = TAIL_TUBE.locate(p);
    paintRings(brush, girths + 0.6, Math.abs(around), radius);
  } else paintCoat(brush, p, normal);
  brush.line(NIGHT, edge, 0.007);
};

function paintCoat(brush: Brush, p: V3, normal: V3): void {
  const cuff = aboveCuff(p);
  if (cuff < 0.11) paintCuff(brush, cuff, limbAt(p).onBone(1, p).around, BELLY);
  paintRosette(brush, rosettes(p), 0.03);
  const speck = specks(p);
  if (speck)
    brush.fill((cuff < 0 ? PAW_SPECKS : COAT_SPECKS)[speck.index % 3], speck.out - (cuff < 0 ? 0.0046 : 0.0033));
  if (cuff < 0 && nearArm(p) && normal[0] < 0) paintPads(brush, p);
  if (p[1] < 0.008) paintSole(brush, p);

  const round = Math.atan2(p[0], p[2]);
  const bib = fromBib(p);
  if (bib < 0.03) {
    brush.bands(bib - 0.012 * zigzag(p[1], 0.024), [NIGHT, 0], [FLAME, 0.003]);
    brush.bands(bib + 0.004, [NIGHT, 0], [BELLY, 0.003]);
    paintBoss(brush, sub([p[0] * 0.85, p[1], p[2]], [0, 0.98, 0.072]), [0, 0, 1], 0.062);
  }

  const belt = fromBelt(p);
  if (belt < 0.005) {
    const diamond = Math.abs(p[1] - BELT) + Math.abs(repeat(round, TURN / 16)) * 0.12 - 0.02;
    brush.bands(belt, [NIGHT, 0], [ACCENT, 0.004]);
    brush.bands(diamond * 0.7, [NIGHT, 0], [CREAM, 0.0022], [ROSE, 0.007]);
  }

  const collar = fromCollar(p);
  if (collar > 0.03) return;
  const petal = TURN / 22;
  brush.bands((collar + 0.012 - 0.026 * scallop(round, petal)) * 0.8, [NIGHT, 0], [CREAM, 0.003], [ACCENT, 0.0065]);
  brush.fill(SUN, beads(round * 0.13, collar + 0.012, petal * 0.13, 0.006));
  brush.bands(collar + 0.03, [NIGHT, 0], [ROSE, 0.018]);
  brush.fill(CREAM, beads(round * 0.12, collar + 0.039, petal * 0.06, 0.004));
  brush.bands((collar + 0.054 + 0.018 * zigzag(round, petal)) * 0.6, [NIGHT, 0], [SUN, 0.002]);
  brush.bands(collar + 0.082, [NIGHT, 0], [ACCENT, 0.004], [NIGHT, 0.018]);
  if (p[1] < 1.235) return;
  const strand = Math.round(p[1] / 0.019);
  brush.fill(
    strand % 2 ? CREAM : GROUND,
    Math.max(beads(round * 0.09, repeat(p[1], 0.019), petal * 0.06, 0.0062), collar + 0.102),
  );
}

function paintPads(brush: Brush, [, y, z]: V3): void {
  const pads = [
    norm(y - PALM[1], z - PALM[2]) - 0.026,
    ...DIGITS.map(([, , tip]) => norm(y - tip[1], z - tip[2]) - 0.013),
  ];
  brush.bands(Math.min(...pads), [NIGHT, 0], [ROSE, 0.002]);
}

function paintSole(brush: Brush, [x, , z]: V3): void {
  const pads = [norm(x - 0.14, z - 0.012) - 0.034, ...TOES.map(([, tip]) => norm(x - tip[0], z - tip[2]) - 0.018)];
  brush.fill(BELLY);
  brush.bands(Math.min(...pads), [NIGHT, 0], [ROSE, 0.002]);
}

function paintFace(brush: Brush, p: V3): void {
  const [x, y, z] = sub(p, SKULL);
  paintRosette(brush, headRosettes(p), 0.0185);
  const speck = headSpecks(p);
  if (speck) brush.fill(speck.index % 3 ? DEEP : CREAM, speck.out - 0.0023);
  const blaze = fromBlaze(p);
  brush.bands(blaze, [NIGHT, 0], [ACCENT, 0.0025]);
  brush.fill(CREAM, Math.max(Math.abs(repeat(y - z * 0.8 - x, 0.02)) * 0.6 - 0.0018, blaze + 0.0025));
  paintEyePetals(brush, fromEye(p), inSocket(p), EYE.radius);

  brush.bands(fromMuzzle(p), [NIGHT, -0.002], [BELLY, 0.001]);
  if (z > 0.15) {
    for (const row of [0, 1]) {
      const freckles = beads(x + row * 0.007, y + 0.066 + row * 0.014 - 0.1 * x, 0.015, 0.0026);
      brush.fill(NIGHT, Math.max(freckles, Math.abs(x - 0.05 + row * 0.007) - 0.026));
    }
    brush.fill(NIGHT, Math.max(x - 0.0022, y + 0.05, -0.097 - y));
    brush.bands(nose(p) - 0.0045, [NIGHT, 0], [ROSE, 0.004]);
  }
  paintMouth(brush, MOUTH, p, -uncutHead(p));
}
