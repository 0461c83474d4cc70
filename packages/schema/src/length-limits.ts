// Delta stores char(n) and varchar(n) as string. Spark keeps the column's type as declared, as text, in its metadata.
import {
  type DeltaType,
  type Field,
  formatType,
  type LengthLimit,
  limitOf,
  quoteName,
  type StructType,
  struct,
  typesWithin,
} from './types.ts';

const DECLARED_TYPE = '__CHAR_VARCHAR_TYPE_STRING';
const SPARK_NAMES: Partial<Record<DeltaType['kind'], string>> = {
  byte: 'tinyint',
  short: 'smallint',
  integer: 'int',
  long: 'bigint',
};

/** A string with a limit. It occurs only in the types that `declaredType` returns and `withDeclaredType` takes. */
export function limitedString(limit: LengthLimit): DeltaType {
  return { kind: 'string', limit } as DeltaType;
}

export function containsLimit(type: DeltaType): boolean {
  return [...typesWithin(type)].some(limitOf);
}

/** The field's type with the limits that its metadata, or that of a field inside it, declares. */
export function declaredType({ type, metadata }: Field): DeltaType {
  return withLimits(type, outlineIn(metadata));
}

/** The field with that type, as a schema stores it: plain strings, and the limits in its metadata. */
export function withDeclaredType(field: Field, declared: DeltaType): Field {
  const { [DECLARED_TYPE]: _, ...metadata } = field.metadata;
  const limits = containsLimit(declared) && { [DECLARED_TYPE]: sparkText(declared) };
  return { ...field, type: withoutLimits(declared), metadata: { ...metadata, ...limits } };
}

/** Edits a schema with its limits in its types, so that they follow fields that are added, renamed or dropped. */
export function editDeclared(schema: StructType, edit: (declared: StructType) => StructType): StructType {
  const stored = new Map(schema.fields.map((each) => [{ ...each, type: declaredType(each) }, each]));
  const { fields } = edit(struct([...stored.keys()]));
  return struct(fields.map((each) => stored.get(each) ?? withDeclaredType(each, each.type)));
}

/** A type's text, read only as far as its limits need. */
interface Outline {
  name?: string;
  limit?: LengthLimit;
  readonly parts: Outline[];
}

const PIECE = /(?:`((?:[^`]|``)*)`|([^:<>,`]*))\s*:|(char|varchar)\s*\(\s*(\d+)\s*\)|\([^()]*\)|[^<>,(]+|./giy;

function outlineIn(metadata: Field['metadata']): Outline | undefined {
  const text = metadata[DECLARED_TYPE];
  if (typeof text !== 'string') return undefined;
  const open: Outline[] = [{ parts: [] }];
  for (const [piece, quoted, bare, kind, length] of text.replace(/(?<=[<,:])\s+/g, '').matchAll(PIECE)) {
    if ((piece === ',' || piece === '>') && open.length > 1) open.pop();
    const current = open[open.length - 1];
    if (piece === ',' || piece === '<') open.push(current.parts[current.parts.push({ parts: [] }) - 1]);
    else if (kind) current.limit = { kind: kind.toLowerCase() as LengthLimit['kind'], length: Number(length) };
    else current.name ??= quoted?.replaceAll('``', '`') ?? bare?.trim();
  }
  return open[0];
}

function withLimits(type: DeltaType, outline: Outline | undefined): DeltaType {
  const parts = outline?.parts ?? [];
  switch (type.kind) {
    case 'string':
      return outline?.limit ? limitedString(outline.limit) : type;
    case 'array':
      return { ...type, element: withLimits(type.element, parts[0]) };
    case 'map':
      return { ...type, key: withLimits(type.key, parts[0]), value: withLimits(type.value, parts[1]) };
    case 'struct': {
      // Spark does not quote names, so one that holds punctuation is found by its place.
      const partOf = ({ name }: Field, index: number) =>
        parts.find((part) => part.name === name) ?? (parts.length === type.fields.length ? parts[index] : undefined);
      const fields = type.fields.map((each, index) => ({
        ...each,
        type: withLimits(each.type, outlineIn(each.metadata) ?? partOf(each, index)),
      }));
      return { ...type, fields };
    }
    default:
      return type;
  }
}

function withoutLimits(type: DeltaType): DeltaType {
  switch (type.kind) {
    case 'string':
      return { kind: 'string' };
    case 'array':
      return { ...type, element: withoutLimits(type.element) };
    case 'map':
      return { ...type, key: withoutLimits(type.key), value: withoutLimits(type.value) };
    case 'struct': {
      const fields = type.fields.map(({ metadata: { [DECLARED_TYPE]: _, ...metadata }, ...each }) => ({
        ...each,
        type: withoutLimits(each.type),
        metadata,
      }));
      return { ...type, fields };
    }
    default:
      return type;
  }
}

function sparkText(type: DeltaType): string {
  switch (type.kind) {
    case 'array':
      return `array<${sparkText(type.element)}>`;
    case 'map':
      return `map<${sparkText(type.key)},${sparkText(type.value)}>`;
    case 'struct':
      return `struct<${type.fields.map((each) => `${quoteName(each.name)}:${sparkText(each.type)}`).join(',')}>`;
    default:
      return SPARK_NAMES[type.kind] ?? formatType(type);
  }
}
