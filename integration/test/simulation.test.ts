import { beforeAll, describe, expect, test } from 'vitest';
import { PLANTED_FAULTS } from '../simulation/planted-faults.ts';
import { addTotals, type RunOptions, runSeeds, seedRange } from '../simulation/run-seeds.ts';
import type { Report } from '../simulation/simulate.ts';

const SEEDS = seedRange(1, 600);

const RARE_EVENTS = [
  'rebases that relocated rows',
  'rebases that redid rows',
  'writes that ran again whole',
  'writes ordered before an append',
  'writes ordered before an append that was compacted',
  'hidden appends revealed by a later commit',
  'rearrangements that carried deletes over',
  'rearrangements that dropped a bin',
  'automatic compactions',
  'commits shared by several calls',
  'folds taken apart',
  'commits made despite: lose reply',
  'commits made despite: land late',
  'writes that landed though their writer crashed',
  'writes that landed with an unknown outcome',
  'writes that committed after sleeping for hours',
  'writes that outlasted a change of definition',
  'change feeds of writes that redid rows',
  'seeds with rowTracking',
  'seeds with identity',
  'seeds with inCommitTimestamps',
  'seeds with columnMapping',
  'retries that committed',
  'retries skipped as duplicates',
  'vacuums that deleted files',
  'commit files cleaned away',
  'error: DELTA_CONCURRENT_APPEND',
  'error: DELTA_CONCURRENT_DELETE_DELETE',
  'error: DELTA_CONCURRENT_DELETE_READ',
  'error: DELTA_CONCURRENT_TRANSACTION',
];

async function reportsOf(seeds: number[], options: RunOptions): Promise<Report[]> {
  const reports: Report[] = [];
  await runSeeds(seeds, options, (report) => void reports.push(report));
  return reports.sort((left, right) => left.seed - right.seed);
}

describe.concurrent('the simulation', () => {
  let reports: Report[];
  beforeAll(async () => {
    reports = await reportsOf(SEEDS, { jobs: 2 });
  });

  test(`${SEEDS.length} seeds keep every promise, and reach the rare paths`, () => {
    const failures = reports.filter(({ failure }) => failure);
    expect(
      failures.map(({ seed, failure }) => `seed ${seed}: ${failure}`),
      failures[0]?.trace,
    ).toEqual([]);
    expect(reports).toHaveLength(SEEDS.length);
    const totals: Record<string, number> = {};
    for (const report of reports) addTotals(totals, report);
    expect(RARE_EVENTS.filter((name) => !totals[name])).toEqual([]);
  });

  test('a seed replays request for request, in another process and after other seeds', async () => {
    const seeds = seedRange(1, 30);
    const digests = async (order: number[]) => (await reportsOf(order, { verbose: true })).map(({ digest }) => digest);
    const first = await digests(seeds);
    expect(await digests(seeds.toReversed())).toEqual(first);
    expect(new Set(first).size).toBe(seeds.length);
  });

  test.each(Object.entries(PLANTED_FAULTS))('catches the planted fault %s', async (_, fault) => {
    const passing = reports.filter(({ failure, totals }) => !failure && totals[fault.needs]).map(({ seed }) => seed);
    let failure: string | undefined;
    await runSeeds(passing, { fault }, (report) => {
      failure = report.failure;
      return failure && 'stop';
    });
    expect(failure ?? `Not caught in ${passing.length} seeds`).toMatch(fault.symptom);
  });

  test('refuses to plant a fault in text that is gone', async () => {
    const fault = { ...PLANTED_FAULTS['arrived-rows-untested'], text: 'no such text' };
    await expect(reportsOf([1], { fault })).rejects.toThrow('Update planted-faults.ts');
  });
});
