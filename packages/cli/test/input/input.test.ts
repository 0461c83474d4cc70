import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { gzipSync } from 'node:zlib';
import { DeltaTable } from '@deltawright/deltawright';
import { Command } from 'commander';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { inputOptions, openInput } from '../../src/input/index.ts';
import { folder, load, loadPaths, newTable, rejected, rejects, rowsOf, save } from './harness.ts';

const upsert = (table: any, rows: any, options: any) => table.upsert(rows, { on: ['id'], ...options });

test('globs, formats and gzip mix, each file counts once, and progress reaches the total', async () => {
  const first = save('part-1.csv', 'id,x\n1,1\n');
  save('part-2.csv.gz', gzipSync('X;ID;note\n2,5;2;hi\n'));
  save('part-3.jsonl', '{"id":3}');
  let bytesRead = 0;
  const onProgress = (bytes: number) => {
    bytesRead = bytes;
  };
  const { rows, input } = await loadPaths([first, join(folder, 'part-*')], { onProgress });
  expect(rows).toEqual([
    { id: 1n, x: 1, note: null },
    { id: 2n, x: 2.5, note: 'hi' },
    { id: 3n, x: null, note: null },
  ]);
  expect(bytesRead).toBe(input.totalBytes);
});

test('standard input loses nothing to inference', async () => {
  const lines = Array.from({ length: 1500 }, (_, id) => `${id},${'é'.repeat(1000)}\n`);
  const stdin = Readable.from(['id,pad\n', ...lines].map((line) => Buffer.from(line)));
  const { rows, input } = await loadPaths(['-'], { stdin });
  expect(rows.map(({ id, pad }: any) => `${id},${pad}\n`)).toEqual(lines);
  expect(input.totalBytes).toBeUndefined();
});

test('what cannot be read or written is named', async () => {
  await expect(openInput([join(folder, 'no.csv')], {})).rejects.toThrow(/There is no file/);
  await expect(openInput([join(folder, '*.no')], {})).rejects.toThrow(/No file matches/);
  await expect(openInput([folder], {})).rejects.toThrow(/is a folder/);
  await expect(load(gzipSync('a\n1\n').subarray(0, 20), { name: 'cut.csv.gz' })).rejects.toThrow(/Cannot read .*cut/);
  const path = save('kept.csv', 'a\n1\n');
  await expect(loadPaths([path], { rejects: path })).rejects.toThrow(/would overwrite the input/);
  expect(readFileSync(path, 'utf8')).toBe('a\n1\n');
});

test('input without a byte is refused, but a header alone is no rows', async () => {
  const schema = { id: 'long' };
  await expect(loadPaths(['-'], { schema, stdin: Readable.from([]) })).rejects.toThrow(/standard input is empty/);
  expect((await load('id\n', { schema })).rows).toEqual([]);
});

test('a column that the file lacks keeps its value, and a merge can use extra fields', async () => {
  const table = await newTable({ id: 'long', a: 'string', b: 'string not null' });
  await table.append([1, 2].map((id) => ({ id, a: 'old', b: 'old' })));
  const write = (target: any, rows: any) =>
    target
      .merge(rows, { on: ['id'] })
      .whenMatchedDelete({ where: 's.gone' })
      .whenMatchedUpdateAll()
      .execute();
  const { rows } = await load('id,a,Gone\n1,new,false\n2,new,true\n', { table, write, extraFields: true });
  expect(rows).toEqual([{ id: 1n, a: 'new', b: 'old' }]);
  await expect(load('a\nx\n', { table, write: upsert })).rejects.toThrow(/in\.csv lacks the column id/);
});

test("the table's own refusals name the file and line", async () => {
  const paths = [save('one.csv', 'id,s\n1,a\n\nx,a\n2,b\n'), save('two.csv', 'id,s\n\n3,long\n2,c\n')];
  const table = await newTable({ id: 'long', s: 'varchar(2)' });
  await expect(loadPaths(paths.slice(1), { table })).rejects.toThrow(/two\.csv, line 3: column s/);
  await expect(loadPaths(paths, { table, rejects, write: upsert })).rejects.toThrow(
    /one\.csv, line 5 and .*two\.csv, line 4 would both write/,
  );
  expect(rejected().map(({ file, line }) => [file, line])).toEqual([
    [paths[0], 4],
    [paths[1], 3],
  ]);
  expect(await rowsOf(table)).toEqual([]);
});

async function parquetOf(name: string, schema: Record<string, string>, rows: object[]) {
  const table = await DeltaTable.create(join(folder, name), { schema });
  await table.append(rows as any);
  return {
    bytes: readFileSync(globSync('*.parquet', { cwd: join(folder, name), absolute: true })[0]),
    rows: await rowsOf(table),
  };
}

test('Parquet keeps its types and values, from a file or a pipe', async () => {
  const schema = {
    id: 'long',
    small: 'short',
    d: 'decimal(20,2)',
    at: 'timestamp',
    local: 'timestamp_ntz',
    raw: 'binary',
    xs: 'array<struct<a: date, b: float>>',
    by: 'map<string, boolean>',
    v: 'variant',
  };
  const { bytes, rows } = await parquetOf('typed', schema, [
    {
      id: 2n ** 62n + 1n,
      small: 1,
      d: '1.25',
      at: '2026-03-04T08:30:00.000001Z',
      local: '2026-03-04T08:30:00',
      raw: Uint8Array.of(255),
      xs: [{ a: '2026-03-04', b: 0.5 }],
      by: { k: true },
      v: { a: [1] },
    },
    { id: 2n },
  ]);
  expect(await load(bytes, { name: 'in.parquet' })).toMatchObject({ schema, rows });
  expect(await loadPaths(['-'], { stdin: Readable.from([bytes]) })).toMatchObject({ schema, rows });
  await expect(load(bytes.subarray(0, -3), { name: 'in.parquet' })).rejects.toMatchObject({
    code: 'DELTA_INVALID_VALUE',
  });
});

test('Parquet values that do not fit are rejected by row, and times keep their meaning', async () => {
  const at = '2026-07-01T12:00:00';
  const { bytes } = await parquetOf('wide', { n: 'long', at: 'timestamp_ntz' }, [{ n: 1, at }, { n: 300 }]);
  const options = { name: 'in.parquet', schema: { n: 'byte', at: 'timestamp' }, rejects };
  await expect(load(bytes, options)).rejects.toThrow(/--timezone/);
  expect((await load(bytes, { ...options, timezone: 'UTC' })).rows).toEqual([{ n: 1, at: `${at}.000000Z` }]);
  expect(rejected()).toMatchObject([{ row: 2, error: expect.stringMatching(/column n expects byte/) }]);
});

test('flags are parsed and checked', () => {
  const parse = (...flags: string[]) => {
    const command = new Command().exitOverride().configureOutput({ writeErr() {} });
    for (const option of inputOptions) command.addOption(option);
    return command.parse(flags, { from: 'user' }).opts();
  };
  expect(
    parse(
      '--delimiter',
      'tab',
      '--null',
      'a',
      '--null',
      'b',
      '--type',
      'x=decimal(5,2)',
      '--timezone',
      'utc',
      '--encoding',
      'UTF8',
    ),
  ).toEqual({
    delimiter: '\t',
    null: ['a', 'b'],
    type: { x: 'decimal(5,2)' },
    timezone: 'UTC',
    encoding: 'utf-8',
  });
  for (const flag of ['--timezone', '--encoding', '--delimiter', '--header-line', '--type']) {
    expect(() => parse(flag, 'nonsense')).toThrow(/is invalid/);
  }
});
