import { defineConfig } from 'vitest/config';

// `.slow.test.ts` files take minutes or need R or LibreOffice, and run from `.ci/full`.
const slow = 'tests/**/*.slow.test.ts';

export default defineConfig({
  test: {
    include: [process.env.STARS_SLOW_TESTS ? slow : 'tests/**/*.test.ts'],
    exclude: process.env.STARS_SLOW_TESTS ? [] : [slow],
    setupFiles: ['tests/support/seed.ts'],
    isolate: false,
    // The default leaves one core idle, which on two is half.
    maxWorkers: '100%',
    // See tune-v8.ts, which sets this for the app and the command.
    execArgv: ['--no-wasm-code-gc'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
