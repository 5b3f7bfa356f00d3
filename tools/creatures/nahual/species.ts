import type { Species } from '../../sculpt/build.ts';
import { eyeballs, lidPoses, lids } from '../eyes.ts';
import { facePoses } from '../face-poses.ts';
import { INKS } from '../folk-paint.ts';
import { jawShare, tongue } from '../mouth.ts';
import { field, headShare, skin, uncutHead } from './body.ts';
import { GAITS } from './gaits.ts';
import { GESTURES } from './gestures.ts';
import { MANNERS } from './manners.ts';
import { ornaments } from './ornaments.ts';
import { fromHead, paintBody } from './paint.ts';
import { ADDITIVE_POSES, BASE_POSES } from './poses.ts';
import { BONES, CREST, EYE, MOUTH, SKULL } from './skeleton.ts';

export const nahual: Species = {
  name: 'nahual',
  bones: BONES,
  legs: ['Leg'],
  poses: {
    ...BASE_POSES,
    ...GAITS,
    ...GESTURES,
    ...ADDITIVE_POSES,
    ...MANNERS,
    ...facePoses('Neck2', Object.keys(CREST)),
    ...lidPoses(EYE),
  },
  body: {
    field,
    low: [0, -0.02, -0.85],
    high: [0.42, 1.62, 0.3],
    triangles: 7500,
    care: (p) => 1 + 1.5 * headShare(p),
    crease: (p) => jawShare(MOUTH, p) * headShare(p),
    detail: (p) => (fromHead(p) < 0 && uncutHead(p) > -0.015 ? 2 : 1),
    skin,
    paint: paintBody,
  },
  shells: [...ornaments(), ...lids(EYE), ...tongue(MOUTH, SKULL[2] + 0.172, 0.03)],
  inks: INKS,
  paints: ['#ffa412', '#fff3cf', '#10bfc4'],
  eyes: eyeballs(EYE),
};
