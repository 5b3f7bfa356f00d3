import { expect, it } from 'vitest';
import { Punctuality } from '../../src/hearing/punctuality.ts';
import { extendTimeline, stepAt } from '../../src/link/timeline.ts';

const [QUIET, LOUD] = [{ loudness: 0 }, { loudness: 0.9 }];

/** Steps come on time for two seconds, and then none for a third of a second, in which something loud is heard. */
function heardInAStall(missed) {
  const punctuality = new Punctuality(100);
  for (let step = 0; step <= 60; step++) punctuality.arrive(0, false, 100 + step / 30);
  expect(punctuality.pass(LOUD, 102.01)).toBe(LOUD);
  expect(punctuality.pass(LOUD, 102.2)).toBe(null);
  const passed = [];
  for (let step = 61; step <= 150; step++) {
    const now = 100 + Math.max(step, 70) / 30;
    punctuality.keep(step === 63 ? missed : [], punctuality.arrive(Math.max(0, 70 - step), false, now), now);
    passed.push(punctuality.pass(QUIET, now));
  }
  expect(passed.at(-1)).toBe(QUIET);
  return passed;
}

it('passes on a clap that came while snapshots were held up, once they show that nothing called', () => {
  expect(heardInAStall([]).filter((hearing) => hearing === LOUD)).toHaveLength(1);
});

it('drops what may have been the echo of a call that it learned of too late', () => {
  expect(heardInAStall([{ type: 'call' }])).not.toContain(LOUD);
});

it('waits for nothing while the world is paused, and gets used to a longer way from the host', () => {
  const punctuality = new Punctuality(0);
  punctuality.arrive(0, true, 0);
  expect(punctuality.pass(LOUD, 0.5), 'a call may have begun before it listened').toBe(null);
  expect(punctuality.pass(LOUD, 50)).toBe(LOUD);
  for (let step = 1; step <= 90; step++)
    punctuality.arrive(step > 20 ? 150 : 0, false, 50 + step / 30 + (step > 20 ? 5 : 0));
  expect(punctuality.pass(LOUD, 58.01)).toBe(LOUD);
});

it('goes on hearing among footsteps while the host runs at three quarters of its speed', () => {
  const punctuality = new Punctuality(-2);
  let anchors = [];
  for (let step = 0; step < 120; step++) {
    const hostMs = (step * 1000) / 22.5;
    const now = hostMs / 1000 + 0.2;
    anchors = extendTimeline(anchors, { step, hostMs, paused: false });
    punctuality.keep([{ type: 'footstep' }], punctuality.arrive(stepAt(anchors, 1000 * now) - step, false, now), now);
    expect(punctuality.pass(LOUD, now + 0.04)).toBe(LOUD);
  }
});
