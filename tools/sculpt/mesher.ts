import { MeshoptSimplifier } from 'meshoptimizer';
import { normalOf, type Field } from './field.ts';
import type { Surface } from './piece.ts';
import { add, scale, snap, type V3 } from './vectors.ts';

export interface Clay {
  /** Only ever asked about x ≥ 0. */
  field: Field;
  /** Corners of a box round the left half; the low x is taken as 0. */
  low: V3;
  high: V3;
  /** For the left half. */
  triangles: number;
  /** How much the shading matters at a place; about 1. */
  care: (p: V3) => number;
  /** A value from 0 to 1 whose changes need vertices, such as the jaw's share of the skin. */
  crease: (p: V3) => number;
}

const CELL = 0.0045;
const BLOCK = 4;

export const bothSides =
  (half: Field): Field =>
  (p) =>
    half(p[0] < 0 ? [-p[0], p[1], p[2]] : p);

/** Meshes the left half of a solid, leaving an open border exactly on x = 0. */
export async function meshClay(clay: Clay): Promise<Surface> {
  await MeshoptSimplifier.ready;
  const field = bothSides(clay.field);
  const dense = surfaceNet(field, clay.low, clay.high);
  const normals = dense.positions.map((p) => normalOf(field, p));
  const attributes = dense.positions.flatMap((p, i) => [...scale(normals[i], clay.care(p)), clay.crease(p)]);
  const [indices] = MeshoptSimplifier.simplifyWithAttributes(
    Uint32Array.from(dense.indices),
    Float32Array.from(dense.positions.flat()),
    3,
    Float32Array.from(attributes, (value) => snap(value, 12)),
    4,
    [0.25, 0.25, 0.25, 1],
    null,
    clay.triangles * 3,
    1,
    // Even triangles bend better than the long slivers that a straight limb would otherwise get.
    ['Regularize'],
  );
  const used = [...new Set(indices)];
  const renumbered = new Map(used.map((old, index) => [old, index]));
  const positions = used.map((old) => dense.positions[old]);
  return {
    positions,
    normals: used.map((old) => normals[old]),
    coords: positions,
    indices: Array.from(indices, (old) => renumbered.get(old) ?? 0),
  };
}

/** One vertex for each cell that the surface crosses, and one quad for each crossed edge. */
function surfaceNet(field: Field, low: V3, high: V3): Pick<Surface, 'positions' | 'indices'> {
  // The first layer of cells straddles the middle, so its vertices lie on it.
  const origin: V3 = [-CELL / 2, low[1], low[2]];
  const size = origin.map((from, axis) => BLOCK * Math.ceil((high[axis] - from) / CELL / BLOCK));
  const strides = [1, size[0], size[0] * size[1]];
  const values = sample(field, origin, size);
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits): V3 => [bits & 1, (bits >> 1) & 1, bits >> 2]);
  const offsets = corners.map(([x, y, z]) => x + y * strides[1] + z * strides[2]);
  const vertexOf = new Int32Array(values.length);
  const positions: V3[] = [];
  const indices: number[] = [];

  function addCell(cell: number, place: V3): void {
    let sum: V3 = [0, 0, 0];
    let crossings = 0;
    for (let from = 0; from < 8; from++) {
      for (const to of [from | 1, from | 2, from | 4]) {
        const a = values[cell + offsets[from]];
        const b = values[cell + offsets[to]];
        if (a < 0 === b < 0) continue;
        sum = add(add(sum, corners[from], b / (b - a)), corners[to], a / (a - b));
        crossings++;
      }
    }
    const p = add(origin, add(place, sum, 1 / crossings), CELL);
    vertexOf[cell] = positions.push([place[0] === 0 ? 0 : snap(p[0], 14), snap(p[1], 14), snap(p[2], 14)]) - 1;
    for (let axis = 0; axis < 3; axis++) {
      const inside = values[cell] < 0;
      if (inside === values[cell + strides[axis]] < 0 || place[0] === 0) continue;
      const u = strides[(axis + 1) % 3];
      const v = strides[(axis + 2) % 3];
      const [a, b, c, d] = [cell, cell - u, cell - u - v, cell - v].map((index) => vertexOf[index]);
      indices.push(...(inside ? [a, b, c, a, c, d] : [a, c, b, a, d, c]));
    }
  }

  for (let z = 0; z < size[2] - 1; z++) {
    for (let y = 0; y < size[1] - 1; y++) {
      for (let x = 0; x < size[0] - 1; x++) {
        const cell = x + y * strides[1] + z * strides[2];
        if (Math.abs(values[cell]) > 6 * CELL) continue;
        const inside = values[cell] < 0;
        if (offsets.some((offset) => values[cell + offset] < 0 !== inside)) addCell(cell, [x, y, z]);
      }
    }
  }
  return { positions, indices };
}

/** Blocks far from the surface take the value at their middle. */
function sample(field: Field, origin: V3, [width, height, depth]: number[]): Float32Array {
  const values = new Float32Array(width * height * depth);
  const at = (x: number, y: number, z: number): number => field(add(origin, [x, y, z], CELL));
  const middle = (BLOCK - 1) / 2;
  for (let z = 0; z < depth; z += BLOCK) {
    for (let y = 0; y < height; y += BLOCK) {
      for (let x = 0; x < width; x += BLOCK) {
        const rough = at(x + middle, y + middle, z + middle);
        const far = Math.abs(rough) > 1.15 * BLOCK * CELL;
        for (let k = z; k < z + BLOCK; k++) {
          for (let j = y; j < y + BLOCK; j++) {
            for (let i = x; i < x + BLOCK; i++)
              values[i + width * (j + height * k)] = far ? rough : snap(at(i, j, k), 22);
          }
        }
      }
    }
  }
  return values;
}
