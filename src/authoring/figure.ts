import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../contracts/maths.ts';
import { lookUp, within, type Report } from '../contracts/problems.ts';
import type { Skeleton } from '../contracts/skeleton.ts';
import type { BodyDefinition, EXPRESSIONS, PartsDefinition } from '../expression/body-schema.ts';
import { boneFinder, carriedBones, lineage } from '../expression/bones.ts';
import { posedAlone } from '../expression/measure.ts';
import { bonePosition, type PosedBody } from '../expression/posed-body.ts';
import { compileRig, type Rig } from '../expression/rig.ts';
import { outlineOf, type Flesh } from './flesh.ts';
import { inverseOf, meanOf } from './placing.ts';

type Lists = Exclude<keyof PartsDefinition, 'hips' | 'jaw' | 'shapes'>;

/** How a body holds itself up, which decides what its stand-ins are. */
export type Build = 'quadruped' | 'biped' | 'serpent' | 'flier';

/** A body with no poses yet, and its parts by index. A part that it lacks is −1 or empty. */
export interface Figure extends Record<Lists, number[]> {
  rig: Rig;
  build: Build;
  hips: number;
  jaw: number;
  shapes: Partial<Record<(typeof EXPRESSIONS)[number], number[]>>;
  /** The bones that belong to no limb, neck or tail. */
  trunk: number[];
  /** For each bone, itself and all that hangs from it, parents first. */
  carries: number[][];
  flesh: readonly Flesh[];
  standing: PosedBody;
  /** The point that the body tips about, in the space of its hips. */
  pivot: Vec3;
  /** Metres: the length of its legs, or what stands for that. */
  stature: number;
  /** 1 for a bone on the left, and −1 on the right. */
  sideOf(bone: number): number;
}

/** A definition that names no poses. */
export function bareOf(body: BodyDefinition): BodyDefinition {
  return { ...body, additive: [], cyclic: {}, gaze: {}, gaits: [], turn: undefined, mannerisms: [] };
}

/** The result is fit to use only if nothing was reported. */
export function describeFigure(
  body: BodyDefinition,
  skeleton: Skeleton,
  flesh: readonly Flesh[],
  report: Report,
): Figure {
  const rig = compileRig(bareOf(body), skeleton, [], report);
  const findBone = boneFinder(skeleton, within(report, 'parts'));
  const { hips: hipsName, jaw, shapes, ...named } = body.parts;
  const lists = Object.fromEntries(
    Object.entries(named).map(([part, labels]) => [
      part,
      labels.map((label, i) => findBone([part, i], label)).filter((bone) => bone >= 0),
    ]),
  ) as Record<Lists, number[]>;
  const hips = Math.max(0, hipsName === undefined ? lineage(skeleton, rig.head)[0] : findBone(['hips'], hipsName));

  const standing = posedAlone(rig);
  const carries = carriedBones(skeleton);
  const placeOf = (bone: number): Vec3 => bonePosition<Vec3>([0, 0, 0], standing, bone);
  const legRoots = [...rig.legs.map(({ upper }) => upper), ...lists.stiffLegs];
  const offshoots = [...legRoots, ...lists.arms, ...lists.wings, ...lists.tail, ...lists.neck, rig.head];
  const apart = new Set(offshoots.flatMap((bone) => carries[bone]));
  const trunk = carries[hips].filter((bone) => !apart.has(bone));

  const build = rig.hovers ? 'flier' : legRoots.length > 2 ? 'quadruped' : legRoots.length > 0 ? 'biped' : 'serpent';
  const rearmost = legRoots.map(placeOf).sort((a, b) => a[2] - b[2]);
  const outline = outlineOf(flesh, standing, trunk);
  const pivot =
    rearmost.length > 0
      ? meanOf(rearmost.slice(0, 2))
      : build === 'flier' && outline.length > 0
        ? meanOf(outline)
        : [0, 0, 0];
  const morphNames = skeleton.morphs.map(({ name }) => name);
  const findShape = (expression: string, name: string, i: number): number[] =>
    lookUp(report, ['parts', 'shapes', expression, i], 'shape key', name, morphNames) < 0
      ? []
      : [...morphNames.keys()].filter((morph) => morphNames[morph] === name);
  return {
    ...lists,
    rig,
    build,
    hips,
    jaw: jaw === undefined ? -1 : findBone(['jaw'], jaw),
    shapes: Object.fromEntries(
      Object.entries(shapes).map(([key, names]) => [key, names.flatMap((name, i) => findShape(key, name, i))]),
    ),
    trunk,
    carries,
    flesh,
    standing,
    pivot: vec3.transformMat4([0, 0, 0], pivot, inverseOf(standing.matrices[hips])) as Vec3,
    stature: legRoots.length > 0 ? Math.min(...legRoots.map((bone) => placeOf(bone)[1])) : 0.5 * rig.height,
    sideOf(bone) {
      const own = outlineOf(flesh, standing, carries[bone]);
      return meanOf(own.length > 0 ? own : [placeOf(bone)])[0] < 0 ? -1 : 1;
    },
  };
}
