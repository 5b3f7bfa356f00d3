const HEADER_BYTES = 11;
const MESH = 1;
const SEQUENTIAL = 0;
const HAS_METADATA = 0x80;

/**
 * What the start of a Draco stream says that it holds, or null if it is no mesh of version 2.2, the one that glTF uses.
 * A few bytes can unpack to gigabytes, and the decoder tells the size only afterwards.
 */
export function dracoSize(bytes: Uint8Array): { triangles: number; vertices: number } | null {
  const [major, minor, kind, method, , flags] = bytes.subarray(5, HEADER_BYTES);
  if (String.fromCharCode(...bytes.subarray(0, 5)) !== 'DRACO' || major !== 2 || minor !== 2 || kind !== MESH)
    return null;

  let at = HEADER_BYTES;
  const number = (): number => {
    let value = 0;
    for (let scale = 1; at < bytes.length; scale *= 128) {
      value += (bytes[at] % 128) * scale;
      if (bytes[at++] < 128) return value;
    }
    return NaN;
  };
  const skipName = (): void => void (at += 1 + bytes[at]);
  const skipMetadata = (): void => {
    for (let entries = number(); entries > 0 && at < bytes.length; entries--) {
      skipName();
      const length = number();
      at += length;
    }
    for (let nested = number(); nested > 0 && at < bytes.length; nested--) {
      skipName();
      skipMetadata();
    }
  };

  if (flags & HAS_METADATA) {
    for (let attributes = number(); attributes > 0 && at < bytes.length; attributes--) {
      number();
      skipMetadata();
    }
    skipMetadata();
  }
  // The other method, Edgebreaker, starts with a byte for its variant, and gives the vertices first.
  if (method !== SEQUENTIAL) at++;
  const [first, second] = [number(), number()];
  if (Number.isNaN(first + second)) return null;
  return method === SEQUENTIAL ? { triangles: first, vertices: second } : { triangles: second, vertices: first };
}
