import { readFileSync } from 'node:fs';
import { DeltaTable } from '@deltawright/deltawright';
import { describe, expect, test } from 'vitest';
import { command, contents, json, newUrl, objectsIn, orders, scratchFolder, tableWith } from './run-command.ts';

const input = 'id,status\n2,paid\n4,new\n';

test('append loads the files of a glob in one commit', async () => {
  const { url } = await orders();
  const folder = scratchFolder();
  folder.file('a.csv', 'id,total\n4,1.5\n');
  folder.file('b.csv', 'id,total\n5,2\n');
  expect(await command(['append', url, `${folder.path}/*.csv`])).toEqual({
    code: 0,
    stdout: 'Committed version 2: 2 rows inserted.\n',
    stderr: '',
  });
  expect((await contents(url)).slice(3)).toEqual(['4 null 1.50', '5 null 2.00']);
});

test('upsert reads standard input, and keeps the columns that it lacks', async () => {
  const { url } = await orders();
  const before = await objectsIn(url);
  const counts = { rowsInserted: 1, rowsUpdated: 1, rowsRead: 2 };
  expect(await json(['upsert', url, '-', '--on', 'id', '--dry-run'], { input })).toMatchObject({
    ...counts,
    committed: false,
  });
  expect(await objectsIn(url)).toEqual(before);
  expect(await json(['upsert', url, '-', '--on', 'id'], { input })).toMatchObject({ ...counts, committed: true });
  expect(await contents(url)).toEqual(['1 open 10.00', '2 paid 20.50', '3 void null', '4 new null']);
});

test('a repeated key is bad input, until --latest-by chooses', async () => {
  const { url } = await orders();
  const repeats = { input: 'id,total\n1,30\n1,12\n2,5\n' };
  const argv = ['upsert', url, '-', '--on', 'id'];
  expect(await command(argv, repeats)).toMatchObject({ code: 3, stderr: expect.stringContaining('--latest-by') });
  await json([...argv, '--latest-by', 'total'], repeats);
  expect(await contents(url)).toEqual(['1 open 30.00', '2 open 20.50', '3 void null']);
});

describe('merge', () => {
  test('applies its clauses in order, each with its own condition and values', async () => {
    const { url } = await orders();
    const clauses = [
      ['--when-matched-delete', '--where', 's.gone'],
      ['--when-matched-update', '--set', 'total = t.total + s.fee', '--set', "status = 'charged'"],
      ['--when-not-matched-insert', '--where', 's.fee > 0', '--set', 'id = s.ref'],
      ['--when-not-matched-by-source-update', '--set', "status = 'stale'"],
    ];
    const rows = 'ref,fee,gone\n1,1,true\n2,3,false\n4,1,false\n5,0,false\n';
    await json(['merge', url, '-', '--on', 't.id = s.ref', ...clauses.flat()], { input: rows });
    expect(await contents(url)).toEqual(['2 charged 23.50', '3 stale null', '4 null null']);
  });

  test('makes a table mirror a file', async () => {
    const { url } = await orders();
    const clauses = ['--when-matched-update', '--when-not-matched-insert', '--when-not-matched-by-source-delete'];
    await json(['merge', url, '-', '--on', 'id', ...clauses], { input });
    expect(await contents(url)).toEqual(['2 paid 20.50', '4 new null']);
  });
});

test('--merge-schema adds a column that is otherwise refused', async () => {
  const { url } = await orders();
  const noted = { input: 'id,note\n4,fragile\n' };
  expect((await command(['append', url, '-'], noted)).code).toBe(3);
  await json(['append', url, '-', '--merge-schema'], noted);
  expect(await contents(url)).toContain('4 null null fragile');
});

test('--rejects takes the bad rows, which the result counts', async () => {
  const { url } = await orders();
  const rejects = `${scratchFolder().path}/bad.jsonl`;
  const dirty = { input: 'id,total\n4,1.5\n5,lots\n' };
  expect((await command(['append', url, '-'], dirty)).code).toBe(3);
  const { code, stdout } = await command(['append', url, '-', '--rejects', rejects], dirty);
  expect([code, stdout]).toEqual([0, `Rejected 1 row: see ${rejects}\nCommitted version 2: 1 row inserted.\n`]);
  expect(readFileSync(rejects, 'utf8')).toContain('lots');
});

test('a load that is skipped as a duplicate keeps the rejects of its first run', async () => {
  const { url } = await orders();
  const rejects = scratchFolder().file('bad.jsonl', 'stale\n');
  const argv = ['append', url, '-', '--rejects', rejects, '--idempotency-key', 'key'];
  await json(argv, { input: 'id\n4\nfour\n' });
  expect(await json(argv, { input: 'id\n4\nfour\n' })).toMatchObject({ skipped: 'duplicate' });
  expect(readFileSync(rejects, 'utf8')).toMatch(/^\{.*four.*\}\n$/);
});

describe('--create', () => {
  test('makes one table for loaders that start together', async () => {
    const url = newUrl();
    const argv = ['append', url, '-', '--create', '--partition-by', 'status'];
    const results = await Promise.all([json(argv, { input }), json(argv, { input })]);
    expect(results.map(({ created }) => created).sort()).toEqual([false, true]);
    expect(await contents(url)).toEqual(['2 paid', '2 paid', '4 new', '4 new']);
    expect((await (await DeltaTable.open(url)).describe()).partitionBy).toEqual(['status']);
  });

  test('makes nothing in a dry run, or for a mistyped key', async () => {
    const url = newUrl();
    const argv = ['upsert', url, '-', '--create', '--on'];
    expect(await json([...argv, 'id', '--dry-run'], { input })).toMatchObject({
      rowsInserted: 2,
      schema: { id: 'long', status: 'string' },
    });
    expect(await command([...argv, 'idd'], { input })).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Did you mean id?'),
    });
    expect(await objectsIn(url)).toEqual([]);
  });

  test('owns up to the empty table that bad rows leave', async () => {
    const url = newUrl();
    const { code, stderr } = await command(['upsert', url, '-', '--create', '--on', 'id'], { input: 'id\n1\n1\n' });
    expect([code, stderr]).toEqual([3, expect.stringContaining('The table was created, but no row')]);
    expect(stderr).not.toContain('Nothing was committed');
  });
});

test.each(['csv', 'jsonl'])('what read prints as %s loads back unchanged', async (format) => {
  const schema = {
    n: 'long',
    d: 'decimal(30,2)',
    f: 'double',
    s: 'string',
    b: 'binary',
    t: 'timestamp',
    m: 'map<string, array<long>>',
  };
  const rows = [
    {
      n: 2n ** 62n + 1n,
      d: '12345678901234567890.10',
      f: NaN,
      s: '',
      b: Uint8Array.of(0, 255),
      t: '2026-03-09T08:30:00.123456Z',
      m: { a: [2n ** 60n + 1n] },
    },
    { n: -1, f: -0, s: ' =a,"b"\n' },
    { n: 0, f: 1e-7, s: null },
  ];
  const [from, to] = [await tableWith(schema, rows), await tableWith(schema, [])];
  const { stdout } = await command(['read', from.url, '--format', format, '--verbatim']);
  await json(['append', to.url, '-'], { input: stdout });
  expect(await to.table.toArray({ timestamps: 'string' })).toEqual(await from.table.toArray({ timestamps: 'string' }));
});

test('a file is not taken for the table', async () => {
  const file = scratchFolder().file('orders.csv', input);
  const { code, stderr } = await command(['append', file, file, '--create']);
  expect([code, stderr]).toEqual([2, expect.stringContaining('That is a file')]);
});
