import { Vector2 } from 'three';

/**
 * Makes a round element a stick to walk with. The vector that it returns is kept up to date: x to the right and
 * y forward, at most 1 long. The element's `--x` and `--y` follow it, for its style to show.
 */
export function listenToThumbPad(pad: HTMLElement): Vector2 {
  const push = new Vector2();
  const set = (x: number, y: number): void => {
    push.set(x, y).clampLength(0, 1);
    pad.style.setProperty('--x', String(push.x));
    pad.style.setProperty('--y', String(-push.y));
  };
  const follow = ({ pointerId, clientX, clientY }: PointerEvent): void => {
    if (!pad.hasPointerCapture(pointerId)) return;
    const { left, top, width } = pad.getBoundingClientRect();
    const radius = width / 2;
    if (radius > 0) set((clientX - left) / radius - 1, 1 - (clientY - top) / radius);
  };
  pad.addEventListener('pointerdown', (event) => {
    pad.setPointerCapture(event.pointerId);
    follow(event);
  });
  pad.addEventListener('pointermove', follow);
  for (const type of ['pointerup', 'pointercancel', 'lostpointercapture']) pad.addEventListener(type, () => set(0, 0));
  return push;
}
