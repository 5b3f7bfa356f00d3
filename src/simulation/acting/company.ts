import type { Graph } from '../../behaviour/graph.ts';
import { findNamed, NO_REPERTOIRE, type Repertoire } from '../../behaviour/repertoire.ts';
import type { Run } from '../../behaviour/runs.ts';
import type { Command } from '../../contracts/commands.ts';
import type { TraceEvent } from '../../contracts/trace.ts';
import type { Visitor } from '../../world/visitors.ts';
import type { Creature } from '../creature.ts';
import type { Scene } from '../scene.ts';

export interface StagedRun extends Run {
  /** The species whose catalogue holds its behaviour; null for the scene's. */
  species: string | null;
  /** The creature that launched it, and the skill by which it did, if it did not come from outside. */
  owner: { creature: string; skill: string } | null;
  /** The things that it is about. */
  props: string[];
  /** The step in which it was launched. It ticks in every third after that. */
  launchedAt: number;
  /** Why it cannot go on, after an edit. */
  spoiled: string | null;
}

/** The behaviours' share of a simulation's state. */
export interface Show {
  runs: StagedRun[];
  /** What has come from outside for the next step. */
  commands: Command[];
}

/** A simulation, as far as behaviours touch it. */
export interface Company extends Show {
  scene: Scene;
  step: number;
  visitors: Visitor[];
  creatures: Creature[];
  byId: ReadonlyMap<string, Creature>;
  events: TraceEvent[];
}

export function repertoireOf(scene: Scene, species: string | null): Repertoire {
  return species === null ? scene.repertoire : (scene.species.get(species)?.repertoire ?? NO_REPERTOIRE);
}

export function graphOf(scene: Scene, { species, behaviour }: StagedRun): Graph | undefined {
  return findNamed(repertoireOf(scene, species).graphs, behaviour);
}

export function creaturesIn({ byId }: Company, { actors }: Pick<Run, 'actors'>): Creature[] {
  return actors.flatMap((id) => byId.get(id) ?? []);
}
