import { randomToken } from '../../link/random-token.ts';

const KEY = 'animus.visitor';

let known: string | undefined;

/** What creatures call this browser's owner. It is made by chance, and is the same in every tab and after a reload. */
export function visitorId(): string {
  return (known ??= keptId());
}

export const freshId = (): string => `visitor-${randomToken(6)}`;

function keptId(): string {
  const fresh = freshId();
  try {
    const kept = localStorage.getItem(KEY);
    if (kept !== null && /^[\w-]{1,32}$/.test(kept)) return kept;
    localStorage.setItem(KEY, fresh);
  } catch {
    // Storage is blocked, which the memory panel reports. The name lasts for this visit.
  }
  return fresh;
}

/** An exported memory calls its visitor this, and a browser that imports it reads that as its own visitor. */
export const PORTABLE_ID = 'the-visitor';

/** In the text of a memory. */
export const renameVisitor = (json: string, from: string, to: string): string =>
  json.replaceAll(JSON.stringify(from), () => JSON.stringify(to));

export const toPortable = (json: string): string => renameVisitor(json, visitorId(), PORTABLE_ID);
export const fromPortable = (json: string): string => renameVisitor(json, PORTABLE_ID, visitorId());
