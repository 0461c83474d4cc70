import { afterUpserts, sequence } from '../data.ts';
import { assertRows, assertSucceeded, prepare } from '../inputs.ts';
import { measure, sum } from '../measure.ts';
import { type Copy, copyOf } from '../tables.ts';
import { type Experiment, type Finding, type Scaled, type TableSpec, upsertInto } from '../workload.ts';
import type { CommonTables } from './common-tables.ts';
import { reach } from './reach.ts';

const KEYS_EACH = 20;
/** Without compaction each upsert is slower than the last, so the run may have to end early. */
const WITHIN_SECONDS = 120;

/** The best of three scans of each table, in one process: with the opening of the table, and without. */
async function scanSeconds(copies: Copy[]): Promise<{ whole: number; scan: number }[]> {
  const { runner, run } = await prepare('deltawright', { op: 'scan' });
  const best = copies.map(() => ({ whole: Infinity, scan: Infinity }));
  for (let round = 0; round < 3; round++) {
    for (const [index, { timed }] of copies.entries()) {
      const outcome = await run(timed);
      assertSucceeded([outcome]);
      const { whole, scan } = best[index];
      best[index] = { whole: Math.min(whole, outcome.seconds), scan: Math.min(scan, outcome.callSeconds[0]) };
    }
  }
  await runner.stop();
  return best;
}

function longRun(table: TableSpec, calls: number, autoCompact: boolean): Experiment['conduct'] {
  const step = { ...upsertInto(table, KEYS_EACH, { calls }), autoCompact, withinSeconds: WITHIN_SECONDS };
  const hundred = Math.ceil(calls / 50);
  const goal = (atMost: number) => (autoCompact ? atMost : undefined);
  return async (store, profile) => {
    const { runner, run } = await prepare('deltawright', step);
    // A cold start would flatter the last hundred.
    await run((await copyOf('deltawright', table, store)).direct, { warmUp: hundred });
    const used = await copyOf('deltawright', table, store);
    const outcome = await run(used.timed, { profile });
    await runner.stop();
    assertSucceeded([outcome]);
    const { callSeconds, callBytes } = outcome;
    const made = callSeconds.length;
    await assertRows(
      used.direct,
      afterUpserts(sequence(table.rows), [{ sql: `${step.rows.sql} LIMIT ${made * KEYS_EACH}` }]),
    );
    const [first, last] = [sum(callSeconds.slice(0, hundred)), sum(callSeconds.slice(-hundred))];
    const [worn, fresh] = await scanSeconds([used, await copyOf('deltawright', table, store)]);
    const highest = (fifth: number) => Math.max(...callBytes.slice((made * fifth) / 5, (made * (fifth + 1)) / 5)) / 1e6;
    return [
      { label: `Upserts made, within ${WITHIN_SECONDS} s`, value: made },
      { label: 'The first hundred', value: first, unit: 's' },
      { label: 'The last hundred over the first', value: last / first, atMost: goal(2) },
      { label: "A scan over a fresh table's", value: worn.scan / fresh.scan, atMost: goal(2) },
      { label: 'The same, with the opening of the table', value: worn.whole / fresh.whole, atMost: goal(2) },
      { label: 'Memory in the first fifth', value: highest(0), unit: 'MB' },
      { label: 'Memory in the third fifth', value: highest(2), unit: 'MB' },
      { label: 'Memory in the last fifth', value: highest(4), unit: 'MB' },
    ];
  };
}

/** How a process that lives long fares. */
export function steady(scaled: Scaled, tables: CommonTables): Experiment[] {
  const calls = scaled(5_000, 50);
  const heavy = reach(scaled, tables).filter(({ name }) => ['merge', 'append', 'compact', 'z-order'].includes(name));
  return [
    {
      name: 'lasting',
      title: '5,000 upserts of 20 keys, auto-compaction on',
      conduct: longRun(tables.small, calls, true),
    },
    {
      name: 'lasting-uncompacted',
      title: '5,000 upserts of 20 keys, auto-compaction off',
      conduct: longRun(tables.small, calls, false),
    },
    {
      name: 'responsive',
      title: "The event loop's delay, at the 99th percentile",
      async conduct(store) {
        const findings: Finding[] = [];
        for (const workload of heavy) {
          const { loopDelayMs, warmLoopDelayMs } = await measure('deltawright', workload, store);
          for (const [when, delay] of Object.entries({ 'new process': loopDelayMs, warm: warmLoopDelayMs }))
            if (delay) findings.push({ label: `${workload.title}: ${when}`, value: delay.p99, unit: 'ms', atMost: 50 });
        }
        return findings;
      },
    },
  ];
}
