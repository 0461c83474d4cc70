import {
  type Batch,
  columnFromValues,
  columnOf,
  columnValues,
  readParquetFile,
  writeParquetFile,
} from '@deltawright/columnar';
import { type DeltaType, type Field, field, struct, type Value } from '@deltawright/schema';
import fc from 'fast-check';

export const of = (kind: string) => ({ kind }) as DeltaType;
export const decimal = (precision: number, scale: number): DeltaType => ({ kind: 'decimal', precision, scale });
export const arrayOf = (element: DeltaType, containsNull = true): DeltaType => ({
  kind: 'array',
  element,
  containsNull,
});
export const mapOf = (key: DeltaType, value: DeltaType, valueContainsNull = true): DeltaType => ({
  kind: 'map',
  key,
  value,
  valueContainsNull,
});
export const fieldsOf = (types: Record<string, DeltaType>) =>
  Object.entries(types).map(([name, type]) => field(name, type));
export const structOf = (types: Record<string, DeltaType>) => struct(fieldsOf(types));

export function batchOf(fields: readonly Field[], rows: Value[][]): Batch {
  const columns = fields.map(
    (each, index) =>
      [
        each.name,
        columnFromValues(
          each.type,
          rows.map((row) => row[index]),
        ),
      ] as const,
  );
  return { length: rows.length, columns: new Map(columns) };
}

export function rowsOf(fields: readonly Field[], batch: Batch): Value[][] {
  const columns = fields.map((each) => columnValues(columnOf(batch, each.name)));
  return Array.from({ length: batch.length }, (_, row) => columns.map((values) => values[row]));
}

export function write(fields: readonly Field[], ...groups: Value[][][]): Uint8Array {
  return writeParquetFile(
    fields,
    groups.map((rows) => batchOf(fields, rows)),
  );
}

export function read(bytes: Uint8Array, fields: readonly Field[]): Value[][] {
  return [...readParquetFile(bytes, 'part-0.parquet', fields)].flatMap((batch) => rowsOf(fields, batch));
}

/** The error that `action` throws. */
export function failure(action: () => unknown): any {
  try {
    action();
  } catch (error) {
    return error;
  }
  throw new Error('Nothing was thrown');
}

const leafTypes: fc.Arbitrary<DeltaType> = fc.oneof(
  {
    weight: 5,
    arbitrary: fc
      .constantFrom(
        ...'boolean byte short integer long float double string binary date timestamp timestamp_ntz'.split(' '),
      )
      .map(of),
  },
  fc
    .constantFrom(1, 2, 9, 10, 18, 19, 28, 38)
    .chain((precision) => fc.nat(precision).map((scale) => decimal(precision, scale))),
);

function types(depth: number): fc.Arbitrary<DeltaType> {
  if (depth === 0) return leafTypes;
  const inner = types(depth - 1);
  return fc.oneof(
    { weight: 3, arbitrary: leafTypes },
    fc.tuple(inner, fc.boolean()).map(([element, nullable]) => arrayOf(element, nullable)),
    fc.tuple(inner, inner, fc.boolean()).map(([key, value, nullable]) => mapOf(key, value, nullable)),
    fieldLists(inner).map(struct),
  );
}

const NAMES = ['list', 'a.b', 'Größe', 'my col'];

function fieldLists(type: fc.Arbitrary<DeltaType>): fc.Arbitrary<Field[]> {
  return fc
    .array(fc.tuple(type, fc.boolean()), { minLength: 1, maxLength: NAMES.length })
    .map((list) => list.map(([each, nullable], index) => field(NAMES[index], each, nullable)));
}

function values(type: DeltaType, nullable: boolean): fc.Arbitrary<Value> {
  return nullable ? fc.option(presentValues(type), { freq: 4 }) : presentValues(type);
}

function presentValues(type: DeltaType): fc.Arbitrary<Value> {
  switch (type.kind) {
    case 'boolean':
      return fc.boolean();
    case 'byte':
      return fc.integer({ min: -128, max: 127 });
    case 'short':
      return fc.integer({ min: -32768, max: 32767 });
    case 'integer':
    case 'date':
      return fc.integer();
    case 'float':
      return fc.oneof({ weight: 20, arbitrary: fc.float() }, fc.constantFrom(Number.NaN, 0, -0));
    case 'double':
      return fc.oneof({ weight: 20, arbitrary: fc.double() }, fc.constantFrom(Number.NaN, 0, -0));
    case 'decimal':
      return fc.bigInt(1n - 10n ** BigInt(type.precision), 10n ** BigInt(type.precision) - 1n);
    case 'string':
      return fc
        .tuple(
          fc.constantFrom('', '', 'a'.repeat(126), '\u{10ffff}'.repeat(40), 'é'.repeat(70)),
          fc.string({ unit: 'binary', maxLength: 4 }),
        )
        .map((parts) => parts.join(''));
    case 'binary':
      return fc.oneof(fc.uint8Array({ maxLength: 6 }), fc.uint8Array({ min: 126, minLength: 127, maxLength: 131 }));
    case 'array':
      return fc.array(values(type.element, type.containsNull), { maxLength: 3 });
    case 'map':
      return fc.array(fc.tuple(values(type.key, false), values(type.value, type.valueContainsNull)), { maxLength: 3 });
    case 'struct':
      return rows(type.fields);
    default:
      return fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n);
  }
}

function rows(fields: readonly Field[]): fc.Arbitrary<Value[]> {
  return fc.tuple(...fields.map((each) => values(each.type, each.nullable)));
}

/** A schema nested up to `depth`, and the rows of a few row groups. */
export function tables(depth: number) {
  return fieldLists(types(depth)).chain((fields) =>
    fc.record({
      fields: fc.constant(fields),
      groups: fc.array(fc.array(rows(fields), { maxLength: 12 }), { maxLength: 3 }),
    }),
  );
}
