import { type Column, NULL } from '@deltawright/columnar';
import { booleans, flagsOf } from './vector.ts';

export function negation(operand: Column): Column {
  const flags = flagsOf(operand);
  const negated = new Uint8Array(flags.length);
  for (let row = 0; row < flags.length; row++) negated[row] = flags[row] ^ 1;
  return booleans(negated, operand.nulls);
}

/** 1 where a boolean column is true, 0 where it is false or null. */
export function truthOf(column: Column): Uint8Array {
  const { nulls } = column;
  const flags = flagsOf(column);
  if (!nulls) return flags;
  const truth = new Uint8Array(flags.length);
  for (let row = 0; row < flags.length; row++) if (nulls[row] === 0) truth[row] = flags[row];
  return truth;
}

/** Up to one row in this many, a native search for each is faster than a loop over all. */
const SPARSE_ROWS = 512;

export function rowsFlagged(flags: Uint8Array, wanted: number): Uint32Array {
  const bytes = Buffer.from(flags.buffer, flags.byteOffset, flags.length);
  const few: number[] = [];
  for (let row = bytes.indexOf(wanted); few.length < flags.length / SPARSE_ROWS; row = bytes.indexOf(wanted, row + 1)) {
    if (row < 0) return Uint32Array.from(few);
    few.push(row);
  }
  let count = 0;
  for (let row = 0; row < flags.length; row++) if (flags[row] === wanted) count++;
  const rows = new Uint32Array(count);
  for (let row = 0, end = 0; end < count; row++) if (flags[row] === wanted) rows[end++] = row;
  return rows;
}

/** Folds one term, computed for `rows`, into a junction's values and nulls. Returns how many rows it settled. */
export function decide(
  values: Uint8Array,
  nulls: Uint8Array | undefined,
  term: Column,
  rows: Uint32Array | undefined,
  decisive: number,
) {
  const flags = flagsOf(term);
  const termNulls = term.nulls;
  let settled = 0;
  for (let i = 0; i < flags.length; i++) {
    const row = rows === undefined ? i : rows[i];
    if (values[row] === decisive) continue;
    const isNull = termNulls !== undefined && termNulls[i] !== 0;
    if (!isNull && flags[i] !== decisive) continue;
    if (nulls !== undefined) nulls[row] = isNull ? NULL : 0;
    if (isNull) continue;
    values[row] = decisive;
    settled++;
  }
  return settled;
}
