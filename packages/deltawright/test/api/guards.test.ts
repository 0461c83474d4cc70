import { describe, expect, test } from 'vitest';
import { DeltaTable, StorageError, sql, UnsupportedFeatureError } from '../../src/index.ts';
import { commitRaw, errorOf, LOCATION, newTable, range, storedFiles } from '../support.ts';
import { columnOf, counts, DATA_PUT, LAYOUTS, logged, pathsIn, refused } from './helpers.ts';

const schema = { id: 'integer', p: 'string' };
const on = ['id'];
const rows = [1, 2].map((id) => ({ id, p: 'a' }));

describe.each(LAYOUTS)('$layout', ({ definition }) => {
  test('NOT NULL holds on every path, at every depth', async () => {
    const columns = { id: 'integer', p: 'string not null', at: 'struct<x: int not null, y: int>' };
    const { table, store } = await newTable(columns, { ...definition, rows });
    const before = await pathsIn(store);
    const merge = table.merge([{ id: 1 }, { id: 9 }], { on });
    const nothing = sql`nullif('a', 'a')`;
    const writes: [() => Promise<unknown>, string?][] = [
      [() => table.append([{ id: 3 }])],
      [() => table.overwrite([{ id: 3, p: null }])],
      [() => table.upsert([{ id: 1, p: null }], { on })],
      [() => table.update({ where: 'true', set: { p: null } })],
      [() => table.update({ where: 'true', set: { p: nothing } })],
      [() => merge.whenMatchedUpdate({ set: { p: sql`s.p` } }).execute()],
      [() => merge.whenNotMatchedInsertAll().execute()],
      [() => merge.whenNotMatchedInsert({ values: { id: 9 } }).execute()],
      [() => merge.whenNotMatchedBySourceUpdate({ set: { p: nothing } }).execute()],
      [() => table.append([{ p: 'a', at: { y: 1 } }]), 'at.x'],
      [() => table.update({ where: 'true', set: { 'at.y': 1 } }), 'at.x'],
    ];
    for (const [write, column = 'p'] of writes) {
      expect((await refused(write(), 'DELTA_INVALID_VALUE', 'not null')).column).toBe(column);
    }
    expect(await pathsIn(store)).toEqual(before);
  });

  test('an append-only table takes new rows and compaction, and nothing else', async () => {
    const properties = { ...definition.properties, 'delta.appendOnly': true };
    const { table, store } = await newTable(schema, { ...definition, properties, rows });
    const before = await pathsIn(store);
    for (const write of [
      () => table.delete({ where: { id: 1 } }),
      () => table.update({ where: { id: 1 }, set: { p: 'b' } }),
      () => table.overwrite(rows),
      () => table.upsert([{ id: 1 }, { id: 3 }], { on }),
      () => table.merge([], { on }).whenNotMatchedBySourceDelete().execute(),
      () => table.transaction((tx) => tx.upsert(rows, { on })),
      () => table.restore({ version: 0 }),
      () => DeltaTable.create(LOCATION, { schema, storage: store, replace: true }),
    ]) {
      await refused(write(), 'DELTA_APPEND_ONLY', 'delta.appendOnly');
    }
    expect(await pathsIn(store)).toEqual(before);
    const insert = table.merge([rows[0], { id: 3, p: 'a' }], { on }).whenNotMatchedInsertAll();
    expect(counts(await insert.execute())).toEqual([1, 0, 0]);
    expect(await table.optimize()).toMatchObject({ filesRemoved: 2 });
  });

  test('an upload that the store refuses takes the other uploads with it', async () => {
    const { table, store } = await newTable(schema, { ...definition, rows });
    const before = await storedFiles(store);
    const many = range(1, 6).map((id) => ({ id: id + 1, p: `p${id}` }));
    for (const write of [() => table.append(many), () => table.upsert(many, { on }), () => table.overwrite(many)]) {
      const path = definition.partitionBy.length > 0 ? 'p=p3' : DATA_PUT.path;
      store.fail({ method: 'put', path }, { error: new StorageError('DELTA_STORAGE_FAILED', 'The disk is full.') });
      await refused(write(), 'DELTA_STORAGE_FAILED', 'The disk is full.');
      expect(await storedFiles(store)).toEqual(before);
    }
  });
});

describe('unsupported features', () => {
  async function tableWith(feature: string, configuration = {}, readerFeatures: string[] = []) {
    const made = await newTable(schema, { rows });
    const [metadata] = await logged(made.store, 0, 'metaData');
    const protocol = { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures: [feature] };
    await commitRaw(made.store, 2, [{ protocol }, { metaData: { ...metadata, configuration } }]);
    return made;
  }

  test.each([
    ['icebergCompatV2', { 'delta.enableIcebergCompatV2': 'true' }],
    ['hologramColumns', {}],
  ])('%s refuses every change by name, before anything is written', async (feature, configuration) => {
    const { table: warm, store, open } = await tableWith(feature, configuration);
    const before = await pathsIn(store);
    // A handle that has not seen the feature may upload beside its look at the log, and takes that back.
    for (const handle of [warm, await open({ version: 1 })]) {
      await refused(handle.append(rows), 'DELTA_UNSUPPORTED_FEATURE', feature);
    }
    expect(await pathsIn(store)).toEqual(before);
    const table = await open();
    store.requests.length = 0;
    for (const write of [
      () => table.append(rows),
      () => Promise.all([table.append(rows), table.append(rows)]),
      () => table.overwrite(rows),
      () => table.upsert(rows, { on }),
      () => table.update({ where: 'true', set: { p: 'b' } }),
      () => table.delete({ where: 'true' }),
      () => table.transaction((tx) => tx.append(rows)),
      () => table.optimize(),
      () => table.purge(),
      () => table.restore({ version: 1 }),
      () => table.vacuum(),
      () => table.checkpoint(),
      () => table.cleanUpLog(),
      () => DeltaTable.create(LOCATION, { schema, storage: store, replace: true }),
    ]) {
      const error = await errorOf(write());
      expect(error, String(write)).toBeInstanceOf(UnsupportedFeatureError);
      expect(error.feature).toBe(feature);
    }
    expect(store.matching(({ method }) => method !== 'get' && method !== 'list')).toEqual([]);
    expect(await columnOf(table, 'id')).toEqual([1, 2]);
  });

  test('an unknown reader feature refuses reads too, but not of earlier versions', async () => {
    const { table, open } = await tableWith('hologramColumns', {}, ['hologramColumns']);
    await refused(open(), 'DELTA_UNSUPPORTED_FEATURE', 'hologramColumns');
    await refused(table.toArray(), 'DELTA_UNSUPPORTED_FEATURE', 'hologramColumns');
    expect(await columnOf(await open({ version: 1 }), 'id')).toEqual([1, 2]);
  });

  test('create refuses a property that would turn one on', async () => {
    const create = newTable(schema, { properties: { 'delta.enableIcebergCompatV2': true } });
    await refused(create, 'DELTA_UNSUPPORTED_FEATURE', /icebergCompatV2/i);
  });
});
