// One of a body's `motions` as a pose node: from what the artist supplied, or made.
import { lerp } from '../contracts/maths.ts';
import type { PoseSet, Skeleton } from '../contracts/skeleton.ts';
import { differenceOf, loops, type NodeSource } from '../expression/pose-node.ts';
import { IDLE } from '../expression/rig.ts';
import { asCycle, frameAt } from './clips.ts';
import type { Figure } from './figure.ts';
import { copyBone } from './placing.ts';
import { Puppet } from './puppet.ts';
import { makeCycle } from './stand-in-gaits.ts';
import { recipeFor } from './stand-ins.ts';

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

export function make({ name, figure, isCycle }: Use): NodeSource {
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
export function risingFromRest(node: NodeSource, { rest }: Skeleton): NodeSource {
  const { name, weights, poses } = node.plays
    ? { ...node, weights: [0], poses: [node.poses[node.poses.length >> 1]] }
    : node;
  return { name, weights: [weights[0] - 1, ...weights], poses: [rest, ...poses] };
}
