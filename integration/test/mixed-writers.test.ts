import { setTimeout as sleep } from 'node:timers/promises';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import {
  behindProxy,
  deltaRs,
  disk,
  FULL,
  loggedActions,
  minio,
  putsCommit,
  spark,
  stores,
  type TestTable,
  Writer,
} from '../support/index.ts';
import { COUNTERS, counter, create, deltaRsRows, open, ourRows, range, sparkRows, sum, totals } from './helpers.ts';

type Counter = ReturnType<typeof counter>;

/** Each counter starts at its id, so that a row that is taken for another shows. */
const START = range(0, 20).map((id) => counter(id, id));
const without = (...ids: number[]) => START.filter(({ id }) => !ids.includes(Number(id)));

let writers: Writer[];
beforeAll(() => {
  writers = range(0, 3).map(() => new Writer());
});
afterAll(() => Promise.all(writers.map((writer) => writer.kill())));

async function twoFiles(place: TestTable, options?: object) {
  const table = await create(place, COUNTERS, { rows: START.slice(0, 10), ...options });
  await table.append(START.slice(10));
  return table;
}

/** The table as it is now. A write that starts from it later loses to all that is committed meanwhile. */
async function now(place: TestTable) {
  return { ...place, version: (await (await open(place)).describe()).version };
}

interface Peer {
  add(place: TestTable, rows: Counter[]): Promise<unknown>;
  append(place: TestTable, rows: Counter[]): Promise<unknown>;
  readonly conflict: RegExp;
}

const deltaRsPeer: Peer = {
  add: (place, rows) =>
    deltaRs.merge(place, rows, {
      on: 't.id = s.id',
      clauses: [
        ['when_matched_update', { updates: { n: 't.n + s.n' } }],
        ['when_not_matched_insert_all', {}],
      ],
    }),
  append: (place, rows) => deltaRs.write(place, rows),
  conflict: /CommitFailedError/,
};

const values = (rows: Counter[]) => `VALUES ${rows.map(({ id, region, n }) => `(${id}L, '${region}', ${n}L)`)}`;
const sparkPeer: Peer = {
  add: (place, rows) =>
    spark.sql(`MERGE INTO ${spark.name(place)} t USING (SELECT * FROM ${values(rows)} AS v (id, region, n)) s ON t.id = s.id
      WHEN MATCHED THEN UPDATE SET n = t.n + s.n WHEN NOT MATCHED THEN INSERT *`),
  append: (place, rows) => spark.sql(`INSERT INTO ${spark.name(place)} ${values(rows)}`),
  conflict: /DELTA_CONCURRENT_/,
};

/**
 * Our processes MERGE while the peer MERGEs and appends, until each has made `writes` commits. The peer needs a retry loop,
 * and may win only in a lull, so the others start no new write while it tries again.
 */
async function raceFreely(place: TestTable, peer: Peer, { writes, pauseMs }: { writes: number; pauseMs: number }) {
  await twoFiles(place, { properties: { 'delta.checkpointInterval': 5 } });
  const sent = [...START];
  const lostTo = new Set<number>();
  const ourVersions = new Set<number>();
  const peerLoops = [
    { write: peer.add, rowsOf: (round: number) => [counter(0), counter(1 + (round % 19), 100), counter(500 + round)] },
    { write: peer.append, rowsOf: (round: number) => [counter(9_000 + round)] },
  ].map((loop) => ({ ...loop, commits: 0, conflicts: 0, isRetrying: false }));
  const ourLoops = writers.map((writer) => ({ writer, commits: 0 }));
  let hasFailed = false;
  const isOver = () => hasFailed || [...peerLoops, ...ourLoops].every(({ commits }) => commits >= writes);

  const pause = async () => {
    do await sleep(pauseMs);
    while (!isOver() && peerLoops.some(({ isRetrying }) => isRetrying));
  };

  const theirs = peerLoops.map(async (loop) => {
    while (!isOver() && loop.commits < 3 * writes) {
      const rows = loop.rowsOf(loop.commits);
      try {
        await loop.write(place, rows);
        sent.push(...rows);
        loop.commits++;
        loop.isRetrying = false;
        await pause();
      } catch (error: any) {
        if (!peer.conflict.test(error.message)) throw error;
        loop.conflicts++;
        loop.isRetrying = true;
      }
    }
  });
  const ours = ourLoops.map(async (loop, at) => {
    for (; !isOver(); loop.commits++) {
      // The last key is the one that the peer is about to insert.
      const rows = [counter(0), counter(1 + ((at + loop.commits) % 19)), counter(500 + peerLoops[0].commits)];
      const { version, events } = await loop.writer.add(place, rows);
      sent.push(...rows);
      ourVersions.add(version);
      for (const event of events) if (event.type === 'lost-race') lostTo.add(event.version);
      await pause();
    }
  });
  await Promise.all([...theirs, ...ours]).catch((error) => {
    hasFailed = true;
    throw error;
  });

  const seen = {
    ourCommits: ourVersions.size,
    peerCommits: sum(peerLoops.map(({ commits }) => commits)),
    lostToPeer: [...lostTo].filter((version) => !ourVersions.has(version)).length,
    peerConflicts: sum(peerLoops.map(({ conflicts }) => conflicts)),
  };
  expect(seen.peerConflicts + seen.lostToPeer, 'the engines met').toBeGreaterThan(0);
  expect((await now(place)).version).toBe(2 + seen.ourCommits + seen.peerCommits);
  return { expected: totals(sent), report: JSON.stringify(seen) };
}

describe.concurrent.each(stores)('beside delta-rs on $name', (store) => {
  async function expectRows(place: TestTable, rows: Counter[]) {
    expect(await ourRows(place)).toEqual(totals(rows));
    expect(await deltaRsRows(place)).toEqual(totals(rows));
  }

  test('racing freely, every increment counts once', async ({ annotate }) => {
    const place = store.newTable();
    const { expected, report } = await raceFreely(place, deltaRsPeer, { writes: 6, pauseMs: 50 });
    await expectRows(place, expected);
    await annotate(report);
  });

  // What follows does not depend on the store.
  if (!FULL && store !== disk) return;

  test('our rows are relocated after delta-rs rewrites their file, and only one that it changed is redone', async () => {
    const place = store.newTable();
    await (await twoFiles(place)).delete({ where: { id: 4n } });
    const before = await now(place);
    await deltaRsPeer.add(place, [counter(3, 100), counter(50, 100)]);

    const moved = await writers[0].add(before, [counter(1), counter(2)]);
    expect(moved).toMatchObject({ attempts: 2, rowsRedone: 0, rowsUpdated: 2 });
    expect(moved.events).toContainEqual(expect.objectContaining({ type: 'rebased', rowsRelocated: 2 }));
    const changed = await writers[0].add(before, [counter(3), counter(5), counter(50)]);
    expect(changed).toMatchObject({ rowsRedone: 2, rowsUpdated: 3, rowsInserted: 0 });
    await expectRows(place, [...without(4), counter(3, 101), counter(50, 101), ...[1, 2, 5].map((id) => counter(id))]);
  });

  test("our rows are relocated after delta-rs's Z-order, and our OPTIMIZE gives way to it", async () => {
    const place = store.newTable();
    await twoFiles(place);
    const before = await now(place);
    await deltaRs.optimize(place, { zOrderBy: ['n', 'id'] });
    const rows = [counter(1), counter(15)];
    expect(await writers[0].add(before, rows)).toMatchObject({ attempts: 2, rowsRedone: 0 });
    expect(await writers[0].call(before, 'optimize')).toMatchObject({ filesAdded: 0 });
    await expectRows(place, [...START, ...rows]);
  });

  test('when delta-rs loses to our vector, it fails and undoes nothing', async () => {
    const place = store.newTable();
    const table = await twoFiles(place);
    const before = await now(place);
    await table.delete({ where: { id: 4n } });
    await writers[0].add(place, [counter(1)]);

    await expect(deltaRsPeer.add(before, [counter(1)])).rejects.toThrow(deltaRsPeer.conflict);
    await expect(deltaRs.delete(before, { where: 'id = 5' })).rejects.toThrow(deltaRsPeer.conflict);
    await expect(deltaRs.optimize(before)).rejects.toThrow(deltaRsPeer.conflict);
    await deltaRsPeer.append(place, [counter(60)]);
    await deltaRsPeer.add(place, [counter(1)]);
    await expectRows(place, [...without(4), counter(1, 2), counter(60)]);
  });

  test("delta-rs's checkpoint and VACUUM keep our vectors and idempotency keys", async () => {
    const place = store.newTable();
    await twoFiles(place);
    await writers[0].add(place, [counter(1)], { idempotencyKey: 'once' });
    await deltaRs.method(place, 'create_checkpoint');
    await sleep(1_000);
    const now = { retention_hours: 0, enforce_retention_duration: false, dry_run: false, full: true };
    expect(await deltaRs.method(place, 'vacuum', now)).toEqual([]);
    expect(await writers[1].add(place, [counter(1)], { idempotencyKey: 'once' })).toMatchObject({
      skipped: 'duplicate',
    });
    await expectRows(place, [...START, counter(1)]);
  });
});

describe.concurrent('beside Spark on minio', () => {
  async function expectRows(place: TestTable, rows: Counter[]) {
    expect(await ourRows(place)).toEqual(totals(rows));
    expect(await sparkRows(place)).toEqual(totals(rows));
  }

  /** Holds Spark's first put of a commit while `ours` takes that version. */
  async function overtakeSpark(place: TestTable, statement: string, ours: () => Promise<unknown>) {
    let overtaking: Promise<unknown> | undefined;
    const { proxy } = await behindProxy(place, {
      async intercept(request) {
        if (!putsCommit(request)) return undefined;
        overtaking ??= ours();
        await overtaking;
      },
    });
    // Hadoop keeps one client a bucket, which would go round the proxy.
    const conf = { 'fs.s3a.endpoint': proxy.endpoint, 'fs.s3a.impl.disable.cache': 'true' };
    const [outcome] = await Promise.allSettled([spark.sql(statement, conf)]);
    await Promise.all([proxy.close(), overtaking]);
    expect(proxy.requests.find(putsCommit)).toMatchObject({ headers: { 'if-none-match': '*' }, status: 412 });
    return outcome.status === 'fulfilled' ? 'committed' : outcome.reason.message;
  }

  test('racing freely, every increment counts once', async ({ annotate }) => {
    const place = minio.newTable();
    const { expected, report } = await raceFreely(place, sparkPeer, { writes: 2, pauseMs: 2_000 });
    await expectRows(place, expected);
    await annotate(report);
  });

  test("we rebase over Spark's vectors, redo what it changed, and follow its OPTIMIZE", async () => {
    const place = minio.newTable();
    await twoFiles(place);
    const before = await now(place);
    await sparkPeer.add(place, [counter(3, 100), counter(50, 100)]);
    const adds = await loggedActions(place, before.version + 1, 'add');
    expect(adds).toContainEqual(
      expect.objectContaining({ deletionVector: expect.objectContaining({ cardinality: 1 }) }),
    );

    const rebased = await writers[0].add(before, [counter(1), counter(2)]);
    expect(rebased).toMatchObject({ attempts: 2, rowsRedone: 0 });
    expect(rebased.events).toContainEqual(expect.objectContaining({ type: 'rebased', rowsRelocated: 0 }));
    const redone = await writers[0].add(before, [counter(3), counter(5), counter(50)]);
    expect(redone).toMatchObject({ rowsRedone: 2, rowsUpdated: 3, rowsInserted: 0 });

    const uncompacted = await now(place);
    // Spark cannot turn OPTIMIZE's own result into Arrow.
    await spark.sql([`OPTIMIZE ${spark.name(place)}`, 'SELECT 1']);
    const relocated = await writers[0].add(uncompacted, [counter(1), counter(15)]);
    expect(relocated).toMatchObject({ attempts: 2, rowsRedone: 0 });
    expect(relocated.events).toContainEqual(expect.objectContaining({ type: 'rebased', rowsRelocated: 2 }));
    const ours = [1, 2, 3, 5, 50, 1, 15].map((id) => counter(id));
    await expectRows(place, [...START, counter(3, 100), counter(50, 100), ...ours]);
  });

  test("our OPTIMIZE carries over Spark's deletes", async () => {
    const place = minio.newTable();
    await twoFiles(place);
    const before = await now(place);
    await spark.sql(`DELETE FROM ${spark.name(place)} WHERE id IN (2, 17)`);
    const { version } = await writers[0].call(before, 'optimize', { zOrderBy: ['n', 'id'] });
    expect(await loggedActions(place, version, 'add')).toMatchObject([{ deletionVector: { cardinality: 2 } }]);
    await expectRows(place, without(2, 17));
  });

  test('when Spark loses to us, it appends, or fails and undoes nothing', async () => {
    const place = minio.newTable();
    await twoFiles(place);
    const name = spark.name(place);
    const add = () => writers[0].add(place, [counter(1)]);
    const remove = () => writers[0].call(place, 'delete', { where: { id: 14n } });

    expect(await overtakeSpark(place, `INSERT INTO ${name} ${values([counter(60)])}`, add)).toBe('committed');
    expect(await overtakeSpark(place, `UPDATE ${name} SET n = n + 1 WHERE id = 1`, add)).toMatch(sparkPeer.conflict);
    expect(await overtakeSpark(place, `OPTIMIZE ${name}`, remove)).toMatch(sparkPeer.conflict);
    await expectRows(place, [...without(14), counter(1, 2), counter(60)]);
  });
});
