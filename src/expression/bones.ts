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

/** Reports an unknown bone, and gives −1 for it. */
export type FindBone = (path: Path, name: string) => number;

export function boneFinder({ names }: Skeleton, report: Report): FindBone {
  return (path, name) => lookUp(report, path, 'bone', name, names);
}

/** For each bone, itself and all that hangs from it, parents first. */
export function carriedBones(skeleton: Skeleton): number[][] {
  const carried = skeleton.names.map((): number[] => []);
  for (const bone of parentsFirst(skeleton)) for (const above of lineage(skeleton, bone)) carried[above].push(bone);
  return carried;
}
