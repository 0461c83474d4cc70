import { partNamed } from '@deltawright/core';
import { type DeltaType, type Field, isNested, parseSchema, type SchemaSpec } from '@deltawright/schema';

export interface NewColumn {
  /** The struct that gains the field. Empty for a top-level column. */
  readonly parent: string[];
  readonly field: Field;
}

/** A dotted name as a path, which the change itself checks. A field whose own name has dots wins. */
export function pathOf(type: DeltaType, name: string): string[] {
  const dot = name.indexOf('.');
  const outer = dot > 0 && !partNamed(type, name) ? partNamed(type, name.slice(0, dot)) : undefined;
  return outer && isNested(outer) ? [name.slice(0, dot), ...pathOf(outer, name.slice(dot + 1))] : [name];
}

export function typeAt(type: DeltaType, path: readonly string[]): DeltaType | undefined {
  return path.reduce<DeltaType | undefined>((outer, name) => outer && partNamed(outer, name), type);
}

/** A dotted name whose start is a struct adds a field to that struct. */
export function newColumns(schema: DeltaType, spec: SchemaSpec): NewColumn[] {
  return Object.entries(spec).map(([name, type]) => {
    const path = pathOf(schema, name);
    return { parent: path.slice(0, -1), field: parseSchema({ [path[path.length - 1]]: type }).fields[0] };
  });
}
