import { setTimeout as sleep } from 'node:timers/promises';
import { describe, expect, test } from 'vitest';
import type { VacuumResult } from '../../packages/deltawright/src/index.ts';
import {
  azurite,
  behindProxy,
  dataFiles,
  type Fault,
  minio,
  type ProxiedRequest,
  putsCommit,
  putsDataFile,
  type TestTable,
  Writer,
} from '../support/index.ts';
import { COUNTERS, counter, create, deltaRsRows, ourRows, range, sparkRows, sum, totals } from './helpers.ts';

const FAULTS = { serverError: 0.02, reset: 0.02, dropReply: 0.02 };
const WORKERS = 3;
const LEAST_WRITES = 10;
/** Covers the time that VACUUM takes to read the store's clock, and a store that rounds its times to seconds. */
const VACUUM_MARGIN_MS = 10_000;

/** A process dies at such a request. Its request then reaches the store all the same, or is lost. */
interface Death {
  readonly at: (request: ProxiedRequest) => boolean;
  readonly lands: boolean;
}

const DEATHS: Death[] = [
  { at: putsCommit, lands: true },
  { at: putsCommit, lands: false },
  { at: putsDataFile, lands: true },
];

/** A process behind a faulty proxy of its own, and a supervisor that starts it again when it is killed. */
async function supervised(place: TestTable, seed: number) {
  let writer = new Writer();
  let death: Death | undefined;
  let commits = 0;
  const table = await behindProxy(place, {
    seed,
    faults: FAULTS,
    async intercept(request): Promise<Fault | undefined> {
      if (!death?.at(request)) return putsCommit(request) && ++commits % 5 === 0 ? 'dropReply' : undefined;
      const { lands } = death;
      death = undefined;
      await writer.kill();
      return lands ? 'dropReply' : 'reset';
    },
  });
  const worker = {
    table,
    kills: 0,
    doom(next: Death) {
      death = next;
    },
    /** Runs the work from its start in one process after another, until one lives to finish it. */
    async run<Result>(work: (writer: Writer) => Promise<Result>): Promise<Result> {
      try {
        return await work(writer);
      } catch (error: any) {
        if (error.code !== 'SIGKILL') throw error;
        worker.kills++;
        writer = new Writer();
        return worker.run(work);
      }
    },
    stop: () => Promise.all([writer.kill(), table.proxy.close()]),
  };
  return worker;
}

describe.concurrent.each([minio, azurite])('on $name, through a faulty proxy', (store) => {
  test('killed workers repeat their writes beside OPTIMIZE and VACUUM, and each counts once', async (context) => {
    const place = store.newTable();
    const start = range(0, 20).map((id) => counter(id, 0));
    const table = await create(place, COUNTERS, { rows: start, properties: { 'delta.checkpointInterval': 10 } });
    const everyone = await Promise.all(range(0, WORKERS + 1).map((seed) => supervised(place, seed)));
    const [keeper, ...workers] = everyone;
    context.onTestFinished(async () => void (await Promise.all(everyone.map(({ stop }) => stop()))));

    const sent: ReturnType<typeof counter>[] = [];
    const busySince = workers.map(() => Date.now());
    const seen = { writes: 0, committedUnheard: 0, optimized: 0, vacuumed: 0 };
    const isDone = () => seen.committedUnheard > 0 && seen.optimized > 1 && seen.vacuumed > 0 && keeper.kills > 0;

    const working = Promise.all(
      workers.map(async (worker, at) => {
        const rowsOf = (job: number) =>
          job % 4 === 3 ? [counter(1_000 * (at + 1) + job)] : [counter(0), counter(1 + ((at + job) % 19), job + 1)];
        const write = (writer: Writer, job: number) => {
          const options = { idempotencyKey: `worker ${at}, job ${job}` };
          if (job % 4 === 3) return writer.call(worker.table, 'append', rowsOf(job), options);
          return writer.add(worker.table, rowsOf(job), options);
        };
        for (let job = 0; !context.signal.aborted && (job < LEAST_WRITES || !isDone()); job++) {
          if (job % 3 === 1 && (job < LEAST_WRITES || seen.committedUnheard === 0)) {
            worker.doom(DEATHS[job < LEAST_WRITES ? (at + Math.floor(job / 3)) % DEATHS.length : 0]);
          }
          busySince[at] = Date.now();
          const { kills } = worker;
          const result = await worker.run(async (writer) => {
            // A queue delivers again what it has not yet heard to be done, which may be more than the last job.
            if (worker.kills > kills) expect(await write(writer, job - 1)).toMatchObject({ skipped: 'duplicate' });
            return write(writer, job);
          });
          if (worker.kills === kills) expect(result.committed).toBe(true);
          if (result.skipped === 'duplicate') seen.committedUnheard++;
          seen.writes++;
          sent.push(...rowsOf(job));
          if (job >= LEAST_WRITES) await sleep(500);
        }
        busySince[at] = Number.POSITIVE_INFINITY;
      }),
    );

    const maintaining = (async () => {
      for (let round = 0; !context.signal.aborted && busySince.some(Number.isFinite); round++) {
        if (round === 1) keeper.doom(DEATHS[1]);
        const options = round % 2 === 0 ? {} : { zOrderBy: ['id', 'n'] };
        if ((await keeper.run((writer) => writer.call(keeper.table, 'optimize', options))).committed) seen.optimized++;
        // The default retention would delete nothing within a test. This is the least that spares the writes under way.
        const { filesDeleted } = await keeper.run((writer) => {
          const retentionMs = Math.max(0, Date.now() - Math.min(...busySince)) + VACUUM_MARGIN_MS;
          const forced = { retentionHours: retentionMs / 3_600_000, force: true };
          return writer.call<VacuumResult>(keeper.table, 'vacuum', forced);
        });
        seen.vacuumed += filesDeleted;
        await sleep(1_000);
      }
    })();
    await Promise.all([working, maintaining]);

    const requests = everyone.flatMap(({ table }) => table.proxy.requests);
    for (const { kills } of workers) expect(kills).toBeGreaterThanOrEqual(DEATHS.length);
    expect(new Set(requests.flatMap(({ fault }) => fault ?? []))).toEqual(new Set(Object.keys(FAULTS)));
    const lostReplies = requests.filter(
      (put) => putsCommit(put) && put.fault === 'dropReply' && Number(put.status) < 300,
    );
    expect(lostReplies.length, 'living writers lost replies too').toBeGreaterThan(seen.committedUnheard);
    const history = await table.history();
    expect(history.filter(({ operation }) => operation === 'MERGE' || operation === 'WRITE')).toHaveLength(
      seen.writes + 1,
    );

    // What the dead left behind goes too.
    await sleep(1_000);
    await table.vacuum({ retentionHours: 0, force: true });
    expect(await dataFiles(place)).toHaveLength((await table.describe()).fileCount);
    const expected = totals([...start, ...sent]);
    expect(await sparkRows(place)).toEqual(expected);
    expect(await deltaRsRows(place)).toEqual(expected);
    expect(await ourRows(place)).toEqual(expected);
    const faults = requests.filter(({ fault }) => fault).length;
    await context.annotate(JSON.stringify({ ...seen, kills: sum(everyone.map(({ kills }) => kills)), faults }));
  });
});
