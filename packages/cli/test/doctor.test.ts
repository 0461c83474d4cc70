import { MemoryStore, memoryStoreAt, StorageError } from '@deltawright/storage';
import { afterEach, expect, test, vi } from 'vitest';
import { command, newUrl, objectsIn, orders, scratchFolder } from './run-command.ts';

afterEach(() => vi.restoreAllMocks());

const denied = () => Promise.reject(new StorageError('DELTA_STORAGE_DENIED', 'Denied.'));

async function examine(url: string) {
  const { code, stdout } = await command(['doctor', url, '--json']);
  const { checks, ok } = JSON.parse(stdout);
  expect(ok).toBe(code === 0);
  const notOk = checks.filter(({ status }: any) => status !== 'ok');
  return {
    code,
    found: Object.fromEntries(notOk.map(({ name, status, message }: any) => [name, `${status}: ${message}`])),
  };
}

test('a sound table passes, and nothing outside a hidden folder is written', async () => {
  const { url } = await orders();
  const before = await objectsIn(url);
  const writes = [vi.spyOn(MemoryStore.prototype, 'put'), vi.spyOn(MemoryStore.prototype, 'putIfAbsent')];
  expect(await examine(url)).toEqual({ code: 0, found: {} });
  const paths = writes.flatMap(({ mock }) => mock.calls.map(([path]) => path));
  expect(paths).toHaveLength(81);
  expect(paths.filter((path) => !path.startsWith('_deltawright_doctor_'))).toEqual([]);
  expect(await objectsIn(url)).toEqual(before);
});

test('a folder that does not exist is examined, and not left behind', async () => {
  const folder = scratchFolder();
  const { code, stdout } = await command(['doctor', `${folder.path}/lake/orders`]);
  expect([code, stdout]).toEqual([
    0,
    expect.stringMatching(/ok +conditional put.*warning +table +There is no Delta table/s),
  ]);
  expect(folder.names()).toEqual([]);
});

test('a store that checks and then writes passes one request at a time, but is caught by the race', async () => {
  const { url } = await orders();
  const before = await objectsIn(url);
  vi.spyOn(MemoryStore.prototype, 'putIfAbsent').mockImplementation(async function (this: MemoryStore, path, body) {
    if (await this.get(path).catch(() => undefined)) return 'exists';
    await this.put(path, body);
    return 'created';
  });
  expect(await examine(url)).toEqual({
    code: 5,
    found: { 'conditional put': expect.stringMatching(/^failed: 8 of 8 .*Upgrade/) },
  });
  expect(await objectsIn(url)).toEqual(before);
});

test('a store that says "exists" and overwrites all the same is caught', async () => {
  const { url } = await orders();
  const real = MemoryStore.prototype.putIfAbsent;
  vi.spyOn(MemoryStore.prototype, 'putIfAbsent').mockImplementation(async function (this: MemoryStore, path, body) {
    const outcome = await real.call(this, path, body);
    if (outcome === 'exists') await this.put(path, body);
    return outcome;
  });
  expect((await examine(url)).found).toEqual({ 'conditional put': expect.stringContaining("the winner's bytes") });
});

test("a winner's lost reply is no fault of the store", async () => {
  const { url } = await orders();
  const real = MemoryStore.prototype.putIfAbsent;
  vi.spyOn(MemoryStore.prototype, 'putIfAbsent').mockImplementationOnce(async function (this: MemoryStore, path, body) {
    expect(await real.call(this, path, body)).toBe('created');
    throw new StorageError('DELTA_STORAGE_FAILED', 'Reset.', { transient: true });
  });
  expect(await examine(url)).toEqual({ code: 0, found: {} });
});

test('without the right to write, what depends on it is skipped and the table is still checked', async () => {
  const { url } = await orders();
  vi.spyOn(MemoryStore.prototype, 'put').mockImplementation(denied);
  const skipped = expect.stringMatching(/^skipped/);
  expect(await examine(url)).toEqual({
    code: 5,
    found: { write: 'failed: Denied.', read: skipped, clock: skipped, 'conditional put': skipped, delete: skipped },
  });
});

test('a missing right to delete, a wrong clock and a table without vectors are warnings', async () => {
  const { url } = await orders({ properties: { 'delta.enableDeletionVectors': false } });
  vi.spyOn(MemoryStore.prototype, 'delete').mockImplementation(denied);
  const real = MemoryStore.prototype.list;
  vi.spyOn(MemoryStore.prototype, 'list').mockImplementation(async function* (this: MemoryStore, ...args) {
    for await (const object of real.apply(this, args)) yield { ...object, modifiedMs: object.modifiedMs + 600_000 };
  });
  expect(await examine(url)).toEqual({
    code: 0,
    found: {
      clock: expect.stringMatching(/^warning.*NTP/),
      delete: expect.stringMatching(/^warning.*Remove _deltawright_doctor_/),
      table: expect.stringMatching(/^warning.*delta\.enableDeletionVectors/),
    },
  });
});

test('a table that needs an unknown feature to be written fails by its name', async () => {
  const url = newUrl();
  const schemaString = JSON.stringify({
    type: 'struct',
    fields: [{ name: 'id', type: 'long', nullable: true, metadata: {} }],
  });
  const actions = [
    { protocol: { minReaderVersion: 1, minWriterVersion: 7, writerFeatures: ['fromTheFuture'] } },
    { metaData: { id: 'id', format: { provider: 'parquet' }, schemaString, partitionColumns: [], configuration: {} } },
  ];
  await memoryStoreAt(url).put(
    `_delta_log/${'0'.repeat(20)}.json`,
    Buffer.from(actions.map((each) => JSON.stringify(each)).join('\n')),
  );
  expect(await examine(url)).toEqual({ code: 7, found: { table: expect.stringMatching(/^failed.*fromTheFuture/) } });
});
