import { clamp, EPS } from '../contracts/maths.ts';
import { whereabouts } from '../contracts/percepts.ts';
import type { Reflex, Self } from '../contracts/requests.ts';
import { freshness } from './attention.ts';
import type { Neuron, Perceiver, ReflexAgent } from './compile.ts';
import type { Source } from './sources.ts';

const FAINTEST = 0.05;

/** Fires each reflex whose pattern has just become true, for the source that it matches most strongly. */
export function fireReflexes(
  out: Reflex[],
  sources: readonly Source[],
  refractory: number[],
  { reflexes, neurons }: Perceiver,
  self: Self,
  dt: number,
): void {
  reflexes.forEach((agent, index) => {
    refractory[index] = Math.max(0, refractory[index] - dt);
    let strongest: Source | undefined;
    let magnitude = 0;
    for (const source of sources) {
      const match = matchOf(agent, source, neurons);
      if (match > magnitude && !source.matched[index]) [strongest, magnitude] = [source, match];
      source.matched[index] = match > 0;
    }
    if (!strongest || refractory[index] > EPS) return;
    refractory[index] = agent.refractory;
    out.push(reflexOf(agent, strongest, magnitude, false, self));
  });
}

export function reflexOf(
  { name, response }: ReflexAgent,
  source: Source,
  magnitude: number,
  conditioned: boolean,
  self: Self,
): Reflex {
  return {
    name,
    source: source.id,
    magnitude,
    conditioned,
    limb: source.limb,
    from: whereabouts(source, self),
    response,
  };
}

/**
 * The reflex's magnitude, or 0 if its pattern does not hold. Features count unattenuated, but a neuron in the pattern
 * scales it by its fading weight, so that a repeated startle dwindles before it stops.
 */
function matchOf({ pattern, full }: ReflexAgent, source: Source, neurons: readonly Neuron[]): number {
  let magnitude = 1;
  for (let i = 0; i < pattern.length; i++) {
    const { feature, neuron, threshold } = pattern[i];
    if (feature >= 0 && !source.present[feature]) return 0;
    const value = feature >= 0 ? source.values[feature] : source.attention[neuron].output;
    if (value < threshold - EPS) return 0;
    if (i === 0) magnitude *= clamp(value / full);
    if (neuron >= 0) magnitude *= freshness(source.attention[neuron], neurons[neuron].attention);
  }
  return Math.max(FAINTEST, magnitude);
}
