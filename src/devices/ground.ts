import { Box3, DoubleSide, Line3, Ray, Vector3, type Mesh } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { solidTriangles } from './solid-triangles.ts';

/** The visitor is a capsule that floats a step's height over the floor. */
const BODY_RADIUS = 0.25;
const BODY_HEIGHT = 1.7;
const STEP_HEIGHT = 0.3;
/** The upward part of the normal of the steepest floor: 40°. */
const LEVEL_ENOUGH = 0.766;
/** Short enough that no move carries the capsule's axis through a wall. */
const LONGEST_MOVE = 0.1;
const WALLS_AT_ONCE = 4;
/** Left between a wall and a body that was pushed out of it, so that rounding does not put it back in. */
const SKIN = 1e-3;

export interface Hit {
  point: Vector3;
  /** Gentle enough to stand on, and met from above. */
  level: boolean;
}

const _ray = new Ray();
const _axis = new Line3();
const _bounds = new Box3();
const _onWall = new Vector3();
const _onAxis = new Vector3();
const _next = new Vector3();
const _away = new Vector3();

/** The scenery as a visitor's feet and body meet it. All points are in world space. */
export class Ground {
  readonly #bvh: MeshBVH;

  /** A page has the scenery's meshes, and the host has their tree already. */
  constructor(solids: readonly Mesh[] | MeshBVH) {
    this.#bvh = solids instanceof MeshBVH ? solids : new MeshBVH(solidTriangles(solids));
  }

  /** The first surface on the way from one point to another. */
  cast(from: Vector3, to: Vector3): Hit | null {
    _ray.origin.copy(from);
    _ray.direction.subVectors(to, from).normalize();
    const hit = this.#bvh.raycastFirst(_ray, DoubleSide, 0, from.distanceTo(to));
    if (!hit?.face) return null;
    return { point: hit.point, level: to.y < from.y && Math.abs(hit.face.normal.y) >= LEVEL_ENOUGH };
  }

  /** The height of the floor within a step of `feet`, or null where there is none. */
  floorAt(feet: Vector3): number | null {
    const hit = this.cast(feet.clone().setY(feet.y + STEP_HEIGHT), feet.clone().setY(feet.y - STEP_HEIGHT));
    return hit?.level ? hit.point.y : null;
  }

  hasRoomAt(feet: Vector3): boolean {
    return this.#awayFromWall(feet) === null;
  }

  /** Moves `feet` by up to (dx, dz): along walls, up and down steps, and never off an edge. */
  walk(feet: Vector3, dx: number, dz: number): void {
    const moves = Math.ceil(Math.hypot(dx, dz) / LONGEST_MOVE);
    for (let move = 0; move < moves; move++) {
      if (this.#tryMove(feet, dx / moves, dz / moves)) continue;
      if (!this.#tryMove(feet, dx / moves, 0) && !this.#tryMove(feet, 0, dz / moves)) return;
    }
  }

  #tryMove(feet: Vector3, dx: number, dz: number): boolean {
    if (dx === 0 && dz === 0) return false;
    _next.set(feet.x + dx, feet.y, feet.z + dz);
    this.#pushOutOfWalls(_next);
    // Still caught after the push means a gap too narrow, which only someone already caught may move in.
    if (!this.hasRoomAt(_next) && this.hasRoomAt(feet)) return false;
    const floor = this.floorAt(_next);
    // Someone who was put down beyond the floor may walk back to it.
    if (floor === null && this.floorAt(feet) !== null) return false;
    feet.copy(_next).setY(floor ?? feet.y);
    return true;
  }

  /** The nearest wall goes first: its other triangles would push sideways with their edges. */
  #pushOutOfWalls(feet: Vector3): void {
    for (let walls = 0; walls < WALLS_AT_ONCE; walls++) {
      const away = this.#awayFromWall(feet);
      if (!away) return;
      const clearance = Math.sqrt(BODY_RADIUS ** 2 - away.y ** 2) + SKIN;
      feet.add(away.setY(0).setLength(clearance - away.length()));
    }
  }

  /** From the nearest point of the scenery to the body's axis, or null if nothing touches the body. */
  #awayFromWall(feet: Vector3): Vector3 | null {
    _axis.start.copy(feet).setY(feet.y + STEP_HEIGHT + BODY_RADIUS);
    _axis.end.copy(feet).setY(feet.y + BODY_HEIGHT - BODY_RADIUS);
    _bounds.set(_axis.start, _axis.end).expandByScalar(BODY_RADIUS);
    let least = BODY_RADIUS;
    this.#bvh.shapecast({
      intersectsBounds: (box) => box.intersectsBox(_bounds),
      intersectsTriangle: (triangle) => {
        const distance = triangle.closestPointToSegment(_axis, _onWall, _onAxis);
        if (distance >= least) return;
        least = distance;
        _away.subVectors(_onAxis, _onWall);
      },
    });
    return least < BODY_RADIUS ? _away : null;
  }
}
