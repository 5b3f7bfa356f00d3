import { STEP_SECONDS } from '../contracts/time.ts';

const STEP_MS = STEP_SECONDS * 1000;
/** Displays draw only a little behind the present, so older anchors are of no use. */
const KEPT_ANCHORS = 8;
/** Adding up the steps' lengths leaves a rounding error, far below this. */
const SLACK_MS = 0.05;

/** A step, and the instant of the host's clock at which it was due. Unless paused, the steps go on evenly from there. */
export interface Anchor {
  step: number;
  hostMs: number;
  paused: boolean;
}

/** It never runs backwards: where the simulation paused or gave up time, it waits at the step that it went on from. */
export function stepAt(anchors: readonly Anchor[], hostMs: number): number {
  if (anchors.length === 0) return 0;
  const index = anchors.findLastIndex((anchor) => anchor.hostMs <= hostMs);
  if (index < 0) return anchors[0].step;
  const { step, hostMs: since, paused } = anchors[index];
  return Math.min(paused ? step : step + (hostMs - since) / STEP_MS, anchors.at(index + 1)?.step ?? Infinity);
}

/** Gives the same list if it foretold `taken`, as it does for as long as the simulation keeps time. */
export function extendTimeline(anchors: Anchor[], taken: Anchor): Anchor[] {
  const last = anchors.at(-1);
  const isForetold =
    last?.paused === taken.paused &&
    Math.abs(taken.paused ? taken.step - last.step : last.hostMs + (taken.step - last.step) * STEP_MS - taken.hostMs) <
      SLACK_MS;
  return isForetold ? anchors : [...anchors, taken].slice(-KEPT_ANCHORS);
}
