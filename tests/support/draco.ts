import { WebIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder } from 'meshoptimizer/decoder';

/** The glTF library's own reader and writer for Draco, which the product does not use. */
export async function dracoIo() {
  await MeshoptDecoder.ready;
  return new WebIO().registerExtensions(ALL_EXTENSIONS).registerDependencies({
    'draco3d.encoder': await draco.createEncoderModule(),
    'draco3d.decoder': await draco.createDecoderModule(),
    'meshopt.decoder': MeshoptDecoder,
  });
}

export function withDraco(document, options = {}) {
  document.createExtension(KHRDracoMeshCompression).setRequired(true).setEncoderOptions(options);
  return document;
}

/** A Draco file as a document that no longer uses it. */
export async function unpacked(io, bytes) {
  const document = await io.readBinary(bytes);
  document.disposeExtension(KHRDracoMeshCompression.EXTENSION_NAME);
  return document;
}
