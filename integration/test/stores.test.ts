import { randomBytes } from 'node:crypto';
import { inspect } from 'node:util';
import { S3Client } from '@aws-sdk/client-s3';
import { BlobServiceClient, ContainerSASPermissions, StorageSharedKeyCredential } from '@azure/storage-blob';
import { listPaths, storeContract } from '@deltawright/testing';
import { describe, expect, onTestFinished, test } from 'vitest';
import { openStore } from '../../packages/deltawright/src/open-store.ts';
import { azurite, azuriteContainer, behindProxy, minio, minioClient, run, settings } from '../support/index.ts';

const one = Uint8Array.of(1);

async function* streamOf(bytes: Buffer) {
  for (let start = 0; start < bytes.length; start += 2 ** 20) yield bytes.subarray(start, start + 2 ** 20);
}

describe.each([minio, azurite])('$name', (server) => {
  test.each(storeContract)('$name', ({ run }) => {
    const { url, storage } = server.newTable();
    return run((name) => openStore(`${url}/${name}`, storage));
  });

  test('another client sees the keys that we were given', async () => {
    const place = server.newTable();
    await (await openStore(`${place.url}/a%20b/`, place.storage)).putIfAbsent('p=a%3Ab+c é/f', one);
    expect(await place.list()).toEqual([{ path: 'a b/p=a%3Ab+c é/f', size: 1 }]);
  });

  test('racing processes, set up by variables, win each version once, and nothing keeps them alive', async () => {
    const place = server.newTable();
    const command = [process.execPath, '--import', 'tsx', 'integration/test/stores-child.ts', place.url];
    const reports = await Promise.all([1, 2, 3].map(async () => JSON.parse(await run(command, place.env))));
    expect(reports.flatMap(({ won }) => won)).toHaveLength(30);
    for (const { pid, won, holding } of reports) {
      for (const version of won) expect(String(await place.read(`log/${version}`))).toBe(String(pid));
      expect(holding).toEqual([]);
    }
  });

  test('every kind of request gets through a faulty network', async () => {
    const place = await behindProxy(server.newTable());
    onTestFinished(place.proxy.close);
    const tries = new Map<string, number>();
    place.proxy.options.intercept = ({ method, url }) => {
      const count = tries.get(method + url) ?? 0;
      tries.set(method + url, count + 1);
      return (['serverError', 'reset', 'dropReply'] as const)[count];
    };
    const store = await openStore(place.url, place.storage);
    const large = randomBytes(17 * 2 ** 20);
    await store.put('large', streamOf(large));
    await store.put('small', streamOf(large.subarray(0, 10)));
    await store.put('bytes', one);
    expect(large.equals(await store.get('large'))).toBe(true);
    expect(await listPaths(store)).toEqual(['bytes', 'large', 'small']);
    await store.delete(['large', 'small']);
    expect(await place.list()).toEqual([{ path: 'bytes', size: 1 }]);
  });

  test('a commit whose reply is lost is in doubt, and is not sent again', async () => {
    const place = await behindProxy(server.newTable(), {
      intercept: ({ url }) => (url.includes('0.json') ? 'dropReply' : undefined),
    });
    onTestFinished(place.proxy.close);
    const store = await openStore(place.url, place.storage);
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ transient: true });
    expect(place.proxy.requests.filter(({ fault }) => fault)).toHaveLength(1);
    expect(await place.list()).toEqual([{ path: '0.json', size: 1 }]);
  });

  test('a wrong key and a missing bucket say what to do', async () => {
    const { url, storage } = server.newTable();
    const secret = btoa('a wrong secret');
    const credentials = { accessKeyId: settings().s3.accessKey, secretAccessKey: secret };
    const wrong = { ...storage, ...(server === minio ? { credentials } : { accountKey: secret }) };
    const error = await listPaths(await openStore(url, wrong)).catch((error) => error);
    expect(error).toMatchObject({ code: 'DELTA_STORAGE_DENIED', message: expect.stringContaining('Check the') });
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain(secret);

    const nowhere = await openStore(url.replace(settings().bucket, 'no-such-bucket'), storage);
    for (const request of [() => nowhere.get('f'), () => nowhere.putIfAbsent('f', one), () => listPaths(nowhere)]) {
      await expect(request()).rejects.toThrow(/Create the (bucket|container)/);
    }
  });

  test("the caller's own client does every kind of request", async () => {
    const place = server.newTable();
    const { endpoint, account, accountKey } = settings().azure;
    const client =
      server === minio
        ? new S3Client({ ...place.storage, forcePathStyle: true })
        : new BlobServiceClient(endpoint, new StorageSharedKeyCredential(account, accountKey));
    const store = await openStore(place.url, { client } as object);
    const large = randomBytes(9 * 2 ** 20);
    await store.put('large', streamOf(large));
    expect([await store.putIfAbsent('f', one), await store.putIfAbsent('f', one)]).toEqual(['created', 'exists']);
    expect(large.equals(await store.get('large'))).toBe(true);
    expect(await listPaths(store)).toEqual(['f', 'large']);
    await store.delete(['f', 'large']);
    expect(await place.list()).toEqual([]);
  });
});

test('a failed stream leaves no unfinished upload on MinIO', async () => {
  const place = await behindProxy(minio.newTable());
  onTestFinished(place.proxy.close);
  const key = `${new URL(place.url).pathname.slice(1)}/f`;
  const unfinished = () => minioClient().listIncompleteUploads(settings().bucket, key, true).toArray();
  async function* broken() {
    yield randomBytes(9 * 2 ** 20);
    expect(await unfinished()).toHaveLength(1);
    throw new Error('the source broke');
  }
  await expect((await openStore(place.url, place.storage)).put('f', broken())).rejects.toThrow('the source broke');
  expect(await unfinished()).toEqual([]);
});

test('Azurite takes a SAS token and a connection string', async () => {
  const { url } = azurite.newTable();
  const { endpoint, account, accountKey } = settings().azure;
  const grant = { permissions: ContainerSASPermissions.parse('rwdl'), expiresOn: new Date(Date.now() + 3_600_000) };
  const sasToken = new URL(await azuriteContainer().generateSasUrl(grant)).search;
  await (await openStore(url, { endpoint, sasToken })).putIfAbsent('f', one);
  for (const signIn of [
    `AccountName=${account};AccountKey=${accountKey}`,
    `SharedAccessSignature=${sasToken.slice(1)}`,
  ]) {
    const store = await openStore(url, { connectionString: `BlobEndpoint=${endpoint};${signIn}` });
    expect(await listPaths(store)).toEqual(['f']);
  }
});
