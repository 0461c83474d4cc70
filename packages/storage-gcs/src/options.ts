import {
  checkAlone,
  checkOptions,
  flagVariable,
  invalidOption,
  type OptionKinds,
  type RemoteOptions,
  variable,
} from '@deltawright/storage';

/** For `gs://`. What is left out comes from the environment and Application Default Credentials. */
export interface GcsOptions extends RemoteOptions {
  /** Another server, such as `http://127.0.0.1:4443`. Application Default Credentials are not sent to it. */
  readonly endpoint?: string;
  /** The path of a credentials file. */
  readonly keyFilename?: string;
  /** The JSON text of a service account's key. */
  readonly serviceAccountKey?: string;
  /** An OAuth access token. It is never refreshed. */
  readonly token?: string;
  /** Sends no credentials, for a public bucket. */
  readonly anonymous?: boolean;
  /** The project that pays for requests to a Requester Pays bucket. */
  readonly userProject?: string;
  /** Your own `Storage`, in place of the endpoint and credentials. */
  readonly client?: { readonly apiEndpoint: string; readonly authClient: object };
}

const KINDS: OptionKinds<GcsOptions> = {
  endpoint: 'string',
  keyFilename: 'string',
  serviceAccountKey: 'string',
  token: 'string',
  anonymous: 'boolean',
  userProject: 'string',
  requestTimeoutMs: 'number',
  client: 'object',
};

const WAYS_TO_SIGN_IN = ['client', 'keyFilename', 'serviceAccountKey', 'token', 'anonymous'] as const;

/** Checks the options, and adds what the environment says. At most one way to sign in is set. */
export function resolveOptions(options: GcsOptions): GcsOptions {
  checkOptions('Google Cloud Storage', options, KINDS);
  for (const way of WAYS_TO_SIGN_IN) checkAlone(options, way, WAYS_TO_SIGN_IN);
  checkAlone(options, 'client', ['endpoint']);
  if (options.client) {
    if (typeof options.client.apiEndpoint === 'string' && options.client.authClient) return options;
    throw invalidOption('"client" must be a Storage of @google-cloud/storage.');
  }
  return {
    ...options,
    ...(WAYS_TO_SIGN_IN.some((way) => options[way]) ? {} : ambientSignIn(options)),
    endpoint: options.endpoint ?? variable('GOOGLE_BASE_URL') ?? emulatorEndpoint(),
  };
}

function ambientSignIn({ anonymous }: GcsOptions): GcsOptions {
  if (anonymous === undefined && flagVariable('GOOGLE_SKIP_SIGNATURE')) return { anonymous: true };
  const token = variable('GOOGLE_BEARER_TOKEN');
  if (token) return { token };
  const serviceAccountKey = variable('GOOGLE_SERVICE_ACCOUNT_KEY');
  if (serviceAccountKey) return { serviceAccountKey };
  return { keyFilename: variable('GOOGLE_SERVICE_ACCOUNT', 'GOOGLE_SERVICE_ACCOUNT_PATH') };
}

/** Google's libraries disagree on whether this variable has a scheme, or the API's path. */
function emulatorEndpoint(): string | undefined {
  const host = variable('STORAGE_EMULATOR_HOST')?.replace(/\/storage\/v1\/?$/, '');
  return host === undefined || host.includes('://') ? host : `http://${host}`;
}
