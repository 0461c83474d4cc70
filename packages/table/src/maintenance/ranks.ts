import { type Column, isNull, valueReader, wordsOf } from '@deltawright/columnar';
import { compareValues, type Value } from '@deltawright/schema';

const SAMPLES_PER_RANK = 4;
/** An irrational step visits rows evenly without falling in with any period in the data. */
const GOLDEN_STEP = (Math.sqrt(5) - 1) / 2;

/**
 * Maps values to ranks from 0 to `rankCount - 1`, a power of two, so that each rank holds about as many rows and a
 * higher value never has a lower rank. The ranks come from a sample of the given columns, which are of one type.
 */
export function rankerFor(columns: readonly Column[], rankCount: number): (column: Column) => Uint16Array {
  const rowCount = columns.reduce((total, { length }) => total + length, 0);
  const share = Math.min(1, (rankCount * SAMPLES_PER_RANK) / rowCount);
  const sample = columns.flatMap((column) => {
    const read = sortKeyReader(column);
    const count = Math.ceil(column.length * share);
    return Array.from({ length: count }, (_, i) =>
      read(share === 1 ? i : Math.floor(((i * GOLDEN_STEP) % 1) * column.length)),
    );
  });
  sample.sort(compareValues);
  const lowest = Array.from({ length: rankCount }, (_, rank) => sample[Math.floor((rank * sample.length) / rankCount)]);
  const lowestNumbers = typeof sample[0] === 'number' ? Float64Array.from(lowest as number[]) : undefined;

  return (column) => {
    const read = sortKeyReader(column);
    const ranks = new Uint16Array(column.length);
    for (let row = 0; row < ranks.length; row++) {
      const value = read(row);
      let rank = 0;
      for (let step = rankCount >> 1; step > 0; step >>= 1) {
        // Equal values take their first rank, which sets the values of a column that has few of them far apart.
        const below = rank + step - 1;
        if (lowestNumbers ? lowestNumbers[below] < (value as number) : compareValues(lowest[below], value) < 0)
          rank += step;
      }
      ranks[row] = rank;
    }
    return ranks;
  };
}

/** Numbers wherever they will do: they compare many times faster, and ranks need not be exact. */
function sortKeyReader(column: Column): (row: number) => Value {
  if (column.layout !== 'fixed' || column.type.kind === 'decimal') return valueReader(column);
  const { values } = column;
  const words = values instanceof BigInt64Array ? wordsOf(values) : undefined;
  return (row) => {
    if (isNull(column, row)) return Number.NEGATIVE_INFINITY;
    const value = words ? words[2 * row + 1] * 2 ** 32 + (words[2 * row] >>> 0) : (values[row] as number);
    return Number.isNaN(value) ? Number.POSITIVE_INFINITY : value;
  };
}
