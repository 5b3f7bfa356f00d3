// The library's public API. None of it needs Node or a browser.
export type { Files } from './contracts/files.ts';
export type { Input } from './contracts/inputs.ts';
export { ContentError, formatProblem, type Problem } from './contracts/problems.ts';
export type { Snapshot } from './contracts/snapshot.ts';
export { STEP_SECONDS } from './contracts/time.ts';
export type { TraceEvent } from './contracts/trace.ts';
export { loadScene } from './formats/load-scene.ts';
export * from './simulation/index.ts';
