import { batchToRows, columnFromValues, parseFooter, readParquetFile, writeParquetFile } from '@deltawright/columnar';
import { type Action, fileBounds } from '@deltawright/core';
import { type Field, parseSchema, struct, valueFromJs } from '@deltawright/schema';
import { describe, expect, test } from 'vitest';
import { ACTION_FIELDS, SIDECAR_FIELD } from '../src/checkpoint-schema.ts';
import { checkpointPath, versionPrefix } from '../src/log-files.ts';
import { add, DAY, denied, filesUpTo, LIST, namesIn, pathsOf, World } from './support.ts';

const UUID = '80a083e8-7026-4e79-81be-64bd76c43a11';

/** A checkpoint file as another engine might write it. */
function parquetOf(rows: any[], fields: readonly Field[] = [...ACTION_FIELDS, SIDECAR_FIELD]): Uint8Array {
  const column = ({ name, type }: Field) =>
    columnFromValues(
      type,
      rows.map((row) => valueFromJs(row[name], type, name)),
    );
  const columns = new Map(fields.map((each) => [each.name, column(each)]));
  return writeParquetFile(fields, [{ length: rows.length, columns }]);
}

async function rowsOf(world: World, version: number): Promise<any[]> {
  const bytes = await world.store.get(checkpointPath(version));
  return [...readParquetFile(bytes, 'checkpoint', ACTION_FIELDS)].flatMap((batch) => batchToRows(batch));
}

async function hintOf(world: World) {
  return JSON.parse(new TextDecoder().decode(await world.store.get('_delta_log/_last_checkpoint')));
}

describe('a checkpoint that we write', () => {
  test.each([
    ['false', { minReaderVersion: 1, minWriterVersion: 2, readerFeatures: null, writerFeatures: null }],
    ['true', { minReaderVersion: 3, minWriterVersion: 7, readerFeatures: ['deletionVectors'] }],
  ])('is one file, whose hint counts its actions (deletion vectors: %s)', async (vectors, protocol) => {
    const world = await World.withTable({ 'delta.enableDeletionVectors': vectors });
    await world.checkpointAt(3);
    const rows = await rowsOf(world, 3);
    const sizeInBytes = (await world.store.get(checkpointPath(3))).length;
    expect(await hintOf(world)).toEqual({ version: 3, size: 5, sizeInBytes, numOfAddFiles: 3 });
    expect(rows).toHaveLength(5);
    expect(rows.find((row) => row.protocol).protocol).toMatchObject(protocol);
  });

  test('holds the whole state once the commits are gone', async () => {
    const world = await World.withTable({ note: 'é🌼' });
    const deletionVector = { storageType: 'u', pathOrInlineDv: 'abc', offset: 1, sizeInBytes: 34, cardinality: 2 };
    const nowMs = world.runtime.now();
    const snapshot = await world.commit([
      add('p=a%253Ab/x.parquet', {
        partitionValues: { p: 'a:b', q: null, ['__proto__']: '' },
        size: 2 ** 40,
        stats: '{"numRecords":3,"minValues":{"id":9007199254740993}}',
        tags: { INSERTION_TIME: '1' },
        deletionVector,
        baseRowId: 0,
        defaultRowCommitVersion: 1,
        clusteringProvider: 'liquid',
      }),
      { remove: { path: 'p=a%253Ab/x.parquet', deletionTimestamp: nowMs, dataChange: true, size: 7 } },
      { remove: { path: 'shared', deletionTimestamp: nowMs, dataChange: true, deletionVector } },
      { remove: { path: 'expired', deletionTimestamp: nowMs - 8 * DAY, dataChange: true } },
      { txn: { appId: 'stream', version: 2n ** 63n - 1n, lastUpdated: nowMs } },
      { domainMetadata: { domain: 'app', configuration: '{}', removed: false } },
    ]);
    await world.other.checkpoint(snapshot);
    await world.deleteCommits(0, 1);
    const { log, base } = await world.warm();
    expect([...base.checkpointActions(0)]).toEqual([...snapshot.checkpointActions(nowMs)]);
    expect([base.files.size, base.tombstones.size]).toEqual([1, 2]);
    expect((await log.commit(await log.latest(), [add('next')])).won).toBe(true);
    expect((await world.read()).files.size).toBe(2);
  });

  test('forgets an expired transaction without reviving an older one, and keeps domains', async () => {
    const world = await World.withTable({ 'delta.setTransactionRetentionDuration': 'interval 1 day' });
    const domainMetadata = { domain: 'app', configuration: '{"a":1}', removed: false };
    await world.commit([{ txn: { appId: 'app', version: 1n } }, { domainMetadata }]);
    await world.commit([{ txn: { appId: 'app', version: 2n, lastUpdated: world.runtime.now() - 2 * DAY } }]);
    await world.checkpointAt(2);
    await world.deleteCommits(0, 1);
    const snapshot = await world.read();
    expect(snapshot.txnVersion('app', 0)).toBeUndefined();
    expect([...snapshot.checkpointActions(0)]).toContainEqual({ domainMetadata });
  });

  test('is streamed out and read back a row group at a time when it is large', async () => {
    const world = await World.withTable();
    const noise = () => Buffer.from(Array.from({ length: 6_000 }, () => world.runtime.random() * 256));
    const adds = Array.from({ length: 2_300 }, (_, i) => add(`f${i}`, { stats: `"${noise().toString('base64')}"` }));
    await world.other.checkpoint(await world.commit(adds));
    const bytes = await world.store.get(checkpointPath(1));
    expect(parseFooter(bytes, 'checkpoint').rowGroups.length).toBeGreaterThan(8);
    expect(await hintOf(world)).toMatchObject({ size: 2_302, sizeInBytes: bytes.length });

    const { store, log } = world.open();
    const files = [...(await log.latest())!.files.values()];
    expect(files.map((file) => file.stats)).toEqual(adds.map((each) => each.add.stats));
    expect(Math.max(...store.requests.map((request) => request.bytes))).toBeLessThan(bytes.length / 4);

    // Another writer replaces the file halfway through a read, with the same rows in another order.
    const rival = await World.withTable();
    await rival.other.checkpoint(await rival.commit(adds.toReversed()));
    const racing = world.open();
    const isMiddle = (request: any) => request.range?.start > bytes.length / 2 && request.range.end < bytes.length;
    racing.store.intercept(isMiddle, async (_, send) => {
      await world.store.put(checkpointPath(1), await rival.store.get(checkpointPath(1)));
      return send();
    });
    expect(pathsOf(await racing.log.latest())).toEqual(files.map((file) => file.path).sort());
  });

  test('of an older version leaves the hint alone', async () => {
    const world = await World.withTable();
    await world.checkpointAt(5);
    await world.other.checkpoint(await world.other.at({ version: 2 }));
    expect(await namesIn(world.store)).toContain('2.checkpoint.parquet');
    expect((await hintOf(world)).version).toBe(5);
  });

  test('is refused, as is a clean-up, for a table with a feature that we lack', async () => {
    const world = await World.withTable();
    await world.checkpointAt(2);
    const protocol = { minReaderVersion: 1, minWriterVersion: 7, writerFeatures: ['futureFeature'] };
    const snapshot = await world.commit([{ protocol }]);
    world.runtime.nowMs += 40 * DAY;
    await expect(world.other.checkpoint(snapshot)).rejects.toMatchObject({ feature: 'futureFeature' });
    await expect(world.other.cleanUp(snapshot)).rejects.toMatchObject({ feature: 'futureFeature' });
  });
});

describe("another engine's checkpoint", () => {
  test('is read from all of its parts', async () => {
    const world = new World();
    const parts = [[add('f1')], world.definition(), [add('f2')]];
    for (const [index, rows] of parts.entries()) {
      await world.store.put(`${versionPrefix(2)}.checkpoint.000000000${index + 1}.0000000003.parquet`, parquetOf(rows));
    }
    await world.putCommit(3, [add('f3')]);
    expect(pathsOf(await world.read())).toEqual(filesUpTo(3));
  });

  test.each(['parquet', `${UUID}.parquet`, `${UUID}.json`])(
    'named checkpoint.%s brings its sidecars',
    async (suffix) => {
      const world = new World();
      await world.store.put('_delta_log/_sidecars/a b.parquet', parquetOf([add('f1')], [ACTION_FIELDS[1]]));
      await world.store.put('_delta_log/_sidecars/c.parquet', parquetOf([add('f2')]));
      const sidecars = ['a%20b.parquet', 's3://lake/t/_delta_log/_sidecars/c.parquet'].map((path) => ({
        sidecar: { path, sizeInBytes: 100 },
      }));
      const rows = [{ checkpointMetadata: { version: 2 } }, ...world.definition(), ...sidecars];
      const json = Buffer.from(rows.map((row) => JSON.stringify(row)).join('\n'));
      await world.store.put(
        `${versionPrefix(2)}.checkpoint.${suffix}`,
        suffix.endsWith('json') ? json : parquetOf(rows),
      );
      expect(pathsOf(await world.read())).toEqual(filesUpTo(2));
      await world.store.delete(['_delta_log/_sidecars/c.parquet']);
      await expect(world.read()).rejects.toThrow('_sidecars/c.parquet');
    },
  );

  test('is damaged if an action lacks a field that replay needs', async () => {
    const world = new World();
    await world.store.put(checkpointPath(1), parquetOf([...world.definition(), { add: { size: 1 } }]));
    await expect(world.read()).rejects.toThrow(/checkpoint\.parquet is damaged.*add\.path/);
  });

  async function readStructStatistics(table: Record<string, string>, stored: string, statistics: object) {
    const world = new World();
    const type = `struct<numRecords: long, tightBounds: boolean, ${stored}>`;
    const [addField] = parseSchema({
      add: `struct<path: string, size: long, stats: string, stats_parsed: ${type}>`,
    }).fields;
    const rows = [
      ...world.definition({}, struct(parseSchema(table).fields)),
      { add: { path: 'struct', size: 1, stats_parsed: statistics } },
      { add: { path: 'both', size: 1, stats: '{"numRecords":9}', stats_parsed: statistics } },
      { add: { path: 'neither', size: 1 } },
    ];
    const fields = [addField, ...ACTION_FIELDS.filter((each) => each.name !== 'add')];
    await world.store.put(checkpointPath(1), parquetOf(rows, fields));
    const snapshot = await world.read();
    expect(['both', 'neither'].map((path) => snapshot.files.get(path)?.stats)).toEqual(['{"numRecords":9}', undefined]);
    return { snapshot, file: snapshot.files.get('struct')! };
  }

  test('has its struct statistics turned into JSON, digit for digit', async () => {
    const bounds = 'struct<id: long, d: decimal(38,6), at: timestamp, s: struct<day: date, t: string>, x: double>';
    const values = {
      id: 9007199254740993n,
      d: `${'9'.repeat(32)}.999999`,
      at: '2024-03-09T08:30:00.123456Z',
      s: { day: '1969-12-31', t: 'a"🌼' },
    };
    const { snapshot, file } = await readStructStatistics(
      {
        id: 'long',
        d: 'decimal(38,6)',
        at: 'timestamp',
        s: 'struct<day: date, t: string>',
        x: 'double',
        l: 'array<int>',
      },
      `minValues: ${bounds}, maxValues: ${bounds}, nullCount: struct<s: struct<t: long>, l: long>`,
      {
        numRecords: 3,
        tightBounds: false,
        minValues: { ...values, x: -1.5 },
        maxValues: { ...values, x: Number.NaN },
        nullCount: { s: { t: 1 }, l: 0 },
      },
    );
    const json = `"id":9007199254740993,"d":${values.d},"at":"2024-03-09T08:30:00.123Z","s":{"day":"1969-12-31","t":"a\\"🌼"}`;
    expect(file.stats).toBe(
      `{"numRecords":3,"tightBounds":false,"minValues":{${json},"x":-1.5},"maxValues":{${json},"x":"NaN"},` +
        '"nullCount":{"s":{"t":1},"l":0}}',
    );
    expect(fileBounds(file, snapshot)(['id'], { kind: 'long' })).toMatchObject({ min: values.id, max: values.id });
  });

  test("keeps the row count of struct statistics whose bounds are not of the table's types", async () => {
    const statistics = { numRecords: 3, minValues: { id: 'a' } };
    const { file } = await readStructStatistics({ id: 'long' }, 'minValues: struct<id: string>', statistics);
    expect(file.stats).toBe('{"numRecords":3}');
  });
});

describe('maintain', () => {
  const checkpointsIn = async (world: World) =>
    (await namesIn(world.store))
      .filter((each) => each.endsWith('.checkpoint.parquet'))
      .map((each) => parseInt(each, 10));

  /** One short-lived process. */
  async function writeOnce(world: World, actions?: Action[]) {
    const { store, log, base } = await world.warm();
    const { snapshot } = await log.commit(base, actions ?? [add(`f${base.version + 1}`)]);
    store.requests.length = 0;
    await log.maintain(snapshot);
    return store.requests;
  }

  test('checkpoints at the interval, with every older file, and makes no request in between', async () => {
    const world = await World.withTable({ 'delta.checkpointInterval': '4' });
    const busy: number[] = [];
    for (let version = 1; version <= 9; version++) if ((await writeOnce(world)).length > 0) busy.push(version);
    expect([busy, await checkpointsIn(world)]).toEqual([
      [4, 8],
      [4, 8],
    ]);
    await world.deleteCommits(0, 8);
    expect(pathsOf(await world.read())).toEqual(filesUpTo(9));
  });

  test('has one writer of a busy table stand in for one that died', async () => {
    const world = await World.withTable({}, 10);
    const writers = [];
    for (let version = 11; version < 20; version++) {
      const { log, base } = await world.warm();
      writers.push({ log, snapshot: (await log.commit(base, [add(`f${version}`)])).snapshot });
    }
    await Promise.all(writers.map(({ log, snapshot }) => log.maintain(snapshot)));
    expect(await checkpointsIn(world)).toEqual([15]);
  });

  test('has the next writer of a quiet table stand in', async () => {
    const world = await World.withTable({ 'delta.checkpointInterval': '100' }, 270);
    for (let i = 0; i < 3; i++) {
      world.runtime.nowMs += 600_000;
      await writeOnce(world);
    }
    expect(await checkpointsIn(world)).toEqual([271]);
  });

  test('does not stand in for a checkpoint that appeared after the handle had passed it', async () => {
    const world = await World.withTable({}, 14);
    const { store, log, base } = await world.warm();
    await world.other.checkpoint(await world.other.at({ version: 10 }));
    await log.maintain((await log.commit(base, [add('f15')])).snapshot);
    expect([await checkpointsIn(world), store.matching(LIST).length]).toEqual([[10], 1]);
  });

  test('never throws', async () => {
    const world = await World.withTable({}, 10);
    const { store, log, base } = await world.warm();
    store.fail({}, { error: denied() });
    await log.maintain(base);
    expect(await checkpointsIn(world)).toEqual([]);
    await log.maintain(base);
    expect(await checkpointsIn(world)).toEqual([10]);
  });

  test('of a frozen process leaves alone the table that has replaced its own', async () => {
    const world = await World.withTable({}, 10);
    const { log, base } = await world.warm();
    await world.drop();
    world.runtime.nowMs += DAY;
    await world.create();
    await log.maintain(base);
    expect(await namesIn(world.store)).toEqual(['0.json']);
  });
});
