import { type TimestampForm, valueToJs } from '@deltawright/schema';
import { type Batch, type Column, valueReader } from '../column.ts';

/** The kinds whose internal value is not what callers are given. */
const CONVERTED = new Set(['decimal', 'date', 'timestamp', 'timestamp_ntz', 'array', 'map', 'struct', 'variant']);

/** Plain objects with the batch's columns as their fields, in order. */
export function batchToRows(
  batch: Batch,
  { timestamps }: { timestamps?: TimestampForm } = {},
): Record<string, unknown>[] {
  // Copies of one template share a shape, and have `__proto__` as an own field if it is a column.
  const template = Object.fromEntries(Array.from(batch.columns.keys(), (name) => [name, null]));
  const rows = new Array<Record<string, unknown>>(batch.length);
  for (let row = 0; row < rows.length; row++) rows[row] = { ...template };
  for (const [name, column] of batch.columns) {
    const read = jsReader(column, timestamps);
    for (let row = 0; row < rows.length; row++) rows[row][name] = read(row);
  }
  return rows;
}

function jsReader(column: Column, timestamps: TimestampForm | undefined): (row: number) => unknown {
  const read = valueReader(column);
  const { type } = column;
  return CONVERTED.has(type.kind) ? (row) => valueToJs(read(row), type, timestamps) : read;
}
