// A wall that draws nothing and notes times. The same code runs in a Node process and in a Chromium page.
import { openRoomLink } from '../src/link/open-room-link.ts';

export const SAMPLE_MS = 20;

export interface Readings {
  /** An instant by the machine's own clock, and what this wall took the host's clock to be then. */
  clock: [machineMs: number, hostMs: number][];
  /** The x of each head, which numbers its packet, and when it came. */
  heads: [x: number, machineMs: number][];
}

/** `machineMs` is a clock that all the walls share, since they run on one machine. Gives a function that ends it. */
export async function probe(folder: string, machineMs: () => number): Promise<() => Readings> {
  const link = await openRoomLink({ folder, role: 'wall', window: 'probe' });
  const readings: Readings = { clock: [], heads: [] };
  link.onTracking(({ head }) => readings.heads.push([head.position[0], machineMs()]));
  const timer = setInterval(() => {
    const [before, hostMs, after] = [machineMs(), link.hostMs(), machineMs()];
    // A wall that was interrupted between the two clocks has not read them at one instant.
    if (after - before < 0.25) readings.clock.push([before, hostMs]);
  }, SAMPLE_MS);
  return () => {
    clearInterval(timer);
    link.close();
    return readings;
  };
}
