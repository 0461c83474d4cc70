import { checkAlone, checkOptions, invalidOption, type OptionKinds, type RemoteOptions } from '@deltawright/storage';

export interface TokenSource {
  getToken(scopes: string | string[]): Promise<{ token: string; expiresOnTimestamp: number } | null>;
}

/** For `az://`, `abfss://` and the like. What is left out comes from the environment and `DefaultAzureCredential`. */
export interface AzureOptions extends RemoteOptions {
  /** The storage account, if the URL does not name it. */
  readonly account?: string;
  /** The Blob service's URL, such as `http://127.0.0.1:10000/devstoreaccount1` for Azurite. */
  readonly endpoint?: string;
  readonly accountKey?: string;
  readonly sasToken?: string;
  readonly connectionString?: string;
  /** A credential of `@azure/identity`. */
  readonly credential?: TokenSource;
  /** Sends unsigned requests, for a public container. */
  readonly anonymous?: boolean;
  /** Your own `BlobServiceClient`, in place of the account, endpoint and credentials. */
  readonly client?: { readonly url: string; getContainerClient(name: string): unknown };
}

const KINDS: OptionKinds<AzureOptions> = {
  account: 'string',
  endpoint: 'string',
  accountKey: 'string',
  sasToken: 'string',
  connectionString: 'string',
  credential: 'object',
  anonymous: 'boolean',
  requestTimeoutMs: 'number',
  client: 'object',
};

export const WAYS_TO_SIGN_IN = [
  'client',
  'connectionString',
  'accountKey',
  'sasToken',
  'credential',
  'anonymous',
] as const;

export function checkAzureOptions(options: AzureOptions): void {
  checkOptions('Azure', options, KINDS);
  for (const way of WAYS_TO_SIGN_IN) checkAlone(options, way, WAYS_TO_SIGN_IN);
  checkAlone(options, 'client', ['account', 'endpoint']);
  if (options.client && typeof options.client.getContainerClient !== 'function') {
    throw invalidOption('"client" must be a BlobServiceClient.');
  }
  if (options.credential && typeof options.credential.getToken !== 'function') {
    throw invalidOption('"credential" must be a credential of @azure/identity. For a key, use "accountKey".');
  }
}
