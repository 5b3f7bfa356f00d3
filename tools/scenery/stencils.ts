// One sheet of grey cut-outs, which vertex colours tint: paper flags, leaves and flowers.
import { encode } from 'fast-png';
import type { BufferGeometry } from 'three';
import { clamp } from '../../src/contracts/maths.ts';
import { Chance, GOLDEN_ANGLE, repeat, TURN } from './chance.ts';
import { length, sector, wrap } from './plane.ts';

/** The brightness at x and y from −1 to 1, with y up; 0 where it is cut away. */
type Stencil = (x: number, y: number) => number;

const CELL = 256;
const COLUMNS = 4;
const ROWS = 2;

function inPetal([out, side]: [number, number], from: number, to: number, width: number): boolean {
  const along = (out - from) / (to - from);
  return Math.abs(side) < 4 * width * along * (1 - along);
}

/** A flag of papel picado: a hem, a scalloped fringe, and a lattice that holds a round medallion with its own cuts. */
function flag(isCut: (x: number, y: number) => boolean): Stencil {
  return (x, tall) => {
    // Flags are wider than they are high.
    const y = tall * 0.8;
    const scallop = length(wrap(x + 0.125, 0.25), y + 0.66);
    if (Math.abs(x) > 0.98 || tall > 0.98 || (y < -0.66 && scallop > 0.125) || scallop < 0.05) return 0;
    if (y > 0.68) return 0.8;
    if (Math.abs(x) > 0.86 || Math.abs(y - 0.03) > 0.56) return 1;
    if (length(x, y - 0.03) < 0.54) return isCut(x, y - 0.03) ? 0 : 1;
    return Math.abs(wrap(x + y, 0.24)) < 0.036 || Math.abs(wrap(x - y, 0.24)) < 0.036 ? 1 : 0;
  };
}

function skull(signedX: number, y: number): boolean {
  const x = Math.abs(signedX);
  const inHead = length(x, y - 0.1) < 0.36 || (x < 0.2 && y > -0.42 && y < 0);
  if (!inHead) return length(x, y) < 0.48 && Math.abs(sector(x, y, 10)[1]) > 0.02;
  const nose = y < -0.03 && y > -0.15 && x < -0.5 * (y + 0.03);
  return (
    length(x - 0.15, y - 0.09) < 0.095 ||
    nose ||
    (Math.abs(y + 0.28) < 0.06 && x < 0.16 && Math.abs(wrap(x, 0.11)) < 0.03)
  );
}

const WINGS = [
  { angle: 0.84, reach: 0.48, width: 0.085 },
  { angle: 0.21, reach: 0.44, width: 0.07 },
  { angle: -0.73, reach: 0.4, width: 0.1 },
];

function butterfly(signedX: number, y: number): boolean {
  const x = Math.abs(signedX);
  const inWing = WINGS.some(({ angle, reach, width }) => {
    const out = x * Math.cos(angle) + y * Math.sin(angle);
    return out > 0 && inPetal([out * out, y * Math.cos(angle) - x * Math.sin(angle)], 0.004, reach * reach, width);
  });
  return inWing || (x < 0.025 && Math.abs(y) < 0.2);
}

interface Blade {
  x: number;
  y: number;
  angle: number;
  size: number;
  tone: number;
}

/** Overlapping pointed blades, the first on top, each a little darker at its root and on one side of its rib. */
function spray(blades: Blade[], width: number): Stencil {
  const turned = blades.map((blade) => ({ ...blade, cos: Math.cos(blade.angle), sin: Math.sin(blade.angle) }));
  return (x, y) => {
    for (const blade of turned) {
      const out = ((x - blade.x) * blade.cos + (y - blade.y) * blade.sin) / blade.size;
      if (out < 0 || out > 1) continue;
      const side = ((y - blade.y) * blade.cos - (x - blade.x) * blade.sin) / blade.size;
      if (Math.abs(side) < 4 * width * out * (1 - out))
        return blade.tone * (out < 0.3 ? 0.88 : 1) * (side < 0 ? 0.88 : 1);
    }
    return 0;
  };
}

function leaves(): Stencil {
  const chance = new Chance(1);
  const blades = repeat(38, (i): Blade => {
    const [angle, out] = [i * GOLDEN_ANGLE, 0.64 * Math.sqrt(i / 38)];
    const [x, y] = [out * Math.cos(angle), out * Math.sin(angle)];
    return { x, y, angle: angle + chance.around(1), size: chance.between(0.26, 0.34), tone: chance.between(0.68, 1) };
  });
  return spray(blades, 0.27);
}

function blossom(): Stencil {
  const chance = new Chance(2);
  const flowers = repeat(30, (i) => {
    const [angle, out, tone] = [i * GOLDEN_ANGLE, 0.74 * Math.sqrt(i / 30), chance.between(0.72, 1)];
    const [x, y] = [out * Math.cos(angle) + chance.around(0.07), out * Math.sin(angle) + chance.around(0.07)];
    return repeat(3, (petal): Blade => ({ x, y, angle: i + (petal * TURN) / 3, size: 0.16, tone }));
  });
  return spray(flowers.flat(), 0.44);
}

function frond(): Stencil {
  const leaflets = repeat(44, (i): Blade => {
    const along = Math.floor(i / 2) / 22;
    const angle = TURN / 4 + (i % 2 ? 1 : -1) * (1.25 - 0.5 * along);
    return { x: 0, y: -0.9 + 1.6 * along, angle, size: Math.sin(0.6 + 2.2 * along), tone: i % 3 ? 1 : 0.85 };
  });
  const blades = spray(leaflets, 0.032);
  return (x, y) => (Math.abs(x) < 0.04 && y < 0.75 ? 0.9 : blades(x, y));
}

/** Rings of ruffled petals, seen from above. */
function marigold(x: number, y: number): number {
  for (let ring = 1; ring <= 5; ring++) {
    const edge = ring * 0.19 - 0.1 * (1 - Math.abs(Math.cos(Math.atan2(x, y) * (ring + 2) + ring * 2)));
    if (length(x, y) < edge) return 1 - 0.06 * Math.floor(clamp((edge - length(x, y)) / 0.035, 0, 5));
  }
  return 0;
}

const STENCILS = {
  flower: () =>
    flag(
      (x, y) =>
        length(x, y) < 0.06 ||
        inPetal(sector(x, y, 8), 0.1, 0.46, 0.065) ||
        inPetal(sector(x, y, 8, 0.5), 0.36, 0.47, 0.04),
    ),
  sun: () =>
    flag((x, y) => {
      const [out, side] = sector(x, y, 12);
      const face = length(Math.abs(x) - 0.08, y - 0.06) < 0.035 || (y < -0.04 && Math.abs(length(x, y) - 0.11) < 0.022);
      return face || (out > 0.23 && Math.abs(side) < (0.48 - out) * 0.19);
    }),
  skull: () => flag(skull),
  butterfly: () => flag(butterfly),
  leaves,
  blossom,
  frond,
  marigold: () => marigold,
} satisfies Record<string, () => Stencil>;
export type StencilName = keyof typeof STENCILS;

/** Points a shape's texture coordinates, which run from 0 to 1, at one stencil. */
export function stencilled(shape: BufferGeometry, name: StencilName): BufferGeometry {
  const cell = Object.keys(STENCILS).indexOf(name);
  const { uv } = shape.attributes;
  for (let i = 0; i < uv.count; i++)
    uv.setXY(i, ((cell % COLUMNS) + uv.getX(i)) / COLUMNS, (Math.floor(cell / COLUMNS) + 1 - uv.getY(i)) / ROWS);
  return shape;
}

export function paintStencils(): Uint8Array {
  const [width, height] = [CELL * COLUMNS, CELL * ROWS];
  const data = new Uint8Array(width * height * 2);
  Object.values(STENCILS).forEach((make, cell) => {
    const stencil = make();
    for (let row = 0; row < CELL; row++)
      for (let column = 0; column < CELL; column++) {
        const kept = repeat(4, (corner) =>
          stencil((2 * column + 0.5 + (corner & 1)) / CELL - 1, 1 - (2 * row + 0.5 + (corner >> 1)) / CELL),
        ).filter((tone) => tone > 0);
        const texel = 2 * ((Math.floor(cell / COLUMNS) * CELL + row) * width + (cell % COLUMNS) * CELL + column);
        // Filtering blends in what is cut away, so that keeps a middling tone too.
        data[texel] = 15 * Math.round(17 * (kept[0] ?? 0.9));
        data[texel + 1] = Math.round((255 * kept.length) / 4);
      }
  });
  return encode({ width, height, data, channels: 2 }, { zlib: { level: 9 } });
}
