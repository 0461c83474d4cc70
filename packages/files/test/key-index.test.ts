import { inspect } from 'node:util';
import { type Column, columnFromValues, columnValues, sliceColumn } from '@deltawright/columnar';
import { columnRef } from '@deltawright/expression';
import { KeyIndex } from '@deltawright/files';
import { compareValues, type DeltaType, field, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hashRows } from '../src/keys/hash.ts';
import { keyRangeTest } from '../src/keys/key-ranges.ts';
import { anyType, fewValuesOf, range, SEED } from './support.ts';

const LONG: DeltaType = { kind: 'long' };
const STRING: DeltaType = { kind: 'string' };

function spell(row: Value[], exact: boolean): string {
  const text = inspect(row, { depth: null, breakLength: Infinity, compact: true });
  return exact ? text : text.replace(/-0(?![.\d])/g, '0');
}

/** Behind a first row that is cut off again, so that no buffer starts where its memory does. */
function columnsOf(types: DeltaType[], rows: Value[][]): Column[] {
  return types.map((type, at) => {
    const values = rows.map((row) => row[at]);
    const padding = values.slice(0, 1);
    return sliceColumn(columnFromValues(type, [...padding, ...values]), padding.length, padding.length + rows.length);
  });
}

describe('KeyIndex', () => {
  it('agrees with a map of spelled-out keys, for every type', () => {
    const cases = fc.array(anyType, { minLength: 1, maxLength: 3 }).chain((types) => {
      const rows = fc.boolean().chain((nullable) => {
        return fc.array(fc.tuple(...types.map((type) => fewValuesOf(type, nullable))), { maxLength: 40, size: 'max' });
      });
      const nullSafe = fc.tuple(...types.map(() => fc.boolean()));
      return fc.record({ types: fc.constant(types), built: rows, others: rows, nullSafe, exact: fc.boolean() });
    });
    const property = fc.property(cases, ({ types, built, others, nullSafe, exact }) => {
      const known = new Map<string, number>();
      const expected = built.map((row) => {
        if (row.some((value, at) => value === null && !nullSafe[at])) return -1;
        if (!known.has(spell(row, exact))) known.set(spell(row, exact), known.size);
        return known.get(spell(row, exact));
      });
      const { index, ids } = KeyIndex.build(columnsOf(types, built), { nullSafe, exact });
      expect([...ids]).toEqual(expected);
      expect(index.size).toBe(known.size);
      for (const probed of [others, built]) {
        const wanted = probed.map((row) => known.get(spell(row, exact)) ?? -1);
        expect([...index.probe(columnsOf(types, probed), probed.length)]).toEqual(wanted);
        const attached = KeyIndex.attach(structuredClone(index.share()));
        expect([...attached.probe(columnsOf(types, probed), probed.length)]).toEqual(wanted);
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 600 });
  });

  it('ignores what lies under a null, and which NaN it is', () => {
    const values = new Float64Array([1, 2, 0, 0]);
    new BigUint64Array(values.buffer).set([0x7ff8000000000000n, 0xfff8000000000123n], 2);
    const column: Column = {
      layout: 'fixed',
      type: { kind: 'double' },
      length: 4,
      values,
      nulls: Uint8Array.of(1, 2, 0, 0),
    };
    expect([...KeyIndex.build([column], { nullSafe: [true], exact: true }).ids]).toEqual([0, 0, 1, 1]);
  });

  it('tells apart keys whose hashes are equal', () => {
    const column = columnFromValues(
      STRING,
      range(300_000, (i) => `${(i * 2654435761).toString(36)}-key-${i}`),
    );
    expect(new Set(hashRows([column], column.length)).size).toBeLessThan(column.length);
    const { index, ids } = KeyIndex.build([column], { nullSafe: [false] });
    expect(index.size).toBe(column.length);
    expect(index.probe([column], column.length).every((id, row) => id === row && ids[row] === row)).toBe(true);
  });

  it.each([1n, 4096n, 2n ** 22n, 2n ** 32n, 1_000_000n])('spreads long keys that are %s apart', (step) => {
    const column = columnFromValues(
      LONG,
      range(50_000, (i) => BigInt(i) * step),
    );
    const hashes = hashRows([column], column.length);
    expect(new Set(hashes.map((hash) => hash & 0xfffff)).size).toBeGreaterThan(35_000);
  });

  it('shares its memory once', () => {
    const { index } = KeyIndex.build([columnFromValues(LONG, [1n])], { nullSafe: [false] });
    expect(index.share().slots.buffer).toBeInstanceOf(SharedArrayBuffer);
    expect(index.share()).toBe(index.share());
  });

  it('refuses a probe of other types', () => {
    const { index } = KeyIndex.build([columnFromValues(LONG, [1n])], { nullSafe: [false] });
    expect(() => index.probe([columnFromValues({ kind: 'integer' }, [1])], 1)).toThrow(/\(long\).*\(integer\)/);
  });
});

describe('keyRangeTest', () => {
  const kinds: [DeltaType, (n: number) => Value][] = [
    [LONG, (n) => BigInt(n) * 2n ** 31n],
    [{ kind: 'integer' }, (n) => n],
    [{ kind: 'double' }, (n) => (n > 49_000 ? Number.NaN : n / 2)],
    [{ kind: 'decimal', precision: 38, scale: 0 }, (n) => BigInt(n) * 2n ** 60n],
    [STRING, (n) => `${['a', '\uff5e', '\u{1f33c}'][Math.abs(n) % 3]}${n}`],
  ];

  it.each(kinds)('is exact for one column of %o', (type, keyOf) => {
    const number = fc.integer({ min: -50_000, max: 50_000 });
    const keys = fc.array(fc.option(number, { freq: 5000 }), { maxLength: 9000, size: 'max' });
    const bound = fc.record({ from: number, width: fc.nat(20), open: fc.nat(9), mayHaveNull: fc.boolean() });
    const property = fc.property(keys, fc.array(bound, { minLength: 30 }), (numbers, bounds) => {
      const column = columnFromValues(
        type,
        numbers.map((n) => (n === null ? null : keyOf(n))),
      );
      const test = keyRangeTest(
        [columnRef('t', field('k', type))],
        KeyIndex.build([column], { nullSafe: [true] }).index,
      );
      const values = columnValues(column);
      for (const { from, width, open, mayHaveNull } of bounds) {
        const min = open === 0 ? undefined : keyOf(from);
        const max = open === 1 ? undefined : keyOf(from + 3 * width);
        const holds = (key: Value) =>
          key === null ? mayHaveNull : compareValues(key, min ?? key) >= 0 && compareValues(key, max ?? key) <= 0;
        expect(test(() => ({ min, max, mayHaveNull, mayHaveValue: true }))).toBe(values.some(holds));
      }
    });
    fc.assert(property, { seed: SEED, numRuns: 12 });
  });
});
