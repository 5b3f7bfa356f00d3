import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import encode, { init } from '@jsquash/jpeg/encode.js';

// Left to itself, the encoder would fetch its WebAssembly as a page does.
const wasm = readFileSync(createRequire(import.meta.url).resolve('@jsquash/jpeg/codec/enc/mozjpeg_enc.wasm'));
await init({ wasmBinary: wasm });

export async function encodeJpeg(
  rgba: Uint8ClampedArray<ArrayBuffer>,
  width: number,
  quality: number,
): Promise<Uint8Array> {
  const image: ImageData = { data: rgba, width, height: rgba.length / 4 / width, colorSpace: 'srgb' };
  return new Uint8Array(await encode(image, { quality, progressive: false }));
}
