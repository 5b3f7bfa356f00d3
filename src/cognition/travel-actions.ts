import { z } from 'zod';
import { clamp, floorDistance, headingTo, lerp, pointFrom, type Vec3 } from '../contracts/maths.ts';
import { draw } from '../contracts/random.ts';
import type { Self } from '../contracts/requests.ts';
import { nonNegative, positive, span } from '../contracts/schema-parts.ts';
import { slide } from '../world/navigation.ts';
import { defineAction, isDue, TRAVEL } from './action.ts';
import type { Character } from './characters.ts';

const metresPerSecond = positive.max(50);
export const speed = z
  .union([metresPerSecond, z.tuple([metresPerSecond, metresPerSecond])])
  .default(0.6)
  .describe('Metres a second, or two: when barely decided, and when wholly.');

export function speedAt(definition: number | [number, number], decidedness: number): number {
  return typeof definition === 'number' ? definition : lerp(...definition, decidedness);
}

/** A head or a thing in the air is over whichever floor is nearest to the creature's own. */
export function floorUnder({ centre: [x, y, z] }: Character, { position }: Self): Vec3 {
  return [x, clamp(position[1], y - 2, y), z];
}

export const approach = defineAction(
  z
    .strictObject({ within: nonNegative.default(1).describe('Metres from it at which to stop.'), speed })
    .describe('Goes to its target.'),
  (definition) => ({
    claims: [TRAVEL],
    needsTarget: true,
    update(intent, _memory, { target, decidedness, self }) {
      if (!target) return;
      const to = floorUnder(target, self);
      intent.travel = { to, short: definition.within, speed: speedAt(definition.speed, decidedness), backwards: false };
    },
  }),
);

/** Radians from straight away. Those nearer it come first, and win ties. */
const ESCAPES = [0, 0.6, -0.6, 1.2, -1.2, 1.7, -1.7];
const RETHINK_SECONDS = 1.2;

export const retreat = defineAction(
  z
    .strictObject({
      to: positive.default(3).describe('Metres from it at which to stop.'),
      speed,
      backwards: z.boolean().default(false).describe('Whether it backs off, still facing its target.'),
    })
    .describe('Gets away from its target.'),
  (definition) => ({
    claims: [TRAVEL],
    needsTarget: true,
    update(intent, memory, { target, decidedness, self, floor, dt }) {
      if (!target || !floor) return;
      if (isDue(memory, dt)) {
        const away = headingTo(target.centre, self.position);
        const gap = floorDistance(target.centre, self.position);
        const safety = (point: Readonly<Vec3>): number => Math.min(definition.to, floorDistance(target.centre, point));
        const refuges = ESCAPES.map((turn) =>
          slide(floor, self.position, pointFrom(self.position, away + turn, Math.max(1, definition.to - gap))),
        );
        const best = refuges.reduce((a, b) => (safety(b) > safety(a) + 0.15 ? b : a));
        // Cornered, or far enough off, it stands its ground.
        if (safety(best) > gap + 0.25) memory.point = best;
        else delete memory.point;
        memory.wait = RETHINK_SECONDS;
      }
      if (!memory.point) return;
      intent.travel = {
        to: [...memory.point],
        short: 0,
        speed: speedAt(definition.speed, decidedness),
        backwards: definition.backwards,
      };
    },
  }),
);

const WANDER_TRIES = 3;

export const wander = defineAction(
  z
    .strictObject({
      metres: positive.default(3).describe('How far it goes at a time.'),
      every: span.default([6, 10]),
      speed,
    })
    .describe('Strolls from spot to spot.'),
  (definition) => ({
    claims: [TRAVEL],
    needsTarget: false,
    update(intent, memory, { decidedness, self, floor, random, dt }) {
      if (!floor) return;
      if (isDue(memory, dt)) {
        // Of a few ways it takes the most open, which keeps it from hugging walls.
        const ways = Array.from({ length: WANDER_TRIES }, () => self.heading + draw(random, -2.4, 2.4));
        const ends = ways.map((way) =>
          slide(floor, self.position, pointFrom(self.position, way, definition.metres + 1)),
        );
        memory.point = ends.reduce((a, b) =>
          floorDistance(self.position, b) > floorDistance(self.position, a) + 0.1 ? b : a,
        );
        memory.wait = draw(random, ...definition.every);
      }
      if (memory.point)
        intent.travel = {
          to: [...memory.point],
          short: 1,
          speed: speedAt(definition.speed, decidedness),
          backwards: false,
        };
    },
  }),
);
