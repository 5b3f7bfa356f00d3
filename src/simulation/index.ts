export { restoreSimulation, saveSimulation, type SavedSimulation } from './save.ts';
export type { Scene } from './scene.ts';
export { createSimulation, receive, step, type Simulation, type SimulationOptions } from './simulation.ts';
export { describeScene, inspectCreature, takeSnapshot, type Inspection, type SceneDescription } from './views.ts';
