// The north side: a low wall, a gate with the sign over it, the barrier, and the sentry box.
import { CylinderGeometry } from 'three';
import { repeat } from '../chance.ts';
import { cover, dim, mix, rgb } from '../colour.ts';
import { hangPaper } from '../garden/bunting.ts';
import { paperLantern, wallLantern } from '../garden/lanterns.ts';
import { finial, pier, tiledRoof } from '../garden/masonry.ts';
import { COLOURS, HALF, WALL_THICKNESS } from '../garden/plan.ts';
import { limewash, worn } from '../garden/surfaces.ts';
import { length, wrap } from '../plane.ts';
import { arc, archway, box, faceted, lathe, moulding, outline, rectangle, rod } from '../shapes.ts';
import type { Site } from '../site.ts';
import { word } from './lettering.ts';
import { BRASS, RED, signboard, TEAL, WHITEWASH } from './paints.ts';

export const GATE = { half: 2.25, height: 3.25 };
const LOW_WALL = 1.15;
const SIGN = { halfWidth: 1.6, halfHeight: 0.36, y: 3.62 };
const BOOM = { y: 1, radius: 0.055, stripe: 0.42, z: 0.55 };
const LAMPLIGHT = rgb('#ffc888');

/** The site is the middle of the wall's foot. */
export function buildFrontier(site: Site): void {
  const wash = limewash(WHITEWASH, TEAL, 0.62, 7);
  for (const side of [-1, 1]) {
    const [from, to] = [side * GATE.half, side * HALF].sort((a, b) => a - b);
    site.wall(outline(rectangle(from, 0, to, LOW_WALL)), wash, 110);
    site.fitting(box([from, LOW_WALL, -WALL_THICKNESS], [to, LOW_WALL + 0.09, 0.06], 0.5), worn(COLOURS.clay));
    const post = site.at(side * GATE.half, 0, 0);
    pier(post, 0.56, GATE.height, WALL_THICKNESS, 0.1);
    finial(post.at(0, GATE.height + 0.2, -0.18));
    wallLantern(post.at(0, 2.3, 0.1));
    post.solidBox([-0.32, 0, -WALL_THICKNESS], [0.32, GATE.height, 0.15]);
  }
  site.solidBox([-HALF, 0, -WALL_THICKNESS], [HALF, 3, 0]);
  site.fitting(
    box([-GATE.half - 0.55, GATE.height, -0.36], [GATE.half + 0.55, GATE.height + 0.2, 0.04]),
    worn(COLOURS.wood),
  );
  sign(site.at(0, SIGN.y, 0.12));
  hangPaper(site, { from: [-1.95, GATE.height - 0.02, 0], to: [1.95, GATE.height - 0.02, 0], sag: 0.14 }, 3, 0.8);
  barrier(site.at(0, 0, BOOM.z));
}

function sign(site: Site): void {
  const { halfWidth: x, halfHeight: y } = SIGN;
  site.wall(outline(rectangle(-x, -y, x, y)), signboard('ADUANA', x, y, TEAL), 170);
  site.fitting(box([-x - 0.05, -y - 0.05, -0.3], [x + 0.05, y + 0.05, -0.01]), worn(COLOURS.wood));
  site.fitting(box([-x - 0.15, y + 0.05, -0.3], [x + 0.15, y + 0.13, 0.2]), worn(COLOURS.wood));
  site.fitting(box([-x - 0.1, y + 0.13, -0.3], [x + 0.1, y + 0.3, -0.12]), worn(COLOURS.wood));
  tiledRoof(site.at(0, y + 0.1, 0.3), -x - 0.25, x + 0.25, 1, 0.6);
  for (const along of [-0.9, 0.9]) site.at(along, -0.1, 0.85).lamp(dim(LAMPLIGHT, 0.9));
}

function barrier(site: Site): void {
  const { y, radius, stripe } = BOOM;
  const [pivot, rest] = [1.72, -1.72];
  for (let i = 0; i < 9; i++) {
    const piece = new CylinderGeometry(radius, radius, stripe, 10).rotateZ(Math.PI / 2);
    site.fitting(piece.translate(pivot + 0.2 - (i + 0.5) * stripe, y, 0), dim(i % 2 ? WHITEWASH : RED, 1.25));
  }
  site.fitting(box([pivot + 0.18, y - 0.15, -0.12], [pivot + 0.5, y + 0.15, 0.12], 0.2), worn(COLOURS.stone));
  for (const z of [-0.11, 0.11])
    site.fitting(box([pivot - 0.07, 0, z - 0.04], [pivot + 0.07, y + 0.14, z + 0.04], 0.3), worn(TEAL));
  site.fitting(box([rest - 0.05, 0, -0.05], [rest + 0.05, y - radius, 0.05], 0.3), worn(TEAL));
  for (const z of [-0.08, 0.08])
    site.fitting(
      rod(
        [
          [rest, y - 0.08, 0],
          [rest, y - 0.03, z],
          [rest, y + 0.12, z],
        ],
        0.012,
        4,
      ),
      COLOURS.iron,
    );

  const halt = word('ALTO', 0.135);
  const face = site.at(0, y, radius + 0.02);
  face.wall(
    outline(arc([0, 0], 0.36, 22.5, 337.5, 7)),
    (u, v) => {
      const rim = Math.max(Math.abs(u), Math.abs(v), (Math.abs(u) + Math.abs(v)) * Math.SQRT1_2) - 0.305;
      return dim(mix(RED, WHITEWASH, cover(Math.min(Math.abs(rim) - 0.01, halt(u, v)), 0.005)), 1.3);
    },
    280,
  );
  face.at(0, 0.5, 1).lamp(dim(LAMPLIGHT, 0.9));
  site.solidBox([rest - 0.6, 0, -0.6], [pivot + 0.6, y + radius, 0.15]);
}

const BOX = { half: 0.62, height: 2.3, door: 0.4, spring: 1.65 };

/** Painted in chevrons, and open towards +z. */
export function sentryBox(site: Site): void {
  const { half, height, door, spring } = BOX;
  const chevrons = (x: number, y: number): ReturnType<typeof mix> => {
    const boards = 1 - 0.22 * cover(Math.abs(wrap(x, 0.155)) - 0.004);
    return dim(mix(WHITEWASH, RED, cover(Math.abs(wrap(y + Math.abs(x), 0.62)) - 0.155, 0.012)), boards);
  };
  const opening = archway(0, 0, spring, door, 10);
  for (const heading of [0, 90, 180, 270]) {
    const side = site.at(0, 0, 0, heading).at(0, 0, half);
    const edge =
      heading === 0
        ? [[half, height] as const, [-half, height] as const, [-half, 0] as const, ...opening, [half, 0] as const]
        : rectangle(-half, 0, half, height);
    side.wall(outline(edge), chevrons, 120);
    side.fitting(box([half - 0.05, 0, -0.05], [half + 0.03, height, 0.03], 0.6), worn(TEAL));
    if (heading === 0) continue;
    const inside = (x: number, y: number): ReturnType<typeof mix> =>
      mix(
        dim(COLOURS.ochre, 1 - 0.3 * cover(Math.abs(wrap(x, 0.155)) - 0.004)),
        BRASS,
        cover(length(x, y - 1.6) - 0.12),
      );
    side.at(0, 0, -0.03, 180).wall(outline(rectangle(-half, 0, half, height)), inside, 60);
  }
  site.at(0, 0, half).fitting(moulding(opening, 0.06, 0.025, -0.04), worn(TEAL));
  const eaves = repeat(4, (i) => [
    [1.18 - 0.29 * i, height + 0.2 * i] as const,
    [1.18 - 0.29 * i, height + 0.2 * i + 0.04] as const,
  ]);
  site.fitting(faceted(lathe([[0, height], ...eaves.flat(), [0, height + 0.85]], 4)), worn(COLOURS.clay));
  finial(site.at(0, height + 0.72, 0, 0, 0.5));
  paperLantern(site.at(0, height - 0.42, 0.05), 0.42, 0.8, '#ee8a3c');
  site.solidBox([-half - 0.03, 0, -half - 0.03], [half + 0.03, height, half + 0.03]);
}
