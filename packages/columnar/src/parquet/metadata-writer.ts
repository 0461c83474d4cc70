import { ByteWriter } from 'hyparquet-writer/src/bytewriter.js';
import { serializeTCompactProtocol, ThriftStruct } from 'hyparquet-writer/src/thrift.js';
import {
  type Annotation,
  CONVERTED,
  type ColumnChunk,
  CREATED_BY,
  type FileMetadata,
  MAGIC,
  PHYSICAL_TYPES,
  REPETITIONS,
  type RowGroupMetadata,
  type SchemaElement,
} from './format.ts';

// Thrift's compact types.
const TRUE = 1;
const FALSE = 2;
const BYTE = 3;
const I32 = 5;
const I64 = 6;
const BINARY = 8;
const LIST = 9;
const STRUCT = 12;

type ThriftFields = ConstructorParameters<typeof ThriftStruct>[0];

const thrift = (...fields: ThriftFields) => new ThriftStruct(fields);
const EMPTY = thrift();
const TYPE_ORDER = thrift([1, STRUCT, EMPTY]);

/** A whole footer: metadata and trailer. */
export function writeFooter({ schema, rowGroups }: FileMetadata): Uint8Array {
  const names = schema.map((element) => Buffer.from(element.name));
  const paths = leafPaths(schema, names);
  const file = thrift(
    [1, I32, 1],
    [2, LIST, schema.map((element, index) => writeElement(element, names[index]))],
    [3, I64, BigInt(rowGroups.reduce((total, group) => total + group.rowCount, 0))],
    [4, LIST, rowGroups.map((group) => writeRowGroup(group, paths))],
    [6, BINARY, Buffer.from(CREATED_BY)],
    [7, LIST, paths.map(() => TYPE_ORDER)],
  );
  const writer = new ByteWriter();
  serializeTCompactProtocol(writer, file as unknown as Parameters<typeof serializeTCompactProtocol>[1]);
  writer.appendUint32(writer.offset);
  writer.appendBytes(MAGIC);
  return writer.getBytes();
}

function leafPaths(schema: readonly SchemaElement[], names: Uint8Array[]): Uint8Array[][] {
  const paths: Uint8Array[][] = [];
  let next = 1;
  const visit = (parent: SchemaElement, path: Uint8Array[]) => {
    if (parent.physical) paths.push(path);
    for (let child = 0; child < (parent.childCount ?? 0); child++) visit(schema[next], [...path, names[next++]]);
  };
  visit(schema[0], []);
  return paths;
}

function writeElement(element: SchemaElement, name: Uint8Array): ThriftStruct {
  const { physical, repetition, annotation } = element;
  const decimal = annotation?.kind === 'decimal' ? annotation : undefined;
  const [converted, logical] = annotation ? writeAnnotation(annotation) : [];
  return thrift(
    [1, I32, physical && PHYSICAL_TYPES.indexOf(physical)],
    [2, I32, element.width],
    [3, I32, repetition && REPETITIONS.indexOf(repetition)],
    [4, BINARY, name],
    [5, I32, element.childCount],
    [6, I32, converted],
    [7, I32, decimal?.scale],
    [8, I32, decimal?.precision],
    [9, I32, element.fieldId],
    [10, STRUCT, logical],
  );
}

function writeAnnotation(annotation: Annotation): [converted: number | undefined, logical: ThriftStruct] {
  const union = (id: number, ...fields: ThriftFields) => thrift([id, STRUCT, thrift(...fields)]);
  switch (annotation.kind) {
    case 'string':
      return [CONVERTED.string, union(1)];
    case 'map':
      return [CONVERTED.map, union(2)];
    case 'list':
      return [CONVERTED.list, union(3)];
    case 'decimal':
      return [CONVERTED.decimal, union(5, [1, I32, annotation.scale], [2, I32, annotation.precision])];
    case 'date':
      return [CONVERTED.date, union(6)];
    case 'timestamp': {
      const { utc } = annotation;
      return [utc ? CONVERTED.micros : undefined, union(8, [1, utc ? TRUE : FALSE, utc], [2, STRUCT, union(2)])];
    }
    case 'integer': {
      const converted = annotation.bits === 8 ? CONVERTED.int8 : CONVERTED.int16;
      return [converted, union(10, [1, BYTE, annotation.bits], [2, TRUE, true])];
    }
    default:
      throw new RangeError(`No column is written as ${annotation.kind}`);
  }
}

function writeRowGroup({ rowCount, chunks }: RowGroupMetadata, paths: Uint8Array[][]): ThriftStruct {
  return thrift(
    [1, LIST, chunks.map((chunk, leaf) => writeChunk(chunk, paths[leaf]))],
    [2, I64, BigInt(chunks.reduce((total, chunk) => total + chunk.uncompressedSize, 0))],
    [3, I64, BigInt(rowCount)],
    [5, I64, BigInt(chunks[0].start)],
    [6, I64, BigInt(chunks.reduce((total, chunk) => total + chunk.size, 0))],
  );
}

function writeChunk(chunk: ColumnChunk, path: Uint8Array[]): ThriftStruct {
  const { statistics: stats } = chunk;
  const nullCount = stats?.nullCount === undefined ? undefined : BigInt(stats.nullCount);
  const metadata = thrift(
    [1, I32, PHYSICAL_TYPES.indexOf(chunk.physical)],
    [2, LIST, chunk.encodings as number[]],
    [3, LIST, path],
    [4, I32, chunk.codec],
    [5, I64, BigInt(chunk.valueCount)],
    [6, I64, BigInt(chunk.uncompressedSize)],
    [7, I64, BigInt(chunk.size)],
    [9, I64, BigInt(chunk.start + chunk.dataOffset)],
    [11, I64, chunk.dataOffset > 0 ? BigInt(chunk.start) : undefined],
    [12, STRUCT, stats && thrift([3, I64, nullCount], [5, BINARY, stats.max], [6, BINARY, stats.min])],
  );
  return thrift([2, I64, 0n], [3, STRUCT, metadata]);
}
