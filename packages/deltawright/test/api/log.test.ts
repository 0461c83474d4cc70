import { systemRuntime } from '@deltawright/schema';
import { describe, expect, test } from 'vitest';
import { CommitOutcomeUnknownError, sql } from '../../src/index.ts';
import { commitPath, commitRaw, errorOf, newTable, range, storedFiles } from '../support.ts';
import { advanceClock, COMMIT, columnOf, DAY, decode, NO_VECTORS, pathsIn, refused, versionOf } from './helpers.ts';

const schema = { id: 'integer', n: 'integer' };
const HINT = '_delta_log/_last_checkpoint';
const checkpointPath = (version: number) => commitPath(version).replace('.json', '.checkpoint.parquet');
const rows = [{ id: 1, n: 0 }, { id: 2 }];
const increment = (table: any, options = {}) => table.update({ where: { id: 1 }, set: { n: sql`n + 1` }, ...options });

async function appendEach(table: any, ids: number[]) {
  for (const id of ids) await table.append([{ id }]);
}

describe('lost replies', () => {
  const faults: Record<string, (store: any) => void> = {
    'the reply is dropped': (store) => store.dropReply(COMMIT),
    'a resend is told "exists"': (store) => store.intercept(COMMIT, (_: any, send: any) => send().then(send)),
    'the put lands only after the check': (store) => {
      const late = store.landLate(COMMIT);
      store.intercept(COMMIT, (_: any, send: any) => late.land().then(send));
    },
    'the store reports a conflict and keeps nothing': (store) => store.fail(COMMIT, { times: 2 }),
  };

  test.each(Object.entries(faults))('n = n + 1 happens once when %s', async (_, inject) => {
    const { table, store, open } = await newTable(schema, { rows });
    inject(store);
    expect(await increment(table)).toMatchObject({ version: 2, committed: true, attempts: 1 });
    expect(new Set(store.matching(COMMIT).map(({ path }) => path))).toEqual(new Set([commitPath(2)]));
    expect(store.matching({ method: 'delete' })).toEqual([]);
    expect(await (await open()).toArray({ where: { id: 1 } })).toEqual([{ id: 1, n: 1 }]);
  });

  test('a silent store gives an unknown outcome, deletes nothing, and a key makes the repeat safe', async () => {
    const { table, store, open } = await newTable(schema, { rows });
    store.dropReply(COMMIT, { times: Infinity });
    store.intercept({ method: 'get', path: commitPath(2) }, () => Promise.reject(new Error('No route.')), {
      times: Infinity,
    });
    const error = await errorOf(increment(table, { timeoutMs: 0, idempotencyKey: 'k' }));
    expect(error).toBeInstanceOf(CommitOutcomeUnknownError);
    store.heal();
    expect(await table.history({ limit: 1 })).toMatchObject([{ version: error.version, id: error.id }]);
    expect(await increment(table, { idempotencyKey: 'k' })).toMatchObject({ skipped: 'duplicate' });
    expect(await columnOf(await open(), 'n', { where: { id: 1 } })).toEqual([1]);
  });

  test('a writer that slept through a log clean-up commits version 21, never 6', async () => {
    const { table, store, open } = await newTable(schema);
    await appendEach(table, range(1, 6));
    const [sleeper, pinned] = [await open(), await open({ version: 5 })];
    await appendEach(table, range(6, 21));
    advanceClock(31 * DAY);
    await table.cleanUpLog();
    expect((await pathsIn(store, '_delta_log/'))[0]).toBe(checkpointPath(20));
    expect(await sleeper.append([{ id: 21 }])).toMatchObject({ version: 21 });
    expect(await pinned.append([{ id: 22 }])).toMatchObject({ version: 22 });
    expect(await columnOf(await open(), 'id')).toEqual(range(1, 23));
  });
});

describe('checkpoints', () => {
  test.each([
    [NO_VECTORS, undefined],
    [{}, ['deletionVectors']],
  ])('a table with %o has the reader features %o in its checkpoint', async (properties, features) => {
    const { table, store } = await newTable(schema, { properties, rows });
    expect(await table.checkpoint()).toEqual({ version: 1 });
    const hint = JSON.parse(Buffer.from(await store.get(HINT)).toString());
    const actions = await decode(store, checkpointPath(1));
    expect(hint).toMatchObject({ version: 1, size: 3 });
    expect(hint).not.toHaveProperty('parts');
    expect(actions).toHaveLength(3);
    expect(actions.find((action) => action.protocol).protocol.readerFeatures ?? undefined).toEqual(features);
  });

  test("a handle that only appends writes one at the interval, with others' older files", async () => {
    const { table, store, open } = await newTable(schema, { properties: { 'delta.checkpointInterval': 3 } });
    await appendEach(table, [1, 2]);
    await appendEach(await open(), [3]);
    const paths = (await decode(store, checkpointPath(3))).flatMap(({ add }) => add?.path ?? []);
    expect(paths.sort()).toEqual((await storedFiles(store)).sort());
  });

  test('one that cannot be written does not fail the write', async () => {
    const { table, store } = await newTable(schema, { properties: { 'delta.checkpointInterval': 1 } });
    store.fail({ path: '.checkpoint.' }, { error: new Error('No space.'), times: Infinity });
    expect(await table.append(rows)).toMatchObject({ committed: true });
  });

  test('an expired txn does not uncover an older one, and domains are kept', async () => {
    const properties = { 'delta.setTransactionRetentionDuration': '1 day', ...NO_VECTORS };
    const { table, store, open } = await newTable(schema, { properties });
    const domainMetadata = { domain: 'com.example', configuration: '{}', removed: false };
    const protocol = { minReaderVersion: 1, minWriterVersion: 7, writerFeatures: ['domainMetadata'] };
    await commitRaw(store, 1, [{ protocol }, { txn: { appId: 'app', version: 1 } }, { domainMetadata }]);
    await commitRaw(store, 2, [{ txn: { appId: 'app', version: 2, lastUpdated: 1 } }]);
    await table.checkpoint();
    await store.delete([0, 1].map(commitPath));
    expect(await (await open()).txnVersion('app')).toBeUndefined();
    expect((await decode(store, checkpointPath(2))).flatMap((action) => action.domainMetadata ?? [])).toEqual([
      domainMetadata,
    ]);
  });

  test('a wrong hint or a stray file changes nothing', async () => {
    const { table, store, open } = await newTable(schema, { properties: { 'delta.checkpointInterval': 2 } });
    await appendEach(table, range(1, 6));
    for (const stray of ['notes.txt', '.00000000000000000006.json.crc', '00000000000000000009.json.tmp']) {
      await store.put(`_delta_log/${stray}`, Buffer.from('x'));
    }
    for (const hint of ['{"version":2,"size":4}', '', '{"version":3,"size":5}', '{"version":99,"size":1}']) {
      await store.put(HINT, Buffer.from(hint));
      const reopened = await open();
      expect([await versionOf(reopened), await columnOf(reopened, 'id')]).toEqual([5, range(1, 6)]);
    }
  });
});

describe('log clean-up', () => {
  test('keeps what the oldest retained version needs', async () => {
    const { table, open } = await newTable(schema, { properties: { 'delta.checkpointInterval': 9 } });
    await appendEach(table, range(1, 6));
    advanceClock(31 * DAY);
    await appendEach(table, range(6, 10));
    expect(await table.cleanUpLog()).toEqual({ filesDeleted: 0 });
    expect(await columnOf(await open({ version: 5 }), 'id')).toEqual(range(1, 6));
  });

  test.each([
    [{}, 2],
    [{ 'delta.enableExpiredLogCleanup': false }, 0],
    [{ 'delta.logRetentionDuration': '40 days' }, 0],
  ])('follows a checkpoint by itself: with %o the history starts at %i', async (properties, oldest) => {
    const { table, open } = await newTable(schema, { properties: { 'delta.checkpointInterval': 2, ...properties } });
    await appendEach(table, [1, 2, 3]);
    advanceClock(31 * DAY);
    await appendEach(await open(), [4]);
    expect((await table.history()).at(-1)?.version).toBe(oldest);
    if (oldest > 0) await refused(open({ version: 1 }), 'DELTA_VERSION_NOT_FOUND', '2 to 4');
  });
});

describe('round trips on a warm handle', () => {
  /** Answers the waiting requests together whenever the write sends no more, and counts how often. */
  async function roundTrips(store: any, write: () => Promise<unknown>): Promise<number> {
    const waiting: (() => void)[] = [];
    store.intercept({}, (_: any, send: any) => new Promise<void>((go) => waiting.push(go)).then(send), {
      times: Infinity,
    });
    let isDone = false;
    const written = write().finally(() => {
      isDone = true;
    });
    let trips = 0;
    for (let seen = -1; !isDone; ) {
      await systemRuntime.sleep(15);
      if (waiting.length > 0 && waiting.length === seen) {
        trips++;
        for (const go of waiting.splice(0)) go();
      }
      seen = waiting.length;
    }
    store.heal();
    await written;
    return trips;
  }

  test.each([1, 301])(
    'an append waits for two and a small upsert for at most five, after %i commits',
    async (commits) => {
      const { table, store, open } = await newTable(schema, { rows, properties: { 'delta.checkpointInterval': 1000 } });
      for (const version of range(2, commits + 1)) await commitRaw(store, version, [{ commitInfo: {} }]);
      await table.append([3, 4, 5].map((id) => ({ id })));
      await table.delete({ where: { id: 3 } });
      const warm = await open();
      await warm.upsert([{ id: 9 }], { on: ['id'] });
      expect(await roundTrips(store, () => warm.append([{ id: 6 }]))).toBe(2);
      const upsert = () =>
        warm.upsert(
          [1, 4, 7].map((id) => ({ id, n: 1 })),
          { on: ['id'] },
        );
      expect(await roundTrips(store, upsert)).toBeLessThanOrEqual(5);
    },
  );
});
