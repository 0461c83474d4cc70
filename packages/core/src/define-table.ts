import {
  DeltaError,
  type DeltaType,
  type Field,
  findField,
  formatType,
  isNested,
  quoteName,
  type StructType,
  showValue,
  struct,
} from '@deltawright/schema';
import type { Metadata, Protocol } from './actions.ts';
import { checkWritable, isStorable } from './features.ts';
import { checkNewProperties } from './new-properties.ts';
import { parseColumnList } from './property-values.ts';
import { protocolFor } from './protocol.ts';
import { formatSchemaString } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';

export interface TableDefinition {
  /** From `parseSchema`, which has checked the names. */
  readonly schema: StructType;
  readonly partitionBy?: readonly string[];
  readonly properties?: Readonly<Record<string, string | number | boolean>>;
  readonly name?: string;
  readonly description?: string;
  /** Unused when a table is replaced: that keeps its id. */
  readonly id: string;
  readonly nowMs: number;
  readonly replaces?: Snapshot;
}

/** Validates a new or replacing table, and gives the actions that define it. Deletion vectors are on by default. */
export function defineTable(definition: TableDefinition): { metadata: Metadata; protocol: Protocol } {
  const { schema, partitionBy = [], properties = {}, name, description, replaces } = definition;
  if (replaces) checkWritable(replaces);
  for (const [option, value] of Object.entries({ name, description })) {
    if (value !== undefined && typeof value !== 'string') {
      throw new DeltaError('DELTA_INVALID_ARGUMENT', `${option} must be a string, not ${showValue(value)}.`);
    }
  }
  checkSchema(schema);
  const partitionFields = findPartitionFields(schema, partitionBy);
  const dataFields = schema.fields.filter((each) => !partitionFields.includes(each));
  if (!isStorable(struct(dataFields))) {
    throw invalidSchema('Data files need a column. Leave at least one out of partitionBy.');
  }
  const configuration = { 'delta.enableDeletionVectors': 'true', ...checkNewProperties(properties) };
  checkStatisticsColumns(configuration, dataFields);
  const metadata: Metadata = {
    id: replaces?.metadata.id ?? definition.id,
    name,
    description,
    format: { provider: 'parquet', options: {} },
    schemaString: formatSchemaString(schema),
    partitionColumns: partitionFields.map((each) => each.name),
    configuration,
    createdTime: definition.nowMs,
  };
  const protocol = protocolFor(schema, configuration, replaces?.protocol);
  // Field metadata can turn a feature on too.
  checkWritable({ protocol, metadata, schema });
  return { metadata, protocol };
}

function checkSchema(schema: StructType): void {
  if (schema.fields.length === 0) throw invalidSchema('A table needs at least one column.');
  const unstorable = schema.fields.find((each) => !isStorable(each.type));
  if (unstorable || !isStorable(schema)) {
    const { name, type } = unstorable ?? schema.fields[0];
    throw invalidSchema(`Column ${quoteName(name)} is ${formatType(type)}, which holds no data. Give it a full type.`);
  }
}

function findPartitionFields(schema: StructType, partitionBy: readonly string[]): Field[] {
  if (!Array.isArray(partitionBy) || partitionBy.some((name) => typeof name !== 'string')) {
    const message = `partitionBy must be an array of column names, not ${showValue(partitionBy)}.`;
    throw new DeltaError('DELTA_INVALID_ARGUMENT', message);
  }
  const fields: Field[] = [];
  for (const name of partitionBy) {
    const found = findField(schema.fields, name);
    const refuse = (problem: string) => invalidSchema(`Cannot partition by ${showValue(name)}: ${problem}`);
    if (!found) throw refuse(`choose among the top-level columns, ${showValue(schema.fields.map((f) => f.name))}.`);
    if (fields.includes(found)) throw refuse('it is listed twice.');
    if (isNested(found.type) || found.type.kind === 'void') {
      throw refuse(`it is ${formatType(found.type)}. Choose a column of a primitive type.`);
    }
    fields.push(found);
  }
  return fields;
}

function checkStatisticsColumns(configuration: Record<string, string>, dataFields: readonly Field[]): void {
  for (const path of parseColumnList(configuration['delta.dataSkippingStatsColumns'] ?? '') ?? []) {
    let type: DeltaType | undefined = struct(dataFields);
    for (const name of path) type = type?.kind === 'struct' ? findField(type.fields, name)?.type : undefined;
    if (type) continue;
    throw new DeltaError(
      'DELTA_INVALID_ARGUMENT',
      `delta.dataSkippingStatsColumns names ${path.map(quoteName).join('.')}. ` +
        'Name only columns and struct fields of the schema, and no partition column.',
    );
  }
}

function invalidSchema(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_SCHEMA', message);
}
