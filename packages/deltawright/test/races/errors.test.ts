import { describe, expect, test } from 'vitest';
import {
  ConcurrentTransactionError,
  ConflictError,
  DeltaTable,
  MetadataChangedError,
  ProtocolChangedError,
  sql,
} from '../../src/index.ts';
import { actionsOf, commitPath, commitRaw, errorOf, LOCATION, rowsOf, storedFiles } from '../support.ts';
import {
  alterTable,
  beatWith,
  COUNTERS,
  contested,
  counters,
  dataUploads,
  FAIL,
  LAYOUTS,
  ON_ID,
  recorder,
  show,
} from './rivals.ts';

const INCREMENT = { where: { id: 1 }, set: { n: sql`n + 1` } };
const addColumn = (_, fields) => fields.push({ name: 'note', type: 'string', nullable: true, metadata: {} });

describe('a conflict names the winner and a row', () => {
  test.each([
    ['DELTA_CONCURRENT_DELETE_DELETE', 3, 'UPDATE', 2, (merge) => merge.whenMatchedUpdateAll()],
    ['DELTA_CONCURRENT_DELETE_READ', 3, 'UPDATE', 2, (merge) => merge.whenNotMatchedInsertAll()],
    ['DELTA_CONCURRENT_APPEND', 4, 'MERGE', 9, (merge) => merge.whenNotMatchedInsertAll()],
  ])('%s', async (code, winningVersion, winningOperation, id, withClause) => {
    const { table, stale } = await contested();
    await table.delete({ where: { id: 1 } });
    await table.update({ where: { id: 2 }, set: { n: 1 } });
    await table.upsert(counters([9]), ON_ID);
    await table.delete({ where: { id: 3 } });
    const error = await errorOf(withClause(stale.merge(counters([4, id], 5), { ...ON_ID, ...FAIL })).execute());
    expect(error).toBeInstanceOf(ConflictError);
    expect(error).toMatchObject({ code, winningVersion, winningOperation, example: { id } });
    expect(error.message).toMatch(
      new RegExp(`^Version ${winningVersion} \\(${winningOperation}\\).*id.*${id}.*Nothing was committed`),
    );
  });
});

describe('a change of metadata', () => {
  test.each([
    ['a nullable column', addColumn],
    ['a comment', (_, fields) => Object.assign(fields[0].metadata, { comment: 'The key' })],
    ["a user's property", (metaData) => Object.assign(metaData.configuration, { owner: 'sales' })],
  ])("that adds %s costs no work, but fails with 'fail'", async (_, edit) => {
    const { table, stale, store } = await contested([[1, 2]]);
    await alterTable(store, 2, edit);
    const error = await errorOf(stale.append(counters([3]), FAIL));
    expect(error).toBeInstanceOf(MetadataChangedError);
    expect(error).toMatchObject({ code: 'DELTA_METADATA_CHANGED', winningVersion: 2, winningOperation: 'ALTER' });
    store.requests.length = 0;
    expect(await stale.update(INCREMENT)).toMatchObject({ version: 3, rowsRedone: 0 });
    expect([dataUploads(store), await show(table)]).toEqual([1, '1:1 2:0']);
  });

  test.each(LAYOUTS)('loses no value of the new column, %s', async (_, layout) => {
    for (const id of [1, 2]) {
      const { table, stale, store } = await contested([[1, 2]], layout);
      await alterTable(store, 2, addColumn);
      await table.update({ where: { id }, set: { note: 'kept' } });
      await stale.update(INCREMENT);
      expect(await show(table)).toBe('1:1 2:0');
      expect(await rowsOf(table, { where: { note: 'kept' }, columns: ['id'] })).toEqual([{ id }]);
    }
  });

  test('to append-only stops a delete that was under way', async () => {
    const { table, stale, store } = await contested([[1, 2]]);
    await alterTable(store, 2, (metaData) => Object.assign(metaData.configuration, { 'delta.appendOnly': 'true' }));
    expect((await errorOf(stale.delete({ where: { id: 1 } }))).code).toBe('DELTA_APPEND_ONLY');
    expect(await show(table)).toBe('1:0 2:0');
  });

  test('to NOT NULL stops an append of null', async () => {
    const { stale, store } = await contested([[1]]);
    await alterTable(store, 2, (_, fields) => Object.assign(fields[1], { nullable: false }));
    expect((await errorOf(stale.append([{ id: 2, n: null }]))).message).toMatch(/not null/i);
    expect(await storedFiles(store)).toHaveLength(1);
  });

  test('of the partitioning moves a streamed append into the new partitions', async () => {
    const { table, stale, store } = await contested([[1]]);
    await DeltaTable.create(LOCATION, { storage: store, schema: COUNTERS, partitionBy: ['n'], replace: true });
    const stream = async function* () {
      yield* counters([2, 3], 7);
    };
    const { version } = await stale.append(stream());
    expect((await actionsOf(store, version)).flatMap(({ add }) => add?.partitionValues ?? [])).toEqual([{ n: '7' }]);
    expect(await show(table)).toBe('2:7 3:7');
  });
});

describe('a change of protocol', () => {
  async function upgraded(feature: string) {
    const made = await contested([[1, 2]]);
    const { protocol } = (await actionsOf(made.store, 0)).find((action) => action.protocol);
    protocol.writerFeatures.push(feature);
    await commitRaw(made.store, 2, [{ protocol }]);
    return made;
  }

  test("runs the write again, or fails with 'fail'", async () => {
    const { table, stale } = await upgraded('domainMetadata');
    const error = await errorOf(stale.update({ ...INCREMENT, ...FAIL }));
    expect(error).toBeInstanceOf(ProtocolChangedError);
    expect(error).toMatchObject({ code: 'DELTA_PROTOCOL_CHANGED', winningVersion: 2 });
    const { onEvent, count } = recorder();
    await stale.update({ ...INCREMENT, onEvent });
    expect([count('run-again'), await show(table)]).toEqual([1, '1:1 2:0']);
  });

  test('to a feature that is not supported refuses the write by name', async () => {
    const { table, store } = await contested([[1]]);
    const protocol = { minReaderVersion: 1, minWriterVersion: 7, writerFeatures: ['futureFeature'] };
    beatWith(store, [() => commitRaw(store, 2, [{ protocol }])]);
    const error = await errorOf(table.append(counters([2])));
    expect(error).toMatchObject({
      code: 'DELTA_UNSUPPORTED_FEATURE',
      message: expect.stringContaining('futureFeature'),
    });
    expect(await storedFiles(store)).toHaveLength(1);
  });

  test.each([
    [{}, 'DELTA_TABLE_EXISTS'],
    [FAIL, 'DELTA_PROTOCOL_CHANGED'],
    [{ ifNotExists: true }, undefined],
  ])('create with %j, when another creates the table first', async (options, code) => {
    const { store } = await contested([]);
    await store.delete([commitPath(0)]);
    const create = (more = {}) => DeltaTable.create(LOCATION, { storage: store, schema: COUNTERS, ...more });
    beatWith(store, [create]);
    expect(
      await create(options).then(
        () => undefined,
        (error) => error.code,
      ),
    ).toBe(code);
  });
});

describe('two writes under one appId', () => {
  const txn = (version: number, more = {}) => ({ txn: { appId: 'app', version, ...more } });

  test.each([
    ['the same version', txn(3), txn(3)],
    ['a higher version', txn(4), txn(3)],
    ['the same idempotency key', { idempotencyKey: 'day-1' }, { idempotencyKey: 'day-1' }],
  ])("the loser to %s is skipped, or fails with 'fail'", async (_, winner, loser) => {
    const { table, stale, store } = await contested([]);
    await table.append(counters([1]), winner);
    expect(await stale.append(counters([2]), loser)).toMatchObject({ committed: false, skipped: 'duplicate' });
    expect(await errorOf(stale.append(counters([2]), { ...loser, ...FAIL }))).toBeInstanceOf(
      ConcurrentTransactionError,
    );
    expect([await show(table), (await storedFiles(store)).length]).toEqual(['1:0', 1]);
  });

  test.each([[txn(3)], [txn(3, { expectedVersion: null })]])(
    '%j fails if the mark moved short of it',
    async (loser) => {
      const { table, stale } = await contested([]);
      await table.append(counters([1]), txn(2));
      await table.append(counters([2]));
      expect(await errorOf(stale.append(counters([3]), loser))).toMatchObject({
        code: 'DELTA_CONCURRENT_TRANSACTION',
        appId: 'app',
        winningVersion: 1,
      });
      expect([await show(table), await table.txnVersion('app')]).toEqual(['1:0 2:0', 2n]);
    },
  );

  test('other appIds and keys do not conflict', async () => {
    const { table, stale } = await contested([]);
    await table.append(counters([1]), { ...txn(3), idempotencyKey: 'a' });
    await stale.append(counters([2]), { txn: { appId: 'other', version: 1 }, idempotencyKey: 'b', ...FAIL });
    expect(await show(table)).toBe('1:0 2:0');
  });

  test('the mark is recorded even if the winner left no row to change', async () => {
    const { table, stale } = await contested([[1, 2]]);
    await table.delete({ where: { id: 1 } });
    expect(await stale.delete({ where: { id: 1 }, ...txn(1) })).toMatchObject({ committed: true, rowsDeleted: 0 });
    expect(await table.txnVersion('app')).toBe(1n);
  });
});
