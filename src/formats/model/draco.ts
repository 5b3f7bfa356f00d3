import type { TypedArray } from '@gltf-transform/core';
import type { DecoderModule } from 'draco3dgltf';
import { FEWER_TRIANGLES } from './check-layout.ts';
import { dracoSize } from './draco-size.ts';
import { MODEL_LIMITS } from './limits.ts';
import { refusePast, type Refuse } from './refusal.ts';

export const DRACO = 'KHR_draco_mesh_compression';
const WITHOUT_DRACO = 'Export it again, with Compression switched off if it happens again.';
/** A bundler copies the decoder beside the page and puts its address here. In Node it finds itself. */
const BUNDLED_DECODER = new URL('draco3dgltf/draco_decoder_gltf.wasm', import.meta.url);
const DATA_TYPES = {
  Int8Array: [Int8Array, 'DT_INT8'],
  Uint8Array: [Uint8Array, 'DT_UINT8'],
  Int16Array: [Int16Array, 'DT_INT16'],
  Uint16Array: [Uint16Array, 'DT_UINT16'],
  Uint32Array: [Uint32Array, 'DT_UINT32'],
  Float32Array: [Float32Array, 'DT_FLOAT32'],
} as const;

export interface DracoMesh {
  indices: Uint32Array<ArrayBuffer>;
  attributes: Record<string, { values: TypedArray; size: number }>;
}

/** `ids` are Draco's numbers for the attributes, and `types` name the typed arrays to give them in. */
export type UnpackMesh = (bytes: Uint8Array, ids: Record<string, number>, types: Record<string, string>) => DracoMesh;

/**
 * Unpacks the meshes of one file, holding what they really contain to the limits, whatever the file declares.
 * A decoder's memory never shrinks, so each file has its own.
 */
export async function startDraco(mostTriangles: number, refuse: Refuse): Promise<UnpackMesh> {
  const draco = await loadDecoder().catch(() =>
    refuse(
      DRACO,
      'It is compressed with Draco, and the decoder did not load.',
      'Copy the whole site to the server, or export with Compression switched off.',
    ),
  );
  const damaged = (): never => refuse(DRACO, 'A compressed mesh is damaged.', WITHOUT_DRACO);
  const refusePastBytes = (count: number): void =>
    refusePast(refuse, 'bytes once unpacked', count, MODEL_LIMITS.unpackedBytes, 'Use a lighter mesh.');
  let [triangles, unpacked] = [0, 0];

  return (bytes, ids, types) => {
    const size = dracoSize(bytes) ?? damaged();
    triangles += size.triangles;
    refusePast(refuse, 'triangles', triangles, mostTriangles, FEWER_TRIANGLES);
    refusePastBytes(unpacked + 12 * size.vertices);

    const [decoder, buffer, mesh] = [new draco.Decoder(), new draco.DecoderBuffer(), new draco.Mesh()];
    buffer.Init(new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length), bytes.length);
    if (!decoder.DecodeBufferToMesh(buffer, mesh).ok()) damaged();
    const copyOut = (length: number, write: (length: number, at: number) => void): ArrayBuffer => {
      refusePastBytes((unpacked += length));
      const at = draco._malloc(length);
      write(length, at);
      const copy = draco.HEAPU8.slice(at, at + length);
      draco._free(at);
      return copy.buffer;
    };

    const corners = copyOut(12 * mesh.num_faces(), (length, at) => decoder.GetTrianglesUInt32Array(mesh, length, at));
    const attributes: DracoMesh['attributes'] = {};
    for (const [name, id] of Object.entries(ids)) {
      const attribute = decoder.GetAttributeByUniqueId(mesh, id);
      if (!(attribute as { ptr?: number }).ptr) damaged();
      const [Values, type] = DATA_TYPES[types[name] as keyof typeof DATA_TYPES] ?? damaged();
      const size = attribute.num_components();
      const values = copyOut(mesh.num_points() * size * Values.BYTES_PER_ELEMENT, (length, at) =>
        decoder.GetAttributeDataArrayForAllPoints(mesh, attribute, draco[type], length, at),
      );
      attributes[name] = { values: new Values(values), size };
    }
    for (const made of [mesh, buffer, decoder]) draco.destroy(made);
    return { indices: new Uint32Array(corners), attributes };
  };
}

async function loadDecoder(): Promise<DecoderModule> {
  const { createDecoderModule } = await import('draco3dgltf');
  return createDecoderModule(BUNDLED_DECODER.protocol === 'file:' ? {} : { locateFile: () => BUNDLED_DECODER.href });
}
