import { setImmediate } from 'node:timers/promises';
import {
  type Batch,
  type Column,
  columnFromValues,
  OMITTED,
  parseFooter,
  readParquetFile,
} from '@deltawright/columnar';
import { physicalRowCount, Snapshot } from '@deltawright/core';
import { TRUE } from '@deltawright/expression';
import type { WrittenFile } from '@deltawright/files';
import { formatType, InvalidValueError } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  anyType,
  collect,
  eagerPool,
  Fixture,
  fewValuesOf,
  newPool,
  noise,
  range,
  rowsOf,
  SEED,
  valuesOf,
} from './support.ts';

const MB = 2 ** 20;
const BLOBS = { id: 'integer', blob: 'binary' };

/** Rows of a kilobyte that does not compress. */
function blobs(firstId: number, length: number): Batch {
  const id = columnFromValues(
    { kind: 'integer' },
    range(length, (i) => firstId + i),
  );
  const offsets = Int32Array.from({ length: length + 1 }, (_, i) => i * 1024);
  const blob: Column = { layout: 'bytes', type: { kind: 'binary' }, length, offsets, bytes: noise(length * 1024) };
  return {
    length,
    columns: new Map([
      ['id', id],
      ['blob', blob],
    ]),
  };
}

async function settle() {
  for (let i = 0; i < 20; i++) await setImmediate();
}

describe.each([
  ['inline', undefined],
  ['on workers', eagerPool()],
])('a writer, %s', (_, pool) => {
  it('joins the columns of a row group that was encoded in shares', async () => {
    const schema = {
      none: 'byte',
      a: 'string',
      s: 'struct<x: long, y: array<integer>>',
      b: 'string',
      n: 'integer',
      c: 'string',
      last: 'byte',
    };
    const table = new Fixture(schema, { pool });
    // Only other engines make void columns.
    const { protocol, metadata } = table.snapshot;
    const metaData = { ...metadata, schemaString: metadata.schemaString.replaceAll('"byte"', '"void"') };
    Object.assign(table, { snapshot: Snapshot.fromActions(0, [{ protocol }, { metaData }]) });
    const rows = range(2_400, (i) => {
      const text = (letter: string) => `${letter}${i}`.padEnd(1_000, '.');
      return {
        none: null,
        a: text('a'),
        s: [BigInt(i), [i, null]],
        b: text('b'),
        n: i % 7 ? i : null,
        c: text('c'),
        last: null,
      };
    });
    const writer = table.files.writer(table.snapshot);
    for (const part of [rows.slice(0, 1_000), rows.slice(1_000)]) await writer.write(table.batch(part));
    const [{ file }] = await writer.finish();
    expect(await table.stored(file)).toEqual(rows);
    expect(JSON.parse(file.stats!)).toMatchObject({
      numRecords: 2_400,
      maxValues: { s: { x: 2_399 }, n: 2_399 },
      minValues: { b: expect.stringMatching(/^b0\./), c: expect.stringMatching(/^c0\./) },
      nullCount: { a: 0, n: 343 },
    });
  });

  it('stores every row once, in order within its partition, with its tag', async () => {
    const cases = anyType.chain((type) => {
      const row = fc.record({
        p: fc.constantFrom(null, 'a', 'A/A', 'a:b', '%20', 'é'),
        q: fc.constantFrom(null, 1, 2),
        v: fewValuesOf(type),
      });
      return fc.record({
        type: fc.constant(type),
        batches: fc.array(fc.array(row, { maxLength: 25 }), { maxLength: 4 }),
        partitionBy: fc.constantFrom<string[]>([], ['p'], ['q', 'p']),
        targetFileSize: fc.constantFrom(undefined, 1, 150),
      });
    });
    const property = fc.asyncProperty(cases, async ({ type, batches, partitionBy, targetFileSize }) => {
      const table = new Fixture({ p: 'string', q: 'integer', v: formatType(type) }, { partitionBy, pool });
      const announced: WrittenFile[] = [];
      const writer = table.files.writer(table.snapshot, { targetFileSize, onFile: (file) => announced.push(file) });
      let count = 0;
      // Not awaited: calls take effect in their order regardless.
      for (const rows of batches)
        void writer.write(
          table.batch(rows),
          Int32Array.from(rows, () => count++),
        );
      const written = await writer.finish();

      const all = batches.flat();
      const partitionOf = (tag: number) => JSON.stringify(partitionBy.map((name) => all[tag][name as 'p']));
      const order = [...new Set(all.map((_, tag) => partitionOf(tag)))];
      const tags = range(all.length, (tag) => tag).sort(
        (a, b) => order.indexOf(partitionOf(a)) - order.indexOf(partitionOf(b)),
      );
      expect(written.flatMap((each) => [...each.tags!])).toEqual(tags);
      for (const { file, rowCount, tags } of written) {
        const expected = Array.from(tags!, (tag) => ({ ...all[tag] }));
        expect(await table.stored(file)).toEqual(expected);
        const warm = await collect(
          table.files.scan(table.snapshot, [{ file }], { predicate: TRUE, columns: ['p', 'q', 'v'] }),
        );
        expect(warm.flatMap(rowsOf)).toEqual(expected);
        expect([rowCount, physicalRowCount(file)]).toEqual([expected.length, expected.length]);
      }
      expect(new Set(announced)).toEqual(new Set(written));
      expect(table.store.requests.map(({ method }) => method)).toEqual(written.map(() => 'put'));
    });
    await fc.assert(property, { seed: SEED, numRuns: 80 });
  });

  it("leaves the caller's buffers whole, and does not depend on them afterwards", async () => {
    const table = new Fixture(BLOBS, { pool });
    const batch = blobs(0, 100);
    const expected = rowsOf(batch);
    const [file] = await table.write(batch);
    expect(rowsOf(batch)).toEqual(expected);
    (batch.columns.get('id') as any).values.fill(-1);
    const read = await collect(table.files.readRows(table.snapshot, [{ file }], ['id']));
    expect(valuesOf([read[0].batch], 'id')).toEqual(range(100, (i) => i));
  });

  it('rejects with the first failure of a put, and abort removes the rest', async () => {
    const table = new Fixture({ p: 'integer', n: 'integer' }, { partitionBy: ['p'], pool });
    const error = new Error('disk full');
    table.store.fail({ method: 'put', path: 'p=20/' }, { error });
    const writer = table.files.writer(table.snapshot);
    await writer.write(table.batch(range(100, (p) => ({ p, n: p }))));
    await expect(writer.finish()).rejects.toBe(error);
    await expect(writer.write(table.batch([{ p: 1 }]))).rejects.toBe(error);
    expect((await table.objects()).length).toBeGreaterThan(0);
    await writer.abort();
    expect(await table.objects()).toEqual([]);
  });

  it('streams a large file, and stops the stream when aborted', async () => {
    const table = new Fixture(BLOBS, { pool });
    const controller = new AbortController();
    const writer = table.files.writer(table.snapshot, { signal: controller.signal });
    await writer.write(blobs(0, 30_000));
    await expect.poll(() => table.store.requests[0]?.bytes, { timeout: 30_000 }).toBeGreaterThan(16 * MB);
    controller.abort();
    await expect(writer.finish()).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    await writer.abort();
    expect(await table.objects()).toEqual([]);
  });
});

describe('a writer', () => {
  it('names and describes a file as the log needs', async () => {
    const table = new Fixture({ p: 'string', n: 'long' }, { partitionBy: ['p'] });
    const writer = table.files.writer(table.snapshot, { dataChange: false });
    await writer.write(table.batch([{ p: 'a:b', n: 9007199254740993n }]));
    const [{ file, tags }] = await writer.finish();
    const name = 'part-00000000-0000-4000-8000-000000000001.snappy.parquet';
    const bytes = await table.memory.get(`p=a%3Ab/${name}`);
    expect(file).toEqual({
      path: `p=a%253Ab/${name}`,
      partitionValues: { p: 'a:b' },
      size: bytes.length,
      modificationTime: table.runtime.now(),
      dataChange: false,
      stats: expect.stringContaining('"maxValues":{"n":9007199254740993}'),
    });
    expect(tags).toBeUndefined();
    expect(valuesOf([...readParquetFile(bytes, name, table.snapshot.schema.fields)], 'p')).toEqual([null]);
  });

  it('makes no file, and no request, for no rows', async () => {
    const table = new Fixture({ n: 'long' });
    expect(await table.write([])).toEqual([]);
    await table.files.writer(table.snapshot).abort();
    expect(table.store.requests).toEqual([]);
  });

  it('gives untagged rows among tagged ones -1', async () => {
    const table = new Fixture({ n: 'integer' });
    const writer = table.files.writer(table.snapshot);
    await writer.write(table.batch([{ n: 1 }]));
    await writer.write(table.batch([{ n: 2 }]), Int32Array.of(7));
    expect([...(await writer.finish())[0].tags!]).toEqual([-1, 7]);
  });

  it.each([
    ['a null', (column: Column) => ({ ...column, nulls: Uint8Array.of(1) })],
    ['an omitted value', (column: Column) => ({ ...column, nulls: Uint8Array.of(OMITTED) })],
    ['a missing column', () => undefined],
  ])('refuses %s where NOT NULL holds, in data and partition columns', async (_, spoil) => {
    for (const name of ['p', 'n']) {
      const table = new Fixture({ p: 'integer not null', n: 'integer not null' }, { partitionBy: ['p'] });
      const columns = new Map(table.batch([{ p: 1, n: 1 }]).columns);
      const spoiled = spoil(columns.get(name)!);
      if (spoiled) columns.set(name, spoiled);
      else columns.delete(name);
      const failure = await table.write({ length: 1, columns }).catch((error) => error);
      expect(failure).toBeInstanceOf(InvalidValueError);
      expect(failure.column).toBe(name);
    }
  });

  it('reads an omitted value back from its cache as a plain null', async () => {
    const table = new Fixture({ n: 'integer' });
    const column = { ...columnFromValues({ kind: 'integer' }, [1]), nulls: Uint8Array.of(OMITTED) };
    const [file] = await table.write({ length: 1, columns: new Map([['n', column]]) });
    const [{ batch }] = await collect(table.files.readRows(table.snapshot, [{ file }], ['n']));
    expect([...batch.columns.get('n')!.nulls!]).toEqual([1]);
  });

  it("refuses the partition value '', which would be read as null", async () => {
    const table = new Fixture({ p: 'string', n: 'integer' }, { partitionBy: ['p'] });
    await expect(table.write([{ p: null }, { p: '' }])).rejects.toMatchObject({
      code: 'DELTA_INVALID_VALUE',
      column: 'p',
    });
  });

  it('fills row groups to 131,072 rows across batches', async () => {
    const table = new Fixture({ n: 'integer' });
    const writer = table.files.writer(table.snapshot);
    for (let i = 0; i < 3; i++) await writer.write(table.batch(range(100_000, (n) => ({ n }))));
    const [{ file }] = await writer.finish();
    const footer = parseFooter(await table.memory.get(file.path), file.path);
    expect(footer.rowGroups.map(({ rowCount }) => rowCount)).toEqual([131_072, 131_072, 37_856]);
  });

  it("rolls files at the table's target size", async () => {
    const table = new Fixture(BLOBS, { properties: { 'delta.targetFileSize': MB } });
    const files = await table.write(blobs(0, 5000));
    expect(files.length).toBeGreaterThan(2);
    for (const { size } of files.slice(0, -1))
      expect(size / MB).toSatisfy((ratio: number) => ratio >= 1 && ratio < 1.3);
    const ids = (await Promise.all(files.map((file) => table.stored(file)))).flat().map(({ id }) => id);
    expect(ids).toEqual(range(5000, (i) => i));
  });

  it('holds the caller back while the store takes nothing', async () => {
    const table = new Fixture(BLOBS);
    let open!: () => void;
    const opened = new Promise<void>((resolve) => (open = resolve));
    const put = table.memory.put.bind(table.memory);
    table.memory.put = async (...args) => opened.then(() => put(...args));
    const writer = table.files.writer(table.snapshot);
    const batch = blobs(0, 1024);
    let accepted = 0;
    const writing = (async () => {
      for (; accepted < 110; accepted++) await writer.write(batch);
      return writer.finish();
    })();
    await settle();
    expect(accepted).toBeLessThan(100);
    open();
    const [{ file, rowCount }] = await writing;
    expect(rowCount).toBe(110 * 1024);
    expect((await table.memory.get(file.path)).length).toBe(file.size);
  });

  it('fails a waiting write when its stream fails', async () => {
    const table = new Fixture(BLOBS);
    const error = new Error('connection reset');
    table.memory.put = () => settle().then(() => Promise.reject(error));
    const writer = table.files.writer(table.snapshot);
    const batch = blobs(0, 1024);
    const writeForEver = async () => {
      for (;;) await writer.write(batch);
    };
    await expect(writeForEver()).rejects.toBe(error);
    await writer.abort();
  });

  it('ends files early rather than hold 1,000 partitions of a large write', async () => {
    const table = new Fixture({ ...BLOBS, p: 'integer' }, { partitionBy: ['p'] });
    let uploadedRows = 0;
    table.memory.put = async () => {};
    const writer = table.files.writer(table.snapshot, { onFile: ({ rowCount }) => (uploadedRows += rowCount) });
    const { length, columns } = blobs(0, 32_000);
    const p = columnFromValues(
      { kind: 'integer' },
      range(length, (i) => i % 1000),
    );
    for (let round = 1; round <= 11; round++) {
      await writer.write({ length, columns: new Map([...columns, ['p', p]]) });
      // What the partitions hold, and what waits to be split.
      expect((round * length - uploadedRows) * 1024).toBeLessThan((256 + 48) * MB);
    }
    const written = await writer.finish();
    expect(written.reduce((total, { rowCount }) => total + rowCount, 0)).toBe(11 * length);
    expect(written.length).toBeLessThan(2000);
  });

  it('fails if onFile throws, and abort removes even finished files', async () => {
    const table = new Fixture({ n: 'integer' });
    const error = new Error('listener');
    const onFile = () => {
      throw error;
    };
    const writer = table.files.writer(table.snapshot, { onFile });
    await writer.write(table.batch([{ n: 1 }]));
    await expect(writer.finish()).rejects.toBe(error);
    await writer.abort();
    expect(await table.objects()).toEqual([]);
  });

  it('starts workers for a large write only, and writes the same bytes as without them', async () => {
    const pool = newPool();
    const [inline, pooled] = [new Fixture(BLOBS), new Fixture(BLOBS, { pool })];
    await new Fixture(BLOBS, { pool }).write(blobs(0, 1000));
    expect(pool.workerCount).toBe(0);
    const batch = blobs(0, 26_000);
    const [[expected], [file]] = [await inline.write(batch), await pooled.write(batch)];
    expect(pool.workerCount).toBeGreaterThan(0);
    expect(file).toEqual(expected);
    expect(Buffer.compare(await pooled.memory.get(file.path), await inline.memory.get(file.path))).toBe(0);
  });
});
