import { join } from 'node:path';
import { disk } from '../../support/index.ts';
import { ordersWith, sequence } from '../data.ts';
import { dataTool, fileOf } from '../inputs.ts';
import { addAction, putCommit } from '../raw-log.ts';
import { linkFolder } from '../tables.ts';
import { type Comparison, type Scaled, scattered, type TableSpec, upsertInto } from '../workload.ts';
import type { CommonTables } from './common-tables.ts';

/** The goal of a change that writes half the table or more, or has no deletion vectors to use. */
export const REWRITE_GOAL = 0.8;

const wide = ordersWith((noise) => {
  const kinds = [
    (bits: string) => ['long', `(${bits} % 1000000)::BIGINT`] as const,
    (bits: string) => ['double', `${bits} / 2 ** 64`] as const,
    (bits: string) => ['string', `'value ' || ${bits} % 1000`] as const,
    (bits: string) => ['integer', `nullif(${bits} % 20, 0)::INT`] as const,
  ];
  return Object.fromEntries(Array.from({ length: 94 }, (_, n) => [`c${n}`, kinds[n % kinds.length](noise(4 + n))]));
});

const nested = ordersWith((noise) => ({
  address: [
    'struct<city: string, geo: struct<lat: double, lon: double>>',
    `{city: 'city ' || ${noise(4)} % 500, geo: {lat: ${noise(5)} / 2 ** 58, lon: ${noise(6)} / 2 ** 57}}`,
  ],
  items: [
    'array<struct<sku: string, quantity: long>>',
    `[{sku: 'sku-' || (${noise(7)} % 9000)::BIGINT + n, quantity: n} FOR n IN range((${noise(8)} % 5)::INT)]`,
  ],
  labels: ['map<string, string>', `MAP {'channel': 'c' || ${noise(9)} % 8, 'campaign': 'k' || ${noise(10)} % 300}`],
}));

/** No one of the three columns is a key, or lets a file be skipped. */
const composite = ordersWith(() => ({
  tenant: ['string', `'tenant-' || id % 50`],
  day: ['date', `DATE '2026-01-01' + (id // 50 % 365)::INT`],
  line: ['integer', '(id // 18250 * 7919 % 10007)::INT'],
}));

/** The rows as many small files, which every engine's table shares. */
function smallFiles(files: number, rowsEach: number): TableSpec {
  const rows = files * rowsEach;
  let written: { folder: string; adds: Parameters<typeof addAction>[0][] } | undefined;
  const write = async () => {
    const folder = join(disk.newTable().url, 'files');
    const adds = await dataTool<[]>('split', { path: await fileOf(sequence(rows)), folder, rows_each: rowsEach });
    return { folder, adds };
  };
  return {
    rows,
    async fill(table, run) {
      written ??= await write();
      linkFolder(written.folder, table.url);
      await putCommit(table, 1, written.adds.map(addAction));
      await run({ op: 'checkpoint' });
    },
  };
}

function withKeys(rows: number, keys: number): TableSpec {
  const txn = (_: unknown, n: number) => ({
    txn: { appId: `deltawright.key:old-${n}`, version: 0, lastUpdated: Date.now() },
  });
  return {
    rows,
    async fill(table, run) {
      await run({ op: 'append', rows: sequence(rows) });
      await putCommit(table, 2, Array.from({ length: keys }, txn));
      await run({ op: 'checkpoint' });
    },
  };
}

/** A MERGE, an UPDATE and a DELETE on one table. */
function changesTo(name: string, what: string, table: TableSpec, { on = ['id'], goal = 1 } = {}): Comparison[] {
  const where = scattered(table, 200);
  const each = (kind: string, title: string, work: Comparison['work']) => ({
    name: `${name}-${kind}`,
    title: `${what}: ${title}`,
    table,
    work,
    goal,
  });
  return [
    each('merge', 'MERGE 1%', [upsertInto(table, Math.ceil(table.rows / 100), { on })]),
    each('update', 'UPDATE 200 rows', [{ op: 'update', where, set: { score: 'score + 1' } }]),
    each('delete', 'DELETE 200 rows', [{ op: 'delete', where }]),
  ];
}

/** Tables unlike the one that the product is tuned to. */
export function shapes(scaled: Scaled, { small, medium }: CommonTables): Comparison[] {
  const million = { rows: 2 * scaled(500_000, 1_000), appends: 2 };
  const partitions = scaled(1_000, 10);
  const partitioned = {
    rows: million.rows,
    shape: ordersWith(() => ({ part: ['integer', `(id % ${partitions})::INT`] })),
    partitionBy: ['part'],
  };
  // delta-rs refuses row tracking, and so has less to do.
  const tracked = {
    ...million,
    properties: { 'delta.enableChangeDataFeed': 'true' },
    ourProperties: { 'delta.enableRowTracking': 'true' },
  };
  const noVectors = { ...million, ourProperties: { 'delta.enableDeletionVectors': 'false' } };
  const keyed = withKeys(small.rows, scaled(100_000));
  return [
    ...changesTo('wide', '100 columns, 200,000 rows', { rows: 2 * scaled(100_000, 1_000), appends: 2, shape: wide }),
    ...changesTo('nested', 'Nested columns, 1 million rows', { ...million, shape: nested }),
    changesTo(
      'composite',
      'A key of three columns, 1 million rows',
      { ...million, shape: composite },
      { on: ['tenant', 'day', 'line'] },
    )[0],
    ...changesTo('partitions', '1,000 partitions, 1 million rows', partitioned, { on: ['part', 'id'] }),
    ...changesTo('small-files', '10,000 files, 1 million rows', smallFiles(scaled(10_000, 20), 100)),
    ...changesTo('feed', 'Change feed and row tracking, 1 million rows', tracked),
    ...changesTo('no-vectors', 'Vectors off, 1 million rows', noVectors, { goal: REWRITE_GOAL }),
    {
      name: 'idempotency-keys',
      title: '100,000 idempotency keys: 20 MERGEs with a key each',
      table: keyed,
      work: [{ ...upsertInto(keyed, 20, { calls: scaled(20, 4) }), idempotent: true }],
      goal: 1,
    },
    {
      name: 'update-most',
      title: 'UPDATE 90% of 2 million rows',
      table: medium,
      work: [{ op: 'update', where: scattered(medium, 0.9 * medium.rows), set: { score: 'score + 1' } }],
      goal: REWRITE_GOAL,
    },
    {
      name: 'delete-most',
      title: 'DELETE 90% of 2 million rows',
      table: medium,
      work: [{ op: 'delete', where: scattered(medium, 0.9 * medium.rows) }],
      goal: 1,
    },
  ];
}
