import { expect, test } from 'vitest';
import { newTable, rowsOf, staleHandle } from '../support.ts';

const FIELDS = 'struct<a: int, b: int>';

test.each([
  ['s', FIELDS, (value: object) => value],
  ['s.inner', `struct<inner: ${FIELDS}>`, (value: object) => ({ inner: value })],
  ['s.element', `array<${FIELDS}>`, (value: object) => [value]],
  ['s.value', `map<string, ${FIELDS}>`, (value: object) => new Map([['k', value]])],
])('a write that races the loss of a field of %s fails only if it holds a value for it', async (path, s, wrap) => {
  const { table, open } = await newTable({ id: 'int', s }, { properties: { 'delta.columnMapping.mode': 'name' } });
  const stale = await staleHandle(open);
  await table.renameColumn(`${path}.b`, 'c');

  await stale.append([{ id: 1 }]);
  await stale.append([{ id: 2, s: wrap({ a: 2 }) }, { id: 3 }]);
  await stale.upsert([{ id: 4, s: wrap({ a: 4 }) }], { on: ['id'] });
  const rows = [
    { id: 5, s: wrap({ a: 5 }) },
    { id: 6, s: wrap({ b: 6 }) },
  ];
  const refusal = { code: 'DELTA_SCHEMA_MISMATCH', message: expect.stringContaining('field b') };
  await expect(stale.append(rows)).rejects.toMatchObject(refusal);
  await expect(stale.upsert(rows, { on: ['id'] })).rejects.toMatchObject(refusal);
  expect(await rowsOf(table)).toEqual([
    { id: 1, s: null },
    { id: 2, s: wrap({ a: 2, c: null }) },
    { id: 3, s: null },
    { id: 4, s: wrap({ a: 4, c: null }) },
  ]);
});
