import { type Column, columnValues, type FixedColumn, takeColumn, valueReader, wordsOf } from '@deltawright/columnar';
import { compareValues, type Value } from '@deltawright/schema';

const SAMPLES_PER_RANK = 8;
/** An irrational step visits rows evenly without falling in with any period in the data. */
const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;

/**
 * Maps values to ranks from 0 to `rankCount - 1`, a power of two, so that each rank holds about as many rows and a
 * higher value never has a lower rank. The ranks come from a sample of the given columns, which are of one type.
 */
export function rankerFor(columns: readonly Column[], rankCount: number): (column: Column) => Uint16Array {
  const rowCount = columns.reduce((total, { length }) => total + length, 0);
  const share = Math.min(1, (rankCount * SAMPLES_PER_RANK) / rowCount);
  const sample = columns.flatMap((column): Value[] => {
    const count = Math.ceil(column.length * share);
    const rows = Uint32Array.from({ length: count }, (_, i) =>
      share === 1 ? i : ((i * GOLDEN_STEP) % 1) * column.length,
    );
    const picked = takeColumn(column, rows);
    return isNumbered(picked) ? Array.from(numbersOf(picked)) : columnValues(picked);
  });
  sample.sort(compareValues);
  const lowest = Array.from({ length: rankCount }, (_, rank) => sample[Math.floor((rank * sample.length) / rankCount)]);
  const lowestNumbers = Float64Array.from(isNumbered(columns[0]) ? (lowest as number[]) : []);
  // Equal values take their first rank, which sets the values of a column that has few of them far apart.
  return (column) => (isNumbered(column) ? rankNumbers(numbersOf(column), lowestNumbers) : rankValues(column, lowest));
}

/** The search has no branch, as half of them would be mispredicted. */
function rankNumbers(values: Float64Array, lowest: Float64Array): Uint16Array {
  const ranks = new Uint16Array(values.length);
  for (let step = lowest.length >> 1; step > 0; step >>= 1) {
    for (let row = 0; row < ranks.length; row++) ranks[row] += step & -(lowest[ranks[row] + step - 1] < values[row]);
  }
  return ranks;
}

function rankValues(column: Column, lowest: readonly Value[]): Uint16Array {
  const read = valueReader(column);
  const ranks = new Uint16Array(column.length);
  for (let row = 0; row < ranks.length; row++) {
    const value = read(row);
    for (let step = lowest.length >> 1; step > 0; step >>= 1) {
      if (compareValues(lowest[ranks[row] + step - 1], value) < 0) ranks[row] += step;
    }
  }
  return ranks;
}

/** Numbers serve wherever they will do: they compare many times faster, and ranks need not be exact. */
function isNumbered(column: Column): column is FixedColumn {
  return column.layout === 'fixed' && column.type.kind !== 'decimal';
}

function numbersOf({ values, nulls, length }: FixedColumn): Float64Array {
  const numbers = new Float64Array(length);
  if (values instanceof BigInt64Array) {
    const words = wordsOf(values);
    for (let row = 0; row < length; row++) numbers[row] = words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0);
  } else numbers.set(values);
  for (let row = 0; row < length; row++) {
    if (nulls && nulls[row] !== 0) numbers[row] = Number.NEGATIVE_INFINITY;
    else if (Number.isNaN(numbers[row])) numbers[row] = Number.POSITIVE_INFINITY;
  }
  return numbers;
}
