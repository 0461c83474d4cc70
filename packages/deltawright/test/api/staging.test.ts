import { Readable } from 'node:stream';
import { StorageError } from '@deltawright/storage';
import { describe, expect, test } from 'vitest';
import { DeltaTable } from '../../src/index.ts';
import { beatWith, COUNTERS, counters, dataUploads, show } from '../races/rivals.ts';
import { LOCATION, newTable, range, rowsOf, storedFiles } from '../support.ts';
import { advanceClock, COMMIT, columnOf, DAY, HOUR, logged, refused, versionOf } from './helpers.ts';

const FORCED = { retentionHours: 0, force: true };

/** A table, and a receipt for each list of rows, each staged through its own handle and sent as JSON. */
async function staged(parts: object[][], definition = {}, schema: any = COUNTERS) {
  const made = await newTable(schema, definition);
  const receipts: any[] = [];
  for (const rows of parts) receipts.push(JSON.parse(JSON.stringify(await (await made.open()).stage(rows))));
  made.store.requests.length = 0;
  return { ...made, receipts };
}

const three = (definition = {}) => staged([counters([1]), counters([2]), counters([3])], definition);

describe('stage', () => {
  test('adds no row until one commit publishes every receipt, with no upload', async () => {
    const parts = [counters([1, 2], 7), [...counters([3], 7), ...counters([4], 8)], []];
    const { table, store, receipts } = await staged(parts, { partitionBy: ['n'] });
    expect(receipts.map(({ rows, files }) => [rows, files])).toEqual([
      [2, 1],
      [2, 2],
      [0, 0],
    ]);
    expect(await versionOf(table)).toBe(0);
    const result = await table.publish(receipts, { userMetadata: 'load' });
    expect(result).toMatchObject({ version: 1, committed: true, rowsInserted: 4, filesAdded: 3 });
    expect(dataUploads(store)).toBe(0);
    expect(await show(table)).toBe('1:7 2:7 3:7 4:8');
    expect((await table.describe()).sizeInBytes).toBe(receipts[0].bytes + receipts[1].bytes);
    expect(await logged(store, 1, 'commitInfo')).toMatchObject([{ isBlindAppend: true, userMetadata: 'load' }]);
    expect((await logged(store, 1, 'txn')).map(({ appId }) => appId)).toEqual(
      receipts.map(({ id }) => `deltawright.receipt:${id}`),
    );
  });

  test('checks rows, and leaves nothing behind when it fails', async () => {
    const { table, store } = await newTable(COUNTERS, { constraints: { positive: 'id > 0' } });
    await refused(table.stage(counters([1, -1])), 'DELTA_INVALID_VALUE', 'Row 1', 'positive');
    store.fail({ method: 'put', path: 'staged-' }, { error: new StorageError('DELTA_STORAGE_DENIED', 'Denied.') });
    await refused(table.stage(counters([1])), 'DELTA_STORAGE_DENIED');
    expect(await storedFiles(store)).toEqual([]);
    const bad: unknown[] = [];
    const receipt = await table.stage(Readable.from(counters([1, -1])), { onInvalidRow: (row) => void bad.push(row) });
    expect([receipt.rows, bad]).toEqual([1, counters([-1])]);
  });
});

describe('a receipt adds its rows once', () => {
  test('twice in one call, again alone, and in another set', async () => {
    const { table, receipts } = await three();
    const [a, b, c] = receipts;
    expect(await table.publish([a, b, a])).toMatchObject({ rowsInserted: 2 });
    expect(await table.publish([a])).toMatchObject({ version: 1, committed: false, skipped: 'duplicate' });
    expect(await table.publish([b, c])).toMatchObject({ version: 2, rowsInserted: 1 });
    expect(await table.publish([])).toMatchObject({ version: 2, skipped: 'no-change' });
    expect(await show(table)).toBe('1:0 2:0 3:0');
  });

  test.each(['retry', 'fail'] as const)('when rivals publish some, then all of it, under %s', async (onConflict) => {
    const { table, store, open, receipts } = await three();
    const rival = await open();
    beatWith(store, [() => rival.publish([receipts[0]])]);
    expect(await table.publish(receipts.slice(0, 2), { onConflict })).toMatchObject({ attempts: 2, rowsInserted: 1 });
    beatWith(store, [() => rival.publish(receipts)]);
    expect(await table.publish(receipts, { onConflict })).toMatchObject({ skipped: 'duplicate' });
    expect(await show(table)).toBe('1:0 2:0 3:0');
  });

  test('when overlapping sets are published at once', async () => {
    const { table, open, receipts } = await staged(range(0, 6).map((id) => counters([id])));
    const results = await Promise.all(
      range(0, 5).map(async (at) => (await open()).publish(receipts.slice(at, at + 2))),
    );
    expect(results.reduce((sum, { rowsInserted }) => sum + rowsInserted, 0)).toBe(6);
    expect(await columnOf(table, 'id')).toEqual(range(0, 6));
  });

  test('after a delete, compaction, a checkpoint and vacuum', async () => {
    const { table, store, open, receipts } = await three();
    await table.publish(receipts);
    await table.optimize();
    await table.delete({ where: { id: 2 } });
    await table.purge();
    advanceClock(8 * DAY);
    await table.vacuum();
    await table.checkpoint();
    expect(await storedFiles(store)).toHaveLength(1);
    expect(await (await open()).publish(receipts)).toMatchObject({ skipped: 'duplicate' });
    expect(await show(table)).toBe('1:0 3:0');
  });

  test('when the reply to its commit is lost', async () => {
    const { table, store, receipts } = await three();
    store.dropReply(COMMIT);
    expect(await table.publish(receipts)).toMatchObject({ version: 1, rowsInserted: 3 });
    expect(await show(table)).toBe('1:0 2:0 3:0');
  });

  test('on a table that has forgotten it', async () => {
    const { table, receipts } = await three({
      properties: { 'delta.setTransactionRetentionDuration': 'interval 1 day' },
    });
    await table.publish(receipts);
    await table.optimize();
    advanceClock(2 * DAY);
    await refused(table.publish(receipts), 'DELTA_LIMIT_EXCEEDED', receipts[0].id, 'setTransactionRetentionDuration');
    expect(await show(table)).toBe('1:0 2:0 3:0');
  });
});

describe('a receipt is untrusted', () => {
  test('one that is malformed reaches no object', async () => {
    const { table, store, receipts } = await three();
    const [good] = receipts;
    const ids = ['../other/staged', `${good.id}/../x`, `${good.id}\n`, good.id.toUpperCase(), '', 7, [good.id]];
    for (const bad of [null, {}, JSON.stringify(good), { id: good.id }, ...ids.map((id) => ({ ...good, id }))]) {
      await refused(table.publish([good, bad] as any), 'DELTA_INVALID_ARGUMENT', 'item 1 is not a receipt');
    }
    await refused(table.publish(good), 'DELTA_INVALID_ARGUMENT', 'an array');
    await refused(table.publish(Array(100_001).fill(good)), 'DELTA_LIMIT_EXCEEDED');
    expect(store.requests).toEqual([]);
  });

  test('its counts and extra fields are not believed', async () => {
    const { table, receipts } = await three();
    const forged = { ...receipts[0], rows: 99, files: [{ path: '../secret.parquet' }] };
    expect(await table.publish([forged])).toMatchObject({ rowsInserted: 1, filesAdded: 1 });
  });

  test("another table's is refused, whatever id it claims", async () => {
    const { table, receipts } = await three();
    const [foreign] = (await three()).receipts;
    await refused(table.publish([...receipts, foreign]), 'DELTA_INVALID_ARGUMENT', foreign.id, 'is for the table');
    await refused(table.publish([{ ...foreign, tableId: receipts[0].tableId }]), 'DELTA_OBJECT_NOT_FOUND', foreign.id);
    expect(await versionOf(table)).toBe(0);
  });

  test('a manifest cannot name a file outside the table', async () => {
    const { table, store, receipts } = await three();
    const path = `staged-${receipts[0].id}.json`;
    await store.put(
      path,
      Buffer.from(
        Buffer.from(await store.get(path))
          .toString()
          .replace('part-', '../part-'),
      ),
    );
    await refused(table.publish(receipts), 'DELTA_UNSUPPORTED_FEATURE', 'outside its root');
  });
});

describe('files that are gone or old', () => {
  test('a missing or cut file fails the whole publication', async () => {
    const { table, store, receipts } = await three();
    const [path] = await storedFiles(store);
    await store.put(path, (await store.get(path)).subarray(1));
    await refused(table.publish(receipts), 'DELTA_CORRUPT_TABLE', path);
    await store.delete([path]);
    await refused(table.publish(receipts), 'DELTA_OBJECT_NOT_FOUND', path, 'stage its rows again');
    expect(await versionOf(table)).toBe(0);
  });

  test('vacuum spares a young receipt, and takes an abandoned one whole', async () => {
    const { table, store, receipts } = await three();
    advanceClock(6 * DAY);
    await table.vacuum();
    await table.publish([receipts[0]]);
    expect(dataUploads(store)).toBe(0);
    advanceClock(2 * DAY);
    await table.vacuum();
    expect(await storedFiles(store)).toHaveLength(1);
    await refused(table.publish(receipts), 'DELTA_OBJECT_NOT_FOUND', 'Vacuum');
  });

  test('a forced vacuum between the check and the commit is noticed', async () => {
    const { table, store, open, receipts } = await three();
    const rival = await open();
    advanceClock(1_000);
    const commit = store.pause(COMMIT);
    const publishing = table.publish(receipts);
    await commit.reached;
    await rival.vacuum(FORCED);
    commit.resume();
    await refused(publishing, 'DELTA_OBJECT_NOT_FOUND');
    expect(await rowsOf(table)).toEqual([]);
  });

  test('files that a running vacuum is about to delete are copied', async () => {
    const { table, store, open, receipts } = await three();
    advanceClock(8 * DAY);
    const deletion = store.pause({ method: 'delete', path: 'part-' });
    const vacuuming = (await open()).vacuum();
    await deletion.reached;
    await table.publish(receipts);
    deletion.resume();
    expect((await vacuuming).filesDeleted).toBe(6);
    expect(await show(await open())).toBe('1:0 2:0 3:0');
  });

  test("files are copied if their machine's clock was ahead", async () => {
    const { table, store, receipts } = await three();
    advanceClock(-HOUR);
    await table.publish(receipts);
    expect(dataUploads(store)).toBe(3);
  });
});

describe('a table that changed after staging', () => {
  const MAPPED = { properties: { 'delta.columnMapping.mode': 'name' } };

  test('takes the files as they are after a new nullable column', async () => {
    const { table, store, receipts } = await three(MAPPED);
    await table.addColumns({ note: 'string' });
    await table.publish([receipts[0]]);
    expect(dataUploads(store)).toBe(0);
    expect(await rowsOf(table)).toEqual([{ id: 1, n: 0, note: null }]);
  });

  test('checks the rows against a new constraint, also one that wins the race', async () => {
    const { table, store, open, receipts } = await three();
    const rival = await open();
    beatWith(store, [() => rival.addConstraint('small', 'id < 3')]);
    await refused(table.publish(receipts), 'DELTA_INVALID_VALUE', 'small', receipts[2].id);
    expect(await storedFiles(store)).toHaveLength(6);
    await table.publish(receipts.slice(0, 2));
    expect(await show(table)).toBe('1:0 2:0');
  });

  test('stores values by name after a column is dropped and added again', async () => {
    const { table, receipts } = await staged([counters([1], 5)], MAPPED);
    await table.dropColumn('n');
    await refused(table.publish(receipts), 'DELTA_SCHEMA_MISMATCH', "'n'", receipts[0].id);
    await table.addColumns({ n: 'long' });
    await table.publish(receipts);
    expect(await rowsOf(table)).toEqual([{ id: 1, n: 5n }]);
  });

  test('refuses a receipt from before it was replaced', async () => {
    const { table, store, receipts } = await three();
    advanceClock(1_000);
    await DeltaTable.create(LOCATION, { schema: COUNTERS, storage: store, replace: true });
    await refused(table.publish(receipts), 'DELTA_METADATA_CHANGED', 'replaced');
  });
});

test('identities, generated columns, row ids and the change feed hold through a lost race', async () => {
  const schema = { key: 'long', n: 'integer', twice: 'integer' };
  const features = ['enableRowTracking', 'enableChangeDataFeed', 'enableInCommitTimestamps'];
  const properties = {
    'delta.columnMapping.mode': 'name',
    ...Object.fromEntries(features.map((name) => [`delta.${name}`, true])),
  };
  const definition = { identity: { key: {} }, generated: { twice: 'n * 2' }, properties };
  const { table, store, open, receipts } = await staged([[{ n: 1 }, { n: 2 }], [{ n: 3 }]], definition, schema);
  const rival = await open();
  beatWith(store, [() => rival.append([{ n: 4 }])]);
  const { version, attempts } = await table.publish(receipts);
  expect([attempts, dataUploads(store)]).toEqual([2, 1]);
  expect(await rowsOf(table)).toEqual(range(1, 5).map((n) => ({ key: BigInt(n), n, twice: n * 2 })));
  expect((await logged(store, version, 'add')).map((add) => [add.baseRowId, add.defaultRowCommitVersion])).toEqual([
    [1, version],
    [3, version],
  ]);
  const changes: unknown[] = [];
  for await (const { n, _change_type } of table.changes({ startVersion: version }))
    changes.push(`${_change_type} ${n}`);
  expect(changes.sort()).toEqual(['insert 1', 'insert 2', 'insert 3']);
});
