/** Joints that move one vertex. */
export const INFLUENCES = 4;

/** Four joints and their shares for each vertex, as one `JOINTS_n` and its `WEIGHTS_n` give them. */
export interface Influences {
  listed: Float32Array;
  shares: Float32Array;
}

/** The four strongest of each vertex, and the largest part of any vertex's weight that this leaves out. */
export function strongestInfluences(sets: Influences[]): Influences & { mostLost: number } {
  if (sets.length === 1) return { ...sets[0], mostLost: 0 };
  const { length } = sets[0].shares;
  const kept = { listed: new Float32Array(length), shares: new Float32Array(length), mostLost: 0 };
  const total = (pairs: number[][]): number => pairs.reduce((sum, [, share]) => sum + share, 0);
  for (let at = 0; at < length; at += INFLUENCES) {
    const all = sets
      .flatMap(({ listed, shares }) => Array.from({ length: INFLUENCES }, (_, k) => [listed[at + k], shares[at + k]]))
      .sort((a, b) => b[1] - a[1]);
    for (let k = 0; k < INFLUENCES; k++) [kept.listed[at + k], kept.shares[at + k]] = all[k];
    kept.mostLost = Math.max(kept.mostLost, total(all.slice(INFLUENCES)) / total(all) || 0);
  }
  return kept;
}
