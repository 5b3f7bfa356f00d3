// A desert at night: a round of level sand inside boulders, with a ring painted in its middle.
import { Box3, IcosahedronGeometry, Vector3, type BufferGeometry } from 'three';
import type { Vec3 } from '../../src/contracts/maths.ts';
import { Chance, GOLDEN_ANGLE, mottle, noise, repeat, TURN } from './chance.ts';
import { cover, dim, fade, mix, plus, rgb, type Rgb } from './colour.ts';
import { exportWorks } from './export.ts';
import { agave } from './garden/plants.ts';
import type { Daylight } from './light.ts';
import { length, sector } from './plane.ts';
import { arc, box, faceted, lathe, outline, rod, sheet } from './shapes.ts';
import { Site, type Part } from './site.ts';

/** Of the fence that nothing passes. The painted sand runs on under the boulders. */
const RADIUS = 11;
const SAND_RADIUS = 12.2;
const FENCE_HEIGHT = 18;
const RING_RADIUS = 2.5;
const [SAND, ROCK, SAGUARO, LIME, TURQUOISE] = ['#c8a890', '#a07c78', '#5c8a78', '#f4ecdc', '#48d8d0'].map(rgb);
const [HAZE, MESA, AMBER, PAPER] = ['#34406e', '#1a1c40', '#ffc468', '#b85a20'].map(rgb);

const NIGHT: Daylight = {
  sky: ({ y }) => dim(mix(rgb('#5868b0'), rgb('#3c4490'), fade(y, 0, 0.7)), 0.6),
  // The moon.
  towardsSun: new Vector3(-0.38, 0.34, -0.86).normalize(),
  sun: dim(rgb('#b0c4ff'), 0.42),
  sunCaught: (facing) => facing,
  sunRadius: 0.012,
  ambient: [0.05, 0.055, 0.11],
};

export function buildDesert(): Promise<Uint8Array> {
  const site = new Site();
  site.tipped(-90).floor(outline(arc([0, 0], SAND_RADIUS, 0, 352.5, 47)), paintSand, 56);
  // Listed so that the floor faces up and the fence inwards.
  site.solid(
    lathe(
      [
        [RADIUS, FENCE_HEIGHT],
        [RADIUS, 0],
        [0, 0],
      ],
      24,
    ),
  );
  buildRim(site);
  buildDistance(site);
  meteorite(site.at(0, 0.1, 0));
  const eyes = new Box3(new Vector3(-RADIUS, 0.1, -RADIUS), new Vector3(RADIUS, 6, RADIUS));
  return exportWorks('meteorites', site.works, NIGHT, eyes);
}

function paintSand(x: number, y: number): Rgb {
  const out = length(x, y);
  const ripple = Math.sin(15 * (y + 0.35 * x) + 7 * noise(0.7 * x, 0.7 * y) + 1.5 * noise(2.3 * x, 2.3 * y));
  const wind = fade(out, RING_RADIUS, RING_RADIUS + 1.5) * fade(noise(0.3 * x + 9, 0.3 * y), -0.7, 0.4);
  const sand = dim(SAND, 1 + 0.16 * mottle(0.5 * x, 0.5 * y) + 0.17 * ripple * wind + 0.05 * noise(19 * x, 19 * y));
  if (out > RING_RADIUS + 1.5) return sand;

  // A sun with rays, inside a band of teeth and dots. The paint is brighter than white, so that it seems to shine.
  const line = (distance: number, width: number): number => cover(Math.abs(distance) - width, 0.02);
  const [along, aside] = sector(x, y, 36);
  const [dotAlong, dotAside] = sector(x, y, 36, 0.5);
  const [rayAlong, rayAside] = sector(x, y, 12);
  const teeth = along > 2.05 ? cover(Math.abs(aside) - 0.55 * (2.34 - along), 0.02) : 0;
  const rays = rayAlong > 0.72 ? cover(Math.abs(rayAside) - 0.2 * (1.55 - rayAlong), 0.02) : 0;
  const dots = cover(length(dotAlong - 2.29, dotAside) - 0.04, 0.02);
  const white = Math.max(line(out - 2, 0.018), line(out - 0.58, 0.022), dots, rays);
  const blue = Math.max(line(out - RING_RADIUS + 0.04, 0.04), teeth, cover(out - 0.4, 0.02));
  const wear = 0.85 + 0.15 * mottle(5 * x, 5 * y);
  const glow = plus(sand, TURQUOISE, 0.7 * fade(Math.abs(out - 2.3), 1.3, 0) ** 2);
  return mix(mix(glow, dim(LIME, 2.6), wear * white), dim(TURQUOISE, 6), wear * blue);
}

/** A lump with flat faces, about a metre in radius. */
function lump(seed: number, detail: number, roughness: number): BufferGeometry {
  const shape = new IcosahedronGeometry(1, detail);
  const { position } = shape.attributes;
  const point = new Vector3();
  for (let i = 0; i < position.count; i++) {
    const { x, y, z } = point.fromBufferAttribute(position, i);
    point.multiplyScalar(1 + roughness * noise(1.7 * x + 2.3 * z + 13 * seed, 1.7 * y - 1.1 * z));
    position.setXYZ(i, point.x, point.y, point.z);
  }
  return faceted(shape);
}

/** Boulders, plants and candles in paper bags, all just outside the fence. */
function buildRim(site: Site): void {
  const chance = new Chance(4);
  const around = (degrees: number, out: number): Site => site.at(0, 0, 0, degrees).at(0, 0, out);
  for (let i = 0; i < 60; i++) {
    const size = i % 5 === 2 ? chance.between(0.9, 1.5) : chance.between(0.5, 0.8);
    const boulder = lump(i, 1, 0.28).scale(size * 1.15, size * chance.between(0.6, 1), size);
    const tone = chance.between(0.75, 1.15);
    around(6 * i + chance.around(1.5), RADIUS + 0.45 + size)
      .at(0, 0.2 * size, 0, chance.around(40))
      .fitting(boulder, ({ y }) => dim(ROCK, tone * (1 + 0.15 * Math.sin(9 * y))));
  }
  for (let i = 0; i < 12; i++) {
    const bag = around(30 * i + 3, RADIUS + 0.12);
    bag.luminous(box([-0.09, 0, -0.06], [0.09, 0.26, 0.06], 0.13), ({ y }) => mix(AMBER, PAPER, fade(y, 0.05, 0.3)));
    bag.at(0, 0.14, 0).halo(0.6, '#e08a34');
    bag.at(0, 0.35, -0.1).lamp(dim(rgb('#ffa858'), 1.3));
    if (i % 2 === 0) agave(around(30 * i + 20, RADIUS + 0.5).at(0, 0, 0, 0, 1.4), i, 14);
  }
  for (let i = 0; i < 15; i++) {
    const foot = around(24 * i + chance.around(8), RADIUS + chance.between(2.4, i % 3 ? 11 : 3));
    saguaro(foot.at(0, -0.1, 0, chance.around(40), chance.between(0.8, 1.25)), chance);
  }
}

function saguaro(site: Site, chance: Chance): void {
  const limb = (path: Vec3[], radius: number, segments: number): void => {
    const [x, y, z] = path[path.length - 1];
    const tip = lathe(arc([0, -0.01], radius, 0, 90, 2), 7).translate(x, y, z);
    site.fitting([rod(path, radius, segments, 7), tip], SAGUARO);
  };
  limb(
    repeat(2, (i) => [0, 4.4 * i, 0]),
    0.24,
    3,
  );
  for (const side of [-1, 1]) {
    const fork = chance.between(1.4, 2.4);
    const path: Vec3[] = [
      [0, fork, 0],
      [0.55 * side, fork + 0.08, 0],
      [0.82 * side, fork + 0.5, 0],
      [0.84 * side, fork + chance.between(1.1, 1.6), 0],
    ];
    limb(path, 0.16, 7);
  }
}

function buildDistance(site: Site): void {
  const polar = (u: number, out: number, height: (x: number, z: number) => number): Vec3 => {
    const [x, z] = [-out * Math.sin(TURN * u), out * Math.cos(TURN * u)];
    return [x, height(x, z), z];
  };
  const dunes = sheet(72, 9, (u, v) => {
    const out = SAND_RADIUS - 0.3 + 70 * v * v;
    return polar(-u, out, (x, z) => fade(out, 15, 34) * (0.9 + 1.3 * noise(x / 9, z / 9)) - 0.02);
  });
  site.luminous(dunes.scale(-1, 1, 1), ({ x, z }, normal) => {
    const moonlit = fade(Math.abs(normal.dot(NIGHT.towardsSun)), 0.15, 0.5);
    return mix(mix(rgb('#282a52'), rgb('#4a4c78'), moonlit), HAZE, fade(length(x, z), 20, 80));
  });
  for (const [seed, out, height, haze] of [
    [3, 80, 8, 0.55],
    [8, 62, 7, 0.1],
  ]) {
    const mesas = sheet(260, 1, (u, v) =>
      polar(u, out, (x, z) => {
        const land = noise(x / 13 + 7 * seed, z / 13);
        const talus = 0.45 * fade(land, -0.25, 0.3) + 0.55 * fade(land, 0.26, 0.33);
        return v * height * (talus + 0.03 * noise(x, z) + 0.1);
      }),
    );
    site.luminous(mesas, ({ y }) => mix(HAZE, mix(MESA, HAZE, haze), fade(y, -2, 0.6 * height)));
  }

  const moon = site.at(0, 0, 0, 204).tipped(-20).at(0, 0, 90, 180);
  const disc = lathe(
    repeat(7, (i) => [3.4 * (1 - i / 6), 0]),
    28,
  ).rotateX(Math.PI / 2);
  moon.luminous(disc, ({ x, y }) => mix(rgb('#fff8e8'), rgb('#c4c8dc'), fade(noise(0.7 * x + 4, 0.7 * y), 0, 0.7)));
  moon.halo(16, '#505c98');
}

/** Lumps of black crust, with the glowing core showing between them. */
function meteorite(site: Site): void {
  const LUMPS = 15;
  const chance = new Chance(6);
  const skin = repeat(LUMPS, (i): Part => {
    const size = chance.between(0.03, 0.046);
    const crust = lump(i, 0, 0.3)
      .scale(size, 0.62 * size, size)
      .rotateY(i)
      .translate(0, 0.076, 0);
    crust.rotateX(Math.acos(1 - (2 * i + 1) / LUMPS)).rotateY(i * GOLDEN_ANGLE);
    return [crust.scale(1.12, 0.95, 1), dim(rgb('#2c2026'), chance.between(0.6, 1.3))];
  });
  const core = lump(5, 1, 0.1).scale(0.088, 0.075, 0.079);
  site.prop('meteorite', { skin, ember: [[core, rgb('#a06020')]] }, { radius: 0.42, colour: '#ff8a30' });
}
