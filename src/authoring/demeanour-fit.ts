// Finds the mix of motions that comes nearest to a posture, by non-negative least squares.

type Vector = readonly number[];

export interface Fit {
  weights: number[];
  /** The length of what the mix leaves unexplained, in radians. */
  residual: number;
}

/** A weight under this is a slip of the hand. */
const LEAST_WEIGHT = 0.01;
const TOLERANCE = 1e-10;

const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, i) => sum + value * b[i], 0);

/** Each motion and the target are the rotation vectors of all joints from rest, end to end. */
export function fitMotions(motions: readonly Vector[], target: Vector): Fit {
  const weights = leastSquares(motions, target).map((weight) => (weight < LEAST_WEIGHT ? 0 : Math.min(weight, 1)));
  return { weights, residual: residualOf(motions, weights, target) };
}

export function residualOf(motions: readonly Vector[], weights: Vector, target: Vector): number {
  const left = target.map((value, i) => motions.reduce((rest, motion, m) => rest - weights[m] * motion[i], value));
  return Math.sqrt(dot(left, left));
}

/** Lawson and Hanson's method: let in the motion that helps most, and drop any that this drives below 0. */
function leastSquares(motions: readonly Vector[], target: Vector): number[] {
  const gram = motions.map((a) => motions.map((b) => dot(a, b)));
  const pulls = motions.map((motion) => dot(motion, target));
  const weights = motions.map(() => 0);
  let used: number[] = [];
  for (let round = 0; round < 3 * motions.length; round++) {
    const gains = pulls.map((pull, m) => (used.includes(m) ? 0 : pull - dot(gram[m], weights)));
    const best = gains.indexOf(Math.max(...gains));
    if (gains[best] <= TOLERANCE) break;
    used.push(best);
    for (let step = 0; step < 1;) {
      const free = solveLinear(used.map((m) => [...used.map((n) => gram[m][n]), pulls[m]]));
      if (!free.every(Number.isFinite)) return weights;
      const steps = used.map((m, i) => (free[i] < 0 ? weights[m] / (weights[m] - free[i]) : 1));
      step = Math.min(1, ...steps);
      used.forEach(
        (m, i) => (weights[m] = step < 1 && steps[i] === step ? 0 : weights[m] + step * (free[i] - weights[m])),
      );
      used = used.filter((m) => weights[m] > 0);
    }
  }
  return weights;
}

/** Gauss-Jordan elimination, in place, of rows that end in their right-hand sides. A Gram matrix needs no pivoting. */
function solveLinear(rows: number[][]): number[] {
  rows.forEach((pivot, i) => {
    for (const row of rows) {
      if (row === pivot) continue;
      const factor = row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= factor * pivot[j];
    }
  });
  return rows.map((row, i) => row[rows.length] / row[i]);
}
