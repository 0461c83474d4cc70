import { Writable } from 'node:stream';
import { VariantScalar, variantNull } from '@deltawright/deltawright';
import { describe, expect, test } from 'vitest';
import { Capture, command, contents, orders, tableWith } from './run-command.ts';

const screen = { columns: 80 };
const numbered = (length: number) =>
  tableWith(
    { id: 'integer' },
    Array.from({ length }, (_, id) => ({ id })),
  );
const failing = (code: string) =>
  new Writable({ write: (_, __, done) => done(Object.assign(new Error(code), { code })) });

describe.each([
  // Type, value, JSON, CSV
  ['long', 9007199254740993n, '9007199254740993'],
  ['decimal(38,2)', '-123456789012345678901234567890.10', '-123456789012345678901234567890.10'],
  ['float', 0.1, '0.1'],
  ['double', 0.1 + 0.2, '0.30000000000000004'],
  ['double', -0, '-0.0'],
  ['double', -Infinity, '"-Infinity"', '-Infinity'],
  ['boolean', false, 'false'],
  ['string', null, 'null', ''],
  ['string', '', '""'],
  ['string', '007', '"007"', '007'],
  ['string', 'a,"b"\nc', String.raw`"a,\"b\"\nc"`, '"a,""b""\nc"'],
  ['binary', Uint8Array.of(0, 255), '"AP8="', 'AP8='],
  ['timestamp', '2026-03-09T08:30:00.123456Z', '"2026-03-09T08:30:00.123456Z"', '2026-03-09T08:30:00.123456Z'],
  ['array<decimal(4,2)>', ['1.50', null], '[1.50,null]', '"[1.50,null]"'],
  [
    'map<long, struct<f: float>>',
    new Map([[2n ** 60n, { f: 0.3 }]]),
    '{"1152921504606846976":{"f":0.3}}',
    '"{""1152921504606846976"":{""f"":0.3}}"',
  ],
  [
    'variant',
    [new VariantScalar('decimal', '19.90'), 2n ** 60n],
    '[19.90,1152921504606846976]',
    '"[19.90,1152921504606846976]"',
  ],
  ['variant', variantNull, 'null'],
])('%s %o', (type, value, asJson, asCsv = asJson) => {
  test('is printed exactly', async () => {
    const { url } = await tableWith({ v: type }, [{ v: value }]);
    expect((await command(['read', url, '--json'])).stdout).toBe(`{"v":${asJson}}\n`);
    expect((await command(['read', url, '--format', 'csv'])).stdout).toBe(`v\n${asCsv}\n`);
  });
});

test('CSV guards formulas and says so, unless it is asked for the exact text', async () => {
  const values = ['=1+1', '@SUM(A1)', '-2+cmd', '-2.5', '+44 20 7946', 'a;=1'];
  const { url } = await tableWith(
    { v: 'string' },
    values.map((v) => ({ v })),
  );
  expect(await command(['read', url, '--format', 'csv'])).toMatchObject({
    stdout: `v\n'=1+1\n'@SUM(A1)\n'-2+cmd\n-2.5\n+44 20 7946\n"a;=1"\n`,
    stderr: expect.stringMatching(/3 values.*--verbatim/),
  });
  expect(await command(['read', url, '--format', 'csv', '--verbatim'])).toMatchObject({
    stdout: 'v\n=1+1\n@SUM(A1)\n-2+cmd\n-2.5\n+44 20 7946\n"a;=1"\n',
    stderr: '',
  });
});

describe('a table', () => {
  test('aligns numbers to the right, and shows null', async () => {
    const { url } = await orders();
    expect((await command(['read', url])).stdout).toBe(
      [
        '┌────┬────────┬───────┐',
        '│ id │ status │ total │',
        '├────┼────────┼───────┤',
        '│  1 │ open   │ 10.00 │',
        '│  2 │ open   │ 20.50 │',
        '│  3 │ void   │  NULL │',
        '└────┴────────┴───────┘\n',
      ].join('\n'),
    );
  });

  test('cuts text to fit a screen, and then lists the values', async () => {
    const { url } = await tableWith({ id: 'long', text: 'string' }, [
      { id: 1, text: '😀'.repeat(2) + 'x'.repeat(200) },
    ]);
    expect((await command(['read', url], { screen })).stdout).toContain(`│ 😀😀${'x'.repeat(37)}… │`);
    expect((await command(['read', url], { screen: { columns: 30 } })).stdout).toMatch(
      /^id {4}1\ntext {2}😀😀x{200}\n$/,
    );
    expect((await command(['read', url])).stdout).toContain('x'.repeat(200));
  });

  test('stops at 100 rows on a screen alone, and says so', async () => {
    const { url } = await numbered(1_001);
    const rowsIn = ({ stdout }: { stdout: string }) => stdout.match(/\d+/g)?.length;
    const preview = await command(['read', url], { screen });
    expect([rowsIn(preview), preview.stderr]).toEqual([100, expect.stringContaining('--limit')]);
    expect(rowsIn(await command(['read', url, '--limit', '101'], { screen }))).toBe(101);
    expect(rowsIn(await command(['read', url]))).toBe(1_001);
    expect((await command(['read', url, '--format', 'csv'], { screen })).stdout).toMatch(/^id\n(\d+\n){1001}$/);
  });
});

test('control characters reach no terminal, from data, metadata or arguments', async () => {
  const text = 'a\x1b]0;b\x07\r\n\x7f\x9b2J\u202e';
  const name = 'v\x1b[2J';
  const { url, table } = await tableWith({ [name]: 'string' }, [], { description: text, properties: { note: text } });
  await table.append([{ [name]: text }], { userMetadata: text });
  const runs = [
    ['read'],
    ['read', '--json'],
    ['read', '--format', 'csv'],
    ['describe'],
    ['describe', '--json'],
    ['history'],
    ['history', '--json'],
    ['read', '--columns', text],
    ['read', '--limit', text],
  ];
  for (const [first, ...flags] of runs) {
    const { stdout, stderr } = await command([first, url, ...flags], { screen: { columns: 200 } });
    expect(stdout + stderr).toMatch(/\\u001b|\\x1B/);
    expect((stdout + stderr).replaceAll('\n', '')).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  expect(JSON.parse((await command(['read', url, '--json'])).stdout)).toEqual({ [name]: text });
});

test('progress is drawn on a terminal alone, and cleared before the result', async () => {
  const { url } = await orders();
  const shared = new Capture(screen);
  await command(['delete', url, '--where', 'id = 1'], { stdout: shared, stderr: shared });
  expect(shared.text).toContain('Deleting');
  expect(shared.text.endsWith('\x1b[2KCommitted version 2: 1 row deleted.\n')).toBe(true);
  expect((await command(['delete', url, '--where', 'id = 2'])).stderr).toBe('');
});

describe('when standard output fails', () => {
  test('a closed pipe ends a read quietly', async () => {
    const { url } = await numbered(2_000);
    expect(await command(['read', url, '--json'], { stdout: failing('EPIPE') })).toMatchObject({ code: 0, stderr: '' });
  });

  test('a reader that has stalled does not hold up an interruption', async () => {
    const { url } = await orders();
    const stop = new AbortController();
    const stdout = new Writable({ write: () => stop.abort() });
    expect(await command(['read', url], { stdout, signal: stop.signal })).toMatchObject({
      code: 130,
      stderr: 'Interrupted.\n',
    });
  });

  test('a full disk fails a read', async () => {
    const { url } = await orders();
    expect(await command(['read', url], { stdout: failing('ENOSPC') })).toMatchObject({
      code: 5,
      stderr: expect.stringContaining('ENOSPC'),
    });
  });

  test('a write that was committed still succeeds', async () => {
    const { url } = await orders();
    expect(await command(['delete', url, '--where', 'true'], { stdout: failing('ENOSPC') })).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Committed version 2'),
    });
    expect(await contents(url)).toEqual([]);
  });
});
