import { batchToRows } from '@deltawright/columnar';
import { type AddFile, type Commit, pathKey, type Snapshot } from '@deltawright/core';
import { columnsUsed } from '@deltawright/expression';
import type { RowRead } from '@deltawright/files';
import {
  ConcurrentAppendError,
  ConcurrentDeleteDeleteError,
  ConcurrentDeleteReadError,
  type ConflictError,
  conflictWith,
} from '../errors.ts';
import { addedFiles, changesData, isBlindAppend, type Winners } from '../winners.ts';
import type { WriteContext } from '../write-context.ts';
import { mightHoldAny } from './find.ts';
import { UNCHANGED } from './hits.ts';
import type { Ledger } from './ledger.ts';
import type { Traffic } from './pairing.ts';

const EXAMPLE_COLUMNS = 4;

/** The error for matched rows that left, or rows that arrived and satisfy the read. There is at least one. */
export async function rowConflict(
  context: WriteContext,
  winners: Winners,
  reads: readonly RowRead[],
  { left, arrived }: Traffic,
): Promise<ConflictError> {
  const at = async (file: AddFile, position: number, hasLeft = true) => {
    const winner = (hasLeft && (await deleterOf(context, winners, file, position))) || winners.responsibleFor(file);
    return conflictWith(winner, await exampleRow(context, winners.after, reads, file, position));
  };
  for (const { file, positions, effects } of left) {
    const index = effects.findIndex((effect) => effect !== UNCHANGED);
    if (index >= 0) return new ConcurrentDeleteDeleteError(await at(file, positions[index]));
  }
  if (left.length > 0) return new ConcurrentDeleteReadError(await at(left[0].file, left[0].positions[0]));
  return new ConcurrentAppendError(await at(arrived[0].file, arrived[0].positions[0], false));
}

/** Several winners may have given one file a vector. This is the first whose vector took the row. */
async function deleterOf(
  context: WriteContext,
  winners: Winners,
  file: AddFile,
  position: number,
): Promise<Commit | undefined> {
  const key = pathKey(file);
  for (const commit of winners.commits.filter(changesData)) {
    const readded = addedFiles(commit).find((each) => pathKey(each) === key);
    const isRemoved = commit.actions.some((action) => 'remove' in action && pathKey(action.remove) === key);
    if (readded ? (await context.files.deletedRows(readded, context.request)).includes(position) : isRemoved)
      return commit;
  }
  return undefined;
}

/** Spark's rule, for a table without vectors: whole files conflict. Blind appends are left to the test of rows. */
export function fileConflict(
  context: WriteContext,
  winners: Winners,
  reads: readonly RowRead[],
  ledger: Ledger,
): ConflictError | undefined {
  const wouldRead = mightHoldAny(context, winners.after, reads);
  const removed = winners.changes.flatMap(({ before }) => before ?? []);
  const removedTwice = removed.find((file) => ledger.changesRowsOf(file));
  if (removedTwice) return new ConcurrentDeleteDeleteError(conflictWith(winners.responsibleFor(removedTwice)));
  const wasRead = removed.find(wouldRead);
  if (wasRead) return new ConcurrentDeleteReadError(conflictWith(winners.responsibleFor(wasRead)));
  const adder = winners.commits.find(
    (commit) => !isBlindAppend(commit) && addedFiles(commit).some((file) => file.dataChange && wouldRead(file)),
  );
  return adder && new ConcurrentAppendError(conflictWith(adder));
}

/** The row's key if there is one, else the table's first columns. */
async function exampleRow(
  context: WriteContext,
  snapshot: Snapshot,
  reads: readonly RowRead[],
  file: AddFile,
  position: number,
): Promise<Record<string, unknown> | undefined> {
  const keys = reads.flatMap((read) => read.keys?.exprs.flatMap((expr) => columnsUsed(expr, 't')) ?? []);
  const columns =
    keys.length > 0 ? [...new Set(keys)] : snapshot.schema.fields.slice(0, EXAMPLE_COLUMNS).map(({ name }) => name);
  const rows = [{ file, positions: Uint32Array.of(position) }];
  for await (const { batch } of context.files.readRows(snapshot, rows, columns, context.request)) {
    return batchToRows(batch, { timestamps: 'string' })[0];
  }
  return undefined;
}
