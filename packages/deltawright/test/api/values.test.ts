import { describe, expect, test } from 'vitest';
import { InvalidValueError, sql } from '../../src/index.ts';
import { newTable, range, rowsOf } from '../support.ts';
import { columnOf, counts, LAYOUTS, refused, versionOf } from './helpers.ts';

const INSTANT = '2024-03-09T08:30:00.123456Z';

/** For each type, `[given, returned]` pairs and values that it must refuse. */
const TYPES: [string, [unknown, unknown][], unknown[]][] = [
  ['boolean', [[true, true]], [1, 'true']],
  [
    'long',
    [
      [-(2n ** 63n), -(2n ** 63n)],
      [2 ** 53 - 1, 2n ** 53n - 1n],
      ['9007199254740993', 9007199254740993n],
    ],
    [2 ** 53, 1.5, 2n ** 63n, '1e3', '', true],
  ],
  ['byte', [[-128, -128]], [128, 0.5]],
  ['short', [[32767, 32767]], [32768]],
  ['integer', [[-(2 ** 31), -(2 ** 31)]], [2 ** 31, Number.NaN, '1']],
  ['float', [[1.5, 1.5]], [1e39]],
  ['double', [Number.NaN, -Infinity, 5e-324].map((value) => [value, value]), ['1.5']],
  [
    'decimal(12,2)',
    [
      ['-0.10', '-0.10'],
      [7n, '7.00'],
      [19.99, '19.99'],
    ],
    [0.1 + 0.2, '1.005', '10000000000', Number.NaN],
  ],
  ['string', ['', 'é🌼\0'].map((value) => [value, value]), [1, '\ud800']],
  [
    'timestamp',
    [
      [new Date(-1), new Date(-1)],
      ['2024-03-09T09:30:00+01:00', new Date('2024-03-09T08:30:00Z')],
    ],
    ['2024-03-09T08:30:00', '2024-03-09T08:30:00.1234567Z', new Date(Number.NaN), 1700000000000],
  ],
  [
    'date',
    [
      ['0001-01-01', '0001-01-01'],
      [new Date('2024-02-29T00:00:00Z'), '2024-02-29'],
    ],
    ['2023-02-29', new Date('2024-02-29T00:00:01Z')],
  ],
  [
    'timestamp_ntz',
    [
      ['1969-12-31T23:59:59.999999', '1969-12-31T23:59:59.999999'],
      [new Date('2024-03-09T08:30:00Z'), '2024-03-09T08:30:00.000000'],
    ],
    [INSTANT],
  ],
  ['binary', [[Buffer.from([0, 255]), Uint8Array.of(0, 255)]], ['text', [1]]],
  ['array<integer>', [[1, null], []].map((value) => [value, value]), [1, ['a']]],
  ['array<long not null>', [[[1], [1n]]], [[null]]],
  [
    'map<string, long>',
    [
      [new Map([['a', 1]]), new Map([['a', 1n]])],
      [{ b: null }, new Map([['b', null]])],
    ],
    [new Map([[null, 1]]), 'a'],
  ],
  ['struct<a: integer, b: string>', [[{ a: 1 }, { a: 1, b: null }]], [{ c: 1 }, { a: 'x' }, [1]]],
];

describe.each(TYPES)('%s', (type, accepted, bad) => {
  test('returns what it accepted, and matches it as a key', async () => {
    const pairs = [...accepted, [null, null]];
    const rows = pairs.map(([value], id) => ({ id, value }));
    const { table } = await newTable({ id: 'integer', value: type }, { rows });
    const expected = pairs.map(([, value], id) => ({ id, value }));
    expect(await rowsOf(table)).toEqual(expected);
    const on = [type.startsWith('map') ? 'id' : 'value'];
    expect(counts(await table.upsert(await table.toArray(), { on }))).toEqual([0, rows.length, 0]);
    expect(await rowsOf(table)).toEqual(expected);
  });

  test('refuses what it cannot hold exactly, and names the row and column', async () => {
    const { table } = await newTable({ value: type });
    for (const value of bad) {
      const error = await refused(table.append([{}, { value }]), 'DELTA_INVALID_VALUE', /^Row 1, column value/);
      expect(error).toBeInstanceOf(InvalidValueError);
      expect(error).toMatchObject({ row: 1, expected: expect.any(String) });
    }
    expect(await versionOf(table)).toBe(0);
  });
});

test('a returned Date keeps its microseconds as a value, a key and a bound value', async () => {
  const { table } = await newTable({ id: 'integer', at: 'timestamp' }, { rows: [{ id: 1, at: INSTANT }] });
  const [{ at }] = await table.toArray();
  expect(at).toEqual(new Date(INSTANT));
  expect(counts(await table.upsert([{ id: 2, at }], { on: ['at'] }))).toEqual([0, 1, 0]);
  await table.append([{ id: 3, at }]);
  expect(await columnOf(table, 'at', { where: sql`at = ${at}`, timestamps: 'string' })).toEqual([INSTANT, INSTANT]);
});

test.each(LAYOUTS)('copied and partly updated rows keep every bit: $layout', async ({ definition }) => {
  const schema = {
    id: 'integer',
    p: 'integer',
    at: 'timestamp',
    zero: 'double',
    wide: 'decimal(38,6)',
    deep: 'array<struct<at: timestamp, by: map<long, binary>>>',
  };
  const rows = range(0, 4).map((id) => ({
    id,
    p: 0,
    at: '9999-12-31T23:59:59.999999Z',
    zero: -0,
    wide: `${'9'.repeat(32)}.999999`,
    deep: [null, { at: INSTANT, by: new Map([[2n ** 62n + 1n, Uint8Array.of(id)]]) }],
  }));
  const { table } = await newTable(schema, { ...definition, rows });
  await table.update({ where: { id: 0 }, set: { p: 1 } });
  await table.upsert([{ id: 1, p: 1 }], { on: ['id'] });
  await table
    .merge([{ id: 2 }], { on: ['id'] })
    .whenMatchedUpdate({ set: { p: 1 } })
    .execute();
  await table.optimize({ zOrderBy: ['id'] });
  expect(await rowsOf(table, { timestamps: 'string' })).toEqual(rows.map((row) => ({ ...row, p: Number(row.id < 3) })));
});
