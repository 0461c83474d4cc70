import type { Action, Commit, Metadata, Snapshot } from '@deltawright/core';
import { DeltaError } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { readCommit } from './commit-files.ts';
import { listLog } from './listing.ts';
import { commitPath, type LogFile } from './log-files.ts';

/** A file's time is adjusted by those before it. Like Spark, look back this far. */
const EARLIER_TIMES = 100;

/** Each commit's time by its version: its file's, raised where needed to 1 ms after the one before, as in Spark. */
export function fileTimes(commits: readonly LogFile[]): Map<number, number> {
  const times = new Map<number, number>();
  let timeMs = -Infinity;
  for (const file of commits) {
    timeMs = Math.max(Math.floor(file.modifiedMs), timeMs + 1);
    times.set(file.version, timeMs);
  }
  return times;
}

/** The `fileTimes` of the versions from `first` to `last` that are there, and of some earlier ones. */
export async function listFileTimes(store: ObjectStore, first: number, last: number, { signal }: RequestOptions) {
  const stopAt = (file: LogFile) => file.version > last;
  return fileTimes((await listLog(store, { from: Math.max(first - EARLIER_TIMES, 0), stopAt, signal })).commits);
}

/** From this version on, a commit's time is the one written inside it. Infinity if the table does not do that. */
export function firstInCommitVersion({ metadata }: Snapshot): number {
  if (!asksForInCommitTimes(metadata)) return Infinity;
  return Number(metadata.configuration['delta.inCommitTimestampEnablementVersion']) || 0;
}

function asksForInCommitTimes({ configuration }: Metadata): boolean {
  return configuration['delta.enableInCommitTimestamps']?.toLowerCase() === 'true';
}

/** Whether the commit of these actions will hold its own time. */
export function hasInCommitTime(base: Snapshot, actions: readonly Action[]): boolean {
  return asksForInCommitTimes(actions.find((action) => 'metaData' in action)?.metaData ?? base.metadata);
}

/** The time that the commit after `base` must exceed. For the first to hold its own, that is the last file's time. */
export async function previousCommitTime(
  store: ObjectStore,
  base: Snapshot,
  known: Commit | undefined,
  options: RequestOptions,
): Promise<number | undefined> {
  const { version } = base;
  if (!base.properties.inCommitTimestamps) return (await listFileTimes(store, version, version, options)).get(version);
  return inCommitTime(store, known ?? (await readCommit(store, version, options)).commit);
}

export function inCommitTime(store: ObjectStore, { version, info }: Commit): number {
  if (info?.inCommitTimestamp !== undefined) return info.inCommitTimestamp;
  throw new DeltaError(
    'DELTA_CORRUPT_TABLE',
    `${store.url}/${commitPath(version)} lacks the inCommitTimestamp that the table requires. ` +
      'Restore it from a backup. The table can still be read by version.',
  );
}
