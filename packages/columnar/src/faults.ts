import { compareValues, type InvalidValue, type Value, valueToJs } from '@deltawright/schema';
import { type Column, type ListColumn, valueReader } from './column.ts';

/** Why rows do not fit, by row. What the column holds in such a row is arbitrary. */
export type Faults = Map<number, InvalidValue>;

/** For each list that is not null, the first fault among its items. */
export function faultsOfLists({ offsets, nulls, length }: ListColumn, itemFaults: Faults): Faults {
  const faults: Faults = new Map();
  for (let row = 0; row < length && itemFaults.size > 0; row++) {
    for (let item = offsets[row]; item < offsets[row + 1] && !nulls?.[row] && !faults.has(row); item++) {
      const fault = itemFaults.get(item);
      if (fault) faults.set(row, fault);
    }
  }
  return faults;
}

/** Adds a fault for each map that repeats a key: a reader would keep only one of the values. */
export function findRepeatedKeys(keys: Column, offsets: Int32Array, path: string, itemFaults: Faults): void {
  const read = valueReader(keys);
  for (let row = 0; row + 1 < offsets.length; row++) {
    if (offsets[row + 1] - offsets[row] < 2) continue;
    const sorted: Value[] = [];
    for (let item = offsets[row]; item < offsets[row + 1]; item++) sorted.push(read(item));
    sorted.sort(compareValues);
    const key = sorted.find((each, at) => at > 0 && each !== null && compareValues(sorted[at - 1], each) === 0);
    if (key === undefined) continue;
    const value = valueToJs(key, keys.type, 'string');
    itemFaults.set(offsets[row], {
      column: `${path}.key`,
      expected: 'distinct keys',
      value,
      reason: 'It is repeated.',
    });
  }
}
