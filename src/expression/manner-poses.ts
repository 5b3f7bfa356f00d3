import { lookUp, type Path, type Report } from '../contracts/problems.ts';
import type { Rig } from './rig.ts';

/** How far an additive node is moved from its neutral weight. */
export interface Offset {
  node: number;
  offset: number;
}

export function findAdditive(rig: Rig, report: Report, path: Path, name: string): number {
  const node = lookUp(report, path, 'pose', name, [...rig.nodeIndex.keys()]);
  if (node >= 0 && !rig.nodes[node].additive) {
    report(path, `"${name}" is not additive.`, 'List it under "additive" in "body", or name another pose.');
  }
  return node;
}

export function compileOffsets(weights: Record<string, number>, rig: Rig, report: Report): Offset[] {
  return Object.entries(weights).map(([name, weight]) => {
    const node = findAdditive(rig, report, [name], name);
    return { node, offset: weight - (rig.nodes[node]?.neutral ?? 0) };
  });
}
