import { wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Armature } from './armature.ts';
import { posedAlone } from './measure.ts';
import { bonePosition } from './posed-body.ts';

/** One foot's part in a cycle. Phases are shares of the cycle. */
export interface Footfall {
  lands: number;
  /** How long it stays down. */
  stance: number;
  /** How high it is lifted, in metres at size 1. */
  lift: number;
}

/** A cyclic node that is played by distance covered, or by angle turned. */
export interface Gait {
  node: number;
  /** Metres, or radians to the left, in one cycle. */
  stride: number;
  /** Metres a second at which it looks right; 0 for turning on the spot. */
  speed: number;
  /** One for each leg. */
  footfalls: Footfall[];
}

const SAMPLES = 64;
/** A foot counts as down in this lowest share of its rise and fall. */
const LOW = 0.35;

/** Reads each foot's stance off the poses: the longest stretch in which it is low and slides backwards. */
export function measureGait(armature: Armature, node: number, speed: number): Gait {
  const { weights, period } = armature.nodes[node];
  const cycle = Array.from({ length: SAMPLES }, (_, i) =>
    posedAlone(armature, node, weights[0] + (period * i) / SAMPLES),
  );
  const strides: number[] = [];

  const footfalls = armature.legs.map(({ foot }): Footfall => {
    const path = cycle.map((body) => bonePosition<Vec3>([0, 0, 0], body, foot));
    const heights = path.map((point) => point[1]);
    const lowest = Math.min(...heights);
    const lift = Math.max(...heights) - lowest;
    const slides = path.map((from, i) => {
      const to = path[(i + 1) % SAMPLES];
      return speed > 0 ? from[2] - to[2] : wrapAngle(Math.atan2(from[0], from[2]) - Math.atan2(to[0], to[2]));
    });
    const { start, length } = longestRun(slides.map((slide, i) => slide > 0 && heights[i] <= lowest + LOW * lift));
    if (length > 0) strides.push(SAMPLES * median(Array.from({ length }, (_, i) => slides[(start + i) % SAMPLES])));
    return { lands: start / SAMPLES, stance: length / SAMPLES, lift };
  });
  return { node, speed, stride: median(strides), footfalls };
}

function longestRun(flags: readonly boolean[]): { start: number; length: number } {
  let best = { start: 0, length: 0 };
  for (let start = 0; start < flags.length; start++) {
    let length = 0;
    while (length < flags.length && flags[(start + length) % flags.length]) length++;
    if (length > best.length) best = { start, length };
  }
  return best;
}

/** 0 for no values. */
function median(values: readonly number[]): number {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;
}
