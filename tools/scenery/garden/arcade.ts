// The east side: a lamplit gallery behind four arches and a low parapet.
import { dim, rgb, type Rgb } from '../colour.ts';
import { hash } from '../chance.ts';
import { archway, box, moulding, outline, rectangle } from '../shapes.ts';
import type { Site } from '../site.ts';
import { litWindow } from './house.ts';
import { candle, starLantern } from './lanterns.ts';
import { pier, tiledRoof, voussoirs } from './masonry.ts';
import { COLOURS, EAVE, HALF } from './plan.ts';
import { marigoldPot, palmPot } from './pots.ts';
import { doors, limewash, plate, talavera, worn } from './surfaces.ts';

const BAYS = [-4.35, -1.45, 1.45, 4.35];
const ARCH = { radius: 1.2, spring: 1.95 };
const DEPTH = 2.3;
const THICKNESS = 0.35;
const PARAPET = 0.62;

export function buildArcade(site: Site): void {
  const openings = BAYS.flatMap((x) => archway(x, 0, ARCH.spring, ARCH.radius + 0.04));
  const face = outline([[-HALF, 0], ...openings, [HALF, 0], [HALF, EAVE + 0.2], [-HALF, EAVE + 0.2]]);
  site.wall(face, limewash(COLOURS.ochre, COLOURS.oxblood, 1, 2), 80);
  site.solidBox([-HALF, 0, -THICKNESS], [HALF, EAVE, 0]);
  tiledRoof(site.at(0, EAVE + 0.02, 0.42), -HALF - 0.4, HALF, 4, 0.75);
  for (let x = -HALF + 0.2; x < HALF; x += 0.58)
    site.fitting(box([x - 0.05, EAVE - 0.17, -DEPTH], [x + 0.05, EAVE - 0.03, 0.3], 0.9), worn(COLOURS.wood));
  for (let i = 0; i <= BAYS.length; i++) pier(site.at(-5.8 + 2.9 * i, 0, 0), 0.5, ARCH.spring, THICKNESS);

  for (const [i, x] of BAYS.entries()) {
    const bay = site.at(x, 0, 0);
    voussoirs(bay.at(0, ARCH.spring, 0), ARCH.radius, 0.22, 11, THICKNESS);
    const parapet = outline(rectangle(-ARCH.radius, 0, ARCH.radius, PARAPET));
    bay.wall(parapet, (u, y) => dim(talavera(u, y, 0.2), 0.8), 104);
    bay.fitting(
      box([-ARCH.radius, PARAPET - 0.02, -THICKNESS], [ARCH.radius, PARAPET + 0.06, 0.03]),
      worn(COLOURS.stone),
    );
    starLantern(bay.at(0, 2.55, -0.95, 20 * i), EAVE - 2.55, 1.5);
    const ledge = bay.at(0, PARAPET + 0.06, -0.16);
    marigoldPot(ledge.at(i % 2 ? 0.8 : -0.8, 0, 0, 0, 0.62), 30 + i);
    candle(ledge.at(i % 2 ? 0.35 : -0.35, 0, 0), 0.16, true);
    candle(ledge.at(i % 2 ? 0.22 : -0.22, 0, 0.05), 0.1);
  }
  gallery(site);
}

function gallery(site: Site): void {
  const back = site.at(0, 0, -DEPTH);
  const wash = limewash(COLOURS.ochre, COLOURS.indigo, 1.1, 3);
  const withPlates = (x: number, y: number): Rgb =>
    plate(plate(wash(x, y), x, y - 2.05, 0.29), Math.abs(x) - 0.56, y - 1.72, 0.18);
  back.wall(outline(rectangle(-HALF, 0, HALF, EAVE)), wash, 64);
  for (const side of [-1, 1])
    site
      .at(side * HALF, 0, -DEPTH / 2, -90 * side)
      .wall(outline(rectangle(-DEPTH / 2, 0, DEPTH / 2, EAVE)), withPlates, 96);
  const plan = outline(rectangle(-HALF, -0.02, HALF, DEPTH - 0.02));
  site
    .at(0, 0, -0.03)
    .tipped(-90)
    .wall(plan, (x, y) => dim(COLOURS.clay, 0.7 + 0.25 * hash(Math.floor(x / 0.4), Math.floor(y / 0.4))), 32);
  back
    .at(0, EAVE - 0.02, 0)
    .tipped(90)
    .wall(plan, () => dim(COLOURS.clay, 0.8), 16);
  // The gable end, which shows above the north wall.
  site.fitting(box([-HALF - 0.3, 2.5, -DEPTH], [-HALF - 0.01, EAVE + 0.15, 0.01], 1), COLOURS.ochre);

  for (const [i, x] of BAYS.entries()) {
    const bay = back.at(x, 0, 0);
    if (i % 2 === 0) {
      litWindow(bay.at(0, 1.2, 0, 0, 0.8));
      palmPot(bay.at(1.1, 0, 0.8), 40 + i);
      continue;
    }
    bay.at(0, 0, 0.02).wall(outline(rectangle(-0.6, 0, 0.6, 2.2)), doors(rgb('#587b76'), 0.6), 96);
    bay.fitting(
      moulding(
        [
          [-0.6, 0],
          [-0.6, 2.2],
          [0.6, 2.2],
          [0.6, 0],
        ],
        0.16,
        0.07,
        0,
      ),
      worn(COLOURS.stone),
    );
  }
}
