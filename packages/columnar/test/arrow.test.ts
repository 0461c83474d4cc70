import { createRequire } from 'node:module';
import { batchByteLength, batchToArrow, batchToRows, OMITTED, sliceBatch } from '@deltawright/columnar';
import { formatType, parseSchema } from '@deltawright/schema';
import * as arrow from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { ACCEPTED } from '../../schema/test/type-table.ts';
import { batchesOf, rowsOf, sift } from './sources.ts';

const vector = (values: unknown[], type: arrow.DataType) => arrow.vectorFromArray(values, type);
const table = (c: arrow.Vector) => new arrow.Table({ c });
const raw = (props: any) => new arrow.Vector([arrow.makeData(props)]);
const item = (type: arrow.DataType, name = 'item') => new arrow.Field(name, type, true);
const mismatch = (text: string) => ({ code: 'DELTA_SCHEMA_MISMATCH', message: expect.stringContaining(text) });

/** Each row's value, or `'refused'`. */
async function convert(c: arrow.Vector, type: string) {
  const refused: number[] = [];
  const batches = await batchesOf(table(c), { c: type }, { onInvalidRow: (_, { row }) => void refused.push(row!) });
  const values = batches.flatMap((batch) => batchToRows(batch, { timestamps: 'string' })).map((row) => row.c);
  for (const row of refused) values.splice(row, 0, 'refused');
  return values;
}

describe('to Arrow and back', () => {
  test.each(ACCEPTED)('%s holding %o, through IPC and slices', async (c, input, returned) => {
    const source = Array.from({ length: 30 }, (_, row) => ({ c: row % 3 ? input : null }));
    const expected = source.map((_, row) => ({ c: row % 3 ? returned : null }));
    const [batch] = await batchesOf(source, { c });
    const recordBatch = await batchToArrow(sliceBatch(batch, 1, 29), parseSchema({ c }).fields);
    expect(await rowsOf(recordBatch, { c })).toEqual(expected.slice(1, 29));
    const copy = arrow.tableFromIPC(arrow.tableToIPC(new arrow.Table(recordBatch)));
    expect(await rowsOf(copy.slice(10, 25).slice(1), { c })).toEqual(expected.slice(12, 26));
  });

  test('apache-arrow reads the types and values that we give it', async () => {
    const schema = {
      id: 'long not null',
      d: 'decimal(9,2)',
      at: 'timestamp',
      l: 'array<boolean>',
      s: 'struct<t: string>',
    };
    const [batch] = await batchesOf([{ id: 1, d: 12.5, at: new Date(5), l: [true, null], s: { t: 'é' } }], schema);
    const result = await batchToArrow(batch, parseSchema(schema).fields);
    expect(result.schema.fields.map(({ type, nullable }) => `${type} ${nullable}`)).toEqual([
      'Int64 false',
      'Decimal[9e+2] true',
      'Timestamp<MICROSECOND, UTC> true',
      'List<Bool> true',
      'Struct<{t:Utf8}> true',
    ]);
    const { id, d, at, l, s } = result.get(0)!;
    expect([id, String(d), at, [...l], s.t]).toEqual([1n, '1250', 5, [true, null], 'é']);
  });
});

describe('Arrow’s other layouts', () => {
  const texts = ['', null, 'short', 'é'.repeat(20), 'short', 'more than twelve bytes'];

  test.each([
    new arrow.Utf8(),
    new arrow.LargeUtf8(),
    new arrow.Utf8View(),
    new arrow.Dictionary(new arrow.Utf8(), new arrow.Int8()),
    new arrow.Dictionary(new arrow.LargeUtf8(), new arrow.Uint32()),
  ])('%s', async (type) => {
    expect(await convert(vector(texts, type), 'string')).toEqual(texts);
    expect(await convert(vector(texts, type).slice(3), 'string')).toEqual(texts.slice(3));
  });

  test.each([new arrow.LargeBinary(), new arrow.BinaryView(), new arrow.FixedSizeBinary(2)])('%s', async (type) => {
    const values = [Uint8Array.of(1, 2), null, Uint8Array.of(255, 0)];
    expect(await convert(vector(values, type).slice(1), 'binary')).toEqual(values.slice(1));
  });

  test('numbers of other widths convert where they fit', async () => {
    const longs = vector([5n, null, 2n ** 31n, 2n ** 53n + 1n], new arrow.Int64());
    expect(await convert(longs, 'int')).toEqual([5, null, 'refused', 'refused']);
    expect(await convert(longs, 'double')).toEqual([5, null, 2 ** 31, 'refused']);
    expect(await convert(vector([127, 128], new arrow.Uint8()), 'byte')).toEqual([127, 'refused']);
    expect(await convert(vector([1n, 2n ** 63n], new arrow.Uint64()), 'long')).toEqual([1n, 'refused']);
    expect(await convert(vector([-3, 0.5], new arrow.Float64()), 'long')).toEqual([-3n, 'refused']);
    const halves = raw({ type: new arrow.Float16(), data: Uint16Array.of(0xbe00, 1, 0x7c00) });
    expect(await convert(halves, 'float')).toEqual([-1.5, 2 ** -24, Infinity]);
  });

  test('decimals are rescaled exactly, and held to the precision', async () => {
    const data = new Uint32Array(BigInt64Array.of(-150n, -1n, 155n, 0n, 100_000n, 0n, 0n, 1n).buffer);
    const decimals = raw({ type: new arrow.Decimal(2, 5), data, length: 4 });
    expect(await convert(decimals, 'decimal(9,1)')).toEqual(['-1.5', 'refused', '1000.0', 'refused']);
    expect(await convert(decimals, 'decimal(5,2)')).toEqual(['-1.50', '1.55', 'refused', 'refused']);
    const narrow = raw({ type: new arrow.Decimal(-1, 5, 32), data: Uint32Array.of(-7), length: 1 });
    expect(await convert(narrow, 'decimal(9,1)')).toEqual(['-70.0']);
  });

  test("what lies in a null's slot is ignored, and left as it is", async () => {
    const slots = BigInt64Array.of(-150n, -1n, 2n ** 62n, 2n ** 62n);
    const nulls = { length: 2, nullCount: 1, nullBitmap: Uint8Array.of(1) };
    const decimals = raw({ type: new arrow.Decimal(2, 5), data: new Uint32Array(slots.buffer), ...nulls });
    expect(await convert(decimals, 'decimal(5,2)')).toEqual(['-1.50', null]);
    expect(await convert(decimals, 'decimal(2,2)')).toEqual(['refused', null]);
    const times = raw({ type: new arrow.TimestampSecond(), data: slots.subarray(1, 3), ...nulls });
    expect(await convert(times, 'timestamp')).toEqual(['1969-12-31T23:59:59.000000Z', null]);
    expect(slots[3]).toBe(2n ** 62n);
  });

  test('times of any unit convert exactly or not at all', async () => {
    const times = (type: arrow.DataType, ...values: bigint[]) => raw({ type, data: BigInt64Array.from(values) });
    const last = '1969-12-31T23:59:59';
    expect(await convert(times(new arrow.TimestampSecond(), -1n, 2n ** 62n), 'timestamp')).toEqual([
      `${last}.000000Z`,
      'refused',
    ]);
    expect(await convert(times(new arrow.TimestampMillisecond('UTC'), -1n), 'timestamp')).toEqual([`${last}.999000Z`]);
    const nanos = times(new arrow.TimestampNanosecond(), -1000n, -1n, 0n);
    expect(await convert(nanos.slice(0, 1), 'timestamp_ntz')).toEqual([`${last}.999999`]);
    expect(await convert(nanos.slice(0, 2), 'timestamp_ntz')).toEqual([`${last}.999999`, 'refused']);
    expect(await convert(nanos, 'date')).toEqual(['refused', 'refused', '1970-01-01']);
    expect(await convert(nanos, 'string')).toEqual(['refused', 'refused', 'refused']);
    expect(await convert(times(new arrow.DateMillisecond(), 86_400_000n, 1n), 'date')).toEqual([
      '1970-01-02',
      'refused',
    ]);
  });

  test('text that is not UTF-8 is refused, even where two rows make one character', async () => {
    const split = { data: Uint8Array.of(0x61, 0xc3, 0xa9), valueOffsets: Int32Array.of(0, 1, 2, 3) };
    expect(await convert(raw({ type: new arrow.Utf8(), ...split }), 'string')).toEqual(['a', 'refused', 'refused']);
  });

  test('a dictionary’s bad entry refuses only the rows that use it', async () => {
    const words = vector(['1', 'x', null, '1'], new arrow.Dictionary(new arrow.Utf8(), new arrow.Int32()));
    expect(await convert(words, 'long not null')).toEqual([1n, 'refused', 'refused', 1n]);
    expect(await convert(words.slice(2), 'long')).toEqual([null, 1n]);
  });

  test('lists of each kind, with faults traced to their rows', async () => {
    const lists = [[0, 0], [1, 2], null, [3, 300], [4, null]];
    for (const type of [new arrow.List(item(new arrow.Int32())), new arrow.FixedSizeList(2, item(new arrow.Int32()))]) {
      const values = await convert(vector(lists, type).slice(1), 'array<byte not null>');
      expect(values).toEqual([[1, 2], null, 'refused', 'refused']);
    }
    const child = vector([1, 2, 3], new arrow.Int32()).data[0];
    const large = raw({ type: new arrow.LargeList(item(child.type)), valueOffsets: BigInt64Array.of(1n, 3n), child });
    expect(await convert(large, 'array<long>')).toEqual([[2n, 3n]]);
  });

  test('struct fields match by name, and what lies under a null does not count', async () => {
    const children = [vector([1, 999, null], new arrow.Int32()).data[0]];
    const type = new arrow.Struct([item(new arrow.Int32(), 'A')]);
    const structs = raw({ type, length: 3, children, nullBitmap: Uint8Array.of(0b101) });
    expect(await convert(structs, 'struct<b: date, a: byte not null>')).toEqual([{ b: null, a: 1 }, null, 'refused']);
    expect(await convert(structs, 'struct<a: int, b: int not null>')).toEqual(['refused', null, 'refused']);
    await expect(convert(structs, 'struct<ab: int>')).rejects.toMatchObject(mismatch("unknown field 'A'"));
  });

  test('a map may not repeat a key', async () => {
    const keys = vector(['a', 'b', 'a', 'a'], new arrow.Utf8()).data[0];
    const entry = new arrow.Struct([item(keys.type, 'k'), item(keys.type, 'v')]);
    const child = arrow.makeData({ type: entry, length: 4, children: [keys, keys] });
    const maps = raw({ type: new arrow.Map_(item(entry) as any), valueOffsets: Int32Array.of(0, 2, 4), child });
    const first = new Map(Object.entries({ a: 'a', b: 'b' }));
    expect(await convert(maps, 'map<string, string>')).toEqual([first, 'refused']);
  });
});

describe('Arrow sources', () => {
  const schema = { id: 'int not null', name: 'string' };
  const ids = (...values: number[]) => arrow.tableFromArrays({ ID: Int32Array.from(values) });
  const idsIn = async (source: unknown) => (await rowsOf(source, schema)).map((row) => row.id);

  test('tables, batches, readers, another copy of the library, and a mix with rows', async () => {
    const ipc = arrow.tableToIPC(ids(1).concat(ids(2, 3)));
    const otherCopy = createRequire(import.meta.url)('apache-arrow');
    expect(otherCopy.Table).not.toBe(arrow.Table);
    async function* chunks() {
      yield ipc;
    }
    const readers = [arrow.RecordBatchReader.from(ipc), await arrow.RecordBatchReader.from(chunks())];
    for (const source of [...readers, otherCopy.tableFromIPC(ipc), [{ id: 1 }, ids(2).batches[0], ids(), { id: 3 }]]) {
      expect(await idsIn(source)).toEqual([1, 2, 3]);
    }
  });

  test('what tableFromJSON makes of plain rows', async () => {
    const rows = [{ id: 1, name: 'a', at: new Date(5), tags: [7] }];
    const wide = { ...schema, at: 'timestamp', tags: 'array<int>' };
    expect(await rowsOf(arrow.tableFromJSON(rows), wide)).toEqual(rows);
  });

  test('buffers are shared, a large table is cut, and an absent column is omitted', async () => {
    const id = Int32Array.from({ length: 70_000 }, (_, row) => row);
    const batches = await batchesOf(arrow.tableFromArrays({ id }), schema);
    expect(batches.map((batch) => batch.length)).toEqual([65_536, 4_464]);
    const { values } = batches[1].columns.get('id') as any;
    expect([values.buffer === id.buffer, values[0]]).toEqual([true, 65_536]);
    expect(new Set(batches[1].columns.get('name')!.nulls)).toEqual(new Set([OMITTED]));
  });

  test('large values are cut by bytes', async () => {
    const valueOffsets = Int32Array.from({ length: 41 }, (_, row) => row * 2 ** 20);
    const blobs = raw({ type: new arrow.Binary(), valueOffsets, data: new Uint8Array(40 * 2 ** 20) });
    const batches = await batchesOf(table(blobs), { c: 'binary' });
    expect(batches.map((batch) => batchByteLength(batch) >> 20)).toEqual([20, 20]);
  });

  test('a bad row is reported with its index in the whole source', async () => {
    const source = [{ id: 0 }, ids(1), arrow.tableFromArrays({ id: Float64Array.of(2, 2.5) })];
    expect((await sift(source, schema)).refused).toEqual(['3 id']);
    await expect(rowsOf(source, schema)).rejects.toThrow('Row 3, column id: expected integer, got 2.5.');
    const onInvalidRow = (row: any) => Promise.reject({ ...row });
    await expect(rowsOf(source, schema, { onInvalidRow })).rejects.toEqual({ id: 2.5 });
  });

  test('a fault of a whole column fails the read, even with onInvalidRow', async () => {
    const refuse = (columns: any) => expect(sift(new arrow.Table(columns), schema)).rejects;
    const one = vector([1], new arrow.Int32());
    await refuse({ id: one, nmae: one }).toMatchObject(mismatch('Did you mean name?'));
    await refuse({ id: one, ID: one }).toMatchObject(mismatch('twice'));
    await refuse({ name: vector(['a'], new arrow.Utf8()) }).toMatchObject(mismatch('lacks the column id'));
    await refuse({ id: vector([1n], new arrow.DurationSecond()) }).toMatchObject(mismatch('Duration'));
    await refuse({ id: vector([[1]], new arrow.List(item(one.type))) }).toMatchObject(mismatch('as integer'));
  });

  test('extra columns take the nearest Delta type', async () => {
    const source = new arrow.Table({
      u: vector([255], new arrow.Uint8()),
      n: vector([null], new arrow.Null()),
      j: arrow.vectorFromArray([{ tags: [0.5], at: new Date(0) }]),
    });
    const [batch] = await batchesOf(source, { id: 'int' }, { extraFields: 'infer' });
    const types = [...batch.columns.values()].map(({ type }) => formatType(type));
    expect(types).toEqual(['integer', 'short', 'void', 'struct<tags: array<double>, at: timestamp>']);
    expect(batchToRows(batch)).toEqual([{ id: null, u: 255, n: null, j: { tags: [0.5], at: new Date(0) } }]);
  });
});
