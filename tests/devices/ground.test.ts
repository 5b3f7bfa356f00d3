import fc from 'fast-check';
import { BoxGeometry, Matrix4, Mesh, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Ground } from '../../src/devices/ground.ts';
import { Reach } from '../../src/devices/reach.ts';
import { aimTeleport } from '../../src/devices/teleport.ts';

function box([x0, x1], [y0, y1], [z0, z1]) {
  const mesh = new Mesh(new BoxGeometry(x1 - x0, y1 - y0, z1 - z0));
  mesh.position.set((x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2);
  mesh.updateMatrixWorld();
  return mesh;
}

// A floor that a thin wall cuts in two, with a screen, a terrace and a table on the near side.
const ground = new Ground([
  box([-5, 5], [-0.2, 0], [-5, 5]),
  box([-5, 5], [0, 2.5], [-3.02, -3]),
  box([-3, -1], [0, 2.5], [0, 0.2]),
  box([3, 5], [0, 0.15], [-3, 5]),
  box([0.5, 1.5], [0, 0.6], [2.5, 3.5]),
]);

function walked(from, dx, dz) {
  const feet = new Vector3(...from);
  ground.walk(feet, dx, dz);
  return feet;
}

describe('walking', () => {
  it('slides along a wall without losing its way along it', () => {
    const feet = walked([0, 0, -2], 2, -4);
    expect(feet.x).toBeCloseTo(2, 1);
    expect(feet.z).toBeCloseTo(-2.75, 2);
  });

  it('goes up and down a step, but not onto a table', () => {
    expect(walked([2, 0, 0], 2, 0).y).toBeCloseTo(0.15);
    expect(walked([4, 0.15, 0], -2, 0).y).toBeCloseTo(0);
    expect(walked([1, 0, 1], 0, 2).z).toBeLessThan(2.3);
  });

  it('follows an open edge, and lets someone beyond it come back', () => {
    const feet = walked([-3, 0, 4], 2, 3);
    expect(feet.x).toBeCloseTo(-1);
    expect(feet.z).toBeLessThanOrEqual(5);
    expect(walked([0, 0, 7], 0, -3).z).toBeCloseTo(4);
  });

  it('is free in a scene with nothing solid', () => {
    const feet = new Vector3();
    new Ground([]).walk(feet, 1, 0);
    expect(feet.x).toBeCloseTo(1);
  });

  it('never ends in a wall, through one or off the floor, however long the strides', () => {
    const stride = fc.double({ min: -6, max: 6, noNaN: true });
    fc.assert(
      fc.property(fc.array(fc.tuple(stride, stride), { minLength: 5 }), (strides) => {
        const feet = new Vector3(0, 0, 1);
        for (const [dx, dz] of strides) {
          ground.walk(feet, dx, dz);
          expect(ground.hasRoomAt(feet)).toBe(true);
          expect(feet.z).toBeGreaterThan(-3);
          expect(feet.y).toBeCloseTo(feet.x > 3 ? 0.15 : 0);
          expect(Math.max(Math.abs(feet.x), Math.abs(feet.z))).toBeLessThanOrEqual(5 + 1e-6);
        }
      }),
      { seed: 1, numRuns: 40 },
    );
  });
});

describe('teleporting', () => {
  const newReach = () => new Reach(ground, new Vector3(0, 0, 1));

  it.each([
    ['the terrace', [4, 0.15, -1], true],
    ['the floor behind the screen', [-2, 0, -1], true],
    ['the table', [1, 0.6, 3], false],
    ['the top of the screen', [-2, 2.5, 0.1], false],
    ['the floor beyond the wall', [0, 0, -4], false],
    ['the foot of the wall', [0, 0, -2.9], false],
  ])('to %s at %j: %s', (_name, point, allowed) => {
    const reach = newReach();
    const answers = Array.from({ length: 60 }, () => reach.includes(new Vector3(...point)));
    expect(answers.slice(2)).toEqual(answers.slice(2).map(() => allowed));
  });

  const aim = (from, pitch) => aimTeleport(new Matrix4().makeRotationX(pitch).setPosition(...from), ground, newReach());

  it('lands where the arc meets the floor, further off for a higher aim', () => {
    const [near, far] = [aim([0, 1.2, 4], -0.5), aim([0, 1.2, 4], 0.3)];
    expect(near.landing.y).toBeCloseTo(0);
    expect(near.arc.at(-1)).toEqual(near.landing);
    expect(far.landing.z).toBeLessThan(near.landing.z - 2);
  });

  it('has nowhere to land when the arc meets a wall or nothing', () => {
    const atWall = aim([0, 1.2, -1], 0.2);
    expect(atWall.arc.at(-1).z).toBeCloseTo(-3);
    expect(atWall.landing).toBeNull();
    expect(aim([0, 1.2, 4], Math.PI).landing).toBeNull();
  });
});
