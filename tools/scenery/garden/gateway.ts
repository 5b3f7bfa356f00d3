// The north wall, with its arch and iron gate.
import type { Vec3 } from '../../../src/contracts/maths.ts';
import { repeat, TURN } from '../chance.ts';
import { cover, mix, type Rgb } from '../colour.ts';
import { length, sector } from '../plane.ts';
import { arc, archway, box, moulding, outline, rod, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { wallLantern } from './lanterns.ts';
import { coping, finial, pier, voussoirs } from './masonry.ts';
import { COLOURS, HALF, TERRACE, WALL_THICKNESS } from './plan.ts';
import { bareBrick, limewash, worn } from './surfaces.ts';

const ARCH = { radius: 1.2, spring: 2.05 };
const WALL_TOP = 2.65;
const SHOULDER = { x: 2.35, y: 3.3 };
const OCULUS = { y: 4.08, radius: 0.2 };

/** The gable's left half, from the wall's top up to its crown: a step, a hollow, a step and a dome. */
const GABLE: Point2[] = [
  [-SHOULDER.x, WALL_TOP],
  [-SHOULDER.x, SHOULDER.y],
  ...arc([-1.8, SHOULDER.y + 0.7], 0.7, -90, -8, 7),
  ...arc([0, 3.9], 0.82, 180, 90, 8),
];

export function buildGateway(site: Site): void {
  const gable = [
    ...GABLE,
    ...GABLE.map(([x, y]): Point2 => [-x, y])
      .reverse()
      .slice(1),
  ];
  const opening = archway(0, 0, ARCH.spring, ARCH.radius + 0.05);
  const oculus = arc([0, OCULUS.y], OCULUS.radius, 0, 360, 16);
  const face = outline(
    [[HALF, WALL_TOP], [HALF, 0], ...opening.toReversed(), [-HALF, 0], [-HALF, WALL_TOP], ...gable],
    [oculus],
  );
  site.wall(face, paintWall(), 136);
  site.fitting(moulding(gable, 0.1, 0.08, -WALL_THICKNESS), worn(COLOURS.cream));
  site.fitting(moulding(arc([0, OCULUS.y], OCULUS.radius - 0.01, 360, 0, 16), 0.06, 0.04, -0.2), worn(COLOURS.cream));
  voussoirs(site.at(0, ARCH.spring, 0), ARCH.radius, 0.3, 15, WALL_THICKNESS);
  finial(site.at(0, 4.8, -0.15, 0, 0.8));

  for (const side of [-1, 1]) {
    const [from, to] = [side * SHOULDER.x, side * HALF].sort((a, b) => a - b);
    coping(site, from, to, WALL_TOP);
    pier(site.at(side * (ARCH.radius + 0.16), TERRACE.height, 0), 0.34, ARCH.spring - TERRACE.height, WALL_THICKNESS);
    finial(site.at(side * (SHOULDER.x - 0.15), SHOULDER.y + 0.1, -0.15));
    wallLantern(site.at(side * 1.98, 2.15, 0));
    site.solidBox([side * ARCH.radius, 0, -WALL_THICKNESS], [side * (HALF + WALL_THICKNESS), WALL_TOP, 0]);
    gateLeaf(site.at(0, TERRACE.height, -0.22, side > 0 ? 0 : 180));
  }
  fanlight(site.at(0, ARCH.spring, -0.22));
  site.solidBox([-ARCH.radius, 0, -WALL_THICKNESS], [ARCH.radius, ARCH.spring + ARCH.radius, 0]);
}

function paintWall(): (x: number, y: number) => Rgb {
  const wash = limewash(COLOURS.rose, COLOURS.oxblood, 1, 1);
  return (x, y) => {
    // Painted rays round the oculus.
    const [out, side] = sector(x, y - OCULUS.y, 16);
    const rays = length(x, y - OCULUS.y) < 0.6 ? cover(Math.max(0.29 - out, Math.abs(side) - (0.5 - out) * 0.22)) : 0;
    return bareBrick(mix(wash(x, y), COLOURS.cream, 0.75 * rays), x - 3.5, y - 1.95, 0.3);
  };
}

/** A spiral that winds in to (x, y) from the point `radius` away at `fromTurns`. */
function scroll(x: number, y: number, radius: number, fromTurns: number, sense: number): Vec3[] {
  return repeat(14, (i) => {
    const [angle, reach] = [TURN * (fromTurns + sense * i * 0.105), radius * (1 - i * 0.062)];
    return [x + reach * Math.cos(angle), y + reach * Math.sin(angle), 0];
  });
}

function gateLeaf(site: Site): void {
  const height = ARCH.spring - TERRACE.height;
  const width = ARCH.radius - 0.02;
  const iron = [0.02, width].map((x) => box([x - 0.016, 0.04, -0.016], [x + 0.016, height, 0.016], 1));
  iron.push(...[0.08, 0.62, 0.88, height].map((y) => box([0, y - 0.014, -0.012], [width, y + 0.014, 0.012], 1)));
  for (let bar = 1; bar < 8; bar++) {
    const x = (width * bar) / 8;
    // Every other bar stops at the waist, which leaves the view open.
    iron.push(
      rod(
        [
          [x, 0.08, 0],
          [x, bar % 2 ? 0.62 : height, 0],
        ],
        0.01,
        2,
      ),
    );
    if (bar % 2 === 0) continue;
    const sense = bar % 4 === 1 ? 1 : -1;
    iron.push(rod(scroll(x, 0.75, 0.135, sense > 0 ? 0.5 : 0, sense), 0.008, 20, 3));
    iron.push(rod(scroll(x, height - 0.14, 0.14, sense > 0 ? 0.5 : 0, -sense), 0.008, 20, 3));
  }
  site.fitting(iron, COLOURS.iron);
}

function fanlight(site: Site): void {
  const flat = (points: Point2[]): Vec3[] => points.map(([x, y]) => [x, y, 0]);
  const [hub, ring, rim] = [0.3, 0.9, ARCH.radius - 0.03];
  const iron = [hub, ring, rim].map((radius) => rod(flat(arc([0, 0], radius, 0, 180, 16)), 0.012, 16, 3));
  for (let degrees = 15; degrees < 180; degrees += 15) {
    iron.push(rod(flat([hub, ring].map((radius) => arc([0, 0], radius, degrees, degrees, 1)[0])), 0.009, 1, 3));
  }
  for (const centre of arc([0, 0], (ring + rim) / 2, 7.5, 172.5, 11))
    iron.push(rod(flat(arc(centre, (rim - ring) / 2, 0, 360, 14)), 0.008, 14, 3));
  site.fitting(iron, COLOURS.iron);
}
