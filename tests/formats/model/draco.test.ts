import { KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { expect, it } from 'vitest';
import { dracoSize } from '../../../src/formats/model/draco-size.ts';
import { readModel } from '../../../src/formats/model/read-model.ts';
import { readSolids } from '../../../src/formats/model/read-solids.ts';
import { dracoIo, unpacked, withDraco } from '../../support/draco.ts';
import { buildToy, memoryFiles, toGlb } from '../../support/toy-model.ts';

const io = await dracoIo();
const { EDGEBREAKER, SEQUENTIAL } = KHRDracoMeshCompression.EncoderMethod;
const packedToy = (method = EDGEBREAKER) => withDraco(buildToy({ segments: 8 }), { method });

async function readEdited(edit) {
  const { json, resources } = await io.writeJSON(packedToy(), { basename: 'toy' });
  const { bufferView } = json.meshes.at(-1).primitives[0].extensions.KHR_draco_mesh_compression;
  const { byteOffset = 0, byteLength } = json.bufferViews[bufferView];
  edit(json, resources['toy.bin'].subarray(byteOffset, byteOffset + byteLength));
  return readModel(memoryFiles({ ...resources, 'toy.gltf': Buffer.from(JSON.stringify(json)) }), 'toy.gltf');
}

it.for([EDGEBREAKER, SEQUENTIAL])(
  'unpacks method %i to what the glTF library does, skins and morphs too',
  async (method) => {
    const packed = await io.writeBinary(packedToy(method));
    const files = memoryFiles({ packed, plain: await toGlb(await unpacked(io, packed)) });
    expect((await readModel(files, 'packed')).parts).toEqual((await readModel(files, 'plain')).parts);
    expect(await readSolids(files, 'packed')).toEqual(await readSolids(files, 'plain'));
  },
);

it('refuses a stream that holds more triangles than the file declares, before it is unpacked', async () => {
  // Eight vertices and 2²¹ triangles. What follows is no longer a mesh, so the decoder would call it damaged.
  const swollen = readEdited((_, stream) => stream.set([8, 0x80, 0x80, 0x80, 0x01], 12));
  await expect(swollen).rejects.toThrow(/It has 2,097,\d+ triangles, and the limit is 500,000/);
});

it('counts what each object really shows, whatever the file declares', async () => {
  const crowded = async () => {
    const { json, resources } = await io.writeJSON(withDraco(buildToy({ segments: 24 })), { basename: 'toy' });
    const { mesh } = json.nodes.find(({ name }) => name === 'Rear');
    json.accessors[json.meshes[mesh].primitives[0].indices].count = 3;
    json.nodes.push(...Array(500).fill({ mesh }));
    return readModel(memoryFiles({ ...resources, 'toy.gltf': Buffer.from(JSON.stringify(json)) }), 'toy.gltf');
  };
  await expect(crowded()).rejects.toThrow('triangles, and the limit is 500,000');
});

it('says when a stream is damaged', async () => {
  for (const from of [0, 20])
    await expect(readEdited((_, stream) => stream.fill(0xff, from))).rejects.toThrow('A compressed mesh is damaged.');
});

it('finds the size of a stream behind its metadata', async () => {
  const module = await draco.createEncoderModule();
  const [builder, mesh, metadata] = [new module.MeshBuilder(), new module.Mesh(), new module.Metadata()];
  builder.AddFacesToMesh(mesh, 2, Uint32Array.of(0, 1, 2, 2, 1, 3));
  builder.AddFloatAttributeToMesh(mesh, module.POSITION, 4, 3, Float32Array.of(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0));
  new module.MetadataBuilder().AddStringEntry(metadata, 'name', 'a square');
  builder.AddMetadataToMesh(mesh, metadata);
  builder.SetMetadataForAttribute(mesh, 0, metadata);
  const encoded = new module.DracoInt8Array();
  const length = new module.Encoder().EncodeMeshToDracoBuffer(mesh, encoded);
  const stream = Uint8Array.from({ length }, (_, i) => encoded.GetValue(i));
  expect(Buffer.from(stream).includes('a square')).toBe(true);
  expect(dracoSize(stream)).toEqual({ triangles: 2, vertices: 4 });
});
