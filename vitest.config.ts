import { fileURLToPath } from 'node:url';
import { defineConfig } from 'vitest/config';
import { embed } from './build/embed.ts';

const packages = fileURLToPath(new URL('./packages', import.meta.url));

export default defineConfig({
  plugins: [embed('on-demand')],
  resolve: { alias: [{ find: /^@deltawright\/([\w-]+)$/, replacement: `${packages}/$1/src/index.ts` }] },
  test: { include: ['packages/*/test/**/*.test.ts'], testTimeout: 60_000, maxWorkers: '100%' },
});
