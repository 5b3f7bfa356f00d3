import type { Field } from '../sculpt/field.ts';
import { add, cross, distance, dot, ramp, sub, unit, type V3 } from '../sculpt/vectors.ts';
import { blend, type Skinner, type Weights } from '../sculpt/weights.ts';

export interface Limb {
  field: Field;
  skin: Skinner;
  /** A place on the straight bone that starts at `joint`: metres along it, and radians round from its outer side. */
  onBone: (joint: number, p: V3) => { along: number; around: number; length: number };
}

/** `points` has each bone's joint and then the limb's tip. `reaches` says how far each inner joint's bend spreads. */
export function jointedLimb(field: Field, bones: string[], points: V3[], reaches: number[]): Limb {
  const axes = bones.map((_, i) => unit(sub(points[i + 1], points[i])));
  const lengths = bones.map((_, i) => distance(points[i], points[i + 1]));
  // Skin changes hands across the plane that halves each joint's angle.
  const mitres = reaches.map((_, i) => unit(add(axes[i], axes[i + 1])));
  const fronts = axes.map((axis) => unit(cross(axis, [1, 0, 0])));
  const outers = axes.map((axis, i) => cross(fronts[i], axis));
  return {
    field,
    skin: (p) => {
      const past = (i: number): number => ramp(dot(sub(p, points[i + 1]), mitres[i]), -reaches[i], reaches[i]);
      return reaches.reduceRight<Weights>((below, _, i) => blend({ [bones[i]]: 1 }, below, past(i)), {
        [bones[reaches.length]]: 1,
      });
    },
    onBone: (joint, p) => {
      const offset = sub(p, points[joint]);
      return {
        along: dot(offset, axes[joint]),
        around: Math.atan2(dot(offset, fronts[joint]), dot(offset, outers[joint])),
        length: lengths[joint],
      };
    },
  };
}
