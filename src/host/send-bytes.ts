import type { IncomingMessage, OutgoingHttpHeaders, ServerResponse } from 'node:http';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';

const packed = new WeakMap<Uint8Array, Promise<Buffer>>();

/** Answers 200, compressed if it is worth it and the request allows. The same bytes are compressed only once. */
export async function sendBytes(
  request: IncomingMessage,
  response: ServerResponse,
  bytes: Uint8Array,
  { headers, compress }: { headers: OutgoingHttpHeaders; compress: boolean },
): Promise<void> {
  const packs = compress && /\bgzip\b/.test(String(request.headers['accept-encoding']));
  if (packs && !packed.has(bytes)) packed.set(bytes, promisify(gzip)(bytes));
  const body = (packs && (await packed.get(bytes))) || bytes;
  const encoding = { Vary: 'Accept-Encoding', ...(packs && { 'Content-Encoding': 'gzip' }) };
  response.writeHead(200, { ...headers, ...encoding, 'Content-Length': body.length }).end(body);
}
