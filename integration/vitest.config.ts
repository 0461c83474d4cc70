import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import unit from '../vitest.config.ts';

export default defineConfig({
  ...unit,
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: { include: ['integration/test/**/*.test.ts'], testTimeout: 300_000, hookTimeout: 300_000, maxWorkers: 2 },
});
