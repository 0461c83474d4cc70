// Parquet's VariantShredding.md: a writer may move parts of a variant to typed columns. Reading puts them back.

import {
  type DeltaType,
  type Field,
  field,
  struct,
  type Value,
  type VariantPrimitive,
  VariantReader,
  VariantWriter,
  variantKeys,
} from '@deltawright/schema';
import { columnFromValues } from '../build.ts';
import { type Column, isNull, type StructColumn, valueReader } from '../column.ts';
import type { FileNode, LeafNode, StructNode } from './file-schema.ts';

/** What a `typed_value` holds, as plain data. A member without one has `undefined`. */
export type Shredding =
  | { readonly type: 'object'; readonly fields: readonly (readonly [key: string, typed: Shredding | undefined])[] }
  | { readonly type: 'array'; readonly item: Shredding | undefined }
  | { readonly type: VariantPrimitive['type']; readonly scale?: number };

/** A part of the file's schema, and the type to read it as. */
interface Reading {
  readonly node: FileNode;
  readonly type: DeltaType;
  readonly shredding?: Shredding;
}

const BINARY: DeltaType = { kind: 'binary' };
const LONG: DeltaType = { kind: 'long' };

/** How to read a variant's group as a struct of `value`, `typed_value` and `metadata`. */
export function variantReading(group: StructNode, path: string): Reading {
  const has = (name: string) => group.children.some((child) => child.name === name);
  if (!has('metadata') || !(has('value') || has('typed_value')))
    throw new RangeError(`its column ${path} is no variant`);
  return memberReading(group, path, [field('metadata', BINARY)]);
}

function memberReading(group: FileNode, path: string, more: Field[] = []): Reading {
  if (group.shape !== 'struct') throw badShredding(path);
  const stored = group.children.find((child) => child.name === 'typed_value');
  const typed = stored && typedReading(stored, path);
  return {
    node: { ...group, children: group.children.map((child) => (typed && child === stored ? typed.node : child)) },
    type: struct([field('value', BINARY), field('typed_value', typed?.type ?? { kind: 'void' }), ...more]),
    shredding: typed?.shredding,
  };
}

function typedReading(node: FileNode, path: string): Reading {
  if (node.shape === 'leaf') return leafReading(node, path);
  if (node.shape === 'list') {
    const item = memberReading(node.item, path);
    return {
      node: { ...node, item: item.node },
      type: { kind: 'array', element: item.type, containsNull: true },
      shredding: { type: 'array', item: item.shredding },
    };
  }
  const members = node.children.map((child) => memberReading(child, path));
  return {
    node: { ...node, children: members.map((member) => member.node) },
    type: struct(members.map((member) => field(member.node.name, member.type))),
    shredding: { type: 'object', fields: members.map((member) => [member.node.name, member.shredding]) },
  };
}

function leafReading(node: LeafNode, path: string): Reading {
  const { physical, annotation } = node;
  const as = (kind: 'boolean' | 'float' | 'double' | 'string' | 'binary' | 'date' | 'timestamp' | 'timestamp_ntz') => ({
    node,
    type: { kind },
    shredding: { type: kind },
  });
  // For what a variant can hold, and a Delta column cannot.
  const bare = (name: VariantPrimitive['type'], type: DeltaType) => ({
    node: { ...node, annotation: undefined },
    type,
    shredding: { type: name },
  });
  if (annotation?.kind === 'decimal') {
    return { node, type: annotation, shredding: { type: 'decimal', scale: annotation.scale } };
  }
  if (annotation?.kind === 'string' || annotation?.kind === 'date') return as(annotation.kind);
  if (annotation?.kind === 'timestamp') {
    const kind = annotation.utc ? 'timestamp' : 'timestamp_ntz';
    return annotation.unit === 'nanos' ? bare(`${kind}_nanos`, LONG) : as(kind);
  }
  if (annotation?.kind === 'other' && annotation.name === 'uuid' && node.width === 16) return bare('uuid', BINARY);
  if (annotation?.kind === 'other' && annotation.name === 'time') return bare('time', LONG);
  if (annotation && annotation.kind !== 'integer') throw badShredding(path);
  if (physical === 'INT32' || physical === 'INT64') return bare('integer', LONG);
  if (physical === 'FIXED_BYTES') throw badShredding(path);
  return as(
    ({ BOOLEAN: 'boolean', FLOAT: 'float', DOUBLE: 'double', BYTES: 'binary', INT96: 'timestamp' } as const)[physical],
  );
}

function badShredding(path: string): RangeError {
  return new RangeError(`its variant column ${path} is not shredded as Parquet specifies`);
}

type Member = [value: Uint8Array | null, typed: Value, metadata?: Uint8Array | null];

/** The variants, from the struct that `variantReading` describes. */
export function unshred(stored: StructColumn, shredding: Shredding | undefined, type: DeltaType): Column {
  const [values, typed, metadata] = stored.children;
  const { length } = stored;
  let isWhole = true;
  for (let row = 0; row < length && isWhole; row++) {
    isWhole = isNull(stored, row) || (isNull(typed, row) && !isNull(values, row) && !isNull(metadata, row));
  }
  if (isWhole) return { ...stored, type, children: [values, metadata] };
  const read = valueReader(stored);
  const variants = Array.from({ length }, (_, row) => {
    const member = read(row) as Member | null;
    if (!member) return null;
    if (!member[2]) throw new RangeError('a variant has no metadata');
    const keys = variantKeys(member[2]);
    const writer = new VariantWriter(keys);
    writeMember(writer, keys, member, shredding);
    return writer.finish();
  });
  return columnFromValues(type, variants);
}

function writeMember(writer: VariantWriter, keys: readonly string[], member: Member | null, shredding?: Shredding) {
  const [value, typed] = member ?? [null, null];
  const start = writer.position;
  if (typed === null || !shredding) {
    if (value) writer.copy(value);
    else writer.primitive({ type: 'null' });
  } else if (shredding.type === 'object') {
    const fields: [string, number][] = [];
    shredding.fields.forEach(([key, inner], index) => {
      const each = (typed as (Member | null)[])[index];
      if (!each || (each[0] === null && each[1] === null)) return;
      fields.push([key, writer.position]);
      writeMember(writer, keys, each, inner);
    });
    if (value) copyOtherFields(writer, new VariantReader(value, keys), fields);
    writer.closeObject(start, fields);
  } else if (value) {
    throw new RangeError('a shredded variant has two values in one place');
  } else if (shredding.type === 'array') {
    const positions = (typed as (Member | null)[]).map((item) => {
      const { position } = writer;
      writeMember(writer, keys, item, shredding.item);
      return position;
    });
    writer.closeArray(start, positions);
  } else writer.primitive({ ...shredding, value: typed } as VariantPrimitive);
}

/** Those of a partly shredded object that have no column of their own. */
function copyOtherFields(writer: VariantWriter, rest: VariantReader, fields: [string, number][]): void {
  const { keys, positions, end } = rest.containerAt(0) ?? {};
  const taken = new Set(fields.map(([key]) => key));
  if (!keys || !positions || !end || keys.some((key) => taken.has(key))) {
    throw new RangeError('the shredded fields of a variant conflict with the rest of it');
  }
  const limit = writer.position + end;
  keys.forEach((key, index) => {
    fields.push([key, writer.position]);
    writer.copy(rest.bytesAt(positions[index]));
    if (writer.position > limit) throw new RangeError("a variant's members overlap");
  });
}
