import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { scratch } from '../support/command.ts';
import { until } from '../support/host.ts';

it('starts a browser for each window once the host is ready, and again if it exits', async () => {
  let [asked, isReady] = [0, false];
  const server = createServer((_, response) => response.writeHead((asked++, isReady ? 200 : 503)).end());
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  const address = `http://127.0.0.1:${server.address().port}`;
  const { folder, write } = scratch();
  const [log, browser] = [write('log', ''), write('browser', '#!/bin/sh\necho "$*" >> "$PROFILES/log"\n')];
  chmodSync(browser, 0o755);
  const env = { ...process.env, BROWSER: browser, PROFILES: folder, MICROPHONE: 'left', KEY: 'k' };
  const kiosk = spawn('sh', ['examples/kiosk.sh', `${address}/`, 'left@-1920,0', 'front@0,0'], { env });
  const starts = (name) =>
    readFileSync(log, 'utf8')
      .split('\n')
      .filter((line) => line.includes(`window=${name}`));
  try {
    await until(() => asked >= 2);
    expect(readFileSync(log, 'utf8')).toBe('');
    isReady = true;
    await until(() => starts('left').length > 1 && starts('front').length > 1);
  } finally {
    await once((kiosk.kill(), kiosk), 'close');
  }
  expect(starts('left')[0]).toContain(`--user-data-dir=${folder}/left --kiosk --window-position=-1920,0 `);
  expect(starts('left')[0].split(' ').at(-1)).toBe(`${address}/wall?window=left&microphone#key=k`);
  expect(starts('front')[0].split(' ').at(-1)).toBe(`${address}/wall?window=front`);
});
