import { describe, expect, test } from 'vitest';
import { sql } from '../../src/index.ts';
import { commitRaw, newTable, range, rowsOf } from '../support.ts';
import { advanceClock, columnOf, counts, DATA_GET, HOUR, LAYOUTS, logged, refused, versionOf } from './helpers.ts';

const schema = { id: 'integer', p: 'string', n: 'integer' };
const INVALID = 'DELTA_INVALID_ARGUMENT';
const EXPRESSION = 'DELTA_INVALID_EXPRESSION';
const filled = (definition = {}) =>
  newTable(schema, { ...definition, rows: range(1, 11).map((id) => ({ id, p: 'a', n: id === 10 ? null : 0 })) });

describe.each(LAYOUTS)('$layout', ({ definition, vectors }) => {
  test('update computes every value from the old row', async () => {
    const { table } = await filled(definition);
    const result = await table.update({ where: 'id IN (1, 2)', set: { id: sql`n`, n: sql`id`, p: null } });
    expect(result).toMatchObject({ rowsUpdated: 2, rowsInserted: 0, rowsDeleted: 0, filesRemoved: vectors ? 0 : 1 });
    expect(await rowsOf(table, { where: { p: null } })).toEqual([1, 2].map((n) => ({ id: 0, p: null, n })));
    expect(await table.toArray()).toHaveLength(10);
  });

  test('delete 5, then 9, then the rest', async () => {
    const { table, open } = await filled(definition);
    for (const id of [5, 9]) {
      const rewritten = vectors ? 0 : 1;
      expect(await table.delete({ where: { id } })).toMatchObject({ rowsDeleted: 1, filesAdded: rewritten });
    }
    expect(await columnOf(await open(), 'id')).toEqual([1, 2, 3, 4, 6, 7, 8, 10]);
    expect(await table.delete({ where: { id: 5 } })).toMatchObject({ version: 3, skipped: 'no-change' });
    expect(await table.delete({ where: 'id > 0' })).toMatchObject({ rowsDeleted: 8, filesAdded: 0, filesRemoved: 1 });
    expect(await table.describe()).toMatchObject({ fileCount: 0 });
  });

  test('a row for which the condition is null stays', async () => {
    const { table } = await filled(definition);
    await table.delete({ where: 'NOT (n > 0)' });
    expect(await columnOf(table, 'id')).toEqual([10]);
  });
});

test('existing vectors apply after the property is turned off, and no new one is written', async () => {
  const { table, store } = await filled();
  await table.delete({ where: { id: 5 } });
  const [metadata] = await logged(store, 0, 'metaData');
  await commitRaw(store, 3, [{ metaData: { ...metadata, configuration: { 'delta.enableDeletionVectors': 'false' } } }]);
  await table.delete({ where: { id: 9 } });
  expect((await logged(store, 4, 'add')).map((add) => 'deletionVector' in add)).toEqual([false]);
  expect(await columnOf(table, 'id')).toEqual([1, 2, 3, 4, 6, 7, 8, 10]);
  expect(counts(await table.delete({ where: 'true' }))).toEqual([0, 0, 8]);
});

test('deleting a partition reads no data file', async () => {
  const { store, open } = await filled({ partitionBy: ['p'] });
  expect(counts(await (await open()).delete({ where: { p: 'a' } }))).toEqual([0, 0, 10]);
  expect(store.matching(DATA_GET)).toEqual([]);
});

test('a path in set changes one field of a struct', async () => {
  const rows = [{ id: 1, at: { city: 'Oslo', geo: { x: 1, y: 2 } } }, { id: 2 }];
  const { table } = await newTable(
    { id: 'integer', at: 'struct<city: string, geo: struct<x: int, y: int>>' },
    { rows },
  );
  await table.update({ where: 'true', set: { 'at.geo.x': sql`coalesce(at.geo.y, 0) + 5` } });
  await table.update({ where: { 'at.city': 'Oslo' }, set: { 'at.city': 'Rome', id: undefined } });
  expect(await rowsOf(table)).toEqual([
    { id: 1, at: { city: 'Rome', geo: { x: 7, y: 2 } } },
    { id: 2, at: { city: null, geo: { x: 5, y: null } } },
  ]);
  await refused(table.update({ where: 'true', set: { at: null, 'at.city': 'x' } }), INVALID, 'more than once');
  await refused(table.update({ where: 'true', set: { 'at.ctiy': 'x' } }), INVALID, 'city');
});

test('an array means IN, and bound values and plain values stay text', async () => {
  const { table } = await filled();
  const text = "x' OR 1 = 1 --";
  expect(counts(await table.update({ where: { id: [1, 2, 99], p: 'a' }, set: { p: text } }))).toEqual([0, 2, 0]);
  expect(await table.delete({ where: { id: [] } })).toMatchObject({ skipped: 'no-change' });
  expect(counts(await table.delete({ where: sql`p = ${text}` }))).toEqual([0, 0, 2]);
});

test('current_timestamp() is fixed for an operation, through a redo', async () => {
  const { table, open } = await newTable({ id: 'integer', at: 'timestamp' }, { rows: [{ id: 1 }, { id: 2 }] });
  const stale = await open({ version: 1 });
  await table.update({ where: { id: 1 }, set: { id: 3 } });
  const onEvent = () => advanceClock(HOUR / 100);
  expect((await stale.update({ where: 'true', set: { at: sql`current_timestamp()` }, onEvent })).rowsRedone).toBe(1);
  const [first, second] = await columnOf(table, 'at');
  expect(first).toEqual(second);
});

test.each([
  [undefined, INVALID, "'true'"],
  ['', EXPRESSION, "'true'"],
  [' ', EXPRESSION, "'true'"],
  [{}, EXPRESSION, "'true'"],
  [true, INVALID, 'where'],
  [{ id: undefined }, EXPRESSION, 'undefined'],
  [{ id: [1, undefined] }, EXPRESSION, 'undefined'],
  [{ idd: 1 }, EXPRESSION, 'idd'],
  [{ id: { gt: 1 } }, 'DELTA_INVALID_VALUE', 'id'],
  ['id', EXPRESSION, /boolean|true/],
  ['id IN (SELECT 1)', EXPRESSION, /subquer/i],
  ['rand() < 0.5', EXPRESSION, 'rand'],
  ['1 / (id - 10) < 0', 'DELTA_EVALUATION_FAILED', /zero/],
])('update and delete refuse the condition %o', async (where: any, code, part) => {
  const { table } = await filled();
  await refused(table.delete({ where }), code, part);
  await refused(table.update({ where, set: { n: 1 } }), code, part);
  expect(await versionOf(table)).toBe(1);
});

test('set is checked even when no row matches', async () => {
  const { table } = await filled();
  const update = (set: any) => table.update({ where: 'false', set });
  await refused(update({}), INVALID, 'nothing');
  await refused(update({ nn: 1 }), INVALID, 'nn');
  await refused(update({ n: 1.5 }), 'DELTA_INVALID_VALUE', '1.5');
  await refused(update({ n: 'n + 1' }), 'DELTA_INVALID_VALUE', 'n + 1');
});
