import { setTimeout as sleep } from 'node:timers/promises';
import { afterUpserts, changes, sequence } from '../data.ts';
import { assertRows, assertSucceeded, type Outcome } from '../inputs.ts';
import { measure, sum, warmProcesses } from '../measure.ts';
import { copyOf, dropCopies } from '../tables.ts';
import { type Experiment, type Scaled, type TableSpec, upsertInto } from '../workload.ts';
import type { CommonTables } from './common-tables.ts';

const RIVALS = 4;
const HEAD_START_MS = 1_000;

function besideRivals(table: TableSpec, keys: number, rivalCalls: number): Experiment['conduct'] {
  const merge = upsertInto(table, keys);
  const rivals = Array.from({ length: RIVALS }, (_, lane) => ({
    ...merge,
    rows: { sql: `FROM (${merge.rows.sql}) ORDER BY hash(id) LIMIT ${rivalCalls} OFFSET ${lane * rivalCalls}` },
    calls: rivalCalls,
  }));
  return async (store, profile) => {
    const alone = await measure('deltawright', { table, work: [merge] }, store);
    const [large, ...small] = await warmProcesses('deltawright', [merge, ...rivals], table, store);
    const rounds: (Outcome & { rivalUpserts: number })[] = [];
    while (rounds.length < 3) {
      const { direct, timed } = await copyOf('deltawright', table, store);
      const merging = sleep(HEAD_START_MS)
        .then(() => large.run(timed, { profile }))
        .finally(() => small.map(({ runner }) => runner.tell('finish')));
      const [merged, ...others] = await Promise.all([merging, ...small.map(({ run }) => run(timed))]);
      assertSucceeded([merged, ...others]);
      const made = others.map(({ callSeconds }) => callSeconds.length);
      if (made.includes(rivalCalls))
        throw new Error(`A rival made all its ${rivalCalls} upserts before the MERGE ended.`);
      await assertRows(direct, afterUpserts(sequence(table.rows), [merge.rows]));
      rounds.push({ ...merged, rivalUpserts: sum(made) });
      await dropCopies();
    }
    await Promise.all([large, ...small].map(({ runner }) => runner.stop()));
    const [, median, slowest] = rounds.sort((left, right) => left.seconds - right.seconds);
    return [
      { label: 'Alone, best of three', value: alone.seconds, unit: 's' },
      { label: 'Contended over alone, median of three', value: median.seconds / alone.seconds, atMost: 3 },
      { label: 'Contended over alone, slowest', value: slowest.seconds / alone.seconds, atMost: 3 },
      { label: 'Attempts, in the slowest', value: slowest.attempts },
      {
        label: "Rows redone in it, against the rivals' upserts",
        value: slowest.rowsRedone,
        atMost: slowest.rivalUpserts,
      },
    ];
  };
}

function crowd(table: TableSpec, lanes: number, calls: number): Experiment['conduct'] {
  const steps = Array.from({ length: lanes }, (_, lane) => ({
    ...upsertInto(table, 1, { calls }),
    rows: changes(calls, table.rows, { lane, lanes }),
  }));
  return async (store, profile) => {
    const workers = await warmProcesses('deltawright', steps, table, store);
    const { direct, timed } = await copyOf('deltawright', table, store);
    const outcomes = await Promise.all(workers.map(({ run }, index) => run(timed, index ? {} : { profile })));
    await Promise.all(workers.map(({ runner }) => runner.stop()));
    const failures = sum(outcomes.map((outcome) => outcome.failures.length));
    const sources = steps.map(({ rows }) => rows);
    if (failures === 0) await assertRows(direct, afterUpserts(sequence(table.rows), sources));
    const times = outcomes.flatMap(({ callSeconds }) => callSeconds);
    const mean = sum(times) / times.length;
    return [
      { label: 'Failed writes', value: failures, atMost: 0 },
      { label: 'All writes', value: Math.max(...outcomes.map(({ seconds }) => seconds)), unit: 's' },
      { label: 'The mean write', value: mean, unit: 's' },
      { label: 'The slowest write over the mean', value: Math.max(...times) / mean, atMost: 10 },
      { label: 'Attempts a write', value: sum(outcomes.map(({ attempts }) => attempts)) / times.length },
    ];
  };
}

/** Real processes that race for one table. */
export function contention(scaled: Scaled, { small, medium }: CommonTables): Experiment[] {
  const keys = scaled(100_000, 1_000);
  return [
    {
      name: 'merge-contended',
      title: 'MERGE 100,000 keys into 2 million rows, while 4 processes upsert single keys among them',
      store: 'minio',
      conduct: besideRivals(medium, keys, Math.min(2_000, Math.floor(keys / RIVALS))),
    },
    {
      name: 'crowd',
      title: '32 processes, 10 upserts of one key each',
      store: 'minio',
      conduct: crowd(small, scaled(32, 4), scaled(10, 3)),
    },
  ];
}
