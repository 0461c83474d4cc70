import { describe, expect, test } from 'vitest';
import { disk, type Row, sorted, spark, type TestTable } from '../support/index.ts';
import { FULL } from '../support/settings.ts';
import { fromLastCheckpoint, pinned } from './features/support.ts';
import { create, open, ourRows, sparkRows, sql } from './helpers.ts';

async function expectBothRead(place: TestTable, rows: readonly Row[]) {
  expect(await ourRows(place)).toEqual(sorted(rows));
  expect(await sparkRows(place)).toEqual(sorted(rows));
}

describe.concurrent.each(['spark', 'deltawright'])('a table with no features, created by %s', (creator) => {
  const schema = { id: 'int', p: 'string', n: 'int', home: 'struct<city:varchar(4),zip:char(3),old:int>' };
  const row = (id: number) => ({ id, p: id % 2 ? 'odd' : 'even', n: 1, home: { city: 'Oslo', zip: '1  ', old: id } });

  async function newTable() {
    const place = disk.newTable();
    const rows = [1, 2, 3, 4, 5, 6].map(row);
    const name = spark.name(place);
    if (creator === 'spark') {
      await spark.sql([
        `CREATE TABLE ${name} (${Object.entries(schema).map((column) => column.join(' '))}) USING delta PARTITIONED BY (p)`,
        `INSERT INTO ${name} SELECT id, if(id % 2 = 1, 'odd', 'even'), 1, named_struct('city', 'Oslo', 'zip', '1', 'old', id)
          FROM range(1, 7, 1, 1)`,
      ]);
    } else {
      await create(place, schema, { rows, partitionBy: ['p'], properties: { 'delta.enableDeletionVectors': false } });
    }
    return { place, name, table: await open(place) };
  }

  test('takes every change of definition, and Spark follows', async () => {
    const { place, name, table } = await newTable();
    const loser = await pinned(place);
    await table.append([{ ...row(7), note: 'appended' }], { mergeSchema: true });
    await loser.upsert([{ ...row(1), price: '1.50' }], { on: ['id'], mergeSchema: { price: 'decimal(4,2)' } });
    await loser
      .merge([{ id: 2, seen: '2024-03-09T08:30:00.000001' }], { on: ['id'], mergeSchema: { seen: 'timestamp_ntz' } })
      .whenMatchedUpdateAll()
      .execute();
    await loser.enableFeature('deletionVectors');
    expect(await table.delete({ where: 'id = 3' })).toMatchObject({ rowsDeleted: 1, filesRemoved: 0 });

    await loser.setProperties({
      'delta.columnMapping.mode': 'name',
      'delta.checkpointInterval': 100,
      owner: 'é',
      x: 1,
    });
    await table.unsetProperties(['x']);
    await table.renameColumn('p', 'the parity');
    await table.renameColumn('home.city', 'town');
    await table.dropColumn('home.old');
    // The old values must not come back with the name.
    await table.dropColumn('note');
    await table.addColumns({ note: 'string', 'home.floor': 'varchar(2)' });
    await table.enableFeature('typeWidening');
    await table.widenColumn('n', 'long');
    await table.addConstraint('gone', 'n < 5');
    await table.dropConstraint('gone');
    await table.addConstraint('positive', 'n > 0');
    for (const feature of ['rowTracking', 'inCommitTimestamp', 'v2Checkpoint']) await table.enableFeature(feature);
    const { version: feedStart } = await table.enableFeature('changeDataFeed');
    const rowIds = (where: TestTable) => spark.sql(`SELECT id, _metadata.row_id FROM ${spark.name(where)} ORDER BY id`);
    const idsBefore = await rowIds(place);
    expect(new Set(idsBefore.map(({ row_id }) => row_id)).size).toBe(6);

    await loser.update({ where: 'id = 4', set: { n: sql`n + 10` } });
    await table.update({ where: 'id = 5', set: { n: 2n ** 40n, note: 'new', 'home.floor': '3a' } });
    await table.checkpoint();
    const changed = (id: number, values: Row = {}) => ({
      id,
      'the parity': row(id).p,
      n: 1n,
      home: { town: 'Oslo', zip: '1  ', floor: null },
      price: null,
      seen: null,
      note: null,
      ...values,
    });
    const expected = [
      changed(1, { price: '1.50' }),
      changed(2, { seen: '2024-03-09T08:30:00.000001' }),
      changed(4, { n: 11n }),
      changed(5, { n: 2n ** 40n, note: 'new', home: { town: 'Oslo', zip: '1  ', floor: '3a' } }),
      changed(6),
      changed(7),
    ];
    await expectBothRead(await fromLastCheckpoint(place), expected);

    await expect(spark.sql(`UPDATE ${name} SET n = 0 WHERE id = 6`)).rejects.toThrow(/CHECK constraint positive/);
    await expect(spark.sql(`UPDATE ${name} SET home.floor = 'abc' WHERE id = 6`)).rejects.toThrow(/EXCEED/);
    const late = await pinned(place);
    await spark.sql([`UPDATE ${name} SET n = 7 WHERE id = 6`, `ALTER TABLE ${name} ADD COLUMN extra int FIRST`]);
    await late.update({ where: 'id = 6', set: { n: sql`n + 10` } });
    expected[4] = changed(6, { n: 17n });
    expect(await ourRows(place)).toEqual(sorted(expected.map((each) => ({ extra: null, ...each }))));
    expect(await rowIds(place)).toEqual(idsBefore);
    const feed = await spark.sql(`SELECT id, n FROM table_changes('${name}', ${feedStart})
      WHERE _change_type = 'update_postimage' ORDER BY _commit_timestamp`);
    expect(feed).toEqual([
      { id: 4, n: 11n },
      { id: 5, n: 2n ** 40n },
      { id: 6, n: 7n },
      { id: 6, n: 17n },
    ]);
    const { properties } = await table.describe();
    expect(properties).toMatchObject({ owner: 'é', 'delta.checkpointInterval': '100' });
    expect(properties).not.toHaveProperty('x');
  });

  if (creator === 'spark' || FULL) {
    test('is redefined by Spark while our writes are under way', async () => {
      const { place, name, table } = await newTable();
      // Not `home`: Spark misreads a struct with a char in it once it has renamed or dropped a field there.
      await table.addColumns({ size: 'struct<w:int,h:int,d:int>' });
      await table.update({ where: 'id = 1', set: { size: { w: 1, h: 2, d: 3 } } });
      const loser = await pinned(place);
      await spark.sql([
        `ALTER TABLE ${name} SET TBLPROPERTIES (delta.columnMapping.mode = 'name', delta.enableDeletionVectors = true)`,
        `ALTER TABLE ${name} RENAME COLUMN size.h TO height`,
        `ALTER TABLE ${name} DROP COLUMN size.w`,
        `ALTER TABLE ${name} ADD CONSTRAINT small CHECK (n < 20)`,
      ]);
      await expect(loser.append([{ id: 7, n: 20 }])).rejects.toThrow(/small/);
      await loser.append([{ ...row(7), size: { d: 7 } }]);
      await loser.update({ where: 'id = 1', set: { n: sql`n + 10` } });
      await loser.delete({ where: 'id BETWEEN 2 AND 5' });
      await expect(table.append([{ id: 8, n: 1, home: { city: 'Bergen' } }])).rejects.toThrow(/varchar\(4\)/);
      await expectBothRead(place, [
        { ...row(1), n: 11, size: { height: 2, d: 3 } },
        { ...row(6), size: null },
        { ...row(7), size: { height: null, d: 7 } },
      ]);
    });
  }
});

if (FULL) {
  test.concurrent('Spark follows as we restore, cluster and replace a table of its own, with all that it tracks', async () => {
    const place = disk.newTable();
    const name = spark.name(place);
    const properties = {
      'delta.columnMapping.mode': 'name',
      'delta.enableDeletionVectors': true,
      'delta.enableRowTracking': true,
      'delta.enableChangeDataFeed': true,
      'delta.enableInCommitTimestamps': true,
    };
    const listed = Object.entries(properties).map(([key, value]) => `${key} = '${value}'`);
    await spark.sql([
      `CREATE TABLE ${name} (id long) USING delta TBLPROPERTIES (${listed})`,
      `INSERT INTO ${name} SELECT id FROM range(0, 4, 1, 1)`,
    ]);
    const tracked = () =>
      spark.sql(`SELECT *, _metadata.row_id, _metadata.row_commit_version FROM ${name} ORDER BY id`);
    const original = await tracked();
    const table = await open(place);
    await table.delete({ where: 'id = 1' });
    await table.append([{ id: 9 }]);
    const { version } = await table.restore({ version: 1 });
    await table.clusterBy(['id']);
    expect(await table.optimize()).toMatchObject({ committed: true });
    expect(await tracked()).toEqual(original);
    const feed = `SELECT id, _change_type FROM table_changes('${name}', ${version}) ORDER BY id`;
    expect(await spark.sql(feed)).toEqual([
      { id: 1n, _change_type: 'insert' },
      { id: 9n, _change_type: 'delete' },
    ]);

    await create(place, { id: 'string' }, { replace: true, properties, rows: [{ id: 'ours' }] });
    await spark.sql(`INSERT INTO ${name} VALUES ('theirs')`);
    const replaced = await tracked();
    expect(replaced.map(({ id }) => id)).toEqual(['ours', 'theirs']);
    expect(new Set([...original, ...replaced].map(({ row_id }) => row_id)).size).toBe(6);
    expect(await ourRows(place)).toEqual([{ id: 'ours' }, { id: 'theirs' }]);
  });
}

test.concurrent.each(FULL ? ['V1', 'V2', 'V3'] : ['V2'])(
  'a table with Iceberg compatibility %s is read, and every write is refused by name',
  async (release) => {
    const place = disk.newTable();
    await spark.sql(`CREATE TABLE ${spark.name(place)} USING delta
      TBLPROPERTIES (delta.enableIcebergCompat${release} = true) AS SELECT id, id AS n FROM range(1, 3)`);
    expect(await ourRows(place)).toEqual([
      { id: 1n, n: 1n },
      { id: 2n, n: 2n },
    ]);
    const before = await place.list();
    const table = await open(place);
    const rows = [{ id: 1n, n: 5n }];
    const writes = [
      () => table.append(rows),
      () => table.overwrite(rows),
      () => table.upsert(rows, { on: ['id'] }),
      () =>
        table
          .merge(rows, { on: ['id'] })
          .whenMatchedDelete()
          .execute(),
      () => table.update({ where: 'true', set: { n: 0 } }),
      () => table.delete({ where: 'true' }),
      () => table.transaction((transaction) => transaction.append(rows)),
      () => table.optimize(),
      () => table.restore({ version: 0 }),
      () => table.vacuum({ retentionHours: 0, force: true }),
      () => table.checkpoint(),
      () => table.addColumns({ note: 'string' }),
      () => table.setProperties({ [`delta.enableIcebergCompat${release}`]: false }),
      () => create(place, { id: 'long' }, { replace: true }),
    ];
    for (const write of writes) {
      const refusal = { name: 'UnsupportedFeatureError', feature: `icebergCompat${release}` };
      await expect(write(), String(write)).rejects.toMatchObject(refusal);
    }
    expect(await place.list()).toEqual(before);
  },
);
