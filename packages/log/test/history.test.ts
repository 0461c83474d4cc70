import { describe, expect, test } from 'vitest';
import { commitPath } from '../src/log-files.ts';
import { add, filesUpTo, GET, pathsOf, World } from './support.ts';

const notFound = (text: string) => ({ code: 'DELTA_VERSION_NOT_FOUND', message: expect.stringContaining(text) });

describe('time travel', () => {
  test('by version starts from the nearest checkpoint, and leaves `known` alone', async () => {
    const world = await World.withTable();
    for (const version of [10, 400, 410]) await world.checkpointAt(version);
    const { store, log, base } = await world.warm();
    expect(pathsOf(await log.at({ version: 402 }))).toEqual(filesUpTo(402));
    expect(store.requests).toHaveLength(4);
    for (const version of [0, 9, 10, 399]) expect(pathsOf(await log.at({ version }))).toEqual(filesUpTo(version));
    expect(log.known).toBe(base);
  });

  test('says which versions there are', async () => {
    const world = await World.withTable();
    await world.checkpointAt(5);
    await world.appendUpTo(7);
    await world.deleteCommits(0, 2);
    for (const version of [1, 4, 8]) {
      await expect(world.other.at({ version })).rejects.toMatchObject(notFound('from 5 to 7'));
    }
    await expect(new World().other.at({ version: 0 })).rejects.toMatchObject({ code: 'DELTA_TABLE_NOT_FOUND' });
  });

  test.each([{ version: -1 }, { version: 1.5 }, { timestampMs: Number.NaN }])('refuses %o', async (target) => {
    const world = await World.withTable();
    await expect(world.other.at(target)).rejects.toMatchObject({ code: 'DELTA_INVALID_ARGUMENT' });
  });

  test('by time takes the newest commit at or before it, with file times made to rise', async () => {
    const world = await World.withTable();
    const startMs = world.runtime.now();
    for (const [index, offsetMs] of [100, 100, 50, 300].entries()) {
      world.runtime.nowMs = startMs + offsetMs;
      await world.appendUpTo(index + 1);
    }
    const at = async (offsetMs: number) => (await world.other.at({ timestampMs: startMs + offsetMs })).version;
    expect(await Promise.all([0, 99, 100, 101, 102, 299, 300].map(at))).toEqual([0, 0, 1, 2, 3, 3, 4]);
    const times = (await world.other.history({ limit: 3 })).map((entry) => entry.timestamp.getTime() - startMs);
    expect(times).toEqual([300, 102, 101]);
    await expect(at(-1)).rejects.toMatchObject(notFound('the oldest that its log still holds, 0,'));
    await expect(at(301)).rejects.toMatchObject(notFound('the latest, 4,'));

    await world.checkpointAt(4);
    await world.deleteCommits(0);
    await expect(at(299)).rejects.toMatchObject(notFound('the oldest that its log still holds, 4,'));
  });

  test('by time goes by in-commit timestamps from the version that turned them on', async () => {
    const world = await World.withTable();
    const startMs = world.runtime.now();
    const { metadata } = await world.appendUpTo(1, 10);
    const configuration = {
      'delta.enableInCommitTimestamps': 'true',
      'delta.inCommitTimestampEnablementVersion': '2',
      'delta.inCommitTimestampEnablementTimestamp': String(startMs + 2_000),
    };
    for (let version = 2; version <= 6; version++) {
      const change = version === 2 ? { metaData: { ...metadata, configuration } } : add(`f${version}`);
      await world.putCommit(version, [{ commitInfo: { inCommitTimestamp: startMs + 1_000 * version } }, change]);
    }
    const at = async (offsetMs: number) => (await world.other.at({ timestampMs: startMs + offsetMs })).version;
    expect(await Promise.all([9, 10, 1_999, 2_000, 4_999, 6_000].map(at))).toEqual([0, 1, 1, 2, 4, 6]);
    const times = (await world.other.history()).map((entry) => entry.timestamp.getTime() - startMs);
    expect(times).toEqual([6_000, 5_000, 4_000, 3_000, 2_000, 10, 0]);
  });
});

describe('history', () => {
  test('describes commits newest first, and reads only those asked for', async () => {
    const world = await World.withTable({}, 20);
    world.runtime.nowMs += 1_000;
    const commitInfo = {
      operation: 'MERGE',
      operationParameters: { mode: 'x' },
      operationMetrics: { numOutputRows: '3' },
      userMetadata: 'nightly',
      isBlindAppend: false,
    };
    const upTo = await world.commit([{ commitInfo }]);
    await world.putCommit(22, [add('bare')]);
    const { store, log } = await world.warm();
    expect(await log.history({ limit: 2 })).toEqual([
      { version: 22, timestamp: new Date(world.runtime.now() + 1), parameters: {}, metrics: {} },
      {
        version: 21,
        timestamp: new Date(world.runtime.now()),
        operation: 'MERGE',
        parameters: { mode: 'x' },
        metrics: { numOutputRows: '3' },
        userMetadata: 'nightly',
        isBlindAppend: false,
        id: expect.any(String),
      },
    ]);
    expect(store.matching(GET)).toHaveLength(2);
    expect(await log.history({ upTo, limit: 1 })).toMatchObject([{ version: 21 }]);
    expect(await log.history({ limit: 0 })).toEqual([]);
    await expect(log.history({ limit: -1 })).rejects.toMatchObject({ code: 'DELTA_INVALID_ARGUMENT' });
  });

  test("ends where clean-up did, without a sleeper's stray commit or one that goes during the read", async () => {
    const world = await World.withTable();
    await world.moveOnTo(5);
    await world.appendUpTo(7);
    await world.putCommit(2, [add('stray')]);
    const { store, log } = await world.warm();
    expect((await log.history()).map((entry) => entry.version)).toEqual([7, 6, 5]);
    store.intercept({ path: commitPath(6) }, (_, send) => world.deleteCommits(6).then(send));
    expect((await log.history()).map((entry) => entry.version)).toEqual([7]);
  });
});
