// Binds a demeanour's network to a mind's signals and a body's poses.
import { lookUp, within, type Path, type Report } from '../contracts/problems.ts';
import type { Span } from '../contracts/schema-parts.ts';
import { compileRamp, findSignal, type Ramp, type Vocabulary } from '../contracts/signals.ts';
import { checkEdit, compileNetwork, fingerprintOf, type Network, type Output } from './demeanour-network.ts';
import type { DemeanourDefinition } from './demeanour-schema.ts';
import { compileOffsets, type Offset } from './manner-poses.ts';
import type { Rig } from './rig.ts';

export interface Clip {
  poses: Offset[];
  /** Those of its motion's chains that it moves. */
  takes: number[];
}

/** What one output shows. */
export interface BasicMotion {
  output: Output;
  clips: Clip[];
  every: Span;
  withVoice: boolean;
}

export interface Demeanour {
  network: Network;
  parameters: number[];
  /** For each context variable: a ramp, a signal as it is, or −1. */
  inputs: (Ramp | number)[];
  motions: BasicMotion[];
  /** Every chain that some clip takes. */
  contested: number[];
}

/** The network with its edits checked, which is all that solving needs. */
export function compileTaught(definition: DemeanourDefinition, report: Report): Network {
  const network = compileNetwork(definition, report);
  definition.edits.forEach((edit, i) => checkEdit(network, edit, within(report, 'edits', i)));
  return network;
}

/** Whether the saved parameters are those of this network and these edits. It takes no solver to tell. */
export function isSolved(definition: DemeanourDefinition): boolean {
  const { solved, edits } = definition;
  return solved ? solved.fingerprint === fingerprintOf(definition, solved.parameters) : edits.length === 0;
}

export function compileDemeanour(
  definition: DemeanourDefinition,
  rig: Rig,
  vocabulary: Vocabulary,
  report: Report,
): Demeanour {
  const { signals, solved } = definition;
  const network = compileTaught(definition, report);
  if (!isSolved(definition)) {
    report(
      [solved ? 'solved' : 'edits'],
      solved
        ? 'The network, the edits or these parameters have been changed since they were solved.'
        : 'These edits have not been solved.',
      'Run "animus teach" on this file.',
    );
  }
  for (const name of Object.keys(signals)) lookUp(report, ['signals', name], 'context', name, network.context);
  const inputs = network.context.map((name) => {
    if (!Object.hasOwn(signals, name)) return -1;
    const source = signals[name];
    return typeof source === 'string'
      ? findSignal(vocabulary, report, ['signals', name], source)
      : compileRamp(source, vocabulary, within(report, 'signals', name));
  });
  const motions = compileMotions(definition, network, rig, report);
  return {
    network,
    parameters: network.parameters.map(({ name }) => solved?.parameters[name] ?? 0),
    inputs,
    motions,
    contested: [...new Set(motions.flatMap(({ clips }) => clips.flatMap(({ takes }) => takes)))],
  };
}

export function compileMotions(
  { motions }: DemeanourDefinition,
  { outputs }: Network,
  rig: Rig,
  report: Report,
): BasicMotion[] {
  const names = outputs.map(({ name }) => name);
  for (const name of Object.keys(motions)) lookUp(report, ['motions', name], 'output', name, names);
  return outputs.flatMap((output) => {
    const { name } = output;
    if (!Object.hasOwn(motions, name)) {
      report(['outputs', name], `"${name}" has no motion to show.`, `Add "${name}": { "pose": { … } } to "motions".`);
      return [];
    }
    const { pose, clips, every, withVoice, takes } = motions[name];
    const here = within(report, 'motions', name);
    if (!pose === !clips) here([], 'A motion needs either "pose" or "clips".', 'Give it exactly one of the two.');
    const chains = takes.map((chain, i) => lookUp(here, ['takes', i], 'chain', chain, rig.chainNames));
    const compileClip = (weights: Record<string, number>, path: Path): Clip => {
      const poses = compileOffsets(weights, rig, within(here, ...path));
      return {
        poses,
        takes: chains.filter((chain) => poses.some(({ node }) => rig.nodes[node]?.chains.includes(chain))),
      };
    };
    const compiled = clips?.map((clip, i) => compileClip(clip, ['clips', i])) ?? [compileClip(pose ?? {}, ['pose'])];
    return [{ output, clips: compiled, every, withVoice }];
  });
}
