import { clamp, EPS, lagShare, smooth } from '../contracts/maths.ts';
import { REST_NODE, type Term } from '../contracts/motion.ts';
import type { PoseNode } from './pose-node.ts';

export const PRIORITY = { idle: 0, skill: 1, behaviour: 2, reflex: 3 } as const;
/** How far a tracked weight lags behind its target, in seconds. */
export const TRACKING_LAG = 0.15;
const MAX_TERMS = 16;

type Easing = 'linear' | 'smooth' | 'lag';

/** A term with its clock. Only the last of a chain runs; those before it are frozen. */
export interface LiveTerm extends Term {
  elapsed: number;
  seconds: number;
  easing: Easing;
}

/** A request that holds chains, or that waits to get them back. */
export interface Play {
  owner: string;
  priority: number;
  node: number;
  weight: number;
  seconds: number;
  easing: Easing;
  /** Seconds by which the weight follows its target, or null for an animation that ends. */
  lag: number | null;
  /** The serial of its terms, or −1 while it waits. */
  serial: number;
}

/** The one arbiter of a body's chains, and the blends that they show. */
export interface Animator {
  chains: LiveTerm[][];
  plays: Play[];
  nextSerial: number;
}

export interface PlayRequest {
  owner: string;
  priority: number;
  node: number;
  weight: number;
}

export type Outcome = 'finished' | 'interrupted';
export type OnOutcome = (owner: string, outcome: Outcome) => void;
type Nodes = readonly PoseNode[];

/**
 * Blends from `from`, or else from the present state, to a virtual pose. It gets all the node's chains or none. On
 * arrival it frees them, and the bones stay where they are.
 */
export function animate(
  animator: Animator,
  nodes: Nodes,
  request: PlayRequest & { seconds: number; easing?: 'linear' | 'smooth'; from?: { node: number; weight: number } },
  onOutcome?: OnOutcome,
): 'started' | 'busy' {
  const { owner, priority, node, weight, seconds, easing = 'smooth', from } = request;
  const play: Play = { owner, priority, node, weight, seconds, easing, lag: null, serial: -1 };
  if (!evictRivals(animator, nodes, play, onOutcome)) return 'busy';
  if (from) start(animator, nodes[node].chains, { ...play, ...from, seconds: 0 });
  start(animator, nodes[node].chains, play);
  animator.plays.push(play);
  return 'started';
}

/**
 * Follows a weight that moves; call it again to move the target. It holds its chains until released, and if it is
 * refused or interrupted it resumes when they come free. Given `seconds`, it eases in over that long.
 */
export function track(
  animator: Animator,
  nodes: Nodes,
  request: PlayRequest & { seconds?: number; lag?: number },
  onOutcome?: OnOutcome,
): 'started' | 'busy' {
  const { owner, priority, node, weight, seconds, lag = TRACKING_LAG } = request;
  let play = animator.plays.find((other) => other.owner === owner && other.node === node && other.lag !== null);
  if (!play) {
    const easing = seconds === undefined ? 'lag' : 'smooth';
    play = { owner, priority, node, weight, seconds: seconds ?? lag, easing, lag, serial: -1 };
    if (evictRivals(animator, nodes, play, onOutcome)) start(animator, nodes[node].chains, play);
    animator.plays.push(play);
  }
  play.weight = weight;
  return play.serial < 0 ? 'busy' : 'started';
}

/** Ends a play. Its chains ease back to rest over `seconds`, unless another takes them. */
export function release(animator: Animator, nodes: Nodes, play: Play, seconds: number): void {
  animator.plays.splice(animator.plays.indexOf(play), 1);
  if (play.serial >= 0) relax(animator, nodes[play.node].chains, seconds);
}

export function holderOf(animator: Animator, nodes: Nodes, chain: number): Play | undefined {
  return animator.plays.find((play) => play.serial >= 0 && nodes[play.node].chains.includes(chain));
}

export function advance(animator: Animator, nodes: Nodes, dt: number, onOutcome?: OnOutcome): void {
  resumeWaiting(animator, nodes);
  for (const terms of animator.chains) {
    const term = terms.at(-1);
    if (!term) continue;
    const before = term.share;
    term.elapsed += dt;
    term.share = shareOf(term);
    const play = animator.plays.find(({ serial }) => serial === term.serial);
    if (play && play.lag !== null) followWeight(term, play.weight, play.lag, term.share - before, dt);
    if (term.share === 1 && terms.length > 1) terms.splice(0, terms.length - 1);
  }
  for (let i = animator.plays.length - 1; i >= 0; i--) {
    const play = animator.plays[i];
    if (play.lag !== null || (animator.chains[nodes[play.node].chains[0]]?.at(-1)?.share ?? 1) < 1) continue;
    animator.plays.splice(i, 1);
    onOutcome?.(play.owner, 'finished');
  }
}

/** How much of a chain's pose comes from the nodes that `counts` picks. */
export function shareFrom(terms: readonly Term[], counts: (node: number) => boolean): number {
  let share = 0;
  for (const term of terms) share += (Number(term.node !== REST_NODE && counts(term.node)) - share) * term.share;
  return share;
}

function shareOf({ elapsed, seconds, easing }: LiveTerm): number {
  if (easing === 'lag') return elapsed >= 10 * seconds ? 1 : lagShare(elapsed, seconds);
  const u = elapsed >= seconds - EPS ? 1 : clamp(elapsed / seconds);
  return easing === 'smooth' ? smooth(u) : u;
}

function followWeight(term: LiveTerm, target: number, lag: number, gained: number, dt: number): void {
  if (lag === 0) term.weight = target;
  // Dividing by the share makes one term equal to mixing the target into the whole pose at every step.
  else term.weight += (target - term.weight) * Math.min(1, Math.max(gained, lagShare(dt, lag)) / (term.share || 1));
}

function rivalsOf({ plays }: Animator, nodes: Nodes, play: Play): Play[] {
  const { chains } = nodes[play.node];
  return plays.filter((other) => other.serial >= 0 && nodes[other.node].chains.some((chain) => chains.includes(chain)));
}

function evictRivals(animator: Animator, nodes: Nodes, play: Play, onOutcome?: OnOutcome): boolean {
  const rivals = rivalsOf(animator, nodes, play);
  if (rivals.some((rival) => rival.priority > play.priority)) return false;
  for (const rival of rivals) {
    const abandoned = nodes[rival.node].chains.filter((chain) => !nodes[play.node].chains.includes(chain));
    relax(animator, abandoned, Math.max(play.seconds, rival.seconds));
    rival.serial = -1;
    if (rival.lag === null) animator.plays.splice(animator.plays.indexOf(rival), 1);
    onOutcome?.(rival.owner, 'interrupted');
  }
  return true;
}

/** Waiting tracks come back by falling priority, and only past lower ones, so that two equals never trade blows. */
function resumeWaiting(animator: Animator, nodes: Nodes): void {
  if (animator.plays.every((play) => play.serial >= 0)) return;
  for (const play of animator.plays.toSorted((a, b) => b.priority - a.priority)) {
    if (play.serial >= 0 || rivalsOf(animator, nodes, play).some((rival) => rival.priority >= play.priority)) continue;
    evictRivals(animator, nodes, play);
    start(animator, nodes[play.node].chains, play);
  }
}

function relax(animator: Animator, chains: readonly number[], seconds: number): void {
  start(animator, chains, { node: REST_NODE, weight: 0, seconds, easing: 'smooth', serial: -1 });
}

/** Redirection: the chains' present blends freeze, and a new term grows over them. */
function start(animator: Animator, chains: readonly number[], play: Omit<LiveTerm, 'share' | 'elapsed'>): void {
  const { node, weight, seconds, easing } = play;
  play.serial = animator.nextSerial++;
  for (const chain of chains) {
    const terms = animator.chains[chain];
    if (terms.length === MAX_TERMS) terms.splice(faintest(terms), 1);
    terms.push({ serial: play.serial, node, weight, share: seconds === 0 ? 1 : 0, elapsed: 0, seconds, easing });
  }
}

/** The term whose removal changes the pose least. */
function faintest(terms: readonly Term[]): number {
  let found = 0;
  let least = Infinity;
  for (let i = terms.length - 1, showing = 1; i >= 0; showing *= 1 - terms[i--].share) {
    if (showing * terms[i].share < least) [found, least] = [i, showing * terms[i].share];
  }
  return found;
}
