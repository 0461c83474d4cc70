import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  behindProxy,
  dataFiles,
  disk,
  duckDb,
  FULL,
  loggedActions,
  minio,
  putsDataFile,
  sorted,
  spark,
  stores,
  type TestTable,
  Writer,
} from '../support/index.ts';
import { COUNTERS, counter, create, deltaRsRows, ourRows, range, sparkName, sum, totals } from './helpers.ts';

const PROCESSES = 8;
const MERGES = 25;

let all: Writer[];
let writers: Writer[];
beforeAll(() => {
  all = range(0, 10).map(() => new Writer());
  writers = all.slice(0, PROCESSES);
});
afterAll(() => Promise.all(all.map((writer) => writer.kill())));

/** Every process runs its own MERGEs one after another, as fast as it can. */
async function race(place: TestTable, source: (writer: number, round: number) => ReturnType<typeof counter>[]) {
  const sent: ReturnType<typeof counter>[] = [];
  const results: Awaited<ReturnType<Writer['add']>>[] = [];
  await Promise.all(
    writers.map(async (writer, at) => {
      for (const round of range(0, MERGES)) {
        sent.push(...source(at, round));
        results.push(await writer.add(place, source(at, round)));
      }
    }),
  );
  expect(results.map(({ version }) => version).sort((a, b) => a - b)).toEqual(range(2, 2 + PROCESSES * MERGES));
  expect(sum(results.map(({ attempts }) => attempts)), 'races were lost').toBeGreaterThan(results.length);
  return { sent, results };
}

async function expectEveryEngineToRead(place: TestTable, expected: object[]) {
  expect(await ourRows(place)).toEqual(expected);
  expect(await deltaRsRows(place)).toEqual(expected);
  expect(sorted(await spark.sql(`SELECT * FROM ${await sparkName(place)}`))).toEqual(expected);
  if (place.store === 'disk') expect(sorted(await duckDb.query(place))).toEqual(expected);
}

describe.each([
  { layout: 'unpartitioned', partitionBy: [], files: 1, usual: [minio] },
  { layout: 'partitioned', partitionBy: ['region'], files: 2, usual: [disk] },
])('8 processes, 25 MERGEs each, $layout', ({ partitionBy, files, usual }) => {
  // Every counter that changes is in one data file. The cold one gives a partitioned table a second partition.
  const start = [...range(0, 300).map((id) => counter(id, 0)), counter(-1, 0, 'cold')];

  describe.concurrent.each(FULL ? stores : usual)('on $name', (store) => {
    test('disjoint keys: no row is redone, and no data file is written twice', async () => {
      const place = store.newTable();
      await create(place, COUNTERS, { partitionBy, rows: start });
      expect(await dataFiles(place)).toHaveLength(files);
      const watched = store === disk ? undefined : await behindProxy(place);

      // One counter is the writer's own throughout. The other is still in the first file, so all race for its vector.
      const { sent, results } = await race(watched ?? place, (writer, round) => [
        counter(writer),
        counter(PROCESSES + writer * MERGES + round, round + 1),
      ]).finally(() => watched?.proxy.close());

      for (const { events, ...result } of results) {
        expect(result).toMatchObject({ rowsUpdated: 2, rowsInserted: 0, rowsRedone: 0, filesAdded: 1 });
        expect(events.filter(({ type }) => type === 'progress')).toHaveLength(1);
      }
      expect(await dataFiles(place)).toHaveLength(files + results.length);
      if (watched) {
        // A request on a connection that MinIO has just dropped gets no status, and is sent again.
        const uploads = watched.proxy.requests.filter(putsDataFile);
        expect(new Set(uploads.map(({ url }) => url)).size).toBe(results.length);
        expect(uploads.filter(({ status }) => status !== undefined)).toHaveLength(results.length);
      }
      await expectEveryEngineToRead(place, totals([...start, ...sent]));
    });

    test('shared keys: every increment counts once, and racing inserts of a key leave one row', async () => {
      const place = store.newTable();
      await create(place, COUNTERS, { partitionBy, rows: start });

      const { sent, results } = await race(place, (writer, round) => [
        counter(0),
        counter(1 + ((writer + round) % 5), writer + 1),
        counter(1_000 + round),
      ]);
      expect(sum(results.map(({ rowsRedone }) => rowsRedone))).toBeGreaterThan(0);
      expect(sum(results.map(({ rowsInserted }) => rowsInserted))).toBe(MERGES);

      // All start from one version, so each finds the key missing. They do not even agree on its partition.
      const before = { ...place, version: 1 + results.length };
      const newRows = writers.map((_, at) => counter(2_000, 1, `region ${at}`));
      const inserts = await Promise.all(writers.map((writer, at) => writer.add(before, [newRows[at]])));
      const winners = newRows.filter((_, at) => inserts[at].rowsInserted === 1);
      expect(winners).toHaveLength(1);

      await expectEveryEngineToRead(place, sorted([...totals([...start, ...sent]), { ...winners[0], n: 8n }]));
    });
  });
});

test('2,000 one-row appends from 10 processes, and one from 100 versions behind, each land once', async () => {
  const place = disk.newTable();
  await create(place, { id: 'long' });
  await Promise.all(
    all.map(async (writer, at) => {
      for (const id of range(at * 200, at * 200 + 200)) await writer.call(place, 'append', [{ id }]);
    }),
  );
  const late = await all[0].call({ ...place, version: 1_900 }, 'append', [{ id: 2_000 }]);
  expect(late).toMatchObject({ version: 2_001, rowsRedone: 0 });

  const expected = sorted(range(0, 2_001).map((id) => ({ id: BigInt(id) })));
  expect(await dataFiles(place)).toHaveLength(2_001);
  expect(await ourRows(place)).toEqual(expected);
  expect(await deltaRsRows(place)).toEqual(expected);
});

describe.concurrent.each(stores)('several processes on $name', (store) => {
  test('create one table, and then overwrite it', async () => {
    const place = store.newTable();
    const made = await Promise.all(
      writers.map((writer) => writer.create(place, { schema: COUNTERS, ifNotExists: true })),
    );
    const [{ id }] = await loggedActions(place, 0, 'metaData');
    for (const description of made) expect(description).toMatchObject({ id, version: 0 });

    const rowsOf = (at: number) => range(0, 3).map((row) => counter(at * 10 + row, at));
    const empty = { ...place, version: 0 };
    const results = await Promise.all(writers.map((writer, at) => writer.call(empty, 'overwrite', rowsOf(at))));
    for (const [at, { version }] of results.entries()) {
      expect(await deltaRsRows({ ...place, version })).toEqual(sorted(rowsOf(at)));
    }
    expect(await ourRows(place)).toEqual(sorted(rowsOf(results.findIndex(({ version }) => version === PROCESSES))));
  });

  test('without ifNotExists, exactly one creates the table', async () => {
    const place = store.newTable();
    const outcomes = await Promise.allSettled(writers.map((writer) => writer.create(place, { schema: COUNTERS })));
    const [{ id }] = await loggedActions(place, 0, 'metaData');
    expect(outcomes.filter(({ status }) => status === 'fulfilled')).toMatchObject([{ value: { id } }]);
    for (const outcome of outcomes) {
      if (outcome.status === 'rejected') expect(outcome.reason.code).toMatch(/^DELTA_(TABLE_EXISTS|PROTOCOL_CHANGED)$/);
    }
  });
});
