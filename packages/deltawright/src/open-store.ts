import { resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { DeltaError, type Runtime, systemRuntime, UnsupportedFeatureError } from '@deltawright/schema';
import { invalidOption, LocalStore, memoryStoreAt, type ObjectStore, withRetries } from '@deltawright/storage';
import type { AzureOptions } from '@deltawright/storage-azure';
import type { GcsOptions } from '@deltawright/storage-gcs';
import type { S3Options } from '@deltawright/storage-s3';

export type { AzureOptions, GcsOptions, S3Options };

/** How to reach a table's store. Tables on disk and in memory need none, and ignore them. */
export type StorageOptions = S3Options | AzureOptions | GcsOptions;

const S3_SCHEMES = ['s3', 's3a', 's3n'];
const AZURE_SCHEMES = ['az', 'azure', 'adl', 'abfs', 'abfss', 'wasb', 'wasbs', 'https'];
const GCS_SCHEMES = ['gs', 'gcs'];
const SDK_CLIENT_MEMBERS = ['send', 'getContainerClient', 'getBuckets'];
const STORE_METHODS = ['get', 'put', 'putIfAbsent', 'list', 'delete'] as const;

/** The store for a path or URL, with retries. A caller's own store is rooted at the table, and replaces the location. */
export async function openStore(
  location: string | URL,
  storage: StorageOptions | ObjectStore = {},
  runtime: Runtime = systemRuntime,
): Promise<ObjectStore> {
  if (typeof storage !== 'object' || storage === null || Array.isArray(storage)) {
    throw invalidOption('"storage" must be an object of options, or an ObjectStore.');
  }
  return withRetries(isStore(storage) ? storage : await adapterFor(location, storage, runtime), runtime);
}

function isStore(storage: object): storage is ObjectStore {
  const store = storage as Partial<ObjectStore>;
  const lacking: string[] = STORE_METHODS.filter((name) => typeof store[name] !== 'function');
  if (lacking.length === STORE_METHODS.length) {
    if (SDK_CLIENT_MEMBERS.some((name) => name in storage)) throw invalidOption('pass an SDK client as { client }.');
    return false;
  }
  if (typeof store.url !== 'string') lacking.push('url');
  if (lacking.length > 0) throw invalidOption(`an ObjectStore also needs ${lacking.join(', ')}.`);
  return true;
}

async function adapterFor(location: string | URL, options: StorageOptions, runtime: Runtime): Promise<ObjectStore> {
  const text = location instanceof URL ? location.href : location;
  if (typeof text !== 'string' || text === '' || text !== text.trim() || text.includes('\0')) {
    throw invalidLocation('must be a path or a URL, with no space at either end');
  }
  // One letter before the colon is a Windows drive.
  const [, prefix, slashes] = /^([a-z][a-z\d+.-]+):(\/\/?)/i.exec(text) ?? [];
  if (prefix === undefined) {
    if (/^~(\/|$)/.test(text)) throw invalidLocation('starts with "~", which only a shell expands. Use a full path');
    return new LocalStore(resolve(text));
  }
  const scheme = prefix.toLowerCase();
  if (scheme === 'file') return new LocalStore(pathOfFileUrl(text));
  // path.join() leaves one slash, and the table would land in a local folder named "s3:".
  if (slashes === '/')
    throw invalidLocation(`starts with "${scheme}:/". Write ${scheme}://, or a path such as ./table`);
  if (scheme === 'memory') return memoryStoreAt(text);
  if (S3_SCHEMES.includes(scheme)) {
    const { openS3Store } = await import('@deltawright/storage-s3');
    return openS3Store(text, options as S3Options, runtime);
  }
  if (AZURE_SCHEMES.includes(scheme)) {
    const { openAzureStore } = await import('@deltawright/storage-azure');
    return openAzureStore(text, options as AzureOptions, runtime);
  }
  if (GCS_SCHEMES.includes(scheme)) {
    const { openGcsStore } = await import('@deltawright/storage-gcs');
    return openGcsStore(text, options as GcsOptions, runtime);
  }
  throw new UnsupportedFeatureError(
    `${scheme}://`,
    `${scheme}:// is not supported. Use a path, s3://, az://, abfss://, gs:// or memory://, or pass your own ObjectStore as "storage".`,
  );
}

function pathOfFileUrl(url: string): string {
  try {
    if (!/[?#]/.test(url)) return fileURLToPath(url);
  } catch {
    // The advice below covers every way in which it can be malformed.
  }
  throw invalidLocation(
    'is no valid file URL. Write file:///absolute/path, with "%", "?" and "#" encoded, or a plain path',
  );
}

/** The location is left out, as a URL may hold a secret. */
function invalidLocation(problem: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', `The table's location ${problem}.`);
}
