import { type AddFile, type CdcFile, type Commit, differenceOf, pathKey, type RemoveFile } from '@deltawright/core';
import type { FileRows } from '@deltawright/files';
import type { TimedCommit } from '@deltawright/log';
import { DeltaError } from '@deltawright/schema';
import pMap from 'p-map';
import type { Handle } from '../handle.ts';

const PARALLEL_VECTORS = 8;
const MERGE_COUNTS = ['numTargetRowsInserted', 'numTargetRowsUpdated', 'numTargetRowsDeleted'];

/** Rows that one commit changed. `file` is this source's own object, so a batch leads back to it. */
export interface ChangeSource extends FileRows {
  readonly commit: TimedCommit;
  /** Absent for a change file, whose rows each say. */
  readonly changeType?: 'insert' | 'delete';
}

/** The actions that say what a commit changed: its change files if it has any, or else its adds and removes. */
export function changedFiles({ actions, info }: Commit): { cdcs: CdcFile[]; adds: AddFile[]; removes: RemoveFile[] } {
  const cdcs = actions.flatMap((action) => ('cdc' in action ? [action.cdc] : []));
  // Spark's MERGE can rewrite files without changing a row, and then writes no change file.
  const isIdle = info?.operation === 'MERGE' && MERGE_COUNTS.every((name) => info.operationMetrics?.[name] === '0');
  const rest = cdcs.length > 0 || isIdle ? [] : actions;
  return {
    cdcs,
    adds: rest.flatMap((action) => ('add' in action && action.add.dataChange ? [action.add] : [])),
    removes: rest.flatMap((action) => ('remove' in action && action.remove.dataChange ? [action.remove] : [])),
  };
}

/** Deletes come before inserts, so that applying them in order replaces a row. */
export async function sourcesOf(handle: Handle, commit: TimedCommit, signal?: AbortSignal): Promise<ChangeSource[]> {
  const { cdcs, adds, removes } = changedFiles(commit);
  const added = new Map(adds.map((add) => [pathKey(add), add]));
  const whole: RemoveFile[] = [];
  const pairs: { before: AddFile; after: AddFile }[] = [];
  for (const remove of removes) {
    const after = added.get(pathKey(remove));
    if (after) pairs.push({ before: { ...after, deletionVector: remove.deletionVector }, after });
    else whole.push(remove);
    added.delete(pathKey(remove));
  }
  const subtract = async ({ before, after }: (typeof pairs)[number]) => {
    const [was, is] = await Promise.all([before, after].map((file) => handle.files.deletedRows(file, { signal })));
    return { file: after, deleted: differenceOf(is, was), restored: differenceOf(was, is) };
  };
  const differences = await pMap(pairs, subtract, { concurrency: PARALLEL_VECTORS });
  const source = (changeType: ChangeSource['changeType'], file: AddFile, positions?: Uint32Array): ChangeSource => {
    return { commit, changeType, file: { ...file }, positions };
  };
  return [
    ...cdcs.map((cdc) => source(undefined, { ...cdc, modificationTime: 0 })),
    ...(await removedFiles(handle, commit, whole, signal)).map((file) => source('delete', file)),
    ...differences.map(({ file, deleted }) => source('delete', file, deleted)),
    ...differences.map(({ file, restored }) => source('insert', file, restored)),
    ...Array.from(added.values(), (file) => source('insert', file)),
  ];
}

/** A remove need not give its file's size and partition, which the version before it then has to. */
async function removedFiles({ log }: Handle, { version }: Commit, removes: RemoveFile[], signal?: AbortSignal) {
  const isComplete = removes.every(({ size, partitionValues }) => size !== undefined && partitionValues);
  const before = isComplete ? undefined : await log.at({ version: version - 1 }, { signal });
  return removes.map((remove): AddFile => {
    const { size, partitionValues } = before?.files.get(pathKey(remove)) ?? remove;
    if (size !== undefined && partitionValues) return { ...remove, size, partitionValues, modificationTime: 0 };
    throw new DeltaError(
      'DELTA_CORRUPT_TABLE',
      `Version ${version} removes ${remove.path}, which the table did not hold. Read the changes after that version.`,
    );
  });
}
