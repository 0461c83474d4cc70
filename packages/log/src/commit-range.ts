import type { Commit } from '@deltawright/core';
import { DeltaError } from '@deltawright/schema';
import type { RequestOptions } from '@deltawright/storage';
import { MissingLogFileError, mapVersions, readCommit } from './commit-files.ts';
import { listFileTimes } from './commit-times.ts';
import { listLog } from './listing.ts';
import { commitPath } from './log-files.ts';
import type { LogContext } from './tail.ts';

export interface TimedCommit extends Commit {
  /** The time written in the commit, or else its file's. */
  readonly timeMs: number;
}

export async function readCommitRange(
  { store, tail }: LogContext,
  first: number,
  last: number,
  options: RequestOptions,
): Promise<TimedCommit[]> {
  const times = await listFileTimes(store, first, last, options);
  if (!times.has(first)) {
    const [oldest] = (await listLog(store, { ...options, from: 0 })).commits;
    // With an older commit still there, this is a gap, which is reported below.
    if (!oldest || oldest.version > first) {
      const choice = oldest ? ` Start from ${oldest.version} or later.` : '';
      throw new DeltaError(
        'DELTA_VERSION_NOT_FOUND',
        `The log of ${store.url} no longer has version ${first}.${choice}`,
      );
    }
  }
  return mapVersions(first, last, async (version) => {
    const fileMs = times.get(version);
    if (fileMs === undefined) throw new MissingLogFileError(store, commitPath(version));
    const commit = tail.recentCommit(version) ?? (await readCommit(store, version, options)).commit;
    return { ...commit, timeMs: commit.info?.inCommitTimestamp ?? fileMs };
  });
}
