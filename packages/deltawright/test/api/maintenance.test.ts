import { describe, expect, test } from 'vitest';
import { DeltaTable } from '../../src/index.ts';
import { LOCATION, newTable, range, rowsOf } from '../support.ts';
import {
  advanceClock,
  columnOf,
  counts,
  DAY,
  filesRead,
  HOUR,
  LAYOUTS,
  logged,
  refused,
  versionOf,
} from './helpers.ts';

const schema = { id: 'integer', p: 'integer' };
const INVALID = 'DELTA_INVALID_ARGUMENT';

/** Three appends of ten rows, each in both partitions. */
async function filled(definition = {}) {
  const made = await newTable(schema, definition);
  for (const start of [0, 10, 20]) await made.table.append(range(start, start + 10).map((id) => ({ id, p: id % 2 })));
  return made;
}

describe.each(LAYOUTS)('$layout', ({ definition, vectors }) => {
  const partitions = definition.partitionBy.length + 1;

  test('optimize leaves one file in a partition, changes no row, and then has nothing to do', async () => {
    const { table, store } = await filled(definition);
    await table.delete({ where: { id: 3 } });
    const rows = await rowsOf(table);
    const result = await table.optimize();
    expect(result).toMatchObject({
      filesAdded: partitions,
      filesRemoved: 3 * partitions,
      rowsInserted: 0,
      rowsDeleted: 0,
    });
    const files = [...(await logged(store, 5, 'add')), ...(await logged(store, 5, 'remove'))];
    expect(new Set(files.map(({ dataChange }) => dataChange))).toEqual(new Set([false]));
    expect(await rowsOf(table)).toEqual(rows);
    expect(await table.optimize()).toMatchObject({ skipped: 'no-change' });
  });

  test('purge rewrites only the files with vectors that where admits', async () => {
    const { table } = await filled(definition);
    await table.delete({ where: { id: [0, 20] } });
    const rows = await rowsOf(table);
    for (const options of [{ where: { id: 0 } }, {}])
      expect((await table.purge(options)).filesRemoved).toBe(Number(vectors));
    expect(await table.purge()).toMatchObject({ skipped: 'no-change' });
    expect([await rowsOf(table), (await table.vacuum()).rowsAwaitingPurge]).toEqual([rows, 0]);
  });

  test('restore goes to any version, and back again', async () => {
    const { table, open } = await filled(definition);
    await table.delete({ where: { id: [1, 2] } });
    await table.update({ where: { id: 3 }, set: { p: 0 } });
    await table.optimize();
    await table.checkpoint();
    for (const version of [4, 3, 5, 0, 6]) {
      await (await open()).restore({ version });
      expect(await rowsOf(table)).toEqual(await rowsOf(await open({ version })));
    }
    expect(await table.restore({ version: 6 })).toMatchObject({ skipped: 'no-change' });
  });
});

describe('optimize', () => {
  test('where limits it, and targetFileSize says what is small', async () => {
    const { table } = await filled({ partitionBy: ['p'] });
    expect(await table.optimize({ targetFileSize: 100 })).toMatchObject({ skipped: 'no-change' });
    expect(await table.optimize({ where: { p: 1 } })).toMatchObject({ filesAdded: 1, filesRemoved: 3 });
  });

  test('Z-order lets a filter on either column skip most files', async () => {
    const scrambled = range(0, 2 ** 14).map((row) => (row * 7919) % 2 ** 14);
    const rows = scrambled.map((cell) => ({ x: cell % 128, at: { y: `y${1000 + (cell >> 7)}` }, cell }));
    const made = await newTable({ x: 'integer', at: 'struct<y: string>', cell: 'integer' });
    for (const part of range(0, 8)) await made.table.append(rows.slice(part * 2048, (part + 1) * 2048));
    const filters = [{ x: 5 }, { x: 100 }, { 'at.y': 'y1005' }, { 'at.y': 'y1100' }];
    for (const where of filters) expect(await filesRead(made, where)).toBe(8);
    const targetFileSize = Math.ceil((await made.table.describe()).sizeInBytes / 16);
    const { filesAdded } = await made.table.optimize({ zOrderBy: ['x', 'at.y'], targetFileSize });
    expect(filesAdded).toBeGreaterThanOrEqual(12);
    for (const where of filters) expect(await filesRead(made, where)).toBeLessThanOrEqual(filesAdded / 2);
    expect(await columnOf(made.table, 'cell')).toEqual(range(0, 2 ** 14));
  });

  test.each([[['p']], [['idd']], [[]], [['tags']]])('refuses to Z-order by %o', async (zOrderBy) => {
    const { table } = await newTable({ ...schema, tags: 'array<string>' }, { partitionBy: ['p'] });
    await refused(table.optimize({ zOrderBy }), INVALID, 'zOrderBy');
  });
});

describe('restore', () => {
  test('by time, counts the rows that come back and go, and keeps idempotency keys', async () => {
    const { table } = await filled();
    const [{ timestamp }] = await table.history();
    advanceClock(HOUR);
    await table.delete({ where: { id: [1, 2] } });
    await table.append([{ id: 99 }], { idempotencyKey: 'k' });
    expect(counts(await table.restore({ timestamp }))).toEqual([2, 0, 1]);
    expect(await table.history({ limit: 1 })).toMatchObject([{ operation: 'RESTORE', parameters: { version: '3' } }]);
    expect(await table.append([{ id: 99 }], { idempotencyKey: 'k' })).toMatchObject({ skipped: 'duplicate' });
  });

  test('undoes a replace, with its schema and properties', async () => {
    const { table, store } = await filled({ partitionBy: ['p'], properties: { owner: 'a' } });
    const before = await table.describe();
    await DeltaTable.create(LOCATION, { schema: { other: 'string' }, storage: store, replace: true });
    await table.restore({ version: 3 });
    expect(await table.describe()).toEqual({ ...before, version: 5 });
    expect(await columnOf(table, 'id')).toEqual(range(0, 30));
  });

  test('needs force for expired files, and refuses vacuumed ones', async () => {
    const { table } = await filled();
    await table.delete({ where: 'true' });
    advanceClock(8 * DAY);
    await refused(table.restore({} as any), INVALID, 'version or timestamp');
    await refused(table.restore({ version: 9 }), 'DELTA_VERSION_NOT_FOUND');
    await refused(table.restore({ version: 1 }), INVALID, 'force');
    await table.restore({ version: 1, force: true });
    await table.vacuum();
    await refused(table.restore({ version: 3, force: true }), 'DELTA_VERSION_NOT_FOUND', 'VACUUM');
    expect(await columnOf(table, 'id')).toEqual(range(0, 10));
  });
});

describe('auto-compaction', () => {
  const PROPERTY = { 'delta.autoOptimize.autoCompact': true };

  test.each([
    [{}, {}, false],
    [PROPERTY, {}, true],
    [{}, { autoCompact: true }, true],
    [PROPERTY, { autoCompact: false }, false],
  ])('with the properties %o and the options %o: %s', async (properties, options, compacts) => {
    const { table, open } = await newTable(schema, { properties });
    const writer = await open(options);
    for (const id of range(0, 40)) await writer.append([{ id }]);
    await writer.close();
    expect(await versionOf(table)).toBe(compacts ? 41 : 40);
    expect((await table.describe()).fileCount).toBe(compacts ? 9 : 40);
    expect(await columnOf(table, 'id')).toEqual(range(0, 40));
  });
});
