import { MicrophoneLine } from '../../src/devices/microphone-line.ts';
import { openMicrophone } from '../../src/devices/microphone.ts';
import { keepRunning } from '../../src/stage/sound/keep-running.ts';
import { createSoundscape } from '../../src/stage/sound/soundscape.ts';

export const state = { hearings: [], ended: 0, tracks: [], microphone: undefined, context: undefined };

/** Returns 'ok' or the reason. `replace` may swap the browser's stream for another. */
async function openWith(context, ownSound, replace = (stream) => stream) {
  const { mediaDevices } = navigator;
  const ask = mediaDevices.getUserMedia.bind(mediaDevices);
  mediaDevices.getUserMedia = async (constraints) => {
    const stream = replace(await ask(constraints));
    state.tracks.push(...stream.getTracks());
    return stream;
  };
  const result = await openMicrophone({
    context,
    ownSound,
    onHearing: (hearing) => state.hearings.push(hearing),
    onEnded: () => state.ended++,
  });
  Object.assign(state, { context, microphone: result.microphone });
  return result.ok ? 'ok' : result.reason;
}

export function open() {
  const context = new AudioContext();
  return openWith(context, context.createGain());
}

/** Keeps a line open to Chromium's fake device, which `state.isUnplugged` hides as a browser hides a missing one. */
export async function openLine() {
  const { mediaDevices } = navigator;
  const ask = mediaDevices.getUserMedia.bind(mediaDevices);
  mediaDevices.getUserMedia = async (constraints) => {
    if (state.isUnplugged) throw new DOMException('Requested device not found', 'NotFoundError');
    const stream = await ask(constraints);
    state.tracks.push(...stream.getTracks());
    return stream;
  };
  const context = keepRunning(new AudioContext());
  const line = new MicrophoneLine({ context, onHearing: (hearing) => state.hearings.push(hearing), onChange() {} });
  Object.assign(state, { context, line });
  await line.tried;
  return line.fault;
}

/**
 * Opens a microphone that hears only the real soundscape, late. `state.yelp` then makes a call, and gives the seconds for
 * which the microphone had been open.
 */
export async function openBesideSpeakers({ delayTime, told }) {
  const context = new AudioContext();
  const soundscape = await createSoundscape({ context, ambience: 'evening' });
  const air = context.createMediaStreamDestination();
  soundscape.output.connect(new DelayNode(context, { delayTime })).connect(air);
  await openWith(context, told ? soundscape.output : context.createGain(), () => air.stream);
  const openedAt = context.currentTime;
  const call = { kind: 'yelp', pitch: 520, arousal: 1, valence: -1, variety: 0.5 };
  state.yelp = () => {
    soundscape.play({
      step: 0,
      creatures: [{ head: [1, 0, 0], hide: { radius: 0.3 } }],
      sounds: [{ type: 'call', creature: 0, call }],
    });
    return context.currentTime - openedAt;
  };
}

/** The RMS of what the device is giving now. A file that Chromium cannot find plays as silence. */
export async function deviceLevel() {
  const { context, tracks } = state;
  const meter = new AnalyserNode(context, { fftSize: 16_384 });
  context.createMediaStreamSource(new MediaStream(tracks)).connect(meter);
  await new Promise((resolve) => setTimeout(resolve, 600));
  const samples = new Float32Array(meter.fftSize);
  meter.getFloatTimeDomainData(samples);
  return Math.hypot(...samples) / Math.sqrt(samples.length);
}
