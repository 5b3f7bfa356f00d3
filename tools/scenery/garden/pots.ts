// Pots and raised beds. Those on the floor are solid, and too high to step on.
import { dim, mix } from '../colour.ts';
import { box, lathe, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { COLOURS } from './plan.ts';
import { agave, marigoldBush, palm } from './plants.ts';
import { worn } from './surfaces.ts';

const POT_HEIGHT = 0.44;
const POT: Point2[] = [
  [0.15, 0],
  [0.21, 0.1],
  [0.255, 0.23],
  [0.257, 0.25],
  [0.257, 0.28],
  [0.25, 0.3],
  [0.215, 0.38],
  [0.255, 0.41],
  [0.25, POT_HEIGHT],
  [0.2, POT_HEIGHT],
];
const BED_HEIGHT = 0.4;

/** Gives the site of its soil. */
function pot(site: Site): Site {
  site.fitting(lathe(POT, 16), ({ y }) =>
    y > 0.24 && y < 0.29 ? mix(COLOURS.clay, COLOURS.cream, 0.6) : COLOURS.clay,
  );
  site.fitting(
    lathe(
      [
        [0.21, POT_HEIGHT - 0.01],
        [0, POT_HEIGHT - 0.01],
      ],
      6,
    ),
    COLOURS.soil,
  );
  site.solid(
    lathe(
      [
        [0.28, 0],
        [0.28, POT_HEIGHT],
        [0, POT_HEIGHT + 0.25],
      ],
      6,
    ),
  );
  return site.at(0, POT_HEIGHT - 0.02, 0);
}

export function marigoldPot(site: Site, seed: number): void {
  marigoldBush(pot(site), 0.3, seed);
}

export function agavePot(site: Site, seed: number): void {
  agave(pot(site).at(0, 0, 0, 0, 0.55), seed, 18);
}

export function palmPot(site: Site, seed: number): void {
  palm(pot(site), 1.3, 12, seed, 0.45);
}

/** A rectangular bed about the site. Gives the site of its soil. */
export function bed(site: Site, width: number, depth: number): Site {
  const [x, z] = [width / 2, depth / 2];
  site.fitting(box([-x, 0, -z], [x, BED_HEIGHT - 0.07, z], 0.3), worn(dim(COLOURS.oxblood, 0.95)));
  for (const side of [-1, 1]) {
    const [bottom, top] = [BED_HEIGHT - 0.07, BED_HEIGHT];
    site.fitting(box([-x - 0.03, bottom, side * (z - 0.1)], [x + 0.03, top, side * (z + 0.03)]), worn(COLOURS.stone));
    site.fitting(box([side * (x - 0.1), bottom, 0.1 - z], [side * (x + 0.03), top, z - 0.1]), worn(COLOURS.stone));
  }
  site.fitting(box([0.1 - x, BED_HEIGHT - 0.1, 0.1 - z], [x - 0.1, BED_HEIGHT - 0.04, z - 0.1], 1), COLOURS.soil);
  site.solidBox([-x - 0.03, 0, -z - 0.03], [x + 0.03, BED_HEIGHT, z + 0.03]);
  return site.at(0, BED_HEIGHT - 0.04, 0);
}
