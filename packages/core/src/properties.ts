import { MS_PER_DAY } from '@deltawright/schema';
import type { Metadata, Protocol } from './actions.ts';
import {
  parseBoolean,
  parseByteSize,
  parseChoice,
  parseColumnList,
  parseDuration,
  parseInteger,
} from './property-values.ts';

export const ISOLATION_LEVELS = ['Serializable', 'WriteSerializable'] as const;
export type IsolationLevel = (typeof ISOLATION_LEVELS)[number];

/** The `delta.` properties that we honour, with their defaults. An unparsable retention is Infinity. */
export interface TableProperties {
  readonly appendOnly: boolean;
  /** Whether new deletion vectors may be written. Existing ones always apply. */
  readonly deletionVectors: boolean;
  readonly isolationLevel: IsolationLevel;
  readonly checkpointInterval: number;
  readonly targetFileSize?: number;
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
export function readProperties({ configuration }: Metadata, protocol: Protocol): TableProperties {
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
    isolationLevel:
      read('isolationLevel', (text) => parseChoice(text, ISOLATION_LEVELS), 'Serializable') ?? 'WriteSerializable',
    checkpointInterval: read('checkpointInterval', (text) => parseInteger(text, 1)) ?? 10,
    targetFileSize: read('targetFileSize', parseByteSize),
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
