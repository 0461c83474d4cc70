import {
  type Column,
  checkNotNull,
  columnFromValues,
  columnValues,
  conformColumn,
  countNulls,
  nullsFromValidity,
  OMITTED,
  packBits,
  unpackBits,
  validityFromNulls,
} from '@deltawright/columnar';
import { type DeltaType, field, struct, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { arrayOf, decimal, failure, mapOf, of, structOf } from './parquet/tables.ts';

const conformed = (from: DeltaType, values: Value[], to: DeltaType) =>
  columnValues(conformColumn(columnFromValues(from, values), to, 'c'));
const withNulls = (column: Column, ...flags: number[]): Column => ({ ...column, nulls: Uint8Array.from(flags) });

describe('conformColumn', () => {
  it.each<[DeltaType, Value, DeltaType, Value]>([
    [of('long'), -(2n ** 53n), of('double'), -(2 ** 53)],
    [of('long'), -128n, of('byte'), -128],
    [of('double'), Number.NaN, of('float'), Number.NaN],
    [decimal(20, 2), 700n, of('long'), 7n],
    [decimal(4, 2), 120n, decimal(2, 1), 12n],
    [mapOf(of('integer'), of('void')), [[1, null]], mapOf(of('long'), of('string')), [[1n, null]]],
    [
      structOf({ B: of('long'), a: of('void') }),
      [1n, null],
      structOf({ a: of('date'), b: of('double'), c: arrayOf(of('long')) }),
      [null, 1, null],
    ],
  ])('takes %o holding %o', (from, value, to, expected) => {
    expect(conformed(from, [value, null], to)).toEqual([expected, null]);
  });

  it.each<[DeltaType, Value, DeltaType]>([
    [of('long'), 2n ** 53n + 1n, of('double')],
    [of('integer'), 2 ** 24 + 1, of('float')],
    [of('double'), 0.1, of('float')],
    [of('short'), 128, of('byte')],
    [decimal(20, 0), 2n ** 63n, of('long')],
    [decimal(3, 1), 15n, of('integer')],
    [of('integer'), 100, decimal(3, 1)],
    [of('date'), 2 ** 31 - 1, of('timestamp_ntz')],
  ])('refuses to change %o holding %o', (from, value, to) => {
    expect(failure(() => conformed(from, [value], to))).toMatchObject({ code: 'DELTA_INVALID_VALUE', column: 'c' });
  });

  it.each<[DeltaType, DeltaType]>([
    [of('string'), of('binary')],
    [of('timestamp'), of('timestamp_ntz')],
    [of('double'), of('long')],
    [of('long'), of('void')],
    [arrayOf(of('long')), mapOf(of('long'), of('long'))],
    [structOf({ a: of('long'), b: of('long') }), structOf({ a: of('long') })],
  ])('refuses %o as %o', (from, to) => {
    expect(failure(() => conformed(from, [], to)).code).toBe('DELTA_SCHEMA_MISMATCH');
  });

  it('keeps the flags of omitted values', () => {
    const column = withNulls(columnFromValues(of('void'), [null, null]), OMITTED, 1);
    expect(conformColumn(column, structOf({ a: of('string') })).nulls).toEqual(Uint8Array.of(OMITTED, 1));
  });

  it('ignores what lies under a null', () => {
    const column = withNulls(columnFromValues(arrayOf(structOf({ a: of('long') })), [[[999n]], [[1n]]]), 1, 0);
    expect(columnValues(conformColumn(column, arrayOf(structOf({ a: of('byte') }))))).toEqual([null, [[1]]]);
  });
});

describe('checkNotNull', () => {
  const required = struct([field('n', of('long'), false)]);

  it.each<[DeltaType, Value, string]>([
    [required, [null], 'c.n'],
    [arrayOf(of('long'), false), [1n, null], 'c[]'],
    [arrayOf(required), [null, [null]], 'c[].n'],
    [mapOf(of('long'), of('long')), [[null, 1n]], 'c.key'],
    [mapOf(of('long'), of('long'), false), [[1n, null]], 'c.value'],
  ])('finds the null in %o, unless a null hides it', (type, value, path) => {
    const column = columnFromValues(type, [null, value]);
    expect(failure(() => checkNotNull(column, field('c', type))).column).toBe(path);
    expect(() => checkNotNull(withNulls(column, 1, 1), field('c', type))).not.toThrow();
    expect(failure(() => checkNotNull(withNulls(column, 1, 1), field('c', type, false))).column).toBe('c');
  });
});

describe('bitmaps', () => {
  it('put the first row in the lowest bit', () => {
    expect(packBits(Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 0, 0, 1))).toEqual(Uint8Array.of(1, 2));
    expect(validityFromNulls(Uint8Array.of(0, OMITTED, 0))).toEqual(Uint8Array.of(5));
  });

  it('unpack from any bit', () => {
    fc.assert(
      fc.property(fc.uint8Array({ max: 2, maxLength: 600, size: 'max' }), fc.nat(16), (flags, skipped) => {
        const rest = flags.subarray(skipped).map((flag) => Number(flag !== 0));
        expect(unpackBits(packBits(flags), skipped, rest.length)).toEqual(rest);
        expect(nullsFromValidity(validityFromNulls(flags), skipped, rest.length)).toEqual(
          rest.includes(1) ? rest : undefined,
        );
        expect(countNulls(flags)).toBe(flags.filter(Boolean).length);
      }),
      { seed: 1 },
    );
  });
});
