import { Pose, type Poses } from './pose.ts';
import type { Bone } from './rig.ts';

/** Additive nodes are measured from rest and laid on the stance. This takes them as they should look there. */
export function addedTo(stance: Poses[string], bones: Bone[], legs: string[], poses: Poses): Poses {
  const standing = new Pose(bones, legs);
  stance(standing);
  return Object.fromEntries(
    Object.entries(poses).map(([name, shape]) => [name, (pose: Pose) => (shape(pose), pose.less(standing))]),
  );
}
