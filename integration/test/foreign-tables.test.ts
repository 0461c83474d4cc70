import { describe, expect, test } from 'vitest';
import { deltaRs, disk, loggedActions, minio, sorted, spark, stores, type TestTable } from '../support/index.ts';
import { deltaRsRows, open, ourRows, sparkRows, sql } from './helpers.ts';

describe.concurrent('a MERGE into a table that another engine wrote', () => {
  const schema = { id: 'long', p: 'string', total: 'decimal(12,2)', ts: 'timestamp', s: 'struct<tags:array<string>>' };
  const ts = '2024-03-09T08:30:00.123456Z';
  const row = (id: number, total: string, p = id % 2 ? 'a:b/c' : 'R&D %20') => ({
    id: BigInt(id),
    p,
    total,
    ts,
    s: { tags: [`${id}`, null] },
  });

  /** The table holds the ids 1 to 5, each with a total of 1.25. */
  async function mergeInto(place: TestTable) {
    const result = await (await open(place))
      .merge([row(1, '0.50'), row(2, '0.00'), row(9, '9.00', 'new')], { on: 't.id = s.id' })
      .whenMatchedDelete({ where: 's.total = 0' })
      .whenMatchedUpdate({ set: { total: sql`t.total + s.total` } })
      .whenNotMatchedInsertAll()
      .whenNotMatchedBySourceDelete({ where: 't.id = 5' })
      .execute();
    expect(result).toMatchObject({ rowsUpdated: 1, rowsDeleted: 2, rowsInserted: 1 });
    const expected = sorted([row(1, '1.75'), row(3, '1.25'), row(4, '1.25'), row(9, '9.00', 'new')]);
    expect(await ourRows(place)).toEqual(expected);
    expect(await deltaRsRows(place)).toEqual(expected);
    return { ...result, expected };
  }

  test.each(stores)('delta-rs, with its checkpoint and no vectors, on $name', async (store) => {
    const place = store.newTable();
    await deltaRs.write(
      place,
      [1, 2, 3, 4, 5].map((id) => row(id, '1.25')),
      { schema, partitionBy: ['p'] },
    );
    await deltaRs.method(place, 'create_checkpoint');
    const { version } = await mergeInto(place);
    expect(await loggedActions(place, version, 'protocol')).toEqual([]);
    for (const add of await loggedActions(place, version, 'add')) expect(add).not.toHaveProperty('deletionVector');
  });

  test('Spark, with its checkpoint and vectors, on minio', async () => {
    const place = minio.newTable();
    await spark.sql([
      `CREATE TABLE ${spark.name(place)} USING delta PARTITIONED BY (p)
        TBLPROPERTIES (delta.enableDeletionVectors = true, delta.checkpointInterval = 1) AS
        SELECT id, if(id % 2 = 1, 'a:b/c', 'R&D %20') AS p, CAST(1.25 AS DECIMAL(12,2)) AS total, TIMESTAMP '${ts}' AS ts,
          named_struct('tags', array(CAST(id AS STRING), NULL)) AS s FROM range(1, 8, 1, 1)`,
      `DELETE FROM ${spark.name(place)} WHERE id > 5`,
    ]);
    const { expected } = await mergeInto(place);
    expect(await sparkRows(place)).toEqual(expected);
  });
});

test.concurrent.each(['CORRECTED', 'LEGACY'])(
  "UPDATE and OPTIMIZE keep Spark's first and last INT96 timestamps, written with the %s calendar",
  async (mode) => {
    const place = disk.newTable();
    await spark.sql(
      `CREATE TABLE ${spark.name(place)} USING delta TBLPROPERTIES (delta.enableDeletionVectors = true) AS
        SELECT id, 0 AS n, CAST(day AS TIMESTAMP) AS ts, CAST(day AS DATE) AS dt
        FROM VALUES (1, '0001-01-01'), (2, '9999-12-31'), (3, '0001-01-01'), (4, '9999-12-31') AS days (id, day)`,
      {
        'spark.sql.parquet.outputTimestampType': 'INT96',
        'spark.sql.parquet.int96RebaseModeInWrite': mode,
        'spark.sql.parquet.datetimeRebaseModeInWrite': mode,
        'spark.sql.leafNodeDefaultParallelism': '1',
      },
    );
    const [{ path }] = await loggedActions<{ path: string }>(place, 0, 'add');
    expect((await place.read(path)).includes('org.apache.spark.legacyINT96')).toBe(mode === 'LEGACY');

    const table = await open(place);
    await table.update({ where: 'id <= 2', set: { n: 1 } });
    expect(await table.optimize()).toMatchObject({ filesRemoved: 2, filesAdded: 1 });
    const expected = ['0001-01-01', '9999-12-31', '0001-01-01', '9999-12-31'].map((dt, at) => ({
      id: at + 1,
      n: at < 2 ? 1 : 0,
      ts: `${dt}T00:00:00.000000Z`,
      dt,
    }));
    expect(await sparkRows(place)).toEqual(sorted(expected));
    expect(await ourRows(place)).toEqual(sorted(expected));
  },
);
