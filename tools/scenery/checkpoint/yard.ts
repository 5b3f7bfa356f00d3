// The ground: a cobbled road to the barrier, with a line to wait behind, between flagstones.
import { hash, mottle, noise } from '../chance.ts';
import { cover, dim, fade, mix, rgb, type Rgb } from '../colour.ts';
import { COLOURS, HALF } from '../garden/plan.ts';
import { stone, talavera } from '../garden/surfaces.ts';
import { length, wrap } from '../plane.ts';
import { outline, rectangle } from '../shapes.ts';
import type { Site } from '../site.ts';
import { word } from './lettering.ts';
import { BRASS, WHITEWASH } from './paints.ts';

export const ROAD = 1.9;
const KERB = 0.16;
const COBBLE = 0.19;
const STOP = { line: -0.9, word: 0.15 };
const COBBLES = ['#8f8288', '#9c8a84', '#857c86', '#a08c7e', '#928690'].map(rgb);
const [EARTH, MOSS, SAND] = ['#5f524e', '#565c3e', '#b89478'].map(rgb);
const halt = word('ALTO', 0.62);

export function buildYard(site: Site): void {
  site.tipped(-90).floor(outline(rectangle(-HALF, -HALF, HALF, HALF + 0.6)), (x, y) => paintYard(x, -y), 150);
  site.solidBox([-HALF, -0.2, -HALF], [HALF, 0, HALF]);
}

function paintYard(x: number, z: number): Rgb {
  const off = Math.abs(x) - ROAD;
  if (off < 0) return marked(cobbles(x, z), x, z);
  if (off < KERB) return dim(talavera(off, z, KERB), 0.62);
  const row = Math.floor((off - KERB) / 0.56);
  const long = 0.7 + 0.3 * hash(row, Math.sign(x));
  const along = z / long + hash(row, 1);
  const own = hash(Math.floor(along), row, Math.sign(x));
  const face = mix(stone(x + 40 * own, z, 0.66 + 0.2 * own), SAND, 0.45 * hash(Math.floor(along), row, 3));
  const joint =
    Math.min(Math.abs(wrap(along, 1)) * long, Math.abs(wrap(off - KERB, 0.56))) + 0.003 * noise(x * 21, z * 21);
  const mossy = fade(Math.max(Math.abs(x), Math.abs(z)) + 1.5 * noise(x * 0.8, z * 0.8), 4, 6.2);
  return mix(dim(face, 1 - 0.14 * fade(joint, 0.04, 0)), mix(EARTH, MOSS, mossy), cover(joint - 0.007));
}

/** River stones: the cells of a jittered grid, each domed towards its middle. */
function cobbles(x: number, z: number): Rgb {
  const [u, v] = [x / COBBLE, z / (0.8 * COBBLE)];
  let [nearest, second, own] = [9, 9, 0];
  for (let row = Math.floor(v) - 1; row <= Math.floor(v) + 1; row++)
    for (let column = Math.floor(u) - 1; column <= Math.floor(u) + 1; column++) {
      const distance = length(column + 0.15 + 0.7 * hash(column, row) - u, row + 0.15 + 0.7 * hash(column, row, 1) - v);
      if (distance < nearest) [second, nearest, own] = [nearest, distance, hash(column, row, 2)];
      else second = Math.min(second, distance);
    }
  const gap = (second - nearest) * COBBLE * 0.5 - 0.012 * nearest;
  const polish = 0.16 * fade(Math.abs(Math.abs(x) - 0.75), 0.4, 0);
  const face = dim(COBBLES[Math.floor(own * COBBLES.length)], 0.72 + 0.34 * fade(gap, 0, 0.045) + polish);
  const dust = 0.35 * fade(mottle(x * 0.7, z * 0.5) - 0.07 * z, 0, 1);
  return mix(mix(face, EARTH, 0.85 * cover(gap - 0.001, 0.01)), SAND, dust);
}

/** Paint that the traffic has worn, and marigold petals that have blown in. */
function marked(ground: Rgb, x: number, z: number): Rgb {
  const wear = 0.62 + 0.2 * mottle(x * 4, z * 4);
  const line = cover(Math.max(Math.abs(z - STOP.line) - 0.09, Math.abs(x) - ROAD + 0.12), 0.012);
  // Drawn long, as road lettering is, so that it reads from a standing height.
  const letters = cover(halt(x, (STOP.word - z) / 1.7), 0.012);
  const painted = mix(mix(ground, BRASS, wear * line), WHITEWASH, wear * letters);
  const [column, row] = [Math.floor(x / 0.06), Math.floor(z / 0.06)];
  if (hash(column, row, 4) > 0.004 + 0.09 * fade(Math.abs(x), ROAD - 0.45, ROAD)) return painted;
  return mix(painted, COLOURS.marigold, cover(length(0.7 * (x - 0.06 * column - 0.03), z - 0.06 * row - 0.03) - 0.013));
}
