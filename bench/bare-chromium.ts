// Playwright has Chromium report every WebSocket frame to it, which costs more than what is being measured.
// This drives one that is asked only to run scripts.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromiumOptions } from '../scripts/chromium.js';
import { Questions } from '../src/link/questions.ts';

/** Gives what an expression comes to in a page. */
export type Evaluate = <T>(expression: string) => Promise<T>;

/** As in a kiosk, and with nothing of its own to fetch. It has no sandbox, as under Playwright, so that root can run it. */
const FLAGS = [
  ...['--headless', '--remote-debugging-pipe', '--no-sandbox', '--no-first-run', '--password-store=basic'],
  ...['--disable-background-networking', '--disable-component-update', '--disable-sync', '--disable-extensions'],
  ...['--disable-background-timer-throttling', '--disable-renderer-backgrounding', '--no-startup-window'],
];

export async function bareChromium(): Promise<{ open(url: string): Promise<Evaluate>; close(): Promise<void> }> {
  const profile = await mkdtemp(join(tmpdir(), 'animus-bench-'));
  const program = chromiumOptions().executablePath;
  const child = spawn(program, [...FLAGS, `--user-data-dir=${profile}`], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe', 'pipe'],
  });
  const questions = new Questions();
  const ended = once(child, 'exit').then(() => questions.abandon(new Error('Chromium has ended.')));
  let unread = '';
  (child.stdio[4] as Readable).setEncoding('utf8').on('data', (text: string) => {
    const messages = (unread + text).split('\0');
    unread = messages.pop() ?? '';
    for (const message of messages) {
      const { id = 0, result, error } = JSON.parse(message) as { id?: number; result?: unknown; error?: Error };
      questions.settle(error ? { type: 'refusal', id, reason: error.message } : { type: 'answer', id, answer: result });
    }
  });
  const call = <T>(method: string, params = {}, sessionId?: string): Promise<T> =>
    questions.ask((id) => (child.stdio[3] as Writable).write(`${JSON.stringify({ id, method, params, sessionId })}\0`));

  return {
    async open(url) {
      const context = await call<object>('Target.createBrowserContext');
      const target = await call<object>('Target.createTarget', { url, newWindow: true, ...context });
      const { sessionId } = await call<{ sessionId: string }>('Target.attachToTarget', { ...target, flatten: true });
      async function evaluate<T>(expression: string): Promise<T> {
        const params = { expression, awaitPromise: true, returnByValue: true };
        const reply = await call<{ result: { value: T }; exceptionDetails?: object }>(
          'Runtime.evaluate',
          params,
          sessionId,
        );
        if (reply.exceptionDetails) throw new Error(JSON.stringify(reply.exceptionDetails));
        return reply.result.value;
      }
      while ((await evaluate('location.href').catch(() => null)) !== url) await sleep(50);
      return evaluate;
    },
    async close() {
      await call('Browser.close').catch(() => undefined);
      await ended;
      await rm(profile, { recursive: true, force: true, maxRetries: 5 });
    },
  };
}
