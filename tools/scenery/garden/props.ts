// What stands within reach: a bowl of fruit, a bell and a ball. Each movable thing is a node of its own.
import { SphereGeometry, TorusGeometry, type BufferGeometry } from 'three';
import { mottle, noise, TURN } from '../chance.ts';
import { cover, dim, fade, mix, rgb, type Rgb } from '../colour.ts';
import { length, wrap } from '../plane.ts';
import { box, faceted, lathe, outline, rectangle, rod, type Point2 } from '../shapes.ts';
import type { Part, Site } from '../site.ts';
import { COLOURS } from './plan.ts';
import { talavera, worn } from './surfaces.ts';

const PEDESTAL_HEIGHT = 0.34;
const DISH_FLOOR = 0.03;
const BALL_RADIUS = 0.08;
const TIMBER = dim(COLOURS.wood, 1.5);
const BRONZE = rgb('#c79a58');

const FRUIT_RADIUS = 0.06;
const FRUIT: { name: string; at: Point2; stretch: number; skin: string; blush: string }[] = [
  { name: 'orange', at: [-0.07, 0.09], stretch: 1, skin: '#f08a1c', blush: '#ffa62e' },
  { name: 'pomegranate', at: [0.09, 0.07], stretch: 1.04, skin: '#b42432', blush: '#e0563c' },
  { name: 'mango', at: [-0.09, -0.07], stretch: 1.35, skin: '#f2bc30', blush: '#e24c30' },
  { name: 'guava', at: [0.07, -0.09], stretch: 1.12, skin: '#8fb83c', blush: '#d8d85c' },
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
  // Up to the floor of the dish, so that fruit put back comes to rest in it.
  const solidTop = PEDESTAL_HEIGHT + DISH_FLOOR;
  site.solid(
    lathe(
      [
        [0.32, 0],
        [0.32, solidTop],
        [0, solidTop],
      ],
      8,
    ),
  );

  // Shallow, so that the fruit shows from a creature's height.
  const top = site.at(0, PEDESTAL_HEIGHT, 0);
  const outside: Point2[] = [
    [0, 0],
    [0.16, 0],
    [0.16, 0.012],
    [0.215, 0.024],
    [0.221, 0.027],
    [0.25, 0.045],
    [0.254, 0.048],
    [0.272, 0.064],
  ];
  const inside: Point2[] = [
    [0.262, 0.068],
    [0.254, 0.062],
    [0.225, 0.044],
    [0.19, DISH_FLOOR],
    [0, DISH_FLOOR],
  ];
  const profile = [...outside, ...inside];
  const glaze = dim(COLOURS.cream, 0.7);
  top.ornament('bowl', 'glaze', [
    [
      lathe(profile, 32),
      (_point, _normal, i) => {
        const [ring, spoke] = [i % profile.length, Math.floor(i / profile.length)];
        if ([2, 6, 7, 8].includes(ring) || ([4, 10].includes(ring) && spoke % 2 === 0)) return COLOURS.cobalt;
        return dim(glaze, ring > 9 ? 0.6 : 1);
      },
    ],
  ]);
  for (const [i, { name, at, stretch, skin, blush }] of FRUIT.entries()) {
    const radius = FRUIT_RADIUS;
    const stalk = rod(
      [
        [0, radius * 0.9, 0],
        [0.004, radius + 0.012, 0],
      ],
      0.004,
      1,
      3,
    );
    const leaf = new SphereGeometry(0.022, 6, 4).scale(1, 0.12, 0.5).rotateZ(0.2);
    top.at(at[0], DISH_FLOOR + radius, at[1], 30 + 100 * i).prop(name, {
      skin: [
        [
          new SphereGeometry(radius, 16, 12).scale(stretch, 1, 1),
          ({ x, y }) => dim(mix(rgb(skin), rgb(blush), fade(x + y, -radius, radius)), 0.8),
        ],
        [stalk, COLOURS.soil],
        [leaf.translate(0.024, radius + 0.008, 0), rgb('#3f6a2c')],
      ],
    });
  }
}

/** Grain, under a worn zigzag of paint with a dot in each tooth. */
function paintTimber(along: number, across: number): Rgb {
  const grain = dim(TIMBER, 1 + 0.3 * mottle(along * 6, across * 110));
  const zigzag = Math.abs(across - Math.abs(wrap(along, 0.1)) + 0.025) - 0.005;
  const dot = length(wrap(along, 0.05), across - (Math.round(along / 0.05) % 2 ? -0.014 : 0.014)) - 0.007;
  return mix(grain, COLOURS.cream, cover(Math.min(zigzag, dot), 0.003) * (0.5 + 0.25 * noise(along * 20, across * 60)));
}

/** A bell in a timber frame, low enough for a creature's nose. */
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
  const fromBeam: Part[] = [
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
  ];
  const drop = 0.27;
  site.at(0, beam - drop, 0).prop('bell', {
    bronze: fromBeam.map(([shape, paint]) => [shape.translate(0, drop, 0), paint]),
  });
}

export function buildBall(site: Site): void {
  const gores = ['#f2e6cc', '#d8443a', '#f2e6cc', '#2496a8', '#f2e6cc', '#f0a828'].map(rgb);
  const skin = gores.map((colour, i): Part => [
    new SphereGeometry(BALL_RADIUS, 4, 14, (TURN * i) / gores.length, TURN / gores.length).rotateX(0.7).rotateZ(0.5),
    dim(colour, 0.75),
  ]);
  site.at(0, BALL_RADIUS, 0).prop('ball', { skin });
}
