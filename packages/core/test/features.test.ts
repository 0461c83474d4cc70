import { checkReadable, checkWritable, formatSchemaString, parseSchemaString } from '@deltawright/core';
import { parseSchema } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import { errorOf, tableOf } from './tables.ts';

const listing = (readerFeatures: string[], writerOnly: string[] = []) => ({
  minReaderVersion: 3,
  minWriterVersion: 7,
  readerFeatures,
  writerFeatures: [...readerFeatures, ...writerOnly],
});
const fieldJson = (type: unknown, metadata = {}) => ({ name: 'c', type, nullable: true, metadata });
const structJson = (...fields: object[]) => ({ type: 'struct', fields });
const withColumn = (type: unknown, metadata = {}) =>
  tableOf(undefined, { schemaString: JSON.stringify(structJson(fieldJson(type, metadata))) });
const withProperty = (key: string, value: string) => tableOf(undefined, { configuration: { [key]: value } });
const inList = (elementType: unknown) => ({ type: 'array', elementType, containsNull: true });

describe('table features', () => {
  it('accepts supported features, and listed ones that are not in use', () => {
    const protocol = listing(
      ['deletionVectors', 'timestampNtz', 'v2Checkpoint', 'vacuumProtocolCheck', 'columnMapping', 'variantType'].concat(
        ['variantType-preview', 'variantShredding', 'typeWidening', 'typeWidening-preview'],
      ),
      ['appendOnly', 'domainMetadata', 'invariants', 'checkConstraints', 'generatedColumns', 'identityColumns'].concat([
        'allowColumnDefaults',
        'changeDataFeed',
        'inCommitTimestamp',
        'icebergCompatV2',
        'rowTracking',
        'clustering',
        'checkpointProtection',
      ]),
    );
    const configuration = {
      'delta.columnMapping.mode': 'none',
      'delta.enableChangeDataFeed': 'FALSE',
      'delta.enableInCommitTimestamps': 'false',
      'delta.enableTypeWidening': 'true',
      'delta.rowTrackingSuspended': 'true',
    };
    expect(() => checkWritable(tableOf(undefined, { configuration }, protocol))).not.toThrow();
    expect(() => checkWritable(tableOf(undefined, {}, { minReaderVersion: 2, minWriterVersion: 6 }))).not.toThrow();
  });

  it.each([
    ['columnMapping', withProperty('delta.columnMapping.mode', 'novel')],
    ['interval day', withColumn('interval day')],
    ['udt', withColumn({ type: 'udt' })],
    ['typeWidening', withColumn('long', { 'delta.typeChanges': [{ fromType: 'string', toType: 'long' }] })],
    ['catalogManaged', tableOf(undefined, {}, listing(['catalogManaged']))],
    ['novel', tableOf(undefined, {}, listing(['novel']))],
    ['reader version 4', tableOf(undefined, {}, { minReaderVersion: 4, minWriterVersion: 7 })],
    ['orc', tableOf(undefined, { format: { provider: 'orc', options: {} } })],
  ])('refuses to read or write %s', (feature, table) => {
    for (const check of [checkReadable, checkWritable, checkReadable]) {
      const message = expect.stringContaining(feature);
      expect(errorOf(() => check(table))).toMatchObject({ code: 'DELTA_UNSUPPORTED_FEATURE', feature, message });
    }
  });

  it.each([
    ['invariants', withColumn(inList(structJson(fieldJson('long', { 'delta.invariants': '{}' }))))],
    ['columnMapping', withProperty('delta.columnMapping.mode', 'name')],
    [
      'rowTracking',
      tableOf(undefined, { configuration: { 'delta.enableRowTracking': 'true' } }, listing([], ['rowTracking'])),
    ],
    ['inCommitTimestamp-preview', withProperty('delta.enableInCommitTimestamps-preview', 'true')],
    ['icebergCompatV1', withProperty('delta.enableIcebergCompatV1', 'true')],
    ['icebergCompatV2', withProperty('delta.enableIcebergCompatV2', 'true')],
    ['icebergCompatV3', withProperty('delta.enableIcebergCompatV3', 'true')],
    ['void', withColumn(inList('void'))],
    ['writer version 8', tableOf(undefined, {}, { minReaderVersion: 1, minWriterVersion: 8 })],
    ...['materializePartitionColumns', 'constructor', 'coordinatedCommits-preview', 'novel'].map(
      (name) => [name, tableOf(undefined, {}, listing([], [name]))] as const,
    ),
  ])('reads but refuses to write %s', (feature, table) => {
    checkReadable(table);
    expect(errorOf(() => checkWritable(table))).toMatchObject({ feature, message: expect.stringContaining(feature) });
  });

  it('checks again when only the protocol changes', () => {
    const table = tableOf();
    checkWritable(table);
    const upgraded = table.apply([{ version: 1, actions: [{ protocol: listing([], ['novel']) }] }]);
    expect(errorOf(() => checkWritable(upgraded)).feature).toBe('novel');
  });
});

describe('schema strings', () => {
  it('round-trip nested types and nullability', () => {
    const schema = parseSchema({ m: 'map<string, array<struct<d: decimal(38,6) not null>>>', t: 'timestamp_ntz' });
    expect(parseSchemaString(formatSchemaString(schema))).toEqual(schema);
  });

  it('keep field metadata digit for digit', () => {
    const metadata = '{"mark":9223372036854775807,"scale":1.0,"n":2,"__proto__":[null,{"x":1E-8}]}';
    const text = `{"type":"struct","fields":[{"name":"a","type":"long","nullable":false,"metadata":${metadata}}]}`;
    expect(formatSchemaString(parseSchemaString(text))).toBe(text);
  });

  it.each(['{', '"long"', '{"type":"struct"}', JSON.stringify(structJson(fieldJson('decimal(39,0)')))])(
    'refuse %s',
    (text) => expect(errorOf(() => parseSchemaString(text)).code).toBe('DELTA_CORRUPT_TABLE'),
  );

  it('refuse nesting past the limit', () => {
    const deep = Array.from({ length: 100 }).reduce(inList, 'long');
    expect(errorOf(() => withColumn(deep).schema).code).toBe('DELTA_LIMIT_EXCEEDED');
  });
});

describe('table properties', () => {
  it('have defaults', () => {
    expect(tableOf().properties).toEqual({
      appendOnly: false,
      deletionVectors: false,
      changeDataFeed: false,
      inCommitTimestamps: false,
      rowTracking: false,
      isolationLevel: 'WriteSerializable',
      checkpointInterval: undefined,
      codec: 'snappy',
      autoCompact: false,
      expiredLogCleanup: true,
      deletedFileRetentionMs: 604_800_000,
      logRetentionMs: 2_592_000_000,
      indexedColumnCount: 32,
      stringPrefixLength: 32,
    });
  });

  it.each([
    ['parquet.compression.codec', 'ZSTD', { codec: 'zstd' }],
    ['parquet.compression.codec', 'gzip', { codec: 'snappy' }],
    ['logRetentionDuration', 'INTERVAL 2 Weeks', { logRetentionMs: 1_209_600_000 }],
    ['logRetentionDuration', '1 day 12 hours', { logRetentionMs: 129_600_000 }],
    ['logRetentionDuration', 'interval 0 seconds', { logRetentionMs: 0 }],
    ['logRetentionDuration', 'interval 1 month', { logRetentionMs: Infinity }],
    ['logRetentionDuration', 'interval -1 day', { logRetentionMs: Infinity }],
    ['logRetentionDuration', '', { logRetentionMs: Infinity }],
    ['enableExpiredLogCleanup', 'maybe', { expiredLogCleanup: false }],
    ['appendOnly', 'maybe', { appendOnly: true }],
    ['isolationLevel', 'SnapshotIsolation', { isolationLevel: 'Serializable' }],
    ['checkpointInterval', '0', { checkpointInterval: undefined }],
    ['targetFileSize', '100mb', { targetFileSize: 104_857_600 }],
    ['autoOptimize.autoCompact', 'auto', { autoCompact: true }],
    ['autoOptimize.autoCompact', 'false', { autoCompact: false }],
    ['enableDeletionVectors', 'true', { deletionVectors: false }],
    ['enableChangeDataFeed', 'maybe', { changeDataFeed: true }],
    ['enableChangeDataCapture', 'true', { changeDataFeed: true }],
    ['enableRowTracking', 'true', { rowTracking: false }],
    ['enableInCommitTimestamps', 'true', { inCommitTimestamps: false }],
    ['dataSkippingStatsColumns', 'a, s.`b``.c`', { statisticsColumns: [['a'], ['s', 'b`.c']] }],
  ])('read %s = %j', (key, value, expected) => {
    expect(withProperty(`delta.${key}`, value).properties).toMatchObject(expected);
  });

  it('allow new vectors only with both the feature and the property', () => {
    const configuration = { 'delta.enableDeletionVectors': 'true' };
    expect(tableOf(undefined, { configuration }, listing(['deletionVectors'])).properties.deletionVectors).toBe(true);
    expect(tableOf(undefined, {}, listing(['deletionVectors'])).properties.deletionVectors).toBe(false);
  });
});
