import { rowRange } from '@deltawright/columnar';

/** A stable counting sort. The rows of group `g` are `order[starts[g]..starts[g + 1]]`. */
export function groupRows(groupOfRow: Int32Array, groupCount: number): { order: Uint32Array; starts: Uint32Array } {
  const starts = groupStarts(groupOfRow, groupCount);
  return { order: isSorted(groupOfRow) ? rowRange(groupOfRow.length) : orderOf(groupOfRow, starts.slice()), starts };
}

/** How many rows lie in the groups before each, and last in all. */
export function groupStarts(groupOfRow: Int32Array, groupCount: number): Uint32Array {
  const starts = new Uint32Array(groupCount + 1);
  countRows(groupOfRow, starts);
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  return starts;
}

function countRows(groupOfRow: Int32Array, counts: Uint32Array): void {
  for (let row = 0; row < groupOfRow.length; row++) counts[groupOfRow[row] + 1]++;
}

function isSorted(groupOfRow: Int32Array): boolean {
  for (let row = 1; row < groupOfRow.length; row++) if (groupOfRow[row] < groupOfRow[row - 1]) return false;
  return true;
}

function orderOf(groupOfRow: Int32Array, next: Uint32Array): Uint32Array {
  const order = new Uint32Array(groupOfRow.length);
  for (let row = 0; row < groupOfRow.length; row++) order[next[groupOfRow[row]]++] = row;
  return order;
}
