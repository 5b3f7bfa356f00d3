import { centred, eitherWay, fromRest, type Poses } from '../sculpt/pose.ts';

const THREE = [0, 0.5, 1];

/** The nodes that any head with eyes, ears, a crest and a jaw can share. `neck` is the bone under the head. */
export function facePoses(neck: string, crest: string[]): Poses {
  return {
    ...centred('HeadTurn', THREE, (pose, left) => pose.turn(neck, 0, 12 * left).turn('Head', 0, 18 * left)),
    ...centred('EyesTurn', THREE, (pose, left) => pose.turn(['Eye.L', 'Eye.R'], 0, 25 * left)),
    ...centred('EyesPitch', THREE, (pose, down) => pose.turn(['Eye.L', 'Eye.R'], 20 * down)),
    ...eitherWay('HeadTilt', (pose, way) => pose.turn(neck, 0, 0, 7 * way).turn('Head', 0, 0, 17 * way)),
    ...eitherWay('Ears', (pose, way) => (way > 0 ? pose.pair('Ear', 4, -14, 17) : pose.pair('Ear', -20, 52, -26))),
    ...fromRest('EarFlickL', (pose) => pose.turn('Ear.L', -18, 30, -10)),
    ...fromRest('EarFlickR', (pose) => pose.turn('Ear.R', -18, -30, 10)),
    ...eitherWay('Crest', (pose, way) => {
      for (const bone of crest)
        pose.turn(bone, way > 0 ? 22 : -30).swell(bone, way > 0 ? [1.18, 1.18, 1.18] : [0.9, 0.9, 0.9]);
    }),
    ...eitherWay('CrestSway', (pose, way) => pose.turn(crest, 0, 9 * way, 16 * way)),
    ...fromRest('Jaw', (pose) => pose.turn('Jaw', 27).turn('Tongue', -7).slide('Tongue', [0, 0.003, 0.018])),
  };
}
