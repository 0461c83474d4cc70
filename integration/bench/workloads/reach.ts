import { PYTHON } from '../../support/index.ts';
import { changes, sequence } from '../data.ts';
import { script } from '../runner.ts';
import { type Comparison, type Scaled, type Step, scattered, upsertInto } from '../workload.ts';
import type { CommonTables } from './common-tables.ts';

const RACERS = 8;

const racing = (step: (lane: number) => Step) => Array.from({ length: RACERS }, (_, lane) => step(lane));

/** The workloads that the product is tuned to. */
export function reach(scaled: Scaled, { empty, small, medium, fragmented, large }: CommonTables): Comparison[] {
  const [raceCalls, appendCalls, commits] = [scaled(10, 2), scaled(200, 12), scaled(2_050, 120)];
  return [
    {
      name: 'merge',
      title: 'MERGE 100,000 keys into 10 million rows',
      table: large,
      work: [upsertInto(large, scaled(100_000))],
      goal: 15,
      otherPeers: ['spark', 'lance'],
    },
    {
      name: 'merge-few',
      title: 'MERGE 100 keys into 10 million rows',
      table: large,
      work: [upsertInto(large, 100)],
      goal: 25,
      otherPeers: ['lance'],
    },
    {
      name: 'delete',
      title: 'DELETE 200 scattered rows of 10 million',
      table: large,
      work: [{ op: 'delete', where: scattered(large, 200) }],
      goal: 20,
      otherPeers: ['lance'],
    },
    {
      name: 'update',
      title: 'UPDATE 200 scattered rows of 10 million',
      table: large,
      work: [{ op: 'update', where: scattered(large, 200), set: { score: 'score + 1' } }],
      goal: 3,
    },
    { name: 'scan', title: 'Scan 10 million rows to Arrow', table: large, work: [{ op: 'scan' }], goal: 0.6 },
    {
      name: 'merge-text',
      title: 'MERGE 20,000 string keys into 2 million rows',
      table: medium,
      work: [upsertInto(medium, scaled(20_000), { on: ['token'] })],
      goal: 3,
    },
    {
      name: 'merge-half',
      title: 'MERGE 1 million keys into 2 million rows',
      table: medium,
      work: [upsertInto(medium, medium.rows / 2)],
      goal: 2,
    },
    {
      name: 'merge-run',
      title: '100 MERGEs of 20 keys into 200,000 rows',
      table: small,
      work: [upsertInto(small, 20, { calls: scaled(100, 4) })],
      goal: 15,
    },
    {
      name: 'append',
      title: 'Append 2 million rows from Arrow',
      table: empty,
      work: [{ op: 'append', rows: sequence(medium.rows) }],
      goal: 1,
    },
    {
      name: 'append-objects',
      title: 'Append 500,000 row objects',
      table: empty,
      work: [{ op: 'append', rows: sequence(scaled(500_000)), asObjects: true }],
      goal: 2,
    },
    {
      name: 'append-run',
      title: '200 appends of 100 rows',
      table: empty,
      work: [{ op: 'append', rows: sequence(100 * appendCalls), calls: appendCalls }],
      goal: 2,
    },
    {
      name: 'compact',
      title: 'Compact 200 files, 2 million rows',
      table: fragmented,
      work: [{ op: 'optimize' }],
      goal: 1.3,
    },
    {
      name: 'z-order',
      title: 'Z-order 200 files, 2 million rows, by two columns',
      table: fragmented,
      work: [{ op: 'optimize', zOrderBy: ['amount', 'score'] }],
      goal: 2,
    },
    {
      name: 'long-log',
      title: 'Open a log of 2,050 commits',
      table: { rows: 10 * commits, appends: commits, writtenBy: 'delta-rs' },
      work: [{ op: 'open' }],
      goal: 1,
    },
    {
      name: 'first-upsert',
      title: 'A new process starts, opens and upserts 10 rows',
      table: small,
      work: async (engine, { url }) =>
        engine === 'deltawright'
          ? [process.execPath, script('first-upsert.mjs'), url]
          : [PYTHON, script('first_upsert.py'), url],
      goal: 1,
    },
    {
      name: 'callers',
      title: '64 callers upsert a row each, against one MERGE',
      table: small,
      store: 'minio',
      work: [{ ...upsertInto(small, 1, { calls: 64 }), together: true, asObjects: true }],
      goal: 1,
    },
    {
      name: 'race-append',
      title: '8 processes, 10 appends each',
      table: empty,
      store: 'minio',
      work: racing((lane) => ({ op: 'append', rows: sequence(100 * raceCalls, lane * 1_000), calls: raceCalls })),
      goal: 3,
    },
    {
      name: 'race-merge',
      title: '8 processes, 10 MERGEs each into one file',
      table: small,
      store: 'minio',
      work: racing((lane) => ({
        op: 'upsert',
        rows: changes(100 * raceCalls, small.rows, { lane, lanes: RACERS }),
        on: ['id'],
        calls: raceCalls,
      })),
      goal: 20,
    },
  ];
}

/** A few of those on further stores. `--store` moves any of the rest. */
export function remote(scaled: Scaled, tables: CommonTables): Comparison[] {
  const all = reach(scaled, tables);
  const moved = (name: string, store: Comparison['store']): Comparison => {
    const { title, table, work } = all.find((workload) => workload.name === name)!;
    return { name: `${name}-${store}`, title, table, work, store };
  };
  return [
    moved('merge-text', 'minio'),
    moved('append', 'minio'),
    moved('merge-text', 'azurite'),
    moved('append', 'azurite'),
    moved('callers', 'azurite'),
    moved('race-append', 'azurite'),
  ];
}
