import { setImmediate } from 'node:timers/promises';
import { type Batch, batchToRows, columnOf, rowRange, takeBatch, valueReader } from '@deltawright/columnar';
import { columnsUsed, evaluate, filterRows } from '@deltawright/expression';
import { groupRows, KeyIndex } from '@deltawright/files';
import { compareValues, DeltaError, showValue, type Value } from '@deltawright/schema';
import type { SpooledSource } from '../spooled-source.ts';
import type { BoundMerge } from './bind.ts';

/** The source's rows, grouped by key. Without equality keys, all that can match form one group. */
export interface SourceKeys {
  readonly index?: KeyIndex;
  /** The rows of group `g` are `rows[starts[g]..starts[g + 1]]`. */
  readonly rows: Uint32Array;
  readonly starts: Uint32Array;
  /** Rows that can match nothing. */
  readonly keyless: Uint32Array;
}

const MANY_ROWS = 2 ** 14;

/** Comes between steps that each take a while for that many rows. */
export async function letEventsIn(rowCount: number): Promise<void> {
  if (rowCount >= MANY_ROWS) await setImmediate();
}

export async function groupByKey(
  merge: BoundMerge,
  source: SpooledSource,
  needsUniqueKeys: boolean,
): Promise<SourceKeys> {
  const { join, latestBy } = merge;
  const all = await source.take(
    rowRange(source.length),
    fieldsNamed(merge, [...keyColumns(merge), ...latestBy, ...columnsUsed(join.sourceOnly, 's')]),
  );
  const eligible = filterRows(join.sourceOnly, { length: all.length, s: all });
  const rows = { length: eligible.length, s: takeBatch(all, eligible) };
  await letEventsIn(all.length);
  const built =
    join.keys.length > 0
      ? KeyIndex.build(
          join.keys.map((key) => evaluate(key.source, rows)),
          { nullSafe: join.keys.map((key) => key.nullSafe) },
        )
      : undefined;
  const groupCount = built?.index.size ?? 1;

  await letEventsIn(all.length);
  // The keyless rows are grouped last.
  const groupOfRow = new Int32Array(all.length).fill(groupCount);
  placeRows(eligible, built?.ids, source, groupOfRow);
  const { order, starts } = groupRows(groupOfRow, groupCount + 1);
  const keyless = order.subarray(starts[groupCount]).filter((row) => !source.isRefused(row));
  const keys = { index: built?.index, rows: order.subarray(0, starts[groupCount]), starts, keyless };
  if (latestBy.length > 0) return keepNewest(keys, groupCount, recencyReader(all, latestBy));
  const repeated = needsUniqueKeys ? firstRepeated(starts, groupCount) : -1;
  if (repeated >= 0) throw await duplicateKey(merge, source, order[starts[repeated]], order[starts[repeated] + 1]);
  return keys;
}

function placeRows(rows: Uint32Array, ids: Int32Array | undefined, source: SpooledSource, groups: Int32Array): void {
  for (let i = 0; i < rows.length; i++) {
    const id = ids ? ids[i] : 0;
    if (id >= 0 && !source.isRefused(rows[i])) groups[rows[i]] = id;
  }
}

/** -1 if no group has more than one row. */
export function firstRepeated(starts: Uint32Array, groupCount: number): number {
  for (let group = 0; group < groupCount; group++) if (starts[group + 1] - starts[group] > 1) return group;
  return -1;
}

/** Reads a row's `latestBy` columns as one comparable value. */
export function recencyReader(batch: Batch, latestBy: readonly string[]): (row: number) => Value {
  const readers = latestBy.map((name) => valueReader(columnOf(batch, name)));
  return readers.length === 1 ? readers[0] : (row) => readers.map((read) => read(row));
}

/** Of equals, the later row wins. */
function keepNewest(keys: SourceKeys, groupCount: number, recency: (row: number) => Value): SourceKeys {
  const rows = new Uint32Array(groupCount);
  const starts = new Uint32Array(groupCount + 1);
  let count = 0;
  for (let group = 0; group < groupCount; group++) {
    for (let at = keys.starts[group]; at < keys.starts[group + 1]; at++) {
      const row = keys.rows[at];
      if (at === keys.starts[group]) rows[count++] = row;
      else if (compareValues(recency(row), recency(rows[count - 1])) >= 0) rows[count - 1] = row;
    }
    starts[group + 1] = count;
  }
  return { ...keys, rows: rows.subarray(0, count), starts };
}

export async function duplicateKey(
  merge: BoundMerge,
  source: SpooledSource,
  first: number,
  second: number,
): Promise<DeltaError> {
  const fields = fieldsNamed(merge, keyColumns(merge));
  const [key] = batchToRows(await source.take(Uint32Array.of(second), fields), { timestamps: 'string' });
  const [low, high] = [source.indexOf(first), source.indexOf(second)].sort((left, right) => left - right);
  return new DeltaError(
    'DELTA_DUPLICATE_KEY',
    `Source rows ${low} and ${high} would both write ${fields.length > 0 ? `the key ${showValue(key)}` : 'one target row'}. ` +
      'Nothing was committed. Remove the repeats, or pass latestBy to let the newest win.',
  );
}

export function fieldsNamed({ sourceFields }: BoundMerge, names: readonly string[]) {
  return sourceFields.filter(({ name }) => names.includes(name));
}

function keyColumns({ join }: BoundMerge): string[] {
  return join.keys.flatMap((key) => columnsUsed(key.source, 's'));
}
