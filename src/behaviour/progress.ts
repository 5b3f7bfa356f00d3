import { EPS, type Vec3 } from '../contracts/maths.ts';
import {
  branchTaken,
  describeWaiting,
  END,
  fill,
  isBranch,
  isEmpty,
  isReady,
  SUCCESS,
  type Graph,
  type GraphNode,
  type Invocation,
  type Standing,
} from './graph.ts';

export interface NodeState extends Standing {
  id: string;
  /** What it was started with, so that an edit to that is noticed. */
  playing: string;
  /** Seconds for which it has been active. */
  elapsed: number;
  /** Its sensors whose conditions at the start held. */
  armed: string[];
  /** Its animation's own. */
  memory: Record<string, number | Vec3 | undefined>;
  /** Its animation has nothing left to do, and the node finishes in the next tick. */
  isPlayed: boolean;
  call: Progress | null;
}

/** How far one run of a graph has come, as plain data. */
export interface Progress {
  args: string[];
  elapsed: number;
  hasSucceeded: boolean;
  /** In the order of the graph's. */
  nodes: NodeState[];
}

export type Played = 'playing' | 'finished' | { fault: string };
export type Ending = { status: 'end' } | { status: 'failure'; reason: string };

/** One active node, as the layer below sees it. `path` is its id, after those of the nodes that call it. */
export interface Cue {
  path: string;
  state: NodeState;
}

/** The animation layer. An animation is asked afresh in each tick, so it stops by no longer being asked. */
export interface Cast {
  begin(animation: string, args: string[], cue: Cue): void;
  play(animation: string, args: string[], cue: Cue): Played;
  holds(condition: string, args: string[], cue: Cue): boolean;
}

function idle({ id }: GraphNode): NodeState {
  return {
    id,
    status: 'idle',
    events: [],
    playing: '',
    elapsed: 0,
    armed: [],
    memory: {},
    isPlayed: false,
    call: null,
  };
}

export function createProgress({ nodes }: Graph, args: readonly string[]): Progress {
  return { args: [...args], elapsed: 0, hasSucceeded: false, nodes: nodes.map(idle) };
}

function playingOf({ animation, template }: GraphNode): string {
  return JSON.stringify(template ? [template.graph.name, template.args] : animation);
}

/** Fits a saved run to a graph that may have been edited. A node keeps its place by its id, and starts over if it plays something else. */
export function refitProgress(progress: Progress, { nodes }: Graph): void {
  progress.nodes = nodes.map((node) => {
    const state = progress.nodes.find(({ id }) => id === node.id) ?? idle(node);
    if (state.status !== 'active') return state;
    if (state.playing !== playingOf(node)) return idle(node);
    if (state.call && node.template) refitProgress(state.call, node.template.graph);
    return state;
  });
  // A branch fires only once, so what it led to is set going here.
  nodes.forEach((node, i) => {
    const branch = progress.nodes[i].status === 'stopped' && branchTaken(node, progress.nodes[i].events);
    if (branch && progress.nodes[branch.to].status === 'idle') progress.nodes[i].status = 'active';
  });
}

/** One tick: sensors, then animations, then links until nothing changes. Gives null while the run goes on. */
export function advance(progress: Progress, graph: Graph, cast: Cast, dt: number, prefix = ''): Ending | null {
  const { nodes, links } = graph;
  const states = progress.nodes;
  const faults: string[] = [];
  const raise = ({ events }: NodeState, event: string): void => void (events.includes(event) || events.push(event));

  const filled = (args: readonly (string | number)[]): string[] => args.map((each) => fill(each, progress.args));
  const allHold = (conditions: Invocation[], cue: Cue): boolean =>
    conditions.every(({ name, args }) => cast.holds(name, filled(args), cue));

  const sense = (node: GraphNode, cue: Cue): void => {
    const { state } = cue;
    for (const { event, atStart, conditions, brings } of node.sensors) {
      // The success of a call has no conditions of either kind.
      const isLive = atStart.length > 0 ? state.armed.includes(event) : conditions.length > 0;
      if (isLive && !state.events.includes(event) && allHold(conditions, cue))
        for (const each of brings) raise(state, each);
    }
  };

  const play = ({ animation, template }: GraphNode, cue: Cue): void => {
    const { state, path } = cue;
    if (template) {
      const call = (state.call ??= createProgress(template.graph, filled(template.args)));
      const ending = advance(call, template.graph, cast, dt, `${path}/`);
      if (call.hasSucceeded) raise(state, SUCCESS);
      if (ending?.status === 'failure' && !call.hasSucceeded) faults.push(ending.reason);
      else state.isPlayed = ending !== null;
    } else if (animation) {
      const played = cast.play(animation.name, filled(animation.args), cue);
      if (typeof played === 'object') faults.push(`At "${path}", ${played.fault}`);
      state.isPlayed = played === 'finished';
    }
  };

  const finish = (node: GraphNode, state: NodeState): void => {
    for (const { event, isEnsured } of node.sensors) if (isEnsured) raise(state, event);
    if (branchTaken(node, state.events)) return;
    [state.status, state.call, state.memory] = ['finished', null, {}];
    raise(state, END);
    progress.hasSucceeded ||= node.isSuccess;
  };

  const activate = (index: number): void => {
    const [node, state] = [nodes[index], states[index]];
    if (state.status !== 'idle') return;
    const cue = { path: prefix + node.id, state };
    [state.status, state.playing] = ['active', playingOf(node)];
    if (node.animation) cast.begin(node.animation.name, filled(node.animation.args), cue);
    for (const { event, atStart } of node.sensors)
      if (atStart.length > 0 && allHold(atStart, cue)) state.armed.push(event);
    sense(node, cue);
    // An animation takes a tick at least, so that what waits for its sensors starts before what waits for its end.
    if (isEmpty(node) && node.sensors.length === 0) finish(node, state);
    else if (!branchTaken(node, state.events)) play(node, cue);
  };

  nodes.forEach((node, index) => {
    const state = states[index];
    if (state.status !== 'active') return;
    const cue = { path: prefix + node.id, state };
    state.elapsed += dt;
    sense(node, cue);
    if (branchTaken(node, state.events)) return;
    if (!state.isPlayed) play(node, cue);
    if (state.isPlayed) finish(node, state);
  });
  nodes.forEach(({ isStart }, index) => isStart && activate(index));

  for (let hasChanged = true; hasChanged && faults.length === 0;) {
    hasChanged = false;
    for (const link of links) {
      const from = states[link.from];
      if (isBranch(link)) {
        if (from.status !== 'active' || branchTaken(nodes[link.from], from.events) !== link) continue;
        [from.status, from.call, from.memory] = ['stopped', null, {}];
      } else if (states[link.to].status !== 'idle' || !isReady(link, states)) continue;
      activate(link.to);
      hasChanged = true;
    }
  }

  const ending = faults.length > 0 ? failure(faults[0]) : judge(progress, graph);
  progress.elapsed += dt;
  return ending;
}

const failure = (reason: string): Ending => ({ status: 'failure', reason });

function judge({ nodes: states, elapsed }: Progress, graph: Graph): Ending | null {
  const { name, nodes, timeout } = graph;
  // An empty node whose sensors have all fired has nothing left to bring about.
  const active = nodes.filter(
    (node, i) =>
      states[i].status === 'active' &&
      (!isEmpty(node) || node.sensors.some(({ event }) => !states[i].events.includes(event))),
  );
  const isOver = nodes.some(({ isEnd }, i) => isEnd && states[i].status === 'finished');
  if (isOver && active.every(isEmpty)) return { status: 'end' };
  if (active.length === 0) return failure(`"${name}" is deadlocked: ${describeWaiting(graph, states)}.`);
  if (elapsed < timeout - EPS) return null;
  return failure(`"${name}" ran out of its ${timeout} s at ${active.map(({ id }) => `"${id}"`).join(' and ')}.`);
}
