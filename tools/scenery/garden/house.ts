// The south side: the front of the house, with a garlanded door between two lit windows.
import { Chance } from '../chance.ts';
import { dim, fade, mix, rgb } from '../colour.ts';
import { arc, archway, box, moulding, outline, rectangle, rod, sheet } from '../shapes.ts';
import type { Site } from '../site.ts';
import { wallLantern } from './lanterns.ts';
import { finial, pier, voussoirs } from './masonry.ts';
import { COLOURS, HALF, WALL_THICKNESS } from './plan.ts';
import { leafyClump, marigold } from './plants.ts';
import { bareBrick, doors, limewash, talavera, worn } from './surfaces.ts';

const HOUSE_TOP = 4.3;
const DOOR = { radius: 0.85, spring: 2 };
const [CURTAIN, CURTAIN_FOLD] = ['#ffd58c', '#d9803c'].map(rgb);

export function buildHouse(site: Site): void {
  const wash = limewash(COLOURS.rose, COLOURS.oxblood, 1, 4);
  const frieze = HOUSE_TOP - 0.5;
  site.wall(
    outline(rectangle(-HALF, 0, HALF, HOUSE_TOP)),
    (x, y) =>
      y > frieze && y < frieze + 0.2
        ? dim(talavera(x, y - frieze, 0.2), 0.8)
        : bareBrick(wash(x, y), x - 5.1, y - 2.5, 0.34),
    112,
  );
  site.solidBox([-HALF - WALL_THICKNESS, 0, -WALL_THICKNESS], [HALF + WALL_THICKNESS, HOUSE_TOP, 0]);
  for (const [top, proud] of [
    [HOUSE_TOP - 0.12, 0.07],
    [HOUSE_TOP, 0.16],
  ])
    site.fitting(box([-HALF - 2.5, top - 0.12, -0.4], [HALF + 0.5, top, proud]), worn(COLOURS.cream));
  for (const [from, to] of [
    [-HALF - 2.5, -HALF],
    [HALF, HALF + 0.45],
  ])
    site.fitting(box([from, 3, -0.4], [to, HOUSE_TOP - 0.2, 0]), COLOURS.rose);
  for (const x of [-5.9, -2, 2, 5.9]) finial(site.at(x, HOUSE_TOP, -0.1));

  site.at(0, 0, 0.02).wall(outline(archway(0, 0, DOOR.spring, DOOR.radius)), doors(COLOURS.wood, DOOR.radius), 160);
  voussoirs(site.at(0, DOOR.spring, 0.06), DOOR.radius, 0.28, 11, 0.06);
  garland(site.at(0, DOOR.spring, 0.19));
  for (const side of [-1, 1]) {
    pier(site.at(side * (DOOR.radius + 0.14), 0, 0), 0.3, DOOR.spring, 0, 0.1);
    wallLantern(site.at(side * 1.85, 2.2, 0));
    litWindow(site.at(side * 3.6, 1.3, 0));
    site.at(side * 3.6, 2, 0.55).lamp(dim(CURTAIN, 0.5));
    bench(site.at(side * 3.6, 0, 0));
  }
}

/** A curtained window behind a grille. The site is the middle of its sill. */
export function litWindow(site: Site): void {
  const [half, height] = [0.5, 1.5];
  const curtain = sheet(16, 3, (u, v) => [(2 * u - 1) * half, v * height, 0.015]);
  site.luminous(curtain, ({ x, y }, _normal, i) =>
    mix(CURTAIN, CURTAIN_FOLD, 0.2 * (i % 2) + 0.8 * fade(Math.hypot(x * 1.3, y - 0.5), 0.1, 1.2)),
  );
  site.fitting(
    moulding(
      [
        [-half, 0],
        [-half, height],
        [half, height],
        [half, 0],
      ],
      0.15,
      0.06,
      0,
    ),
    worn(COLOURS.stone),
  );
  for (const y of [-0.1, height + 0.15])
    site.fitting(box([-half - 0.22, y, 0], [half + 0.22, y + 0.1, 0.17]), worn(COLOURS.stone));
  site.fitting(
    [box([-0.025, 0, 0], [0.025, height, 0.04], 2), box([-half, 1.03, 0], [half, 1.08, 0.04], 2)],
    COLOURS.wood,
  );
  const grille = [0.15, 0.75, 1.35].map((y) =>
    rod(
      [
        [-half - 0.08, y, 0.12],
        [half + 0.08, y, 0.12],
      ],
      0.012,
    ),
  );
  for (let bar = -4; bar <= 4; bar++)
    grille.push(
      rod(
        [
          [bar * 0.135, 0, 0.12],
          [bar * 0.135, height + 0.15, 0.12],
        ],
        0.009,
      ),
    );
  site.fitting(grille, COLOURS.iron);
  site.at(0, 0.65, 0.1).halo(1.1, '#8a5426');
}

function garland(site: Site): void {
  const chance = new Chance(5);
  const radius = DOOR.radius + 0.36;
  for (const [i, [x, y]] of arc([0, 0], radius, -8, 188, 64).entries()) {
    marigold(site.at(x + chance.around(0.06), y + chance.around(0.06), chance.around(0.02)).tipped(100), 0.075, chance);
    if (i % 3 === 0) leafyClump(site.at(x, y, -0.06), [0.1, 0.1, 0.02], 2, 0.36, chance);
  }
}

export function bench(site: Site): void {
  const [half, depth, height] = [0.95, 0.46, 0.44];
  site.fitting(box([-half, height - 0.08, 0], [half, height, depth], 0.3), worn(COLOURS.stone));
  site.fitting(box([-half + 0.05, 0, 0], [half - 0.05, height - 0.08, depth - 0.06]), worn(COLOURS.oxblood));
  site
    .at(0, 0, depth - 0.05)
    .wall(outline(rectangle(-0.9, 0, 0.9, 0.36)), (x, y) => dim(talavera(x, y, 0.18), 0.85), 160);
  site.solidBox([-half, 0, 0], [half, height, depth]);
}
