import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { loadSpecies } from '../../src/formats/load-species.ts';
import { diskFiles } from '../../src/host/disk-files.ts';
import { animus, scratch } from '../support/command.ts';

const NAHUAL = 'creatures/nahual/creature.json';

it('adds edits, says which gave way, and undoes', () => {
  const file = scratch().write('school.json', readFileSync('examples/demeanour/school.json'));
  const teach = (...args) => animus('teach', file, ...args);
  expect(teach('--context', 'teacher', '--want', 'shy=0.8', '--note', 'timid').status).toBe(0);
  const once = readFileSync(file, 'utf8');
  expect(teach('--context', 'teacher', '--want', 'shy=0.3').stdout).toContain(
    'Edit 1 "timid" gave way: it asks for shy=0.8, and gets 0.3.',
  );
  expect(teach('--undo').stdout).toContain('Parameters: generalShy=0.8');
  expect(readFileSync(file, 'utf8')).toBe(once);
  expect(teach('--context', 'classmate', '--view').stdout).toBe('shy=0.8, close=0, distant=0\n');

  expect(teach('--want', 'shyy=1')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('Did you mean "shy"?'),
  });
  expect(readFileSync(file, 'utf8')).toBe(once);
});

it('mends a creature whose edits were typed by hand, and learns from a posed file', async () => {
  const { folder, replace } = scratch({ installation: true });
  replace(NAHUAL, '"close": 0.7', '"close": 0.5');
  await expect(loadSpecies(diskFiles(folder), NAHUAL)).rejects.toThrow('Run "animus teach"');
  expect(animus('teach', folder).stdout).toContain('friendClose=0.5');
  const posture = ['--posture', join(folder, 'creatures/nahual/nahual.glb'), '--clip', 'TurnAway'];
  const { stdout } = animus('teach', folder, '--species', 'nahual', '--context', 'company,rival', ...posture);
  expect(stdout).toMatch(/nearest mix is shy=0, close=0, distant=1, hostile=0\.\nResidual: 0 radians/);
  expect(stdout).toContain('Edit 3 "a rival" gave way');
  await loadSpecies(diskFiles(folder), NAHUAL);
});
