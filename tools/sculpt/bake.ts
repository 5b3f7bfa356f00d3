import { Brush, type Painter } from './brush.ts';
import type { Piece } from './piece.ts';
import { cross, length, sub, unit, type V3 } from './vectors.ts';

/** A piece with a place in a texture: two numbers from 0 to 1 for each vertex. */
export interface MappedPiece extends Piece {
  uvs: [number, number][];
}

const EMPTY = 0xffff;
/** Texels past a triangle's edge that are painted as if it went on, so that filtering finds no seam. */
const OVERRUN = 1.5;

/** Asks each piece's painter about every texel it covers, and returns the mixtures of ink. */
export function bake(pieces: MappedPiece[], size: number): Uint16Array {
  const mixtures = new Uint16Array(size * size).fill(EMPTY);
  for (const overrun of [0, OVERRUN]) {
    for (const piece of pieces) {
      for (let i = 0; i < piece.indices.length; i += 3)
        paintTriangle(mixtures, size, piece, piece.indices.slice(i, i + 3), overrun);
    }
  }
  bleed(mixtures, size);
  return mixtures;
}

/** Paints a flat picture whose `p` runs from −1 to 1 across and up. */
export function bakePicture(paint: Painter, size: number): Uint16Array {
  const brush = new Brush();
  brush.texel = 2 / size;
  return new Uint16Array(size * size).map((_, texel) => {
    const p: V3 = [((texel % size) + 0.5) * brush.texel - 1, 1 - (Math.floor(texel / size) + 0.5) * brush.texel, 0];
    paint(brush, { p, normal: [0, 0, 1], coords: p });
    return brush.mixture;
  });
}

function paintTriangle(
  mixtures: Uint16Array,
  size: number,
  piece: MappedPiece,
  [a, b, c]: number[],
  overrun: number,
): void {
  const [[ax, ay], [bx, by], [cx, cy]] = [a, b, c].map((index) => piece.uvs[index].map((value) => value * size - 0.5));
  const area = (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  if (area === 0) return;
  const { positions, normals, coords } = piece;
  const brush = new Brush();
  brush.texel = Math.sqrt(
    length(cross(sub(positions[b], positions[a]), sub(positions[c], positions[a]))) / Math.abs(area),
  );
  const slack = (x: number, y: number): number => (-overrun * Math.sqrt(x * x + y * y)) / Math.abs(area);
  const [leastA, leastB, leastC] = [slack(bx - cx, by - cy), slack(ax - cx, ay - cy), slack(ax - bx, ay - by)];
  const first = (...values: number[]): number => Math.max(0, Math.ceil(Math.min(...values) - overrun));
  const last = (...values: number[]): number => Math.min(size - 1, Math.max(...values) + overrun);
  const [left, right, bottom] = [first(ax, bx, cx), last(ax, bx, cx), last(ay, by, cy)];
  for (let y = first(ay, by, cy); y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (mixtures[y * size + x] !== EMPTY) continue;
      const v = ((x - ax) * (cy - ay) - (cx - ax) * (y - ay)) / area;
      const w = ((bx - ax) * (y - ay) - (x - ax) * (by - ay)) / area;
      const u = 1 - v - w;
      if (u < leastA || v < leastB || w < leastC) continue;
      const at = (values: V3[]): V3 => [
        values[a][0] * u + values[b][0] * v + values[c][0] * w,
        values[a][1] * u + values[b][1] * v + values[c][1] * w,
        values[a][2] * u + values[b][2] * v + values[c][2] * w,
      ];
      piece.paint(brush, { p: at(positions), normal: unit(at(normals)), coords: at(coords) });
      mixtures[y * size + x] = brush.mixture;
    }
  }
}

/** Gives every empty texel the ink of the nearest island, so that small mipmaps stay the right colour. */
function bleed(mixtures: Uint16Array, size: number): void {
  const queue = new Uint32Array(mixtures.length);
  let end = 0;
  for (let texel = 0; texel < mixtures.length; texel++) if (mixtures[texel] !== EMPTY) queue[end++] = texel;
  const steps = [1, -1, size, -size];
  for (let next = 0; next < end; next++) {
    const from = queue[next];
    for (const step of steps) {
      if (mixtures[from + step] !== EMPTY) continue;
      mixtures[from + step] = mixtures[from];
      queue[end++] = from + step;
    }
  }
}
