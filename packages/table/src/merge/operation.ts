import type { Snapshot } from '@deltawright/core';
import { and, columnsUsed, type Expr, FALSE, or } from '@deltawright/expression';
import { NO_UNIT, type RowOperation, type RowWork, type WriteContext, type WriteRows } from '@deltawright/rebase';
import { DeltaError } from '@deltawright/schema';
import { readHits } from '../operations/read-hits.ts';
import type { SpooledSource } from '../spooled-source.ts';
import { type BoundMerge, bindMerge } from './bind.ts';
import { Share, type ShareRows } from './share.ts';
import { fieldsNamed, groupByKey, type SourceKeys } from './source-keys.ts';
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

  async function apply({ hits, keys: keyIds, isFirst }: RowWork, write: WriteRows): Promise<void> {
    const run = { context, merge, source, residual, write };
    const load = async (own: ShareRows) => new Share(run, own, await source.take(own.rows, sourceFields));
    if (!index) checkPairCount(hits.reduce((total, { positions }) => total + positions.length, 0) * keys.rows.length);
    const share = await load(index ? rowsOfKeys(keys, keyIds, source) : unkeyed(keys.rows));
    for await (const target of readHits(context, snapshot, hits, targetColumns)) await share.applyToTarget(target);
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
    keysPerShare: index && Math.max(1, Math.floor((source.rowsPerShare * index.size) / Math.max(keys.rows.length, 1))),
    apply,
  };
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

function rowsOfKeys({ rows: all, starts }: SourceKeys, keyIds: Uint32Array, source: SpooledSource): ShareRows {
  const firstKey = keyIds[0] ?? 0;
  const keySpan = keyIds.length > 0 ? keyIds[keyIds.length - 1] - firstKey + 1 : 0;
  const rows = new Uint32Array(keyIds.reduce((total, key) => total + starts[key + 1] - starts[key], 0));
  const units = new Int32Array(rows.length);
  const firsts = new Uint32Array(keySpan);
  const ends = new Uint32Array(keySpan);
  let count = 0;
  for (const key of keyIds) {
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
