import { RADIANS_PER_DEGREE, type Vec3 } from '../contracts/maths.ts';
import type { Alignment } from './alignment.ts';
import type { Cave, CaveWindow, Place, Wall } from './cave-schema.ts';

/** What a display may know of a CAVE: no tracker and no address. */
export interface Layout {
  eye: Cave['eye'];
  /** Where the room's origin is, in the scene that is running. */
  place: Place;
  walls: Wall[];
  windows: CaveWindow[];
  sound: { window: string; speakers: Vec3[] };
}

/** By `viewportKey`: alignments that take the place of the file's. */
export type Calibration = Record<string, Alignment>;

export const viewportKey = (window: string, index: number): string => `${window}/${index + 1}`;

/** `start` is where the scene's visitors start. */
export function layoutOf({ eye, anchor, places, walls, windows, sound }: Cave, scene: string, start: Place): Layout {
  const anchored = Object.hasOwn(places, scene) ? places[scene] : start;
  const origin = pointInScene(anchored, [-anchor[0], -anchor[1], -anchor[2]]);
  const place = { position: origin, headingDegrees: anchored.headingDegrees };
  return { eye, place, walls, windows, sound: { window: sound.window ?? windows[0].name, speakers: sound.speakers } };
}

/** Radians about +y, from the room's frame to the scene's. */
export const turnOf = ({ headingDegrees }: Place): number => headingDegrees * RADIANS_PER_DEGREE + Math.PI;

export function directionInScene(place: Place, [x, y, z]: Readonly<Vec3>): Vec3 {
  const [cos, sin] = [Math.cos(turnOf(place)), Math.sin(turnOf(place))];
  return [x * cos + z * sin, y, z * cos - x * sin];
}

export function pointInScene(place: Place, inRoom: Readonly<Vec3>): Vec3 {
  return directionInScene(place, inRoom).map((value, i) => value + place.position[i]) as Vec3;
}
