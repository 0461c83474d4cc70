// apache-arrow's objects by their shape, so that any copy or version of it will do, and none is loaded to read them.
import { checkColumnSize } from '../build.ts';

/** An apache-arrow `Table` or `RecordBatch`. */
export interface ArrowRows {
  readonly schema: { readonly fields: readonly unknown[] };
  readonly numRows: number;
  readonly numCols: number;
}

export interface ArrowRecordBatch extends ArrowRows {
  readonly schema: { readonly fields: readonly ArrowField[] };
  readonly data: ArrowData;
  get(row: number): unknown;
}

export interface ArrowField {
  readonly name: string;
}

/** Each parameter is present on the types that have it. */
export interface ArrowType {
  readonly typeId: number;
  readonly children: readonly ArrowField[];
  readonly bitWidth: number;
  readonly isSigned: boolean;
  readonly precision: number;
  readonly scale: number;
  readonly unit: number;
  readonly byteWidth: number;
  readonly listSize: number;
  readonly indices: ArrowType;
}

/** `offset` applies to bitmaps alone: slicing has already cut the other buffers, and the children of a struct. */
export interface ArrowData {
  readonly type: ArrowType;
  readonly length: number;
  readonly offset: number;
  readonly nullCount: number;
  readonly nullBitmap?: Uint8Array;
  readonly values: ArrayBufferView;
  readonly valueOffsets: Int32Array | BigInt64Array;
  readonly children: readonly ArrowData[];
  readonly dictionary?: { readonly data: readonly ArrowData[] };
  readonly variadicBuffers: readonly Uint8Array[];
}

/** The ids of Arrow's format, and apache-arrow's own for dictionaries. */
export const TypeId = {
  dictionary: -1,
  null: 1,
  int: 2,
  float: 3,
  binary: 4,
  utf8: 5,
  bool: 6,
  decimal: 7,
  date: 8,
  timestamp: 10,
  list: 12,
  struct: 13,
  fixedSizeBinary: 15,
  fixedSizeList: 16,
  map: 17,
  largeBinary: 19,
  largeUtf8: 20,
  largeList: 21,
  binaryView: 23,
  utf8View: 24,
} as const;

export function isArrow(item: unknown): item is ArrowRows {
  const rows = item as (ArrowRecordBatch & { getChildAt: unknown }) | undefined;
  return (
    typeof rows?.getChildAt === 'function' && typeof rows.numRows === 'number' && Array.isArray(rows.schema?.fields)
  );
}

export function recordBatchesOf(rows: ArrowRows): readonly ArrowRecordBatch[] {
  return (rows as { batches?: ArrowRecordBatch[] }).batches ?? [rows as ArrowRecordBatch];
}

interface TypedArrayClass<Values> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBufferLike, byteOffset: number, length: number): Values;
}

/** Elements of a buffer, whichever array it came in: older releases keep 64-bit values in an Int32Array. */
export function elementsOf<Values>(
  { buffer, byteOffset }: ArrayBufferView,
  As: TypedArrayClass<Values>,
  start: number,
  length: number,
): Values {
  const first = byteOffset + start * As.BYTES_PER_ELEMENT;
  if (first % As.BYTES_PER_ELEMENT === 0) return new As(buffer, first, length);
  return new As(buffer.slice(first, first + length * As.BYTES_PER_ELEMENT), 0, length);
}

/** Offsets of `length` rows as a column has them, from 0, and where the first row begins. */
export function offsetsOf(data: ArrowData, start: number, length: number): { first: number; offsets: Int32Array } {
  const { type, valueOffsets } = data;
  const size = type.typeId === TypeId.fixedSizeList ? type.listSize : type.byteWidth;
  const first = size === undefined ? Number(valueOffsets[start]) : start * size;
  if (size === undefined && first === 0 && valueOffsets.BYTES_PER_ELEMENT === 4) {
    return { first, offsets: elementsOf(valueOffsets, Int32Array, start, length + 1) };
  }
  const offsets = new Int32Array(length + 1);
  let end = 0;
  for (let row = 1; row <= length; row++) {
    end = size === undefined ? Number(valueOffsets[start + row]) - first : row * size;
    offsets[row] = end;
  }
  checkColumnSize(end);
  return { first, offsets };
}
