// Parquet's footer (parquet.thrift) under readable names. hyparquet does the Thrift encoding; its own view of a footer
// is of no use here, as it turns bounds into floats, Dates and lossy strings.

import type { Field } from '@deltawright/schema';

export const MAGIC = Uint8Array.of(0x50, 0x41, 0x52, 0x31);
/** A file ends with its metadata's length and the magic. */
export const TRAILER_BYTES = 8;

/** In the form that parquet-java must be able to parse before it trusts a string's bounds. */
export const CREATED_BY = 'deltawright version 1';

export const PHYSICAL_TYPES = [
  'BOOLEAN',
  'INT32',
  'INT64',
  'INT96',
  'FLOAT',
  'DOUBLE',
  'BYTES',
  'FIXED_BYTES',
] as const;
export type PhysicalType = (typeof PHYSICAL_TYPES)[number];

/** The key of a field's metadata that holds its Parquet field id. */
const FIELD_ID = 'parquet.field.id';

export function fieldIdOf({ metadata }: Partial<Field>): number | undefined {
  const id = metadata?.[FIELD_ID];
  return typeof id === 'number' ? id : undefined;
}

export const REPETITIONS = ['required', 'optional', 'repeated'] as const;

/** What a logical type or, failing that, a converted type says of a column or group. */
export type Annotation =
  | { readonly kind: 'string' | 'map' | 'list' | 'date' | 'null' | 'unsigned' }
  /** A type that Delta lacks. It is named if a variant can hold it. */
  | { readonly kind: 'other'; readonly name?: 'uuid' | 'time' }
  | { readonly kind: 'integer'; readonly bits: 8 | 16 }
  | { readonly kind: 'decimal'; readonly precision: number; readonly scale: number }
  | { readonly kind: 'timestamp'; readonly unit: 'millis' | 'micros' | 'nanos'; readonly utc: boolean };

/** A schema is these in depth-first order, the root first. */
export interface SchemaElement {
  readonly name: string;
  readonly repetition?: (typeof REPETITIONS)[number];
  readonly childCount?: number;
  readonly physical?: PhysicalType;
  /** Of FIXED_BYTES. */
  readonly width?: number;
  readonly annotation?: Annotation;
  readonly fieldId?: number;
}

export interface ChunkStatistics {
  readonly nullCount?: number;
  readonly min?: Uint8Array;
  readonly max?: Uint8Array;
  /** The bounds come from the deprecated fields, which compare every type, bytes too, as signed. */
  readonly signedOrder?: boolean;
}

export interface ColumnChunk {
  readonly physical: PhysicalType;
  readonly encodings: readonly number[];
  readonly codec: number;
  readonly valueCount: number;
  readonly start: number;
  /** Where the data pages begin, from `start`. A dictionary page lies before them. */
  readonly dataOffset: number;
  readonly size: number;
  readonly uncompressedSize: number;
  readonly statistics?: ChunkStatistics;
}

export interface RowGroupMetadata {
  readonly rowCount: number;
  /** One for each leaf of the schema. */
  readonly chunks: readonly ColumnChunk[];
}

export interface FileMetadata {
  readonly schema: readonly SchemaElement[];
  readonly rowGroups: readonly RowGroupMetadata[];
}

export interface ParsedMetadata extends FileMetadata {
  readonly createdBy?: string;
  /** Values are left as bytes: Spark's and Arrow's copies of the schema are long, and never needed. */
  readonly properties: ReadonlyMap<string, Uint8Array | undefined>;
  /** For each leaf, whether its bounds are in its type's own order. */
  readonly typeOrdered: readonly boolean[];
}

/** The numbers of the converted types that are written. */
export const CONVERTED = { string: 0, map: 1, list: 3, decimal: 5, date: 6, micros: 10, int8: 15, int16: 16 } as const;

const textDecoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function decodeText(bytes: Uint8Array): string {
  return textDecoder.decode(bytes);
}

export function viewOf(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}
