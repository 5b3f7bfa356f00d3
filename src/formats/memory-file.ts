import { ContentError, type Problem } from '../contracts/problems.ts';
import { memoryFileSchema, type Memory } from '../simulation/memory.ts';
import { parseJson, readAs } from './json-file.ts';

/** Room for some hundreds of creatures whose memories are full. */
export const MAX_MEMORY_BYTES = 128 * 2 ** 20;

/** A program writes this file, so whatever is wrong with it, nobody should be told to mend it by hand. */
const FIX = 'Put a good copy in its place, or move it away to start afresh.';

export function readMemory(bytes: Uint8Array, file: string): Memory {
  try {
    return readAs(parseJson(bytes, file), memoryFileSchema);
  } catch (error) {
    if (!(error instanceof ContentError)) throw error;
    const [first] = error.problems;
    const problem: Problem =
      first.at.path === 'version' && first.fix.startsWith('Update') ? first : { ...first, fix: FIX };
    throw new ContentError([problem]);
  }
}

export function writeMemory(memory: Memory): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`${JSON.stringify(memory)}\n`);
}
