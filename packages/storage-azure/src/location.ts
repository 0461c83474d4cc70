import { DeltaError } from '@deltawright/schema';
import { parseRemoteUrl } from '@deltawright/storage';

export interface AzureLocation {
  readonly url: string;
  readonly container: string;
  readonly root: string;
  /** These are set as far as the URL gives them. */
  readonly account?: string;
  readonly endpoint?: string;
  readonly sasToken?: string;
}

const VENDOR_DOMAINS = String.raw`core\.(?:windows\.net|chinacloudapi\.cn|usgovcloudapi\.net)|fabric\.microsoft\.com`;
const ACCOUNT_HOST = new RegExp(String.raw`^([a-z\d-]+)((?:\.[a-z\d-]+)?)\.(?:dfs|blob)\.(${VENDOR_DOMAINS})$`, 'i');

export function isVendorHost(host: string): boolean {
  return ACCOUNT_HOST.test(host);
}

/** Reads `az://container/path`, `abfss://container@host/path` and `https://host/container/path`. */
export function parseLocation(tableUrl: string): AzureLocation {
  const { scheme, user, host, path, query: sasToken, root: url } = parseRemoteUrl(tableUrl);
  if (sasToken !== undefined && !new URLSearchParams(sasToken).has('sig')) {
    throw invalidUrl('The query of an Azure URL must be a SAS token. Write "?" in a name as %3F.');
  }
  const hostIsContainer = scheme !== 'https' && user === undefined && !host.includes('.');
  if (hostIsContainer) return { url, container: host, root: path, sasToken };

  const parts = ACCOUNT_HOST.exec(host);
  const [first, ...rest] = path.split('/');
  const [container, root] = scheme === 'https' ? [first, rest.join('/')] : [user, path];
  if (!parts || !container || (scheme === 'https' && user !== undefined)) {
    throw invalidUrl(
      'An Azure URL is az://container/path, abfss://container@account.dfs.core.windows.net/path or ' +
        'https://account.blob.core.windows.net/container/path. For any other host, set the "endpoint" option.',
    );
  }
  const [, account, zone, domain] = parts.map((part) => part.toLowerCase());
  // The Blob service reaches the same data as the Data Lake one, and has the conditional put.
  return { url, container, root, account, endpoint: `https://${account}${zone}.blob.${domain}`, sasToken };
}

function invalidUrl(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}
