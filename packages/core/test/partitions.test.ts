import {
  formatPartitionValues,
  partitionFolder,
  partitionValuesOf,
  pathKey,
  toLogPath,
  toStorePath,
} from '@deltawright/core';
import { valueFromJs } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { addOf, errorOf, SEED, tableOf } from './tables.ts';

const by = (type: string, name = 'p') => tableOf({ id: 'long', [name]: type }, { partitionColumns: [name] });
const internal = (type: string, input: unknown) => valueFromJs(input, by(type).partitionFields[0].type, 'p');
const read = (type: string, p: string | null) => partitionValuesOf(addOf('a', { partitionValues: { p } }), by(type))[0];
const anyText = fc.oneof(fc.string({ unit: 'binary', maxLength: 300, size: 'max' }), fc.string(), fc.constant('..'));

describe('partition values', () => {
  it.each([
    ['string', ' null ', ' null '],
    ['string', null, null],
    ['boolean', false, 'false'],
    ['byte', -128, '-128'],
    ['long', 9007199254740993n, '9007199254740993'],
    ['float', 0.1, '0.1'],
    ['double', 1, '1.0'],
    ['double', -0, '-0.0'],
    ['double', Number.NaN, 'NaN'],
    ['float', -Infinity, '-Infinity'],
    ['decimal(10,8)', '-0.00000001', '-0.00000001'],
    ['decimal(5,2)', '1', '1.00'],
    ['date', '0001-01-01', '0001-01-01'],
    ['timestamp', '2024-03-09T09:30:00.000001+01:00', '2024-03-09T08:30:00.000001Z'],
    ['timestamp_ntz', '1969-12-31T23:59:59.5', '1969-12-31 23:59:59.500000'],
    ['binary', new TextEncoder().encode('\ufeff\u0001é'), '\ufeff\u0001é'],
  ])('log %s %s as %j and read it back', (type, input, text) => {
    expect(formatPartitionValues(by(type), [internal(type, input)])).toEqual({ p: text });
    expect(read(type, text)).toEqual(internal(type, input));
  });

  it.each([
    ['float', fc.float()],
    ['double', fc.double()],
    ['decimal(38,19)', fc.bigInt({ min: 1n - 10n ** 38n, max: 10n ** 38n - 1n })],
    ['timestamp', fc.bigInt({ min: -(6n * 10n ** 16n), max: 25n * 10n ** 16n })],
  ])('round-trip any %s', (type, values: fc.Arbitrary<any>) => {
    fc.assert(
      fc.property(values, (value) => Object.is(read(type, formatPartitionValues(by(type), [value]).p), value)),
      SEED,
    );
  });

  it.each([
    ['string', ''],
    ['string', '__HIVE_DEFAULT_PARTITION__'],
    ['binary', new Uint8Array()],
    ['binary', Uint8Array.of(0xff)],
    ['date', '+10000-01-01'],
    ['timestamp', '0000-12-31T00:00:00Z'],
  ])('refuse %s %j, which would not read back', (type, input) => {
    const error = errorOf(() => formatPartitionValues(by(type), [internal(type, input)]));
    expect(error).toMatchObject({ name: 'InvalidValueError', column: 'p' });
  });

  it("read other writers' forms", () => {
    expect([read('string', ''), read('int', ''), read('int', '__HIVE_DEFAULT_PARTITION__')]).toEqual([
      null,
      null,
      null,
    ]);
    expect([read('decimal(10,8)', '1E-8'), read('double', '1.0E10'), read('float', '-inf')]).toEqual([
      1n,
      1e10,
      -Infinity,
    ]);
    expect(read('timestamp', '1970-01-01 00:00:01')).toBe(1_000_000n);
    expect(partitionValuesOf(addOf('a', { partitionValues: { P: '1' } }), by('int'))).toEqual([1]);
    expect(partitionValuesOf(addOf('a'), by('string', 'constructor'))).toEqual([null]);
  });

  it.each([
    ['byte', '128'],
    ['int', '0x10'],
    ['decimal(3,1)', '1.25'],
    ['date', '2024-02-30'],
  ])('call %s %j corrupt', (type, text) => {
    expect(errorOf(() => read(type, text)).code).toBe('DELTA_CORRUPT_TABLE');
  });
});

describe('partition folders', () => {
  it.each([
    ['p', 'A/A', 'p=A%2FA/', 'p=A%252FA/'],
    ['p', 'R&D', 'p=R&D/', 'p=R&D/'],
    ['p', 'ID$', 'p=ID$/', 'p=ID$/'],
    ['p', 'a:b', 'p=a%3Ab/', 'p=a%253Ab/'],
    ['p', '%20', 'p=%2520/', 'p=%252520/'],
    ['p', '/a b+', 'p=%2Fa b+/', 'p=%252Fa%20b+/'],
    ['p', 'é', 'p=é/', 'p=%C3%A9/'],
    ['p', '..', 'p=.%2E/', 'p=.%252E/'],
    ['p', null, 'p=__HIVE_DEFAULT_PARTITION__/', 'p=__HIVE_DEFAULT_PARTITION__/'],
    ['x%20x', 'a', 'x%2520x=a/', 'x%252520x=a/'],
    ['../x', 'a', '%2E.%2Fx=a/', '%252E.%252Fx=a/'],
  ])('%s = %j is %s, logged as %s', (name, value, folder, logged) => {
    expect(partitionFolder(by('string', name), { [name]: value })).toBe(folder);
    expect(toLogPath(folder)).toBe(logged);
    expect(toStorePath(`${logged}f`, 's3://b/t')).toBe(`${folder}f`);
  });

  it('is empty without partitions', () => expect(partitionFolder(tableOf(), {})).toBe(''));

  it('stay short, inside the root, and the same through the log', () => {
    const names = ['a', 'é'.repeat(200), '.c', 'd', 'e'];
    const table = tableOf(Object.fromEntries(['id', ...names].map((n) => [n, 'string'])), { partitionColumns: names });
    fc.assert(
      fc.property(fc.array(anyText, { minLength: 5, maxLength: 5 }), (values) => {
        const path = `${partitionFolder(table, Object.fromEntries(names.map((n, i) => [n, values[i]])))}f`;
        expect(Buffer.byteLength(path)).toBeLessThan(600);
        for (const segment of path.split('/')) {
          expect(Buffer.byteLength(segment)).toBeLessThanOrEqual(255);
          expect(segment).not.toMatch(/^$|^\.|[. ]$|[\\:*?"<>|\p{Cc}\p{Surrogate}]/u);
        }
        expect(toLogPath(path)).toMatch(/^[\w%=/.!~*'()$&+,;@-]+$/);
        expect(toStorePath(toLogPath(path), 's3://b/t')).toBe(path);
      }),
      SEED,
    );
  });
});

describe('paths', () => {
  it.each([
    ['/t/a b', 'file:///t/a%20b'],
    ['file:/t/a', 'file:///t/a'],
    ['s3a://b/t/a', 's3://b/t/a'],
    ['./a//b', 'a/b'],
    ['100%', '100%25'],
  ])('%s is %s', (left, right) => expect(pathKey({ path: left })).toBe(pathKey({ path: right })));

  it.each([
    ['a%2520b', 'a%20b'],
    ['a+b', 'a%20b'],
    ['/a', 'a'],
  ])('%s is not %s', (left, right) => expect(pathKey({ path: left })).not.toBe(pathKey({ path: right })));

  it.each([
    ['file:/my%20t/p=1/a', 'file:///my%20t'],
    ['/my%20t/p=1/a', 'file:///my%20t/'],
    ['s3a://b/my%20t/p=1/a', 's3://b/my t'],
    ['s3://b/p=1/a', 's3://b'],
    ['abfss://c@acct.dfs.core.windows.net/t/p=1/a', 'az://c/t'],
  ])('%s is relative to %s', (path, root) => expect(toStorePath(path, root)).toBe('p=1/a'));

  it.each([
    ['../a', 's3://b/t'],
    ['x/%2E%2E/%2E%2E/a', 's3://b/t'],
    ['%2E%2E%2Fa', 's3://b/t'],
    ['s3://b/t2/a', 's3://b/t'],
    ['s3://b/t/../a', 's3://b/t'],
    ['s3://other/t/a?signature=secret', 's3://b/t'],
    ['/t/a', 's3://b/t'],
    ['abfss://c@other.dfs.core.windows.net/t/a', 'abfss://c@acct.dfs.core.windows.net/t'],
  ])('%s is outside %s', (path, root) => {
    const message = expect.not.stringContaining('secret');
    expect(errorOf(() => toStorePath(path, root))).toMatchObject({ feature: 'externalFiles', message });
  });
});
