import { expect, it } from 'vitest';
import { callOn, PASSPORT } from '../support/caller.ts';
import { startHost, until } from '../support/host.ts';
import { visitPage } from '../support/visit-page.ts';

/** The share of the picture that is a bubble's paper. */
function paperShare() {
  const { data } = window.visit.pixels();
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += Number(data[i] === 0xff && data[i + 1] === 0xf6 && data[i + 2] === 0xe4);
  return (4 * count) / data.length;
}

it("shows the words of the control port's launch strings and of its own console's, which needs the key", async () => {
  const host = await startHost({ scene: 'checkpoint', args: ['--control', 0], paused: true });
  const { say, hear } = await callOn(host.controlPort);
  const tab = await visitPage({ host, query: '&debug' });
  const { page } = tab;
  const launched = () => until(async () => (await host.request({ type: 'save' })).commands.length === 1);
  async function wait(seconds) {
    const { step } = await host.step(seconds * 30);
    await tab.until((newest) => window.animus.link.snapshot.step === newest, step);
    await page.evaluate(() => window.visit.blindFrame());
  }
  async function type(line) {
    await page.fill('#launch-console input', line);
    await page.press('#launch-console input', 'Enter');
  }
  const replies = (text) =>
    tab.until((it) => document.querySelector('#launch-console pre').innerText.includes(it), text);
  const texts = () => page.evaluate(() => window.animus.stage.bubbles.texts);

  expect(await page.evaluate(paperShare)).toBe(0);
  await say(`${PASSPORT}\n`);
  await launched();
  await wait(5.5);
  expect(await texts()).toEqual(['Good morning madam\nMay I see your passport?']);
  expect(await page.evaluate(paperShare)).toBeGreaterThan(0.03);
  await wait(1.5);
  expect(await hear()).toEqual(['#end::1234']);

  const words = '<img src=x onerror=alert(1)> 護照';
  await type(`SayWith::Kim::wave::${words}`);
  await replies('needs the key');
  await Promise.all([page.waitForEvent('load'), page.evaluate((key) => void (location.hash = `key=${key}`), host.key)]);
  await tab.loaded();
  await type(`SayWith::Kim::wave::${words}`);
  await launched();
  await wait(1.5);
  expect(await texts()).toContain(words);
  await wait(3);
  await replies(`#launch::page-1::SayWith::Kim::wave::${words}\n#end::page-1`);
});
