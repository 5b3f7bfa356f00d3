// Parts that several walls share. Each is built on a wall's face: x along it, y up and z out into the court.
import { ExtrudeGeometry } from 'three';
import { hash } from '../chance.ts';
import { dim } from '../colour.ts';
import { arc, box, faceted, lathe, moulding, outline, sheet, type Point2 } from '../shapes.ts';
import type { Site } from '../site.ts';
import { COLOURS } from './plan.ts';
import { worn } from './surfaces.ts';

const TILE_WIDTH = 0.24;

/** Courses of barrel tiles that climb away from an eave along x, at the site's y = z = 0. */
export function tiledRoof(site: Site, from: number, to: number, courses: number, courseLength = 0.5): void {
  const slope = site.tipped(26);
  const count = Math.round((to - from) / TILE_WIDTH);
  slope.fitting(box([from, -0.045, -courses * courseLength], [to, 0, -0.03], 0.8), dim(COLOURS.clay, 0.45));
  for (let column = 0; column < count; column++)
    for (let course = 0; course < courses; course++) {
      const x = from + ((column + 0.5) * (to - from)) / count;
      const slip = 0.03 * hash(column, course, 1);
      const tile = sheet(3, 1, (u, v) => {
        const radius = 0.098 - 0.025 * v;
        return [
          x - radius * Math.cos(Math.PI * u),
          radius * Math.sin(Math.PI * u),
          slip - (course + 1.08 * v) * courseLength,
        ];
      });
      const clay = dim(COLOURS.clay, 0.65 + 0.5 * hash(column, course, 2));
      slope.fitting(tile, clay);
      if (course > 0) continue;
      const plug = sheet(3, 1, (u, v) => [x - 0.098 * Math.cos(Math.PI * u), 0.098 * v * Math.sin(Math.PI * u), slip]);
      slope.fitting(plug, dim(clay, 0.5));
    }
}

/** A cornice and one course of tiles along the top of a garden wall. */
export function coping(site: Site, from: number, to: number, top: number): void {
  site.fitting(box([from, top - 0.1, -0.45], [to, top + 0.07, 0.06], 0.6), worn(COLOURS.cream));
  tiledRoof(site.at(0, top + 0.04, 0.16), from, to, 1, 0.45);
}

/** A ring of wedges round the head of an arch, whose centre is at the site's origin, with a larger keystone. */
export function voussoirs(site: Site, radius: number, width: number, count: number, depth: number): void {
  const mortar = moulding(arc([0, 0], radius + 0.004, 180, 0, 2 * count), width - 0.03, 0.02, -depth);
  site.fitting(mortar, dim(COLOURS.stone, 0.6));
  for (let i = 0; i < count; i++) {
    const [from, to] = [(180 * i) / count + 0.35, (180 * (i + 1)) / count - 0.35];
    const isKey = 2 * i + 1 === count;
    const outer = radius + width * (isKey ? 1.45 : 1);
    const wedge = outline([...arc([0, 0], radius - 0.015, from, to, 2), ...arc([0, 0], outer, to, from, 1)]);
    const proud = isKey ? 0.09 : 0.045;
    const block = new ExtrudeGeometry(wedge, { depth: depth + proud, bevelEnabled: false }).translate(0, 0, -depth);
    site.fitting(block, dim(COLOURS.stone, 0.8 + 0.34 * hash(i, count)));
  }
}

/** A square pier of coursed stone with a base and a capital, standing `proud` of the wall. */
export function pier(site: Site, width: number, height: number, depth: number, proud = 0.05): void {
  const course = (bottom: number, top: number, spread: number, tone: number): void => {
    const half = width / 2 + spread;
    site.fitting(
      box([-half, bottom, -depth - spread], [half, top, proud + spread], 0.5),
      worn(dim(COLOURS.stone, tone)),
    );
  };
  const courses = Math.round(height / 0.42);
  // The mortar, which shows in the joints.
  course(0.26, height - 0.16, -0.012, 0.5);
  course(0, 0.26, 0.04, 0.8);
  const seed = Math.round(site.origin().x + 3 * site.origin().z);
  for (let i = 0; i < courses; i++) {
    const [bottom, top] = [i, i + 1].map((n) => 0.26 + ((height - 0.42) * n) / courses);
    course(bottom + 0.008, top, 0, 0.78 + 0.34 * hash(i, seed));
  }
  course(height - 0.16, height - 0.08, 0.025, 0.95);
  course(height - 0.08, height, 0.06, 1.08);
}

const FINIAL: Point2[] = [
  [0.12, 0.1],
  [0.05, 0.17],
  [0.06, 0.22],
  [0.14, 0.32],
  [0.14, 0.4],
  [0.06, 0.52],
  [0, 0.68],
];

export function finial(site: Site): void {
  site.fitting(
    [
      faceted(
        lathe(
          [
            [0.21, 0],
            [0.21, 0.1],
            [0, 0.1],
          ],
          4,
        ),
      ),
      lathe(FINIAL, 8),
    ],
    worn(COLOURS.stone),
  );
}
