import { euler, node, rotate, type Footing, type Pose, type Poses } from './pose.ts';
import { signOf, type Side } from './rig.ts';
import { add, DEGREE, mirror, mix, ramp, range, sub, TURN, type V3 } from './vectors.ts';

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
  /** For a body that does not stand as it was modelled: where a left foot stands, and how. */
  stance?: Record<string, Footing>;
  /** Poses everything but the legs. `wave(beats, peak)` is a cosine that is 1 at phase `peak`. */
  body: (pose: Pose, wave: (beats: number, peak: number) => number) => unknown;
}

const POSES = 16;

/** Sixteen poses on the spot, in which a planted foot moves at a constant speed through its rest spot. */
export function gait(name: string, definition: Gait): Poses {
  const { metres = 0, degrees = 0, duty, landings, lift, toes, droop, stance, body } = definition;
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
      const { offset: aside = [0, 0, 0], turn: [, splay] = [0, 0, 0], knee } = stance?.[leg] ?? {};
      const flip = (v: V3): V3 => (side === 'L' ? v : mirror(v));
      const spot = pose.rest(`${leg}Foot.${side}`);
      const turned = rotate(add(spot, flip(aside)), euler(0, degrees * ahead));
      pose.foot(leg, side, {
        offset: add(sub(turned, spot), [0, height, metres * ahead]),
        turn: [droop * hang, degrees * ahead + splay * signOf(side), 0],
        curl: 0.7 * droop * hang,
        knee: knee && flip(knee),
      });
    }
  });
}
