import { Box3, Vector3 } from 'three';
import { UNIT_SQUARE } from '../../../cave/homography.ts';
import type { Layout } from '../../../cave/layout.ts';
import { pointOnWall, wallFrame, type WallFrame } from '../../../cave/projection.ts';

const USUAL_EYE_HEIGHT = 1.6;

/** A layout's measures, in the room's frame. */
export interface RoomShape {
  walls: { name: string; frame: WallFrame; corners: Vector3[] }[];
  floorY: number;
  /** Round the walls, the fixed point and the floor under it. */
  bounds: Box3;
}

/** `groundY` is the height of the scene's ground, in the scene. An imported room may have its origin off the floor. */
export function shapeOf({ walls, eye, place }: Layout, groundY: number): RoomShape {
  const shaped = walls.map((wall) => {
    const frame = wallFrame(wall);
    return { name: wall.name, frame, corners: UNIT_SQUARE.map((at) => new Vector3(...pointOnWall(frame, at))) };
  });
  const rest = new Vector3(...eye.rest);
  const bounds = new Box3().setFromPoints([rest, ...shaped.flatMap(({ corners }) => corners)]);
  const ground = groundY - place.position[1];
  const isLikely = Math.abs(rest.y - ground - USUAL_EYE_HEIGHT) < 1;
  bounds.min.y = Math.min(bounds.min.y, isLikely ? ground : rest.y - USUAL_EYE_HEIGHT);
  return { walls: shaped, floorY: bounds.min.y, bounds };
}
