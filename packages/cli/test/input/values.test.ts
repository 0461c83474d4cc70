import { allocateValues, valueReader } from '@deltawright/columnar';
import { parseSchema, valueFromJs } from '@deltawright/schema';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { QUICK_READERS } from '../../src/input/csv/quick.ts';
import { openInput } from '../../src/input/index.ts';
import { Spelling } from '../../src/input/text/spelling.ts';
import { valueOfText } from '../../src/input/text/values.ts';
import { load, loadValues, rejects, save } from './harness.ts';

test.each<[string[], string, unknown[]?]>([
  [['007', '12'], 'string'],
  [['+4930123456'], 'string'],
  [['12e345', '1e5'], 'string'],
  [['555 123 456'], 'string'],
  [['192.168.100.200'], 'string'],
  [['1.2.10'], 'string'],
  [['NaN', 'Inf'], 'string'],
  [['yes', 'no'], 'string'],
  [['(1)', '(2)'], 'string'],
  [['(1.5)', '2-', '１２．５'], 'double', [-1.5, -2, 12.5]],
  [['2026-03-04T08:30:00.123456789Z'], 'string'],
  [['9007199254740993', '-1'], 'long', [9007199254740993n, -1n]],
  [['18446744073709551615'], 'decimal(38,0)'],
  [['9007199254740993', '0.5'], 'decimal(38,1)', ['9007199254740993.0', '0.5']],
  [['0.30000000000000004', '1.5e-7', 'NaN', '-Infinity'], 'double', [0.30000000000000004, 1.5e-7, NaN, -Infinity]],
  [['TRUE', 'false'], 'boolean', [true, false]],
  [['2026-03-04 08:30'], 'timestamp_ntz', ['2026-03-04T08:30:00.000000']],
  [['3/25/2026 12:05 AM +01:00'], 'timestamp', ['2026-03-24T23:05:00.000000Z']],
])('%j is inferred as %s', async (texts, type, values = texts) => {
  expect(await loadValues(undefined, texts)).toEqual({ type, values });
});

test.each<[string, string[], unknown[]]>([
  ['integer', ['007', '12.0', '1e3', '−5', '1’234', ' 6 '], [7, 12, 1000, -5, 1234, 6]],
  ['decimal(20,2)', ['1,23,456.5', '-0.01', '123456789012345678.9'], ['123456.50', '-0.01', '123456789012345678.90']],
  ['boolean', ['Y', '0', 'no'], [true, false, false]],
  ['date', ['20260304', '2026/3/4', 'Wed, 4 Mar 2026', '2026-03-04 00:00:00'], Array(4).fill('2026-03-04')],
])('a %s column takes %j', async (type, texts, values) => {
  expect((await loadValues(type, texts)).values).toEqual(values);
});

test.each([
  ['byte', '128'],
  ['long', '1.5'],
  ['long', '9223372036854775808'],
  ['double', '9007199254740993'],
  ['double', '1e999'],
  ['double', '$5'],
  ['float', '16777217'],
  ['decimal(5,2)', '0.125'],
  ['date', '2026-02-30'],
  ['date', '2026-03-04 08:30'],
  ['date', '46085'],
  ['timestamp_ntz', '2026-03-04T08:30:00Z'],
  ['binary', 'not base64'],
])('a %s column refuses %s', async (type, text) => {
  await expect(loadValues(type, [text])).rejects.toThrow(`line 2: column v expects ${type}, got '${text}'`);
});

test.each<[string, RegExp, object, unknown]>([
  ['k;v\na;1.234\n', /'1\.234' is 1\.234 .* and 1234 .*--decimal comma/, { decimal: 'comma' }, 1234n],
  ['k,v\na,"1,234"\n', /--decimal point/, { decimal: 'point' }, 1234n],
  [
    'k,v\na,03/04/2026\n',
    /--date-order dmy for 2026-04-03, or --date-order mdy for 2026-03-04/,
    { dateOrder: 'mdy' },
    '2026-03-04',
  ],
  ['k,v\na,25/03/99\n', /short year.*--date-order dmy/, { dateOrder: 'dmy' }, '1999-03-25'],
  ['k,v\na,03/04/2026\nb,13/04/2026\nc,04/13/2026\n', /line 2.*--date-order/, { dateOrder: 'dmy' }, '2026-04-03'],
])('%j is ambiguous until a flag settles it', async (content, message, flags, value) => {
  const input = await openInput([save('in.csv', content)], { rejects });
  await expect(input.inferSchema()).rejects.toThrow(message);
  expect((await load(content, { ...flags, rejects })).rows[0].v).toEqual(value);
});

test('other columns settle what one leaves open', async () => {
  expect((await load('a;b;c;d\n1.234;2,5;03/04/2026;25/04/2026\n')).rows).toEqual([
    { a: 1234n, b: 2.5, c: '2026-04-03', d: '2026-04-25' },
  ]);
  expect((await load('a,b\n"1,2",2.5\n')).rows).toEqual([{ a: '1,2', b: 2.5 }]);
});

test('a time without a zone needs --timezone, and must happen exactly once there', async () => {
  await expect(loadValues('timestamp', ['2026-07-01 12:00:00'])).rejects.toThrow(/no time zone.*--timezone/);
  const times = ['2026-07-01 12:00:00', '2026-03-29 01:59:59', '29.03.2026 03:00', '2026-01-01T00:00:00Z'];
  expect(await loadValues(undefined, times, { timezone: 'Europe/Berlin' })).toEqual({
    type: 'timestamp',
    values: ['07-01T10:00:00', '03-29T00:59:59', '03-29T01:00:00', '01-01T00:00:00'].map(
      (time) => `2026-${time}.000000Z`,
    ),
  });
  expect((await loadValues('timestamp', [times[0]], { timezone: '-03:30' })).values).toEqual([
    '2026-07-01T15:30:00.000000Z',
  ]);
  for (const time of ['2026-03-29 02:30:00', '2026-10-25 02:30:00']) {
    await expect(loadValues('timestamp', [time], { timezone: 'Europe/Berlin' })).rejects.toThrow(/skip or repeat/);
  }
});

const number = fc.oneof(
  fc.stringMatching(/^-?\d{0,17}([.,]\d{0,8})?$/),
  fc.stringMatching(/^-?\d{1,3}(\.\d{1,3})?$/),
  fc.double().map(String),
);
const date = fc.stringMatching(/^(19|20|00)\d\d-(0\d|1[0-3])-[0-3]\d$/);
const time = fc
  .tuple(date, fc.stringMatching(/^[T ][0-2]\d:[0-6]\d:[0-6]\d(\.\d{0,7})?(Z|[-+][01]\d(:[0-6]\d)?)?$/))
  .map((parts) => parts.join(''));

test.each([
  ...['byte', 'integer', 'long', 'float', 'double', 'decimal(9,3)'].map((type) => [type, number] as const),
  ['boolean', fc.mixedCase(fc.constantFrom('true', 'false', 'trux', 'fals'))] as const,
  ['date', date] as const,
  ['timestamp', time] as const,
  ['timestamp_ntz', time] as const,
])('reading a %s from bytes agrees with reading it from text', (name, texts) => {
  const { type } = parseSchema({ v: name }).fields[0];
  const spelling = new Spelling({ decimal: 'point', timezone: 'America/St_Johns' }, true);
  let taken = 0;
  for (const text of fc.sample(texts, { seed: 7, numRuns: 600 })) {
    const values = allocateValues(type, 1);
    const words = new Int32Array(values.buffer, 0, values.byteLength >>> 2);
    const column = { bytes: Buffer.from(`9${text}9`), type, values, words, zone: spelling.zone, mark: 46 };
    if (!QUICK_READERS[type.kind]!(column, 1, text.length + 1, 0)) continue;
    taken++;
    const expected = valueFromJs(valueOfText(text, { path: 'v', type, isInferred: true }, spelling), type, 'v');
    expect(valueReader({ layout: 'fixed', type, length: 1, values })(0), text).toEqual(expected);
  }
  expect(taken).toBeGreaterThan(10);
});
