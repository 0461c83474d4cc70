import { systemRuntime } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { createTable, openTable, Table } from '@deltawright/table';
import { FaultStore, VirtualRuntime } from '@deltawright/testing';
import { range } from '../support.ts';

export const ROUND_TRIP_MS = 25;
const SCHEMA = { id: 'integer', n: 'integer' };
const ON_ID = { on: ['id'] };

/** The virtual clock would run on while a WASM library loads. */
export async function loadLibraries() {
  const connection = { store: new MemoryStore(), runtime: systemRuntime };
  const table = new Table<any>(await createTable(connection, { schema: SCHEMA }));
  await table.append(range(0, 2).map((id) => ({ id, n: 0 })));
  await table.delete({ where: 'id = 1' });
}

/** One table of `rowCount` rows on a virtual clock. Each writer has a handle and a slow line of its own. */
async function arena(seed: number, rowCount: number, properties = {}) {
  const runtime = new VirtualRuntime({ seed });
  const memory = new MemoryStore({ runtime });
  const table = new Table<any>(await createTable({ store: memory, runtime }, { schema: SCHEMA, properties }));
  await table.append(range(0, rowCount).map((id) => ({ id, n: 0 })));
  const lines: FaultStore[] = [];
  const oneWay = () => (ROUND_TRIP_MS / 2) * (0.85 + 0.3 * runtime.random());

  /** `computeMs` is the processor time that each upload stands for. */
  async function writer(computeMs = (_bytes: number) => 3) {
    const store = new FaultStore(memory, runtime);
    const handle = await openTable({ store, runtime });
    const travel = async ({ method, bytes }, send) => {
      await runtime.sleep(oneWay() + (method === 'put' ? computeMs(bytes) : 0));
      return send().finally(() => runtime.sleep(oneWay()));
    };
    store.requests.length = 0;
    store.intercept({}, travel, { times: Infinity });
    lines.push(store);
    return new Table<any>(handle);
  }

  async function timed(write: () => Promise<any>) {
    const startMs = runtime.now();
    return { ...(await write()), ms: runtime.now() - startMs };
  }

  const requestCount = () => lines.reduce((total, { requests }) => total + requests.length, 0);
  return { runtime, table, writer, timed, requestCount };
}

/** Each writer makes its writes back to back. With `headStart`, the first runs alone for a while and never rests. */
export async function crowd({ seed = 1, writers, writes, kind, headStart = 0, properties = {} }: any) {
  const { runtime, table, writer, timed, requestCount } = await arena(seed, 1_000, properties);
  const tables = await Promise.all(range(0, writers).map(() => writer()));
  const results: any[] = [];
  let nextId = 0;
  let busy = writers - 1;
  const write = (own: Table<any>) => {
    const rows = [{ id: nextId++, n: 1 }];
    return timed(() => (kind === 'append' ? own.append(rows) : own.upsert(rows, ON_ID)));
  };
  const ms = await runtime.run(async () => {
    for (let i = 0; i < headStart; i++) await write(tables[0]);
    const startMs = runtime.now();
    const work = async (own: Table<any>, index: number) => {
      if (index > 0) await runtime.sleep(ROUND_TRIP_MS * runtime.random());
      const isRestless = () => index === 0 && headStart > 0 && busy > 0;
      for (let i = 0; i < writes || isRestless(); i++) results.push(await write(own));
      if (index > 0) busy--;
    };
    await Promise.all(tables.map(work));
    return runtime.now() - startMs;
  });
  const mean = (of: (result: any) => number) => results.reduce((total, each) => total + of(each), 0) / results.length;
  return {
    rowsWritten: (await table.toArray({ where: { n: 1 } })).length,
    writesMade: nextId,
    roundTripsPerWrite: ms / ROUND_TRIP_MS / results.length,
    slowestOverMean: Math.max(...results.map((each) => each.ms)) / mean((each) => each.ms),
    attemptsPerWrite: mean((each) => each.attempts),
    requestsPerWrite: requestCount() / nextId,
  };
}

/** One MERGE of every key, beside writers that keep upserting single keys among them. */
export async function largeMerge({ seed = 1, rivals, keys, encodeMs = 400, roundMs = 25, properties = {} }: any) {
  // Unpacked, a file's size tells how many rows it holds.
  const { runtime, table, writer, timed } = await arena(seed, keys, {
    ...properties,
    'delta.parquet.format.version': '1.0.0',
  });
  const large = await writer((bytes) => (bytes > 2 * keys ? encodeMs : roundMs));
  const small = await Promise.all(range(0, rivals).map(() => writer()));
  const upserts: any[] = [];
  let isDone = false;
  let nextId = 0;
  const keepUpserting = async (own: Table<any>) => {
    while (!isDone) {
      const id = nextId++ % keys;
      upserts.push({ id, ...(await own.upsert([{ id, n: 1 }], ON_ID)) });
    }
  };
  const merge = await runtime.run(async () => {
    const rivalling = Promise.all(small.map(keepUpserting));
    await runtime.sleep(1_000 + 2_000 * runtime.random());
    const rows = range(0, keys).map((id) => ({ id, n: 2 }));
    const startVersion = (await table.describe()).version;
    const result = await timed(() => large.upsert(rows, ON_ID));
    isDone = true;
    await rivalling;
    return { ...result, startVersion };
  });
  return { merge, upserts, table };
}
