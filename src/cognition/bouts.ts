import { lagShare } from '../contracts/maths.ts';
import { draw, type Random } from '../contracts/random.ts';
import { truthOf, type Signals } from '../contracts/signals.ts';
import { CYCLE_SECONDS } from '../contracts/time.ts';
import type { Tell } from '../contracts/trace.ts';
import type { ActionMemory } from './action.ts';
import type { MindSkill } from './compile.ts';
import type { SkillActivity } from './skill-network.ts';

/** One run of a skill. */
interface Bout {
  target: string | null;
  elapsed: number;
  /** Null if it runs for as long as it is chosen. */
  seconds: number | null;
  /** By the name of the action. */
  memories: Record<string, ActionMemory>;
  /** When its effects were last judged, and how true each was then. */
  judgedAt: number;
  truths: number[];
}

export interface SkillState extends SkillActivity {
  bout: Bout | null;
  restsFor: number;
}

/** An effect has come about if it is this true, or has grown this much truer. */
const SUCCESS = { truth: 0.9, gain: 0.05 };
/** Seconds: a try that is cut shorter than the first is no failure, and a long one is judged after each of the second. */
const TRY = { shortest: 2, longest: 12 };

/** Starts and ends bouts. A skill whose role has changed hands starts over. */
export function keepBout(
  state: SkillState,
  skill: MindSkill,
  target: string | null,
  signals: Readonly<Signals>,
  random: Random,
  tell: Tell,
): void {
  const { name, commits, lasts, rests, effects } = skill;
  const { bout } = state;
  const goesOn = state.running && bout?.target === target;
  learnLikeliness(state, skill, signals, !goesOn);
  const isCommitted = state.running && (goesOn ? bout.elapsed : 0) < commits;
  state.committed = !isCommitted ? 0 : goesOn ? state.committed : state.activation;
  if (!state.running) {
    state.restsFor = bout && rests ? draw(random, ...rests) : Math.max(0, state.restsFor - CYCLE_SECONDS);
    state.bout = null;
  } else if (!goesOn) {
    const truths = effects.map(({ literal }) => truthOf(literal, signals));
    state.bout = {
      target,
      elapsed: 0,
      seconds: lasts ? draw(random, ...lasts) : null,
      memories: {},
      judgedAt: 0,
      truths,
    };
    tell({ event: 'skill', name, target });
  }
}

/** Moves each effect's likeliness towards what came of a try. Between tries it drifts back, so nothing is given up for good. */
function learnLikeliness(
  { bout, likeliness }: SkillState,
  { effects, learning }: MindSkill,
  signals: Readonly<Signals>,
  isOver: boolean,
): void {
  if (!learning) return;
  if (!bout)
    return effects.forEach(
      (effect, i) =>
        (likeliness[i] += lagShare(CYCLE_SECONDS, learning.recovers) * (effect.likeliness - likeliness[i])),
    );
  const tried = bout.elapsed - bout.judgedAt;
  if (!isOver && tried < TRY.longest) return;
  bout.judgedAt = bout.elapsed;
  effects.forEach(({ literal }, i) => {
    const truth = truthOf(literal, signals);
    const succeeded = truth >= SUCCESS.truth || truth - bout.truths[i] >= SUCCESS.gain;
    if (succeeded || tried >= TRY.shortest) likeliness[i] += learning.rate * (Number(succeeded) - likeliness[i]);
    bout.truths[i] = truth;
  });
}
