import { expect, it, onTestFinished } from 'vitest';
import { openControlPort } from '../../src/host/control-port.ts';
import { PageLine } from '../../src/host/page-line.ts';
import { serveInstallation } from '../../src/host/web-server.ts';
import { callOn, PASSPORT } from '../support/caller.ts';
import { visitPage } from '../support/visit-page.ts';

/** The share of the picture that is a bubble's paper. */
function paperShare() {
  const { data } = window.visit.pixels();
  let count = 0;
  for (let i = 0; i < data.length; i += 4)
    count += Number(data[i] === 0xff && data[i + 1] === 0xf6 && data[i + 2] === 0xe4);
  return (4 * count) / data.length;
}

it('plays launch strings in the open page, shows their words, and answers for a page that is missing or closes', async () => {
  const line = new PageLine();
  const control = await openControlPort(0, line.switchboard);
  onTestFinished(() => control.close());
  const { say, hear } = await callOn(control.port);
  await say(`#explain\n${PASSPORT}\n`);
  expect(await hear(2)).toEqual([expect.stringContaining('#reason::1234::No page is open'), '#failure::1234']);

  const server = await serveInstallation({ folder: 'assets', scene: 'checkpoint', port: 0, line });
  const { page, wait } = await visitPage({ server, scene: 'checkpoint', query: '&debug' });
  await expect.poll(() => line.isOpen, { timeout: 30_000 }).toBe(true);
  const launch = async (text) => {
    await say(`${text}\n`);
    const pending = () =>
      page.evaluate(async () => (await window.animus.link.request({ type: 'save' })).commands.length);
    await expect.poll(pending, { timeout: 30_000 }).toBe(1);
  };
  const texts = () => page.evaluate(() => window.animus.stage.bubbles.texts);
  expect(await page.evaluate(paperShare)).toBe(0);
  await launch(PASSPORT);
  await wait(5.5);
  expect(await texts()).toEqual(['Good morning madam\nMay I see your passport?']);
  expect(await page.evaluate(paperShare)).toBeGreaterThan(0.03);
  await wait(1.5);
  expect(await hear()).toEqual(['#end::1234']);

  const words = '<img src=x onerror=alert(1)> 護照';
  await page.fill('#launch-console input', `SayWith::Kim::wave::${words}`);
  await page.press('#launch-console input', 'Enter');
  await wait(1.5);
  expect(await texts()).toContain(words);
  await wait(3);
  expect(await page.innerText('#launch-console pre')).toBe(
    `#launch::page-1::SayWith::Kim::wave::${words}\n#end::page-1`,
  );

  await launch('#launch::2::perform::Bill::Ana');
  await page.close();
  expect(await hear(2)).toEqual([expect.stringContaining('#reason::2::The page was closed'), '#failure::2']);
});
