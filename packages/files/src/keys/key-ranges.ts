import { type Column, columnValues, rowsWhere, takeColumn, valueReader } from '@deltawright/columnar';
import { type Expr, referencedPath } from '@deltawright/expression';
import { type Bounds, type BoundsLookup, compareValues, isNested, type Value } from '@deltawright/schema';
import type { KeyIndex } from './key-index.ts';

/** Where keys are spread over the table, a sample finds one in each file and spares sorting them all. */
const SAMPLE_SIZES = [128, 4096];

/** Tells whether a file or row group with those bounds could hold one of the keys, going by each plain key column. */
export function keyRangeTest(exprs: readonly Expr[], index: KeyIndex): (bounds: BoundsLookup) => boolean {
  if (index.size === 0) return () => false;
  const columns = exprs.flatMap((expr, at) => {
    const path = referencedPath(expr);
    return path && !isNested(expr.type) ? [{ path, type: expr.type, keys: new KeyColumn(index.keys[at]) }] : [];
  });
  return (bounds) => columns.every(({ path, type, keys }) => keys.overlap(bounds(path, type)));
}

/** One column of the keys. Each way of deciding is prepared only when the cheaper ones have not decided. */
class KeyColumn {
  readonly #hasNull: boolean;
  readonly #values: Column;
  readonly #samples: ArrayLike<Value>[] = [];
  #range?: readonly [Value, Value];
  #sorted?: ArrayLike<Value>;

  constructor(column: Column) {
    const { nulls, length } = column;
    const present = nulls && rowsWhere(length, (row) => nulls[row] === 0);
    this.#hasNull = present !== undefined && present.length < length;
    this.#values = { ...(this.#hasNull && present ? takeColumn(column, present) : column), nulls: undefined };
  }

  overlap(bounds: Bounds): boolean {
    const values = this.#values;
    if (this.#hasNull && bounds.mayHaveNull) return true;
    if (!bounds.mayHaveValue || values.length === 0) return false;
    for (let level = 0; level < SAMPLE_SIZES.length; level++) {
      this.#samples[level] ??= sorted(sampleOf(values, SAMPLE_SIZES[level]));
      if (holdsAny(bounds, this.#samples[level])) return true;
      if (values.length <= SAMPLE_SIZES[level]) return false;
    }
    this.#range ??= rangeOf(values);
    if (isBelow(this.#range[1], bounds) || isAbove(this.#range[0], bounds)) return false;
    if (holdsAny(bounds, this.#range)) return true;
    this.#sorted ??= sorted(values);
    return holdsAny(bounds, this.#sorted);
  }
}

function isBelow(value: Value, { min }: Bounds): boolean {
  return min !== undefined && min !== null && compareValues(value, min) < 0;
}

function isAbove(value: Value, { max }: Bounds): boolean {
  return max !== undefined && max !== null && compareValues(value, max) > 0;
}

function holdsAny(bounds: Bounds, sortedValues: ArrayLike<Value>): boolean {
  let low = 0;
  for (let high = sortedValues.length; low < high; ) {
    const middle = (low + high) >>> 1;
    if (isBelow(sortedValues[middle], bounds)) low = middle + 1;
    else high = middle;
  }
  return low < sortedValues.length && !isAbove(sortedValues[low], bounds);
}

function sampleOf(column: Column, size: number): Column {
  if (column.length <= size) return column;
  const rows = new Uint32Array(size);
  for (let i = 0; i < size; i++) rows[i] = (i * column.length) / size;
  return takeColumn(column, rows);
}

function sorted(column: Column): ArrayLike<Value> {
  const { kind } = column.type;
  if (column.layout === 'fixed' && kind !== 'decimal' && kind !== 'boolean') return column.values.toSorted();
  return columnValues(column).sort(compareValues);
}

function rangeOf(column: Column): [Value, Value] {
  const read = valueReader(column);
  let min = read(0);
  let max = min;
  for (let row = 1; row < column.length; row++) {
    const value = read(row);
    if (compareValues(value, max) > 0) max = value;
    else if (compareValues(value, min) < 0) min = value;
  }
  return [min, max];
}
