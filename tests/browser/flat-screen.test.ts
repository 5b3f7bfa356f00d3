/* global animus */
import { chromium } from 'playwright-core';
import { describe, expect, it, onTestFinished } from 'vitest';
import { chromiumOptions } from '../../scripts/chromium.js';
import { visitPage } from '../support/visit-page.ts';

// In the lab the visitor starts at (0, 0, 3) facing −z. A wall runs along z = 2 from x = −5 to x = −1.

const lastBody = async ({ inputs }) => (await inputs('body')).at(-1);
const distance = (a, b) => Math.hypot(...a.map((x, i) => x - b[i]));
const forward = ({ page }) => page.evaluate(() => animus.stage.camera.matrixWorld.elements.slice(8, 11).map((x) => -x));

/** The head's velocity once some keys have been held for half a second. */
async function velocityWith(visit, keys) {
  for (const key of keys) await visit.page.keyboard.down(key);
  await visit.play(15);
  for (const key of keys) await visit.page.keyboard.up(key);
  const [before, after] = (await visit.inputs('body')).slice(-2);
  return after.head.map((x, i) => 30 * (x - before.head[i]));
}

const about = (vector) => vector.map((x) => expect.closeTo(x, 1));
const SMALL = { viewport: { width: 320, height: 320 } };

describe('with a mouse and keys', () => {
  it('the visitor walks, runs, crouches and slides along a wall, and keys do not stick', async () => {
    const visit = await visitPage({ context: SMALL });
    const { page, play } = visit;
    await play(1);
    expect(await velocityWith(visit, ['ArrowDown'])).toEqual(about([0, 0, 1.5]));
    expect(await velocityWith(visit, ['Shift', 'a'])).toEqual(about([-3.2, 0, 0]));

    await page.evaluate(() => animus.visit.place([-2, 0, 2.6], Math.PI));
    expect(await velocityWith(visit, ['w', 'a'])).toEqual(about([-1.5 * Math.SQRT1_2, 0, 0]));
    expect((await lastBody(visit)).head[2]).toBeGreaterThan(2.25);
    await velocityWith(visit, ['x']);
    expect((await lastBody(visit)).head[1]).toBeLessThan(0.9);

    await page.keyboard.down('s');
    await play(2);
    await page.evaluate(() => dispatchEvent(new Event('blur')));
    await play(6);
    expect(await velocityWith(visit, [])).toEqual(about([0, 0, 0]));
  });

  it("the visitor goes up the garden's step, and cannot run out of the garden in any direction", async () => {
    const { page } = await visitPage({ scene: 'garden' });
    await page.keyboard.down('Shift');
    await page.keyboard.down('w');
    const ends = await page.evaluate(() =>
      Array.from({ length: 24 }, (_, turn) => {
        animus.visit.place(animus.link.description.visitor.position, Math.PI * (1 + turn / 12));
        const [, early, ...later] = Array.from({ length: 60 }, () => {
          window.visit.blindFrame(0.25);
          return window.visit.inputs.at(-1).head;
        });
        return { rise: later.at(-1)[1] - early[1], metres: Math.hypot(later.at(-1)[0], later.at(-1)[2]) };
      }),
    );
    expect(ends[0].rise).toBeGreaterThan(0.1);
    expect(Math.min(...ends.map(({ metres }) => metres))).toBeGreaterThan(2);
    expect(Math.max(...ends.map(({ metres }) => metres))).toBeLessThan(12);
  });

  it('the pointer is a hand that the creature looks at, until it lies still or leaves; dragging looks', async () => {
    const visit = await visitPage({ context: SMALL });
    const { page, play, wait, events } = visit;
    await play(1);
    await wait(3);
    expect((await lastBody(visit)).right).toBeNull();
    const gazeBefore = (await events('state')).at(-1).gaze;
    for (let frame = 0; frame < 30; frame++) {
      await page.mouse.move(240 + 60 * Math.sin(frame / 2.5), 120);
      await play(1);
    }
    const { head, right } = await lastBody(visit);
    expect(distance(head, right)).toBeCloseTo(1.2, 1);
    expect(right[0]).toBeGreaterThan(0.1);
    expect((await events('state')).at(-1).gaze[0]).toBeGreaterThan(gazeBefore[0] + 0.08);
    expect(await events('reflex')).toEqual([]);

    await page.evaluate(() => Array.from({ length: 13 }, () => window.visit.blindFrame(0.25)));
    expect((await lastBody(visit)).right).toBeNull();
    await page.mouse.move(100, 120);
    await play(1);
    expect((await lastBody(visit)).right).not.toBeNull();
    await page.hover('#mute');
    await play(1);
    expect((await lastBody(visit)).right).toBeNull();

    const before = await forward(visit);
    await page.mouse.move(100, 100);
    await page.mouse.down();
    await page.mouse.move(260, 160, { steps: 3 });
    await page.mouse.up();
    await play(1);
    const after = await forward(visit);
    expect(after[0]).toBeLessThan(-0.3);
    expect(after[1]).toBeGreaterThan(before[1] + 0.1);
  });

  it('a refused microphone names the key that claps, and each press claps once', async () => {
    const refusing = ['--use-fake-device-for-media-stream', '--use-fake-ui-for-media-stream=deny'];
    const browser = await chromium.launch(chromiumOptions(refusing));
    onTestFinished(() => browser.close());
    const { page, until, play, inputs, events } = await visitPage({ context: SMALL, browser });
    await play(1);
    await page.click('#microphone');
    await until(() => /not allowed.*press C/.test(document.querySelector('#notice').textContent));
    expect(await page.getAttribute('#microphone', 'aria-pressed')).toBe('false');

    for (let repeat = 0; repeat < 3; repeat++) await page.keyboard.down('c');
    await play(3);
    expect(await inputs('sound')).toMatchObject([{ loudness: 0.9 }]);
    expect(await events('reflex')).toMatchObject([{ name: 'startle' }]);

    // After a click on a button Space still claps. On a button reached by keyboard, it only presses that.
    await page.click('#mute');
    await page.keyboard.press('Space');
    expect(await page.getAttribute('#mute', 'aria-pressed')).toBe('true');
    expect(await inputs('sound')).toHaveLength(2);
    await page.press('#mute', 'Space');
    expect(await page.getAttribute('#mute', 'aria-pressed')).toBe('false');
    expect(await inputs('sound')).toHaveLength(2);
    await page.press('#clap', 'Space');
    expect(await inputs('sound')).toHaveLength(3);
  });
});

describe('on a phone', () => {
  it('fingers look and walk at once, wave and clap', async () => {
    const context = { viewport: { width: 320, height: 520 }, hasTouch: true, isMobile: true };
    const visit = await visitPage({ context });
    const { page, play, inputs } = visit;
    const screen = await page.context().newCDPSession(page);
    async function touch(type, ...points) {
      // Fingers rest before they lift. Otherwise the browser sees a fling, and spends the next tap on stopping it.
      if (type === 'touchEnd') await page.waitForTimeout(200);
      await screen.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    }
    await play(1);

    await touch('touchStart', [200, 150]);
    await page.evaluate(() => Array.from({ length: 3 }, () => window.visit.blindFrame(0.15)));
    const held = await lastBody(visit);
    await touch('touchMove', [100, 150]);
    await play(5);
    expect((await lastBody(visit)).right[0]).toBeLessThan(held.right[0] - 0.2);
    expect((await forward(visit))[0]).toBeCloseTo(0);
    await touch('touchEnd');
    await play(1);
    expect((await lastBody(visit)).right).toBeNull();

    const pad = await page.locator('#thumb-pad').boundingBox();
    const thumb = [pad.x + pad.width / 2, pad.y + 6];
    await touch('touchStart', thumb);
    await touch('touchStart', thumb, [250, 150]);
    await touch('touchMove', thumb, [90, 150]);
    await play(12);
    await touch('touchEnd');
    const { head } = await lastBody(visit);
    expect((await forward(visit))[0]).toBeGreaterThan(0.3);
    expect(head[0]).toBeGreaterThan(0.1);
    expect(head[2]).toBeLessThan(2.75);

    // The browser makes its click a moment after the finger has lifted, and frames must not run ahead of it.
    async function tap(button) {
      await page.$eval(button, (element) => element.addEventListener('click', () => (element.dataset.clicked = 'yes')));
      await page.tap(button);
      await page.locator(`${button}[data-clicked]`).waitFor();
    }
    await tap('#wave');
    await play(12);
    const swing = (await inputs('body')).slice(-12).map(({ head, right }) => right[0] - head[0]);
    expect(Math.max(...swing) - Math.min(...swing)).toBeGreaterThan(0.2);
    await tap('#clap');
    expect(await inputs('sound')).toHaveLength(1);
  });
});
