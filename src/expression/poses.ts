import type { PoseRequest } from '../contracts/requests.ts';
import { STEP_SECONDS } from '../contracts/time.ts';
import { release, track, TRACKING_LAG, trackOf, type Animator } from './animator.ts';
import type { PoseNode } from './pose-node.ts';
import type { Rig } from './rig.ts';
import { lagging } from './spring.ts';

/** A requested pose for as long as it shows. A base node plays on its chains, and an additive one fades on top. */
export interface HeldPose extends PoseRequest {
  priority: number;
  wanted: boolean;
  /** From 0 to 1. */
  fade: number;
  /** The weight as it follows the request, or the time of a clip that plays. */
  shown: number;
  /** Of the swing, in cycles. */
  phase: number;
}

/** A reflex is fast in and slow out, and even a skill's quickest pose is let go of gently. */
const SHORTEST_RELEASE = 0.5;
const FOLLOWING = lagging(TRACKING_LAG);

/** Replaces all that was asked for at one priority. */
export function askForPoses(held: HeldPose[], priority: number, requests: readonly PoseRequest[]): void {
  for (let i = 0; i < held.length; i++) if (held[i].priority === priority) held[i].wanted = false;
  for (let i = 0; i < requests.length; i++) {
    const request = requests[i];
    let at = 0;
    while (at < held.length && (held[at].node !== request.node || held[at].owner !== request.owner)) at++;
    if (at === held.length) held.push(holdPose(request, priority));
    const pose = held[at];
    pose.wanted = true;
    pose.weight = request.weight;
    pose.seconds = request.seconds;
    pose.swing = request.swing;
    pose.swingSeconds = request.swingSeconds;
  }
}

export function holdPose(request: PoseRequest, priority: number): HeldPose {
  const { owner, node, weight, seconds, swing, swingSeconds } = request;
  const shown = weight;
  return { owner, node, weight, seconds, swing, swingSeconds, priority, wanted: true, fade: 0, shown, phase: 0 };
}

/** Plays the base nodes, and adds each additive node's offset from its neutral weight to `offsets`. */
export function showPoses(offsets: Float64Array, held: HeldPose[], animator: Animator, rig: Rig, steps: number): void {
  // Chains are let go of first, so that they are free for whatever is asked for in their place.
  for (let i = 0; i < held.length; i++) if (!held[i].wanted) letGo(held[i], animator, rig);
  let kept = 0;
  for (let i = 0; i < held.length; i++) if (showPose(offsets, held[i], animator, rig, steps)) held[kept++] = held[i];
  while (held.length > kept) held.pop();
}

/** Returns whether it still shows. */
function showPose(offsets: Float64Array, pose: HeldPose, animator: Animator, rig: Rig, steps: number): boolean {
  const dt = steps * STEP_SECONDS;
  const { owner, priority, seconds, wanted } = pose;
  const node = rig.nodeIndex.get(pose.node) as number;
  const { additive, neutral, plays } = rig.nodes[node];
  const clipOnTop = additive && plays ? rig.nodes[node] : null;
  const fade = wanted
    ? Math.min(1, pose.fade + dt / seconds)
    : Math.max(0, pose.fade - dt / Math.max(seconds, SHORTEST_RELEASE, clipOnTop ? longestWayBack(clipOnTop) : 0));
  const phase = pose.phase + dt / pose.swingSeconds;
  pose.fade = fade;
  pose.phase = phase - Math.floor(phase);
  pose.shown += plays ? dt : (pose.weight - pose.shown) * FOLLOWING[steps];
  if (clipOnTop) keepNearRest(pose, clipOnTop);
  const weight = pose.swing === 0 ? pose.shown : pose.shown + pose.swing * Math.sin(2 * Math.PI * pose.phase);
  if (additive) offsets[node] += fade * fade * (3 - 2 * fade) * (weight - neutral);
  else if (wanted) {
    const play = trackOf(animator, owner, node);
    if (play) play.weight = weight;
    else track(animator, rig.nodes, { owner, priority, node, weight, seconds, lag: 0 });
  }
  return wanted || (additive && fade > 0);
}

/** An additive node fades by going back to its neutral weight, which must not rewind all that a clip has played. */
function keepNearRest(pose: HeldPose, { weights, neutral, period }: PoseNode): void {
  if (period === 0) pose.shown = Math.min(pose.shown, weights[weights.length - 1]);
  else if (pose.fade === 1) pose.shown -= period * Math.round((pose.shown - neutral) / period);
}

/** In seconds, at the clip's own pace. */
function longestWayBack({ weights, period }: PoseNode): number {
  return period > 0 ? period / 2 : weights[weights.length - 1] - weights[0];
}

function letGo({ owner, node, seconds }: HeldPose, animator: Animator, { nodes, nodeIndex }: Rig): void {
  const play = trackOf(animator, owner, nodeIndex.get(node) as number);
  if (play) release(animator, nodes, play, Math.max(seconds, SHORTEST_RELEASE));
}
