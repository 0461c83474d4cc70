import {
  type Batch,
  type Column,
  checkNotNull,
  conformColumn,
  type EncodeOptions,
  nullColumn,
} from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { DeltaError, type Field } from '@deltawright/schema';
import { CHANGE_TYPE } from '../hidden-columns.ts';
import { type StoredColumn, storedColumns } from '../stored-columns.ts';

/** Which columns one writer's files hold. */
export class FileLayout {
  /** Replaced, never changed, when rows first bring ids: files of only new rows have no columns for them. */
  columns: readonly StoredColumn[];
  readonly options: EncodeOptions;
  readonly #fields: Field[];
  #unusedTracking: readonly StoredColumn[] = [];

  constructor(snapshot: Snapshot, changeData: boolean) {
    const { data, tracking, changeType } = storedColumns(snapshot);
    this.columns = data;
    // Engines learned the newer Parquet encodings before they learned deletion vectors.
    const isFirstFormat = snapshot.metadata.configuration['delta.parquet.format.version'] === '1.0.0';
    this.options = {
      packsIntegers: snapshot.properties.deletionVectors && !isFirstFormat,
      codec: snapshot.properties.codec,
    };
    this.#fields = [...snapshot.schema.fields];
    if (changeData) {
      if (!changeType) {
        throw new DeltaError(
          'DELTA_INVALID_SCHEMA',
          `The change data feed needs the column name ${CHANGE_TYPE}. Rename the table's column, or turn the feed off.`,
        );
      }
      this.columns = [...data, changeType];
      this.#fields.push({ ...changeType.logical, nullable: false });
    } else if (snapshot.properties.rowTracking) this.#unusedTracking = tracking;
  }

  /** The rows with the partition columns and `columns`, of their types, and no others. */
  conform({ length, columns }: Batch): Batch {
    if (this.#unusedTracking.some(({ logical }) => columns.has(logical.name))) {
      this.columns = [...this.columns, ...this.#unusedTracking];
      this.#fields.push(...this.#unusedTracking.map(({ logical }) => logical));
      this.#unusedTracking = [];
    }
    const conformed = this.#fields.map((field) => {
      const given = columns.get(field.name);
      const column = given ? conformColumn(given, field.type, field.name) : nullColumn(field.type, length);
      checkNotNull(column, field);
      return [field.name, column] as const;
    });
    return { length, columns: new Map(conformed) };
  }
}

/** Rows that were conformed before the layout grew lack its last columns. */
export function columnOrNulls(batch: Batch, { logical }: StoredColumn): Column {
  return batch.columns.get(logical.name) ?? nullColumn(logical.type, batch.length);
}

export function withColumns(batch: Batch, columns: readonly StoredColumn[]): Batch {
  return {
    length: batch.length,
    columns: new Map(columns.map((each) => [each.logical.name, columnOrNulls(batch, each)])),
  };
}
