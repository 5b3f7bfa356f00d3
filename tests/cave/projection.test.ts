import fc from 'fast-check';
import { expect, it } from 'vitest';
import { eyeDistance, eyeInFront, offAxisFrustum, pointOnWall } from '../../src/cave/projection.ts';
import { seenOnWall, wallFrame } from '../../src/cave/projection.ts';

const LEFT = wallFrame({ lowerLeft: [-1.5, 0, 1.5], lowerRight: [-1.5, 0, -1.5], upperLeft: [-1.5, 2.5, 1.5] });
const between = (min, max) => fc.double({ min, max, noNaN: true });
const anywhere = fc.tuple(between(-4, 4), between(-1, 4), between(-4, 4));

it('has a frustum for any eye, and moves only one that is at the wall or behind it', () => {
  const property = fc.property(anywhere, (eye) => {
    const held = eyeInFront(LEFT, eye);
    expect(Object.values(offAxisFrustum(LEFT, held, 0.005, 100)).every(Number.isFinite)).toBe(true);
    expect(held[0]).toBeCloseTo(Math.max(eye[0], -1.49), 9);
    expect(Math.hypot(held[1] - eye[1], held[2] - eye[2])).toBe(0);
  });
  fc.assert(property, { seed: 1 });
});

it('shows a point on the wall in its own place to every eye', () => {
  const property = fc.property(anywhere, between(0, 1), between(0, 1), (eye, u, v) => {
    fc.pre(eyeDistance(LEFT, eye) > 0.01);
    const seen = seenOnWall(LEFT, eye, pointOnWall(LEFT, [u, v]));
    expect(Math.hypot(seen[0] - u, seen[1] - v)).toBeLessThan(1e-9);
  });
  fc.assert(property, { seed: 2 });
  expect(seenOnWall(LEFT, [0, 1, 0], [1, 1, 0]), 'a point behind the eye').toBeNull();
});
