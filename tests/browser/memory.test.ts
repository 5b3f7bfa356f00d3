/* global animus */
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { serveInstallation } from '../../tools/serve-installation.ts';
import { openPage } from '../support/browser.ts';
import { animus as command, scratch } from '../support/command.ts';
import { sized } from '../support/sizes.ts';

/** Runs before the page's own code. It draws nothing, and its intervals pass only when a test calls `pass(ms)`. */
function holdStill() {
  const intervals = [];
  window.requestAnimationFrame = () => 0;
  window.setInterval = (work, ms) => intervals.push({ work, ms });
  window.pass = (span) => intervals.forEach(({ work, ms }) => ms <= span && work());
}

/** A browser of its own, in which tabs of the lab can be opened. */
async function openBrowser(prepare = undefined) {
  const server = await serveInstallation({ folder: 'assets', scene: 'lab', port: 0 });
  onTestFinished(() => server.close());
  const { page: blank } = await openPage({ reducedMotion: 'reduce', viewport: { width: 400, height: 400 } });
  const context = blank.context();
  context.setDefaultTimeout(60_000);
  await context.addInitScript(holdStill);
  if (prepare) await context.addInitScript(prepare);
  // The same installation again, in another folder of the same origin.
  await context.route('**/annex/**', async (route) =>
    route.fulfill({ response: await route.fetch({ url: route.request().url().replace('annex/', '') }) }),
  );
  await blank.goto(`${server.address}healthz`);
  return {
    /** Reads, or writes, the installation's record in IndexedDB. */
    stored: (record = undefined) => blank.evaluate(storedRecord, [server.address, record]),
    async open({ scene = 'lab', folder = '', paused = true } = {}) {
      const page = await context.newPage();
      await page.goto(`${server.address}${folder}?scene=${scene}&seed=1${paused ? '&paused' : ''}`);
      await until(page, () => document.body.dataset.state === 'alive');
      return page;
    },
  };
}

function storedRecord([key, record]) {
  return new Promise((resolve, reject) => {
    const opening = indexedDB.open('animus', 1);
    opening.onupgradeneeded = () => opening.result.createObjectStore('memories');
    opening.onsuccess = () => {
      const transaction = opening.result.transaction('memories', 'readwrite');
      const store = transaction.objectStore('memories');
      const request = record ? store.put(record, key) : store.get(key);
      transaction.oncomplete = async () => {
        const { text } = request.result ?? {};
        resolve(text instanceof Blob ? { isBlob: true, text: await text.text() } : request.result);
      };
      transaction.onabort = () => reject(transaction.error);
    };
  });
}

const until = (page, condition, argument = undefined) => page.waitForFunction(condition, argument, { polling: 20 });
const untilText = (page, selector, text) =>
  until(page, ([where, what]) => document.querySelector(where).textContent.includes(what), [selector, text]);

async function reload(page) {
  await page.reload();
  await until(page, () => document.body.dataset.state === 'alive');
}

/** Plays claps and feedings as the page's own visitor, whose id it takes from the Clap button's input. */
function act(page, rounds, feed) {
  return page.evaluate(
    async ([count, feeds]) => {
      const { link } = animus;
      const { send } = link;
      let visitor;
      link.send = (input) => (visitor = input.visitor);
      document.querySelector('#clap').click();
      link.send = send;

      const events = [];
      const stop = link.onEvent((event) => events.push(event));
      const wait = (seconds) => link.request({ type: 'step', count: 30 * seconds });
      send({ type: 'body', visitor, head: [0.3, 1.6, 1.2], left: null, right: null });
      for (let round = 0; round < count; round++) {
        await wait(5);
        send({ type: 'sound', visitor, loudness: 0.9 });
        await wait(0.5);
        if (feeds) send({ type: 'deed', visitor, deed: 'feed' });
        await wait(4.5);
      }
      stop();
      return {
        likes: events.findLast(({ event }) => event === 'state').regard[visitor][0] > 0.1,
        expectsFood: events.some(({ event, name, conditioned }) => event === 'reflex' && name === 'joy' && conditioned),
      };
    },
    [rounds, feed],
  );
}

const teach = (page) => act(page, 5, true);
const examine = (page) => act(page, 1, false);
const TRAINED = { likes: true, expectsFood: true };
const UNTRAINED = { likes: false, expectsFood: false };

/** A memory without its creatures' clocks, which are put forward at each load. */
const timeless = (json) => JSON.parse(json, (key, value) => (key === 'cycles' ? undefined : value));
const known = async (page) =>
  timeless(JSON.stringify(await page.evaluate(() => animus.link.request({ type: 'takeMemory' }))));

/** By keyboard, since a click waits for frames. */
async function press(page, ...names) {
  if (!(await page.isVisible('#help'))) await page.press('#show-help', 'Enter');
  for (const name of names) await page.locator('#memory').getByRole('button', { name }).press('Enter');
}

async function exported(page) {
  const [download] = await Promise.all([page.waitForEvent('download'), press(page, 'Export')]);
  return Buffer.concat(await (await download.createReadStream()).toArray()).toString();
}

async function choose(page, text, name = 'memory.json') {
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), press(page, 'Import')]);
  await chooser.setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
}

describe("the page's memory", () => {
  it('knows its visitor and its lesson after a reload or a closed tab, but not in another folder', async () => {
    const browser = await openBrowser();
    const page = await browser.open();
    await teach(page);
    const learned = await known(page);
    await reload(page);
    expect(await page.evaluate(() => animus.link.snapshot.step)).toBe(0);
    expect(await known(page)).toEqual(learned);
    expect(await page.textContent('#notice')).toBe('');
    expect(await examine(page)).toEqual(TRAINED);

    const annex = await browser.open({ folder: 'annex/' });
    expect(await annex.textContent('#memory-state')).toContain('is kept');
    expect(await examine(annex)).toEqual(UNTRAINED);
    await annex.close();

    const latest = await known(page);
    expect(latest).not.toEqual(learned);
    await page.close();
    await (await browser.open({ scene: 'nahual' })).close();
    expect(await known(await browser.open())).toEqual(latest);
  });

  it("loses nothing when the browser drops a closing page's transaction, as it may", async () => {
    const browser = await openBrowser();
    const page = await browser.open();
    await teach(page);
    await page.evaluate(() => (IDBTransaction.prototype.commit = IDBTransaction.prototype.abort));
    await reload(page);
    expect(await browser.stored()).toBeUndefined();
    expect(await examine(page)).toEqual(TRAINED);
  });

  it('is saved every ten seconds of a running scene, and when the page hides', async () => {
    const browser = await openBrowser();
    const page = await browser.open({ paused: false });
    await page.evaluate(() => {
      animus.link.send({ type: 'body', visitor: 'passer-by', head: [0.3, 1.6, 1.2], left: null, right: null });
      return new Promise((resolve) =>
        animus.link.onMemory((pieces) => [...pieces.values()].join().includes('passer-by') && resolve(null)),
      );
    });
    await page.evaluate(() => window.pass(10_000));
    expect((await browser.stored()).text).toContain('passer-by');

    await page.evaluate(() => animus.link.request({ type: 'pause' }));
    await teach(page);
    await page.evaluate(() => {
      Object.defineProperty(document, 'hidden', { value: true });
      document.dispatchEvent(new Event('visibilitychange'));
    });
    expect(timeless((await browser.stored()).text)).toEqual(await known(page));
  });

  it('is saved in parts when it is large, and comes back whole', async () => {
    const browser = await openBrowser();
    const first = await browser.open();
    const { alebrije } = (await first.evaluate(() => animus.link.request({ type: 'takeMemory' }))).creatures;
    await first.goto('about:blank');
    const visitor = { id: 'v', kind: 'visitor', firstSeen: 0, lastSeen: 0, lastKnown: {}, beliefs: {} };
    const characters = [{ ...visitor, regard: [0, 0], standing: [0, 0], notes: { long: 'é'.repeat(2 ** 18) } }];
    const others = { one: { ...alebrije, characters }, two: { ...alebrije, characters } };
    await browser.stored({ revision: 70, text: JSON.stringify({ version: 1, creatures: others }) });

    const page = await browser.open();
    await teach(page);
    await page.evaluate(() => window.pass(10_000));
    await expect.poll(async () => (await browser.stored()).isBlob, { timeout: 60_000 }).toBe(true);
    expect(timeless((await browser.stored()).text).creatures).toEqual({
      ...timeless(JSON.stringify(others)),
      ...(await known(page)).creatures,
    });
    expect(await known(await browser.open())).toEqual(await known(page));
  });

  it('is only read by a second tab, which carries on from the first when that has closed', async () => {
    const browser = await openBrowser();
    const first = await browser.open();
    await examine(first);
    await first.evaluate(() => window.pass(10_000));
    const saved = await browser.stored();

    const second = await browser.open();
    expect(await second.textContent('#notice')).toContain('only reads');
    expect(await known(second)).toEqual(await known(first));
    await examine(second);
    await press(second, 'Reset');
    expect(await second.isVisible('#memory-confirm')).toBe(false);
    await second.evaluate(() => (window.pass(10_000), dispatchEvent(new Event('pagehide'))));
    expect(await browser.stored()).toEqual(saved);

    // The second tab leaves a freed lock alone for three seconds, and on a busy machine a reload takes longer.
    await second.evaluate(() => {
      const { setTimeout } = window;
      const reloaded = new Promise((resolve) => (window.noteReload = resolve));
      window.setTimeout = (act, ms) => setTimeout(ms === 3000 ? () => reloaded.then(act) : act, ms);
    });
    await reload(first);
    await second.evaluate(() => window.noteReload());
    expect(await first.textContent('#memory-state')).toContain('is kept');
    await teach(first);
    await first.close();
    await untilText(second, '#notice', 'This tab now keeps');
    expect(await examine(second)).toEqual(TRAINED);
    await second.evaluate(() => window.pass(10_000));
    expect(timeless((await browser.stored()).text)).toEqual(await known(second));
  });

  if (sized(false, true))
    it('goes by file through the command line to another browser, which it takes for the same visitor', async () => {
      const home = await (await openBrowser()).open();
      await teach(home);
      const { folder, write } = scratch();
      write('memory.json', await exported(home));
      await home.close();
      expect(command('simulate', '--scene', 'lab', '--memory', folder, '--seconds', 1).status).toBe(0);
      const text = readFileSync(join(folder, 'memory.json'), 'utf8');

      const page = await (await openBrowser()).open();
      expect(await examine(page)).toEqual(UNTRAINED);
      const before = await known(page);
      await choose(page, text.slice(0, -20), '<img src=x>.json');
      await untilText(page, '#memory-result', 'Nothing was changed');
      expect(await page.innerText('#memory-result')).toMatch(/<img src=x>\.json:\d+:\d+.*cut short/);
      await choose(page, text);
      await press(page, 'Cancel');
      expect(await known(page)).toEqual(before);

      await choose(page, text);
      await press(page, 'Replace');
      await untilText(page, '#memory-result', 'Imported');
      expect(await examine(page)).toEqual(TRAINED);

      await press(page, 'Reset');
      expect(await page.evaluate(() => document.activeElement.textContent)).toBe('Cancel');
      await press(page, 'Forget all');
      await untilText(page, '#memory-result', 'afresh');
      expect(await page.evaluate(() => document.activeElement.id)).toBe('memory-reset');
      await reload(page);
      expect(await examine(page)).toEqual(UNTRAINED);
    });

  it.each([
    ['cut short', '{"version":1,"creatures":{"alebr'],
    ...sized([], [['of version 2', '{"version":2,"creatures":{}}']]),
  ])('is reported, left untouched and exported as it is when it is %s, until it is reset', async (why, text) => {
    const browser = await openBrowser();
    await browser.stored({ revision: 7, text });
    const page = await browser.open();
    expect(await page.textContent('#notice')).toContain('cannot be read');
    expect(await page.textContent('#memory-reason')).toContain(why);
    expect(await examine(page)).toEqual(UNTRAINED);
    await page.evaluate(() => (window.pass(10_000), dispatchEvent(new Event('pagehide'))));
    expect(await exported(page)).toBe(text);
    expect(await browser.stored()).toEqual({ revision: 7, text });

    await press(page, 'Reset', 'Forget all');
    await untilText(page, '#memory-result', 'afresh');
    expect(await page.textContent('#memory-state')).toContain('is kept');
    expect(JSON.parse((await browser.stored()).text)).toHaveProperty('version', 1);
  });

  it('lasts for the visit, and says so, when storage is blocked', async () => {
    const browser = await openBrowser(() => {
      const deny = () => {
        throw new DOMException('Access is denied.', 'SecurityError');
      };
      IDBFactory.prototype.open = deny;
      Object.defineProperty(window, 'localStorage', { get: deny });
    });
    const page = await browser.open();
    expect(await page.textContent('#notice')).toContain('cannot keep memory');
    expect(await teach(page)).toEqual(TRAINED);
    expect(JSON.parse(await exported(page)).creatures).toHaveProperty('alebrije');
  });

  it('says that storage is full, and is saved when there is room again', async () => {
    const browser = await openBrowser();
    const page = await browser.open();
    const devtools = await page.context().newCDPSession(page);
    const { origin } = new URL(page.url());
    await devtools.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
    await teach(page);
    await page.evaluate(() => window.pass(10_000));
    await untilText(page, '#notice', 'could not save');
    expect(await page.textContent('#memory-reason')).toContain('full');

    await devtools.send('Storage.overrideQuotaForOrigin', { origin });
    await page.evaluate(() => window.pass(10_000));
    await untilText(page, '#memory-state', 'is kept');
    expect(timeless((await browser.stored()).text)).toEqual(await known(page));
  });
});
