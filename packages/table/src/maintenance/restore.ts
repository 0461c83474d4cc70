import {
  type Action,
  type AddFile,
  checkWritable,
  differenceOf,
  pathKey,
  removalOf,
  restoredMetadata,
  type Snapshot,
  toStorePath,
  vectorId,
} from '@deltawright/core';
import { checkNotAppendOnly, NO_ROWS, type RowCounts, type WriteContext, wholeTableChange } from '@deltawright/rebase';
import { DeltaError, hasCode } from '@deltawright/schema';
import pMap from 'p-map';
import { invalidArgument } from '../check-options.ts';
import type { Handle } from '../handle.ts';
import type { RestoreOptions } from '../options.ts';
import type { WriteRequest } from '../request.ts';
import { snapshotAt } from '../time-travel.ts';

const FILES_AT_ONCE = 32;

export function restoreRequest(handle: Handle, options: RestoreOptions): WriteRequest {
  return {
    async load(context) {
      const target = await snapshotAt(handle, options, options.signal);
      if (!target) throw invalidArgument('restore needs the version or timestamp to go back to.');
      checkWritable(target);
      return {
        async prepare(snapshot) {
          const revived = filesOnlyIn(target, snapshot);
          const removed = filesOnlyIn(snapshot, target);
          if (removed.length > 0) checkNotAppendOnly(snapshot);
          await checkStored(handle, context, revived, target);
          // A run that starts before the target must lose its race, and is checked when it runs again.
          if (!options.force && snapshot.version >= target.version)
            checkRetained(revived, snapshot, target, context.now());
          const removal = { nowMs: context.now(), dataChange: true };
          const actions: Action[] = [
            ...restoredMetadata(target, snapshot),
            ...removed.map((file) => ({ remove: removalOf(file, removal) })),
            ...revived.map((file) => ({ add: { ...file, dataChange: true } })),
          ];
          return wholeTableChange(context, { actions, counts: await countRows(context, revived, removed) });
        },
        describe: ({ rowsInserted, rowsDeleted }) => ({
          operation: 'RESTORE',
          parameters: { version: String(target.version) },
          metrics: { numRestoredRows: rowsInserted, numRemovedRows: rowsDeleted },
        }),
      };
    },
  };
}

function identityOf(file: Pick<AddFile, 'path' | 'deletionVector'>): string {
  return JSON.stringify([pathKey(file), vectorId(file)]);
}

function filesOnlyIn(snapshot: Snapshot, other: Snapshot): AddFile[] {
  return Array.from(snapshot.files).flatMap(([key, file]) => {
    const same = other.files.get(key);
    return same && vectorId(same) === vectorId(file) ? [] : [file];
  });
}

async function checkStored(
  { store }: Handle,
  context: WriteContext,
  files: AddFile[],
  target: Snapshot,
): Promise<void> {
  const { request } = context;
  const check = (file: AddFile) =>
    Promise.all([
      store.get(toStorePath(file.path, store.url), { ...request, range: { start: 0, end: 1 } }),
      context.files.deletedRows(file, request),
    ]);
  try {
    await pMap(files, check, { concurrency: FILES_AT_ONCE });
  } catch (cause) {
    if (!hasCode(cause, 'DELTA_OBJECT_NOT_FOUND')) throw cause;
    throw new DeltaError(
      'DELTA_VERSION_NOT_FOUND',
      `Version ${target.version} cannot be restored, as VACUUM has taken its files: ${cause.message} Pick a later version.`,
      { cause },
    );
  }
}

/** A VACUUM that is running may already have chosen an expired file, and would delete it from under the new version. */
function checkRetained(files: AddFile[], snapshot: Snapshot, target: Snapshot, nowMs: number): void {
  const expiredMs = nowMs - snapshot.properties.deletedFileRetentionMs;
  const retained = new Set(
    Array.from(snapshot.tombstones.values())
      .filter(({ deletionTimestamp = 0 }) => deletionTimestamp > expiredMs)
      .map(identityOf),
  );
  if (files.every((file) => retained.has(identityOf(file)))) return;
  throw invalidArgument(
    `Version ${target.version} needs files that left the table longer ago than delta.deletedFileRetentionDuration, ` +
      'so a VACUUM could delete them at any moment. Make sure that none is running, then pass force: true.',
  );
}

async function countRows(context: WriteContext, revived: AddFile[], removed: AddFile[]): Promise<RowCounts> {
  const { files, request } = context;
  const rowsOnlyIn = async (these: AddFile[], others: AddFile[]) => {
    const byPath = new Map(others.map((file) => [pathKey(file), file]));
    const count = async (file: AddFile) => {
      const other = byPath.get(pathKey(file));
      if (!other) return (await files.rowCount(file, request)) - (file.deletionVector?.cardinality ?? 0);
      return differenceOf(await files.deletedRows(other, request), await files.deletedRows(file, request)).length;
    };
    return (await pMap(these, count, { concurrency: FILES_AT_ONCE })).reduce((total, each) => total + each, 0);
  };
  return {
    ...NO_ROWS,
    rowsInserted: await rowsOnlyIn(revived, removed),
    rowsDeleted: await rowsOnlyIn(removed, revived),
  };
}
