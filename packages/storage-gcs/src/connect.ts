import { DeltaError } from '@deltawright/schema';
import { invalidOption, parseEndpoint } from '@deltawright/storage';
import type { Storage } from '@google-cloud/storage';
import { SignInError } from './diagnose.ts';
import type { GcsOptions } from './options.ts';

type Transport = ReturnType<Storage['authClient']['fromAPIKey']>['transporter'];

/**
 * The SDK's endpoint, credentials and HTTP transport. Its `File` methods are left aside: they take no signal, and they
 * resend a put unseen, which could turn a commit that landed into a refusal.
 */
export interface Connection {
  /** With no trailing slash. */
  readonly endpoint: string;
  readonly isGoogle: boolean;
  readonly transport: Transport;
  readonly secrets: readonly (string | undefined)[];
  /** The headers that say who we are. */
  identify(): Promise<Record<string, string>>;
}

/** Nothing is sent, and no credentials are looked for, until the first request. */
export async function connect(options: GcsOptions): Promise<Connection> {
  const { token, anonymous, keyFilename, serviceAccountKey } = options;
  const client = (options.client as Storage | undefined) ?? (await createClient(options));
  const endpoint = parseEndpoint(options.endpoint ?? client.apiEndpoint).href.replace(/\/+$/, '');
  const isGoogle = new URL(endpoint).hostname.endsWith('.googleapis.com') && endpoint.startsWith('https:');
  // As in the SDK, another server gets only the credentials that were named for it.
  const { customEndpoint, useAuthWithCustomEndpoint } = client as unknown as Record<string, boolean | undefined>;
  const isTrusted = isGoogle || !customEndpoint || useAuthWithCustomEndpoint;
  const signsIn = !anonymous && (isTrusted || keyFilename || serviceAccountKey);
  return {
    endpoint,
    isGoogle,
    // The one kind of auth client that can be had without a search for credentials. Its key is never used.
    transport: client.authClient.fromAPIKey('').transporter,
    secrets: [token],
    async identify() {
      if (token) return { authorization: `Bearer ${token}` };
      if (!signsIn) return {};
      try {
        const headers = Object.fromEntries(new Headers(await client.authClient.getRequestHeaders()));
        // The SDK would go on without credentials if their file is not JSON.
        if (Object.keys(headers).length === 0) throw new Error('The credentials file is not valid JSON');
        return headers;
      } catch (error) {
        throw new SignInError(error as Error);
      }
    },
  };
}

async function createClient(options: GcsOptions): Promise<Storage> {
  // Left to itself, the SDK takes an empty STORAGE_EMULATOR_HOST for a host.
  const { endpoint = 'https://storage.googleapis.com', keyFilename, serviceAccountKey } = options;
  // The error for a missing file would quote it.
  if (keyFilename?.includes('"private_key"')) {
    throw invalidOption('A key was given in place of its path. Use "serviceAccountKey" or GOOGLE_SERVICE_ACCOUNT_KEY.');
  }
  const credentials = serviceAccountKey === undefined ? undefined : parseKey(serviceAccountKey);
  const { Storage } = await loadSdk();
  // Without a project, the SDK would ask gcloud and the metadata server for one, which no request here needs.
  return new Storage({ apiEndpoint: endpoint, keyFilename, credentials, projectId: 'unused' });
}

async function loadSdk(): Promise<typeof import('@google-cloud/storage')> {
  try {
    return await import('@google-cloud/storage');
  } catch (cause) {
    throw new DeltaError(
      'DELTA_STORAGE_FAILED',
      'gs:// needs the optional package @google-cloud/storage, which could not be loaded. ' +
        'Run `npm install @google-cloud/storage@7`.',
      { cause },
    );
  }
}

/** The parser's own error would quote the key. */
function parseKey(text: string): object {
  try {
    const key = JSON.parse(text);
    if (typeof key.client_email === 'string' && typeof key.private_key === 'string') return key;
  } catch {
    // The advice below covers this too.
  }
  throw invalidOption(
    'A service account\'s key must be JSON with "client_email" and "private_key". For a file, use "keyFilename".',
  );
}
