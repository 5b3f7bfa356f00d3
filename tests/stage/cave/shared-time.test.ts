import fc from 'fast-check';
import { expect, it } from 'vitest';
import { SharedTime, TICK_MS, TRANSIT_MS } from '../../../src/stage/cave/shared-time.ts';

const STEP_MS = 1000 / 30;
const stepAt = (hostMs) => hostMs / STEP_MS;
const between = (min, max) => fc.double({ min, max, noNaN: true });
const sampleAt = (hostMs) => ({ hostMs, head: { position: [hostMs, 0, 0] } });

/** A wall that joined at `joinedMs`, and to which all takes `delayMs`, as it stands at `nowMs`. */
function wallAt(nowMs, { joinedMs, delayMs }, trackerMs = 7) {
  const time = new SharedTime();
  for (let step = Math.ceil(joinedMs / STEP_MS); step * STEP_MS + delayMs <= nowMs; step++) time.push({ step }, false);
  for (let n = Math.ceil(joinedMs / trackerMs); n * trackerMs + delayMs <= nowMs; n++)
    time.track(sampleAt(n * trackerMs));
  return time;
}

it('gives one instant, one past and one head to all frames of a tick, whenever their walls joined', () => {
  const wall = fc.record({ joinedMs: between(0, 1300), delayMs: between(0, TRANSIT_MS), phase: between(0.001, 0.999) });
  const property = fc.property(
    fc.integer({ min: 120, max: 200 }),
    between(2, 30),
    wall,
    wall,
    (tick, trackerMs, ...walls) => {
      const [one, other] = walls.map((each) => {
        const nowMs = (tick + each.phase) * TICK_MS + TRANSIT_MS;
        return wallAt(nowMs, each, trackerMs).sample(nowMs, stepAt);
      });
      expect(one).toEqual(other);
      expect(one.moment.step).toBeCloseTo(tick / 2 - 2, 9);
      expect(one.hostMs - one.tracking.hostMs, 'the age of the head').toBeLessThanOrEqual(trackerMs + 1e-9);
    },
  );
  fc.assert(property, { seed: 1 });
});

it('neither repeats nor skips a tick when frames fall on the very edge of one', () => {
  const time = wallAt(0, { joinedMs: 0, delayMs: 0 });
  const ticks = Array.from({ length: 60 }, (_, frame) => {
    const waver = 0.4 * Math.cos(frame * 2.4);
    return Math.round(time.sample(frame * TICK_MS + TRANSIT_MS + waver, stepAt).hostMs / TICK_MS);
  });
  expect(ticks).toEqual([...ticks.keys()]);
});

it('holds the newest snapshot when no more come, and shows a paused one with no past to fade from', () => {
  const time = wallAt(1010, { joinedMs: 0, delayMs: 0 });
  expect(time.sample(5000, stepAt).moment).toMatchObject({ step: 30, u: 0 });
  time.push({ step: 31, former: { edition: 0 } }, true);
  expect(time.sample(1040, stepAt).moment.past).toEqual([{ step: 31 }]);
});

it('follows a host whose clock and steps have begun anew', () => {
  const time = wallAt(9000, { joinedMs: 8000, delayMs: 0 });
  time.sample(9000, stepAt);
  time.track(sampleAt(20));
  time.dropSnapshots();
  expect(time.sample(100, stepAt)).toBeNull();
  time.push({ step: 3 }, false);
  expect(time.sample(100, stepAt)).toMatchObject({ moment: { step: 3 }, tracking: { hostMs: 20 } });
});
