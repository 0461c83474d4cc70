import type { ParquetFooter } from '@deltawright/columnar';
import type { Snapshot } from '@deltawright/core';
import { type BoundsLookup, type Field, UNKNOWN_BOUNDS } from '@deltawright/schema';
import { storedColumns } from '../stored-columns.ts';

type FileNode = ParquetFooter['layout']['root']['children'][number];

/** A row group's bounds by logical paths, given those by the names in its file. */
export function logicalBounds(snapshot: Snapshot, footer: ParquetFooter, bounds: BoundsLookup): BoundsLookup {
  if (snapshot.mappingMode === 'none') return bounds;
  return (path, type) => {
    const fields = physicalPath(snapshot, path);
    const names =
      fields && (snapshot.mappingMode === 'id' ? namesById(footer, fields) : fields.map(({ name }) => name));
    return names ? bounds(names, type) : UNKNOWN_BOUNDS;
  };
}

function physicalPath(snapshot: Snapshot, [first, ...rest]: readonly string[]): Field[] | undefined {
  const column = storedColumns(snapshot).byName.get(first);
  if (!column) return undefined;
  let { logical, physical } = column;
  const fields = [physical];
  for (const name of rest) {
    if (logical.type.kind !== 'struct' || physical.type.kind !== 'struct') return undefined;
    const index = logical.type.fields.findIndex((each) => each.name === name);
    if (index < 0) return undefined;
    logical = logical.type.fields[index];
    physical = physical.type.fields[index];
    fields.push(physical);
  }
  return fields;
}

/** Where ids find the columns, a file may call them anything. */
function namesById(footer: ParquetFooter, fields: readonly Field[]): string[] | undefined {
  const names: string[] = [];
  let node: FileNode | undefined = footer.layout.root;
  for (const { metadata } of fields) {
    const id = metadata['parquet.field.id'];
    if (node.shape !== 'struct' || id === undefined) return undefined;
    node = node.children.find((child) => child.fieldId === id);
    if (!node) return undefined;
    names.push(node.name);
  }
  return names;
}
