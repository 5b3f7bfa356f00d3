import { clamp, lagShare, lerp, smooth } from '../contracts/maths.ts';
import type { PoseRequest } from '../contracts/requests.ts';
import { release, track, TRACKING_LAG, type Animator } from './animator.ts';
import type { Rig } from './rig.ts';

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

/** Replaces all that was asked for at one priority. */
export function askForPoses(held: HeldPose[], priority: number, requests: readonly PoseRequest[]): void {
  for (const pose of held) if (pose.priority === priority) pose.wanted = false;
  for (const request of requests) {
    const pose = held.find(({ owner, node }) => owner === request.owner && node === request.node);
    if (pose) Object.assign(pose, request, { wanted: true });
    else held.push({ ...request, priority, wanted: true, fade: 0, shown: request.weight, phase: 0 });
  }
}

/** Plays the base nodes, and adds each additive node's offset from its neutral weight to `offsets`. */
export function showPoses(offsets: number[], held: HeldPose[], animator: Animator, rig: Rig, dt: number): void {
  // Chains are let go of first, so that they are free for whatever is asked for in their place.
  for (const pose of held) if (!pose.wanted) letGo(pose, animator, rig);
  let kept = 0;
  for (const pose of held) {
    const node = rig.nodeIndex.get(pose.node) as number;
    const { additive, neutral, plays } = rig.nodes[node];
    pose.fade = clamp(pose.fade + (pose.wanted ? dt / pose.seconds : -dt / Math.max(pose.seconds, SHORTEST_RELEASE)));
    pose.phase = (pose.phase + dt / pose.swingSeconds) % 1;
    pose.shown = plays ? pose.shown + dt : lerp(pose.shown, pose.weight, lagShare(dt, TRACKING_LAG));
    const weight = pose.shown + pose.swing * Math.sin(2 * Math.PI * pose.phase);
    const { owner, priority, seconds } = pose;
    if (additive) offsets[node] += smooth(pose.fade) * (weight - neutral);
    else if (pose.wanted) track(animator, rig.nodes, { owner, priority, node, weight, seconds, lag: 0 });
    if (pose.wanted || (additive && pose.fade > 0)) held[kept++] = pose;
  }
  held.length = kept;
}

function letGo({ owner, node, seconds }: HeldPose, animator: Animator, { nodes }: Rig): void {
  const play = animator.plays.find((other) => other.owner === owner && nodes[other.node].name === node);
  if (play) release(animator, nodes, play, Math.max(seconds, SHORTEST_RELEASE));
}
