import { type Batch, columnOf, relabelColumn } from '@deltawright/columnar';
import { physicalField, type Snapshot, type TableProperties } from '@deltawright/core';
import { type Field, field, findField, formatType } from '@deltawright/schema';
import { CHANGE_TYPE, ROW_COMMIT_VERSION, ROW_ID } from './hidden-columns.ts';

/** A column as batches name it, and as files hold it. */
export interface StoredColumn {
  readonly logical: Field;
  readonly physical: Field;
  /** Equal only where the same bytes of a file are read the same way, whatever became of the schema in between. */
  readonly cacheKey: string;
}

/** What the files of one version of a table can hold. */
export interface StoredColumns {
  readonly data: readonly StoredColumn[];
  /** Materialised row ids and commit versions, if the table names columns for them. */
  readonly tracking: readonly StoredColumn[];
  /** Absent if a real column has that name. */
  readonly changeType?: StoredColumn;
  readonly byName: ReadonlyMap<string, StoredColumn>;
}

/** A snapshot has new properties whenever its protocol or metadata is new. */
const byDefinition = new WeakMap<TableProperties, StoredColumns>();

export function storedColumns(snapshot: Snapshot): StoredColumns {
  let columns = byDefinition.get(snapshot.properties);
  if (!columns) {
    columns = describe(snapshot);
    byDefinition.set(snapshot.properties, columns);
  }
  return columns;
}

function describe(snapshot: Snapshot): StoredColumns {
  const stored = (logical: Field, physical: Field): StoredColumn => {
    const id = snapshot.mappingMode === 'id' ? physical.metadata['parquet.field.id'] : null;
    const cacheKey = JSON.stringify([physical.name, id, formatType(physical.type), formatType(logical.type)]);
    return { logical, physical, cacheKey };
  };
  const hidden = (name: string, storedName: string, kind: 'long' | 'string') =>
    stored(field(name, { kind }), field(storedName, { kind }));
  const names = snapshot.properties.rowTrackingColumns;
  const data = snapshot.dataFields.map((each) => stored(each, physicalField(snapshot, each)));
  const tracking = names
    ? [hidden(ROW_ID, names.rowId, 'long'), hidden(ROW_COMMIT_VERSION, names.rowCommitVersion, 'long')]
    : [];
  const isTaken = findField(snapshot.schema.fields, CHANGE_TYPE);
  const changeType = isTaken ? undefined : hidden(CHANGE_TYPE, CHANGE_TYPE, 'string');
  const all = [...data, ...tracking, ...(changeType ? [changeType] : [])];
  return { data, tracking, changeType, byName: new Map(all.map((each) => [each.logical.name, each])) };
}

export function isRenamed({ logical, physical }: StoredColumn): boolean {
  return logical.name !== physical.name || logical.type !== physical.type;
}

/** The batch's `from` columns under the names of `to`, at every depth. Nothing is copied. */
export function relabelBatch(batch: Batch, from: readonly string[], to: readonly Field[]): Batch {
  const columns = to.map(({ name, type }, index) => [name, relabelColumn(columnOf(batch, from[index]), type)] as const);
  return { length: batch.length, columns: new Map(columns) };
}
