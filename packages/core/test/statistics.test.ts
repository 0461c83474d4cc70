import { fileBounds, formatStatistics, physicalRowCount, withVector } from '@deltawright/core';
import { compareValues, formatDecimal, UNKNOWN_BOUNDS, valueFromJs } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addOf, SEED, tableOf, vectorAt } from './tables.ts';

const FLOWER = '\u{1f33c}';

function boundsOf(typeName: string, stats: string | undefined) {
  const table = tableOf({ c: typeName });
  return fileBounds(addOf('a', { stats }), table)(['c'], table.schema.fields[0].type);
}

function written(typeName: string, values: any[]) {
  const table = tableOf({ c: typeName });
  const sorted = values.toSorted(compareValues);
  const column = { path: ['c'], type: table.schema.fields[0].type, nullCount: 0, min: sorted[0], max: sorted.at(-1) };
  return formatStatistics({ rowCount: values.length, columns: [column] }, table);
}

const logged = (min: string, max = min) => `{"numRecords":2,"minValues":{"c":${min}},"maxValues":{"c":${max}}}`;
const admits = ({ min, max }: any, value: any) =>
  (min === undefined || compareValues(min, value) <= 0) && (max === undefined || compareValues(value, max) <= 0);
const micros = (text: string) => valueFromJs(text, { kind: 'timestamp' }, 'c') as bigint;
const trickyText = fc.string({
  unit: fc.constantFrom('a', '\u007f', '\ud7ff', '\uff5e', '\ufffd', FLOWER, '\u{10ffff}', '"'),
  maxLength: 8,
});
const longText = fc.tuple(fc.integer({ min: 26, max: 33 }), trickyText).map(([n, tail]) => 'a'.repeat(n) + tail);

describe('our statistics', () => {
  it.each([
    ['long', fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n })],
    ['integer', fc.integer()],
    ['decimal(38,6)', fc.bigInt({ min: 1n - 10n ** 38n, max: 10n ** 38n - 1n })],
    ['decimal(18,18)', fc.bigInt({ min: 1n - 10n ** 18n, max: 10n ** 18n - 1n })],
    ['double', fc.double()],
    ['float', fc.float()],
    ['date', fc.integer({ min: -800_000, max: 3_000_000 })],
    ['timestamp', fc.bigInt({ min: -(10n ** 17n), max: 3n * 10n ** 17n })],
    ['timestamp_ntz', fc.bigInt({ min: -(10n ** 7n), max: 10n ** 7n })],
    ['string', fc.oneof(trickyText, longText)],
  ])('bound every %s in the file', (type, arbitrary: fc.Arbitrary<any>) => {
    fc.assert(
      fc.property(fc.array(arbitrary, { minLength: 1, maxLength: 3 }), (values) => {
        const stats = written(type, values);
        expect(values.every((value) => admits(boundsOf(type, stats), value))).toBe(true);
        if (type !== 'string') return;
        // Other engines take text bounds at face value.
        const { minValues, maxValues } = JSON.parse(stats);
        expect(values.every((value) => admits({ min: minValues.c, max: maxValues.c }, value))).toBe(true);
        expect(`${minValues.c} ${maxValues.c}`).not.toMatch(/\p{Surrogate}/u);
      }),
      SEED,
    );
  });

  it.each([
    ['decimal(1,0)', 1n, '1'],
    ['decimal(38,6)', 10n ** 38n - 1n, `${'9'.repeat(32)}.999999`],
    ['long', 9007199254740993n, '9007199254740993'],
    ['double', 0.1, '0.1'],
    ['float', Math.fround(0.1), '0.10000000149011612'],
    ['date', -1, '"1969-12-31"'],
    ['string', '\uff5e', '"\uff5e"'],
  ])('keep %s %s exactly, under a vector too', (type, value, json) => {
    const stats = written(type, [value]);
    for (const text of [stats, withVector(addOf('a', { stats }), vectorAt(1), 1, true).stats]) {
      expect(text).toContain(`"minValues":{"c":${json}},"maxValues":{"c":${json}}`);
      expect(boundsOf(type, text)).toEqual({ min: value, max: value, mayHaveNull: false, mayHaveValue: true });
    }
  });

  it('cut text between characters', () => {
    const cut = (text: string) => {
      const { minValues, maxValues } = JSON.parse(written('string', [text]));
      return [minValues.c, maxValues.c];
    };
    const [a31, a32] = ['a'.repeat(31), 'a'.repeat(32)];
    expect(cut(a32 + FLOWER)).toEqual([a32, `${a32}\u{10ffff}`]);
    expect(cut(a31 + FLOWER)).toEqual([a31 + FLOWER, a31 + FLOWER]);
    expect(cut(`${a31}${FLOWER}z`)).toEqual([a31 + FLOWER, `${a31}${FLOWER}\u{10ffff}`]);
  });

  it('round times outwards to milliseconds', () => {
    expect(written('timestamp', [-1n])).toContain(
      '{"c":"1969-12-31T23:59:59.999Z"},"maxValues":{"c":"1970-01-01T00:00:00.000Z"}',
    );
    expect(written('timestamp_ntz', [1000n])).toContain('"maxValues":{"c":"1970-01-01T00:00:00.001"}');
  });

  it.each([
    ['double', [1, Number.NaN]],
    ['double', [1, Infinity]],
    ['binary', [Uint8Array.of(1)]],
    ['timestamp', [micros('9999-12-31T23:59:59.999999Z')]],
  ])('give no bounds for %s %s', (type, values) => {
    expect(JSON.parse(written(type, values))).toEqual({
      numRecords: values.length,
      minValues: {},
      maxValues: {},
      nullCount: { c: 0 },
    });
  });

  it.each([
    [{}, { list: 0, s: { a: 1, b: 2 }, 'x.y': 3 }],
    [{ 'delta.dataSkippingNumIndexedCols': '-1' }, { list: 0, s: { a: 1, b: 2 }, 'x.y': 3 }],
    [{ 'delta.dataSkippingNumIndexedCols': '2' }, { list: 0, s: { a: 1 } }],
    [{ 'delta.dataSkippingNumIndexedCols': '0' }, {}],
    [{ 'delta.dataSkippingNumIndexedCols': '1', 'delta.dataSkippingStatsColumns': 'S' }, { s: { a: 1, b: 2 } }],
    [{ 'delta.dataSkippingStatsColumns': 's.b,`x.y`' }, { s: { b: 2 }, 'x.y': 3 }],
  ])('cover the columns that %j asks for', (configuration, nullCount) => {
    const spec = { p: 'int', list: 'array<int>', s: 'struct<a: int, b: int>', 'x.y': 'int' };
    const table = tableOf(spec, { configuration, partitionColumns: ['p'] });
    const columns = [['list'], ['s', 'a'], ['s', 'b'], ['x.y']].map((path, index) => ({
      path,
      type: index === 0 ? table.dataFields[0].type : ({ kind: 'integer' } as const),
      nullCount: index,
    }));
    expect(JSON.parse(formatStatistics({ rowCount: 9, columns }, table)).nullCount).toEqual(nullCount);
  });
});

describe("another writer's statistics", () => {
  it.each([undefined, '', '{"numRecords":', 'null', '[]', logged('"x"'), logged('5', '4'), logged('1.5')])(
    'mean unknown when they are %j',
    (stats) => expect(boundsOf('long', stats)).toEqual(UNKNOWN_BOUNDS),
  );

  it('may hide NaN above a float maximum', () => {
    expect(boundsOf('double', logged('1.0', '2.0'))).toEqual({ ...UNKNOWN_BOUNDS, min: 1 });
    expect(boundsOf('double', logged('"NaN"'))).toEqual(UNKNOWN_BOUNDS);
    expect(boundsOf('float', logged('0.1')).min).toBe(Math.fround(0.1));
  });

  it('never exclude a decimal that passed through a double', () => {
    const unscaled = fc
      .tuple(fc.bigInt({ min: 1n - 10n ** 38n, max: 10n ** 38n - 1n }), fc.nat(37))
      .map(([digits, cut]) => digits / 10n ** BigInt(cut));
    fc.assert(
      fc.property(unscaled, fc.nat(38), (value, scale) => {
        for (const double of [Number(value) / 10 ** scale, Number(formatDecimal(value, scale))]) {
          const bounds = boundsOf(`decimal(38,${scale})`, logged(String(double)));
          expect(admits(bounds, value)).toBe(true);
          if (value > -(10n ** 14n) && value < 10n ** 14n) expect(bounds).toMatchObject({ min: value, max: value });
        }
      }),
      { ...SEED, numRuns: 2000 },
    );
    expect(admits(boundsOf('decimal(38,0)', logged('9223372036854775807')), 10n ** 30n)).toBe(true);
  });

  it('allow for times cut to milliseconds, and distrust a missing zone', () => {
    const bounds = boundsOf('timestamp', logged('"2024-03-09T08:30:00.123Z"'));
    expect(admits(bounds, micros('2024-03-09T08:30:00.123999Z'))).toBe(true);
    expect(admits(bounds, micros('2024-03-09T08:30:00.125Z'))).toBe(false);
    const local = boundsOf('timestamp', logged('"1800-01-01T00:00:00.000-07:52"'));
    expect(admits(local, micros('1800-01-01T07:52:58Z'))).toBe(true);
    expect(boundsOf('timestamp', logged('"2024-03-09 08:30:00"'))).toEqual(UNKNOWN_BOUNDS);
  });

  it('allow for a text maximum that was cut', () => {
    const [a31, a32] = ['a'.repeat(31), 'a'.repeat(32)];
    for (const [max, value] of [
      [a32, `${a32}z`],
      [`${a32}\ufffd`, a32 + FLOWER],
      [`${a31}?\ufffd`, a31 + FLOWER],
    ]) {
      const bounds = boundsOf('string', logged('""', JSON.stringify(max)));
      expect([admits(bounds, value), admits(bounds, 'b')]).toEqual([true, false]);
    }
  });

  it('use a null count only at none or all, and never for a list', () => {
    const nulls = (type: string, count: number) => {
      const bounds = boundsOf(type, `{"numRecords":3,"nullCount":{"c":${count}},"tightBounds":false}`);
      return [bounds.mayHaveNull, bounds.mayHaveValue];
    };
    expect([nulls('int', 0), nulls('int', 2), nulls('int', 3), nulls('array<int>', 3)]).toEqual([
      [false, true],
      [true, true],
      [true, false],
      [true, true],
    ]);
  });

  it('are looked up by path, and partition values are exact', () => {
    const table = tableOf({ p: 'int', q: 'int', s: 'struct<a: int>' }, { partitionColumns: ['p', 'q'] });
    const stats = '{"numRecords":2,"minValues":{"s":{"a":5}},"maxValues":{"s":{"a":5}},"nullCount":{"s":{"a":1}}}';
    const lookUp = fileBounds(addOf('a', { stats, partitionValues: { p: '7', q: 'bad' } }), table);
    const type = { kind: 'integer' } as const;
    expect(lookUp(['s', 'a'], type)).toEqual({ min: 5, max: 5, mayHaveNull: true, mayHaveValue: true });
    expect(lookUp(['s', 'a'], { kind: 'long' }).min).toBe(5n);
    expect(lookUp(['p'], type)).toEqual({ min: 7, max: 7, mayHaveNull: false, mayHaveValue: true });
    expect([lookUp(['q'], type), lookUp(['constructor'], type)]).toEqual([UNKNOWN_BOUNDS, UNKNOWN_BOUNDS]);
  });
});

describe('withVector', () => {
  it.each(['}', ',"tightBounds":true}', ',"tightBounds":false}', ',"tightBounds":null}', '} '])(
    'keeps every digit of statistics that end in %j',
    (ending) => {
      const start = '{"numRecords":10,"maxValues":{"tightBounds":9007199254740993,"d":1.10}';
      const { stats } = withVector(addOf('a', { stats: start + ending }), vectorAt(1), 10, true);
      expect(stats).toBe(`${start},"tightBounds":false}`);
    },
  );

  it.each([undefined, 'broken', '{ "tightBounds": true, "numRecords": 10 }'])(
    'counts rows when stats are %j',
    (stats) => {
      const add = addOf('a%7e', { stats, tags: { t: 'u' }, baseRowId: 4, clusteringProvider: 'liquid' });
      const changed = withVector(add, vectorAt(1), 10, false);
      expect(changed).toEqual({ ...add, dataChange: false, deletionVector: vectorAt(1), stats: expect.any(String) });
      expect(JSON.parse(changed.stats!)).toEqual({ numRecords: 10, tightBounds: false });
      expect([physicalRowCount(add), physicalRowCount(changed)]).toEqual([stats?.includes('10') ? 10 : undefined, 10]);
    },
  );
});
