import { expect, it } from 'vitest';
import { chooseLevel } from '../../../src/stage/creatures/detail-levels.ts';

const levels = [0, 0.001, 0.005].map((errorMetres) => ({ errorMetres, triangles: [] }));

it('takes the lightest mesh that strays by under half a pixel', () => {
  expect([Infinity, 600, 400, 101, 50].map((pixels) => chooseLevel(levels, pixels, 2))).toEqual([0, 0, 1, 1, 2]);
});

it('does not flicker while a creature sways on the line between two levels', () => {
  let level = 1;
  const seen = [490, 510, 490, 510, 490].map((pixels) => (level = chooseLevel(levels, pixels, level)));
  expect(seen).toEqual([1, 0, 0, 0, 0]);
});
