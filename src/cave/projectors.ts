import type { Alignment } from './alignment.ts';
import type { StereoMode, Viewport, Wall } from './cave-schema.ts';
import { viewportKey, type Calibration, type Layout } from './layout.ts';

/** One viewport, with all that decides what its projector throws. */
export interface Projector {
  key: string;
  window: string;
  /** Among its window's viewports, from 0. */
  index: number;
  viewport: Viewport;
  wall: Wall;
  /** The calibration's, or else the file's. */
  alignment: Alignment;
}

export function projectorsOf(
  { walls, windows }: Pick<Layout, 'walls' | 'windows'>,
  calibration: Calibration,
): Projector[] {
  return windows.flatMap(({ name: window, viewports }) =>
    viewports.flatMap((viewport, index) => {
      const key = viewportKey(window, index);
      const wall = walls.find(({ name }) => name === viewport.wall);
      return wall ? [{ key, window, index, viewport, wall, alignment: calibration[key] ?? viewport.alignment }] : [];
    }),
  );
}

export type Eye = 'left' | 'right' | 'centre';

/** Whose pictures a viewport shows: first the one in the left half, the top, the even lines or the red. */
export function eyesOf({ stereo, swapEyes }: Pick<Viewport, 'stereo' | 'swapEyes'>): Eye[] {
  const [first, second]: Eye[] = swapEyes ? ['right', 'left'] : ['left', 'right'];
  if (stereo === 'mono') return ['centre'];
  return stereo === 'left' ? [first] : stereo === 'right' ? [second] : [first, second];
}

/** In whole pixels, from the window's lower left corner. */
export type Area = [x: number, y: number, width: number, height: number];

/** Where a viewport's picture goes: two areas if its eyes lie side by side or one above the other, and else one. */
export function areasOf({ rect, stereo }: Pick<Viewport, 'rect' | 'stereo'>, width: number, height: number): Area[] {
  const [left, top, wide, high] = rect;
  return (HALVES[stereo] ?? [[0, 0, 1, 1]]).map(([x0, y0, x1, y1]) => {
    // Edges are rounded, and not sizes, so that neighbours share theirs.
    const [from, to] = [x0, x1].map((x) => Math.round((left + x * wide) * width));
    const [upper, lower] = [y0, y1].map((y) => Math.round((top + y * high) * height));
    return [from, height - lower, Math.max(1, to - from), Math.max(1, lower - upper)];
  });
}

/** Left, top, right and bottom. */
const HALVES: Partial<Record<StereoMode, number[][]>> = {
  'side-by-side': [
    [0, 0, 0.5, 1],
    [0.5, 0, 1, 1],
  ],
  'top-bottom': [
    [0, 0, 1, 0.5],
    [0, 0.5, 1, 1],
  ],
};
