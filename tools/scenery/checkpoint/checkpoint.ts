// A customs yard on the road out of the garden's village, in the same last light.
import { Box3, Vector3 } from 'three';
import { exportWorks } from '../export.ts';
import { hangPaper } from '../garden/bunting.ts';
import { buildDistance } from '../garden/distance.ts';
import { DUSK } from '../garden/garden.ts';
import { buildHouse } from '../garden/house.ts';
import { paperLantern, starLantern } from '../garden/lanterns.ts';
import { HALF } from '../garden/plan.ts';
import { agave, bougainvillea, cactus, marigoldBush } from '../garden/plants.ts';
import { agavePot, bed, marigoldPot, palmPot } from '../garden/pots.ts';
import { Site } from '../site.ts';
import { desk, luggage, ropes } from './belongings.ts';
import { buildFrontier, GATE, sentryBox } from './frontier.ts';
import { buildOffice, buildWaitingWall, OFFICE_TOP, WALL_TOP } from './office.ts';
import { buildYard, ROAD } from './yard.ts';

export function buildCheckpoint(): Promise<Uint8Array> {
  const site = new Site();
  const east = site.at(HALF, 0, 0, -90);
  buildYard(site);
  buildFrontier(site.at(0, 0, -HALF));
  sentryBox(site.at(3.45, 0, -4.5, -28));
  buildOffice(site.at(-HALF, 0, 0, 90));
  buildWaitingWall(east);
  buildHouse(site.at(0, 0, HALF, 180));
  buildDistance(site.at(0, -0.125, 0));
  desk(site.at(2.5, 0, 0.7, -40));
  for (const side of [-1, 1]) ropes(site.at(side * (ROAD + 0.1), 0, 0), [-4.9, -3.8, -2.7]);
  luggage(site.at(-3.7, 0, -0.6, 35));
  luggage(site.at(5.35, 0, -3.4, -80, 0.9));
  string(site);
  plant(site);
  bougainvillea(east.at(0, WALL_TOP, 0), -6.2, -3.9, 41);
  bougainvillea(east.at(0, WALL_TOP, 0), 3.6, 5.8, 42);
  const eyes = new Box3(new Vector3(-HALF, 0.1, -HALF), new Vector3(HALF, 3.4, HALF));
  return exportWorks('checkpoint', site.works, DUSK, eyes);
}

/** Cords of cut paper from the gate to either side, and one across the yard, with the lanterns that light it. */
function string(site: Site): void {
  const [gate, west, east] = [GATE.height + 0.2, OFFICE_TOP - 0.2, WALL_TOP + 0.25];
  hangPaper(site, { from: [-GATE.half - 0.4, gate, -HALF], to: [0.6 - HALF, west, -4.6], sag: 0.25 }, 0);
  hangPaper(site, { from: [GATE.half + 0.4, gate, -HALF], to: [HALF, east, -1.4], sag: 0.25 }, 1);
  for (const side of [-1, 1]) {
    const lanterns = [0.32, 0.68];
    hangPaper(
      site,
      { from: [side * GATE.half, gate + 0.55, -HALF - 0.18], to: [side * 2, 4.3, HALF], sag: 0.5, lanterns },
      3 + side,
    );
    lanterns.forEach((u, i) => {
      const hook = site.at(
        side * (GATE.half - 0.25 * u),
        gate + 0.55 + 0.3 * u - 2 * u * (1 - u) - 0.42,
        -HALF - 0.18 + 12.18 * u,
      );
      if ((i === 0) === side > 0) starLantern(hook, 0.42, 2);
      else paperLantern(hook, 0.42, 2, '#ee8a3c');
    });
  }
}

function plant(site: Site): void {
  const soil = bed(site.at(-4.4, 0, -HALF + 0.5), 2.9, 0.9);
  agave(soil.at(0.75, 0, 0.05, 0, 1.15), 43);
  marigoldBush(soil.at(-0.05, 0, 0.2), 0.32, 44);
  for (const [i, height] of [2.4, 1.6, 2.8, 1.2].entries())
    cactus(soil.at(-1.2 + 0.22 * i, 0, -0.2 + 0.22 * (i % 2)), height);
  agavePot(site.at(5.3, 0, -5.3, 0, 1.3), 45);
  marigoldPot(site.at(3.35, 0, 1.35), 46);
  marigoldPot(site.at(-HALF + 0.45, 0, -1.3), 47);
  agavePot(site.at(-HALF + 0.5, 0, 2.3, 0, 1.2), 48);
  for (const side of [-1, 1]) {
    marigoldPot(site.at(side * 1.55, 0, HALF - 0.4), 50 + side);
    palmPot(site.at(side * (HALF - 0.55), 0, HALF - 0.55, 0, 1.2), 53 + side);
  }
}
