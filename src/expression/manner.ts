import { lookUp, within, type Path, type Report } from '../contracts/problems.ts';
import { BODY_SIGNALS, compileRamp, findSignal, type Ramp, type Vocabulary } from '../contracts/signals.ts';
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
  poses: { node: number; offset: number }[];
}

/** How a species carries itself. A missing node or signal is −1. */
export interface Manner {
  life: Stir[];
  /** The nodes that waves move. */
  breathes: number[];
  moods: Mood[];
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
  { life, moods, voice, feeling }: MannerDefinition,
  rig: Rig,
  vocabulary: Vocabulary,
  report: Report,
): Manner {
  const findAdditive = (path: Path, name: string): number => {
    const node = lookUp(report, path, 'pose', name, [...rig.nodeIndex.keys()]);
    if (node >= 0 && !rig.nodes[node].additive) {
      report(path, `"${name}" is not additive.`, 'List it under "additive" in "body", or name another pose.');
    }
    return node;
  };
  const findLeader = (name: string, definition: StirDefinition): Stir['leader'] => {
    if (definition.pattern !== 'lag') return -1;
    return (
      MOVEMENTS.find((m) => m === definition.follows) ?? findAdditive(['life', name, 'follows'], definition.follows)
    );
  };
  const findFeeling = (key: keyof typeof feeling): number =>
    feeling[key] === undefined ? -1 : findSignal(vocabulary, report, ['feeling', key], feeling[key]);

  const stirs = Object.entries(life).map(([name, definition]) => ({
    name,
    definition,
    node: findAdditive(['life', name, 'node'], definition.node),
    leader: findLeader(name, definition),
  }));
  return {
    life: stirs,
    breathes: stirs.filter(({ definition }) => definition.pattern === 'wave').map(({ node }) => node),
    moods: Object.entries(moods).map(([mood, definition]) => ({
      name: mood,
      ramp: compileRamp(definition, vocabulary, within(report, 'moods', mood)),
      poses: Object.entries(definition.pose).map(([name, weight]) => {
        const node = findAdditive(['moods', mood, 'pose', name], name);
        return { node, offset: weight - (rig.nodes[node]?.neutral ?? 0) };
      }),
    })),
    pitch: voice.pitch,
    jaw: voice.jaw === undefined ? -1 : findAdditive(['voice', 'jaw'], voice.jaw),
    arousal: findFeeling('arousal'),
    valence: findFeeling('valence'),
    firstSignal: vocabulary.signals.indexOf(BODY_SIGNALS[0]),
  };
}
