import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { functionNames } from '../src/functions/table.ts';

const root = fileURLToPath(new URL('../../..', import.meta.url));

test('the manual lists exactly the functions that there are', () => {
  const table = /## Functions\n\n(.*?)\n\n/s.exec(readFileSync(`${root}/docs/expressions.md`, 'utf8'))![1];
  const listed = Array.from(table.matchAll(/`(\w+)`/g), (match) => match[1]);
  expect(listed.sort()).toEqual([...functionNames(), 'struct', 'EXTRACT'].sort());
});

test('evaluation and pruning bundle without the parser', async () => {
  const { metafile } = await build({
    absWorkingDir: root,
    stdin: {
      contents: "export { evaluate, filterRows, mightMatch } from '@deltawright/expression';",
      resolveDir: root,
    },
    tsconfig: 'tsconfig.base.json',
    bundle: true,
    write: false,
    metafile: true,
    platform: 'node',
    format: 'esm',
    external: ['wasm:*', 'glue:*'],
  });
  const [{ inputs, imports }] = Object.values(metafile.outputs);
  const contents = [...Object.keys(inputs), ...imports.map(({ path }) => path)];
  expect(contents).toContain('packages/expression/src/evaluate/compare.ts');
  expect(contents.filter((path) => /expression\/src\/(parse|bind)\/|sqlparser|lru-cache/.test(path))).toEqual([]);
});
