import { lookUp, type Path, type Report } from '../contracts/problems.ts';
import type { Skeleton } from '../contracts/skeleton.ts';

/** A bone and all that it hangs from, parents first. */
export function lineage(skeleton: Skeleton, bone: number): number[] {
  const bones: number[] = [];
  for (let at = bone; at >= 0; at = skeleton.parents[at]) bones.push(at);
  return bones.reverse();
}

/** Every bone. A file lists them in such an order already, but `attach` may hang a bone from a later one. */
export function parentsFirst(skeleton: Skeleton): number[] {
  return [...new Set([...skeleton.names.keys()].flatMap((bone) => lineage(skeleton, bone)))];
}

/** A name of its own for each bone: the second `Claw` is `Claw#2`, and the third with no name `#3`. Joints come first. */
export function boneLabels({ names, joints }: Skeleton): string[] {
  const labels = [...names];
  const counts = new Map<string, number>();
  for (const bone of new Set([...joints, ...names.keys()])) {
    const count = (counts.get(names[bone]) ?? 0) + 1;
    counts.set(names[bone], count);
    if (count > 1 || names[bone] === '') labels[bone] = `${names[bone]}#${count}`;
  }
  return labels;
}

/** Reports an unknown bone, and gives −1 for it. */
export type FindBone = (path: Path, label: string) => number;

export function boneFinder(skeleton: Skeleton, report: Report): FindBone {
  const labels = boneLabels(skeleton);
  return (path, label) =>
    label === '' && skeleton.names.includes('') ? labels.indexOf('#1') : lookUp(report, path, 'bone', label, labels);
}

/** For each bone, itself and all that hangs from it, parents first. */
export function carriedBones(skeleton: Skeleton): number[][] {
  const carried = skeleton.names.map((): number[] => []);
  for (const bone of parentsFirst(skeleton)) for (const above of lineage(skeleton, bone)) carried[above].push(bone);
  return carried;
}
