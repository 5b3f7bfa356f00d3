/** Floats for one bone in a pose: translation xyz, rotation xyzw and scale xyz, in its parent's space. */
export const BONE_FLOATS = 10;
export const ROTATION_OFFSET = 3;
export const SCALE_OFFSET = 7;

/** Every bone's transform, followed by every morph's weight. */
export type Pose = Float32Array;

/** The one hierarchy of a model. Every node of the file is a bone here, whether or not a skin uses it. */
export interface Skeleton {
  /** As the artist typed them, so they may repeat or be empty. */
  names: string[];
  /** −1 for a root. A parent always comes before its children. */
  parents: Int32Array;
  /** The bones that a skin uses. A name that repeats means one of these first. */
  joints: number[];
  /** Each morph weight belongs to the chain of the bone that carries its mesh. */
  morphs: { name: string; bone: number }[];
  rest: Pose;
}

/** The related poses that an artist gave one name. */
export interface PoseSet {
  name: string;
  /** Rising, without repeats. For a set made from a longer clip they are its times, in seconds from its start. */
  weights: number[];
  poses: Pose[];
  /** Set if it was made from a longer clip. */
  isClip?: boolean;
}
