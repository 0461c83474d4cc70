import { AnonymousCredential, BlobServiceClient, StorageSharedKeyCredential } from '@azure/storage-blob';
import { flagVariable, invalidOption, parseEndpoint, variable } from '@deltawright/storage';
import type { AzureLocation } from './location.ts';
import { type AzureOptions, type TokenSource, WAYS_TO_SIGN_IN } from './options.ts';

export interface Connection {
  readonly client: BlobServiceClient;
  readonly secrets: readonly (string | undefined)[];
}

/** A retry that the SDK hid could turn a commit that landed into a refusal. */
const PIPELINE = { retryOptions: { maxTries: 1 } };

/** Options come first, then the URL, then the environment. Nothing is sent. */
export async function connect(location: AzureLocation, options: AzureOptions): Promise<Connection> {
  if (options.client) return { client: options.client as BlobServiceClient, secrets: [] };
  const named = options.account ?? location.account;
  if (location.account && named !== location.account) {
    throw invalidOption(`"account" is ${named}, but the table's URL names ${location.account}.`);
  }
  const ambient = () => ambientOptions(named);
  const chosen = WAYS_TO_SIGN_IN.some((way) => options[way]) ? options : location.sasToken ? location : ambient();
  const signIn: AzureOptions = chosen;
  const fromString = signIn.connectionString === undefined ? undefined : parseConnectionString(signIn.connectionString);
  if (named && fromString?.accountName && fromString.accountName !== named) {
    throw invalidOption(`"connectionString" is for the account ${fromString.accountName}, not ${named}.`);
  }

  const account = named ?? (fromString?.accountName || ambient().account);
  const endpoint = parseEndpoint(
    options.endpoint ??
      (chosen === options ? fromString?.url : undefined) ??
      ambient().endpoint ??
      fromString?.url ??
      location.endpoint ??
      vendorEndpoint(account),
  );
  const sasToken = signIn.sasToken ?? (fromString && new URL(fromString.url).search);
  if (sasToken) endpoint.search = sasToken;
  const credential = await credentialFor(signIn, account, fromString, endpoint);
  const secrets = [signIn.accountKey, signIn.connectionString, endpoint.searchParams.get('sig') ?? undefined];
  return { client: new BlobServiceClient(endpoint.href, credential, PIPELINE), secrets };
}

/** What the environment says, but for the keys and endpoint of an account other than the named one. */
function ambientOptions(named: string | undefined): AzureOptions {
  const emulated = flagVariable('AZURE_STORAGE_USE_EMULATOR');
  const connectionString = emulated ? 'UseDevelopmentStorage=true' : variable('AZURE_STORAGE_CONNECTION_STRING');
  const stringAccount = connectionString && parseConnectionString(connectionString).accountName;
  const account = variable('AZURE_STORAGE_ACCOUNT_NAME', 'AZURE_STORAGE_ACCOUNT');
  const emulator = emulated ? variable('AZURITE_BLOB_STORAGE_URL') : undefined;
  const endpoint = emulator
    ? `${emulator.replace(/\/$/, '')}/${stringAccount}`
    : variable('AZURE_STORAGE_ENDPOINT', 'AZURE_ENDPOINT');
  const wanted = named ?? (emulated ? undefined : account);
  if (connectionString && (!wanted || !stringAccount || stringAccount === wanted)) {
    return { account: stringAccount || account, endpoint, connectionString };
  }
  const bearer = variable('AZURE_STORAGE_TOKEN');
  // Its true lifetime is the server's to enforce.
  const credential = bearer ? { getToken: async () => ({ token: bearer, expiresOnTimestamp: Infinity }) } : undefined;
  if (named && account && account !== named) return { credential };
  if (credential) return { account, endpoint, credential };
  if (flagVariable('AZURE_SKIP_SIGNATURE')) return { account, endpoint, anonymous: true };
  const accountKey = variable(
    ...['ACCOUNT_KEY', 'ACCESS_KEY', 'MASTER_KEY', 'KEY'].map((end) => `AZURE_STORAGE_${end}`),
  );
  if (accountKey) return { account, endpoint, accountKey };
  return { account, endpoint, sasToken: variable('AZURE_STORAGE_SAS_TOKEN', 'AZURE_STORAGE_SAS_KEY') };
}

function parseConnectionString(text: string): BlobServiceClient {
  // Without this field the SDK takes a string that has a key for one that should have a SAS token.
  const lacksProtocol = /AccountKey=/.test(text) && !/DefaultEndpointsProtocol=/.test(text);
  try {
    return BlobServiceClient.fromConnectionString(lacksProtocol ? `DefaultEndpointsProtocol=https;${text}` : text);
  } catch {
    throw invalidOption(
      'The connection string is malformed. It needs AccountName, AccountKey and EndpointSuffix or BlobEndpoint, ' +
        'or else BlobEndpoint and SharedAccessSignature.',
    );
  }
}

function vendorEndpoint(account: string | undefined): string {
  // The name becomes part of a host name, to which credentials are then sent.
  if (account === undefined || !/^[a-z\d-]+$/.test(account)) {
    throw invalidOption(
      'Name the storage account, in lower-case letters and digits: set "account" or AZURE_STORAGE_ACCOUNT_NAME, or ' +
        'use a URL like abfss://container@account.dfs.core.windows.net/path.',
    );
  }
  return `https://${account}.blob.${flagVariable('AZURE_USE_FABRIC_ENDPOINT') ? 'fabric.microsoft.com' : 'core.windows.net'}`;
}

async function credentialFor(
  { accountKey, anonymous, credential }: AzureOptions,
  account: string | undefined,
  fromString: BlobServiceClient | undefined,
  endpoint: URL,
): Promise<BlobServiceClient['credential']> {
  if (fromString) return fromString.credential;
  if (accountKey) {
    const name = account ?? new BlobServiceClient(endpoint.href).accountName;
    if (!name) throw invalidOption('An account key needs "account", or AZURE_STORAGE_ACCOUNT_NAME.');
    return new StorageSharedKeyCredential(name, accountKey);
  }
  if (anonymous || endpoint.searchParams.has('sig')) return new AnonymousCredential();
  if (endpoint.search) throw invalidOption('The SAS token has no "sig" field. Pass the whole query string.');
  if (endpoint.protocol !== 'https:') {
    throw invalidOption('An http:// endpoint needs "accountKey", "sasToken" or "connectionString": tokens need https.');
  }
  return credential ?? identity();
}

async function identity(): Promise<TokenSource> {
  const { AzureCliCredential, ClientSecretCredential, DefaultAzureCredential } = await import('@azure/identity');
  const [tenantId, clientId, secret] = ['TENANT_ID', 'CLIENT_ID', 'CLIENT_SECRET'].map((name) =>
    variable(`AZURE_STORAGE_${name}`, `AZURE_${name}`),
  );
  try {
    if (tenantId && clientId && secret) return new ClientSecretCredential(tenantId, clientId, secret);
    return flagVariable('AZURE_USE_AZURE_CLI') ? new AzureCliCredential() : new DefaultAzureCredential();
  } catch (error) {
    throw invalidOption(`The AZURE_ variables do not make a credential. ${(error as Error).message}`);
  }
}
