// Arrow's IPC stream (Message.fbs, Schema.fbs) is the library's only way in. The types declared are the plainest that
// give the right pages: text goes as binary and a map as a list of structs. The file's own footer gives their meaning.

import { type DeltaType, entryType, type Field, VARIANT_PARTS } from '@deltawright/schema';
import { Builder } from 'flatbuffers';
import { countNulls, packBits, validityFromNulls } from '../bitmap.ts';
import type { Column } from '../column.ts';
import { viewOf } from './format.ts';
import { leafType } from './stored-schema.ts';
import { inPlace } from './wasm.ts';

const METADATA_V5 = 4;
const HEADER = { schema: 1, recordBatch: 3 } as const;
const TYPE = { int: 2, float: 3, binary: 4, boolean: 6, decimal: 7, list: 12, struct: 13 } as const;
/** The library picks a decimal's physical type by its precision. These give the ones that `leafType` names. */
const DECIMAL_PRECISIONS: Record<string, number> = { INT32: 9, INT64: 18, FIXED_BYTES: 38 };
const INTEGER_BITS: Record<string, number> = { byte: 8, short: 16, integer: 32, date: 32 };
/** Buffers aligned less than a decimal would be copied once more. */
const ALIGNMENT = 16;
const PREFIX_BYTES = 8;
const NO_BYTES = new Uint8Array(0);

type Slot = Pick<Field, 'type' | 'nullable'>;

const aligned = (size: number) => Math.ceil(size / ALIGNMENT) * ALIGNMENT;

function childSlots(type: DeltaType): readonly Slot[] {
  if (type.kind === 'struct') return type.fields;
  if (type.kind === 'variant') return VARIANT_PARTS.fields;
  if (type.kind === 'array') return [{ type: type.element, nullable: type.containsNull }];
  return type.kind === 'map' ? [{ type: entryType(type), nullable: false }] : [];
}

/** One batch as a stream for the library. Fields are named by their index. */
export function ipcStream(fields: readonly Field[], columns: readonly Column[], length: number): Uint8Array {
  const body = new Body();
  fields.forEach((each, index) => {
    body.add(columns[index], each);
  });
  const headers = [schemaMessage(fields), batchMessage(body, length)];
  const size = headers.reduce((total, header) => total + PREFIX_BYTES + aligned(header.length), body.size);
  return inPlace(size + PREFIX_BYTES, (stream) => {
    const view = viewOf(stream);
    const prefix = (at: number, headerSize: number) => {
      view.setInt32(at, -1, true);
      view.setInt32(at + 4, headerSize, true);
    };
    let end = 0;
    for (const header of headers) {
      prefix(end, aligned(header.length));
      stream.set(header, end + PREFIX_BYTES);
      end += PREFIX_BYTES + aligned(header.length);
    }
    for (const [index, buffer] of body.buffers.entries()) stream.set(buffer, end + body.spans[2 * index]);
    prefix(size, 0);
  });
}

class Body {
  /** Each array's length and null count. */
  readonly nodes: number[] = [];
  /** Each buffer's offset and length. */
  readonly spans: number[] = [];
  readonly buffers: Uint8Array[] = [];
  size = 0;

  add(column: Column, { type, nullable }: Slot): void {
    // A null in a required place lies under another null, where nothing is written.
    const nullCount = nullable ? countNulls(column.nulls) : 0;
    this.nodes.push(column.length, nullCount);
    this.#addBuffer(column.nulls && nullCount > 0 ? validityFromNulls(column.nulls) : NO_BYTES);
    switch (column.layout) {
      case 'fixed':
        this.#addBuffer(type.kind === 'boolean' ? packBits(column.values as Uint8Array) : column.values);
        break;
      case 'bytes':
        this.#addBuffer(column.offsets);
        this.#addBuffer(column.bytes.subarray(0, column.offsets[column.length]));
        break;
      case 'list':
        this.#addBuffer(column.offsets);
        this.add(column.items, childSlots(type)[0]);
        break;
      case 'struct':
        childSlots(type).forEach((slot, index) => {
          this.add(column.children[index], slot);
        });
    }
  }

  #addBuffer({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    this.buffers.push(byteLength === 0 ? NO_BYTES : new Uint8Array(buffer, byteOffset, byteLength));
    this.spans.push(this.size, byteLength);
    this.size += aligned(byteLength);
  }
}

function message(builder: Builder, kind: number, header: number, bodySize: number): Uint8Array {
  builder.startObject(4);
  builder.addFieldInt64(3, BigInt(bodySize), 0n);
  builder.addFieldOffset(2, header, 0);
  builder.addFieldInt16(0, METADATA_V5, 0);
  builder.addFieldInt8(1, kind, 0);
  builder.finish(builder.endObject());
  return builder.asUint8Array();
}

function batchMessage(body: Body, length: number): Uint8Array {
  const builder = new Builder(1024);
  const pairs = (numbers: number[]) => {
    builder.startVector(16, numbers.length / 2, 8);
    for (let index = numbers.length - 1; index >= 0; index--) {
      builder.writeInt32(Math.floor(numbers[index] / 2 ** 32));
      builder.writeInt32(numbers[index] | 0);
    }
    return builder.endVector();
  };
  const nodes = pairs(body.nodes);
  const buffers = pairs(body.spans);
  builder.startObject(3);
  builder.addFieldInt64(0, BigInt(length), 0n);
  builder.addFieldOffset(1, nodes, 0);
  builder.addFieldOffset(2, buffers, 0);
  return message(builder, HEADER.recordBatch, builder.endObject(), body.size);
}

function schemaMessage(fields: readonly Field[]): Uint8Array {
  const builder = new Builder(1024);
  const vector = fieldVector(builder, fields);
  builder.startObject(2);
  builder.addFieldOffset(1, vector, 0);
  return message(builder, HEADER.schema, builder.endObject(), 0);
}

function fieldVector(builder: Builder, slots: readonly Slot[]): number {
  const fields = slots.map(({ type, nullable }, index) => {
    const children = fieldVector(builder, childSlots(type));
    const name = builder.createString(Buffer.from(String(index)));
    builder.startObject(2);
    const tag = addTypeFields(builder, type);
    const details = builder.endObject();
    builder.startObject(6);
    builder.addFieldOffset(0, name, 0);
    builder.addFieldOffset(3, details, 0);
    builder.addFieldOffset(5, children, 0);
    builder.addFieldInt8(1, Number(nullable), 0);
    builder.addFieldInt8(2, tag, 0);
    return builder.endObject();
  });
  builder.startVector(4, fields.length, 4);
  for (let index = fields.length - 1; index >= 0; index--) builder.addOffset(fields[index]);
  return builder.endVector();
}

/** Fills the open table of a type, and returns its tag in the union. */
function addTypeFields(builder: Builder, type: DeltaType): number {
  switch (type.kind) {
    case 'struct':
    case 'variant':
      return TYPE.struct;
    case 'array':
    case 'map':
      return TYPE.list;
    case 'string':
    case 'binary':
      return TYPE.binary;
    case 'boolean':
      return TYPE.boolean;
    case 'float':
    case 'double':
      builder.addFieldInt16(0, type.kind === 'float' ? 1 : 2, 0);
      return TYPE.float;
    case 'decimal':
      builder.addFieldInt32(0, DECIMAL_PRECISIONS[leafType(type).physical as string], 0);
      return TYPE.decimal;
    default:
      builder.addFieldInt32(0, INTEGER_BITS[type.kind] ?? 64, 0);
      builder.addFieldInt8(1, 1, 0);
      return TYPE.int;
  }
}
