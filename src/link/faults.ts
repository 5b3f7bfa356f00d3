// An error crosses a thread or a network as plain data.
import { ContentError, type Problem } from '../contracts/problems.ts';

export interface Fault {
  reason: string;
  /** Empty unless a file is at fault. */
  problems: readonly Problem[];
}

export function faultIn(error: unknown): Fault {
  const problems = error instanceof ContentError ? error.problems : [];
  return { reason: error instanceof Error ? error.message : String(error), problems };
}

export function errorIn({ reason, problems = [] }: { reason: string; problems?: readonly Problem[] }): Error {
  return problems.length > 0 ? new ContentError(problems) : new Error(reason);
}
