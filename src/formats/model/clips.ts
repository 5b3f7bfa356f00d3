import { BONE_FLOATS, type Pose } from '../../contracts/skeleton.ts';
import { nameOfClip, parseClipNames, type ClipName } from './clip-names.ts';
import type { Hierarchy } from './hierarchy.ts';
import { MODEL_LIMITS } from './limits.ts';
import type { OpenedGltf } from './open-gltf.ts';
import { refusePast, type Refuse } from './refusal.ts';
import { isStill, readTracks, sampleTrack, type Track } from './tracks.ts';

export const FEWER_KEYS = 'Export fewer or shorter clips.';
/** How much the keys of a clip that is named as a pose may waver, as sampling and baking leave them. */
const WAVER = 2e-4;

/** One action of the artist's, with the tracks of all the objects that it moves. */
export interface Clip extends ClipName {
  tracks: Track[];
  moves: boolean;
}

/** In the file's order. Blender writes an action once for each armature, and again for shape keys: those are joined. */
export function readClips({ animations, readKeys }: OpenedGltf, hierarchy: Hierarchy, refuse: Refuse): Clip[] {
  // Channels can share their keys, so a small file can hold a great many.
  const keys = animations.flatMap(({ channels, samplers }) => channels.map(({ sampler }) => samplers[sampler]?.output));
  const keyBytes = keys.reduce((sum, output) => sum + (readKeys(output)?.byteLength ?? 0), 0);
  refusePast(refuse, 'bytes of keys', keyBytes, MODEL_LIMITS.unpackedBytes, FEWER_KEYS);
  refusePast(refuse, 'clips', animations.length, MODEL_LIMITS.clips, FEWER_KEYS);

  const clips = parseClipNames(animations.map(nameOfClip)).map((name, index) => {
    const tracks = readTracks(animations[index], readKeys, `clip "${name.clipName}"`, hierarchy, refuse);
    return {
      ...name,
      tracks,
      moves: !tracks.every((track) => isStill(track, name.weight === null ? undefined : WAVER)),
    };
  });

  const firstMorph = hierarchy.skeleton.names.length * BONE_FLOATS;
  const onlyMorphs = ({ tracks }: Clip): boolean => tracks.every(({ offset }) => offset >= firstMorph);
  const firsts = new Map<string, Clip>();
  const joined = new Set<Clip>();
  for (const clip of clips.toSorted((a, b) => Number(a.copyOf !== null) - Number(b.copyOf !== null))) {
    const key = clip.weight === null ? (clip.copyOf ?? clip.whole) : `${clip.node}@${clip.weight}`;
    const first = firsts.get(key);
    if (!first) firsts.set(key, clip);
    // `Action` and `Action.001` on two objects are two actions that nobody named.
    else if (clip.weight === null && clip.copyOf !== null && onlyMorphs(clip) === onlyMorphs(first)) continue;
    else if (!overlap(first, clip)) {
      first.tracks = [...first.tracks, ...clip.tracks];
      first.moves ||= clip.moves;
      joined.add(clip);
    }
  }
  return clips.filter((clip) => !joined.has(clip));
}

function overlap(a: Clip, b: Clip): boolean {
  const offsets = new Set(a.tracks.map(({ offset }) => offset));
  return b.tracks.some(({ offset }) => offsets.has(offset));
}

/** The clip at each of the rising `times`. What it does not key is at rest. */
export function posesOf({ tracks }: Clip, rest: Pose, times: readonly number[] = [0]): Pose[] {
  const poses = times.map(() => rest.slice());
  for (const track of tracks) sampleTrack(poses, track, times);
  return poses;
}
