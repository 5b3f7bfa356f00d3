// The library's public API. None of it needs Node or a browser; `animus-xr/node` adds folders on disk.
export { z } from 'zod';
export { defineAction, type Action, type ActionContext, type ActionKind } from './cognition/action.ts';
export type { Character } from './cognition/characters.ts';
export type { Decider, DeciderContext } from './cognition/decider.ts';
export type { Files } from './contracts/files.ts';
export type { Input } from './contracts/inputs.ts';
export type { Percept } from './contracts/percepts.ts';
export { ContentError, formatProblem, type Problem } from './contracts/problems.ts';
export { draw } from './contracts/random.ts';
export type { Intent } from './contracts/requests.ts';
export type { Snapshot } from './contracts/snapshot.ts';
export { STEP_SECONDS } from './contracts/time.ts';
export type { TraceEvent } from './contracts/trace.ts';
export { loadScene } from './formats/load-scene.ts';
export { readMemory, writeMemory } from './formats/memory-file.ts';
export * from './simulation/index.ts';
