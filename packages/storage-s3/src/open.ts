import type { S3Client } from '@aws-sdk/client-s3';
import { DeltaError, type Runtime, systemRuntime } from '@deltawright/schema';
import { type ObjectStore, parseRemoteUrl, RemoteStore } from '@deltawright/storage';
import { createClient, endpointOf } from './client.ts';
import { resolveOptions, type S3Options } from './options.ts';
import { S3Service } from './s3-service.ts';

/** The store at an `s3://bucket/path` URL. Opening it sends no request to the bucket. */
export async function openS3Store(
  url: string,
  given: S3Options = {},
  runtime: Runtime = systemRuntime,
): Promise<ObjectStore> {
  const { user, host: bucket, path, query, root } = parseRemoteUrl(url);
  if (user !== undefined || query !== undefined) {
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      'An S3 URL is s3://bucket/path and no more. Put settings in the storage option, and write "?" in a name as %3F.',
    );
  }
  const options = resolveOptions(given);
  const client = (options.client as S3Client | undefined) ?? (await createClient(options));
  const service = new S3Service(client, bucket, await endpointOf(client), options);
  return new RemoteStore(service, { url: root, root: path, runtime, requestTimeoutMs: options.requestTimeoutMs });
}
