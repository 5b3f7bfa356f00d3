import type { KnownNames } from '../../cave/check-sensors.ts';
import type { Report } from '../../contracts/problems.ts';
import type { SensedWorld } from './sensed-world.ts';

/** Asks one creature of each species what signals its mind has. */
export async function askNames(world: SensedWorld): Promise<KnownNames> {
  const { creatures } = world.description;
  const oneOfEach = new Map(creatures.map(({ id, species }) => [species, id]));
  const signals = new Map<string, string[]>();
  for (const [species, id] of oneOfEach) signals.set(species, Object.keys((await world.inspect(id)).signals));
  return { creatures, signalsOf: ({ species }) => signals.get(species) ?? [] };
}

/** What a check finds, as one text for a status; null if it finds nothing. */
export function faultsIn(check: (report: Report) => void): string | null {
  const faults: string[] = [];
  check((_, message, fix) => faults.push(`${message} ${fix}`));
  return faults.length > 0 ? faults.slice(0, 3).join(' ') : null;
}
