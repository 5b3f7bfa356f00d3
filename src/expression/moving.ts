import { vec3 } from 'gl-matrix';
import { lagShare, ramp, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Motion } from '../contracts/motion.ts';
import type { Obstacle } from '../contracts/requests.ts';
import type { Footprint } from '../world/blackboard.ts';
import { overlap, withinTouch, type Placed } from '../world/contact.ts';
import { slide, type Floor } from '../world/navigation.ts';
import type { Surroundings } from '../world/observer.ts';
import { findWall, type Solids, type Surface } from '../world/solids.ts';

/** The world as one body meets it. */
export interface Habitat extends Surroundings {
  id: string;
  /** Null for a tethered creature. */
  floor: Floor | null;
}

/** A body as something that others bump into. */
export interface Bulk {
  footprint: Footprint;
  /** Metres a second at which it is giving way. */
  shove: Vec3;
}

/** A move of the root within one step. */
export interface Move {
  shift: Vec3;
  turn: number;
  isAirborne?: boolean;
  /** Set if a visitor was in its way. */
  wasBarred?: boolean;
}

/** Metres of overlap at which a move into another body starts to be resisted, and is stopped. */
const PRESSURE = { felt: 0.01, firm: 0.1 };
/** In mid-air a nose or tail may sweep this much further into the room that a neighbour keeps, which is mostly air. */
const BRUSH = 0.2;
const ELBOW = 0.4;
/** It means to be clear in `seconds`, at no more than `speed`, and takes `lag` to get going. */
const SHOVE = { seconds: 0.25, speed: 0.6, lag: 0.1 };
const VISITOR: Footprint = { heading: 0, ahead: 0, behind: 0, radius: 0.25, givesWay: false };
const wall: Surface = { position: [0, 0, 0], normal: [0, 1, 0] };

/** Moves the root as far as other bodies, walls and the floor's edge allow, and leaves in `move` what it really did. */
export function moveRoot(
  motion: Motion,
  { footprint, shove }: Bulk,
  move: Move,
  avoid: readonly Obstacle[],
  noseHeight: number,
  habitat: Habitat,
  dt: number,
): void {
  const body = { centre: motion.position, footprint };
  const { floor } = habitat;
  if (floor) {
    const creatures = withinTouch(habitat.board, habitat.id, body);
    const visitors = avoid.filter((o) => o.isVisitor).map((o) => ({ centre: o.position, footprint: VISITOR }));
    const others = [...creatures, ...visitors];
    const give = move.isAirborne ? BRUSH : 0;
    const stepping = freedom(body, others, move.shift, 0, give);
    move.wasBarred = stepping < 1 && freedom(body, visitors, move.shift, 0, give) < 1;
    // A visitor is not solid, and to turn is often the way to get out of one.
    const turning = freedom(body, creatures, [0, 0, 0], move.turn, give);
    vec3.scale(move.shift, move.shift, stepping);
    move.turn *= turning;
    // Hemmed in, it sidles off until it has room to turn.
    const claimed = {
      centre: body.centre,
      footprint: { ...footprint, radius: footprint.radius + ELBOW * (1 - turning) },
    };

    const push: Vec3 = [0, 0, 0];
    if (footprint.givesWay) {
      for (const other of others) overlap(push, claimed, other, other.footprint.givesWay ? 0.5 : 1);
      pushOffWalls(push, body, noseHeight, habitat.solids);
    }
    const depth = vec3.length(push);
    vec3.scale(push, push, depth > PRESSURE.felt ? Math.min(1 / SHOVE.seconds, SHOVE.speed / depth) : 0);
    vec3.lerp(shove, shove, push, lagShare(dt, SHOVE.lag));
    if (vec3.length(shove) < 0.005) vec3.zero(shove);
    vec3.scaleAndAdd(move.shift, move.shift, shove, dt);
  }

  if (floor && vec3.length(move.shift) > 0) {
    const [x, , z] = slide(floor, motion.position, vec3.add(move.shift, motion.position, move.shift) as Vec3);
    vec3.set(move.shift, x - motion.position[0], 0, z - motion.position[2]);
    [motion.position[0], motion.position[2]] = [x, z];
  } else vec3.zero(move.shift);
  footprint.heading = motion.heading = wrapAngle(motion.heading + move.turn);
}

/** Shares of a jump at which its way is checked. */
const CHECKPOINTS = [0.15, 0.3, 0.45, 0.6, 0.8, 1];
/** Radians: a spin of more than this may as well go the other way round. */
const EITHER_WAY = 1.9;
const SIDESTEP = 0.8;

/**
 * The jump nearest to the one wanted that there is room for, so that it does not end against something in mid-air. To
 * get round, it may spin the other way or hop away from a neighbour.
 */
export function roomFor(wanted: Move, body: Placed, { id, board, floor }: Habitat): Move {
  if (!floor) return { shift: [0, 0, 0], turn: wanted.turn };
  const { centre, footprint } = body;
  const others = withinTouch(board, id, {
    centre,
    footprint: { ...footprint, ahead: footprint.ahead + vec3.length(wanted.shift) },
  });
  const away: Vec3 = [0, 0, 0];
  for (const other of others)
    vec3.add(away, away, vec3.normalize([0, 0, 0], [centre[0] - other.centre[0], 0, centre[2] - other.centre[2]]));
  const shifts = [wanted.shift, vec3.scale(away, vec3.normalize(away, away), SIDESTEP), vec3.create()];
  const turns =
    Math.abs(wanted.turn) > EITHER_WAY
      ? [wanted.turn, wanted.turn - 2 * Math.PI * Math.sign(wanted.turn)]
      : [wanted.turn];

  const options = shifts.flatMap((each) => {
    const [x, , z] = slide(floor, centre, vec3.add([0, 0, 0], centre, each) as Vec3);
    const part = (turn: number, share: number): Move => ({
      shift: [share * (x - centre[0]), 0, share * (z - centre[2])],
      turn: share * turn,
    });
    return turns.map((turn) => {
      const stopped = CHECKPOINTS.findIndex(
        (share) => freedom(body, others, part(turn, share).shift, share * turn, share < 1 ? BRUSH : 0) < 1,
      );
      return part(turn, stopped < 0 ? 1 : (CHECKPOINTS[stopped - 1] ?? 0));
    });
  });
  const shortfall = ({ turn }: Move): number => Math.abs(wrapAngle(wanted.turn - turn));
  return options.reduce((best, option) => (shortfall(option) < shortfall(best) - 0.1 ? option : best));
}

/** The share of a move that is allowed: all of it, unless it presses deeper into another body. */
function freedom(body: Placed, others: readonly Placed[], shift: Vec3, turn: number, give: number): number {
  if (others.length === 0) return 1;
  const centre = vec3.add([0, 0, 0], body.centre, shift) as Vec3;
  const moved = { centre, footprint: { ...body.footprint, heading: body.footprint.heading + turn } };
  let share = 1;
  for (const other of others) {
    const after = overlap([0, 0, 0], moved, other);
    if (after > overlap([0, 0, 0], body, other))
      share = Math.min(share, ramp(after - give, PRESSURE.firm, PRESSURE.felt));
  }
  return share;
}

/** The floor keeps the root from walls, but a long body's nose and tail reach further. */
function pushOffWalls(push: Vec3, { centre, footprint }: Placed, height: number, solids: Solids): void {
  const from: Vec3 = [centre[0], centre[1] + height, centre[2]];
  for (const [heading, reach] of [
    [footprint.heading, footprint.ahead],
    [footprint.heading + Math.PI, footprint.behind],
  ]) {
    if (reach === 0 || !findWall(wall, solids, from, heading, reach)) continue;
    const squareness = Math.abs(wall.normal[0] * Math.sin(heading) + wall.normal[2] * Math.cos(heading));
    const depth = (reach - vec3.distance(from, wall.position)) * squareness;
    push[0] += wall.normal[0] * depth;
    push[2] += wall.normal[2] * depth;
  }
}
