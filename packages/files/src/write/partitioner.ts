import { type Batch, columnOf, valueReader } from '@deltawright/columnar';
import { type AddFile, formatPartitionValues, type Snapshot } from '@deltawright/core';
import { groupRows } from '../group-rows.ts';
import { KeyIndex } from '../keys/key-index.ts';

export interface PartitionRows {
  readonly values: AddFile['partitionValues'];
  /** In order. Absent: all of the batch's. */
  readonly rows?: Uint32Array;
}

/** A batch's partitions, as first seen. */
export function splitByPartition(snapshot: Snapshot, batch: Batch): PartitionRows[] {
  const columns = snapshot.partitionFields.map((field) => columnOf(batch, field.name));
  if (columns.length === 0) return [{ values: {} }];
  const { index, ids } = KeyIndex.build(columns, { nullSafe: columns.map(() => true), exact: true });
  const readers = index.keys.map(valueReader);
  const valuesOf = (id: number) => {
    const values = readers.map((read) => read(id));
    return formatPartitionValues(snapshot, values);
  };
  if (index.size === 1) return [{ values: valuesOf(0) }];
  const { order, starts } = groupRows(ids, index.size);
  return Array.from({ length: index.size }, (_, id) => ({
    values: valuesOf(id),
    rows: order.subarray(starts[id], starts[id + 1]),
  }));
}
