/* global animus, device, visit */
import { text } from 'node:stream/consumers';
import { expect, it } from 'vitest';
import { floorDistance } from '../../src/contracts/maths.ts';
import { excuseOutage } from '../support/browser.ts';
import { latest, startHost, until } from '../support/host.ts';
import { ALEBRIJE, badLibraries, labInstallation, library, MOOD } from '../support/libraries.ts';
import { visitPage } from '../support/visit-page.ts';
import { drop, librariesInUse } from '../support/visit-swaps.ts';

const frame = ({ page }) => page.evaluate(() => visit.blindFrame());
const idOf = ({ page }) => page.evaluate(() => animus.link.visitor);
const says = ({ until }, id, text) =>
  until(([selector, words]) => document.querySelector(selector).textContent.includes(words), [id, text]);
const sees = (tab, id) => tab.until((other) => (visit.blindFrame(), animus.stage.others.shown.includes(other)), id);
const knownTo = async (host) => Object.keys((await host.request({ type: 'inspect', creature: 'alebrije' })).characters);

/** The share of the picture that other visitors cover. */
function othersShare() {
  const { root } = animus.stage.others;
  const [seen, hidden] = [true, false].map((visible) => ((root.visible = visible), visit.pixels().data));
  root.visible = true;
  return seen.filter((value, at) => Math.abs(value - hidden[at]) > 8).length / seen.length;
}

it('shows two visitors to each other as Nahuals, and to the creature as two, through a restart of the host', async () => {
  const host = await startHost();
  const fetched = [];
  const prepare = (page) => page.on('request', (request) => fetched.push(request.url()));
  const ana = await visitPage({ host, visitor: 'ana', prepare });
  await frame(ana);
  const anaId = await idOf(ana);
  await until(async () => (await knownTo(host)).includes(anaId));
  await frame(ana);
  expect(
    fetched.filter((url) => /nahual/.test(url)),
    'while she is alone',
  ).toEqual([]);

  const bo = await visitPage({ host, visitor: 'bo', headset: true });
  const boId = await idOf(bo);
  await Promise.all([sees(ana, boId), sees(bo, anaId)]);
  await until(async () => (await knownTo(host)).includes(boId));
  const director = await host.director();
  const visitorAt = (id) => director.snapshot.visitors.find((visitor) => visitor.id === id);
  expect(floorDistance(visitorAt(anaId).head, visitorAt(boId).head), 'metres between arrivals').toBeCloseTo(1.2, 1);

  // Bo looks round in his headset. Ana stands behind him, and then steps into him.
  await bo.page.click('#enter-vr');
  await bo.until(() => animus.stage.renderer.xr.isPresenting);
  await frame(bo);
  await bo.page.evaluate(() => void device.quaternion.set(0, Math.SQRT1_2, 0, Math.SQRT1_2));
  await until(async () => (await frame(bo), Math.abs(visitorAt(boId).figure.look + Math.PI / 2) < 0.01));
  const shareFrom = async (metres) => {
    const [x, , z] = visitorAt(boId).head;
    await ana.page.evaluate((feet) => animus.visit.place(feet, Math.PI, 0), [x, 0, z + metres]);
    return ana.page.evaluate(othersShare);
  };
  await host.pause();
  await ana.until((step) => animus.link.snapshot.step === step, director.snapshot.step);
  expect(await shareFrom(2)).toBeGreaterThan(0.02);
  expect(await shareFrom(0.3)).toBe(0);
  await host.resume();

  await host.order({ type: 'set', settings: { blackout: true } });
  await says(ana, '#announcement', 'lights are out');
  await ana.until(() => getComputedStyle(document.querySelector('#blackout')).opacity === '1');
  expect(await bo.page.locator('.blackout').count(), 'in a headset').toBe(0);
  await host.order({ type: 'set', settings: { blackout: false } });
  const status = latest(director.onStatus);
  await until(() => status()?.displays.find(({ name }) => name === anaId)?.report?.renderer);

  await ana.page.evaluate(() => (window.neverReloaded = true));
  await host.stop();
  await says(ana, '#announcement', 'out of reach');
  await bo.until(() => (visit.blindFrame(), animus.visit.hints.labels[0]?.title.includes('out of reach')));
  await host.start();
  await ana.until(() => document.querySelector('#announcement').textContent === '');
  expect(await knownTo(host)).toEqual(expect.arrayContaining([anaId, boId]));
  const { step } = await host.pause();
  const { motion } = (await host.director()).snapshot.creatures[0];
  await ana.until(
    ([newest, { additives }]) => {
      visit.blindFrame();
      const drawn = animus.stage.cast.motionOf(0).additives;
      return animus.link.snapshot.step === newest && drawn.every(({ weight }, i) => weight === additives[i].weight);
    },
    [step, motion],
  );
  expect(await ana.page.evaluate(() => [window.neverReloaded, animus.link.visitor])).toEqual([true, anaId]);
  for (const { errors } of [ana, bo]) excuseOutage(errors, '/rooms/', '/events', '/contents.json');
});

it("changes poses for all with the key, and leads to a world of one's own without it or with a file", async () => {
  const { folder, write } = await labInstallation();
  write(`${ALEBRIJE}/poses/proud.glb`, await library(1));
  const host = await startHost({ folder });
  const director = await host.director();
  const shared = () => director.description.creatures[0].library;
  const tab = await visitPage({ host, visitor: 'ana', key: true, context: { viewport: { width: 400, height: 480 } } });
  const { page } = tab;
  const pick = async (name) => {
    await page.click('#show-poses');
    await page.getByRole('radio', { name }).click();
  };
  const arrives = (act) => Promise.all([page.waitForEvent('load'), act()]).then(tab.loaded);
  expect(page.url()).not.toContain(host.key);

  await pick('Proud');
  await until(() => shared() === 'proud.glb');
  await tab.until(() => animus.link.snapshot.edition > 0);
  write(MOOD, (await badLibraries())[0].bytes);
  await says(tab, '#trouble', 'cut short');
  write(MOOD, await library(0.1));
  await tab.until(() => document.querySelector('#trouble').hidden);

  await arrives(async () => drop(tab, 'shy.glb', await library(-0.5)));
  expect([page.url(), ...(await librariesInUse(tab))]).toEqual([expect.stringMatching(/&alone$/), 'shy.glb']);
  await says(tab, '#notice', 'world of your own');
  await frame(tab);
  await tab.wait(3);
  // A page saves only what its Worker has told it of, which lags behind the steps.
  await page.evaluate(
    () =>
      new Promise((resolve) =>
        animus.link.onMemory((pieces) => [...pieces.values()].join().includes('"ana"') && resolve(null)),
      ),
  );

  await page.evaluate(() => localStorage.removeItem('animus.key'));
  await page.click('#show-poses');
  await arrives(() => page.getByRole('link', { name: 'Join the others' }).click());
  expect(await librariesInUse(tab)).toEqual(['proud.glb']);
  await page.click('#show-help');
  const [download] = await Promise.all([page.waitForEvent('download'), page.click('#shared-export')]);
  await host.order({ type: 'restoreMemory', text: await text(await download.createReadStream()) });
  expect(await knownTo(host), 'though the page has sent the host no frame').toContain(await idOf(tab));

  await page.keyboard.press('Escape');
  await arrives(() => pick('Mood'));
  expect([shared(), ...(await librariesInUse(tab))]).toEqual(['proud.glb', 'mood.glb']);
});
