const STORED_AS = 'animus.key';

/** For a browser whose storage is blocked, where the key lasts as long as the page. */
let taken: string | undefined;

/** Moves `#key=…` out of the address, where onlookers and bookmarks would get it, into storage. Gives what is stored. */
export function takeKey(): string | undefined {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const given = fragment.get('key')?.trim();
  if (given) {
    taken = given;
    fragment.delete('key');
    const address = new URL(location.href);
    address.hash = fragment.toString();
    history.replaceState(history.state, '', address);
  }
  try {
    if (given) localStorage.setItem(STORED_AS, given);
    return localStorage.getItem(STORED_AS) ?? undefined;
  } catch {
    return taken;
  }
}
