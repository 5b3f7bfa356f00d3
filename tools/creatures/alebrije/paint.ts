import type { Brush, Painter } from '../../sculpt/brush.ts';
import { distance, norm, sub, TURN, type V3 } from '../../sculpt/vectors.ts';
import { socketSpace } from '../eyes.ts';
import {
  ACCENT,
  beadRing,
  beads,
  BELLY,
  CREAM,
  DEEP,
  FLAME,
  GROUND,
  lattice,
  NIGHT,
  paintFlower,
  paintScales,
  PALE,
  repeat,
  scallop,
  SUN,
  WINE,
  zigzag,
} from '../folk-paint.ts';
import type { Limb } from '../limb.ts';
import { paintMouth } from '../mouth.ts';
import { FRONT, HIND, NOSTRIL, trunk, uncutHead } from './body.ts';
import { EYE, MOUTH, SKULL, SPINE } from './skeleton.ts';

const inSocket = socketSpace(EYE);
const COLLAR = SPINE.at(0.17).girths;
const TAIL_RINGS = SPINE.locate([0, 0.44, -0.8]).girths;

/** Negative on the head's side of the collar. */
export const fromHead = (p: V3): number => (p[1] < 0.66 || p[2] < 0.1 ? 1 : uncutHead(p) - trunk(p) - 0.004);

export const paintBody: Painter = (brush, { p, normal }) => {
  const head = fromHead(p);
  if (head < 0) paintFace(brush, p);
  else if (p[1] > 0.27) paintTrunk(brush, p);
  brush.line(NIGHT, head, 0.008);
  if (p[1] < 0.62 && p[2] > -0.5) paintLeg(brush, p, normal);
};

/** Laid out in the spine's own radii, so that every motif shrinks along the tail. */
function paintTrunk(brush: Brush, p: V3): void {
  const { girths, around, radius: r } = SPINE.locate(p);
  const down = Math.abs(around);
  if (girths > TAIL_RINGS) return paintTailRings(brush, girths - TAIL_RINGS, down, r);
  paintScales(brush, girths / 0.42, down / 0.42, r * 0.42);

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
  brush.fill(SUN, beads(down, girths - COLLAR - 0.12, Math.PI / 7, 0.07) * r);
  brush.fill(NIGHT, (TAIL_RINGS - 0.05 - girths) * r);
}

function paintTailRings(brush: Brush, girths: number, down: number, r: number): void {
  const period = 3.6;
  const at = girths % period;
  const tooth = 0.42 * zigzag(down, Math.PI / 4);
  brush.fill(ACCENT);
  brush.fill(CREAM, beads(down, at - 0.42, Math.PI / 4, 0.13) * r);
  brush.bands((0.75 + tooth - at) * r * 0.7, [NIGHT, 0], [SUN, r * 0.07], [NIGHT, r * 0.34], [GROUND, r * 0.41]);
  brush.bands((norm(repeat(down, Math.PI / 4), at - 2.2) - 0.24) * r, [DEEP, 0], [CREAM, r * 0.12]);
  brush.fill(CREAM, beads(down, at - 2.75, Math.PI / 12, 0.06) * r);
  brush.bands((3 - at) * r, [NIGHT, 0], [BELLY, r * 0.1], [NIGHT, r * 0.45]);
}

function paintLeg(brush: Brush, p: V3, normal: V3): void {
  const front = p[2] > -0.01;
  const limb = front ? FRONT : HIND;
  const edge = limb.field(p) - trunk(p) + 0.002;
  if (edge > 0.01) return;
  brush.bands(edge, [NIGHT, 0], [GROUND, 0.009]);
  if (edge < -0.012) {
    const thigh = limb.onBone(0, p);
    const spot = norm(...lattice(thigh.around * 0.07, thigh.along, (TURN * 0.07) / 20));
    brush.bands(Math.max(spot - 0.0062, edge + 0.014), [DEEP, 0], [PALE, 0.003]);
    paintShin(brush, limb, p);
  }
  if (p[0] > 0.13 && normal[0] > 0) {
    if (front) paintFlower(brush, p[2] - 0.215, p[1] - 0.425, 0.074);
    else paintFlower(brush, p[2] + 0.25, p[1] - 0.41, 0.098);
  }
}

/** A stocking of bracelets, ending in a spotted paw. */
function paintShin(brush: Brush, limb: Limb, p: V3): void {
  if (p[1] > 0.3) return;
  const { along, around, length } = limb.onBone(1, p);
  const up = length - along;
  const r = 0.046;
  brush.bands((up - 0.135 - 0.032 * zigzag(around, TURN / 9)) * 0.5, [NIGHT, 0], [SUN, 0.0025], [FLAME, 0.008]);
  brush.bands(up - 0.118, [NIGHT, 0], [BELLY, 0.024], [NIGHT, 0.046], [ACCENT, 0.051]);
  brush.fill(CREAM, beads(around * r, up - 0.106, (TURN * r) / 18, 0.0045));
  brush.fill(ACCENT, beads(around * r, up - 0.083, (TURN * r) / 12, 0.005));
  if (p[1] < 0.125) {
    brush.fill(ACCENT, p[1] - 0.1);
    if (p[1] > 0.036) brush.fill(CREAM, Math.max(norm(...lattice(p[0], p[2] - p[1], 0.021)) - 0.0036, p[1] - 0.085));
  }
  brush.fill(WINE, p[1] - 0.008);
}

function paintFace(brush: Brush, p: V3): void {
  const [x, y, z] = sub(p, SKULL);
  const lip = p[1] - MOUTH.height(p[0], p[2]);
  const round = Math.atan2(x, z - 0.08);
  brush.fill(GROUND);

  // The back of the head has scales that spread from the snout.
  if (z < 0.02) {
    const fromSnout = Math.atan2(norm(x, y), z);
    if (fromSnout > 1.62) paintScales(brush, fromSnout / 0.24, Math.atan2(x, y) / (Math.PI / 12), 0.036);
    brush.line(NIGHT, (fromSnout - 1.62) * 0.15, 0.013);
    brush.fill(SUN, beadRing(fromSnout * 0.15 - 0.093, Math.atan2(x, y), 0.15, 72, 0.0036));
  }

  // A blaze runs from the nose up between the eyes.
  if (y > -0.03 && z > 0) {
    const up = Math.atan2(y + 0.06, z - 0.04) * 0.19;
    const half = 0.012 + 0.17 * Math.max(up - 0.14, 0) + 0.12 * Math.max(0.14 - up, 0);
    const blaze = Math.max(x - half, 0.05 - up);
    brush.bands(blaze, [NIGHT, 0], [SUN, 0.0025]);
    brush.fill(FLAME, Math.max(Math.abs(repeat(up + x, 0.02)) * 0.7 - 0.0028, blaze + 0.0025));
  }

  if (z > 0.13 && lip > 0) {
    brush.fill(CREAM, beads(round * 0.14, lip - 0.019, 0.014, 0.003));
    brush.fill(DEEP, Math.max(beads(round * 0.14 + 0.007, lip - 0.032, 0.014, 0.0026), 0.4 - round));
  }
  brush.bands(distance(p, NOSTRIL) - 0.022, [NIGHT, 0], [ACCENT, 0.002], [NIGHT, 0.0095]);

  const chin = Math.max(lip, y + 0.1 - Math.max(z - 0.03, 0) * 0.7);
  brush.bands(chin, [NIGHT, -0.002], [BELLY, 0.002]);
  if (chin < -0.004) brush.fill(FLAME, Math.max(beads(round * 0.12, lip + 0.02, 0.016, 0.0034), chin + 0.006));

  if (x > 0.1)
    paintCheek(
      brush,
      distance([x, y, z], [0.168, -0.052, 0.068]),
      Math.atan2(y + 0.052, z - 0.068 - (x - 0.168) * 0.6),
    );
  paintEyePetals(brush, p);
  paintMouth(brush, MOUTH, p, -uncutHead(p));
}

function paintCheek(brush: Brush, out: number, angle: number): void {
  brush.bands(out - 0.027, [CREAM, 0], [ACCENT, 0.003], [SUN, 0.018]);
  brush.fill(CREAM, beadRing(out, angle, 0.035, 16, 0.0028));
}

/** Each eye is the heart of a flower. */
function paintEyePetals(brush: Brush, p: V3): void {
  const [x, y, z] = inSocket(p);
  const out = norm(x, y, z) - EYE.radius;
  if (out > 0.05) return;
  const angle = Math.atan2(y, x);
  const reach = Math.atan2(norm(x, y), z) * EYE.radius * 0.5 + out - 0.044;
  brush.bands((reach - 0.02 - 0.011 * scallop(angle, TURN / 16)) * 0.8, [NIGHT, 0], [CREAM, 0.0022]);
  brush.fill(FLAME, norm(repeat(angle, TURN / 16) * 0.08, reach - 0.02) - 0.0032);
  brush.fill(NIGHT, reach - 0.008);
}
