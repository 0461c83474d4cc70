import { once } from 'node:events';
import { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { setImmediate } from 'node:timers/promises';
import { StorageError } from '@deltawright/storage';
import { seededRandom, transientFault } from '@deltawright/testing';
import { describe, expect, test } from 'vitest';
import { COUNTERS, counters, show, virtualTable } from '../races/rivals.ts';
import { errorOf, newTable, range, rowsOf, sorted, staleHandle } from '../support.ts';
import { COMMIT, columnOf, refused, versionOf } from './helpers.ts';

const BY_ID = { appId: 'source', offset: (row) => row.id };
const denied = () => new StorageError('DELTA_STORAGE_DENIED', 'Denied.');

/** Pipes the items through a new writer, and returns it with its commits. */
async function pipe(table: any, items: any, options = {}) {
  const commits: any[] = [];
  const writer = table.writer({ onCommit: (commit) => commits.push(commit), ...options });
  await pipeline(items, writer);
  return { writer, commits, sizes: commits.map((commit) => commit.rowsInserted) };
}

describe('batches', () => {
  test('end at maxRows, and at the end of the stream', async () => {
    const { table } = await newTable(COUNTERS);
    const { sizes, writer } = await pipe(table, Readable.from(counters(range(0, 10))), { maxRows: 4 });
    expect(sizes).toEqual([4, 4, 2]);
    expect(writer.committed).toEqual({ version: 3, items: 10, offsets: new Map() });
    expect(await columnOf(table, 'id')).toEqual(range(0, 10));
  });

  test('end at maxBytes, nested values included', async () => {
    const { table } = await newTable({ texts: 'map<string,array<string>>' });
    const rows = range(0, 5).map(() => ({ texts: new Map([['key', ['x'.repeat(1_000)]]]) }));
    expect((await pipe(table, rows, { maxBytes: 2_000 })).sizes).toEqual([2, 2, 1]);
  });

  test('end maxDelayMs after their first item, and an idle writer commits nothing', async () => {
    const { table, runtime } = await virtualTable();
    const startMs = runtime.now();
    async function* trickle() {
      for (const [id, waitMs] of [0, 400, 400, 400, 60_000].entries()) {
        await runtime.sleep(waitMs);
        yield { id };
      }
    }
    const seen: number[][] = [];
    const onCommit = ({ rowsInserted }) => seen.push([runtime.now() - startMs, rowsInserted]);
    await runtime.run(() => pipe(table, trickle(), { maxDelayMs: 1_000, onCommit }));
    expect(seen).toEqual([
      [1_000, 3],
      [2_200, 1],
      [61_200, 1],
    ]);
  });

  test('take arrays and Arrow data, and never split an item', async () => {
    const { table: other } = await newTable(COUNTERS, { rows: counters(range(3, 7)) });
    const { table } = await newTable(COUNTERS);
    const items: unknown[] = [counters(range(0, 3)), []];
    for await (const batch of other.batches()) items.push(batch, { id: 7 });
    expect((await pipe(table, items, { maxRows: 2 })).sizes).toEqual([3, 4, 1]);
    expect(await columnOf(table, 'id')).toEqual(range(0, 8));
  });

  test('an empty stream makes no version', async () => {
    const { table } = await newTable(COUNTERS);
    expect((await pipe(table, [], BY_ID)).commits).toEqual([]);
    expect(await versionOf(table)).toBe(0);
  });

  test('flush commits what was written, also after end', async () => {
    const { table } = await newTable(COUNTERS);
    const writer = table.writer({ ...BY_ID, maxDelayMs: Infinity });
    expect(await writer.flush()).toMatchObject({ version: undefined, items: 0 });
    for (const row of counters(range(0, 40))) writer.write(row);
    expect(await writer.flush()).toEqual({ version: 1, items: 40, offsets: new Map([['source', 39n]]) });
    writer.end({ id: 40 });
    expect(await writer.flush()).toMatchObject({ version: 2, items: 41 });
  });

  test('a slow commit holds the source back', async () => {
    const { table, store } = await newTable(COUNTERS);
    const commit = store.pause(COMMIT);
    let pulled = 0;
    function* source() {
      while (pulled < 1_000) yield { id: pulled++ };
    }
    const piping = pipe(table, source(), { maxRows: 100 });
    await commit.reached;
    for (let turn = 0; turn < 20; turn++) await setImmediate();
    // Two batches, and the stream's own buffer.
    expect(pulled).toBeGreaterThanOrEqual(200);
    expect(pulled).toBeLessThanOrEqual(216);
    commit.resume();
    await piping;
    expect(await columnOf(table, 'id')).toEqual(range(0, 1_000));
  });
});

describe('upserts', () => {
  const schema = { id: 'long not null', a: 'integer', b: 'integer' };

  test.each([1, 3, 100])('give the same table in batches of %i as one row at a time', async (maxRows) => {
    const random = seededRandom(7);
    const value = () => [undefined, null, 1, 2, 3][Math.floor(random() * 5)];
    const model = new Map();
    const rows = range(0, 18).map((index) => {
      const [id, a, b] = [Math.floor(random() * 4), value(), value()];
      const old = model.get(id) ?? { a: null, b: null };
      model.set(id, { id: BigInt(id), a: a === undefined ? old.a : a, b: b === undefined ? old.b : b });
      return { id: [id, BigInt(id), `${id}`][index % 3], a, b };
    });
    const { table } = await newTable(schema);
    await pipe(table, rows, { on: ['id'], maxRows });
    expect(await rowsOf(table)).toEqual(sorted([...model.values()]));
  });

  test('keep the newest by latestBy', async () => {
    const { table } = await newTable(COUNTERS);
    const rows = [5, 9, 7, 8].map((n) => ({ id: 1, n }));
    await pipe(table, rows, { on: ['id'], latestBy: ['n'], maxRows: 3 });
    expect(await show(table)).toBe('1:9');
  });

  test.each([true, { c: 'string' }])('add columns with mergeSchema %o', async (mergeSchema) => {
    const { table } = await newTable(schema);
    await pipe(
      table,
      [
        { id: 1, a: 1 },
        { id: 1, c: 'new' },
      ],
      { on: ['id'], mergeSchema },
    );
    expect(await rowsOf(table)).toEqual([{ id: 1n, a: 1, b: null, c: 'new' }]);
  });

  test('hand back every row of a key whose result breaks a constraint', async () => {
    const { table } = await newTable(COUNTERS, { constraints: { positive: 'n > 0' } });
    const rows = [{ id: 'bad' }, { id: 1, n: 1 }, { id: 2, n: 2 }, { id: 1, n: -1 }];
    const bad: unknown[] = [];
    await pipe(table, rows, { on: ['id'], onInvalidRow: (row, error) => void bad.push([error.row, row]) });
    expect(bad).toEqual([0, 1, 3].map((index) => [index, rows[index]]));
    expect(await show(table)).toBe('2:2');
  });
});

describe('offsets', () => {
  const KAFKA = {
    appId: (item) => `topic-${item.partition}`,
    offset: (item) => item.offset,
    toRows: (item) => item.rows,
  };
  const messages = (count: number) =>
    range(0, count).map((id) => ({ partition: id % 3, offset: `${Math.floor(id / 3)}`, rows: [{ id }] }));

  test('replays are dropped, within a run and after a restart, for each partition', async () => {
    const { table, open } = await newTable(COUNTERS);
    const first = await pipe(table, [...messages(4), ...messages(7)], { ...KAFKA, maxRows: 5 });
    expect(first.commits.map(({ offsets }) => Object.fromEntries(offsets))).toEqual([
      { 'topic-0': 1n, 'topic-1': 1n, 'topic-2': 0n },
      { 'topic-0': 2n, 'topic-2': 1n },
    ]);
    const second = await pipe(await open(), messages(12), KAFKA);
    expect([first.writer.itemsDropped, second.writer.itemsDropped]).toEqual([4, 7]);
    expect(await columnOf(table, 'id')).toEqual(range(0, 12));
  });

  test('an item with no rows still moves the offset, which keeps all 64 bits', async () => {
    const { table } = await newTable(COUNTERS);
    await pipe(table, [{ partition: 0, offset: '9223372036854775807', rows: [] }], KAFKA);
    expect(await table.txnVersion('topic-0')).toBe(2n ** 63n - 1n);
  });

  test.each([{}, { on: ['id'] }])('a consumer that was replaced cannot repeat rows: %o', async (mode) => {
    const { table, open } = await newTable(COUNTERS);
    const old = table.writer({ ...BY_ID, ...mode });
    old.on('error', () => {});
    old.write({ id: 0, n: 1 });
    await old.flush();
    await pipe(await open(), counters(range(0, 3), 2), { ...BY_ID, ...mode });
    for (const row of counters(range(1, 5), 1)) old.write(row);
    await refused(old.flush(), 'DELTA_CONCURRENT_TRANSACTION', 'expected 0');
    expect(await show(table)).toBe('0:1 1:2 2:2');
    expect(old.committed).toMatchObject({ items: 1, offsets: new Map([['source', 0n]]) });
  });

  test('nor can one that was replaced before its first commit', async () => {
    const { table, open, store } = await newTable(COUNTERS);
    const commit = store.pause(COMMIT);
    const old = pipe(table, counters(range(0, 5)), BY_ID);
    await commit.reached;
    await pipe(await open(), counters(range(0, 2)), BY_ID);
    commit.resume();
    await refused(old, 'DELTA_CONCURRENT_TRANSACTION', 'expected none');
    expect(await columnOf(table, 'id')).toEqual([0, 1]);
  });

  test('consumers that race and restart from the beginning write each row once', async () => {
    const { table, open } = await newTable(COUNTERS);
    let restarts = 0;
    const consume = async (maxRows: number): Promise<unknown> =>
      pipe(await open(), messages(30), { ...KAFKA, maxRows }).catch((error) => {
        expect(error.code).toBe('DELTA_CONCURRENT_TRANSACTION');
        restarts++;
        return consume(maxRows);
      });
    await Promise.all([4, 5, 7].map(consume));
    expect(restarts).toBeGreaterThan(0);
    expect(await columnOf(table, 'id')).toEqual(range(0, 30));
  });

  test('two different items with one offset are refused, not dropped', async () => {
    const { table } = await newTable(COUNTERS);
    await refused(
      pipe(
        table,
        [
          { id: 1, n: 1 },
          { id: 1, n: 2 },
        ],
        BY_ID,
      ),
      'DELTA_INVALID_ARGUMENT',
      'the offset 1',
    );
  });

  test.each([undefined, 1.5, 2 ** 53, '1e3', '', 2n ** 63n])('the offset %o is refused', async (offset) => {
    const { table } = await newTable(COUNTERS);
    await refused(
      pipe(table, [{ id: 1 }], { ...BY_ID, offset: () => offset }),
      'DELTA_INVALID_ARGUMENT',
      'offset must',
    );
  });
});

describe('failures', () => {
  test('a bad row is numbered from the first, and nothing commits after it', async () => {
    const { table } = await newTable(COUNTERS);
    const rows = range(0, 12).map((id) => ({ id, n: id === 5 ? 'five' : id }));
    const writer = table.writer({ ...BY_ID, maxRows: 3 });
    await refused(pipeline(rows, writer), 'DELTA_INVALID_VALUE', 'Row 5, column n');
    expect(writer.committed).toEqual({ version: 1, items: 3, offsets: new Map([['source', 2n]]) });
    expect(await columnOf(table, 'id')).toEqual([0, 1, 2]);
  });

  test('a circular row is a bad row', async () => {
    const { table } = await newTable(COUNTERS);
    const row: any = { id: 1 };
    row.n = [row, row];
    await refused(pipe(table, [row]), 'DELTA_INVALID_VALUE', 'column n');
  });

  test('a commit that the timer began fails an idle stream', async () => {
    const { table, store } = await newTable(COUNTERS);
    store.fail(COMMIT, { error: denied() });
    const writer = table.writer({ maxDelayMs: 0 });
    writer.write({ id: 1 });
    await refused(finished(writer), 'DELTA_STORAGE_DENIED');
    await refused(writer.flush(), 'DELTA_STORAGE_DENIED');
  });

  test.each(['toRows', 'appId', 'offset', 'onCommit'])('what %s throws fails the pipeline', async (name) => {
    const { table } = await newTable(COUNTERS);
    const throwing = (thrown: unknown) => {
      const callback = () => {
        throw thrown;
      };
      return errorOf(pipe(table, counters([1, 2]), { ...BY_ID, appId: `${thrown}`, maxRows: 1, [name]: callback }));
    };
    const mine = new Error('mine');
    expect(await throwing(mine)).toBe(mine);
    expect((await throwing(undefined)).message).toMatch('threw undefined');
    expect(await versionOf(table)).toBe(name === 'onCommit' ? 2 : 0);
  });

  test('a failing source lets the commit under way end, and drops the open batch', async () => {
    const { table, store } = await newTable(COUNTERS);
    const commit = store.pause(COMMIT);
    const source = new Readable({ objectMode: true, read() {} });
    const writer = table.writer({ maxRows: 2 });
    const failure = errorOf(pipeline(source, writer));
    const closed = new Promise((resolve) => writer.once('close', resolve));
    for (const row of counters([1, 2, 3])) source.push(row);
    await commit.reached;
    source.destroy(new Error('source'));
    await setImmediate();
    commit.resume();
    expect((await failure).message).toBe('source');
    await closed;
    expect(writer.committed.items).toBe(2);
    expect(await columnOf(table, 'id')).toEqual([1, 2]);
  });

  test('a commit that fails after destroy is still reported', async () => {
    const { table, store } = await newTable(COUNTERS);
    const writer = table.writer({ maxRows: 1 });
    store.intercept(COMMIT, async () => {
      writer.destroy();
      throw denied();
    });
    writer.write({ id: 1 });
    expect((await once(writer, 'error'))[0].code).toBe('DELTA_STORAGE_DENIED');
  });

  test('flush rejects if destroy drops its items', async () => {
    const { table } = await newTable(COUNTERS);
    const writer = table.writer();
    writer.write({ id: 1 });
    const flushing = writer.flush();
    writer.destroy();
    await refused(flushing, 'DELTA_CLOSED');
    expect(await versionOf(table)).toBe(0);
  });

  test('a signal stops an idle writer, and one whose signal has aborted', async () => {
    const { table } = await newTable(COUNTERS);
    const stop = new AbortController();
    const writer = table.writer({ signal: stop.signal });
    writer.write({ id: 1 });
    stop.abort();
    await refused(finished(writer), 'DELTA_ABORTED');
    await refused(pipe(table, counters([1]), { signal: stop.signal }), 'DELTA_ABORTED');
    expect(await versionOf(table)).toBe(0);
  });

  test('an abort that leaves a commit in doubt says so', async () => {
    const { table, store } = await newTable(COUNTERS);
    const stop = new AbortController();
    const commit = store.landLate(COMMIT);
    const source = new Readable({ objectMode: true, read() {} });
    const writer = table.writer({ signal: stop.signal });
    const piping = errorOf(pipeline(source, writer));
    writer.write({ id: 1 });
    const flushing = errorOf(writer.flush());
    store.intercept(COMMIT, async (request) => {
      stop.abort();
      throw transientFault(request);
    });
    await commit.reached;
    expect([(await piping).code, (await flushing).code]).toEqual(Array(2).fill('DELTA_COMMIT_OUTCOME_UNKNOWN'));
  });

  test('a callback that waits for its own writer is an error, not a deadlock', async () => {
    const { table } = await newTable(COUNTERS);
    const writer = table.writer({ onCommit: () => writer.flush() });
    await refused(pipeline(counters([1]), writer), 'DELTA_INVALID_ARGUMENT', 'cannot wait');
    const onInvalidRow = () => table.append([]);
    await refused(pipe(table, [{ id: 'bad' }], { onInvalidRow }), 'DELTA_INVALID_ARGUMENT', 'cannot wait');
  });

  test('closing the table fails a writer that holds rows', async () => {
    const { table } = await newTable(COUNTERS);
    const writer = table.writer();
    writer.write({ id: 1 });
    await table.close();
    await refused(finished(writer.end()), 'DELTA_CLOSED');
  });

  test('mistaken options are refused at once', async () => {
    const { table, open } = await newTable(COUNTERS);
    const mistakes: any[] = [
      [{ appId: 'a' }, 'go together'],
      [{ offset: () => 1 }, 'go together'],
      [{ on: undefined }, 'Leave it out to append'],
      [{ latestBy: ['n'] }, 'needs on'],
      [{ maxRows: 0 }, 'from 1 up'],
      [{ idempotencyKey: 'k' }, 'no option'],
    ];
    for (const [options, message] of mistakes) expect(() => table.writer(options)).toThrow(message);
    const pinned = await staleHandle(open);
    expect(() => pinned.writer()).toThrow('without version');
  });
});
