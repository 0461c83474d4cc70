import { MS_PER_DAY } from '@deltawright/schema';
import type { Metadata, Protocol } from './actions.ts';
import { MAX_COLUMN_ID } from './column-mapping.ts';
import {
  parseBoolean,
  parseByteSize,
  parseChoice,
  parseColumnList,
  parseDuration,
  parseInteger,
} from './property-values.ts';
import { supports } from './protocol.ts';

export type Configuration = Metadata['configuration'];

export const ROW_ID_COLUMN = 'delta.rowTracking.materializedRowIdColumnName';
export const ROW_VERSION_COLUMN = 'delta.rowTracking.materializedRowCommitVersionColumnName';
export const ROW_TRACKING_SUSPENDED = 'delta.rowTrackingSuspended';

/** The version and the time at which in-commit timestamps were turned on. */
export const ENABLEMENT_PROPERTIES = [
  'delta.inCommitTimestampEnablementVersion',
  'delta.inCommitTimestampEnablementTimestamp',
];

/** These describe the table's whole history, so they outlast a replacement or a restore. */
export const LASTING_PROPERTIES = [
  MAX_COLUMN_ID,
  ROW_ID_COLUMN,
  ROW_VERSION_COLUMN,
  ROW_TRACKING_SUSPENDED,
  'delta.requireCheckpointProtectionBeforeVersion',
];

export const ISOLATION_LEVELS = ['Serializable', 'WriteSerializable'] as const;
export type IsolationLevel = (typeof ISOLATION_LEVELS)[number];

/** The `delta.` properties that we honour, with their defaults. An unparsable retention is Infinity. */
export interface TableProperties {
  readonly appendOnly: boolean;
  /** Whether new deletion vectors may be written. Existing ones always apply. */
  readonly deletionVectors: boolean;
  readonly changeDataFeed: boolean;
  readonly inCommitTimestamps: boolean;
  /** Whether rows keep their ids when they are copied or updated. */
  readonly rowTracking: boolean;
  /** The hidden columns in which data files keep those ids. */
  readonly rowTrackingColumns?: { readonly rowId: string; readonly rowCommitVersion: string };
  readonly isolationLevel: IsolationLevel;
  /** Absent: the writer chooses. */
  readonly checkpointInterval?: number;
  readonly targetFileSize?: number;
  /** Snappy stands in for every codec but Zstandard. */
  readonly codec: 'snappy' | 'zstd';
  readonly autoCompact: boolean;
  readonly expiredLogCleanup: boolean;
  readonly deletedFileRetentionMs: number;
  readonly logRetentionMs: number;
  /** Absent: transaction records are kept for ever. */
  readonly transactionRetentionMs?: number;
  /** How many leading columns get statistics, unless `statisticsColumns` names them. May be Infinity. */
  readonly indexedColumnCount: number;
  readonly statisticsColumns?: readonly (readonly string[])[];
  readonly stringPrefixLength: number;
}

/** Never throws: a value that cannot be parsed takes the meaning that risks least. */
export function readProperties(metadata: Metadata, protocol: Protocol): TableProperties {
  const { configuration } = metadata;
  const { [ROW_ID_COLUMN]: rowId, [ROW_VERSION_COLUMN]: rowCommitVersion } = configuration;
  const read = <Parsed>(name: string, parse: (text: string) => Parsed | undefined, unparsable?: Parsed) => {
    const text = configuration[`delta.${name}`];
    return text === undefined ? undefined : (parse(text) ?? unparsable);
  };
  const retention = (name: string) => read(name, parseDuration, Infinity);
  const indexedColumnCount = read('dataSkippingNumIndexedCols', (text) => parseInteger(text, -1)) ?? 32;
  const vectorsSupported = [protocol.readerFeatures, protocol.writerFeatures].every((features) =>
    features?.includes('deletionVectors'),
  );
  return {
    appendOnly: read('appendOnly', parseBoolean, true) ?? false,
    deletionVectors: vectorsSupported && (read('enableDeletionVectors', parseBoolean) ?? false),
    changeDataFeed:
      read('enableChangeDataFeed', parseBoolean, true) ?? read('enableChangeDataCapture', parseBoolean, true) ?? false,
    inCommitTimestamps:
      supports(protocol, 'inCommitTimestamp') && (read('enableInCommitTimestamps', parseBoolean, true) ?? false),
    rowTracking: assignsRowIds(metadata, protocol) && (read('enableRowTracking', parseBoolean) ?? false),
    rowTrackingColumns: rowId && rowCommitVersion ? { rowId, rowCommitVersion } : undefined,
    isolationLevel:
      read('isolationLevel', (text) => parseChoice(text, ISOLATION_LEVELS), 'Serializable') ?? 'WriteSerializable',
    checkpointInterval: read('checkpointInterval', (text) => parseInteger(text, 1)),
    targetFileSize: read('targetFileSize', parseByteSize),
    codec: read('parquet.compression.codec', (text) => parseChoice(text, ['zstd'] as const)) ?? 'snappy',
    autoCompact:
      read('autoOptimize.autoCompact', (text) => parseChoice(text, ['true', 'auto', 'legacy'])) !== undefined,
    expiredLogCleanup: read('enableExpiredLogCleanup', parseBoolean, false) ?? true,
    deletedFileRetentionMs: retention('deletedFileRetentionDuration') ?? 7 * MS_PER_DAY,
    logRetentionMs: retention('logRetentionDuration') ?? 30 * MS_PER_DAY,
    transactionRetentionMs: retention('setTransactionRetentionDuration'),
    indexedColumnCount: indexedColumnCount === -1 ? Infinity : indexedColumnCount,
    statisticsColumns: read('dataSkippingStatsColumns', parseColumnList),
    stringPrefixLength: read('dataSkippingStringPrefixLength', (text) => parseInteger(text, 0)) ?? 32,
  };
}

/** Once the protocol lists row tracking, every new file needs row ids, whether or not the feature is enabled. */
export function assignsRowIds({ configuration }: Metadata, protocol: Protocol): boolean {
  return supports(protocol, 'rowTracking') && !parseBoolean(configuration[ROW_TRACKING_SUSPENDED] ?? '');
}

/** The configuration with those keys as `source` has them, or without them where it has none. */
export function copyProperties(configuration: Configuration, source: Configuration, keys: readonly string[]) {
  return Object.fromEntries([
    ...Object.entries(configuration).filter(([key]) => !keys.includes(key)),
    ...Object.entries(source).filter(([key]) => keys.includes(key)),
  ]);
}
