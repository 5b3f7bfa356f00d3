// Measures from two walls' pixels alone how well their pictures meet.
import { decode } from 'fast-png';

/** How far a picture may be out, in pixels, for the measure to say by how much. */
const REACH = 6;

export async function pictureOf(page) {
  const { width, height, channels, data } = decode(await page.screenshot({ animations: 'disabled' }));
  return { width, height, at: (x, y) => [...data.subarray(channels * (y * width + x)).subarray(0, 3)] };
}

export const pixelsOf = ({ width, height, at }) =>
  Array.from({ length: width * height }, (_, i) => at(i % width, Math.floor(i / width)));

/** The lab is grey, and its creature is painted. */
export const isPaint = (colour) => Math.max(...colour) - Math.min(...colour) > 60;

/** The lines of pixels beside one edge, from the edge inwards. Each runs down or to the right, unless `reversed`. */
export function linesAt({ width, height, at }, edge, reversed = false) {
  const pick = {
    left: (line, i) => at(line, i),
    right: (line, i) => at(width - 1 - line, i),
    top: (line, i) => at(i, line),
    bottom: (line, i) => at(i, height - 1 - line),
  }[edge];
  const length = edge === 'left' || edge === 'right' ? height : width;
  return Array.from({ length: REACH + 2 }, (_, line) =>
    Array.from({ length }, (_, i) => pick(line, reversed ? length - 1 - i : i)),
  );
}

/** The mean difference in levels between two lines, with the second slid along by some pixels. */
function difference(one, other, slide = 0) {
  const [whole, part] = [Math.floor(slide), slide - Math.floor(slide)];
  let sum = 0;
  for (let i = REACH; i < one.length - REACH - 1; i++)
    for (let k = 0; k < 3; k++)
      sum += Math.abs(one[i][k] - (1 - part) * other[i + whole][k] - part * other[i + whole + 1][k]);
  return sum / (3 * (one.length - 2 * REACH - 1));
}

/** An edge's pixels have their centres half a pixel from the seam, so each picture is carried on that far. */
const atSeam = ([edge, next]) => edge.map((colour, i) => colour.map((level, k) => 1.5 * level - 0.5 * next[i][k]));

/**
 * `along`: the pixels by which one picture must slide along the seam to fit the other best.
 * `across`: the pixels that are missing or doubled, by how far apart two lines within a wall are that differ as much.
 * `paint`: how many pixels of the seam the creature covers on both walls.
 */
export function measureSeam(one, other) {
  const slides = Array.from({ length: 20 * REACH + 1 }, (_, i) => i / 10 - REACH);
  const [a, b] = [atSeam(one), atSeam(other)];
  const misfits = slides.map((slide) => difference(a, b, slide));
  const along = Math.abs(slides[misfits.indexOf(Math.min(...misfits))]);

  const step = difference(one[0], other[0]);
  const within = one.map((_, apart) => (difference(one[0], one[apart]) + difference(other[0], other[apart])) / 2);
  const beyond = within.findIndex((each) => each >= step);
  const apart =
    beyond < 0 ? REACH + 1 : beyond && beyond - (within[beyond] - step) / (within[beyond] - within[beyond - 1]);
  const paint = one[0].filter((colour, i) => isPaint(colour) && isPaint(other[0][i])).length;
  return { along, across: Math.abs(apart - 1), paint };
}
