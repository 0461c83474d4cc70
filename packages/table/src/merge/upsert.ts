import { type Batch, columnOf, concatBatches, OMITTED, type RowSource, takeColumn } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { KeyIndex } from '@deltawright/files';
import { NO_ROWS, type RowChange, type RowCounts, UPDATED } from '@deltawright/rebase';
import { invalidArgument } from '../check-options.ts';
import { columnsNamed } from '../columns.ts';
import type { SchemaOptions, UpsertOptions } from '../options.ts';
import { countRows, type Folded, type WriteRequest } from '../request.ts';
import { RowRules } from '../rules/row-rules.ts';
import { batchSource } from '../source.ts';
import { type Arrange, loadMerge, mergeRequest } from './request.ts';
import { isKeyList, type MergeSpec } from './spec.ts';

const CLAUSES = [
  { kind: 'matched', action: 'copy' },
  { kind: 'notMatched', action: 'copy' },
] as const;

type UpsertSpec = MergeSpec & { readonly on: readonly string[] };

export function upsertRequest(
  rows: RowSource,
  options: UpsertOptions & SchemaOptions,
  nowMs: number,
  arrange?: Arrange,
): WriteRequest {
  const { on, latestBy } = options;
  if (!isKeyList(on))
    throw invalidArgument("In upsert, on must be an array of column names, such as ['id']. For SQL, use merge.");
  const spec = { on, latestBy, clauses: CLAUSES, needsUniqueKeys: true, nowMs };
  const request = mergeRequest(rows, spec, options, arrange);
  if (options.mergeSchema || arrange) return request;
  return {
    ...request,
    folding: { key: JSON.stringify([on, latestBy]), fold: (parts, snapshot) => foldUpserts(spec, parts, snapshot) },
  };
}

/** One upsert that leaves the table as the callers' would, one after another. */
function foldUpserts(spec: UpsertSpec, parts: readonly Batch[][], snapshot: Snapshot): Folded | undefined {
  const batches = parts.flat();
  if (batches.length === 0) return undefined;
  const all = concatBatches(batches);
  const { fields } = snapshot.schema;
  const keys = columnsNamed(fields, spec.on, 'on').map(({ name }) => columnOf(all, name));
  // The merge numbers the keys in the same order, as first seen.
  const { index, ids } = KeyIndex.build(keys, { nullSafe: keys.map(() => true) });
  const hasRules = snapshot.properties.appendOnly || new RowRules(snapshot, spec.nowMs).hasAny;
  const required = fields.filter(({ nullable }) => !nullable).map(({ name }) => columnOf(all, name));

  const lastCaller = new Int32Array(index.size).fill(-1);
  const firstRow = new Uint32Array(index.size);
  const callers = parts.map(() => ({ opened: [] as number[], repeated: [] as number[] }));
  let row = 0;
  for (const [caller, part] of parts.entries()) {
    for (const end = row + countRows(part); row < end; row++) {
      const key = ids[row];
      if (lastCaller[key] < 0) {
        callers[caller].opened.push(key);
        firstRow[key] = row;
      } else if (spec.latestBy) {
        // Which caller's row counts would depend on the target's.
        if (lastCaller[key] !== caller) return undefined;
      } else {
        // A caller that would fail alone must not be saved by the rows of another.
        if (lastCaller[key] === caller || hasRules || required.some(({ nulls }) => nulls?.[firstRow[key]]))
          return undefined;
        callers[caller].repeated.push(key);
      }
      lastCaller[key] = caller;
    }
  }

  let change: RowChange | undefined;
  const rows = spec.latestBy || index.size === all.length ? all : overlay(all, ids, firstRow);
  const load = loadMerge(batchSource([rows]), spec, (latest) => {
    change = latest;
  });
  return { request: { load }, counts: () => countByCaller(change as RowChange, index.size, callers) };
}

/** One row for each key, in which each field is the last that any row gave. */
export function overlay(all: Batch, ids: Int32Array, firstRow: Uint32Array): Batch {
  const columns = Array.from(all.columns, ([name, column]) => {
    const picks = firstRow.slice();
    for (let row = 0; row < all.length; row++) if (column.nulls?.[row] !== OMITTED) picks[ids[row]] = row;
    return [name, takeColumn(column, picks)] as const;
  });
  return { length: firstRow.length, columns: new Map(columns) };
}

function countByCaller(
  change: RowChange,
  keyCount: number,
  callers: readonly { opened: number[]; repeated: number[] }[],
): RowCounts[] {
  const matched = new Uint32Array(keyCount);
  const updated = new Uint32Array(keyCount);
  for (const { units, effects } of change.matched) {
    for (let i = 0; i < units.length; i++) {
      matched[units[i]]++;
      if (effects[i] === UPDATED) updated[units[i]]++;
    }
  }
  const sum = (keys: readonly number[], count: (key: number) => number) =>
    keys.reduce((total, key) => total + count(key), 0);
  return callers.map(({ opened, repeated }) => ({
    ...NO_ROWS,
    rowsInserted: sum(opened, (key) => Number(matched[key] === 0)),
    rowsUpdated: sum(opened, (key) => updated[key]) + sum(repeated, (key) => Math.max(1, matched[key])),
  }));
}
