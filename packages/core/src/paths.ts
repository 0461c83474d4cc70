import { showValue, UnsupportedFeatureError } from '@deltawright/schema';

const MAY_NEED_NORMALISING = /[%:]|^[./]|\/[./]/;
const ABSOLUTE = /^(?:([a-z][a-z\d+.-]*):(?:\/\/([^/]*)|(?=\/))|(?=\/))(.*)$/is;

/** Hadoop and the cloud SDKs name one service by several schemes. */
const SERVICE_BY_SCHEME: Readonly<Record<string, string>> = {
  s3a: 's3',
  s3n: 's3',
  abfs: 'az',
  abfss: 'az',
  wasb: 'az',
  wasbs: 'az',
  azure: 'az',
};

interface Location {
  readonly service: string;
  readonly authority: string;
  /** Still URL-encoded. */
  readonly path: string;
}

/** The decoded path, without empty or `.` segments. An absolute one has the form `service://authority/path`. */
export function normalisePath(logPath: string): string {
  if (!MAY_NEED_NORMALISING.test(logPath)) return logPath;
  const location = absoluteLocation(logPath);
  const path = segmentsOf(decodePath(location?.path ?? logPath)).join('/');
  return location ? `${location.service}://${location.authority}/${path}` : path;
}

/**
 * The URI under which the log names an object of the table's store. It is spelled as delta-rs spells it, which encodes
 * a path anew to remove the file, and then compares the two as text.
 */
export function toLogPath(storePath: string): string {
  return encodeURIComponent(storePath).replace(/%(?:24|26|2B|2C|2F|3B|3D|40)/g, decodeURIComponent);
}

/** The store's path for a logged one. Throws UnsupportedFeatureError if it lies outside the table's root. */
export function toStorePath(logPath: string, tableUrl: string): string {
  if (!MAY_NEED_NORMALISING.test(logPath)) return logPath;
  const location = absoluteLocation(logPath);
  const segments = segmentsOf(decodePath(location?.path ?? logPath));
  const relative = location ? belowRoot(location, segments, tableUrl) : segments;
  if (relative?.length && !relative.includes('..')) return relative.join('/');
  // A query string may hold a signature.
  const shown = showValue(logPath.replace(/\?.*/s, ''));
  throw new UnsupportedFeatureError(
    'externalFiles',
    `The table at ${tableUrl} refers to ${shown}, which is outside its root, as a shallow clone does. ` +
      'Files outside the root are not supported: make a deep copy of the table and use that.',
  );
}

function belowRoot(file: Location, segments: string[], tableUrl: string): string[] | undefined {
  const root = absoluteLocation(tableUrl);
  if (!root || root.service !== file.service || !sameAuthority(root, file)) return undefined;
  // A bucket's URL may spell its prefix either way.
  const prefix = [decodePath(root.path), root.path]
    .map(segmentsOf)
    .find((candidate) => candidate.every((segment, index) => segments[index] === segment));
  return prefix && segments.slice(prefix.length);
}

function sameAuthority(left: Location, right: Location): boolean {
  if (left.service !== 'az') return left.authority === right.authority;
  // `container@account.dfs.core.windows.net`, the same with `blob`, or the container alone.
  const [leftContainer, leftAccount] = left.authority.split(/[@.]/);
  const [rightContainer, rightAccount] = right.authority.split(/[@.]/);
  return leftContainer === rightContainer && (!leftAccount || !rightAccount || leftAccount === rightAccount);
}

function absoluteLocation(uri: string): Location | undefined {
  const match = ABSOLUTE.exec(uri);
  if (!match) return undefined;
  const [, scheme = 'file', authority = '', path] = match;
  const name = scheme.toLowerCase();
  return { service: Object.hasOwn(SERVICE_BY_SCHEME, name) ? SERVICE_BY_SCHEME[name] : name, authority, path };
}

function segmentsOf(path: string): string[] {
  return path.split('/').filter((segment) => segment !== '' && segment !== '.');
}

/** Decodes once. Some writers log a bare `%`, which stays as it is. */
function decodePath(path: string): string {
  return path.replace(/(?:%[\da-f]{2})+/gi, (escapes) => {
    try {
      return decodeURIComponent(escapes);
    } catch {
      return escapes;
    }
  });
}
