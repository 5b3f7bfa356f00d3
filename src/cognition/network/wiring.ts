import { listConditions, type Conditions, type Literal } from '../../contracts/signals.ts';

/** `literal` is the paper's. `guarded` also stops a met goal from pulling, loops from feeding themselves, and dithering. */
type Mode = 'literal' | 'guarded';

export interface Goal {
  name: string;
  condition: Literal[];
  importance: number;
  relevance: Literal[];
}

export interface Skill {
  pre: Literal[];
  effects: { literal: Literal; likeliness: number }[];
  uses: { resource: number; amount: number }[];
}

/** One effect of one skill, with all that it bears on. */
export interface Link {
  skill: number;
  effect: number;
  literal: Literal;
  /** For each goal. */
  serves: boolean[];
  thwarts: boolean[];
  /** Other skills whose precondition it makes true, and false. */
  enables: number[];
  hinders: number[];
}

/** A link as one goal sees it. Skills are given by their places in the sphere, and the effect by its place among all. */
export interface Term {
  place: number;
  effect: number;
  serves: boolean;
  thwarts: boolean;
  enables: Int32Array;
  hinders: Int32Array;
}

/** The links and the skills that one goal can reach. */
export interface Sphere {
  links: Link[];
  skills: number[];
  terms: Term[];
  /** By place: whether any term waits on what that skill passes on. */
  isAwaited: Uint8Array;
  /** How many places the spheres before it have. */
  firstPlace: number;
}

interface Parts {
  mode: Mode;
  resources: number[];
  goals: Goal[];
  skills: Skill[];
}

export interface SkillNetwork extends Parts {
  /** By goal. */
  spheres: Sphere[];
  /** By skill: how many effects the skills before it have. */
  firstEffects: Int32Array;
  effectCount: number;
  /** The skill in each place of each sphere. */
  placed: Int32Array;
  /** By effect, the goals that reach it. */
  reachedBy: number[][];
  importances: Float64Array;
  /** Each goal's relevance, each effect's literal, and each skill's precondition. */
  relevances: Conditions;
  outcomes: Conditions;
  preconditions: Conditions;
}

export function wireNetwork({ mode, resources, goals, skills }: Parts): SkillNetwork {
  const links = linksAmong(goals, skills);
  const firstEffects = new Int32Array(skills.length);
  for (let i = 1; i < skills.length; i++) firstEffects[i] = firstEffects[i - 1] + skills[i - 1].effects.length;

  const enablers = skills.map((): number[] => []);
  for (const { skill, enables } of links) for (const successor of enables) enablers[successor].push(skill);
  const reachedBy = links.map((): number[] => []);

  let placeCount = 0;
  const spheres = goals.map((_, goal): Sphere => {
    // In literal mode a skill passes activation on though it has none, so every goal reaches everything.
    const reached = mode === 'literal' ? links : linksReached(goal, links, enablers);
    const members = mode === 'literal' ? [...skills.keys()] : [...new Set(reached.map(({ skill }) => skill))];
    const places = new Int32Array(skills.length).fill(-1);
    members.forEach((skill, place) => (places[skill] = place));
    const placesOf = (others: number[]): Int32Array =>
      new Int32Array(others.map((skill) => places[skill]).filter((place) => place >= 0));
    const terms = reached.map(({ skill, effect, serves, thwarts, enables, hinders }): Term => ({
      place: places[skill],
      effect: firstEffects[skill] + effect,
      serves: serves[goal],
      thwarts: thwarts[goal],
      enables: placesOf(enables),
      hinders: placesOf(hinders),
    }));
    for (const { effect } of terms) reachedBy[effect].push(goal);
    const isAwaited = new Uint8Array(members.length);
    for (const { enables, hinders } of terms) for (const place of [...enables, ...hinders]) isAwaited[place] = 1;
    placeCount += members.length;
    return { links: reached, skills: members, terms, isAwaited, firstPlace: placeCount - members.length };
  });
  return {
    mode,
    resources,
    goals,
    skills,
    spheres,
    firstEffects,
    effectCount: links.length,
    placed: Int32Array.from(spheres.flatMap((sphere) => sphere.skills)),
    reachedBy,
    importances: Float64Array.from(goals, ({ importance }) => importance),
    relevances: listConditions(goals.map(({ relevance }) => relevance)),
    outcomes: listConditions(links.map(({ literal }) => [literal])),
    preconditions: listConditions(skills.map(({ pre }) => pre)),
  };
}

/** Gives a way to find the conditions that hold a literal, or its opposite, in their order. */
function indexByLiteral(conditions: readonly Literal[][]): (literal: Literal, same: boolean) => number[] {
  const keyOf = ({ signal, negated }: Literal, same: boolean): number => 2 * signal + (negated === same ? 1 : 0);
  const holders = new Map<number, Set<number>>();
  conditions.forEach((condition, index) => {
    for (const key of condition.map((literal) => keyOf(literal, true)))
      holders.set(key, (holders.get(key) ?? new Set<number>()).add(index));
  });
  return (literal, same) => [...(holders.get(keyOf(literal, same)) ?? [])];
}

function linksAmong(goals: readonly Goal[], skills: readonly Skill[]): Link[] {
  const goalsWith = indexByLiteral(goals.map(({ condition }) => condition));
  const skillsWith = indexByLiteral(skills.map(({ pre }) => pre));
  return skills.flatMap(({ effects }, skill) =>
    effects.map(({ literal }, effect): Link => {
      const others = (same: boolean): number[] => skillsWith(literal, same).filter((other) => other !== skill);
      const reaches = (same: boolean): boolean[] => {
        const byGoal = new Array<boolean>(goals.length).fill(false);
        for (const goal of goalsWith(literal, same)) byGoal[goal] = true;
        return byGoal;
      };
      return {
        skill,
        effect,
        literal,
        serves: reaches(true),
        thwarts: reaches(false),
        enables: others(true),
        hinders: others(false),
      };
    }),
  );
}

/** `enablers` has, for each skill, those that make its precondition true. */
function linksReached(goal: number, links: readonly Link[], enablers: readonly number[][]): Link[] {
  const helpers = new Set(links.filter(({ serves }) => serves[goal]).map(({ skill }) => skill));
  // A set goes on to what is added to it on the way.
  for (const successor of helpers) for (const skill of enablers[successor]) helpers.add(skill);
  const helps = (skill: number): boolean => helpers.has(skill);
  return links.filter(
    ({ serves, thwarts, enables, hinders }) =>
      serves[goal] || thwarts[goal] || enables.some(helps) || hinders.some(helps),
  );
}
