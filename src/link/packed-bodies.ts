// Bodies are megabytes, and would hold up the head's pose if they shared its socket. So the socket carries a list of
// parts, each named by its hash, and a page fetches those that it lacks. A display is sent the simulation's own rigs:
// compiling them again in another engine could give other numbers.
import { decode, encode, ExtensionCodec } from '@msgpack/msgpack';
import { createPosedBody } from '../expression/posed-body.ts';
import type { Rig } from '../expression/rig.ts';
import type { Bodies } from '../simulation/messages.ts';

export interface PackedBodies extends Omit<Bodies, 'rigs' | 'files'> {
  /** For each creature, the hash of its rig. */
  rigs: string[];
  files: [path: string, hash: string][];
}

/** By hash. */
export type Parts = Map<string, Uint8Array<ArrayBuffer>>;

const extensionCodec = new ExtensionCodec();
const EXACT = { extensionCodec, ignoreUndefined: true };
extensionCodec.register({
  type: 0,
  encode: (value) => (value instanceof Map ? encode([...value], EXACT) : null),
  decode: (bytes) => new Map(decode(bytes, EXACT) as [unknown, unknown][]),
});
[Float32Array, Float64Array, Int32Array, Uint32Array, Int16Array, Uint16Array].forEach((Kind, index) =>
  extensionCodec.register({
    type: index + 1,
    encode: (value) =>
      value instanceof Kind ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : null,
    // A copy, since the bytes are not aligned.
    decode: (bytes) => new Kind(new Uint8Array(bytes).buffer),
  }),
);

export function packBodies(
  { rigs, files, ...rest }: Bodies,
  hashOf: (bytes: Uint8Array) => string,
): { packed: PackedBodies; parts: Parts } {
  const parts: Parts = new Map();
  const add = (bytes: Uint8Array<ArrayBuffer>): string => {
    const hash = hashOf(bytes);
    parts.set(hash, bytes);
    return hash;
  };
  const hashes = new Map([...new Set(rigs)].map((rig) => [rig, add(encode({ ...rig, scratch: null }, EXACT).slice())]));
  const packed: PackedBodies = {
    ...rest,
    rigs: rigs.map((rig) => hashes.get(rig) as string),
    files: [...files].map(([path, bytes]) => [path, add(bytes)]),
  };
  return { packed, parts };
}

export const hashesIn = ({ rigs, files }: PackedBodies): string[] => [
  ...new Set([...rigs, ...files.map(([, hash]) => hash)]),
];

/** `parts` has every one of `hashesIn(packed)`, and is left as it is. */
export function unpackBodies({ rigs, files, ...rest }: PackedBodies, parts: Parts): Bodies {
  const part = (hash: string): Uint8Array<ArrayBuffer> => parts.get(hash) as Uint8Array<ArrayBuffer>;
  const byHash = new Map([...new Set(rigs)].map((hash) => [hash, unpackRig(part(hash))]));
  return {
    ...rest,
    rigs: rigs.map((hash) => byHash.get(hash) as Rig),
    files: new Map(files.map(([path, hash]) => [path, part(hash).slice()])),
  };
}

function unpackRig(bytes: Uint8Array): Rig {
  const rig = decode(bytes, EXACT) as Rig;
  return { ...rig, scratch: createPosedBody(rig) };
}
