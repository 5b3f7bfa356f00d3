import { within, type Report } from '../contracts/problems.ts';
import { BODY_SIGNALS, compileRamp, findSignal, type Ramp, type Vocabulary } from '../contracts/signals.ts';
import { compileDemeanour, type Demeanour } from './demeanour.ts';
import { compileOffsets, findAdditive, type Offset } from './manner-poses.ts';
import type { MannerDefinition, StirDefinition } from './manner-schema.ts';
import type { Rig } from './rig.ts';

export const MOVEMENTS = ['turn', 'look', 'rise'] as const;
export type Movement = (typeof MOVEMENTS)[number];

export interface Stir {
  name: string;
  definition: StirDefinition;
  node: number;
  /** What a lag follows: a movement of the body, or a node. */
  leader: Movement | number;
}

export interface Mood {
  name: string;
  ramp: Ramp;
  poses: Offset[];
}

/** How a species carries itself. A missing node or signal is −1. */
export interface Manner {
  life: Stir[];
  /** The nodes that waves move. */
  breathes: number[];
  moods: Mood[];
  demeanour: Demeanour | null;
  pitch: number;
  jaw: number;
  arousal: number;
  valence: number;
  /** Where `BODY_SIGNALS` start in the table. */
  firstSignal: number;
}

/** Each pose node with the chains that it claims. */
export function posesOf({ nodes, chainNames }: Rig): Vocabulary['poses'] {
  return new Map(nodes.map(({ name, additive, chains }) => [name, additive ? [] : chains.map((c) => chainNames[c])]));
}

export function compileManner(
  { life, moods, demeanour, voice, feeling }: MannerDefinition,
  rig: Rig,
  vocabulary: Vocabulary,
  report: Report,
): Manner {
  const findLeader = (name: string, definition: StirDefinition): Stir['leader'] => {
    if (definition.pattern !== 'lag') return -1;
    return (
      MOVEMENTS.find((m) => m === definition.follows) ??
      findAdditive(rig, report, ['life', name, 'follows'], definition.follows)
    );
  };
  const findFeeling = (key: keyof typeof feeling): number =>
    feeling[key] === undefined ? -1 : findSignal(vocabulary, report, ['feeling', key], feeling[key]);

  const stirs = Object.entries(life).map(([name, definition]) => ({
    name,
    definition,
    node: findAdditive(rig, report, ['life', name, 'node'], definition.node),
    leader: findLeader(name, definition),
  }));
  return {
    life: stirs,
    breathes: stirs.filter(({ definition }) => definition.pattern === 'wave').map(({ node }) => node),
    moods: Object.entries(moods).map(([mood, definition]) => ({
      name: mood,
      ramp: compileRamp(definition, vocabulary, within(report, 'moods', mood)),
      poses: compileOffsets(definition.pose, rig, within(report, 'moods', mood, 'pose')),
    })),
    demeanour: demeanour ? compileDemeanour(demeanour, rig, vocabulary, within(report, 'demeanour')) : null,
    pitch: voice.pitch,
    jaw: voice.jaw === undefined ? -1 : findAdditive(rig, report, ['voice', 'jaw'], voice.jaw),
    arousal: findFeeling('arousal'),
    valence: findFeeling('valence'),
    firstSignal: vocabulary.signals.indexOf(BODY_SIGNALS[0]),
  };
}
