import { getEventListeners } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { systemRuntime } from '@deltawright/schema';
import { expect, test } from 'vitest';
import { parseRemoteUrl, type RemoteService, RemoteStore } from '../src/index.ts';

const PART = 8 * 2 ** 20;
const runtime = { ...systemRuntime, sleep: async () => {} };

function storeOver(service: Partial<RemoteService>, requestTimeoutMs?: number) {
  const whole = { secrets: [], keysPerDelete: 1, diagnose: () => ({}), ...service } as RemoteService;
  return new RemoteStore(whole, { url: 's3://b/t', root: 't', runtime, requestTimeoutMs });
}

test.each([
  ['s3://b/t/', { host: 'b', path: 't', root: 's3://b/t' }],
  ['S3A://b', { scheme: 's3a', path: '', root: 's3a://b' }],
  ['s3://b/a b/é', { path: 'a b/é', root: 's3://b/a%20b/%C3%A9' }],
  ['s3://b/a%20b%3F%2525', { path: 'a b?%25', root: 's3://b/a%20b%3F%2525' }],
  [
    'abfss://c@a.dfs.core.windows.net/t?sig=x',
    { user: 'c', query: 'sig=x', root: 'abfss://c@a.dfs.core.windows.net/t' },
  ],
])('parses %s', (url, expected) => {
  expect(parseRemoteUrl(url)).toMatchObject(expected);
});

test.each([
  's3://',
  's3:///t',
  's3://key:SECRET@b/t',
  's3://b/t/../SECRET',
  's3://b//t',
  's3://b/5%',
  's3://b/t#SECRET',
])('refuses %s without repeating it', (url) => {
  const refusal = { code: 'DELTA_INVALID_ARGUMENT', message: expect.not.stringContaining('SECRET') };
  expect(() => parseRemoteUrl(url)).toThrow(expect.objectContaining(refusal));
});

test('a slow upload holds its source back, and an abort ends both', async () => {
  let produced = 0;
  let closed = false;
  let aborted = false;
  async function* endless() {
    try {
      for (const part = new Uint8Array(PART); ; produced++) yield part;
    } finally {
      closed = true;
    }
  }
  const never = () => new Promise(() => {});
  const abort = async () => {
    aborted = true;
  };
  const store = storeOver({ startUpload: async () => ({ putPart: never, complete: never, abort }) });
  const controller = new AbortController();
  const putting = store.put('f', endless(), { signal: controller.signal });
  await setImmediate();
  expect(produced).toBe(4);
  controller.abort();
  await expect(putting).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
  expect({ closed, aborted }).toEqual({ closed: true, aborted: true });
});

test('refuses an object of more parts than S3 takes', async () => {
  async function* huge() {
    for (const part = new Uint8Array(PART); ; ) yield part;
  }
  const done = async () => {};
  const store = storeOver({ startUpload: async () => ({ putPart: done, complete: done, abort: done }) });
  await expect(store.put('f', huge())).rejects.toMatchObject({ code: 'DELTA_LIMIT_EXCEEDED' });
});

test('a request that ignores its signal still times out', async () => {
  const store = storeOver({ get: () => new Promise(() => {}) }, 5);
  await expect(store.get('f')).rejects.toMatchObject({ transient: true, message: expect.stringContaining('5 ms') });
});

test('a large delete repeats only the requests that failed, and leaves no listener on the signal', async () => {
  const sent: string[] = [];
  const store = storeOver({
    async delete([key]) {
      sent.push(key);
      if (sent.indexOf(key) === sent.length - 1) throw new Error('reset');
    },
  });
  const { signal } = new AbortController();
  await store.delete(
    Array.from({ length: 100 }, (_, index) => `${index}`),
    { signal },
  );
  expect(sent).toHaveLength(200);
  expect(getEventListeners(signal, 'abort')).toEqual([]);
});
