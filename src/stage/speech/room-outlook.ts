import { Vector3 } from 'three';
import { UNIT_SQUARE } from '../../cave/homography.ts';
import { pointOnWall, seenOnWall, type WallFrame } from '../../cave/projection.ts';
import { clamp, wrapAngle, type Vec3 } from '../../contracts/maths.ts';
import { anglesOf, roundOutlook, type Outlook } from './outlook.ts';

/** Radians. Letters of 2° are 5 cm high on a wall 1.5 m away. */
const EM = 0.035;
/** Radians: about half the width of a wide bubble. */
const SPREAD = 0.25;
/** A card that stood straight under the eye would spin as the head moved. */
const STEEPEST = 1.25;

/** The heights at which the edges of outlines, given from the eye, cross a bearing. */
function crossings(outlines: readonly Vector3[][], bearing: number): number[] {
  const [sine, cosine] = [Math.sin(bearing), Math.cos(bearing)];
  const aside = ({ x, z }: Vector3): number => x * cosine + z * sine;
  return outlines.flatMap((corners) =>
    corners.flatMap((from, i) => {
      const to = corners[(i + 1) % corners.length];
      if (aside(from) < 0 === aside(to) < 0) return [];
      const { x, y, z } = from.clone().lerp(to, aside(from) / (aside(from) - aside(to)));
      const along = x * sine - z * cosine;
      return along > 0 ? [Math.atan2(y, along)] : [];
    }),
  );
}

/**
 * All the walls of a CAVE as one field round the head, as high as they are near the `speakers`. It does not depend on
 * who draws it, so a bubble is in one place and crosses a seam as any other thing does. All is in the scene.
 */
export function roomOutlook(head: Vec3, walls: readonly WallFrame[], speakers: readonly Vec3[]): Outlook {
  const fromHead = (point: Vec3): Vector3 => new Vector3(...point).sub(new Vector3(...head));
  const outlineOf = (wall: WallFrame): Vector3[] => UNIT_SQUARE.map((corner) => fromHead(pointOnWall(wall, corner)));
  const standing = walls.filter(({ normal }) => Math.abs(normal[1]) < Math.SQRT1_2);
  const outlines = standing.map(outlineOf);
  const facing = standing.reduce((sum, { normal }) => sum.sub(new Vector3(...normal)), new Vector3());
  const [ahead] = anglesOf(facing.lengthSq() > 1e-6 ? facing : new Vector3(0, 0, -1));
  const bearingOf = (direction: Vector3): number => wrapAngle(anglesOf(direction)[0] - ahead);

  const isRound = standing.length === 0 || crossings(outlines, ahead + Math.PI).length > 0;
  const bearings = isRound ? [-2 * Math.PI, 2 * Math.PI] : outlines.flat().map(bearingOf);
  // Lines of equal bearing close in above and below the horizon, so a card there spans more of them.
  const steepest = Math.max(...speakers.map((place) => Math.abs(anglesOf(fromHead(place))[1])));
  const margin = EM / 2 + SPREAD * (1 / Math.cos(Math.min(STEEPEST, steepest + SPREAD)) - 1);
  const [left, right] = [Math.min(...bearings) + margin, Math.max(...bearings) - margin];

  const isCovered = (up: number): boolean =>
    walls.some((wall) => seenOnWall(wall, head, [head[0], head[1] + up, head[2]])?.every((at) => at >= 0 && at <= 1));
  const [hasFloor, hasCeiling, all] = [isCovered(-1), isCovered(1), walls.map(outlineOf)];
  let [bottom, top] = [-STEEPEST, STEEPEST];
  for (const speaker of speakers)
    // A bubble may have to go beside its speaker.
    for (let aside = -3; aside <= 3; aside++) {
      const heights = crossings(all, ahead + clamp(bearingOf(fromHead(speaker)) + aside * SPREAD, left, right));
      if (heights.length === 0) continue;
      if (!hasFloor) bottom = Math.max(bottom, Math.min(...heights) + EM);
      if (!hasCeiling) top = Math.min(top, Math.max(...heights) - EM);
    }
  const [halfWidth, halfHeight] = [(right - left) / 2, (top - bottom) / 2];
  return roundOutlook(
    new Vector3(...head),
    ahead,
    { x: left + halfWidth, y: bottom + halfHeight, halfWidth, halfHeight },
    EM,
  );
}
