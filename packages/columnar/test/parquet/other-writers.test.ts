import { decodeRowGroup, footerLength, parseFooter, planRead } from '@deltawright/columnar';
import { DeltaError, type DeltaType, field, parseDate, parseTimestamp, struct, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { editFooter, firstChunk, fixedBytesFile, int96File, relabel, withSparkProperties } from './foreign-files.ts';
import { arrayOf, decimal, failure, fieldsOf, mapOf, of, read, structOf, write } from './tables.ts';

const column = (type: DeltaType, values: Value[]) =>
  write(
    [field('a', type)],
    values.map((value) => [value]),
  );
const valuesOf = (file: Uint8Array, type: DeltaType) => read(file, [field('a', type)]).map(([value]) => value);
const day = (text: string) => parseDate(text)!;
const time = (text: string) => parseTimestamp(text)!.micros;
const TIMESTAMP = of('timestamp');

describe('timestamps', () => {
  it('reads INT96 exactly over the whole range of years', () => {
    const file = int96File([
      [day('9999-12-31'), 86_399_999_999_000n],
      [day('0001-01-01'), 0n],
      null,
      [-1, 1000n],
      [day('2024-03-09'), 1000n],
    ]);
    expect(valuesOf(file, TIMESTAMP)).toEqual([
      time('9999-12-31T23:59:59.999999'),
      time('0001-01-01'),
      null,
      time('1969-12-31T00:00:00.000001'),
      time('2024-03-09T00:00:00.000001'),
    ]);
  });

  const millis = (values: Value[]) => relabel(column(of('long'), values), { field_6: 9 });
  const nanos = (values: Value[]) =>
    relabel(column(of('long'), values), { field_10: { field_8: { field_1: true, field_2: { field_3: {} } } } });

  it('reads milliseconds and nanoseconds', () => {
    expect(valuesOf(millis([253_402_300_799_999n, -1n, null]), TIMESTAMP)).toEqual([
      time('9999-12-31T23:59:59.999'),
      -1000n,
      null,
    ]);
    expect(valuesOf(nanos([-1000n, 2000n, null]), of('timestamp_ntz'))).toEqual([-1n, 2n, null]);
  });

  it('refuses what microseconds cannot hold', () => {
    expect(failure(() => valuesOf(nanos([1001n]), TIMESTAMP)).feature).toBe('timestampNanos');
    expect(failure(() => valuesOf(int96File([[0, 1n]]), TIMESTAMP)).feature).toBe('timestampNanos');
    expect(failure(() => valuesOf(millis([2n ** 62n]), TIMESTAMP)).code).toBe('DELTA_CORRUPT_TABLE');
  });
});

describe("Spark's legacy calendar", () => {
  const LEGACY = { version: '3.5.0', legacyDateTime: '', legacyINT96: '' };
  /** 0001-01-01 and 1582-10-04 in the Julian calendar. */
  const [FIRST, LAST] = [-719_164, -141_428];

  it.each([LEGACY, { version: '2.4.8' }])('rebases dates in a file marked %o', (properties) => {
    const file = withSparkProperties(column(of('date'), [FIRST, -682_946, -682_945, LAST, LAST + 1, null]), properties);
    expect(valuesOf(file, of('date'))).toEqual([
      ...['0001-01-01', '0100-03-01', '0100-03-01', '1582-10-04', '1582-10-15'].map(day),
      null,
    ]);
    expect(parseFooter(file, 'a').rowGroups[0].bounds(['a'], of('date'))).toMatchObject({
      min: undefined,
      max: LAST + 1,
    });
  });

  it('leaves other files, and timestamps without a zone, alone', () => {
    expect(valuesOf(withSparkProperties(column(of('date'), [FIRST]), { version: '3.5.0' }), of('date'))).toEqual([
      FIRST,
    ]);
    const ancient = time('0001-01-01');
    expect(valuesOf(withSparkProperties(column(of('timestamp_ntz'), [ancient]), LEGACY), of('timestamp_ntz'))).toEqual([
      ancient,
    ]);
  });

  it('rebases timestamps written in UTC', () => {
    const file = withSparkProperties(int96File([[FIRST, 1000n]]), { ...LEGACY, timeZone: 'UTC' });
    expect(valuesOf(file, TIMESTAMP)).toEqual([time('0001-01-01T00:00:00.000001')]);
  });

  it('refuses only the timestamps that depend on another zone', () => {
    const marked = (file: Uint8Array) => withSparkProperties(file, { ...LEGACY, timeZone: 'Europe/Paris' });
    const error = failure(() => valuesOf(marked(column(TIMESTAMP, [time('1899-12-31')])), TIMESTAMP));
    expect(error).toMatchObject({ code: 'DELTA_UNSUPPORTED_FEATURE', feature: 'legacyDateTime' });
    expect(error.message).toMatch(/part-0\.parquet: column a /);
    expect(valuesOf(marked(int96File([[day('1900-01-01'), 0n], null], true)), structOf({ b: TIMESTAMP }))).toEqual([
      [time('1900-01-01')],
      null,
    ]);
  });
});

describe('numbers', () => {
  const asDecimal = { field_6: 5, field_7: 2, field_8: 20 };

  it('reads decimals stored as bytes of any length', () => {
    const values = [
      Uint8Array.of(0xff),
      Uint8Array.of(0, 0x80),
      null,
      new Uint8Array(20).fill(0xff),
      Uint8Array.of(1, 0, 0, 0, 0, 0, 0, 0, 0),
    ];
    expect(valuesOf(relabel(column(of('binary'), values), asDecimal), decimal(20, 2))).toEqual([
      -1n,
      128n,
      null,
      -1n,
      2n ** 64n,
    ]);
    const fixed = relabel(fixedBytesFile([Uint8Array.of(0xff, 0xff, 0), Uint8Array.of(0, 1, 0)]), {
      ...asDecimal,
      field_8: 6,
    });
    expect(valuesOf(fixed, decimal(6, 2))).toEqual([-256n, 256n]);
  });

  it('refuses a decimal of over 128 bits', () => {
    const file = relabel(column(of('binary'), [new Uint8Array(17).fill(1)]), asDecimal);
    expect(failure(() => valuesOf(file, decimal(20, 2))).code).toBe('DELTA_CORRUPT_TABLE');
  });

  it('never reads an unsigned number as negative', () => {
    const file = relabel(column(of('integer'), [-1]), { field_6: 13 });
    expect(valuesOf(file, of('long'))).toEqual([2n ** 32n - 1n]);
    expect(failure(() => valuesOf(file, of('integer'))).code).toBe('DELTA_CORRUPT_TABLE');
    expect(valuesOf(relabel(column(of('long'), [-1n]), { field_6: 14 }), decimal(20, 0))).toEqual([2n ** 64n - 1n]);
  });
});

describe('legacy layouts', () => {
  const [REQUIRED, OPTIONAL, REPEATED] = [0, 1, 2];
  const [MAP, MAP_KEY_VALUE, LIST] = [1, 2, 3];
  const group = (name: string, repetition: number, children: number, converted?: number) => ({
    field_3: repetition,
    field_4: name,
    field_5: children,
    field_6: converted,
  });
  const long = (name: string, repetition: number) => ({ field_1: 2, field_3: repetition, field_4: name });
  const longs = arrayOf(of('long'), false);
  const structs = (...names: string[]) => arrayOf(struct(names.map((name) => field(name, of('long')))), false);

  it.each<[string, DeltaType, Value, object[]]>([
    ['a repeated value', longs, [1n, 2n], [group('a', OPTIONAL, 1, LIST), long('array', REPEATED)]],
    [
      "Hive's bag",
      arrayOf(of('long')),
      [1n, null],
      [group('a', OPTIONAL, 1, LIST), group('bag', REPEATED, 1), long('array', OPTIONAL)],
    ],
    [
      'a struct named array',
      structs('x'),
      [[1n], [null]],
      [group('a', OPTIONAL, 1, LIST), group('array', REPEATED, 1), long('x', OPTIONAL)],
    ],
    [
      'a tuple',
      structs('x'),
      [[1n]],
      [group('a', OPTIONAL, 1, LIST), group('a_tuple', REPEATED, 1), long('x', OPTIONAL)],
    ],
    [
      'a struct of two',
      structs('x', 'y'),
      [[1n, 2n]],
      [group('a', OPTIONAL, 1, LIST), group('e', REPEATED, 2), long('x', OPTIONAL), long('y', OPTIONAL)],
    ],
    [
      'a list of lists',
      arrayOf(longs, false),
      [[1n], []],
      [group('a', OPTIONAL, 1, LIST), group('array', REPEATED, 1, LIST), long('array', REPEATED)],
    ],
    [
      'a bare repeated field',
      struct([field('x', longs, false)]),
      [[1n, 2n]],
      [group('a', OPTIONAL, 1), long('x', REPEATED)],
    ],
    [
      'a map',
      mapOf(of('long'), of('long')),
      [[1n, null]],
      [
        group('a', OPTIONAL, 1, MAP),
        group('map', REPEATED, 2, MAP_KEY_VALUE),
        long('k', REQUIRED),
        long('v', OPTIONAL),
      ],
    ],
    [
      'a mislabelled map',
      mapOf(of('long'), of('long')),
      [[1n, 2n]],
      [
        group('a', OPTIONAL, 1, MAP_KEY_VALUE),
        group('map', REPEATED, 2),
        long('key', REQUIRED),
        long('value', OPTIONAL),
      ],
    ],
  ])('reads %s', (_, type, value, elements) => {
    const file = editFooter(column(type, [value, null, value]), (metadata) =>
      metadata.field_2.splice(1, Infinity, ...elements),
    );
    expect(valuesOf(file, type)).toEqual([value, null, value]);
  });
});

describe('damaged files', () => {
  const fields = fieldsOf({ id: of('long'), tags: arrayOf(of('string')), s: structOf({ on: of('boolean') }) });
  const rows = Array.from({ length: 100 }, (_, row) => [
    BigInt(row),
    row % 9 ? [`t${row % 3}`, null] : null,
    [row % 2 === 0],
  ]);
  const good = () => write(fields, rows);

  it.each<[string, () => Uint8Array]>([
    ['is empty', () => new Uint8Array(0)],
    ['is text', () => Buffer.from('<Error>AccessDenied</Error>')],
    ['lost its end', () => good().subarray(0, -1)],
    ['lost its start', () => good().subarray(-40)],
    ['lost its pages', () => good().fill(0, 4, 300)],
    ['counts too many rows', () => editFooter(good(), (metadata) => metadata.field_4[0].field_3++)],
    ['counts too few rows', () => editFooter(good(), (metadata) => metadata.field_4[0].field_3--)],
    ['points past its end', () => editFooter(good(), (metadata) => (firstChunk(metadata).field_9 = 1_000_000n))],
  ])('names a file that %s', (_, damaged) => {
    const bytes = damaged();
    const error = failure(() => read(bytes, fields));
    expect(error.code).toBe('DELTA_CORRUPT_TABLE');
    expect(error.message).toContain('part-0.parquet');
    expect(footerLength(bytes)).toBeLessThan(1000);
  });

  it('refuses encryption and LZO by name', () => {
    expect(failure(() => read(Buffer.from('PARE0000PARE'), fields)).feature).toBe('parquetEncryption');
    expect(
      failure(() =>
        read(
          editFooter(good(), (metadata) => (firstChunk(metadata).field_4 = 3)),
          fields,
        ),
      ).feature,
    ).toBe('lzo');
  });

  it('throws only DeltaErrors whatever byte changes, and still works after the decoder has panicked', () => {
    const file = good();
    let panics = 0;
    fc.assert(
      fc.property(fc.noBias(fc.nat(file.length - 1)), fc.integer({ min: 1, max: 255 }), (at, mask) => {
        const damaged = file.slice();
        damaged[at] ^= mask;
        try {
          read(damaged, fields);
        } catch (error: any) {
          expect(error).toBeInstanceOf(DeltaError);
          if (error.cause?.name !== 'RuntimeError') return;
          panics++;
          expect(read(file, fields)).toEqual(rows);
        }
      }),
      { seed: 3, numRuns: 600 },
    );
    expect(panics).toBeGreaterThan(0);
  });
});

describe('a row group too large for one call of the decoder', () => {
  it('is decoded in slices', () => {
    const fields = fieldsOf({ id: of('long'), tags: arrayOf(of('string')) });
    const rows = Array.from({ length: 100 }, (_, row) => [BigInt(row), row % 4 ? [`t${row}`] : null]);
    const file = editFooter(write(fields, rows), (metadata) => (firstChunk(metadata).field_6 = 600n * 2n ** 20n));
    const plan = planRead(parseFooter(file, 'a'), 0, fields);
    expect(plan.rowsPerCall).toBe(34);
    expect(
      decodeRowGroup(
        plan,
        plan.ranges.map(({ start, end }) => file.subarray(start, end)),
      ).length,
    ).toBe(100);
    expect(read(file, fields)).toEqual(rows);
  });
});
