import { describe, expect, test } from 'vitest';
import { checkpointPath, commitPath, versionPrefix } from '../src/log-files.ts';
import { add, DAY, denied, filesUpTo, GET, LIST, pathsOf, World } from './support.ts';

const ALWAYS = { times: Infinity };
const name = (version: number, suffix: string) => `${String(version).padStart(20, '0')}.${suffix}`;

describe('opening a log', () => {
  test('finds no table in an empty folder or among stray files', async () => {
    const world = new World();
    expect(await world.read()).toBeUndefined();
    await world.putText(name(0, 'crc'), '{}');
    await world.putText('_last_checkpoint', '{"version":4}');
    expect(await world.read()).toBeUndefined();
  });

  test.each([
    ['stale', '{"version":10,"size":12}'],
    ['naming a missing file', '{"version":21,"size":12}'],
    ['beyond the log', '{"version":500}'],
    ['empty', ''],
    ['cut short', '{"versi'],
    ['null', 'null'],
    ['negative', '{"version":-3}'],
    ['not a number', '{"version":"x"}'],
  ])('gives the same snapshot with _last_checkpoint %s', async (_, hint) => {
    const world = await World.withTable();
    await world.checkpointAt(10);
    await world.checkpointAt(20);
    await world.appendUpTo(23);
    await world.deleteCommits(0, 19);
    await world.putText('_last_checkpoint', hint);
    expect(pathsOf(await world.read())).toEqual(filesUpTo(23));
  });

  test('ignores stray files, empty checkpoints and incomplete sets of parts', async () => {
    const world = await World.withTable({}, 3);
    const strays = [
      ...['json.tmp', 'crc', 'checkpoint.parquet.tmp', 'checkpoint.x.parquet', 'json/x'].map((each) => name(9, each)),
      name(2, 'checkpoint.0000000001.0000000002.parquet'),
      name(2, 'checkpoint.0000000003.0000000002.parquet'),
      name(2, 'checkpoint.0000000002.0000000003.parquet'),
      name(1, name(9, 'compacted.json')),
      `.${name(4, 'json.crc')}`,
      `_staged_commits/${name(4, 'json')}`,
      '4.json',
      `${'9'.repeat(20)}.json`,
    ];
    for (const stray of strays) await world.putText(stray, 'junk');
    await world.putText(name(3, 'checkpoint.parquet'), '');
    const { store, log } = world.open();
    expect(pathsOf(await log.latest())).toEqual(filesUpTo(3));
    expect(store.matching(GET)).toHaveLength(5);
  });

  test('falls back from a damaged checkpoint, and names it if nothing else will do', async () => {
    const world = await World.withTable();
    await world.checkpointAt(10);
    await world.checkpointAt(20);
    await world.store.put(checkpointPath(20), (await world.store.get(checkpointPath(20))).subarray(0, 500));
    await world.deleteCommits(0, 9);
    expect(pathsOf(await world.read())).toEqual(filesUpTo(20));
    await world.deleteCommits(15);
    const error = { code: 'DELTA_CORRUPT_TABLE', message: expect.stringContaining(checkpointPath(20)) };
    await expect(world.read()).rejects.toMatchObject(error);
  });

  test.each([0, 3])('names the file if version %i is missing', async (version) => {
    const world = await World.withTable({}, 5);
    await world.deleteCommits(version);
    const error = { code: 'DELTA_CORRUPT_TABLE', message: expect.stringContaining(commitPath(version)) };
    await expect(world.read()).rejects.toMatchObject(error);
  });

  test('stops at the gap before a far-off version', async () => {
    const world = await World.withTable({}, 1);
    await world.putCommit(1e15, [add('far')]);
    await expect(world.read()).rejects.toThrow(commitPath(2));
  });

  test('takes a listing that missed a racing commit for no gap, cold or warm', async () => {
    const world = await World.withTable({}, 2);
    for (const { store, log } of [await world.warm(), world.open()]) {
      await world.appendUpTo(5);
      store.intercept(LIST, async (_, send) => ((await send()) as any[]).filter((each) => each.path !== commitPath(4)));
      expect(pathsOf(await log.latest())).toEqual(filesUpTo(5));
    }
  });

  test.each([0, 10])('starts over if a clean-up takes what it listed from version %i', async (checkpoint) => {
    const world = await World.withTable();
    if (checkpoint > 0) await world.checkpointAt(checkpoint);
    await world.appendUpTo(12);
    const { store, log } = world.open();
    store.intercept(LIST, (_, send) => send().finally(() => world.moveOnTo(20)));
    expect(pathsOf(await log.latest())).toEqual(filesUpTo(20));
  });

  test('never takes a failure for an absence', async () => {
    const world = await World.withTable({}, 2);
    const { store, log } = world.open();
    store.fail({}, { error: denied(), ...ALWAYS });
    await expect(log.latest()).rejects.toMatchObject({ code: 'DELTA_STORAGE_DENIED' });
    store.heal();
    store.fail({ path: commitPath(2) });
    await expect(log.latest()).rejects.toMatchObject({ code: 'DELTA_STORAGE_FAILED' });
    expect((await log.latest())?.version).toBe(2);
  });
});

describe('requests', () => {
  test('do not grow with history: 20,000 commits, a checkpoint five back', async () => {
    const world = await World.withTable();
    for (let version = 1; version < 19_995; version++) await world.putCommit(version, [{ commitInfo: {} }]);
    await world.checkpointAt(19_995);
    await world.appendUpTo(20_000);
    const { store, log } = world.open();
    expect((await log.latest())?.version).toBe(20_000);
    expect(store.requests).toHaveLength(8);
    expect(store.matching(LIST)).toMatchObject([{ startAfter: versionPrefix(19_995) }]);
  });

  test('for 6,000 commits with no checkpoint run in parallel, 32 at most', async () => {
    const world = await World.withTable();
    for (let version = 1; version < 6_000; version++) await world.putCommit(version, [add(`f${version}`)]);
    const { store, log } = world.open();
    let [active, peak] = [0, 0];
    const slowly = async (_: unknown, send: () => Promise<unknown>) => {
      peak = Math.max(peak, ++active);
      await world.runtime.sleep(25);
      active--;
      return send();
    };
    store.intercept(GET, slowly, ALWAYS);
    const startMs = world.runtime.now();
    expect((await log.latest())?.files.size).toBe(5_999);
    expect([peak, store.requests.length]).toEqual([32, 6_002]);
    expect(world.runtime.now() - startMs).toBe(25 * (1 + Math.ceil(6_000 / 32)));
  });
});

describe('a warm handle', () => {
  test('lists the tail once and fetches only the new commits', async () => {
    const world = await World.withTable({}, 4);
    const { store, log, base } = await world.warm();
    expect(await log.latest()).toBe(base);
    await log.commit(base, [add('f5')]);
    await world.appendUpTo(7);
    store.requests.length = 0;
    expect(pathsOf(await log.latest())).toEqual(filesUpTo(7));
    expect(store.requests).toMatchObject([
      { startAfter: versionPrefix(4) },
      { path: commitPath(6) },
      { path: commitPath(7) },
    ]);
  });

  test('that is far behind goes by the newest checkpoint', async () => {
    const world = await World.withTable();
    const { store, log, base } = await world.warm();
    await world.checkpointAt(1_200);
    const latest = (await log.latest())!;
    expect([latest.version, store.requests.length]).toEqual([1_200, 4]);
    expect((await log.since(base, latest))?.map((commit) => commit.version)).toEqual(
      Array.from({ length: 1_200 }, (_, index) => index + 1),
    );
  });

  test("notices that its version was cleaned away, whatever a sleeper's put left there", async () => {
    const world = await World.withTable({}, 5);
    const { log, base } = await world.warm();
    await world.moveOnTo(7);
    await world.putCommit(6, [add('stray')]);
    const latest = (await log.latest())!;
    expect(pathsOf(latest)).toEqual(filesUpTo(7));
    expect(await log.since(base, latest)).toBeUndefined();
  });

  test.each([1, 3, 5])('notices that its table was made again, up to version %i', async (version) => {
    const world = await World.withTable({}, 2);
    const { log, base } = await world.warm();
    await log.commit(base, [add('f3')]);
    await world.drop();
    world.runtime.nowMs += 1;
    await world.create();
    const replacement = await world.appendUpTo(version);
    const latest = (await log.latest())!;
    expect([latest.metadata.id, latest.version]).toEqual([replacement.metadata.id, version]);
    expect(await log.since(base, latest)).toBeUndefined();
    await world.drop();
    expect([await log.latest(), log.known]).toEqual([undefined, undefined]);
  });

  test('that created the table notices the same', async () => {
    const world = new World();
    const { log } = world.open();
    await log.commit(undefined, world.definition());
    await world.drop();
    const replacement = await world.create();
    expect((await log.latest())?.metadata.id).toBe(replacement.metadata.id);
  });

  test('keeps its own commit when an older look returns after it', async () => {
    const world = await World.withTable({}, 1);
    const { store, log, base } = await world.warm();
    const held = store.pause(LIST, { at: 'reply' });
    const look = log.latest();
    await held.reached;
    await log.commit(base, [add('f2')]);
    held.resume();
    expect([(await look)?.version, log.known?.version]).toEqual([2, 2]);
  });

  test('shares looks between callers, yet each sees what was committed before its call', async () => {
    const world = await World.withTable();
    const { store, log } = await world.warm();
    const held = store.pause(LIST, { at: 'reply' });
    const early = [log.latest(), log.latest()];
    await held.reached;
    await world.appendUpTo(1);
    const late = Array.from({ length: 50 }, () => log.latest());
    held.resume();
    expect((await Promise.all(early)).map((each) => each?.version)).toEqual([0, 0]);
    expect(new Set((await Promise.all(late)).map((each) => each?.version))).toEqual(new Set([1]));
    expect(store.matching(LIST)).toHaveLength(2);
  });

  test("lets one caller abort a shared look without failing the other's, or a later one", async () => {
    const world = await World.withTable();
    const { store, log, base } = await world.warm();
    const held = store.pause(LIST);
    const [first, second] = [new AbortController(), new AbortController()];
    const [leaving, staying] = [log.latest({ signal: first.signal }), log.latest()];
    await held.reached;
    const queued = log.latest({ signal: second.signal });
    first.abort();
    second.abort();
    await expect(leaving).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    await expect(queued).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    const later = log.latest();
    held.resume();
    expect([await staying, await later]).toEqual([base, base]);
  });

  test('holds a bounded number of commits, and drops expired tombstones and transactions', async () => {
    const world = await World.withTable({ 'delta.setTransactionRetentionDuration': 'interval 1 day' });
    const { store, log, base } = await world.warm();
    for (let version = 1; version <= 1_500; version++) {
      const nowMs = world.runtime.nowMs + DAY / 4;
      world.runtime.nowMs = nowMs;
      await world.putCommit(version, [
        add(`f${version}`),
        { remove: { path: `f${version - 1}`, deletionTimestamp: nowMs, dataChange: true } },
        { txn: { appId: `job${version}`, version: 1n, lastUpdated: nowMs } },
      ]);
      await log.latest();
    }
    const latest = log.known!;
    expect([pathsOf(latest), latest.tombstones.size]).toEqual([['f1500'], 29]);
    expect([...latest.checkpointActions(0)].filter((action) => 'txn' in action)).toHaveLength(4);
    store.requests.length = 0;
    expect(await log.since(base, latest)).toHaveLength(1_500);
    expect(store.matching(GET)).toHaveLength(500);
  });
});
