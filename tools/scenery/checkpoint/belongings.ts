// What stands about the yard: the desk with a passport on it, the queue's ropes, and luggage.
import { CylinderGeometry, SphereGeometry, TorusGeometry } from 'three';
import type { Vec3 } from '../../../src/contracts/maths.ts';
import { dim, rgb, type Rgb } from '../colour.ts';
import { candle } from '../garden/lanterns.ts';
import { COLOURS } from '../garden/plan.ts';
import { worn } from '../garden/surfaces.ts';
import { box, lathe, rod, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { BRASS, RED, TEAL, WHITEWASH } from './paints.ts';

const DESK = { x: 0.55, z: 0.32, top: 0.82 };
/** From its middle to its edges. It stands on end, a little open. */
const PASSPORT = { x: 0.065, y: 0.09 };

export function desk(site: Site): void {
  const { x, z, top } = DESK;
  const legs = [-1, 1].flatMap((across) =>
    [-1, 1].map((along) =>
      box([-0.03, 0, -0.03], [0.03, top - 0.04, 0.03], 0.3).translate(across * (x - 0.07), 0, along * (z - 0.07)),
    ),
  );
  site.fitting([...legs, box([-x, top - 0.045, -z], [x, top, z], 0.16)], worn(dim(COLOURS.wood, 1.4)));
  site.fitting(box([0.06 - x, top - 0.17, 0.06 - z], [x - 0.06, top - 0.045, z - 0.06], 0.3), worn(COLOURS.wood));
  // A woven runner, which hangs over the front.
  [TEAL, WHITEWASH, RED, BRASS, RED, WHITEWASH, TEAL].forEach((colour, i) => {
    const [from, to] = [-0.245 + 0.07 * i, -0.175 + 0.07 * i];
    site.fitting(
      [box([from, top, -z], [to, top + 0.004, z + 0.008], 0.3), box([from, top - 0.34, z], [to, top, z + 0.008], 0.2)],
      colour,
    );
  });
  const ledger = site.at(-0.39, top, -0.02, 12);
  ledger.fitting(box([-0.1, 0.008, -0.14], [0.1, 0.045, 0.14], 0.2), WHITEWASH);
  for (const y of [0, 0.045]) ledger.fitting(box([-0.11, y, -0.15], [0.11, y + 0.008, 0.15], 0.2), COLOURS.oxblood);
  const stamp: Point2[] = [
    [0.036, 0],
    [0.036, 0.025],
    [0.012, 0.035],
    [0.012, 0.07],
    [0.026, 0.09],
    [0.02, 0.112],
    [0, 0.118],
  ];
  site.at(0.35, top, 0.14).fitting(lathe(stamp, 8), dim(RED, 0.8));
  candle(site.at(0.42, top, -0.16), 0.17, true);
  site.at(0, top + 0.5, 0.7).lamp(dim(rgb('#ffc888'), 0.45));
  site.solidBox([-x, 0, -z], [x, top, z]);
  passport(site.at(0, top + PASSPORT.y, 0.08));
}

function passport(site: Site): void {
  const { x, y } = PASSPORT;
  const [cover, gilt] = ['#1f7a64', '#ffd060'].map(rgb);
  const leaf = (z: number, half: number, trim = 0): ReturnType<typeof box> =>
    box([-x, trim - y, z - half], [x - trim, y - trim, z + half]);
  const emblems = [-1, 1].flatMap((side) => [
    new TorusGeometry(0.03, 0.004, 4, 16).translate(0, 0.012, side * 0.013),
    new SphereGeometry(0.016, 8, 6).scale(1, 1, 0.2).translate(0, 0.012, side * 0.013),
    ...[-0.05, 0.066].map((at) => box([-0.038, at - 0.004, side * 0.012], [0.038, at + 0.004, side * 0.016])),
  ]);
  site.prop('passport', {
    skin: [
      [leaf(-0.01, 0.003), cover],
      [leaf(0.01, 0.003), cover],
      [box([-x - 0.004, -y, -0.013], [-x, y, 0.013]), cover],
      [leaf(0, 0.007, 0.004), WHITEWASH],
      ...emblems.map((shape): [typeof shape, Rgb] => [shape, gilt]),
    ],
  });
}

const POST: Point2[] = [
  [0.15, 0],
  [0.14, 0.04],
  [0.035, 0.08],
  [0.028, 0.5],
  [0.028, 0.86],
  [0.055, 0.9],
  [0.055, 0.95],
  [0, 0.99],
];

/** Posts along z, with a rope that sags between them. */
export function ropes(site: Site, stops: readonly number[]): void {
  stops.forEach((z, i) => {
    site.at(0, 0, z).fitting(lathe(POST, 10), ({ y }) => (y > 0.85 ? BRASS : dim(COLOURS.iron, 1.6)));
    if (i === 0) return;
    const slung = [0, 0.25, 0.5, 0.75, 1].map((u): Vec3 => [
      0,
      0.82 - 0.9 * u * (1 - u),
      stops[i - 1] + u * (z - stops[i - 1]),
    ]);
    site.fitting(rod(slung, 0.02, 10, 6), RED);
  });
  site.solidBox([-0.08, 0, stops[0] - 0.1], [0.08, 0.6, stops[stops.length - 1] + 0.1]);
}

/** A strapped case. Gives the site of its lid. */
function trunk(site: Site, [x, height, z]: Vec3, colour: Rgb): Site {
  site.fitting(box([-x, 0, -z], [x, height, z], 0.2), worn(colour));
  site.fitting(
    box([-x - 0.006, 0.68 * height, -z - 0.006], [x + 0.006, 0.68 * height + 0.014, z + 0.006], 0.3),
    dim(colour, 0.45),
  );
  for (const at of [-0.6 * x, 0.6 * x]) {
    site.fitting(box([at - 0.025, 0, -z - 0.01], [at + 0.025, height + 0.008, z + 0.01], 0.25), COLOURS.wood);
    site.fitting(box([at - 0.035, 0.6 * height, z], [at + 0.035, 0.6 * height + 0.06, z + 0.02]), BRASS);
  }
  const handle: Vec3[] = [
    [-0.07, 0.5 * height, z],
    [-0.05, 0.46 * height, z + 0.045],
    [0.05, 0.46 * height, z + 0.045],
    [0.07, 0.5 * height, z],
  ];
  site.fitting(rod(handle, 0.011, 6), COLOURS.iron);
  return site.at(0, height + 0.008, 0);
}

export function luggage(site: Site): void {
  const lid = trunk(
    trunk(site, [0.52, 0.5, 0.3], COLOURS.indigo).at(-0.04, 0, 0, 9),
    [0.38, 0.24, 0.24],
    COLOURS.ochre,
  );
  const hatbox = lid.at(0.08, 0, 0);
  hatbox.fitting(new CylinderGeometry(0.17, 0.17, 0.17, 14).translate(0, 0.085, 0), COLOURS.rose);
  hatbox.fitting(new CylinderGeometry(0.18, 0.18, 0.045, 14).translate(0, 0.175, 0), WHITEWASH);
  trunk(site.at(0.88, 0, 0.1, -24), [0.28, 0.44, 0.11], COLOURS.oxblood);
  site.solidBox([-0.55, 0, -0.33], [1.18, 0.75, 0.33]);
}
