import type { ParquetFooter } from '@deltawright/columnar';
import { DeltaError, type DeltaType, type Field, field, findField, struct } from '@deltawright/schema';

type FileNode = ParquetFooter['layout']['root']['children'][number];
type Leaf = Extract<FileNode, { shape: 'leaf' }>;

/** A column as the file holds it. Where the file leaves the type open, `wanted` decides. */
export function storedField(node: FileNode, fileName: string, wanted?: DeltaType): Field {
  const typeOf = (part: FileNode, hint?: DeltaType): DeltaType => {
    if (part.shape === 'leaf') {
      const type = leafType(part, hint);
      if (type) return type;
      throw new DeltaError(
        'DELTA_SCHEMA_MISMATCH',
        `${fileName}: column ${node.name} has a Parquet type that Delta lacks. Convert it first, or create the table without it and pass --ignore-extra-columns.`,
      );
    }
    if (part.shape === 'struct') {
      if (hint?.kind === 'variant' || (!hint && isVariant(part.children))) return { kind: 'variant' };
      const hints = hint?.kind === 'struct' ? hint.fields : [];
      return struct(part.children.map((child) => field(child.name, typeOf(child, findField(hints, child.name)?.type))));
    }
    const { item } = part;
    if (item.shape === 'struct' && item.children.length === 2 && (hint ? hint.kind === 'map' : isMapEntry(item))) {
      const hints = hint?.kind === 'map' ? [hint.key, hint.value] : [];
      const [key, value] = item.children.map((child, at) => typeOf(child, hints[at]));
      return { kind: 'map', key, value, valueContainsNull: true };
    }
    return {
      kind: 'array',
      element: typeOf(item, hint?.kind === 'array' ? hint.element : undefined),
      containsNull: true,
    };
  };
  return field(node.name, typeOf(node, wanted));
}

function isMapEntry({ name, optional }: FileNode): boolean {
  return !optional && ['key_value', 'map', 'entries'].includes(name);
}

function isVariant(parts: readonly FileNode[]): boolean {
  const isBinary = (part: FileNode) => part.shape === 'leaf' && part.physical === 'BYTES' && !part.annotation;
  return (
    parts.length > 1 &&
    parts.some((part) => part.name === 'metadata' && !part.optional) &&
    parts.every((part) => part.name === 'typed_value' || (['metadata', 'value'].includes(part.name) && isBinary(part)))
  );
}

function leafType({ physical, annotation }: Leaf, wanted?: DeltaType): DeltaType | undefined {
  switch (annotation?.kind) {
    case 'null':
      return { kind: 'void' };
    case 'string':
    case 'date':
      return { kind: annotation.kind };
    case 'decimal':
      return annotation;
    case 'integer':
      return { kind: annotation.bits === 8 ? 'byte' : 'short' };
    case 'unsigned':
      return physical === 'INT32' ? { kind: 'long' } : { kind: 'decimal', precision: 20, scale: 0 };
    case 'timestamp':
      return { kind: annotation.utc ? 'timestamp' : 'timestamp_ntz' };
    case 'other':
      return physical === 'BYTES' || annotation.name === 'uuid' ? { kind: 'binary' } : undefined;
  }
  if (physical === 'BYTES' && wanted?.kind === 'string') return wanted;
  return { kind: PLAIN_KINDS[physical] };
}

const PLAIN_KINDS = {
  BOOLEAN: 'boolean',
  INT32: 'integer',
  INT64: 'long',
  INT96: 'timestamp',
  FLOAT: 'float',
  DOUBLE: 'double',
  BYTES: 'binary',
  FIXED_BYTES: 'binary',
} as const;
