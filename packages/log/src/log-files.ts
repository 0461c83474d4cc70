import type { ObjectInfo } from '@deltawright/storage';

export const LOG_FOLDER = '_delta_log/';
export const SIDECAR_FOLDER = `${LOG_FOLDER}_sidecars/`;
export const LAST_CHECKPOINT_PATH = `${LOG_FOLDER}_last_checkpoint`;
/** An empty file by which a large write asks quicker ones to wait. It sorts right after the versions. */
export const TURN_PATH = `${LOG_FOLDER}_.deltawright-turn`;

/** A file in the log folder that the protocol names after a version. */
export interface LogFile extends ObjectInfo {
  readonly kind: 'commit' | 'checkpoint' | 'checksum' | 'compaction';
  /** For a compaction file, the first version that it covers. */
  readonly version: number;
  /** The place of a file in a multi-part checkpoint, from 1. */
  readonly part?: { readonly index: number; readonly count: number };
}

const VERSIONED_NAME = /^(\d{20})\.([^/]+)$/;
const MULTI_PART = /^checkpoint\.(\d{10})\.(\d{10})\.parquet$/;
const SINGLE_PART = /^checkpoint\.(?:parquet|[0-9a-fA-F-]{36}\.(?:json|parquet))$/;
const COMPACTION = /^\d{20}\.compacted\.json$/;

/** Sorts before every file of this version, and after those of earlier ones. */
export function versionPrefix(version: number): string {
  return LOG_FOLDER + String(version).padStart(20, '0');
}

export function commitPath(version: number): string {
  return `${versionPrefix(version)}.json`;
}

export function checkpointPath(version: number): string {
  return `${versionPrefix(version)}.checkpoint.parquet`;
}

/** Undefined for a stray file. */
export function parseLogFile(object: ObjectInfo): LogFile | undefined {
  const match = VERSIONED_NAME.exec(object.path.slice(LOG_FOLDER.length));
  const version = Number(match?.[1]);
  if (!match || !Number.isSafeInteger(version)) return undefined;
  const suffix = match[2];
  if (suffix === 'json') return { ...object, version, kind: 'commit' };
  if (suffix === 'crc') return { ...object, version, kind: 'checksum' };
  if (COMPACTION.test(suffix)) return { ...object, version, kind: 'compaction' };
  if (SINGLE_PART.test(suffix)) return { ...object, version, kind: 'checkpoint' };
  const [index, count] = MULTI_PART.exec(suffix)?.slice(1).map(Number) ?? [0, 0];
  return index >= 1 && index <= count ? { ...object, version, kind: 'checkpoint', part: { index, count } } : undefined;
}

/** Log files never change, so another size or time under the same name means another history. */
export function isSameFile(left: LogFile, right: LogFile): boolean {
  return left.path === right.path && left.size === right.size && left.modifiedMs === right.modifiedMs;
}
