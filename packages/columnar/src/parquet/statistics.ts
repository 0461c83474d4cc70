import { isUtf8 } from 'node:buffer';
import { compareValues, type DeltaType, type Field, type Value } from '@deltawright/schema';
import { countNulls, eitherNull } from '../bitmap.ts';
import { type BytesColumn, type Column, elementsPerRow, type FixedColumn, valueReader } from '../column.ts';
import { wordsOf } from '../select.ts';
import { viewOf } from './format.ts';

/** Of a column or struct field that is not itself a struct. */
export interface ColumnStatistics {
  readonly path: string[];
  readonly type: DeltaType;
  /** Counts the rows in which a struct around it is null, too. */
  readonly nullCount: number;
  /** Exact. Both are absent for an array, map or variant, with no value, with a NaN, and where one is text that is not UTF-8. */
  readonly min?: Value;
  readonly max?: Value;
}

export interface FileStatistics {
  readonly rowCount: number;
  readonly columns: ColumnStatistics[];
}

export function batchStatistics(
  fields: readonly Field[],
  columns: readonly Column[],
  rowCount: number,
): FileStatistics {
  const statistics: ColumnStatistics[] = [];
  const visit = (column: Column, type: DeltaType, path: string[], outerNulls: Uint8Array | undefined) => {
    const nulls = eitherNull(outerNulls, column.nulls);
    if (column.layout === 'struct' && type.kind === 'struct') {
      type.fields.forEach((each, index) => {
        visit(column.children[index], each.type, [...path, each.name], nulls);
      });
      return;
    }
    const nullCount = countNulls(nulls);
    const hasBounds = nullCount < rowCount && (column.layout === 'fixed' || column.layout === 'bytes');
    statistics.push({ path, type, nullCount, ...(hasBounds && extremes(column, nullCount > 0 ? nulls : undefined)) });
  };
  fields.forEach((each, index) => {
    visit(columns[index], each.type, [each.name], undefined);
  });
  return { rowCount, columns: statistics };
}

export function mergeStatistics(left: FileStatistics, right: FileStatistics): FileStatistics {
  const columns = left.columns.map((first, index): ColumnStatistics => {
    const second = right.columns[index];
    const merged = { path: first.path, type: first.type, nullCount: first.nullCount + second.nullCount };
    if (first.nullCount === left.rowCount) return { ...second, ...merged };
    if (second.nullCount === right.rowCount) return { ...first, ...merged };
    if (first.min === undefined || first.max === undefined || second.min === undefined || second.max === undefined)
      return merged;
    const min = compareValues(first.min, second.min) <= 0 ? first.min : second.min;
    const max = compareValues(first.max, second.max) >= 0 ? first.max : second.max;
    return { ...merged, min, max };
  });
  return { rowCount: left.rowCount + right.rowCount, columns };
}

type Nulls = Uint8Array | undefined;
/** The rows of the least and the greatest value. */
type Rows = [number, number];

function extremes(column: FixedColumn | BytesColumn, nulls: Nulls): { min: Value; max: Value } | undefined {
  const first = nulls ? nulls.indexOf(0) : 0;
  let rows: Rows | undefined;
  if (column.layout === 'bytes') {
    const { bytes, offsets } = column;
    rows = bytesExtremes(column, nulls, first);
    if (column.type.kind === 'string' && !rows.every((row) => isUtf8(bytes.subarray(offsets[row], offsets[row + 1]))))
      return undefined;
  } else if (column.values instanceof BigInt64Array) {
    const words = wordsOf(column.values);
    rows = elementsPerRow(column.type) === 1 ? longExtremes(words, nulls, first) : decimalExtremes(words, nulls, first);
  } else rows = numberExtremes(column.values, nulls, first);
  if (!rows) return undefined;
  const read = valueReader(column);
  return { min: read(rows[0]), max: read(rows[1]) };
}

function numberExtremes(values: ArrayLike<number>, nulls: Nulls, first: number): Rows | undefined {
  let minRow = first;
  let maxRow = first;
  let min = values[first];
  let max = min;
  for (let row = first; row < values.length; row++) {
    const value = values[row];
    if ((value >= min && value <= max) || (nulls && nulls[row] !== 0)) continue;
    if (value < min) {
      min = value;
      minRow = row;
    } else if (value > max) {
      max = value;
      maxRow = row;
    } else return undefined;
  }
  return [minRow, maxRow];
}

/** Flipping this bit makes signed comparison order words as unsigned. */
const SIGN = 1 << 31;

function longExtremes(words: Int32Array, nulls: Nulls, first: number): Rows {
  let minRow = first;
  let maxRow = first;
  let minHigh = words[2 * first + 1];
  let minLow = words[2 * first] ^ SIGN;
  let maxHigh = minHigh;
  let maxLow = minLow;
  for (let row = first + 1, length = words.length >>> 1; row < length; row++) {
    if (nulls && nulls[row] !== 0) continue;
    const high = words[2 * row + 1];
    const low = words[2 * row] ^ SIGN;
    if (high > maxHigh || (high === maxHigh && low > maxLow)) {
      maxHigh = high;
      maxLow = low;
      maxRow = row;
    } else if (high < minHigh || (high === minHigh && low < minLow)) {
      minHigh = high;
      minLow = low;
      minRow = row;
    }
  }
  return [minRow, maxRow];
}

function decimalBelow(words: Int32Array, left: number, right: number): boolean {
  let word = 3;
  while (word > 0 && words[4 * left + word] === words[4 * right + word]) word--;
  const flip = word === 3 ? 0 : SIGN;
  return (words[4 * left + word] ^ flip) < (words[4 * right + word] ^ flip);
}

function decimalExtremes(words: Int32Array, nulls: Nulls, first: number): Rows {
  let minRow = first;
  let maxRow = first;
  for (let row = first + 1, length = words.length >>> 2; row < length; row++) {
    if (nulls && nulls[row] !== 0) continue;
    if (decimalBelow(words, maxRow, row)) maxRow = row;
    else if (decimalBelow(words, row, minRow)) minRow = row;
  }
  return [minRow, maxRow];
}

function bytesBelow(view: DataView, offsets: Int32Array, left: number, right: number): boolean {
  const leftStart = offsets[left];
  const rightStart = offsets[right];
  const leftSize = offsets[left + 1] - leftStart;
  const rightSize = offsets[right + 1] - rightStart;
  const shared = Math.min(leftSize, rightSize);
  let at = 0;
  for (; at + 4 <= shared; at += 4) {
    const leftWord = view.getInt32(leftStart + at);
    const rightWord = view.getInt32(rightStart + at);
    if (leftWord !== rightWord) return (leftWord ^ SIGN) < (rightWord ^ SIGN);
  }
  for (; at < shared; at++) {
    const difference = view.getUint8(leftStart + at) - view.getUint8(rightStart + at);
    if (difference !== 0) return difference < 0;
  }
  return leftSize < rightSize;
}

/** A value's first four bytes, padded with zeros, as a number. Values whose heads differ are ordered as those are. */
function headOf(view: DataView, start: number, size: number): number {
  if (size >= 4) return view.getInt32(start) ^ SIGN;
  let head = 0;
  for (let at = 0; at < size; at++) head |= view.getUint8(start + at) << (24 - 8 * at);
  return head ^ SIGN;
}

function bytesExtremes({ bytes, offsets, length }: BytesColumn, nulls: Nulls, first: number): Rows {
  const view = viewOf(bytes);
  let minRow = first;
  let maxRow = first;
  let minHead = headOf(view, offsets[first], offsets[first + 1] - offsets[first]);
  let maxHead = minHead;
  for (let row = first + 1; row < length; row++) {
    if (nulls && nulls[row] !== 0) continue;
    const head = headOf(view, offsets[row], offsets[row + 1] - offsets[row]);
    if (head >= maxHead && bytesBelow(view, offsets, maxRow, row)) {
      maxRow = row;
      maxHead = head;
    } else if (head <= minHead && bytesBelow(view, offsets, row, minRow)) {
      minRow = row;
      minHead = head;
    }
  }
  return [minRow, maxRow];
}
