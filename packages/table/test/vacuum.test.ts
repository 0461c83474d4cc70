import { mkdir, mkdtemp, readdir, rm, utimes, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import {
  type Action,
  type AddFile,
  defineTable,
  encodeVectorFile,
  formatPartitionValues,
  partitionFolder,
  removalOf,
  toLogPath,
  withVector,
} from '@deltawright/core';
import { DeltaLog } from '@deltawright/log';
import { parseSchema, systemRuntime } from '@deltawright/schema';
import { LocalStore, MemoryStore, withRetries } from '@deltawright/storage';
import { FaultStore } from '@deltawright/testing';
import { describe, expect, it, onTestFinished } from 'vitest';
import { vacuum } from '../src/vacuum.ts';

const HOUR = 3_600_000;
const DAY = 24 * HOUR;

/** A table written action by action, on a clock that only `wait` moves. */
async function setUp({ properties = {}, partitionBy = [] as string[], url = 'memory://table' } = {}) {
  let nowMs = 1000 * DAY;
  let ids = 0;
  const runtime = {
    now: () => nowMs,
    sleep: async () => {},
    random: () => 0.5,
    uuid: () => `00000000-0000-4000-8000-${String(++ids).padStart(12, '0')}`,
  };
  const objects = new MemoryStore({ url, runtime });
  const store = new FaultStore(objects, runtime);
  const log = new DeltaLog(objects, runtime);
  const commit = async (...actions: Action[]) =>
    (await log.commit(await log.latest(), [{ commitInfo: { operation: 'WRITE' } }, ...actions])).snapshot;
  const schema = parseSchema({ id: 'long', at: 'timestamp', _p: 'string' });
  const { actions } = defineTable({ schema, partitionBy, properties, id: 'id', nowMs, uuid: runtime.uuid });
  const snapshot = await commit(...actions);
  const upload = async (path: string): Promise<AddFile> => {
    await objects.put(path, new Uint8Array(10));
    return { path: toLogPath(path), partitionValues: {}, size: 10, modificationTime: nowMs, dataChange: true };
  };
  return {
    runtime,
    store,
    log,
    snapshot,
    commit,
    upload,
    wait: (ms: number) => {
      nowMs += ms;
    },
    async append(...paths: string[]) {
      const files = await Promise.all(paths.map(upload));
      await commit(...files.map((add) => ({ add })));
      return files;
    },
    remove: (add: AddFile, skewMs = 0) => ({ remove: removalOf(add, { nowMs: nowMs + skewMs, dataChange: true }) }),
    /** From a fresh handle, whose clock may be wrong. */
    vacuum(options?: any, skewMs = 0) {
      const skewed = { ...runtime, now: () => nowMs + skewMs };
      return vacuum({ store, log: new DeltaLog(store, skewed), runtime: skewed }, options);
    },
    async stored() {
      const paths: string[] = [];
      for await (const { path } of objects.list('')) if (!path.startsWith('_delta_log/')) paths.push(path);
      return paths;
    },
  };
}

describe('vacuum', () => {
  it('deletes replaced files in awkward partitions, and counts them truly', async () => {
    const t = await setUp({ partitionBy: ['at', '_p'] });
    const folders = ['a b', 'a~b', '%20'].map((p) =>
      partitionFolder(t.snapshot, formatPartitionValues(t.snapshot, [1_000_001n, p])),
    );
    const named = (name: string) => folders.map((folder) => folder + name).sort();
    const old = await t.append(...named('old'));
    const fresh = await Promise.all(named('new').map(t.upload));
    const respelled = fresh.map((add) => ({ add: { ...add, path: add.path.replace('~', '%7e') } }));
    await t.commit(...old.map((add) => t.remove(add)), ...respelled);
    t.wait(8 * DAY);

    const expected = { retentionHours: 168, paths: named('old'), filesDeleted: 3, bytesDeleted: 30 };
    const left = { filesRetained: 0, bytesRetained: 0, rowsAwaitingPurge: 0 };
    expect(await t.vacuum({ dryRun: true })).toStrictEqual({ dryRun: true, ...expected, ...left });
    expect(t.store.matching(({ method }) => method !== 'get' && method !== 'list')).toEqual([]);
    expect(await t.vacuum()).toStrictEqual({ dryRun: false, ...expected, ...left });
    expect(await t.stored()).toEqual(named('new'));
    expect((await t.vacuum()).filesDeleted).toBe(0);
  });

  it('keeps an upload that is not yet committed, and old files compacted a moment ago, and says until when', async () => {
    const t = await setUp();
    const old = await t.append('a', 'b');
    t.wait(30 * DAY);
    await t.upload('paused');
    t.wait(HOUR);
    await t.commit(...old.map((add) => t.remove(add)), { add: await t.upload('compacted') });
    const retainedUntil = new Date(t.runtime.now() + 7 * DAY);
    expect(await t.vacuum()).toMatchObject({ paths: [], filesRetained: 3, bytesRetained: 30, retainedUntil });
    t.wait(7 * DAY - 1);
    expect((await t.vacuum()).paths).toEqual(['paused']);
    t.wait(1);
    expect((await t.vacuum()).paths).toEqual(['a', 'b']);
  });

  it('leaves a writer at the end of the retention time to commit', async () => {
    const t = await setUp();
    await t.upload('slow');
    t.wait(7 * DAY + 1000);
    expect((await t.vacuum()).paths).toEqual([]);
  });

  it('keeps a vector file while any live or retained file uses it', async () => {
    const t = await setUp();
    const files = await t.append('a', 'b');
    const { path, bytes, vectors } = await encodeVectorFile(
      [Uint32Array.of(1), Uint32Array.of(2, 3)],
      t.runtime.uuid(),
    );
    await t.store.put(path, bytes);
    const [a, b] = files.map((add, i) => withVector(add, vectors[i], 5, true));
    await t.commit(...files.map((add) => t.remove(add)), { add: a }, { add: b });
    await t.commit(t.remove(a), { add: await t.upload('a2') });
    t.wait(8 * DAY);
    expect(await t.vacuum()).toMatchObject({ paths: ['a'], rowsAwaitingPurge: 2 });
    await t.commit(t.remove(b));
    expect(await t.vacuum()).toMatchObject({ paths: [], filesRetained: 2, rowsAwaitingPurge: 0 });
    t.wait(8 * DAY);
    expect((await t.vacuum()).paths).toEqual(['b', path]);
  });

  it('deletes orphans and change files, but never the log, hidden names or a nested table', async () => {
    const t = await setUp();
    const hidden = ['.git/a', '_SUCCESS', '_checkpoints/0', '_q=1/a', 'metadata/v1.json', 'x/.a.crc', 'x/_tmp/a'];
    const nested = ['sub/t/Z.parquet', 'sub/t/_delta_log/00000000000000000000.json', 'sub/t/p=1/a'];
    const orphans = ['_change_data/c', 'orphan', 'sub/t2/a', 'x/deletion_vector_1.bin'];
    await Promise.all([...hidden, ...nested, ...orphans, '_delta_log/stray'].map(t.upload));
    t.wait(8 * DAY);
    expect((await t.vacuum()).paths).toEqual(orphans);
    expect(await t.stored()).toEqual([...hidden, ...nested].sort());
    expect(t.store.matching({ method: 'delete', path: /^_delta_log/ })).toEqual([]);
  });

  it('keeps a change file for as long as its commit is within the retention, however old the file', async () => {
    const t = await setUp({ properties: { 'delta.enableChangeDataFeed': 'true' } });
    const [early, late] = await Promise.all(['_change_data/early', '_change_data/late'].map(t.upload));
    await t.commit({ cdc: early });
    t.wait(6 * DAY);
    await t.log.checkpoint(await t.commit({ cdc: late }));
    t.wait(6 * DAY);
    expect((await t.vacuum()).paths).toEqual(['_change_data/early']);
    t.wait(DAY);
    expect((await t.vacuum()).paths).toEqual(['_change_data/late']);
  });

  it('deletes the old temporary files of killed writers on a disk', async () => {
    const root = await mkdtemp(join(tmpdir(), 'vacuum-'));
    onTestFinished(() => rm(root, { recursive: true }));
    const runtime = systemRuntime;
    const store = withRetries(new LocalStore(root), runtime);
    const log = new DeltaLog(store, runtime);
    const { actions } = defineTable({ schema: parseSchema({ id: 'long' }), id: 'id', nowMs: 0, uuid: runtime.uuid });
    await log.commit(undefined, actions);
    const leftovers = ['.deltawright-tmp-a', '_delta_log/.deltawright-tmp-b', 'p=1/.deltawright-tmp-c'];
    const foreign = ['.other-tmp', 'inner/.deltawright-tmp-d', 'inner/_delta_log/.deltawright-tmp-e'];
    for (const path of [...leftovers, ...foreign]) {
      await mkdir(dirname(join(root, path)), { recursive: true });
      await writeFile(join(root, path), 'x');
      await utimes(join(root, path), 1000, 1000);
    }
    await writeFile(join(root, '.deltawright-tmp-running'), 'x');
    expect((await vacuum({ store, log, runtime })).paths).toEqual(leftovers);
    expect((await readdir(root)).sort()).toEqual(['.deltawright-tmp-running', '.other-tmp', '_delta_log', 'inner']);
  });

  it('keeps a live file that a disk lists in another case', async () => {
    const t = await setUp({ url: 'file:///table' });
    await t.commit({ add: { ...(await t.upload('p=a/f')), path: 'p=A/f' } });
    await t.upload('p=a/orphan');
    t.wait(8 * DAY);
    expect((await t.vacuum()).paths).toEqual(['p=a/orphan']);
  });

  it('follows an absolute path under the root, and stops at one that it cannot place', async () => {
    const t = await setUp();
    await t.commit({ add: { ...(await t.upload('a')), path: 'memory://table/a' } });
    t.wait(8 * DAY);
    expect((await t.vacuum()).paths).toEqual([]);
    await t.commit({ add: { ...(await t.upload('b')), path: 'dbfs:/mnt/table/b' } });
    t.wait(8 * DAY);
    await expect(t.vacuum()).rejects.toMatchObject({ feature: 'externalFiles' });
    expect(await t.stored()).toEqual(['a', 'b']);
  });
});

describe('vacuum and time', () => {
  it.each([
    ['its own clock is ahead', 30 * DAY, 0],
    ['its own clock is behind', -30 * DAY, 0],
    ["the remover's clock was behind", 0, -30 * DAY],
  ])("goes by the store's clock when %s", async (_, ownSkewMs, removerSkewMs) => {
    const t = await setUp();
    const [a] = await t.append('a');
    await t.upload('old-orphan');
    t.wait(8 * DAY);
    await t.commit(t.remove(a, removerSkewMs));
    await t.upload('in-flight');
    await t.vacuum({}, ownSkewMs);
    expect(await t.stored()).toEqual(['a', 'in-flight']);
  });

  async function removedTenDaysAgo(properties = {}) {
    const t = await setUp({ properties });
    const [early, late] = await t.append('early', 'late');
    await t.commit(t.remove(early));
    t.wait(40 * DAY);
    await t.commit(t.remove(late));
    t.wait(9 * DAY);
    const snapshot = await t.commit();
    await t.log.checkpoint(snapshot);
    expect((await new DeltaLog(t.store, t.runtime).latest())!.tombstones.size).toBe(0);
    t.wait(DAY);
    return t;
  }

  it('honours a long retention though a checkpoint dropped the tombstones', async () => {
    const t = await removedTenDaysAgo();
    const retainedUntil = new Date(t.runtime.now() + 20 * DAY);
    expect(await t.vacuum({ retentionHours: 30 * 24 })).toMatchObject({ paths: ['early'], retainedUntil });
    expect((await t.vacuum()).paths).toEqual(['late']);
  });

  it('keeps what it cannot date once the commits are gone too', async () => {
    const t = await removedTenDaysAgo({ 'delta.logRetentionDuration': 'interval 2 hours' });
    expect(await t.log.cleanUp((await t.log.latest())!)).toBeGreaterThan(0);
    expect(await t.vacuum({ retentionHours: 30 * 24 })).toMatchObject({ paths: [], filesRetained: 2 });
    expect((await t.vacuum()).paths).toEqual(['early', 'late']);
  });

  it('relies on tombstones where the log is shorter than the retention', async () => {
    const t = await setUp({ properties: { 'delta.logRetentionDuration': 'interval 2 hours' } });
    const [a] = await t.append('a');
    t.wait(8 * DAY);
    await t.commit(t.remove(a));
    await t.log.checkpoint(await t.commit());
    t.wait(DAY);
    expect(await t.log.cleanUp((await t.log.latest())!)).toBe(3);
    expect(await t.vacuum()).toMatchObject({ paths: [], filesRetained: 1 });
  });
});

describe('vacuum beside writers', () => {
  it('spares files that are committed or restored while it lists', async () => {
    const t = await setUp();
    const [restored, dead] = await t.append('restored', 'dead');
    await t.commit(t.remove(restored), t.remove(dead));
    const slow = await t.upload('slow');
    t.wait(8 * DAY);
    const listing = t.store.pause(({ method, path }) => method === 'list' && path === '', { at: 'reply' });
    const running = t.vacuum();
    await listing.reached;
    await t.commit({ add: restored }, { add: slow });
    await t.commit(t.remove(slow));
    listing.resume();
    expect((await running).paths).toEqual(['dead']);
    expect(await t.stored()).toEqual(['restored', 'slow']);
  });

  it('looks at the log again before each batch', async () => {
    const t = await setUp();
    await Promise.all(Array.from({ length: 1200 }, (_, n) => t.upload(`orphan-${n}`)));
    const last = await t.upload('z');
    t.wait(8 * DAY);
    const firstBatch = t.store.pause({ method: 'delete', path: 'orphan-' });
    const running = t.vacuum();
    await firstBatch.reached;
    await t.commit({ add: last });
    firstBatch.resume();
    expect(await running).toMatchObject({ filesDeleted: 1200, filesRetained: 0 });
    expect(await t.stored()).toEqual(['z']);
  });

  it.each([
    ['the retention is raised', 'DELTA_METADATA_CHANGED', { 'delta.deletedFileRetentionDuration': '30 days' }],
    ['a feature that we lack is turned on', 'DELTA_UNSUPPORTED_FEATURE', { 'delta.enableIcebergCompatV2': 'true' }],
  ])('stops if %s meanwhile', async (_, code, configuration) => {
    const t = await setUp();
    await t.upload('orphan');
    t.wait(8 * DAY);
    const listing = t.store.pause(({ method, path }) => method === 'list' && path === '');
    const running = t.vacuum();
    await listing.reached;
    await t.commit({ metaData: { ...t.snapshot.metadata, configuration } });
    listing.resume();
    await expect(running).rejects.toMatchObject({ code });
    expect(await t.stored()).toEqual(['orphan']);
  });
});

describe('vacuum refuses', () => {
  it.each([
    ["less than the table's retention", {}, 167, /167 hours is below .*\(1 week\)/],
    ['less than an hour', { 'delta.deletedFileRetentionDuration': 'interval 0 hours' }, undefined, /below an hour/],
  ])('%s unless forced', async (_, properties, retentionHours, message) => {
    const t = await setUp({ properties });
    const [a] = await t.append('a', 'live');
    await t.commit(t.remove(a));
    await expect(t.vacuum({ retentionHours })).rejects.toThrow(message);
    expect((await t.vacuum({ retentionHours: 0, force: true })).paths).toEqual(['a']);
    expect(await t.stored()).toEqual(['live']);
  });

  it('to guess a retention that cannot be parsed', async () => {
    const t = await setUp();
    const configuration = { 'delta.deletedFileRetentionDuration': 'a while' };
    await t.commit({ metaData: { ...t.snapshot.metadata, configuration } });
    await t.upload('orphan');
    t.wait(900 * DAY);
    const result = await t.vacuum();
    expect([result.paths, result.filesRetained, result.retainedUntil]).toEqual([[], 1, undefined]);
    await expect(t.vacuum({ retentionHours: 200 })).rejects.toThrow(/cannot be parsed/);
  });

  it.each([{ retentionHours: -1, force: true }, { retentionHours: Number.NaN }, { force: 'false' }, { dryRun: 0 }])(
    'the options %o',
    async (options) => {
      await expect((await setUp()).vacuum(options)).rejects.toMatchObject({ code: 'DELTA_INVALID_ARGUMENT' });
    },
  );

  it('a table that we cannot write, before touching it', async () => {
    const t = await setUp();
    await t.commit({ protocol: { ...t.snapshot.protocol, writerFeatures: ['deletionVectors', 'novel'] } });
    await expect(t.vacuum()).rejects.toMatchObject({ feature: 'novel' });
    expect(t.store.matching(({ method }) => method === 'put' || method === 'delete')).toEqual([]);
  });

  it('a folder that holds no table, and a call that was aborted', async () => {
    const t = await setUp();
    await expect(t.vacuum({ signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    const store = new MemoryStore();
    const table = { store, log: new DeltaLog(store, t.runtime), runtime: t.runtime };
    await expect(vacuum(table)).rejects.toMatchObject({ code: 'DELTA_TABLE_NOT_FOUND' });
  });
});
