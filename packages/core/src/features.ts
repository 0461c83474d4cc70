import {
  DeltaError,
  type DeltaType,
  isNested,
  showValue,
  typesWithin,
  UnsupportedFeatureError,
} from '@deltawright/schema';
import type { Metadata, Protocol } from './actions.ts';
import { checkMapping, MAPPING_MODE, MAPPING_MODES } from './column-mapping.ts';
import { INVARIANT } from './column-rules.ts';
import { SUPPORTED_FEATURES } from './feature-uses.ts';
import { parseBoolean, parseChoice } from './property-values.ts';
import { releasedName } from './protocol.ts';
import { fieldsWithin } from './schema-string.ts';
import type { Snapshot } from './snapshot.ts';
import { isReadableChange, typeChangesOf } from './type-widening.ts';

const MAX_READER_VERSION = 3;
const MAX_WRITER_VERSION = 7;

/** Features that we lack, and that ask nothing of a writer until their property is on. */
const DORMANT: Readonly<Record<string, string>> = {
  icebergCompatV1: 'delta.enableIcebergCompatV1',
  icebergCompatV2: 'delta.enableIcebergCompatV2',
  icebergCompatV3: 'delta.enableIcebergCompatV3',
  'inCommitTimestamp-preview': 'delta.enableInCommitTimestamps-preview',
};

/** Throws UnsupportedFeatureError, by name, unless we can read the table correctly. */
export function checkReadable(table: Snapshot): void {
  check(table, 'read');
}

/** Throws UnsupportedFeatureError, by name, unless we can both read and change the table correctly. */
export function checkWritable(table: Snapshot): void {
  check(table, 'write');
}

type Access = 'read' | 'write';

/** Every operation checks, and the answer changes only with the protocol or the metadata. */
const passed = { read: new WeakMap<Metadata, Protocol>(), write: new WeakMap<Metadata, Protocol>() };

function check(table: Snapshot, access: Access): void {
  if (passed[access].get(table.metadata) === table.protocol) return;
  if (access === 'write') check(table, 'read');
  checkProtocol(table, access);
  if (access === 'read') {
    checkLayout(table);
    checkColumnsReadable(table);
  } else {
    checkDormant(table);
    checkColumnsWritable(table);
  }
  passed[access].set(table.metadata, table.protocol);
}

function checkProtocol({ protocol }: Snapshot, access: Access): void {
  const [role, version, maximum, listed] =
    access === 'read'
      ? (['reader', protocol.minReaderVersion, MAX_READER_VERSION, protocol.readerFeatures] as const)
      : (['writer', protocol.minWriterVersion, MAX_WRITER_VERSION, protocol.writerFeatures] as const);
  if (version > maximum) throw unsupported(`${role} version ${version}`, access, 'in its protocol');
  for (const name of listed ?? []) {
    if (Object.hasOwn(SUPPORTED_FEATURES, releasedName(name)) || Object.hasOwn(DORMANT, name)) continue;
    throw unsupported(name, access, 'in its protocol');
  }
}

function checkDormant({ metadata }: Snapshot): void {
  for (const [feature, key] of Object.entries(DORMANT)) {
    // A switch that cannot be parsed counts as on.
    const isOn = parseBoolean(metadata.configuration[key] ?? 'false') !== false;
    if (isOn) throw unsupported(feature, 'write', `by the property ${key}`);
  }
}

function checkColumnsReadable({ metadata, schema, mappingMode }: Snapshot): void {
  const mode = metadata.configuration[MAPPING_MODE] ?? 'none';
  if (!parseChoice(mode, MAPPING_MODES)) throw unsupported('columnMapping', 'read', `in the mode ${showValue(mode)}`);
  checkMapping(schema, mappingMode);
  for (const { field, name } of fieldsWithin(schema)) {
    const change = typeChangesOf(field).find((each) => !isReadableChange(each));
    if (change) throw unsupported('typeWidening', 'read', `from ${change.from} to ${change.to}, on column ${name}`);
  }
}

function checkColumnsWritable({ metadata, schema, mappingMode, properties }: Snapshot): void {
  if (schema.fields.length > 0 && !isStorable(schema)) {
    throw unsupported('void', 'write', 'in an array or a map, or as every field of a struct');
  }
  // Engines disagree on which of the two counts.
  if (!parseChoice(metadata.configuration[MAPPING_MODE] ?? 'none', [mappingMode])) {
    throw unsupported('columnMapping', 'write', 'by its properties, but not in its protocol');
  }
  if (properties.rowTracking && !properties.rowTrackingColumns) {
    throw unsupported('rowTracking', 'write', 'without naming its hidden columns');
  }
  for (const { field, name } of fieldsWithin(schema)) {
    if (field.type.kind === 'struct') continue;
    for (const inner of fieldsWithin(field.type)) {
      if (INVARIANT in inner.field.metadata) throw unsupported('invariants', 'write', `inside the elements of ${name}`);
    }
  }
}

function checkLayout({ metadata, schema }: Snapshot): void {
  const { provider } = metadata.format;
  if (provider.toLowerCase() !== 'parquet') throw unsupported(provider, 'read', 'as its file format');
  const nested = schema.fields.find((each) => isNested(each.type) && metadata.partitionColumns.includes(each.name));
  if (nested) {
    const message = `The table is partitioned by ${showValue(nested.name)}, a nested column, which Delta forbids.`;
    throw new DeltaError('DELTA_CORRUPT_TABLE', message);
  }
}

/** Data files leave void out, which is impossible where nothing would remain. */
export function isStorable(type: DeltaType): boolean {
  if (type.kind === 'struct') {
    return type.fields.some((each) => each.type.kind !== 'void') && type.fields.every((each) => isStorable(each.type));
  }
  if (!isNested(type)) return true;
  return [...typesWithin(type)].every(
    (inner) => inner.kind !== 'void' && (inner.kind !== 'struct' || inner.fields.length > 0),
  );
}

function unsupported(feature: string, access: Access, where: string): UnsupportedFeatureError {
  const next =
    access === 'read'
      ? 'Use another engine for this table.'
      : 'It can still be read. Write to it with another engine, or drop the feature there.';
  return new UnsupportedFeatureError(
    feature,
    `The table uses ${feature} (${where}), so deltawright cannot ${access === 'read' ? 'read' : 'write to'} it. ${next}`,
  );
}
