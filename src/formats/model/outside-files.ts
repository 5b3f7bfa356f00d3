import { BufferUtils } from '@gltf-transform/core';
import type { Files } from '../../contracts/files.ts';
import { MODEL_LIMITS } from './limits.ts';
import { refusePast, type Refuse, type Warn } from './refusal.ts';

const PACK_IT = 'or export as glTF Binary (.glb), which holds everything in one file.';

/** The path of a file in or below a folder, or null if `relative` could lead anywhere else. */
function pathWithin(folder: string, relative: string): string | null {
  const steps = relative.split(/[/\\]/).filter((step) => step !== '.');
  // A colon starts a drive or an address; an escape or a control character could turn into `..` further on.
  const leadsOut = (step: string): boolean => /^[. ]*$|:|%(2e|2f|5c|25)|\p{Cc}/iu.test(step);
  if (steps.length === 0 || steps.some(leadsOut)) return null;
  return [folder.replace(/\/$/, ''), ...steps].filter(Boolean).join('/');
}

/** The path of the file that a model in `folder` names by a URI. */
export function pathOfUri(folder: string, uri: string, place: string, refuse: Refuse): string {
  return (
    pathWithin(folder, unescapeUri(uri)) ??
    refuse(place, `It uses "${uri}", which is outside its folder.`, `Keep that file beside the model, ${PACK_IT}`)
  );
}

/** `ifMissing` is told of a file that is not there, which then reads as empty. By default it is a refusal. */
export type ReadUri = (uri: string, place: string, ifMissing?: Warn) => Promise<Uint8Array<ArrayBuffer>>;

/** Reads what a model's URIs name, each once, counting it all against the model's limit on bytes. */
export function uriReader(files: Files, modelPath: string, modelBytes: number, refuse: Refuse): ReadUri {
  const folder = modelPath.slice(0, modelPath.lastIndexOf('/') + 1);
  const known = new Map<string, Uint8Array<ArrayBuffer>>();
  let total = modelBytes;

  return async (uri, place, ifMissing = refuse) => {
    if (uri.startsWith('data:')) return Uint8Array.from(BufferUtils.createBufferFromDataURI(uri));
    const path = pathOfUri(folder, uri, place, refuse);
    const before = known.get(path);
    if (before) return before;
    const found = await files.read(path, MODEL_LIMITS.bytes, folder);
    if (!found)
      ifMissing(place, `It needs ${files.describe(path)}, which is missing.`, `Copy that file there, ${PACK_IT}`);
    const bytes = found ?? new Uint8Array();
    total += bytes.length;
    refusePast(refuse, 'bytes', total, MODEL_LIMITS.bytes, 'Use smaller textures or fewer clips.');
    known.set(path, bytes);
    return bytes;
  };
}

/** Some exporters leave a name such as `100%.png` unescaped. */
function unescapeUri(uri: string): string {
  try {
    return decodeURIComponent(uri);
  } catch {
    return uri;
  }
}
