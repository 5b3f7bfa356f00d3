import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DELAY_STEPS, Playback } from '../../src/stage/playback.ts';

const snapshot = (step) => ({ step, creatures: [], sounds: [] });

/** What a display samples over some seconds, when step n arrives at `arrival(n)`. */
function watch({ hertz = 90, seconds = 4, arrival = (step) => step / 30, draws = (now) => now >= 0 }) {
  const playback = new Playback();
  const frames = [];
  let next = 0;
  for (let now = 0; now < seconds; now += 1 / hertz) {
    for (; arrival(next) <= now; next++) playback.push(snapshot(next), false, arrival(next));
    const moment = draws(now) ? playback.sample(now) : null;
    if (moment) frames.push({ now, ...moment });
  }
  return frames;
}

/** Simulated seconds per real second, from frame to frame. */
const rates = (frames) => frames.slice(1).map((to, i) => (to.step - frames[i].step) / 30 / (to.now - frames[i].now));
const sounded = (frames) => frames.flatMap(({ reached }) => reached.map(({ step }) => step));

describe('playback', () => {
  it('has nothing to draw before the first snapshot', () => {
    expect(new Playback().sample(1)).toBeNull();
  });

  it('flows evenly at any display rate, a steady delay behind, while snapshots come up to 30 ms late', () => {
    const lateness = fc.array(fc.double({ min: 0, max: 0.03, noNaN: true }), { minLength: 7, maxLength: 13 });
    fc.assert(
      fc.property(fc.integer({ min: 24, max: 144 }), lateness, (hertz, late) => {
        const arrival = (step) => step / 30 + late[step % late.length];
        const settled = watch({ hertz, arrival }).filter(({ now }) => now > 2);
        for (const rate of rates(settled)) expect(rate).toBeCloseTo(1, 1);
        for (const { now, step, from, to, u } of settled) {
          expect((now - Math.min(...late)) * 30 - step).toBeCloseTo(DELAY_STEPS, 0);
          expect(from.step + u * (to.step - from.step)).toBeCloseTo(step, 9);
        }
      }),
      { seed: 1, numRuns: 30 },
    );
  });

  it('sounds every step once and in order, even on a display slower than the simulation', () => {
    const steps = sounded(watch({ hertz: 11 }));
    expect(steps.length).toBeGreaterThan(110);
    expect(steps).toEqual(steps.map((_, i) => i));
  });

  it.each([0.15, 0.3, 2])('holds while the simulation loses %f s, and flows evenly again afterwards', (lost) => {
    const frames = watch({ seconds: 7, arrival: (step) => step / 30 + (step > 30 ? lost : 0) });
    expect(Math.min(...rates(frames))).toBeGreaterThanOrEqual(0);
    expect(Math.max(...rates(frames))).toBeLessThan(1.2);
    for (const rate of rates(frames.filter(({ now }) => now > 3 + lost))) expect(rate).toBeCloseTo(1, 1);
  });

  it('cuts to the present after frames were held back, without a burst of old sounds', () => {
    const [first] = watch({ seconds: 12, draws: (now) => now < 1 || now > 11 }).filter(({ now }) => now > 11);
    expect(first.step).toBeCloseTo(first.now * 30 - DELAY_STEPS, 1);
    expect(first.reached.length).toBeLessThanOrEqual(8);
  });

  it('shows the newest snapshot while paused, and goes on from it when resumed', () => {
    const playback = new Playback();
    for (let step = 0; step <= 10; step++) playback.push(snapshot(step), false, step / 30);
    playback.push(snapshot(10), true, 0.34);
    expect(playback.sample(0.35)).toMatchObject({ step: 10, u: 0 });
    playback.push(snapshot(55), true, 0.36);
    expect(playback.sample(0.36)).toMatchObject({ step: 55, reached: [{ step: 55 }] });
    playback.push(snapshot(55), false, 9);
    expect(playback.sample(9)).toMatchObject({ step: 55, reached: [] });
    playback.push(snapshot(56), false, 9.03);
    expect(playback.sample(9.02).step).toBeGreaterThan(55);
    expect(playback.sample(9.03).step).toBeLessThan(56);
  });

  it('follows a simulation that starts over', () => {
    const playback = new Playback();
    playback.push(snapshot(900), false, 0);
    playback.sample(0);
    playback.push(snapshot(3), false, 0.1);
    expect(playback.sample(0.1)).toMatchObject({ step: 3, reached: [{ step: 3 }] });
  });
});
