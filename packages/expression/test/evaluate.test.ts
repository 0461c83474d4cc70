import { columnFromValues, NULL, OMITTED } from '@deltawright/columnar';
import { compareValues } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { evaluate, sql } from '../src/index.ts';
import { failure, tableOf } from './support.ts';

const SEEDED = { seed: 1, numRuns: 100 };
const failed = (message = '') => failure('DELTA_EVALUATION_FAILED', message);

describe('nulls', () => {
  const truths = [true, false, null];
  const table = tableOf(
    { a: 'boolean', b: 'boolean' },
    truths.flatMap((a) => truths.map((b) => ({ a, b }))),
  );

  test.each([
    ['a AND b', 'TFN FFF NFN'],
    ['a OR b', 'TTT TFN TNN'],
    ['NOT a', 'FFF TTT NNN'],
    ['a = b', 'TFN FTN NNN'],
    ['a <=> b', 'TFF FTF FFT'],
    ['a IS DISTINCT FROM b', 'FTT TFT TTF'],
    ['a IS NOT TRUE', 'FFF TTT TTT'],
    ['a IS FALSE', 'FFF TTT FFF'],
    ['a IN (true, NULL)', 'TTT NNN NNN'],
    ['a NOT IN (false, b)', 'FTN FFF NNN'],
    ['coalesce(a, b)', 'TTT FFF TFN'],
    ['CASE WHEN a THEN b WHEN b THEN false END', 'TFN FNN FNN'],
  ])('%s', (text, expected) => {
    const letters = table.values(text).map((value) => (value === null ? 'N' : value ? 'T' : 'F'));
    expect(letters.join('')).toBe(expected.replaceAll(' ', ''));
  });

  test('an omitted field is null, and no result says that it was omitted', () => {
    const { bind } = tableOf({ n: 'integer' });
    const n = { ...columnFromValues({ kind: 'integer' }, [0, 0, 5]), nulls: Uint8Array.of(OMITTED, NULL, 0) };
    const rows = { length: 3, t: { length: 3, columns: new Map([['n', n]]) } };
    for (const text of ['n', '1 / n', 'n > 1', 'coalesce(n, n)', 'CAST(n AS long)', 'n IN (5)']) {
      expect([...evaluate(bind(text), rows).nulls!], text).toEqual([NULL, NULL, 0]);
    }
    expect([...(evaluate(bind('n IS NULL'), rows) as any).values]).toEqual([1, 1, 0]);
  });
});

describe('guards', () => {
  const table = tableOf({ n: 'integer' }, [{ n: 0 }, { n: 2 }, { n: null }, { n: 0 }, { n: 8 }]);

  test.each([
    ['n <> 0 AND 8 / n > 1', [false, true, null, false, false]],
    ['n = 0 OR 8 % n = 1', [true, false, null, true, false]],
    ['if(n = 0, -1, 8 div n)', [-1n, 4n, null, -1n, 1n]],
    ['CASE WHEN n > 8 THEN 1 / 0 WHEN n = 0 THEN 0 WHEN 8 / n > 1 THEN 8 / n END', [0, 4, null, 0, null]],
    ['coalesce(if(n = 0, 7, NULL), 8 / n, 9)', [7, 4, 9, 7, 1]],
    ['nullif(n, 0) + 8 / n', [null, 6, null, null, 9]],
    ['8 / nullif(n, 0)', [null, 4, null, null, 1]],
  ])('%s', (text, values) => expect(table.values(text)).toEqual(values));

  test('without one, the row fails', () => {
    expect(() => table.values('8 / n > 1 AND n <> 0')).toThrow(failed('Division by zero'));
    expect(tableOf({ n: 'integer' }, []).values('1 / 0 + n')).toEqual([]);
  });
});

describe('loops agree with values', () => {
  const edges = (bits: bigint) =>
    fc.oneof(
      fc.bigInt(-3n, 3n),
      fc
        .tuple(fc.bigInt(0n, bits - 1n), fc.bigInt(-2n, 1n), fc.constantFrom(1n, -1n))
        .map(([shift, offset, sign]) => BigInt.asIntN(Number(bits), sign * (1n << shift) + offset)),
    );
  const doubles = fc.constantFrom(Number.NaN, Infinity, -Infinity, 0, -0, 1.5, -1.5);
  const texts = fc.string({ unit: fc.constantFrom('a', 'b', 'é', '\uff5e', '🌼'), maxLength: 3 });
  const kinds = {
    byte: edges(8n),
    integer: edges(32n),
    long: edges(64n),
    'decimal(38,0)': edges(120n),
    float: doubles,
    double: doubles,
    string: texts,
  };

  test.each(Object.entries(kinds))('comparisons and IN of %s', (type, values: any) => {
    fc.assert(
      fc.property(fc.array(fc.record({ a: values, b: values }), { minLength: 1 }), (rows: any[]) => {
        const table = tableOf({ a: type, b: type }, rows);
        const list = rows.map((row) => row.b);
        const orders = rows.map(({ a, b }) => compareValues(a, b));
        expect(table.values('a < b')).toEqual(orders.map((order) => order < 0));
        expect(table.values('a = b')).toEqual(orders.map((order) => order === 0));
        expect(table.values(sql`${list[0]} <= a`)).toEqual(rows.map(({ a }) => compareValues(list[0], a) <= 0));
        expect(table.values(sql`a IN ${list}`)).toEqual(rows.map(({ a }) => list.includes(a)));
      }),
      SEEDED,
    );
  });

  test.each([
    ['byte', 8],
    ['integer', 32],
    ['long', 64],
  ])('%s arithmetic is exact or fails', (type, bits) => {
    const operations = {
      '+': (a, b) => a + b,
      '-': (a, b) => a - b,
      '*': (a, b) => a * b,
      '%': (a, b) => a % b,
      div: (a, b) => a / b,
    };
    fc.assert(
      fc.property(edges(BigInt(bits)), edges(BigInt(bits)), (a, b) => {
        const table = tableOf({ a: type, b: type }, [{ a, b }, { a }]);
        for (const [op, compute] of Object.entries(operations)) {
          const exact = b === 0n && (op === '%' || op === 'div') ? undefined : compute(a, b);
          const run = () => table.values(`a ${op} b`).map((value: any) => (value === null ? null : BigInt(value)));
          if (exact !== undefined && BigInt.asIntN(op === 'div' ? 64 : bits, exact) === exact)
            expect(run()).toEqual([exact, null]);
          else expect(run).toThrow(failed());
        }
        expect(table.values('CAST(a AS decimal(20,0))')[0]).toBe(String(a));
        expect(table.values('CAST(a AS double)')[0]).toBe(Number(a));
      }),
      { ...SEEDED, numRuns: 400 },
    );
  });

  test('LIKE agrees with a regular expression', () => {
    const patterns = fc.string({ unit: fc.constantFrom('a', 'é', '🌼', '%', '_'), maxLength: 5 });
    fc.assert(
      fc.property(patterns, fc.array(texts, { minLength: 20 }), (pattern, names) => {
        const regex = new RegExp(`^${pattern.replaceAll('%', '.*').replaceAll('_', '.')}$`, 'u');
        const table = tableOf(
          { name: 'string' },
          names.map((name) => ({ name })),
        );
        expect(table.values(sql`name LIKE ${pattern}`)).toEqual(names.map((name) => regex.test(name)));
      }),
      SEEDED,
    );
  });

  test('a pattern with many wildcards does not backtrack without end', () => {
    expect(
      tableOf({ name: 'string' }, [{ name: 'a'.repeat(5000) }]).matching(`name LIKE '${'%a'.repeat(50)}b'`),
    ).toEqual([]);
  });
});

describe('values and types', () => {
  const table = tableOf(
    {
      n: 'integer',
      price: 'decimal(12,2)',
      wide: 'decimal(38,18)',
      x: 'double',
      name: 'string',
      day: 'date',
      at: 'timestamp',
      list: 'array<integer>',
      tags: 'map<string, long>',
      s: 'struct<a: array<struct<b: string>>>',
    },
    [
      {
        n: 7,
        price: '10.05',
        wide: '1.5',
        x: 2.5,
        name: ' Añ🌼b ',
        day: '2024-02-29',
        at: '1969-12-31T23:59:59.5Z',
        list: [3, null, 3],
        tags: { k: 1n },
        s: { a: [{ b: 'deep' }] },
      },
    ],
  );

  test.each([
    ['price + 1', '11.05', 'decimal(13,2)'],
    ['price * n', '70.35', 'decimal(23,2)'],
    ['price / 3', '3.350000', 'decimal(16,6)'],
    ['wide * wide', '2.250000', 'decimal(38,6)'],
    ['price % 0.3', '0.15', 'decimal(2,2)'],
    ['price * x', 25.125, 'double'],
    ["n + '1'", 8n, 'long'],
    ['n / 2', 3.5, 'double'],
    ['round(price, 1)', '10.1', 'decimal(12,1)'],
    ['bround(x)', 2, 'double'],
    ['ceil(-price)', '-10', 'decimal(11,0)'],
    ['pmod(-n, 5)', 3, 'integer'],
    ["double('NaN') > double('Infinity') AND -0.0D = 0", true, 'boolean'],
    ['CAST(x * 4000000 AS string)', '1.0E7', 'string'],
    ['CAST(at AS string)', '1969-12-31 23:59:59.5', 'string'],
    ['CAST(at AS long)', -1n, 'long'],
    ['CAST(list AS array<string>)', ['3', null, '3'], 'array<string>'],
    ['try_cast(name AS int)', null, 'integer'],
    ['greatest(n, NULL, price)', '10.05', 'decimal(12,2)'],
    ['length(name)', 6, 'integer'],
    ['upper(substring(trim(name), -3, 2))', 'Ñ🌼', 'string'],
    ["concat_ws('-', n, NULL, list)", '7-3-3', 'string'],
    ["lpad(n, 4, 'ab')", 'aba7', 'string'],
    ["name ILIKE '%AÑ_B_' AND NOT contains(name, '%')", true, 'boolean'],
    ['day + n', '2024-03-07', 'date'],
    ['add_months(day, 12)', '2025-02-28', 'date'],
    ["date_trunc('week', day)", '2024-02-26T00:00:00.000000Z', 'timestamp'],
    ['datediff(day, at)', 19783, 'integer'],
    ['timestampdiff(YEAR, at, day)', 54n, 'long'],
    ['EXTRACT(SECOND FROM at)', '59.500000', 'decimal(8,6)'],
    ["date_format(at, 'yyyyMMdd HH:mm:ss.SSS')", '19691231 23:59:59.500', 'string'],
    ['s.a[0].b', 'deep', 'string'],
    ["tags['k'] + size(list)", 4n, 'long'],
    ["tags['missing']", null, 'long'],
    ['element_at(list, -1)', 3, 'integer'],
    ['array_contains(list, 4)', null, 'boolean'],
    ['array_union(list, array(n, 3))', [3, null, 7], 'array<integer>'],
    ['struct(n, 1 AS one)', { n: 7, one: 1 }, 'struct<n: integer, one: integer>'],
  ])('%s', (text, value, type) => {
    expect([table.values(text)[0], table.typeOf(text)]).toEqual([value, type]);
  });

  test.each([
    ['n * 1000000000', 'overflows integer'],
    ['CAST(price AS decimal(3,2))', "'10.05' to decimal(3,2)"],
    ['CAST(name AS date)', 'try_cast'],
    ['x / 0', 'Division by zero'],
    ['list[3]', 'outside an array of 3'],
    ['map(n, 1, 7, 2)', 'same key twice'],
    ['repeat(name, 2000000000)', 'longer than'],
  ])('%s fails', (text, message) => expect(() => table.values(text)).toThrow(failed(message)));

  test.each([
    ['day = 1', 'cannot mix date and integer'],
    ['tags = tags', 'cannot compare maps'],
    ['day - day', 'datediff'],
    ['year(n)', 'year takes date, not integer'],
    ['lower(name, 1)', 'not 2'],
    ["date_trunc('fortnight', at)", 'fortnight'],
    ["date_format(at, 'QQQ')", 'QQQ'],
  ])('%s is refused', (text, message) => {
    expect(() => table.bind(text)).toThrow(failure('DELTA_INVALID_EXPRESSION', message));
  });

  test('an expression survives the trip to a worker', () => {
    const expr = table.bind("n IN (7, 8) AND name LIKE ' A%' AND year(day + INTERVAL 1 YEAR) = 2025");
    expect(table.run(structuredClone(expr))).toEqual([true]);
  });
});
