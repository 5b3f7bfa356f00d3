import { euler, node, rotate, type Pose, type Poses } from './pose.ts';
import type { Side } from './rig.ts';
import { add, DEGREE, mix, ramp, range, sub, TURN } from './vectors.ts';

export interface Gait {
  /** Metres forward and degrees to the left in one cycle. */
  metres?: number;
  degrees?: number;
  /** The share of a cycle that a foot is down. In sixteenths, so that it lands and lifts on a stored pose. */
  duty: number;
  /** When each foot lands, also in sixteenths. */
  landings: [leg: string, side: Side, phase: number][];
  /** How far the toes clear the floor in mid-swing. */
  lift: number;
  /** Metres from the ankle forward to the tips of the toes. */
  toes: number;
  /** Degrees that a foot hangs in mid-swing. */
  droop: number;
  /** Poses everything but the legs. `wave(beats, peak)` is a cosine that is 1 at phase `peak`. */
  body: (pose: Pose, wave: (beats: number, peak: number) => number) => unknown;
}

const POSES = 16;

/** Sixteen poses on the spot, in which a planted foot moves at a constant speed through its rest spot. */
export function gait(name: string, { metres = 0, degrees = 0, duty, landings, lift, toes, droop, body }: Gait): Poses {
  const phases = range(POSES).map((index) => index / POSES);
  return node(name, phases, (pose, phase) => {
    body(pose, (beats, peak) => Math.cos(TURN * beats * (phase - peak)));
    for (const [leg, side, landing] of landings) {
      const since = (phase - landing + 1) % 1;
      const swing = Math.max(0, (since - duty) / (1 - duty));
      // A foot in the air carries on backwards a little, and overshoots before it lands, so its speed never jumps.
      const ahead = duty / 2 - since + mix(swing, ramp(swing, 0, 1), 0.8);
      const hang = Math.sin(Math.PI * swing) * (1.25 - 1.2 * swing);
      const height = lift * Math.sin(Math.PI * swing) + toes * Math.sin(droop * hang * DEGREE);
      const spot = pose.rest(`${leg}Foot.${side}`);
      const offset = add(sub(rotate(spot, euler(0, degrees * ahead)), spot), [0, height, metres * ahead]);
      pose.foot(leg, side, { offset, turn: [droop * hang, degrees * ahead, 0], curl: 0.7 * droop * hang });
    }
  });
}
