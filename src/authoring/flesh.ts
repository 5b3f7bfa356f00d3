import { vec3 } from 'gl-matrix';
import type { Vec3 } from '../contracts/maths.ts';
import { lineage } from '../expression/bones.ts';
import type { PosedBody } from '../expression/posed-body.ts';
import { INFLUENCES } from '../formats/model/parts.ts';
import type { Model } from '../formats/model/read-model.ts';
import { best, inverseOf, placer } from './placing.ts';

/** The surface that one bone carries. Points are in that bone's space. */
export interface Flesh {
  /** As a share of the whole body's surface. */
  area: number;
  centre: Vec3;
  /** Its outermost vertices, in each of 26 directions. */
  outline: Vec3[];
  /** How much skin it shares with each other bone. */
  seams: Map<number, number>;
}

const DIRECTIONS = [-1, 0, 1]
  .flatMap((x) => [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((z): Vec3 => [x, y, z])))
  .filter((direction) => direction.some(Boolean));

/** One for each bone. A vertex belongs to the bone that pulls it most, and a rigid part to the joint that holds it. */
export function measureFlesh({ skeleton, parts, jointPalette }: Model): Flesh[] {
  const { matrices } = placer(skeleton)(skeleton.rest);
  const inverses = matrices.map(inverseOf);
  const joints = new Set(skeleton.joints);
  const holders = jointPalette.bones.map((bone) => lineage(skeleton, bone).findLast((up) => joints.has(up)) ?? bone);
  const flesh = skeleton.names.map((): Flesh => ({ area: 0, centre: [0, 0, 0], outline: [], seams: new Map() }));
  const vertices = skeleton.names.map((): Vec3[] => []);
  const sew = (a: number, b: number, amount: number): void => {
    if (a === b) return;
    flesh[a].seams.set(b, (flesh[a].seams.get(b) ?? 0) + amount);
    flesh[b].seams.set(a, (flesh[b].seams.get(a) ?? 0) + amount);
  };

  for (const { positions, joints: slots, weights, triangles } of parts) {
    const owned = Array.from({ length: positions.length / 3 }, (_, vertex) => {
      const first = INFLUENCES * vertex;
      let strongest = first;
      for (let k = first; k < first + INFLUENCES; k++) if (weights[k] > weights[strongest]) strongest = k;
      const joint = slots[strongest];
      const bone = holders[joint];
      for (let k = first; k < first + INFLUENCES; k++) if (weights[k] > 0) sew(bone, holders[slots[k]], weights[k]);
      const world: Vec3 = [positions[3 * vertex], positions[3 * vertex + 1], positions[3 * vertex + 2]];
      vec3.transformMat4(world, world, jointPalette.inverseBinds[joint]);
      vec3.transformMat4(world, world, matrices[jointPalette.bones[joint]]);
      const own = vec3.transformMat4([0, 0, 0], world, inverses[bone]) as Vec3;
      vertices[bone].push(own);
      return { bone, world, own };
    });
    for (let at = 0; at < triangles.length; at += 3) {
      const corners = [owned[triangles[at]], owned[triangles[at + 1]], owned[triangles[at + 2]]];
      const [u, v] = [1, 2].map((k) => vec3.subtract([0, 0, 0], corners[k].world, corners[0].world));
      const area = vec3.length(vec3.cross(u, u, v));
      corners.forEach(({ bone, own }, k) => {
        flesh[bone].area += area;
        vec3.scaleAndAdd(flesh[bone].centre, flesh[bone].centre, own, area);
        sew(bone, corners[(k + 1) % 3].bone, 1);
      });
    }
  }

  const whole = flesh.reduce((sum, { area }) => sum + area, 0) || 1;
  flesh.forEach((own, bone) => {
    vec3.scale(own.centre, own.centre, 1 / (own.area || 1));
    own.area /= whole;
    const outermost = DIRECTIONS.map((direction) => best(vertices[bone], (point) => vec3.dot(point, direction)));
    own.outline = [...new Set(outermost)].filter((point) => point !== undefined);
  });
  return flesh;
}

/** The outlines of some bones, wherever `body` has put them. */
export function outlineOf(flesh: readonly Flesh[], body: PosedBody, bones: Iterable<number>): Vec3[] {
  return [...bones].flatMap((bone) =>
    flesh[bone].outline.map((point) => vec3.transformMat4([0, 0, 0], point, body.matrices[bone]) as Vec3),
  );
}
