import {
  DeltaError,
  type DeltaType,
  type Field,
  findField,
  quoteName,
  type StructType,
  showValue,
  typesWithin,
} from '@deltawright/schema';
import type { Metadata, Protocol } from './actions.ts';
import { assignMapping, MAPPING_MODE, MAX_COLUMN_ID, maxColumnId } from './column-mapping.ts';
import { featuresUsed } from './feature-uses.ts';
import { checkWritable } from './features.ts';
import { type Configuration, ROW_ID_COLUMN, ROW_TRACKING_SUSPENDED, ROW_VERSION_COLUMN } from './properties.ts';
import { parseBoolean, parseColumnList } from './property-values.ts';
import { protocolFor, supports } from './protocol.ts';
import { fieldsAlong, formatPath, invalidSchema } from './schema-paths.ts';
import { fieldsWithin, formatSchemaString } from './schema-string.ts';
import { Snapshot } from './snapshot.ts';

const CHANGE_FEED_COLUMNS = ['_change_type', '_commit_version', '_commit_timestamp'];

/** A table as someone wants it, before what follows from that is filled in. */
export interface Draft {
  readonly schema: StructType;
  readonly partitionColumns: readonly string[];
  readonly configuration: Configuration;
  /** Features to support beyond those that the schema and the properties use. */
  readonly features: readonly string[];
}

interface Origin {
  readonly metadata: Omit<Metadata, 'schemaString' | 'partitionColumns' | 'configuration'>;
  readonly protocol?: Protocol;
  readonly uuid: () => string;
}

/** The draft as a valid table without files: with its protocol, column mapping and hidden columns. */
export function settle(draft: Draft, { metadata, protocol: current, uuid }: Origin): Snapshot {
  let { schema } = draft;
  const configuration = { ...draft.configuration };
  const used = featuresUsed(schema, configuration);
  const protocol = protocolFor([...used, ...draft.features], current);
  if (used.includes('columnMapping')) {
    const mapped = assignMapping(schema, maxColumnId(configuration), () => `col-${uuid()}`);
    schema = mapped.schema;
    configuration[MAX_COLUMN_ID] = String(mapped.maxId);
  }
  if (supports(protocol, 'rowTracking')) {
    configuration[ROW_ID_COLUMN] ??= `_row-id-col-${uuid()}`;
    configuration[ROW_VERSION_COLUMN] ??= `_row-commit-version-col-${uuid()}`;
  }
  if (used.includes('rowTracking') && parseBoolean(configuration[ROW_TRACKING_SUSPENDED] ?? '')) {
    const message = `Row tracking cannot be on while ${ROW_TRACKING_SUSPENDED} is true: it is being dropped.`;
    throw new DeltaError('DELTA_INVALID_ARGUMENT', message);
  }
  const { partitionColumns } = draft;
  if (partitionColumns.length > 0 && supports(protocol, 'clustering')) {
    throw invalidSchema('A table that is or was clustered cannot be partitioned too. Choose one of the two.');
  }
  const metaData = { ...metadata, schemaString: formatSchemaString(schema), partitionColumns, configuration };
  const table = Snapshot.fromActions(0, [{ protocol }, { metaData }]);
  checkReservedNames(table);
  checkWritable(table);
  return table;
}

function checkReservedNames({ schema, properties }: Snapshot): void {
  const reserved = [
    ...(properties.changeDataFeed ? CHANGE_FEED_COLUMNS : []),
    ...Object.values(properties.rowTrackingColumns ?? {}),
  ];
  const taken = reserved.find((name) => findField(schema.fields, name));
  if (taken === undefined) return;
  const owner = CHANGE_FEED_COLUMNS.includes(taken) ? 'The change data feed' : 'Row tracking';
  throw invalidSchema(`${owner} needs the column name ${quoteName(taken)} for itself. Rename the column.`);
}

export function checkStatisticsColumns({ metadata, dataFields }: Snapshot): void {
  for (const path of parseColumnList(metadata.configuration['delta.dataSkippingStatsColumns'] ?? '') ?? []) {
    if (fieldsAlong(dataFields, path)) continue;
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      `delta.dataSkippingStatsColumns names ${formatPath(path)}. ` +
        'Name only columns and struct fields of the schema, and no partition column.',
    );
  }
}

/** Throws unless a table may gain this column or field. */
export function checkNewField(field: Field, isMapped: boolean): void {
  for (const { field: each } of fieldsWithin({ kind: 'struct', fields: [field] })) checkFieldName(each.name, isMapped);
  const contents = [...typesWithin(field.type)].flatMap(contentsOf);
  if (contents.every((type) => [...typesWithin(type)].every(allowsNulls))) return;
  throw invalidSchema(
    `${quoteName(field.name)} has NOT NULL inside the elements of an array or a map. Spark cannot enforce that, and ` +
      "refuses to change such a table's schema. Leave it out there; the elements themselves may be NOT NULL.",
  );
}

function contentsOf(type: DeltaType): DeltaType[] {
  return type.kind === 'array' ? [type.element] : type.kind === 'map' ? [type.key, type.value] : [];
}

function allowsNulls(type: DeltaType): boolean {
  if (type.kind === 'struct') return type.fields.every((each) => each.nullable);
  return type.kind === 'array' ? type.containsNull : type.kind !== 'map' || type.valueContainsNull;
}

/** Without column mapping, a name goes into Parquet files as it is. */
export function checkFieldName(name: string, isMapped: boolean): void {
  if (typeof name !== 'string' || name === '' || /[\0\p{Surrogate}]/u.test(name)) {
    throw invalidSchema(`${showValue(name)} cannot name a column. Give some valid Unicode text.`);
  }
  const character = isMapped ? undefined : /[ ,;{}()\n\t=]/.exec(name)?.[0];
  if (character === undefined) return;
  throw invalidSchema(
    `The column name ${showValue(name)} contains ${showValue(character)}. Rename it, or set ${MAPPING_MODE} to 'name'.`,
  );
}
