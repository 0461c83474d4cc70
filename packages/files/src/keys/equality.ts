import {
  type BytesColumn,
  type Column,
  type FixedColumn,
  type ListColumn,
  type StructColumn,
  wordsOf,
} from '@deltawright/columnar';

type RowsEqual = (leftRow: number, rightRow: number) => boolean;

/** Compares rows of columns of the same types. Null equals null and NaN equals NaN; -0 equals 0 unless `exact`. */
export function rowEquality(left: readonly Column[], right: readonly Column[], exact: boolean): RowsEqual {
  const tests = left.map((column, index) => columnEquality(column, right[index], exact));
  if (tests.length === 1) return tests[0];
  return (a, b) => {
    for (const equal of tests) if (!equal(a, b)) return false;
    return true;
  };
}

function columnEquality(left: Column, right: Column, exact: boolean): RowsEqual {
  const equal = valueEquality(left, right, exact);
  const leftNulls = left.nulls;
  const rightNulls = right.nulls;
  if (!leftNulls && !rightNulls) return equal;
  return (a, b) => {
    const leftIsNull = leftNulls !== undefined && leftNulls[a] !== 0;
    const rightIsNull = rightNulls !== undefined && rightNulls[b] !== 0;
    return leftIsNull === rightIsNull && (leftIsNull || equal(a, b));
  };
}

function valueEquality(left: Column, right: Column, exact: boolean): RowsEqual {
  switch (left.layout) {
    case 'fixed':
      return fixedEquality(left, right as FixedColumn, exact);
    case 'bytes':
      return bytesEquality(left, right as BytesColumn);
    case 'list':
      return listEquality(left, right as ListColumn, exact);
    case 'struct':
      return rowEquality(left.children, (right as StructColumn).children, exact);
  }
}

function fixedEquality({ type, values: left }: FixedColumn, { values: right }: FixedColumn, exact: boolean): RowsEqual {
  if (type.kind === 'float' || type.kind === 'double') {
    return (a, b) => Object.is(left[a], right[b]) || (!exact && left[a] === right[b]);
  }
  if (!(left instanceof BigInt64Array)) return (a, b) => left[a] === right[b];
  const leftWords = wordsOf(left);
  const rightWords = wordsOf(right);
  const longsEqual: RowsEqual = (a, b) =>
    leftWords[2 * a] === rightWords[2 * b] && leftWords[2 * a + 1] === rightWords[2 * b + 1];
  return type.kind === 'decimal' ? (a, b) => longsEqual(2 * a, 2 * b) && longsEqual(2 * a + 1, 2 * b + 1) : longsEqual;
}

function bytesEquality(left: BytesColumn, right: BytesColumn): RowsEqual {
  const { offsets: leftOffsets, bytes: leftBytes } = left;
  const { offsets: rightOffsets, bytes: rightBytes } = right;
  return (a, b) => {
    const end = leftOffsets[a + 1];
    const shift = rightOffsets[b] - leftOffsets[a];
    if (rightOffsets[b + 1] !== end + shift) return false;
    for (let at = leftOffsets[a]; at < end; at++) if (leftBytes[at] !== rightBytes[at + shift]) return false;
    return true;
  };
}

function listEquality(left: ListColumn, right: ListColumn, exact: boolean): RowsEqual {
  const itemsEqual = columnEquality(left.items, right.items, exact);
  return (a, b) => {
    const end = left.offsets[a + 1];
    const shift = right.offsets[b] - left.offsets[a];
    if (right.offsets[b + 1] !== end + shift) return false;
    for (let item = left.offsets[a]; item < end; item++) if (!itemsEqual(item, item + shift)) return false;
    return true;
  };
}
