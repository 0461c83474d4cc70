import { type Batch, sliceBatch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { bindCondition, TRUE } from '@deltawright/expression';
import type { RowRead } from '@deltawright/files';
import { allRows } from '@deltawright/rebase';
import type { Field } from '@deltawright/schema';
import { columnsNamed, namesOf } from './columns.ts';
import type { Handle } from './handle.ts';
import type { ReadOptions } from './options.ts';

export interface Scan {
  readonly fields: readonly Field[];
  readonly read: RowRead;
  /** Nothing is fetched until these are iterated. */
  readonly batches: AsyncIterable<Batch>;
}

export function scan(handle: Handle, snapshot: Snapshot, { where, columns, limit, signal }: ReadOptions): Scan {
  const all = snapshot.schema.fields;
  const fields = columns ? columnsNamed(all, columns, 'columns') : all;
  const predicate = where === undefined ? TRUE : bindCondition(where, { t: all, nowMs: handle.runtime.now() });
  const batches = handle.files.scan(snapshot, allRows(snapshot), { predicate, columns: namesOf(fields), signal });
  return { fields, read: { predicate }, batches: limit === undefined ? batches : firstRows(batches, limit) };
}

async function* firstRows(batches: AsyncIterable<Batch>, limit: number): AsyncGenerator<Batch> {
  let wanted = limit;
  if (wanted === 0) return;
  for await (const batch of batches) {
    yield sliceBatch(batch, 0, Math.min(wanted, batch.length));
    wanted -= batch.length;
    if (wanted <= 0) return;
  }
}
