import { vec3 } from 'gl-matrix';
import { clamp, lerp, wrapAngle, type Vec3 } from '../contracts/maths.ts';
import type { Random } from '../contracts/random.ts';
import type { Intent, Reflex, Self } from '../contracts/requests.ts';
import { readRamp, type Signals } from '../contracts/signals.ts';
import type { Hide } from '../contracts/touch.ts';
import type { Solids } from '../world/solids.ts';
import { advance, holderOf, PRIORITY } from './animator.ts';
import { createBearing, shareChains, showDemeanour, type Bearing } from './demeanour-showing.ts';
import { createFoot } from './feet.ts';
import { aimGaze, createGaze, showGaze, type Gaze } from './gaze.ts';
import { chooseGesture, nearestLeg } from './gesture.ts';
import { hopClear, STILL_SORE_SECONDS } from './getting-clear.ts';
import { createStirring, stir, type Stirring } from './life.ts';
import { createLocomotion, leap, moveBody, type Impulse, type Locomotion } from './locomotion.ts';
import type { Manner } from './manner.ts';
import { directionOf } from './measure.ts';
import { restMotion } from './motion.ts';
import type { Habitat } from './moving.ts';
import { poseBones } from './pose-body.ts';
import { askForPoses, showPoses, type HeldPose } from './poses.ts';
import type { Rig } from './rig.ts';
import { ease, type Spring } from './spring.ts';
import { isBlocked } from './steering.ts';
import { gripFeet, sinkToReach, standOnGround, type LiveMotion, type OnFootfall } from './stepping.ts';
import { beginCall, continueCall, type Voice } from './voice.ts';

/** One creature's whole expression layer, as plain data. */
export interface Body {
  motion: LiveMotion;
  locomotion: Locomotion;
  poses: HeldPose[];
  gaze: Gaze;
  life: Stirring[];
  moods: Spring[];
  /** Absent until a demeanour first shows. */
  bearing?: Bearing;
  voice: Voice;
  /** The reflex that holds it, with the leg that it has pulled back, or −1. */
  reaction: { elapsed: number; seconds: number; fade: number; look: Vec3 | null; withdrawn: number } | null;
  /** Seconds for which it still feels what it last pulled a foot from. */
  soreFor?: number;
  /** For each chain, how far a reflex has faded the additive nodes. */
  faded: Spring[];
  /** The posed head, and how far it rose and turned in the last step. */
  head: Vec3;
  forward: Vec3;
  mouth: Vec3;
  rise: number;
  look: number;
}

export interface Species {
  rig: Rig;
  manner: Manner;
}

/** What the other layers hand to the body for one step. */
export interface Direction {
  intent: Intent;
  reflexes: readonly Reflex[];
  signals: Signals;
  random: Random;
  onFootfall: OnFootfall;
}

/** A reflex has its pose this soon, and holds it for this share of its time. */
const REFLEX_IN = 0.2;
const REFLEX_HOLD = 0.45;
const REFLEX_FADE = { depth: 0.7, in: 22, out: 8 };
const MOOD_STIFFNESS = 7;
/** As a share of the head's. */
const BACK_HEIGHT = 0.62;

export function createBody(
  { rig, manner }: Species,
  place: { position: Vec3; heading: number; size: number },
  solids: Solids,
  random: Random,
): Body {
  const motion: LiveMotion = {
    ...restMotion(rig),
    ...structuredClone(place),
    chains: rig.chainNames.map(() => []),
    feet: [],
    plays: [],
    nextSerial: 0,
    phase: 0,
    gait: -1,
    gesture: null,
    sink: { value: 0, velocity: 0 },
  };
  // The second pass finds the footholds again from the tilt that the first one gave.
  for (let pass = 0; pass < 2; pass++) {
    motion.feet = rig.legs.map((leg) => createFoot(leg, motion, solids));
    standOnGround(motion, rig, solids, Infinity);
  }
  const body: Body = {
    motion,
    locomotion: createLocomotion(rig, motion),
    poses: [],
    gaze: createGaze(),
    life: manner.life.map((part) => createStirring(part, random)),
    moods: manner.moods.map(() => ({ value: 0, velocity: 0 })),
    voice: { pitch: manner.pitch / place.size ** 1.5, call: null, elapsed: 0, loudness: 0, mouth: 0 },
    reaction: null,
    faded: rig.chainNames.map(() => ({ value: 0, velocity: 0 })),
    head: [0, 0, 0],
    forward: [0, 0, 1],
    mouth: [0, 0, 0],
    rise: 0,
    look: 0,
  };
  poseTrunk(body, rig, 0);
  body.rise = body.look = 0;
  return body;
}

export function selfOf({ motion, head, forward }: Body, { reach }: Rig): Self {
  return { position: motion.position, heading: motion.heading, head, forward, reach: reach * motion.size };
}

/** The body as hands meet it. */
export function hideOf({ motion, head, locomotion }: Body): Hide {
  const { position, heading } = motion;
  const { ahead, behind, radius } = locomotion.footprint;
  const back = position[1] + BACK_HEIGHT * (head[1] - position[1]);
  const along = (metres: number): Vec3 => [
    position[0] + metres * Math.sin(heading),
    back,
    position[2] + metres * Math.cos(heading),
  ];
  return { spine: [along(-0.4 * behind), along(0.35 * ahead), [...head]], radius };
}

const offsets: number[] = [];

/** One step: reflexes, base motions on their chains, the root and feet, then all that is added on top. */
export function express(
  body: Body,
  { rig, manner }: Species,
  direction: Direction,
  habitat: Habitat,
  dt: number,
): void {
  const { motion, locomotion, voice } = body;
  const { intent, reflexes, signals, random, onFootfall } = direction;
  const arousal = clamp(signals[manner.arousal] ?? 0.3);
  const valence = clamp(signals[manner.valence] ?? 0, -1, 1);
  offsets.length = rig.nodes.length;
  offsets.fill(0);

  continueCall(voice, dt);
  for (const reflex of reflexes) {
    react(body, rig, reflex, leap(locomotion, motion, impulseOf(body, reflex, habitat), habitat));
    if (reflex.response.call)
      beginCall(voice, reflex.response.call, Math.max(arousal, reflex.magnitude), valence, random);
  }
  if (intent.call && !voice.call) beginCall(voice, intent.call, arousal, valence, random);
  intent.call = null;
  if (intent.hop && !body.reaction) {
    const response = { jump: intent.hop, recoil: 0, face: false };
    leap(locomotion, motion, { response, magnitude: 1, from: null }, habitat);
  }
  recover(body, dt);

  askForPoses(body.poses, PRIORITY.skill, intent.poses);
  showPoses(offsets, body.poses, motion, rig, dt);
  const settled = gripFeet(motion, rig);
  motion.gesture = chooseGesture(motion, rig, body.reaction?.withdrawn ?? -1, body.reaction ? null : intent.paw);
  moveBody(locomotion, motion, rig, { intent, settled, held: body.reaction !== null, onFootfall }, habitat, dt);
  advance(motion, rig.nodes, dt);
  gripFeet(motion, rig);

  const turn = locomotion.turnRate * dt;
  const gazeShifted = aimGaze(body.gaze, rig, selfOf(body, rig), body.reaction?.look ?? intent.look, turn, dt);
  showGaze(offsets, body.gaze, rig);
  manner.moods.forEach(({ ramp, poses }, i) => {
    ease(body.moods[i], readRamp(ramp, signals), MOOD_STIFFNESS, dt);
    for (const { node, offset } of poses) offsets[node] += offset * body.moods[i].value;
  });
  if (manner.demeanour)
    showDemeanour(offsets, (body.bearing ??= createBearing()), manner.demeanour, { signals, voice, random }, dt);
  if (manner.jaw >= 0)
    offsets[manner.jaw] += voice.mouth * (Math.max(...rig.nodes[manner.jaw].weights) - rig.nodes[manner.jaw].neutral);
  const now = { turn, look: body.look, rise: body.rise, arousal, gazeShifted, random };
  manner.life.forEach((part, i) => stir(offsets, body.life[i], part, now, dt));
  layAdditives(body, rig, manner, settled, dt);
  if (manner.demeanour && body.bearing) shareChains(motion, body.bearing, manner.demeanour, manner.breathes);
  poseTrunk(body, rig, dt);

  const reports = [
    vec3.length(locomotion.velocity),
    habitat.floor !== null,
    locomotion.steering.arrived,
    isBlocked(locomotion.steering),
    settled,
    body.reaction !== null,
  ];
  reports.forEach((value, i) => (signals[manner.firstSignal + i] = Number(value)));
}

function impulseOf(body: Body, reflex: Reflex, { floor }: Habitat): Impulse {
  if (!reflex.response.withdraw || reflex.conditioned) return reflex;
  const wasSore = (body.soreFor ?? 0) > 0;
  body.soreFor = reflex.response.seconds + STILL_SORE_SECONDS;
  return wasSore && floor && reflex.from ? hopClear(body.motion, reflex.from, floor) : reflex;
}

/** `unturned` is the angle to the source that the jump leaves for the gaze, which must then not be faded. */
function react(body: Body, rig: Rig, reflex: Reflex, unturned: number): void {
  const { name, magnitude, limb, from, response } = reflex;
  const poses = Object.entries(response.pose).map(([node, full]) => {
    const { neutral } = rig.nodes[rig.nodeIndex.get(node) as number];
    // A pose that the last reflex is still going into carries on, since to start it over would stall it.
    const begun = body.poses.find((pose) => pose.wanted && pose.priority === PRIORITY.reflex && pose.node === node);
    return {
      owner: begun?.owner ?? `reflex.${name}`,
      node,
      weight: lerp(neutral, full, magnitude),
      seconds: REFLEX_IN,
      swing: 0,
      swingSeconds: 1,
    };
  });
  askForPoses(body.poses, PRIORITY.reflex, poses);
  const withdrawn = !response.withdraw ? -1 : limb >= 0 || !from ? limb : nearestLeg(body.motion, from);
  body.reaction = {
    elapsed: 0,
    seconds: response.seconds,
    fade: REFLEX_FADE.depth * magnitude * clamp(1 - unturned),
    look: from,
    withdrawn,
  };
}

function recover(body: Body, dt: number): void {
  if (body.soreFor) body.soreFor = Math.max(0, body.soreFor - dt);
  if (!body.reaction) return;
  const progress = (body.reaction.elapsed += dt) / body.reaction.seconds;
  if (progress >= REFLEX_HOLD) askForPoses(body.poses, PRIORITY.reflex, []);
  if (progress >= 1) body.reaction = null;
}

function layAdditives({ motion, faded, reaction }: Body, rig: Rig, manner: Manner, settled: number, dt: number): void {
  faded.forEach((fade, chain) => {
    const isTaken = reaction !== null && holderOf(motion, rig.nodes, chain)?.priority === PRIORITY.reflex;
    if (isTaken) ease(fade, reaction.fade, REFLEX_FADE.in, dt);
    else ease(fade, 0, REFLEX_FADE.out, dt);
  });
  for (const additive of motion.additives) {
    const { neutral, weights, period } = rig.nodes[additive.node];
    const weight = neutral + offsets[additive.node];
    additive.weight = period > 0 ? weight : clamp(weight, weights[0], weights[weights.length - 1]);
    // Additives are posed for a standing body. On the ground they would swing it through the floor, but it still breathes.
    const grounded = manner.breathes.includes(additive.node) ? 0 : settled;
    for (let chain = 0; chain < faded.length; chain++)
      additive.gains[chain] = (1 - faded[chain].value) * (rig.bearsWeight[chain] ? 1 - grounded : 1);
  }
}

function poseTrunk(body: Body, rig: Rig, dt: number): void {
  const { motion, head, forward } = body;
  const [height, turn] = [head[1], Math.atan2(forward[0], forward[2])];
  const { lift } = motion;
  poseBones(rig.scratch, rig, motion, rig.trunk);
  sinkToReach(motion, rig, rig.scratch, dt);
  vec3.transformMat4(head, rig.eyes, rig.scratch.matrices[rig.head])[1] += motion.lift - lift;
  vec3.transformMat4(body.mouth, rig.mouth, rig.scratch.matrices[rig.head])[1] += motion.lift - lift;
  directionOf(forward, rig.scratch.matrices[rig.head], rig.headForward);
  body.rise = head[1] - height;
  body.look = wrapAngle(Math.atan2(forward[0], forward[2]) - turn);
}
