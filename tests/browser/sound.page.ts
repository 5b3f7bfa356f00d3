import { STEP_SECONDS } from '../../src/contracts/time.ts';
import { Mixer } from '../../src/stage/sound/mixer.ts';
import { connectToCard } from '../../src/stage/sound/sound-card.ts';
import { createSoundscape } from '../../src/stage/sound/soundscape.ts';

/** A snapshot with creatures at `heads`. Sound needs nothing of their motion. */
const snapshotOf = ({ heads, sounds = [] }) => ({
  step: 0,
  creatures: heads.map((head, index) => ({ id: `creature-${index}`, head, hide: { radius: 0.3 } })),
  sounds,
});

/** The listener stands at the origin and faces +z, so their left is +x. */
const listen = (sound) => sound.listenFrom([0, 0, 0], [0, 0, 1], [0, 1, 0]);

const toText = (samples) => new Uint8Array(samples.buffer).toBase64();

/** Plays `steps`, each `{ at, heads, sounds }`, and returns both channels' floats in base 64. */
export async function render({ seconds, steps, ambience = 'none', sampleRate = 32_000, volume = 1 }) {
  const context = new OfflineAudioContext(2, Math.round(seconds * sampleRate), sampleRate);
  const mixer = new Mixer(context, ambience);
  mixer.output.connect(context.destination);
  listen(mixer);
  mixer.setVolume(volume);
  for (const step of steps)
    context
      .suspend(step.at)
      .then(() => mixer.play(snapshotOf(step)))
      .finally(() => context.resume());
  const rendered = await context.startRendering();
  mixer.dispose();
  return [0, 1].map((channel) => toText(rendered.getChannelData(channel)));
}

/** The RMS of each of a sound card's channels, in each half second, while `cues` sound one at a time in a room. */
export async function renderRoom({ room, channels, cues, ambience = 'none' }) {
  const half = 8000;
  const context = new OfflineAudioContext(channels, (cues.length + 1) * half, 2 * half);
  const mixer = new Mixer(context, ambience, room);
  connectToCard(mixer.output);
  cues.forEach((cue, n) =>
    context
      .suspend((n + 1) / 2)
      .then(() => mixer.play(snapshotOf({ heads: [cue?.position], sounds: cue ? [cue] : [] })))
      .finally(() => context.resume()),
  );
  const rendered = await context.startRendering();
  mixer.dispose();
  const rms = (channel, n) => Math.hypot(...rendered.getChannelData(channel).subarray(n * half, (n + 1) * half));
  return cues.map((_, n) => Array.from({ length: channels }, (_, channel) => rms(channel, n + 1) / Math.sqrt(half)));
}

/** Plays a crowd that calls and walks without a pause, and lets the test look on after each `lookEvery` seconds. */
export async function renderCrowd({ seconds, lookEvery, kinds }) {
  const sampleRate = 16_000;
  const context = new OfflineAudioContext(2, seconds * sampleRate, sampleRate);
  const mixer = new Mixer(context, 'evening');
  mixer.output.connect(context.destination);
  listen(mixer);
  const every = 10 * STEP_SECONDS;
  const rendering = Promise.withResolvers();
  for (let n = 1; n * every < seconds; n++)
    context
      .suspend(n * every)
      .then(async () => {
        const heads = Array.from({ length: 12 }, (_, i) => [Math.sin(n / 9 + i) * (2 + i), 0, Math.cos(n / 9 + i) * 2]);
        const call = { kind: kinds[n % kinds.length], pitch: 500, arousal: 0.5, valence: 0, variety: (n * 0.618) % 1 };
        const creature = n % heads.length;
        const footstep = { type: 'footstep', creature, position: heads[creature], force: 0.5 };
        const thing = { ...footstep, type: ['ring', 'bite', 'bounce'][n % 3], pitch: 600 + 100 * (n % 7) };
        mixer.play(snapshotOf({ heads, sounds: [{ type: 'call', creature, call }, footstep, thing] }));
        if (n % Math.round(lookEvery / every) === 0) await window.look();
      })
      .then(() => context.resume(), rendering.reject);
  context.startRendering().then(rendering.resolve);
  const lastSeconds = (await rendering.promise).getChannelData(0).slice(-3 * sampleRate);
  return toText(lastSeconds);
}

/** Tells of the peak of each block of samples, and of when that began. It misses none while the page is held up. */
const METER = `registerProcessor('meter', class extends AudioWorkletProcessor {
  process([[samples = []]]) {
    this.port.postMessage({ at: currentTime, peak: Math.max(0, ...samples.map(Math.abs)) });
    return true;
  }
});`;
const LOOK_BACK_SECONDS = 0.18;

/** A soundscape on a real context, with a meter on its output. */
export async function openLive() {
  const context = new AudioContext();
  await context.suspend();
  const soundscape = await createSoundscape({ context, ambience: 'none' });
  await context.audioWorklet.addModule(URL.createObjectURL(new Blob([METER], { type: 'text/javascript' })));
  const meter = new AudioWorkletNode(context, 'meter', {
    numberOfOutputs: 0,
    channelCount: 1,
    channelCountMode: 'explicit',
  });
  const blocks = [];
  meter.port.onmessage = ({ data }) => blocks.push(data);
  soundscape.output.connect(meter);
  return {
    context,
    soundscape,
    play(step) {
      listen(soundscape);
      soundscape.play(snapshotOf(step));
    },
    /** The peak over the next `seconds` of the audio clock, and the moment before. */
    async peakOver(seconds) {
      const [start, end] = [context.currentTime - LOOK_BACK_SECONDS, context.currentTime + seconds];
      while (!(blocks.at(-1)?.at >= end)) await new Promise((resolve) => setTimeout(resolve, 20));
      return Math.max(...blocks.filter(({ at }) => at >= start && at <= end).map(({ peak }) => peak));
    },
  };
}
