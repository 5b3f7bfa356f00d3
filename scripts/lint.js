// Runs the four checks side by side, and reports every one that fails.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const CHECKS = ['eslint .', 'tsc', 'prettier --check --log-level warn .', 'depcruise src tools'];

await Promise.all(
  CHECKS.map(async (check) => {
    const [status] = await once(spawn(check, { shell: true, stdio: 'inherit' }), 'exit');
    if (status === 0) return;
    console.error(`Failed: ${check}`);
    process.exitCode = 1;
  }),
);
