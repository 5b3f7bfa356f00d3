import type { Species } from '../../sculpt/build.ts';
import { eyeballs, lidPoses, lids } from '../eyes.ts';
import { facePoses } from '../face-poses.ts';
import { INKS } from '../folk-paint.ts';
import { jawShare, tongue } from '../mouth.ts';
import { field, headShare, skin, uncutHead } from './body.ts';
import { GAITS } from './gaits.ts';
import { ornaments } from './ornaments.ts';
import { fromHead, paintBody } from './paint.ts';
import { ADDITIVE_POSES, BASE_POSES } from './poses.ts';
import { BONES, CREST, EYE, LEGS, MOUTH, SKULL } from './skeleton.ts';
import { STALKER } from './stalker.ts';

export const alebrije: Species = {
  name: 'alebrije',
  bones: BONES,
  legs: Object.keys(LEGS),
  poses: { ...BASE_POSES, ...GAITS, ...ADDITIVE_POSES, ...facePoses('Neck3', Object.keys(CREST)), ...lidPoses(EYE) },
  libraries: { stalker: STALKER },
  body: {
    field,
    low: [0, -0.02, -1.03],
    high: [0.32, 1.14, 0.8],
    triangles: 5660,
    care: (p) => 1 + 1.5 * headShare(p),
    crease: (p) => jawShare(MOUTH, p) * headShare(p),
    detail: (p) => (fromHead(p) < 0 && uncutHead(p) > -0.015 ? 2 : 1),
    skin,
    paint: paintBody,
  },
  shells: [...ornaments(), ...lids(EYE), ...tongue(MOUTH, SKULL[2] + 0.215, 0.042)],
  inks: INKS,
  paints: ['#0fc0c8', '#fff0a8', '#f5218b'],
  eyes: eyeballs(EYE),
};
