import type { StereoMode, Viewport } from '../../cave/cave-schema.ts';

const STEREO_WORDS: Record<StereoMode, string> = {
  mono: '',
  left: 'left eye',
  right: 'right eye',
  'side-by-side': 'side by side',
  'top-bottom': 'top and bottom',
  rows: 'interlaced rows',
  columns: 'interlaced columns',
  checkerboard: 'checkerboard',
  anaglyph: 'anaglyph',
};

/** Such as "front, side by side, eyes swapped". */
export function describeViewport({ wall, stereo, swapEyes }: Viewport): string {
  return [wall, STEREO_WORDS[stereo], swapEyes && stereo !== 'mono' ? 'eyes swapped' : ''].filter(Boolean).join(', ');
}
