import { type Batch, batchToRows, sliceBatch } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { bindCondition, TRUE } from '@deltawright/expression';
import type { RowRead } from '@deltawright/files';
import { allRows } from '@deltawright/rebase';
import { type DeltaType, declaredType, type Field, hasCode, limitOf, typesWithin } from '@deltawright/schema';
import { StorageError } from '@deltawright/storage';
import { columnsNamed, namesOf } from './columns.ts';
import type { Handle } from './handle.ts';
import type { ReadOptions } from './options.ts';
import { withLengthLimits } from './rules/faults.ts';

/** Row objects are made this many at a time, so that streaming them holds few. */
const ROWS_AT_ONCE = 4_096;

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
  const stored = handle.files.scan(snapshot, allRows(snapshot), { predicate, columns: namesOf(fields), signal });
  const batches = padded(ofVersion(snapshot, stored), fields);
  return { fields, read: { predicate }, batches: limit === undefined ? batches : firstRows(batches, limit) };
}

async function* ofVersion({ version }: Snapshot, batches: AsyncIterable<Batch>): AsyncGenerator<Batch> {
  try {
    yield* batches;
  } catch (cause) {
    if (!hasCode(cause, 'DELTA_OBJECT_NOT_FOUND')) throw cause;
    const advice = `Version ${version} needs this file. If VACUUM has deleted it, read a later version.`;
    throw new StorageError('DELTA_OBJECT_NOT_FOUND', `${cause.message} ${advice}`, { cause });
  }
}

/** Spark stores a char(n) without its padding, and adds that as it reads. */
export async function* padded(batches: AsyncIterable<Batch>, fields: readonly Field[]): AsyncGenerator<Batch> {
  const isChar = (type: DeltaType) => limitOf(type)?.kind === 'char';
  const chars = fields.filter((field) => [...typesWithin(declaredType(field))].some(isChar));
  for await (const batch of batches) yield chars.length > 0 ? withLengthLimits(batch, chars).batch : batch;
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

export async function* rowArrays(
  batches: AsyncIterable<Batch>,
  options?: Pick<ReadOptions, 'timestamps'>,
): AsyncGenerator<unknown[]> {
  for await (const batch of batches) {
    for (let start = 0; start < batch.length; start += ROWS_AT_ONCE) {
      yield batchToRows(sliceBatch(batch, start, Math.min(start + ROWS_AT_ONCE, batch.length)), options);
    }
  }
}
