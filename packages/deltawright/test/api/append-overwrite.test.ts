import { Readable } from 'node:stream';
import { tableFromArrays } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { sql } from '../../src/index.ts';
import { errorOf, newTable, range, rowsOf, storedFiles } from '../support.ts';
import { columnOf, counts, DATA_GET, LAYOUTS, refused, versionOf } from './helpers.ts';

const schema = { id: 'integer not null', p: 'string' };
const ROWS = [{ id: 1 }, { id: 2 }];

async function* streamed(items: Iterable<unknown>) {
  yield* items;
}

describe('append', () => {
  test('resolves to plain numbers', async () => {
    const { table } = await newTable(schema, { partitionBy: ['p'] });
    expect(await table.append([{ id: 1, p: 'a' }, { id: 2, p: undefined }, { id: 3 }])).toStrictEqual({
      version: 1,
      committed: true,
      rowsInserted: 3,
      rowsUpdated: 0,
      rowsDeleted: 0,
      filesAdded: 2,
      filesRemoved: 0,
      attempts: 1,
      rowsRedone: 0,
    });
    expect(await columnOf(table, 'id', { where: { p: null } })).toEqual([2, 3]);
  });

  const arrow = () => tableFromArrays({ id: Int32Array.of(1, 2) });
  test.each<[string, () => any]>([
    ['a Set', () => new Set(ROWS)],
    ['an iterator', () => ROWS.values()],
    ['an async iterator', () => streamed(ROWS)],
    ['a Node stream', () => Readable.from(ROWS)],
    ['a web stream', () => Readable.toWeb(Readable.from(ROWS))],
    ['an Arrow table', arrow],
    ['an Arrow batch', () => arrow().batches[0]],
    ['a stream of Arrow batches', () => streamed(arrow().batches)],
  ])('takes %s, as do upsert and overwrite', async (_, source) => {
    const { table } = await newTable(schema);
    expect(counts(await table.append(source()))).toEqual([2, 0, 0]);
    expect(counts(await table.upsert(source(), { on: ['id'] }))).toEqual([0, 2, 0]);
    expect(counts(await table.overwrite(source()))).toEqual([2, 0, 2]);
    expect(await columnOf(table, 'id')).toEqual([1, 2]);
  });

  test("takes another table's rows and batches", async () => {
    const [from, to] = [await newTable(schema, { rows: ROWS }), await newTable(schema)];
    await to.table.append(from.table.rows());
    await to.table.append(from.table.batches() as any);
    expect(await columnOf(to.table, 'id')).toEqual([1, 1, 2, 2]);
  });

  test.each([[{ id: 1 }], [undefined], [null], ['text'], [Promise.resolve(ROWS)]])(
    'refuses %o as rows',
    async (rows) => {
      const { table } = await newTable(schema);
      await refused(table.append(rows as any), 'DELTA_INVALID_ARGUMENT', 'array');
    },
  );

  test('no rows make no version', async () => {
    const { table, store } = await newTable(schema);
    for (const rows of [[], streamed([])]) {
      expect(await table.append(rows as any)).toMatchObject({ version: 0, committed: false, skipped: 'no-change' });
    }
    expect(await storedFiles(store)).toEqual([]);
  });

  test('an unknown field is an error that suggests the column', async () => {
    const { table } = await newTable({ id: 'integer', status: 'string' });
    await refused(
      table.append([{ id: 1 }, { id: 2, stauts: 'x' }]),
      'DELTA_INVALID_VALUE',
      'Row 1',
      'stauts',
      'status',
    );
  });

  test('the caller may empty its array at once', async () => {
    const { table } = await newTable(schema);
    const buffer = [...ROWS];
    const write = table.append(buffer);
    buffer.length = 0;
    expect(counts(await write)).toEqual([2, 0, 0]);
  });

  test('onInvalidRow takes each bad row once, with its index, whatever is wrong with it', async () => {
    const { table } = await newTable(schema, { partitionBy: ['p'] });
    const rows = [{ id: 0, p: '' }, { id: 'x' }, { id: 2 }, {}, null, { id: 5, q: 1 }, { id: 6, p: '' }, { id: 7 }];
    const bad = new Map();
    const onInvalidRow = async (row: unknown, error: any) => void bad.set(error.row, row);
    expect(counts(await table.append(rows as any, { onInvalidRow }))).toEqual([2, 0, 0]);
    expect(bad).toEqual(new Map([0, 1, 3, 4, 5, 6].map((index) => [index, rows[index]])));
    expect(await columnOf(table, 'id')).toEqual([2, 7]);
  });

  test('an error from onInvalidRow fails the write', async () => {
    const { table } = await newTable(schema);
    const failure = new Error('too many bad rows');
    expect(await errorOf(table.append([{ id: 1 }, {}], { onInvalidRow: () => Promise.reject(failure) }))).toBe(failure);
    expect(await versionOf(table)).toBe(0);
  });

  test('a stream that throws after a million rows gives that error, no version and no file', async () => {
    const { table, store } = await newTable(schema, { properties: { 'delta.targetFileSize': '1mb' } });
    const failure = new Error('the queue went away');
    async function* source() {
      for (const start of range(0, 100)) {
        yield tableFromArrays({
          id: Int32Array.from({ length: 10_000 }, (_, row) => Math.imul(start * 10_000 + row, (row ** 2) | 1)),
        });
      }
      throw failure;
    }
    expect(await errorOf(table.append(source() as any))).toBe(failure);
    expect(store.matching({ method: 'put' }).length).toBeGreaterThan(0);
    expect([await versionOf(table), await storedFiles(store)]).toEqual([0, []]);
  });

  test('a stream is closed however the write ends', async () => {
    const { table } = await newTable(schema);
    await table.append(ROWS, { idempotencyKey: 'done' });
    const [bad, skipped, aborted] = [[{}, ...ROWS], ROWS, ROWS].map((rows) => Readable.from(rows));
    await refused(table.append(bad), 'DELTA_INVALID_VALUE');
    expect(await table.append(skipped, { idempotencyKey: 'done' })).toMatchObject({ skipped: 'duplicate' });
    await refused(table.append(aborted, { signal: AbortSignal.abort() }), 'DELTA_ABORTED');
    await expect.poll(() => [bad, skipped, aborted].map(({ destroyed }) => destroyed)).toEqual([true, true, true]);
  });
});

describe.each(LAYOUTS)('overwrite: $layout', ({ definition }) => {
  const filled = () => newTable(schema, { ...definition, rows: ['a', 'a', 'b', null].map((p, id) => ({ id, p })) });

  test('replaces every row, without reading one', async () => {
    const { store, open } = await filled();
    const table = await open();
    expect(counts(await table.overwrite([{ id: 9, p: 'c' }]))).toEqual([1, 0, 4]);
    expect(store.matching(DATA_GET)).toEqual([]);
    expect(await rowsOf(table)).toEqual([{ id: 9, p: 'c' }]);
    expect(counts(await table.overwrite([]))).toEqual([0, 0, 1]);
    expect(await table.overwrite([])).toMatchObject({ skipped: 'no-change' });
  });

  test('replaces the rows that satisfy where, and not those for which it is null', async () => {
    const { table } = await filled();
    expect(counts(await table.overwrite([{ id: 9, p: 'a' }], { where: sql`p <> ${'b'} AND id > 0` }))).toEqual([
      1, 0, 1,
    ]);
    expect(await columnOf(table, 'id')).toEqual([0, 2, 3, 9]);
  });

  test('refuses a new row outside where, or hands it to onInvalidRow', async () => {
    const { table } = await filled();
    const rows = [{ id: 8, p: 'a' }, { id: 9 }];
    await refused(table.overwrite(rows, { where: { p: 'a' } }), 'DELTA_INVALID_VALUE', 'Row 1', 'where');
    await refused(table.overwrite(rows, { where: undefined }), 'DELTA_INVALID_ARGUMENT', 'undefined');
    const bad: unknown[] = [];
    await table.overwrite(rows, { where: { p: 'a' }, onInvalidRow: (row) => void bad.push(row) });
    expect([bad, await columnOf(table, 'id')]).toEqual([[rows[1]], [2, 3, 8]]);
  });
});
