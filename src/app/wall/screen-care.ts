// What a projector's window needs of the browser. Each is missing or refused somewhere, and a wall goes on without it.

/** The browser lets go of the lock whenever the page is hidden. */
export function keepAwake(onRefusal: (reason: string) => void): void {
  const ask = (): void => {
    if (document.hidden) return;
    if (!('wakeLock' in navigator)) return onRefusal('The screen may sleep: a wake lock needs HTTPS or localhost.');
    navigator.wakeLock
      .request('screen')
      .catch(() => onRefusal('The screen may sleep: the browser refused a wake lock.'));
  };
  document.addEventListener('visibilitychange', ask);
  ask();
}

/** A kiosk fills its screen without the Fullscreen API. */
export function fillsItsScreen(): boolean {
  const isAsLarge = innerWidth >= screen.width - 1 && innerHeight >= screen.height - 1;
  return isAsLarge || document.fullscreenElement !== null || matchMedia('(display-mode: fullscreen)').matches;
}

export function fillScreen(): Promise<void> {
  return document.documentElement.requestFullscreen({ navigationUI: 'hide' });
}

/** True where a policy lets this address go fullscreen with no click. */
export async function mayFillUnasked(): Promise<boolean> {
  const wish = { name: 'fullscreen', allowWithoutGesture: true } as unknown as PermissionDescriptor;
  // Browsers that know no such permission reject.
  const status = await navigator.permissions.query(wish).catch(() => null);
  return status?.state === 'granted';
}

/** Gives the pixels that the screen really has under an element. Rounded CSS sizes would blur interleaved stereo. */
export function watchDevicePixels(element: Element, onSize: (width: number, height: number) => void): void {
  const isExact = 'devicePixelContentBoxSize' in ResizeObserverEntry.prototype;
  new ResizeObserver(([entry]) => {
    const [{ inlineSize, blockSize }] = isExact ? entry.devicePixelContentBoxSize : entry.contentBoxSize;
    const [width, height] = [inlineSize, blockSize].map((size) => Math.round(size * (isExact ? 1 : devicePixelRatio)));
    onSize(Math.max(1, width), Math.max(1, height));
  }).observe(element, { box: isExact ? 'device-pixel-content-box' : 'content-box' });
}
