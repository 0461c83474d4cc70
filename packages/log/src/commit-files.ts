import { type Commit, parseCommit } from '@deltawright/core';
import { DeltaError, hasCode } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { pMapIterable } from 'p-map';
import { commitPath } from './log-files.ts';

/** Below the 50 sockets of an SDK's pool, which data files share. */
export const PARALLEL_READS = 32;

/** A commit with the size of its file, which is what keeping it in memory is charged by. */
export interface StoredCommit {
  readonly commit: Commit;
  readonly size: number;
}

/** A file that replay needs is not there: the log has a gap, or a clean-up got there first. */
export class MissingLogFileError extends DeltaError {
  readonly path: string;

  constructor(store: ObjectStore, path: string, options?: { cause?: unknown }) {
    super(
      'DELTA_CORRUPT_TABLE',
      `The log file ${store.url}/${path} is missing, and no later checkpoint covers it. Restore the file from a backup.`,
      options,
    );
    this.path = path;
  }
}

/** The bytes of a commit, or undefined if that version is not there. */
export async function findCommitBytes(
  store: ObjectStore,
  version: number,
  options: RequestOptions,
): Promise<Uint8Array | undefined> {
  try {
    return await store.get(commitPath(version), options);
  } catch (error) {
    if (hasCode(error, 'DELTA_OBJECT_NOT_FOUND')) return undefined;
    throw error;
  }
}

export function parseStoredCommit(store: ObjectStore, version: number, bytes: Uint8Array): StoredCommit {
  return { commit: parseCommit(bytes, version, `${store.url}/${commitPath(version)}`), size: bytes.length };
}

export async function readCommit(store: ObjectStore, version: number, options: RequestOptions): Promise<StoredCommit> {
  const bytes = await findCommitBytes(store, version, options);
  if (!bytes) throw new MissingLogFileError(store, commitPath(version));
  return parseStoredCommit(store, version, bytes);
}

/** `read` of every version from `first` to `last`, a bounded number at once. Of several failures the oldest is thrown. */
export async function mapVersions<Result>(
  first: number,
  last: number,
  read: (version: number) => Promise<Result> | Result,
): Promise<Result[]> {
  function* versions() {
    for (let version = first; version <= last; version++) yield version;
  }
  const settle = async (version: number) => (await Promise.allSettled([read(version)]))[0];
  const results: Result[] = [];
  const limits = { concurrency: PARALLEL_READS, backpressure: 8 * PARALLEL_READS };
  for await (const outcome of pMapIterable(versions(), settle, limits)) {
    if (outcome.status === 'rejected') throw outcome.reason;
    results.push(outcome.value);
  }
  return results;
}
