// Parquet's VariantEncoding.md. hyparquet's variant code is of no use here, as it is not exact: it reads decimals as
// floats, and dates and all four kinds of timestamp as Dates of whole milliseconds.

/** The low two bits of a value's first byte. */
export const BASIC = { primitive: 0, shortString: 1, object: 2, array: 3 } as const;

/** By type id, each with its size in bytes. Binary and string give their own size, in these four bytes. */
export const PRIMITIVES = [
  ['null', 0],
  ['true', 0],
  ['false', 0],
  ['int8', 1],
  ['int16', 2],
  ['int32', 4],
  ['int64', 8],
  ['double', 8],
  ['decimal4', 5],
  ['decimal8', 9],
  ['decimal16', 17],
  ['date', 4],
  ['timestamp', 8],
  ['timestamp_ntz', 8],
  ['float', 4],
  ['binary', 4],
  ['string', 4],
  ['time', 8],
  ['timestamp_nanos', 8],
  ['timestamp_ntz_nanos', 8],
  ['uuid', 16],
] as const;

export type PrimitiveName = (typeof PRIMITIVES)[number][0];

/** The primitives that are a count of micro- or nanoseconds in 64 bits. */
export type TimeName = 'timestamp' | 'timestamp_ntz' | 'time' | 'timestamp_nanos' | 'timestamp_ntz_nanos';

/** A value that holds no other. */
export type VariantPrimitive =
  | { readonly type: 'null'; readonly value?: undefined }
  | { readonly type: 'boolean'; readonly value: boolean }
  | { readonly type: 'integer'; readonly value: number | bigint }
  | { readonly type: 'float' | 'double' | 'date'; readonly value: number }
  | { readonly type: 'decimal'; readonly value: bigint; readonly scale: number }
  | { readonly type: TimeName; readonly value: bigint }
  | { readonly type: 'string'; readonly value: string }
  | { readonly type: 'binary' | 'uuid'; readonly value: Uint8Array };

export const METADATA_VERSION = 1;

/** As deep as Spark parses JSON. */
export const MAX_VARIANT_DEPTH = 1000;
/** The most that Spark 4.0 reads. */
export const MAX_VARIANT_BYTES = 16 * 2 ** 20;

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
}
