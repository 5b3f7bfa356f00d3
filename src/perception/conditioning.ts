import { clamp } from '../contracts/maths.ts';
import { shapeOf, type SoundShape } from '../contracts/percepts.ts';
import type { Reflex, Self } from '../contracts/requests.ts';
import { STEPS_PER_SECOND } from '../contracts/time.ts';
import { reinforce, respond, type Associations, type Giver } from '../learning/associations.ts';
import { FEATURE } from '../world/senses-schema.ts';
import type { Perceiver, ReflexAgent } from './compile.ts';
import { reflexOf } from './reflexes.ts';
import type { Source } from './sources.ts';

/** The two seconds after a cue, in which it is seen whether anything comes of it. */
interface Trial extends Giver {
  /** The reflex whose features are the cue, or null for a sound, which is a cue for every reflex that learns sounds. */
  reflex: string | null;
  steps: number;
  /** The peaks of its first 0.2 s. For a sound they are decibels until then, and its shape afterwards. */
  cue: number[];
  /** The largest unconditioned magnitude so far, by reflex. */
  outcomes: Record<string, number>;
}

export interface Conditioned {
  trials: Trial[];
  associations: Associations;
}

const CUE_STEPS = 0.2 * STEPS_PER_SECOND;
const TRIAL_STEPS = 2 * STEPS_PER_SECOND;
const MAX_TRIALS = 32;
/** A sound begins when a band near the strongest stands this far over its own recent peak. */
const ONSET = { decibels: 10, loudness: 0.1, recentSteps: 15, lagSteps: 1 };

/** Opens, answers and learns from trials. Adds conditioned responses to `reflexes`, and gives the sounds just made out. */
export function condition(
  state: Conditioned,
  sources: readonly Source[],
  { reflexes: agents }: Perceiver,
  reflexes: Reflex[],
  self: Self,
): SoundShape[] {
  for (const source of sources) openTrials(state.trials, source, agents, reflexes);
  const sounds: SoundShape[] = [];
  if (state.trials.length === 0) return sounds;

  for (const trial of state.trials) {
    const source = sources.find(({ id }) => id === trial.id);
    const learners = agents.filter(({ name, learns }) => learns && (learns.cue ? name : null) === trial.reflex);
    for (const { name, source: id, magnitude, conditioned } of reflexes) {
      if (id === trial.id && !conditioned) trial.outcomes[name] = Math.max(trial.outcomes[name] ?? 0, magnitude);
    }
    if (++trial.steps <= CUE_STEPS && source) {
      const now =
        trial.reflex === null
          ? source.bands
          : learners[0]?.learns?.cue?.map((feature) => clamp(source.values[feature]));
      now?.forEach((value, i) => (trial.cue[i] = Math.max(trial.cue[i] ?? value, value)));
    }
    if (trial.steps === CUE_STEPS && trial.reflex === null) {
      trial.cue = shapeOf(trial.cue);
      sounds.push({ id: trial.id, kind: trial.kind, shape: [...trial.cue] });
    }

    for (const agent of learners) {
      const { name, learns } = agent;
      if (!learns) continue;
      const outcome = trial.outcomes[name] ?? 0;
      if (trial.steps === TRIAL_STEPS) reinforce(state.associations, learns, trial, name, trial.cue, outcome);
      const response =
        trial.steps === CUE_STEPS && outcome === 0 ? respond(state.associations, learns, trial, name, trial.cue) : 0;
      if (response > 0 && source) reflexes.push(reflexOf(agent, source, response, true, self));
    }
  }
  state.trials = state.trials.filter(({ steps }) => steps < TRIAL_STEPS);
  return sounds;
}

function openTrials(
  trials: Trial[],
  source: Source,
  agents: readonly ReflexAgent[],
  reflexes: readonly Reflex[],
): void {
  const { id, kind } = source;
  const open = (reflex: string | null): void =>
    void (trials.length < MAX_TRIALS && trials.push({ id, kind, reflex, steps: 0, cue: [], outcomes: {} }));
  if (hearsOnset(source)) open(null);

  agents.forEach(({ name, learns }, index) => {
    if (!learns?.cue) return;
    const isOn = learns.cue.some((feature) => source.values[feature] >= learns.cueFloor);
    const rose = isOn && !source.cued[index];
    source.cued[index] = isOn;
    // A cue that has been there for longer than a trial still takes the blame for what happens beside it.
    const isBlamed = isOn && reflexes.some((reflex) => reflex.name === name && reflex.source === id);
    if ((rose || isBlamed) && !trials.some((trial) => trial.id === id && trial.reflex === name)) open(name);
  });
}

/** Waiting for silence instead would let talk block all learning. */
function hearsOnset(source: Source): boolean {
  const { bands, heard } = source;
  if (!bands && heard.length === 0) return false;
  const strongest = Math.max(...(bands ?? []));
  const recent = heard.slice(0, -ONSET.lagSteps);
  const standsOut = (level: number, band: number): boolean =>
    level >= strongest - ONSET.decibels &&
    level >= ONSET.decibels + Math.max(0, ...recent.map((levels) => levels[band] ?? 0));
  const isApart = heard.length === 0 || ++source.stepsSinceOnset >= CUE_STEPS;
  if (heard.length === 0) source.stepsSinceOnset = CUE_STEPS;
  const isOnset = isApart && source.values[FEATURE.loudness] >= ONSET.loudness && bands?.some(standsOut) === true;

  if (isOnset) source.stepsSinceOnset = 0;
  if (heard.push(bands ?? []) > ONSET.recentSteps + ONSET.lagSteps) heard.shift();
  if (heard.every((levels) => levels.length === 0)) heard.length = 0;
  return isOnset;
}
