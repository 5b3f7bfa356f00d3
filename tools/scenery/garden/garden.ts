// A courtyard in the last light, which comes in low through the gate.
import { Box3, Vector3 } from 'three';
import { dim, fade, mix, rgb } from '../colour.ts';
import { exportWorks } from '../export.ts';
import type { Daylight } from '../light.ts';
import { Site } from '../site.ts';
import { buildArcade } from './arcade.ts';
import { buildBunting, hangPaper } from './bunting.ts';
import { buildDistance } from './distance.ts';
import { buildFloor } from './floor.ts';
import { floorLantern } from './floor-lantern.ts';
import { buildGateway } from './gateway.ts';
import { buildHouse } from './house.ts';
import { HALF, TERRACE, WEST_TOP } from './plan.ts';
import { agave, bougainvillea, cactus, marigoldBush } from './plants.ts';
import { agavePot, bed, marigoldPot, palmPot } from './pots.ts';
import { buildBall, buildBell, buildBowl } from './props.ts';
import { buildScreenWall, buildWestWall } from './walls.ts';

const [ZENITH, HORIZON, AFTERGLOW] = ['#8496dc', '#a89cc8', '#f0a888'].map(rgb);
const towardsSun = new Vector3(-0.2, 0.165, -0.97).normalize();

export const DUSK: Daylight = {
  sky: (direction) =>
    dim(mix(mix(HORIZON, ZENITH, fade(direction.y, 0, 0.6)), AFTERGLOW, fade(direction.dot(towardsSun), 0.7, 1)), 0.8),
  towardsSun,
  // The floor catches the beam in full, and walls are let off lightly, so that it stays dusk when one turns round.
  sunCaught: (facing) => fade(facing, 0, 0.16) * (1 - 0.78 * fade(facing, 0.16, 0.6)),
  sun: dim(rgb('#ffb066'), 1.5),
  sunRadius: 0.003,
  ambient: [0.13, 0.13, 0.2],
};

export function buildGarden(): Promise<Uint8Array> {
  const site = new Site();
  const [north, west] = [site.at(0, 0, -HALF), site.at(-HALF, 0, 0, 90)];
  buildFloor(site);
  buildGateway(north);
  buildWestWall(west);
  buildArcade(site.at(HALF, 0, 0, -90));
  buildHouse(site.at(0, 0, HALF, 180));
  buildScreenWall(site.at(-3.35, 0, -1.2, 12));
  buildBunting(site);
  buildDistance(site);
  buildBowl(site.at(2.15, 0, 1));
  buildBell(site.at(3.75, 0, -1.5, -30));
  buildBall(site.at(-2.05, 0, 1.5));
  floorLantern(site.at(3.4, 0, 2.9, 10));
  plant(site);
  for (const [from, to] of [
    [2.45, 3.85],
    [3.85, 5.25],
  ])
    hangPaper(north, { from: [from, 2.5, 0.1], to: [to, 2.5, 0.1], sag: 0.16 }, from > 3 ? 5 : 0, 0.72);
  bougainvillea(north.at(0, 2.65, 0), -5.8, -3.1, 11);
  bougainvillea(west.at(0, WEST_TOP, 0), 4, 5.9, 12);
  bougainvillea(west.at(0, WEST_TOP, 0), -5.9, -4, 13);
  bougainvillea(site.at(HALF - 0.3, 3.65, 0, -90), 2.2, 5.2, 14);
  const eyes = new Box3(new Vector3(-HALF, 0.1, -HALF), new Vector3(HALF, 3.4, HALF));
  return exportWorks('garden', site.works, DUSK, eyes);
}

function plant(site: Site): void {
  const terrace = site.at(0, TERRACE.height, 0);
  for (const side of [-1, 1]) {
    const soil = bed(terrace.at(side * 4.3, 0, -HALF + 0.45), 3.3, 0.9);
    agave(soil.at(side * -0.75, 0, 0.05, 0, 1.2), 20 + side);
    marigoldBush(soil.at(side * -1.4, 0, 0.22), 0.26, 22 + side);
    marigoldBush(soil.at(side * 0.15, 0, 0.15), 0.36, 24 + side);
    marigoldBush(soil.at(side * 0.75, 0, 0.25), 0.22, 18 + side);
    marigoldPot(terrace.at(side * 1.85, 0, -HALF + 0.4), 26 + side);
    marigoldPot(site.at(side * 1.55, 0, HALF - 0.4), 28 + side);
    if (side < 0) agave(soil.at(-1, 0, 0, 0, 1), 27);
    else
      for (const [i, height] of [1.5, 2.3, 2.75, 1.9, 1.1].entries())
        cactus(soil.at(0.55 + 0.21 * i, 0, -0.2 + 0.2 * (i % 2)), height);
  }
  const corner = bed(site.at(-HALF + 0.45, 0, HALF - 0.95), 0.9, 1.9);
  agave(corner.at(0.05, 0, -0.35, 0, 1.1), 31);
  for (const [i, height] of [2.2, 1.6, 2.6].entries())
    cactus(corner.at(-0.2 + 0.2 * i, 0, 0.45 + 0.2 * (i % 2)), height);
  palmPot(site.at(HALF - 0.55, 0, HALF - 0.55, 0, 1.2), 32);
  agavePot(site.at(HALF - 0.45, 0, 0, 0, 1.2), 33);
  agavePot(site.at(-4, 0, -0.5, 0, 1.25), 34);
  marigoldPot(site.at(-2.55, 0, -0.85), 35);
  marigoldPot(site.at(HALF - 0.45, 0, -2.8, 0, 1.15), 36);
}
