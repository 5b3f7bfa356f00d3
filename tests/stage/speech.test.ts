import fc from 'fast-check';
import { expect, it } from 'vitest';
import { layOut } from '../../src/stage/speech/layout.ts';
import { wrap } from '../../src/stage/speech/picture.ts';

const VIEW = { x: 0.2, y: 0, halfWidth: 1, halfHeight: 0.56 };
const between = (min, max) => fc.double({ min, max, noNaN: true });
const apart = (a, b) =>
  Math.abs(a.x - b.x) >= a.halfWidth + b.halfWidth - 1e-9 || Math.abs(a.y - b.y) >= a.halfHeight + b.halfHeight - 1e-9;
const wishAt = (x, y, halfWidth = 0.2, halfHeight = 0.06) => ({
  face: { x, y, halfWidth: 0.07, halfHeight: 0.09 },
  halfWidth,
  halfHeight,
  before: null,
});

it('keeps up to three bubbles in view, and off each other and every face, wherever in view their speakers are', () => {
  const wish = fc.tuple(between(-0.8, 1.2), between(-0.56, 0.56), between(0.05, 0.23), between(0.03, 0.09));
  const property = fc.property(fc.array(wish, { minLength: 1, maxLength: 3 }), (drawn) => {
    const wishes = drawn.map((each) => wishAt(...each));
    layOut(wishes, VIEW, 0.012).forEach((box, i, boxes) => {
      expect(Math.abs(box.x - VIEW.x) + box.halfWidth).toBeLessThanOrEqual(VIEW.halfWidth + 1e-9);
      expect(Math.abs(box.y - VIEW.y) + box.halfHeight).toBeLessThanOrEqual(VIEW.halfHeight + 1e-9);
      expect([...boxes.slice(0, i), ...wishes.map(({ face }) => face)].every((other) => apart(box, other))).toBe(true);
    });
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});

it('puts a lone bubble straight over its speaker, and lets it go with one who is far out of view', () => {
  const [over] = layOut([wishAt(0, 0)], VIEW, 0.012);
  expect([over.x, over.y > 0.15]).toEqual([0, true]);
  expect(layOut([wishAt(4, 0)], VIEW, 0.012)[0].x).toBeGreaterThan(3);
});

it.each([
  ['one two three four five six', ['one two three', 'four five six']],
  ['first\nsecond', ['first', 'second']],
  ['x'.repeat(30), ['x'.repeat(16), 'x'.repeat(14)]],
  ['護照を見せてください。ありがとうございます。', ['護照を見せてください。', 'ありがとうございます。']],
])('wraps %j into even lines', (text, lines) => {
  expect(wrap(text, 20, ({ length }) => length)).toEqual(lines);
});
