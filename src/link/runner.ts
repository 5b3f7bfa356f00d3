import { ContentError, suggest } from '../contracts/problems.ts';
import type { Simulation } from '../simulation/index.ts';
import {
  describeScene,
  giveMemory,
  inspectCreature,
  receive,
  saveSimulation,
  step,
  takeMemory,
  takeSnapshot,
} from '../simulation/index.ts';
import { MAX_STEPS_PER_REQUEST } from '../simulation/messages.ts';
import type { Answers, ControlRequest, FromSimulation, ToSimulation } from '../simulation/messages.ts';
import { createPacer } from './pacer.ts';

/** Memory is sent this often, or more rarely where it is so large that it would pass a megabyte a second. */
const MEMORY_SENDING = { everyMs: 200, lettersPerMs: 1000 };

export interface Runner {
  receive(message: ToSimulation): void;
  stop(): void;
}

export interface RunnerOptions {
  simulation: Simulation;
  paused: boolean;
  /** Must copy or encode the message before it returns: the next step reuses its memory. */
  post: (message: FromSimulation) => void;
}

export function failureMessage(error: unknown): FromSimulation {
  const problems = error instanceof ContentError ? error.problems : [];
  return { type: 'failure', reason: error instanceof Error ? error.message : String(error), problems };
}

/** The far end of a link: runs a simulation in real time, and answers requests. */
export function startRunner({ simulation, paused, post }: RunnerOptions): Runner {
  const description = describeScene(simulation);
  const ids = description.creatures.map(({ id }) => id);
  const pacer = createPacer(() => guarded(() => advance(1)));
  let following = false;
  let followingMemory = false;
  let memoryDueMs = 0;

  const postSnapshot = (): void => post({ type: 'snapshot', snapshot: takeSnapshot(simulation), paused });

  function postMemory(): void {
    if (!followingMemory) return;
    const json = JSON.stringify(takeMemory(simulation));
    post({ type: 'memory', json });
    memoryDueMs = performance.now() + Math.max(MEMORY_SENDING.everyMs, json.length / MEMORY_SENDING.lettersPerMs);
  }

  /** A step that threw has left the state half made, so nothing more may come of it. */
  function guarded(work: () => void): void {
    try {
      work();
    } catch (error) {
      pacer.stop();
      console.error(error);
      post(failureMessage(error));
    }
  }

  function advance(count: number): void {
    for (let taken = 0; taken < count; taken++) {
      step(simulation);
      if (following && simulation.events.length > 0) post({ type: 'events', events: simulation.events });
    }
    postSnapshot();
    if (paused || performance.now() >= memoryDueMs) postMemory();
  }

  function setPaused(to: boolean): void {
    paused = to;
    if (paused) pacer.stop();
    else pacer.start();
    postSnapshot();
    postMemory();
  }

  /** Gives a string to refuse. */
  function answer(request: ControlRequest): Answers[keyof Answers] | string {
    switch (request.type) {
      case 'inspect':
        if (ids.includes(request.creature)) return inspectCreature(simulation, request.creature);
        return `There is no creature "${request.creature}". ${suggest(String(request.creature), ids)}`;
      case 'save':
        return saveSimulation(simulation);
      case 'step':
        if (!Number.isInteger(request.count) || request.count < 1 || request.count > MAX_STEPS_PER_REQUEST)
          return `Ask for a whole number of steps from 1 to ${MAX_STEPS_PER_REQUEST}.`;
        advance(request.count);
        break;
      case 'follow':
        following = request.on;
        break;
      case 'followMemory':
        followingMemory = request.on;
        postMemory();
        break;
      case 'takeMemory':
        return takeMemory(simulation);
      case 'giveMemory':
        giveMemory(simulation, request.memory);
        postMemory();
        break;
      case 'pause':
      case 'resume':
        setPaused(request.type === 'pause');
        break;
      default:
        return 'There is no such request.';
    }
    return { step: simulation.step, paused };
  }

  post({ type: 'scene', description });
  setPaused(paused);
  return {
    receive: (message) =>
      guarded(() => {
        if (message.type === 'input') return void receive(simulation, message.input);
        const { id, request } = message;
        const result = answer(request);
        post(
          typeof result === 'string' ? { type: 'refusal', id, reason: result } : { type: 'answer', id, answer: result },
        );
      }),
    stop: () => pacer.stop(),
  };
}
