import { deserializeTCompactProtocol } from 'hyparquet/src/thrift.js';
import {
  type Annotation,
  type ChunkStatistics,
  CONVERTED,
  type ColumnChunk,
  decodeText,
  type ParsedMetadata,
  PHYSICAL_TYPES,
  REPETITIONS,
  type SchemaElement,
  TRAILER_BYTES,
  viewOf,
} from './format.ts';

type Thrift = ReturnType<typeof deserializeTCompactProtocol>;

/** The length of metadata and trailer together, from the trailer at the end of `tail`. */
export function declaredFooterLength(tail: Uint8Array): number {
  return viewOf(tail).getUint32(tail.length - TRAILER_BYTES, true) + TRAILER_BYTES;
}

/** Reads the footer that ends `tail`. The result keeps a copy of just those bytes. Throws plain errors. */
export function readMetadata(tail: Uint8Array): ParsedMetadata {
  const bytes = new Uint8Array(tail.subarray(tail.length - declaredFooterLength(tail), tail.length - TRAILER_BYTES));
  const file = deserializeTCompactProtocol({ view: viewOf(bytes), offset: 0 });
  return {
    schema: file.field_2.map(readElement),
    rowGroups: file.field_4.map((group: Thrift) => ({
      rowCount: count(group.field_3),
      chunks: group.field_1.map(readChunk),
    })),
    properties: new Map(file.field_5?.map((pair: Thrift) => [decodeText(pair.field_1), pair.field_2])),
    createdBy: file.field_6 && decodeText(file.field_6),
    typeOrdered: file.field_7?.map((order: Thrift) => order.field_1 !== undefined) ?? [],
  };
}

function count(value: unknown): number {
  const number = typeof value === 'bigint' ? Number(value) : Number.NaN;
  if (!Number.isSafeInteger(number) || number < 0) throw new RangeError('a count or an offset is out of range');
  return number;
}

function readElement(element: Thrift): SchemaElement {
  return {
    name: decodeText(element.field_4),
    repetition: REPETITIONS[element.field_3],
    childCount: element.field_5,
    physical: PHYSICAL_TYPES[element.field_1],
    width: element.field_2,
    fieldId: element.field_9,
    annotation: element.field_10 ? readLogicalType(element.field_10) : readConvertedType(element),
  };
}

function readLogicalType(type: Thrift): Annotation | undefined {
  // Enums and JSON are text too.
  if (type.field_1 || type.field_4 || type.field_12) return { kind: 'string' };
  if (type.field_2) return { kind: 'map' };
  if (type.field_3) return { kind: 'list' };
  if (type.field_5) return { kind: 'decimal', scale: type.field_5.field_1, precision: type.field_5.field_2 };
  if (type.field_6) return { kind: 'date' };
  if (type.field_8) {
    const { field_1: utc, field_2: unit } = type.field_8;
    if (unit.field_1) return { kind: 'timestamp', unit: 'millis', utc };
    if (unit.field_2) return { kind: 'timestamp', unit: 'micros', utc };
    if (unit.field_3) return { kind: 'timestamp', unit: 'nanos', utc };
  }
  if (type.field_10) {
    const { field_1: bits, field_2: signed } = type.field_10;
    return !signed ? { kind: 'unsigned' } : bits === 8 || bits === 16 ? { kind: 'integer', bits } : undefined;
  }
  if (type.field_7?.field_2.field_2) return { kind: 'other', name: 'time' };
  if (type.field_14) return { kind: 'other', name: 'uuid' };
  return { kind: type.field_11 ? 'null' : 'other' };
}

/** By ConvertedType's number. 17 and 18 say no more than the physical type. */
const CONVERTED_ANNOTATIONS: Record<number, Annotation> = {
  0: { kind: 'string' },
  1: { kind: 'map' },
  2: { kind: 'map' },
  3: { kind: 'list' },
  4: { kind: 'string' },
  6: { kind: 'date' },
  9: { kind: 'timestamp', unit: 'millis', utc: true },
  10: { kind: 'timestamp', unit: 'micros', utc: true },
  11: { kind: 'unsigned' },
  12: { kind: 'unsigned' },
  13: { kind: 'unsigned' },
  14: { kind: 'unsigned' },
  15: { kind: 'integer', bits: 8 },
  16: { kind: 'integer', bits: 16 },
  19: { kind: 'string' },
};

function readConvertedType({ field_6: type, field_7: scale = 0, field_8: precision }: Thrift): Annotation | undefined {
  if (type === undefined || type === 17 || type === 18) return undefined;
  if (type === CONVERTED.decimal) return { kind: 'decimal', scale, precision };
  return CONVERTED_ANNOTATIONS[type] ?? { kind: 'other' };
}

function readChunk({ field_1: otherFile, field_3: chunk }: Thrift): ColumnChunk {
  if (otherFile?.length > 0 || !chunk) throw new RangeError('a column is encrypted, or lies in another file');
  const data = count(chunk.field_9);
  // Some writers say "no dictionary" with an offset of 0, and some "no data pages".
  const dictionary = chunk.field_11 ? count(chunk.field_11) : data;
  const start = data === 0 ? dictionary : Math.min(dictionary, data);
  return {
    physical: PHYSICAL_TYPES[chunk.field_1],
    encodings: chunk.field_2,
    codec: chunk.field_4,
    valueCount: count(chunk.field_5),
    start,
    dataOffset: Math.max(0, data - start),
    size: count(chunk.field_7),
    uncompressedSize: count(chunk.field_6),
    statistics: chunk.field_12 && readStatistics(chunk.field_12),
  };
}

function readStatistics(stats: Thrift): ChunkStatistics {
  const nullCount = stats.field_3 >= 0n ? Number(stats.field_3) : undefined;
  return stats.field_5 || stats.field_6
    ? { nullCount, min: stats.field_6, max: stats.field_5 }
    : { nullCount, min: stats.field_2, max: stats.field_1, signedOrder: true };
}
