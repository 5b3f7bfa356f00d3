// A sign-painter's capitals, as strokes in a box one unit high.
import { clamp } from '../../../src/contracts/maths.ts';
import { length } from '../plane.ts';
import { arc, type Point2 } from '../shapes.ts';

/** A stroke through the points x, y, x, y, … */
function through(...numbers: number[]): Point2[] {
  return numbers.flatMap((x, i): Point2[] => (i % 2 === 0 ? [[x, numbers[i + 1]]] : []));
}

const BOWL: Point2[] = [[0, 0], [0, 1], ...arc([0.32, 0.73], 0.27, 90, -90), [0, 0.46]];
const LETTERS: Record<string, { width: number; strokes: Point2[][] }> = {
  A: { width: 0.76, strokes: [through(0, 0, 0.38, 1, 0.76, 0), through(0.13, 0.3, 0.63, 0.3)] },
  D: { width: 0.72, strokes: [[[0, 0], [0, 1], ...arc([0.22, 0.5], 0.5, 90, -90, 12), [0, 0]]] },
  E: { width: 0.55, strokes: [through(0.55, 0, 0, 0, 0, 1, 0.55, 1), through(0, 0.52, 0.44, 0.52)] },
  L: { width: 0.46, strokes: [through(0, 1, 0, 0, 0.55, 0)] },
  N: { width: 0.68, strokes: [through(0, 0, 0, 1, 0.68, 0, 0.68, 1)] },
  O: {
    width: 0.76,
    strokes: [[...arc([0.38, 0.62], 0.38, 0, 180), ...arc([0.38, 0.38], 0.38, 180, 360), [0.76, 0.62]]],
  },
  P: { width: 0.56, strokes: [BOWL] },
  R: { width: 0.62, strokes: [BOWL, through(0.3, 0.46, 0.62, 0)] },
  S: { width: 0.54, strokes: [[...arc([0.27, 0.755], 0.245, 25, 270), ...arc([0.27, 0.255], 0.255, 90, -160)]] },
  T: { width: 0.66, strokes: [through(0, 1, 0.66, 1), through(0.33, 1, 0.33, 0)] },
  U: { width: 0.66, strokes: [[[0, 1], ...arc([0.33, 0.33], 0.33, 180, 360), [0.66, 1]]] },
};
const GAP = 0.34;
const STROKE = 0.085;

function toSegment(x: number, y: number, [x0, y0]: Point2, [x1, y1]: Point2): number {
  const [dx, dy] = [x1 - x0, y1 - y0];
  const along = clamp(((x - x0) * dx + (y - y0) * dy) / (dx * dx + dy * dy || 1));
  return length(x - x0 - along * dx, y - y0 - along * dy);
}

/** The signed distance to a word whose capitals are `height` metres tall, about x = y = 0. */
export function word(text: string, height: number): (x: number, y: number) => number {
  let pen = 0;
  const strokes = [...text].flatMap((letter) => {
    const [{ width, strokes: own }, left] = [LETTERS[letter], pen];
    pen += width + GAP;
    return own.map((stroke) => stroke.map(([x, y]): Point2 => [left + x, y]));
  });
  const width = pen - GAP;
  return (x, y) => {
    const [u, v] = [x / height + width / 2, y / height + 0.5];
    if (u < -0.5 || u > width + 0.5 || Math.abs(v - 0.5) > 1) return height;
    let nearest = Infinity;
    for (const stroke of strokes)
      for (let i = 1; i < stroke.length; i++) nearest = Math.min(nearest, toSegment(u, v, stroke[i - 1], stroke[i]));
    return (nearest - STROKE) * height;
  };
}
