// Blender keys every bone in every action, which for a hundred poses is tens of thousands of tiny accessors. The glTF
// library takes seconds to wrap those in objects, so it never sees the clips, nor the keys that need no unpacking.
import { Accessor, type Document, type GLTF } from '@gltf-transform/core';
import { floatsOf } from './primitives.ts';

const FLOAT = 5126;

/** The values of an accessor, by its number in the file, or null if there is none. */
export type ReadKeys = (accessor: number) => Float32Array | null;

export interface SplitFile {
  /** The file without its clips and their plain keys. */
  json: GLTF.IGLTF;
  /** `document` is what the library made of `json`. */
  keysIn(document: Document, buffers: Uint8Array<ArrayBuffer>[]): ReadKeys;
}

export function splitOffKeys(whole: GLTF.IGLTF): SplitFile {
  const { accessors = [], bufferViews = [], animations = [] } = whole;
  const kept = new Map<number, number>();
  const keep = (index: number): number => kept.get(index) ?? kept.set(index, kept.size).size - 1;
  const keepIfAny = (index: number | undefined): number | undefined => (index === undefined ? index : keep(index));
  const keepAll = (named: Record<string, number>): Record<string, number> =>
    Object.fromEntries(Object.entries(named).map(([name, index]) => [name, keep(index)]));

  const meshes = whole.meshes?.map((mesh) => ({
    ...mesh,
    primitives: mesh.primitives.map((primitive) => ({
      ...primitive,
      indices: keepIfAny(primitive.indices),
      attributes: keepAll(primitive.attributes),
      targets: primitive.targets?.map(keepAll),
    })),
  }));
  const skins = whole.skins?.map((skin) => ({ ...skin, inverseBindMatrices: keepIfAny(skin.inverseBindMatrices) }));
  const nodes = whole.nodes?.map((node) => {
    const copies = node.extensions?.EXT_mesh_gpu_instancing as { attributes: Record<string, number> } | undefined;
    return copies
      ? { ...node, extensions: { EXT_mesh_gpu_instancing: { attributes: keepAll(copies.attributes) } } }
      : node;
  });
  const isPlain = ({ componentType, sparse, bufferView = -1 }: GLTF.IAccessor): boolean => {
    const view = bufferViews[bufferView] as GLTF.IBufferView | undefined;
    return componentType === FLOAT && !sparse && view !== undefined && !view.byteStride && !view.extensions;
  };
  for (const { input, output } of animations.flatMap(({ samplers }) => samplers))
    for (const index of [input, output]) if (accessors[index] && !isPlain(accessors[index])) keep(index);

  return {
    json: {
      ...whole,
      meshes,
      skins,
      nodes,
      animations: [],
      accessors: [...kept.keys()].map((index) => accessors[index]),
    },
    keysIn(document, buffers) {
      const unpacked = document.getRoot().listAccessors();
      const known = new Map<number, Float32Array>();
      const read = (index: number): Float32Array => {
        const place = kept.get(index);
        if (place !== undefined) return floatsOf(unpacked[place]);
        const { bufferView = -1, byteOffset = 0, count, type } = accessors[index];
        const view = bufferViews[bufferView];
        const start = (view.byteOffset ?? 0) + byteOffset;
        const length = count * Accessor.getElementSize(type) * Float32Array.BYTES_PER_ELEMENT;
        return new Float32Array(Uint8Array.from(buffers[view.buffer].subarray(start, start + length)).buffer);
      };
      return (index) => {
        if (!accessors[index]) return null;
        const values = known.get(index) ?? read(index);
        known.set(index, values);
        return values;
      };
    },
  };
}
