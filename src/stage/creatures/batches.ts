import { BufferAttribute, type DataTexture } from 'three';
import { INFLUENCES, type Part } from '../../formats/model/parts.ts';
import { createTable } from './individual-data.ts';

/** All of a model's parts that share a material, joined so that they take one draw call. */
export interface Batch {
  material: number;
  attributes: Record<string, BufferAttribute>;
  triangles: Uint32Array;
  /** Skinned in the rest pose, in metres. */
  restPositions: Float32Array;
  /**
   * For each vertex in turn, two texels for each morph that moves it: the change in position with the morph's
   * number, and the change in normal. The attribute `morphRun` holds a vertex's first entry and how many it has.
   */
  morphTable: DataTexture | null;
}

export function createBatches(parts: readonly Part[], restPositions: readonly Float32Array[]): Batch[] {
  const groups = new Map<string, number[]>();
  parts.forEach(({ material, normals }, index) => {
    // A part without normals is shaded flat, which is a material of its own to three.
    const key = `${material} ${normals === null}`;
    groups.set(key, [...(groups.get(key) ?? []), index]);
  });
  return [...groups.values()].map((members) =>
    joinParts(
      members.map((index) => parts[index]),
      members.map((index) => restPositions[index]),
    ),
  );
}

function joinParts(parts: Part[], restPositions: Float32Array[]): Batch {
  const counts = parts.map((part) => part.positions.length / 3);
  const floats = (size: number, pick: (part: Part) => Float32Array | null | undefined, fill = 0): BufferAttribute =>
    new BufferAttribute(join(Float32Array, parts.map(pick), counts, size, fill), size);

  const joints = parts.map((part) => part.joints);
  const attributes: Batch['attributes'] = {
    position: floats(3, (part) => part.positions),
    joints: new BufferAttribute(join(Uint16Array, joints, counts, INFLUENCES), INFLUENCES),
    jointWeights: floats(INFLUENCES, (part) => part.weights),
  };
  if (parts[0].normals) attributes.normal = floats(3, (part) => part.normals);
  if (parts.every((part) => part.tangents)) attributes.tangent = floats(4, (part) => part.tangents);
  if (parts.some((part) => part.colours)) attributes.color = floats(4, (part) => part.colours, 1);
  for (let set = 0; parts.some((part) => part.uvs[set]); set++)
    attributes[`uv${set || ''}`] = floats(2, (part) => part.uvs.at(set));
  const morphs = packMorphs(parts);
  if (morphs) attributes.morphRun = new BufferAttribute(morphs.runs, 2);

  return {
    material: parts[0].material,
    attributes,
    triangles: joinTriangles(parts, counts),
    restPositions: join(Float32Array, restPositions, counts, 3),
    morphTable: morphs?.table ?? null,
  };
}

/** Lays the parts' values end to end, `size` for each vertex, with `fill` for those that a part lacks. */
function join<Values extends Float32Array | Uint16Array>(
  Kind: new (length: number) => Values,
  sources: (ArrayLike<number> | null | undefined)[],
  counts: number[],
  size: number,
  fill = 0,
): Values {
  const joined = new Kind(size * counts.reduce((sum, count) => sum + count));
  joined.fill(fill);
  let first = 0;
  sources.forEach((source, part) => {
    const given = (source?.length ?? 0) / counts[part];
    for (let vertex = 0; source && vertex < counts[part]; vertex++)
      for (let k = 0; k < given; k++) joined[size * (first + vertex) + k] = source[given * vertex + k];
    first += counts[part];
  });
  return joined;
}

function joinTriangles(parts: Part[], counts: number[]): Uint32Array {
  const joined = new Uint32Array(parts.reduce((sum, part) => sum + part.triangles.length, 0));
  let at = 0;
  let firstVertex = 0;
  parts.forEach(({ triangles }, part) => {
    for (const vertex of triangles) joined[at++] = firstVertex + vertex;
    firstVertex += counts[part];
  });
  return joined;
}

function packMorphs(parts: Part[]): { runs: Float32Array; table: DataTexture } | null {
  const entryFloats = 8;
  const runs: number[] = [];
  const entries: number[] = [];
  const offsetAt = (offsets: Float32Array | null, at: number): number[] =>
    offsets ? [offsets[at], offsets[at + 1], offsets[at + 2]] : [0, 0, 0];
  for (const part of parts)
    for (let at = 0; at < part.positions.length; at += 3) {
      const first = entries.length / entryFloats;
      for (const { morph, positions, normals } of part.morphs) {
        const [moved, turned] = [offsetAt(positions, at), offsetAt(normals, at)];
        if (moved.some(Boolean) || turned.some(Boolean)) entries.push(...moved, morph, ...turned, 0);
      }
      runs.push(first, entries.length / entryFloats - first);
    }
  if (entries.length === 0) return null;
  const { texture, floats } = createTable(entries.length / 4);
  floats.set(entries);
  return { runs: Float32Array.from(runs), table: texture };
}
