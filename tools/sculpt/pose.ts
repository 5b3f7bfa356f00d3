import { quat, vec3 } from 'gl-matrix';
import { SIDES, signOf, type Bone, type Side } from './rig.ts';
import {
  add,
  clamp,
  cross,
  DEGREE,
  distance,
  dot,
  length,
  mirror,
  scale,
  squareTo,
  sub,
  unit,
  type V3,
} from './vectors.ts';

export type Quat = [number, number, number, number];
export interface Transform {
  translation: V3;
  rotation: Quat;
  scale: V3;
}

const none = (): Quat => [0, 0, 0, 1];
const times = (a: Quat, b: Quat): Quat => quat.multiply(none(), a, b) as Quat;
const inverse = (a: Quat): Quat => quat.conjugate(none(), a) as Quat;
const about = (axis: V3, degrees: number): Quat => quat.setAxisAngle(none(), unit(axis), degrees * DEGREE) as Quat;
export const rotate = (v: V3, by: Quat): V3 => vec3.transformQuat([0, 0, 0], v, by) as V3;

/** Degrees. A positive x dips the nose and lifts the tail, y turns the nose left, and z raises the left side. */
export const euler = (x: number, y = 0, z = 0): Quat =>
  times(about([0, 1, 0], y), times(about([1, 0, 0], x), about([0, 0, 1], z)));

/** The turn that takes the x axis to `direction` and the z axis as near as it can to `hinge`. */
function frame(direction: V3, hinge: V3): Quat {
  const x = unit(direction);
  const z = squareTo(hinge, x);
  return quat.fromMat3(none(), [...x, ...cross(z, x), ...z]) as Quat;
}

export interface Footing {
  /** From the foot's rest spot. */
  offset?: V3;
  /** The foot's turn in the creature's space, as for `euler`. */
  turn?: V3;
  /** Degrees that the toes curl down. */
  curl?: number;
  /** Where the middle joint should point; by default the limb swings as little as it can. */
  knee?: V3;
}

/** A skeleton being posed. Every method returns the pose, so that a pose reads as one sentence. */
export class Pose {
  readonly locals = new Map<string, Transform>();
  private readonly bones = new Map<string, Bone>();
  private readonly legs: string[];

  /** `legs` are the stems of the legs' bone names, such as `Front` for `FrontUpper.L`. */
  constructor(bones: Bone[], legs: string[]) {
    this.legs = legs;
    for (const bone of bones) {
      this.bones.set(bone.name, bone);
      const translation = bone.parent ? sub(bone.at, this.rest(bone.parent)) : bone.at;
      this.locals.set(bone.name, { translation, rotation: none(), scale: [1, 1, 1] });
    }
  }

  rest(name: string): V3 {
    return this.bone(name).at;
  }

  /** Where a bone is now, in the creature's space. */
  world(name: string | undefined): { at: V3; rotation: Quat } {
    if (!name) return { at: [0, 0, 0], rotation: none() };
    const parent = this.world(this.bone(name).parent);
    const { translation, rotation } = this.local(name);
    return { at: add(parent.at, rotate(translation, parent.rotation)), rotation: times(parent.rotation, rotation) };
  }

  /** Moves the hips. */
  shift(x: number, y: number, z: number): this {
    return this.slide('Hips', [x, y, z]);
  }

  slide(name: string, by: V3): this {
    this.local(name).translation = add(this.local(name).translation, by);
    return this;
  }

  swell(name: string, factors: V3): this {
    this.local(name).scale = factors;
    return this;
  }

  /** Turns each bone further by the same angles. */
  turn(names: string | string[], x: number, y = 0, z = 0): this {
    for (const name of [names].flat()) this.local(name).rotation = times(euler(x, y, z), this.local(name).rotation);
    return this;
  }

  /** Pitches a run of bones, each by its own angle. */
  arch(names: string[], ...degrees: number[]): this {
    degrees.forEach((angle, i) => this.turn(names[i], angle));
    return this;
  }

  spin(name: string, axis: V3, degrees: number): this {
    this.local(name).rotation = times(about(axis, degrees), this.local(name).rotation);
    return this;
  }

  /** Turns `stem.L`, and `stem.R` as its mirror image. */
  pair(stem: string, x: number, y = 0, z = 0): this {
    return this.turn(`${stem}.L`, x, y, z).turn(`${stem}.R`, x, -y, -z);
  }

  /** Turns `stem.L` about an axis, and `stem.R` as its mirror image. */
  hinge(stem: string, axis: V3, degrees: number): this {
    return this.spin(`${stem}.L`, axis, degrees).spin(`${stem}.R`, mirror(axis), -degrees);
  }

  /** Sets a bone's turn in the creature's space, whatever its parents do. */
  aim(name: string, x: number, y = 0, z = 0): this {
    return this.orient(name, euler(x, y, z));
  }

  /** Turns a bone further about an axis of the creature's, however it is already turned. */
  tip(name: string, axis: V3, degrees: number): this {
    return this.orient(name, times(about(axis, degrees), this.world(name).rotation));
  }

  /** Takes two of a bone's rest directions to two in the creature's space: the first exactly, the second nearly. */
  align(name: string, from: [V3, V3], to: [V3, V3]): this {
    return this.orient(name, times(frame(...to), inverse(frame(...from))));
  }

  /** Hands half of a bone's twist to its parent, as a forearm does, so that the skin between them is not wrung. */
  shareTwist(name: string): this {
    const {
      translation,
      rotation: [x, y, z, w],
    } = this.local(name);
    const parent = this.local(this.bone(name).parent ?? name);
    const half = about(translation, Math.atan(dot([x, y, z], unit(translation)) / w) / DEGREE);
    parent.rotation = times(parent.rotation, half);
    this.local(name).rotation = times(inverse(half), [x, y, z, w]);
    return this;
  }

  /** Two-bone inverse kinematics. A target out of reach is a mistake in the pose. */
  reach([upper, lower, end]: string[], target: V3, knee?: V3): this {
    const [a, b, c] = [upper, lower, end].map((name) => this.rest(name));
    const [first, second] = [distance(a, b), distance(b, c)];
    const root = this.world(upper).at;
    const line = sub(target, root);
    const span = length(line);
    if (span > first + second)
      throw new Error(`${end} is ${(span - first - second).toFixed(3)} m short of its target.`);
    const restHinge = cross(sub(b, a), sub(c, a));
    const carried = this.world(this.bone(upper).parent).rotation;
    const swing = quat.rotationTo(none(), unit(rotate(sub(c, a), carried)), unit(line)) as Quat;
    const bend = squareTo(knee ?? rotate(rotate(sub(b, a), carried), swing), unit(line));
    const cosine = clamp((first * first + span * span - second * second) / (2 * first * span), -1, 1);
    const middle = add(add(root, unit(line), first * cosine), bend, first * Math.sqrt(1 - cosine * cosine));
    const hinge = cross(bend, line);
    this.align(upper, [sub(b, a), restHinge], [sub(middle, root), hinge]);
    return this.align(lower, [sub(c, b), restHinge], [sub(target, middle), hinge]);
  }

  foot(leg: string, side: Side, { offset = [0, 0, 0], turn = [0, 0, 0], curl = 0, knee }: Footing = {}): this {
    const [upper, lower, foot, toes] = ['Upper', 'Lower', 'Foot', 'Toes'].map((part) => `${leg}${part}.${side}`);
    this.local(toes).rotation = euler(curl);
    return this.reach([upper, lower, foot], add(this.rest(foot), offset), knee).aim(foot, ...turn);
  }

  /** Places the left foot, and the right as its mirror image. */
  feet(leg: string, { offset = [0, 0, 0], turn = [0, 0, 0], curl, knee }: Footing = {}): this {
    for (const side of SIDES) {
      const flip = (v: V3): V3 => (side === 'L' ? v : mirror(v));
      this.foot(leg, side, {
        offset: flip(offset),
        turn: scale(flip(turn), signOf(side)),
        curl,
        knee: knee && flip(knee),
      });
    }
    return this;
  }

  /** Puts every foot back on its rest spot. */
  plant(): this {
    for (const leg of this.legs) this.feet(leg);
    return this;
  }

  /** Leaves only what this pose adds to another, as a change from rest. */
  less(base: Pose): this {
    for (const [name, local] of this.locals) {
      const [under, { at, parent }] = [base.local(name), this.bone(name)];
      local.translation = add(sub(local.translation, under.translation), parent ? sub(at, this.rest(parent)) : at);
      local.rotation = times(inverse(under.rotation), local.rotation);
      local.scale = add(sub(local.scale, under.scale), [1, 1, 1]);
    }
    return this;
  }

  private orient(name: string, rotation: Quat): this {
    this.local(name).rotation = times(inverse(this.world(this.bone(name).parent).rotation), rotation);
    return this;
  }

  private bone(name: string): Bone {
    const bone = this.bones.get(name);
    if (!bone) throw new Error(`There is no bone ${name}.`);
    return bone;
  }

  private local(name: string): Transform {
    return this.locals.get(this.bone(name).name) as Transform;
  }
}

/** Poses by the names that they get in the file, such as `Gaze@0.25`. */
export type Poses = Record<string, (pose: Pose) => unknown>;

/** A node with a pose at each weight. */
export function node(name: string, weights: number[], shape: (pose: Pose, weight: number) => unknown): Poses {
  return Object.fromEntries(weights.map((weight) => [`${name}@${weight}`, (pose: Pose) => shape(pose, weight)]));
}

/** A node that runs from rest at 0 to one pose at 1. */
export function fromRest(name: string, shape: (pose: Pose) => unknown): Poses {
  return node(name, [0, 1], (pose, weight) => weight === 1 && shape(pose));
}

/** A node with rest at 0 between poses at −1 and 1. */
export function eitherWay(name: string, shape: (pose: Pose, way: number) => unknown): Poses {
  return node(name, [-1, 0, 1], (pose, way) => way !== 0 && shape(pose, way));
}

/** A node with rest at 0.5. `way` runs from 1 at weight 0 to −1 at weight 1. */
export function centred(name: string, weights: number[], shape: (pose: Pose, way: number) => unknown): Poses {
  return node(name, weights, (pose, weight) => weight !== 0.5 && shape(pose, 1 - 2 * weight));
}
