import type { Brush, Painter } from '../../sculpt/brush.ts';
import { surfaceFrom } from '../../sculpt/field.ts';
import { scatter } from '../../sculpt/scatter.ts';
import { distance, dot, norm, sub, unit, type V3 } from '../../sculpt/vectors.ts';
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
  paintScales,
  repeat,
  scallop,
  SUN,
  WINE,
  zigzag,
} from '../folk-paint.ts';
import type { Limb } from '../limb.ts';
import { paintMouth } from '../mouth.ts';
import { field, FRONT, HIND, NOSTRIL, trunk, uncutHead } from './body.ts';
import { EYE, MOUTH, onHead, SKULL, SPINE } from './skeleton.ts';

const inSocket = socketSpace(EYE);
const fromEyePetals = (p: V3): number => beyondEye(inSocket(p), EYE.radius);
const CHEEK = surfaceFrom(uncutHead, onHead(0.1, -0.052, 0.052), [1, 0, 0.1]);
const COLLAR = SPINE.at(0.17).girths;
const TAIL_RINGS = SPINE.locate([0, 0.44, -0.8]).girths;

/** Negative on the head's side of the collar. */
export const fromHead = (p: V3): number => (p[1] < 0.66 || p[2] < 0.1 ? 1 : uncutHead(p) - trunk(p) - 0.004);

export const paintBody: Painter = (brush, { p }) => {
  const head = fromHead(p);
  if (head < 0) paintFace(brush, p);
  else if (p[1] > 0.27) paintTrunk(brush, p);
  brush.line(NIGHT, head, 0.008);
  if (p[1] < 0.62 && p[2] > -0.5) paintLeg(brush, p);
};

/** Laid out in the spine's own radii, so that every motif shrinks along the tail. */
function paintTrunk(brush: Brush, p: V3): void {
  const { girths, around, radius: r } = SPINE.locate(p);
  const down = Math.abs(around);
  if (girths > TAIL_RINGS) return paintRings(brush, girths - TAIL_RINGS, down, r);
  paintScales(brush, girths / 0.5, down / 0.5, r * 0.5);

  const saddle = (down - 0.36 - 0.26 * zigzag(girths, 0.5)) * r * 0.7;
  brush.bands(saddle, [NIGHT, 0], [SUN, r * 0.025], [FLAME, r * 0.075], [NIGHT, r * 0.125]);
  brush.fill(CREAM, beads(girths + 0.25, down - 0.27, 0.5, 0.04) * r);

  const belly = (2.05 - down) * r;
  if (belly < 0.01) {
    brush.bands(belly, [NIGHT, 0], [BELLY, r * 0.17]);
    brush.fill(CREAM, beads(girths, down - 2.135, 0.15, 0.042) * r);
    const plate = girths + 0.16 * Math.cos((Math.PI - down) * 1.6);
    const within = belly + r * 0.17;
    brush.fill(FLAME, Math.max((Math.abs(repeat(plate, 0.42)) - 0.022) * r, within));
    brush.fill(ACCENT, Math.max(beads(Math.PI - down, repeat(plate - 0.1, 0.42), 0.15, 0.03) * r, within));
  }

  const collar = (girths - COLLAR - 0.1 - 0.3 * scallop(down, Math.PI / 7)) * r * 0.8;
  brush.bands(collar, [NIGHT, 0], [CREAM, 0.003], [ACCENT, 0.007]);
  brush.fill(CREAM, beads(down + Math.PI / 14, girths - COLLAR + 0.07, Math.PI / 7, 0.035) * r);
  brush.fill(SUN, beads(down, girths - COLLAR - 0.12, Math.PI / 7, 0.07) * r);
  const choker = girths - COLLAR + 0.2 + 0.14 * zigzag(down, Math.PI / 7);
  brush.bands(choker * r * 0.8, [NIGHT, 0], [SUN, 0.003], [NIGHT, 0.011]);
  if (girths < COLLAR - 0.45) {
    brush.fill(CREAM, beads(down, repeat(girths - COLLAR + 0.6, 0.44), Math.PI / 14, 0.045) * r);
    brush.fill(GROUND, beads(down, repeat(girths - COLLAR + 0.82, 0.44), Math.PI / 10, 0.08) * r);
  }
  brush.fill(NIGHT, (TAIL_RINGS - 0.05 - girths) * r);
}

const legAt = (p: V3): Limb => (p[2] > -0.01 ? FRONT : HIND);
const aboveAnkle = (p: V3): number => legAt(p).onBone(1, p).length - legAt(p).onBone(1, p).along;
const bossAt = (p: V3): { offset: V3; axis: V3; radius: number } =>
  p[2] > -0.01
    ? { offset: sub(p, [0.125, 0.425, 0.215]), axis: [1, 0.3, 0.12], radius: 0.08 }
    : { offset: sub(p, [0.115, 0.41, -0.25]), axis: [1, 0.2, -0.05], radius: 0.1 };

const legSpots = scatter({
  field,
  low: [0.03, 0.15, -0.42],
  high: [0.31, 0.6, 0.36],
  spacing: 0.027,
  fits: (p) => {
    const { offset, axis } = bossAt(p);
    const clearOfBoss = dot(unit(offset), unit(axis)) < Math.cos(0.9);
    return trunk(p) - legAt(p).field(p) > 0.022 && clearOfBoss && (p[1] > 0.3 || aboveAnkle(p) > 0.168);
  },
});

const pawSpots = scatter({
  field,
  low: [0.08, 0.02, -0.4],
  high: [0.3, 0.2, 0.42],
  spacing: 0.019,
  fits: (p) => p[1] > 0.022 && aboveAnkle(p) < 0.052,
});

const faceSpots = scatter({
  field: uncutHead,
  low: [0, 0.85, 0.45],
  high: [0.2, 1.12, 0.76],
  spacing: 0.0135,
  fits: (p) => {
    const [x, y, z] = sub(p, SKULL);
    const lip = p[1] - MOUTH.height(p[0], p[2]);
    const clear = distance(p, CHEEK) > 0.044 && distance(p, NOSTRIL) > 0.021 && fromEyePetals(p) > 0.031;
    return clear && z > 0.006 && (z < 0.1 ? y > -0.06 : lip > 0.03) && blazeEdge(x, y, z) > 0.005;
  },
});

function paintLeg(brush: Brush, p: V3): void {
  const edge = legAt(p).field(p) - trunk(p) + 0.002;
  if (edge > 0.01) return;
  brush.bands(edge, [NIGHT, 0], [GROUND, 0.009]);
  brush.bands((legSpots(p)?.out ?? 1) - 0.0092, [DEEP, 0], [SUN, 0.0045]);
  const { offset, axis, radius } = bossAt(p);
  paintBoss(brush, offset, axis, radius);
  if (p[1] > 0.3) return;
  const { around } = legAt(p).onBone(1, p);
  const up = aboveAnkle(p);
  paintCuff(brush, up - 0.06, around, ACCENT);
  brush.fill(CREAM, (pawSpots(p)?.out ?? 1) - 0.0032);
  brush.fill(WINE, p[1] - 0.008);
}

const upFace = (y: number, z: number): number => Math.atan2(y + 0.06, z - 0.04) * 0.19;

/** The blaze runs from the nose up between the eyes. */
function blazeEdge(x: number, y: number, z: number): number {
  const up = upFace(y, z);
  return norm(x, Math.max(0.075 - up, 0)) - (0.011 + 0.17 * Math.max(up - 0.14, 0) + 0.1 * Math.max(0.14 - up, 0));
}

function paintFace(brush: Brush, p: V3): void {
  const [x, y, z] = sub(p, SKULL);
  const lip = p[1] - MOUTH.height(p[0], p[2]);
  const round = Math.atan2(x, z - 0.08);
  brush.fill(GROUND);

  // The back of the head has scales that spread from the snout.
  if (z < 0.02) {
    const fromSnout = Math.atan2(norm(x, y), z);
    if (fromSnout > 1.62) paintScales(brush, fromSnout / 0.36, Math.atan2(x, y) / (Math.PI / 8), 0.05);
    brush.line(NIGHT, (fromSnout - 1.62) * 0.15, 0.013);
    brush.fill(SUN, beadRing(fromSnout * 0.15 - 0.093, Math.atan2(x, y), 0.15, 72, 0.0036));
  }

  const spot = faceSpots(p);
  if (spot) brush.fill(spot.index % 3 ? DEEP : CREAM, spot.out - 0.0026);

  if (y > -0.03 && z > 0) {
    const blaze = blazeEdge(x, y, z);
    brush.bands(blaze, [NIGHT, 0], [SUN, 0.0025]);
    brush.fill(FLAME, Math.max(Math.abs(repeat(upFace(y, z) + x, 0.02)) * 0.7 - 0.0028, blaze + 0.0025));
  }

  if (z > 0.13 && lip > 0) {
    brush.fill(CREAM, beads(round * 0.14, lip - 0.019, 0.014, 0.003));
  }
  brush.bands(distance(p, NOSTRIL) - 0.0165, [DEEP, 0], [NIGHT, 0.005]);

  const chin = Math.max(lip, y + 0.1 - Math.max(z - 0.03, 0) * 0.7);
  brush.bands(chin, [NIGHT, -0.002], [BELLY, 0.002]);
  if (chin < -0.004 && z > 0.135)
    brush.fill(FLAME, Math.max(beads(round * 0.12, lip + 0.02, 0.016, 0.0034), chin + 0.006));

  if (lip < -0.03 && chin < -0.008) {
    const throat = z - 0.2 + 4 * x * x;
    brush.fill(FLAME, Math.max(Math.abs(repeat(throat, 0.04)) - 0.002, lip + 0.04));
    brush.fill(ACCENT, Math.max(beads(x, repeat(throat + 0.02, 0.04), 0.016, 0.003), lip + 0.04));
  }

  paintCheek(brush, distance(p, CHEEK), Math.atan2(p[1] - CHEEK[1], p[2] - CHEEK[2]));
  paintEyePetals(brush, fromEyePetals(p), inSocket(p), EYE.radius);
  paintMouth(brush, MOUTH, p, -uncutHead(p));
}

function paintCheek(brush: Brush, out: number, angle: number): void {
  brush.bands(out - 0.027, [CREAM, 0], [ACCENT, 0.003], [SUN, 0.018]);
  brush.fill(CREAM, beadRing(out, angle, 0.035, 16, 0.0028));
}
