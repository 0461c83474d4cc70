import { describe, expect, test } from 'vitest';
import { newTable, range, rowsOf, storedFiles } from '../support.ts';
import { columnOf, counts, DATA_GET, LAYOUTS, refused, versionOf } from './helpers.ts';

const schema = { id: 'integer not null', p: 'string', n: 'integer' };
const on = ['id'];
const lines = async (table: any) => (await rowsOf(table)).map(Object.values).join(' ');

describe.each(LAYOUTS)('$layout', ({ definition }) => {
  const filled = () => newTable(schema, { ...definition, rows: range(1, 5).map((id) => ({ id, p: 'a', n: 5 })) });

  test('a field left out keeps its value, null clears it, and a row may change partition', async () => {
    const { table } = await filled();
    const rows = [{ id: 1, p: 'b' }, { id: 2, n: null }, { id: 3, p: undefined, n: 6 }, { id: 9 }];
    expect(counts(await table.upsert(rows, { on }))).toEqual([1, 3, 0]);
    expect(await lines(table)).toBe('1,b,5 2,a, 3,a,6 4,a,5 9,,');
  });

  test("with latestBy the newest wins, the table's row included, and of equals the later", async () => {
    const { table } = await filled();
    const rows = [
      [1, 'late', 4],
      [2, 'new', 9],
      [2, 'old', 7],
      [3, 'tie', 5],
      [4, 'unknown', null],
      [9, 'first', 1],
      [9, 'second', 1],
    ].map(([id, p, n]) => ({ id, p, n }));
    expect(counts(await table.upsert(rows, { on, latestBy: ['n'] }))).toEqual([1, 2, 0]);
    expect(await lines(table)).toBe('1,a,5 2,new,9 3,tie,5 4,a,5 9,second,1');
    expect(await table.upsert([rows[0]], { on, latestBy: ['n'] })).toMatchObject({ skipped: 'no-change' });
  });
});

test('latestBy compares its columns in order', async () => {
  const { table } = await newTable(schema, { rows: [{ id: 1, p: 'b', n: 1 }] });
  const upsert = (p: string, n: number) => table.upsert([{ id: 1, p, n }], { on, latestBy: ['p', 'n'] });
  expect([await upsert('a', 9), await upsert('b', 2)].map(({ rowsUpdated }) => rowsUpdated)).toEqual([0, 1]);
});

test('a key that comes twice is an error that names it, new or not', async () => {
  const { table, store } = await newTable(schema, { rows: [{ id: 1 }] });
  for (const id of [1, 2]) {
    const write = table.upsert([{ id }, { id: 7 }, { id }], { on });
    await refused(write, 'DELTA_DUPLICATE_KEY', `{ id: ${id} }`, 'rows 0 and 2', 'latestBy');
  }
  expect([await versionOf(table), (await storedFiles(store)).length]).toEqual([1, 1]);
});

test('every table row with the key is updated', async () => {
  const { table } = await newTable(schema, { rows: ['a', 'b'].map((p) => ({ id: 1, p })) });
  expect(counts(await table.upsert([{ id: 1, n: 3 }], { on }))).toEqual([0, 2, 0]);
  expect(await lines(table)).toBe('1,a,3 1,b,3');
});

test('a null key matches null, but not under SQL =', async () => {
  const [keyed, compared] = [await newTable(schema), await newTable(schema)];
  for (const n of [10, 20]) {
    const rows = [{ id: 1, p: null, n }];
    await keyed.table.upsert(rows, { on: ['id', 'p'] });
    const merge = compared.table.merge(rows, { on: 't.id = s.id AND t.p = s.p' });
    await merge.whenMatchedUpdateAll().whenNotMatchedInsertAll().execute();
  }
  expect([await lines(keyed.table), await lines(compared.table)]).toEqual(['1,,20', '1,,10 1,,20']);
});

test('a row without its key or latestBy field is invalid', async () => {
  const { table } = await newTable(schema);
  await refused(table.upsert([{ id: 1, p: 'a' }, { id: 2 }], { on: ['p'] }), 'DELTA_INVALID_VALUE', 'Row 1, column p');
  await refused(table.upsert([{ id: 1 }], { on, latestBy: ['n'] }), 'DELTA_INVALID_VALUE', 'column n');
});

test('a NOT NULL column may be left out of an update, and not out of an insert', async () => {
  const { table } = await newTable({ ...schema, p: 'string not null' }, { rows: [{ id: 1, p: 'a' }] });
  const rows = [{ id: 'x' }, { id: 1, n: 1 }, { id: 2, n: 2 }, { id: 3, p: 'c' }];
  await refused(table.upsert(rows.slice(1), { on }), 'DELTA_INVALID_VALUE', 'Row 1, column p');
  const bad: unknown[] = [];
  const result = await table.upsert(rows, { on, onInvalidRow: (row, error) => void bad.push([error.row, row]) });
  expect(bad).toEqual([0, 2].map((index) => [index, rows[index]]));
  expect([counts(result), await lines(table)]).toEqual([[1, 1, 0], '1,a,1 3,c,']);
});

test.each([
  [undefined, 'on'],
  [{ on: [] }, 'empty'],
  [{ on: 'id' }, "['id']"],
  [{ on: ['idd'] }, 'idd'],
  [{ on: ['id', 'ID'] }, 'twice'],
  [{ on, latestBy: ['when'] }, 'when'],
])('refuses the options %o', async (options: any, part) => {
  await refused((await newTable(schema)).table.upsert([{ id: 1 }], options), 'DELTA_INVALID_ARGUMENT', part);
});

test('100,000 unique rows merge into themselves', async () => {
  const rows = range(0, 100_000).map((id) => ({ id }));
  const { table } = await newTable(schema, { rows });
  expect(await table.upsert(rows, { on })).toMatchObject({ rowsUpdated: 100_000, rowsInserted: 0, filesRemoved: 1 });
});

test('only the file whose statistics admit the key is read', async () => {
  const { table, store, open } = await newTable(schema);
  for (const file of range(0, 5)) await table.append(range(0, 10).map((row) => ({ id: file * 10 + row })));
  await (await open()).upsert([{ id: 25, n: 1 }], { on });
  expect(new Set(store.matching(DATA_GET).map(({ path }) => path)).size).toBe(1);
  expect(await columnOf(table, 'id', { where: { n: 1 } })).toEqual([25]);
});
