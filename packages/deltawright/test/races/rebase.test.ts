import { describe, expect, test } from 'vitest';
import { ConcurrentAppendError, ConcurrentDeleteDeleteError, DeltaTable, sql } from '../../src/index.ts';
import { actionsOf, errorOf, newTable, range, rowsOf, staleHandle } from '../support.ts';
import {
  COUNTERS,
  contested,
  counters,
  dataUploads,
  FAIL,
  ON_ID,
  recorder,
  rewriteAsAnotherEngine,
  show,
} from './rivals.ts';

const increment = (where: any) => ({ where, set: { n: sql`n + 1` } });

describe('writes to different rows', () => {
  test("the second delete builds on the first one's vector, and two increments both count", async () => {
    const { table, stale, store, open } = await contested([range(1, 11)]);
    await table.delete({ where: { id: 2 } });
    await stale.delete({ where: { id: 7 }, ...FAIL });
    const [first, second] = [await actionsOf(store, 2), await actionsOf(store, 3)];
    expect(second.find((each) => each.remove).remove.deletionVector).toEqual(
      first.find((each) => each.add).add.deletionVector,
    );
    expect((await table.describe()).fileCount).toBe(1);

    const other = await staleHandle(open);
    await table.update(increment({ id: 5 }));
    expect(await other.update(increment({ id: 5 }))).toMatchObject({ rowsUpdated: 1, rowsRedone: 1, attempts: 2 });
    expect(await show(table)).toBe('1:0 3:0 4:0 5:2 6:0 8:0 9:0 10:0');
  });

  test('a file whose last rows go to two writers leaves the table', async () => {
    const { table, stale } = await contested([[1, 2]]);
    await table.delete({ where: { id: 1 } });
    expect(await stale.delete({ where: { id: 2 }, ...FAIL })).toMatchObject({ rowsDeleted: 1, filesRemoved: 1 });
    expect((await table.describe()).fileCount).toBe(0);
  });

  test.each([
    ['a struct', { type: 'struct<city: string>' }, (text) => ({ city: text }), 'value.city'],
    ['an array', { type: 'array<string>' }, (text) => [text], 'value[0]'],
    ['a map', { type: 'map<string, string>' }, (text) => ({ city: text }), "value['city']"],
  ])('a condition on %s conflicts by row', async (_, { type }, wrap, path) => {
    const rows = ['a', 'b', 'c'].map((text, id) => ({ id, n: 0, value: wrap(text) }));
    const { table, open } = await newTable({ ...COUNTERS, value: type }, { rows });
    const stale = await staleHandle(open);
    await table.update(increment(`${path} = 'a'`));
    expect(await stale.update({ ...increment(`${path} = 'b'`), ...FAIL })).toMatchObject({ rowsRedone: 0 });
    expect(await errorOf(stale.delete({ where: `${path} = 'a'`, ...FAIL }))).toBeInstanceOf(
      ConcurrentDeleteDeleteError,
    );
    expect(await show(table)).toBe('0:1 1:1 2:0');
  });

  test.each([
    ['byte', 1, 2],
    ['short', 1, 2],
    ['integer', 1, 2],
    ['long', 9007199254740992n, 9007199254740993n],
    ['float', 0.5, 1.5],
    ['double', 0.1, 0.2],
    ['decimal(20,2)', '1.01', '1.02'],
    ['boolean', false, true],
    ['string', 'a/b', 'a%2Fb'],
    ['date', '2024-02-28', '2024-02-29'],
    ['timestamp', '2024-01-01T00:00:00.000001Z', '2024-01-01T00:00:00.000002Z'],
    ['timestamp_ntz', '2024-01-01T00:00:00.000001', '2024-01-01T00:00:00.000002'],
  ])('MERGEs into different partitions of type %s', async (type, one, two) => {
    const schema = { key: type, part: type, n: 'integer' };
    const rowIn = (part: unknown, n: number) => ({ key: one, part, n });
    const { table, open } = await newTable(schema, { partitionBy: ['part'], rows: [rowIn(one, 0), rowIn(two, 0)] });
    const stale = await staleHandle(open);
    await table.upsert([rowIn(one, 1)], { on: ['key', 'part'] });
    const result = await stale.upsert([rowIn(two, 2)], { on: ['key', 'part'], ...FAIL });
    expect(result).toMatchObject({ rowsUpdated: 1, rowsRedone: 0, attempts: 2 });
    expect(await rowsOf(table, { columns: ['n'] })).toEqual([{ n: 1 }, { n: 2 }]);
  });
});

describe.each([[[]], [['date']], [['date', 'country']]])('textbook cases, partitioned by %j', (partitionBy) => {
  const schema = { user_id: 'integer', date: 'date', country: 'string', n: 'integer' };
  const [early, late] = ['2009-06-01', '2011-06-01'];
  const rows = [early, late].flatMap((date) => ['DE', 'FR'].map((country) => ({ user_id: 1, date, country, n: 0 })));
  const strict = { ...FAIL, isolationLevel: 'Serializable' } as const;

  async function bothCommit(first: any, second: any, expected: object[]) {
    for (const [winner, loser] of [
      [first, second],
      [second, first],
    ]) {
      const { table, open } = await newTable(schema, { partitionBy, rows });
      const stale = await staleHandle(open);
      await winner(table);
      expect(await loser(stale)).toMatchObject({ version: 3, attempts: 2, rowsRedone: 0 });
      const stored = await table.toArray();
      expect(stored).toHaveLength(expected.length);
      expect(stored).toEqual(expect.arrayContaining(expected));
    }
  }

  test('an UPDATE of late dates beside a DELETE of early ones', () =>
    bothCommit(
      (table) => table.update({ ...increment("date > '2010-01-01'"), ...strict }),
      (table) => table.delete({ where: "date < '2010-01-01'", ...strict }),
      rows.slice(2).map((row) => ({ ...row, n: 1 })),
    ));

  describe.each([true, false])('values spelled out: %s', (isSpelledOut) => {
    const sourceFor = (row: any) => [1, 2].map((user_id) => ({ ...row, user_id, n: 1 }));
    const mergeInto = (row: any) => (table: any) => {
      const keys = 't.user_id = s.user_id AND t.date = s.date AND t.country = s.country';
      const on = isSpelledOut ? `${keys} AND t.date = '${row.date}' AND t.country = '${row.country}'` : keys;
      return table
        .merge(sourceFor(row), { on, ...strict })
        .whenMatchedUpdateAll()
        .whenNotMatchedInsertAll()
        .execute();
    };
    test.each([
      ['countries', 1],
      ['dates', 2],
    ])('MERGEs for different %s', (_, other) =>
      bothCommit(
        mergeInto(rows[0]),
        mergeInto(rows[other]),
        rows.flatMap((row, index) => (index === 0 || index === other ? sourceFor(row) : [row])),
      ),
    );
  });
});

describe('disjoint vectors prove nothing', () => {
  test('an UPDATE moves a row into the condition', async () => {
    const { table, stale } = await contested();
    await table.update({ where: { id: 1 }, set: { id: 9 } });
    expect(await errorOf(stale.delete({ where: 'id > 3', ...FAIL }))).toBeInstanceOf(ConcurrentAppendError);
    expect(await stale.delete({ where: 'id > 3' })).toMatchObject({ rowsDeleted: 2, rowsRedone: 1 });
    expect(await show(table)).toBe('2:0 3:0');
  });

  test('a write that matched nothing finds its work among the arrived rows', async () => {
    const { table, stale } = await contested();
    await table.upsert(counters([9]), ON_ID);
    await stale.update(increment({ id: 9 }));
    expect(await show(table)).toBe('1:0 2:0 3:0 4:0 9:1');
  });

  test('two upserts put one new key into different partitions', async () => {
    const { table, open } = await newTable({ id: 'integer', dt: 'string' }, { partitionBy: ['dt'] });
    const stale = await staleHandle(open);
    await table.upsert([{ id: 2, dt: 'd1' }], ON_ID);
    expect(await stale.upsert([{ id: 2, dt: 'd2' }], ON_ID)).toMatchObject({ rowsInserted: 0, rowsUpdated: 1 });
    expect(await table.toArray()).toEqual([{ id: 2, dt: 'd2' }]);
  });

  test('RESTORE revives a row by shrinking a vector', async () => {
    const { table, open } = await contested();
    await table.delete({ where: { id: 1 } });
    await table.delete({ where: { id: 2 } });
    const stale = await staleHandle(open);
    await table.restore({ version: 2 });
    expect(await errorOf(stale.upsert(counters([2], 7), { ...ON_ID, ...FAIL }))).toBeInstanceOf(ConcurrentAppendError);
    expect(await stale.upsert(counters([2, 3], 7), ON_ID)).toMatchObject({ rowsUpdated: 2, rowsRedone: 1 });
    expect(await show(table)).toBe('2:7 3:7 4:0');
  });

  test('a delete and the RESTORE that undoes it net to nothing', async () => {
    const { table, stale } = await contested();
    await table.delete({ where: { id: 2 } });
    await table.restore({ version: 1 });
    expect(await stale.update({ ...increment({ id: 2 }), ...FAIL })).toMatchObject({ rowsRedone: 0 });
    expect(await show(table)).toBe('1:0 2:1 3:0 4:0');
  });
});

describe('relocation', () => {
  test('finds rows that another engine copied, in any order, and keeps its data file', async () => {
    const { table, stale, store } = await contested();
    await rewriteAsAnotherEngine(store, { of: 1, as: 2 }, [...counters([4, 3, 2]), { id: 1, n: 50 }]);
    store.requests.length = 0;
    const { onEvent, total } = recorder();
    const result = await stale.update({ ...increment('id IN (2, 3)'), onEvent, ...FAIL });
    expect([result.rowsRedone, total('rowsRelocated'), dataUploads(store)]).toEqual([0, 2, 1]);
    expect(await show(table)).toBe('1:50 2:1 3:1 4:0');
  });

  test('takes a copy that differs in a column that the write does not use for a changed row', async () => {
    const { table, stale, store } = await contested();
    await rewriteAsAnotherEngine(store, { of: 1, as: 2 }, [...counters([2, 3, 4]), { id: 1, n: 50 }]);
    expect(await errorOf(stale.delete({ where: 'id < 3', ...FAIL }))).toBeInstanceOf(ConcurrentDeleteDeleteError);
    expect(await stale.update(increment('id < 3'))).toMatchObject({ rowsUpdated: 2, rowsRedone: 1 });
    expect(await show(table)).toBe('1:51 2:1 3:0 4:0');
  });

  test.each([
    [[1, 1, 1, 2], 0, '1:1 1:1 1:1 2:0'],
    [[1, 1, 2], 1, '1:1 1:1 2:0'],
    [[1, 2, 1, 1, 1], 1, '1:1 1:1 1:1 1:1 2:0'],
  ])('pairs equal rows one to one, when three become %j', async (ids, rowsRedone, expected) => {
    const writes = [(stale) => stale.update(increment({ id: 1 })), (stale) => stale.upsert(counters([1], 1), ON_ID)];
    for (const write of writes) {
      const { table, stale, store } = await contested([[2, 1, 1, 1]]);
      await rewriteAsAnotherEngine(store, { of: 1, as: 2 }, counters(ids));
      expect(await write(stale)).toMatchObject({ rowsRedone, rowsInserted: 0 });
      expect(await show(table)).toBe(expected);
    }
  });

  test('follows rows through a delete, a purge and a Z-order', async () => {
    const { table, stale } = await contested([
      [6, 4, 2],
      [5, 3, 1],
    ]);
    await table.delete({ where: { id: 4 } });
    await table.purge();
    await table.optimize({ zOrderBy: ['id'] });
    expect(await stale.upsert(counters([2, 5], 1), { ...ON_ID, ...FAIL })).toMatchObject({ rowsRedone: 0 });
    expect(await show(table)).toBe('1:0 2:1 3:0 5:1 6:0');
  });

  test('follows a file that was to be deleted whole', async () => {
    const { table, stale } = await contested([
      [1, 2],
      [3, 4],
    ]);
    await table.optimize();
    expect(await stale.delete({ where: 'id < 3', ...FAIL })).toMatchObject({ rowsDeleted: 2, rowsRedone: 0 });
    expect(await show(table)).toBe('3:0 4:0');
  });
});

describe('free races', () => {
  test('one-row appends from ten handles all land once, as does one from 100 versions behind', async () => {
    const { table, stale, open } = await contested([]);
    const appendTen = async (writer: number) => {
      const own = await open();
      for (const id of range(writer * 10, writer * 10 + 10)) await own.append(counters([id]), FAIL);
    };
    await Promise.all(range(0, 10).map(appendTen));
    expect(await stale.append(counters([100]), FAIL)).toMatchObject({ version: 101, attempts: 2 });
    expect(await rowsOf(table)).toEqual(counters(range(0, 101)));
  });

  test('several creators make one table, and several overwrites leave the rows of one', async () => {
    const create = (more: object) => DeltaTable.create('memory://races/created', { schema: COUNTERS, ...more });
    const outcomes = await Promise.allSettled(range(0, 4).map(() => create({})));
    const codes = outcomes.map((outcome) => (outcome.status === 'rejected' ? outcome.reason.code : 'created'));
    expect(codes.sort()).toEqual([...Array(3).fill('DELTA_TABLE_EXISTS'), 'created']);

    const tables: any[] = await Promise.all(range(0, 4).map(() => create({ ifNotExists: true })));
    const ids = await Promise.all(tables.map(async (table) => (await table.describe()).id));
    expect(new Set(ids).size).toBe(1);
    const results = await Promise.all(tables.map((table, n) => table.overwrite(counters([1, 2], n))));
    const last = results.findIndex(({ version }) => version === 4);
    expect(await show(tables[0])).toBe(`1:${last} 2:${last}`);
  });
});
