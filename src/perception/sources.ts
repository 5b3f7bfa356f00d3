import type { Kind, Percept } from '../contracts/percepts.ts';
import { STEPS_PER_CYCLE, STEPS_PER_SECOND } from '../contracts/time.ts';
import { FEATURE } from '../world/senses-schema.ts';
import { createAttention, type Attention } from './attention.ts';
import type { Perceiver } from './compile.ts';
import { createVariation, type Variation } from './variation.ts';

/** One source with all that perception keeps about it. */
export interface Source extends Percept {
  /** One for each neuron. */
  attention: Attention[];
  variation: (Variation | null)[];
  /** For each reflex, whether its pattern held in the last step. */
  matched: boolean[];
  /** For each reflex, whether the features of its cue were there in the last step. */
  cued: boolean[];
  /** The bands of the last half second or so, oldest first; empty after silence. */
  heard: number[][];
  stepsSinceOnset: number;
  /** Seconds for which a hand goes on standing out. */
  handFor: number;
}

export const MAX_SOURCES = 16;
/** What it has got used to in a visitor outlasts what it has got used to in anything else. */
const VISITOR_GRACE_STEPS = 120 * STEPS_PER_SECOND;

export function createSource({ features, neurons, reflexes }: Perceiver, id: string, kind: Kind): Source {
  return {
    id,
    kind,
    sensedAt: 0,
    seen: false,
    position: [0, 0, 0],
    centre: [0, 0, 0],
    velocity: [0, 0, 0],
    radius: 0,
    hand: null,
    isHeardOrFelt: false,
    bearing: null,
    bands: null,
    limb: -1,
    lastLoudness: 0,
    din: 0,
    didToAnother: null,
    values: features.map(() => 0),
    present: features.map(() => false),
    salience: 0,
    gains: features.map(() => 1),
    handStandsOut: false,
    attention: neurons.map((neuron) => createAttention(neuron.attention)),
    variation: neurons.map((neuron) => neuron.variation && createVariation(neuron.variation)),
    matched: reflexes.map(() => false),
    cued: reflexes.map(() => false),
    heard: [],
    stepsSinceOnset: 0,
    handFor: 0,
  };
}

/** Finds or starts a source's record. When full, it gives up the stalest, or for a visitor the least striking. */
export function recordOf(
  sources: Source[],
  perceiver: Perceiver,
  id: string,
  kind: Kind,
  step: number,
): Source | undefined {
  let source = sources.find((known) => known.id === id);
  if (!source) {
    if (sources.length === MAX_SOURCES) {
      const idle = sources.filter((known) => step - known.sensedAt > STEPS_PER_CYCLE);
      // A visitor always gets a place: nothing matters more than a person who speaks or comes into view.
      if (idle.length === 0 && kind !== 'visitor') return undefined;
      const worth = ({ kind: itsKind, sensedAt, salience, values }: Source): number =>
        (itsKind === 'visitor' ? VISITOR_GRACE_STEPS : 0) +
        (idle.length > 0 ? sensedAt : salience + 10 * values[FEATURE.loudness]);
      const spare = idle.length > 0 ? idle : sources;
      sources.splice(sources.indexOf(spare.reduce((a, b) => (worth(b) < worth(a) ? b : a))), 1);
    }
    sources.push((source = createSource(perceiver, id, kind)));
  }
  source.sensedAt = step;
  return source;
}
