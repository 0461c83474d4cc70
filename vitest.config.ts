import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { embed } from './build/embed.ts';

const packages = fileURLToPath(new URL('./packages', import.meta.url));

/** These replace modules or variables, or need a process in which nothing has been loaded or registered. */
const ISOLATED = [
  'packages/storage-*/test/*.test.ts',
  'packages/cli/test/input/*.test.ts',
  'packages/*/test/{open-store,requests,local-store,telemetry,package,damage}.test.ts',
];

export default defineConfig({
  plugins: [embed('on-demand')],
  resolve: { alias: [{ find: /^@deltawright\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: {
    testTimeout: 60_000,
    maxWorkers: '100%',
    projects: [
      // Loading and compiling the product again for each file would take as long as the tests do.
      {
        extends: true,
        test: { name: 'shared', include: ['packages/*/test/**/*.test.ts'], exclude: ISOLATED, isolate: false },
      },
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
    ],
  },
});
