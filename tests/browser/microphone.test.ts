import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { hearRecording } from '../support/hear-recording.ts';
import { launchWithMicrophone, loudest, openMicrophonePage } from '../support/microphone.ts';
import { STARTLING, signalsAt } from '../support/signals.ts';
import { wavOf } from '../support/wav.ts';

const { noise, tone, mix } = signalsAt(44_100);
const whistle = mix(1.5, [noise(1.5, -70)], [tone(0.2, -30, 1400), 1]);
const folder = mkdtempSync(join(tmpdir(), 'animus-microphone-'));
const wav = join(folder, 'whistle.wav');
writeFileSync(wav, wavOf(whistle));
afterAll(() => rmSync(folder, { recursive: true }));

const trackStates = (page) => page.evaluate(() => window.subject.state.tracks.map((track) => track.readyState));

it('hears what the file analysis hears, unprocessed, and lets go of the device when closed', async () => {
  const { page, hearingsUntil } = await openMicrophonePage(await launchWithMicrophone(wav));
  expect(await page.evaluate(() => window.subject.open())).toBe('ok');
  expect(await page.evaluate(() => window.subject.state.tracks[0].getSettings())).toMatchObject({
    autoGainControl: false,
    noiseSuppression: false,
    echoCancellation: false,
  });
  const hearings = await hearingsUntil(3);
  expect(loudest(hearings)).toBeCloseTo(loudest(hearRecording(whistle, 44_100)), 1);
  const peak = hearings.find(({ loudness }) => loudness === loudest(hearings));
  expect(Object.keys(peak)).toEqual(['loudness', 'bands']);
  expect(peak.bands.indexOf(Math.max(...peak.bands))).toBe(4);

  const later = await page.evaluate(async () => {
    const { state } = window.subject;
    state.microphone.close();
    state.microphone.close();
    const count = state.hearings.length;
    await new Promise((resolve) => setTimeout(resolve, 200));
    return { hearings: state.hearings.length - count, ended: state.ended };
  });
  expect(later).toEqual({ hearings: 0, ended: 0 });
  expect(await trackStates(page)).toEqual(['ended']);
});

it('says once that the device has gone', async () => {
  const { page } = await openMicrophonePage(await launchWithMicrophone(wav));
  await page.evaluate(() => window.subject.open());
  // The fake device cannot be unplugged, so this is the event that unplugging sends.
  const ended = await page.evaluate(() => {
    const { state } = window.subject;
    for (let i = 0; i < 2; i++) state.tracks[0].dispatchEvent(new Event('ended'));
    return state.ended;
  });
  expect(ended).toBe(1);
  expect(await trackStates(page)).toEqual(['ended']);
});

// The fake device cannot be unplugged or muted, and the machine cannot sleep. So each is what the browser does then.
it('hears again after a late plug, an unplugging, a lasting mute, a change of devices and a sleep', async () => {
  const { page } = await openMicrophonePage(await launchWithMicrophone(wav));
  const until = (check, argument) => page.waitForFunction(check, argument, { polling: 20, timeout: 120_000 });
  async function hearsOnTrack(count) {
    await until(
      (wanted) => window.subject.state.tracks.length === wanted && window.subject.state.line.isHearing,
      count,
    );
    await page.evaluate(() => (window.subject.state.hearings.length = 0));
    await until(() => window.subject.state.hearings.length > 5);
  }
  const plugIn = () =>
    page.evaluate(() => {
      window.subject.state.isUnplugged = false;
      navigator.mediaDevices.dispatchEvent(new Event('devicechange'));
    });

  await page.evaluate(() => (window.subject.state.isUnplugged = true));
  expect(await page.evaluate(() => window.subject.openLine())).toBe('no-device');
  await plugIn();
  await hearsOnTrack(1);

  // It comes back with no event, as for a page that is not in front.
  const fault = await page.evaluate(() => {
    const { tracks, line } = window.subject.state;
    tracks[0].dispatchEvent(new Event('ended'));
    return line.fault;
  });
  expect(fault).toBe('ended');
  await hearsOnTrack(2);

  await page.evaluate(() =>
    Object.defineProperty(window.subject.state.tracks[1], 'muted', { value: true }).dispatchEvent(new Event('mute')),
  );
  await hearsOnTrack(3);
  await plugIn();
  await hearsOnTrack(4);
  await page.evaluate(() => window.subject.state.context.suspend());
  await hearsOnTrack(4);

  await page.evaluate(() => window.subject.state.line.close());
  await until(() => window.subject.state.tracks.every(({ readyState }) => readyState === 'ended'));
});

it('says when it is refused', async () => {
  const { page } = await openMicrophonePage(await launchWithMicrophone(wav, '--use-fake-ui-for-media-stream=deny'));
  expect(await page.evaluate(() => window.subject.open())).toBe('refused');
});

it("ignores the soundscape's first call, which it would otherwise hear", async () => {
  const browser = await launchWithMicrophone(wav);
  const loudnessOfYelp = async (told) => {
    const { page, hearingsUntil } = await openMicrophonePage(browser);
    await page.evaluate((told) => window.subject.openBesideSpeakers({ delayTime: 0.15, told }), told);
    await hearingsUntil(1);
    const calledAt = await page.evaluate(() => window.subject.state.yelp());
    const hearings = await hearingsUntil(calledAt + 1.5);
    await page.evaluate(() => window.subject.state.context.close());
    return loudest(hearings);
  };
  expect(await loudnessOfYelp(false)).toBeGreaterThan(0.7);
  expect(await loudnessOfYelp(true)).toBeLessThan(STARTLING);
});
