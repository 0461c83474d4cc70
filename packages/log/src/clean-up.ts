import type { Snapshot } from '@deltawright/core';
import { hasCode, MS_PER_DAY } from '@deltawright/schema';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { readSidecarPaths } from './checkpoint-reader.ts';
import { type Checkpoint, listLog } from './listing.ts';
import { type LogFile, SIDECAR_FOLDER } from './log-files.ts';

/**
 * Writers trust a look at the tail for a few seconds, so no retention may free a version that soon. An hour also
 * covers the 15 minutes by which S3 and Azure let a client's clock be wrong.
 */
const MIN_RETENTION_MS = 3_600_000;
/** What one request to S3 can delete. */
const DELETE_BATCH = 1_000;

export interface CleanUpOptions extends RequestOptions {
  readonly cutOffMs: number;
  /** Stops at the first checkpoint beyond this many files, and leaves the rest of a backlog for the next time. */
  readonly maxFiles?: number;
}

export interface CleanUpResult {
  readonly filesDeleted: number;
  /** Nothing more can expire until the cut-off reaches this time. */
  readonly nextCutOffMs: number;
}

/** Commits up to this time have expired. -Infinity if the table keeps its whole log. */
export function logCutOffMs({ properties }: Snapshot, nowMs: number): number {
  if (!properties.expiredLogCleanup) return -Infinity;
  return nowMs - Math.max(properties.logRetentionMs, MIN_RETENTION_MS);
}

/**
 * Deletes what precedes the newest checkpoint among the expired commits. The listing ends at the first commit that has
 * not expired, and deletes go oldest first, so every version that is kept can be read whenever this stops.
 */
export async function cleanUpLog(
  store: ObjectStore,
  snapshot: Snapshot,
  { cutOffMs, maxFiles = Infinity, signal }: CleanUpOptions,
): Promise<CleanUpResult> {
  let nextCutOffMs = -Infinity;
  let lastVersion = snapshot.version;
  let count = 0;
  const boundary = protectedBefore(snapshot);
  const stopAt = (file: LogFile) => {
    if (file.kind === 'commit' && file.modifiedMs > cutOffMs) {
      nextCutOffMs = file.modifiedMs;
      return true;
    }
    if (++count > maxFiles && file.kind === 'checkpoint' && file.version >= boundary) {
      lastVersion = Math.min(lastVersion, file.version);
    }
    return file.version > lastVersion;
  };
  const { files, commits, checkpoints } = await listLog(store, { from: 0, stopAt, signal });
  const cutOffVersion = commits.at(-1)?.version ?? -1;
  const kept = checkpoints.findLast((checkpoint) => checkpoint.version <= cutOffVersion);
  const expired = files.filter(
    (file) => kept && (file.version < kept.version || (file.version === kept.version && file.kind === 'compaction')),
  );
  if (!kept || kept.version < boundary || expired.length === 0) return { filesDeleted: 0, nextCutOffMs };

  // History is about to rest on this checkpoint alone, so a truncated one must stop the clean-up.
  if (!(await sidecarsUnlessGone(store, kept, { signal }))) return { filesDeleted: 0, nextCutOffMs };
  // A protected checkpoint hides the commits before it from older readers, so it outlasts them.
  const isProtected = (file: LogFile) => file.kind === 'checkpoint' && file.version < boundary;
  for (const group of [expired.filter((file) => !isProtected(file)), expired.filter(isProtected)]) {
    for (let start = 0; start < group.length; start += DELETE_BATCH) {
      const paths = group.slice(start, start + DELETE_BATCH).map((file) => file.path);
      await store.delete(paths, { signal });
    }
  }
  const mayHaveSidecars = snapshot.protocol.readerFeatures?.includes('v2Checkpoint');
  const sidecars = mayHaveSidecars ? await deleteUnusedSidecars(store, cutOffMs - MS_PER_DAY, { signal }) : 0;
  return { filesDeleted: expired.length + sidecars, nextCutOffMs };
}

/** Undefined if another writer's clean-up, which has gone further, took the checkpoint since it was listed. */
function sidecarsUnlessGone(store: ObjectStore, checkpoint: Checkpoint, options: RequestOptions) {
  return readSidecarPaths(store, checkpoint, options).catch((error) => {
    if (!hasCode(error, 'DELTA_OBJECT_NOT_FOUND')) throw error;
    return undefined;
  });
}

/** Under checkpointProtection, the history before this version goes all at once or not at all. */
function protectedBefore({ protocol, metadata }: Snapshot): number {
  if (!protocol.writerFeatures?.includes('checkpointProtection')) return 0;
  const text = metadata.configuration['delta.requireCheckpointProtectionBeforeVersion'] ?? '0';
  return /^\d+$/.test(text) ? Number(text) : Infinity;
}

/** A younger sidecar may belong to a checkpoint that is still being written. */
async function deleteUnusedSidecars(store: ObjectStore, olderThanMs: number, options: RequestOptions): Promise<number> {
  const unused = new Set<string>();
  for await (const { path, modifiedMs } of store.list(SIDECAR_FOLDER, options)) {
    if (modifiedMs < olderThanMs) unused.add(path);
  }
  if (unused.size === 0) return 0;
  for (const checkpoint of (await listLog(store, { ...options, from: 0 })).checkpoints) {
    for (const path of (await sidecarsUnlessGone(store, checkpoint, options)) ?? []) unused.delete(path);
    if (unused.size === 0) return 0;
  }
  await store.delete([...unused], options);
  return unused.size;
}
