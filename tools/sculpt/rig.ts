import { mirror, type V3 } from './vectors.ts';

/** At rest no bone is turned, so every bone's axes are the creature's. */
export interface Bone {
  name: string;
  parent?: string;
  /** In the creature's space. */
  at: V3;
}

export type Side = 'L' | 'R';
export const SIDES: Side[] = ['L', 'R'];
export const signOf = (side: Side): number => (side === 'L' ? 1 : -1);
export const onRight = (name: string): string => name.replace(/\.L$/, '.R');

/** Bones that each hang from the one before. */
export function chain(parent: string | undefined, joints: Record<string, V3>): Bone[] {
  const names = Object.keys(joints);
  return names.map((name, i) => ({ name, parent: names[i - 1] ?? parent, at: joints[name] }));
}

/** Adds a `.R` twin for each `.L` bone. */
export function withRightSide(bones: Bone[]): Bone[] {
  const left = bones.filter(({ name }) => name.endsWith('.L'));
  return [
    ...bones,
    ...left.map(({ name, parent, at }) => ({ name: onRight(name), parent: parent && onRight(parent), at: mirror(at) })),
  ];
}
