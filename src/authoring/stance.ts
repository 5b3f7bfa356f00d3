import type { Pose, PoseSet, Skeleton } from '../contracts/skeleton.ts';
import { differenceOf } from '../expression/pose-node.ts';
import type { Posable } from './attach.ts';
import { withDifference } from './clips.ts';
import { copyBone } from './placing.ts';
import { movedBones } from './retarget.ts';

/** The node that says how a creature stands while nothing plays. */
export const STANCE = 'Stance';

/**
 * Makes `stance` the rest pose. An additive node keeps its difference from the old rest, a still pose takes the stance
 * wherever it left the body at rest, and a clip stays just as it was animated.
 */
export function standAs(stance: Pose, { skeleton, poseSets }: Posable, isAdditive: (name: string) => boolean): Posable {
  const standing: Skeleton = { ...skeleton, rest: stance };
  const rebased = (set: PoseSet): Pose[] => {
    if (isAdditive(set.name))
      return set.poses.map((pose) => withDifference(stance, differenceOf(pose, skeleton), skeleton));
    if (set.isClip) return set.poses;
    const moved = movedBones(set, skeleton);
    return set.poses.map((pose) => {
      // One that is rest all through, as the start of a startle is, stands for the stance.
      const isRest = !movedBones({ ...set, poses: [pose] }, skeleton).includes(true);
      const out = pose.slice();
      moved.forEach((isMoved, bone) => (isRest || !isMoved) && copyBone(out, stance, bone));
      return out;
    });
  };
  return { skeleton: standing, poseSets: poseSets.map((set) => ({ ...set, poses: rebased(set) })) };
}
