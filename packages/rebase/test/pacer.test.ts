import { VirtualRuntime } from '@deltawright/testing';
import { expect, test } from 'vitest';
import { Pacer } from '../src/pacer.ts';

const ROUND_TRIP_MS = 25;
const TURN = 24;

function paced() {
  const runtime = new VirtualRuntime();
  const log = {
    roundTripMs: ROUND_TRIP_MS,
    isTurnAsked: false,
    rivalCommitMs: -Infinity,
    /** What each further look finds. */
    asking: [] as boolean[],
    async existing() {
      log.isTurnAsked = log.asking.shift() ?? log.isTurnAsked;
      return { version: 0 } as any;
    },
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

test('a small write waits while a large one asks for a turn, but not for ever', async () => {
  const { log, pacer, roundTripsOf } = paced();
  const waited = (standing = {}) => roundTripsOf(() => pacer.beforePut(1, { losses: 0, ...standing }));
  log.isTurnAsked = true;
  log.asking = [true, true, false];
  expect(await waited()).toBe(3);
  log.isTurnAsked = true;
  expect(await waited({ workMs: 500 })).toBe(0);
  expect(await waited()).toBe(29);
  expect(await waited()).toBe(0);
  pacer.afterWin(0);
  expect(await waited()).toBe(32);
});

test('a write of many rows is large, however slow its round trips', () => {
  const { pacer } = paced();
  expect(pacer.deservesTurn({ losses: 1, workMs: ROUND_TRIP_MS, rowCount: 9_999 })).toBe(false);
  expect(pacer.deservesTurn({ losses: 1, workMs: ROUND_TRIP_MS, rowCount: 10_000 })).toBe(true);
});

test('only a large write that began on a busy table asks before its first put', () => {
  const { runtime, log, pacer } = paced();
  const large = { losses: 0, workMs: 5_000 };
  expect(pacer.expectsToLose(large)).toBe(false);
  log.rivalCommitMs = runtime.now() - 7_000;
  expect(pacer.expectsToLose(large)).toBe(false);
  log.rivalCommitMs = runtime.now() - 5_200;
  expect(pacer.expectsToLose(large)).toBe(true);
  expect(pacer.expectsToLose({ ...large, isBlindAppend: true })).toBe(false);
  log.rivalCommitMs = runtime.now() - 200;
  expect(pacer.expectsToLose({ losses: 0, workMs: ROUND_TRIP_MS })).toBe(false);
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
