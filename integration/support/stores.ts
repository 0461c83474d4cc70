import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readdir, readFile, stat, writeFile } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import { buffer } from 'node:stream/consumers';
import { ContainerClient, StorageSharedKeyCredential } from '@azure/storage-blob';
import { Client } from 'minio';
import pMap from 'p-map';
import { type ProxyOptions, type RunningProxy, startProxy } from './proxy.ts';
import { settings } from './settings.ts';

/** A place for one table, and how each engine reaches it. The methods use none of deltawright's code. */
export interface TestTable {
  readonly store: 'disk' | 'minio' | 'azurite';
  /** A folder's path, `s3://...` or `az://...`. */
  readonly url: string;
  /** deltawright's `storage` option. It is plain JSON. */
  readonly storage: object | undefined;
  readonly deltaRsOptions: Record<string, string>;
  /** A whole environment, in which a child process needs the URL alone. */
  readonly env: NodeJS.ProcessEnv;
  /** Every object under the root, sorted by path. */
  list(): Promise<{ path: string; size: number }[]>;
  read(path: string): Promise<Buffer>;
  write(path: string, bytes: Buffer): Promise<unknown>;
}

export interface TestStore {
  readonly name: TestTable['store'];
  /** A place that nothing has used. Call it inside a test or a hook. */
  newTable(): TestTable;
}

export const disk: TestStore = { name: 'disk', newTable: () => diskTable(join(settings().scratch, randomUUID())) };
export const minio: TestStore = { name: 'minio', newTable: () => minioTable(randomUUID()) };
export const azurite: TestStore = { name: 'azurite', newTable: () => azuriteTable(randomUUID()) };
/** For `describe.each(stores)('$name', (store) => ...)`. */
export const stores = [disk, minio, azurite];

/** Copies a table, or a folder, to a new place on any store. */
export async function copyTable(from: TestTable | string, to: TestStore): Promise<TestTable> {
  const source = typeof from === 'string' ? diskTable(from) : from;
  const copy = to.newTable();
  await pMap(await source.list(), async ({ path }) => copy.write(path, await source.read(path)), { concurrency: 8 });
  return copy;
}

/** The same table, reached through a new proxy by deltawright and delta-rs. `list`, `read` and Spark go round it. */
export async function behindProxy(
  table: TestTable,
  options?: ProxyOptions & { seed?: number },
): Promise<TestTable & { readonly proxy: RunningProxy }> {
  if (table.store === 'disk') throw new Error('A table on disk has no server to put a proxy before.');
  const [server, reach] = table.store === 'minio' ? [settings().s3, minioTable] : [settings().azure, azuriteTable];
  const proxy = await startProxy(server.endpoint, options);
  return { ...reach(new URL(table.url).pathname.slice(1), proxy.endpoint), proxy };
}

export function diskTable(folder: string): TestTable {
  return {
    store: 'disk',
    url: folder,
    storage: undefined,
    deltaRsOptions: {},
    env: { ...process.env },
    async list() {
      if (!existsSync(folder)) return [];
      const entries = await readdir(folder, { recursive: true, withFileTypes: true });
      const files = entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
      return byPath(
        await pMap(files, async (file) => ({ path: relative(folder, file), size: (await stat(file)).size })),
      );
    },
    read: (path) => readFile(join(folder, path)),
    async write(path, bytes) {
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await writeFile(join(folder, path), bytes);
    },
  };
}

export function minioClient(): Client {
  const { endpoint, accessKey, secretKey } = settings().s3;
  const { hostname, port, protocol } = new URL(endpoint);
  const useSSL = protocol === 'https:';
  return new Client({ endPoint: hostname, port: Number(port), useSSL, accessKey, secretKey, region: 'us-east-1' });
}

function minioTable(prefix: string, endpoint = settings().s3.endpoint): TestTable {
  const { bucket, s3 } = settings();
  const client = minioClient();
  const variables = {
    AWS_ENDPOINT_URL: endpoint,
    AWS_REGION: 'us-east-1',
    AWS_ACCESS_KEY_ID: s3.accessKey,
    AWS_SECRET_ACCESS_KEY: s3.secretKey,
    AWS_ALLOW_HTTP: 'true',
  };
  const credentials = { accessKeyId: s3.accessKey, secretAccessKey: s3.secretKey };
  return {
    store: 'minio',
    url: `s3://${bucket}/${prefix}`,
    storage: { endpoint, region: 'us-east-1', credentials },
    deltaRsOptions: variables,
    env: { ...process.env, ...variables },
    async list() {
      const objects = await client.listObjectsV2(bucket, `${prefix}/`, true).toArray();
      return byPath(objects.map(({ name, size }) => ({ path: name.slice(prefix.length + 1), size })));
    },
    read: async (path) => buffer(await client.getObject(bucket, `${prefix}/${path}`)),
    write: (path, bytes) => client.putObject(bucket, `${prefix}/${path}`, bytes),
  };
}

export function azuriteContainer(): ContainerClient {
  const { bucket, azure } = settings();
  const credential = new StorageSharedKeyCredential(azure.account, azure.accountKey);
  return new ContainerClient(`${azure.endpoint}/${bucket}`, credential);
}

function azuriteTable(prefix: string, endpoint = settings().azure.endpoint): TestTable {
  const { bucket, azure } = settings();
  const container = azuriteContainer();
  const blob = (path: string) => container.getBlockBlobClient(`${prefix}/${path}`);
  const variables = {
    AZURE_STORAGE_ENDPOINT: endpoint,
    AZURE_STORAGE_ACCOUNT_NAME: azure.account,
    AZURE_STORAGE_ACCOUNT_KEY: azure.accountKey,
    AZURE_ALLOW_HTTP: 'true',
  };
  return {
    store: 'azurite',
    url: `az://${bucket}/${prefix}`,
    storage: { ...azure, endpoint },
    deltaRsOptions: variables,
    env: { ...process.env, ...variables },
    async list() {
      const objects = [];
      for await (const { name, properties } of container.listBlobsFlat({ prefix: `${prefix}/` })) {
        objects.push({ path: name.slice(prefix.length + 1), size: properties.contentLength ?? 0 });
      }
      return byPath(objects);
    },
    read: (path) => blob(path).downloadToBuffer(),
    write: (path, bytes) => blob(path).upload(bytes, bytes.length),
  };
}

function byPath<T extends { path: string }>(objects: T[]): T[] {
  return objects.sort((left, right) => Buffer.compare(Buffer.from(left.path), Buffer.from(right.path)));
}
