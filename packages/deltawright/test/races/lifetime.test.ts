import { seededRandom } from '@deltawright/testing';
import { beforeAll, describe, expect, test } from 'vitest';
import { ConflictError, sql } from '../../src/index.ts';
import { commitPath, errorOf, range, storedFiles } from '../support.ts';
import { loadLibraries } from './contention.ts';
import { beatWith, contested, counters, FAIL, recorder, show, virtualTable } from './rivals.ts';

const DAY_MS = 86_400_000;
const INCREMENT = { where: { id: 1 }, set: { n: sql`n + 1` } };

beforeAll(loadLibraries);

describe.each([
  [
    'its input has been vacuumed',
    async ({ table, runtime }) => {
      await table.optimize();
      await runtime.sleep(8 * DAY_MS);
      await table.vacuum();
    },
  ],
  [
    "the winners' commits have been cleaned away",
    async ({ table, store }) => {
      await table.append(counters([9]));
      await table.delete({ where: { id: 9 } });
      await table.checkpoint();
      await store.delete(range(0, 4).map(commitPath));
    },
  ],
])('a write that finds %s', (_, forget) => {
  async function outdated(options: object) {
    const made = await virtualTable();
    return made.runtime.run(async () => {
      const stale = await made.open({ version: 1 });
      await made.table.update(INCREMENT);
      await forget(made);
      const outcome = await stale.update({ ...INCREMENT, ...options }).catch((error) => error);
      return { outcome, rows: await show(await made.open()) };
    });
  }

  test('runs again', async () => {
    expect(await outdated({})).toMatchObject({ outcome: { committed: true }, rows: '1:2 2:0 3:0 4:0' });
  });

  test("fails with 'fail'", async () => {
    expect(await outdated(FAIL)).toEqual({ outcome: expect.any(ConflictError), rows: '1:1 2:0 3:0 4:0' });
  });

  test.each([
    [false, { committed: true }],
    [true, expect.any(ConflictError)],
  ])("as a transaction with 'fail', fails only if it has read (%s)", async (reads, expected) => {
    const made = await virtualTable();
    const outcome = await made.runtime.run(async () => {
      let isFirstRun = true;
      const work = async (tx) => {
        if (reads) await tx.toArray();
        await tx.append(counters([7]));
        if (!isFirstRun) return;
        isFirstRun = false;
        await made.table.update(INCREMENT);
        // No clean-up takes a commit that is under an hour old.
        await made.runtime.sleep(DAY_MS);
        await forget(made);
      };
      return (await made.open()).transaction(work, FAIL).catch((error) => error);
    });
    expect(outcome instanceof Error ? outcome : { committed: outcome.committed }).toEqual(expected);
  });
});

describe('a write that slept past the file retention', () => {
  async function sleepThrough(write: (table: any) => Promise<any>, { vacuums }: { vacuums: boolean }) {
    const { runtime, store, table, open } = await virtualTable();
    store.intercept({ method: 'put', path: '.parquet' }, async (_, send) => {
      await send();
      await runtime.sleep(8 * DAY_MS);
      if (vacuums) await table.vacuum();
    });
    return runtime.run(async () => {
      const outcome = await write(await open()).catch((error) => error);
      return { outcome, rows: await show(await open()) };
    });
  }

  test('runs again, as its uploads may be gone', async () => {
    const { onEvent, count } = recorder();
    const { rows } = await sleepThrough((table) => table.update({ ...INCREMENT, onEvent }), { vacuums: true });
    expect([count('run-again'), rows]).toEqual([1, '1:1 2:0 3:0 4:0']);
  });

  async function* stream(rows: object[]) {
    yield* rows;
  }

  test('copies the uploads of a consumed stream', async () => {
    const { rows } = await sleepThrough((table) => table.append(stream(counters([5]))), { vacuums: false });
    expect(rows).toBe('1:0 2:0 3:0 4:0 5:0');
  });

  test('commits nothing if those are gone', async () => {
    // Too large and too random for the handle to have kept a copy of the file.
    const random = seededRandom(1);
    const many = range(0, 300_000).map(() => ({ id: (random() * 2 ** 32) | 0, n: (random() * 2 ** 32) | 0 }));
    const { outcome, rows } = await sleepThrough((table) => table.append(stream(many)), { vacuums: true });
    expect([outcome.code, rows.slice(0, 99)]).toEqual(['DELTA_OBJECT_NOT_FOUND', '1:0 2:0 3:0 4:0']);
  });
});

test('retries are bounded by time, not by a count', async () => {
  for (const timeoutMs of [undefined, 10_000]) {
    const { runtime, store, table, open } = await virtualTable();
    const win = (id: number) => () => runtime.sleep(1_000).then(() => table.append(counters([id])));
    beatWith(store, range(10, 50).map(win));
    const own = await open();
    const startMs = runtime.now();
    const outcome = await runtime.run(() => own.update({ ...INCREMENT, timeoutMs }).catch((error) => error));
    if (timeoutMs === undefined) {
      expect(outcome).toMatchObject({ committed: true, attempts: 41 });
      continue;
    }
    expect(outcome).toMatchObject({ code: 'DELTA_TIMEOUT', message: expect.stringContaining('Nothing was committed') });
    expect(runtime.now() - startMs).toBeGreaterThanOrEqual(timeoutMs);
    expect(runtime.now() - startMs).toBeLessThanOrEqual(timeoutMs + 1_000);
    expect(await table.toArray({ where: { id: 1 } })).toEqual(counters([1]));
    expect(await storedFiles(store)).toHaveLength((await table.describe()).fileCount);
  }
});

test('an abort between rounds commits nothing and leaves no file', async () => {
  const { table, stale, store } = await contested();
  await table.update(INCREMENT);
  const before = await storedFiles(store);
  const controller = new AbortController();
  const onEvent = ({ type }) => type === 'rebased' && controller.abort();
  expect((await errorOf(stale.update({ ...INCREMENT, signal: controller.signal, onEvent }))).code).toBe(
    'DELTA_ABORTED',
  );
  expect([await show(table), await storedFiles(store)]).toEqual(['1:1 2:0 3:0 4:0', before]);
});
