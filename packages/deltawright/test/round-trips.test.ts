import { MemoryStore } from '@deltawright/storage';
import { createTable, openTable, Table } from '@deltawright/table';
import { FaultStore, VirtualRuntime } from '@deltawright/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadLibraries, ROUND_TRIP_MS } from './races/contention.ts';
import { commitRaw, range } from './support.ts';

const CHECKPOINT_INTERVAL = 10;
/** A handle that writes without a break gives way at these versions, lest it starve writers that it cannot see. */
const TURN_EVERY = 24;
const ON_ID = { on: ['id'] };

beforeAll(loadLibraries);

/** A handle that has written once to a table of `commits` versions. Only its requests move the virtual clock. */
async function warmHandle(commits: number) {
  const runtime = new VirtualRuntime();
  const store = new FaultStore(new MemoryStore({ runtime }), runtime);
  const other = new Table<any>(await createTable({ store, runtime }, { schema: { id: 'integer', n: 'integer' } }));
  for (const file of range(0, 3)) await other.append(range(100 * file, 100 * file + 100).map((id) => ({ id, n: 0 })));
  await other.delete({ where: { id: [99, 199, 299] } });
  for (const version of range(5, commits))
    await commitRaw(store, version, [{ commitInfo: { timestamp: runtime.now() } }]);
  await other.checkpoint();
  const table = new Table<any>(await openTable({ store, runtime }));
  await table.append([{ id: -1, n: 0 }]);
  store.delay({}, ROUND_TRIP_MS, { times: Infinity });

  /** The round trips that each write waited for, but for those that were due a checkpoint. */
  const roundTrips = (write: (n: number) => Promise<{ version: number }>, pauseMs: number) =>
    runtime.run(async () => {
      const counts: { count: number; turn: number }[] = [];
      for (const n of range(0, 3 * CHECKPOINT_INTERVAL)) {
        await runtime.sleep(pauseMs);
        const startMs = runtime.now();
        const { version } = await write(n);
        const turn = pauseMs === 0 && version % TURN_EVERY === 0 ? 1 : 0;
        if (version % CHECKPOINT_INTERVAL !== 0)
          counts.push({ count: (runtime.now() - startMs) / ROUND_TRIP_MS, turn });
      }
      return counts;
    });
  return { table, roundTrips };
}

describe.each([
  [5, 0],
  [2_050, 0],
  [2_050, 3_600_000],
])('on a warm handle, after %i commits and with pauses of %i ms', (commits, pauseMs) => {
  test('an append waits for two round trips, and one more at a turn', async () => {
    const { table, roundTrips } = await warmHandle(commits);
    const counts = await roundTrips((n) => table.append([{ id: 1_000 + n, n }]), pauseMs);
    expect(counts).toHaveLength(27);
    expect(counts.map(({ count }) => count)).toEqual(counts.map(({ turn }) => 2 + turn));
  });

  test('a small upsert waits for at most five', async () => {
    const { table, roundTrips } = await warmHandle(commits);
    const rows = (n: number) => [n, 100 + n, 200 + n, 1_000 + n].map((id) => ({ id, n: 1 }));
    const counts = await roundTrips((n) => table.upsert(rows(n), ON_ID), pauseMs);
    expect(counts).toHaveLength(27);
    expect(Math.max(...counts.map(({ count }) => count))).toBeLessThanOrEqual(5);
  });
});
