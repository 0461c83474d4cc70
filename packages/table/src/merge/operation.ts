import { MAX_BATCH_ROWS } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { and, columnsUsed, type Expr, FALSE, isLiteralTrue, or } from '@deltawright/expression';
import { NO_UNIT, type RowOperation, type RowWork, type WriteContext, type WriteRows } from '@deltawright/rebase';
import { DeltaError } from '@deltawright/schema';
import { hitsByKey, readHits } from '../operations/read-hits.ts';
import type { SpooledSource } from '../spooled-source.ts';
import { type BoundMerge, bindMerge } from './bind.ts';
import { Share, type ShareRows } from './share.ts';
import { fieldsNamed, firstRepeated, groupByKey, letEventsIn, type SourceKeys } from './source-keys.ts';
import type { MergeSpec } from './spec.ts';

/** A MERGE without equality keys compares every target row with every source row. */
const MAX_COMPARED_PAIRS = 10 ** 10;

export async function mergeOperation(
  context: WriteContext,
  snapshot: Snapshot,
  spec: MergeSpec,
  source: SpooledSource,
): Promise<RowOperation> {
  const merge = bindMerge(spec, snapshot, source);
  const keys = await groupByKey(merge, source, spec.needsUniqueKeys);
  const { join, notMatchedBySource } = merge;
  const { index, keyless } = keys;
  const read = {
    predicate: keys.rows.length > 0 ? join.targetOnly : FALSE,
    keys: index && { exprs: join.keys.map((key) => key.target), index },
    also: notMatchedBySource.length > 0 ? or(...notMatchedBySource.map(({ when }) => when)) : undefined,
  };
  // Without keys, a hit does not tell which part of the read found it.
  const residual = index ? join.residual : and(join.targetOnly, join.residual);
  const targetColumns = columnsNeeded(merge, residual, 't');
  const sourceFields = fieldsNamed(merge, columnsNeeded(merge, residual, 's'));
  const keyColumns = [join.targetOnly, ...join.keys.map((key) => key.target)].flatMap((expr) => columnsUsed(expr, 't'));

  const replacesByKey =
    index !== undefined &&
    firstRepeated(keys.starts, index.size) < 0 &&
    targetColumns.length === 0 &&
    isLiteralTrue(residual) &&
    onlyCopies(spec, merge);
  // A share that is one batch of the source needs no copy.
  const rowsPerShare = Math.min(source.rowsPerShare, replacesByKey ? MAX_BATCH_ROWS : Number.POSITIVE_INFINITY);

  async function apply({ hits, keys: keyIds, isFirst }: RowWork, write: WriteRows): Promise<void> {
    const run = { context, merge, source, residual, write };
    const load = async (own: ShareRows) => new Share(run, own, await source.take(own.rows, sourceFields));
    if (!index) checkPairCount(hits.reduce((total, { positions }) => total + positions.length, 0) * keys.rows.length);
    await letEventsIn(keyIds.length);
    const share = await load(index ? rowsOfKeys(keys, keyIds, source) : unkeyed(keys.rows));
    const targets =
      index && targetColumns.length === 0
        ? hitsByKey(hits, keyIds[0] ?? 0, spanOf(keyIds))
        : readHits(context, snapshot, hits, targetColumns);
    for await (const target of targets) await share.applyToTarget(target);
    await share.insertUnmatched();
    if (!isFirst || merge.notMatched.length === 0) return;
    for (let start = 0; start < keyless.length; start += source.rowsPerShare) {
      await (await load(unkeyed(keyless.subarray(start, start + source.rowsPerShare)))).insertUnmatched();
    }
  }

  return {
    read,
    inputColumns: [...new Set([...keyColumns, ...targetColumns])],
    isSeparable: index !== undefined,
    replacesByKey,
    keysPerShare: index && Math.max(1, Math.floor((rowsPerShare * index.size) / Math.max(keys.rows.length, 1))),
    apply,
  };
}

/** Whether a source row is stored as it is, matched or not. */
function onlyCopies({ clauses }: MergeSpec, { matched, notMatched, rules }: BoundMerge): boolean {
  const isPlain = clauses.every(({ action, where }) => action === 'copy' && where === undefined);
  return isPlain && matched.length > 0 && notMatched.length > 0 && rules.supplied.size === 0;
}

function columnsNeeded(merge: BoundMerge, residual: Expr, relation: 't' | 's'): string[] {
  const ofClauses = [...merge.matched, ...merge.notMatched, ...merge.notMatchedBySource].flatMap(
    ({ when, builder }) => [
      ...columnsUsed(when, relation),
      ...(builder?.[relation === 't' ? 'targetColumns' : 'sourceColumns'] ?? []),
    ],
  );
  return [...new Set([...columnsUsed(residual, relation), ...merge.latestBy, ...ofClauses])];
}

/** How many ids lie from the first of the sorted ones to the last. */
function spanOf(keyIds: Uint32Array): number {
  return keyIds.length > 0 ? keyIds[keyIds.length - 1] - keyIds[0] + 1 : 0;
}

function rowsOfKeys({ rows: all, starts }: SourceKeys, keyIds: Uint32Array, source: SpooledSource): ShareRows {
  const firstKey = keyIds[0] ?? 0;
  const keySpan = spanOf(keyIds);
  let size = 0;
  for (let i = 0; i < keyIds.length; i++) size += starts[keyIds[i] + 1] - starts[keyIds[i]];
  const rows = new Uint32Array(size);
  const units = new Int32Array(rows.length);
  const firsts = new Uint32Array(keySpan);
  const ends = new Uint32Array(keySpan);
  let count = 0;
  for (let i = 0; i < keyIds.length; i++) {
    const key = keyIds[i];
    firsts[key - firstKey] = count;
    for (let at = starts[key]; at < starts[key + 1]; at++) {
      if (source.isRefused(all[at])) continue;
      units[count] = key;
      rows[count++] = all[at];
    }
    ends[key - firstKey] = count;
  }
  return {
    rows: rows.subarray(0, count),
    units,
    // A target row that has no key has a unit above every key.
    firstOf: (unit) => (unit - firstKey < keySpan ? firsts[unit - firstKey] : 0),
    endOf: (unit) => (unit - firstKey < keySpan ? ends[unit - firstKey] : 0),
  };
}

/** Rows that every target row is compared with. */
function unkeyed(rows: Uint32Array): ShareRows {
  return { rows, units: new Int32Array(rows.length).fill(NO_UNIT), firstOf: () => 0, endOf: () => rows.length };
}

function checkPairCount(pairs: number): void {
  if (pairs <= MAX_COMPARED_PAIRS) return;
  throw new DeltaError(
    'DELTA_LIMIT_EXCEEDED',
    `The merge's condition has no equality between target and source, so it would compare ${pairs} pairs of rows. ` +
      `The limit is ${MAX_COMPARED_PAIRS}. Add a term such as t.id = s.id, or narrow the target.`,
  );
}
