import { floorDistance, type Vec3 } from '../contracts/maths.ts';
import type { Intent, Obstacle, Self } from '../contracts/requests.ts';
import type { Character } from './characters.ts';

const WITHIN_METRES = 4;
/** Seconds for which something out of sight is taken to be where it was. */
const TRUSTED = { body: 2, thing: 60 };
/** Metres to keep from a body, and further from whatever it dislikes. */
const BODY = 0.4;
const WIDE_BERTH = 1;

/** What it believes is in its way. */
export function obstaclesAmong(
  characters: readonly Character[],
  { travel }: Intent,
  self: Self,
  time: number,
): Obstacle[] {
  return characters.flatMap(({ kind, isPlaced, lastSeen, position, centre, radius, regard }): Obstacle[] => {
    const isFresh = time - lastSeen <= (kind === 'thing' ? TRUSTED.thing : TRUSTED.body);
    if (!isPlaced || !isFresh || floorDistance(self.position, centre) > WITHIN_METRES) return [];
    const berth = regard[0] < 0 ? WIDE_BERTH : 0;
    if (kind === 'visitor') return [{ position: [...centre], radius: BODY + berth, isVisitor: true }];
    if (kind === 'thing') {
      const isUnderfoot = radius > 0 && position[1] - self.position[1] < 3 * radius;
      const isItsGoal = travel !== null && floorDistance(travel.to, centre) < 3 * radius;
      return isUnderfoot && !isItsGoal ? [{ position: [...centre], radius: radius + berth, isVisitor: false }] : [];
    }
    // A creature's tail is about as far behind its middle as its head is ahead.
    const tail: Vec3 = [2 * centre[0] - position[0], centre[1], 2 * centre[2] - position[2]];
    return [position, centre, tail].map((point) => ({
      position: [...point],
      radius: BODY,
      isVisitor: false,
    }));
  });
}
