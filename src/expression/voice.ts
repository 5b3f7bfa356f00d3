import { callSeconds, mouthOpening, type Call } from '../contracts/calls.ts';
import { lagShare, lerp } from '../contracts/maths.ts';
import { draw, type Random } from '../contracts/random.ts';
import type { CallRequest } from '../contracts/requests.ts';

export interface Voice {
  /** Hertz. */
  pitch: number;
  call: Call | null;
  /** Seconds since the call began; 0 in the step in which it does. */
  elapsed: number;
  /** As others hear it; 0 in silence. */
  loudness: number;
  /** From 0, shut, to 1. */
  mouth: number;
}

/** Keeps the jaw from snapping when one call cuts another short. */
const JAW_LAG = 0.025;

export function beginCall(
  voice: Voice,
  { kind, loudness }: CallRequest,
  arousal: number,
  valence: number,
  random: Random,
): void {
  voice.call = { kind, pitch: voice.pitch, arousal, valence, variety: draw(random) };
  voice.elapsed = 0;
  voice.loudness = loudness;
}

export function continueCall(voice: Voice, dt: number): void {
  voice.elapsed += dt;
  if (voice.call && voice.elapsed >= callSeconds(voice.call)) [voice.call, voice.loudness] = [null, 0];
  voice.mouth = lerp(voice.mouth, voice.call ? mouthOpening(voice.call, voice.elapsed) : 0, lagShare(dt, JAW_LAG));
}
