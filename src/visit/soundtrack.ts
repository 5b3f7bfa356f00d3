import { lerp } from '../contracts/maths.ts';
import { STEPS_PER_SECOND } from '../contracts/time.ts';
import type { Recording } from '../formats/read-wav.ts';
import { BandMeter } from '../hearing/band-meter.ts';
import { Ear, type Hearing } from '../hearing/ear.ts';
import { FRAMES_PER_SECOND } from '../hearing/levels.ts';

export interface Cue {
  step: number;
  recording: Recording;
}

/** The noise floor is back at rest after this much silence, so the rest of a longer one need not be listened to. */
const LULL_STEPS = 5 * STEPS_PER_SECOND;
/** The silence before a sound that a microphone which was already open would have had. */
const LEAD_STEPS = STEPS_PER_SECOND;

export const secondsOf = ({ samples, sampleRate }: Recording): number => samples.length / sampleRate;
const endOf = ({ step, recording }: Cue): number => step + secondsOf(recording) * STEPS_PER_SECOND;

/**
 * What one visitor's microphone hears when these recordings play in a silent room. Cues come in order, and the result
 * is asked about each step in order.
 */
export function hearSoundtrack(cues: readonly Cue[]): (step: number) => Hearing | undefined {
  const sampleRate = cues.reduce((highest, { recording }) => Math.max(highest, recording.sampleRate), 0);
  const heard = new Map<number, Hearing>();
  let playing: Cue[] = [];
  let [nextCue, mixed, analysed, quietFrom] = [0, 0, 0, -Infinity];
  let listener: { meter: BandMeter; ear: Ear } | null = null;

  function mixStep({ meter, ear }: NonNullable<typeof listener>): void {
    for (; cues[nextCue]?.step <= mixed; nextCue++) {
      playing.push(cues[nextCue]);
      quietFrom = Math.max(quietFrom, endOf(cues[nextCue]));
    }
    playing = playing.filter((cue) => endOf(cue) > mixed);
    const sampleAt = (step: number): number => Math.round((step * sampleRate) / STEPS_PER_SECOND);
    for (let i = sampleAt(mixed), end = sampleAt(++mixed); i < end; i++) {
      let sum = 0;
      for (const { step, recording } of playing) {
        const at = ((i - sampleAt(step)) * recording.sampleRate) / sampleRate;
        const below = Math.floor(at);
        sum += lerp(recording.samples[below] ?? 0, recording.samples[below + 1] ?? 0, at - below);
      }
      if (meter.add(sum)) ear.add(meter.powers);
    }
  }

  return (step) => {
    const isDue = cues[nextCue]?.step - LEAD_STEPS <= step;
    if (!isDue && step > quietFrom + LULL_STEPS) listener = null;
    else if (!listener) {
      mixed = analysed = step;
      const ear = new Ear(FRAMES_PER_SECOND / STEPS_PER_SECOND, (hearing) => heard.set(analysed++, hearing));
      listener = { meter: new BandMeter(sampleRate), ear };
    }
    while (listener && analysed <= step) mixStep(listener);
    const hearing = heard.get(step);
    heard.delete(step);
    return hearing && hearing.loudness > 0 ? hearing : undefined;
  };
}
