import { DeltaError } from '@deltawright/schema';
import { isPath } from '../paths.ts';

export interface RemoteUrl {
  /** In lower case. */
  readonly scheme: string;
  /** What stands before an `@`. */
  readonly user: string | undefined;
  readonly host: string;
  /** Decoded, with no slash at either end. */
  readonly path: string;
  readonly query: string | undefined;
  /** The URL with its path encoded, and with no query or trailing slash. */
  readonly root: string;
}

/** Splits a table's URL. Its errors leave the URL out, as a malformed one may hold a secret anywhere. */
export function parseRemoteUrl(url: string): RemoteUrl {
  const parts = /^([a-z][a-z\d+.-]*):\/\/(?:([\w$ %.-]+)@)?([\w.-]+)(\/[^?#]*)?(?:\?([^#]*))?$/i.exec(url);
  if (!parts) {
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      "The table's URL must look like s3://bucket/path, gs://bucket/path or az://container/path. " +
        'Put credentials and endpoints in the storage option, and write "#" in a name as %23.',
    );
  }
  const [, scheme, user, host, encodedPath = '', query] = parts;
  const path = decode(encodedPath).replace(/^\/|(?<!\/)\/+$/g, '');
  if (path !== '' && !isPath(path)) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `The path in the table's URL has an empty, "." or ".." part.`);
  }
  const origin = `${scheme.toLowerCase()}://${user === undefined ? '' : `${user}@`}${host}`;
  const root = path === '' ? origin : `${origin}/${encodeURI(path).replace(/[?#]/g, encodeURIComponent)}`;
  return { scheme: scheme.toLowerCase(), user: user && decode(user), host, path, query, root };
}

function decode(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `The table's URL has a stray "%". Write it as %25.`);
  }
}

/** Checks an endpoint, without repeating it in the error. */
export function parseEndpoint(endpoint: string): URL {
  const url = URL.canParse(endpoint) ? new URL(endpoint) : undefined;
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      'The storage endpoint must be an http:// or https:// URL with no credentials in it, as in http://127.0.0.1:9000.',
    );
  }
  return url;
}
