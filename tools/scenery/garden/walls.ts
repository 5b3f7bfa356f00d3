// The west wall with its fountain, and the screen wall.
import { Chance } from '../chance.ts';
import { cover, dim, fade, mix, rgb, type Rgb } from '../colour.ts';
import { length, sector } from '../plane.ts';
import { arc, archway, box, faceted, lathe, moulding, outline, rectangle, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { hangPaper } from './bunting.ts';
import { candle, wallLantern } from './lanterns.ts';
import { coping } from './masonry.ts';
import { COLOURS, HALF, WALL_THICKNESS, WEST_TOP } from './plan.ts';
import { marigold } from './plants.ts';
import { bareBrick, limewash, talavera, worn } from './surfaces.ts';

const SCREEN = { half: 1.05, height: 2.15, thickness: 0.3 };
const NICHE = { sill: 1.05, spring: 1.5, radius: 0.3, depth: 0.18 };
const [WATER, SKY_IN_WATER, GOLD] = ['#222a3c', '#5f5680', '#dcae62'].map(rgb);

export function buildWestWall(site: Site): void {
  const wash = limewash(COLOURS.ochre, COLOURS.oxblood, 1, 5);
  site.wall(outline(rectangle(-HALF, 0, HALF, WEST_TOP)), (x, y) => bareBrick(wash(x, y), x - 0.9, y - 1.7, 0.38), 112);
  site.solidBox([-HALF, 0, -WALL_THICKNESS], [HALF, WEST_TOP, 0]);
  coping(site, -HALF, HALF + WALL_THICKNESS, WEST_TOP);
  site.fitting(box([HALF, 2.5, -WALL_THICKNESS], [HALF + WALL_THICKNESS, WEST_TOP - 0.1, 0]), COLOURS.ochre);
  fountain(site.at(-2, 0, 0));
  for (const x of [-3.5, -0.5, 3.4]) wallLantern(site.at(x, 2.1, 0));
}

function fountain(site: Site): void {
  const back = archway(0, 0, 1.6, 0.72);
  site.at(0, 0, 0.02).wall(outline(back), (x, y) => paintSun(dim(talavera(x, y, 0.18), 0.85), x, y - 1.5, 0.4), 160);
  site.fitting(moulding(back, 0.16, 0.09, 0), worn(COLOURS.stone));
  const basin: Point2[] = [
    [1, 0],
    [1, 0.1],
    [0.94, 0.13],
    [0.94, 0.42],
    [1.02, 0.46],
    [1.02, 0.54],
    [0.84, 0.54],
    [0.84, 0.4],
  ];
  // Half of an octagon stands out of the wall.
  site.fitting(faceted(lathe(basin, 8)), worn(COLOURS.stone));
  site.solid(
    lathe(
      [
        [1.02, 0],
        [1.02, 0.54],
        [0, 0.54],
      ],
      8,
    ),
  );
  site.luminous(
    lathe(
      [
        [0.85, 0.45],
        [0.5, 0.45],
        [0, 0.45],
      ],
      8,
    ),
    ({ z }) => mix(WATER, SKY_IN_WATER, fade(z, 0.1, 1.2)),
  );
  const chance = new Chance(6);
  for (const [x, z] of arc([0, 0.08], 0.5, 15, 165, 6))
    marigold(site.at(x + chance.around(0.1), 0.465, z + chance.around(0.12)), 0.06, chance);
  for (const [x, z] of arc([0, 0], 0.86, 45, 135, 2)) candle(site.at(x, 0.54, z), 0.11, x > -0.1 && x < 0.1);
}

/** A sun with a sleeping face, on a glazed roundel about x = y = 0. */
function paintSun(ground: Rgb, x: number, y: number, size: number): Rgb {
  const radius = length(x, y) / size;
  if (radius > 1.2) return ground;
  const [out, side] = sector(x / size, y / size, 14);
  const soft = 0.007 / size;
  let colour = mix(mix(ground, COLOURS.cream, cover(radius - 1.12, soft)), COLOURS.cobalt, cover(radius - 1.06, soft));
  colour = mix(colour, dim(GOLD, 0.8), cover(Math.abs(side + 0.025 * Math.sin(out * 20)) - (1 - out) * 0.24, soft));
  colour = mix(mix(colour, COLOURS.oxblood, cover(radius - 0.55, soft)), GOLD, cover(radius - 0.52, soft));
  const [u, v] = [Math.abs(x) / size, y / size];
  const eye = Math.max(Math.abs(length(u - 0.2, v - 0.16) - 0.1) - 0.018, v - 0.14);
  const brow = Math.max(Math.abs(length(u - 0.2, v - 0.08) - 0.17) - 0.012, 0.16 - v);
  const smile = Math.max(Math.abs(length(u, v + 0.02) - 0.28) - 0.018, v + 0.2);
  const nose = Math.max(Math.abs(length(u, v + 0.03) - 0.06) - 0.014, v + 0.04);
  colour = mix(colour, COLOURS.clay, 0.6 * cover(length(u - 0.32, v + 0.1) - 0.08, soft));
  return mix(colour, COLOURS.oxblood, cover(Math.min(eye, brow, smile, nose), soft));
}

/** A free-standing blue wall with a candle niche in front and a tiled sun behind. The site is the middle of its foot. */
export function buildScreenWall(site: Site): void {
  const { half, height, thickness } = SCREEN;
  const crest: Point2[] = [[-half, height], ...arc([0, height - 0.45], 0.75, 143.13, 36.87, 10), [half, height]];
  const edge: Point2[] = [[-half, 0], ...crest, [half, 0]];
  const wash = limewash(COLOURS.indigo, dim(COLOURS.indigo, 0.5), 0.62, 6);
  const front = site.at(0, 0, thickness / 2);
  const niche = archway(0, NICHE.sill, NICHE.spring, NICHE.radius, 10);
  front.wall(outline(edge, [niche]), wash, 160);
  site.at(0, 0, -thickness / 2, 180).wall(outline(edge), (x, y) => paintSun(wash(x + 4.8, y), x, y - 1.5, 0.42), 160);
  for (const side of [-1, 1])
    site.at(side * half, 0, 0, 90 * side).wall(outline(rectangle(-thickness / 2, 0, thickness / 2, height)), wash, 128);
  site.fitting(moulding(crest, 0.07, thickness / 2 + 0.04, -thickness / 2), worn(COLOURS.cream));
  site.at(0, 0, 0, 180).fitting(moulding(crest, 0.07, thickness / 2 + 0.04, thickness / 2), worn(COLOURS.cream));
  for (const side of [-1, 1])
    site.fitting(
      box([side * (half - 0.05), height - 0.004, -0.195], [side * (half + 0.04), height + 0.074, 0.195]),
      COLOURS.cream,
    );
  site.solidBox([-half, 0, -thickness / 2], [half, height + 0.07, thickness / 2]);

  front.at(0, 0, -NICHE.depth).wall(outline(niche), (x, y) => dim(talavera(x, y - NICHE.sill, 0.15), 0.8), 160);
  front.fitting(
    moulding(archway(0, NICHE.sill, NICHE.spring, NICHE.radius - 0.01, 10), 0.07, 0.025, -NICHE.depth),
    COLOURS.cream,
  );
  front.fitting(
    box([-0.42, NICHE.sill - 0.06, -NICHE.depth], [0.42, NICHE.sill + 0.005, 0.12], 0.2),
    worn(COLOURS.stone),
  );
  front.at(0, NICHE.sill + 0.2, 0.45).lamp(dim(GOLD, 0.4));
  hangPaper(front, { from: [-1, 2.14, 0.06], to: [1, 2.14, 0.06], sag: 0.06 }, 2, 0.56);
  const sill = front.at(0, NICHE.sill, 0);
  candle(sill.at(0, 0, -0.04), 0.24, true);
  candle(sill.at(-0.14, 0, -0.02), 0.15);
  candle(sill.at(0.13, 0, 0), 0.11);
  const chance = new Chance(7);
  for (const x of [-0.33, -0.23, -0.06, 0.23, 0.33]) marigold(sill.at(x, 0.04, 0.075).tipped(50), 0.05, chance);
}
