import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from 'jsonc-parser';
import { fromBuffer } from 'osc-min';
import { expect, it, onTestFinished } from 'vitest';
import { latest, startHost, until } from '../../support/host.ts';
import { freePort, udpSender } from '../../support/tracker.ts';

it('a served CAVE follows DTrack, is stroked by its wand, obeys OSC and tells a desk', async () => {
  const desk = createSocket('udp4').bind(0, '127.0.0.1');
  await once(desk, 'listening');
  const heard = new Map();
  desk.on('message', (bytes) => {
    const { address, args } = fromBuffer(bytes);
    heard.set(address, args[0]?.value);
  });
  const ports = [await freePort(), await freePort()];
  const [art, show] = ports.map(udpSender);
  const folder = mkdtempSync(join(tmpdir(), 'animus-cave-'));
  const cave = join(folder, 'cave.json');
  const sensors = {
    trackers: { art: { protocol: 'dtrack', port: ports[0], head: { body: 0 }, wand: { flystick: 0 } } },
    osc: {
      in: { port: ports[1], stimuli: [{ address: '/drum', feature: 'loudness' }] },
      out: [{ port: desk.address().port, signals: ['bliss'], events: ['reflex'] }],
    },
  };
  writeFileSync(cave, JSON.stringify({ ...parse(readFileSync('assets/caves/three-walls.json', 'utf8')), ...sensors }));

  // The Flystick is level, at the height of the creature's chest, and goes from side to side.
  let [frame, buttons] = [0, 0];
  const level = '[1 0 0 0 1 0 0 0 1]';
  const timer = setInterval(() => {
    const wand = `[0 1 6 0][${100 * Math.sin(++frame / 8)} 300 600]${level}[${buttons}]`;
    void art.send(`fr ${frame}\r\n6d 1 [0 1][500 0 1700 0 0 0]${level}\r\n6df2 1 1 ${wand}\r\n`);
  }, 16);
  onTestFinished(() => {
    clearInterval(timer);
    for (const socket of [art, show, desk]) socket.close();
    rmSync(folder, { recursive: true });
  });

  const host = await startHost({ cave });
  const wall = await host.join({ role: 'wall', window: 'front' });
  const [tracking, status] = [latest(wall.onTracking), latest((await host.director()).onStatus)];
  // After a gap in the packets, the wand is back at once and the head eases back.
  const head = [0.5, 1.7, 0].map((value) => expect.closeTo(value, 5));
  await until(() => (expect(tracking().head.position).toEqual(head), tracking().wand));

  await until(() => (void show.osc('/drum'), heard.has('/animus/alebrije/reflex/startle')));
  await until(() => (buttons = Number(frame % 100 > 20)) >= 0 && heard.get('/animus/alebrije/bliss') > 0.1);
  await show.osc('/animus/library', 'stalker');
  await until(async () => (await wall.request({ type: 'bodies' })).description.creatures[0].library === 'stalker.glb');
  await until(() => status().sources.filter(({ state }) => state === 'tracking').length === 4);
  expect([status().visitor, host.stderr.replace(/.*simulation dropped.*\n/g, '')]).toEqual([tracking().visitor, '']);
});
