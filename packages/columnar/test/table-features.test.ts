import {
  batchToRows,
  columnOf,
  columnValues,
  decodeRowGroup,
  hasLengthLimit,
  lengthLimited,
  parseFooter,
  planRead,
  readParquetFile,
  relabelColumn,
  writeParquetFile,
} from '@deltawright/columnar';
import { field, MAX_TYPE_DEPTH, parseSchema, struct } from '@deltawright/schema';
import { expect, test } from 'vitest';
import { batchesOf } from './sources.ts';

const fieldsOf = (schema) => parseSchema(schema).fields;
const fileOf = async (rows, schema, fields = fieldsOf(schema)) =>
  writeParquetFile(fields, await batchesOf(rows, schema));
const rowsIn = (file, schema) => batchToRows([...readParquetFile(file, 'f', fieldsOf(schema))][0]);
const withId = (name, type, id) => ({ ...field(name, type), metadata: { 'parquet.field.id': id } });
const INT = { kind: 'integer' } as const;

test('columns and struct fields are found by id, whatever their names', async () => {
  const stored = [withId('s', struct([withId('a', INT, 2), withId('b', INT, 3)]), 1), field('plain', INT)];
  const wanted = [withId('t', struct([withId('a', INT, 3), withId('b', INT, 9)]), 1), field('plain', INT)];
  const schema = { s: 'struct<a: int, b: int>', plain: 'int' };
  const rows = [{ s: { a: 1, b: 2 }, plain: 3 }];
  const read = (file) => {
    const plan = planRead(parseFooter(file, 'old.parquet'), 0, wanted, { byId: true });
    return batchToRows(
      decodeRowGroup(
        plan,
        plan.ranges.map(({ start, end }) => file.subarray(start, end)),
      ),
    );
  };
  expect(read(await fileOf(rows, schema, stored))).toEqual([{ t: { a: 2, b: null }, plain: 3 }]);
  const bare = await fileOf(rows, schema);
  expect(() => read(bare)).toThrow(/old\.parquet: it has no field ids/);
});

test('relabelling pairs fields by position', async () => {
  const [batch] = await batchesOf([{ v: [{ a: 1, b: 2 }] }], { v: 'array<struct<a: int, b: int>>' });
  const column = relabelColumn(columnOf(batch, 'v'), fieldsOf({ v: 'array<struct<b: int, a: int>>' })[0].type);
  expect(batchToRows({ length: 1, columns: new Map([['v', column]]) })).toEqual([{ v: [{ b: 1, a: 2 }] }]);
});

test.each([
  ['byte', -128, 'short', -128],
  ['short', -32768, 'long', -32768n],
  ['int', -(2 ** 31), 'double', -(2 ** 31)],
  ['float', 0.1, 'double', Math.fround(0.1)],
  ['byte', -1, 'decimal(11,1)', '-1.0'],
  ['long', -(2n ** 63n), 'decimal(22,2)', '-9223372036854775808.00'],
  ['decimal(5,2)', '-1.25', 'decimal(30,4)', '-1.2500'],
  ['date', '1500-03-01', 'timestamp_ntz', '1500-03-01T00:00:00.000000'],
])('%s %s is read as %s', async (from, value, to, widened) => {
  const file = await fileOf([{ v: value, a: [value, null] }], { v: from, a: `array<${from}>` });
  expect(rowsIn(file, { v: to, a: `array<${to}>` })).toEqual([{ v: widened, a: [widened, null] }]);
});

test('the deepest type that can be declared can be written', async () => {
  const schema = { v: `${'map<string, '.repeat(MAX_TYPE_DEPTH)}variant${'>'.repeat(MAX_TYPE_DEPTH)}` };
  const v = Array.from({ length: MAX_TYPE_DEPTH }).reduce((inner) => new Map([['k', inner]]), 1);
  expect(rowsIn(await fileOf([{ v }], schema), schema)).toEqual([{ v }]);
});

test.each([
  ['char(3)', ['🌼', 'abc  ', null, 'abcd'], ['🌼  ', 'abc', null], 'v'],
  ['varchar(2)', ['é', '🌼🌼 ', null, 'ab c'], ['é', '🌼🌼', null], 'v'],
  [
    'struct<n: decimal(5,2), `a-b`: array<char(2)>>',
    [{ 'a-b': ['x'] }, { 'a-b': ['xyz'] }],
    [[null, ['x ']]],
    'v.a-b[]',
  ],
  ['map<char(2), varchar(1)>', [{ a: 'b ' }, { a: 'b', 'a ': 'c' }], [[['a ', 'b']]], 'v.key'],
])('%s is padded and cut, and its last row does not fit', async (type, given, kept, place) => {
  const [declared] = fieldsOf({ v: type });
  const [batch] = await batchesOf(
    given.map((v) => ({ v })),
    { v: type },
  );
  const { column, faults } = lengthLimited(columnOf(batch, 'v'), declared);
  expect([declared, field('v', declared.type)].map(hasLengthLimit)).toEqual([true, false]);
  expect(columnValues(column).slice(0, -1)).toEqual(kept);
  expect([...faults].map(([row, fault]) => [row, fault.column])).toEqual([[kept.length, place]]);
});
