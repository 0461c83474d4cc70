import { systemRuntime } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { describe, expect, test } from 'vitest';
import { FaultStore, listPaths, storeContract } from '../src/index.ts';

const one = Uint8Array.of(1);
const transient = { transient: true };

function setUp(runtime = systemRuntime) {
  const inner = new MemoryStore();
  return { inner, store: new FaultStore(inner, runtime) };
}

describe('with no hook', () => {
  test.each(storeContract)('$name', ({ run }) => {
    const roots: Record<string, MemoryStore> = { table: new MemoryStore(), table2: new MemoryStore() };
    return run(async (name) => new FaultStore(roots[name]));
  });
});

test('the contract catches a store that checks, then puts', async () => {
  const inner = new MemoryStore();
  const store = new FaultStore(inner);
  store.putIfAbsent = async (path, body) => {
    if ((await listPaths(inner)).includes(path)) return 'exists';
    await inner.put(path, body);
    return 'created';
  };
  const race = storeContract.find(({ name }) => name.includes('one winner'));
  await expect(race?.run(async () => store)).rejects.toMatchObject({ actual: 12, expected: 1 });
});

test('fails matching requests, as often as asked, and logs them all', async () => {
  const { inner, store } = setUp();
  store.fail({ method: 'put', path: /\.json$/ }, { times: 2 });
  await store.put('a.parquet', one);
  await expect(store.put('b.json', one)).rejects.toMatchObject(transient);
  await expect(store.put('c.json', one)).rejects.toMatchObject(transient);
  await store.put('d.json', one);
  expect(await listPaths(inner)).toEqual(['a.parquet', 'd.json']);
  expect(store.matching({ path: '.json' }).map(({ bytes }) => bytes)).toEqual([1, 1, 1]);
});

test('drops the reply of a request that took effect', async () => {
  const { inner, store } = setUp();
  store.dropReply({});
  await expect(store.putIfAbsent('a', one)).rejects.toMatchObject(transient);
  expect(await listPaths(inner)).toEqual(['a']);
});

test('lands a put after its caller has given up', async () => {
  const { inner, store } = setUp();
  const late = store.landLate({ method: 'putIfAbsent' });
  const controller = new AbortController();
  await expect(store.putIfAbsent('a', one, { signal: controller.signal })).rejects.toMatchObject(transient);
  controller.abort();
  expect(await listPaths(inner)).toEqual([]);
  expect(await late.land()).toBe('created');
});

test.each([
  ['request', [], 'exists'],
  ['reply', ['a'], 'created'],
] as const)('pauses a %s', async (at, meanwhile, outcome) => {
  const { inner, store } = setUp();
  const gate = store.pause({}, { at });
  const putting = store.putIfAbsent('a', one);
  await gate.reached;
  expect(await listPaths(inner)).toEqual(meanwhile);
  await inner.putIfAbsent('a', one);
  gate.resume();
  expect(await putting).toBe(outcome);
});

test('delays on the injected clock until it is healed', async () => {
  const sleeps: number[] = [];
  const { store } = setUp({ ...systemRuntime, sleep: async (ms) => void sleeps.push(ms) });
  store.delay({}, 25, { times: Infinity });
  await store.put('a', one);
  await store.get('a');
  store.heal();
  await store.get('a');
  expect(sleeps).toEqual([25, 25]);
});
