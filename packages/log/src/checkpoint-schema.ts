import { type DeltaType, type Field, field, struct, type Value } from '@deltawright/schema';

const STRING: DeltaType = { kind: 'string' };
const INTEGER: DeltaType = { kind: 'integer' };
const LONG: DeltaType = { kind: 'long' };
const BOOLEAN: DeltaType = { kind: 'boolean' };
const STRINGS: DeltaType = { kind: 'array', element: STRING, containsNull: true };
const STRING_MAP: DeltaType = { kind: 'map', key: STRING, value: STRING, valueContainsNull: true };
/** A long that actions hold as a bigint. It is told from the others by identity. */
const EXACT_LONG: DeltaType = { kind: 'long' };
const NO_ENTRIES = Object.freeze({});

function fieldsOf(types: Record<string, DeltaType>): Field[] {
  return Object.entries(types).map(([name, type]) => field(name, type));
}

function record(types: Record<string, DeltaType>): DeltaType {
  return struct(fieldsOf(types));
}

const DELETION_VECTOR = record({
  storageType: STRING,
  pathOrInlineDv: STRING,
  offset: INTEGER,
  sizeInBytes: INTEGER,
  cardinality: LONG,
});

/** A checkpoint has a column for each kind of action, and a row for each action. */
export const ACTION_FIELDS = fieldsOf({
  txn: record({ appId: STRING, version: EXACT_LONG, lastUpdated: LONG }),
  add: record({
    path: STRING,
    partitionValues: STRING_MAP,
    size: LONG,
    modificationTime: LONG,
    dataChange: BOOLEAN,
    tags: STRING_MAP,
    deletionVector: DELETION_VECTOR,
    baseRowId: LONG,
    defaultRowCommitVersion: LONG,
    clusteringProvider: STRING,
    stats: STRING,
  }),
  remove: record({
    path: STRING,
    deletionTimestamp: LONG,
    dataChange: BOOLEAN,
    extendedFileMetadata: BOOLEAN,
    partitionValues: STRING_MAP,
    size: LONG,
    deletionVector: DELETION_VECTOR,
    baseRowId: LONG,
    defaultRowCommitVersion: LONG,
  }),
  metaData: record({
    id: STRING,
    name: STRING,
    description: STRING,
    format: record({ provider: STRING, options: STRING_MAP }),
    schemaString: STRING,
    partitionColumns: STRINGS,
    configuration: STRING_MAP,
    createdTime: LONG,
  }),
  protocol: record({
    minReaderVersion: INTEGER,
    minWriterVersion: INTEGER,
    readerFeatures: STRINGS,
    writerFeatures: STRINGS,
  }),
  domainMetadata: record({ domain: STRING, configuration: STRING, removed: BOOLEAN }),
});

export const SIDECAR_FIELD = field('sidecar', record({ path: STRING, sizeInBytes: LONG }));

/** An action's body, or a part of one, as the value of its checkpoint column. */
export function toColumnValue(input: unknown, type: DeltaType): Value {
  if (input === undefined || input === null) return null;
  switch (type.kind) {
    case 'struct':
      return type.fields.map((each) => toColumnValue((input as Record<string, unknown>)[each.name], each.type));
    case 'map':
      return Object.entries(input).map(([key, value]) => [key, toColumnValue(value, type.value)]);
    case 'long':
      return BigInt(input as number | bigint);
    default:
      return input as Value;
  }
}

/** The reverse. A null field is left out, as it is in a commit. */
export function fromColumnValue(value: Value, type: DeltaType): unknown {
  switch (type.kind) {
    case 'struct': {
      const body: Record<string, unknown> = {};
      for (const [index, each] of type.fields.entries()) {
        const item = (value as Value[])[index];
        if (item !== null) body[each.name] = fromColumnValue(item, each.type);
      }
      return body;
    }
    case 'map':
      return (value as Value[]).length === 0 ? NO_ENTRIES : Object.fromEntries(value as [string, string | null][]);
    case 'long':
      return type === EXACT_LONG ? value : Number(value);
    default:
      return value;
  }
}
