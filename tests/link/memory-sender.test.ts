import { expect, it, onTestFinished, vi } from 'vitest';
import { diskFiles } from '../../src/host/disk-files.ts';
import { LivingScene } from '../../src/link/living-scene.ts';
import { MemorySender } from '../../src/link/memory-sender.ts';

const living = await LivingScene.open(diskFiles('assets'), 'lab', 1);

/** When a page is told, over three seconds of steps, if each telling takes as long as `costOf` says. */
function timesTold(costOf) {
  let nowMs = 0;
  const clock = vi.spyOn(performance, 'now').mockImplementation(() => nowMs);
  onTestFinished(() => clock.mockRestore());
  const times = [];
  const sender = new MemorySender(living, () => (nowMs += costOf(times.push(nowMs))));
  for (let i = 0; i < 90; i++, nowMs += 1000 / 30) {
    living.step();
    sender.sendSome();
  }
  return times;
}

it('tells a page less often where that takes more than a fiftieth of the time', () => {
  const [before, last] = timesTold(() => 8).slice(-2);
  expect(last - before).toBeGreaterThanOrEqual(400);
});

it.each([150, 3000, 60_000])('goes on within a second of a stall of %i ms in the midst of telling', (stallMs) => {
  const [stalled, next] = timesTold((count) => (count === 3 ? stallMs : 0)).slice(2);
  expect(next - stalled - stallMs).toBeLessThan(1000);
});
