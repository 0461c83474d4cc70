/** A stable counting sort. The rows of group `g` are `order[starts[g]..starts[g + 1]]`. */
export function groupRows(groupOfRow: Int32Array, groupCount: number): { order: Uint32Array; starts: Uint32Array } {
  const starts = new Uint32Array(groupCount + 1);
  for (let row = 0; row < groupOfRow.length; row++) starts[groupOfRow[row] + 1]++;
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  const next = starts.slice();
  const order = new Uint32Array(groupOfRow.length);
  for (let row = 0; row < groupOfRow.length; row++) order[next[groupOfRow[row]]++] = row;
  return { order, starts };
}
