// Strings of papel picado, and the lanterns that hang among them.
import { Vector3 } from 'three';
import type { Vec3 } from '../../../src/contracts/maths.ts';
import { Chance, repeat } from '../chance.ts';
import { dim, rgb } from '../colour.ts';
import { rod, sheet } from '../shapes.ts';
import type { Site } from '../site.ts';
import { stencilled } from '../stencils.ts';
import { paperLantern, starLantern } from './lanterns.ts';
import { COLOURS, EAVE, HALF, WEST_TOP } from './plan.ts';

const PAPERS = ['#f2879f', '#ffc06a', '#7ccbc2', '#fff0dc', '#b394dc', '#ff9a68', '#b4d07e'].map(rgb);
const DESIGNS = ['flower', 'skull', 'sun', 'butterfly'] as const;
const FLAG = { width: 0.37, height: 0.3, pitch: 0.43 };
/** How freely each row of a flag's vertices moves, from its hem down. */
const FREEDOM = [0, 0.35, 1];
const POST_TOP = 3.95;
const LANTERN_DROP = 0.42;

interface Cord {
  from: Vec3;
  to: Vec3;
  sag: number;
  /** Where lanterns hang, from 0 to 1 along it. */
  lanterns?: number[];
}

const shoulder = (side: number): Vec3 => [2.2 * side, 3.62, -HALF - 0.1];
const west = (z: number): Vec3 => [-HALF - 0.1, POST_TOP, z];
const east = (z: number): Vec3 => [HALF - 0.35, EAVE - 0.05, z];

/** Two pairs spread from the gable, which leads the eye to the arch; the rest cross overhead. */
const CORDS: Cord[] = [
  { from: shoulder(-1), to: west(-1.6), sag: 0.7 },
  { from: shoulder(1), to: east(-1.6), sag: 0.7 },
  { from: shoulder(-1), to: [-2, 4.3, HALF], sag: 0.7, lanterns: [0.3, 0.72] },
  { from: shoulder(1), to: [2, 4.3, HALF], sag: 0.7, lanterns: [0.34, 0.72] },
  { from: west(0.9), to: east(0.9), sag: 0.22, lanterns: [0.13, 0.87] },
  { from: west(4.4), to: east(4.4), sag: 0.2 },
];

export function buildBunting(site: Site): void {
  for (const z of [-1.6, 0.9, 4.4]) site.fitting(rod([[-HALF - 0.1, WEST_TOP, z], west(z)], 0.02), COLOURS.iron);
  for (const [n, cord] of CORDS.entries()) {
    hangPaper(site, cord, n);
    for (const [i, u] of (cord.lanterns ?? []).entries()) {
      const { x, y, z } = along(cord, u);
      const hook = site.at(x, y - LANTERN_DROP, z, 40 * i);
      if ((i + n) % 2) starLantern(hook, LANTERN_DROP, 1.7);
      else paperLantern(hook, LANTERN_DROP, 1.7, i % 2 ? '#e8705c' : '#ee8a3c');
    }
  }
}

/** Strings a cord with flags, leaving room for its lanterns. The seed also picks the first colour and design. */
export function hangPaper(site: Site, cord: Cord, seed: number, scale = 1): void {
  const chance = new Chance(seed);
  site.luminous(
    rod(
      repeat(17, (i) => along(cord, i / 16).toArray()),
      0.005 * scale,
      16,
      3,
    ),
    dim(COLOURS.iron, 0.8),
  );
  const run = along(cord, 1).sub(along(cord, 0));
  const sideways = new Vector3(-run.z, 0, run.x).normalize();
  const count = Math.floor(run.length() / (FLAG.pitch * scale));
  for (let i = 0; i < count; i++) {
    const middle = (i + 0.5) / count;
    if (cord.lanterns?.some((u) => Math.abs(u - middle) * run.length() < 0.36)) continue;
    const [lean, twist] = [chance.around(0.07 * scale), chance.around(0.06 * scale)];
    const flag = sheet(2, 2, (u, v) => {
      const point = along(cord, middle + ((u - 0.5) * FLAG.width * scale) / run.length());
      point.y -= (1 - v) * FLAG.height * scale;
      return point.addScaledVector(sideways, (1 - v) ** 2 * (lean + twist * (u - 0.5))).toArray();
    });
    const paper = dim(PAPERS[(i + 3 * seed) % PAPERS.length], 1.45);
    site.paper(
      stencilled(flag, DESIGNS[(i + seed) % DESIGNS.length]),
      paper,
      (vertex) => scale ** 2 * FREEDOM[Math.floor(vertex / 3)],
    );
  }
}

function along({ from, to, sag }: Cord, u: number): Vector3 {
  const point = new Vector3(...from).lerp(new Vector3(...to), u);
  return point.setY(point.y - 4 * sag * u * (1 - u));
}
