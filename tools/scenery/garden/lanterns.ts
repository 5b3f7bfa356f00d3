import { IcosahedronGeometry, OctahedronGeometry, Vector3 } from 'three';
import type { Vec3 } from '../../../src/contracts/maths.ts';
import { repeat, TURN } from '../chance.ts';
import { dim, fade, mix, rgb } from '../colour.ts';
import { length, wrap } from '../plane.ts';
import { box, faceted, lathe, rod, triangles, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { COLOURS } from './plan.ts';

const LAMPLIGHT = rgb('#ffb66e');
const [WHITE_HOT, AMBER, EMBER, WAX] = ['#fff6d6', '#ffbe5c', '#d96c26', '#e9c9a0'].map(rgb);

/** Rows of holes that throw petals of light on whatever is near. */
function pierced(offset: Vector3): number {
  const distance = offset.length();
  if (distance > 1.7) return 0;
  const latitude = Math.asin(offset.y / distance) / 0.2;
  const around = (Math.atan2(offset.x, offset.z) / TURN) * 24 + Math.round(latitude) / 2;
  return (
    fade(length(wrap(around, 1), 0.8 * wrap(latitude, 1)), 0.34, 0.24) *
    fade(distance, 1.7, 0.9) *
    fade(distance, 0.4, 0.8)
  );
}

/** A six-sided lantern on a scrolled bracket. The site is on the wall, level with the flame. */
export function wallLantern(site: Site): void {
  const reach = 0.34;
  const bracket: Vec3[] = [
    [0, 0.1, 0.01],
    [0, 0.36, 0.06],
    [0, 0.48, 0.2],
    [0, 0.43, reach - 0.01],
    [0, 0.3, reach],
  ];
  site.fitting([rod(bracket, 0.012, 8), box([-0.03, -0.05, 0], [0.03, 0.36, 0.015])], COLOURS.iron);
  const lantern = site.at(0, 0, reach);
  lantern.luminous(
    lathe(
      [
        [0.075, -0.15],
        [0.098, -0.02],
        [0.125, 0.14],
      ],
      6,
    ),
    ({ y }) => mix(WHITE_HOT, AMBER, fade(Math.abs(y + 0.02), 0, 0.15)),
  );
  const cap: Point2[] = [
    [0.11, 0.14],
    [0.155, 0.14],
    [0.06, 0.25],
    [0.045, 0.3],
    [0, 0.32],
  ];
  const base: Point2[] = [
    [0, -0.25],
    [0.02, -0.19],
    [0.09, -0.16],
    [0.08, -0.14],
  ];
  const ribs = repeat(6, (i) => {
    const [x, z] = [Math.sin((TURN * (i + 0.5)) / 6), Math.cos((TURN * (i + 0.5)) / 6)];
    return rod(
      [
        [0.078 * x, -0.15, 0.078 * z],
        [0.128 * x, 0.14, 0.128 * z],
      ],
      0.008,
      1,
      3,
    );
  });
  for (const part of [faceted(lathe(cap, 6)), faceted(lathe(base, 6)), ...ribs])
    lantern.luminous(part, ({ y }) => dim(rgb('#4a2c1c'), Math.abs(y) < 0.17 ? 1 : 0.4));
  lantern.at(0, 0, 0.22).lamp(dim(LAMPLIGHT, 1.15));
  lantern.lamp(dim(LAMPLIGHT, 0.9), pierced);
  lantern.halo(0.62, '#ffab52');
}

/** A star of twenty glass points, on a cord `drop` metres long. */
export function starLantern(site: Site, drop: number, power: number): void {
  const { position } = new IcosahedronGeometry(0.1).rotateZ(0.55).attributes;
  const corners = repeat(position.count / 3, (face) => {
    const base = repeat(3, (i) => new Vector3().fromBufferAttribute(position, 3 * face + i));
    const tip = base[0].clone().add(base[1]).add(base[2]).setLength(0.27);
    return repeat(3, (i) => [base[i], base[(i + 1) % 3], tip]).flat();
  });
  site.luminous(triangles(corners.flat().map((corner) => corner.toArray())), (point, normal) =>
    mix(point.length() > 0.2 ? AMBER : WHITE_HOT, EMBER, 0.4 + 0.4 * normal.dot(new Vector3(0.5, 0.75, 0.4))),
  );
  hang(site, drop, power);
}

/** A ribbed paper globe, on a cord `drop` metres long. */
export function paperLantern(site: Site, drop: number, power: number, tint: string): void {
  const profile = repeat(11, (i): Point2 => [0.19 * Math.sin(0.3 + i * 0.254), -0.165 * Math.cos(0.3 + i * 0.254)]);
  site.luminous(lathe([[0, -0.15], ...profile], 12), ({ y }, _normal, i) =>
    dim(mix(mix(WHITE_HOT, AMBER, 0.45), rgb(tint), fade(Math.abs(y + 0.04), -0.03, 0.16)), i % 2 ? 0.86 : 1),
  );
  for (const y of [-0.18, 0.155])
    site.luminous(
      lathe(
        [
          [0.06, y],
          [0.06, y + 0.025],
        ],
        8,
      ),
      dim(EMBER, 0.2),
    );
  hang(site, drop, power);
}

function hang(site: Site, drop: number, power: number): void {
  site.luminous(
    rod(
      [
        [0, 0.08, 0],
        [0, drop, 0],
      ],
      0.005,
      1,
      3,
    ),
    dim(COLOURS.iron, 0.6),
  );
  site.lamp(dim(LAMPLIGHT, power));
  site.halo(0.75, '#d9822f');
}

/** One candle of a group is `lighting`, and stands in for the rest. */
export function candle(site: Site, height: number, lighting = false): void {
  const wax = lathe(
    [
      [0.028, 0],
      [0.028, height - 0.04],
      [0.028, height],
      [0, height - 0.005],
    ],
    7,
  );
  site.luminous(wax, ({ y }) => mix(dim(WAX, 0.4), AMBER, fade(y, height - 0.1, height)));
  const flame = site.at(0, height + 0.028, 0);
  flame.luminous(new OctahedronGeometry(0.011).scale(1, 2.4, 1), WHITE_HOT);
  flame.halo(0.16, '#ffb45e');
  if (lighting) flame.at(0, 0.03, 0.06).lamp(dim(LAMPLIGHT, 0.4));
}
