import { randomUUID } from 'node:crypto';
import { listPaths, storeContract } from '@deltawright/testing';
import { Storage } from '@google-cloud/storage';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DeltaTable, sql } from '../../packages/deltawright/src/index.ts';
import { openStore } from '../../packages/deltawright/src/open-store.ts';
import { settings, sorted, startFakeGcs } from '../support/index.ts';

let server: Awaited<ReturnType<typeof startFakeGcs>>;
let storage: { endpoint: string };
const newUrl = () => `gs://${settings().bucket}/${randomUUID()}`;

beforeAll(async () => {
  server = await startFakeGcs();
  storage = { endpoint: server.endpoint };
});
afterAll(() => server?.stop());

test.each(storeContract)('$name', ({ run }) => {
  const url = newUrl();
  return run((name) => openStore(`${url}/${name}`, storage));
});

test("the SDK's own methods see what its client wrote for us", async () => {
  const client = new Storage({ apiEndpoint: server.endpoint, projectId: 'test' });
  const url = newUrl();
  await (await openStore(`${url}/a%20b`, { client })).putIfAbsent('p=a%3Ab+c é/f', Uint8Array.of(7));
  const file = client.bucket(settings().bucket).file(`${new URL(url).pathname.slice(1)}/a b/p=a%3Ab+c é/f`);
  expect(await file.download()).toEqual([Buffer.of(7)]);
});

test('a missing bucket says what to do', async () => {
  await expect(listPaths(await openStore('gs://no-such-bucket/t', storage))).rejects.toThrow('Create the bucket');
  await expect(DeltaTable.open('gs://no-such-bucket/t', { storage })).rejects.toThrow('Create the bucket');
});

test('racing MERGEs into the same rows each count once', async () => {
  const [url, writers, rounds] = [newUrl(), 5, 6];
  const schema = { id: 'long not null', n: 'long not null' } as const;
  const table = await DeltaTable.create(url, { schema, storage });
  const race = async (_: unknown, writer: number) => {
    const own = await DeltaTable.open(url, { schema, storage });
    const results = [];
    for (let round = 0; round < rounds; round++) {
      const rows = [-1, writer].map((id) => ({ id, n: 1 }));
      const merge = own.merge(rows, { on: ['id'] }).whenMatchedUpdate({ set: { n: sql`t.n + s.n` } });
      results.push(await merge.whenNotMatchedInsertAll().execute());
    }
    return results;
  };
  const results = (await Promise.all(Array.from({ length: writers }, race))).flat();

  expect(new Set(results.map(({ version }) => version)).size).toBe(writers * rounds);
  expect(results.some(({ attempts }) => attempts > 1)).toBe(true);
  const own = Array.from({ length: writers }, (_, id) => ({ id: BigInt(id), n: BigInt(rounds) }));
  expect(sorted(await table.toArray())).toEqual(sorted([{ id: -1n, n: BigInt(writers * rounds) }, ...own]));
});
