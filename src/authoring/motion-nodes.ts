// One of a body's `motions` as a pose node: from what the artist supplied, or made.
import { lerp } from '../contracts/maths.ts';
import type { Pose, PoseSet, Skeleton } from '../contracts/skeleton.ts';
import { differenceOf, loops, type NodeSource } from '../expression/pose-node.ts';
import { IDLE } from '../expression/rig.ts';
import { asCycle, frameAt, fullestOf } from './clips.ts';
import type { Figure } from './figure.ts';
import { isCalled } from './guessing/words.ts';
import { copyBone } from './placing.ts';
import { Puppet } from './puppet.ts';
import { makeCycle } from './stand-in-gaits.ts';
import { recipeFor, type Recipe } from './stand-ins.ts';

interface Use {
  name: string;
  figure: Figure;
  isCycle: boolean;
}

/** Gives an artist's clip or poses the name and the weights that the mind asks for. */
export function adapt(set: PoseSet, at: number | undefined, { name, figure, isCycle }: Use): NodeSource {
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

  // A mood that is animated there and back is at its fullest on the way.
  const isThereAndBack = set.isClip && recipe?.restsAt === 0 && loops(set, skeleton);
  const still = at !== undefined ? frameAt(set, at) : isThereAndBack ? fullestOf(set, skeleton) : undefined;
  const { weights, poses } = still ? { weights: [0], poses: [still] } : set;
  if (!recipe) return { name, weights, poses };
  const isOwn = isCalled(set.name, name) && !still;
  const drawn = fittedWeights(weights, recipe, isOwn);
  if (recipe.restsAt === undefined) return { name, weights: drawn, poses };

  // Where the artist's poses stop short of one end, rest and the stand-in carry on from there.
  const [from, to] = [Math.min(drawn[0], recipe.restsAt), Math.max(drawn[drawn.length - 1], recipe.restsAt)];
  const before = recipe.weights.filter((weight) => weight <= from && weight < drawn[0]);
  const after = recipe.weights.filter((weight) => weight >= to && weight > drawn[drawn.length - 1]);
  const made = (some: number[]): Pose[] => some.map((weight) => standIn(recipe, weight, figure));
  return { name, weights: [...before, ...drawn, ...after], poses: [...made(before), ...poses, ...made(after)] };
}

/** Weights that were not written for this motion, or that run past its range, are fitted to it. */
function fittedWeights(weights: number[], { weights: range, restsAt }: Recipe, isOwn: boolean): number[] {
  const [lowest, highest] = [range[0], range[range.length - 1]];
  const [first, last] = [weights[0], weights[weights.length - 1]];
  const isWithin = isOwn && first >= lowest && last <= highest;
  if (weights.length === 1) return restsAt === undefined ? [lowest] : [isWithin && first !== restsAt ? first : highest];
  if (isWithin || lowest === highest) return weights;
  if (isOwn && restsAt === 0) return weights.map((weight) => weight / Math.max(1, -first, last));
  return weights.map((weight) => lerp(lowest, highest, (weight - first) / (last - first)));
}

function standIn(recipe: Recipe | undefined, weight: number, figure: Figure): Pose {
  if (!recipe || weight === recipe.restsAt) return figure.rig.skeleton.rest;
  const puppet = new Puppet(figure);
  recipe.draw(puppet, weight, figure);
  return puppet.pose;
}

export function make({ name, figure, isCycle }: Use): NodeSource {
  if (isCycle) return { ...makeCycle(name, figure), plays: name === IDLE };
  const { skeleton } = figure.rig;
  const recipe = recipeFor(name);
  const weights = [...(recipe?.weights ?? [0, 1])];
  const poses = weights.map((weight) => standIn(recipe, weight, figure));
  const shows = poses.some((pose) => differenceOf(pose, skeleton).some((value) => Math.abs(value) > 1e-3));
  return {
    name,
    weights,
    poses,
    provenance: shows ? undefined : { status: 'left out', lacks: recipe?.needs ?? 'stand-in for it' },
  };
}

/** A whole pose that is added on top needs somewhere to fade from. */
export function risingFromRest(node: NodeSource, { rest }: Skeleton): NodeSource {
  const { name, weights, poses } = node.plays
    ? { ...node, weights: [0], poses: [node.poses[node.poses.length >> 1]] }
    : node;
  return { name, weights: [weights[0] - 1, ...weights], poses: [rest, ...poses] };
}
