import { createPosedBody, poseBody } from '../../src/expression/pose-body.ts';
import { isBlocked } from '../../src/world/solids.ts';

const distance = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));

/** Each joint's place in the world, on the fully posed skeleton. */
export function jointsOf(rig, motion, body = createPosedBody(rig)) {
  poseBody(body, rig, motion);
  return body.matrices.map((matrix) => [matrix[12], matrix[13], matrix[14]]);
}

/** The height of the first surface under a point, found without the product's own ground probe. */
function groundUnder(solids, [x, y, z]) {
  let [low, high] = [y - 1, y];
  for (let i = 0; i < 14; i++) {
    const middle = (low + high) / 2;
    if (isBlocked(solids, [x + 1e-4, y, z + 2e-4], [x + 1e-4, middle, z + 2e-4])) low = middle;
    else high = middle;
  }
  return low;
}

/** Watches planted feet on the posed skeleton: the worst drift within a stance, and the worst gap to the ground. */
export function footMeter(rig, solids) {
  const body = createPosedBody(rig);
  const landed = rig.legs.map(() => null);
  const meter = { drift: 0, gap: 0, stances: 0, plantedShare: 0, worst: '' };
  let [planted, samples] = [0, 0];
  meter.watch = (motion, t) => {
    const joints = jointsOf(rig, motion, body);
    rig.legs.forEach((leg, i) => {
      const { air, grip, normal } = motion.feet[i];
      samples++;
      if (air > 0 || grip < 1) return void (landed[i] = null);
      const ankle = joints[leg.foot];
      if (!landed[i]) [landed[i], meter.stances] = [ankle, meter.stances + 1];
      const sole = ankle.map((value, axis) => value - normal[axis] * leg.home[1] * motion.size);
      const gap = Math.abs(sole[1] - groundUnder(solids, [sole[0], sole[1] + 0.12, sole[2]]));
      const drift = distance(ankle, landed[i]);
      if (Math.max(gap, drift) > Math.max(meter.gap, meter.drift)) meter.worst = `${leg.name} at ${t} s`;
      meter.drift = Math.max(meter.drift, drift);
      meter.gap = Math.max(meter.gap, gap);
      planted++;
    });
    meter.plantedShare = planted / samples;
  };
  return meter;
}
