import {
  DeltaError,
  type Field,
  findField,
  formatType,
  isNested,
  isRecord,
  quoteName,
  type StructType,
  showValue,
  struct,
} from '@deltawright/schema';
import type { Action } from './actions.ts';
import { checkClusteringStatistics, clusteringAction, findClusteringColumns } from './clustering.ts';
import { checkedSql, columnRules, constraintProperty, DEFAULT, GENERATION, readsField } from './column-rules.ts';
import { checkWritable, isStorable } from './features.ts';
import { type IdentityOptions, withIdentity } from './identity.ts';
import { checkNewProperties } from './new-properties.ts';
import { copyProperties, LASTING_PROPERTIES } from './properties.ts';
import { invalidSchema, replaceField, withMetadata } from './schema-paths.ts';
import type { Snapshot } from './snapshot.ts';
import { checkNewField, checkStatisticsColumns, settle } from './table-draft.ts';

export interface TableDefinition {
  /** From `parseSchema`, which has checked that the names differ. */
  readonly schema: StructType;
  readonly partitionBy?: readonly string[];
  /** Columns, or dotted paths to struct fields. */
  readonly clusterBy?: readonly string[];
  /** SQL by the constraint's name. The caller binds this and the other SQL, to see that it is valid. */
  readonly constraints?: Readonly<Record<string, string>>;
  /** SQL by column. */
  readonly generated?: Readonly<Record<string, string>>;
  readonly defaults?: Readonly<Record<string, string>>;
  readonly identity?: Readonly<Record<string, IdentityOptions>>;
  readonly properties?: Readonly<Record<string, string | number | boolean>>;
  readonly name?: string;
  readonly description?: string;
  /** Unused when a table is replaced: that keeps its id. */
  readonly id: string;
  readonly nowMs: number;
  readonly uuid: () => string;
  readonly replaces?: Snapshot;
}

/** Validates a new or replacing table, and gives the actions that define it. Deletion vectors are on by default. */
export function defineTable(definition: TableDefinition): { actions: Action[] } {
  const { partitionBy = [], clusterBy = [], properties = {}, name, description, replaces, uuid } = definition;
  if (replaces) checkWritable(replaces);
  for (const [option, value] of Object.entries({ name, description })) {
    if (value !== undefined && typeof value !== 'string') {
      throw new DeltaError('DELTA_INVALID_ARGUMENT', `${option} must be a string, not ${showValue(value)}.`);
    }
  }
  checkSchema(definition.schema);
  const schema = withColumnRules(definition);
  const partitionFields = findPartitionFields(schema, partitionBy);
  if (!isStorable(struct(schema.fields.filter((each) => !partitionFields.includes(each))))) {
    throw invalidSchema('Data files need a column. Leave at least one out of partitionBy.');
  }
  const clustering = findClusteringColumns(schema.fields, clusterBy);
  const { configuration, features } = checkNewProperties(properties);
  const wanted = { 'delta.enableDeletionVectors': 'true', ...configuration, ...constraintsOf(definition) };
  const table = settle(
    {
      schema,
      partitionColumns: partitionFields.map((each) => each.name),
      configuration: copyProperties(wanted, replaces?.metadata.configuration ?? {}, LASTING_PROPERTIES),
      features: clustering.length > 0 ? [...features, 'clustering'] : features,
    },
    {
      metadata: {
        id: replaces?.metadata.id ?? definition.id,
        name,
        description,
        format: { provider: 'parquet', options: {} },
        // Writers that are under way tell a replacement by this.
        createdTime: definition.nowMs === replaces?.metadata.createdTime ? definition.nowMs + 1 : definition.nowMs,
      },
      protocol: replaces?.protocol,
      uuid,
    },
  );
  for (const field of schema.fields) checkNewField(field, table.mappingMode !== 'none');
  checkStatisticsColumns(table);
  checkClusteringStatistics(table, clustering);
  checkGeneratedColumns(table);
  const actions: Action[] = [{ protocol: table.protocol }, { metaData: table.metadata }];
  if (clustering.length > 0 || replaces?.clusterBy.length) actions.push(clusteringAction(table, clustering));
  return { actions };
}

function constraintsOf({ constraints }: TableDefinition): Record<string, string> {
  const properties = entriesOf('constraints', constraints).map(([name, sql]) => constraintProperty(name, sql));
  if (new Set(properties.map(([key]) => key)).size === properties.length) return Object.fromEntries(properties);
  throw new DeltaError('DELTA_INVALID_ARGUMENT', 'The names of constraints must differ by more than case.');
}

function withColumnRules({ schema, generated, defaults, identity }: TableDefinition): StructType {
  let ruled = schema;
  const seen = new Set<string>();
  const apply = (name: string, change: (field: Field) => Field) => {
    ruled = replaceField(ruled, [name], (field) => {
      if (seen.has(field.name)) {
        throw invalidSchema(`Give ${quoteName(name)} only one of a generation expression, a default and an identity.`);
      }
      seen.add(field.name);
      return [change(field)];
    });
  };
  for (const [option, key, rules] of [
    ['generated', GENERATION, generated] as const,
    ['defaults', DEFAULT, defaults] as const,
  ]) {
    for (const [name, sql] of entriesOf(option, rules)) {
      apply(name, (field) => withMetadata(field, { [key]: checkedSql(sql, `${option}.${name}`) }));
    }
  }
  for (const [name, options] of entriesOf('identity', identity)) apply(name, (field) => withIdentity(field, options));
  return ruled;
}

function entriesOf<Item>(option: string, record: Readonly<Record<string, Item>> = {}): [string, Item][] {
  if (isRecord(record)) return Object.entries(record);
  throw new DeltaError('DELTA_INVALID_ARGUMENT', `${option} must be an object, by name, not ${showValue(record)}.`);
}

function checkGeneratedColumns(table: Snapshot): void {
  const { generated, identity } = columnRules(table);
  const partition = identity.find(({ field }) => table.partitionFields.includes(field));
  if (partition) throw invalidSchema(`Cannot partition by ${quoteName(partition.field.name)}: it is an identity.`);
  for (const { field, sql } of generated) {
    const read = [...generated, ...identity].find((each) => readsField(sql, table.schema, [each.field.name]));
    if (!read) continue;
    throw invalidSchema(
      `The generated column ${quoteName(field.name)} reads ${quoteName(read.field.name)}, which is generated too. ` +
        'Compute it from plain columns.',
    );
  }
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
    if (isNested(found.type) || ['void', 'variant'].includes(found.type.kind)) {
      throw refuse(`it is ${formatType(found.type)}. Choose a column of a primitive type.`);
    }
    fields.push(found);
  }
  return fields;
}
