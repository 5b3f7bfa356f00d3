// Cycles for a body whose artist drew none.
import { lerp, RADIANS_PER_DEGREE, smooth, type Vec3 } from '../contracts/maths.ts';
import type { NodeSource } from '../expression/pose-node.ts';
import type { Figure } from './figure.ts';
import { Puppet } from './puppet.ts';

const FRAMES = 16;
/** The share of a cycle for which a foot is down, and as shares of a leg's length how far it slides and is lifted. */
const PACES = {
  Walk: { stance: 0.64, slide: 0.7, lift: 0.13, swingDegrees: 26, lean: 2 },
  Trot: { stance: 0.46, slide: 0.82, lift: 0.22, swingDegrees: 38, lean: 7 },
};
type Pace = (typeof PACES)['Walk'];
export const MADE_CYCLES = ['Idle', ...Object.keys(PACES)];
const BEAT_SECONDS = 1.4;

const wave = (phase: number): number => Math.sin(2 * Math.PI * phase);

export function makeCycle(name: string, figure: Figure): NodeSource {
  const pace = name === 'Trot' ? PACES.Trot : PACES.Walk;
  const seconds = name === 'Idle' ? BEAT_SECONDS * (figure.build === 'flier' ? 1 : 3) : 1;
  const phases = Array.from({ length: FRAMES }, (_, frame) => frame / FRAMES);
  const poses = phases.map((phase) => {
    const puppet = new Puppet(figure);
    if (figure.build === 'flier') beat(puppet, phase);
    else if (name === 'Idle') puppet.shift(0.02 * wave(phase), 0, 0).plant();
    else if (figure.build === 'serpent') slither(puppet, phase);
    else step(puppet, phase, pace);
    return puppet.pose;
  });
  return { name, weights: phases.map((phase) => phase * seconds), poses, repeats: true };
}

/** Metres in a cycle of a gait that has no feet to measure it by. */
export function strideWithoutFeet({ stiffLegs, stature, rig }: Figure, name: string): number {
  const { swingDegrees } = name === 'Trot' ? PACES.Trot : PACES.Walk;
  // A stiff leg is given longer steps than it could take, since a patter reads better than a blur.
  if (stiffLegs.length > 0) return 6 * stature * Math.sin(swingDegrees * RADIANS_PER_DEGREE);
  return Math.max(0.5, 0.7 * (rig.length[0] + rig.length[1]));
}

/** When in the cycle each foot lands: a walk's four beats, or else neighbours and opposites in turn. */
function offsetsOf(hips: readonly Vec3[], pace: Pace): number[] {
  return hips.map(([x, , z]) => {
    const fromRear = hips.filter((other) => other[0] * x > 0 && other[2] < z).length;
    const lag = hips.length === 4 && pace === PACES.Walk ? 0.25 : 0.5;
    return (x < 0 ? 0.5 : 0) + lag * fromRear;
  });
}

function step(p: Puppet, phase: number, pace: Pace): void {
  const { rig, stiffLegs, arms, spine, tail, build } = p.figure;
  const isUpright = build === 'biped';
  const bob = Math.cos(4 * Math.PI * (phase - pace.stance / 2));
  p.shift(0, rig.legs.length > 0 ? 0.018 * bob - 0.07 : 0, 0).tip(
    isUpright ? pace.lean : 0,
    3 * wave(phase - 0.25),
    2 * wave(phase),
  );
  p.bend(spine, 0, -7 * wave(phase - 0.25)).aim(0);
  undulate(p, tail, phase, 16);
  for (const arm of arms) p.bend(arm, p.figure.sideOf(arm) * pace.swingDegrees * wave(phase + 0.25));

  const shortest = Math.min(...rig.legs.map(({ length }) => length));
  const offsets = offsetsOf(
    rig.legs.map(({ home }) => home),
    pace,
  );
  p.clear().plant((leg) => {
    const own = (phase - offsets[rig.legs.indexOf(leg)] + 2) % 1;
    const aloft = Math.max(0, own - pace.stance) / (1 - pace.stance);
    const ahead = own < pace.stance ? lerp(0.5, -0.5, own / pace.stance) : lerp(-0.5, 0.5, smooth(aloft));
    return [0, pace.lift * shortest * Math.sin(Math.PI * aloft), pace.slide * shortest * ahead];
  });

  if (stiffLegs.length === 0) return;
  const stiffOffsets = offsetsOf(
    stiffLegs.map((bone) => p.placeOf(bone)),
    pace,
  );
  stiffLegs.forEach((bone, i) => p.bend(bone, -pace.swingDegrees * wave(phase - stiffOffsets[i] + 0.25)));
  p.rest(stiffLegs.flatMap((bone) => p.figure.carries[bone]));
}

/** A wave from side to side that runs down the bones. */
function undulate(p: Puppet, bones: readonly number[], phase: number, degrees: number): void {
  bones.forEach((bone, i) =>
    p.bend(bone, 0, (degrees / Math.sqrt(bones.length)) * wave(phase - (0.8 * i) / bones.length)),
  );
}

/** With too few bones to throw a wave along, it hops. */
function slither(p: Puppet, phase: number): void {
  const { spine, neck, tail } = p.figure;
  if (spine.length + neck.length + tail.length < 3)
    return void p
      .shift(0, 0.5 * Math.abs(wave(phase)), 0)
      .tip(8 * wave(2 * phase))
      .clear();
  p.shift(0.12 * wave(phase), 0, 0);
  undulate(p, [...spine, ...neck], -phase, 36);
  undulate(p, tail, phase, 62);
  p.aim(0).clear();
}

function beat(p: Puppet, phase: number): void {
  const { wings, tail, carries, rig } = p.figure;
  p.shift(0, -0.08 * wave(phase - 0.1), 0).tip(3 * wave(phase + 0.25));
  for (const wing of wings) {
    p.pair(wing, 0, 0, 26 * wave(phase));
    p.pair(
      carries[wing].filter((bone) => rig.skeleton.parents[bone] === wing),
      0,
      0,
      18 * wave(phase - 0.15),
    );
  }
  if (wings.length === 0) undulate(p, tail, phase, 40);
  else
    tail.forEach((bone, i) =>
      p.bend(bone, (12 / Math.sqrt(tail.length)) * wave(phase - 0.3 - (0.6 * i) / tail.length)),
    );
  p.aim(0);
}
