import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { fromBuffer } from 'osc-min';
import { describe, expect, it, onTestFinished } from 'vitest';
import { inspectCreature } from '../../../src/simulation/views.ts';
import { sensedRoom, STEP_MS, until } from '../../support/sensed-room.ts';
import { freePort, udpSender } from '../../support/tracker.ts';

describe('OSC in', () => {
  async function listeningRoom(settings, options, trackers = () => ({})) {
    const port = await freePort();
    const { osc, close } = udpSender(port);
    onTestFinished(close);
    const room = await sensedRoom({ trackers: trackers(port), osc: { in: { port, ...settings } } }, options);
    /** Waits until the message has been taken or dropped. */
    const tell = async (...message) => {
      room.ms += 1;
      const { dropped } = room.status('OSC in');
      await osc(...message);
      await until(() => room.status('OSC in').delayMs === 0 || room.status('OSC in').dropped > dropped);
      await setImmediate();
    };
    return { room, tell, osc };
  }

  it('makes a scaled sensor a feature that creatures sense, for the next visitor too, until it goes stale', async () => {
    const stimuli = [{ address: '/face', argument: 2, scale: { from: [0, 1000] }, feature: 'happy', seconds: 5 }];
    const { room, tell } = await listeningRoom({ stimuli });
    const sensed = () => (room.step(6), inspectCreature(room.simulation, 'alebrije').signals.happy);
    await tell('/face', 'left', { type: 'integer', value: 750 });
    expect(sensed()).toBe(0.75);
    await tell('/face', 'left', NaN);
    await tell('/face', 'left');
    room.sensors.newVisitor();
    expect([sensed(), room.status('OSC in')]).toMatchObject([0.75, { state: 'tracking', dropped: 2 }]);
    await tell('/face', 'left', 4000);
    expect(sensed()).toBe(1);
    room.pass(5000);
    expect(sensed()).toBe(0);
  });

  it('makes one a sound, and one a deed that is done once for each rise', async () => {
    const { room, tell } = await listeningRoom({
      stimuli: [
        { address: '/drum', feature: 'loudness' },
        { address: '/mat', deed: 'feed' },
      ],
    });
    await tell('/drum');
    for (let i = 0; i < 5; i++) room.pass(STEP_MS);
    expect([room.events('reflex', 'startle').length, room.simulation.visitors[0].loudness]).toEqual([1, 0]);
    for (const value of [0.2, 0.9, 1, false, true]) await tell('/mat', value);
    room.step();
    expect(room.felt).toEqual(['food', 'food']);
  });

  it('shares its port with a tracker, whose buttons have addresses', async () => {
    const trackers = (port) => ({
      t: { protocol: 'osc', port, head: { address: '/head' }, buttons: { clap: '/clap' } },
    });
    const { room, tell, osc } = await listeningRoom({}, {}, trackers);
    await osc('/head', 0, 1.5, 0);
    for (const values of [[1], [1], [0], [], []]) await osc('/clap', ...values);
    await tell('/animus/library', 'own');
    expect([room.tracking.head.position, room.inputs.filter(({ type }) => type === 'sound').length]).toEqual([
      [0, 1.5, 0],
      3,
    ]);
  });

  it('chooses a pose library, once however often it is said, and shows why one was refused', async () => {
    const order = ({ library }) => library === 'lost' && Promise.reject(new Error('There is no "lost".'));
    const { room, tell } = await listeningRoom({}, { order });
    const messages = [
      ['', 'shy'],
      ['', 'shy'],
      ['', 'alebrije', 'bold.gltf'],
      ['/own', 1],
      ['/own', 0],
      ['/alebrije/shy'],
      ['', 'two\nlines'],
      ['', 3],
    ];
    for (const [end, ...values] of messages) await tell(`/animus/library${end}`, ...values);
    expect(room.orders).toEqual([
      { type: 'library', library: 'shy' },
      { type: 'library', of: 'alebrije', library: 'bold.gltf' },
      { type: 'library', library: null },
      { type: 'library', of: 'alebrije', library: 'shy' },
    ]);
    await tell('/animus/library', 'lost');
    expect(room.status('OSC in')).toMatchObject({ dropped: 3, lastError: 'There is no "lost".' });
  });

  it('operates only what the file allows', async () => {
    const shut = await listeningRoom({});
    const { visitor } = shut.room.sensors;
    for (const control of ['mute', 'new-visitor', 'blackout']) await shut.tell(`/animus/${control}`, 1);
    expect([shut.room.orders, shut.room.sensors.visitor]).toEqual([[], visitor]);
    expect(shut.room.status('OSC in').lastError).toBe('/animus/blackout is not allowed. Add "blackout" to "allow".');

    const { room, tell } = await listeningRoom({ allow: ['blackout', 'mute', 'new-visitor'] });
    for (const message of [
      ['/animus/blackout', 1],
      ['/animus/mute', true],
      ['/animus/blackout', 0],
      ['/animus/library', 'shy'],
    ])
      await tell(...message);
    expect(room.orders.map(({ settings }) => settings)).toEqual([
      { blackout: true },
      { muted: true },
      { blackout: false },
    ]);
    for (const value of [1, 1, 0, 1]) await tell('/animus/new-visitor', value);
    expect(room.inputs.filter(({ type }) => type === 'leave')).toHaveLength(2);
  });

  it('names a feature that no creature senses', async () => {
    const { room, tell } = await listeningRoom({ stimuli: [{ address: '/a', feature: 'hapy' }] });
    await tell('/a', 1);
    expect(room.status('OSC in')).toMatchObject({
      state: 'no-data',
      lastError: expect.stringContaining('No creature senses "hapy". Did you mean "happy"?'),
    });
  });
});

describe('OSC out', () => {
  async function deskRoom(settings, options) {
    const desk = createSocket('udp4').bind(0, '127.0.0.1');
    onTestFinished(() => void desk.close());
    await once(desk, 'listening');
    const heard = [];
    desk.on('message', (bytes) => heard.push(fromBuffer(bytes)));
    const room = await sensedRoom({ osc: { out: [{ port: desk.address().port, ...settings }] } }, options);
    const run = async (steps) => {
      for (let i = 0; i < steps; i++) await setImmediate(room.pass(STEP_MS));
    };
    while (heard.length === 0) await run(1);
    return {
      room,
      run,
      at: (wanted) => heard.filter(({ address }) => address === wanted).map(({ args }) => args),
      heard,
    };
  }

  it("sends the chosen creatures' signals at the set rate, or the greatest of them scaled to a fader", async () => {
    const fader = { signal: 'hunger', address: '/fader/1', scale: { from: [0, 1], to: [0, 255] }, whole: true };
    const { room, run, at, heard } = await deskRoom(
      { creatures: ['chispa', 'nube'], rate: 5, signals: ['hunger', fader] },
      { scene: 'garden' },
    );
    await run(60);
    await until(() => at('/fader/1').length >= 11);
    expect(new Set(heard.map(({ address }) => address))).toEqual(
      new Set(['/animus/chispa/hunger', '/animus/nube/hunger', '/fader/1']),
    );
    const hungers = ['chispa', 'nube'].map((id) => at(`/animus/${id}/hunger`)[10][0].value);
    expect(hungers[0]).toBeCloseTo(inspectCreature(room.simulation, 'chispa').signals.hunger, 2);
    expect(at('/fader/1').slice(10)).toEqual([[{ type: 'integer', value: Math.round(255 * Math.max(...hungers)) }]]);
  });

  it('sends reflexes as they fire, a cue for one of them, and the visit', async () => {
    const cue = (name) => ({ event: 'reflex', name, address: `/cue/${name}`, send: [12, 'go', 0.5] });
    const { room, run, at } = await deskRoom({ events: ['visit', 'reflex', cue('joy'), cue('startle')] });
    room.sensors.hear({ loudness: 0.9 });
    await run(3);
    await until(() => at('/cue/startle').length > 0);
    expect(room.sensors.followsEvents).toBe(true);
    expect(at('/animus/alebrije/reflex/startle')).toEqual([
      [{ type: 'float', value: expect.closeTo(room.events('reflex')[0].magnitude, 5) }],
    ]);
    expect(at('/cue/startle')[0].map(({ type }) => type)).toEqual(['integer', 'string', 'float']);
    expect([at('/cue/joy'), at('/animus/visit')]).toEqual([[], [[{ type: 'integer', value: 1 }]]]);
  });

  it('names an unknown creature or signal, and sends the rest', async () => {
    const { room } = await deskRoom({ creatures: ['alebrije', 'alebrje'], signals: ['fear', 'hungr'] });
    expect(room.status('OSC out')).toMatchObject({
      state: 'no-data',
      lastError:
        'There is no creature or species "alebrje". Did you mean "alebrije"? There is no signal "hungr". Did you mean "hunger"?',
    });
  });

  it('says when no desk listens, and reaches one that starts late', async () => {
    const port = await freePort();
    const room = await sensedRoom({ osc: { out: [{ port, rate: 30, signals: ['fear'] }] } });
    await until(() => (room.step(), room.status('OSC out').state === 'no-server'));
    const desk = createSocket('udp4').bind(port, '127.0.0.1');
    onTestFinished(() => void desk.close());
    let heard = 0;
    desk.on('message', () => heard++);
    await until(() => (room.pass(100), heard > 0 && room.status('OSC out').state === 'tracking'));
  });
});
