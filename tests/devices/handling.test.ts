import fc from 'fast-check';
import { BoxGeometry, Mesh, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { thingSchema } from '../../src/contracts/things.ts';
import { gapToHide, SHOVING_SPEED } from '../../src/contracts/touch.ts';
import { FlatArm } from '../../src/devices/flat-arm.ts';
import { Ground } from '../../src/devices/ground.ts';
import { Handling } from '../../src/devices/handling.ts';
import { lob } from '../../src/devices/lob.ts';
import { Surroundings } from '../../src/devices/surroundings.ts';
import { Trail } from '../../src/devices/trail.ts';

const fruit = thingSchema.parse({ id: 'fruit', position: [0, 0, 0], loose: {} });
const hide = {
  spine: [
    [0, 0.5, -0.4],
    [0, 0.5, 0.2],
    [0, 0.8, 0.5],
  ],
  radius: 0.25,
};
const number = (min, max) => fc.double({ min, max, noNaN: true });
const point = (reach) =>
  fc.tuple(number(-reach, reach), number(0, 2), number(-reach, reach)).map((xyz) => new Vector3(...xyz));

function surroundings() {
  const made = new Surroundings([fruit], new Ground([new Mesh(new BoxGeometry(20, 0.01, 20))]));
  const show = (step, holder = null) => {
    const props = [{ id: 'fruit', position: [0, 0, 0], size: 1, holder }];
    const snapshot = { step, props, creatures: [{ id: 'beast', head: hide.spine[2], hide }] };
    made.update({ from: snapshot, to: snapshot, u: 0 });
  };
  show(0);
  return { made, show };
}

describe('a hand that has grabbed', () => {
  function grabbed() {
    const { made, show } = surroundings();
    const handling = new Handling('ana', made);
    handling.use('left', fruit);
    return (step, holder) => (show(step, holder), handling.heldIn('left')?.id);
  }

  it('holds at once, and is empty when a creature has taken the thing', () => {
    const heldAt = grabbed();
    const holders = [null, { visitor: 'ana', hand: 'left' }, { creature: 'beast' }];
    expect(holders.map((holder, step) => heldAt(step, holder))).toEqual(['fruit', 'fruit', undefined]);
  });

  it('is empty within a second if another visitor was quicker', () => {
    expect(grabbed()(30, { visitor: 'ben', hand: 'left' })).toBeUndefined();
  });
});

it('a lob rises, and comes down where it was aimed', () => {
  const landsOnTarget = fc.property(point(6), point(6), (from, to) => {
    const velocity = lob(from, to);
    const seconds = (velocity.y + Math.sqrt(velocity.y ** 2 + 2 * 9.8 * (from.y - to.y))) / 9.8;
    expect(velocity.y).toBeGreaterThan(1.5);
    expect(from.clone().addScaledVector(velocity, seconds).setY(to.y).distanceTo(to)).toBeLessThan(1e-6);
  });
  fc.assert(landsOnTarget, { seed: 1 });
});

it("however the pointer and the visitor dash about, a flat screen's hand meets a creature gently", () => {
  let meetings = 0;
  const dashes = fc.array(fc.tuple(point(1.5), point(0.5), fc.boolean()), { minLength: 4, maxLength: 8 });
  const isGentle = fc.property(dashes, number(1 / 144, 1 / 4), (moves, dt) => {
    const arm = new FlatArm(surroundings().made);
    for (const [head, wanted, far] of moves)
      for (let seconds = 0; seconds < 1; seconds += dt) {
        const before = arm.position?.clone();
        const after = arm.follow(far ? head : wanted, head, 8, dt);
        if (!before || gapToHide(hide, after.toArray()) > 0) continue;
        meetings++;
        expect(after.distanceTo(before) / dt).toBeLessThan(SHOVING_SPEED);
      }
  });
  fc.assert(isGentle, { seed: 1, numRuns: 60 });
  expect(meetings).toBeGreaterThan(100);
});

it.each([10, 72, 120])(
  'at %i Hz a throw has the speed of the end of the swing, though the tracker trembles',
  (hertz) => {
    const trail = new Trail();
    for (let frame = 0; frame <= hertz; frame++) {
      const seconds = frame / hertz;
      trail.add(new Vector3(5 * Math.max(0, seconds - 0.8) + 0.005 * (-1) ** frame, 0, 0), seconds);
    }
    expect(Math.abs(trail.velocity.x - 5)).toBeLessThan(0.15);
  },
);
