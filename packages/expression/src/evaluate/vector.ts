import { type Column, columnFromValues, type FixedColumn, NULL, valueReader, wordsOf } from '@deltawright/columnar';
import type { DeltaType, Value } from '@deltawright/schema';
import { BOOLEAN } from '../expr.ts';

/** An operand of one row stands for every row, so a literal is never copied. Its row `i` is at `i * stepOf(operand)`. */
export function stepOf(operand: Column): 0 | 1 {
  return operand.length === 1 ? 0 : 1;
}

/** Flags the rows where any operand is null. */
export function nullsOf(operands: readonly Column[], length: number): Uint8Array | undefined {
  let merged: Uint8Array | undefined;
  for (const { nulls } of operands) {
    if (!nulls || (nulls.length === 1 && nulls[0] === 0)) continue;
    if (nulls.length !== length) return new Uint8Array(length).fill(NULL);
    const earlier = merged;
    merged = earlier ? new Uint8Array(length) : nulls;
    if (earlier) for (let row = 0; row < length; row++) merged[row] = earlier[row] | nulls[row];
  }
  return merged;
}

export function booleans(values: Uint8Array, nulls?: Uint8Array): FixedColumn {
  return { layout: 'fixed', type: BOOLEAN, length: values.length, values, nulls };
}

export function flagsOf(column: Column): Uint8Array {
  return (column as FixedColumn).values as Uint8Array;
}

/** Whole numbers of any width as 32-bit words, low word first. Loops that see one kind of array stay fast. */
export function asWords({ values }: FixedColumn): Int32Array {
  return values.BYTES_PER_ELEMENT < 4 ? new Int32Array(values as Int16Array) : wordsOf(values);
}

export function asDoubles({ values }: FixedColumn): Float64Array {
  return values instanceof Float64Array ? values : new Float64Array(values as Float32Array);
}

/** Computes a column one row at a time. Unless `seesNulls`, a null operand makes the row null. */
export function mapRows(
  operands: readonly Column[],
  length: number,
  type: DeltaType,
  compute: (row: Value[]) => Value,
  seesNulls = false,
): Column {
  const nulls = seesNulls ? undefined : nullsOf(operands, length);
  const readers = operands.map(valueReader);
  const row = readers.map((read) => read(0));
  const varying = [...operands.keys()].filter((index) => stepOf(operands[index]) === 1);
  const results = new Array<Value>(length).fill(null);
  for (let i = 0; i < length; i++) {
    if (nulls?.[i]) continue;
    for (const index of varying) row[index] = readers[index](i);
    results[i] = compute(row);
  }
  return columnFromValues(type, results);
}
