import { batchToArrow, batchToRows, readParquetFile, writeParquetFile } from '@deltawright/columnar';
import { parseSchema, VariantScalar, valueFromJs, valueToJs, variantNull } from '@deltawright/schema';
import { expect, test } from 'vitest';
import { batchesOf, rowsOf, sift } from './sources.ts';

const VARIANT = { kind: 'variant' } as const;
const scalars = Object.entries({
  decimal: '-12345678901234567890.120',
  float: '1.5',
  double: '2',
  date: '1500-03-01',
  time: '08:30:00.000001',
  timestamp_ntz: '2024-03-09T08:30:00.123456',
  timestamp_nanos: '1969-12-31T23:59:59.999999999Z',
  timestamp_ntz_nanos: '2024-03-09T08:30:00.123456789',
  uuid: '00112233-4455-6677-8899-aabbccddeeff',
}).map(([type, text]) => new VariantScalar(type as any, text));
const wide = Object.fromEntries(Array.from({ length: 300 }, (_, index) => [`é${index}`, 'x'.repeat(index)]));
const plain = [true, 0, -129, 2 ** 31, 2n ** 60n, 10n ** 30n, -0, 0.1, NaN, '', new Date(5), Uint8Array.of(1)];
const values = [null, variantNull, ...plain, ...scalars, wide, JSON.parse('{"__proto__":[[],{},null]}'), scalars];
const schema = { v: 'variant', s: 'struct<a: array<variant>, m: map<string, variant>>' };
const rows = values.map((v) => ({ v, s: v === null ? null : { a: [v, null], m: new Map([['k', v]]) } }));
const { fields } = parseSchema(schema);

test('every kind of value comes back through Parquet, at any depth', async () => {
  const file = writeParquetFile(fields, await batchesOf(rows, schema));
  expect([...readParquetFile(file, 'f', fields)].flatMap((batch) => batchToRows(batch))).toEqual(rows);
});

test('and through Arrow', async () => {
  const [batch] = await batchesOf(rows, schema);
  expect(await rowsOf(await batchToArrow(batch, fields), schema)).toEqual(rows);
});

test('the bytes are those of the specification', () => {
  const parts = (valueFromJs({ b: 1, a: 'x' }, VARIANT, 'v') as Uint8Array[]).map((part) => [...part]);
  expect(parts).toEqual([
    [2, 2, 0, 1, 2, 0, 4, 12, 1, 5, 120],
    [1, 2, 0, 1, 2, 97, 98],
  ]);
});

test('a bad value names its place', async () => {
  const cycle: any[] = [];
  cycle.push(cycle);
  const bad = [{ a: [() => 1] }, cycle, 'x'.repeat(2 ** 24), 10n ** 38n, new VariantScalar('date', 'soon'), '\ud800'];
  const { refused } = await sift(
    bad.map((v) => ({ v })),
    schema,
  );
  expect(refused).toEqual(['0 v.a[0]', '1 v', '2 v', '3 v', '4 v', '5 v']);
});

test('damaged bytes are an error when read, and an invalid row from Arrow', async () => {
  const parts = { value: Uint8Array.of(3, 2, 0), metadata: Uint8Array.of(1, 0, 0) };
  expect(() => valueToJs([parts.value, parts.metadata], VARIANT)).toThrow(/cut short/);
  const raw = { v: 'struct<value: binary, metadata: binary>' };
  const [batch] = await batchesOf([{ v: parts }], raw);
  expect((await sift(await batchToArrow(batch, parseSchema(raw).fields), schema)).refused).toEqual(['0 v']);
});

test('a shredded file reads as plain variants', async () => {
  const member = (type: string) => `struct<value: binary, typed_value: ${type}>`;
  const typed = `struct<n: ${member('long')}, list: ${member(`array<${member('decimal(5,2)')}>`)}>`;
  const shredded = { v: `struct<metadata: binary, value: binary, typed_value: ${typed}>` };
  const [value, metadata] = valueFromJs({ rest: true }, VARIANT, 'v') as Uint8Array[];
  const stored = [
    { metadata, value, typed_value: { n: { typed_value: 7 }, list: { typed_value: [{ typed_value: '1.5' }, {}] } } },
    { metadata, typed_value: { n: { value: Uint8Array.of(0) }, list: {} } },
    { metadata },
    null,
  ];
  const file = writeParquetFile(
    parseSchema(shredded).fields,
    await batchesOf(
      stored.map((v) => ({ v })),
      shredded,
    ),
  );
  const [batch] = readParquetFile(file, 'f', [fields[0]]);
  expect(batchToRows(batch).map((row) => row.v)).toEqual([
    { n: 7, list: [new VariantScalar('decimal', '1.50'), null], rest: true },
    { n: null },
    variantNull,
    null,
  ]);
});
