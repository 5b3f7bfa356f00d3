import { expect, it, vi } from 'vitest';
import { AlignmentEditor } from '../../src/studio/operator/alignment/editor.ts';
import { handlesOf, moveHandle } from '../../src/studio/operator/alignment/handles.ts';
import { aligned, inOneWindow, tile } from '../support/projectors.ts';

const KEYSTONE = [0, 2, 4, 6].map((i) => [0, 0, 1, 0, 0.75, 1, 0.25, 1].slice(i, i + 2));

it('moves a mesh handle by just the pixel asked for, through a corner pin, and no other handle', () => {
  const alignment = aligned({ corners: KEYSTONE });
  const before = handlesOf(alignment, 5);
  const to = [before[18].at[0] + 1 / 1920, before[18].at[1]];
  const after = handlesOf(moveHandle(alignment, 5, before[18], to), 5);
  const pixelsMoved = after.map(({ at }, i) => at.map((share, axis) => 1920 * (share - before[i].at[axis])));
  expect(pixelsMoved).toEqual(before.map((_, i) => [expect.closeTo(i === 18 ? 1 : 0, 2), expect.closeTo(0, 2)]));
});

it('does not let the corners cross', () => {
  const [lowerLeft] = handlesOf(aligned(), 'corners');
  expect(moveHandle(aligned(), 'corners', lowerLeft, [0.6, 0.6])).toBeNull();
  expect(moveHandle(aligned(), 'corners', lowerLeft, [0.4, 0.4]).corners[0]).toEqual([0.4, 0.4]);
});

it('sends only the newest of a drag to a slow host, shows a refusal, and undoes nobody else’s work', async () => {
  const layout = inOneWindow([tile('a', [-2, 0]), tile('b', [0, 2])]);
  const [asked, faults] = [[], []];
  let tell;
  const link = {
    order: (order) => new Promise((resolve, reject) => asked.push({ order, resolve, reject })),
    onCave: (listener) => (tell = (calibration) => listener({ layout, calibration }))({}),
  };
  const editor = new AlignmentEditor(link, (reason) => faults.push(reason));
  const gammas = () => editor.state.projectors.map(({ alignment }) => alignment.gamma);
  const sent = (count) => vi.waitFor(() => expect(asked).toHaveLength(count), { timeout: 60_000 });

  for (const gamma of [2.3, 2.4, 2.5]) editor.change({ 'main/1': aligned({ gamma }) });
  editor.settle();
  const theirs = { 'main/2': aligned({ gamma: 1.8 }) };
  tell({ ...theirs, 'main/1': asked[0].order.alignment });
  expect(gammas(), 'the echo of an older change does not show').toEqual([2.5, 1.8]);
  asked[0].resolve(null);
  await sent(2);
  asked[1].resolve(null);

  editor.undo();
  expect([gammas(), editor.state.canUndo]).toEqual([[2.2, 1.8], false]);
  await sent(3);
  asked[2].reject(new Error('No.'));
  await vi.waitFor(() => expect(faults).toEqual(['No.']));
  expect(gammas(), 'what the walls still show').toEqual([2.5, 1.8]);
  expect(asked.map(({ order }) => order.alignment?.gamma)).toEqual([2.3, 2.5, undefined]);
});
