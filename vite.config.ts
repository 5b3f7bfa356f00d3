import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

// The glTF library asks for these only when its Node reader is used, which a page never does.
const rolldownOptions = { external: ['node:fs', 'node:path'] };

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
      rolldownOptions,
    },
    test: {
      testTimeout,
      hookTimeout: testTimeout,
      provide: { long },
      maxWorkers: Math.max(2, availableParallelism() - 1),
      projects: [
        {
          extends: true,
          test: {
            name: 'unit',
            include: ['tests/**/*.test.ts'],
            exclude: ['tests/{browser,samples}/**', ...(long ? [] : ['tests/blender/**'])],
          },
        },
        ...['browser', 'samples'].map((name) => ({
          extends: true as const,
          test: {
            name,
            include: [`tests/${name}/**/*.test.ts`],
            globalSetup: 'tests/support/browser-setup.ts',
            fileParallelism: false,
          },
        })),
      ],
    },
  };
});
