import { expect, test } from 'vitest';
import { ElementCutter } from '../../src/input/json/documents.ts';
import { load, newTable, rejected, rejects } from './harness.ts';

const FIRST =
  '{"id":9007199254740993,"zip":"007","at":"2026-03-04T08:30:00Z","who":{"First name":"}\\"é"},"xs":[1,2.5],"any":1.50}';
const SECOND = '{"id":2,"any":{"a":[1.0]},"none":null}';
const jsonl = { name: 'in.jsonl' };

test.each([
  ['in.jsonl', `\ufeff${FIRST}\r\n\r\n${SECOND}`],
  ['in.json', `[\n  ${FIRST},\n  ${SECOND}\n]\n`],
  ['in.json', `${FIRST}\n${SECOND}\n`],
  ['array', `[${FIRST},${SECOND}]`],
  ['lines', `${FIRST}\n${SECOND}\n`],
])('%s keeps every digit', async (name, content) => {
  const { schema, rows } = await load(content, { name });
  expect(schema).toEqual({
    id: 'long',
    zip: 'string',
    at: 'timestamp',
    who: 'struct<First_name: string>',
    xs: 'array<double>',
    any: 'string',
    none: 'string',
  });
  expect(rows).toEqual([
    {
      id: 9007199254740993n,
      zip: '007',
      at: '2026-03-04T08:30:00.000000Z',
      who: { First_name: '}"é' },
      xs: [1, 2.5],
      any: '1.50',
      none: null,
    },
    { id: 2n, zip: null, at: null, who: null, xs: null, any: '{"a":[1.0]}', none: null },
  ]);
});

test('values are converted exactly to the types of a table', async () => {
  const schema = { d: 'decimal(30,10)', n: 'integer', x: 'double', s: 'string', v: 'variant', ['__proto__']: 'long' };
  const { rows } = await load(
    '{"d":12345678901234567890.0123456789,"n":"12","x":"NaN","v":{"id":9007199254740993}}\n{"s":1.10,"__proto__":1}',
    { ...jsonl, schema },
  );
  expect(rows[0]).toMatchObject({ d: '12345678901234567890.0123456789', n: 12, x: NaN, v: { id: 9007199254740993n } });
  expect(Object.entries(rows[1]).filter(([, value]) => value !== null)).toEqual([
    ['s', '1.10'],
    ['__proto__', 1n],
  ]);
});

test('a missing key keeps the old value, and null clears it', async () => {
  const table = await newTable({ id: 'long', a: 'string', b: 'string' });
  await table.append([{ id: 1, a: 'old', b: 'old' }]);
  const write = (target: any, rows: any) => target.upsert(rows, { on: ['id'] });
  expect((await load('{"id":1,"b":null}', { ...jsonl, table, write })).rows).toEqual([{ id: 1n, a: 'old', b: null }]);
});

test('each bad line is rejected alone, whether the reader or the table finds it', async () => {
  const content = '{"id":1}\n{"id":\n\n[1]\n{"id":1.5}\n{"di":1}\n{"id":1,"ID":2}\n{"id":2}\n';
  const { rows } = await load(content, { ...jsonl, schema: { id: 'long' }, rejects });
  expect(rows).toEqual([{ id: 1n }, { id: 2n }]);
  expect(
    rejected()
      .map(({ line }) => line)
      .sort(),
  ).toEqual([2, 4, 5, 6, 7]);
});

test.each([
  ['[\n{"a":1},\n{"a":2}', /ends before its JSON does/],
  ['[\n{"a":1}\n{"a":2}]', /line 3: expected a comma or \]/],
  ['[{"a":1},\n]', /line 2: expected an object/],
  ['[{"a":\n1},\n{"a":true}]', /line 3: column a expects long, got true/],
])('%j is refused', async (content, message) => {
  await expect(load(content, { name: 'in.json', schema: { a: 'long' } })).rejects.toThrow(message);
});

test.each(['in.json', 'in.jsonl'])('%s may nest 100 deep and no more', async (name) => {
  const nested = (depth: number) => `{"a":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
  expect((await load(nested(100), { name })).rows).toHaveLength(1);
  await expect(load(nested(101), { name })).rejects.toMatchObject({ code: 'DELTA_LIMIT_EXCEEDED' });
});

test('an array is cut the same wherever a chunk ends', () => {
  const bytes = Buffer.from(`[${FIRST},\n${SECOND}]\n`);
  for (let end = 0; end < bytes.length; end++) {
    const cutter = new ElementCutter('in');
    const { rows, used } = cutter.cut(bytes.subarray(0, end), false);
    expect([...rows, ...cutter.cut(bytes.subarray(used), true).rows]).toEqual([
      { text: FIRST, line: 1 },
      { text: SECOND, line: 2 },
    ]);
  }
});
