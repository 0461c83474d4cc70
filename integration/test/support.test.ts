import { describe, expect, test } from 'vitest';
import { behindProxy, copyTable, deltaRs, disk, duckDb, minio, sorted, spark, stores } from '../support/index.ts';

const schema = {
  id: 'long not null',
  ratio: 'double',
  price: 'decimal(38,10)',
  bytes: 'binary',
  day: 'date',
  at: 'timestamp',
  tags: 'array<string>',
  counts: 'map<string, long>',
  point: 'struct<x: float, y: short>',
};
const rows = [
  {
    id: 9007199254740993n,
    ratio: Number.NaN,
    price: '1234567890123456789012345678.0123456789',
    bytes: new Uint8Array([0, 255]),
    day: '0001-01-01',
    at: '9999-12-31T23:59:59.999999Z',
    tags: ['🌼', null],
    counts: new Map([['a', -1n]]),
    point: { x: 0.5, y: null },
  },
  { id: 1n, ratio: -0, price: '0.0000000000', bytes: null, day: null, at: null, tags: [], counts: null, point: null },
];

describe.each(stores)('the peers on $name', (store) => {
  test('return every digit of what delta-rs was given', async () => {
    const table = store.newTable();
    await deltaRs.write(table, rows, { schema });
    for (const peer of [deltaRs, spark, duckDb]) expect(sorted(await peer.query(table))).toEqual(sorted(rows));
  });

  test('change a table with delta-rs, and read a copy and an old version of it', async () => {
    const table = store.newTable();
    await deltaRs.write(table, [{ id: 1, n: 1 }], { schema: { id: 'integer', n: 'integer' } });
    await deltaRs.write(table, [{ id: 2, n: 2 }]);
    await deltaRs.merge(table, [{ id: 3, n: 3 }], { on: 't.id = s.id' });
    await deltaRs.update(table, { set: { n: 'n + 10' }, where: 'id = 2' });
    await deltaRs.delete(table, { where: 'id = 1' });
    await deltaRs.optimize(table);
    await deltaRs.method(table, 'create_checkpoint');
    const copy = await copyTable(await copyTable(table, disk), store);
    expect(await copy.list()).toEqual(await table.list());
    expect(await deltaRs.version(copy)).toBe(5);
    expect(await deltaRs.query(copy, 'SELECT n FROM t ORDER BY id')).toEqual([{ n: 12 }, { n: 3 }]);
    expect(await spark.query({ ...table, version: 0 })).toEqual([{ id: 1, n: 1 }]);
    await expect(deltaRs.delete({ ...table, version: 0 }, { where: 'id = 1' })).rejects.toThrow(/CommitFailed/);
  });
});

test('Spark writes to MinIO, with settings that last for one call', async () => {
  const table = minio.newTable();
  await spark.sql(
    [
      `CREATE TABLE ${spark.name(table)} USING delta AS SELECT id FROM range(0, 3, 1, 1)`,
      `DELETE FROM ${spark.name(table)} WHERE id = 1`,
    ],
    { 'spark.databricks.delta.properties.defaults.enableDeletionVectors': 'true' },
  );
  expect((await table.list()).filter(({ path }) => path.includes('deletion_vector'))).toHaveLength(1);
  expect(sorted(await deltaRs.query(table))).toEqual([{ id: 0n }, { id: 2n }]);
  const [setting] = await spark.sql('SET spark.databricks.delta.properties.defaults.enableDeletionVectors');
  expect(setting.value).toBe('<undefined>');
});

test.each(stores.slice(1))('the proxy before $name counts traffic and injects faults', async (store) => {
  const table = await behindProxy(store.newTable());
  const pending = ['serverError', 'reset', 'dropReply'] as const;
  let next = 0;
  table.proxy.options.intercept = ({ url }) => (url.includes('.parquet') ? pending[next++] : undefined);
  await deltaRs.write(table, [{ id: 1 }], { schema: { id: 'integer' } });
  await deltaRs.write(table, [{ id: 2 }]);
  expect(sorted(await deltaRs.query(table))).toEqual([{ id: 1 }, { id: 2 }]);
  await table.proxy.close();
  expect(table.proxy.requests.flatMap(({ fault }) => fault ?? [])).toEqual(pending);
  expect(table.proxy.bytes.uploaded).toBeGreaterThan((await table.list()).reduce((sum, { size }) => sum + size, 0));
});
