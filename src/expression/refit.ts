import { REST_NODE } from '../contracts/motion.ts';
import type { Body } from './body.ts';

/** Puts a saved list in today's order, and fills what is new from `fresh`. */
type Carry = <T>(list: 'chains' | 'legs' | 'life' | 'moods', saved: readonly T[], fresh: readonly T[]) => T[];

/** Fits a saved body to a rig that may have changed. `fresh` is a new body of that rig, in the same place. */
export function refitBody(body: Body, fresh: Body, carry: Carry, oldNodes: string[], nodes: string[]): void {
  const { motion } = body;
  const renumber = (node: number): number => (node === REST_NODE ? node : nodes.indexOf(oldNodes[node]));
  // A node that has gone is not found, and that index is the rest pose's.
  for (const user of [...motion.chains.flat(), ...motion.plays, ...motion.additives]) user.node = renumber(user.node);
  motion.gait = renumber(motion.gait);
  motion.plays = motion.plays.filter(({ node }) => node !== REST_NODE);
  motion.chains = carry('chains', motion.chains, fresh.motion.chains);
  motion.feet = carry('legs', motion.feet, fresh.motion.feet);
  const { ahead, behind, radius } = fresh.locomotion.footprint;
  Object.assign(body.locomotion.footprint, { ahead, behind, radius });
  if (motion.gesture && motion.gesture.leg >= motion.feet.length) motion.gesture = null;
  motion.additives = fresh.motion.additives.map((blank) => {
    const saved = motion.additives.find(({ node }) => node === blank.node);
    return saved ? { ...saved, gains: carry('chains', saved.gains, blank.gains) } : blank;
  });
  body.poses = body.poses.filter(({ node }) => nodes.includes(node));
  body.faded = carry('chains', body.faded, fresh.faded);
  body.life = carry('life', body.life, fresh.life);
  body.moods = carry('moods', body.moods, fresh.moods);
}
