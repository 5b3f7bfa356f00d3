import { lerp } from '../contracts/maths.ts';
import { STEPS_PER_SECOND } from '../contracts/time.ts';
import type { Recording } from '../formats/read-wav.ts';
import { hearRecording, type Hearing } from '../hearing/hear-recording.ts';

export interface Cue {
  step: number;
  recording: Recording;
}

/** The noise floor is back at rest after this much silence, so sounds further apart are analysed apart. */
const LULL_SECONDS = 5;

export const secondsOf = ({ samples, sampleRate }: Recording): number => samples.length / sampleRate;

/** What one visitor's microphone hears, by step, when these recordings play in a silent room. Cues come in order. */
export function hearSoundtrack(cues: readonly Cue[]): Map<number, Hearing> {
  const heard = new Map<number, Hearing>();
  const endOf = ({ step, recording }: Cue): number => step + secondsOf(recording) * STEPS_PER_SECOND;
  for (let first = 0, next = 0; first < cues.length; first = next) {
    let end = cues[first].step;
    while (next < cues.length && cues[next].step <= end + LULL_SECONDS * STEPS_PER_SECOND)
      end = Math.max(end, endOf(cues[next++]));
    // A second of the silence before it, as a microphone that was already open would have had.
    const start = Math.max(0, cues[first].step - STEPS_PER_SECOND);
    const { samples, sampleRate } = mix(cues.slice(first, next), start, end);
    hearRecording(samples, sampleRate).forEach((hearing, i) => hearing.loudness > 0 && heard.set(start + i, hearing));
  }
  return heard;
}

function mix(cues: readonly Cue[], start: number, end: number): Recording {
  const sampleRate = cues.reduce((highest, { recording }) => Math.max(highest, recording.sampleRate), 0);
  const samplesAt = (step: number): number => Math.round(((step - start) * sampleRate) / STEPS_PER_SECOND);
  const mixed = new Float32Array(samplesAt(end));
  for (const { step, recording } of cues) {
    const { samples } = recording;
    const [offset, pace] = [samplesAt(step), recording.sampleRate / sampleRate];
    for (let i = 0; i * pace <= samples.length - 1; i++) {
      const below = Math.floor(i * pace);
      mixed[offset + i] += lerp(samples[below], samples[below + 1] ?? 0, i * pace - below);
    }
  }
  return { samples: mixed, sampleRate };
}
