import assert from 'node:assert/strict';
import { deltaRs, loggedActions } from '../../support/index.ts';
import { type Shape, sequence } from '../data.ts';
import { type MeasureOptions, measure } from '../measure.ts';
import { addAction, putCommit } from '../raw-log.ts';
import { LATENCY_MS } from '../tables.ts';
import { type Experiment, type Scaled, type Step, type StoreName, type TableSpec, upsertInto } from '../workload.ts';
import type { CommonTables } from './common-tables.ts';

const STATS_COLUMNS = Array.from({ length: 32 }, (_, n) => `c${n}`);
const manyColumns: Shape = () => Object.fromEntries(STATS_COLUMNS.map((name) => [name, ['long', 'id']]));

const ours = (table: TableSpec, step: Step, store: StoreName, options: MeasureOptions) =>
  measure('deltawright', { table, work: [step] }, store, options);

/** An add whose file does not exist, for work that reads the log alone. */
function loggedFile(file: number, columns: readonly string[]) {
  const each = (value: (n: number) => number) => Object.fromEntries(columns.map((name, n) => [name, value(n)]));
  const low = (n: number) => (file * 2_654_435 + n * 7_919) % 1e9;
  const stats = {
    numRecords: 1_000,
    minValues: each(low),
    maxValues: each((n) => low(n) + 999),
    nullCount: each(() => 0),
  };
  return addAction({ path: `part-${file}.parquet`, size: 100_000, stats });
}

/** The next commit, version 100, is due a checkpoint. */
function manyFiles(files: number): TableSpec {
  return {
    rows: 0,
    shape: manyColumns,
    properties: { 'delta.checkpointInterval': '100' },
    async fill(table, run) {
      const size = Math.ceil(files / 80);
      for (let version = 1; version < 100; version++) {
        const adds = Array.from({ length: version <= 80 ? size : 1 }, (_, n) => version * size + n);
        await putCommit(
          table,
          version,
          adds.map((file) => loggedFile(file, STATS_COLUMNS)),
        );
        if (version === 90) await run({ op: 'checkpoint' });
      }
    },
  };
}

function longLog(commits: number, checkpointVersion?: number): TableSpec {
  return {
    rows: 0,
    async fill(table, run) {
      for (let version = 1; version <= commits; version++) {
        await putCommit(table, version, [loggedFile(version, ['id'])]);
        if (version === checkpointVersion) await run({ op: 'checkpoint' });
      }
    },
  };
}

function open(commits: number, checkpointVersion: number | undefined, store: StoreName, profile?: string) {
  const check: MeasureOptions['check'] = async (_, [{ answer }]) => assert.equal(answer, commits);
  return ours(longLog(commits, checkpointVersion), { op: 'open' }, store, { profile, check, rounds: 1 });
}

function upsert(table: TableSpec, keys: number, store: StoreName, { profile, check }: MeasureOptions = {}) {
  const added = Math.floor(keys / 10);
  return ours(table, upsertInto(table, keys), store, {
    profile,
    async check(copy, outcomes) {
      assert.deepEqual([outcomes[0].rowsUpdated, outcomes[0].rowsInserted], [keys - added, added]);
      await check?.(copy, outcomes);
    },
  });
}

/** How time, memory and requests grow with the table and its log. */
export function growth(scaled: Scaled, { empty, large }: CommonTables): Experiment[] {
  const stream = { op: 'appendStream', rows: sequence(large.rows / 10), times: 100 } as const;
  const huge: TableSpec = { rows: 10 * large.rows, fill: (_, run) => run(stream) };
  const [withCheckpoint, without] = [scaled(20_000, 200), scaled(6_000, 100)];
  return [
    {
      name: 'stream',
      title: 'A streamed append of 100 million rows',
      async conduct(store, profile) {
        const check: MeasureOptions['check'] = async ({ direct }) => {
          const rows = BigInt(huge.rows);
          const found = await deltaRs.query(direct, 'SELECT count(*) AS n, sum(id) AS ids FROM t');
          assert.deepEqual(found, [{ n: rows, ids: (rows * (rows - 1n)) / 2n }]);
        };
        const { seconds, peakBytes } = await ours(empty, stream, store, { profile, check, rounds: 1 });
        return [
          { label: 'Time', value: seconds, unit: 's' },
          { label: 'Peak memory', value: peakBytes / 1e6, unit: 'MB', atMost: 1_000 },
        ];
      },
    },
    {
      name: 'merge-tenfold',
      title: 'MERGE 1% of 100 million rows, against 1% of 10 million',
      async conduct(store, profile) {
        const base = await upsert(large, Math.ceil(large.rows / 100), store);
        const grown = await upsert(huge, Math.ceil(huge.rows / 100), store, { profile });
        return [
          { label: 'Time', value: grown.seconds, unit: 's' },
          { label: 'Peak memory', value: grown.peakBytes / 1e6, unit: 'MB' },
          { label: 'Growth of time', value: grown.seconds / base.seconds, atMost: 11 },
          { label: 'Growth of memory', value: grown.peakBytes / base.peakBytes, atMost: 2 },
        ];
      },
    },
    {
      name: 'one-row',
      title: 'Upsert one row into 100 million sorted by key',
      async conduct(store, profile) {
        let touched = Number.NaN;
        const base = await upsert(large, 1, store);
        const grown = await upsert(huge, 1, store, {
          profile,
          async check({ direct }) {
            touched = (await loggedActions(direct, 2, 'remove')).length;
          },
        });
        return [
          { label: 'Time', value: grown.seconds * 1000, unit: 'ms' },
          { label: 'Files changed', value: touched, atMost: 1 },
          { label: 'Peak memory', value: grown.peakBytes / 1e6, unit: 'MB' },
          { label: 'Peak memory with 10 million rows', value: base.peakBytes / 1e6, unit: 'MB' },
        ];
      },
    },
    {
      name: 'many-files',
      title: 'Open 200,000 files with statistics for 32 columns, append, and write a checkpoint',
      async conduct(store, profile) {
        const check: MeasureOptions['check'] = async ({ direct }) =>
          assert.equal(JSON.parse(String(await direct.read('_delta_log/_last_checkpoint'))).version, 100);
        const step = { op: 'append', rows: sequence(1, 0, manyColumns) } as const;
        const { seconds, peakBytes } = await ours(manyFiles(scaled(200_000)), step, store, {
          profile,
          check,
          rounds: 1,
        });
        return [
          { label: 'Time', value: seconds, unit: 's' },
          { label: 'Peak memory', value: peakBytes / 1e6, unit: 'MB', atMost: 512 },
        ];
      },
    },
    {
      name: 'history',
      title: 'Open 20,000 commits, with a checkpoint five back',
      store: 'minio',
      async conduct(store, profile) {
        const short = await open(20, 15, store);
        const { seconds, requests } = await open(withCheckpoint, withCheckpoint - 5, store, profile);
        const counted = { label: 'Requests, against those for 20 commits', value: requests!, atMost: short.requests };
        return [{ label: 'Time, in a new process', value: seconds, unit: 's' }, ...(requests ? [counted] : [])];
      },
    },
    {
      name: 'history-bare',
      title: 'Open 6,000 commits, with no checkpoint',
      store: 'minio',
      async conduct(store, profile) {
        const { seconds, requests } = await open(without, undefined, store, profile);
        const inTurn = {
          label: 'Its requests one by one would wait',
          value: (requests! * LATENCY_MS) / 1000,
          unit: 's',
        } as const;
        return [{ label: 'Time, in a new process', value: seconds, unit: 's' }, ...(requests ? [inTurn] : [])];
      },
    },
  ];
}
