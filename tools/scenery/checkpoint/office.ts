// The two long sides: the passport office on the west, and the wall where travellers wait on the east.
import { Chance } from '../chance.ts';
import { cover, dim, mix, rgb, type Rgb } from '../colour.ts';
import { bench, litWindow } from '../garden/house.ts';
import { wallLantern } from '../garden/lanterns.ts';
import { coping, pier, tiledRoof, voussoirs } from '../garden/masonry.ts';
import { COLOURS, HALF, WALL_THICKNESS } from '../garden/plan.ts';
import { bareBrick, doors, limewash, worn } from '../garden/surfaces.ts';
import { length, wrap } from '../plane.ts';
import { archway, box, outline, rectangle } from '../shapes.ts';
import type { Site } from '../site.ts';
import { RED, signboard, TEAL, WHITEWASH } from './paints.ts';

export const OFFICE_TOP = 3.7;
export const WALL_TOP = 2.7;
const HATCH = 2.6;
const [PAPER, INK] = ['#f4e8cc', '#4a4050'].map(rgb);

export function buildOffice(site: Site): void {
  const wash = limewash(WHITEWASH, TEAL, 1, 8);
  const far = HALF + WALL_THICKNESS;
  site.wall(
    outline(rectangle(-HALF, 0, far, OFFICE_TOP)),
    (x, y) => notices(bareBrick(wash(x, y), x + 4.9, y - 2.6, 0.3), x - 4.7, y - 1.75),
    100,
  );
  site.solidBox([-HALF, 0, -WALL_THICKNESS], [far, OFFICE_TOP, 0]);
  tiledRoof(site.at(0, OFFICE_TOP - 0.16, 0.6), -HALF, far + 0.2, 3);
  for (let x = -HALF + 0.5; x < far; x += 0.95)
    site.fitting(box([x - 0.05, OFFICE_TOP - 0.32, 0], [x + 0.05, OFFICE_TOP - 0.2, 0.52]), worn(COLOURS.wood));

  const hatch = site.at(HATCH, 0, 0);
  litWindow(hatch.at(0, 1.05, 0));
  hatch.at(0, 1.8, 0.6).lamp(dim(rgb('#ffd58c'), 0.8));
  hatch
    .at(0, 3.03, 0.05)
    .wall(outline(rectangle(-1.15, -0.19, 1.15, 0.19)), signboard('PASAPORTES', 1.15, 0.19, TEAL), 200);
  hatch.fitting(box([-1.19, 2.8, 0], [1.19, 3.26, 0.04]), worn(COLOURS.wood));
  hatch.at(0, 2.8, 0.9).lamp(dim(rgb('#ffc888'), 0.6));

  const door = site.at(-0.6, 0, 0);
  door.at(0, 0, 0.02).wall(outline(archway(0, 0, 1.9, 0.7)), doors(TEAL, 0.7), 130);
  voussoirs(door.at(0, 1.9, 0.06), 0.7, 0.26, 9, 0.06);
  for (const side of [-1, 1]) pier(door.at(side * 0.84, 0, 0), 0.28, 1.9, 0, 0.1);
  for (const x of [-2.1, 1]) wallLantern(site.at(x, 2.2, 0));
  litWindow(site.at(-3.6, 1.25, 0));
}

export function buildWaitingWall(site: Site): void {
  const wash = limewash(COLOURS.ochre, TEAL, 1, 9);
  const near = -HALF - WALL_THICKNESS;
  site.wall(
    outline(rectangle(near, 0, HALF, WALL_TOP)),
    (x, y) => notices(bareBrick(wash(x, y), x - 4.2, y - 1.9, 0.34), x + 1.4, y - 1.7),
    100,
  );
  site.solidBox([near, 0, -WALL_THICKNESS], [HALF, WALL_TOP, 0]);
  coping(site, near, HALF, WALL_TOP);
  for (const x of [-3.4, 0.6, 3.2]) wallLantern(site.at(x, 2.05, 0));
  for (const x of [-1.4, 1.9]) bench(site.at(x, 0, 0));
}

const chance = new Chance(12);
const SHEETS = [-0.46, 0, 0.46].map((x) => ({ x, y: chance.around(0.08), tilt: chance.around(0.07) }));

/** Three pasted notices about x = y = 0, each with lines of print and a seal. */
function notices(wall: Rgb, across: number, up: number): Rgb {
  const sheet = SHEETS.find(({ x, y }) => Math.abs(across - x) < 0.23 && Math.abs(up - y) < 0.32);
  if (!sheet) return wall;
  const [x, y] = [across - sheet.x + sheet.tilt * (up - sheet.y), up - sheet.y - sheet.tilt * (across - sheet.x)];
  const edge = Math.max(Math.abs(x) - 0.18, Math.abs(y) - 0.26);
  const heading = cover(Math.max(Math.abs(y - 0.18) - 0.022, Math.abs(x) - 0.11), 0.01);
  const print = cover(
    Math.max(Math.abs(wrap(y, 0.045)) - 0.007, Math.abs(x) - 0.135, Math.abs(y - 0.02) - 0.105),
    0.01,
  );
  const seal = cover(Math.abs(length(x - 0.07, y + 0.16) - 0.04) - 0.014, 0.01);
  const page = mix(mix(PAPER, INK, 0.8 * heading + 0.5 * print), RED, seal);
  return mix(dim(wall, 1 - 0.3 * cover(edge - 0.012, 0.02)), page, cover(edge, 0.01));
}
