import { clamp } from '../contracts/maths.ts';
import type { Random } from '../contracts/random.ts';
import type { Speech } from '../contracts/requests.ts';
import type { Signals } from '../contracts/signals.ts';
import type { Manner } from './manner.ts';
import { beginCall, type Voice } from './voice.ts';

/** Loud enough to turn a head across a room, and too soft to startle. */
const TALK = { kind: 'chirp', loudness: 0.12 } as const;

/** Gives the voice, and with it the jaw, the next phrase of a speech. Words cut any other call short. */
export function utter(voice: Voice, speech: Speech, manner: Manner, signals: Readonly<Signals>, random: Random): void {
  if (speech.phrase === null) return;
  beginCall(voice, TALK, clamp(signals[manner.arousal] ?? 0.3), clamp(signals[manner.valence] ?? 0, -1, 1), random);
  if (voice.call) voice.call.words = speech.phrase;
  speech.phrase = null;
}
