import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { chromiumOptions } from '../../scripts/chromium.js';
import { HEARINGS_PER_SECOND } from '../../src/hearing/live-hearing.ts';
import { openModule } from './browser.ts';

/** A Chromium, closed with the test, whose microphone plays a WAV in a loop from when it is opened. */
export async function launchWithMicrophone(wav, permission = '--use-fake-ui-for-media-stream') {
  const flags = ['--use-fake-device-for-media-stream', `--use-file-for-fake-audio-capture=${wav}`, permission];
  const browser = await chromium.launch(chromiumOptions(flags));
  onTestFinished(() => browser.close());
  return browser;
}

export async function openMicrophonePage(browser) {
  const { page } = await openModule('tests/browser/microphone.page.ts', {}, browser);
  /** All hearings so far, once they cover this many seconds. */
  const hearingsUntil = async (seconds) => {
    const enough = (count) => window.subject.state.hearings.length >= count;
    await page.waitForFunction(enough, seconds * HEARINGS_PER_SECOND, { polling: 100, timeout: 120_000 });
    return page.evaluate(() => window.subject.state.hearings);
  };
  return { page, hearingsUntil };
}

export const loudest = (hearings) => Math.max(...hearings.map(({ loudness }) => loudness));
