// A projector's black is a little light, all over its raster, whether or not the warped picture reaches there. Where
// rasters overlap it adds up. It cannot be taken away, so everywhere else is raised to match the worst place.
import type { Vec3 } from '../contracts/maths.ts';
import type { Alignment } from './alignment.ts';
import { homographyTo, inTurn, isConvex, UNIT_SQUARE, type Homography, type Quad, type Vec2 } from './homography.ts';
import { mapBetween } from './overlaps.ts';
import type { Projector } from './projectors.ts';

/** A tile in a grid has eight. */
export const MAX_SPILLS = 12;
/** Leaves a picture, however wrong the blacks that were typed. */
const HIGHEST_FLOOR = 0.8;
/** Of a picture's area. Less is an edge that two rasters share. */
const LEAST_AREA = 1e-4;

/** Another projector's black, where it falls on this one's picture. */
export interface Spill {
  black: number;
  /** It covers the places `u`, `v` at which `a u + b v + c` is positive for all four. */
  edges: Vec3[];
}

export interface BlackLevel {
  /** What the wall should give for black, as a share of one projector's white. */
  floor: number;
  spills: Spill[];
}

/** For each projector. The floor is the same all round the room, or the corners would show a step. */
export function blackLevels(projectors: readonly Projector[]): BlackLevel[] {
  const lit = projectors.filter(({ alignment }) => alignment.black > 0);
  const spills = projectors.map((projector) => spillsOn(projector, lit));
  const worst = projectors.map(({ alignment }, i) => alignment.black + mostBlack(UNIT_SQUARE, spills[i], 0));
  const floor = Math.min(HIGHEST_FLOOR, Math.max(...worst));
  // A screen with no black of its own or of a neighbour's, such as a monitor, takes no part.
  return spills.map((each, i) => ({ floor: worst[i] > 0 ? floor : 0, spills: each }));
}

function spillsOn(own: Projector, others: readonly Projector[]): Spill[] {
  // With a projector for each eye, the glasses keep out the other's light.
  const filteredOut = own.viewport.stereo === 'right' ? 'left' : 'right';
  return others
    .flatMap((other) => {
      const map = other !== own && other.viewport.stereo !== filteredOut && mapBetween(own.wall, other.wall);
      if (!map) return [];
      const edges = rasterEdges(inTurn(map, pictureToRaster(other.alignment)));
      const area = areaOf(edges.reduce(clip, UNIT_SQUARE));
      return area > LEAST_AREA ? [{ area, spill: { black: other.alignment.black, edges } }] : [];
    })
    .sort((a, b) => b.area - a.area)
    .slice(0, MAX_SPILLS)
    .map(({ spill }) => spill);
}

/** A mesh says nothing of what lies outside it, so its four corners stand for it, if they are the picture's. */
function pictureToRaster({ corners, mesh }: Alignment): Homography {
  const pin = homographyTo(corners);
  if (!mesh) return pin;
  const { columns, nodes } = mesh;
  const outermost = [0, columns - 1, nodes.length - 1, nodes.length - columns].map((i) => nodes[i]);
  const landings = UNIT_SQUARE.map(([u, v]) =>
    outermost.find((node) => node && Math.hypot(node[2] - u, node[3] - v) < 1e-3)?.slice(0, 2),
  );
  return landings.every(Boolean) && isConvex(landings as Quad) ? inTurn(homographyTo(landings as Quad), pin) : pin;
}

/** 0 ≤ x ≤ q and 0 ≤ y ≤ q are straight lines in the picture, even where the map's horizon crosses it. */
function rasterEdges(m: Homography): Vec3[] {
  const [x, y, q] = [0, 1, 2].map((row): Vec3 => [m[row], m[row + 3], m[row + 6]]);
  const rest = (part: Vec3): Vec3 => [q[0] - part[0], q[1] - part[1], q[2] - part[2]];
  return [x, y, rest(x), rest(y)];
}

/** The most that these spills add up to anywhere in a convex region, or less if that cannot beat `toBeat`. */
function mostBlack(region: readonly Vec2[], spills: readonly Spill[], toBeat: number): number {
  if (spills.length === 0 || spills.reduce((sum, { black }) => sum + black, 0) <= toBeat) return 0;
  const [first, ...rest] = spills;
  const covered = first.edges.reduce(clip, region);
  const withFirst = areaOf(covered) > LEAST_AREA ? first.black + mostBlack(covered, rest, toBeat - first.black) : 0;
  return Math.max(withFirst, mostBlack(region, rest, Math.max(toBeat, withFirst)));
}

function clip(polygon: readonly Vec2[], [a, b, c]: Vec3): readonly Vec2[] {
  return polygon.flatMap((from, i): Vec2[] => {
    const to = polygon[(i + 1) % polygon.length];
    const [here, there] = [a * from[0] + b * from[1] + c, a * to[0] + b * to[1] + c];
    const kept = here >= 0 ? [from] : [];
    if (here >= 0 === there >= 0) return kept;
    const t = here / (here - there);
    return [...kept, [from[0] + t * (to[0] - from[0]), from[1] + t * (to[1] - from[1])]];
  });
}

function areaOf(polygon: readonly Vec2[]): number {
  const twice = polygon.reduce((sum, [x, y], i) => {
    const [nextX, nextY] = polygon[(i + 1) % polygon.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return twice / 2;
}
