import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { DeltaError, type DeltaTable, sql } from '../src/index.ts';
import { sharedPool } from '../src/pool.ts';
import { actionsOf, commitPath, errorOf, newTable, range, rowsOf } from './support.ts';

type Table = DeltaTable<any>;
type Operation = (table: Table) => PromiseLike<unknown>;
type Damage = (bytes: Uint8Array) => Uint8Array | undefined;

const rowsFrom = (start: number, end: number) => range(start, end).map((id) => ({ id, text: `row ${id}` }));
/** One row of each data file, so that a write has work under way when it meets the damage. */
const CHANGES = [5, 105, 205].map((id) => ({ id, text: 'changed' }));
const WHERE = 'id % 100 = 5';

async function drain(items: AsyncIterable<unknown>): Promise<void> {
  for await (const _ of items);
}

/** Each needs the rows of every data file. */
const ON_ROWS: Record<string, Operation> = {
  toArray: (table) => table.toArray(),
  rows: (table) => drain(table.rows({ where: WHERE })),
  batches: (table) => drain(table.batches()),
  update: (table) => table.update({ where: WHERE, set: { text: sql`upper(text)` } }),
  delete: (table) => table.delete({ where: WHERE }),
  upsert: (table) => table.upsert(CHANGES, { on: ['id'] }),
  overwrite: (table) => table.overwrite(CHANGES, { where: WHERE }),
  optimize: (table) => table.optimize(),
  'optimize by z-order': (table) => table.optimize({ zOrderBy: ['id', 'text'] }),
  transaction: (table) =>
    table.transaction(async (transaction) => {
      await transaction.append(rowsFrom(900, 901));
      await transaction.delete({ where: WHERE });
    }),
};

const ON_LOG: Record<string, Operation> = {
  ...ON_ROWS,
  append: (table) => table.append(CHANGES),
  describe: (table) => table.describe(),
  history: (table) => table.history(),
  checkpoint: (table) => table.checkpoint(),
  restore: (table) => table.restore({ version: 1 }),
  vacuum: (table) => table.vacuum({ retentionHours: 0, force: true }),
};

const missing: Damage = () => undefined;
const cutTo =
  (share: number): Damage =>
  (bytes) =>
    bytes.slice(0, Math.floor(bytes.length * share));
/** A negative place counts from the end. */
const filled =
  (value: number, start: number, end?: number): Damage =>
  (bytes) =>
    bytes.slice().fill(value, start, end);
const flipped =
  (at: number): Damage =>
  (bytes) =>
    bytes.with(at, (bytes.at(at) as number) ^ 0xff);

/** Versions 1 to 3 add a file each, 4 deletes a row of the second by a vector, and 5 deletes one of the third. */
async function soundTable() {
  const { table, store, open } = await newTable({ id: 'integer', text: 'string' });
  const early = await open();
  for (const start of [0, 100, 200]) await table.append(rowsFrom(start, start + 100));
  await table.delete({ where: 'id = 150' });
  const paths = async () => {
    const all: string[] = [];
    for await (const { path } of store.list('')) all.push(path);
    return all;
  };
  const vectorFile = (await paths()).find((path) => path.endsWith('.bin')) as string;
  await table.delete({ where: 'id = 250' });
  const dataFile: string = (await actionsOf(store, 2)).find((action) => action.add).add.path;
  /** Resolves to the function that puts the file back. */
  const damage = async (path: string, change: Damage) => {
    const original = Uint8Array.from(await store.get(path));
    const bytes = change(original);
    await (bytes ? store.put(path, bytes) : store.delete([path]));
    return () => store.put(path, original);
  };
  return { early, open, paths, damage, dataFile, vectorFile, rows: await rowsOf(table) };
}

function expectToName(error: any, path: string, operation: string): void {
  expect(error, operation).toBeInstanceOf(DeltaError);
  expect(error.code, operation).toMatch(/^DELTA_(CORRUPT_TABLE|OBJECT_NOT_FOUND)$/);
  expect(error.message, operation).toContain(path);
}

describe.each<[string, Damage]>([
  ['is missing', missing],
  ['is empty', cutTo(0)],
  ['is cut short', cutTo(0.9)],
  ['is not text', filled(0xff, 20, 30)],
])('a commit that %s', (_, change) => {
  it('fails opening, and every call of a handle that was open before', async () => {
    const { early, open, paths, damage, rows } = await soundTable();
    const repair = await damage(commitPath(3), change);
    const before = await paths();
    expectToName(await errorOf(open()), commitPath(3), 'open');
    expectToName(await errorOf(open({ version: 4 })), commitPath(3), 'open at a later version');
    for (const [name, operation] of Object.entries(ON_LOG))
      expectToName(await errorOf(operation(early)), commitPath(3), name);
    expect(await paths()).toEqual(before);
    expect(await (await open({ version: 2 })).toArray()).toHaveLength(200);
    await repair();
    expect(await rowsOf(early)).toEqual(rows);
  });
});

it('does not take a truncated last commit for the end of the log', async () => {
  const { early, open, paths, damage } = await soundTable();
  await damage(commitPath(5), cutTo(0.9));
  const before = await paths();
  expectToName(await errorOf(open()), commitPath(5), 'open');
  expectToName(await errorOf(early.append(CHANGES)), commitPath(5), 'append');
  expect(await paths()).toEqual(before);
});

describe.each([false, true])('with worker threads: %s', (useWorkers) => {
  beforeEach(() => {
    vi.spyOn(sharedPool, 'isWorthSending').mockReturnValue(useWorkers);
    vi.spyOn(sharedPool, 'warmUp').mockReturnValue(useWorkers);
    vi.spyOn(sharedPool, 'run');
  });

  afterEach(() => {
    const jobs = vi.mocked(sharedPool.run).mock.calls.length;
    vi.restoreAllMocks();
    expect(jobs > 0).toBe(useWorkers);
  });

  it.each<['dataFile' | 'vectorFile', string, Damage]>([
    ['vectorFile', 'is missing', missing],
    ['vectorFile', 'is cut short', cutTo(0.5)],
    ['vectorFile', 'has a bad checksum', flipped(-1)],
    ['vectorFile', 'deletes another row than its checksum says', flipped(-6)],
    ['dataFile', 'is missing', missing],
    ['dataFile', 'is empty', cutTo(0)],
    ['dataFile', 'is cut short', cutTo(0.5)],
    ['dataFile', 'has a damaged footer', filled(0xff, -150, -8)],
    ['dataFile', 'has a footer of a wrong length', filled(0x7f, -8, -4)],
    ['dataFile', 'has damaged pages', filled(0xff, 4, 200)],
  ])('a %s that %s fails reads and writes, which leave nothing behind', async (kind, _, change) => {
    const sound = await soundTable();
    const { open, paths, damage, rows } = sound;
    const repair = await damage(sound[kind], change);
    const before = await paths();
    for (const [name, operation] of Object.entries(ON_ROWS)) {
      const table = await open();
      expectToName(await errorOf(operation(table)), sound[kind], name);
      await table.close();
      expect(await paths(), name).toEqual(before);
    }
    const table = await open();
    expect(await table.toArray({ where: 'id < 100' })).toHaveLength(100);
    expectToName(await errorOf(table.toArray()), sound[kind], 'a second read');
    await repair();
    expect(await rowsOf(table)).toEqual(rows);
  });

  it('survives damage anywhere in a data file, and never returns only some of the rows', async () => {
    const { open, damage, dataFile, rows } = await soundTable();
    let size = 0;
    await damage(dataFile, (bytes) => {
      size = bytes.length;
      return bytes;
    });
    let failures = 0;
    for (let at = 0; at < size; at += 23) {
      const repair = await damage(dataFile, flipped(at));
      const [outcome] = await Promise.allSettled([(await open()).toArray()]);
      // Pages carry no checksum, so a changed value can go unseen.
      if (outcome.status === 'fulfilled') expect(outcome.value, `byte ${at}`).toHaveLength(rows.length);
      else expectToName(outcome.reason, dataFile, `byte ${at}`);
      failures += Number(outcome.status === 'rejected');
      await repair();
    }
    expect(failures).toBeGreaterThan(0);
    expect(await rowsOf(await open())).toEqual(rows);
  });
});
