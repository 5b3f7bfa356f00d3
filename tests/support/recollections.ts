import {
  compileMemory,
  createTemporalMemory,
  memorySchema,
  memorySignals,
  recall,
  recollectionOf,
  remember,
} from '../../src/cognition/memory/index.ts';

const NAMES = { features: ['happy', 'speed', 'song'], roles: ['focus', 'toy'], skills: ['beg', 'sit'] };

/** A creature that has only a temporal memory. A character is written `{ x, z, happy, … }`, under its id. */
export function recollector(written, { memory = createTemporalMemory(), names = NAMES } = {}) {
  const definition = memorySchema.parse(written);
  const declared = memorySignals(definition).map(([signal]) => signal);
  const problems = [];
  const recaller = compileMemory(definition, names, { signals: declared }, (path, message, fix) =>
    problems.push(`${path.join('.')}: ${message} ${fix}`),
  );
  const signals = declared.map(() => 0);
  let moment;

  return {
    memory,
    recaller,
    problems,
    signals,
    record(time, characters, { running = [], isEvent = false, holders = ['ann', 'ball'] } = {}) {
      moment = {
        time,
        running,
        holders,
        characters: Object.entries(characters).map(([id, { x = 0, z = 0, ...sensed }]) => ({
          id,
          position: [x, 0, z],
          features: names.features.map((feature) => sensed[feature] ?? 0),
          present: names.features.map((feature) => sensed[feature] !== undefined),
        })),
      };
      remember(memory, recaller, moment, isEvent);
    },
    recall: () => recall(memory, recaller, moment, signals),
    /** What the signals say, or null for unknown. */
    answer(name) {
      const [known, value, share] = ['known', 'value', 'share'].map(
        (part) => signals[declared.indexOf(`${name}.${part}`)],
      );
      return known ? { value, share, ...recollectionOf(memory, name) } : null;
    },
  };
}
