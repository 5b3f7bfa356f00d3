// A plain room for trying one creature: a floor with a metre grid, and one wall.
import { Vector3 } from 'three';
import { cover, dim, mix, rgb, type Rgb } from './colour.ts';
import { exportWorks } from './export.ts';
import { wrap } from './plane.ts';
import { outline, rectangle } from './shapes.ts';
import { Site } from './site.ts';

const HALF = 6;
const WALL = { left: -5, right: -1, z: 2, height: 2.5, thickness: 0.1 };
const [FLOOR, PLASTER, INK, ACCENT] = ['#a9a7a3', '#d8d2c6', '#5d6068', '#a8654a'].map(rgb);

/** The distance to the nearest line of a square grid. */
function toGrid(x: number, y: number, spacing: number): number {
  return Math.min(Math.abs(wrap(x, spacing)), Math.abs(wrap(y, spacing)));
}

function ruled(ground: Rgb, x: number, y: number, strength: number): Rgb {
  return mix(
    ground,
    INK,
    strength * Math.max(cover(toGrid(x, y, 1) - 0.007), 0.25 * cover(toGrid(x, y, 0.25) - 0.004)),
  );
}

function paintFloor(x: number, y: number): Rgb {
  // A ring round the creature's place, and a pointer along +z, the way it faces.
  const ring = Math.abs(Math.sqrt(x * x + y * y) - 1.25) - 0.01;
  const pointer = Math.max(y + 1.25, Math.abs(x) - 0.6 * (y + 1.43));
  const border = HALF - 0.06 - Math.max(Math.abs(x), Math.abs(y));
  return mix(mix(ruled(FLOOR, x, y, 0.7), ACCENT, cover(Math.min(ring, pointer))), INK, cover(border));
}

export function buildLab(): Promise<Uint8Array> {
  const site = new Site();
  site.tipped(-90).floor(outline(rectangle(-HALF, -HALF, HALF, HALF)), paintFloor, 128);
  site.solidBox([-HALF, -0.2, -HALF], [HALF, 0, HALF]);

  const wall = site.at((WALL.left + WALL.right) / 2, 0, WALL.z);
  const [halfLength, halfThickness] = [(WALL.right - WALL.left) / 2, WALL.thickness / 2];
  wall.solidBox([-halfLength, 0, -halfThickness], [halfLength, WALL.height, halfThickness]);
  for (const heading of [0, 180]) {
    const face = outline(rectangle(-halfLength, 0, halfLength, WALL.height));
    wall
      .at(0, 0, 0, heading)
      .at(0, 0, halfThickness)
      .wall(face, (x, y) => ruled(PLASTER, x, y, 0.3), 128);
    const end = outline(rectangle(-halfThickness, 0, halfThickness, WALL.height));
    wall
      .at(0, 0, 0, heading + 90)
      .at(0, 0, halfLength)
      .wall(end, () => ACCENT, 64);
  }
  const top = outline(rectangle(-halfLength, -halfThickness, halfLength, halfThickness));
  wall
    .at(0, WALL.height, 0)
    .tipped(-90)
    .wall(top, () => ACCENT, 64);

  return exportWorks('lab', site.works, {
    sky: () => [0.66, 0.69, 0.74],
    towardsSun: new Vector3(0.41, 0.71, 0.58).normalize(),
    sun: dim(rgb('#fff4e6'), 0.42),
    sunCaught: (facing) => facing,
    sunRadius: 0.035,
    ambient: [0.5, 0.5, 0.5],
  });
}
