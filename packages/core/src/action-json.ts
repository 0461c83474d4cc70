import { DeltaError, showValue } from '@deltawright/schema';
import { LosslessNumber } from 'lossless-json';
import type {
  Action,
  AddFile,
  CdcFile,
  CommitInfo,
  DeletionVector,
  DomainMetadata,
  Metadata,
  PartitionValues,
  Protocol,
  RemoveFile,
  Txn,
} from './actions.ts';
import { isJsonObject, type JsonObject } from './json.ts';

type Reader<Read> = (value: unknown, name: string) => Read;

const NO_VALUES = {};

/** Checks one line of the log and keeps its known fields, with nulls as absent. Undefined for an unknown action. */
export function readAction(json: unknown): Action | undefined {
  const line = object(json, 'an action');
  if (isPresent(line.add)) return { add: readAdd(object(line.add, 'add')) };
  if (isPresent(line.remove)) return { remove: readRemove(object(line.remove, 'remove')) };
  if (isPresent(line.txn)) return { txn: readTxn(object(line.txn, 'txn')) };
  if (isPresent(line.metaData)) return { metaData: readMetadata(object(line.metaData, 'metaData')) };
  if (isPresent(line.protocol)) return { protocol: readProtocol(object(line.protocol, 'protocol')) };
  if (isPresent(line.cdc)) return { cdc: readCdc(object(line.cdc, 'cdc')) };
  if (isPresent(line.domainMetadata)) return { domainMetadata: readDomain(object(line.domainMetadata, 'domain')) };
  return isJsonObject(line.commitInfo) ? { commitInfo: readCommitInfo(line.commitInfo) } : undefined;
}

function readAdd(json: JsonObject): AddFile {
  return {
    path: text(json.path, 'add.path'),
    partitionValues: optional(textMap, json.partitionValues, 'add.partitionValues') ?? NO_VALUES,
    size: integer(json.size, 'add.size'),
    modificationTime: optional(integer, json.modificationTime, 'add.modificationTime') ?? 0,
    dataChange: optional(flag, json.dataChange, 'add.dataChange') ?? true,
    stats: typeof json.stats === 'string' ? json.stats : undefined,
    tags: optional(textMap, json.tags, 'add.tags'),
    deletionVector: optional(readVector, json.deletionVector, 'add.deletionVector'),
    baseRowId: optional(integer, json.baseRowId, 'add.baseRowId'),
    defaultRowCommitVersion: optional(integer, json.defaultRowCommitVersion, 'add.defaultRowCommitVersion'),
    clusteringProvider: optional(text, json.clusteringProvider, 'add.clusteringProvider'),
  };
}

function readRemove(json: JsonObject): RemoveFile {
  return {
    path: text(json.path, 'remove.path'),
    deletionTimestamp: optional(integer, json.deletionTimestamp, 'remove.deletionTimestamp'),
    dataChange: optional(flag, json.dataChange, 'remove.dataChange') ?? true,
    extendedFileMetadata: optional(flag, json.extendedFileMetadata, 'remove.extendedFileMetadata'),
    partitionValues: optional(textMap, json.partitionValues, 'remove.partitionValues'),
    size: optional(integer, json.size, 'remove.size'),
    tags: optional(textMap, json.tags, 'remove.tags'),
    deletionVector: optional(readVector, json.deletionVector, 'remove.deletionVector'),
    baseRowId: optional(integer, json.baseRowId, 'remove.baseRowId'),
    defaultRowCommitVersion: optional(integer, json.defaultRowCommitVersion, 'remove.defaultRowCommitVersion'),
  };
}

function readCdc(json: JsonObject): CdcFile {
  return {
    path: text(json.path, 'cdc.path'),
    partitionValues: optional(textMap, json.partitionValues, 'cdc.partitionValues') ?? NO_VALUES,
    size: integer(json.size, 'cdc.size'),
    dataChange: false,
    tags: optional(textMap, json.tags, 'cdc.tags'),
  };
}

function readVector(value: unknown, name: string): DeletionVector {
  const json = object(value, name);
  return {
    storageType: text(json.storageType, `${name}.storageType`),
    pathOrInlineDv: text(json.pathOrInlineDv, `${name}.pathOrInlineDv`),
    offset: optional(integer, json.offset, `${name}.offset`),
    sizeInBytes: integer(json.sizeInBytes, `${name}.sizeInBytes`),
    cardinality: integer(json.cardinality, `${name}.cardinality`),
  };
}

function readTxn(json: JsonObject): Txn {
  return {
    appId: text(json.appId, 'txn.appId'),
    version: long(json.version, 'txn.version'),
    lastUpdated: optional(integer, json.lastUpdated, 'txn.lastUpdated'),
  };
}

function readMetadata(json: JsonObject): Metadata {
  const format = optional(object, json.format, 'metaData.format');
  return {
    id: text(json.id, 'metaData.id'),
    name: optional(text, json.name, 'metaData.name'),
    description: optional(text, json.description, 'metaData.description'),
    format: {
      provider: optional(text, format?.provider, 'metaData.format.provider') ?? 'parquet',
      options: optional(settings, format?.options, 'metaData.format.options') ?? NO_VALUES,
    },
    // Spark can create a table before it has a schema.
    schemaString: optional(text, json.schemaString, 'metaData.schemaString') ?? '{"type":"struct","fields":[]}',
    partitionColumns: optional(textList, json.partitionColumns, 'metaData.partitionColumns') ?? [],
    configuration: optional(settings, json.configuration, 'metaData.configuration') ?? NO_VALUES,
    createdTime: optional(integer, json.createdTime, 'metaData.createdTime'),
  };
}

function readProtocol(json: JsonObject): Protocol {
  return {
    minReaderVersion: integer(json.minReaderVersion, 'protocol.minReaderVersion'),
    minWriterVersion: integer(json.minWriterVersion, 'protocol.minWriterVersion'),
    readerFeatures: optional(textList, json.readerFeatures, 'protocol.readerFeatures'),
    writerFeatures: optional(textList, json.writerFeatures, 'protocol.writerFeatures'),
  };
}

function readDomain(json: JsonObject): DomainMetadata {
  return {
    domain: text(json.domain, 'domainMetadata.domain'),
    configuration: optional(text, json.configuration, 'domainMetadata.configuration') ?? '',
    removed: optional(flag, json.removed, 'domainMetadata.removed') ?? false,
  };
}

const COMMIT_INFO_TYPES: Readonly<Record<string, string>> = {
  timestamp: 'number',
  inCommitTimestamp: 'number',
  operation: 'string',
  operationParameters: 'object',
  operationMetrics: 'object',
  readVersion: 'number',
  isolationLevel: 'string',
  isBlindAppend: 'boolean',
  txnId: 'string',
  engineInfo: 'string',
  userMetadata: 'string',
};

function readCommitInfo(json: JsonObject): CommitInfo {
  const isUsable = ([name, value]: [string, unknown]) =>
    isPresent(value) && (!Object.hasOwn(COMMIT_INFO_TYPES, name) || typeof value === COMMIT_INFO_TYPES[name]);
  return Object.fromEntries(Object.entries(json).filter(isUsable));
}

function isPresent(value: unknown): boolean {
  return value !== undefined && value !== null;
}

function optional<Read>(read: Reader<Read>, value: unknown, name: string): Read | undefined {
  return isPresent(value) ? read(value, name) : undefined;
}

function object(value: unknown, name: string): JsonObject {
  return isJsonObject(value) ? value : refuse(value, name, 'an object');
}

function text(value: unknown, name: string): string {
  return typeof value === 'string' ? value : refuse(value, name, 'a string');
}

function flag(value: unknown, name: string): boolean {
  return typeof value === 'boolean' ? value : refuse(value, name, 'true or false');
}

function integer(value: unknown, name: string): number {
  const number = value instanceof LosslessNumber ? Number(value.value) : value;
  return Number.isInteger(number) ? (number as number) : refuse(value, name, 'a whole number');
}

function long(value: unknown, name: string): bigint {
  const isNumeric = typeof value === 'bigint' || typeof value === 'number' || value instanceof LosslessNumber;
  const exact = isNumeric && /^-?\d{1,19}$/.test(String(value)) ? BigInt(String(value)) : undefined;
  return exact !== undefined && BigInt.asIntN(64, exact) === exact ? exact : refuse(value, name, 'a 64-bit integer');
}

function textList(value: unknown, name: string): string[] {
  return Array.isArray(value) ? value.map((item) => text(item, name)) : refuse(value, name, 'a list');
}

function textMap(value: unknown, name: string): PartitionValues {
  const items = Object.values(object(value, name));
  if (items.length === 0) return NO_VALUES;
  if (items.every((item) => item === null || typeof item === 'string')) return value as PartitionValues;
  return refuse(value, name, 'a map of strings');
}

function settings(value: unknown, name: string): Record<string, string> {
  const entries = Object.entries(textMap(value, name));
  return Object.fromEntries(entries.filter((entry): entry is [string, string] => entry[1] !== null));
}

function refuse(value: unknown, name: string, expected: string): never {
  throw new DeltaError('DELTA_INVALID_ARGUMENT', `${name} must be ${expected}, not ${showValue(value)}`);
}
