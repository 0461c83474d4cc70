import type { Snapshot } from '@deltawright/core';
import { DeltaError, showValue } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { MissingLogFileError, readCommit } from './commit-files.ts';
import { fileTimes, firstInCommitVersion, inCommitTime } from './commit-times.ts';
import { earliestVersion, listLog } from './listing.ts';
import { replayLog, tableNotFound } from './replay.ts';

/** Twice the longest usual checkpoint interval, so one short listing nearly always holds a checkpoint. */
const CHECKPOINT_SEARCH = 200;

export async function snapshotAtVersion(
  store: ObjectStore,
  version: number,
  options: RequestOptions,
): Promise<Snapshot> {
  if (!Number.isSafeInteger(version) || version < 0) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `A version is a whole number from 0 up, not ${showValue(version)}.`);
  }
  let cause: MissingLogFileError | undefined;
  try {
    const from = Math.max(version - CHECKPOINT_SEARCH, 0);
    const replay = await replayLog(store, { ...options, from, upTo: version });
    if (replay?.snapshot.version === version) return replay.snapshot;
  } catch (error) {
    if (!(error instanceof MissingLogFileError)) throw error;
    cause = error;
  }
  const listing = await listLog(store, { ...options, from: 0 });
  if (!listing.newest) throw tableNotFound(store);
  const earliest = earliestVersion(listing);
  if (earliest === undefined && cause) throw cause;
  const choice = earliest === undefined ? '' : ` Choose one from ${earliest} to ${listing.newest.version}.`;
  throw new DeltaError('DELTA_VERSION_NOT_FOUND', `The log of ${store.url} has no version ${version}.${choice}`, {
    cause,
  });
}

/**
 * The newest version committed at or before the time. As in Spark, a time outside the log's span is an error. With
 * `clamp`, a later time gives the latest version, and an earlier one the version before the log's first, provided that
 * no commit which was cleaned away can lie after it.
 */
export async function versionAtTime(
  store: ObjectStore,
  latest: Snapshot,
  timeMs: number,
  { clamp, ...options }: RequestOptions & { readonly clamp?: boolean },
): Promise<number> {
  if (Number.isNaN(new Date(timeMs).getTime())) {
    throw new DeltaError('DELTA_INVALID_ARGUMENT', `${showValue(timeMs)} is not a time to travel to.`);
  }
  const listing = await listLog(store, { ...options, from: 0, stopAt: (file) => file.version > latest.version });
  const earliest = earliestVersion(listing) ?? Infinity;
  const commits = listing.commits.filter((file) => file.version >= earliest);
  const times = fileTimes(commits);
  const inCommitFrom = firstInCommitVersion(latest);
  const timeOf = async (version: number) =>
    version < inCommitFrom
      ? (times.get(version) as number)
      : inCommitTime(store, (await readCommit(store, version, options)).commit);
  const notFound = (reason: string) =>
    new DeltaError('DELTA_VERSION_NOT_FOUND', `${store.url} has no version at ${iso(timeMs)}: ${reason}`);
  if (commits.length === 0) throw notFound('its log holds no commit. Open it by version.');

  const first = commits[0].version;
  const last = commits[commits.length - 1].version;
  const [firstMs, lastMs] = await Promise.all([timeOf(first), timeOf(last)]);
  if (timeMs > lastMs) {
    if (clamp) return last;
    throw notFound(`the latest, ${last}, is from ${iso(lastMs)}. Leave the timestamp out to read that one.`);
  }
  // A copied table's file times are later than the times inside its commits, so each kind is searched apart.
  const switchVersion = Math.max(inCommitFrom, first);
  const isInCommit = switchVersion <= last && timeMs >= (await timeOf(switchVersion));
  if (!isInCommit && timeMs < firstMs) {
    if (clamp && (first === 0 || timeMs === firstMs - 1)) return first - 1;
    throw notFound(`the oldest that its log still holds, ${first}, is from ${iso(firstMs)}. Choose a later time.`);
  }
  let [low, high] = isInCommit ? [switchVersion, last] : [first, Math.min(switchVersion - 1, last)];
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if ((await timeOf(middle)) <= timeMs) low = middle;
    else high = middle - 1;
  }
  return low;
}

function iso(timeMs: number): string {
  return new Date(timeMs).toISOString();
}
