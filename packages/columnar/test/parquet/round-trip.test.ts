import { createHash } from 'node:crypto';
import {
  type Batch,
  columnOf,
  decodeRowGroup,
  encodeRowGroup,
  footerLength,
  ParquetAssembler,
  parseFooter,
  planRead,
  readParquetFile,
  sliceBatch,
  writeParquetFile,
} from '@deltawright/columnar';
import { type DeltaType, field, struct, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { describe, expect, it } from 'vitest';
import {
  arrayOf,
  batchOf,
  decimal,
  failure,
  fieldsOf,
  mapOf,
  of,
  read,
  rowsOf,
  structOf,
  tables,
  write,
} from './tables.ts';

describe('writing and reading back', () => {
  it('keeps every value of every type, nested or not', () => {
    fc.assert(
      fc.property(tables(3), ({ fields, groups }) => {
        expect(read(write(fields, ...groups), fields)).toEqual(groups.flat());
      }),
      { seed: 1, numRuns: 300 },
    );
  });

  it('keeps the values of sliced batches, and of ones repeated enough for a dictionary', () => {
    fc.assert(
      fc.property(tables(2), ({ fields, groups }) => {
        const rows = Array.from({ length: 30 }, () => groups.flat()).flat();
        const start = Math.min(3, rows.length);
        const bytes = writeParquetFile(fields, [sliceBatch(batchOf(fields, rows), start, rows.length)]);
        expect(read(bytes, fields)).toEqual(rows.slice(start));
      }),
      { seed: 2, numRuns: 60 },
    );
  });

  it('keeps a type nested 60 levels deep, and refuses one level more', () => {
    for (const wrap of [
      arrayOf,
      (inner: DeltaType) => structOf({ inner }),
      (inner: DeltaType) => mapOf(of('long'), inner),
    ]) {
      let type = of('string');
      let value: Value = 'deep';
      for (let depth = 0; depth < 60; depth += type.kind === 'map' ? 2 : 1) {
        type = wrap(type);
        value = type.kind === 'map' ? [[1n, value]] : [value];
      }
      const fields = [field('a', type)];
      expect(read(write(fields, [[value], [null]]), fields)).toEqual([[value], [null]]);
      expect(failure(() => write([field('a', arrayOf(type))], [[null]])).code).toBe('DELTA_LIMIT_EXCEEDED');
    }
  });

  it('keeps columns of many pages', () => {
    const fields = fieldsOf({ id: of('long'), text: of('string'), tags: arrayOf(of('integer')), flag: of('boolean') });
    const rows = Array.from({ length: 50_000 }, (_, row) => [
      BigInt(row),
      row % 7 ? `row ${row}` : null,
      [row, null],
      row % 3 === 0,
    ]);
    expect(read(write(fields, rows), fields)).toEqual(rows);
  });

  it('keeps the bytes of text that is not UTF-8, which Spark allows', () => {
    const bytes = write(fieldsOf({ a: of('binary') }), [[Uint8Array.of(0xff, 0xfe)]]);
    const asText = fieldsOf({ a: of('string') });
    const copied = writeParquetFile(asText, readParquetFile(bytes, 'a', asText));
    expect(read(copied, fieldsOf({ a: of('binary') }))).toEqual([[Uint8Array.of(0xff, 0xfe)]]);
  });

  it('writes what another implementation reads', async () => {
    const fields = fieldsOf({
      id: of('long'),
      tags: arrayOf(of('string')),
      by: mapOf(of('string'), of('short')),
      day: of('date'),
    });
    const bytes = write(fields, [[1n, ['a', null], [['k', 2]], 1]], [[2n, [], [], null]]);
    expect(await parquetReadObjects({ file: bytes.buffer as ArrayBuffer })).toEqual([
      { id: 1n, tags: ['a', null], by: { k: 2 }, day: new Date('1970-01-02') },
      { id: 2n, tags: [], by: {}, day: null },
    ]);
  });

  it('declares nothing inside a map key required, which delta-rs could not read', () => {
    const fields = [field('m', mapOf(arrayOf(of('long'), false), of('long'), false), false)];
    const { schema } = parquetMetadata(write(fields, [[[[[1n], 2n]]]]));
    const required = schema.filter((element) => element.repetition_type === 'REQUIRED');
    expect(required.map((element) => element.name)).toEqual(['m', 'key', 'value']);
  });

  it('uses Snappy, and a dictionary only for a column with few values', () => {
    const fields = fieldsOf({ id: of('long'), name: of('string'), status: of('string'), cycle: of('integer') });
    const rows = Array.from({ length: 32_768 }, (_, row) => [BigInt(row), `n${row}`, `s${row % 5}`, row % 256]);
    const chunks = parquetMetadata(write(fields, rows)).row_groups[0].columns.map((column) => column.meta_data!);
    expect(chunks.map((chunk) => chunk.dictionary_page_offset !== undefined)).toEqual([false, false, true, true]);
    expect(new Set(chunks.map((chunk) => chunk.codec))).toEqual(new Set(['SNAPPY']));
  });
});

describe('large text columns', () => {
  it('go uncompressed only where Snappy saves next to nothing', () => {
    const fields = fieldsOf({ hash: of('string'), url: of('string') });
    const rows = Array.from({ length: 10_000 }, (_, row) => [
      createHash('sha256').update(String(row)).digest('hex'),
      `https://shop.example/catalogue/garden/furniture/items/${row}`,
    ]);
    const file = write(fields, rows);
    expect(parquetMetadata(file).row_groups[0].columns.map((column) => column.meta_data!.codec)).toEqual([
      'UNCOMPRESSED',
      'SNAPPY',
    ]);
    expect(read(file, fields)).toEqual(rows);
  });
});

describe('work split across threads', () => {
  const fields = fieldsOf({ id: of('long'), s: structOf({ name: of('string') }) });

  it('assembles cloned row groups, and decodes a cloned plan from fetched ranges alone', () => {
    const assembler = new ParquetAssembler(fields);
    const parts = [
      [
        [1n, ['a']],
        [2n, null],
      ],
      [],
      [[3n, [null]]],
    ].flatMap((rows) => {
      const group = encodeRowGroup(fields, batchOf(fields, rows));
      return assembler.add(structuredClone(group, { transfer: [group.bytes.buffer as ArrayBuffer] }));
    });
    const { bytes: last, size } = assembler.finish();
    const file = Buffer.concat([...parts, last]);
    expect(size).toBe(file.length);
    expect(footerLength(file.subarray(-8))).toBe(last.length);

    const footer = parseFooter(file.subarray(-last.length), 'a');
    expect(footer).toMatchObject({
      rowCount: 3,
      byteLength: last.length,
      rowGroups: [
        { rowCount: 2, firstRow: 0 },
        { rowCount: 1, firstRow: 2 },
      ],
    });
    const plan = structuredClone(planRead(footer, 1, fields));
    const batch = decodeRowGroup(
      plan,
      plan.ranges.map(({ start, end }) => file.subarray(start, end)),
    );
    expect(rowsOf(fields, batch)).toEqual([[3n, [null]]]);
  });

  it('writes a file with no rows', () => {
    expect(parseFooter(write(fields), 'a')).toMatchObject({ rowCount: 0, rowGroups: [] });
  });
});

describe('reading with other fields than were written', () => {
  const noise = (seed: number) =>
    Uint8Array.from({ length: 200_000 }, (_, at) => Math.imul(at + seed, at * 0x9e3779b1) >>> 24);

  it('fetches only the wanted leaves', () => {
    const fields = fieldsOf({ add: structOf({ path: of('string'), stats: of('binary'), size: of('long') }) });
    const bytes = write(fields, [[['p', noise(1), 5n]], [null]]);
    const wanted = fieldsOf({ ADD: structOf({ size: of('long'), Path: of('string') }) });
    const { ranges } = planRead(parseFooter(bytes, 'a'), 0, wanted);
    expect(ranges).toHaveLength(2);
    expect(ranges.reduce((total, { start, end }) => total + end - start, 0)).toBeLessThan(200);
    expect(read(bytes, wanted)).toEqual([[[5n, 'p']], [null]]);
  });

  it('reads what the file lacks as null, fetching nothing', () => {
    const bytes = write(fieldsOf({ a: of('long') }), [[1n], [2n]]);
    const absent = fieldsOf({ b: mapOf(of('string'), of('long')), c: structOf({ d: of('string') }) });
    expect(planRead(parseFooter(bytes, 'a'), 0, absent).ranges).toEqual([]);
    expect(read(bytes, absent)).toEqual([
      [null, null],
      [null, null],
    ]);
    expect(read(bytes, [])).toEqual([[], []]);
  });

  it('tells a null struct from one whose wanted fields are all missing', () => {
    const old = structOf({ tags: arrayOf(of('string')) });
    const added = structOf({ added: of('long') });
    const bytes = write(fieldsOf({ s: old, list: arrayOf(old), id: of('long') }), [
      [[['x']], [[[]], null], 1n],
      [null, null, 2n],
    ]);
    expect(read(bytes, fieldsOf({ s: added, list: arrayOf(added), id: of('long') }))).toEqual([
      [[null], [[null], null], 1n],
      [null, null, 2n],
    ]);
  });

  it.each<[DeltaType, Value, DeltaType, Value]>([
    [of('byte'), -5, of('long'), -5n],
    [of('short'), 300, of('integer'), 300],
    [of('integer'), -7, of('double'), -7],
    [of('integer'), 7, decimal(12, 2), 700n],
    [of('long'), -7n, decimal(22, 2), -700n],
    [of('float'), 1.5, of('double'), 1.5],
    [decimal(5, 1), -123n, decimal(30, 4), -123_000n],
    [of('date'), -1, of('timestamp_ntz'), -86_400_000_000n],
    [arrayOf(of('integer')), [1, null], arrayOf(of('long')), [1n, null]],
  ])('widens %o holding %o', (narrow, value, wide, widened) => {
    expect(read(write([field('a', narrow)], [[value], [null]]), [field('a', wide)])).toEqual([[widened], [null]]);
  });

  it.each<[DeltaType, Value, DeltaType]>([
    [of('integer'), 128, of('byte')],
    [of('long'), 2n ** 31n, of('integer')],
    [decimal(5, 2), 123n, decimal(5, 1)],
    [of('string'), '1', of('long')],
    [of('long'), 1n, of('timestamp')],
    [of('long'), 1n, arrayOf(of('long'))],
    [structOf({ b: of('long') }), [1n], of('long')],
  ])('refuses %o holding %o as a type that would change it', (stored, value, wanted) => {
    const error = failure(() => read(write([field('amount', stored)], [[value]]), [field('amount', wanted)]));
    expect(error.code).toBe('DELTA_CORRUPT_TABLE');
    expect(error.message).toMatch(/part-0\.parquet.*amount/);
  });
});

describe('what a file cannot hold', () => {
  it('leaves void columns and fields out, and reads them as null', () => {
    const fields = fieldsOf({ v: of('void'), s: structOf({ w: of('void'), n: of('long') }) });
    const bytes = write(fields, [[null, [null, 1n]]]);
    expect(parquetMetadata(bytes).schema.map((element) => element.name)).toEqual(['schema', 's', 'n']);
    expect(read(bytes, fields)).toEqual([[null, [null, 1n]]]);
  });

  it.each([
    of('void'),
    arrayOf(of('void')),
    mapOf(of('long'), structOf({ a: of('long'), b: of('void') })),
    structOf({ a: of('void') }),
    struct([]),
  ])('refuses a schema of only %o', (type) => {
    expect(failure(() => write([field('a', type)], [[null]]))).toMatchObject({
      code: 'DELTA_UNSUPPORTED_FEATURE',
      feature: 'void',
    });
  });

  it('refuses a null in a NOT NULL place', () => {
    const fields = [field('s', struct([field('n', of('long'), false)]))];
    expect(failure(() => write(fields, [[[null]]]))).toMatchObject({ code: 'DELTA_INVALID_VALUE', column: 's.n' });
  });

  it('writes nothing of what lies under a null', () => {
    const fields = fieldsOf({ list: arrayOf(of('long'), false), text: of('string') });
    const full = batchOf(fields, [
      [[1n], 'a'],
      [[null, 2n], 'hidden'],
      [[3n], 'c'],
    ]);
    const nulls = Uint8Array.of(0, 2, 0);
    const batch: Batch = {
      length: 3,
      columns: new Map(fields.map(({ name }) => [name, { ...columnOf(full, name), nulls }])),
    };
    expect(read(writeParquetFile(fields, [batch]), fields)).toEqual([
      [[1n], 'a'],
      [null, null],
      [[3n], 'c'],
    ]);
  });
});
