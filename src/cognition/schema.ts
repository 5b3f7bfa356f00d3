import { z } from 'zod';
import { listOf, named, positive, quantity, span, unit } from '../contracts/schema-parts.ts';
import { rampFields } from '../contracts/signals.ts';
import type { ActionKind } from './action.ts';
import { agentSchema } from './agents.ts';
import { driverSchema } from './drivers.ts';
import { roleSchema } from './roles.ts';
import { call, glance, look, pose, study } from './showing-actions.ts';
import { approach, retreat, wander } from './travel-actions.ts';

export const ACTIONS: Record<string, ActionKind> = { look, glance, pose, call, study, approach, retreat, wander };

const condition = listOf(z.string()).default([]);

const goalSchema = z.strictObject({
  condition: listOf(z.string()).min(1).describe('What it wants to be true: signals, each perhaps after a "!".'),
  importance: unit.default(1),
  relevance: condition.describe('It pulls as far as these are true.'),
});

const skillSchema = z.strictObject({
  role: z.string().optional().describe('Whoever fills this role is its target, and it cannot run without one.'),
  pre: condition.describe('It can run as far as these are true.'),
  effects: z.record(z.string(), unit).default({}).describe('What it tends to make true, each with its likeliness.'),
  uses: z
    .record(z.string(), positive)
    .default({})
    .describe('Resources and chains, beyond those that its actions claim.'),
  lasts: span.optional().describe('Seconds after which it stops by itself.'),
  rests: span.optional().describe('Seconds for which it cannot start again once it has stopped.'),
  do: z
    .strictObject(Object.fromEntries(Object.entries(ACTIONS).map(([name, { schema }]) => [name, schema.optional()])))
    .default({}),
});
export type SkillDefinition = z.output<typeof skillSchema>;

/** The keys of `creature.json` that belong to cognition. */
export const cognitionFields = {
  traits: named(z.tuple([quantity, quantity]))
    .default({})
    .describe('Signals that each individual draws once, between two values.'),
  drivers: named(driverSchema).default({}),
  agents: named(agentSchema).default({}),
  roles: named(roleSchema).default({}),
  perceptions: named(z.strictObject(rampFields)).default({}).describe('Signals turned into truths from 0 to 1.'),
  mode: z.enum(['guarded', 'literal']).default('guarded').describe('How the skill network spreads activation.'),
  resources: named(positive).default({}),
  goals: named(goalSchema).default({}),
  skills: named(skillSchema).default({}),
};
export type CognitionDefinition = z.output<z.ZodObject<typeof cognitionFields>>;
