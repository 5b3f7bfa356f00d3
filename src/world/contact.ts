import { clamp, type Vec3 } from '../contracts/maths.ts';
import type { Blackboard, Footprint, Stimuli } from './blackboard.ts';
import { gather } from './grid.ts';

/** A body on the floor plan: a line along its spine, and a radius about it. */
export interface Placed {
  centre: Readonly<Vec3>;
  footprint: Footprint;
}

/** Bodies further apart in height than this are on different floors. */
const STOREY = 1;
const nearby: Stimuli[] = [];

/** The other creatures that a body could touch within a step. Touch needs no sight. */
export function withinTouch(board: Blackboard, id: string, { centre, footprint }: Placed): Placed[] {
  const reach = (body: Footprint): number => Math.max(body.ahead, body.behind, body.radius);
  return gather(nearby, board.grid, centre, 3 * reach(footprint)).filter(
    (other) =>
      other.kind === 'creature' &&
      other.id !== id &&
      Math.abs(other.centre[1] - centre[1]) < STOREY &&
      Math.hypot(other.centre[0] - centre[0], other.centre[2] - centre[2]) <
        reach(footprint) + reach(other.footprint) + 0.2,
  );
}

/** Adds to `push` the shortest move that would part `body` from `other`, times `share`. Returns how deep they overlap. */
export function overlap(push: Vec3, body: Placed, other: Placed, share = 1): number {
  // Two lines that do not cross are nearest at an end of one of them.
  let [x, z] = [Infinity, Infinity];
  for (const [from, to, sign] of [
    [body, other, 1],
    [other, body, -1],
  ] as const) {
    for (const end of spineEnds(from.footprint)) {
      const [dx, dz] = offSpine(
        to,
        from.centre[0] + end * Math.sin(from.footprint.heading),
        from.centre[2] + end * Math.cos(from.footprint.heading),
      );
      if (dx * dx + dz * dz < x * x + z * z) [x, z] = [sign * dx, sign * dz];
    }
  }
  const crossed = straddles(body, other) && straddles(other, body);
  const gap = Math.hypot(x, z) * (crossed ? -1 : 1);
  const depth = body.footprint.radius + other.footprint.radius - gap;
  if (depth <= 0) return 0;
  if (gap === 0) [x, z] = [body.centre[0] - other.centre[0], body.centre[2] - other.centre[2]];
  const scale = (share * depth) / (gap || Math.hypot(x, z) || 1);
  push[0] += x * scale;
  push[2] += z * scale;
  return depth;
}

function spineEnds({ ahead, behind, radius }: Footprint): [number, number] {
  return [Math.max(0, ahead - radius), -Math.max(0, behind - radius)];
}

/** From the nearest point of a body's spine to a point. */
function offSpine({ centre, footprint }: Placed, x: number, z: number): [number, number] {
  const [sine, cosine] = [Math.sin(footprint.heading), Math.cos(footprint.heading)];
  const [front, back] = spineEnds(footprint);
  const along = clamp((x - centre[0]) * sine + (z - centre[2]) * cosine, back, front);
  return [x - centre[0] - along * sine, z - centre[2] - along * cosine];
}

/** Whether the ends of one spine lie on opposite sides of the other's line. */
function straddles(body: Placed, other: Placed): boolean {
  const { heading } = other.footprint;
  const side =
    (body.centre[0] - other.centre[0]) * Math.cos(heading) - (body.centre[2] - other.centre[2]) * Math.sin(heading);
  const slant = Math.sin(body.footprint.heading - heading);
  const [front, back] = spineEnds(body.footprint);
  return (side + front * slant) * (side + back * slant) < 0;
}
