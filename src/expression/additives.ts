// Turns a step's offsets into the weights of the additive nodes, and gives each its gain on each chain.
import type { Additive } from '../contracts/motion.ts';
import { holderOf, PRIORITY } from './animator.ts';
import { shareChains, type Bearing } from './demeanour-showing.ts';
import type { Demeanour } from './demeanour.ts';
import type { Stir } from './life.ts';
import type { Reaction } from './reacting.ts';
import type { Rig } from './rig.ts';
import { AIM, ease, easing, SPRING_FLOATS, VALUE, VELOCITY } from './spring.ts';
import type { LiveMotion } from './stepping.ts';

/** What a species knows of its additive nodes. */
export interface Layers {
  /** For each, its neutral, lowest and highest weight, and its period. */
  limits: Float64Array;
  /** The nodes that waves move. */
  breathes: number[];
  /** The nodes of clips that take chains. */
  contending: number[];
  /** A gain of 1 for each chain, which all additives share while nothing holds them back. */
  full: number[];
  /** By node: how far a step moves it from its neutral weight. It is all 0 between steps. */
  offsets: Float64Array;
}

/** Additives that are held back alike share a row of gains. */
export interface Gains {
  /** A spring for each chain: how far a reflex has faded the additive nodes. */
  faded: Float64Array;
  /** False only if all of those are at rest at 0. */
  isFading: boolean;
  breath: number[];
  /** One for all other nodes, under −1, and then one for each that contends. */
  rows: Pick<Additive, 'node' | 'gains'>[];
  /** How far off its feet the body was when the rows were laid, or −1 if they have to be laid again. */
  laidFor: number;
}

interface Layered {
  motion: LiveMotion;
  gains: Gains;
  bearing?: Bearing;
  reaction: Reaction | null;
}

const FADING = { in: easing(22), out: easing(8) };

/** Of fractions, like any other row, so that what reads them meets one kind of array. */
const rowOfOnes = ({ chainNames }: Rig): number[] => chainNames.map(() => 0.5).fill(1);

export function compileLayers(rig: Rig, life: readonly Stir[], demeanour: Demeanour | null): Layers {
  const limits = rig.nodes.flatMap(({ additive, neutral, weights, period }) => {
    if (!additive) return [];
    return [neutral, weights[0], weights[weights.length - 1], period];
  });
  const clips = demeanour?.motions.flatMap((motion) => motion.clips.filter(({ takes }) => takes.length > 0)) ?? [];
  return {
    limits: Float64Array.from(limits),
    breathes: life.filter(({ pattern }) => pattern === 'wave').map(({ node }) => node),
    contending: [...new Set(clips.flatMap(({ poses }) => poses.map(({ node }) => node)))],
    full: rowOfOnes(rig),
    offsets: new Float64Array(rig.nodes.length),
  };
}

export function createGains(rig: Rig, { contending }: Layers): Gains {
  return {
    faded: new Float64Array(rig.chainNames.length * SPRING_FLOATS),
    isFading: true,
    breath: rowOfOnes(rig),
    rows: [-1, ...contending].map((node) => ({ node, gains: rowOfOnes(rig) })),
    laidFor: -1,
  };
}

/** Uses up the offsets. */
export function layWeights(additives: readonly Additive[], { limits, offsets }: Layers): void {
  for (let i = 0, at = 0; i < additives.length; i++, at += 4) {
    const additive = additives[i];
    const weight = limits[at] + offsets[additive.node];
    const period = limits[at + 3];
    // A display passes through every weight between two steps' own, so a cycle keeps to the lap that it is on.
    if (period > 0) additive.weight = weight + period * Math.round((additive.weight - weight) / period);
    else additive.weight = Math.max(limits[at + 1], Math.min(limits[at + 2], weight));
    offsets[additive.node] = 0;
  }
}

/** Most steps change no gain, and then this does nothing. */
export function layGains(
  body: Layered,
  rig: Rig,
  { layers, demeanour }: { layers: Layers; demeanour: Demeanour | null },
  { settled }: { settled: number },
  steps: number,
): void {
  const { motion, gains, reaction } = body;
  if (reaction || gains.isFading) fade(body, rig, steps);
  const isContested = demeanour !== null && demeanour.contested.length > 0;
  if (settled === gains.laidFor && !isContested) return;
  gains.laidFor = settled;

  const { faded, breath, rows } = gains;
  for (let chain = 0; chain < breath.length; chain++) {
    breath[chain] = 1 - faded[chain * SPRING_FLOATS + VALUE];
    // Additives are posed for a standing body. On the ground they would swing it through the floor, but it still breathes.
    const gain = rig.bearsWeight[chain] ? breath[chain] * (1 - settled) : breath[chain];
    for (let i = 0; i < rows.length; i++) rows[i].gains[chain] = gain;
  }
  if (isContested && body.bearing) shareChains(rows, motion.chains, body.bearing, demeanour);

  const isFull = settled === 0 && !gains.isFading && !isContested;
  for (const additive of motion.additives) {
    if (isFull) additive.gains = layers.full;
    else if (layers.breathes.includes(additive.node)) additive.gains = breath;
    else additive.gains = rows[layers.contending.indexOf(additive.node) + 1].gains;
  }
}

function fade({ motion, gains, reaction }: Layered, { nodes }: Rig, steps: number): void {
  const { faded } = gains;
  gains.isFading = false;
  gains.laidFor = -1;
  for (let chain = 0, at = 0; at < faded.length; chain++, at += SPRING_FLOATS) {
    const isTaken = reaction !== null && holderOf(motion, nodes, chain)?.priority === PRIORITY.reflex;
    faded[at + AIM] = isTaken ? reaction.fade : 0;
    ease(faded, at, isTaken ? FADING.in : FADING.out, steps);
    gains.isFading ||= faded[at + VALUE] !== 0 || faded[at + VELOCITY] !== 0;
  }
}
