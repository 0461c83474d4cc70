import { systemRuntime } from '@deltawright/schema';
import { FaultStore, listPaths } from '@deltawright/testing';
import { expect, test } from 'vitest';
import { MemoryStore, StorageError, withRetries } from '../src/index.ts';

const one = Uint8Array.of(1);
const always = { times: Infinity };

function setUp() {
  const clock = { nowMs: 0, sleeps: [] as number[] };
  const sleep = async (ms: number) => {
    clock.sleeps.push(ms);
    clock.nowMs += ms;
  };
  const runtime = { ...systemRuntime, now: () => clock.nowMs, random: () => 0, sleep };
  const faults = new FaultStore(new MemoryStore(), runtime);
  return { clock, runtime, faults, store: withRetries(faults, runtime) };
}

test('retries get, put, list and delete', async () => {
  const { faults, store } = setUp();
  for (const method of ['get', 'put', 'list', 'delete'] as const) faults.fail({ method }, { times: 2 });
  await store.put('a', one);
  expect(await store.get('a')).toEqual(one);
  await store.delete(['a']);
  expect(await listPaths(store)).toEqual([]);
  expect(faults.requests).toHaveLength(12);
});

test('sends a conditional put, a stream and a refused request once', async () => {
  const { faults, store } = setUp();
  faults.fail({}, { times: 2 });
  await expect(store.putIfAbsent('a', one)).rejects.toMatchObject({ transient: true });
  await expect(store.put('a', ReadableStream.from([one]))).rejects.toMatchObject({ transient: true });
  await expect(store.get('a')).rejects.toMatchObject({ code: 'DELTA_OBJECT_NOT_FOUND' });
  expect(faults.requests).toHaveLength(3);
});

test('backs off on the injected clock, and gives up by count', async () => {
  const { clock, faults, store } = setUp();
  faults.fail({}, always);
  await expect(store.get('a')).rejects.toMatchObject({ transient: true });
  expect(clock.sleeps).toEqual([13, 25, 50, 100, 200, 400, 800, 1_600, 2_500, 2_500]);
});

test('gives up by time when every try is slow', async () => {
  const { runtime, faults, store } = setUp();
  const timedOut = new StorageError('DELTA_STORAGE_FAILED', 'slow', { transient: true });
  faults.intercept({}, () => runtime.sleep(70_000).then(() => Promise.reject(timedOut)), always);
  await expect(store.get('a')).rejects.toBe(timedOut);
  expect(faults.requests).toHaveLength(3);
});

test('an abort ends the pause', async () => {
  const faults = new FaultStore(new MemoryStore());
  const controller = new AbortController();
  faults.fail({}, always);
  const reading = withRetries(faults, systemRuntime).get('a', { signal: controller.signal });
  controller.abort();
  await expect(reading).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
  expect(faults.requests).toHaveLength(1);
});

test('a listing that keeps breaking resumes, with nothing lost or repeated', async () => {
  const { runtime } = setUp();
  const inner = new MemoryStore();
  const paths = Array.from({ length: 30 }, (_, index) => `${100 + index}`);
  for (const path of paths) await inner.put(path, one);
  const flaky = new FaultStore(inner);
  flaky.list = async function* (folder, options) {
    for await (const object of inner.list(folder, options)) {
      yield object;
      throw new StorageError('DELTA_STORAGE_FAILED', 'reset', { transient: true });
    }
  };
  expect(await listPaths(withRetries(flaky, runtime), '', { startAfter: '100' })).toEqual(paths.slice(1));
});
