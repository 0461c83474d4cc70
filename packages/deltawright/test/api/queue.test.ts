import { getEventListeners } from 'node:events';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { newTable, range, rowsOf, storedFiles } from '../support.ts';
import { COMMIT, columnOf, counts, DATA_PUT, heldSource, refused, settlesAlone, versionOf } from './helpers.ts';

const schema = { id: 'integer not null', n: 'integer' };
const on = ['id'];
const mark = (version: number, appId = 'app') => ({ txn: { appId, version } });
const outcomes = async (writes: Promise<any>[]) =>
  (await Promise.allSettled(writes)).map((each) => (each.status === 'rejected' ? each.reason.code : 'ok'));

describe('order and folding', () => {
  test('writes take effect in call order, and never race at the store', async () => {
    const { table, store } = await newTable(schema);
    const results = await Promise.all([
      table.append([{ id: 1, n: 1 }]),
      table.update({ where: { n: 1 }, set: { n: 2 } }),
      table.append([{ id: 2, n: 1 }]),
      table.delete({ where: { n: 2 } }),
    ]);
    expect(results.map(({ version }) => version)).toEqual([1, 2, 3, 4]);
    expect(store.matching(COMMIT)).toHaveLength(4);
    expect(await rowsOf(table)).toEqual([{ id: 2, n: 1 }]);
  });

  test("a thousand appends share one commit and one file, with each caller's own count", async () => {
    const { table, store } = await newTable(schema);
    const results = await Promise.all(range(0, 1000).map((id) => table.append(range(0, id % 3).map(() => ({ id })))));
    expect(results.map(({ rowsInserted }) => rowsInserted)).toEqual(range(0, 1000).map((id) => id % 3));
    expect(results.map(({ committed }) => committed)).toEqual(range(0, 1000).map((id) => id % 3 > 0));
    expect([await versionOf(table), (await storedFiles(store)).length]).toEqual([1, 1]);
  });

  test('upserts of one key fold in call order, field by field', async () => {
    const { table } = await newTable({ ...schema, m: 'integer' }, { rows: [{ id: 1, n: 0, m: 0 }] });
    const calls = [[{ id: 1, n: 1 }], [{ id: 2, n: 2, m: 2 }], [{ id: 2, n: null }, { id: 1 }, { id: 3 }]];
    const results = await Promise.all(calls.map((rows) => table.upsert(rows, { on })));
    expect(results.map((result) => [result.version, ...counts(result)])).toEqual([
      [2, 0, 1, 0],
      [2, 1, 0, 0],
      [2, 1, 2, 0],
    ]);
    expect((await rowsOf(table)).map(Object.values).join(' ')).toBe('1,1,0 2,,2 3,,');
  });

  test('writes with other options or keys do not fold', async () => {
    const { table } = await newTable(schema);
    const results = await Promise.all([
      table.append([{ id: 1 }], { userMetadata: 'a' }),
      table.append([{ id: 2 }], { userMetadata: 'b' }),
      table.upsert([{ id: 3, n: 3 }], { on }),
      table.upsert([{ id: 4, n: 3 }], { on: ['n'] }),
    ]);
    expect(results.map(({ version }) => version)).toEqual([1, 2, 3, 4]);
  });

  test('options are read at the call, so the caller may reuse its objects', async () => {
    const { table } = await newTable(schema, { rows: range(0, 4).map((id) => ({ id })) });
    const options = { where: { id: 0 }, set: { n: 0 } };
    await Promise.all(
      range(0, 3).map((id) => {
        options.where.id = options.set.n = id;
        return table.update(options);
      }),
    );
    expect((await rowsOf(table)).map(({ n }) => n)).toEqual([0, 1, 2, null]);
  });

  test('calls made together equal the same calls made one after another', async () => {
    const value = fc.constantFrom(undefined, null, 1, 2, 3);
    const row = fc.record({
      id: fc.nat(3),
      must: fc.constantFrom(1, 2, 3, 4, 5, 6, undefined),
      n: value,
      at: fc.nat(2),
    });
    const claim = fc.oneof(
      { weight: 3, arbitrary: fc.constant({}) },
      fc.record({ idempotencyKey: fc.constantFrom('a', 'b') }),
    );
    const call = fc.tuple(fc.array(row, { maxLength: 2 }), claim, fc.boolean());
    const kind = fc.constantFrom<any>(undefined, { on }, { on }, { on, latestBy: ['at'] }, { on: ['id', 'at'] });
    const runs = fc.array(fc.tuple(kind, fc.array(call, { minLength: 2, maxLength: 5 })), {
      minLength: 1,
      maxLength: 2,
    });
    const start = fc.array(fc.record({ id: fc.nat(3), must: fc.constant(0), at: fc.nat(2) }), { maxLength: 3 });
    let commitsSaved = 0;
    await fc.assert(
      fc.asyncProperty(start, runs, fc.nat(4), async (rows, neighbours, layout) => {
        const play = async (together: boolean) => {
          const columns = { ...schema, must: 'integer not null', at: 'integer' };
          const { table } = await newTable(columns, { rows, properties: { 'delta.appendOnly': layout === 4 } });
          const results: Promise<unknown>[] = [];
          for (const [upsert, calls] of neighbours) {
            for (const [source, claims, isLenient] of calls) {
              const bad: unknown[] = [];
              const onInvalidRow = isLenient ? (_: unknown, error: any) => void bad.push(error.row) : undefined;
              const options = { ...upsert, ...claims, onInvalidRow };
              const write = upsert ? table.upsert(source, options) : table.append(source, options);
              results.push(
                write.then(
                  (result) => [counts(result), result.skipped, bad],
                  (error) => error.message,
                ),
              );
              if (!together) await results.at(-1);
            }
          }
          const outcome = { results: await Promise.all(results), rows: await rowsOf(table) };
          commitsSaved += (together ? -1 : 1) * (await versionOf(table));
          return outcome;
        };
        expect(await play(true)).toEqual(await play(false));
      }),
      { seed: 20270105, numRuns: 80 },
    );
    expect(commitsSaved).toBeGreaterThan(20);
  });
});

describe("one caller's failure", () => {
  test('a bad row, a repeated key or an abort fails only that caller', async () => {
    const { table } = await newTable(schema);
    const writes = [
      table.upsert([{ id: 1 }], { on }),
      table.upsert([{ id: 2 }, { id: 'x' }], { on }),
      table.upsert([{ id: 3 }, { id: 3 }], { on }),
      table.upsert([{ id: 4 }], { on, signal: AbortSignal.abort() }),
      table.upsert([{ id: 5 }], { on }),
    ];
    expect(await outcomes(writes)).toEqual(['ok', 'DELTA_INVALID_VALUE', 'DELTA_DUPLICATE_KEY', 'DELTA_ABORTED', 'ok']);
    expect(await columnOf(table, 'id')).toEqual([1, 5]);
  });

  test('an abort during a shared upload spares the others', async () => {
    const { table, store } = await newTable(schema);
    const controller = new AbortController();
    const upload = store.pause(DATA_PUT);
    const results = outcomes(
      [1, 2, 3].map((id) => table.append([{ id }], id === 2 ? { signal: controller.signal } : {})),
    );
    await upload.reached;
    controller.abort();
    upload.resume();
    expect(await results).toEqual(['ok', 'DELTA_ABORTED', 'ok']);
    expect(await columnOf(table, 'id')).toEqual([1, 3]);
    expect(await storedFiles(store)).toHaveLength((await table.describe()).fileCount);
  });

  test('an abort takes a waiting write out of the queue at once', async () => {
    const { table, store } = await newTable(schema);
    const put = store.pause(COMMIT);
    const first = table.append([{ id: 1 }]);
    await put.reached;
    const controller = new AbortController();
    const second = table.append([{ id: 2 }], { signal: controller.signal });
    controller.abort();
    await refused(second, 'DELTA_ABORTED');
    put.resume();
    await first;
    expect(await columnOf(table, 'id')).toEqual([1]);
  });

  test('many waiting writes add one listener to the signal that they share', async () => {
    const { table } = await newTable(schema);
    const { signal } = new AbortController();
    const writes = range(0, 50).map((id) => table.append([{ id }], { signal }));
    expect(getEventListeners(signal, 'abort').length).toBeLessThanOrEqual(1);
    await Promise.all(writes);
    expect(getEventListeners(signal, 'abort')).toEqual([]);
  });

  test('a write through the handle from onInvalidRow does not hang', async () => {
    const { table } = await newTable(schema);
    const onInvalidRow = async () => void (await table.append([{ id: -1 }]));
    expect(await settlesAlone(table.append([{}], { onInvalidRow }))).toBe(true);
  });
});

describe('appId chains', () => {
  test('fold into one commit that stores the last mark', async () => {
    const { table } = await newTable(schema);
    const chain = (version: number) => ({ txn: { appId: 'app', version, expectedVersion: version - 1 || null } });
    await Promise.all([1, 2, 3].map((id) => table.append([{ id }], chain(id))));
    expect([await versionOf(table), await table.txnVersion('app')]).toEqual([1, 3n]);
  });

  test('a repeat or a step back among neighbours is a duplicate', async () => {
    const { table } = await newTable(schema);
    const results = await Promise.all([2, 2, 1, 3].map((id) => table.append([{ id }], mark(id))));
    expect(results.map(({ skipped }) => skipped)).toEqual([undefined, 'duplicate', 'duplicate', undefined]);
    expect(await columnOf(table, 'id')).toEqual([2, 3]);
  });

  test('a failure stops the later writes of its appId alone, until it is sent again', async () => {
    const { table } = await newTable(schema);
    const writes = [1, 'x', 3, 4].map((id, index) => table.append([{ id }], mark(index + 1)));
    writes.push(table.append([{ id: 9 }], mark(1, 'other')));
    const stopped = 'DELTA_EARLIER_WRITE_FAILED';
    expect(await outcomes(writes)).toEqual(['ok', 'DELTA_INVALID_VALUE', stopped, stopped, 'ok']);
    expect((await refused(writes[2], stopped, 'txnVersion')).cause.code).toBe('DELTA_INVALID_VALUE');
    await table.append([{ id: 2 }], mark(2));
    expect(await columnOf(table, 'id')).toEqual([1, 2, 9]);
  });

  test('a write does not overtake a streamed one of its appId, even after a failure between them', async () => {
    const { table } = await newTable(schema);
    const [slow, bad] = [heldSource([{ id: 1 }]), heldSource([{ id: 'x' }])];
    const first = table.append(slow.source, mark(1));
    bad.release();
    const second = table.append(bad.source, mark(2));
    await settlesAlone(second, 50);
    const retry = table.append([{ id: 2 }], mark(2));
    await settlesAlone(retry, 50);
    slow.release();
    await outcomes([second, retry]);
    expect(await first).toMatchObject({ committed: true });
  });

  test('an abort frees a write that waits for a streamed one of its appId', async () => {
    const { table } = await newTable(schema);
    const slow = heldSource([{ id: 1 }]);
    const first = table.append(slow.source, mark(1));
    const controller = new AbortController();
    const second = table.append([{ id: 2 }], { ...mark(2), signal: controller.signal });
    controller.abort();
    expect(await settlesAlone(second)).toBe(true);
    slow.release();
    expect(await outcomes([first, second])).toEqual(['ok', 'DELTA_ABORTED']);
  });
});

describe('beside the queue', () => {
  test('a write that still reads its stream holds no place', async () => {
    const { table } = await newTable(schema);
    const { source, release } = heldSource([{ id: 1, n: 1 }]);
    const slow = table.upsert(source, { on });
    expect(await table.upsert([{ id: 1, n: 2 }], { on })).toMatchObject({ version: 1 });
    release();
    expect(await slow).toMatchObject({ version: 2, rowsUpdated: 1, attempts: 1 });
  });

  test('nor does maintenance', async () => {
    const { table, store } = await newTable(schema, { rows: [{ id: 1 }] });
    await table.append([{ id: 2 }]);
    const upload = store.pause(DATA_PUT);
    const compaction = table.optimize();
    await upload.reached;
    await table.append([{ id: 3 }]);
    upload.resume();
    expect(await compaction).toMatchObject({ version: 4, filesRemoved: 2 });
  });

  test('close waits for every write under way, then refuses every call', async () => {
    const { table, open } = await newTable(schema);
    const { source, release } = heldSource([{ id: 1 }]);
    const writes = outcomes([table.append(source), table.append([{ id: 2 }]), table.append([{}])]);
    const closing = table.close().then(async () => columnOf(await open(), 'id'));
    await refused(table.append([{ id: 3 }]), 'DELTA_CLOSED');
    release();
    expect(await closing).toEqual([1, 2]);
    expect(await writes).toEqual(['ok', 'ok', 'DELTA_INVALID_VALUE']);
    for (const method of [
      'toArray',
      'describe',
      'history',
      'optimize',
      'purge',
      'vacuum',
      'checkpoint',
      'cleanUpLog',
    ]) {
      await refused((table as any)[method](), 'DELTA_CLOSED', 'Open the table again');
    }
    await table.close();
  });
});
