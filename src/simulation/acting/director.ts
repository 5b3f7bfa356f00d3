import { createProgress, refitProgress } from '../../behaviour/progress.ts';
import { findNamed } from '../../behaviour/repertoire.ts';
import { cancelRun, MAX_RUNS, runWith, startRun, tickRun, type Notify } from '../../behaviour/runs.ts';
import { commandSchema, type Command } from '../../contracts/commands.ts';
import { emptyIntent } from '../../contracts/requests.ts';
import { truthOfAll } from '../../contracts/signals.ts';
import { CYCLE_SECONDS, STEPS_PER_CYCLE, STEPS_PER_SECOND } from '../../contracts/time.ts';
import type { BehaviourStatus } from '../../contracts/trace.ts';
import type { Creature } from '../creature.ts';
import { speciesOf } from '../scene.ts';
import { castIn, choose, type Choice } from './casting.ts';
import { creaturesIn, graphOf, type Company, type Show, type StagedRun } from './company.ts';
import { behaviourSignal, DIRECTED } from './own-behaviours.ts';
import { perform } from './performing.ts';

/** Takes a command for the next step. One that is malformed or passes a limit is dropped, and gives false. */
export function command({ commands }: Show, unchecked: Command): boolean {
  const checked = commandSchema.safeParse(unchecked).data;
  return checked !== undefined && commands.length < MAX_RUNS && commands.push(checked) > 0;
}

/** The behaviours' share of a step, before the creatures take theirs. */
export function direct(company: Company): void {
  const { scene, step, runs, creatures } = company;
  const notify = notifier(company);
  // A part outlasts its run by a step, so that what its last node did is carried out.
  const busy = new Set(runs.flatMap(({ actors }) => actors));
  for (const creature of creatures) if (creature.part && !busy.has(creature.id)) takePart(company, creature, null);

  for (const run of [...runs]) {
    const reason = reasonToStop(company, run);
    if (reason) cancelRun(runs, run, reason, notify);
  }
  for (const each of company.commands.splice(0)) obey(company, each, notify);
  for (const creature of creatures) launchOwn(company, creature, notify);

  // By its first tick, each actor has had a look for the others.
  for (const run of runs.filter(({ launchedAt }) => step > launchedAt && (step - launchedAt) % STEPS_PER_CYCLE === 0)) {
    const graph = graphOf(scene, run);
    if (graph) perform(company, run, (cast) => tickRun(runs, run, graph, cast, CYCLE_SECONDS, notify));
  }
}

type Subject = Pick<StagedRun, 'id' | 'behaviour' | 'actors' | 'owner'>;

function tell({ step, events, byId }: Company, run: Subject, status: BehaviourStatus, reason?: string): void {
  const { id, behaviour: name, actors, owner } = run;
  const creature = owner?.creature ?? actors.find((actor) => byId.has(actor));
  const [t, who, why] = [step / STEPS_PER_SECOND, creature && { creature }, reason && { reason }];
  events.push({ t, event: 'behaviour', ...who, name, status, run: id, actors: [...actors], ...why });
}

/** A skill lasts as long as its graph. */
function endSkill({ scene, byId }: Company, { owner }: Subject): void {
  const creature = owner && byId.get(owner.creature);
  // One that has started over with another target is a new bout.
  if (!creature || creature.intent.behaviour?.skill !== owner.skill || creature.intent.behaviour.launch) return;
  const skill = speciesOf(scene, creature).mind.skills.findIndex(({ name }) => name === owner.skill);
  const bout = skill >= 0 && creature.cognition.skills[skill].bout;
  if (bout) bout.seconds = 0;
}

function notifier(company: Company): Notify<StagedRun> {
  return (run, status, reason) => {
    tell(company, run, status, reason);
    if (status === 'start') for (const creature of creaturesIn(company, run)) takePart(company, creature, run);
    if (status === 'end' || status === 'failure') endSkill(company, run);
  };
}

function takePart({ scene }: Company, creature: Creature, run: StagedRun | null): void {
  const { signals: names, repertoire } = speciesOf(scene, creature);
  const first = names.indexOf(DIRECTED);
  creature.signals.fill(0, first, first + 1 + repertoire.graphs.length);
  creature.part = run && {
    skill: run.owner?.creature === creature.id ? run.owner.skill : null,
    heeds: [...run.actors, ...run.props].filter((id) => id !== creature.id),
    intent: emptyIntent(),
  };
  const own = run && findNamed(repertoire.graphs, run.behaviour);
  if (run) creature.signals[first] = 1;
  if (own) creature.signals[names.indexOf(behaviourSignal(own.name))] = 1;
}

/** A creature takes part in another's idea only while it is willing. Nobody is asked about a launch from outside. */
function unwillingIn(company: Company, run: Subject): Creature | undefined {
  if (!run.owner) return undefined;
  return creaturesIn(company, run).find(
    (creature) =>
      creature.id !== run.owner?.creature &&
      truthOfAll(speciesOf(company.scene, creature).joins, creature.signals) <= 0.5,
  );
}

function reasonToStop(company: Company, run: StagedRun): string | undefined {
  const { byId, visitors } = company;
  if (run.spoiled) return run.spoiled;
  const gone = run.actors.find((actor) => !byId.has(actor) && !visitors.some(({ id }) => id === actor));
  if (gone !== undefined) return `${gone} has left.`;
  const asked = run.owner && byId.get(run.owner.creature)?.intent.behaviour;
  if (run.owner && (asked?.skill !== run.owner.skill || asked.launch))
    return `${run.owner.creature} turned to something else.`;
  const unwilling = unwillingIn(company, run);
  return unwilling && `${unwilling.id} turned to something else.`;
}

function obey(company: Company, order: Command, notify: Notify<StagedRun>): void {
  const { runs } = company;
  if (order.type === 'launch') {
    const { id, name, args, priority = 0 } = order;
    return launch(
      company,
      { id, behaviour: name, priority, owner: null },
      choose(company.scene, company.creatures, name, args),
      notify,
    );
  }
  const run = runs.find(({ id }) => id === order.id);
  if (run) cancelRun(runs, run, 'It was cancelled.', notify);
}

function launchOwn(company: Company, creature: Creature, notify: Notify<StagedRun>): void {
  const asked = creature.intent.behaviour;
  if (!asked?.launch) return;
  const { name, priority } = asked.launch;
  const args = asked.launch.args.map((arg) => (arg === '?self' ? creature.id : arg));
  asked.launch = null;
  const graph = findNamed(speciesOf(company.scene, creature).repertoire.graphs, name);
  const choice =
    graph?.params.length === args.length
      ? { graph, args, species: creature.species }
      : choose(company.scene, company.creatures, name, args);
  const owner = { creature: creature.id, skill: asked.skill };
  launch(company, { id: `${creature.id}@${company.step}`, behaviour: name, priority, owner }, choice, notify);
}

function launch(
  company: Company,
  asked: Omit<Subject, 'actors'> & { priority: number },
  choice: Choice | string,
  notify: Notify<StagedRun>,
): void {
  const refuse = (subject: Subject, reason: string): void => {
    tell(company, subject, 'failure', reason);
    endSkill(company, subject);
  };
  if (typeof choice === 'string') return refuse({ ...asked, actors: [] }, choice);
  const { graph, species } = choice;
  const casting = castIn(company, graph, choice.args);
  if (typeof casting === 'string') return refuse({ ...asked, behaviour: graph.name, actors: [] }, casting);

  const { args, actors, props } = casting;
  const about = { ...asked, behaviour: graph.name, species, actors, props, launchedAt: company.step, spoiled: null };
  const run: StagedRun = { ...about, ...createProgress(graph, args) };
  // A creature does not break in on its equals, or no game between two would outlast a third's whim.
  const busy =
    run.owner && actors.find((actor) => (runWith(company.runs, actor)?.priority ?? -Infinity) >= run.priority);
  const declines = busy ?? unwillingIn(company, run)?.id;
  if (!declines) return void startRun(company.runs, run, notify);
  refuse(run, `${declines} has something else to do.`);
  takeTheHint(company, run);
}

/** Seconds for which a creature that was turned down proposes nothing else. */
const REBUFFED_SECONDS = 15;

/** Otherwise it would run through its whole repertoire on one who will not join, in a second. */
function takeTheHint({ scene, byId }: Company, { owner }: Subject): void {
  const creature = owner && byId.get(owner.creature);
  if (!creature) return;
  speciesOf(scene, creature).mind.skills.forEach(({ endsItself }, i) => {
    const skill = creature.cognition.skills[i];
    if (endsItself && !skill.bout) skill.restsFor = Math.max(skill.restsFor, REBUFFED_SECONDS);
  });
}

/** Fits restored runs to catalogues, bodies and a cast that may have been edited. One that no longer fits fails in the next step. */
export function refitRuns(company: Company): void {
  for (const run of company.runs) {
    const graph = graphOf(company.scene, run);
    const casting = graph?.params.length === run.args.length && castIn(company, graph, run.args);
    if (!graph || !casting) run.spoiled = `"${run.behaviour}" was removed, or given other parameters.`;
    else if (typeof casting === 'string') run.spoiled = casting;
    else if (casting.actors.some((actor) => !run.actors.includes(actor))) run.spoiled = 'It was given other actors.';
    else refitProgress(run, graph);
  }
}
