import { beforeAll, expect, test } from 'vitest';
import { range } from '../support.ts';
import { crowd, largeMerge, loadLibraries } from './contention.ts';

/** The pause for a checkpoint would let rivals in by luck. */
const NO_CHECKPOINTS = { 'delta.checkpointInterval': 1_000_000 };

beforeAll(loadLibraries);

test('a large MERGE beside four upserters ends within 3 times its uncontended time', async () => {
  const alone = await largeMerge({ rivals: 0, keys: 2_000 });
  const ratios: number[] = [];
  for (const seed of range(1, 13))
    ratios.push((await largeMerge({ seed, rivals: 4, keys: 2_000 })).merge.ms / alone.merge.ms);
  expect(Math.max(...ratios)).toBeLessThanOrEqual(3);
});

test('it redoes only the keys that they wrote', async () => {
  const { merge, upserts, table } = await largeMerge({ rivals: 4, keys: 2_000 });
  const beatIt = upserts.filter(({ version }) => version > merge.startVersion && version < merge.version);
  expect(merge.rowsRedone).toBeGreaterThan(0);
  expect(merge.rowsRedone).toBeLessThanOrEqual(beatIt.length);
  const cameLater = upserts.filter(({ version }) => version > merge.version).map(({ id }) => id);
  const ids = async (n: number) => (await table.toArray({ where: { n } })).map(({ id }) => id);
  expect(new Set(await ids(1))).toEqual(new Set(cameLater));
  expect(new Set(await ids(2))).toEqual(new Set(range(0, 2_000).filter((id) => !cameLater.includes(id))));
});

test('a large MERGE gets past a writer that has never lost', async () => {
  const { merge } = await largeMerge({ rivals: 1, keys: 2_000, properties: NO_CHECKPOINTS });
  expect(merge.attempts).toBeGreaterThan(1);
  expect(merge.attempts).toBeLessThanOrEqual(4);
});

test('so does a small write whose rounds are only a little slower', async () => {
  const { merge } = await largeMerge({ rivals: 1, keys: 2_000, encodeMs: 25, properties: NO_CHECKPOINTS });
  expect(merge.attempts).toBeLessThanOrEqual(16);
});

test.each([
  ['upsert', 0, {}],
  ['upsert', 20, NO_CHECKPOINTS],
  ['append', 20, NO_CHECKPOINTS],
])(
  'among 32 writers no %s takes over 7 times the mean, with a head start of %i',
  async (kind, headStart, properties) => {
    const outcome = await crowd({ writers: 32, writes: 3, kind, headStart, properties });
    expect(outcome.rowsWritten).toBe(outcome.writesMade);
    expect(outcome.slowestOverMean).toBeLessThanOrEqual(7);
  },
);

test.each([
  ['upsert', 1.4],
  ['append', 0.9],
])('for each %s, eight racing writers take at most %f times as long as a lone one', async (kind, ratio) => {
  const lone = await crowd({ writers: 1, writes: 40, kind });
  let roundTrips = 0;
  for (const seed of [1, 2, 3]) {
    const outcome = await crowd({ seed, writers: 8, writes: 10, kind });
    expect(outcome.rowsWritten).toBe(80);
    roundTrips += outcome.roundTripsPerWrite / 3;
  }
  expect(roundTrips).toBeLessThanOrEqual(ratio * lone.roundTripsPerWrite);
});
