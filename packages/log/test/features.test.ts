import { columnOf, columnValues, readParquetFile } from '@deltawright/columnar';
import { type Action, formatSchemaString, type Snapshot } from '@deltawright/core';
import { type Field, field, parseSchema, struct } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import { checkpointPath, commitPath } from '../src/log-files.ts';
import { add, DAY, filesUpTo, HOUR, namesIn, pathsOf, SCHEMA, World } from './support.ts';

const TIMES = { 'delta.enableInCommitTimestamps': 'true' };

function definition(
  features: string[],
  configuration: Record<string, string>,
  schema = SCHEMA,
  partitionColumns: string[] = [],
): Action[] {
  const readerFeatures = features.filter((name) => ['columnMapping', 'timestampNtz', 'v2Checkpoint'].includes(name));
  const format = { provider: 'parquet', options: {} };
  return [
    { protocol: { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures: features } },
    { metaData: { id: 'table', format, schemaString: formatSchemaString(schema), partitionColumns, configuration } },
  ];
}

async function worldWith(...table: Parameters<typeof definition>): Promise<World> {
  const world = new World();
  await world.commit(definition(...table));
  return world;
}

async function firstLine(world: World, version: number) {
  return JSON.parse(
    Buffer.from(await world.store.get(commitPath(version)))
      .toString()
      .split('\n')[0],
  );
}

describe('row ids', () => {
  const rows = (path: string, numRecords: number) => add(path, { stats: JSON.stringify({ numRecords }) });
  const idsOf = ({ files }: Snapshot) =>
    [...files.values()].map((file) => [file.path, file.baseRowId, file.defaultRowCommitVersion]).sort();

  it('are given anew on each attempt, and survive a checkpoint', async () => {
    const world = await worldWith(['rowTracking', 'domainMetadata'], {});
    const { log, base } = await world.warm();
    await world.commit([rows('theirs', 10)]);
    const ours = [rows('ours', 5)];
    const lost = await log.commit(base, ours);
    expect(lost.won).toBe(false);
    const { snapshot } = await log.commit(lost.snapshot, ours);
    expect(idsOf(snapshot)).toEqual([
      ['ours', 10, 2],
      ['theirs', 0, 1],
    ]);
    await log.checkpoint(snapshot);
    await world.deleteCommits(0, 1);
    const next = await world.open().log.commit(await world.read(), [rows('next', 1)]);
    expect(idsOf(next.snapshot)).toEqual([['next', 15, 3], ...idsOf(snapshot)]);
  });
});

describe('in-commit timestamps', () => {
  it('come first and rise, though the clock goes back and the last commit is not in memory', async () => {
    const world = await worldWith(['inCommitTimestamp'], TIMES);
    const startMs = world.runtime.nowMs;
    await world.checkpointAt(1);
    world.runtime.nowMs -= HOUR;
    const { log, store, base } = await world.warm();
    const { snapshot } = await log.commit(base, [add('cold'), { commitInfo: { operation: 'WRITE' } }]);
    expect(store.requests.filter(({ method }) => method === 'get')).toHaveLength(1);
    await log.commit(snapshot, [add('warm')]);
    expect(store.requests.filter(({ method }) => method === 'get')).toHaveLength(1);
    const lines = await Promise.all([0, 1, 2, 3].map((version) => firstLine(world, version)));
    expect(lines.map((line) => line.commitInfo.inCommitTimestamp - startMs)).toEqual([0, 1, 2, 3]);
  });

  it('start after the time of the last file, and record where', async () => {
    const world = await World.withTable({}, 2);
    const lastFileMs = (await world.other.history({ limit: 1 }))[0].timestamp.getTime();
    world.runtime.nowMs -= HOUR;
    const { metadata } = await world.commit(definition(['inCommitTimestamp'], TIMES));
    expect((await firstLine(world, 3)).commitInfo.inCommitTimestamp).toBe(lastFileMs + 1);
    expect(metadata.configuration).toMatchObject({
      'delta.inCommitTimestampEnablementVersion': '3',
      'delta.inCommitTimestampEnablementTimestamp': String(lastFileMs + 1),
    });
  });

  it('stop a write, naming the file, if the last commit has none', async () => {
    const world = await worldWith(['inCommitTimestamp'], TIMES);
    await world.putCommit(1, [add('f1')]);
    await expect(world.commit([add('f2')])).rejects.toThrow(commitPath(1));
    expect((await world.read()).version).toBe(1);
  });
});

describe('a range of commits', () => {
  it('has the times of history, and tells a clean-up from a gap', async () => {
    const world = await World.withTable({}, 5);
    const history = await world.other.history();
    const { log } = world.open();
    const times = (await log.range(2, 4)).map(({ version, timeMs }) => [version, timeMs]);
    expect(times).toEqual([2, 3, 4].map((version) => [version, history[5 - version].timestamp.getTime()]));
    await world.deleteCommits(3);
    for (const first of [2, 3]) await expect(log.range(first, 4)).rejects.toThrow(commitPath(3));
    await world.deleteCommits(0, 2);
    await expect(log.range(2, 5)).rejects.toMatchObject({
      code: 'DELTA_VERSION_NOT_FOUND',
      message: expect.stringContaining('from 4'),
    });
  });

  it('starts before the oldest commit only if none was cleaned away', async () => {
    const world = await World.withTable();
    const startMs = world.runtime.nowMs;
    const latest = await world.checkpointAt(2, HOUR);
    const versionBy = (ms: number) => world.other.versionBy(startMs + ms, latest);
    expect(await Promise.all([-DAY, 0, HOUR, DAY].map(versionBy))).toEqual([-1, 0, 1, 2]);
    await world.deleteCommits(0, 1);
    expect(await versionBy(2 * HOUR - 1)).toBe(1);
    await expect(versionBy(HOUR)).rejects.toMatchObject({ code: 'DELTA_VERSION_NOT_FOUND' });
  });
});

it('replays the commits themselves, whatever a compacted file says', async () => {
  const world = await World.withTable({}, 3);
  await world.putText(`${'1'.padStart(20, '0')}.${'3'.padStart(20, '0')}.compacted.json`, JSON.stringify(add('other')));
  expect(pathsOf(await world.read())).toEqual(filesUpTo(3));
});

describe('checkpoint protection', () => {
  const protect = (version: string) =>
    worldWith(['checkpointProtection'], { 'delta.requireCheckpointProtectionBeforeVersion': version });

  it('keeps all history before the boundary until all of it can go, commits first', async () => {
    const world = await protect('4');
    await world.moveOnTo(2);
    expect(await namesIn(world.store)).toContain('0.json');
    await world.checkpointAt(4);
    world.runtime.nowMs += 31 * DAY;
    const { log, store, base } = await world.warm();
    const deleted: string[] = [];
    const remove = store.delete.bind(store);
    store.delete = (paths, options) => {
      deleted.push(...paths);
      return remove(paths, options);
    };
    await log.cleanUp(base);
    expect(deleted).toEqual([...[0, 1, 2, 3].map(commitPath), checkpointPath(2)]);
  });

  it('keeps everything if the boundary cannot be read', async () => {
    const world = await protect('soon');
    await world.moveOnTo(2);
    expect(await namesIn(world.store)).toContain('0.json');
  });
});

describe('statistics as a struct', () => {
  const plain = parseSchema({
    n: 'long',
    d: 'decimal(38,2)',
    at: 'timestamp',
    s: 'struct<text: string, list: array<long>>',
    day: 'date',
    unindexed: 'long',
  }).fields;
  let lastId = 0;
  const mapped = ({ name, type }: Field): Field => ({
    ...field(name, type.kind === 'struct' ? struct(type.fields.map(mapped)) : type),
    metadata: { 'delta.columnMapping.id': ++lastId, 'delta.columnMapping.physicalName': `_${name}` },
  });
  const bounds =
    '{"_n":9007199254740993,"_d":123456789012345678901234.50,"_at":"2024-03-09T01:02:03.004Z","_s":{"_text":""}}';
  const stats = `{"numRecords":3,"tightBounds":false,"minValues":${bounds},"maxValues":${bounds},"nullCount":{"_n":0,"_s":{"_list":1}}}`;

  async function checkpointed(settings: Record<string, string>) {
    const configuration = { 'delta.columnMapping.mode': 'name', ...settings };
    const world = await worldWith(['columnMapping', 'v2Checkpoint'], configuration, struct(plain.map(mapped)), ['day']);
    const files = [
      add('f', { stats, partitionValues: { _day: '1970-01-03' } }),
      add('g', { stats: '{"minValues":{"_n":1.5}' }),
    ];
    await world.other.checkpoint(await world.commit(files));
    await world.deleteCommits(0, 1);
    const wanted = parseSchema({
      add: 'struct<stats: string, stats_parsed: struct<minValues: struct<_n: long>>, partitionValues_parsed: struct<_day: date>>',
    }).fields;
    const [batch] = readParquetFile(await world.store.get(checkpointPath(1)), 'checkpoint', wanted);
    return {
      stored: columnValues(columnOf(batch, 'add')).filter(Boolean),
      read: (await world.read()).files.get('f')!.stats,
    };
  }

  it('are written under physical names when the table asks, and read back exactly without the JSON', async () => {
    const { stored, read } = await checkpointed({
      'delta.checkpoint.writeStatsAsStruct': 'true',
      'delta.checkpoint.writeStatsAsJson': 'false',
    });
    expect(stored).toEqual([
      [null, [[2n ** 53n + 1n]], [2]],
      [null, null, [null]],
    ]);
    expect(read).toBe(stats);
  });

  it('go beside the JSON by default', async () => {
    const { stored } = await checkpointed({ 'delta.checkpoint.writeStatsAsStruct': 'true' });
    expect(stored[0]).toEqual([stats, [[2n ** 53n + 1n]], [2]]);
  });

  it('are left out unless asked for, and the JSON then stays', async () => {
    const { stored } = await checkpointed({ 'delta.checkpoint.writeStatsAsJson': 'false' });
    expect(stored[0]).toEqual([stats, null, null]);
  });
});
