// Made-up sounds and rooms, and what the microphone's analysis makes of them.
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { HEARINGS_PER_SECOND, LiveHearing } from '../../src/hearing/live-hearing.ts';

/** The least loudness that can startle a creature, which it does from within a metre. */
export const STARTLING = 0.18;

export const gainOf = (db) => 10 ** (db / 20);
export const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
export const rmsOf = (samples) => Math.sqrt(samples.reduce((sum, sample) => sum + sample ** 2, 0) / samples.length);

/** Numbers in [−1, 1). */
function stream(seed) {
  const random = xoroshiro128plus(Math.imul(seed + 1, 0x9e3779b1));
  return () => random.next() / 2 ** 31;
}

/** Makers of signals at one sample rate. Levels are RMS, in dBFS. */
export function signalsAt(rate) {
  const make = (seconds, at) => new Float32Array(Math.round(seconds * rate)).map((_, i) => at(i / rate));
  const noise = (seconds, db, seed = 1) => {
    const random = stream(seed);
    const gain = Math.sqrt(3) * gainOf(db);
    return make(seconds, () => gain * random());
  };
  return {
    noise,
    tone: (seconds, db, hertz) =>
      make(
        seconds,
        (t) => Math.SQRT2 * gainOf(db) * Math.sin(2 * Math.PI * hertz * t) * Math.min(1, 100 * t, 100 * (seconds - t)),
      ),
    clap: (db = -14) => noise(0.15, db, 7).map((sample, i) => sample * Math.exp(-i / rate / 0.02)),

    /** Each part is `[samples, start in seconds]`. */
    mix(seconds, ...parts) {
      const mixed = new Float32Array(Math.round(seconds * rate));
      for (const [samples, start = 0] of parts) {
        const offset = Math.round(start * rate);
        for (let i = 0; i < samples.length && offset + i < mixed.length; i++) mixed[offset + i] += samples[i];
      }
      return mixed;
    },

    /** What a microphone picks up of a speaker: late, with reverberation as strong as the direct sound, and clipped. */
    throughRoom(played, { db, delay, reverberation = 0.5, seed = 1 }) {
      const random = stream(seed);
      const reflections = Array.from({ length: 150 }, (_, n) => {
        const late = (reverberation * (n + 1 + random() / 2)) / 150;
        return { late, gain: Math.sign(random()) * gainOf((-60 * late) / reverberation) };
      });
      const strength = Math.hypot(...reflections.map(({ gain }) => gain));
      const heard = new Float32Array(played.length);
      for (const { late, gain } of [{ late: 0, gain: strength }, ...reflections]) {
        const offset = Math.round((delay + late) * rate);
        const scale = (gainOf(db) * gain) / strength / Math.SQRT2;
        for (let i = offset; i < heard.length; i++) heard[i] += scale * played[i - offset];
      }
      return heard.map((sample) => Math.max(-1, Math.min(1, sample)));
    },

    /** Feeds the live analysis in a worklet's blocks. Returns the peak loudness between any two times. */
    hearLive(microphone, left = new Float32Array(microphone.length), right = left, room = []) {
      const heard = [];
      let end = 0;
      const hearing = new LiveHearing(rate, ({ loudness }) => heard.push({ loudness, seconds: end / rate }));
      for (let start = 0; start < microphone.length; start = end) {
        end = start + 128;
        const block = (samples) => samples.subarray(start, end);
        hearing.add(block(microphone), [left, right].map(block), room.map(block));
      }
      return (from = 0, to = Infinity) => {
        const within = heard.filter(({ seconds }) => seconds >= from && seconds <= to + 1 / HEARINGS_PER_SECOND);
        if (within.length === 0) throw new Error(`Nothing was reported between ${from} s and ${to} s.`);
        return Math.max(...within.map(({ loudness }) => loudness));
      };
    },
  };
}
