import {
  DeltaError,
  type DeltaType,
  entryType,
  type Field,
  field,
  struct,
  typesWithin,
  UnsupportedFeatureError,
  VARIANT_PARTS,
} from '@deltawright/schema';
import { fieldIdOf, type SchemaElement } from './format.ts';

/** The library's own limit, on what it is given to write. A map takes two levels. */
const MAX_LEVELS = 60;

/** The fields that a file holds: all but the void ones. Refuses the shapes that cannot be written. */
export function storedFields(fields: readonly Field[]): readonly Field[] {
  const tooDeep = fields.find((each) => levels(each.type) > MAX_LEVELS);
  if (tooDeep) {
    throw new DeltaError(
      'DELTA_LIMIT_EXCEEDED',
      `Column ${tooDeep.name} is nested over ${MAX_LEVELS} levels deep, a map counting as two. Flatten it before writing rows.`,
    );
  }
  return withoutVoidFields(fields);
}

function levels(type: DeltaType): number {
  if (type.kind === 'variant') return 1;
  if (type.kind === 'array') return 1 + levels(type.element);
  if (type.kind === 'map') return 2 + Math.max(levels(type.key), levels(type.value));
  return type.kind === 'struct' ? 1 + type.fields.reduce((most, each) => Math.max(most, levels(each.type)), 0) : 0;
}

function withoutVoidFields(fields: readonly Field[], parent?: string): readonly Field[] {
  const stored = fields
    .filter((each) => each.type.kind !== 'void')
    .map((each) => {
      const path = parent === undefined ? each.name : `${parent}.${each.name}`;
      const type = storedType(each.type, path);
      return type === each.type ? each : { ...each, type };
    });
  if (stored.length === 0) {
    throw unwritable(
      parent === undefined ? 'The table has no data column' : `The struct ${parent} has no field`,
      'but void ones',
    );
  }
  return stored.length === fields.length && stored.every((each, index) => each === fields[index]) ? fields : stored;
}

function storedType(type: DeltaType, path: string): DeltaType {
  if (type.kind === 'struct') {
    const fields = withoutVoidFields(type.fields, path);
    return fields === type.fields ? type : struct(fields);
  }
  if (type.kind !== 'array' && type.kind !== 'map') return type;
  for (const inner of typesWithin(type)) {
    if (inner.kind === 'void' || (inner.kind === 'struct' && inner.fields.length === 0)) {
      throw unwritable(`Column ${path} has void or an empty struct`, `inside its ${type.kind}`);
    }
  }
  return withOptionalKeyParts(type, false);
}

/** delta-rs cannot read a map whose key has a required field or element, so those are declared optional, as Spark does. */
function withOptionalKeyParts(type: DeltaType, inKey: boolean): DeltaType {
  switch (type.kind) {
    case 'array':
      return { ...type, element: withOptionalKeyParts(type.element, inKey), containsNull: type.containsNull || inKey };
    case 'map': {
      const key = withOptionalKeyParts(type.key, true);
      return {
        ...type,
        key,
        value: withOptionalKeyParts(type.value, inKey),
        valueContainsNull: type.valueContainsNull || inKey,
      };
    }
    case 'struct':
      return struct(
        type.fields.map((each) => ({
          ...each,
          type: withOptionalKeyParts(each.type, inKey),
          nullable: each.nullable || inKey,
        })),
      );
    default:
      return type;
  }
}

function unwritable(subject: string, detail: string): UnsupportedFeatureError {
  return new UnsupportedFeatureError(
    'void',
    `${subject} ${detail}, which Parquet cannot hold. Give it a real type before writing rows.`,
  );
}

type LeafType = Pick<SchemaElement, 'physical' | 'width' | 'annotation'>;

/** How a type without children is stored. */
export function leafType(type: DeltaType): LeafType {
  switch (type.kind) {
    case 'boolean':
      return { physical: 'BOOLEAN' };
    case 'byte':
    case 'short':
      return { physical: 'INT32', annotation: { kind: 'integer', bits: type.kind === 'byte' ? 8 : 16 } };
    case 'integer':
      return { physical: 'INT32' };
    case 'long':
      return { physical: 'INT64' };
    case 'float':
      return { physical: 'FLOAT' };
    case 'double':
      return { physical: 'DOUBLE' };
    case 'date':
      return { physical: 'INT32', annotation: { kind: 'date' } };
    case 'timestamp':
    case 'timestamp_ntz':
      return { physical: 'INT64', annotation: { kind: 'timestamp', unit: 'micros', utc: type.kind === 'timestamp' } };
    case 'decimal':
      if (type.precision <= 18) return { physical: type.precision <= 9 ? 'INT32' : 'INT64', annotation: type };
      return { physical: 'FIXED_BYTES', width: 16, annotation: type };
    case 'string':
      return { physical: 'BYTES', annotation: { kind: 'string' } };
    default:
      return { physical: 'BYTES' };
  }
}

/** The Parquet schema of stored fields, with lists and maps in the standard three levels. */
export function schemaElements(fields: readonly Field[]): SchemaElement[] {
  const schema: SchemaElement[] = [{ name: 'schema', childCount: fields.length }];
  const add = (each: Field) => {
    const { name, type, nullable } = each;
    const element = { name, repetition: nullable ? 'optional' : 'required', fieldId: fieldIdOf(each) } as const;
    if (type.kind === 'struct' || type.kind === 'variant') {
      // A variant is not annotated as one: the table's schema says so, and readers older than the annotation may fail on it.
      const { fields } = type.kind === 'struct' ? type : VARIANT_PARTS;
      schema.push({ ...element, childCount: fields.length });
      fields.forEach(add);
    } else if (type.kind === 'array') {
      schema.push({ ...element, childCount: 1, annotation: { kind: 'list' } });
      schema.push({ name: 'list', repetition: 'repeated', childCount: 1 });
      add(field('element', type.element, type.containsNull));
    } else if (type.kind === 'map') {
      schema.push({ ...element, childCount: 1, annotation: { kind: 'map' } });
      schema.push({ name: 'key_value', repetition: 'repeated', childCount: 2 });
      entryType(type).fields.forEach(add);
    } else schema.push({ ...element, ...leafType(type) });
  };
  fields.forEach(add);
  return schema;
}
