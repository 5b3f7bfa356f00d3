// A page that is reloaded while its host is away becomes the browser's error page, where nothing tries again.

/** This page as the host would serve it now, or null if it does not. */
async function servedPage(): Promise<string | null> {
  try {
    const response = await fetch(location.href, { cache: 'no-store' });
    return response.ok ? await response.text() : null;
  } catch {
    return null;
  }
}

let isReloading = false;

/** Once, since a second reload would give up the first, and a slow host would never get to answer. */
function reload(): void {
  if (!isReloading) location.reload();
  isReloading = true;
}

export async function reloadWhenServed(): Promise<void> {
  if ((await servedPage()) !== null) reload();
}

/** A script's name changes with what it holds. */
export async function reloadIfOutdated(): Promise<void> {
  const script = document.querySelector('script[src]')?.getAttribute('src');
  if (script && (await servedPage())?.includes(script) === false) reload();
}
