import {
  DeltaError,
  type DeltaType,
  isNested,
  type StructType,
  showValue,
  typesWithin,
  UnsupportedFeatureError,
} from '@deltawright/schema';
import type { Metadata, Protocol } from './actions.ts';
import { parseBoolean } from './property-values.ts';
import { fieldsWithin } from './schema-string.ts';

/** What the checks need of a snapshot, or of a table that is about to be created. */
interface Table {
  readonly protocol: Protocol;
  readonly metadata: Metadata;
  readonly schema: StructType;
}

/** A feature that we lack, and that asks nothing of us until a table puts it to use. */
interface DormantFeature {
  readonly name: string;
  readonly bindsReaders?: boolean;
  /** Whether a table property puts it to use. */
  readonly byProperty?: (key: string, value: string) => boolean;
  /** The start of a key in a field's metadata that puts it to use. */
  readonly byFieldKey?: string;
}

const MAX_READER_VERSION = 3;
const MAX_WRITER_VERSION = 7;

/** A variant column is refused where the schema is parsed, so the variant features alone ask nothing. */
const SUPPORTED = [
  'appendOnly',
  'deletionVectors',
  'domainMetadata',
  'timestampNtz',
  'v2Checkpoint',
  'vacuumProtocolCheck',
  'variantType',
  'variantShredding',
];

const DORMANT: readonly DormantFeature[] = [
  {
    name: 'columnMapping',
    bindsReaders: true,
    byProperty: (key, value) => key === 'delta.columnMapping.mode' && value.toLowerCase() !== 'none',
  },
  { name: 'typeWidening', bindsReaders: true, byFieldKey: 'delta.typeChanges' },
  { name: 'invariants', byFieldKey: 'delta.invariants' },
  { name: 'checkConstraints', byProperty: (key) => key.toLowerCase().startsWith('delta.constraints.') },
  { name: 'generatedColumns', byFieldKey: 'delta.generationExpression' },
  { name: 'identityColumns', byFieldKey: 'delta.identity.' },
  { name: 'allowColumnDefaults', byFieldKey: 'CURRENT_DEFAULT' },
  { name: 'charVarchar', byFieldKey: '__CHAR_VARCHAR_TYPE_STRING' },
  { name: 'changeDataFeed', byProperty: (key, value) => isOn(/^delta\.enableChangeData(Feed|Capture)$/, key, value) },
  { name: 'inCommitTimestamp', byProperty: (key, value) => isOn(/^delta\.enableInCommitTimestamps/, key, value) },
  { name: 'icebergCompatV1', byProperty: (key, value) => isOn(/^delta\.enableIcebergCompatV1$/, key, value) },
  { name: 'icebergCompatV2', byProperty: (key, value) => isOn(/^delta\.enableIcebergCompatV2$/, key, value) },
  { name: 'icebergCompatV3', byProperty: (key, value) => isOn(/^delta\.enableIcebergCompatV3$/, key, value) },
];

/** A switch that cannot be parsed counts as on. */
function isOn(name: RegExp, key: string, value: string): boolean {
  return name.test(key) && parseBoolean(value) !== false;
}

/** Throws UnsupportedFeatureError, by name, unless we can read the table correctly. */
export function checkReadable(table: Table): void {
  check(table, 'read');
}

/** Throws UnsupportedFeatureError, by name, unless we can both read and change the table correctly. */
export function checkWritable(table: Table): void {
  check(table, 'write');
}

type Access = 'read' | 'write';

/** Every operation checks, and the answer changes only with the protocol or the metadata. */
const passed = { read: new WeakMap<Metadata, Protocol>(), write: new WeakMap<Metadata, Protocol>() };

function check(table: Table, access: Access): void {
  if (passed[access].get(table.metadata) === table.protocol) return;
  if (access === 'write') check(table, 'read');
  checkProtocol(table, access);
  for (const feature of DORMANT) {
    const use = (feature.bindsReaders ? 'read' : 'write') === access && findUse(feature, table);
    if (use) throw unsupported(feature.name, access, use);
  }
  if (access === 'read') checkLayout(table);
  else if (table.schema.fields.length > 0 && !isStorable(table.schema)) {
    throw unsupported('void', access, 'in an array or a map, or as every field of a struct');
  }
  passed[access].set(table.metadata, table.protocol);
}

function checkProtocol({ protocol, metadata }: Table, access: Access): void {
  const [role, version, maximum, listed] =
    access === 'read'
      ? (['reader', protocol.minReaderVersion, MAX_READER_VERSION, protocol.readerFeatures] as const)
      : (['writer', protocol.minWriterVersion, MAX_WRITER_VERSION, protocol.writerFeatures] as const);
  if (version > maximum) throw unsupported(`${role} version ${version}`, access, 'in its protocol');
  for (const name of listed ?? []) {
    const released = name.replace(/-preview$/, '');
    if (SUPPORTED.includes(released) || DORMANT.some((feature) => feature.name === released)) continue;
    // Once listed, row tracking needs row ids on every new file, whether or not it is enabled.
    if (name === 'rowTracking' && parseBoolean(metadata.configuration['delta.rowTrackingSuspended'] ?? '')) continue;
    throw unsupported(name, access, 'in its protocol');
  }
}

function findUse({ byProperty, byFieldKey }: DormantFeature, table: Table): string | undefined {
  const property = Object.entries(table.metadata.configuration).find(([key, value]) => byProperty?.(key, value));
  if (property) return `by the property ${property[0]}`;
  if (byFieldKey === undefined) return undefined;
  for (const { field, name } of fieldsWithin(table.schema)) {
    const isUse = ([key, value]: [string, unknown]) =>
      key.startsWith(byFieldKey) && !(Array.isArray(value) && value.length === 0);
    if (Object.entries(field.metadata).some(isUse)) return `on column ${name}`;
  }
  return undefined;
}

function checkLayout({ metadata, schema }: Table): void {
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
