// What the garden is made of, as colour at a point.
import { hash, mottle, noise } from '../chance.ts';
import type { Paint } from '../batch.ts';
import { cover, dim, fade, mix, rgb, type Rgb } from '../colour.ts';
import { length, sector, wrap } from '../plane.ts';
import { COLOURS } from './plan.ts';

const [MORTAR, DAMP, GLAZE, YELLOW, GREEN] = ['#b7a48e', '#5f5648', '#e6dcc6', '#d5a348', '#5d8570'].map(rgb);

/** A colour that varies a little from place to place on a shape. */
export function worn(colour: Rgb, amount = 0.12): Paint {
  return ({ x, y, z }) => dim(colour, 1 + amount * noise(3 * x + 2.1 * z + 9, 3 * y - 1.7 * z + 4));
}

/** Limewash over rough plaster, with a painted dado up to `dado` metres and a stencilled border above that. */
export function limewash(wash: Rgb, dadoWash: Rgb, dado: number, seed: number): (x: number, y: number) => Rgb {
  return (along, y) => {
    const x = along + 31 * seed;
    const above = y - dado + 0.004 * noise(x * 6, 0);
    let colour = mix(wash, dadoWash, cover(above));
    if (above > -0.05 && above < 0.2) {
      colour = mix(colour, COLOURS.cream, 0.8 * cover(Math.abs(above - 0.012) - 0.016));
      const [side, up] = [wrap(along, 0.24), above - 0.11];
      const diamond = Math.abs(side) + 0.8 * Math.abs(up) - 0.04;
      const dot = length(Math.abs(side) - 0.12, up) - 0.014;
      colour = mix(colour, dadoWash, cover(Math.min(diamond, dot)) * (0.65 + 0.25 * noise(x * 9, y * 9)));
    }
    const patches = mottle(x * 0.9, y * 1.1);
    const flecks = mottle(x * 6, y * 7);
    colour = mix(colour, COLOURS.cream, 0.13 * fade(patches + 0.35 * flecks, 0, 0.8));
    colour = mix(colour, DAMP, 0.4 * fade(y + 0.25 * patches + 0.08 * flecks, 0.5, 0));
    const streaks = noise(x * 9, y * 0.6) * fade(y + patches, 1.6, 3.2);
    return dim(colour, 1 + 0.07 * patches + 0.05 * flecks + 0.05 * streaks);
  };
}

/** Old brick where the plaster has fallen, about a point at x = y = 0. */
export function bareBrick(plaster: Rgb, x: number, y: number, radius: number): Rgb {
  if (Math.abs(x) > 2.2 * radius || Math.abs(y) > 1.6 * radius) return plaster;
  const edge = length(x * 0.6, y + 0.25 * x) - radius * (0.65 + 0.9 * mottle(x * 3 + radius * 47, y * 4));
  const course = Math.round(y / 0.085);
  const shifted = x + course * 0.13;
  const joint = Math.max(Math.abs(wrap(shifted, 0.26)) - 0.122, Math.abs(wrap(y, 0.085)) - 0.034);
  const brick = dim(
    mix(COLOURS.clay, plaster, 0.35),
    0.75 + 0.35 * hash(Math.round(shifted / 0.26), course) + 0.1 * noise(x * 30, y * 30),
  );
  const bare = dim(
    mix(MORTAR, brick, cover(joint + 0.003 * noise(x * 40, y * 40))),
    0.92 - 0.25 * fade(edge, -0.025, 0),
  );
  return mix(mix(plaster, MORTAR, 0.7 * cover(edge - 0.035 - 0.03 * noise(x * 7, y * 7))), bare, cover(edge));
}

/** Talavera tiles of two patterns in turn, with one tile's corner at x = y = 0. */
export function talavera(x: number, y: number, size: number): Rgb {
  const [column, row] = [Math.floor(x / size), Math.floor(y / size)];
  const [u, v] = [Math.abs(2 * (x / size - column) - 1), Math.abs(2 * (y / size - row) - 1)];
  const soft = 0.012 / size;
  const [radius, angle] = [length(u, v), Math.atan2(u, v)];
  let colour = GLAZE;
  if ((column + row) & 1) {
    colour = mix(colour, COLOURS.cobalt, cover(radius - 0.3 - 0.42 * Math.abs(Math.cos(2 * angle)), soft));
    colour = mix(colour, GREEN, cover(length(1 - u, 1 - v) - 0.5, soft));
  } else {
    colour = mix(COLOURS.cobalt, GLAZE, cover(u + v - 1.05, soft));
    colour = mix(colour, COLOURS.cobalt, cover(Math.abs(radius - 0.45) - 0.08, soft));
  }
  colour = mix(colour, YELLOW, cover(radius - 0.24, soft));
  return mix(dim(colour, 0.88 + 0.16 * hash(column, row, 3)), MORTAR, cover(0.95 - Math.max(u, v), soft));
}

/** A talavera plate hung on a wall, about x = y = 0, with its shadow. */
export function plate(wall: Rgb, x: number, y: number, size: number): Rgb {
  const radius = length(x, y) / size;
  if (radius > 1.4) return wall;
  const soft = 0.012 / size;
  const [out, side] = sector(x / size, y / size, 8);
  const [rimOut, rimSide] = sector(x / size, y / size, 16);
  let colour = mix(GLAZE, COLOURS.cobalt, cover(length(0.5 * (out - 0.38), side) - 0.115, soft));
  colour = mix(colour, GREEN, cover(length(rimOut - 0.75, rimSide) - 0.075, soft));
  colour = mix(mix(colour, YELLOW, cover(radius - 0.16, soft)), COLOURS.cobalt, cover(0.88 - radius, soft));
  return mix(dim(wall, 1 - 0.5 * fade(length(x, y + 0.1 * size) / size, 1.2, 0.9)), colour, cover(radius - 1, soft));
}

export function stone(x: number, y: number, tone: number): Rgb {
  return dim(COLOURS.stone, tone + 0.09 * mottle(x * 4, y * 4) + 0.03 * noise(x * 30, y * 30));
}

/** Panelled doors about x = 0, with studs. */
export function doors(wood: Rgb, leafWidth: number): (x: number, y: number) => Rgb {
  return (x, y) => {
    const [across, up] = [wrap(Math.abs(x) - leafWidth / 2, leafWidth), wrap(y - 0.45, 0.62)];
    const [fromSide, fromEnd] = [Math.abs(across) - leafWidth / 2 + 0.13, Math.abs(up) - 0.24];
    const inset = Math.max(fromSide, fromEnd);
    const bevel = cover(Math.abs(inset + 0.02) - 0.02) * (fromSide > fromEnd ? 0.35 : up > 0 ? 0.6 : -0.3);
    const boards = dim(wood, (1 + 0.16 * mottle(x * 30, y * 2) + 0.1 * mottle(x * 2, y * 2)) * (1 - bevel));
    const stud = length(Math.abs(across) - leafWidth / 2 + 0.065, wrap(y - 0.14, 0.31)) - 0.016;
    const boss = Math.abs(across) + 0.7 * Math.abs(up) - 0.085;
    return mix(dim(boards, 1 + 0.3 * cover(boss)), COLOURS.iron, cover(Math.min(stud, Math.abs(x) - 0.008)));
  };
}
