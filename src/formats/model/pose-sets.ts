import type { Animation } from '@gltf-transform/core';
import type { Pose, PoseSet } from '../../contracts/skeleton.ts';
import type { Hierarchy } from './hierarchy.ts';
import { MODEL_LIMITS } from './limits.ts';
import { refusePast, type Refuse } from './refusal.ts';
import { addKnots, isStill, readTracks, sampleTrack, type Track } from './tracks.ts';

const WEIGHTED_NAME = /^(.+?)\s*@\s*([-+]?(?:\d+(?:\.\d*)?|\.\d+))$/;
/** Keys of different channels that are closer than this are one key. */
const SAME_SECONDS = 1e-5;
/** Compression rounds each copy of a doubled clip in its own way. */
const SAME_POSE = 1e-3;
const FEWER_KEYS = 'Export fewer or shorter clips.';

interface Clip extends PoseSet {
  /** As in the file. */
  clipName: string;
  moves: boolean;
}

export function nameOfClip(clip: Animation, index: number): string {
  return String(clip.getName()) || `animation_${index}`;
}

export function compilePoseSets(animations: Animation[], hierarchy: Hierarchy, refuse: Refuse): PoseSet[] {
  const { rest } = hierarchy.skeleton;
  const sets = new Map<string, Clip[]>();
  // Channels can share their keys, so a small file can hold a great many.
  const keys = animations.flatMap((clip) => clip.listChannels()).map((channel) => channel.getSampler()?.getOutput());
  const keyBytes = keys.reduce((sum, output) => sum + (output?.getByteLength() ?? 0), 0);
  refusePast(refuse, 'bytes of keys', keyBytes, MODEL_LIMITS.unpackedBytes, FEWER_KEYS);
  const mostPoses = Math.min(MODEL_LIMITS.poses, Math.floor(MODEL_LIMITS.unpackedBytes / rest.byteLength));
  let posesLeft = mostPoses;
  const named = animations.map((animation, index) => ({ animation, clipName: nameOfClip(animation, index) }));
  const plainFirst = named.toSorted((a, b) => Number(a.clipName.includes('|')) - Number(b.clipName.includes('|')));
  for (const { animation, clipName } of plainFirst) {
    const tracks = readTracks(animation, `clip "${clipName}"`, hierarchy, refuse);
    const moves = !tracks.every(isStill);
    const times = moves ? knotsOf(tracks, posesLeft) : [0];
    posesLeft -= times.length;
    if (posesLeft < 0) {
      const message = `The clips have more than ${mostPoses.toLocaleString('en')} frames in all, the limit for this skeleton.`;
      refuse(`clip "${clipName}"`, message, FEWER_KEYS);
    }
    const poses = times.map(() => rest.slice());
    for (const track of tracks) sampleTrack(poses, track, times);

    const { whole, name, weight } = parseName(clipName);
    const clip = moves
      ? { clipName, moves, name: whole, weights: times.map((time) => time - times[0]), poses }
      : { clipName, moves, name, weights: [weight], poses };
    const others = sets.get(clip.name) ?? [];
    const rival = others.find((other) => other.moves || moves || other.weights[0] === weight);
    if (!rival) sets.set(clip.name, [...others, clip]);
    else if (!isSameClip(clip, rival)) {
      // Converters leave two cuts of one animation, with and without the prefix. The prefixed one keeps its full name.
      if (!moves || !rival.moves || sets.has(clipName)) refuseRivals(clip, rival, refuse);
      sets.set(clipName, [clip]);
    }
  }

  for (const [first] of sets.values()) refuseMovingPose(first, sets, refuse);
  return [...sets].map(([name, clips]) => {
    clips.sort((a, b) => a.weights[0] - b.weights[0]);
    return { name, weights: clips.flatMap((clip) => clip.weights), poses: clips.flatMap((clip) => clip.poses) };
  });
}

/** `Armature|Gaze@0.5` is the pose at 0.5 of `Gaze`. */
function parseName(clipName: string): { whole: string; name: string; weight: number } {
  const whole = clipName.slice(clipName.lastIndexOf('|') + 1).trim() || clipName;
  const [, name = whole, weight = '0'] = WEIGHTED_NAME.exec(whole) ?? [];
  return { whole, name, weight: Number(weight) || 0 };
}

/** Gives up, with more than `most`, as soon as there are too many. */
function knotsOf(tracks: Track[], most: number): number[] {
  const knots = new Set<number>();
  for (const track of tracks) addKnots(knots, track, most);
  if (knots.size > most) return [...knots];
  return [...knots].sort((a, b) => a - b).filter((time, i, all) => !(all[i + 1] - time < SAME_SECONDS));
}

function refuseRivals(clip: Clip, rival: Clip, refuse: Refuse): never {
  const what = rival.moves || clip.moves ? `"${clip.name}"` : `the pose of "${clip.name}" at ${clip.weights[0]}`;
  refuse(
    `clip "${clip.clipName}"`,
    `The clips "${rival.clipName}" and "${clip.clipName}" differ, but both are ${what}.`,
    'Rename or delete one of the two actions, and export again.',
  );
}

function isSameClip(a: Clip, b: Clip): boolean {
  return a.poses.length === b.poses.length && a.poses.every((pose, i) => isSamePose(pose, b.poses[i]));
}

function isSamePose(a: Pose, b: Pose): boolean {
  return a.every((value, i) => Math.abs(value - b[i]) <= SAME_POSE * Math.max(1, Math.abs(value)));
}

/** A stray key in `Gaze@1` would otherwise drop that pose from `Gaze` without a word. */
function refuseMovingPose({ clipName, moves }: Clip, sets: Map<string, Clip[]>, refuse: Refuse): void {
  const { whole, name } = parseName(clipName);
  if (moves && name !== whole && sets.get(name)?.[0].moves === false)
    refuse(
      `clip "${clipName}"`,
      `It is named as a pose of "${name}", but it moves.`,
      'Delete its keys on all frames but one, or take the @ out of its name.',
    );
}
