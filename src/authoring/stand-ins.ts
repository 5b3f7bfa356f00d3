// The poses that a mind needs, as they are made for a body whose artist did not draw them.
import { lerp } from '../contracts/maths.ts';
import type { Figure } from './figure.ts';
import {
  byBuild,
  finish,
  gaze,
  gazePitch,
  give,
  lie,
  mouthTo,
  posture,
  reach,
  sit,
  spread,
  stoop,
  sway,
  wag,
} from './postures.ts';
import type { Puppet } from './puppet.ts';

export interface Recipe {
  weights: readonly number[];
  /** Whether it is added on top of what plays, on a body that stands. */
  additive: boolean;
  /** The weight at which it is just the stance, if there is one. */
  restsAt?: number;
  /** The part without which it shows nothing. */
  needs?: string;
  draw(puppet: Puppet, weight: number, figure: Figure): unknown;
}

type Draw = Recipe['draw'];
const still = (draw: Draw): Recipe => ({ weights: [0], additive: false, draw });
const ranging = (draw: Draw): Recipe => ({ weights: [0, 1], additive: false, draw });
const fromRest = (draw: Draw, needs?: string): Recipe => ({ weights: [0, 1], additive: true, restsAt: 0, needs, draw });
const eitherWay = (draw: Draw, needs?: string): Recipe => ({ ...fromRest(draw, needs), weights: [-1, 0, 1] });
/** From 1 at weight 0, which is left or down, to −1 at weight 1. */
const centred = (draw: Draw, needs?: string): Recipe => ({
  weights: [0, 0.25, 0.5, 0.75, 1],
  additive: true,
  restsAt: 0.5,
  needs,
  draw: (puppet, weight, figure) => draw(puppet, 1 - 2 * weight, figure),
});

const rightArm = (figure: Figure): number[] => figure.arms.filter((arm) => figure.sideOf(arm) < 0);
const flick = (side: number): Recipe =>
  fromRest(
    (p, _, f) =>
      p.pair(
        f.ears.filter((ear) => f.sideOf(ear) === side),
        -22,
        25,
        -14,
      ),
    'ears',
  );
const tipOf = ({ tail }: Figure): number[] => tail.slice(Math.ceil(tail.length / 2));

export const RECIPES: Record<string, Recipe> = {
  Gaze: centred(gaze),
  GazePitch: centred(gazePitch),
  HeadTurn: centred((p, left, { neck, build }) => p.aim(0, (neck.length > 0 || build === 'biped' ? 25 : 8) * left)),
  EyesTurn: centred((p, left, { eyes }) => eyes.map((eye) => p.bend(eye, 0, 22 * left)), 'eye bones'),
  EyesPitch: centred((p, down, { eyes }) => p.pair(eyes, 16 * down), 'eye bones'),
  Startle: {
    ...ranging((p, _, f) =>
      finish(
        spread(posture(p, [0.2, -0.22, -12, -10, -20, -8]), 1)
          .pair(f.arms, -45)
          .show('surprised', 1),
        45,
      ),
    ),
    restsAt: 0,
  },
  Eat: ranging((p, chew, f) =>
    finish(mouthTo(p, 0.1 + 0.05 * chew + (f.build === 'biped' ? 0.2 * p.mouth[1] : 0), stoop)),
  ),
  Reach: ranging(reach),
  Sit: still(sit),
  Lie: still((p, _, figure) => lie(p, 0, figure)),
  Sleep: still((p, _, figure) => lie(p, 1, figure)),
  Threaten: still((p) => finish(spread(posture(p, [0.08, 0.14, 5, 12, 22, 4]), 1.3).show('angry', 1), 45)),
  PlayBow: still((p, _, f) => {
    const level = [0, -0.12, 22, 0, -16, -8];
    const bow = byBuild(f, {
      quadruped: level,
      flier: level,
      biped: [0.25, -0.12, 24, 6, -20, -6],
      serpent: [0, 0, 0, 55, -20, -8],
    });
    finish(spread(posture(p, bow, 12), 0.6), 15);
  }),
  Stretch: still((p, _, f) =>
    finish(spread(posture(p, [0.12, 0.2, -6, -16, 6, -34]), 0.9).pair(f.arms, -20, 0, 115), 18),
  ),
  Lean: {
    ...eitherWay((p, right, f) =>
      finish(
        p
          .shift(-0.12 * right, 0, 0)
          .tip(0, 0, 8 * right * sway(f))
          .aim(-6, -10 * right, 24 * right),
      ),
    ),
    additive: false,
  },

  Breath: fromRest((p, _, f) =>
    spread(posture(p, [-0.012, 0, -0.4, f.build === 'biped' ? -2.5 : -1.2, -1.5, 0]), 0.08).plant(),
  ),
  Sway: eitherWay((p, right, f) =>
    p
      .shift(-0.05 * right * give(f), 0, 0)
      .tip(0, 0, 3 * right)
      .aim(0, 0, f.neck.length > 0 ? 0 : 3 * right)
      .plant(),
  ),
  Bend: eitherWay((p, right, f) =>
    f.build === 'flier'
      ? p.tip(0, 0, 22 * right)
      : p
          .tip(0, 8 * right)
          .bend(f.spine, 0, -20 * right)
          .bend(f.tail, 0, 25 * right)
          .plant(),
  ),
  HeadTilt: eitherWay((p, right, f) => p.aim(0, 0, (f.neck.length > 0 ? 22 : 12) * right)),
  Sniff: fromRest((p) => finish(stoop(p, 0.45))),
  Cower: fromRest((p, _, f) =>
    finish(spread(posture(p, [0.26, -0.1, -3, f.build === 'biped' ? 16 : 6, 16, 8]), -0.6).pair(f.arms, -35), -30),
  ),
  Alert: fromRest((p) => finish(spread(posture(p, [-0.02, 0.05, -2, -4, -10, 0]), 0.15), 18)),
  Joy: fromRest((p) => finish(spread(posture(p, [0, 0, -1, -7, -5, -7], 6), 0.45).show('happy', 1), 32)),
  Droop: fromRest((p) => finish(spread(posture(p, [0.07, 0, 2, 3, 26, 17]), -0.5).show('sad', 0.6), -22)),
  Bristle: fromRest((p) => finish(spread(posture(p, [0, 0.04, -5, 16, 8, 10]), 0.6), 38)),
  TailSwing: eitherWay(wag),
  TailTip: eitherWay((p, right, f) => p.bend(tipOf(f), 0, 40 * right), 'long tail'),
  TailLift: eitherWay((p, way, f) => p.bend(f.tail.slice(0, 3), 30 * way).clear(), 'tail'),
  Wings: eitherWay((p, by) => spread(p, by).clear(), 'wings or arms'),
  Crest: eitherWay((p, way, { crest }) => p.pair(crest, 14 * way), 'crest'),
  CrestSway: eitherWay((p, right, { crest }) => crest.map((bone) => p.bend(bone, 0, 0, 16 * right)), 'crest'),
  Ears: eitherWay((p, way, { ears }) => (way > 0 ? p.pair(ears, 12, 0, 8) : p.pair(ears, -38, 0, -22)), 'ears'),
  EarFlickL: flick(1),
  EarFlickR: flick(-1),
  Lids: eitherWay(
    (p, way, { lids }) => (way > 0 ? p.pair(lids, 55).show('blink', 1) : p.pair(lids, -12).show('surprised', 1)),
    'eyelids',
  ),
  Frown: eitherWay((p, way) => p.show(way > 0 ? 'angry' : 'sad', 1), 'shape keys for a frown'),
  // With no jaw, a lift of the head still shows who is calling.
  Jaw: fromRest((p, _, { jaw, shapes }) => (jaw >= 0 || shapes.mouth ? p.bend(jaw, 22).show('mouth', 1) : p.aim(-7))),

  Wave: { ...ranging((p, out, f) => p.pair(rightArm(f), -15, 0, lerp(160, 125, out))), needs: 'arms' },
  Beckon: { ...ranging((p, near, f) => p.pair(rightArm(f), -lerp(70, 125, near))), needs: 'arms' },
  Point: { ...still((p, _, f) => p.pair(rightArm(f), -90)), needs: 'arms' },
  Offer: { ...still((p, _, f) => p.pair(rightArm(f), -55)), needs: 'arms' },
  Shove: { ...still((p, _, f) => p.pair(f.arms, -85)), needs: 'arms' },
  Listen: fromRest((p) => posture(p, [0, 0.03, 2, 4, 4, 4], 10).plant()),
};

export const recipeFor = (name: string): Recipe | undefined =>
  Object.hasOwn(RECIPES, name) ? RECIPES[name] : undefined;
