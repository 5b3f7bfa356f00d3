// Whether what an artist gave for a motion can do that motion's job.
import { RADIANS_PER_DEGREE } from '../contracts/maths.ts';
import type { PoseSet } from '../contracts/skeleton.ts';
import type { BodyDefinition } from '../expression/body-schema.ts';
import { measureGait } from '../expression/gait.ts';
import { compileRig } from '../expression/rig.ts';
import { measureSweep } from '../expression/sweep.ts';
import { asCycle } from './clips.ts';
import { bareOf, type Figure } from './figure.ts';

/** Metres in a cycle; 0 unless nearly every foot is lifted and slides back along the ground. */
export function strideOf(body: BodyDefinition, { rig: { skeleton, legs } }: Figure, set: PoseSet): number {
  if (set.poses.length < 4 || legs.length === 0) return 0;
  const rig = compileRig(bareOf(body), skeleton, [{ ...asCycle(set, skeleton), repeats: true }], () => undefined);
  const { stride, footfalls } = measureGait(rig, 0, 1);
  const stepping = footfalls.filter(({ stance, lift }, i) => stance > 0.1 && lift > 0.02 * legs[i].length);
  return stepping.length >= 0.75 * legs.length && stride > 0.3 * legs[0].length ? stride : 0;
}

export const isGait = (body: BodyDefinition, figure: Figure, set: PoseSet): boolean =>
  figure.rig.legs.length > 0 ? strideOf(body, figure, set) > 0 : set.poses.length >= 4;

const GAZE_AXES = { Gaze: 'turn', HeadTurn: 'turn', GazePitch: 'pitch' } as const;

/** Why a node cannot be the motion of its name, and the way to mend it; or nothing if it can. */
export function faultAsMotion(body: BodyDefinition, figure: Figure, node: PoseSet): [string, string] | undefined {
  const { name } = node;
  if (name === 'Walk' || name === 'Trot')
    return isGait(body, figure, node)
      ? undefined
      : ['takes no steps', 'Make it one looping action, in which each foot lifts, lands and slides back.'];
  if (!Object.hasOwn(GAZE_AXES, name)) return undefined;
  const { skeleton, head } = figure.rig;
  const axis = GAZE_AXES[name as keyof typeof GAZE_AXES];
  const rig = compileRig({ ...bareOf(body), additive: [name] }, skeleton, [node], () => undefined);
  const [first, last] = measureSweep(rig, 0, head, axis).angles;
  if (Math.abs(last - first) > RADIANS_PER_DEGREE) return undefined;
  const [from, to] = axis === 'turn' ? ['left', 'right'] : ['down', 'up'];
  return [
    `does not turn the bone "${skeleton.names[head]}"`,
    `Make two actions of one frame: ${name}@0 that looks ${from}, and ${name}@1 that looks ${to}.`,
  ];
}
