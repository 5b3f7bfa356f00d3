import { readdirSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { defineConfig, type TestProjectConfiguration } from 'vitest/config';

// The glTF library asks for these only when its Node reader is used, which a page never does.
const rolldownOptions = { external: ['node:fs', 'node:path'] };

// These share Chromium and take turns. The other checks on samples run side by side.
const SAMPLES_IN_PAGES = 'tests/samples/{model,sounds,sounds-in-the-page}.test.ts';

// These follow a host's or a microphone's own time, so each has the machine to itself.
const IN_REAL_TIME = 'tests/browser/{hosted,microphone,operator,preview,room-sound,show,walls}.test.ts';

const IN_NODE = {
  // The test runner would turn each imported name into a getter, which slows a simulation.
  server: { deps: { external: [/\/(src|tools)\/.*\.ts$/] } },
  execArgv: ['--import', 'tsx'],
  // Files share a process, and with it the loaded source, its compiled code and the bundled scenes.
  isolate: false,
};

interface Turn {
  exclude: string[];
  maxWorkers: number;
  groupOrder: number;
}

function inChromium(name: string, files: string, { exclude, maxWorkers, groupOrder }: Turn): TestProjectConfiguration {
  const globalSetup = 'tests/support/browser-setup.ts';
  return {
    extends: true,
    test: { name, include: [files], exclude, globalSetup, maxWorkers, sequence: { groupOrder } },
  };
}

export default defineConfig(({ mode }) => {
  // Each test project reads this file again, without the mode that was given on the command line.
  if (mode === 'long') process.env.LONG_TESTS = 'yes';
  const long = process.env.LONG_TESTS === 'yes';
  const testTimeout = long ? 1_800_000 : 180_000;
  return {
    // Relative addresses let the built site run from any folder of any static host.
    base: './',
    // Pages fetch the installation from beside themselves, which the dev server does from here.
    publicDir: 'assets',
    worker: { format: 'es', rolldownOptions },
    build: {
      outDir: 'dist/pages',
      assetsDir: 'code',
      copyPublicDir: false,
      chunkSizeWarningLimit: 1500,
      rolldownOptions: { ...rolldownOptions, input: readdirSync('.').filter((file) => file.endsWith('.html')) },
    },
    test: {
      testTimeout,
      hookTimeout: testTimeout,
      provide: { long },
      // One more than the cores, since many tests wait for a socket or a timer.
      maxWorkers: availableParallelism() + 1,
      projects: [
        {
          extends: true,
          test: {
            ...IN_NODE,
            name: 'unit',
            include: ['tests/**/*.test.ts'],
            exclude: ['tests/{browser,redis,samples}/**', ...(long ? [] : ['tests/blender/**'])],
          },
        },
        { extends: true, test: { name: 'redis', include: ['tests/redis/*.test.ts'] } },
        {
          extends: true,
          test: { ...IN_NODE, name: 'samples', include: ['tests/samples/*.test.ts'], exclude: [SAMPLES_IN_PAGES] },
        },
        inChromium('browser', 'tests/browser/**/*.test.ts', { exclude: [IN_REAL_TIME], maxWorkers: 2, groupOrder: 1 }),
        inChromium('browser-live', IN_REAL_TIME, { exclude: [], maxWorkers: 1, groupOrder: 2 }),
        inChromium('sample-pages', SAMPLES_IN_PAGES, { exclude: [], maxWorkers: 1, groupOrder: 1 }),
      ],
    },
  };
});
