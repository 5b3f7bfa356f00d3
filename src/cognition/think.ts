import { floorDistance } from '../contracts/maths.ts';
import type { Percept } from '../contracts/percepts.ts';
import { draw, type Random } from '../contracts/random.ts';
import { emptyIntent, type Intent, type Obstacle, type Reflex, type Self } from '../contracts/requests.ts';
import { readRamp, type Signals } from '../contracts/signals.ts';
import { CYCLE_SECONDS } from '../contracts/time.ts';
import type { Tell } from '../contracts/trace.ts';
import type { Floor } from '../world/navigation.ts';
import type { ActionMemory } from './action.ts';
import { age, notice, type Character } from './characters.ts';
import type { Mind, MindSkill } from './compile.ts';
import { createDriver, stepDrivers, type DriverState } from './drivers.ts';
import { castRole } from './roles.ts';
import { createActivity, cycleNetwork, type SkillActivity } from './skill-network.ts';

/** One run of a skill. */
interface Bout {
  target: string | null;
  elapsed: number;
  /** Null if it runs for as long as it is chosen. */
  seconds: number | null;
  /** By the name of the action. */
  memories: Record<string, ActionMemory>;
}

export interface SkillState extends SkillActivity {
  bout: Bout | null;
  restsFor: number;
}

/** One creature's whole cognition layer, as plain data. */
export interface Cognition {
  drivers: DriverState[];
  characters: Character[];
  /** For each role, who fills it. */
  holders: (string | null)[];
  skills: SkillState[];
  /** Seconds for which it is still getting back to what a reflex interrupted. */
  resuming: number;
}

export interface Situation {
  self: Self;
  signals: Signals;
  random: Random;
  floor: Floor | null;
  tell: Tell;
}

/** Long enough after a reflex to turn back and find again whoever it was busy with. */
const RESUME_SECONDS = 2.5;
const OBSTACLES = { metres: 4, seconds: 2 };

export function createCognition({ drivers, roles, skills, network }: Mind): Cognition {
  return {
    drivers: drivers.map(createDriver),
    characters: [],
    holders: roles.map(() => null),
    skills: skills.map(() => ({ ...createActivity(network), bout: null, restsFor: 0 })),
    resuming: 0,
  };
}

/** Runs in every step, so that nothing brief is missed between cycles. */
export function takeIn(
  cognition: Cognition,
  mind: Mind,
  percepts: readonly Percept[],
  reflexes: readonly Reflex[],
  { self, signals }: Situation,
): void {
  notice(cognition.characters, percepts, mind.reflexes.length, self);
  for (const { name, source, magnitude, response } of reflexes) {
    const provoked = cognition.characters.find(({ id }) => id === source)?.provoked;
    const reflex = mind.reflexes.indexOf(name);
    if (provoked) provoked[reflex] = Math.max(provoked[reflex], magnitude);
    for (const agent of mind.agents) agent.onReflex?.({ signals, drivers: cognition.drivers }, name, magnitude);
    cognition.resuming = response.seconds + RESUME_SECONDS;
  }
}

/** One cycle, at 10 Hz: drivers, roles, the choice of skills, and what those ask of the body. */
export function think(cognition: Cognition, mind: Mind, situation: Situation): Intent {
  const { self, signals } = situation;
  feel(cognition, mind, situation);
  const cast = castRoles(cognition, mind, situation);
  for (const perception of mind.perceptions) signals[perception.output] = readRamp(perception, signals);

  const chosen = cycleNetwork(cognition.skills, mind.network, signals, (index) => {
    const { role } = mind.skills[index];
    const { bout, restsFor } = cognition.skills[index];
    return (
      restsFor === 0 && (role < 0 || cast[role] !== undefined) && (bout?.elapsed ?? 0) < (bout?.seconds ?? Infinity)
    );
  });
  mind.skills.forEach((skill, index) => {
    keepBout(cognition.skills[index], skill, cast[skill.role]?.id ?? null, situation);
    signals[mind.skillSignals[index]] = Number(cognition.skills[index].running);
  });

  const intent = emptyIntent();
  for (const index of chosen)
    perform(intent, cognition.skills[index], mind.skills[index], cast[mind.skills[index].role], situation);
  intent.avoid = obstaclesAmong(cognition.characters, self);
  age(cognition.characters, CYCLE_SECONDS);
  cognition.resuming = Math.max(0, cognition.resuming - CYCLE_SECONDS);
  return intent;
}

function feel({ drivers }: Cognition, mind: Mind, { signals, tell }: Situation): void {
  const context = { signals, drivers };
  for (const agent of mind.agents) agent.update?.(context, CYCLE_SECONDS);
  stepDrivers(drivers, mind, CYCLE_SECONDS, (driver, message) => {
    // A driver that drifts sends one of these two in every cycle, which would bury the trace.
    if (message !== 'DM_UP' && message !== 'DM_DOWN')
      tell({ event: 'driver', name: mind.drivers[driver].name, message });
    for (const agent of mind.agents) agent.onMessage?.(context, driver, message);
  });
  drivers.forEach(({ value }, i) => (signals[mind.driverSignals[i]] = value));
}

function castRoles(cognition: Cognition, mind: Mind, { self, signals }: Situation): (Character | undefined)[] {
  return mind.roles.map((role, index) => {
    const isInUse = mind.skills.some((skill, i) => skill.role === index && cognition.skills[i].running);
    const margin = !isInUse ? role.margin : cognition.resuming > 0 ? Infinity : role.loyalty;
    const holder = castRole(role, cognition.holders[index], margin, cognition.characters, self, signals);
    cognition.holders[index] = holder?.id ?? null;
    return holder;
  });
}

/** Starts and ends bouts. A skill whose role has changed hands starts over. */
function keepBout(
  state: SkillState,
  { name, lasts, rests }: MindSkill,
  target: string | null,
  { random, tell }: Situation,
): void {
  if (!state.running) {
    state.restsFor = state.bout && rests ? draw(random, ...rests) : Math.max(0, state.restsFor - CYCLE_SECONDS);
    state.bout = null;
  } else if (state.bout?.target !== target) {
    state.bout = { target, elapsed: 0, seconds: lasts ? draw(random, ...lasts) : null, memories: {} };
    tell({ event: 'skill', name, target });
  }
}

function perform(
  intent: Intent,
  { bout, decidedness }: SkillState,
  skill: MindSkill,
  target: Character | undefined,
  { self, signals, random, floor }: Situation,
): void {
  if (!bout) return;
  const context = {
    skill: skill.name,
    target,
    decidedness,
    elapsed: bout.elapsed,
    dt: CYCLE_SECONDS,
    self,
    signals,
    random,
    floor,
  };
  for (const action of skill.actions) action.update(intent, (bout.memories[action.name] ??= {}), context);
  bout.elapsed += CYCLE_SECONDS;
}

function obstaclesAmong(characters: readonly Character[], self: Self): Obstacle[] {
  return characters.flatMap(({ kind, lostFor, position, centre }): Obstacle[] => {
    if (kind === 'thing' || lostFor > OBSTACLES.seconds || floorDistance(self.position, centre) > OBSTACLES.metres)
      return [];
    if (kind === 'visitor') return [{ position: [...centre], isVisitor: true }];
    // A creature's tail is about as far behind its middle as its head is ahead.
    const tail: Obstacle['position'] = [2 * centre[0] - position[0], centre[1], 2 * centre[2] - position[2]];
    return [position, centre, tail].map((point) => ({ position: [...point], isVisitor: false }));
  });
}
