import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import unit from '../vitest.config.ts';

const include = ['integration/test/**/*.test.ts'];
if (process.env.DELTAWRIGHT_TEST_CORPUS) include.push('integration/corpus/*.test.ts');

export default defineConfig({
  ...unit,
  root: fileURLToPath(new URL('..', import.meta.url)),
  test: { include, testTimeout: 600_000, hookTimeout: 600_000, maxWorkers: 3 },
});
