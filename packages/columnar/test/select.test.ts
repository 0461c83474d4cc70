import {
  batchByteLength,
  type Column,
  checkColumnSize,
  columnFromValues,
  columnValues,
  concatBatches,
  concatColumns,
  constantColumn,
  NULL,
  OMITTED,
  patchColumn,
  projectBatch,
  rowsWhere,
  type StructColumn,
  sliceBatch,
  sliceColumn,
  structField,
  takeBatch,
  takeColumn,
} from '@deltawright/columnar';
import { parseSchema, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';

const typeOf = (text: string) => parseSchema({ c: text }).fields[0].type;
const text = fc.oneof(fc.string({ unit: 'grapheme' }), fc.string({ minLength: 50, maxLength: 60 }));
const list = (items: fc.Arbitrary<Value>) => fc.array(items, { maxLength: 3 });

test.each<[string, fc.Arbitrary<Value>]>([
  ['boolean', fc.boolean()],
  ['short', fc.integer({ min: -32768, max: 32767 })],
  ['float', fc.float()],
  ['double', fc.double()],
  ['long', fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n)],
  ['decimal(38,2)', fc.oneof(fc.bigInt(-9n, 9n), fc.bigInt(1n - 10n ** 38n, 10n ** 38n - 1n))],
  ['string', text],
  ['binary', fc.uint8Array()],
  ['array<array<string>>', list(fc.option(list(fc.option(text))))],
  ['map<int, string>', list(fc.tuple(fc.integer(), fc.option(text)))],
  ['struct<a: int, b: array<string>>', fc.tuple(fc.option(fc.integer()), fc.option(list(text)))],
])('a column of %s behaves as an array of its values', (name, value) => {
  const type = typeOf(name);
  const lists = fc.array(fc.option(value), { minLength: 1 });
  const property = fc.property(lists, lists, fc.array(fc.nat()), (first, second, numbers) => {
    const all = [...first, ...second];
    const joined = concatColumns([columnFromValues(type, first), columnFromValues(type, second)]);
    expect(columnValues(joined)).toEqual(all);

    const rows = Uint32Array.from(numbers, (number) => number % second.length);
    const tail = sliceColumn(joined, first.length, all.length);
    expect(columnValues(takeColumn(tail, rows))).toEqual(Array.from(rows, (row) => second[row]));
    expect(columnValues(concatColumns([tail, sliceColumn(joined, 0, 1)]))).toEqual([...second, first[0]]);

    const patched = patchColumn(tail, rows, constantColumn(type, first[0], rows.length));
    expect(columnValues(patched)).toEqual(second.map((old, row) => (rows.includes(row) ? first[0] : old)));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('taking rows keeps the bits of a NaN, and the kind of each null', () => {
  const bits = Uint32Array.of(0x7fa00001, 0, 0);
  const nulls = Uint8Array.of(0, NULL, OMITTED);
  const column: Column = {
    layout: 'fixed',
    type: typeOf('float'),
    length: 3,
    nulls,
    values: new Float32Array(bits.buffer),
  };
  const taken = takeColumn(column, Uint32Array.of(2, 1, 0)) as typeof column;
  expect(new Uint32Array(taken.values.buffer)[2]).toBe(bits[0]);
  expect([...taken.nulls!]).toEqual([OMITTED, NULL, 0]);
});

test('a struct’s field is null where the struct is', () => {
  const column = columnFromValues(typeOf('struct<a: int>'), [[1], [2], [null]]) as StructColumn;
  expect(columnValues(structField({ ...column, nulls: Uint8Array.of(0, NULL, 0) }, 0))).toEqual([1, null, null]);
});

test('batches are cut, joined and measured column by column', () => {
  const a = columnFromValues(typeOf('int'), [0, 1, 2]);
  const batch = {
    length: 3,
    columns: new Map(Object.entries({ a, b: columnFromValues(typeOf('string'), ['x', 'y', 'z']) })),
  };
  const even = rowsWhere(3, (row) => row % 2 === 0);
  const joined = projectBatch(concatBatches([takeBatch(batch, even), sliceBatch(batch, 1, 2)]), ['b']);
  expect([...joined.columns.values()].map(columnValues)).toEqual([['x', 'z', 'y']]);
  expect(batchByteLength(batch)).toBe(3 * 4 + 4 * 4 + 3);
  expect(() => projectBatch(batch, ['c'])).toThrow(RangeError);
});

test('a column is limited to 32-bit offsets', () => {
  expect(() => checkColumnSize(2 ** 31)).toThrow(expect.objectContaining({ code: 'DELTA_LIMIT_EXCEEDED' }));
});
