import { DeltaError, type Field, type StructType, typesWithin } from '@deltawright/schema';
import { parseInteger } from './property-values.ts';
import { fieldsAlong, mapFields, type Path, withMetadata } from './schema-paths.ts';
import { fieldsWithin } from './schema-string.ts';

export const MAPPING_MODES = ['none', 'name', 'id'] as const;
export type MappingMode = (typeof MAPPING_MODES)[number];

export const MAPPING_MODE = 'delta.columnMapping.mode';
export const MAX_COLUMN_ID = 'delta.columnMapping.maxColumnId';
const COLUMN_ID = 'delta.columnMapping.id';
const PHYSICAL_NAME = 'delta.columnMapping.physicalName';
const PARQUET_ID = 'parquet.field.id';

interface Mapped {
  readonly mappingMode: MappingMode;
}

const physicalFields = new WeakMap<Field, Field>();

/** The field as data files hold it: physical names and Parquet field ids, at every depth. */
export function physicalField(table: Mapped, field: Field): Field {
  if (table.mappingMode === 'none') return field;
  let physical = physicalFields.get(field);
  if (!physical) {
    const relabel = (each: Field): Field => {
      const id = columnId(each);
      return { ...withMetadata(each, id === undefined ? {} : { [PARQUET_ID]: id }), name: physicalName(table, each) };
    };
    physical = { ...relabel(field), type: mapFields(field.type, relabel) };
    physicalFields.set(field, physical);
  }
  return physical;
}

/** A field from outside the schema, such as a hidden column, has only its own name. */
export function physicalName({ mappingMode }: Mapped, { name, metadata }: Field): string {
  const physical = metadata[PHYSICAL_NAME];
  return mappingMode !== 'none' && typeof physical === 'string' ? physical : name;
}

export function physicalPath(table: Mapped & { readonly schema: StructType }, path: Path): string[] | undefined {
  return fieldsAlong(table.schema.fields, path)?.map((each) => physicalName(table, each));
}

export function isMappingKey(key: string): boolean {
  return key.startsWith('delta.columnMapping.') || key === PARQUET_ID;
}

export function maxColumnId(configuration: Readonly<Record<string, string>>): number {
  return parseInteger(configuration[MAX_COLUMN_ID] ?? '', 0) ?? 0;
}

/** Gives an id above `lastId`, and a physical name, to each field that lacks one. */
export function assignMapping(schema: StructType, lastId: number, nameOf: (field: Field) => string) {
  let maxId = lastId;
  for (const { field } of fieldsWithin(schema)) maxId = Math.max(maxId, columnId(field) ?? 0);
  const mapped = mapFields(schema, (field) =>
    withMetadata(field, {
      [COLUMN_ID]: field.metadata[COLUMN_ID] ?? ++maxId,
      [PHYSICAL_NAME]: field.metadata[PHYSICAL_NAME] ?? nameOf(field),
    }),
  );
  return { schema: mapped, maxId };
}

/** A field that cannot be told from its siblings in a data file would read as null, or as another's values. */
export function checkMapping(schema: StructType, mode: MappingMode): void {
  if (mode === 'none') return;
  for (const type of typesWithin(schema)) {
    if (type.kind !== 'struct') continue;
    const seen = new Set<unknown>();
    for (const field of type.fields) {
      const name = field.metadata[PHYSICAL_NAME];
      const keys = [typeof name === 'string' ? name : undefined, ...(mode === 'id' ? [columnId(field)] : [])];
      if (keys.some((key) => key === undefined || seen.has(key))) {
        throw new DeltaError(
          'DELTA_CORRUPT_TABLE',
          `The table uses column mapping, but its field ${field.name} has no physical name or id of its own. ` +
            "Restore the table's _delta_log from a backup.",
        );
      }
      for (const key of keys) seen.add(key);
    }
  }
}

function columnId({ metadata }: Field): number | undefined {
  const id = metadata[COLUMN_ID];
  return Number.isInteger(id) ? (id as number) : undefined;
}
