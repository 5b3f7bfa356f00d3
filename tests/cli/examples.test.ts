import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';

const linesOf = (name) =>
  execFileSync(process.execPath, [`examples/library/${name}.js`], { encoding: 'utf8' })
    .trimEnd()
    .split('\n');

it('with a heart-rate sensor, the creature shrinks back once the pulse races', () => {
  const [seconds] = linesOf('sensor')
    .find((line) => line.endsWith('shrink-back'))
    .split(' ');
  expect(Number(seconds)).toBeGreaterThan(5);
});

it('with a new action, it walks right round a visitor', () => {
  const quarters = linesOf('action')
    .map((line) => line.split(' ').map(Number))
    .map(([x, , z]) => `${x > 0} ${z > 3.5}`);
  expect(new Set(quarters).size).toBe(4);
});

it('with a new animation and a new condition, it marches until it is over a line', () => {
  expect(linesOf('animation')).toEqual(['start', 'go', 'say', 'end']);
});

it('with a cognition layer of its own, it sits until a clap and then lies', () => {
  expect(linesOf('cognition').map((line) => line.split(': ')[1])).toEqual([
    'Sit',
    'Sit',
    expect.anything(),
    'Lie',
    'Lie',
    'Lie',
  ]);
});
