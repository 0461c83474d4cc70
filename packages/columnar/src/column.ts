import type { DeltaType, Value } from '@deltawright/schema';

/** In `nulls`: the row is null. */
export const NULL = 1;
/** In `nulls`: the row is null because the caller's row left the field out, so an update keeps the old value. */
export const OMITTED = 2;

interface ColumnBase {
  readonly type: DeltaType;
  readonly length: number;
  /** One byte a row, 0 where the row has a value. Absent if no row is null. What lies under a null is arbitrary. */
  readonly nulls?: Uint8Array;
}

export type FixedValues =
  Uint8Array | Int8Array | Int16Array | Int32Array | BigInt64Array | Float32Array | Float64Array;

/** One element a row (a boolean is a byte, 0 or 1), but two for a decimal: its low 64 bits, then its high ones. */
export interface FixedColumn extends ColumnBase {
  readonly layout: 'fixed';
  readonly values: FixedValues;
}

/** Strings (UTF-8) and binaries. Row `i` is `bytes[offsets[i]..offsets[i + 1]]`, and `offsets[0]` is 0. */
export interface BytesColumn extends ColumnBase {
  readonly layout: 'bytes';
  readonly offsets: Int32Array;
  readonly bytes: Uint8Array;
}

/** Arrays, and maps as lists of key-value structs. Offsets index `items`, from 0 to its length. */
export interface ListColumn extends ColumnBase {
  readonly layout: 'list';
  readonly offsets: Int32Array;
  readonly items: Column;
}

/** Children follow the type's fields, or a variant's parts. A child's row is arbitrary where the struct's is null: use `structField`. */
export interface StructColumn extends ColumnBase {
  readonly layout: 'struct';
  readonly children: readonly Column[];
}

/**
 * Arrow's memory layout as plain data, so that it can cross to a worker, except that null flags and booleans take a
 * byte each, which keeps loops simple. Columns are immutable and may share buffers.
 */
export type Column = FixedColumn | BytesColumn | ListColumn | StructColumn;

/** Columns of one length, by their exact names in the schema. */
export interface Batch {
  readonly length: number;
  readonly columns: ReadonlyMap<string, Column>;
}

const FIXED_ARRAYS = {
  void: Uint8Array,
  boolean: Uint8Array,
  byte: Int8Array,
  short: Int16Array,
  integer: Int32Array,
  date: Int32Array,
  long: BigInt64Array,
  timestamp: BigInt64Array,
  timestamp_ntz: BigInt64Array,
  decimal: BigInt64Array,
  float: Float32Array,
  double: Float64Array,
} as const;

/** Zeroed storage for `length` rows of a fixed-width type. */
export function allocateValues(type: DeltaType, length: number): FixedValues {
  return new FIXED_ARRAYS[type.kind as keyof typeof FIXED_ARRAYS](length * elementsPerRow(type));
}

export function elementsPerRow(type: DeltaType): number {
  return type.kind === 'decimal' ? 2 : 1;
}

export function isNull(column: Column, row: number): boolean {
  return column.nulls !== undefined && column.nulls[row] !== 0;
}

export function decimalAt(values: BigInt64Array, row: number): bigint {
  const low = values[2 * row];
  const high = values[2 * row + 1];
  return high === low >> 63n ? low : (high << 64n) | BigInt.asUintN(64, low);
}

export function setDecimal(values: BigInt64Array, row: number, unscaled: bigint): void {
  values[2 * row] = unscaled;
  values[2 * row + 1] = unscaled >> 64n;
}

/** Reads single rows of a column. Loops over many rows of a simple type should read the buffers instead. */
export function valueReader(column: Column): (row: number) => Value {
  const read = presentValueReader(column);
  const { nulls } = column;
  return nulls ? (row) => (nulls[row] === 0 ? read(row) : null) : read;
}

function presentValueReader(column: Column): (row: number) => Value {
  switch (column.layout) {
    case 'fixed': {
      const { values } = column;
      if (column.type.kind === 'boolean') return (row) => values[row] !== 0;
      if (column.type.kind === 'decimal') return (row) => decimalAt(values as BigInt64Array, row);
      return (row) => values[row];
    }
    case 'bytes': {
      const { offsets, bytes } = column;
      if (column.type.kind === 'binary') return (row) => new Uint8Array(bytes.subarray(offsets[row], offsets[row + 1]));
      const text = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
      return (row) => text.toString('utf8', offsets[row], offsets[row + 1]);
    }
    case 'list': {
      const { offsets } = column;
      const readItem = valueReader(column.items);
      return (row) => {
        const items: Value[] = [];
        for (let item = offsets[row]; item < offsets[row + 1]; item++) items.push(readItem(item));
        return items;
      };
    }
    case 'struct': {
      const readers = column.children.map(valueReader);
      return (row) => readers.map((read) => read(row));
    }
  }
}

export function columnValues(column: Column): Value[] {
  const read = valueReader(column);
  const values = new Array<Value>(column.length);
  for (let row = 0; row < column.length; row++) values[row] = read(row);
  return values;
}

/** A struct's field, null also where the struct is. */
export function structField(column: StructColumn, index: number): Column {
  const child = column.children[index];
  const outer = column.nulls;
  if (!outer) return child;
  return { ...child, nulls: outer.map((flag, row) => (flag !== 0 || isNull(child, row) ? NULL : 0)) };
}

/** The batch's column of that exact name. Its absence is a bug in the caller. */
export function columnOf(batch: Batch, name: string): Column {
  const column = batch.columns.get(name);
  if (!column) throw new RangeError(`The batch has no column ${name}`);
  return column;
}

/** Every typed array that the column holds, its children's too. */
export function buffersOf(column: Column): ArrayBufferView[] {
  const nulls = column.nulls ? [column.nulls] : [];
  switch (column.layout) {
    case 'fixed':
      return [...nulls, column.values];
    case 'bytes':
      return [...nulls, column.offsets, column.bytes];
    case 'list':
      return [...nulls, column.offsets, ...buffersOf(column.items)];
    case 'struct':
      return [...nulls, ...column.children.flatMap(buffersOf)];
  }
}

export function batchByteLength(batch: Batch): number {
  let total = 0;
  for (const column of batch.columns.values()) for (const buffer of buffersOf(column)) total += buffer.byteLength;
  return total;
}
