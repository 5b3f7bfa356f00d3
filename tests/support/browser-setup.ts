// One Chromium and one source server for a whole run.
import { chromium } from 'playwright-core';
import { chromiumOptions } from '../../scripts/chromium.js';
import { serveSource } from '../../tools/source-server.ts';

export default async function setup(project) {
  // Each test project loads this file afresh.
  const isFirst = !globalThis.animusBrowser;
  globalThis.animusBrowser ??= Promise.all([
    chromium.launchServer({ ...chromiumOptions(), host: '127.0.0.1' }),
    serveSource(),
  ]);
  const [browser, source] = await globalThis.animusBrowser;
  project.provide('browserAddress', browser.wsEndpoint());
  project.provide('sourceAddress', source.address);
  return () => isFirst && Promise.all([browser.close(), source.close()]);
}
