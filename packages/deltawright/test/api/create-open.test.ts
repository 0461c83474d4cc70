import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { DeltaTable } from '../../src/index.ts';
import { commitPath, errorOf, LOCATION, newTable, range, rowsOf } from '../support.ts';
import { advanceClock, COMMIT, columnOf, HOUR, logged, NO_VECTORS, refused, scratchFolder } from './helpers.ts';

const schema = { id: 'long not null', name: 'string' } as const;
const INVALID = 'DELTA_INVALID_ARGUMENT';

describe('create', () => {
  test('stores every option, and describe gives them back', async () => {
    const events: any[] = [];
    const { table } = await newTable(schema, {
      partitionBy: ['name'],
      properties: { owner: 'billing', 'delta.checkpointInterval': 5 },
      name: 'orders',
      description: 'All orders',
      userMetadata: 'first',
      onEvent: (event: any) => events.push(event),
    });
    expect(await table.describe()).toEqual({
      id: expect.stringMatching(/^[\da-f-]{36}$/),
      version: 0,
      name: 'orders',
      description: 'All orders',
      schema,
      partitionBy: ['name'],
      properties: { owner: 'billing', 'delta.checkpointInterval': '5', 'delta.enableDeletionVectors': 'true' },
      clusterBy: [],
      features: ['deletionVectors', 'invariants'],
      fileCount: 0,
      sizeInBytes: 0,
    });
    expect(await table.history()).toMatchObject([{ version: 0, operation: 'CREATE TABLE', userMetadata: 'first' }]);
    expect(events).toEqual([{ type: 'committed', version: 0, attempts: 1 }]);
    expect(await table.toArray()).toEqual([]);
  });

  test('asks for the smallest protocol', async () => {
    const protocolOf = async (columns: any, properties = {}) =>
      (await logged((await newTable(columns, { properties })).store, 0, 'protocol'))[0];
    expect(await protocolOf(schema, NO_VECTORS)).toEqual({ minReaderVersion: 1, minWriterVersion: 2 });
    expect(await protocolOf(schema)).toMatchObject({ minReaderVersion: 3, readerFeatures: ['deletionVectors'] });
    expect((await protocolOf({ at: 'timestamp_ntz' }, NO_VECTORS)).readerFeatures).toEqual(['timestampNtz']);
  });

  test('an existing table is refused, or opened and checked with ifNotExists', async () => {
    const { store: storage } = await newTable(schema, { rows: [{ id: 1 }] });
    await refused(DeltaTable.create(LOCATION, { schema, storage }), 'DELTA_TABLE_EXISTS', 'ifNotExists');
    const again = await DeltaTable.create(LOCATION, { schema, storage, ifNotExists: true });
    expect(await again.toArray()).toEqual([{ id: 1n, name: null }]);
    const other = DeltaTable.create(LOCATION, { schema: { id: 'string' }, storage, ifNotExists: true });
    await refused(other, 'DELTA_SCHEMA_MISMATCH', "'id' is long");
    expect(storage.matching(COMMIT)).toEqual([]);
  });

  test('replace drops the rows and keeps the id and the history', async () => {
    const { table, store: storage, open } = await newTable(schema, { rows: [{ id: 1 }], properties: { old: 'x' } });
    const { id } = await table.describe();
    const options = { schema: { day: 'date', n: 'integer' }, partitionBy: ['day'], storage, replace: true } as const;
    const replaced = await DeltaTable.create(LOCATION, options);
    expect(await replaced.describe()).toMatchObject({ id, version: 2, partitionBy: ['day'], fileCount: 0 });
    expect((await replaced.describe()).properties).not.toHaveProperty('old');
    await table.append([{ day: '2024-01-01', n: 1 }]);
    expect(await replaced.toArray()).toEqual([{ day: '2024-01-01', n: 1 }]);
    expect(await (await open({ version: 1 })).toArray()).toEqual([{ id: 1n, name: null }]);
  });

  test('replace creates a table that is not there', async () => {
    expect(await (await newTable(schema, { replace: true })).table.describe()).toMatchObject({ version: 0 });
  });

  test.each([
    [{}, 'DELTA_TABLE_EXISTS'],
    [{ ifNotExists: true, onConflict: 'fail' }, 'DELTA_PROTOCOL_CHANGED'],
  ])('losing the first version with %o', async (options: any, code) => {
    const { store: storage } = await newTable(schema);
    await storage.delete([commitPath(0)]);
    const put = storage.pause(COMMIT);
    const loser = errorOf(DeltaTable.create(LOCATION, { schema, storage, ...options }));
    await put.reached;
    await DeltaTable.create(LOCATION, { schema, storage });
    put.resume();
    expect((await loser).code).toBe(code);
  });

  test.each([
    [{ schema: undefined }, INVALID, 'schema'],
    [{ schema: {} }, 'DELTA_INVALID_SCHEMA', /column/],
    [{ schema: { id: 'lung' } }, 'DELTA_INVALID_SCHEMA', 'lung'],
    [{ schema: { id: 'long', ID: 'long' } }, 'DELTA_INVALID_SCHEMA', /id/i],
    [{ partitionBy: ['nmae'] }, 'DELTA_INVALID_SCHEMA', 'nmae'],
    [{ partitionBy: ['id', 'name'] }, 'DELTA_INVALID_SCHEMA', /partition/i],
    [{ partitionBy: 'name' }, INVALID, 'array'],
    [{ partitionby: ['name'] }, INVALID, 'partitionBy'],
    [{ ifNotExists: true, replace: true }, INVALID, 'not both'],
    [{ properties: { 'delta.checkpointInterval': 'often' } }, INVALID, 'checkpointInterval'],
    [{ signal: AbortSignal.abort() }, 'DELTA_ABORTED', 'abort'],
  ])('refuses %o and writes nothing', async (options: any, code, part) => {
    const location = await scratchFolder();
    await refused(DeltaTable.create(location, { schema, ...options }), code, part);
    await refused(DeltaTable.open(location), 'DELTA_TABLE_NOT_FOUND', location);
  });
});

describe('open', () => {
  test('a path, a file URL and a URL object are one table, as is one memory URL', async () => {
    const folder = await scratchFolder();
    await (await DeltaTable.create(folder, { schema })).append([{ id: 1 }]);
    for (const location of [folder, pathToFileURL(folder), pathToFileURL(folder).href]) {
      expect(await columnOf(await DeltaTable.open(location), 'id')).toEqual([1n]);
    }
    await (await DeltaTable.create('memory://shared', { schema })).append([{ id: 2 }]);
    expect(await columnOf(await DeltaTable.open('memory://shared/'), 'id')).toEqual([2n]);
  });

  test('checks the schema that it is given', async () => {
    const { open } = await newTable(schema, { rows: [{ id: 1 }] });
    expect(await columnOf(await open({ schema: { id: 'long' } }), 'id')).toEqual([1n]);
    await refused(open({ schema: { nmae: 'string' } }), 'DELTA_SCHEMA_MISMATCH', 'name');
    await refused(open({ schema: { id: 'integer' } }), 'DELTA_SCHEMA_MISMATCH', 'long');
    await refused(open({ schema: { name: 'string not null' } }), 'DELTA_SCHEMA_MISMATCH', 'null');
  });

  test('a handle follows the table, unless it is pinned', async () => {
    const { table, open } = await newTable(schema, { rows: [{ id: 1 }] });
    const [following, pinned] = [await open(), await open({ version: 1 })];
    await table.append([{ id: 2 }], { txn: { appId: 'a', version: 1 } });
    expect(await columnOf(following, 'id')).toEqual([1n, 2n]);
    expect(await columnOf(pinned, 'id')).toEqual([1n]);
    expect(await pinned.txnVersion('a')).toBeUndefined();
    expect((await pinned.history()).map(({ version }) => version)).toEqual([1, 0]);
    expect(await pinned.append([{ id: 3 }])).toMatchObject({ version: 3, committed: true });
    expect(await columnOf(pinned, 'id')).toEqual([1n]);
  });

  test('travels to the last version at or before a time', async () => {
    const { table, open } = await newTable(schema);
    for (const id of range(1, 4)) {
      advanceClock(HOUR);
      await table.append([{ id }]);
    }
    const [, { timestamp }] = await table.history();
    const at = async (time: unknown) => (await (await open({ timestamp: time })).describe()).version;
    expect(await at(timestamp)).toBe(2);
    expect(await at(timestamp.toISOString())).toBe(2);
    expect(await at(new Date(+timestamp - 1))).toBe(1);
    expect(await at(new Date(+timestamp + HOUR / 2))).toBe(2);
    await refused(at(new Date(0)), 'DELTA_VERSION_NOT_FOUND');
    await refused(at(new Date(+timestamp + 2 * HOUR)), 'DELTA_VERSION_NOT_FOUND', 'Leave the timestamp out');
    await refused(open({ version: 9 }), 'DELTA_VERSION_NOT_FOUND', '0 to 3');
  });

  test.each([
    { version: 0, timestamp: new Date() },
    { version: -1 },
    { version: '1' },
    { timestamp: 1700000000000 },
    { timestamp: 'yesterday' },
    { timestamp: '2024-01-01T00:00:00' },
    { timestamp: new Date(Number.NaN) },
    { timestamp: null },
    { versionAsOf: 1 },
  ])('refuses %o as an argument', async (options) => {
    const error = await refused((await newTable(schema)).open(options), INVALID, Object.keys(options)[0]);
    expect(error.message).not.toMatch(/column/i);
  });
});

describe('reads', () => {
  const filled = () => newTable(schema, { rows: range(0, 10).map((id) => ({ id, name: `n${id}` })) });

  test('toArray, rows and batches give the same rows', async () => {
    const { table } = await filled();
    await table.delete({ where: { id: 8 } });
    const options = { where: 'id >= 7', columns: ['name'] };
    const expected = [{ name: 'n7' }, { name: 'n9' }];
    const [rows, batched]: any[][] = [[], []];
    for await (const row of table.rows(options)) rows.push(row);
    for await (const batch of table.batches(options)) batched.push(...batch.toArray().map((row) => row.toJSON()));
    expect([await rowsOf(table, options), rows, batched]).toEqual([expected, expected, expected]);
  });

  test('columns sets the order, and limit counts across files', async () => {
    const { table } = await filled();
    await table.append([{ id: 10 }, { id: 11 }]);
    expect(Object.keys((await table.toArray({ columns: ['name', 'id'] }))[0])).toEqual(['name', 'id']);
    for (const limit of [0, 1, 11, 12, 13]) expect(await table.toArray({ limit })).toHaveLength(Math.min(limit, 12));
  });

  test('a stream reads one version, whatever is written meanwhile', async () => {
    const { table } = await filled();
    await table.append([{ id: 10 }]);
    let count = 0;
    for await (const _ of table.rows()) if (count++ === 0) await table.delete({ where: 'true' });
    expect(count).toBe(11);
  });

  test('bad options are refused', async () => {
    const { table } = await filled();
    await refused(table.toArray({ columns: ['nmae'] }), INVALID, 'name');
    await refused(table.toArray({ columns: [] }), INVALID, 'empty');
    await refused(table.toArray({ filter: 'id = 1' } as any), INVALID, 'where');
    await refused(table.toArray('id = 1' as any), INVALID, 'where');
    await refused(table.toArray({ where: 'idd = 1' }), 'DELTA_INVALID_EXPRESSION', 'idd');
    await refused(table.toArray({ signal: AbortSignal.abort() }), 'DELTA_ABORTED');
  });

  test('history is newest first, and limit cuts it', async () => {
    const { table } = await filled();
    await table.delete({ where: { id: 1 } });
    expect(await table.history({ limit: 2 })).toMatchObject([
      { version: 2, operation: 'DELETE', readVersion: 1, isBlindAppend: false, metrics: { numDeletedRows: '1' } },
      { version: 1, operation: 'WRITE', isBlindAppend: true, engine: expect.stringContaining('deltawright') },
    ]);
    expect(await table.history({ limit: 0 })).toEqual([]);
  });
});
