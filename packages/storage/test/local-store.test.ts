import { fork } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { listPaths, storeContract } from '@deltawright/testing';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { LocalStore } from '../src/index.ts';

vi.mock('node:fs', async (original) => {
  const real = await original<typeof fs>();
  const spied = ['link', 'linkSync', 'open', 'openSync', 'stat', 'statSync', 'statfs', 'fsync'] as const;
  return { ...real, ...Object.fromEntries(spied.map((name) => [name, vi.fn(real[name] as any)])) };
});

const realFs = await vi.importActual<typeof fs>('node:fs');
const one = Uint8Array.of(1);
const errno = (code: string) => Object.assign(new Error(code), { code });
let root: string;

beforeEach(() => {
  root = mkdtempSync(join(tmpdir(), 'local-store-'));
});
afterEach(() => {
  vi.resetAllMocks();
  rmSync(root, { recursive: true });
});

const EXT4 = 0xef53;
const NFS = 0x6969;

function mountedAs(type: number) {
  vi.mocked(fs.statfs).mockImplementation(((_: string, done: any) => done(null, { type })) as any);
}

/** Puts `around` around both forms of a call. It is given the arguments, and what makes the call. */
function intercept(name: 'open' | 'link', around: (args: any[], call: () => any) => any) {
  const run = (args: any[]) => around(args, () => (realFs[`${name}Sync`] as any)(...args));
  const [inline, pooled] = name === 'open' ? [fs.openSync, fs.open] : [fs.linkSync, fs.link];
  vi.mocked(inline).mockImplementation(((...args: any[]) => run(args)) as any);
  vi.mocked(pooled).mockImplementation(((...args: any[]) => args.pop()(null, run(args))) as any);
}

const failing = (code: string) => () => {
  throw errno(code);
};

/** Calls `onSync` with the name of each file or folder that is about to be flushed. */
function watchFlushes(onSync: (name: string) => void) {
  const names = new Map<number, string>();
  intercept('open', ([file], call) => {
    const descriptor = call();
    names.set(descriptor, relative(root, file).replace(/\.deltawright-tmp-.*/, 'TEMP'));
    return descriptor;
  });
  vi.mocked(fs.fsync).mockImplementation((descriptor, done) => {
    onSync(names.get(descriptor)!);
    realFs.fsync(descriptor, done);
  });
}

describe.each([EXT4, NFS])('on file system %i', (type) => {
  beforeEach(() => mountedAs(type));
  test.each(storeContract)('$name', ({ run }) => run(async (name) => new LocalStore(join(root, name))));
});

test('never blocks on a network file system', async () => {
  mountedAs(NFS);
  const store = new LocalStore(root);
  await store.putIfAbsent('log/0', one);
  expect(await store.get('log/0')).toEqual(one);
  expect(await store.lookUp('log/0')).toMatchObject({ path: 'log/0', size: 1 });
  expect(await store.lookUp('log/1')).toBeUndefined();
  for (const call of [fs.openSync, fs.linkSync, fs.statSync]) expect(call).not.toHaveBeenCalled();
});

test("Hadoop's checksum of a file is deleted with it", async () => {
  const store = new LocalStore(root);
  for (const path of ['p=1/a', 'p=1/.a.crc', 'b', '.b.crc']) await store.put(path, one);
  await store.delete(['p=1/a']);
  expect(readdirSync(root).sort()).toEqual(['.b.crc', 'b']);
});

test('racing processes create each version once', async () => {
  const racers = Array.from({ length: 4 }, () =>
    fork(new URL('./racer.ts', import.meta.url), [root], { execArgv: ['--import', 'tsx'] }),
  );
  onTestFinished(() => {
    for (const racer of racers) racer.kill();
  });
  const replies = () => Promise.all(racers.map(async (racer) => (await once(racer, 'message'))[0]));
  await replies();
  for (let version = 0; version < 100; version++) {
    for (const racer of racers) racer.send(version);
    const outcomes = await replies();
    expect(outcomes.toSorted()).toEqual(['created', 'exists', 'exists', 'exists']);
    const winner = racers[outcomes.indexOf('created')];
    expect(readFileSync(join(root, `log/${version}`), 'utf8')).toBe(`${winner.pid};`.repeat(1_000));
  }
  expect(readdirSync(join(root, 'log'))).toHaveLength(100);
});

test('flushes new folders, then the bytes, and only after the link its folder', async () => {
  const steps: string[] = [];
  watchFlushes((name) => steps.push(name));
  intercept('link', (_, call) => void steps.push(call() ?? 'LINK'));
  const store = new LocalStore(join(root, 'lake/table'));
  await store.putIfAbsent('log/0', one);
  const commit = ['lake/table/log/TEMP', 'LINK', 'lake/table/log'];
  expect(steps.splice(0)).toEqual(['lake/table', 'lake', '', ...commit]);
  await store.putIfAbsent('log/1', one);
  expect(steps).toEqual(commit);
});

test('a file that nobody knows of yet is flushed with its folder, and is gone if that fails', async () => {
  const store = new LocalStore(root);
  await store.put('data/0', one);
  const steps: string[] = [];
  watchFlushes((name) => steps.push(name));
  await store.put('data/1', one, { isUnannounced: true });
  expect(steps).toEqual(['data/1', 'data']);
  watchFlushes(failing('ENOSPC'));
  await expect(store.put('data/2', one, { isUnannounced: true })).rejects.toMatchObject({
    code: 'DELTA_STORAGE_FAILED',
  });
  expect(await listPaths(store)).toEqual(['data/0', 'data/1']);
});

test('a failure after the link is not reported as a refusal', async () => {
  const store = new LocalStore(root);
  await store.put('log/0', one);
  watchFlushes((name) => {
    if (name === 'log') throw errno('ENOSPC');
  });
  await expect(store.putIfAbsent('log/1', one)).rejects.toMatchObject({ transient: true });
  expect(await listPaths(store)).toEqual(['log/0', 'log/1']);
});

test('refuses a file system without hard links, and leaves nothing behind', async () => {
  intercept('link', failing('ENOTSUP'));
  await expect(new LocalStore(root).putIfAbsent('0', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
  expect(readdirSync(root)).toEqual([]);
});

test('a file that may not be read is denied, not missing', async () => {
  intercept('open', failing('EACCES'));
  await expect(new LocalStore(root).get('f')).rejects.toMatchObject({ code: 'DELTA_STORAGE_DENIED', transient: false });
});

test("listing a long log's tail looks up only the files that it yields", async () => {
  mkdirSync(join(root, 'log'));
  for (let version = 1_000; version < 3_000; version++) writeFileSync(join(root, `log/${version}`), '');
  expect(await listPaths(new LocalStore(root), 'log/', { startAfter: 'log/2997' })).toEqual(['log/2998', 'log/2999']);
  expect([...vi.mocked(fs.stat).mock.calls, ...vi.mocked(fs.statSync).mock.calls]).toHaveLength(2);
});

test('a listing hides an unfinished file, and does not follow a link to a folder', async () => {
  const store = new LocalStore(join(root, 'table'));
  await new LocalStore(root).put('elsewhere/f', one);
  async function* body() {
    symlinkSync(join(root, 'elsewhere'), join(root, 'table/link'));
    yield one;
    expect(readdirSync(join(root, 'table'))).toHaveLength(2);
    expect(await listPaths(store)).toEqual([]);
  }
  await store.put('f', body());
  expect(await listPaths(store)).toEqual(['f']);
});

test('removes the folders that a delete empties, and another store makes them again', async () => {
  const [writer, cleaner] = [new LocalStore(root), new LocalStore(root)];
  await writer.put('name=Ada/day=1/f', one);
  await cleaner.delete(['name=Ada/day=1/f']);
  expect(readdirSync(root)).toEqual([]);
  await writer.put('name=Ada/day=1/g', one);
  expect(await listPaths(cleaner)).toEqual(['name=Ada/day=1/g']);
});
