import { spawnSync } from 'node:child_process';
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';

/** Runs the built command, as a user would. */
export function animus(...args) {
  const { status, stdout, stderr } = spawnSync(process.execPath, ['bin/animus.js', ...args.map(String)], {
    encoding: 'utf8',
    maxBuffer: 2 ** 28,
  });
  return {
    status,
    stdout,
    stderr,
    trace: () =>
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
  };
}

/** A folder that is removed after the test, with a copy of the bundled installation in it if asked. */
export function scratch({ installation = false } = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'animus test ñ-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  if (installation) cpSync('assets', folder, { recursive: true });
  const write = (name, content) => (writeFileSync(join(folder, name), content), join(folder, name));
  return {
    folder,
    write,
    visit: (steps) => write('visit.json', JSON.stringify({ steps }, null, 1)),
    /** Replaces the first `from` in a text file, and gives the line on which it stood. */
    replace(name, from, to) {
      const text = readFileSync(join(folder, name), 'utf8');
      if (!text.includes(from)) throw new Error(`${name} has no ${from}`);
      write(name, text.replace(from, to));
      return text.slice(0, text.indexOf(from)).split('\n').length;
    },
  };
}
