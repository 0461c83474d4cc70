import { setImmediate } from 'node:timers/promises';
import { type Batch, type Column, columnFromValues, decodeRowGroup } from '@deltawright/columnar';
import type { AddFile } from '@deltawright/core';
import { columnRef, TRUE } from '@deltawright/expression';
import { KeyIndex, type RowRead, type WorkerPool } from '@deltawright/files';
import { describe, expect, it, vi } from 'vitest';
import { collect, eagerPool, Fixture, newPool, noise, range, valuesOf } from './support.ts';

vi.mock('@deltawright/columnar', async (original) => {
  const actual = await original<typeof import('@deltawright/columnar')>();
  return { ...actual, decodeRowGroup: vi.fn(actual.decodeRowGroup) };
});

const GROUP = 131_072;
const SPEC = { id: 'long', pad: 'binary', n: 'integer' };

/** Ids in order, and 16 bytes a row that do not compress. */
function sortedRows(length: number): Batch {
  const offsets = Int32Array.from({ length: length + 1 }, (_, i) => i * 16);
  const columns: [string, Column][] = [
    [
      'id',
      { layout: 'fixed', type: { kind: 'long' }, length, values: BigInt64Array.from({ length }, (_, i) => BigInt(i)) },
    ],
    ['pad', { layout: 'bytes', type: { kind: 'binary' }, length, offsets, bytes: noise(16 * length) }],
    [
      'n',
      { layout: 'fixed', type: { kind: 'integer' }, length, values: Int32Array.from({ length }, (_, i) => i % 1000) },
    ],
  ];
  return { length, columns: new Map(columns) };
}

function byIds(table: Fixture, ids: number[]): RowRead {
  const { index } = KeyIndex.build([columnFromValues({ kind: 'long' }, ids.map(BigInt))], { nullSafe: [false] });
  return { predicate: TRUE, keys: { exprs: [columnRef('t', table.snapshot.schema.fields[0])], index } };
}

async function find(table: Fixture, files: AddFile[], read: RowRead) {
  const matches = await table.files.findRows(
    table.snapshot,
    files.map((file) => ({ file })),
    read,
  );
  return matches.map(({ positions, count }) => (positions ? [...positions] : count));
}

async function largeFile(rowCount: number, pool?: WorkerPool) {
  const table = new Fixture(SPEC, { pool });
  const [file] = await table.write(sortedRows(rowCount));
  table.reopen();
  return { table, file };
}

const bytesRead = (table: Fixture) => table.store.requests.reduce((total, { bytes }) => total + bytes, 0);

describe('requests', () => {
  it('are none where the log decides', async () => {
    const table = new Fixture({ id: 'long', day: 'date' }, { partitionBy: ['day'] });
    const [first, second] = await table.write(range(20, (i) => ({ id: BigInt(10 * i), day: i < 10 ? 0 : 400 })));
    const files = [await table.deleteRows(first, [3]), second];
    table.reopen();
    expect(await find(table, files, { predicate: table.where('year(day) = 1970') })).toEqual([9]);
    expect(await find(table, files, { predicate: table.where('year(day) = 1971') })).toEqual([10]);
    expect(await find(table, files, { predicate: table.where('id > 1000') })).toEqual([]);
    expect(await find(table, files, byIds(table, []))).toEqual([]);
    expect(await find(table, files, byIds(table, [-5, 95, 500]))).toEqual([]);
    expect(await find(table, [second], { ...byIds(table, []), also: TRUE })).toEqual([range(10, (i) => i)]);
    const days = await collect(table.files.readRows(table.snapshot, [{ file: second }], ['day']));
    expect(valuesOf([days[0].batch], 'day')).toEqual(range(10, () => 400));
    expect(table.store.requests).toEqual([]);
  });

  it("are only the footer's where the log's statistics say that every row matches", async () => {
    const { table, file } = await largeFile(200_000);
    expect(await find(table, [file], { predicate: table.where('id >= 0') })).toEqual([200_000]);
    expect(table.store.requests).toMatchObject([{ range: { end: file.size } }]);
  });

  it('are one for a small file, whatever is then read from it', async () => {
    const table = new Fixture(SPEC);
    const file = await table.put([[{ id: 1n, n: 1 }], [{ id: 2n, n: 2 }]]);
    expect(await find(table, [file], byIds(table, [1, 2]))).toEqual([[0, 1]]);
    await collect(table.files.readRows(table.snapshot, [{ file }], ['n', 'pad']));
    expect(table.store.requests).toMatchObject([{ method: 'get', range: undefined }]);
  });

  it("are a large file's footer, and the key column of the row groups that can hold a key", async () => {
    const { table, file } = await largeFile(3 * GROUP);
    expect(await find(table, [file], byIds(table, [7, 2 * GROUP + 7]))).toEqual([[7, 2 * GROUP + 7]]);
    expect(table.store.requests.map(({ range }) => range?.end === file.size)).toEqual([true, false, false]);
    expect(bytesRead(table)).toBeLessThan(file.size / 6);
  });

  it('join neighbouring columns, and neighbouring small row groups', async () => {
    const { table, file } = await largeFile(2 * GROUP);
    await collect(table.files.readRows(table.snapshot, [{ file, positions: Uint32Array.of(5) }], Object.keys(SPEC)));
    expect(table.store.requests.length).toBe(2);

    const pad = noise(100 * 30_000);
    const many = await table.put(
      range(100, (i) => [{ id: BigInt(i), pad: pad.subarray(i * 30_000, (i + 1) * 30_000) }]),
    );
    table.reopen();
    expect(
      await find(
        table,
        [many],
        byIds(
          table,
          range(100, (i) => i),
        ),
      ),
    ).toEqual([range(100, (i) => i)]);
    expect(table.store.requests.length).toBe(3);
  });

  it('fetch the rest of a footer that is larger than was guessed', async () => {
    const table = new Fixture(
      Object.fromEntries(range(100, (i) => [i === 0 ? 'pad' : `c${i}`, i === 0 ? 'binary' : 'integer'])),
    );
    const file = await table.put(range(60, (i) => [{ pad: noise(40_000), c1: i }]));
    expect(await table.files.rowCount(file)).toBe(60);
    const [last, rest] = table.store.requests.map(({ range }) => range!);
    expect([last.end, rest.end, table.store.requests.length]).toEqual([file.size, last.start, 2]);
  });

  it('fetch a vector beside the data, not before it', async () => {
    const { table, file: whole } = await largeFile(GROUP);
    const file = await table.deleteRows(whole, [7]);
    table.reopen();
    const vector = table.store.pause({ path: '.bin' });
    const found = find(table, [file], byIds(table, [7, 8]));
    await vector.reached;
    await setImmediate();
    expect(table.store.matching({ path: '.parquet' }).length).toBe(2);
    vector.resume();
    expect(await found).toEqual([[8]]);
  });

  it('and decoding are not repeated in a run of small changes, which starts no worker', async () => {
    const pool = newPool();
    const { table: written, file } = await largeFile(200_000);
    const table = Object.assign(written, { pool });
    table.reopen();
    let files = [file];
    const deleted: number[] = [];
    for (let round = 0; round < 5; round++) {
      const ids = [round, 150_000 + round];
      expect(await find(table, files, byIds(table, [...ids, ...deleted]))).toEqual([
        ids,
        ...range(round, () => [0, 1]),
      ]);
      const old = await collect(
        table.files.readRows(table.snapshot, [{ file, positions: Uint32Array.from(ids) }], ['n']),
      );
      expect(
        valuesOf(
          old.map(({ batch }) => batch),
          'n',
        ),
      ).toEqual([round, round]);
      if (round > 0)
        expect([table.store.matching({ method: 'get' }), vi.mocked(decodeRowGroup).mock.calls]).toEqual([[], []]);
      else expect(decodeRowGroup).toHaveBeenCalled();
      table.store.requests.length = 0;
      vi.mocked(decodeRowGroup).mockClear();
      deleted.push(...ids);
      const added = await table.write(ids.map((id) => ({ id: BigInt(id) })));
      files = [
        await table.deleteRows(
          file,
          deleted.toSorted((a, b) => a - b),
        ),
        ...files.slice(1),
        ...added,
      ];
    }
    expect(pool.workerCount).toBe(0);
  });

  it('are bounded in number, run in parallel, and come in the same order every time', async () => {
    const orders: string[][] = [];
    for (let run = 0; run < 2; run++) {
      const table = new Fixture({ id: 'long', p: 'integer' }, { partitionBy: ['p'] });
      const files = await table.write(range(600, (i) => ({ id: BigInt(i), p: i % 200 })));
      orders.push(table.store.requests.map(({ path }) => path));
      table.reopen();
      let open = 0;
      let most = 0;
      const count = async (_: unknown, send: () => Promise<unknown>) => {
        most = Math.max(most, ++open);
        await setImmediate();
        return send().finally(() => open--);
      };
      table.store.intercept({}, count, { times: Infinity });
      expect((await find(table, files, byIds(table, [300]))).length).toBe(1);
      expect(most).toSatisfy((value: number) => value >= 16 && value <= 48);
      orders[run].push(...table.store.requests.map(({ path }) => path));
    }
    expect(orders[1]).toEqual(orders[0]);
  });

  it('end when the consumer leaves', async () => {
    const table = new Fixture({ id: 'long', p: 'integer' }, { partitionBy: ['p'] });
    const files = await table.write(range(300, (i) => ({ id: BigInt(i), p: i })));
    for await (const _ of table.reopen().readRows(
      table.snapshot,
      files.map((file) => ({ file })),
      ['id'],
    ))
      break;
    await setImmediate();
    expect(table.store.requests.length).toBeLessThan(100);
  });
});

describe.each([
  ['inline', undefined],
  ['on workers', eagerPool()],
])('a table too large to keep at first sight, %s', (_, pool) => {
  it('is filtered as it is decoded, and kept once it is read again', async () => {
    const { table, file: whole } = await largeFile(2 * GROUP, pool);
    const file = await table.deleteRows(whole, [5, GROUP + 5]);
    // Each name stands for another file of the same content.
    const bytes = await table.memory.get(file.path);
    const files = range(8, (i) => ({ ...file, path: `${i}.parquet` }));
    for (const { path } of files) await table.memory.put(path, bytes);
    const candidates = files.map((file) => ({ file }));

    const read = { ...byIds(table, [4, 5, GROUP + 5, GROUP + 6]), also: table.where('id = 9') };
    const counts: number[] = [];
    table.reopen();
    for (let pass = 0; pass < 3; pass++) {
      const matches = await table.files.findRows(table.snapshot, candidates, read);
      expect(matches.map(({ positions, keyIds }) => [[...positions!], [...keyIds!]])).toEqual(
        files.map(() => [
          [4, 9, GROUP + 6],
          [0, -1, 3],
        ]),
      );
      counts.push(table.store.requests.splice(0).filter(({ path }) => path.endsWith('.parquet')).length);
    }
    expect(counts).toEqual([8 * 3, 8 * 2, 0]);

    const picked = files.map((file) => ({ file, positions: Uint32Array.of(5, GROUP + 1) }));
    const batches = (await collect(table.reopen().readRows(table.snapshot, picked, ['id', 'n']))).map(
      ({ batch }) => batch,
    );
    expect(valuesOf(batches, 'n')).toEqual(files.flatMap(() => [5, 73]));
    const options = { predicate: table.where('n = 5 and id < 1500'), columns: ['id'] };
    expect(valuesOf(await collect(table.reopen().scan(table.snapshot, candidates, options)), 'id')).toEqual(
      files.map(() => 1005n),
    );
    await expect(
      table.reopen().findRows(table.snapshot, candidates, { predicate: table.where('1 % n = 0') }),
    ).rejects.toMatchObject({
      code: 'DELTA_EVALUATION_FAILED',
    });
  });
});

describe('vectors and discarding', () => {
  it('writes many vectors as one file, and reads each back', async () => {
    const table = new Fixture({ id: 'long' });
    const [file] = await table.write(range(5, (i) => ({ id: BigInt(i) })));
    const { path, vectors } = await table.reopen().writeVectors([Uint32Array.of(1), Uint32Array.of(0, 4)]);
    expect(table.store.requests).toMatchObject([{ method: 'put', path }]);
    const live = vectors.map((deletionVector) => table.reopen().livePositions({ ...file, deletionVector }));
    expect((await Promise.all(live)).map((positions) => [...positions])).toEqual([
      [0, 2, 3, 4],
      [1, 2, 3],
    ]);
  });

  it('deletes by logged path, and never fails', async () => {
    const table = new Fixture({ id: 'long', p: 'string' }, { partitionBy: ['p'] });
    const [{ path }] = await table.write([{ p: 'a:b' }]);
    table.store.fail({ method: 'delete' });
    await table.files.discard([path]);
    expect((await table.objects()).length).toBe(1);
    await table.files.discard([path]);
    expect(await table.objects()).toEqual([]);
  });
});
