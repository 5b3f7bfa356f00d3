// Puts the host's status into words that say what to do next.
import type { CaveWindow } from '../../cave/cave-schema.ts';
import type { SourceStatus } from '../../cave/tracking.ts';
import type { DisplayStatus } from '../../link/room-messages.ts';

/** One display or tracker. Any of its texts may be a stranger's. */
export interface Equipment {
  id: string;
  name: string;
  /** What it is, or where. */
  kind: string;
  health: 'good' | 'poor' | 'bad';
  state: string;
  advice?: string;
  /** A page that would mend it, from this one's folder. */
  address?: string;
  figures: string[];
  lastError: string | null;
}

type Verdict = Pick<Equipment, 'health' | 'state' | 'advice'>;

const SLOW_FRAMES_PER_SECOND = 24;
/** Half of this, the way out, is a frame's lag behind the head. */
const SLOW_ROUND_TRIP_MS = 40;
const SOFTWARE = /swiftshader|llvmpipe|basic render/i;

export function duration(ms: number): string {
  if (ms < 1000) return `${ms < 10 ? ms.toFixed(1) : Math.round(ms)} ms`;
  if (ms < 120_000) return `${Math.round(ms / 1000)} s`;
  return ms < 7_200_000 ? `${Math.round(ms / 60_000)} min` : `${Math.round(ms / 3_600_000)} h`;
}

function judge({ role, stalled, report, delayMs }: DisplayStatus, namesakes: number): Verdict {
  const poor = (state: string, advice?: string): Verdict => ({ health: 'poor', state, advice });
  if (stalled) {
    const advice =
      'It is not taking what the host sends. Check its computer and its network. The others are not held up.';
    return { health: 'bad', state: 'Stalled', advice };
  }
  if (role !== 'wall') return { health: 'good', state: 'Connected' };
  if (!report) return poor('Starting');
  if (report.framesPerSecond === 0) {
    return {
      health: 'bad',
      state: 'Not drawing',
      advice: 'Its window may be minimised or covered. Bring it to the front.',
    };
  }
  if (namesakes > 1) return poor('Open twice', 'Two pages show this window. Close one, or give it its own name.');
  if (SOFTWARE.test(report.renderer)) {
    return poor('No GPU', 'Its browser draws in software. Turn on graphics acceleration, and start the browser again.');
  }
  if (report.framesPerSecond < SLOW_FRAMES_PER_SECOND) {
    return poor('Slow', 'Lower its resolution, or move it to a computer with fewer windows.');
  }
  if ((delayMs ?? 0) > SLOW_ROUND_TRIP_MS)
    return poor('Lagging', 'It follows the head late. Give its computer a cable.');
  return { health: 'good', state: 'Drawing' };
}

function describeDisplay(display: DisplayStatus, namesakes = 1): Equipment {
  const { id, role, name, delayMs, report } = display;
  const kinds = { wall: 'Wall', visitor: 'Visitor', operator: 'Operator’s page' };
  const figures = [
    report && `${Math.round(report.framesPerSecond)} frames/s`,
    delayMs !== null && `${duration(delayMs)} round trip`,
    report?.size?.join(' × '),
  ];
  return {
    id,
    name: role === 'operator' || !name ? kinds[role] : name,
    kind: [role !== 'operator' && name && kinds[role], report?.renderer].filter(Boolean).join(' · '),
    ...judge(display, namesakes),
    figures: figures.filter((figure) => typeof figure === 'string'),
    lastError: report?.lastError ?? null,
  };
}

/** The layout's windows in its order, whether they are there or not, and then every other page. */
export function describeDisplays(displays: readonly DisplayStatus[], windows: readonly CaveWindow[]): Equipment[] {
  const pagesOf = (window: string): DisplayStatus[] =>
    displays.filter(({ role, name }) => role === 'wall' && name === window);
  const expected = windows.flatMap(({ name, machine }): Equipment[] => {
    const pages = pagesOf(name);
    if (pages.length > 0) return pages.map((page) => describeDisplay(page, pages.length));
    const advice = `Open this on ${machine ?? 'its computer'}:`;
    const address = `wall?window=${encodeURIComponent(name)}`;
    const missing = { id: `missing ${name}`, name, kind: '', figures: [], lastError: null };
    return [{ ...missing, health: 'bad', state: 'Missing', advice, address }];
  });
  const others = displays.filter(({ id }) => !expected.some((each) => each.id === id));
  return [...expected, ...others.map((display) => describeDisplay(display))];
}

const SOURCE_STATES: Record<SourceStatus['state'], Verdict> = {
  tracking: { health: 'good', state: 'Receiving' },
  lost: {
    health: 'poor',
    state: 'Lost',
    advice: 'It was there, and has gone quiet. It may be out of the cameras’ sight, or switched off.',
  },
  'no-data': {
    health: 'bad',
    state: 'No data for that name',
    advice: 'The server is there, but sends nothing under this name or number. Compare the cave file with the server.',
  },
  'no-server': {
    health: 'bad',
    state: 'No server',
    advice: 'Nothing answers or arrives. See that the server is running, then check the address, port and firewall.',
  },
};

export function describeSource({
  name,
  address,
  state,
  rate,
  delayMs,
  dropped,
  lastError,
  position,
}: SourceStatus): Equipment {
  const figures = [
    `${Math.round(rate)} packets/s`,
    delayMs === null ? 'none yet' : `newest ${duration(delayMs)} old`,
    dropped > 0 && `${dropped} dropped`,
    position && `at ${position.map((metres) => metres.toFixed(2)).join(', ')} m`,
  ];
  return {
    id: `${name} ${address}`,
    name,
    kind: address,
    ...SOURCE_STATES[state],
    figures: figures.filter((figure) => typeof figure === 'string'),
    lastError,
  };
}
