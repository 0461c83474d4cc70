import { allocateValues, type Column, type FixedColumn, wordsOf } from '@deltawright/columnar';
import type { DeltaType } from '@deltawright/schema';
import type { CastMode } from '../expr.ts';
import { isIntegral, isTimestamp, isWidening } from '../types.ts';
import { castValue } from '../values/cast.ts';
import { asWords, mapRows } from './vector.ts';

export function castColumn(column: Column, to: DeltaType, mode: CastMode): Column {
  const from = column.type;
  const fast = column.layout === 'fixed' ? castBuffer(column, to) : undefined;
  if (fast) return { layout: 'fixed', type: to, length: column.length, nulls: column.nulls, values: fast };
  return mapRows([column], column.length, to, ([value]) => castValue(value, from, to, mode));
}

/** The casts that coercion adds most often. None of them can fail. */
function castBuffer(column: FixedColumn, to: DeltaType): FixedColumn['values'] | undefined {
  const { type: from, length } = column;
  if (from.kind === 'long' && to.kind === 'double') {
    const words = asWords(column);
    const doubles = new Float64Array(length);
    for (let row = 0; row < length; row++) doubles[row] = words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0);
    return doubles;
  }
  if (!isWidening(from, to) || from.kind === 'date') return undefined;
  if (isTimestamp(from)) return column.values;
  if (from.kind === 'decimal') return to.kind === 'decimal' && to.scale === from.scale ? column.values : undefined;
  if (to.kind === 'decimal' && to.scale > 0) return undefined;
  const values = allocateValues(to, length);
  if (values instanceof BigInt64Array && isIntegral(from)) extendSign(asWords(column), wordsOf(values), length);
  else (values as Float64Array).set(column.values as Float32Array);
  return values;
}

function extendSign(narrow: Int32Array, wide: Int32Array, length: number): void {
  const from = (narrow.length / length) | 0;
  const to = (wide.length / length) | 0;
  for (let row = 0; row < length; row++) {
    const sign = narrow[row * from + from - 1] >> 31;
    for (let word = 0; word < to; word++) wide[row * to + word] = word < from ? narrow[row * from + word] : sign;
  }
}
