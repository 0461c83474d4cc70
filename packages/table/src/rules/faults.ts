import {
  type Batch,
  batchToRows,
  columnOf,
  hasLengthLimit,
  lengthLimited,
  projectBatch,
  takeBatch,
  valueReader,
} from '@deltawright/columnar';
import { formatPartitionValues, type Snapshot } from '@deltawright/core';
import { columnsUsed, type Expr, filterRows, isNotTrue } from '@deltawright/expression';
import { KeyIndex } from '@deltawright/files';
import { type Field, type InvalidValue, InvalidValueError } from '@deltawright/schema';

/** Bad rows of one batch, by their place in it. */
export type Faults = Map<number, InvalidValue>;

/** Rows as they would be stored, and those of them that cannot be. */
export interface Screened {
  readonly batch: Batch;
  readonly faults: Faults;
}

/** A row keeps its first fault. */
export function addFaults(faults: Faults, more: Iterable<[number, InvalidValue]>): Faults {
  for (const [row, fault] of more) if (!faults.has(row)) faults.set(row, fault);
  return faults;
}

export function throwFirst(faults: Faults): void {
  for (const fault of faults.values()) throw new InvalidValueError(fault);
}

/** The rows for which the condition is false or null. */
export function rowsFailing(
  condition: Expr,
  batch: Batch,
  { expected, reason }: { expected: string; reason: string },
): Faults {
  const failing = filterRows(isNotTrue(condition), { length: batch.length, t: batch });
  if (failing.length === 0) return new Map();
  const names = columnsUsed(condition, 't');
  const values = batchToRows(takeBatch(projectBatch(batch, names), failing), { timestamps: 'string' });
  return new Map(
    Array.from(failing, (row, index) => [row, { column: names.join(', '), expected, value: values[index], reason }]),
  );
}

/** Pads and checks the char and varchar columns that the batch has. */
export function withLengthLimits(batch: Batch, fields: readonly Field[]): Screened {
  const faults: Faults = new Map();
  const columns = new Map(batch.columns);
  for (const field of fields) {
    const column = columns.get(field.name);
    if (!column || !hasLengthLimit(field)) continue;
    const limited = lengthLimited(column, field);
    columns.set(field.name, limited.column);
    addFaults(faults, limited.faults);
  }
  return { batch: { length: batch.length, columns }, faults };
}

/** Rows whose partition values the log cannot hold. The writer refuses them too, but cannot name the row. */
export function partitionFaults(batch: Batch, snapshot: Snapshot): Faults {
  const faults: Faults = new Map();
  const columns = snapshot.partitionFields.map(({ name }) => columnOf(batch, name));
  if (columns.length === 0) return faults;
  const { index, ids } = KeyIndex.build(columns, { nullSafe: columns.map(() => true) });
  const readers = index.keys.map(valueReader);
  const byKey = new Map<number, InvalidValue>();
  for (let key = 0; key < index.size; key++) {
    const values = readers.map((read) => read(key));
    try {
      formatPartitionValues(snapshot, values);
    } catch (error) {
      if (!(error instanceof InvalidValueError)) throw error;
      byKey.set(key, error);
    }
  }
  for (let row = 0; byKey.size > 0 && row < batch.length; row++) {
    const fault = byKey.get(ids[row]);
    if (fault) faults.set(row, fault);
  }
  return faults;
}
