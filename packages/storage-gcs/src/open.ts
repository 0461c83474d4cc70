import { DeltaError, type Runtime, systemRuntime } from '@deltawright/schema';
import { type ObjectStore, parseRemoteUrl, RemoteStore } from '@deltawright/storage';
import { connect } from './connect.ts';
import { GcsService } from './gcs-service.ts';
import { type GcsOptions, resolveOptions } from './options.ts';

/** The store at a `gs://bucket/path` URL. Opening it sends no request. */
export async function openGcsStore(
  url: string,
  given: GcsOptions = {},
  runtime: Runtime = systemRuntime,
): Promise<ObjectStore> {
  const { user, host: bucket, path, query, root } = parseRemoteUrl(url);
  if (user !== undefined || query !== undefined || !/^\w/.test(bucket)) {
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      'A Cloud Storage URL is gs://bucket/path and no more. Put settings in the storage option, and write "?" in a name as %3F.',
    );
  }
  const options = resolveOptions(given);
  const service = new GcsService(await connect(options), bucket, options.userProject);
  return new RemoteStore(service, { url: root, root: path, runtime, requestTimeoutMs: options.requestTimeoutMs });
}
