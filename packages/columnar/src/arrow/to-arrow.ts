import { type DeltaType, entryType, type Field, VARIANT_PARTS } from '@deltawright/schema';
import type * as Arrow from 'apache-arrow';
import { countNulls, packBits, validityFromNulls } from '../bitmap.ts';
import { type Batch, type Column, columnOf } from '../column.ts';

type ArrowLibrary = typeof Arrow;

/** The given fields of a batch as an Arrow batch that shares its buffers. Only this loads apache-arrow. */
export async function batchToArrow(batch: Batch, fields: readonly Field[]): Promise<Arrow.RecordBatch> {
  const arrow = await import('apache-arrow');
  const schema = new arrow.Schema(fields.map((each) => arrowField(arrow, each)));
  const children = schema.fields.map(({ name, type }) => arrowData(arrow, columnOf(batch, name), type));
  const data = new arrow.Data(new arrow.Struct(schema.fields), 0, batch.length, 0, undefined, children);
  return new arrow.RecordBatch(schema, data);
}

function arrowField(arrow: ArrowLibrary, { name, type, nullable }: Omit<Field, 'metadata'>): Arrow.Field {
  const metadata = new Map(type.kind === 'variant' ? [['ARROW:extension:name', 'arrow.parquet.variant']] : []);
  return new arrow.Field(name, arrowType(arrow, type), nullable, metadata);
}

function arrowType(arrow: ArrowLibrary, type: DeltaType): Arrow.DataType {
  switch (type.kind) {
    case 'void':
      return new arrow.Null();
    case 'boolean':
      return new arrow.Bool();
    case 'byte':
      return new arrow.Int8();
    case 'short':
      return new arrow.Int16();
    case 'integer':
      return new arrow.Int32();
    case 'long':
      return new arrow.Int64();
    case 'float':
      return new arrow.Float32();
    case 'double':
      return new arrow.Float64();
    case 'decimal':
      return new arrow.Decimal(type.scale, type.precision, 128);
    case 'string':
      return new arrow.Utf8();
    case 'binary':
      return new arrow.Binary();
    case 'date':
      return new arrow.DateDay();
    case 'timestamp':
      return new arrow.TimestampMicrosecond('UTC');
    case 'timestamp_ntz':
      return new arrow.TimestampMicrosecond();
    case 'array':
      return new arrow.List(arrowField(arrow, { name: 'element', type: type.element, nullable: type.containsNull }));
    case 'map':
      return new arrow.Map_(arrowField(arrow, { name: 'entries', type: entryType(type), nullable: false }));
    case 'variant':
      return arrowType(arrow, VARIANT_PARTS);
    case 'struct':
      return new arrow.Struct(type.fields.map((each) => arrowField(arrow, each)));
  }
}

function arrowData(arrow: ArrowLibrary, column: Column, type: Arrow.DataType): Arrow.Data {
  const { length, nulls } = column;
  if (column.type.kind === 'void') return new arrow.Data(type, 0, length, length);
  const nullCount = countNulls(nulls);
  const validity = nulls && nullCount > 0 ? validityFromNulls(nulls) : new Uint8Array(0);
  const make = (offsets?: Int32Array, values?: ArrayBufferView, children: readonly Column[] = []) =>
    new arrow.Data(
      type,
      0,
      length,
      nullCount,
      [offsets, values, validity],
      children.map((each, at) => arrowData(arrow, each, type.children[at].type)),
    );
  switch (column.layout) {
    case 'fixed': {
      const { values } = column;
      if (column.type.kind === 'boolean') return make(undefined, packBits(values as Uint8Array));
      if (column.type.kind !== 'decimal') return make(undefined, values);
      return make(undefined, new Uint32Array(values.buffer, values.byteOffset, values.byteLength / 4));
    }
    case 'bytes':
      return make(column.offsets, column.bytes);
    case 'list':
      return make(column.offsets, undefined, [column.items]);
    case 'struct':
      return make(undefined, undefined, column.children);
  }
}
