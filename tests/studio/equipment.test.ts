import { expect, it } from 'vitest';
import { describeDisplays, describeSource } from '../../src/studio/operator/equipment.ts';

const REPORT = { framesPerSecond: 60, renderer: 'A graphics card', lastError: null };
const wall = (name, more = {}) => ({
  id: name,
  role: 'wall',
  name,
  delayMs: 1,
  stalled: false,
  report: REPORT,
  ...more,
});

it('lists every window of the layout, there or not, and says what ails each', () => {
  const displays = [
    wall('someone', { role: 'visitor', report: { ...REPORT, framesPerSecond: 0 } }),
    wall('well'),
    wall('new', { report: null, delayMs: null }),
    wall('stuck', { stalled: true }),
    wall('hidden', { report: { ...REPORT, framesPerSecond: 0 } }),
    wall('twice'),
    wall('twice', { id: 'again' }),
    wall('soft', { report: { ...REPORT, renderer: 'ANGLE (Google, SwiftShader Device)' } }),
    wall('slow', { report: { ...REPORT, framesPerSecond: 12 } }),
    wall('far', { delayMs: 90 }),
    wall('gone', { role: 'visitor' }),
  ];
  const windows = ['gone', 'well', 'new', 'stuck', 'hidden', 'twice', 'soft', 'slow', 'far'].map((name) => ({ name }));
  expect(describeDisplays(displays, windows).map(({ name, state }) => `${name}: ${state}`)).toEqual([
    ...['gone: Missing', 'well: Drawing', 'new: Starting', 'stuck: Stalled', 'hidden: Not drawing'],
    ...['twice: Open twice', 'twice: Open twice', 'soft: No GPU', 'slow: Slow', 'far: Lagging'],
    ...['someone: Connected', 'gone: Connected'],
  ]);
});

it('tells a tracker with no server from one with no data, and gives a tracked one its figures', () => {
  const source = { name: 'head', address: 'VRPN', rate: 0, delayMs: null, dropped: 0, lastError: null };
  const states = ['no-server', 'no-data'].map((state) => describeSource({ ...source, state }).state);
  expect(states).toEqual(['No server', 'No data for that name']);
  const tracked = { ...source, state: 'tracking', rate: 59.8, delayMs: 4.26, dropped: 3, position: [0.5, 1.625, -1] };
  expect(describeSource(tracked).figures).toEqual([
    '60 packets/s',
    'newest 4.3 ms old',
    '3 dropped',
    'at 0.50, 1.63, -1.00 m',
  ]);
});
