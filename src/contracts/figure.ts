// What the simulation, which steps a visitor's figure, and a display, which poses it, must agree on.
import { clamp, ramp } from './maths.ts';
import type { Figure } from './snapshot.ts';

/** Metres from the floor to the eyes of a figure of size 1. */
export const FIGURE_EYES = 1.45;
/** Seats that differ by a multiple of this wear the same coat, with other markings. */
export const COAT_COUNT = 8;
/** Metres. A head that moves further than this in a step was put there. */
export const LEAP = 1;

export const sizeOf = ({ stature }: Figure): number => clamp(stature / FIGURE_EYES, 0.7, 1.35);

/** 0 at a walk, and 1 at a run. */
export const runningOf = (figure: Figure): number => ramp(figure.speed / sizeOf(figure), 1.4, 2.4);
