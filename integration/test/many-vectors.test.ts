import { DeltaTable } from '@deltawright/deltawright';
import { expect, test } from 'vitest';
import { deltaRs, disk, duckDb, spark } from '../support/index.ts';

const FILES = 600;

test('Spark and DuckDB read 600 files with vectors, and delta-rs does once they are purged', async () => {
  const place = disk.newTable();
  const table = await DeltaTable.create(place.url, { schema: { id: 'long', part: 'integer' }, partitionBy: ['part'] });
  await table.append(Array.from({ length: 3 * FILES }, (_, id) => ({ id, part: id % FILES })));
  await table.delete({ where: `id < ${FILES}` });
  const totals = 'SELECT count(*) AS n, min(id) AS least FROM t';
  const expected = [{ n: BigInt(2 * FILES), least: BigInt(FILES) }];
  expect(await spark.query(place, totals)).toEqual(expected);
  expect(await duckDb.query(place, totals)).toEqual(expected);
  await table.purge();
  expect(await deltaRs.query(place, totals)).toEqual(expected);
});
