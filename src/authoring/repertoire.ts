// From an artist's files and a body's definition to all the pose nodes that its mind may ask for.
import { lerp } from '../contracts/maths.ts';
import { suggest, within, type Problem, type Report } from '../contracts/problems.ts';
import type { Pose, PoseSet, Skeleton } from '../contracts/skeleton.ts';
import { MADE, type BodyDefinition, type MotionDefinition } from '../expression/body-schema.ts';
import { differenceOf, loops, type NodeSource, type Provenance } from '../expression/pose-node.ts';
import { IDLE } from '../expression/rig.ts';
import type { Model } from '../formats/model/read-model.ts';
import { posableOf, attachBones, findAttachments, type Posable } from './attach.ts';
import { asCycle, frameAt } from './clips.ts';
import { describeFigure, type Figure } from './figure.ts';
import { measureFlesh } from './flesh.ts';
import { fitLibrary, layerOver, type Library } from './layering.ts';
import { copyBone } from './placing.ts';
import { Puppet } from './puppet.ts';
import { STANCE, standAs } from './stance.ts';
import { MADE_CYCLES, makeCycle } from './stand-in-gaits.ts';
import { RECIPES, relaxArms, type Recipe } from './stand-ins.ts';

export interface Repertoire {
  skeleton: Skeleton;
  nodes: NodeSource[];
  warnings: Problem[];
}

const recipeFor = (name: string): Recipe | undefined => (Object.hasOwn(RECIPES, name) ? RECIPES[name] : undefined);
const clipOf = (source: MotionDefinition): string => (typeof source === 'string' ? source : source.clip);

/** The result is fit to use only if nothing was reported. */
export function gatherRepertoire(
  body: BodyDefinition,
  model: Model,
  library: Library | null,
  report: Report,
): Repertoire {
  const sources = new Map(Object.entries(body.motions));
  const withSources = (names: (string | undefined)[]): Set<string | undefined> =>
    new Set(names.flatMap((name) => [name, name && sources.has(name) ? clipOf(sources.get(name) ?? '') : name]));
  const additives = [...body.additive, ...Object.values(body.gaze)];
  // What a body that hovers adds on top of its wingbeat was still drawn as a whole pose.
  const drawnAdditive = withSources(
    additives.filter((name) => !sources.has(name) || recipeFor(name)?.additive !== false),
  );
  const cycles = withSources([...Object.keys(body.cyclic), ...[...body.gaits, body.turn].map((gait) => gait?.node)]);
  const isAdditive = (name: string): boolean => drawnAdditive.has(name);

  const attachments = findAttachments(body.attach, model.skeleton, report);
  const own = attachBones(posableOf(model), attachments);
  const fitted = library
    ? fitLibrary(library, own.skeleton, {
        map: Object.hasOwn(body.boneMaps, library.name) ? body.boneMaps[library.name] : {},
        attachments,
        isAdditive,
        report: within(report, 'boneMaps', library.name),
      })
    : { poseSets: [], warnings: [] };
  const drawn = { ...own, poseSets: layerOver(own, fitted.poseSets, (name) => cycles.has(name)) };

  const supplied = (name: string, { poseSets }: Posable): { set: PoseSet; at?: number } | undefined => {
    const source = sources.get(name) ?? MADE;
    const isOverridden = source === MADE || fitted.poseSets.some((set) => set.name === name && clipOf(source) !== name);
    const wanted = isOverridden ? name : clipOf(source);
    const set = poseSets.find((each) => each.name === wanted);
    if (!set && !isOverridden) reportMissing(name, wanted, drawn, library?.model ?? model, report);
    return set && { set, at: isOverridden || typeof source === 'string' ? undefined : source.at };
  };

  const flesh = sources.size > 0 ? measureFlesh(model) : [];
  const figureOf = ({ skeleton }: Posable, tell: Report): Figure => describeFigure(body, skeleton, flesh, tell);
  const given = supplied(STANCE, drawn);
  let stance = given && frameAt(given.set, given.at ?? 0);
  if (sources.has(STANCE)) {
    const figure = figureOf(drawn, () => undefined);
    if (!stance) stance = relaxArms(new Puppet(figure)).pose;
    else if (given?.set.isClip) stance = lookingAhead(new Puppet(figure, stance));
  }
  const standing = stance ? standAs(stance, drawn, isAdditive) : drawn;

  const { skeleton } = standing;
  const nodes = new Map(
    standing.poseSets.map((set): [string, NodeSource] => [
      set.name,
      { ...set, repeats: set.isClip && loops(set, skeleton), plays: set.isClip && body.mannerisms.includes(set.name) },
    ]),
  );
  const figure = sources.size > 0 ? figureOf(standing, quietOnRig(report)) : null;
  for (const name of sources.keys()) {
    if (!figure) continue;
    const found = supplied(name, standing);
    const use = { name, figure, isCycle: cycles.has(name) || MADE_CYCLES.includes(name) };
    const node: NodeSource =
      name === STANCE
        ? { name, weights: [0], poses: [skeleton.rest] }
        : found
          ? adapt(found.set, found.at, use)
          : make(use);
    const provenance: Provenance = found
      ? { status: 'supplied', from: found.set.name }
      : (node.provenance ?? { status: 'made' });
    const isOnTop = additives.includes(name) && !isAdditive(name) && recipeFor(name)?.restsAt === undefined;
    nodes.set(name, { ...(isOnTop ? risingFromRest(node, skeleton) : node), provenance });
  }

  const warnings = [...model.warnings, ...fitted.warnings];
  return { skeleton, nodes: [...nodes.values()], warnings };
}

/** The rig is compiled again with its poses, and tells its own faults then. */
function quietOnRig(report: Report): Report {
  return (path, message, fix) => void (path[0] === 'parts' && report(path, message, fix));
}

function reportMissing(name: string, wanted: string, { poseSets }: Posable, { file }: Model, report: Report): void {
  const names = poseSets.map((set) => set.name);
  const others = names.length > 0 ? ` ${suggest(wanted, names)}` : '';
  report(
    ['motions', name],
    `${file} has no action "${wanted}", which the creature needs for "${name}".`,
    `Export it again with that action, or write "${MADE}" here for a stand-in.${others}`,
  );
}

/** An idle may begin with its head aside, and gaze is measured from the stance. */
function lookingAhead(puppet: Puppet): Pose {
  const { neck, rig } = puppet.figure;
  return puppet.bend([...neck, rig.head], 0, -puppet.yawOf(rig.headForward)).pose;
}

interface Use {
  name: string;
  figure: Figure;
  isCycle: boolean;
}

/** Gives an artist's clip or poses the name and the weights that the mind asks for. */
function adapt(set: PoseSet, at: number | undefined, { name, figure, isCycle }: Use): NodeSource {
  const { skeleton, head } = figure.rig;
  const recipe = recipeFor(name);
  if (isCycle) {
    const cycle = asCycle(set, skeleton);
    if (name !== IDLE) return { ...cycle, name, repeats: true };
    // Where it looks is for the mind to say.
    const poses = cycle.poses.map((pose) => pose.slice());
    const watching = head === figure.hips ? [] : [...figure.neck, head];
    for (const pose of poses) for (const bone of watching) copyBone(pose, skeleton.rest, bone);
    return { ...cycle, name, poses, repeats: true, plays: true };
  }
  if (set.isClip && at === undefined && !recipe?.additive)
    return { ...set, name, plays: true, repeats: loops(set, skeleton) };

  const { weights, poses } = at === undefined ? set : { weights: [0], poses: [frameAt(set, at)] };
  if (!recipe) return { name, weights, poses };
  const [lowest, highest] = [recipe.weights[0], recipe.weights[recipe.weights.length - 1]];
  if (poses.length === 1) {
    const { restsAt } = recipe;
    if (restsAt === undefined) return { name, weights: [lowest], poses };
    const own = recipe.weights.includes(weights[0]) && weights[0] !== restsAt ? weights[0] : highest;
    return own < restsAt
      ? { name, weights: [own, restsAt], poses: [poses[0], skeleton.rest] }
      : { name, weights: [restsAt, own], poses: [skeleton.rest, poses[0]] };
  }
  if (lowest === highest || set.name === name) return { name, weights, poses };
  const span = weights[weights.length - 1] - weights[0];
  return { name, weights: weights.map((weight) => lerp(lowest, highest, (weight - weights[0]) / span)), poses };
}

function make({ name, figure, isCycle }: Use): NodeSource {
  if (isCycle) return { ...makeCycle(name, figure), plays: name === IDLE };
  const { skeleton } = figure.rig;
  const recipe = recipeFor(name);
  const weights = [...(recipe?.weights ?? [0, 1])];
  const poses = weights.map((weight) => {
    if (!recipe || weight === recipe.restsAt) return skeleton.rest;
    const puppet = new Puppet(figure);
    recipe.draw(puppet, weight, figure);
    return puppet.pose;
  });
  const shows = poses.some((pose) => differenceOf(pose, skeleton).some((value) => Math.abs(value) > 1e-3));
  return {
    name,
    weights,
    poses,
    provenance: shows ? undefined : { status: 'left out', lacks: recipe?.needs ?? 'stand-in for it' },
  };
}

/** A whole pose that is added on top needs somewhere to fade from. */
function risingFromRest(node: NodeSource, { rest }: Skeleton): NodeSource {
  const { name, weights, poses } = node.plays
    ? { ...node, weights: [0], poses: [node.poses[node.poses.length >> 1]] }
    : node;
  return { name, weights: [weights[0] - 1, ...weights], poses: [rest, ...poses] };
}
