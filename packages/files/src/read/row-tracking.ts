import { type Batch, type Column, columnOf, type FixedColumn, nullColumn } from '@deltawright/columnar';
import type { AddFile } from '@deltawright/core';
import { ROW_ID, TRACKING_COLUMNS } from '../hidden-columns.ts';

const LONG = { kind: 'long' } as const;

/** The `output` columns, with each row id and commit version that the file does not hold taken from its add. */
export function withRowTracking(batch: Batch, output: readonly string[], file: AddFile, positions: Uint32Array): Batch {
  const columns = output.map((name) => {
    if (!TRACKING_COLUMNS.includes(name)) return [name, columnOf(batch, name)] as const;
    const stored = batch.columns.get(name) ?? nullColumn(LONG, batch.length);
    const filled =
      name === ROW_ID ? fill(stored, file.baseRowId, positions) : fill(stored, file.defaultRowCommitVersion);
    return [name, filled] as const;
  });
  return { length: batch.length, columns: new Map(columns) };
}

/** Nulls become `base`, plus the row's position if those are given. The column itself may be the cache's. */
function fill(column: Column, base: number | undefined, positions?: Uint32Array): Column {
  const { nulls, length } = column;
  if (!nulls || base === undefined) return column;
  const values = ((column as FixedColumn).values as BigInt64Array).slice(0, length);
  // Writing the two halves of each long makes no bigint.
  const words = new Uint32Array(values.buffer);
  for (let row = 0; row < length; row++) {
    if (nulls[row] === 0) continue;
    const value = positions ? base + positions[row] : base;
    words[2 * row] = value;
    words[2 * row + 1] = Math.floor(value / 2 ** 32);
  }
  return { layout: 'fixed', type: LONG, length, values };
}
