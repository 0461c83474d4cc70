import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { inspect } from 'node:util';
import { systemRuntime } from '@deltawright/schema';
import { ObjectNotFoundError } from '@deltawright/storage';
import { listPaths, type MockHandler, type MockReply, type MockRequest, startMockServer } from '@deltawright/testing';
import { Storage } from '@google-cloud/storage';
import { beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { connect } from '../src/connect.ts';
import { type GcsOptions, openGcsStore } from '../src/index.ts';
import { resolveOptions } from '../src/options.ts';

const MIB = 2 ** 20;
const one = Uint8Array.of(1);
const impatient = { ...systemRuntime, sleep: async () => {} };
const refusal = (status: number, message: string, reason = 'refused'): MockReply => ({
  status,
  body: JSON.stringify({ error: { code: status, message, errors: [{ message, reason }] } }),
});
const isProbe = ({ path, query }: MockRequest) => (query.get('name') ?? path).includes('_probe_');

beforeEach(() => {
  vi.unstubAllEnvs();
  for (const name of Object.keys(process.env))
    if (/^(GOOGLE|STORAGE_EMULATOR)_/.test(name)) vi.stubEnv(name, undefined);
  vi.stubEnv('METADATA_SERVER_DETECTION', 'none');
});

/** A server that passes the probe, and leaves all else to the handler. */
async function serve(handler: MockHandler) {
  let probes = 0;
  const server = await startMockServer((request, response) => {
    if (!isProbe(request)) return handler(request, response);
    return request.method === 'POST' && probes++ > 0 ? refusal(412, 'Precondition Failed') : { body: one };
  });
  onTestFinished(server.close);
  return { endpoint: server.endpoint, requests: () => server.requests.filter((request) => !isProbe(request)) };
}

async function storeOn(handler: MockHandler, options: GcsOptions = {}) {
  const { endpoint, requests } = await serve(handler);
  return { requests, store: await openGcsStore('gs://lake/t', { endpoint, ...options }, impatient) };
}

describe('a commit', () => {
  test('asks for generation 0, and takes 412 as a lost race', async () => {
    const { store, requests } = await storeOn(() => refusal(412, 'Precondition Failed', 'conditionNotMet'));
    expect(await store.putIfAbsent('0.json', one)).toBe('exists');
    expect(requests().map(({ query }) => Object.fromEntries(query))).toEqual([
      { uploadType: 'media', name: 't/0.json', ifGenerationMatch: '0' },
    ]);
  });

  test("that an organisation's policy refuses has lost no race", async () => {
    const { store } = await storeOn(() => refusal(412, "Request violates constraint 'constraints/gcp.x'"));
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ transient: false });
  });

  test.each([429, 503, 'reset'] as const)('is sent once, and is in doubt, after %s', async (fault) => {
    const { store, requests } = await storeOn((_, response) =>
      fault === 'reset' ? void response.destroy() : refusal(fault, 'Try later'),
    );
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ transient: true });
    expect(requests()).toHaveLength(1);
  });

  test('is refused on a server that ignores the condition', async () => {
    const server = await startMockServer(() => ({ body: '{}' }));
    onTestFinished(server.close);
    const store = await openGcsStore('gs://lake/t', { endpoint: server.endpoint });
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
    expect(server.requests.every(isProbe)).toBe(true);
  });
});

describe('a read', () => {
  test('tells a missing object from a missing bucket', async () => {
    const { store } = await storeOn(({ path }) => ({
      status: 404,
      body: path.endsWith('object') ? 'No such object: lake/t/object' : 'The specified bucket does not exist.',
    }));
    await expect(store.get('object')).rejects.toThrow(ObjectNotFoundError);
    await expect(store.get('bucket')).rejects.toMatchObject({
      code: 'DELTA_STORAGE_FAILED',
      message: expect.stringContaining('Create the bucket'),
    });
    await expect(store.delete(['bucket'])).rejects.toThrow('Create the bucket');
  });

  test.each(['reset', 'closed', 'stalled'])('fails transiently if its body is %s half-way', async (fault) => {
    const handler: MockHandler = (_, response) => {
      response.writeHead(200, { 'content-length': 10 }).write('12345', () => {
        if (fault === 'reset') response.socket?.resetAndDestroy();
        if (fault === 'closed') response.socket?.end();
      });
      return undefined;
    };
    const { store } = await storeOn(handler, { requestTimeoutMs: 300 });
    await expect(store.get('f')).rejects.toMatchObject({ transient: true });
  });

  test('closes its connection when it is aborted', async () => {
    const controller = new AbortController();
    let isClosed = false;
    const { store } = await storeOn((_, response) => {
      response.on('close', () => {
        isClosed = true;
      });
      return void controller.abort();
    });
    await expect(store.get('f', controller)).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    await expect.poll(() => isClosed, { timeout: 30_000 }).toBe(true);
  });
});

describe('a large upload', () => {
  const bytes = Buffer.alloc(16 * MIB + 5, 'abcdefg');

  /** A session as Cloud Storage keeps it. `limit` says how much of each chunk is kept. */
  function session(limit: (chunk: number) => number | 'lose the reply') {
    const state = { stored: Buffer.alloc(0), chunks: 0 };
    const handler: MockHandler = ({ method, headers, body }, response) => {
      if (method === 'POST') return { headers: { location: 'http://127.0.0.1:1/elsewhere?upload_id=the-id' } };
      if (method === 'DELETE') return { status: 499 };
      const [, start, total] = /^bytes (\d+)-\d+\/(.+)$/.exec(String(headers['content-range']))!;
      if (Number(start) > state.stored.length) return refusal(400, 'A gap');
      const kept = limit(state.chunks++);
      const fresh = body.subarray(state.stored.length - Number(start), typeof kept === 'number' ? kept : undefined);
      state.stored = Buffer.concat([state.stored, fresh]);
      if (kept === 'lose the reply') return void response.destroy();
      if (state.stored.length === Number(total)) return { body: JSON.stringify({ size: total }) };
      return { status: 308, headers: { range: `bytes=0-${state.stored.length - 1}` } };
    };
    return { state, handler };
  }

  test('arrives whole though chunks are cut short and replies are lost', async () => {
    const faults = [MIB, Infinity, 'lose the reply', Infinity, 2, 'lose the reply'] as const;
    const { state, handler } = session((chunk) => faults[chunk] ?? Infinity);
    await (await storeOn(handler)).store.put('f', bytes);
    expect(state.chunks).toBe(7);
    expect(state.stored.equals(bytes)).toBe(true);
  });

  test('is cancelled when a chunk is refused', async () => {
    const { handler } = session(() => Infinity);
    const { store, requests } = await storeOn((request, response) =>
      request.method === 'PUT' ? refusal(403, 'No') : handler(request, response),
    );
    await expect(store.put('f', bytes)).rejects.toMatchObject({ code: 'DELTA_STORAGE_DENIED' });
    expect(requests().map(({ method }) => method)).toEqual(['POST', 'PUT', 'DELETE']);
    expect(requests()[2].query.get('upload_id')).toBe('the-id');
  });

  test('fails if the server ends with another size', async () => {
    const { handler } = session(() => Infinity);
    const { store } = await storeOn((request, response) =>
      request.body.length === 5 ? { body: '{"size":"7"}' } : handler(request, response),
    );
    await expect(store.put('f', bytes)).rejects.toThrow('stored 7 bytes');
  });
});

describe('signing in', () => {
  const authClient = (getRequestHeaders: () => Promise<object>) => ({ getRequestHeaders }) as never;

  test('another server gets no credentials but those that were named', async () => {
    const { endpoint, requests } = await serve(() => ({ body: '{}' }));
    vi.stubEnv('STORAGE_EMULATOR_HOST', `${endpoint.replace('http://', '')}/storage/v1`);
    await listPaths(await openGcsStore('gs://lake/t'));
    vi.stubEnv('GOOGLE_BEARER_TOKEN', 'from-variable');
    await listPaths(await openGcsStore('gs://lake/t'));
    await listPaths(await openGcsStore('gs://lake/t', { token: 'from-option', userProject: 'payer' }));
    await listPaths(await openGcsStore('gs://lake/t', { anonymous: true }));
    const sent = requests().map(({ headers }) => headers.authorization);
    expect(sent).toEqual([undefined, 'Bearer from-variable', 'Bearer from-option', undefined]);
    expect(requests()[2].query.get('userProject')).toBe('payer');
    expect(requests()[0].path).toBe('/storage/v1/b/lake/o');
  });

  test("the caller's own client gives the endpoint and the credentials", async () => {
    const { endpoint, requests } = await serve(() => ({ body: '{}' }));
    const client = new Storage({
      apiEndpoint: endpoint,
      useAuthWithCustomEndpoint: true,
      authClient: authClient(async () => ({ Authorization: 'Bearer own' })),
    });
    await listPaths(await openGcsStore('gs://lake/t', { client }));
    expect(requests()[0].headers.authorization).toBe('Bearer own');
  });

  test.each([
    [400, { code: 'DELTA_STORAGE_DENIED', transient: false, message: expect.stringContaining('gcloud auth') }],
    [503, { transient: true }],
  ])('a token that is refused with %i stops the request', async (status, expected) => {
    const { endpoint, requests } = await serve(() => ({}));
    const failing = authClient(() => Promise.reject(Object.assign(new Error('No token'), { response: { status } })));
    const client = new Storage({ apiEndpoint: endpoint, useAuthWithCustomEndpoint: true, authClient: failing });
    await expect((await openGcsStore('gs://lake/t', { client })).get('f')).rejects.toMatchObject(expected);
    expect(requests()).toEqual([]);
  });

  test.each([
    [401, 'gcloud auth'],
    [403, 'Storage Object User'],
  ])('%i says what to do, and holds no token', async (status, advice) => {
    const { store } = await storeOn(() => refusal(status, 'Bad token sesame'), { token: 'sesame' });
    const error = await listPaths(store).catch((error) => error);
    expect(error).toMatchObject({ code: 'DELTA_STORAGE_DENIED', message: expect.stringContaining(advice) });
    expect(inspect(error, { depth: null, showHidden: true })).not.toContain('sesame');
  });

  test('a key that is damaged or absent is not quoted', async () => {
    const folder = await mkdtemp(join(tmpdir(), 'deltawright-gcs-'));
    onTestFinished(() => rm(folder, { recursive: true }));
    await writeFile(join(folder, 'key.json'), 'sesame');
    const cases = [
      [{ serviceAccountKey: 'sesame' }, 'DELTA_INVALID_ARGUMENT'],
      [{ keyFilename: join(folder, 'key.json') }, 'DELTA_STORAGE_DENIED'],
      [{ keyFilename: '{ "private_key": "sesame//" }' }, 'DELTA_INVALID_ARGUMENT'],
      [{ keyFilename: join(folder, 'absent.json') }, 'DELTA_STORAGE_DENIED'],
    ] as const;
    for (const [options, code] of cases) {
      const error = await storeOn(() => ({}), options)
        .then(({ store }) => store.get('f'))
        .catch((error) => error);
      expect(error).toMatchObject({ code });
      expect(inspect(error, { depth: null, showHidden: true })).not.toContain('sesame');
    }
  });
});

test("an empty STORAGE_EMULATOR_HOST leaves Google's own endpoint", async () => {
  vi.stubEnv('STORAGE_EMULATOR_HOST', '');
  expect(await connect(resolveOptions({ anonymous: true }))).toMatchObject({ isGoogle: true });
});

test.each([
  ['gs://lake/t', { region: 'eu' }, '"region" is not an option'],
  ['gs://lake/t', { token: 'a', anonymous: true }, 'cannot be used together'],
  ['gs://lake/t', { client: {} }, 'must be a Storage'],
  ['gs://lake/t', { endpoint: 'localhost:4443' }, 'must be an http:// or https:// URL'],
  ['gs://lake/t?token=a', {}, 'gs://bucket/path and no more'],
  ['gs://../t', {}, 'gs://bucket/path and no more'],
])('refuses %s with %j', async (url, options, message) => {
  const refused = { code: 'DELTA_INVALID_ARGUMENT', message: expect.stringContaining(message) };
  await expect(openGcsStore(url, options as GcsOptions)).rejects.toMatchObject(refused);
});
