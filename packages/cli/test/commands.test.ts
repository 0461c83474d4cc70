import { DeltaTable } from '@deltawright/deltawright';
import { afterEach, describe, expect, test, vi } from 'vitest';
import { command, contents, json, newUrl, objectsIn, orders, scratchFolder, tableWith } from './run-command.ts';

afterEach(() => vi.unstubAllEnvs());

describe('create', () => {
  test('takes a column list with nested types, and the layout', async () => {
    const url = newUrl();
    const schema = 'id long not null, `a-b`: map<string, decimal(12,2)>, day date';
    const layout = ['--partition-by', 'day', '--property', 'owner=a=b', '--constraint', 'positive=id > 0'];
    const created = await json(['create', url, '--schema', schema, '--schema', 'tags array<string>', ...layout]);
    expect(created).toMatchObject({ created: true, committed: true, version: 0 });
    expect(await json(['describe', url])).toMatchObject({
      schema: { id: 'long not null', 'a-b': 'map<string, decimal(12,2)>', day: 'date', tags: 'array<string>' },
      partitionBy: ['day'],
      properties: { owner: 'a=b', 'delta.constraints.positive': 'id > 0' },
    });
  });

  test('keeps or replaces a table only when told to', async () => {
    const { url } = await orders();
    const argv = ['create', url, '--schema', 'id integer'];
    expect(await command(argv)).toMatchObject({ code: 7, stderr: expect.stringContaining('--if-not-exists') });
    expect(await json([...argv, '--if-not-exists'])).toMatchObject({ created: false, committed: false });
    expect(await contents(url)).toHaveLength(3);
    expect((await command([...argv, '--replace'])).stdout).toBe(`Replaced ${url}, at version 2.\n`);
    expect(await contents(url)).toEqual([]);
  });
});

test('update takes SQL values, and delete a condition', async () => {
  const { url } = await orders();
  const set = ['--set', "status = 'a=b, c'", '--set', 'total=total * 2'];
  const updated = await command(['update', url, '--where', "status = 'open'", ...set, '--message', 'doubled']);
  expect(updated).toEqual({ code: 0, stdout: 'Committed version 2: 2 rows updated.\n', stderr: '' });
  expect(await json(['delete', url, '--where', 'id = 1'])).toMatchObject({
    version: 3,
    committed: true,
    rowsDeleted: 1,
  });
  expect(await contents(url)).toEqual(['2 a=b, c 41.00', '3 void null']);
  expect((await command(['delete', url, '--where', 'id = 1'])).stdout).toMatch(/^Nothing to change.* version 3\.\n$/);

  const { stdout } = await command(['history', url]);
  expect(stdout).toMatch(/ 3 │ [-\d]{10} [:\d]{8} │ DELETE +│ 1 deleted .*\n.* 2 │.* UPDATE +│ 2 updated +│ doubled/);
  expect(await json(['history', url, '--limit', '1'])).toMatchObject({ version: 3, id: expect.any(String) });
});

test('a write with an idempotency key runs once', async () => {
  const { url } = await orders();
  const argv = ['update', url, '--where', 'id = 1', '--set', 'total = total + 1', '--idempotency-key', 'fee'];
  await json(argv);
  expect(await command(argv)).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Skipped/) });
  expect(await contents(url)).toContain('1 open 11.00');
});

test('read and describe go back in time, and restore brings that version back', async () => {
  const { url, table } = await orders();
  const [{ timestamp }] = await table.history();
  await vi.waitUntil(() => Date.now() > timestamp.getTime(), { interval: 1 });
  await table.delete({ where: 'id < 3' });
  const first = ['read', url, '--where', 'id = 1', '--columns', 'TOTAL,id', '--format', 'csv'];
  expect((await command(first)).stdout).toBe('total,id\n');
  expect((await command([...first, '--version', '1'])).stdout).toBe('total,id\n10.00,1\n');
  expect((await command([...first, '--timestamp', timestamp.toISOString()])).stdout).toBe('total,id\n10.00,1\n');
  expect((await command(['describe', url, '--version', '0'])).stdout).toMatch(/Version +0\nSize +0 B in 0 files/);
  expect(await json(['restore', url, '--version', '1'])).toMatchObject({ version: 3, rowsInserted: 2 });
  expect(await contents(url)).toHaveLength(3);
});

test('changes prints a range of the feed', async () => {
  const { url, table } = await orders({ properties: { 'delta.enableChangeDataFeed': true } });
  await table.delete({ where: 'id = 2' });
  await table.delete({ where: 'id = 1' });
  const argv = ['changes', url, '--columns', 'total', '--format', 'csv', '--start-version'];
  expect((await command([...argv, '2', '--end-version', '2'])).stdout).toMatch(
    /^total,_change_type,_commit_version,_commit_timestamp\n20.50,delete,2,[-\d]+T[:.\d]+Z\n$/,
  );
  expect((await command([...argv, '1', '--limit', '2'])).stdout.split('\n')).toHaveLength(4);
});

test('optimize, purge and vacuum erase a deleted row', async () => {
  const { url, table } = await orders();
  await table.append([{ id: 4 }]);
  const optimized = await command(['optimize', url, '--target-file-size', '1MiB', '--z-order-by', 'id']);
  expect(optimized.stdout).toBe('Committed version 3: 2 files rewritten as 1 file.\n');
  await table.delete({ where: 'id = 4' });
  expect((await command(['vacuum', url])).stdout).toMatch(
    /^Deleted 0 files.*\n.*keeps 2 unused files.*\n.*1 deleted row/,
  );
  expect(await json(['purge', url])).toMatchObject({ filesRemoved: 1, filesAdded: 1 });

  const now = ['vacuum', url, '--retention-hours', '0'];
  expect(await command(now)).toMatchObject({
    code: 2,
    stderr: expect.stringMatching(/--retention-hours, or --force.*table\.\n$/),
  });
  const before = await objectsIn(url);
  await vi.waitUntil(() => before.every(({ modifiedMs }) => Date.now() > modifiedMs), { interval: 1 });
  expect((await command([...now, '--force', '--dry-run'])).stdout).toMatch(/^(.+\.(parquet|bin)\n){4}Dry run/);
  expect(await objectsIn(url)).toEqual(before);
  expect(await json([...now, '--force'])).toMatchObject({ filesDeleted: 4 });
  expect(await contents(url)).toHaveLength(3);
});

describe('a dry run', () => {
  test.each([
    ['update', '--where', "status = 'open'", '--set', 'total = 0'],
    ['delete', '--where', 'total IS NULL', '--idempotency-key', 'key'],
    ['optimize', '--z-order-by', 'id'],
    ['restore', '--version', '0'],
    ['create', '--schema', 'other long', '--replace'],
  ])('of %s reports what the real run then does, and leaves nothing', async (name, ...flags) => {
    // A checkpoint and a log clean-up follow each commit.
    const { url } = await orders({ properties: { 'delta.checkpointInterval': 1 } });
    const temporary = scratchFolder();
    vi.stubEnv('TMPDIR', temporary.path);
    const before = await objectsIn(url);
    const rehearsed = await json([name, url, ...flags, '--dry-run']);
    expect(await objectsIn(url)).toEqual(before);
    expect(temporary.names()).toEqual([]);
    const { version, ...real } = await json([name, url, ...flags]);
    expect(version).toBe(2);
    expect(rehearsed).toEqual({ ...real, committed: false, dryRun: true });
  });

  test('makes no folder for a new table', async () => {
    const folder = scratchFolder();
    const { stdout } = await command(['create', `${folder.path}/new`, '--schema', 'id long', '--dry-run']);
    expect(stdout).toMatch(/^Dry run, nothing committed\. file:.*new would be created\.\n$/);
    expect(folder.names()).toEqual([]);
  });

  test('refuses what the real run would', async () => {
    const { url } = await tableWith({ id: 'long' }, [{ id: 1 }], { constraints: { positive: 'id > 0' } });
    const { code, stderr } = await command(['update', url, '--where', 'true', '--set', 'id = -1', '--dry-run']);
    expect([code, stderr]).toEqual([3, expect.stringContaining('positive')]);
  });
});

test('a write waits for the compaction that it sets off', async () => {
  const rows = Array.from({ length: 40 }, (_, id) => ({ id }));
  const { url, table } = await tableWith({ id: 'long' }, [], { autoCompact: false });
  for (const row of rows.slice(0, 38)) await table.append([row]);
  await table.setProperties({ 'delta.autoOptimize.autoCompact': true });
  expect(await json(['update', url, '--where', 'id = 0', '--set', 'id = 99'])).toMatchObject({ version: 40 });
  expect((await (await DeltaTable.open(url)).describe()).fileCount).toBe(1);
});
