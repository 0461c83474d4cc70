import { type Batch, type Column, conformColumn, OMITTED, rowsWhere, structField } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import {
  DeltaError,
  type DeltaType,
  entryType,
  type Field,
  findField,
  showValue,
  struct,
  suggestNames,
} from '@deltawright/schema';
import { invalidArgument } from './check-options.ts';

export function namesOf(fields: readonly Field[]): string[] {
  return fields.map(({ name }) => name);
}

export function columnNamed(fields: readonly Field[], name: string, option: string): Field {
  const found = findField(fields, name);
  if (found) return found;
  throw invalidArgument(`In ${option}, there is no column ${showValue(name)}. ${suggestNames(name, namesOf(fields))}`);
}

/** One or more distinct columns. */
export function columnsNamed(fields: readonly Field[], names: readonly string[], option: string): Field[] {
  if (names.length === 0) throw invalidArgument(`${option} is empty. Name at least one column.`);
  const found = names.map((name) => columnNamed(fields, name, option));
  const repeated = found.find((each, index) => found.indexOf(each) < index);
  if (repeated) throw invalidArgument(`${option} names the column ${showValue(repeated.name)} twice.`);
  return found;
}

/** The column, then each struct field, that a dotted name goes through. A column whose own name has dots wins. */
export function pathNamed(fields: readonly Field[], name: string, option: string): Field[] {
  const dot = name.indexOf('.');
  const outer = dot > 0 && !findField(fields, name) ? findField(fields, name.slice(0, dot)) : undefined;
  if (outer?.type.kind !== 'struct') return [columnNamed(fields, name, option)];
  return [outer, ...pathNamed(outer.type.fields, name.slice(dot + 1), option)];
}

/** Rows that were read under an earlier schema, as the table now takes them. Nothing is lost, or it throws. */
export function conformBatch(batch: Batch, earlier: Snapshot, snapshot: Snapshot): Batch {
  if (earlier.schema === snapshot.schema) return batch;
  const columns = new Map<string, Column>();
  for (const [name, column] of batch.columns) {
    const field = findField(snapshot.schema.fields, name);
    if (field) columns.set(field.name, conformEarlier(column, field.type, name));
    else if (!findField(earlier.schema.fields, name)) columns.set(name, column);
    else if (!column.nulls?.every(Boolean)) throw columnLeft(name);
  }
  return { length: batch.length, columns };
}

/** As `conformColumn`, for a struct that may since have lost fields. Those that hold no value are no loss. */
export function conformEarlier(column: Column, type: DeltaType, path: string): Column {
  return conformColumn(withoutLostNulls(column, type), type, path);
}

function withoutLostNulls(column: Column, type: DeltaType): Column {
  const from = column.type;
  if (from === type || from.kind !== type.kind) return column;
  if (column.layout === 'list' && (type.kind === 'array' || type.kind === 'map')) {
    // `conformColumn` goes by the type of the items, not the list's.
    return { ...column, items: withoutLostNulls(column.items, type.kind === 'array' ? type.element : entryType(type)) };
  }
  if (column.layout !== 'struct' || from.kind !== 'struct' || type.kind !== 'struct') return column;
  const kept = from.fields.flatMap((field, index) => {
    const target = findField(type.fields, field.name);
    if (target) return [{ field, child: withoutLostNulls(column.children[index], target.type) }];
    const child = structField(column, index);
    return child.length === 0 || child.nulls?.every(Boolean) ? [] : [{ field, child }];
  });
  return { ...column, type: struct(kept.map(({ field }) => field)), children: kept.map(({ child }) => child) };
}

export function columnLeft(name: string): DeltaError {
  return new DeltaError(
    'DELTA_SCHEMA_MISMATCH',
    `The column ${showValue(name)} left the table while this write ran, and its rows hold values for it. ` +
      'Nothing was committed. Write rows that fit the new schema.',
  );
}

export function omittedRows({ nulls }: Column): Uint32Array {
  return nulls ? rowsWhere(nulls.length, (row) => nulls[row] === OMITTED) : new Uint32Array(0);
}
