import { expect, it, onTestFinished } from 'vitest';
import { seenOnWall, wallFrame } from '../../src/cave/projection.ts';
import { expectAccessibleIfLong } from '../support/accessibility.ts';
import { excuse, excuseOutage } from '../support/browser.ts';
import { latest, until } from '../support/host.ts';
import { linesAt, measureSeam, pictureOf, pixelsOf } from '../support/seams.ts';
import { sized } from '../support/sizes.ts';
import { freePort, udpSender } from '../support/tracker.ts';
import { isAt, openDisplay, placeRound, startCave } from '../support/walls.ts';

const PER_METRE = sized(50, 200);
const NAMES = ['front', 'left', 'right', 'floor'];
const HEAD = [0.5, 1.5, 0.6];
const BEHIND_THE_CORNER = [-2.2, -2.24];
const STALKER = 'creatures/alebrije/poses/stalker.glb';

const sizeOf = (name) => ({ width: 3 * PER_METRE, height: (name === 'floor' ? 3 : 2.5) * PER_METRE });
const openWall = (host, name) => openDisplay(host, `wall?window=${name}`, { viewport: sizeOf(name) });
const isPink = ([red, green, blue]) => red > green + 70 && blue > green + 15;
const differing = (one, other) => {
  const others = pixelsOf(other);
  return pixelsOf(one).filter((colour, i) => colour.some((level, k) => level !== others[i][k])).length;
};
const note = (what, figures) => sized(false, true) && console.log(what, figures);

function showBubbles(visible) {
  window.animusCave.display.keeper.stage.bubbles.root.visible = visible;
  window.animusCave.display.repaint();
}

async function loseContext({ refuses, givesBack }) {
  const loser = document.querySelector('canvas').getContext('webgl2').getExtension('WEBGL_lose_context');
  const { getContext } = HTMLCanvasElement.prototype;
  if (refuses)
    HTMLCanvasElement.prototype.getContext = function (type, ...rest) {
      return type === 'webgl2' ? null : getContext.call(this, type, ...rest);
    };
  loser.loseContext();
  while (document.body.dataset.state !== 'empty') await new Promise(requestAnimationFrame);
  if (givesBack) setTimeout(() => loser.restoreContext());
}

/** The next frame that has the wand, with the RGBA that was painted of it. Half a second with no packet takes it away. */
async function paintedWithWand() {
  const { display } = window.animusCave;
  do {
    display.repaint();
    await new Promise(requestAnimationFrame);
  } while (!display.frame.occupant.wand || document.body.dataset.state !== 'showing');
  const canvas = document.querySelector('#picture canvas');
  const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d');
  copy.drawImage(canvas, 0, 0);
  const { data } = copy.getImageData(0, 0, canvas.width, canvas.height);
  return { rayEnd: display.frame.occupant.wand.rayEnd, place: display.frame.cave.layout.place, data };
}

const SEAMS = {
  corner: ({ front, left }) => measureSeam(linesAt(front, 'left'), linesAt(left, 'right')),
  otherCorner: ({ front, right }) => measureSeam(linesAt(front, 'right'), linesAt(right, 'left')),
  floor: ({ front, floor }) => measureSeam(linesAt(front, 'bottom'), linesAt(floor, 'top')),
};

it('shows one room on four pages, whose pictures meet within a pixel, also after a reload and a change of poses', async () => {
  const { host, tracker, save } = await startCave({ places: placeRound(BEHIND_THE_CORNER) });
  onTestFinished(tracker.close);
  await tracker.hold(HEAD);
  const walls = {};
  for (const name of NAMES) walls[name] = await openWall(host, name);
  let { step } = await host.step(20);
  async function shoot(head, check = () => true, names = NAMES) {
    await tracker.hold(head);
    const pictures = {};
    for (const name of names) {
      await walls[name].shows((frame) => frame.step === step && isAt(frame.head.position, head) && check(frame));
      pictures[name] = await pictureOf(walls[name].page);
    }
    return pictures;
  }
  function expectToMeet(seam, pictures) {
    const { along, across, paint } = SEAMS[seam](pictures);
    note(seam, { along, across, paint });
    expect.soft(Math.hypot(along, across), `pixels out at the ${seam} seam`).toBeLessThan(1);
    return paint;
  }

  const first = await shoot(HEAD);
  expect(expectToMeet('corner', first), 'pixels of creature on the seam').toBeGreaterThan(0.2 * PER_METRE);
  // The floor here is twice as deep for the front wall as for the right one, and must be as foggy on both.
  const rows = Array.from({ length: 9 }, (_, i) => Math.round((1.56 + 0.03 * i) * PER_METRE));
  const steps = rows.map((y) => Math.abs(first.front.at(3 * PER_METRE - 1, y)[1] - first.right.at(0, y)[1]));
  expect(steps.sort((a, b) => a - b)[4], 'levels between the floors at a seam').toBeLessThanOrEqual(2);
  const { left: fromHigher } = await shoot([0.5, 2, 0.6], undefined, ['left']);
  const higher = SEAMS.corner({ ...first, left: fromHigher });
  const { left: fromAside } = await shoot([0.8, 1.5, 0.3], undefined, ['left']);
  const aside = SEAMS.corner({ ...first, left: fromAside });
  note('with a wrong head on one wall', { higher, aside });
  for (const { along, across } of [higher, aside])
    expect.soft(Math.hypot(along, across), 'pixels out with a wrong head on one wall').toBeGreaterThan(2);

  // One wall is reloaded in the middle of a sentence and of a blend into other poses.
  const words = 'Hola, can you read me?';
  await host.request({ type: 'command', command: { type: 'launch', id: '1', name: 'Say', args: ['alebrije', words] } });
  await host.order({ type: 'library', library: STALKER });
  const director = await host.director();
  await until(async () => (({ step } = await host.step(4)), director.snapshot.edition > 0));
  const speaking = await shoot(HEAD, ({ edition, texts }) => edition > 0 && texts[0] === words, ['front', 'left']);
  expectToMeet('corner', speaking);
  await walls.left.page.reload();
  const { left: reloaded } = await shoot(HEAD, undefined, ['left']);
  expect.soft(differing(reloaded, speaking.left), 'pixels that a reload changed').toBe(0);

  for (const [name, picture] of Object.entries(speaking)) {
    await walls[name].page.evaluate(showBubbles, false);
    const bare = (await shoot(HEAD, undefined, [name]))[name];
    await walls[name].page.evaluate(showBubbles, true);
    expect(differing(picture, bare), `pixels of the bubble on the ${name} wall`).toBeGreaterThan(0.02 * PER_METRE ** 2);
  }

  save({ places: placeRound([1.85, -2.25], 200) });
  const turned = await shoot(HEAD, ({ layout }) => layout.place.headingDegrees === 200, ['front', 'right']);
  expect(expectToMeet('otherCorner', turned), 'pixels of creature on the seam').toBeGreaterThan(0.2 * PER_METRE);
  save({ places: placeRound([0.2, -0.55], 90) });
  const moved = await shoot(HEAD, ({ layout }) => layout.place.headingDegrees === 90, ['front', 'floor']);
  expect(expectToMeet('floor', moved), 'pixels of creature on the seam').toBeGreaterThan(0.2 * PER_METRE);

  const status = latest(director.onStatus);
  const reports = () => status()?.displays.filter(({ role, report }) => role === 'wall' && report?.framesPerSecond > 0);
  const { report } = (await until(() => reports()?.length === 4 && reports())).find(({ name }) => name === 'floor');
  expect(report).toMatchObject({ renderer: expect.stringMatching(/\w/), size: [3 * PER_METRE, 3 * PER_METRE] });
});

it('is back with no touch after a lost context, a dropped connection and a killed host', async () => {
  const { host, save } = await startCave({ places: placeRound(BEHIND_THE_CORNER), eye: { rest: HEAD } });
  const walls = [];
  for (const name of sized(NAMES.slice(0, 2), NAMES)) walls.push(await openWall(host, name));
  const each = (work) => Promise.all(walls.map(work));
  // On a busy machine a page can wait so long for its shaders that the host drops it, and it is then dimmed.
  const shoot = (step) =>
    each(({ page, shows, state }) =>
      until(async () => {
        const connections = () => page.evaluate(() => window.sockets.length);
        const had = await connections();
        await shows((frame) => frame.step === step);
        const picture = await pictureOf(page);
        return (await state()) === 'showing' && (await connections()) === had && picture;
      }),
    );
  async function comeBack(what, since) {
    await each(({ shows }) => shows());
    note(`seconds after ${what}`, (performance.now() - since) / 1000);
  }
  const { step } = await host.step(5);
  const before = await shoot(step);
  await each(({ page }) => page.evaluate(() => (window.isFirstLoad = true)));

  // The first wall is refused a new context and is given its own back, and the others' never are.
  let since = performance.now();
  await each(({ page }, i) => page.evaluate(loseContext, { refuses: i === 0, givesBack: i === 0 }));
  await comeBack('a lost context', since);
  expect((await shoot(step)).map((picture, i) => differing(picture, before[i]))).toEqual(walls.map(() => 0));

  await each(async ({ page, state }) => {
    await page.context().setOffline(true);
    await page.evaluate(() => window.sockets.at(-1).close());
    await until(async () => (await state()) === 'held');
  });
  const held = await pictureOf(walls[0].page);
  expect(held.at(9, 9)[0] / before[0].at(9, 9)[0], 'the last picture, dimmed').toBeCloseTo(0.4, 1);
  expect(await walls[0].page.innerText('#wall')).toBe('');
  since = performance.now();
  await each(({ page }) => page.context().setOffline(false));
  await comeBack('a dropped connection', since);
  await shoot((await host.step(5)).step);

  await host.stop('SIGKILL');
  await each(({ state }) => until(async () => (await state()) === 'held'));
  save({ eye: { rest: HEAD, separation: 0.06 } });
  since = performance.now();
  await host.start();
  const { step: anew } = await host.pause();
  await comeBack('the host was started again', since);
  await each(({ shows }) => shows(({ layout }) => layout.eye.separation === 0.06));
  const [front, left] = await shoot(anew);
  const { along, across, paint } = SEAMS.corner({ front, left });
  expect(paint).toBeGreaterThan(0.2 * PER_METRE);
  expect(Math.hypot(along, across)).toBeLessThan(1);
  expect(await each(({ page }) => page.evaluate(() => window.isFirstLoad)), 'no reload').not.toContain(undefined);

  // Each reload costs a whole load of the page.
  if (sized(false, true)) {
    const { page, shows } = walls.at(-1);
    await Promise.all(walls.slice(0, -1).map((wall) => wall.page.close()));
    async function reloads(what, cause) {
      const since = performance.now();
      await Promise.all([page.waitForEvent('load'), cause()]);
      await shows();
      note(`seconds after ${what}`, (performance.now() - since) / 1000);
    }
    await reloads('a browser that gives no context', () => page.evaluate(loseContext, { refuses: true }));
    await page.evaluate(() => document.querySelector('script[src]').setAttribute('src', './code/wall-older.js'));
    await reloads('an update of Animus', () => host.stop('SIGKILL').then(host.start).then(host.pause));
  }
  for (const { errors } of walls) {
    excuseOutage(errors, '/rooms/', '/wall$');
    excuse(errors, /^THREE.WebGLRenderer: .*Error creating WebGL context/);
  }
});

it('gives each eye its own view, in the colours of a flat page, with the wand and other visitors', async () => {
  const [width, height, rest] = [240, 100, [0, 1.2, 0]];
  const port = await freePort();
  const wand = udpSender(port);
  const { host, file, save } = await startCave({
    noWishes: true,
    eye: { rest, separation: 0.5 },
    places: placeRound([0, -4]),
    trackers: { hand: { protocol: 'osc', port, wand: { address: '/wand' } } },
  });
  const screen = { width: 2 * width, height: 2 * height };
  const { page, shows } = await openDisplay(host, 'wall?window=fronte', { viewport: { width, height }, screen });
  await page.waitForSelector('#fault:has-text(\'Did you mean "front"\')');
  await expectAccessibleIfLong(page, 'a wall of a wrong name');
  async function shoot(viewport) {
    const viewports = [{ wall: 'front', swapEyes: false, ...viewport }];
    save({ windows: [...file.windows.slice(0, 5), { name: 'fronte', viewports }] });
    await shows(({ layout }) =>
      Object.entries(viewports[0]).every(([key, value]) => layout.windows[5]?.viewports[0][key] === value),
    );
    return pictureOf(page);
  }

  await shoot({ stereo: 'side-by-side' });
  expect(await page.innerText('#prompt')).toBe('Click to fill the screen');
  await expectAccessibleIfLong(page, 'a wall');
  // On a slow machine it has gone by now, until the pointer moves.
  await page.mouse.move(1, 1);
  await page.click('#prompt');
  await page.waitForSelector('#prompt', { state: 'hidden' });
  expect(await page.evaluate(() => [getComputedStyle(window.wall).cursor, window.wakeLocks])).toEqual(['none', 1]);

  /** Across its own half, from 0 to 1: the middle of the creature's pink paint. */
  const middlesIn = (picture) =>
    [0, 1].map((half) => {
      const places = pixelsOf(picture).flatMap((colour, i) =>
        isPink(colour) ? [((i % width) + 0.5) / (width / 2) - half] : [],
      );
      const own = places.filter((place) => place >= 0 && place < 1);
      return own.reduce((sum, place) => sum + place, 0) / own.length;
    });
  const expected = [-0.25, 0.25].map((x) => seenOnWall(wallFrame(file.walls[0]), [x, 1.2, 0], [0, 1, -3.5])[0]);
  const [straight, swapped] = [
    middlesIn(await pictureOf(page)),
    middlesIn(await shoot({ stereo: 'side-by-side', swapEyes: true })),
  ];
  expect(straight[1] - straight[0]).toBeCloseTo(expected[1] - expected[0], 1.7);
  expect(swapped).toEqual(straight.toReversed().map((middle) => expect.closeTo(middle, 3)));

  // A flat page draws the same scene straight to its canvas.
  const mono = await shoot({ stereo: 'mono' });
  await page.evaluate(() => window.animusCave.display.keeper.stage.render({ wall: 'front', eye: 'centre' }));
  const flat = pixelsOf(await pictureOf(page));
  const gaps = pixelsOf(mono).map((colour, i) => Math.max(...colour.map((level, k) => Math.abs(level - flat[i][k]))));
  expect(gaps.filter((gap) => gap <= 1).length / gaps.length, 'all but the smoothed edges').toBeGreaterThan(0.85);

  const pointing = setInterval(() => void wand.osc('/wand', 1.3, 0.9, -0.3, 0, 0, 0, 1), 33);
  onTestFinished(() => (clearInterval(pointing), wand.close()));
  await until(async () => (await host.step(1), (await shows()).wand));
  const { rayEnd, place, data } = await page.evaluate(paintedWithWand);
  const end = rayEnd.map((value, i) => value - place.position[i]);
  const [u, v] = seenOnWall(wallFrame(file.walls[0]), rest, end);
  const at = (x, y) => data.subarray(4 * (y * width + x));
  const near = [-1, 0, 1].flatMap((x) =>
    [-1, 0, 1].map((y) => at(Math.floor(u * width) + x, Math.floor((1 - v) * height) + y)),
  );
  expect(Math.max(...near.map(([red, green]) => green - red)), "turquoise at the ray's end").toBeGreaterThan(30);

  const guest = await host.join();
  const drawn = () => page.evaluate(() => window.animusCave.display.keeper.stage.stage.others.shown);
  await until(async () => {
    guest.send({ type: 'body', visitor: guest.visitor, head: [1.6, 1.6, 0], left: null, right: null, heading: 0 });
    await host.step(5);
    return (await drawn()).length > 0;
  });
  expect((await host.director()).snapshot.visitors.map(({ id }) => id)).toContain((await shows()).visitor);
  expect(await drawn(), "the guest, and not the CAVE's own visitor").toEqual([guest.visitor]);
});
