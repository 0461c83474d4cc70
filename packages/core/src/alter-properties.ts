import { DeltaError, showValue, suggestNames } from '@deltawright/schema';
import { assignMapping, isMappingKey, MAPPING_MODE, MAX_COLUMN_ID, maxColumnId } from './column-mapping.ts';
import { CONSTRAINT_PREFIX, constraintProperty, isConstraintKey } from './column-rules.ts';
import { findFeature, SUPPORTED_FEATURES } from './feature-uses.ts';
import { checkNewProperties } from './new-properties.ts';
import { type Configuration, ENABLEMENT_PROPERTIES, LASTING_PROPERTIES } from './properties.ts';
import { parseChoice } from './property-values.ts';
import { mapFields, withoutMetadata } from './schema-paths.ts';
import type { Snapshot } from './snapshot.ts';
import type { Draft } from './table-draft.ts';

export function setProperties(table: Snapshot, properties: unknown): Partial<Draft> {
  const { configuration: given, features } = checkNewProperties(properties);
  const configuration = { ...without(table.metadata.configuration, Object.keys(given)), ...given };
  const mode = given[MAPPING_MODE] ?? table.mappingMode;
  if (mode === table.mappingMode) return { configuration, features };
  if (table.mappingMode !== 'none' || mode !== 'name') throw cannotRemap(table.mappingMode, mode);
  // The files that are there hold each column under its present name, whatever mapping the schema once had.
  const plain = mapFields(table.schema, (field) => withoutMetadata(field, isMappingKey));
  const { schema, maxId } = assignMapping(plain, maxColumnId(configuration), (field) => field.name);
  return { schema, configuration: { ...configuration, [MAX_COLUMN_ID]: String(maxId) }, features };
}

export function unsetProperties(table: Snapshot, names: readonly string[]): Partial<Draft> {
  if (!Array.isArray(names) || names.some((name) => typeof name !== 'string')) {
    throw invalid(`The properties to unset must be an array of names, not ${showValue(names)}.`);
  }
  for (const name of names) {
    if (isConstraintKey(name)) throw invalid(`${name} is a constraint. Drop it as one.`);
    if (parseChoice(name, [MAPPING_MODE]) && table.mappingMode !== 'none') throw cannotRemap(table.mappingMode, 'none');
    if (parseChoice(name, [...LASTING_PROPERTIES, ...ENABLEMENT_PROPERTIES])) {
      throw invalid(`${name} is the table's own record, and cannot be unset.`);
    }
  }
  return { configuration: without(table.metadata.configuration, names) };
}

export function enableFeature(table: Snapshot, given: string): Partial<Draft> {
  const feature = findFeature(given);
  if (feature === 'clustering') throw invalid('To enable clustering, name the columns to cluster by.');
  const { property } = SUPPORTED_FEATURES[feature];
  const isMapped = feature === 'columnMapping' && table.mappingMode !== 'none';
  const activated = property && !isMapped ? setProperties(table, { [property[0]]: property[1] }) : {};
  return { ...activated, features: [feature] };
}

export function addConstraint({ metadata }: Snapshot, name: string, sql: string): Partial<Draft> {
  const [key, text] = constraintProperty(name, sql);
  const existing = parseChoice(key, Object.keys(metadata.configuration));
  if (existing && metadata.configuration[existing] === text) return {};
  if (existing) throw invalid(`The table has another constraint named ${name}. Drop it first, or choose a new name.`);
  return { configuration: { ...metadata.configuration, [key]: text } };
}

export function dropConstraint({ metadata }: Snapshot, name: string): Partial<Draft> {
  const keys = Object.keys(metadata.configuration).filter(isConstraintKey);
  const key = parseChoice(CONSTRAINT_PREFIX + name, keys);
  if (key) return { configuration: without(metadata.configuration, [key]) };
  const names = keys.map((each) => each.slice(CONSTRAINT_PREFIX.length));
  const hint = names.length > 0 ? suggestNames(String(name), names) : 'It has none.';
  throw invalid(`The table has no constraint named ${showValue(name)}. ${hint}`);
}

/** Case counts in the names of users' own properties only. */
function without(configuration: Configuration, names: readonly string[]): Configuration {
  const fold = (key: string) => (/^delta\./i.test(key) ? key.toLowerCase() : key);
  const dropped = new Set(names.map(fold));
  return Object.fromEntries(Object.entries(configuration).filter(([key]) => !dropped.has(fold(key))));
}

function cannotRemap(from: string, to: string): DeltaError {
  return invalid(
    `${MAPPING_MODE} cannot change from '${from}' to '${to}', as the data files would no longer match. ` +
      "Only 'none' to 'name' is possible; for another mode, replace the table.",
  );
}

function invalid(message: string): DeltaError {
  return new DeltaError('DELTA_INVALID_ARGUMENT', message);
}
