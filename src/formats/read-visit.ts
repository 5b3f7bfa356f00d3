import { z } from 'zod';
import { MAX_ID_LENGTH, priority, type Command } from '../contracts/commands.ts';
import type { Files } from '../contracts/files.ts';
import { DEEDS } from '../contracts/inputs.ts';
import { lookUp, within, type Report } from '../contracts/problems.ts';
import { listOf, name, named, point, quantity, unit } from '../contracts/schema-parts.ts';
import { HANDS } from '../contracts/things.ts';
import { choose } from '../simulation/acting/casting.ts';
import type { Placement, Scene } from '../simulation/scene.ts';
import { MAX_VISITORS, visitorId } from '../world/visitors.ts';
import { readAs, type JsonFile } from './json-file.ts';
import { readWav, type Recording } from './read-wav.ts';

/** A week. */
export const MAX_VISIT_SECONDS = 604_800;
export const MAX_WAV_BYTES = 256 * 2 ** 20;

const seconds = z.number().min(0).max(MAX_VISIT_SECONDS);
const hand = point.nullable().optional().describe('Where this hand goes; null puts it away.');

const runId = z.string().min(1).max(MAX_ID_LENGTH);

const stepSchema = z.strictObject({
  at: seconds.describe('Seconds from the start.'),
  visitor: visitorId.optional().describe('Who acts. Only a launch or a cancel needs nobody.'),
  head: point.optional().describe('Where the head goes. With no "over", it is there at once.'),
  leftHand: hand,
  rightHand: hand,
  over: seconds.optional().describe('Seconds that the head and hands take to get there.'),
  loudness: unit.optional().describe('From 0, the room at rest, to 1, a shout close by.'),
  for: seconds.optional().describe('Seconds that the loudness lasts; 0.1 if left out.'),
  sound: z
    .string()
    .min(1)
    .optional()
    .describe('A WAV file, relative to this one, heard as a microphone would hear it.'),
  do: z.enum(DEEDS).optional(),
  to: name.optional().describe('The creature that it is done to; the nearest if left out.'),
  features: named(quantity).optional().describe('Stimuli that stay until they are set again.'),
  take: name.optional().describe('A loose thing to take up.'),
  throw: point.optional().describe('Lets go of it with this velocity, in metres a second.'),
  drop: z.boolean().optional(),
  hand: z.enum(HANDS).optional().describe('The hand that takes, throws or drops; the right if left out.'),
  work: name.optional().describe('A thing to ring, put out or light.'),
  leave: z.boolean().optional(),
  launch: z.string().optional().describe('A behaviour or a story action to launch.'),
  args: listOf(z.union([z.string(), z.number()])).optional(),
  priority: priority.optional(),
  run: runId.optional().describe("The launch's id in the trace."),
  cancel: runId.optional().describe('The "run" of an earlier launch, to stop.'),
});
type WrittenStep = z.output<typeof stepSchema>;
export type VisitStep = WrittenStep & { visitor: string };

const DIRECTING = ['at', 'launch', 'args', 'priority', 'run', 'cancel'];

export const visitSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(1).optional(),
  steps: z.array(stepSchema),
});

/** Scripted visitors, for trying a creature without a headset. */
export interface Visit {
  /** In order of time. */
  steps: VisitStep[];
  commands: { at: number; command: Command }[];
  /** By the path that the steps give. */
  recordings: Map<string, Recording>;
}

/** Keys that say nothing without one of some others. */
const QUALIFIERS = {
  over: ['head', 'leftHand', 'rightHand'],
  for: ['loudness'],
  to: ['do'],
  hand: ['take', 'throw', 'drop'],
  args: ['launch'],
  priority: ['launch'],
  run: ['launch'],
} as const;

/** `files` starts at the visit's own folder. Given who is in the scene, it also checks the names against them. */
export async function readVisit(
  file: JsonFile,
  files: Files,
  cast?: Pick<Scene, 'things'> & { creatures: Pick<Placement, 'id' | 'species'>[]; scene?: Scene },
): Promise<Visit> {
  const { steps } = readAs(file, visitSchema);
  const recordings = new Map<string, Recording>();
  const runs = new Set(steps.map(({ run }) => run));
  for (const [i, step] of steps.entries()) {
    const report = within(file.report, 'steps', i);
    checkStep(step, report);
    if (step.to !== undefined && cast)
      lookUp(
        report,
        ['to'],
        'creature',
        step.to,
        cast.creatures.map(({ id }) => id),
      );
    if (cast && [...cast.creatures, ...cast.things].some(({ id }) => id === step.visitor)) {
      report(['visitor'], `Something in the scene has the id "${step.visitor}".`, 'Give the visitor another.');
    }
    if (cast) checkThings(step, cast.things, report);
    const choice =
      cast?.scene &&
      step.launch !== undefined &&
      choose(cast.scene, cast.creatures, step.launch, (step.args ?? []).map(String));
    if (typeof choice === 'string') report(['launch'], choice, 'Mend "launch" or "args".');
    if (step.cancel !== undefined && !runs.has(step.cancel))
      report(['cancel'], `No launch has the run "${step.cancel}".`, 'Give the launch a "run" of that name.');
    if (step.sound === undefined || recordings.has(step.sound)) continue;
    const path = step.sound.replaceAll('\\', '/');
    const bytes = await files.read(path, MAX_WAV_BYTES);
    if (bytes) recordings.set(step.sound, readWav(bytes, files.describe(path)));
    else report(['sound'], `There is no file ${files.describe(path)}.`, 'Give its path from the folder of this file.');
  }

  const inOrder = steps.filter((step): step is VisitStep => step.visitor !== undefined).sort((a, b) => a.at - b.at);
  const present = new Set<string>();
  const crowding = inOrder.find(({ visitor, leave }) =>
    leave ? void present.delete(visitor) : present.add(visitor).size > MAX_VISITORS,
  );
  if (crowding)
    file.report(
      ['steps', steps.indexOf(crowding)],
      `More than ${MAX_VISITORS} visitors are present at once.`,
      'Have some leave first.',
    );
  file.throwIfFaulty();
  return { steps: inOrder, commands: steps.flatMap(commandsOf).sort((a, b) => a.at - b.at), recordings };
}

function commandsOf(
  { at, launch: name, args = [], priority, run, cancel }: WrittenStep,
  index: number,
): Visit['commands'] {
  const commands: Command[] = cancel === undefined ? [] : [{ type: 'cancel', id: cancel }];
  if (name !== undefined)
    commands.push({ type: 'launch', id: run ?? `steps[${index}]`, name, args: args.map(String), priority });
  return commands.map((command) => ({ at, command }));
}

function checkThings({ take, work }: WrittenStep, things: Scene['things'], report: Report): void {
  const idsOf = (fits: (thing: Scene['things'][0]) => unknown): string[] => things.filter(fits).map(({ id }) => id);
  if (take !== undefined)
    lookUp(
      report,
      ['take'],
      'loose thing',
      take,
      idsOf(({ loose }) => loose),
    );
  if (work !== undefined)
    lookUp(
      report,
      ['work'],
      'bell or lantern',
      work,
      idsOf(({ rings, hot }) => rings ?? hot !== undefined),
    );
}

function checkStep(step: WrittenStep, report: Report): void {
  if (step.visitor === undefined && Object.keys(step).some((key) => !DIRECTING.includes(key)))
    report([], '"visitor" is missing.', 'Say who does this, as in "visitor": "v1".');
  if (Object.keys(step).every((key) => key === 'at' || key === 'visitor'))
    report(
      [],
      'This step does nothing.',
      'Add "head", "loudness", "sound", "do", "take", "work", "features", "leave" or "launch".',
    );
  for (const [key, others] of Object.entries(QUALIFIERS)) {
    if (key in step && !others.some((other) => other in step)) {
      report(
        [key],
        `"${key}" has nothing to apply to.`,
        `Add ${others.map((other) => `"${other}"`).join(' or ')}, or remove it.`,
      );
    }
  }
}
