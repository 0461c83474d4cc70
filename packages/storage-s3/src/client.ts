import { Agent as HttpAgent, type IncomingMessage } from 'node:http';
import { Agent as HttpsAgent } from 'node:https';
import { S3Client, type S3ClientConfig } from '@aws-sdk/client-s3';
import { variable } from '@deltawright/storage';
import type { S3Options } from './options.ts';

/**
 * Every table shares these connections. An idle one does not keep the process alive, and closes before S3 would close
 * it. There is no cap, so no request spends its time-out in a queue.
 */
const AGENT_OPTIONS = { keepAlive: true, timeout: 15_000 };
const requestHandler = { httpAgent: new HttpAgent(AGENT_OPTIONS), httpsAgent: new HttpsAgent(AGENT_OPTIONS) };

const UNSIGNED: S3ClientConfig = {
  credentials: { accessKeyId: '', secretAccessKey: '' },
  signer: { sign: async (request) => request },
};

export async function createClient(options: S3Options): Promise<S3Client> {
  const { credentials, anonymous } = options;
  const fromProfile = new S3Client({ requestHandler });
  const endpoint = options.endpoint ?? (await endpointOf(fromProfile));
  // For want of a region the SDK asks EC2's metadata service, which says nothing about another vendor's server.
  const keysAlone = !variable('AWS_PROFILE') && (credentials || anonymous || variable('AWS_ACCESS_KEY_ID'));
  const lookUp = () => (endpoint && keysAlone ? undefined : fromProfile.config.region().catch(() => undefined));
  let region = options.region ?? (await lookUp()) ?? 'us-east-1';

  const client = new S3Client({
    endpoint,
    region: async () => region,
    followRegionRedirects: true,
    // The SDK adds its own fields to a credentials object.
    ...(anonymous ? UNSIGNED : { credentials: typeof credentials === 'object' ? { ...credentials } : credentials }),
    forcePathStyle: options.forcePathStyle ?? endpoint !== undefined,
    requestHandler,
    // A retry that the SDK hid could turn a commit that landed into a refusal.
    maxAttempts: 1,
    // The signature covers a hash of every body already, and many other servers reject the newer checksums.
    requestChecksumCalculation: 'WHEN_REQUIRED',
    responseChecksumValidation: 'WHEN_REQUIRED',
    expectContinueHeader: false,
  });
  client.middlewareStack.add(
    (next) => async (args) => {
      const result = await next(args);
      const { statusCode, headers, body } = result.response as RawResponse;
      // The SDK would follow the same redirect for every request.
      if (statusCode === 301) region = headers['x-amz-bucket-region'] ?? region;
      // MinIO drops the connection after a 412, unannounced, which would fail the next request on it.
      if (statusCode === 412 && headers.server === 'MinIO' && body.req) body.req.shouldKeepAlive = false;
      return result;
    },
    { step: 'deserialize', priority: 'low' },
  );
  return client;
}

interface RawResponse {
  readonly statusCode: number;
  readonly headers: Record<string, string | undefined>;
  readonly body: IncomingMessage & { req?: { shouldKeepAlive: boolean } };
}

/** The endpoint that a client was given, or that its profile or the environment names. Nothing means AWS. */
export async function endpointOf({ config }: S3Client): Promise<string | undefined> {
  const given = await config.endpoint?.();
  if (given) return `${given.protocol}//${given.hostname}${given.port ? `:${given.port}` : ''}${given.path}`;
  return config.ignoreConfiguredEndpointUrls ? undefined : config.serviceConfiguredEndpoint?.();
}
