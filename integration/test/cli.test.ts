// The built command, as a shell runs it. packages/cli/test has the rest.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { ContainerSASPermissions } from '@azure/storage-blob';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { DeltaTable } from '../../packages/deltawright/src/index.ts';
import {
  azurite,
  azuriteContainer,
  behindProxy,
  disk,
  minio,
  putsCommit,
  ROOT,
  settings,
  type TestTable,
} from '../support/index.ts';

const BIN = join(ROOT, 'dist/bin.mjs');
const schema = { id: 'long', status: 'string' };
const csv = 'id,status\n1,open\n2,paid\n';

function start(program: string, args: string[], env: NodeJS.ProcessEnv) {
  const child = spawn(program, args, { env });
  onTestFinished(() => void child.kill('SIGKILL'));
  const output = { stdout: '', stderr: '' };
  child.stdout.setEncoding('utf8').on('data', (text) => (output.stdout += text));
  child.stderr.setEncoding('utf8').on('data', (text) => (output.stderr += text));
  child.stdin.on('error', () => {});
  return { child, output, ended: once(child, 'close').then(([code, signal]) => ({ code: code ?? signal, ...output })) };
}

const startCommand = (args: string[], env: NodeJS.ProcessEnv) => start(process.execPath, [BIN, ...args], env);

function command(args: string[], env: NodeJS.ProcessEnv, input = '') {
  const { child, ended } = startCommand(args, env);
  child.stdin.end(input);
  return ended;
}

/** For a shell line, in which `dw` is the command and `$TABLE` the table. */
const inShell = (line: string) => `dw() { exec "$NODE" "$BIN" "$@"; }; ${line}`;
const shellEnv = (place: TestTable) => ({
  ...place.env,
  NODE: process.execPath,
  BIN,
  TABLE: place.url,
  SHELL: '/bin/bash',
  TERM: 'xterm',
});

async function created(place: TestTable, rows = 0) {
  const table = await DeltaTable.create(place.url, { schema, storage: place.storage });
  if (rows > 0) await table.append(Array.from({ length: rows }, (_, id) => ({ id, status: 'open' })));
  return table;
}

test('a pipe carries rows from one table to another, and a closed one ends quietly', async () => {
  const place = disk.newTable();
  await created(place, 20_000);
  const line =
    'set -o pipefail; dw read "$TABLE" --json | dw append "$TABLE-copy" - --create >/dev/null && dw read "$TABLE-copy" --json | head -n 1';
  expect(await start('bash', ['-c', inShell(line)], shellEnv(place)).ended).toEqual({
    code: 0,
    stdout: '{"id":0,"status":"open"}\n',
    stderr: '',
  });
  expect(await (await DeltaTable.open(`${place.url}-copy`)).toArray({ columns: ['id'] })).toHaveLength(20_000);
});

test('a terminal shows progress, and Ctrl-C there stops a load that waits on a pipe', async () => {
  const place = disk.newTable();
  const table = await created(place);
  const before = await place.list();
  const line = `dw append "$TABLE" --format csv <(trap '' INT; printf '${csv}'; exec sleep 300)`;
  const { child, output, ended } = start('script', ['-qec', inShell(line), '/dev/null'], shellEnv(place));
  await vi.waitUntil(() => output.stdout.includes('Appending'), { timeout: 120_000 });
  child.stdin.write('\x03');
  const { code, stdout } = await ended;
  expect([code, stdout.split('\x1b[2K').at(-1)]).toEqual([130, 'Interrupted. Nothing was committed.\r\n']);
  expect(await place.list()).toEqual(before);
  expect(await table.history()).toHaveLength(1);
});

describe('SIGINT', () => {
  test('ends a load whose standard input stays open, and commits none of its rows', async () => {
    const place = disk.newTable();
    await created(place);
    const before = await place.list();
    const { child, ended } = startCommand(['append', place.url, '-'], place.env);
    // More than a pipe holds, so the command is reading once this is written.
    await new Promise((written) => child.stdin.write(csv + '3,open\n'.repeat(200_000), written));
    child.kill('SIGINT');
    expect(await ended).toEqual({ code: 'SIGINT', stdout: '', stderr: 'Interrupted. Nothing was committed.\n' });
    expect(await place.list()).toEqual(before);
  });

  test('while the commit is held up is an unknown outcome, and its key makes a second run safe', async () => {
    const place = await behindProxy(minio.newTable());
    onTestFinished(() => place.proxy.close());
    const table = await created(place);
    const args = ['append', place.url, '-', '--idempotency-key', 'load-1'];
    const { child, ended } = startCommand(args, place.env);
    place.proxy.options.intercept = async (request) => {
      if (!putsCommit(request)) return undefined;
      // npx delivers one key press twice.
      child.kill('SIGINT');
      setTimeout(() => child.kill('SIGINT'), 50);
      await ended;
      return undefined;
    };
    child.stdin.end(csv);
    expect(await ended).toMatchObject({ code: 6, stderr: expect.stringContaining('may or may not have succeeded') });
    place.proxy.options.intercept = undefined;
    expect((await command(args, place.env, csv)).code).toBe(0);
    expect(await table.toArray()).toHaveLength(2);
  });
});

describe.each([minio, azurite])('on $name', (store) => {
  test('doctor passes, and leaves nothing behind', async () => {
    const place = store.newTable();
    await created(place);
    const before = await place.list();
    const { code, stdout, stderr } = await command(['doctor', place.url], place.env);
    expect({ code, stderr, ok: stdout.match(/^ok /gm)?.length }).toEqual({ code: 0, stderr: '', ok: 7 });
    expect(await place.list()).toEqual(before);
  });

  test('wrong credentials, and a missing bucket, say what to do and show no secret', async () => {
    const place = store.newTable();
    const wrong = Buffer.from('not-the-right-secret').toString('base64');
    const wrongEnv = { ...place.env, AWS_SECRET_ACCESS_KEY: wrong, AZURE_STORAGE_ACCOUNT_KEY: wrong };
    const noBucket = place.url.replace(settings().bucket, 'no-such-bucket');
    const runs = [
      await command(['append', place.url, '-', '--create'], wrongEnv, csv),
      await command(['doctor', noBucket], place.env),
    ];
    expect(runs).toEqual([
      {
        code: 5,
        stdout: '',
        stderr: expect.stringMatching(
          /^error: .*Check (AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY|the account's name and key).*\n$/,
        ),
      },
      {
        code: 5,
        stdout: expect.stringMatching(/^failed +list .*no-such-bucket.*Create the (bucket|container)/),
        stderr: '',
      },
    ]);
    for (const secret of [wrong, settings().s3.secretKey, settings().azure.accountKey])
      expect(JSON.stringify(runs)).not.toContain(secret);
  });
});

describe('doctor, with a SAS token', () => {
  async function examine(place: TestTable, rights: string) {
    const expiresOn = new Date(Date.now() + 3_600_000);
    const url = await azuriteContainer().generateSasUrl({
      permissions: ContainerSASPermissions.parse(rights),
      expiresOn,
    });
    const { search, searchParams } = new URL(url);
    const env = { ...place.env, AZURE_STORAGE_ACCOUNT_KEY: undefined, AZURE_STORAGE_SAS_TOKEN: search };
    const { code, stdout } = await command(['doctor', place.url, '--json'], env);
    expect(stdout).not.toContain(searchParams.get('sig')!.match(/\w{6}/)![0]);
    expect(await place.list()).toEqual([]);
    return [code, JSON.parse(stdout).checks.filter(({ status }: any) => status === 'failed')];
  }

  test('finds that it may not write', async () => {
    expect(await examine(azurite.newTable(), 'rl')).toMatchObject([
      5,
      [{ name: 'write', code: 'DELTA_STORAGE_DENIED' }],
    ]);
  });

  // A token signs no header, so a proxy can drop one.
  test('finds a server that ignores the condition', async () => {
    const place = await behindProxy(azurite.newTable(), {
      intercept: ({ headers }) => void delete headers['if-none-match'],
    });
    onTestFinished(() => place.proxy.close());
    expect(await examine(place, 'rcwdl')).toMatchObject([
      5,
      [{ name: 'conditional put', code: 'DELTA_STORAGE_UNSAFE' }],
    ]);
  });
});

test('a path with no table, and a mistyped column, say what to do and show no secret', async () => {
  const place = minio.newTable();
  const runs = [await command(['upsert', place.url, '-', '--on', 'id'], place.env, csv)];
  await created(place);
  runs.push(await command(['upsert', place.url, '-', '--on', 'id'], place.env, csv.replace('status', 'stauts')));
  expect(runs).toEqual([
    { code: 7, stdout: '', stderr: expect.stringMatching(/no Delta table at s3:.*--create/) },
    { code: 3, stdout: '', stderr: expect.stringMatching(/stauts.*Did you mean status\?/) },
  ]);
  expect(JSON.stringify(runs)).not.toContain(settings().s3.secretKey);
});
