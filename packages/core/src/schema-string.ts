import {
  DeltaError,
  type DeltaType,
  type Field,
  formatType,
  MAX_DECIMAL_PRECISION,
  MAX_TYPE_DEPTH,
  PRIMITIVE_KINDS,
  quoteName,
  type StructType,
  showValue,
  UnsupportedFeatureError,
} from '@deltawright/schema';
import { stringify } from 'lossless-json';
import { isJsonObject, parseExactJson } from './json.ts';

/** Reads a `schemaString`. Field metadata is kept exactly, 64-bit numbers included. */
export function parseSchemaString(text: string): StructType {
  let json: unknown;
  try {
    json = parseExactJson(text);
  } catch (cause) {
    throw corrupt('is not JSON', cause);
  }
  const type = readType(json, [], 0);
  if (type.kind !== 'struct') throw corrupt('is not a struct');
  return type;
}

export function formatSchemaString(schema: StructType): string {
  return stringify(typeToJson(schema)) as string;
}

/** Every field at any depth, inside arrays and maps too, with its dotted name. */
export function* fieldsWithin(type: DeltaType, prefix = ''): Generator<{ field: Field; name: string }> {
  if (type.kind === 'array') yield* fieldsWithin(type.element, prefix);
  if (type.kind === 'map') for (const part of [type.key, type.value]) yield* fieldsWithin(part, prefix);
  if (type.kind !== 'struct') return;
  for (const field of type.fields) {
    const name = prefix + quoteName(field.name);
    yield { field, name };
    yield* fieldsWithin(field.type, `${name}.`);
  }
}

function readType(json: unknown, path: readonly string[], depth: number): DeltaType {
  if (typeof json === 'string') return readNamedType(json, path);
  if (!isJsonObject(json) || typeof json.type !== 'string') throw corrupt(`has ${showValue(json)} for a type`);
  if (depth > MAX_TYPE_DEPTH) {
    throw new DeltaError('DELTA_LIMIT_EXCEEDED', `The table's schema nests more than ${MAX_TYPE_DEPTH} levels deep.`);
  }
  const inner = (part: unknown) => readType(part, path, depth + 1);
  switch (json.type) {
    case 'array':
      return { kind: 'array', element: inner(json.elementType), containsNull: json.containsNull !== false };
    case 'map': {
      const valueContainsNull = json.valueContainsNull !== false;
      return { kind: 'map', key: inner(json.keyType), value: inner(json.valueType), valueContainsNull };
    }
    case 'struct':
      if (!Array.isArray(json.fields)) throw corrupt('has a struct without fields');
      return { kind: 'struct', fields: json.fields.map((each) => readField(each, path, depth + 1)) };
    default:
      throw unsupportedType(json.type, path);
  }
}

function readField(json: unknown, parent: readonly string[], depth: number): Field {
  if (!isJsonObject(json) || typeof json.name !== 'string') throw corrupt('has a field without a name');
  return {
    name: json.name,
    type: readType(json.type, [...parent, json.name], depth),
    nullable: json.nullable !== false,
    metadata: isJsonObject(json.metadata) ? json.metadata : {},
  };
}

function readNamedType(name: string, path: readonly string[]): DeltaType {
  const kind = PRIMITIVE_KINDS.find((each) => each === name);
  if (kind) return { kind };
  const decimal = /^decimal(?:\(\s*(\d+)\s*,\s*(\d+)\s*\))?$/.exec(name);
  if (!decimal) throw unsupportedType(name, path);
  const precision = Number(decimal[1] ?? 10);
  const scale = Number(decimal[2] ?? 0);
  if (precision < 1 || precision > MAX_DECIMAL_PRECISION || scale > precision) throw corrupt(`has the type ${name}`);
  return { kind: 'decimal', precision, scale };
}

function typeToJson(type: DeltaType): unknown {
  switch (type.kind) {
    case 'array':
      return { type: 'array', elementType: typeToJson(type.element), containsNull: type.containsNull };
    case 'map':
      return {
        type: 'map',
        keyType: typeToJson(type.key),
        valueType: typeToJson(type.value),
        valueContainsNull: type.valueContainsNull,
      };
    case 'struct':
      return {
        type: 'struct',
        fields: type.fields.map(({ name, type: inner, nullable, metadata }) => ({
          name,
          type: typeToJson(inner),
          nullable,
          metadata,
        })),
      };
    default:
      return formatType(type);
  }
}

function unsupportedType(name: string, path: readonly string[]): UnsupportedFeatureError {
  return new UnsupportedFeatureError(
    name,
    `Column ${path.map(quoteName).join('.')} has the type ${showValue(name)}, which deltawright does not support. ` +
      'Use another engine for this table.',
  );
}

function corrupt(problem: string, cause?: unknown): DeltaError {
  const message = `The table's schema ${problem}. Restore its _delta_log from a backup.`;
  return new DeltaError('DELTA_CORRUPT_TABLE', message, { cause });
}
