import {
  type Action,
  checkWritable,
  type DeletionVector,
  formatDuration,
  parseCommit,
  partitionFolder,
  type Snapshot,
  toStorePath,
  vectorLocation,
} from '@deltawright/core';
import type { DeltaLog } from '@deltawright/log';
import { commitInfoAction } from '@deltawright/rebase';
import { DeltaError, hasCode, type Runtime, showValue, throwIfAborted } from '@deltawright/schema';
import { isTemporaryFile, type LocalListOptions, type ObjectInfo, type ObjectStore } from '@deltawright/storage';
import pMap from 'p-map';

/** Which unused files `vacuum()` may delete. */
export interface VacuumOptions {
  /** How long a file stays after the table stops using it. The default is `delta.deletedFileRetentionDuration`. */
  readonly retentionHours?: number;
  /** Reports what would be deleted, and writes nothing. */
  readonly dryRun?: boolean;
  /** Allows a retention below the table's, or below an hour. Safe only while nobody else reads or writes the table. */
  readonly force?: boolean;
  readonly signal?: AbortSignal;
}

/** What `vacuum()` deleted, and what it had to leave. */
export interface VacuumResult {
  readonly dryRun: boolean;
  readonly retentionHours: number;
  /** What was deleted, or in a dry run would be, relative to the table's root. */
  readonly paths: string[];
  readonly filesDeleted: number;
  readonly bytesDeleted: number;
  /** Files that the table no longer uses, but that the retention still covers. */
  readonly filesRetained: number;
  readonly bytesRetained: number;
  /** When this retention lets the last of them go. Absent if there are none, or if it never does. */
  readonly retainedUntil?: Date;
  /** Deleted rows that are still inside live files, hidden by deletion vectors. Only rewriting the files erases them. */
  readonly rowsAwaitingPurge: number;
}

interface Table {
  readonly store: ObjectStore;
  readonly log: DeltaLog;
  readonly runtime: Runtime;
}

type LoggedFile = { readonly path: string; readonly deletionVector?: DeletionVector };
type CommitFile = ObjectInfo & { readonly version: number };

const MS_PER_HOUR = 3_600_000;
/** A writer trusts its uploads for the table's retention, and for at least this long. */
const LEAST_SAFE_RETENTION_MS = MS_PER_HOUR;
/** Time for the commit of such a writer to land. */
const COMMIT_GRACE_MS = 300_000;
const DELETE_BATCH = 1_000;
const PARALLEL_READS = 32;
const CLOCK_FOLDER = '_deltawright/';
const COMMIT_PATH = /^_delta_log\/(\d{20})\.json$/;

/** Deletes the files that no version within the retention needs. Safe to interrupt and to repeat. */
export async function vacuum(table: Table, options: VacuumOptions = {}): Promise<VacuumResult> {
  checkOptions(options);
  const { store, log, runtime } = table;
  const { dryRun = false, force = false, signal } = options;
  let snapshot = await latestWritable(table, signal);
  const retentionMs = retentionOf(snapshot, options);
  const nowMs = (dryRun ? undefined : await readStoreClock(store, signal)) ?? runtime.now();
  const skewMs = nowMs - runtime.now();
  const cutOffMs = nowMs - retentionMs;

  const uses = new LastUses(store.url);
  for (const add of snapshot.files.values()) uses.note(add, Infinity);
  for (const remove of snapshot.tombstones.values()) {
    const removedMs = (remove.deletionTimestamp ?? 0) + skewMs;
    if (removedMs > cutOffMs) uses.note(remove, removedMs);
  }
  const { unused, commits } = await listTable(store, snapshot, uses, signal);
  const logStartMs = unused.length > 0 ? await noteRemovals(store, commits, cutOffMs, uses, signal) : -Infinity;
  // Before this time, neither the log nor the tombstones can say when a file was removed.
  const unrecordedMs = Math.min(logStartMs, nowMs - snapshot.properties.deletedFileRetentionMs);

  /** Spares whatever a commit has named since the last look: a writer's uploads, or files that a RESTORE revived. */
  const catchUp = async () => {
    const latest = await latestWritable(table, signal);
    const newer = await log.since(snapshot, latest, { signal });
    if (!newer || latest.properties.deletedFileRetentionMs > snapshot.properties.deletedFileRetentionMs) {
      const message = 'The table was recreated, or its retention changed, while vacuum ran. Run vacuum again.';
      throw new DeltaError('DELTA_METADATA_CHANGED', message);
    }
    for (const file of newer.flatMap((commit) => commit.actions.flatMap(filesOf))) uses.note(file, Infinity);
    snapshot = latest;
  };
  const expiryOf = ({ path, modifiedMs }: ObjectInfo) =>
    retentionMs + Math.max(uses.of(path), unrecordedMs, modifiedMs + (force ? 0 : COMMIT_GRACE_MS));
  const isExpired = (file: ObjectInfo) => expiryOf(file) <= nowMs;

  const expired = unused.filter(isExpired);
  if (!dryRun && expired.length > 0) {
    // A writer may have frozen just before its put, with uploads that now look like orphans. Taking the next version
    // makes it lose its race and see their age. Any other winner does as well.
    await catchUp();
    await log.commit(snapshot, [commitInfoAction({ operation: 'VACUUM START' }, {}, { isBlindAppend: true })], {
      signal,
    });
  }
  const deleted: ObjectInfo[] = [];
  const batchSize = dryRun ? Infinity : DELETE_BATCH;
  for (let start = 0; start < expired.length; start += batchSize) {
    await catchUp();
    const batch = expired.slice(start, start + batchSize).filter(isExpired);
    if (!dryRun && batch.length > 0) await store.delete(pathsOf(batch), { signal });
    for (const file of batch) deleted.push(file);
  }

  const retained = unused.filter((file) => !isExpired(file) && uses.of(file.path) !== Infinity);
  const retainedUntil = new Date(retained.reduce((last, file) => Math.max(last, expiryOf(file)), -Infinity));
  let rowsAwaitingPurge = 0;
  for (const add of snapshot.files.values()) rowsAwaitingPurge += add.deletionVector?.cardinality ?? 0;
  return {
    dryRun,
    retentionHours: retentionMs / MS_PER_HOUR,
    paths: pathsOf(deleted),
    filesDeleted: deleted.length,
    bytesDeleted: bytesOf(deleted),
    filesRetained: retained.length,
    bytesRetained: bytesOf(retained),
    ...(!Number.isNaN(retainedUntil.getTime()) && { retainedUntil }),
    rowsAwaitingPurge,
  };
}

/** When the table last needed each object, by the store's clock. Infinity: it still does. */
class LastUses {
  readonly #tableUrl: string;
  readonly #times = new Map<string, number>();

  constructor(tableUrl: string) {
    this.#tableUrl = tableUrl;
  }

  /** Throws for a path outside the root: it may be one of our own files, reached through a mount or a link. */
  note({ path, deletionVector }: LoggedFile, timeMs: number): void {
    const vectorPath = deletionVector && vectorLocation(deletionVector, this.#tableUrl)?.path;
    for (const each of [toStorePath(path, this.#tableUrl), vectorPath]) {
      if (each !== undefined && timeMs > this.of(each)) this.#times.set(this.#keyOf(each), timeMs);
    }
  }

  of(path: string): number {
    return this.#times.get(this.#keyOf(path)) ?? -Infinity;
  }

  /** On macOS and Windows, a file written to `p=A/` is listed under `p=a/` if that folder came first. */
  #keyOf(path: string): string {
    return this.#tableUrl.startsWith('file:') ? path.normalize('NFC').toLowerCase() : path;
  }
}

function checkOptions({ retentionHours, dryRun, force }: VacuumOptions): void {
  if (retentionHours !== undefined && !(Number.isFinite(retentionHours) && retentionHours >= 0)) {
    throw invalid(`retentionHours must be a number from 0 up, not ${showValue(retentionHours)}.`);
  }
  for (const [name, value] of Object.entries({ dryRun, force })) {
    if (value === undefined || typeof value === 'boolean') continue;
    throw invalid(`${name} must be true or false, not ${showValue(value)}.`);
  }
}

function retentionOf({ properties }: Snapshot, { retentionHours, force }: VacuumOptions): number {
  const tableMs = properties.deletedFileRetentionMs;
  const retentionMs = retentionHours === undefined ? tableMs : Math.round(retentionHours * MS_PER_HOUR);
  if (force || retentionMs >= Math.max(tableMs, LEAST_SAFE_RETENTION_MS)) return retentionMs;
  const tableText = tableMs === Infinity ? 'which cannot be parsed' : formatDuration(tableMs);
  const limit = retentionMs < tableMs ? `the table's delta.deletedFileRetentionDuration (${tableText})` : 'an hour';
  throw invalid(
    `A retention of ${formatDuration(retentionMs)} is below ${limit}, so vacuum could delete files that running ` +
      'readers and writers still need. Pass a longer retentionHours, or force: true if nobody else is using the table.',
  );
}

async function latestWritable({ store, log }: Table, signal?: AbortSignal): Promise<Snapshot> {
  throwIfAborted(signal);
  const snapshot = await log.latest({ signal });
  if (!snapshot) throw new DeltaError('DELTA_TABLE_NOT_FOUND', `There is no Delta table at ${store.url} to vacuum.`);
  checkWritable(snapshot);
  return snapshot;
}

/** The time that the store gives a new object, as ages must not depend on this machine's clock being right. */
async function readStoreClock(store: ObjectStore, signal?: AbortSignal): Promise<number | undefined> {
  const path = `${CLOCK_FOLDER}clock`;
  await store.put(path, Uint8Array.of(0), { signal });
  let nowMs: number | undefined;
  // Another vacuum may have deleted it already.
  for await (const object of store.list(CLOCK_FOLDER, { signal })) if (object.path === path) nowMs = object.modifiedMs;
  await store.delete([path], { signal });
  return nowMs;
}

/** The table's objects that are not live, killed writers' temporary files among them, and its commit files in order. */
async function listTable(store: ObjectStore, snapshot: Snapshot, uses: LastUses, signal?: AbortSignal) {
  const isHidden = hiddenPathsOf(snapshot);
  const objects: ObjectInfo[] = [];
  const commits: CommitFile[] = [];
  const nestedTables = new Set<string>();
  const options: LocalListOptions = { signal, withTemporaryFiles: true };
  for await (const object of store.list('', options)) {
    const commit = COMMIT_PATH.exec(object.path);
    const nestedLog = object.path.indexOf('/_delta_log/');
    if (commit) commits.push({ ...object, version: Number(commit[1]) });
    else if (nestedLog >= 0) nestedTables.add(object.path.slice(0, nestedLog));
    else if (isTemporaryFile(object.path)) objects.push(object);
    else if (!isHidden(object.path) && uses.of(object.path) !== Infinity) objects.push(object);
  }
  const isOurs = ({ path }: ObjectInfo) =>
    ![...path.matchAll(/\//g)].some((slash) => nestedTables.has(path.slice(0, slash.index)));
  return { unused: nestedTables.size > 0 ? objects.filter(isOurs) : objects, commits };
}

/** Names that start with `_` or `.` are hidden, except the change feed's folder and those of partitions. */
function hiddenPathsOf(snapshot: Snapshot): (path: string) => boolean {
  const partitionPrefixes = partitionFolder(snapshot, {}).match(/[^/=]+=/g) ?? [];
  const isPartition = (folder: string) => partitionPrefixes.some((prefix) => folder.startsWith(prefix));
  // Iceberg's `metadata` folder describes the same files to other readers.
  return (path) =>
    path.startsWith('metadata/') ||
    path
      .replace(/^_change_data\//, '')
      .split('/')
      .some((name, index, all) => /^(?:[_.]|$)/.test(name) && !(index < all.length - 1 && isPartition(name)));
}

/**
 * Notes the files of every commit after the cut-off. Tombstones are not enough: they bear their writer's clock, and
 * checkpoints drop them. Resolves to the time before which commits that matter are missing, or -Infinity.
 */
async function noteRemovals(
  store: ObjectStore,
  commits: readonly CommitFile[],
  cutOffMs: number,
  uses: LastUses,
  signal?: AbortSignal,
): Promise<number> {
  let logStartMs = commits[0]?.version === 0 ? -Infinity : (commits[0]?.modifiedMs ?? Infinity);
  const read = async ({ path, version, modifiedMs }: CommitFile) => {
    try {
      const { actions } = parseCommit(await store.get(path, { signal }), version, `${store.url}/${path}`);
      for (const file of actions.flatMap(filesOf)) uses.note(file, modifiedMs);
    } catch (error) {
      if (!hasCode(error, 'DELTA_OBJECT_NOT_FOUND')) throw error;
      logStartMs = Math.max(logStartMs, modifiedMs);
    }
  };
  const recent = commits.filter((commit) => commit.modifiedMs > cutOffMs);
  await pMap(recent, read, { concurrency: PARALLEL_READS });
  return logStartMs;
}

function filesOf(action: Action): LoggedFile[] {
  return 'add' in action ? [action.add] : 'remove' in action ? [action.remove] : 'cdc' in action ? [action.cdc] : [];
}

function pathsOf(files: readonly ObjectInfo[]): string[] {
  return files.map((file) => file.path);
}

function bytesOf(files: readonly ObjectInfo[]): number {
  return files.reduce((bytes, file) => bytes + file.size, 0);
}

function invalid(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}
