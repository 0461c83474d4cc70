import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { RecordSplitter, textAt, textsOf } from '../../src/input/csv/records.ts';
import { csvRows } from '../../src/input/csv/rows.ts';
import { load, rejected, rejects } from './harness.ts';

const CLEAN = 'order_id,zip,name,total,day\n1,007,Zoë,1234.5,2026-03-25\n2,010,,0.125,2026-03-04\n';
const SCHEMA = { order_id: 'long', zip: 'string', name: 'string', total: 'double', day: 'date' };
const ROWS = [
  { order_id: 1n, zip: '007', name: 'Zoë', total: 1234.5, day: '2026-03-25' },
  { order_id: 2n, zip: '010', name: null, total: 0.125, day: '2026-03-04' },
];
const dates = (first: string, second: string) => CLEAN.replace('2026-03-25', first).replace('2026-03-04', second);
const GERMAN = dates('25.03.2026', '04.03.2026')
  .replaceAll(',', ';')
  .replace('1234.5', '1.234,5')
  .replace('0.125', '0,125');

describe('a file as people save it gives the clean table', () => {
  test.each(
    Object.entries({
      clean: CLEAN,
      'byte-order mark': `\ufeff${CLEAN}`,
      CRLF: CLEAN.replaceAll('\n', '\r\n'),
      CR: CLEAN.replaceAll('\n', '\r'),
      'mixed line breaks with quotes': CLEAN.replace('25\n', '25\r\n').replace('Zoë', '"Zoë"'),
      'no last line break': CLEAN.trim(),
      tabs: CLEAN.replaceAll(',', '\t'),
      'semicolons and decimal commas': GERMAN,
      'a title with a comma over semicolons': `Orders, March\n${GERMAN}`,
      "Excel's sep line": `sep=;\n${GERMAN}`,
      'header case and spaces': CLEAN.replace('order_id,zip,name', ' Order ID ,ZIP,Name '),
      'blank rows': `\n${CLEAN.replaceAll('\n', '\n\n,,,,\n  \n')}`,
      'padded titles': `Orders,,,,\nExported:,today,,,\n,,,,\n${CLEAN}`,
      'trailing delimiters': CLEAN.replaceAll('\n', ',,\n'),
      'trailing delimiters on rows alone': CLEAN.replace(/(\d)\n/g, '$1,\n'),
      'a space after each comma': CLEAN.replaceAll(',', ', '),
      'a space after most commas': CLEAN.replaceAll(',', ', ').replace('1, 007', '1,007'),
      'every field quoted': CLEAN.replace(/(?<=^|[,\n])[^,\n]*(?=[,\n])/g, '"$&"'),
      'a repeated header': CLEAN.replace('\n2,', '\norder_id,zip,name,total,day\n2,'),
      'thousands marks': CLEAN.replace('1234.5', '"1,234.5"'),
      'month first': dates('3/25/2026', '3/4/2026'),
      'day first': dates('25/03/2026', '04/03/2026'),
      'month names': dates('25-Mar-2026', '"March 4th, 2026"'),
    }),
  )('%s', async (_name, content) => {
    const { schema, rows } = await load(content);
    expect({ schema, rows }).toEqual({ schema: SCHEMA, rows: ROWS });
  });
});

test('a title is reported, and a header can be placed or given by flags', async () => {
  expect((await load(`Orders\n${CLEAN}`)).notices).toEqual([expect.stringMatching(/line 2 .* header, and 'Orders'/)]);
  expect((await load(`a,b,c,d,e\n${CLEAN}`, { headerLine: 2 })).rows).toEqual(ROWS);
  const headless = CLEAN.slice(CLEAN.indexOf('\n') + 1);
  await expect(load(headless)).rejects.toThrow(/line 1: '1' looks like data.*--columns/);
  expect((await load(headless, { columns: Object.keys(SCHEMA) })).rows).toEqual(ROWS);
  expect((await load(',value\n0,5\n')).schema).toEqual({ column_1: 'long', value: 'long' });
});

test('a last row of totals is neither loaded nor dropped without a flag', async () => {
  const content = 'name,n\na,1\nb,2\nTotal,3\n';
  await expect(load(content)).rejects.toThrow(/line 4: the last row looks like totals.*--totals skip/);
  expect((await load(content, { totals: 'skip' })).rows).toHaveLength(2);
  expect((await load(content, { totals: 'keep' })).rows).toHaveLength(3);
});

test('a stray delimiter is refused even where the last field is empty', async () => {
  await expect(load('id,name,note\n1,Ann,x\n2,Smith, John,\n3,Bo,\n')).rejects.toThrow(/line 3: the row has 4 fields/);
});

test('a column that one value keeps from being numbers is reported', async () => {
  const { schema, notices } = await load('k,n\na,1\nb,#DIV/0!\nc,3\n');
  expect([schema.n, notices]).toEqual(['string', [expect.stringMatching(/column n .* because of '#DIV\/0!'/)]]);
});

test('other encodings need their flag', async () => {
  const latin = Buffer.from('id,name\n1,a\n2,\xe9\x80\n', 'latin1');
  await expect(load(latin)).rejects.toThrow(/line 3: the text is not UTF-8.*--encoding/);
  expect((await load(latin, { encoding: 'windows-1252' })).rows[1].name).toBe('é€');
  const wide = Buffer.from(CLEAN.replace('ë', 'e'), 'utf16le');
  await expect(load(wide)).rejects.toThrow(/--encoding utf-16le/);
  expect((await load(Buffer.from(`\ufeff${CLEAN}`, 'utf16le'), { encoding: 'utf-16le' })).rows).toEqual(ROWS);
});

test('nothing is null, "" is the empty string, and words are null only outside text or by flag', async () => {
  const content = 'n,s\n1,\nNULL,""\n3,NA\n4, x \n';
  expect((await load(content)).rows).toEqual([
    { n: 1n, s: null },
    { n: null, s: '' },
    { n: 3n, s: 'NA' },
    { n: 4n, s: ' x ' },
  ]);
  expect((await load(content, { null: ['NA', '4'] })).rows.slice(2)).toEqual([
    { n: 3n, s: null },
    { n: null, s: ' x ' },
  ]);
});

test('nested and binary columns are JSON and base64', async () => {
  const schema = {
    tags: 'array<long>',
    at: 'struct<day: date>',
    by: 'map<integer, string>',
    raw: 'binary',
    any: 'variant',
  };
  const content = 'tags,at,by,raw,any\n[9007199254740993],"{""day"":""2026-03-04""}","{""1"":""a""}",AQI=,[1.5]\n';
  expect((await load(content, { schema })).rows).toEqual([
    {
      tags: [9007199254740993n],
      at: { day: '2026-03-04' },
      by: new Map([[1, 'a']]),
      raw: Uint8Array.of(1, 2),
      any: [1.5],
    },
  ]);
});

test('bad rows are named by their first line, and go to the rejects file in order', async () => {
  const content = 'id,note\n1,"two\nlines"\n\nx,a\n3\n4,b,c\n,d\n5,e\n';
  const schema = { id: 'long not null', note: 'string' };
  await expect(load(content, { schema })).rejects.toThrow(
    /in\.csv, line 5: column id expects long, got 'x'\..*--rejects/,
  );
  const { rows, input } = await load(content, { schema, rejects });
  expect(rows).toEqual([
    { id: 1n, note: 'two\nlines' },
    { id: 5n, note: 'e' },
  ]);
  expect([input.rowsRead, input.rowsRejected]).toEqual([6, 4]);
  expect(rejected().map(({ line, data }) => [line, data])).toEqual([
    [5, ['x', 'a']],
    [6, ['3']],
    [7, ['4', 'b', 'c']],
    [8, ['', 'd']],
  ]);
});

test.each([
  ['a,b\n1,2\n3,"x\n4,y\n', /line 3: a quoted field is never closed/],
  ['a,b\n1,"x" y\n2,"z"\n', /line 2: a quoted field has text after its closing quote/],
  ['a,A\n1,2\n', /'a' and 'A' both name the column a/],
  ['', /No columns were found/],
])('%j is refused even with a rejects file', async (content, message) => {
  await expect(load(content, { rejects })).rejects.toThrow(message);
});

test('an unknown column is refused, or left out by flag', async () => {
  const schema = { id: 'long', name: 'string' };
  await expect(load('id,nmae\n1,a\n', { schema })).rejects.toThrow(/line 1: .*'nmae'\. Did you mean name\?/);
  expect((await load('id,nmae\n1,a\n', { schema, ignoreExtraColumns: true })).rows).toEqual([{ id: 1n, name: null }]);
  await expect(load('x,y\n1,a\n', { schema, ignoreExtraColumns: true })).rejects.toThrow(/none of the names/);
});

test('a row after the sample never changes to fit an inferred type', async () => {
  const start = `id,x,pad\n${`1,0.5,${'p'.repeat(2000)}\n`.repeat(600)}`;
  const late = [
    '007,1,p',
    '1.5,1,p',
    '+49301234,1,p',
    '1,9007199254740993,p',
    '1,0.1234567890123456789,p',
    '1,"1,5",p',
  ];
  const { rows } = await load(start + late.join('\n'), { rejects });
  expect(rows).toHaveLength(600);
  expect(rejected().map(({ line }) => line)).toEqual([602, 603, 604, 605, 606, 607]);
  expect(rejected()[0].error).toMatch(/--type id=string/);
  expect((await load('id\n1\n', { type: { id: 'string' } })).rows).toEqual([{ id: '1' }]);
});

const PLAIN = ['a', 'é', '😀', ' '];

test.each([
  ['plain', PLAIN],
  ['quoted', [...PLAIN, ',', '"', '\n', '\r']],
])('%s fields come back, with their lines, wherever the chunks end', async (_name, characters) => {
  const field = fc.string({ unit: fc.constantFrom(...characters), maxLength: 5 });
  const table = fc.array(fc.tuple(field, field), { minLength: 1, maxLength: 6 });
  const property = fc.asyncProperty(table, fc.constantFrom('\n', '\r\n'), fc.nat(), async (rows, newline, cut) => {
    const quote = (text: string) => (/[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
    const lines = rows.map((row) => `k,${row.map(quote).join(',')}${newline}`);
    const bytes = Buffer.from(lines.join(''));
    const splitter = new RecordSplitter('in', { delimiter: ',', newline: '\n' }, 1);
    const found: unknown[] = [];
    const take = (part: Buffer, isLast: boolean) => {
      const { rows: records, used } = splitter.split(part, isLast);
      found.push(...records.lines.map((line, at) => [line, ...textsOf(records, at)]));
      return used;
    };
    take(bytes.subarray(take(bytes.subarray(0, cut % bytes.length), false)), true);
    expect(found).toEqual(rows.map((row, at) => [lines.slice(0, at).join('').split('\n').length, 'k', ...row]));
  });
  await fc.assert(property, { seed: 7, numRuns: 500 });
});

test.each([
  ['a line', 'a,b\n1,', 'x'],
  ['a first line', '', 'x'],
  ['an open quote', 'a,b\n1,"', `${'x'.repeat(1023)}\n`],
])('%s that never ends is refused once 16 MiB of it are read', async (_name, start, filler) => {
  let mebibytes = 0;
  async function* endless() {
    yield Buffer.from(start);
    for (const chunk = Buffer.alloc(2 ** 20, filler); ++mebibytes; ) yield chunk;
  }
  const reading = async () => {
    for await (const rows of csvRows(endless(), 'in', {})) textAt(rows, 0);
  };
  await expect(reading()).rejects.toThrow(`line ${start ? 2 : 1}: the row is longer than 16 MiB`);
  expect(mebibytes).toBeOneOf([16, 17]);
});
