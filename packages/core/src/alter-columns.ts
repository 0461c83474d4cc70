import {
  DeltaError,
  type DeltaType,
  declaredType,
  editDeclared,
  type Field,
  findField,
  formatType,
  limitOf,
  type StructType,
  sameType,
  struct,
} from '@deltawright/schema';
import { isMappingKey, MAPPING_MODE } from './column-mapping.ts';
import { columnRules, DEFAULT, GENERATION, INVARIANT, readsField } from './column-rules.ts';
import { isStorable } from './features.ts';
import { IDENTITY_PREFIX } from './identity.ts';
import { parseBoolean } from './property-values.ts';
import {
  findPlace,
  formatPath,
  invalidSchema,
  mapFields,
  type Path,
  replaceField,
  startsWith,
  withoutMetadata,
} from './schema-paths.ts';
import { fieldsWithin } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';
import { checkFieldName, checkNewField, type Draft } from './table-draft.ts';
import { isWidening, TYPE_CHANGES, withTypeChange } from './type-widening.ts';

export interface NewColumn {
  /** The struct that gains the field: empty for the table itself. */
  readonly parent: Path;
  readonly field: Field;
}

export function addColumns(table: Snapshot, columns: readonly NewColumn[]): Partial<Draft> {
  for (const { field } of columns) checkNewField(field, table.mappingMode !== 'none');
  return { schema: editDeclared(table.schema, (declared) => columns.reduce(withColumn, declared)) };
}

function withColumn(schema: StructType, { parent, field }: NewColumn): StructType {
  const refuse = (problem: string) => invalidSchema(`Cannot add ${formatPath([...parent, field.name])}: ${problem}`);
  const { type, replace } = findPlace(schema, parent);
  if (type.kind !== 'struct') throw refuse(`${formatPath(parent)} is ${formatType(type)}, not a struct.`);
  if (findField(type.fields, field.name)) throw refuse('it is there already.');
  if (!field.nullable) throw refuse('the rows that are there would hold null. Leave out NOT NULL.');
  if (!isStorable(field.type)) throw refuse(`${formatType(field.type)} holds no data. Give it a full type.`);
  for (const { field: each } of fieldsWithin(struct([field]))) {
    const rule = Object.keys(each.metadata).find(isRuleKey);
    if (rule) throw refuse(`the rows that are there would not follow its ${rule}.`);
  }
  // A field that comes from another table brings that table's history.
  const fresh = mapFields(struct([{ ...field, type: declaredType(field) }]), (each) =>
    withoutMetadata(each, (key) => isMappingKey(key) || key === TYPE_CHANGES),
  );
  return replace(struct([...type.fields, ...fresh.fields]));
}

function isRuleKey(key: string): boolean {
  return [DEFAULT, GENERATION, INVARIANT].includes(key) || key.startsWith(IDENTITY_PREFIX);
}

export function renameColumn(table: Snapshot, path: Path, to: string): Partial<Draft> {
  checkFieldName(to, true);
  const schema = editDeclared(table.schema, (declared) =>
    replaceField(declared, path, (field) => [{ ...field, name: to }]),
  );
  const { field } = findPlace(table.schema, path);
  if (field?.name === to) return {};
  checkMapped(table, 'rename', path);
  const parent = path.slice(0, -1);
  const { type } = findPlace(table.schema, parent);
  if (type.kind === 'struct' && (findField(type.fields, to) ?? field) !== field) {
    throw invalidSchema(`Cannot rename ${formatPath(path)}: ${formatPath([...parent, to])} is there already.`);
  }
  checkUnused(table, 'rename', path);
  return {
    schema,
    partitionColumns: table.metadata.partitionColumns.map((name) => (startsWith([name], path) ? to : name)),
    ...followStatistics(table, path, (listed) => [[...parent, to, ...listed.slice(path.length)]]),
  };
}

export function dropColumn(table: Snapshot, path: Path): Partial<Draft> {
  const schema = editDeclared(table.schema, (declared) => replaceField(declared, path, () => []));
  const refuse = (problem: string) => invalidSchema(`Cannot drop ${formatPath(path)}: ${problem}`);
  checkMapped(table, 'drop', path);
  const isPartition = (name: string) => findField(table.partitionFields, name) !== undefined;
  if (path.length === 1 && isPartition(path[0])) throw refuse('the table is partitioned by it.');
  if (table.clusterBy.some((each) => startsWith(each, path))) {
    throw refuse('the table is clustered by it. Change the clustering first.');
  }
  if (!isStorable(struct(schema.fields.filter((each) => !isPartition(each.name))))) {
    throw refuse(path.length === 1 ? 'data files need a column.' : 'its struct would be empty. Drop the struct.');
  }
  checkUnused(table, 'drop', path);
  return { schema, ...followStatistics(table, path, () => []) };
}

/** `to` may hold limits, as the types from `declaredType` do. */
export function widenColumn(table: Snapshot, path: Path, to: DeltaType): Partial<Draft> {
  return { schema: editDeclared(table.schema, (declared) => widened(table, declared, path, to)) };
}

function widened(table: Snapshot, schema: StructType, path: Path, to: DeltaType): StructType {
  const { type: from, field, inside, replace } = findPlace(schema, path);
  if (sameType(from, to)) return schema;
  const refuse = (problem: string) =>
    invalidSchema(`Cannot change ${formatPath(path)} from ${formatType(from)} to ${formatType(to)}: ${problem}`);
  const fieldPath = path.slice(0, path.length - inside.length);
  // No file holds a void column, so it can become anything.
  if (from.kind === 'void') return replace(to);
  if (from.kind === 'string' && to.kind === 'string') {
    const [old, wanted] = [limitOf(from), limitOf(to)];
    if (wanted && (wanted.kind === 'char' || wanted.length < (old?.length ?? Infinity))) {
      throw refuse('a char or varchar widens only to a varchar that is at least as long, or to string.');
    }
    // A char is compared without its padding, so a rule could come to judge its old values otherwise.
    if (old?.kind === 'char') checkUnused(table, 'widen', fieldPath);
    return replace(to);
  }
  if (!isWidening(formatType(from), formatType(to))) {
    throw refuse(
      'Delta widens only an integer to a larger one, a decimal that holds it or (up to integer) double; a decimal ' +
        'to one with more digits; float to double; and date to timestamp_ntz. Inside a nested type, name the part.',
    );
  }
  if (!parseBoolean(table.metadata.configuration['delta.enableTypeWidening'] ?? '')) {
    throw refuse('enable the feature typeWidening first. Older engines cannot read a table that has it.');
  }
  if (Object.keys(field?.metadata ?? {}).some((key) => key === GENERATION || key.startsWith(IDENTITY_PREFIX))) {
    throw refuse('its values are generated.');
  }
  checkUnused(table, 'widen', fieldPath);
  // Engines that know only the feature's preview expect the version.
  const tableVersion = table.protocol.writerFeatures?.includes('typeWidening-preview') ? table.version + 1 : undefined;
  const change = { from, to, inside, tableVersion };
  return replaceField(replace(to), fieldPath, (each) => [withTypeChange(each, change)]);
}

function checkMapped({ mappingMode }: Snapshot, verb: string, path: Path): void {
  if (mappingMode !== 'none') return;
  throw new DeltaError(
    'DELTA_INVALID_ARGUMENT',
    `Cannot ${verb} ${formatPath(path)} without column mapping. Enable the feature columnMapping first, or set ` +
      `${MAPPING_MODE} to 'name'. Older engines cannot read a table that has it.`,
  );
}

function checkUnused(table: Snapshot, verb: string, path: Path): void {
  const { checks, generated } = columnRules(table);
  const name = formatPath(path).toLowerCase();
  // An invariant is dropped with its column.
  const leavesToo = (check: (typeof checks)[number]) =>
    verb === 'drop' && check.kind === 'invariant' && `${check.name.toLowerCase()}.`.startsWith(`${name}.`);
  const users = [
    ...checks.filter((each) => !leavesToo(each)).map((each) => ({ ...each, subject: `${each.kind} ${each.name}` })),
    ...generated.map(({ field, sql }) => ({ sql, subject: `generated column ${field.name}` })),
  ];
  const user = users.find(({ sql }) => readsField(sql, table.schema, path));
  if (user) throw invalidSchema(`Cannot ${verb} ${formatPath(path)}: the ${user.subject} uses it. Drop that first.`);
}

function followStatistics(table: Snapshot, path: Path, change: (listed: Path) => Path[]): Partial<Draft> {
  const listed = table.properties.statisticsColumns;
  if (!listed?.some((each) => startsWith(each, path))) return {};
  const followed = listed.flatMap((each) => (startsWith(each, path) ? change(each) : [each]));
  const names = followed.map(formatPath).join(',');
  return { configuration: { ...table.metadata.configuration, 'delta.dataSkippingStatsColumns': names } };
}
