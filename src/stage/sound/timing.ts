/** Sounds start this late: long enough to fade out a call that is cut off, and for the audio thread to learn of them. */
export const LEAD_SECONDS = 0.02;
