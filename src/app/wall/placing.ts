import type { CaveWindow } from '../../cave/cave-schema.ts';

/** On the desktop, in its pixels. */
export interface Area {
  left: number;
  top: number;
  width: number;
  height: number;
}

/**
 * Where each of a machine's windows goes, or null for one whose screen is not there. Screens count from the left, and
 * then from the top. A window that names no place takes the next screen that no other names.
 */
export function placeWindows(
  windows: readonly Pick<CaveWindow, 'screen' | 'bounds'>[],
  screens: readonly Area[],
): (Area | null)[] {
  const ordered = screens.toSorted((a, b) => a.left - b.left || a.top - b.top);
  const free = ordered.filter((_, index) => !windows.some(({ screen, bounds }) => !bounds && screen === index + 1));
  return windows.map(({ screen, bounds }) => {
    if (bounds) return { left: bounds[0], top: bounds[1], width: bounds[2], height: bounds[3] };
    return (screen === undefined ? free.shift() : ordered.at(screen - 1)) ?? null;
  });
}
