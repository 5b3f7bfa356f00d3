// What stands within reach: a bowl of fruit, a bell and a ball. Each movable thing is a node of its own.
import { SphereGeometry, TorusGeometry, type BufferGeometry } from 'three';
import type { Vec3 } from '../../../src/contracts/maths.ts';
import { mottle, noise, TURN } from '../chance.ts';
import { BLACK, cover, dim, fade, mix, rgb, type Rgb } from '../colour.ts';
import { length, wrap } from '../plane.ts';
import { box, faceted, lathe, outline, rectangle, rod, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { COLOURS } from './plan.ts';
import { talavera, worn } from './surfaces.ts';

const PEDESTAL_HEIGHT = 0.34;
const BALL_RADIUS = 0.17;
const TIMBER = dim(COLOURS.wood, 1.5);
const BRONZE = rgb('#c79a58');

const FRUIT: { name: string; at: Vec3; radius: number; stretch: number; skin: string; blush: string }[] = [
  { name: 'orange', at: [0.075, 0.1, 0.075], radius: 0.058, stretch: 1, skin: '#d9822b', blush: '#d9822b' },
  { name: 'lime', at: [-0.045, 0.105, 0.115], radius: 0.042, stretch: 1.15, skin: '#6f9238', blush: '#97a844' },
  { name: 'pomegranate', at: [-0.095, 0.105, -0.005], radius: 0.062, stretch: 0.95, skin: '#8f2c30', blush: '#b8523c' },
  { name: 'guava', at: [0.05, 0.1, -0.085], radius: 0.058, stretch: 1.15, skin: '#a9ac52', blush: '#d2bd62' },
  { name: 'mango', at: [0.005, 0.178, 0.01], radius: 0.054, stretch: 1.45, skin: '#d6a436', blush: '#bf4d34' },
];

export function buildBowl(site: Site): void {
  const drum: Point2[] = [
    [0.3, 0],
    [0.3, 0.055],
    [0.225, 0.085],
    [0.225, 0.26],
    [0.32, 0.29],
    [0.32, PEDESTAL_HEIGHT],
    [0.2, PEDESTAL_HEIGHT],
    [0, PEDESTAL_HEIGHT],
  ];
  site.fitting(faceted(lathe(drum, 8)), worn(dim(COLOURS.stone, 0.72)));
  for (let side = 0; side < 8; side++)
    site
      .at(0, 0, 0, 45 * side)
      .at(-0.087, 0.085, 0.213)
      .wall(outline(rectangle(0, 0, 0.174, 0.174)), (x, y) => talavera(x + 0.174 * side, y, 0.174), 240);
  site.solid(
    lathe(
      [
        [0.32, 0],
        [0.32, PEDESTAL_HEIGHT],
        [0, PEDESTAL_HEIGHT],
      ],
      8,
    ),
  );

  const top = site.at(0, PEDESTAL_HEIGHT, 0);
  const outside: Point2[] = [
    [0, 0],
    [0.1, 0],
    [0.1, 0.02],
    [0.17, 0.05],
    [0.176, 0.055],
    [0.215, 0.095],
    [0.219, 0.1],
    [0.24, 0.13],
  ];
  const profile: Point2[] = [...outside, [0.228, 0.133], [0.222, 0.126], [0.16, 0.062], [0, 0.035]];
  const glaze = dim(COLOURS.cream, 0.7);
  top.prop('bowl', 'glaze', [
    [
      lathe(profile, 32),
      (_point, _normal, i) => {
        const [ring, spoke] = [i % profile.length, Math.floor(i / profile.length)];
        return [2, 6, 7, 8].includes(ring) || (ring === 4 && spoke % 2 === 0)
          ? COLOURS.cobalt
          : ring > 9
            ? dim(glaze, 0.4)
            : glaze;
      },
    ],
  ]);
  for (const { name, at, radius, stretch, skin, blush } of FRUIT) {
    const body = new SphereGeometry(radius, 12, 8).scale(stretch, 1, 1);
    const stalk = rod(
      [
        [0, radius * 0.9, 0],
        [0.004, radius + 0.012, 0],
      ],
      0.005,
      1,
      3,
    );
    top.at(...at, 30).prop(name, 'skin', [
      [
        body,
        ({ x, y }) =>
          dim(mix(rgb(skin), rgb(blush), fade(x + y, -radius, radius)), 0.45 + 0.4 * fade(y, -radius, radius * 0.5)),
      ],
      [stalk, COLOURS.soil],
    ]);
  }
}

/** Grain, under a worn zigzag of paint with a dot in each tooth. */
function paintTimber(along: number, across: number): Rgb {
  const grain = dim(TIMBER, 1 + 0.3 * mottle(along * 6, across * 110));
  const zigzag = Math.abs(across - Math.abs(wrap(along, 0.1)) + 0.025) - 0.005;
  const dot = length(wrap(along, 0.05), across - (Math.round(along / 0.05) % 2 ? -0.014 : 0.014)) - 0.007;
  return mix(grain, COLOURS.cream, cover(Math.min(zigzag, dot), 0.003) * (0.5 + 0.25 * noise(along * 20, across * 60)));
}

/** A bell in a timber frame, low enough for a creature's nose. Its node's origin is its pivot. */
export function buildBell(site: Site): void {
  const [half, beam] = [0.33, 1.22];
  const timber: BufferGeometry[] = [box([-half - 0.16, beam, -0.06], [half + 0.16, beam + 0.1, 0.06], 0.3)];
  for (const x of [-half, half]) {
    timber.push(box([x - 0.04, 0.3, -0.04], [x + 0.04, beam, 0.04], 0.3));
    timber.push(
      rod(
        [
          [x, beam - 0.2, 0],
          [x * 0.5, beam + 0.01, 0],
        ],
        0.026,
      ),
    );
  }
  site.fitting(timber, worn(TIMBER, 0.25));
  const lintel = outline(rectangle(-half - 0.16, -0.05, half + 0.16, 0.05));
  const post = outline(rectangle(-0.04, 0.32, 0.04, beam));
  for (const heading of [0, 180]) {
    const face = site.at(0, 0, 0, heading);
    face.at(0, beam + 0.05, 0.063).wall(lintel, paintTimber, 300);
    for (const x of [-half, half]) face.at(x, 0, 0.043).wall(post, (across, along) => paintTimber(along, across), 300);
  }
  site
    .at(0, beam + 0.104, 0)
    .tipped(-90)
    .wall(lintel, paintTimber, 300);
  site.fitting(
    [
      box([-half - 0.1, 0, -0.15], [half + 0.1, 0.25, 0.15], 0.25),
      box([-half - 0.13, 0.25, -0.18], [half + 0.13, 0.32, 0.18], 0.25),
    ],
    worn(COLOURS.stone),
  );
  for (const heading of [0, 180])
    site
      .at(0, 0, 0, heading)
      .at(-0.4, 0.045, 0.154)
      .wall(outline(rectangle(0, 0, 0.8, 0.16)), (x, y) => talavera(x, y, 0.16), 200);
  site.solidBox([-half - 0.13, 0, -0.18], [half + 0.13, 0.32, 0.18]);
  for (const x of [-half, half]) site.solidBox([x - 0.04, 0.32, -0.04], [x + 0.04, beam, 0.04]);

  const profile: Point2[] = [
    [0, -0.14],
    [0.08, -0.2],
    [0.14, -0.38],
    [0.165, -0.38],
    [0.16, -0.355],
    [0.125, -0.31],
    [0.1, -0.23],
    [0.09, -0.14],
    [0.07, -0.1],
    [0, -0.08],
  ];
  site.at(0, beam, 0).prop('bell', 'bronze', [
    [lathe(profile, 18), (_point, _normal, i) => dim(BRONZE, i % profile.length < 2 ? 0.15 : 1)],
    [new TorusGeometry(0.04, 0.012, 5, 10).translate(0, -0.045, 0), dim(BRONZE, 0.6)],
    [new SphereGeometry(0.028, 8, 5).translate(0, -0.385, 0), dim(BRONZE, 0.4)],
    [
      rod(
        [
          [0, -0.15, 0],
          [0, -0.62, 0],
        ],
        0.008,
      ),
      dim(COLOURS.cream, 0.6),
    ],
  ]);
}

export function buildBall(site: Site): void {
  const gores = ['#d8cbb0', '#b0574a', '#d8cbb0', '#4f8890', '#d8cbb0', '#c99a4a'].map(rgb);
  const parts = gores.map((colour, i): Parameters<Site['prop']>[2][number] => [
    new SphereGeometry(BALL_RADIUS, 4, 14, (TURN * i) / gores.length, TURN / gores.length).rotateX(0.7).rotateZ(0.5),
    dim(colour, 0.7),
  ]);
  site.at(0, BALL_RADIUS, 0).prop('ball', 'skin', parts, true);
  // Light from all round leaves a ball almost no shadow, and without one it seems to hover.
  site.works.shade.add(
    lathe([
      [0.15, 0.04],
      [0, 0.04],
    ]),
    BLACK,
    site.placement,
  );
}
