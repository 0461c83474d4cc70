import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { systemRuntime } from '@deltawright/schema';
import { MemoryStore } from '@deltawright/storage';
import { FaultStore } from '@deltawright/testing';
import { expect, test, vi } from 'vitest';
import { openStore } from '../src/open-store.ts';

const loaded = vi.hoisted((): string[] => []);
vi.mock('@deltawright/storage-s3', () => {
  loaded.push('s3');
  return { openS3Store: async (url: string) => ({ url: `S3 at ${url}` }) };
});
vi.mock('@deltawright/storage-azure', () => {
  loaded.push('azure');
  return { openAzureStore: async (url: string) => ({ url: `Azure at ${url}` }) };
});

test('loads an adapter only when its scheme is used', async () => {
  await openStore('/lake/t');
  await openStore('memory://lake/t');
  expect(loaded).toEqual([]);
  for (const url of ['s3://lake/t', 'S3A://lake/t']) expect((await openStore(url)).url).toBe(`S3 at ${url}`);
  expect(loaded).toEqual(['s3']);
  for (const url of ['az://lake/t', 'abfss://lake@a.dfs.core.windows.net/t']) {
    expect((await openStore(new URL(url))).url).toBe(`Azure at ${url}`);
  }
});

test.each([
  ['/lake/a b/', 'file:///lake/a%20b'],
  ['/lake/a%20b', 'file:///lake/a%2520b'],
  ['file:///lake/a%20b/', 'file:///lake/a%20b'],
  ['file:/lake/t', 'file:///lake/t'],
  [new URL('file:///lake/t'), 'file:///lake/t'],
  ['lake/at=12:30', pathToFileURL(resolve('lake/at=12:30')).href],
  ['memory://lake/t/', 'memory://lake/t'],
])('opens %s', async (location, url) => {
  expect((await openStore(location)).url).toBe(url);
});

test("retries the requests of a caller's own store", async () => {
  const own = new FaultStore(new MemoryStore());
  own.fail({});
  const store = await openStore('gs://lake/t', own, { ...systemRuntime, sleep: async () => {} });
  await store.put('f', Uint8Array.of(1));
  expect(own.requests).toHaveLength(2);
});

test.each([
  ['oss://lake/t', 'oss:// is not supported'],
  ['hdfs://lake/t', 'hdfs:// is not supported'],
])('refuses %s by name', async (location, message) => {
  const refusal = { code: 'DELTA_UNSUPPORTED_FEATURE', message: expect.stringContaining(message) };
  await expect(openStore(location)).rejects.toMatchObject(refusal);
});

test.each([
  ['', undefined, 'must be a path or a URL'],
  [undefined, undefined, 'must be a path or a URL'],
  [' s3://lake/t', undefined, 'no space'],
  ['s3:/lake/t', undefined, 'Write s3://'],
  ['~/lake', undefined, 'only a shell expands'],
  ['file://lake/t', undefined, 'file:///absolute/path'],
  ['file:///lake/t#1', undefined, 'file:///absolute/path'],
  ['/lake', 'us-east-1', 'must be an object'],
  ['/lake', { send() {} }, '{ client }'],
  ['/lake', { url: 'x', get() {}, put() {}, list() {}, delete() {} }, 'also needs putIfAbsent'],
])('refuses %j with %j', async (location, storage, message) => {
  const refusal = { code: 'DELTA_INVALID_ARGUMENT', message: expect.stringContaining(message) };
  await expect(openStore(location as string, storage as object)).rejects.toMatchObject(refusal);
});
