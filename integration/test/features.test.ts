import { utimes } from 'node:fs/promises';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { spark, type TestTable } from '../support/index.ts';
import { FULL } from '../support/settings.ts';
import { FEATURES, type FeatureName, LATER_IDS } from './features/catalog.ts';
import { SharedTable } from './features/shared-table.ts';
import { fromLastCheckpoint, pinned, versionOf } from './features/support.ts';
import { open, range, sql } from './helpers.ts';

/** Spark is slow, so features share tables. */
const COMBINED: Record<string, FeatureName[]> = {
  'a clustered table, as Databricks makes them': [
    'deletion vectors',
    'column mapping by name',
    'change feed',
    'row tracking',
    'in-commit timestamps',
    'domain metadata',
    'clustering',
    'v2 checkpoints',
    'struct statistics',
    'type widening',
    'shredded variant',
    'vacuumProtocolCheck',
  ],
  'a table with rules for its rows': [
    'deletion vectors',
    'column mapping by id',
    'change feed',
    'row tracking',
    'CHECK constraints',
    'CHAR and VARCHAR',
    'generated columns',
    'defaults',
    'identity',
    'multi-part checkpoints',
  ],
  'a table without deletion vectors': [
    'partitions',
    'change feed',
    'row tracking',
    'variant',
    'invariants',
    'compacted logs',
    'checkpointProtection',
  ],
};

const names = Object.keys(FEATURES) as FeatureName[];
const alone = names.map((name) => [`${name} alone`, [...new Set<FeatureName>(['deletion vectors', name])]] as const);
const tables = [...Object.entries(COMBINED), ...(FULL ? alone : [])];

test('the combined tables leave out no feature', () => {
  expect(new Set(Object.values(COMBINED).flat())).toEqual(new Set(names));
});

const CREATORS = ['spark', 'deltawright'] as const;

describe.concurrent.each(tables)('%s', (title, featureNames) => {
  // Both engines write to every table. Outside a full run, they take turns to create it.
  const creators = FULL ? CREATORS : [CREATORS[Object.keys(COMBINED).indexOf(title) % 2]];
  const features = featureNames.map((name) => FEATURES[name]);

  test.each(creators)('created by %s, is written by both engines', async (creator) => {
    const shared = new SharedTable(features);
    const { place, model } = shared;
    const first = range(0, LATER_IDS);
    if (creator === 'spark') {
      await shared.createInSpark();
      await shared.insertInSpark(first, 1);
    } else {
      await shared.createHere();
      await (await open(place)).append(shared.rows(first, 1));
    }
    model.add(await versionOf(place), first, 1);
    for (const { prepare } of features) await prepare?.[creator](place);
    const prepared = await versionOf(place);
    await shared.expectSparkRows();

    for (const { refuses } of features) {
      if (!refuses) continue;
      const append = (await open(place)).append([{ ...shared.rows([99], 1)[0], ...refuses.row }]);
      await expect(append).rejects.toMatchObject({ name: 'InvalidValueError' });
      if (creator !== 'spark') await expect(shared.insertInSpark([99], 1, refuses.sql)).rejects.toThrow(refuses.error);
    }
    expect(await versionOf(place)).toBe(prepared);

    await raceEveryOperation(shared);
    await shared.expectOurRows();
    const checkpointed = await fromLastCheckpoint(place);
    await shared.expectSparkRows(checkpointed);
    for (const { afterOurWrites } of features) await afterOurWrites?.(checkpointed);

    await loseToSpark(shared);
    await shared.expectOurRows(await fromLastCheckpoint(place));
    for (const { afterSparkWrites } of features) await afterSparkWrites?.(place);
    await shared.expectChanges(prepared + 1);

    const table = await open(place);
    expect((await table.vacuum({ retentionHours: 0, force: true })).filesDeleted).toBeGreaterThan(0);
    await expireLog(place);
    expect((await table.cleanUpLog()).filesDeleted).toBeGreaterThan(0);
    await shared.expectOurRows();
    await shared.expectSparkRows();
    const listed = (await table.describe()).features.map((name) => name.replace(/-preview$/, ''));
    expect(listed).toEqual(expect.arrayContaining(features.flatMap((feature) => feature.listed ?? [])));
  });
});

async function expireLog(place: TestTable): Promise<void> {
  const longAgo = new Date('2020-01-01');
  for (const { path } of await place.list()) await utimes(join(place.url, path), longAgo, longAgo);
}

async function lost<Result extends { attempts: number }>(write: Promise<Result>): Promise<Result> {
  const result = await write;
  expect(result.attempts, 'attempts of a write that must lose a race').toBeGreaterThan(1);
  return result;
}

const addTen = (id: number[]) => ({ where: { id }, set: { n: sql`n + 10` } });

async function raceEveryOperation(shared: SharedTable): Promise<void> {
  const { model, place } = shared;
  const [rival, loser] = [await open(place), await pinned(place)];

  model.add((await rival.append(shared.rows([20, 21, 22], 1))).version, [20, 21, 22], 1);
  model.add((await rival.update(addTen([1, 2]))).version, [1, 2], 10);
  model.add((await lost(loser.append(shared.rows([23, 24], 1)))).version, [23, 24], 1);

  const merge = loser
    .merge(shared.rows([2, 3, 4, 25], 3), { on: 't.id = s.id' })
    .whenMatchedDelete({ where: 's.id = 4' })
    .whenMatchedUpdate({ set: { n: sql`t.n + s.n` } })
    .whenNotMatchedInsertAll();
  const merged = await lost(merge.execute());
  model.add(merged.version, [2, 3, 25], 3);
  model.delete(merged.version, [4]);

  // These find some of their rows changed, and the others moved.
  expect(await rival.optimize()).toMatchObject({ committed: true });
  model.add((await lost(loser.update(addTen([3, 5, 6])))).version, [3, 5, 6], 10);
  model.delete((await lost(loser.delete({ where: { id: [6, 7] } }))).version, [6, 7]);

  for (const ids of [
    [26, 27],
    [28, 29],
  ])
    model.add((await rival.append(shared.rows(ids, 1))).version, ids, 1);
  const compactor = await pinned(place);
  model.delete((await rival.delete({ where: { id: [8, 26] } })).version, [8, 26]);
  await lost(compactor.optimize());

  const upserted = await rival.upsert(shared.rows([21, 30], 2), { on: ['id'] });
  model.add(upserted.version, [21], 1);
  model.add(upserted.version, [30], 2);
  const overwritten = await lost(loser.overwrite(shared.rows([40], 1), { where: { id: [13, 40] } }));
  model.delete(overwritten.version, [13]);
  model.add(overwritten.version, [40], 1);
  const { version } = await loser.transaction(async (transaction) => {
    await transaction.update(addTen([14]));
    await transaction.delete({ where: { id: 9 } });
    await transaction.append(shared.rows([41], 1));
  });
  model.add(version, [14], 10);
  model.delete(version, [9]);
  model.add(version, [41], 1);
  await rival.checkpoint();
}

async function loseToSpark(shared: SharedTable): Promise<void> {
  const { model, name, conf, place } = shared;
  const loser = await pinned(place);
  const { columns, query } = shared.sparkRows([5, 10, 11, 23, 31, 32], 5);
  await spark.sql(
    `MERGE INTO ${name} t USING (${query}) s ON t.id = s.id
      WHEN MATCHED AND s.id = 11 THEN DELETE
      WHEN MATCHED THEN UPDATE SET n = t.n + s.n
      WHEN NOT MATCHED THEN INSERT (${columns}) VALUES (${columns.map((column) => `s.${column}`)})`,
    conf,
  );
  const version = await versionOf(place);
  model.add(version, [5, 10, 23, 31, 32], 5);
  model.delete(version, [11]);
  await spark.sql([`OPTIMIZE ${name}`, `DELETE FROM ${name} WHERE id = 15`], conf);
  model.delete(await versionOf(place), [15]);
  await spark.checkpoint(place, conf);

  model.add((await lost(loser.update(addTen([10, 11, 12, 15, 24, 31])))).version, [10, 12, 24, 31], 10);
  model.add((await lost(loser.append(shared.rows([33], 1)))).version, [33], 1);
}
