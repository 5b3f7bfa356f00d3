import { fill, type Graph } from '../../behaviour/graph.ts';
import { findNamed } from '../../behaviour/repertoire.ts';
import { faultIn, matchName, sameName } from '../../behaviour/signatures.ts';
import { suggest } from '../../contracts/problems.ts';
import { speciesOf, type Placement, type Scene } from '../scene.ts';
import { repertoireOf, type Company } from './company.ts';
import { lackIn } from './needs.ts';

/** A page's visitor has an id that nobody outside could guess, so this names whoever has been there longest. */
const ANY_VISITOR = 'visitor';

export interface Choice {
  graph: Graph;
  species: string | null;
  args: string[];
}

/** Finds an action or a behaviour by its name: the scene's first, and then those of the first actor's species. */
export function choose(
  scene: Scene,
  creatures: readonly Pick<Placement, 'id' | 'species'>[],
  name: string,
  args: readonly string[],
): Choice | string {
  const cast = args.flatMap((arg) => creatures.find(({ id }) => sameName(id, arg))?.species ?? []);
  const sources = [null, ...new Set([...cast, ...scene.species.keys()])];
  const offers = sources.flatMap((source) => {
    const { actions, graphs } = repertoireOf(scene, source);
    return [findNamed(actions, name) ?? [], findNamed(graphs, name) ?? []].flat();
  });
  const offer = offers.find(({ params }) => params.length === args.length);
  if (offer) {
    const graph = 'graph' in offer ? offer.graph : offer;
    const species = sources.find((source) => repertoireOf(scene, source).graphs.includes(graph)) ?? null;
    return { graph, species, args: 'graph' in offer ? offer.args.map((arg) => fill(arg, args)) : [...args] };
  }
  if (offers.length > 0)
    return `"${offers[0].name}" takes ${offers[0].params.length} arguments, not ${args.length}: ${offers[0].params.join(', ')}.`;
  const names = sources.flatMap((source) => {
    const { actions, graphs } = repertoireOf(scene, source);
    return [...actions, ...graphs].map((each) => each.name);
  });
  return `There is no behaviour "${name}". ${names.length > 0 ? suggest(name, names) : 'The scene has none.'}`;
}

export interface Casting {
  /** With each name as the scene spells it. */
  args: string[];
  actors: string[];
  props: string[];
}

/** Gives the reason if someone is missing, or a body lacks what the graph would ask of it. */
export function castIn(
  { scene, visitors, creatures, byId }: Company,
  graph: Graph,
  given: readonly string[],
): Casting | string {
  const isActor = (id: string): boolean => byId.has(id) || visitors.some((visitor) => visitor.id === id);
  const args = [...given];
  const [actors, props] = [new Set<string>(), new Set<string>()];
  for (const { kind, value } of graph.needs) {
    if (kind !== 'actor' && kind !== 'target') continue;
    let id = fill(value, args);
    if (!isActor(id)) {
      const known = [...creatures, ...visitors, ...(kind === 'target' ? scene.things : [])].map((each) => each.id);
      const loose = matchName(id, known) ?? (sameName(id, ANY_VISITOR) ? visitors.at(0)?.id : undefined);
      if (loose === undefined)
        return `There is nobody ${kind === 'target' ? 'and nothing ' : ''}called "${id}". ${sameName(id, ANY_VISITOR) ? 'No visitor is here.' : suggest(id, known)}`;
      if (typeof value === 'string' && loose !== id)
        return `"${graph.name}" names "${id}", and only a launch can name someone loosely. Make it a parameter.`;
      id = loose;
      if (typeof value === 'number') args[value] = id;
    }
    (isActor(id) ? actors : props).add(id);
  }
  for (const { kind, value, actor } of graph.needs) {
    const [text, creature] = [fill(value, args), byId.get(fill(actor, args))];
    const fix = creature && lackIn([speciesOf(scene, creature)], kind, text);
    const fault = fix ? `${creature.id} has no ${String(kind)} "${text}". ${fix}` : faultIn(kind, text);
    if (fault) return fault;
  }
  return { args, actors: [...new Set([...args.filter(isActor), ...actors])], props: [...props] };
}
