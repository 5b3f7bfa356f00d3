import type { Field } from './field.ts';
import type { Tube } from './tube.ts';
import { add, mix, ramp, range, TURN, type V3 } from './vectors.ts';

/** Each bone's share of a vertex. */
export type Weights = Record<string, number>;
export type Skinner = (p: V3) => Weights;

export const rigid =
  (bone: string): Skinner =>
  () => ({ [bone]: 1 });

export function blend(a: Weights, b: Weights, share: number): Weights {
  const out: Weights = {};
  for (const bone in a) out[bone] = a[bone] * (1 - share);
  for (const bone in b) out[bone] = (out[bone] ?? 0) + b[bone] * share;
  return out;
}

/** Hands the skin from bone to bone along a tube, over `reach` metres either side of each joint. */
export function alongTube(tube: Tube, first: string, joints: [bone: string, at: V3, reach: number][]): Skinner {
  const starts = joints.map(([, at]) => tube.locate(at).along);
  return (p) => {
    const { along } = tube.locate(p);
    return joints.reduce<Weights>(
      (weights, [bone, , reach], i) => blend(weights, { [bone]: 1 }, ramp(along - starts[i], -reach, reach)),
      { [first]: 1 },
    );
  };
}

/** Averages weights over a ring in the side view. Inside a tight bend a tube hands its skin on too suddenly. */
export function softened(skinner: Skinner, radius: number): Skinner {
  const ring = range(8).map((i): V3 => [0, Math.sin((i * TURN) / 8), Math.cos((i * TURN) / 8)]);
  return (p) => ring.reduce((sum, offset, i) => blend(sum, skinner(add(p, offset, radius)), 1 / (i + 2)), skinner(p));
}

/** Gives a limb the skin that is nearer to it than to the trunk, fading over `reach` metres of difference. */
export function limbShare(trunk: Field, limb: Field, reach: number, p: V3): number {
  // The middle line belongs to neither side, or the two halves would part.
  return ramp(trunk(p) - limb(p), -reach, reach) * mix(ramp(p[0], 0, 0.08), 1, ramp(trunk(p), 0.02, 0.11));
}

/** The four strongest influences as bytes that sum to 255. */
export function strongest(weights: Weights): [bone: string, share: number][] {
  const kept = Object.entries(weights)
    .map(([bone, share]): [string, number] => [bone, Math.round(share * 4095)])
    .sort((a, b) => b[1] - a[1])
    .slice(0, 4);
  const total = kept.reduce((sum, [, share]) => sum + share, 0);
  for (const entry of kept) entry[1] = Math.round((entry[1] * 255) / total);
  kept[0][1] += 255 - kept.reduce((sum, [, share]) => sum + share, 0);
  return kept.filter(([, share]) => share > 0);
}
