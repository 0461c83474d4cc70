import { inspect } from 'node:util';
import { BlobServiceClient, StorageSharedKeyCredential } from '@azure/storage-blob';
import { systemRuntime } from '@deltawright/schema';
import { listPaths, type MockHandler, type MockReply, startMockServer } from '@deltawright/testing';
import { afterEach, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { AzureService } from '../src/azure-service.ts';
import { connect } from '../src/connect.ts';
import { type AzureOptions, openAzureStore } from '../src/index.ts';
import { parseLocation } from '../src/location.ts';

const one = Uint8Array.of(1);
const accountKey = btoa('SECRET');
const runtime = { ...systemRuntime, sleep: async () => {} };

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (/^AZUR(E|ITE)_/.test(name)) vi.stubEnv(name, undefined);
});
afterEach(() => vi.unstubAllEnvs());

function azureError(status: number, code: string, message = 'Refused.'): MockReply {
  const headers = { 'x-ms-error-code': code, 'content-type': 'application/xml' };
  return { status, headers, body: `<Error><Code>${code}</Code><Message>${message}</Message></Error>` };
}

/** Passes the probe, and leaves every other request to `handler`. */
function probed(handler: MockHandler): MockHandler {
  return (request, response) => {
    if (!request.path.includes('_deltawright_probe_')) return handler(request, response);
    if (request.method === 'PUT') return request.body[0] === 1 ? { status: 201 } : azureError(409, 'BlobAlreadyExists');
    return request.method === 'GET' ? { body: one, headers: { etag: 'e' } } : { status: 202 };
  };
}

function page(blobs: [name: string, properties?: string, metadata?: string][], marker = ''): MockReply {
  const common = '<Last-Modified>Mon, 01 Jan 2024 00:00:00 GMT</Last-Modified><Content-Length>1</Content-Length>';
  const items = blobs.map(
    ([name, properties = '', metadata = '']) =>
      `<Blob><Name>${name}</Name><Properties>${common}${properties}</Properties><Metadata>${metadata}</Metadata></Blob>`,
  );
  const body = `<EnumerationResults><Blobs>${items.join('')}</Blobs><NextMarker>${marker}</NextMarker></EnumerationResults>`;
  return { headers: { 'content-type': 'application/xml' }, body };
}

async function serve(handler: MockHandler) {
  const server = await startMockServer(handler);
  onTestFinished(server.close);
  return server;
}

async function mockAzure(handler: MockHandler, options: AzureOptions = { accountKey }) {
  const { endpoint, requests } = await serve(handler);
  return { requests, store: await openAzureStore('az://lake/t', { endpoint, ...options }, runtime) };
}

describe('a conditional put', () => {
  test.each([
    [409, 'BlobAlreadyExists', 'exists'],
    [412, 'ConditionNotMet', 'exists'],
    [412, 'LeaseIdMissing', 'refused'],
    [409, 'ContainerBeingDeleted', 'refused'],
    [500, 'OperationTimedOut', 'in doubt'],
    [503, 'ServerBusy', 'in doubt'],
  ])('answered %i %s is sent once: %s', async (status, code, expected) => {
    const { store, requests } = await mockAzure(probed(() => azureError(status, code)));
    const outcome = store.putIfAbsent('0.json', one).catch(({ transient }) => (transient ? 'in doubt' : 'refused'));
    expect(await outcome).toBe(expected);
    const sent = requests.filter(({ path }) => path === '/lake/t/0.json');
    expect(sent.map(({ headers }) => headers['if-none-match'])).toEqual(['*']);
  });

  test("is in doubt if the caller's own client was refused only on a retry", async () => {
    let tries = 0;
    const { endpoint } = await serve(
      probed((_, response) => (tries++ ? azureError(403, 'AuthenticationFailed') : void response.destroy())),
    );
    const store = await openAzureStore('az://lake/t', { client: new BlobServiceClient(endpoint) }, runtime);
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({
      code: 'DELTA_STORAGE_DENIED',
      transient: true,
    });
  });

  test('is refused on a server that ignores the condition', async () => {
    const { store } = await mockAzure(() => ({ status: 201 }));
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
  });
});

describe('a read', () => {
  const half = { 'content-length': '10', etag: 'e' };
  test.each<[string, MockHandler]>([
    ['is never answered', () => undefined],
    ['stalls in its body', (_, response) => void response.writeHead(200, half).write('12345')],
    ['is cut off', (_, response) => void response.writeHead(200, half).write('12345', () => response.destroy())],
  ])('that %s fails transiently, and frees its connection', async (_, handler) => {
    let closed = false;
    const watching: MockHandler = (request, response) => {
      response.on('close', () => {
        closed = true;
      });
      return handler(request, response);
    };
    const { store } = await mockAzure(watching, { accountKey, requestTimeoutMs: 1_000 });
    await expect(store.get('f')).rejects.toMatchObject({ code: 'DELTA_STORAGE_FAILED', transient: true });
    await expect.poll(() => closed, { timeout: 10_000 }).toBe(true);
  });

  test.each([
    [403, 'AuthenticationFailed', 'DELTA_STORAGE_DENIED', 'SAS token has not expired'],
    [403, 'AuthorizationPermissionMismatch', 'DELTA_STORAGE_DENIED', 'Storage Blob Data Contributor'],
    [404, 'ContainerNotFound', 'DELTA_STORAGE_FAILED', 'Create the container'],
  ])('answered %i %s says what to do, and holds no secret', async (status, reply, code, advice) => {
    const echo = () => azureError(status, reply, 'Bad signature SECRET');
    const { store, requests } = await mockAzure(echo, { sasToken: '?sv=1&sig=SECRET' });
    const error = await store.get('f').catch((error) => error);
    expect(requests[0].query.get('sig')).toBe('SECRET');
    expect(error).toMatchObject({ code, transient: false, message: expect.stringContaining(advice) });
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain('SECRET');
  });
});

describe('a listing', () => {
  test('of a hierarchical namespace is sorted, holds no folders, and goes past an empty page', async () => {
    const replies = [
      page([['t/a', '<ResourceType>directory</ResourceType>'], ['t/a/x'], ['t/a-a'], ['t/a-c']], 'one'),
      page([], 'two'),
      page([['t/b', '', '<hdi_isfolder>true</hdi_isfolder>'], ['t/b/y']]),
    ];
    const { store, requests } = await mockAzure(() => replies.shift());
    expect(await listPaths(store, '', { startAfter: 'a-b' })).toEqual(['a-c', 'a/x', 'b/y']);
    const positions = requests.map(({ query }) => [query.get('startFrom'), query.get('marker')]);
    expect(positions).toEqual([
      ['t/a', null],
      [null, 'one'],
      [null, 'two'],
    ]);
  });

  test('on OneLake is repeated in full if its start yields nothing', async () => {
    const { endpoint } = await serve(({ query }) => page(query.has('startFrom') ? [] : [['t/1'], ['t/2']]));
    const mock = new BlobServiceClient(endpoint).getContainerClient('workspace');
    const oneLake = {
      url: 'https://onelake.blob.fabric.microsoft.com/workspace',
      listBlobsFlat: mock.listBlobsFlat.bind(mock),
    };
    const service = new AzureService(oneLake as never, []);
    const { objects } = await service.listPage({ prefix: 't/', startAfter: 't/1' }, new AbortController().signal);
    expect(objects.map(({ path }) => path)).toEqual(['t/1', 't/2']);
  });

  test('fails on a reply that is no listing', async () => {
    const { store } = await mockAzure(() => ({
      headers: { 'content-type': 'text/html' },
      body: '<html>Welcome</html>',
    }));
    await expect(listPaths(store)).rejects.toMatchObject({ code: 'DELTA_STORAGE_FAILED' });
  });
});

// These build clients and send nothing.
describe('settings', () => {
  async function resolve(url: string, options: AzureOptions, variables: Record<string, string> = {}) {
    for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
    const location = parseLocation(url);
    const { client } = await connect(location, options);
    const { credential } = client;
    const signer =
      credential instanceof StorageSharedKeyCredential
        ? `key of ${credential.accountName}`
        : credential.constructor.name;
    return [client.getContainerClient(location.container).url, location.root, signer];
  }
  const blob = 'https://acct.blob.core.windows.net/lake';
  const connectionString = `AccountName=acct;AccountKey=${accountKey};EndpointSuffix=core.windows.net`;

  test.each([
    ['az://lake/a/b', { account: 'acct' }, blob],
    ['abfss://lake@acct.dfs.core.windows.net/a/b/', {}, blob],
    ['wasbs://lake@acct.blob.core.windows.net/a/b', {}, blob],
    ['https://acct.dfs.core.windows.net/lake/a/b', {}, blob],
    ['abfss://lake@acct.dfs.core.chinacloudapi.cn/a/b', {}, 'https://acct.blob.core.chinacloudapi.cn/lake'],
    ['abfss://My Space@acct.dfs.fabric.microsoft.com/a/b', {}, 'https://acct.blob.fabric.microsoft.com/My%20Space'],
  ])('find the Blob service of %s', async (url, options, container) => {
    expect(await resolve(url, { ...options, accountKey })).toEqual([container, 'a/b', 'key of acct']);
  });

  const named = { AZURE_STORAGE_ACCOUNT_NAME: 'acct' };
  test.each([
    [{ AZURE_STORAGE_CONNECTION_STRING: connectionString }, blob, 'key of acct'],
    [{ AZURE_STORAGE_ACCOUNT: 'acct', AZURE_STORAGE_KEY: accountKey }, blob, 'key of acct'],
    [{ ...named, AZURE_STORAGE_SAS_TOKEN: 'sv=1&sig=a%2Bb' }, `${blob}?sv=1&sig=a%2Bb`, 'AnonymousCredential'],
    [{ ...named, AZURE_STORAGE_TOKEN: 'bearer' }, blob, 'Object'],
    [
      { ...named, AZURE_STORAGE_TENANT_ID: 't', AZURE_CLIENT_ID: 'c', AZURE_CLIENT_SECRET: 's' },
      blob,
      'ClientSecretCredential',
    ],
    [{ ...named, AZURE_USE_AZURE_CLI: 'true' }, blob, 'AzureCliCredential'],
    [named, blob, 'DefaultAzureCredential'],
    [
      { AZURE_STORAGE_USE_EMULATOR: '1', AZURITE_BLOB_STORAGE_URL: 'http://127.0.0.1:1' },
      'http://127.0.0.1:1/devstoreaccount1/lake',
      'key of devstoreaccount1',
    ],
  ])('come from the variables %j', async (variables, container, signer) => {
    expect(await resolve('az://lake/t', {}, variables)).toEqual([container, 't', signer]);
  });

  test("never send a table to another account because of that account's variables", async () => {
    const variables = {
      AZURE_STORAGE_CONNECTION_STRING: connectionString,
      ...named,
      AZURE_STORAGE_ACCOUNT_KEY: accountKey,
    };
    const resolved = await resolve('abfss://lake@other.dfs.core.windows.net/t', {}, variables);
    expect(resolved).toEqual(['https://other.blob.core.windows.net/lake', 't', 'DefaultAzureCredential']);
  });

  test("take a SAS token from the URL, and keep it out of the store's", async () => {
    const url = `${blob}/t?sv=1&sig=SECRET`;
    expect(await resolve(url, {})).toEqual([`${blob}?sv=1&sig=SECRET`, 't', 'AnonymousCredential']);
    expect((await openAzureStore(url)).url).toBe(`${blob}/t`);
  });

  test.each([
    ['az://lake/t', { accountKey }, /Name the storage account/],
    ['az://lake/t', { account: 'example.test/', accountKey }, /Name the storage account/],
    ['az://lake/t', { connectionString: 'SECRET' }, /malformed/],
    ['az://lake/t', { accountKey, sasToken: 'SECRET' }, /cannot be used together/],
    ['az://lake/t', { account: 'acct', sasToken: 'SECRET' }, /no "sig"/],
    ['az://lake/t', { endpoint: 'http://127.0.0.1:1/acct' }, /tokens need https/],
    ['az://lake/t', { region: 'auto' }, /not an option for Azure/],
    ['az://lake/t?SECRET', {}, /must be a SAS token/],
    ['https://example.test/lake/t?sig=SECRET', {}, /An Azure URL is/],
    ['abfss://lake@other.dfs.core.windows.net/t', { connectionString }, /for the account acct, not other/],
  ])('refuse %s with %j', async (url, options, message) => {
    const error = await openAzureStore(url, options as object).catch((error) => error);
    expect(error).toMatchObject({ code: 'DELTA_INVALID_ARGUMENT', message: expect.stringMatching(message) });
    expect(error.message).not.toContain('SECRET');
  });
});
