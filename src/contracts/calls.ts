import { clamp } from './maths.ts';

export const CALL_KINDS = ['chirp', 'trill', 'purr', 'growl', 'yelp', 'whimper', 'sniff', 'yawn', 'snore'] as const;
export type CallKind = (typeof CALL_KINDS)[number];

/** One utterance. All displays sound it alike, and the simulation moves the jaw to it. */
export interface Call {
  kind: CallKind;
  /** This individual's speaking pitch, in hertz. */
  pitch: number;
  /** From 0, drowsy, to 1, frantic. */
  arousal: number;
  /** From −1, miserable, to 1, delighted. */
  valence: number;
  /** In [0, 1): makes each repeat differ. */
  variety: number;
}

export function callSeconds(call: Call): number {
  return 0.5 - 0.2 * call.arousal;
}

/** How far the mouth is open, in [0, 1], this long after the call began. */
export function mouthOpening(call: Call, seconds: number): number {
  return Math.sin(Math.PI * clamp(seconds / callSeconds(call)));
}
