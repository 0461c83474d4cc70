import type { CommitInfo, Snapshot } from '@deltawright/core';
import type { ObjectStore, RequestOptions } from '@deltawright/storage';
import { findCommitBytes, mapVersions, parseStoredCommit } from './commit-files.ts';
import { firstInCommitVersion, listFileTimes } from './commit-times.ts';

/** One commit, as its writer described it. The protocol makes every part of that description optional. */
export interface HistoryEntry {
  readonly version: number;
  /** The time by which time travel finds this version. */
  readonly timestamp: Date;
  /** Such as `WRITE`, `MERGE` or `OPTIMIZE`. */
  readonly operation?: string;
  readonly parameters: Readonly<Record<string, unknown>>;
  /** Spark and deltawright record these as strings, delta-rs as numbers. */
  readonly metrics: Readonly<Record<string, unknown>>;
  readonly userMetadata?: string;
  /** The commit's `txnId`, which a CommitOutcomeUnknownError names. */
  readonly id?: string;
  readonly readVersion?: number;
  readonly isolationLevel?: string;
  readonly isBlindAppend?: boolean;
  /** The program that wrote the commit. */
  readonly engine?: string;
}

/** Newest first, from `upTo` back to the limit or to the oldest commit that the log still holds. */
export async function readHistory(
  store: ObjectStore,
  upTo: Snapshot,
  { limit = Infinity, signal }: RequestOptions & { readonly limit?: number },
): Promise<HistoryEntry[]> {
  const oldest = Math.max(upTo.version - limit + 1, 0);
  const times = await listFileTimes(store, oldest, upTo.version, { signal });
  let first = upTo.version + 1;
  while (first > oldest && times.has(first - 1)) first--;
  const inCommitFrom = firstInCommitVersion(upTo);
  const entries = await mapVersions(first, upTo.version, async (version) => {
    const bytes = await findCommitBytes(store, version, { signal });
    if (!bytes) return undefined;
    const info: CommitInfo = parseStoredCommit(store, version, bytes).commit.info ?? {};
    const inCommitMs = version >= inCommitFrom ? info.inCommitTimestamp : undefined;
    return describe(version, inCommitMs ?? (times.get(version) as number), info);
  });
  // What a clean-up took during the read is left out, with all that is older.
  return (entries.slice(entries.lastIndexOf(undefined) + 1) as HistoryEntry[]).reverse();
}

function describe(version: number, timeMs: number, info: CommitInfo): HistoryEntry {
  return {
    version,
    timestamp: new Date(timeMs),
    operation: info.operation,
    parameters: info.operationParameters ?? {},
    metrics: info.operationMetrics ?? {},
    userMetadata: info.userMetadata,
    id: info.txnId,
    readVersion: info.readVersion,
    isolationLevel: info.isolationLevel,
    isBlindAppend: info.isBlindAppend,
    engine: info.engineInfo,
  };
}
