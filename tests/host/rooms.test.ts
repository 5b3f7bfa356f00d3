import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, describe, expect, it } from 'vitest';
import { presetText } from '../../src/host/cave-file.ts';
import { hostMs } from '../../src/host/clock.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { LIMITS } from '../../src/host/rooms/limits.ts';
import { LivingScene } from '../../src/link/living-scene.ts';
import { SnapshotUnpacker } from '../../src/link/snapshot-bytes.ts';
import { latest, startHost, until } from '../support/host.ts';
import { askToJoin, cableTo, rawPage } from '../support/raw-page.ts';
import { sized } from '../support/sizes.ts';
import { fakeTracker } from '../support/tracker.ts';

const tracker = await fakeTracker();
const folder = mkdtempSync(join(tmpdir(), 'animus rooms-'));
const cave = join(folder, 'cave.json');
const sensors = JSON.stringify(tracker.file).slice(1, -1);
writeFileSync(cave, (await presetText('corner')).replace('"version": 1,', `"version": 1, ${sensors},`));
const host = await startHost({ cave, args: ['--rooms', 2], shared: true });
const director = await host.director();
const status = latest(director.onStatus);
const [{ id: CREATURE }] = director.description.creatures;

const links = [];
const enter = async (joining) => links[links.push(await host.join(joining)) - 1];
afterEach(async () => {
  for (const link of links.splice(0)) link.close();
  await host.resume();
});
afterAll(async () => {
  tracker.close();
  await host.close();
  rmSync(folder, { recursive: true });
});

const bodyAt = (head, visitor = 'anyone') => ({ type: 'body', visitor, head, left: null, right: null });
const asPlain = (snapshot) => JSON.parse(JSON.stringify(snapshot));
const present = (id) => director.snapshot.visitors.find((visitor) => visitor.id === id);
const displayOf = (name) => status()?.displays.find((display) => display.name === name);
async function goesOn(link, steps = 3) {
  const { step } = link.snapshot;
  await until(() => link.snapshot.step >= step + steps);
}

describe('the pages of a room', () => {
  it("are given the simulation's own rigs and files, with no key", async () => {
    const bodies = await (await enter()).request({ type: 'bodies' });
    const { rigs, files, paths } = (await LivingScene.open(diskFiles('assets'), 'lab', 1)).bodies;
    // Only the scratch space differs, and the sign of a zero is not sent.
    const text = (rig) => JSON.stringify({ ...rig, scratch: null, nodeIndex: [...rig.nodeIndex] });
    expect(text(bodies.rigs[0]) === text(rigs[0])).toBe(true);
    expect(bodies.rigs[0].skeleton.parents).toBeInstanceOf(Int32Array);
    expect(bodies.paths).toEqual(paths);
    for (const [path, bytes] of files) expect(Buffer.compare(bodies.files.get(path), bytes), path).toBe(0);
  });

  it('agree on the step at any instant, through a pause and single steps, even one that comes later', async () => {
    const early = await enter({ role: 'wall' });
    const startMs = hostMs();
    const { step } = await host.pause();
    const pausedMs = hostMs();
    await host.step(4);
    const steppedMs = hostMs();
    const late = await enter({ role: 'wall' });
    await until(() => early.snapshot.step === step + 4);
    expect(asPlain(late.snapshot)).toEqual(asPlain(early.snapshot));
    expect([late.stepAt(pausedMs), late.stepAt(steppedMs)]).toEqual([step, step + 4]);

    const instants = Array.from({ length: 50 }, (_, i) => startMs - 50 + i * 10);
    const steps = instants.map((ms) => early.stepAt(ms));
    expect(instants.map((ms) => late.stepAt(ms))).toEqual(steps);
    expect(steps).toEqual(steps.toSorted((a, b) => a - b));
    await until(() => Math.abs(early.hostMs() - hostMs()) < 5);
  });

  it('are each a visitor of their own, known by a secret that they do not show', async () => {
    const secret = 'the secret of one browser';
    const [first, other] = [await enter({ secret }), await enter()];
    const secondTab = await enter({ secret });
    expect(secondTab.visitor).toBe(`${first.visitor}-2`);
    first.send(bodyAt([1, 1.5, 4], other.visitor));
    other.send(bodyAt([-1, 1.5, 4]));
    await until(() => present(first.visitor) && present(other.visitor));
    expect([present(first.visitor).head[0], present(other.visitor).head[0]]).toEqual([1, -1]);

    first.close();
    await until(() => !present(first.visitor));
    expect((await enter({ secret })).visitor).toBe(first.visitor);
  });

  it('become someone new when the attendant says so to a kiosk, and only to that one', async () => {
    const [kiosk, other] = [await enter(), await enter()];
    const [{ visitor: former }, told] = [kiosk, []];
    other.onNewVisitor(() => told.push('other'));
    kiosk.onNewVisitor(() => (told.push('kiosk'), kiosk.rejoinAs('the secret of the next visitor')));
    kiosk.send(bodyAt([0, 1.6, 4]));
    kiosk.report({ framesPerSecond: 60, renderer: '', lastError: null, isKiosk: true });
    await until(() => present(former) && displayOf(former)?.report?.isKiosk);
    await host.order({ type: 'newVisitor', display: displayOf(former).id });
    await until(() => kiosk.visitor !== former && displayOf(kiosk.visitor) && !present(former));
    expect(told).toEqual(['kiosk']);
    await expect(host.order({ type: 'newVisitor', display: 'gone' })).rejects.toThrow('has left');
  });

  it("get the head's pose while the simulation is busy with other things", async () => {
    const wall = await enter({ role: 'wall', window: 'front' });
    await host.pause();
    let isBusy = true;
    const stepping = host.step(3000).then(() => (isBusy = false));
    const seen = new Promise((resolve) => wall.onTracking(({ head }) => head.position[0] === 0.25 && resolve(isBusy)));
    await tracker.head([0.25, 1.7, 0.5]);
    expect(await seen).toBe(true);
    await stepping;
  });

  it('are told what the operator sets, and the operator how they fare', async () => {
    const [wall, operator] = [
      await enter({ role: 'wall', window: 'left' }),
      await enter({ role: 'operator', key: host.key }),
    ];
    const [settings, view] = [latest(wall.onSettings), latest(wall.onCave)];
    const handle = { viewport: 'left/1', at: [0, 1] };
    await operator.order({ type: 'set', settings: { blackout: true, handle } });
    await operator.order({ type: 'align', viewport: 'left/1', alignment: { gamma: 2 } });
    const { layout, calibration } = await until(() => view().calibration['left/1'] && view());
    await operator.order({ type: 'align', viewport: 'front/1', alignment: { gamma: 3 } });
    await until(() => view().calibration['front/1']?.gamma === 3);
    expect(view().layout).toBe(layout);
    expect(view().calibration['left/1'], 'which was not sent again').toBe(calibration['left/1']);
    expect(settings()).toEqual({ blackout: true, muted: false, card: null, handle });
    await expect(operator.order({ type: 'set', settings: { card: 'plaid' } })).rejects.toThrow('settings.card');
    await expect(operator.order({ type: 'align', viewport: 'left/1', alignment: { gamma: 9 } })).rejects.toThrow(
      'gamma',
    );
    await expect(operator.order({ type: 'library', library: 'stalkr' })).rejects.toThrow('stalker.glb');

    wall.report({ framesPerSecond: 60, renderer: 'R'.repeat(9000), lastError: '<b>' });
    await until(() => (operator.sendRoomSound({ loudness: 0.1 }), status().microphone?.level === 0.1));
    await until(() => displayOf('left')?.report && displayOf('left').delayMs > 0);
    expect(displayOf('left')).toMatchObject({ role: 'wall', report: { framesPerSecond: 60, lastError: '<b>' } });
    expect(status()).toMatchObject({ addresses: [host.address], calibration: { unsaved: true } });
    expect(status().sources.length).toBeGreaterThan(0);

    const { step } = operator.snapshot;
    await goesOn(wall);
    expect(operator.snapshot.step, 'an operator who does not watch').toBe(step);
    operator.close();
    await until(() => settings().handle === null);
  });

  it('follow the cave file, and keep the last good one', async () => {
    const view = latest((await enter({ role: 'wall' })).onCave);
    const text = readFileSync(cave, 'utf8');
    writeFileSync(cave, text.replace('"separation"', '"separatoin"'));
    await until(() => status().troubles.some((trouble) => /Held back.*separatoin/.test(trouble)));
    expect(view().layout.eye.separation).toBe(0.063);
    writeFileSync(cave, text.replace('0.063', '0.07'));
    await until(() => view().layout.eye.separation === 0.07 && status().troubles.every((it) => !/Held/.test(it)));
  });
});

describe('without the key', () => {
  it('a page is refused every request and order, and is no operator', async () => {
    const page = await rawPage(host, { key: host.key.replace(/.$/, 'x') });
    const requests = [
      ...['pause', 'save', 'takeMemory'].map((type) => ({ type })),
      { type: 'step', count: 1 },
      { type: 'inspect', creature: CREATURE },
      { type: 'follow', on: true },
      { type: 'giveMemory', memory: { version: 1, creatures: {} } },
      { type: 'command', command: { type: 'launch', id: '1', name: 'x', args: [] } },
    ].map((request) => ({ type: 'request', request }));
    const orders = [{ type: 'set', settings: { muted: true } }, { type: 'backUpMemory' }, { type: 'newVisitor' }];
    const questions = [...requests, ...orders.map((order) => ({ type: 'order', order }))];
    questions.forEach((question, id) => page.send({ ...question, id }));
    const replies = () => page.heard.filter((message) => ['answer', 'refusal'].includes(message.type));
    await until(() => replies().length === questions.length);
    expect(replies().map(({ reason }) => reason)).toEqual(questions.map(() => 'That needs the key.'));
    await goesOn(director, 35);
    expect(page.heard.filter(({ type }) => ['status', 'events', 'memory'].includes(type))).toEqual([]);
    await expect(host.join({ role: 'operator', key: 'wrong' })).rejects.toMatchObject({ reason: 'key' });
    await expect(host.request({ type: 'prepare', sources: {} }), 'nor with it').rejects.toThrow('malformed');
  });

  it('a page sends only its own body and what is within its reach', async () => {
    await host.pause();
    const [page, wall] = [await rawPage(host), await rawPage(host, { role: 'wall' })];
    async function stateAfter(from, ...inputs) {
      for (const input of inputs) from.send({ type: 'input', input: { visitor: 'another', ...input } });
      const pageMs = Math.random();
      from.send({ type: 'ping', pageMs });
      await until(() => from.heard.some((message) => message.pageMs === pageMs));
      return (await host.request({ type: 'save' })).visitors.find(({ id }) => id === from.visitor);
    }
    const shove = { type: 'deed', deed: 'shove' };
    const panes = { type: 'panes', panes: [{ lowerLeft: [0, 0, 0], lowerRight: [1, 0, 0], upperLeft: [0, 1, 0] }] };
    const features = { type: 'features', features: { happy: 1 } };
    const far = await stateAfter(page, bodyAt([0, 1.6, 5]), shove, panes, features, { type: 'sound', loudness: 0.1 });
    expect(far).toMatchObject({ deeds: [], loudness: 0.1 });
    expect([far.features, far.panes]).toEqual([{}, undefined]);
    expect((await stateAfter(page, bodyAt([0, 1.6, 2]), shove)).deeds).toEqual([{ deed: 'shove', to: CREATURE }]);
    expect(await stateAfter(wall, bodyAt([0, 1.6, 2]))).toBeUndefined();
    const keyed = await rawPage(host, { key: host.key });
    expect((await stateAfter(keyed, bodyAt([0, 1.6, 5]), features)).features).toEqual({ happy: 1 });
  });
});

describe('a page that misbehaves', () => {
  const input = (fields) => ({ type: 'input', input: { ...bodyAt([0, 1.6, 4]), ...fields } });
  const flood = (send) => Array.from({ length: 5 * LIMITS.messages.burst }, send);
  const FAULTS = {
    'a flood of good messages': (page) => flood(() => page.send(input({}))),
    'a flood of WebSocket pings': (page) => flood(() => page.socket.ping()),
    'text that is not JSON': (page) => page.sendText('{"type":'),
    'an unknown message': (page) => page.send({ type: '__proto__' }),
    'a head that is not a number': (page) => page.send(input({ head: [null, 0, 0] })),
    'a sound with raw samples for bands': (page) =>
      page.send(input({ type: 'sound', loudness: 0, bands: Array(512).fill(0) })),
    'deep nesting': (page) => page.sendText('['.repeat(8000) + ']'.repeat(8000)),
    'an empty frame': (page) => page.socket.send(Buffer.alloc(0)),
    "another of Colyseus's frames": (page) => page.socket.send(Buffer.of(13, 0, 0xdd, 255, 255, 255, 255)),
    'too many bytes': (page) => page.send({ type: 'hello', padding: ' '.repeat(LIMITS.messageBytes.keyless) }),
  };

  it('is dropped, with its visitor, and the others go on', async () => {
    const other = await enter();
    const states = [];
    other.onConnection((state) => states.push(state));
    const pages = await Promise.all(Object.keys(FAULTS).map(() => rawPage(host)));
    for (const page of pages) page.send(input({}));
    await until(() => pages.every((page) => present(page.visitor)));
    Object.values(FAULTS).forEach((misbehave, i) => misbehave(pages[i]));
    const staying = () => Object.keys(FAULTS).filter((_, i) => present(pages[i].visitor));
    // Sooner than silence alone would have it dropped.
    await expect.poll(staying, { timeout: 25_000 }).toEqual([]);
    await Promise.all(pages.map((page) => page.closed));
    await goesOn(other);
    expect(states).toEqual(['joined']);
    expect(host.stderr).not.toMatch(/\n\s+at /);
  });

  it('may begin a message of 192 MiB with the key, and is dropped at the first bytes of a longer one', async () => {
    const [within, over] = await Promise.all([0, 1].map(() => rawPage(host, { key: host.key })));
    for (const [extra, { socket }] of [within, over].entries()) {
      // A masked binary frame's head: two bytes, the length, and the mask.
      const head = Buffer.concat([Buffer.of(0x82, 0xff), Buffer.alloc(12)]);
      head.writeUInt32BE(192 * 2 ** 20 + extra, 6);
      socket._socket.write(head);
    }
    expect(await over.closed, "WebSocket's code for too large").toBe(1009);
    await until(() => host.stderr.includes(`"${over.visitor}". It sent a message that is too large`));
    expect(within.socket.readyState).toBe(within.socket.OPEN);
  });

  it('is not one that draws fast, or whose device gives a NaN', async () => {
    const link = await enter();
    const state = latest(link.onConnection);
    for (let i = 0; i < 3 * LIMITS.messages.burst; i++) link.send(bodyAt([i % 2 ? NaN : 2, 1.6, 4]));
    link.send(bodyAt([3, 1.6, 4]));
    await until(() => present(link.visitor)?.head[0] === 3);
    expect(state()).toBe('joined');
  });

  it('cannot write lines of its own into the log', async () => {
    await until(async () => {
      const page = await rawPage(host, { role: 'wall', window: 'x\nForged\x1b[2J' });
      page.sendText('');
      await page.closed;
      return host.stderr.includes('Forged');
    });
    expect(host.stderr).toContain('Dropped the wall "x Forged [2J"');
  });
});

describe('a wall', () => {
  it('that stalls is skipped, slows no other, and wakes to the present', async () => {
    const [stalled, other] = [await rawPage(host, { role: 'wall', window: 'stalled' }), await enter({ role: 'wall' })];
    await until(() => stalled.heard.some(({ type }) => type === 'snapshot'));
    stalled.socket.pause();
    // A status from before this answer may tell of a stall that the page has since got over.
    const earlier = await host.resume().then(status);
    await until(() => status() !== earlier && displayOf('stalled')?.stalled);
    const { step: since } = await host.pause();
    const steps = [];
    other.onSnapshot(({ step }) => steps.push(step));
    const count = sized(150, 1500);
    for (let i = 0; i < count; i++) {
      await Promise.all([host.step(), host.order({ type: 'set', settings: { muted: i % 2 === 1 } })]);
      await until(() => other.snapshot.step === since + i + 1, 120_000, 1);
    }
    expect(steps.filter((step) => step > since)).toHaveLength(count);

    const unpacker = new SnapshotUnpacker();
    const unpackAll = (heard) => heard.flatMap(({ bytes }) => (bytes ? unpacker.unpack(bytes) : []));
    unpackAll(stalled.heard.splice(0));
    stalled.socket.resume();
    const shown = [];
    let read = 0;
    const shows = (wanted) => {
      shown.push(...unpackAll(stalled.heard.slice(read, (read = stalled.heard.length))));
      return shown.at(-1)?.step === wanted && other.snapshot.step === wanted;
    };
    await until(() => shows(since + count));
    expect(shown.map(({ step }) => step).filter((step) => step > since)).toEqual([since + count]);
    await host.step();
    await until(() => shows(since + count + 1));
    expect(asPlain(shown.at(-1))).toEqual(asPlain(other.snapshot));
    expect(stalled.heard.filter(({ type }) => type === 'settings')).toMatchObject([{ settings: { muted: true } }]);
  });

  it.for(['cut', 'fallSilent'])(
    'or a visitor comes back by itself, as itself, after the cable does %s',
    async (fault) => {
      const cable = await cableTo(host);
      const link = await enter({ folder: cable.address });
      const [states, { visitor }] = [[], link];
      link.onConnection((state) => states.push(state));
      cable[fault]();
      await until(() => states.length === 3);
      expect(states).toEqual(['joined', 'lost', 'joined']);
      expect(link.visitor).toBe(visitor);
      await goesOn(link);
    },
  );
});

describe('rooms', () => {
  it('are made on demand, each with its own world and memories, within the limits', async () => {
    const [first, second] = await Promise.all([enter({ room: 'Año' }), enter({ room: 'an\u0303o', key: host.key })]);
    first.send(bodyAt([0, 1.6, 4]));
    await until(() => second.snapshot.visitors.some(({ id }) => id === first.visitor));
    expect(present(first.visitor)).toBeUndefined();
    expect(latest(first.onCave)()).toBeNull();
    await second.order({ type: 'backUpMemory' });
    expect(readdirSync(join(host.data, 'memories/lab/room-año'))).toContain('memory.json');

    await expect(enter({ room: 'third' })).rejects.toThrow('as many rooms');
    await expect(enter({ scene: 'lap' })).rejects.toThrow('Did you mean "lab"?');
    await expect(enter({ room: '../../up' })).rejects.toThrow('Use up to 48 letters');
    expect((await askToJoin(host, { window: 'w'.repeat(LIMITS.joinBytes) })).status).toBe(413);

    await second.request({ type: 'pause' });
    const crowd = await Promise.all(Array.from({ length: LIMITS.visitors - 2 }, () => rawPage(host, { room: 'año' })));
    await expect(enter({ room: 'año' })).rejects.toThrow('The room is full');
    await enter({ room: 'año', role: 'operator', key: host.key });

    // An empty room lingers for ten seconds, which only the long form waits for.
    if (sized(true, false)) return;
    for (const page of [...crowd.map(({ socket }) => socket), ...links]) page.close();
    await until(() => enter({ room: 'third' }), 120_000, 500);
    await until(() => !readdirSync(join(host.data, 'memories/lab/room-año')).includes('memory.lock'));
  });
});
