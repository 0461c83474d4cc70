import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createClient, endpointOf } from '../src/client.ts';
import { openS3Store } from '../src/index.ts';
import { bucket, credentials, mockS3, serve } from './mock-s3.ts';

const one = Uint8Array.of(1);

function stubAll(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
}

test("reads delta-rs's variables", async () => {
  const { endpoint, requests } = await serve(bucket());
  stubAll({
    AWS_ENDPOINT: endpoint.replace('127.0.0.1', 'localhost'),
    AWS_DEFAULT_REGION: 'eu-north-1',
    AWS_ACCESS_KEY_ID: 'from-env',
    AWS_SECRET_ACCESS_KEY: 'secret',
    AWS_REQUEST_PAYER: 'true',
    AWS_SSE_KMS_KEY_ID: 'key-1',
  });
  await (await openS3Store('s3a://lake/a%20b/')).put('f', one);
  expect(requests[0].path).toBe('/lake/a b/f');
  expect(requests[0].headers).toMatchObject({
    authorization: expect.stringMatching(/Credential=from-env\/\d+\/eu-north-1\//),
    'x-amz-request-payer': 'requester',
    'x-amz-server-side-encryption': 'aws:kms',
    'x-amz-server-side-encryption-aws-kms-key-id': 'key-1',
  });
});

test("takes a profile's keys, region and endpoint, and probes that endpoint", async () => {
  const { endpoint, requests } = await serve(bucket({ honoursCondition: false }));
  const folder = mkdtempSync(join(tmpdir(), 's3-profile-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const settings = [
    'region=garage',
    `endpoint_url=${endpoint}`,
    'aws_access_key_id=of-profile',
    'aws_secret_access_key=s',
  ];
  writeFileSync(join(folder, 'config'), ['[profile lake]', ...settings].join('\n'));
  stubAll({ AWS_CONFIG_FILE: join(folder, 'config'), AWS_PROFILE: 'lake' });
  // Checked first, so that no request can go anywhere else.
  expect(await endpointOf(await createClient({}))).toContain(endpoint);
  const store = await openS3Store('s3://lake/t');
  await expect(store.putIfAbsent('0.json', one)).rejects.toMatchObject({ code: 'DELTA_STORAGE_UNSAFE' });
  expect(requests[0].headers.authorization).toMatch(/Credential=of-profile\/\d+\/garage\//);
});

test('options win over variables, and are left unchanged', async () => {
  stubAll({ AWS_REGION: 'eu-north-1', AWS_SKIP_SIGNATURE: 'true', AWS_IAM_ROLE_ARN: 'arn' });
  const { store, requests } = await mockS3(bucket(), {
    region: 'auto',
    credentials: Object.freeze({ ...credentials }),
  });
  await store.put('f', one);
  expect(requests[0].headers.authorization).toMatch(/Credential=test-key\/\d+\/auto\//);
});

test('an anonymous request is unsigned', async () => {
  const { store, requests } = await mockS3(() => ({}), { anonymous: true, credentials: undefined });
  await store.get('f');
  expect(requests[0].headers).not.toHaveProperty('authorization');
});

test('says how to supply credentials when there are none', async () => {
  const { store, requests } = await mockS3(bucket(), { credentials: undefined });
  const denied = {
    code: 'DELTA_STORAGE_DENIED',
    transient: false,
    message: expect.stringContaining('AWS_ACCESS_KEY_ID'),
  };
  await expect(store.get('f')).rejects.toMatchObject(denied);
  expect(requests).toEqual([]);
});

test.each([
  [{ AWS_SECRET_ACCESS_KEY: 'SECRET' }, /"AWS_SECRET_ACCESS_KEY" is not an option for S3. Use endpoint, region/],
  [{ endpoint: '' }, /"endpoint" must be of type string, and not empty/],
  [{ endpoint: 'localhost:9000' }, /http:\/\/ or https:\/\//],
  [{ endpoint: 'http://user:SECRET@127.0.0.1' }, /no credentials in it/],
  [{ credentials: { accessKeyId: undefined, secretAccessKey: 'SECRET' } }, /needs an accessKeyId/],
  [{ client: { send() {} }, region: 'auto' }, /"client" and "region" cannot be used together/],
  [{ client: {} }, /must be an S3Client/],
  [{ serverSideEncryption: 'yes' }, /AES256/],
  [{ requestTimeoutMs: 0 }, /above 0/],
])('refuses the options %j', async (options, message) => {
  const error = await openS3Store('s3://lake/t', options as object).catch((error) => error);
  expect(error).toMatchObject({ code: 'DELTA_INVALID_ARGUMENT', message: expect.stringMatching(message) });
  expect(error.message).not.toMatch(/\bSECRET\b/);
});

test('refuses a role that it would not assume, and a URL with settings in it', async () => {
  await expect(openS3Store('s3://lake/t?region=auto')).rejects.toThrow('storage option');
  vi.stubEnv('AWS_IAM_ROLE_ARN', 'arn');
  await expect(openS3Store('s3://lake/t')).rejects.toThrow('role_arn');
});
