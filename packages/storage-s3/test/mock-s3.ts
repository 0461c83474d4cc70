import { systemRuntime } from '@deltawright/schema';
import { type MockHandler, type MockReply, startMockServer } from '@deltawright/testing';
import { afterEach, beforeEach, onTestFinished, vi } from 'vitest';
import { openS3Store, type S3Options } from '../src/index.ts';

export const credentials = { accessKeyId: 'test-key', secretAccessKey: 'SECRET-key', sessionToken: 'SECRET-token' };
export const runtime = { ...systemRuntime, sleep: async () => {} };

beforeEach(() => {
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
  vi.stubEnv('AWS_CONFIG_FILE', '/nonexistent');
  vi.stubEnv('AWS_SHARED_CREDENTIALS_FILE', '/nonexistent');
  vi.stubEnv('AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED', 'true');
});
afterEach(() => vi.unstubAllEnvs());

export function s3Error(status: number, code: string, more = '<Message>Refused.</Message>'): MockReply {
  return { status, body: `<Error><Code>${code}</Code>${more}</Error>` };
}

/** Just enough of a bucket to be probed. */
export function bucket({ honoursCondition = true } = {}): MockHandler {
  const objects = new Map<string, Buffer>();
  return ({ method, path, headers, body }) => {
    if (method === 'GET') return objects.has(path) ? { body: objects.get(path) } : s3Error(404, 'NoSuchKey');
    if (honoursCondition && headers['if-none-match'] && objects.has(path)) return s3Error(412, 'PreconditionFailed');
    if (method === 'PUT') objects.set(path, body);
    else objects.delete(path);
    return {};
  };
}

export async function serve(handler: MockHandler) {
  const server = await startMockServer(handler);
  onTestFinished(server.close);
  return server;
}

export async function mockS3(handler: MockHandler, options: S3Options = {}, url = 's3://lake/t') {
  const { endpoint, requests } = await serve(handler);
  const open = () => openS3Store(url, { endpoint, credentials, ...options }, runtime);
  return { requests, open, store: await open() };
}
