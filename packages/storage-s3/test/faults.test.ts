import { createHash } from 'node:crypto';
import { inspect } from 'node:util';
import { S3Client } from '@aws-sdk/client-s3';
import { listPaths, type MockHandler, type MockReply } from '@deltawright/testing';
import { describe, expect, test, vi } from 'vitest';
import { openS3Store } from '../src/index.ts';
import { bucket, credentials, mockS3, runtime, s3Error, serve } from './mock-s3.ts';

const one = Uint8Array.of(1);
const isProbe = ({ path }: { path: string }) => path.includes('_deltawright_probe_');

/** A sound bucket, but for what `handler` does with anything other than the probe. */
function probed(handler: MockHandler): MockHandler {
  const sound = bucket();
  return (request, response) => (isProbe(request) ? sound : handler)(request, response);
}

function page(keys: string[], token?: string): MockReply {
  const time = '<LastModified>2024-01-01T00:00:00Z</LastModified>';
  const contents = keys.map((key) => `<Contents><Key>${key}</Key><Size>1</Size>${time}</Contents>`).join('');
  const next = `<IsTruncated>${Boolean(token)}</IsTruncated>${token ? `<NextContinuationToken>${token}</NextContinuationToken>` : ''}`;
  return { body: `<ListBucketResult>${next}${contents}</ListBucketResult>` };
}

describe('the probe', () => {
  test('refuses a server that ignores the condition, before any commit, and still reads from it', async () => {
    const { store, requests } = await mockS3(bucket({ honoursCondition: false }));
    await store.put('data', one);
    expect(await store.get('data')).toEqual(one);
    expect(requests.filter(isProbe)).toEqual([]);
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
    expect(requests.slice(2).map((request) => isProbe(request) && request.method)).toEqual(['PUT', 'PUT', 'DELETE']);
  });

  test('refuses a server that says "exists" and overwrites, or has no conditional put', async () => {
    const overwriting = bucket({ honoursCondition: false });
    const liar: MockHandler = (request, response) => {
      const reply = overwriting(request, response);
      return request.body[0] === 2 ? s3Error(412, 'PreconditionFailed') : reply;
    };
    for (const handler of [liar, () => s3Error(501, 'NotImplemented')]) {
      const { store } = await mockS3(handler);
      await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
    }
  });

  test('runs once for all the stores of a bucket, and needs no right to delete', async () => {
    const sound = bucket();
    const { open, requests } = await mockS3((request, response) =>
      request.method === 'DELETE' ? s3Error(403, 'AccessDenied') : sound(request, response),
    );
    const outcomes = await Promise.all([1, 2, 3].map(async () => (await open()).putIfAbsent('0.json', one)));
    expect(outcomes.toSorted()).toEqual(['created', 'exists', 'exists']);
    await (await open()).putIfAbsent('1.json', one);
    expect(requests.filter(isProbe)).toHaveLength(4);
  });

  test('passes despite a lost reply', async () => {
    const sound = bucket();
    const { store, requests } = await mockS3((request, response) => {
      const reply = sound(request, response);
      return requests.length === 1 ? void response.destroy() : reply;
    });
    expect(await store.putIfAbsent('0.json', one)).toBe('created');
  });

  test('an unclear result is a certain failure of the commit, and is not remembered', async () => {
    const sound = bucket();
    let down = true;
    const { store, requests } = await mockS3((...request) => (down ? s3Error(503, 'SlowDown') : sound(...request)));
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ transient: false });
    expect(requests.every(isProbe)).toBe(true);
    down = false;
    expect(await store.putIfAbsent('0.json', one)).toBe('created');
  });

  test("one caller's abort does not fail another", async () => {
    const sound = bucket();
    const controller = new AbortController();
    const { store } = await mockS3((...request) =>
      controller.signal.aborted ? sound(...request) : void controller.abort(),
    );
    const [first, second] = [store.putIfAbsent('a', one, { signal: controller.signal }), store.putIfAbsent('b', one)];
    await expect(first).rejects.toMatchObject({ code: 'DELTA_ABORTED' });
    expect(await second).toBe('created');
  });
});

describe('a conditional put', () => {
  test.each([
    [409, 'ConditionalRequestConflict', true],
    [429, 'TooManyRequests', true],
    [500, 'InternalError', true],
    [503, 'SlowDown', true],
    [403, 'AccessDenied', false],
    [404, 'NoSuchBucket', false],
  ])('answered %i %s is sent once, and transient: %s', async (status, code, transient) => {
    const { store, requests } = await mockS3(probed(() => s3Error(status, code)));
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ transient, cause: { code } });
    expect(requests.filter((request) => !isProbe(request))).toHaveLength(1);
  });

  test("is in doubt if the caller's own client was refused only on a retry", async () => {
    let tries = 0;
    const { endpoint } = await serve(
      probed((_, response) => (tries++ ? s3Error(403, 'AccessDenied') : void response.destroy())),
    );
    const client = new S3Client({ endpoint, region: 'us-east-1', credentials: { ...credentials } });
    const store = await openS3Store('s3://lake/t', { client }, runtime);
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({
      code: 'DELTA_STORAGE_DENIED',
      transient: true,
    });
  });

  test('is refused while other writers lock through DynamoDB', async () => {
    vi.stubEnv('AWS_S3_LOCKING_PROVIDER', 'dynamodb');
    const { store } = await mockS3(bucket());
    await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
    await expect(store.get('0.json')).rejects.toMatchObject({ code: 'DELTA_OBJECT_NOT_FOUND' });
  });

  test('keeps its connection, unless MinIO has answered 412 on it', async () => {
    for (const [server, connections] of [['AmazonS3', 1] as const, ['MinIO', 2] as const]) {
      const { store, requests } = await mockS3(
        probed(() => ({ ...s3Error(412, 'PreconditionFailed'), headers: { server } })),
      );
      await store.putIfAbsent('0.json', one);
      await store.putIfAbsent('1.json', one);
      expect(new Set(requests.map(({ clientPort }) => clientPort)).size).toBe(connections);
    }
  });
});

describe('a read', () => {
  const half = { 'content-length': '10' };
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
    const { store } = await mockS3(watching, { requestTimeoutMs: 1_000 });
    await expect(store.get('f')).rejects.toMatchObject({ code: 'DELTA_STORAGE_FAILED', transient: true });
    await expect.poll(() => closed, { timeout: 10_000 }).toBe(true);
  });

  test('gets its range from a server that sends the whole object', async () => {
    const { store } = await mockS3(() => ({ body: Uint8Array.of(0, 1, 2, 3) }));
    expect(await store.get('f', { range: { start: 1, end: 3 } })).toEqual(Uint8Array.of(1, 2));
  });

  test.each([
    [s3Error(403, 'AccessDenied'), 'DELTA_STORAGE_DENIED', 's3:ListBucket'],
    [s3Error(404, 'NoSuchBucket'), 'DELTA_STORAGE_FAILED', 'Create the bucket'],
    [{ status: 404, body: '<html>Not here</html>' }, 'DELTA_STORAGE_FAILED', '404'],
  ])('that is refused is never taken for absence (%#)', async (reply, code, advice) => {
    const { store } = await mockS3(() => reply);
    await expect(store.get('f')).rejects.toMatchObject({
      code,
      transient: false,
      message: expect.stringContaining(advice),
    });
  });

  test('keeps the secrets that a server echoes out of its error', async () => {
    const echo = '<Message>Bad SECRET-token</Message><CanonicalRequest>token:SECRET-token</CanonicalRequest>';
    const { store } = await mockS3(() => s3Error(403, 'SignatureDoesNotMatch', echo));
    const shown = inspect(await store.get('f').catch((error) => error), { depth: null, showHidden: true });
    expect(shown).toContain('AWS_SECRET_ACCESS_KEY');
    expect(shown).not.toContain('SECRET-');
  });

  test("follows a redirect to the bucket's region once", async () => {
    const moved = { ...s3Error(301, 'PermanentRedirect'), headers: { 'x-amz-bucket-region': 'eu-west-1' } };
    const { store, requests } = await mockS3(({ headers }) =>
      headers.authorization?.includes('/eu-west-1/') ? {} : moved,
    );
    await store.get('f');
    await store.get('f');
    expect(requests).toHaveLength(3);
  });
});

describe('a listing', () => {
  test('follows tokens past an empty page and a failure, and skips folder markers', async () => {
    const replies = [page(['t/', 't/a', 't/b/'], 'one'), page([], 'two'), s3Error(503, 'SlowDown'), page(['t/b/c'])];
    const { store, requests } = await mockS3(() => replies.shift());
    expect(await listPaths(store)).toEqual(['a', 'b/c']);
    expect(requests.map(({ query }) => query.get('continuation-token'))).toEqual([null, 'one', 'two', 'two']);
  });

  test('fails on a reply that is no listing', async () => {
    const { store } = await mockS3(() => ({ body: '<html><body>Welcome</body></html>' }));
    await expect(listPaths(store)).rejects.toMatchObject({ code: 'DELTA_STORAGE_FAILED' });
  });

  test('of a directory bucket is filtered and sorted here', async () => {
    const replies = [page(['t/c', 't/a'], 'one'), page(['t/b'])];
    const { endpoint, requests } = await serve(() => replies.shift());
    const client = new S3Client({
      endpoint,
      region: 'us-east-1',
      credentials: { ...credentials },
      disableS3ExpressSessionAuth: true,
    });
    const store = await openS3Store('s3://lake--use1-az4--x-s3/t', { client });
    expect(await listPaths(store, '', { startAfter: 'a' })).toEqual(['b', 'c']);
    expect(requests[0].query.has('start-after')).toBe(false);
  });
});

describe('an upload in parts', () => {
  const body = new Uint8Array(9 * 2 ** 20);
  const started = { body: '<InitiateMultipartUploadResult><UploadId>u</UploadId></InitiateMultipartUploadResult>' };

  test.each([
    ['our own', true],
    ["another's", false],
  ])('that is gone after a lost reply succeeds only if the object is ours: %s', async (_, ours) => {
    const parts = [s3Error(503, 'SlowDown')];
    let completions = 0;
    const { store, requests } = await mockS3(({ method, query }, response) => {
      const name = 'x-amz-meta-deltawright-upload';
      if (query.has('uploads')) return started;
      if (method === 'PUT') return parts.shift() ?? { headers: { etag: `part${query.get('partNumber')}` } };
      if (method === 'HEAD') return { headers: { [name]: ours ? `${requests[0].headers[name]}` : 'other' } };
      return completions++ ? s3Error(404, 'NoSuchUpload') : void response.destroy();
    });
    expect(
      await store.put('f', body).then(
        () => true,
        () => false,
      ),
    ).toBe(ours);
    expect(requests.findLast(({ method }) => method === 'POST')?.body.toString()).toMatch(/part1.*part2/);
  });

  test('is aborted when a part is refused', async () => {
    const { store, requests } = await mockS3(({ query }) =>
      query.has('uploads') ? started : s3Error(403, 'AccessDenied'),
    );
    await expect(store.put('f', body)).rejects.toMatchObject({ code: 'DELTA_STORAGE_DENIED' });
    expect(requests.filter(({ method }) => method === 'DELETE').map(({ query }) => query.get('uploadId'))).toEqual([
      'u',
    ]);
  });
});

test('a delete carries an MD5, and fails if one of its keys does', async () => {
  const failure = '<Error><Key>t/b</Key><Code>AccessDenied</Code><Message>No</Message></Error>';
  const { store, requests } = await mockS3(() => ({ body: `<DeleteResult>${failure}</DeleteResult>` }));
  const denied = { code: 'DELTA_STORAGE_DENIED', message: expect.stringContaining('t/b') };
  await expect(store.delete(['a', 'b'])).rejects.toMatchObject(denied);
  expect(requests[0].headers['content-md5']).toBe(createHash('md5').update(requests[0].body).digest('base64'));
});
