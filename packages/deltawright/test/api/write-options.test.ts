import { describe, expect, test, vi } from 'vitest';
import { ConflictError, StorageError, sql } from '../../src/index.ts';
import { actionsOf, newTable, range, rowsOf, staleHandle, storedFiles } from '../support.ts';
import { advanceClock, COMMIT, columnOf, DAY, heldSource, logged, pathsIn, refused, versionOf } from './helpers.ts';

const schema = { id: 'integer not null', name: 'string' };
const SECRET = 'hunter2';

async function filled(definition = {}) {
  const made = await newTable(schema, { ...definition, rows: range(0, 4).map((id) => ({ id, name: 'a' })) });
  await made.table.append([{ id: 4 }]);
  await made.table.delete({ where: { id: 3 } });
  return made;
}

const where = sql`id = 1 AND name <> ${SECRET} AND name <> 'hunter2'`;
const WRITES: Record<string, (table: any, options: object) => Promise<any>> = {
  append: (table, options) => table.append([{ id: 9 }], options),
  overwrite: (table, options) => table.overwrite([{ id: 1, name: 'b' }], { where, ...options }),
  upsert: (table, options) => table.upsert([{ id: 1 }, { id: 9 }], { on: ['id'], ...options }),
  merge: (table, options) =>
    table
      .merge([{ id: 1 }], { on: `t.id = s.id AND t.name <> '${SECRET}'`, ...options })
      .whenMatchedUpdate({ where: sql`t.name <> ${SECRET}`, set: { name: 'b' } })
      .execute(),
  update: (table, options) => table.update({ where, set: { name: 'b' }, ...options }),
  delete: (table, options) => table.delete({ where, ...options }),
  transaction: (table, options) => table.transaction((tx: any) => tx.update({ where, set: { name: 'b' } }), options),
  optimize: (table, options) => table.optimize({ where, ...options }),
  purge: (table, options) => table.purge({ where, ...options }),
  restore: (table, options) => table.restore({ version: 1, ...options }),
};

describe.each(Object.entries(WRITES))('%s', (_, write) => {
  test('records userMetadata and isolationLevel, reports events, and shows no literal', async () => {
    const { table, store } = await filled();
    const events: any[] = [];
    const options = { userMetadata: 'run 7', isolationLevel: 'Serializable', onEvent: events.push.bind(events) };
    expect(await write(table, { ...options, timeoutMs: 0 })).toMatchObject({
      version: 4,
      committed: true,
      attempts: 1,
    });
    expect(await table.history({ limit: 1 })).toMatchObject([
      { userMetadata: 'run 7', isolationLevel: 'Serializable' },
    ]);
    expect(events.at(-1)).toEqual({ type: 'committed', version: 4, attempts: 1 });
    const actions = await actionsOf(store, 4);
    expect(JSON.stringify([actions, events])).not.toContain(SECRET);
    expect(JSON.stringify(actions)).not.toContain('"deletionVector":null');
    for (const kind of ['add', 'remove']) {
      const paths = (await logged(store, 4, kind)).map(({ path }) => path);
      expect(new Set(paths).size).toBe(paths.length);
    }
  });

  test('happens once under an idempotencyKey or a txn', async () => {
    for (const options of [{ idempotencyKey: 'k' }, { txn: { appId: 'a', version: 0 } }]) {
      const { table, store, open } = await filled();
      await write(table, options);
      const files = await storedFiles(store);
      for (const handle of [table, await open()]) {
        expect(await write(handle, options)).toMatchObject({ version: 4, committed: false, skipped: 'duplicate' });
      }
      expect(await storedFiles(store)).toEqual(files);
    }
  });

  test('leaves nothing behind when it is aborted, refused by the store, or misspelt', async () => {
    const { table, store } = await filled();
    const before = await pathsIn(store);
    const reason = new Error('shutting down');
    expect((await refused(write(table, { signal: AbortSignal.abort(reason) }), 'DELTA_ABORTED')).cause).toBe(reason);
    await refused(write(table, { idempotencykey: 'k' }), 'DELTA_INVALID_ARGUMENT', 'idempotencyKey');
    store.fail(COMMIT, { error: new StorageError('DELTA_STORAGE_DENIED', 'No permission.'), times: Infinity });
    await refused(write(table, {}), 'DELTA_STORAGE_DENIED');
    expect(await pathsIn(store)).toEqual(before);
  });
});

describe('signal, timeoutMs, onConflict and onEvent', () => {
  test('an abort during the upload, or while the source is silent, stops the write', async () => {
    const { table, store } = await newTable(schema);
    const [first, second] = [new AbortController(), new AbortController()];
    const onEvent = () => first.abort();
    await refused(table.append([{ id: 1 }], { signal: first.signal, onEvent }), 'DELTA_ABORTED');
    const silent = table.append(heldSource([]).source, { signal: second.signal });
    await table.describe();
    second.abort();
    await refused(silent, 'DELTA_ABORTED');
    expect([await versionOf(table), await storedFiles(store)]).toEqual([0, []]);
  });

  test('an abort after the put has won does not fail the write', async () => {
    const { table, store } = await newTable(schema);
    const controller = new AbortController();
    const reply = store.pause(COMMIT, { at: 'reply' });
    const write = table.append([{ id: 1 }], { signal: controller.signal });
    await reply.reached;
    controller.abort();
    reply.resume();
    expect(await write).toMatchObject({ committed: true });
  });

  test("a lost race is retried, or ends in a time-out or with 'fail' in a conflict, and leaves no file", async () => {
    const { table, store, open } = await filled();
    const stale = await staleHandle(open);
    await table.update({ where: { id: 1 }, set: { name: 'b' } });
    const files = await storedFiles(store);
    const update = (options: object) => stale.update({ where: { id: 1 }, set: { name: sql`name || '!'` }, ...options });
    await refused(update({ timeoutMs: 0 }), 'DELTA_TIMEOUT', 'timeoutMs');
    const conflict = await refused(update({ onConflict: 'fail' }), 'DELTA_CONCURRENT_DELETE_DELETE', 'Version 4');
    expect(conflict).toBeInstanceOf(ConflictError);
    expect(conflict).toMatchObject({ winningVersion: 4, winningOperation: 'UPDATE', example: { id: 1 } });
    expect(await storedFiles(store)).toEqual(files);
    const types = new Set();
    expect(await update({ onEvent: ({ type }: any) => types.add(type) })).toMatchObject({ attempts: 2, rowsRedone: 1 });
    expect([...types]).toEqual(['progress', 'lost-race', 'rebased', 'committed']);
    expect(await rowsOf(table, { where: { id: 1 } })).toEqual([{ id: 1, name: 'b!' }]);
  });

  test('a listener that throws or rejects is a warning, not a failure', async () => {
    const { table } = await newTable(schema);
    const warn = vi.spyOn(process, 'emitWarning').mockImplementation(() => {});
    const throwing = () => {
      throw new Error('broken listener');
    };
    for (const onEvent of [throwing, async () => throwing()]) {
      warn.mockClear();
      expect(await table.append([{ id: 1 }], { onEvent })).toMatchObject({ committed: true });
      await expect.poll(() => String(warn.mock.calls)).toContain('broken listener');
    }
    warn.mockRestore();
  });

  test.each([
    { onConflict: 'ignore' },
    { isolationLevel: 'serializable' },
    { timeoutMs: -1 },
    { userMetadata: { run: 7 } },
    { idempotencyKey: '' },
    { idempotencyKey: 7 },
    { signal: new AbortController() },
    { txn: { appId: 'a' } },
    { txn: { appId: 'a', version: 1.5 } },
    { txn: { appId: 'a', version: 2, expected: 1 } },
    { txn: [1, 2].map((version) => ({ appId: 'a', version })) },
  ])('refuses %o', async (options) => {
    const { table } = await newTable(schema);
    await refused(table.append([{ id: 1 }], options as any), 'DELTA_INVALID_ARGUMENT', Object.keys(options)[0]);
  });
});

describe('exactly once', () => {
  const txn = (version: number | bigint, more = {}) => ({ txn: { appId: 'app', version, ...more } });

  test('versions 2, 2, 1 and then two racing 3s make two batches', async () => {
    const { table, open } = await newTable(schema);
    for (const version of [2, 2, 1]) await table.append([{ id: version }], txn(version));
    const racers = [await open(), await open()];
    const results = await Promise.all(racers.map((racer) => racer.append([{ id: 3 }], txn(3n))));
    expect(results.map(({ committed }) => committed).sort()).toEqual([false, true]);
    expect([await columnOf(table, 'id'), await table.txnVersion('app')]).toEqual([[2, 3], 3n]);
  });

  test('keys count in any order, and apart from appIds', async () => {
    const { table } = await newTable(schema);
    for (const id of [2, 1, 2, 3, 1]) await table.append([{ id }], { idempotencyKey: `app${id}` });
    expect([await columnOf(table, 'id'), await table.txnVersion('app1')]).toEqual([[1, 2, 3], undefined]);
  });

  test('expectedVersion must be the stored version', async () => {
    const { table } = await newTable(schema);
    await table.append([{ id: 1 }], txn(10, { expectedVersion: null }));
    const gap = table.append([{ id: 3 }], txn(30, { expectedVersion: 20 }));
    expect((await refused(gap, 'DELTA_CONCURRENT_TRANSACTION', 'version 10', 'txnVersion')).appId).toBe('app');
    await table.append([{ id: 2 }], txn(20, { expectedVersion: 10 }));
    expect(await table.append([{ id: 2 }], txn(20, { expectedVersion: 10 }))).toMatchObject({ skipped: 'duplicate' });
    expect(await columnOf(table, 'id')).toEqual([1, 2]);
  });

  test('a list of marks is stored whole, and one that is only partly reached is an error', async () => {
    const { table } = await newTable(schema);
    const marks = (...versions: number[]) => ({ txn: versions.map((version, at) => ({ appId: `p${at}`, version })) });
    await table.append([{ id: 1 }], marks(5, 7));
    expect(await table.append([{ id: 1 }], marks(5, 6))).toMatchObject({ skipped: 'duplicate' });
    await refused(table.append([{ id: 2 }], marks(5, 8)), 'DELTA_CONCURRENT_TRANSACTION', 'p0');
    expect([await table.txnVersion('p0'), await table.txnVersion('p1')]).toEqual([5n, 7n]);
  });

  test('a mark is recorded even when no row changes', async () => {
    const { table } = await newTable(schema);
    expect(await table.append([], txn(4))).toMatchObject({ version: 1, committed: true });
    expect(await table.delete({ where: 'true', idempotencyKey: 'k' })).toMatchObject({ version: 2, committed: true });
    expect(await table.txnVersion('app')).toBe(4n);
  });

  test.each([
    [{}, 'duplicate'],
    [{ 'delta.setTransactionRetentionDuration': '1 day' }, undefined],
  ])('after two days and a checkpoint, with %o, a repeat is skipped as %s', async (properties, skipped) => {
    const { table, open } = await newTable(schema, { properties });
    await table.append([{ id: 1 }], { idempotencyKey: 'k' });
    advanceClock(2 * DAY);
    await table.checkpoint();
    expect((await (await open()).append([{ id: 1 }], { idempotencyKey: 'k' })).skipped).toBe(skipped);
  });
});
