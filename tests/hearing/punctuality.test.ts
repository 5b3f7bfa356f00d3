import { expect, it } from 'vitest';
import { Punctuality } from '../../src/hearing/punctuality.ts';

const [QUIET, LOUD] = [{ loudness: 0 }, { loudness: 0.9 }];

/** Steps come on time for two seconds, and then none for a third of a second, in which something loud is heard. */
function heardInAStall(missed) {
  const punctuality = new Punctuality(100);
  for (let step = 0; step <= 60; step++) punctuality.arrive(step, false, 100 + step / 30);
  expect(punctuality.pass(LOUD, 102.01)).toBe(LOUD);
  expect(punctuality.pass(LOUD, 102.2)).toBe(null);
  const passed = [];
  for (let step = 61; step <= 150; step++) {
    const now = 100 + Math.max(step, 70) / 30;
    punctuality.keep(step === 63 ? missed : [], punctuality.arrive(step, false, now), now);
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

it('waits for nothing while the world is paused, and gets used to a host that has fallen behind', () => {
  const punctuality = new Punctuality(0);
  punctuality.arrive(0, true, 0);
  expect(punctuality.pass(LOUD, 0.5), 'a call may have begun before it listened').toBe(null);
  expect(punctuality.pass(LOUD, 50)).toBe(LOUD);
  for (let step = 1; step <= 90; step++) punctuality.arrive(step, false, 50 + step / 30 + (step > 20 ? 5 : 0));
  expect(punctuality.pass(LOUD, 58.01)).toBe(LOUD);
});
