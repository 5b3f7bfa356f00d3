/* global animus, device, visit */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { expect, it, onTestFinished } from 'vitest';
import { expectAccessible, expectAccessibleIfLong } from '../support/accessibility.ts';
import { excuseOutage, expectErrors, openPage } from '../support/browser.ts';
import { pointAt } from '../support/game-panel.ts';
import { startHost, until } from '../support/host.ts';
import { startHttpsProxy } from '../support/https-proxy.ts';
import { studyFile } from '../support/study.ts';
import { emulatedHeadset, instrument } from '../support/visit-page.ts';

const STUDY = studyFile({
  title: 'Three <i>in</i> space',
  conditions: { frozen: { actor: 'control' }, social: { actor: 'ebica' } },
  texts: {
    rules: ['Get to the <b>tower</b>.'],
    consent: ['You may stop at any time.'],
    debrief: ['One of the three was a program.'],
  },
});
const REASONS = ['=1+1', '<b>x</b>'];

/** Runs in the page. Pixels and sound are nearly all of its cost without a GPU, and other tests look at those. */
function spareTheMachine() {
  for (const name of ['clear', 'texSubImage2D', 'generateMipmap'])
    WebGL2RenderingContext.prototype[name] = () => undefined;
  window.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(2, 128, 16_000);
    }
    resume() {}
  };
}

/** Runs in the page: frames of the headset that draw nothing, with the trigger in each of these positions. */
function pullTrigger(pulls) {
  animus.game.arena.renderer.render = () => undefined;
  for (const pull of pulls) {
    device.controllers.right.updateButtonValue('trigger', pull);
    visit.frame();
  }
}

async function pressInHeadset(page, title) {
  await until(() => page.evaluate(pullTrigger, [0, 0]).then(() => page.evaluate(pointAt, title)));
  await page.evaluate(pullTrigger, [0, 0, 1, 1, 0]);
}

async function open(address, options) {
  const { page, errors } = await openPage({
    viewport: { width: 400, height: 600 },
    reducedMotion: 'reduce',
    ...options,
  });
  page.setDefaultTimeout(90_000);
  await page.addInitScript(spareTheMachine);
  await page.addInitScript(instrument, { held: true, visitor: '' });
  await page.addInitScript({ content: emulatedHeadset() });
  await page.goto(address);
  return {
    page,
    press: (name) => page.getByRole('button', { name, exact: true }).dispatchEvent('click'),
    sees: (text) => until(async () => (await page.locator('body').innerText()).includes(text), 120_000, 100),
    errors,
  };
}

it('takes two participants and a virtual actor from their links to the report, one of them through an HTTPS proxy', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'animus-study-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'short.json'), JSON.stringify(STUDY));
  const proxy = await startHttpsProxy();
  const host = await startHost({ args: ['--study', join(folder, 'short.json'), '--address', proxy.address] });
  const direct = `http://localhost:${(proxy.port = host.port)}/`;

  expect((await fetch(`${direct}experimenter`)).headers.get('Content-Security-Policy')).toContain('frame-ancestors');
  const lab = await open(`${direct}experimenter#key=wrong`, {
    viewport: { width: 900, height: 700 },
    permissions: ['clipboard-read', 'clipboard-write'],
  });
  await lab.sees('That is not this host’s key');
  await expectAccessibleIfLong(lab.page, 'a wrong key');
  await expectErrors(lab.errors, '403 /rooms/study');
  await lab.page.getByLabel('The key').fill(host.key);
  await lab.page.keyboard.press('Enter');
  await lab.sees(STUDY.title);
  await lab.press('New session');
  const links = [];
  for (const index of [0, 1]) {
    await lab.page.getByRole('button', { name: 'Copy link' }).nth(index).click();
    links.push(
      await until(() =>
        lab.page.evaluate(() => navigator.clipboard.readText()).then((link) => !links.includes(link) && link),
      ),
    );
  }
  expect(links.filter((link) => link.startsWith(`${proxy.address}study#p=`))).toHaveLength(2);
  await expectAccessibleIfLong(lab.page, 'a new session');
  await lab.page.getByRole('button', { name: 'QR code' }).first().click();
  await expectAccessibleIfLong(lab.page, 'an invitation');
  await lab.page.keyboard.press('Escape');

  const remote = await open(links[0], { ignoreHTTPSErrors: true, hasTouch: true, isMobile: true });
  const local = await open(links[1].replace(proxy.address, direct));
  const both = (deed) => Promise.all([remote, local].map(deed));
  await both(({ sees }) => sees(STUDY.texts.rules[0]));
  await expectAccessible(remote.page, 'the consent');
  await both(({ press }) => press('I agree to take part'));

  const guesses = [];
  for (const part of [1, 2]) {
    await both(({ sees }) => sees(`Part ${part} of 2`));
    await expectAccessibleIfLong(local.page, 'the start of a part');
    await remote.press('I am ready');
    await remote.sees('Waiting for the others');
    await expectAccessibleIfLong(remote.page, 'the wait');
    if (part === 1) await local.press('I am ready');
    else {
      await local.page.getByRole('button', { name: 'Enter VR' }).press('Enter');
      await until(() => local.page.evaluate(() => animus.game.arena.renderer.xr.isPresenting));
      await pressInHeadset(local.page, 'I am ready');
    }
    await both(({ sees }) => sees('Name the machine'));
    await lab.sees(`Playing · part ${part} of 2`);
    const machine = (await lab.page.locator('.live .letter').innerText()).trim();
    const labels = await both(({ page }) => until(() => page.locator('.scores .own .letter').textContent()));
    expect([machine, ...labels].sort()).toEqual(['A', 'B', 'C']);

    await remote.page.getByRole('button', { name: `Greet ${labels[1]}` }).tap();
    await local.sees(`${labels[0]} greets you`);
    if (part === 1) {
      await lab.sees('ms, at worst');
      await until(async () => (await lab.page.locator('.plot canvas').count()) === 2);
      await expectAccessible(lab.page, 'a running session');
      // A page that is held up for two seconds has a gap too.
      const card = await until(async () => {
        const text = await lab.page.getByRole('article').innerText();
        return text.includes('Playing · part 1') && text.split('Copy link')[0];
      });
      const gaps = Number(/(\d+) gap/.exec(card)?.[1] ?? 0);
      proxy.cut();
      await remote.sees('The connection is lost');
      await expectAccessibleIfLong(remote.page, 'a lost connection');
      await local.sees('Paused');
      await expectAccessibleIfLong(local.page, 'a pause');
      await lab.sees('Disconnected');
      proxy.isCut = false;
      await both(({ sees }) => sees('Name the machine'));
      expect(await remote.page.locator('.scores .own .letter').textContent()).toBe(labels[0]);
      await lab.sees(`${gaps + 1} gap`);
      excuseOutage(remote.errors, '/rooms/');
      // On a busy machine, axe-core holds a page up for long enough to pause the game, which from here on does no harm.
      await expectAccessibleIfLong(remote.page, 'the game, on a phone');
      await local.page.keyboard.press('KeyN');
      await expectAccessibleIfLong(local.page, 'the naming');

      let letLoad;
      const mayLoad = new Promise((resolve) => (letLoad = resolve));
      await local.page.route('**/*.glb', (route) => mayLoad.then(() => route.continue()));
      await local.page.reload();
      await local.sees('It waits for you');
      await remote.sees('Paused');
      letLoad();
      await both(({ sees }) => sees('Name the machine'));
    } else {
      await lab.press('Pause');
      await both(({ sees }) => sees('Paused'));
      await lab.page.getByLabel('Hide who is who').check();
      await lab.page.reload();
      await lab.sees('Held · part 2');
      expect(await lab.page.locator('.letter').count(), 'letters, after a blind reload').toBe(0);
      await lab.press('Resume');
      await both(({ sees }) => sees('Name the machine'));
    }

    // The remote one is right, and the other takes the remote one for the machine.
    guesses.push(machine, labels[0]);
    await both(async ({ page, press, sees }, i) => {
      if (part === 2 && page === local.page) {
        for (const title of ['Name the machine', `It is ${labels[0]}`, `I am sure: it is ${labels[0]}`])
          await pressInHeadset(page, title);
        await sees('Part 2 of 2 is over');
        await pressInHeadset(page, 'Leave VR');
        await until(() => page.evaluate(() => animus.game.door.session === null));
        return;
      }
      await page.keyboard.press('KeyN');
      await page.getByRole('radio', { name: guesses.at(i - 2) }).check();
      await press('I am sure');
    });
    await both(({ page }, i) => page.getByLabel('What made you think so?').fill(REASONS[i]));
    await expectAccessibleIfLong(remote.page, 'the questions');
    for (const { page } of [remote, local]) {
      const all = await page.evaluate(() =>
        JSON.stringify([
          location.href,
          document.documentElement.outerHTML,
          { ...localStorage },
          { ...sessionStorage },
          document.cookie,
        ]),
      );
      expect(all).not.toMatch(/frozen|social|ebica|\bcontrol\b/i);
    }
    if (part === 1) {
      await local.page.reload();
      expect(await local.page.getByLabel('What made you think so?').inputValue()).toBe(REASONS[1]);
    }
    await both(({ page }) => page.getByRole('button', { name: 'Send' }).press('Enter'));
  }
  await both(({ sees }) => sees(STUDY.texts.debrief[0]));
  await expectAccessibleIfLong(local.page, 'the debrief');
  expect(proxy.upgrades).toBeGreaterThanOrEqual(2);
  expect(proxy.asked.join(), "the link's secret in a proxy's log").not.toContain(links[0].split('#p=')[1]);

  await lab.sees('1 finished session');
  await expectAccessibleIfLong(lab.page, 'finished sessions');
  const [report] = await Promise.all([
    lab.page.context().waitForEvent('page'),
    lab.page.getByRole('button', { name: 'Open the report' }).click(),
  ]);
  await report.waitForURL(/^blob:/);
  await expectAccessibleIfLong(report, 'the report');
  const words = await report.locator('body').textContent();
  for (const text of [...REASONS, 'frozen', 'social']) expect(words).toContain(text);
  const [saved] = await Promise.all([lab.page.waitForEvent('download'), lab.press('CSV')]);
  await saved.saveAs(join(folder, 'data.zip'));
  const [head, ...rows] = strFromU8(unzipSync(readFileSync(join(folder, 'data.zip')))['judgments.csv'])
    .trim()
    .split(/\r?\n/)
    .map((line) => line.split(','));
  expect(rows.map((row) => row[head.indexOf('guess')]).sort()).toEqual(guesses.sort());

  await remote.press('Withdraw from the study');
  await expectAccessibleIfLong(remote.page, 'the withdrawal');
  await remote.press('Withdraw');
  await remote.sees('You have withdrawn');
  await local.page.goto(`${direct}study#p=not-a-link`);
  await local.sees('This link does not work');
  await expectAccessibleIfLong(local.page, 'a wrong link');
  await expectErrors(local.errors, '404 /rooms/study');
});
