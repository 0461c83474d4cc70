import { inspect } from 'node:util';
import { describe, expect, test } from 'vitest';
import { newTable, range, rowsOf, storedFiles } from '../support.ts';
import { advanceClock, COMMIT, columnOf, DAY, decode, HOUR, LAYOUTS, logged, pathsIn, refused } from './helpers.ts';

const schema = { id: 'integer', p: 'string' };
const NOW = { retentionHours: 0, force: true };

test('deletes replaced files once they are past the retention, in awkward partitions, and counts truly', async () => {
  const rows = ['a b', 'a~b', '%20'].map((p, id) => ({ id, p, at: new Date('2024-03-09T08:30:00.500Z') }));
  const { table, store, open } = await newTable({ ...schema, at: 'timestamp' }, { partitionBy: ['at', 'p'], rows });
  const [replaced, { sizeInBytes }] = [await storedFiles(store), await table.describe()];
  await table.overwrite(rows);
  const early = await table.vacuum();
  expect(early).toMatchObject({ retentionHours: 168, filesDeleted: 0, filesRetained: 3, bytesRetained: sizeInBytes });
  advanceClock(+early.retainedUntil! - Date.now() + 1);
  expect(await table.vacuum({ dryRun: true })).toMatchObject({ dryRun: true, paths: replaced });
  expect(await storedFiles(store)).toHaveLength(6);
  expect(await table.vacuum()).toMatchObject({ paths: replaced, filesDeleted: 3, bytesDeleted: sizeInBytes });
  expect(await storedFiles(store)).toHaveLength(3);
  expect(await rowsOf(await open())).toEqual(rows);
  await refused((await open({ version: 1 })).toArray(), 'DELTA_OBJECT_NOT_FOUND', /vacuum/i);
});

test('spares a paused append, and month-old files that were compacted a moment ago', async () => {
  const { table, store, open } = await newTable(schema, { rows: [{ id: 1 }] });
  await table.append([{ id: 2 }]);
  advanceClock(30 * DAY);
  await table.optimize();
  const put = store.pause(COMMIT);
  const append = (await open()).append([{ id: 3 }]);
  await put.reached;
  expect(await table.vacuum()).toMatchObject({ filesDeleted: 0, filesRetained: 3 });
  put.resume();
  await append;
  expect(await columnOf(await open(), 'id')).toEqual([1, 2, 3]);
});

test('a vector file stays until the last data file that shares it is rewritten', async () => {
  const rows = range(0, 4).map((id) => ({ id, p: id < 2 ? 'a' : 'b' }));
  const { table, store, open } = await newTable(schema, { partitionBy: ['p'], rows });
  const vectorFiles = async () => (await storedFiles(store)).filter((path) => path.endsWith('.bin')).length;
  await table.delete({ where: { id: [0, 2] } });
  await table.purge({ where: { p: 'a' } });
  expect(await table.vacuum(NOW)).toMatchObject({ filesDeleted: 1, rowsAwaitingPurge: 1 });
  expect([await vectorFiles(), await columnOf(await open(), 'id')]).toEqual([1, [1, 3]]);
  await table.purge();
  await table.vacuum(NOW);
  expect(await vectorFiles()).toBe(0);
});

test('takes old orphans, and leaves hidden files and nested tables', async () => {
  const { table, store } = await newTable(schema);
  const spared = ['_checkpoints/0', '.notes', 'inner/_delta_log/00000000000000000000.json', 'inner/part-0.parquet'];
  for (const path of [...spared, 'orphan.parquet']) await store.put(path, Uint8Array.of(1));
  advanceClock(8 * DAY);
  expect((await table.vacuum()).paths).toEqual(['orphan.parquet']);
  expect(await pathsIn(store)).toEqual(expect.arrayContaining(spared));
});

test('refuses a retention that endangers writers, unless forced', async () => {
  const { table } = await newTable(schema);
  await refused(
    table.vacuum({ retentionHours: 24 }),
    'DELTA_INVALID_ARGUMENT',
    'deletedFileRetentionDuration',
    'force',
  );
  await refused(table.vacuum({ dryrun: true } as any), 'DELTA_INVALID_ARGUMENT', 'dryRun');
  const brief = await newTable(schema, { properties: { 'delta.deletedFileRetentionDuration': '1 minute' } });
  await refused(brief.table.vacuum(), 'DELTA_INVALID_ARGUMENT', 'an hour');
});

describe.each(LAYOUTS)('erasure: $layout', ({ definition, vectors }) => {
  const SECRET = 'zz-secret';

  /** The objects that hold the secret in their name or their content, with Parquet decoded. */
  async function holders(store: any): Promise<string[]> {
    const found: string[] = [];
    for (const path of await pathsIn(store)) {
      const content = path.endsWith('.parquet')
        ? inspect(await decode(store, path), { depth: null, maxArrayLength: null, maxStringLength: null })
        : '';
      if (`${path}${content}${Buffer.from(await store.get(path))}`.includes(SECRET)) found.push(path);
    }
    return found;
  }

  test('delete, purge and vacuum clear the data files; a checkpoint and log clean-up clear the rest', async () => {
    const properties = {
      ...definition.properties,
      'delta.deletedFileRetentionDuration': '1 hour',
      'delta.logRetentionDuration': '1 hour',
    };
    const rows = range(0, 100).map((id) => ({ id, p: id === 7 ? SECRET : 'a', email: id % 10 === 7 ? SECRET : 'b' }));
    const { table, store, open } = await newTable({ ...schema, email: 'string' }, { ...definition, properties, rows });
    await table.upsert([{ id: 17, p: 'b' }, { id: 18 }], { on: ['id'] });
    await table.checkpoint();
    await table.delete({ where: { email: SECRET } });
    const inData = async () => (await holders(store)).filter((path) => !path.startsWith('_delta_log/'));
    advanceClock(2 * HOUR);
    await table.vacuum();
    expect((await inData()).length > 0).toBe(vectors);

    await table.purge();
    advanceClock(2 * HOUR);
    expect(await table.vacuum()).toMatchObject({ filesRetained: 0, rowsAwaitingPurge: 0 });
    expect(await inData()).toEqual([]);
    expect((await logged(store, 1, 'add')).some(({ stats }) => stats.includes(SECRET))).toBe(true);

    await table.append([], { idempotencyKey: 'erased' });
    await table.checkpoint();
    advanceClock(2 * HOUR);
    await table.cleanUpLog();
    expect(await holders(store)).toEqual([]);
    expect(await (await open()).toArray()).toHaveLength(90);
  });
});
