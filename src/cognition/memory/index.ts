export { compileMemory, type Recaller } from './compile.ts';
export { FRAME_CHARACTERS, type Moment } from './frames.ts';
export { lastingPart, lastingSchema, withLasting, type LastingMemory } from './lasting.ts';
export { createTemporalMemory, recall, recollectionOf, remember, type TemporalMemory } from './recall.ts';
export { memorySchema, memorySignals, type MemoryDefinition } from './schema.ts';
