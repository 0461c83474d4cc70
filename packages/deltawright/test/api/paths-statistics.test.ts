import { stat } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DeltaTable, sql } from '../../src/index.ts';
import { newTable, rowsOf, storedFiles } from '../support.ts';
import { columnOf, counts, filesRead, logged, refused, scratchFolder } from './helpers.ts';

const statisticsOf = async (store: any, version: number) => (await logged(store, version, 'add'))[0].stats;

describe('statistics', () => {
  test('string bounds are valid Unicode in UTF-8 order, and every value is found', async () => {
    const { table, store } = await newTable({ text: 'string' });
    for (const texts of [[`${'a'.repeat(32)}🌼`], [`${'a'.repeat(31)}🌼`], [`${'a'.repeat(31)}🌼🌼`], ['～', '🌼']]) {
      const { version } = await table.append(texts.map((text) => ({ text })));
      const { minValues, maxValues } = JSON.parse(await statisticsOf(store, version));
      expect(minValues.text + maxValues.text).not.toMatch(/\p{Surrogate}/u);
      for (const text of texts) {
        expect(Buffer.compare(Buffer.from(minValues.text), Buffer.from(text))).toBeLessThanOrEqual(0);
        expect(Buffer.compare(Buffer.from(maxValues.text), Buffer.from(text))).toBeGreaterThanOrEqual(0);
        expect(await table.toArray({ where: { text } })).toEqual([{ text }]);
      }
    }
  });

  test.each([
    ['decimal(1,0)', '1'],
    ['decimal(38,6)', `${'9'.repeat(32)}.999999`],
    ['long', '9007199254740993'],
  ])('%s %s is logged exactly, and matched after a checkpoint', async (type, key) => {
    const { table, store, open } = await newTable({ key: type, n: 'integer' }, { rows: [{ key }] });
    expect(await statisticsOf(store, 1)).toContain(`"maxValues":{"key":${key}}`);
    await table.checkpoint();
    expect(counts(await (await open()).upsert([{ key, n: 1 }], { on: ['key'] }))).toEqual([0, 1, 0]);
  });

  test("a list's null items are not its nulls, and a null struct is a null in its field", async () => {
    const rows = [null, { a: 5 }].map((s) => ({ list: [1, null], s }));
    const { store } = await newTable({ list: 'array<integer>', s: 'struct<a: integer>' }, { rows });
    const { nullCount } = JSON.parse(await statisticsOf(store, 1));
    expect([nullCount.list ?? 0, nullCount.s]).toEqual([0, { a: 1 }]);
  });

  test('a literal wider than its column selects the same rows with and without skipping', async () => {
    const rows = [-5, 5].map((n) => ({ n }));
    for (const properties of [{}, { 'delta.dataSkippingNumIndexedCols': 0 }]) {
      const { table } = await newTable({ n: 'integer' }, { rows, properties });
      const wheres = ['n < 4294967296', 'n > -4294967291', 'n = 4294967301', sql`n < ${2 ** 40}`, 'n > 4.5'];
      const found = await Promise.all(wheres.map((where) => columnOf(table, 'n', { where })));
      expect(found).toEqual([[-5, 5], [-5, 5], [], [-5, 5], [5]]);
    }
  });

  test('dataSkippingStatsColumns chooses the columns that skip files', async () => {
    const properties = { 'delta.dataSkippingStatsColumns': 'b' };
    const made = await newTable({ a: 'integer', b: 'integer' }, { properties, rows: [{ a: 1, b: 1 }] });
    expect([await filesRead(made, { a: 2 }), await filesRead(made, { b: 2 })]).toEqual([1, 0]);
  });
});

describe('paths', () => {
  const VALUES = ['A/A', 'R&D', 'ID$', 'a:b', '%20', '/lead', 'żółć 🌼', '..', 'a+b', 'a=b', ' ', 'null', null];

  test.each(['', '/'])('awkward values survive on a disk, at a location that ends in "%s"', async (ending) => {
    const folder = join(await scratchFolder(), 'my table');
    const schema = { id: 'integer', 'x%20x': 'string' } as const;
    const table = await DeltaTable.create(folder + ending, { schema, partitionBy: ['x%20x'] });
    const rows = VALUES.map((value, id) => ({ id, 'x%20x': value }));
    await table.append(rows);
    const { sizeInBytes } = await table.describe();
    const reopened = await DeltaTable.open(folder);
    expect(counts(await reopened.upsert(rows, { on: ['x%20x'] }))).toEqual([0, rows.length, 0]);
    const { paths } = await table.vacuum({ retentionHours: 0, force: true, dryRun: true });
    const sizes = await Promise.all(paths.map(async (path) => (await stat(join(folder, path))).size));
    expect(sizes.reduce((total, size) => total + size)).toBe(sizeInBytes);
    await table.vacuum({ retentionHours: 0, force: true });
    expect(await rowsOf(await DeltaTable.open(folder))).toEqual(rows);
  });

  test('a path is relative, and escaped once in the folder and twice in the log', async () => {
    const { store } = await newTable({ id: 'integer', p: 'string' }, { partitionBy: ['p'], rows: [{ p: 'a:b' }] });
    const [[stored], [add]] = [await storedFiles(store), await logged(store, 1, 'add')];
    expect(stored).toMatch(/^p=a%3Ab\//);
    expect(add).toMatchObject({ path: stored.replace('%', '%25'), size: (await store.get(stored)).length });
  });

  test('an empty partition value is refused, so it never turns into null or a duplicate', async () => {
    const { table } = await newTable({ id: 'integer', p: 'string' }, { partitionBy: ['p'], rows: [{ id: 1 }] });
    await refused(table.upsert([{ id: 2, p: '' }], { on: ['p'] }), 'DELTA_INVALID_VALUE', 'Row 0, column p', 'null');
    await refused(table.update({ where: 'true', set: { p: '' } }), 'DELTA_INVALID_VALUE', 'null');
    expect(await table.toArray()).toEqual([{ id: 1, p: null }]);
  });

  test('times agree as partition and data columns, in any time zone', async () => {
    const schema = { p: 'timestamp', at: 'timestamp', q: 'timestamp_ntz', local: 'timestamp_ntz' };
    const { table, open } = await newTable(schema, { partitionBy: ['p', 'q'] });
    const [at, local] = ['2024-03-10T02:30:00.123456Z', '1969-12-31T23:59:59.000001'];
    const row = { p: at, at, q: local, local };
    onTestFinished(() => void vi.unstubAllEnvs());
    for (const zone of ['UTC', 'America/Los_Angeles', 'Asia/Kolkata']) {
      vi.stubEnv('TZ', zone);
      await table.append([row]);
    }
    const where = 'p = at AND q = local';
    expect(await (await open()).toArray({ where, timestamps: 'string' })).toEqual([row, row, row]);
  });
});
