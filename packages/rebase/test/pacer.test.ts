import { VirtualRuntime } from '@deltawright/testing';
import { expect, test } from 'vitest';
import { Pacer } from '../src/pacer.ts';

const ROUND_TRIP_MS = 25;
const TURN = 24;

function paced() {
  const runtime = new VirtualRuntime();
  const log = {
    roundTripMs: ROUND_TRIP_MS,
    /** What each further look finds. */
    versions: [] as number[],
    existing: async () => ({ version: log.versions.shift() ?? 0 }) as any,
  };
  const pacer = new Pacer(log, runtime);
  const roundTripsOf = async (step: () => Promise<unknown>) => {
    const startMs = runtime.now();
    await runtime.run(step);
    return (runtime.now() - startMs) / ROUND_TRIP_MS;
  };
  const heldBack = (version: number, standing: object) =>
    roundTripsOf(async () => {
      await pacer.afterLoss(version - 1, { losses: 2 });
      await pacer.beforePut(version, { losses: 0, ...standing });
    });
  return { runtime, log, pacer, roundTripsOf, heldBack };
}

/** The share of its time that a lone writer waits, if each write takes so many round trips. */
async function lostByLoneWriter(roundTrips: number): Promise<number> {
  const { runtime, pacer, roundTripsOf } = paced();
  const versions = 2_000;
  const total = await roundTripsOf(async () => {
    for (let version = 1; version <= versions; version++) {
      await runtime.sleep((roundTrips - 1) * ROUND_TRIP_MS);
      await pacer.beforePut(version, { losses: 0, workMs: ROUND_TRIP_MS });
      await runtime.sleep(ROUND_TRIP_MS);
      pacer.afterWin(0);
    }
  });
  return 1 - (versions * roundTrips) / total;
}

test('a lone writer leaves gaps for rivals that it cannot see, at a cost of under 5%', async () => {
  for (const roundTrips of [2, 3]) {
    const share = await lostByLoneWriter(roundTrips);
    expect(share).toBeGreaterThan(0);
    expect(share).toBeLessThan(0.05);
  }
});

test('a lone writer that takes breaks never waits', async () => {
  expect(await lostByLoneWriter(40)).toBe(0);
});

test('at a turn, large and starving writes go first and fresh ones last', async () => {
  const { heldBack } = paced();
  const fresh = await heldBack(TURN, {});
  const worn = await heldBack(TURN, { losses: 2 });
  expect(fresh).toBeGreaterThan(worn);
  expect(worn).toBeGreaterThan(0);
  expect(await heldBack(TURN, { losses: 30 })).toBe(0);
  expect(await heldBack(TURN, { workMs: 500 })).toBe(0);
  expect(await heldBack(TURN + 1, {})).toBe(0);
});

test('rare turns are longer, and hold back larger writes too', async () => {
  const { heldBack } = paced();
  expect(await heldBack(128 * TURN, { workMs: 500 })).toBe(4 * (await heldBack(TURN, {})));
});

test('a large write lets the last commit before a turn go by, if it comes soon', async () => {
  const { log, pacer } = paced();
  const large = { losses: 1, workMs: 500 };
  expect(await pacer.afterLoss(TURN - 3, large)).toBeUndefined();
  log.versions = [TURN - 2, TURN - 1, TURN];
  expect(await pacer.afterLoss(TURN - 2, large)).toEqual({ version: TURN - 1 });
  log.versions = [...Array(10).fill(TURN - 2), TURN - 1];
  expect(await pacer.afterLoss(TURN - 2, large)).toEqual({ version: TURN - 2 });
});

test('a handle rests once in each write while it is in a crowd', async () => {
  const { pacer, roundTripsOf } = paced();
  const rest = (losses: number) => roundTripsOf(() => pacer.afterLoss(1, { losses }));
  expect(await rest(1)).toBe(0);
  pacer.afterWin(30);
  expect(await rest(1)).toBeGreaterThanOrEqual(10);
  expect(await rest(2)).toBe(0);
  for (let i = 0; i < 8; i++) pacer.afterWin(0);
  expect(await rest(1)).toBe(0);
});

test('no wait outlasts the deadline or an abort', async () => {
  const { runtime, heldBack } = paced();
  expect(await heldBack(TURN, { deadlineMs: runtime.now() + ROUND_TRIP_MS })).toBe(1);
  await expect(heldBack(TURN, { signal: AbortSignal.abort() })).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
});
