import { chromium } from 'playwright-core';
import { expect, inject, onTestFinished } from 'vitest';

const isElsewhere = (address) => /^https?:\/\/(?!(localhost|127\.0\.0\.1)[:/])/.test(address);

/**
 * A fresh small page, closed with the test, which fails if anything is still in `errors`: what the page threw or logged as
 * an error, and what it asked of another machine.
 */
export async function openPage(options = {}, browser = undefined) {
  const connection = browser ?? (await chromium.connect(inject('browserAddress')));
  const context = await connection.newContext({ viewport: { width: 320, height: 240 }, ...options });
  const page = await context.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.stack ?? error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  context.on('request', (request) => isElsewhere(request.url()) && errors.push(`Not its own: ${request.url()}`));
  onTestFinished(async () => {
    await context.close();
    if (!browser) await connection.close();
    expect(errors, 'errors in the page').toEqual([]);
  });
  return { page, errors };
}

/** An empty page in which the exports of a `*.page.ts` module (a path from the repository's root) are `window.subject`. */
export async function openModule(path, options = {}, browser = undefined) {
  const opened = await openPage(options, browser);
  await opened.page.goto(`${inject('sourceAddress')}blank.html`);
  // As text, because the test runner rewrites any `import()` in a function.
  await opened.page.evaluate(`import(${JSON.stringify(`/${path}`)}).then((module) => { window.subject = module; })`);
  return opened;
}
