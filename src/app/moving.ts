// Between the host's world and one's own. They are two addresses, so that Back and Reload do as people expect.
import { showNotice } from './page.ts';

const NOTE_KEY = 'animus.arrival';

function addressOf(world: 'own' | 'shared'): string {
  const query = location.search
    .slice(1)
    .split('&')
    .filter((part) => part !== '' && !/^(alone|paused|seed)(=|$)/.test(part));
  if (world === 'own') query.push('alone');
  return location.pathname + (query.length > 0 ? `?${query.join('&')}` : '');
}

/** On a host, shows the ways to the world that the page is not in. */
export function showWaysOut(world: 'own' | 'shared'): void {
  document.body.dataset.world = world;
  for (const link of document.querySelectorAll<HTMLAnchorElement>('a[data-to]'))
    link.href = addressOf(link.dataset.to === 'own' ? 'own' : 'shared');
}

/** `note` is said on arriving there. */
export function moveToOwnWorld(note: string): void {
  sessionStorage.setItem(NOTE_KEY, note);
  location.assign(addressOf('own'));
}

export function sayArrivalNote(): void {
  try {
    const note = sessionStorage.getItem(NOTE_KEY);
    sessionStorage.removeItem(NOTE_KEY);
    if (note) showNotice(note);
  } catch {
    // Storage is blocked, so no note was left.
  }
}
