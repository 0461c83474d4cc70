import { MemoryStore, StorageError } from '@deltawright/storage';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { Interruption } from '../src/exit-codes.ts';
import { command, contents, json, newUrl, objectsIn, orders } from './run-command.ts';

afterEach(() => vi.restoreAllMocks());

/** Stands between the next commit and its store. */
function atCommit(hook: (send: () => Promise<'created' | 'exists'>) => Promise<'created' | 'exists'>) {
  const real = MemoryStore.prototype.putIfAbsent;
  vi.spyOn(MemoryStore.prototype, 'putIfAbsent').mockImplementationOnce(function (this: MemoryStore, path, body) {
    return hook(() => real.call(this, path, body));
  });
}

const raise = (url: string) => ['update', url, '--where', 'id = 1', '--set', 'total = total + 1'];

test.each([
  [2, 'delete', "required option '--where"],
  [2, 'delete --where true --where id=1', 'only once'],
  [2, 'delete --were true --where true', 'Did you mean --where?'],
  [2, 'delete --where idd=1', 'Did you mean id?'],
  [2, 'delete --where true --idempotency-key=', 'It is empty'],
  [2, 'update --where true --set status', '"status = \'paid\'"'],
  [2, 'update --where true --set status=paid', 'quotes'],
  [2, 'update --where true --set total=1 --set total=2', 'total is given twice'],
  [2, 'read --columns totl', 'Did you mean total?'],
  [2, 'read --limit -1', 'whole number'],
  [2, 'read --version 1 --timestamp 2026-03-09T00:00:00Z', 'cannot be used with'],
  [2, 'read --timestamp 2026-03-09', 'with its zone'],
  [2, 'restore', '--version or --timestamp'],
  [2, 'changes', '--start-version'],
  [2, 'create --schema id', 'a name and a type'],
  [2, 'merge - --on id', 'Give a clause'],
  [2, 'merge - --on id --where true --when-matched-delete', 'after the clause'],
  [2, 'merge - --on id --when-matched-delete --set id=1', 'sets nothing'],
  [2, 'merge - --on id --when-matched-update --when-matched-delete', '--when-matched-delete can never apply'],
  [2, 'merge - --on id --when-not-matched-by-source-delete --rejects bad.jsonl', 'each rejected row'],
  [2, 'optimize --z-order-by idd', 'In --z-order-by,'],
  [2, 'append', "missing required argument 'files'"],
  [2, 'append - --partition-by id', 'Pass --create too'],
  [3, 'update --where true --set total=total/0', 'Nothing was committed.'],
  [3, 'update --where true --set id=NULL', 'id'],
  [7, 'read --version 9', 'version'],
])('exit code %i for `%s`', async (exitCode, line, advice) => {
  const { url } = await orders();
  const before = await objectsIn(url);
  const [name, ...flags] = line.split(' ');
  const { code, stdout, stderr } = await command([name, url, ...flags, '--json']);
  expect([code, stderr]).toEqual([exitCode, expect.stringContaining(advice)]);
  expect(JSON.parse(stdout).error).toMatchObject({ exitCode, code: expect.stringMatching(/^DELTA_/) });
  expect(await objectsIn(url)).toEqual(before);
});

test('a place with no table names the ways to make one', async () => {
  expect(await command(['read', newUrl()])).toEqual({
    code: 7,
    stdout: '',
    stderr: expect.stringMatching(/^error: There is no Delta table at memory:.*`deltawright create`.*--create.*\n$/),
  });
});

test('help and the version go to standard output, and a missing command is a mistake', async () => {
  const help = await command(['--help']);
  const names = help.stdout.match(/(?<=^ {2})[a-z]+(?= {2,}\w)/gm)!.filter((name) => name !== 'help');
  expect(names).toHaveLength(15);
  for (const name of names) {
    expect(await command(['help', name])).toEqual({
      code: 0,
      stderr: '',
      stdout: expect.stringContaining(`Examples:\n  deltawright ${name} `),
    });
  }
  expect((await command(['--version'])).stdout).toMatch(/^\d+\.\d+\.\d+/);
  expect(await command([])).toEqual({ code: 2, stdout: '', stderr: help.stdout });
  expect((await command(['upsrt'])).stderr).toContain('Did you mean upsert?');
});

describe('a lost race', () => {
  async function contested() {
    const { url, table } = await orders();
    atCommit(async (send) => {
      await table.update({ where: { id: 1 }, set: { total: 100 } });
      return send();
    });
    return url;
  }

  test('is resolved, and mentioned', async () => {
    const url = await contested();
    expect((await command(raise(url))).stdout).toBe('Committed version 3, after 1 lost race: 1 row updated.\n');
    expect(await contents(url)).toContain('1 open 101.00');
  });

  test.each([
    [['--on-conflict', 'fail'], 'DELTA_CONCURRENT_DELETE_DELETE', 'without --on-conflict fail'],
    [['--timeout', '0'], 'DELTA_TIMEOUT', 'Raise --timeout'],
  ])('is a conflict with %j', async (flags, errorCode, advice) => {
    const url = await contested();
    const { code, stdout, stderr } = await command([...raise(url), ...flags, '--json']);
    expect([code, JSON.parse(stdout).error.code, stderr]).toEqual([4, errorCode, expect.stringContaining(advice)]);
    expect(stderr.match(/Nothing was committed/g)).toHaveLength(1);
    expect(await contents(url)).toContain('1 open 100.00');
  });
});

test('a refusal by the store is a storage fault', async () => {
  const { url } = await orders();
  atCommit(() => Promise.reject(new StorageError('DELTA_STORAGE_DENIED', 'No.')));
  expect(await command(raise(url))).toEqual({ code: 5, stdout: '', stderr: 'error: No. Nothing was committed.\n' });
});

describe('an interruption', () => {
  test('before the commit leaves no trace', async () => {
    const { url } = await orders();
    const before = await objectsIn(url);
    const stop = new AbortController();
    const real = MemoryStore.prototype.put;
    vi.spyOn(MemoryStore.prototype, 'put').mockImplementationOnce(async function (this: MemoryStore, path, body) {
      await real.call(this, path, body);
      stop.abort(new Interruption('SIGTERM'));
    });
    expect(await command(raise(url), { signal: stop.signal })).toEqual({
      code: 143,
      stdout: '',
      stderr: 'Interrupted. Nothing was committed.\n',
    });
    expect(await objectsIn(url)).toEqual(before);
  });

  test('after the commit is a success', async () => {
    const { url } = await orders();
    const stop = new AbortController();
    atCommit((send) => send().finally(() => stop.abort()));
    expect(await command(raise(url), { signal: stop.signal })).toEqual({
      code: 0,
      stdout: 'Committed version 2: 1 row updated.\n',
      stderr: expect.stringContaining('too late'),
    });
  });

  test('while the commit is on its way is an unknown outcome, which history settles', async () => {
    const { url } = await orders();
    const stop = new AbortController();
    let land;
    atCommit(async (send) => {
      land = send;
      stop.abort();
      throw new StorageError('DELTA_STORAGE_FAILED', 'Reset.', { transient: true });
    });
    const { code, stdout, stderr } = await command([...raise(url), '--json'], { signal: stop.signal });
    expect([code, stderr]).toEqual([
      6,
      expect.stringMatching(/may or may not.*`deltawright history.*--idempotency-key\.\n$/),
    ]);
    await land!();
    const { version, id } = JSON.parse(stdout).error;
    expect(await json(['history', url, '--limit', '1'])).toMatchObject({ version, id });
  });
});
