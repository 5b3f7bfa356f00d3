import { lookUp, within, type Path, type Report } from '../contracts/problems.ts';
import type { Span } from '../contracts/schema-parts.ts';
import { compileCondition, compileLiteral, compileRamp, type Ramp, type Vocabulary } from '../contracts/signals.ts';
import { GAZE, TRAVEL, type Action } from './action.ts';
import { compileAgent, type Agent } from './agents.ts';
import { measuresOf } from './characters.ts';
import { compileDrivers, type DriverNetwork } from './drivers.ts';
import { compileRole, roleSignals, type Role } from './roles.ts';
import { ACTIONS, type CognitionDefinition, type SkillDefinition } from './schema.ts';
import { wireNetwork, type Skill, type SkillNetwork } from './skill-network.ts';

export interface MindSkill extends Skill {
  name: string;
  /** −1 for none. */
  role: number;
  lasts: Span | undefined;
  rests: Span | undefined;
  actions: (Action & { name: string })[];
}

/** A species' cognition, with names turned into indexes. */
export interface Mind extends DriverNetwork {
  traits: { name: string; signal: number; range: [number, number] }[];
  agents: Agent[];
  reflexes: string[];
  roles: Role[];
  perceptions: (Ramp & { output: number })[];
  skills: MindSkill[];
  network: SkillNetwork;
  driverSignals: number[];
  skillSignals: number[];
}

/** The names that perception gives to cognition. */
export interface Concepts {
  features: string[];
  reflexes: string[];
}

/** Each signal that a mind declares, with where it does so. */
export function cognitionSignals(
  definition: CognitionDefinition,
  { features, reflexes }: Concepts,
): [signal: string, path: Path][] {
  const declared = (key: keyof CognitionDefinition, signalsOf: (name: string) => string[]): [string, Path][] =>
    Object.keys(definition[key]).flatMap((name) =>
      signalsOf(name).map((signal): [string, Path] => [signal, [key, name]]),
    );
  return [
    ...(['traits', 'drivers', 'perceptions'] as const).flatMap((key) => declared(key, (name) => [name])),
    ...declared('roles', (name) => roleSignals(name, measuresOf(features, reflexes))),
    ...declared('skills', (name) => [`skill.${name}`]),
  ];
}

export function compileMind(
  definition: CognitionDefinition,
  { features, reflexes }: Concepts,
  vocabulary: Vocabulary,
  report: Report,
): Mind {
  const signal = (name: string): number => vocabulary.signals.indexOf(name);
  const each = <T, U>(
    parts: Record<string, T>,
    key: string,
    compile: (part: T, here: Report, name: string) => U,
  ): U[] => Object.entries(parts).map(([name, part]) => compile(part, within(report, key, name), name));

  const { drivers, order } = compileDrivers(definition.drivers, within(report, 'drivers'));
  const measures = measuresOf(features, reflexes);
  const resources = new Map([
    ...[GAZE, TRAVEL, ...vocabulary.chains].map((name): [string, number] => [name, 1]),
    ...Object.entries(definition.resources),
  ]);
  const roles = each(definition.roles, 'roles', (role, here, name) =>
    compileRole(name, role, measures, vocabulary, here),
  );
  const skills = each(definition.skills, 'skills', (skill, here, name) =>
    compileSkill(name, skill, roles, resources, vocabulary, here),
  );
  const goals = each(definition.goals, 'goals', ({ condition, importance, relevance }, here, name) => ({
    name,
    importance,
    condition: compileCondition(condition, vocabulary, within(here, 'condition')),
    relevance: compileCondition(relevance, vocabulary, within(here, 'relevance')),
  }));

  return {
    traits: each(definition.traits, 'traits', (range, _, name) => ({ name, signal: signal(name), range })),
    drivers,
    order,
    agents: each(definition.agents, 'agents', (agent, here) =>
      compileAgent(agent, drivers, reflexes, vocabulary, here),
    ),
    reflexes,
    roles,
    perceptions: each(definition.perceptions, 'perceptions', (ramp, here, name) => ({
      ...compileRamp(ramp, vocabulary, here),
      output: signal(name),
    })),
    skills,
    network: wireNetwork({ mode: definition.mode, resources: [...resources.values()], goals, skills }),
    driverSignals: drivers.map(({ name }) => signal(name)),
    skillSignals: skills.map(({ name }) => signal(`skill.${name}`)),
  };
}

function compileSkill(
  name: string,
  definition: SkillDefinition,
  roles: readonly Role[],
  resources: Map<string, number>,
  vocabulary: Vocabulary,
  report: Report,
): MindSkill {
  const { role, pre, effects, lasts, rests } = definition;
  const actions = Object.entries(definition.do).map(([kind, settings]) => {
    const action = ACTIONS[kind].compile(settings, vocabulary, within(report, 'do', kind));
    if (action.needsTarget && role === undefined)
      report(['do', kind], `"${kind}" needs a target.`, 'Give the skill a "role".');
    return { ...action, name: kind };
  });

  const names = [...resources.keys()];
  const claimed = actions.flatMap(({ claims }) =>
    claims.map((claim): [string, number] => [claim, resources.get(claim) ?? 1]),
  );
  const uses = [...new Map([...claimed, ...Object.entries(definition.uses)])].map(([resource, amount]) => {
    const available = resources.get(resource) ?? Infinity;
    if (amount > available)
      report(
        ['uses', resource],
        `There is only ${available} of "${resource}", so this skill could never run.`,
        'Use less.',
      );
    return { resource: lookUp(report, ['uses', resource], 'resource', resource, names), amount };
  });

  return {
    name,
    role:
      role === undefined
        ? -1
        : lookUp(
            report,
            ['role'],
            'role',
            role,
            roles.map((known) => known.name),
          ),
    pre: compileCondition(pre, vocabulary, within(report, 'pre')),
    effects: Object.entries(effects).map(([text, likeliness]) => ({
      literal: compileLiteral(text, vocabulary, report, ['effects', text]),
      likeliness,
    })),
    uses,
    lasts,
    rests,
    actions,
  };
}
