export const PRIMITIVE_KINDS = [
  'boolean',
  'byte',
  'short',
  'integer',
  'long',
  'float',
  'double',
  'string',
  'binary',
  'date',
  'timestamp',
  'timestamp_ntz',
  'variant',
  'void',
] as const;

export type PrimitiveKind = (typeof PRIMITIVE_KINDS)[number];

export type PrimitiveType = { [Kind in PrimitiveKind]: { readonly kind: Kind } }[PrimitiveKind];

export interface DecimalType {
  readonly kind: 'decimal';
  readonly precision: number;
  readonly scale: number;
}

export interface ArrayType {
  readonly kind: 'array';
  readonly element: DeltaType;
  readonly containsNull: boolean;
}

export interface MapType {
  readonly kind: 'map';
  readonly key: DeltaType;
  readonly value: DeltaType;
  readonly valueContainsNull: boolean;
}

export interface StructType {
  readonly kind: 'struct';
  readonly fields: readonly Field[];
}

export interface Field {
  readonly name: string;
  readonly type: DeltaType;
  readonly nullable: boolean;
  readonly metadata: Readonly<Record<string, unknown>>;
}

/** A Delta type as plain data. `void` is the type of an untyped NULL. */
export type DeltaType = PrimitiveType | DecimalType | ArrayType | MapType | StructType;

export interface LengthLimit {
  readonly kind: 'char' | 'varchar';
  /** In code points. */
  readonly length: number;
}

export const MAX_DECIMAL_PRECISION = 38;
/** The Parquet writer takes 60 levels. A map counts as two of them, and a variant at the bottom as one. */
export const MAX_TYPE_DEPTH = 29;

export function field(name: string, type: DeltaType, nullable = true): Field {
  return { name, type, nullable, metadata: {} };
}

export function struct(fields: readonly Field[]): StructType {
  return { kind: 'struct', fields };
}

/** A variant is laid out as one of these: the two binaries of Parquet's variant encoding. */
export const VARIANT_PARTS: StructType = struct([
  field('value', { kind: 'binary' }, false),
  field('metadata', { kind: 'binary' }, false),
]);

/** A map is laid out as a list of these. */
export function entryType(map: MapType): StructType {
  return struct([field('key', map.key, false), field('value', map.value, map.valueContainsNull)]);
}

/** Column names are unique, and looked up, without regard to case. */
export function findField(fields: readonly Field[], name: string): Field | undefined {
  const folded = name.toLowerCase();
  return fields.find((each) => each.name === name) ?? fields.find((each) => each.name.toLowerCase() === folded);
}

export function isNested(type: DeltaType): type is ArrayType | MapType | StructType {
  return type.kind === 'array' || type.kind === 'map' || type.kind === 'struct';
}

/** Only the strings in a type from `declaredType` have one. */
export function limitOf(type: DeltaType): LengthLimit | undefined {
  return (type as { limit?: LengthLimit }).limit;
}

/** The type and every type inside it. */
export function* typesWithin(type: DeltaType): Generator<DeltaType> {
  yield type;
  if (type.kind === 'array') yield* typesWithin(type.element);
  if (type.kind === 'map') for (const part of [type.key, type.value]) yield* typesWithin(part);
  if (type.kind === 'struct') for (const each of type.fields) yield* typesWithin(each.type);
}

/** Whether two types hold the same values in the same layout. Nullability and metadata do not count. */
export function sameType(left: DeltaType, right: DeltaType): boolean {
  return left === right || formatType(left) === formatType(right);
}

/** The type as a schema spells it, without nullability: `array<decimal(12,2)>`. */
export function formatType(type: DeltaType): string {
  switch (type.kind) {
    case 'decimal':
      return `decimal(${type.precision},${type.scale})`;
    case 'array':
      return `array<${formatType(type.element)}>`;
    case 'map':
      return `map<${formatType(type.key)}, ${formatType(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((each) => `${quoteName(each.name)}: ${formatType(each.type)}`).join(', ')}>`;
    default: {
      const limit = limitOf(type);
      return limit ? `${limit.kind}(${limit.length})` : type.kind;
    }
  }
}

/** The name as SQL spells it, in backticks where it needs them. */
export function quoteName(name: string): string {
  return /^[A-Za-z_]\w*$/.test(name) ? name : `\`${name.replaceAll('`', '``')}\``;
}
