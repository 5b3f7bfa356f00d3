import { SphereGeometry, TorusGeometry } from 'three';
import { repeat } from '../chance.ts';
import { dim, rgb } from '../colour.ts';
import { box, faceted, lathe, triangles, type Point2 } from '../shapes.ts';
import type { Part, Site } from '../site.ts';

const CENTRE_HEIGHT = 0.14;
const SIDES = 6;
const TIN = rgb('#68625e');
/** What the panes look like with the flame out. */
const SMOKED_GLASS = rgb('#3a2a20');
const PANE = { radius: 0.1, bottom: -0.095, top: 0.075 };

/** A low six-sided lantern of tin, with a lattice over each pane and a pierced cap. */
export function floorLantern(site: Site): void {
  const { radius, bottom, top } = PANE;
  const base: Point2[] = [
    [0, -0.12],
    [0.125, -0.12],
    [0.125, -0.105],
    [0.108, bottom + 0.008],
    [0, bottom + 0.008],
  ];
  const cap: Point2[] = [
    [0, top],
    [0.132, top],
    [0.132, top + 0.01],
    [0.04, top + 0.08],
    [0.04, top + 0.1],
    [0, top + 0.112],
  ];
  const panes: Point2[] = [
    [radius, bottom],
    [radius, top],
  ];
  const face = radius * Math.cos(Math.PI / SIDES);
  const middle = (bottom + top) / 2;
  const round = (make: () => Part[]): Part[] =>
    repeat(SIDES, (i) =>
      make().map(([shape, paint]): Part => [shape.rotateY((2 * Math.PI * i) / SIDES), paint]),
    ).flat();

  const frame = round(() => [
    [box([-0.008, bottom, radius - 0.008], [0.008, top, radius + 0.006]).rotateY(Math.PI / SIDES), TIN],
    [new SphereGeometry(0.014, 5, 4).translate(0, 0.014 - CENTRE_HEIGHT, radius).rotateY(Math.PI / SIDES), TIN],
    [new TorusGeometry(0.022, 0.004, 3, 8).translate(0, middle, face + 0.002), dim(TIN, 0.5)],
    ...repeat(4, (i): Part => {
      const bar = box([-0.003, 0.022, 0], [0.003, 0.094, 0.004]).rotateZ(
        (i % 2 ? 0.52 : -0.52) + (i < 2 ? 0 : Math.PI),
      );
      return [bar.translate(0, middle, face), dim(TIN, 0.5)];
    }),
  ]);
  // Each lies just above a face of the cap.
  const onCap = (x: number, up: number): [number, number, number] => [x, top + 0.013 + 0.07 * up, 0.115 - 0.0797 * up];
  const piercings = round(() =>
    [-0.028, 0, 0.028].map((x): Part => {
      const reach = x === 0 ? 0.7 : 0.45;
      return [triangles([onCap(x - 0.007, 0.15), onCap(x + 0.007, 0.15), onCap(0.6 * x, reach)]), SMOKED_GLASS];
    }),
  );
  site.at(0, CENTRE_HEIGHT, 0).prop(
    'floor-lantern',
    {
      tin: [
        [faceted(lathe(base, SIDES)), TIN],
        [faceted(lathe(cap, SIDES)), TIN],
        [new TorusGeometry(0.034, 0.005, 4, 12).translate(0, top + 0.135, 0), TIN],
        ...frame,
      ],
      flame: [[faceted(lathe(panes, SIDES)), SMOKED_GLASS], ...piercings],
    },
    { radius: 0.5, colour: '#ff9a3c' },
  );
}
