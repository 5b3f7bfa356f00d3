import { vec3 } from 'gl-matrix';
import { lerp, ramp, wrapAngle, type Vec3 } from '../../contracts/maths.ts';
import type { Figure } from '../../contracts/snapshot.ts';
import type { Moment } from '../playback.ts';

/** Metres over the floor from the viewer's head: nearer than the first a figure is gone, and beyond the second whole. */
const TOO_NEAR = [0.55, 0.95];

/** Whose eyes a picture is for. */
export interface Viewer {
  /** Their own figure is not drawn. */
  id: string | null | undefined;
  /** In the scene. */
  head: { x: number; z: number };
}

export interface SeenFigure {
  id: string;
  figure: Figure;
  /** From 0 to 1. */
  opacity: number;
}

const mixPoint = (from: Vec3, to: Vec3, u: number): Vec3 => vec3.lerp([0, 0, 0], from, to, u) as Vec3;
const mixAngle = (from: number, to: number, u: number): number => from + wrapAngle(to - from) * u;

function mixFigure(from: Figure, to: Figure, u: number): Figure {
  // It was put somewhere else, and did not pass through what lies between.
  if (to.presence < from.presence || to.seat !== from.seat) return from;
  return {
    seat: to.seat,
    presence: lerp(from.presence, to.presence, u),
    position: mixPoint(from.position, to.position, u),
    height: lerp(from.height, to.height, u),
    stature: lerp(from.stature, to.stature, u),
    heading: mixAngle(from.heading, to.heading, u),
    look: mixAngle(from.look, to.look, u),
    speed: lerp(from.speed, to.speed, u),
    ahead: lerp(from.ahead, to.ahead, u),
    phase: from.phase + ((to.phase - from.phase + 1) % 1) * u,
    feet: from.feet.map(({ position, heading, air }, side) => ({
      position: mixPoint(position, to.feet[side].position, u),
      heading: mixAngle(heading, to.feet[side].heading, u),
      air: lerp(air, to.feet[side].air, u),
    })),
    hands: from.hands.map(({ position, share }, side) => ({
      position: mixPoint(position, to.hands[side].position, u),
      share: lerp(share, to.hands[side].share, u),
    })),
  };
}

/** Everyone but the viewer, at one instant. */
export function figuresAt({ from, to, u }: Pick<Moment, 'from' | 'to' | 'u'>, viewer: Viewer): SeenFigure[] {
  return from.visitors.flatMap(({ id, figure: earlier }) => {
    if (id === viewer.id || !earlier) return [];
    const figure = mixFigure(earlier, to.visitors.find((later) => later.id === id)?.figure ?? earlier, u);
    const metres = Math.hypot(figure.position[0] - viewer.head.x, figure.position[2] - viewer.head.z);
    return [{ id, figure, opacity: figure.presence * ramp(metres, TOO_NEAR[0], TOO_NEAR[1]) }];
  });
}
