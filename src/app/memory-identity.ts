const KEY = 'animus.visitor';

let known: string | undefined;

/** What creatures call this browser's visitor. It is made by chance, and is the same in every tab and after a reload. */
export function visitorId(): string {
  return (known ??= keptId());
}

function keptId(): string {
  const digits = Array.from(crypto.getRandomValues(new Uint8Array(6)), (byte) => byte.toString(16).padStart(2, '0'));
  const fresh = `visitor-${digits.join('')}`;
  try {
    const kept = localStorage.getItem(KEY);
    if (kept !== null && /^[\w-]{1,32}$/.test(kept)) return kept;
    localStorage.setItem(KEY, fresh);
  } catch {
    // Storage is blocked, which the memory panel reports. The name lasts for this visit.
  }
  return fresh;
}
