import type { Report } from '../contracts/problems.ts';
import type { Pose, PoseSet, Skeleton } from '../contracts/skeleton.ts';
import { boneFinder, lineage } from '../expression/bones.ts';
import { differenceOf, movesBone } from '../expression/pose-node.ts';
import { copyBone, hangBone, placer } from './placing.ts';

export interface Posable {
  skeleton: Skeleton;
  poseSets: PoseSet[];
}

/** Each loose bone, with its new parent. */
export type Attachments = ReadonlyMap<number, number>;

export function findAttachments(attach: Record<string, string>, skeleton: Skeleton, report: Report): Attachments {
  const findBone = boneFinder(skeleton, report);
  const parents = skeleton.parents.slice();
  const found = new Map<number, number>();
  for (const labels of Object.entries(attach)) {
    const path = ['attach', labels[0]];
    const [bone, parent] = labels.map((label) => findBone(path, label));
    if (bone < 0 || parent < 0) continue;
    if (lineage({ ...skeleton, parents }, parent).includes(bone))
      report(path, `"${labels[1]}" hangs from "${labels[0]}", so it cannot carry it.`, 'Swap the two, or remove this.');
    else found.set(bone, (parents[bone] = parent));
  }
  return found;
}

/**
 * Rigs made for IK keep their feet, or even their head, apart from the limb that they belong to, so they would stay
 * behind when it turns. This hangs them from it, and leaves every stored pose looking as it did.
 */
export function attachBones({ skeleton, poseSets }: Posable, attachments: Attachments): Posable {
  if (attachments.size === 0) return { skeleton, poseSets };
  const place = placer(skeleton);
  const rehung = (pose: Pose): Pose => {
    const { matrices } = place(pose);
    const out = pose.slice();
    for (const [bone, parent] of attachments) hangBone(out, bone, matrices[bone], matrices[parent]);
    return out;
  };
  const parents = skeleton.parents.map((parent, bone) => attachments.get(bone) ?? parent);
  const attached = { ...skeleton, parents, rest: rehung(skeleton.rest) };

  // Each loose bone, with the controls that carry it and not its new parent.
  const handles = new Map(
    [...attachments].map(([bone, parent]) => {
      const shared = new Set(lineage(skeleton, parent));
      return [bone, lineage(skeleton, bone).filter((up) => up === bone || !shared.has(up))];
    }),
  );

  const rehungSet = (set: PoseSet): PoseSet => {
    const poses = set.poses.map(rehung);
    // A pose that says nothing of a loose bone means it to go with its limb, and not to be left behind.
    const differences = set.isClip ? [] : set.poses.map((pose) => differenceOf(pose, skeleton));
    const isUntouched = (bone: number): boolean =>
      !set.isClip &&
      !handles.get(bone)?.some((each) => differences.some((difference) => movesBone(difference, skeleton.rest, each)));
    for (const bone of [...attachments.keys()].filter(isUntouched))
      for (const pose of poses) copyBone(pose, attached.rest, bone);
    return { ...set, poses };
  };
  return { skeleton: attached, poseSets: poseSets.map(rehungSet) };
}
