import { columnRules, defineTable, Snapshot } from '@deltawright/core';
import { field, parseSchema, struct } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import { committed, created, definitionOf, errorOf, MAPPED, tableOf, uuid } from './tables.ts';

const NO_VECTORS = { 'delta.enableDeletionVectors': 'false' };
const define = (more: any = {}, spec: any = { id: 'long', day: 'date', s: 'struct<a: int>' }) =>
  Snapshot.fromActions(0, defineTable({ schema: parseSchema(spec), id: 'new-id', nowMs: 5, uuid, ...more }).actions);
const listing = (readerFeatures: string[], writerFeatures: string[]) => ({
  minReaderVersion: 3,
  minWriterVersion: 7,
  readerFeatures,
  writerFeatures,
});

describe('defineTable', () => {
  it('turns vectors on and sets nothing else', () => {
    const { metadata, protocol } = define({ partitionBy: ['DAY'] });
    expect(metadata).toMatchObject({ id: 'new-id', createdTime: 5, partitionColumns: ['day'] });
    expect(metadata.configuration).toEqual({ 'delta.enableDeletionVectors': 'true' });
    expect(protocol).toEqual(listing(['deletionVectors'], ['deletionVectors']));
  });

  it('takes the smallest protocol that serves', () => {
    expect(define({ properties: NO_VECTORS }, { id: 'long not null' }).protocol).toEqual({
      minReaderVersion: 1,
      minWriterVersion: 2,
    });
    const properties = { ...NO_VECTORS, 'delta.appendOnly': 'TRUE' };
    expect(define({ properties }, { at: 'array<timestamp_ntz> not null' }).protocol).toEqual(
      listing(['timestampNtz'], ['timestampNtz', 'appendOnly', 'invariants']),
    );
  });

  it("keeps a replaced table's id and all that its protocol supports", () => {
    const legacy = tableOf(undefined, {}, { minReaderVersion: 2, minWriterVersion: 5 });
    const implied = ['appendOnly', 'invariants', 'checkConstraints', 'changeDataFeed', 'generatedColumns'];
    expect(define({ replaces: legacy })).toMatchObject({
      metadata: { id: 'table-id' },
      protocol: listing(['columnMapping', 'deletionVectors'], [...implied, 'columnMapping', 'deletionVectors']),
    });
    const modern = tableOf(undefined, {}, listing(['deletionVectors'], ['deletionVectors', 'domainMetadata']));
    const writerOnly = tableOf(undefined, {}, { minReaderVersion: 1, minWriterVersion: 7, writerFeatures: [] });
    for (const replaces of [legacy, modern, writerOnly]) {
      expect(define({ replaces, properties: NO_VECTORS }).protocol).toEqual(replaces.protocol);
    }
  });

  it('will not replace a table that we cannot write', () => {
    const replaces = tableOf(undefined, {}, listing([], ['novel']));
    expect(errorOf(() => define({ replaces })).feature).toBe('novel');
  });

  it('spells properties as every engine reads them', () => {
    const properties = {
      'Delta.AppendOnly': true,
      'delta.logRetentionDuration': '1 day 12 hours',
      'delta.deletedFileRetentionDuration': 'interval 14 days',
      'delta.targetFileSize': '1mb',
      'delta.isolationLevel': 'serializable',
      'delta.enableChangeDataFeed': 'false',
      Owner: 'Sales',
    };
    expect(define({ properties }).metadata.configuration).toEqual({
      'delta.enableDeletionVectors': 'true',
      'delta.appendOnly': 'true',
      'delta.logRetentionDuration': 'interval 36 hours',
      'delta.deletedFileRetentionDuration': 'interval 14 days',
      'delta.targetFileSize': '1048576',
      'delta.isolationLevel': 'Serializable',
      'delta.enableChangeDataFeed': 'false',
      Owner: 'Sales',
    });
  });

  it.each([
    ['delta.enableicebergcompatv2', 'true', 'icebergCompatV2'],
    ['delta.feature.catalogManaged', 'supported', 'catalogManaged'],
    ['delta.universalFormat.enabledFormats', 'iceberg', 'universalFormat'],
  ])('refuses %s = %s by name', (key, value, feature) => {
    expect(errorOf(() => define({ properties: { [key]: value } })).feature).toBe(feature);
  });

  it.each([
    ['delta.apendOnly', 'true'],
    ['delta.appendOnly', 'yes'],
    ['delta.checkpointInterval', '0'],
    ['delta.logRetentionDuration', '1 month'],
    ['delta.minWriterVersion', '7'],
    ['delta.feature.rowTracking', 'no'],
    ['delta.feature.clustering', 'supported'],
    ['delta.constraints.positive', 'id > 0'],
    ['delta.columnMapping.mode', 'names'],
    ['delta.columnMapping.maxColumnId', '9'],
    ['delta.dataSkippingStatsColumns', 'id,'],
    ['delta.dataSkippingStatsColumns', 's.b'],
    ['delta.dataSkippingStatsColumns', 'day'],
    ['owner', undefined],
  ])('refuses %s = %s', (key, value) => {
    expect(errorOf(() => define({ partitionBy: ['day'], properties: { [key]: value } }))).toMatchObject({
      code: 'DELTA_INVALID_ARGUMENT',
      message: expect.stringContaining(key),
    });
  });

  it.each([
    [['nope'], /top-level columns/],
    [['s.a'], /top-level columns/],
    [['s'], /primitive type/],
    [['day', 'Day'], /twice/],
    ['day', /must be an array/],
  ])('refuses partitioning by %j', (partitionBy, message) => {
    expect(() => define({ partitionBy })).toThrow(message);
  });

  it('refuses a table whose files would hold nothing', () => {
    expect(() => define({ partitionBy: ['id'] }, { id: 'long' })).toThrow(/Leave at least one out/);
    const voids = field('v', { kind: 'array', element: { kind: 'void' }, containsNull: true });
    for (const fields of [[], [voids], [field('s', struct([]))]]) {
      expect(errorOf(() => define({ schema: struct(fields) })).code).toBe('DELTA_INVALID_SCHEMA');
    }
  });
});

describe('defineTable with features', () => {
  it.each([
    [{ 'delta.enableChangeDataFeed': true }, 1, ['changeDataFeed']],
    [{ 'delta.columnMapping.mode': 'ID' }, 2, ['columnMapping']],
    [{ 'delta.enableRowTracking': true }, 1, ['rowTracking', 'domainMetadata']],
    [{ 'delta.enableInCommitTimestamps': true }, 1, ['inCommitTimestamp']],
    [{ 'delta.enableTypeWidening': true }, 3, ['typeWidening']],
    [{ 'delta.checkpointPolicy': 'v2' }, 3, ['v2Checkpoint']],
    [{ 'delta.feature.vacuumprotocolcheck': 'supported' }, 3, ['vacuumProtocolCheck']],
  ])('lists what %j needs', (properties, minReaderVersion, writerFeatures) => {
    const { protocol, metadata } = define({ properties: { ...NO_VECTORS, ...properties } });
    const readerFeatures = minReaderVersion === 3 ? writerFeatures : undefined;
    expect(protocol).toEqual({ minReaderVersion, minWriterVersion: 7, readerFeatures, writerFeatures });
    expect(Object.keys(metadata.configuration).join()).not.toContain('feature.');
  });

  it('lists variantType for a variant at any depth, and does not partition by one', () => {
    const table = define({ properties: NO_VECTORS }, { v: 'array<variant>' });
    expect(table.protocol).toEqual(listing(['variantType'], ['variantType']));
    expect(table.metadata.schemaString).toContain('"elementType":"variant"');
    expect(() => define({ partitionBy: ['v'] }, { id: 'long', v: 'variant' })).toThrow(/primitive type/);
  });

  it('stores column rules under the keys that Spark uses', () => {
    const table = define(
      {
        constraints: { Pos: 'a > 0' },
        generated: { G: 'a + 1' },
        defaults: { a: '7' },
        identity: { id: { start: 2n ** 62n + 1n, step: -2 } },
      },
      { id: 'long', a: 'int', g: 'int' },
    );
    expect(table.metadata.configuration['delta.constraints.pos']).toBe('a > 0');
    expect(table.metadata.schemaString).toContain(
      '{"delta.identity.start":4611686018427387905,"delta.identity.step":-2,"delta.identity.allowExplicitInsert":false}',
    );
    expect(table.schema.fields.slice(1).map((each) => each.metadata)).toEqual([
      { CURRENT_DEFAULT: '7' },
      { 'delta.generationExpression': 'a + 1' },
    ]);
    expect(table.protocol.writerFeatures).toEqual([
      'deletionVectors',
      'checkConstraints',
      'generatedColumns',
      'allowColumnDefaults',
      'identityColumns',
    ]);
    expect(columnRules(table)).toMatchObject({
      checks: [{ name: 'pos', sql: 'a > 0', kind: 'constraint' }],
      generated: [{ field: { name: 'g' }, sql: 'a + 1' }],
      defaults: [{ field: { name: 'a' }, sql: '7' }],
      identity: [{ field: { name: 'id' }, start: 2n ** 62n + 1n, step: -2n, allowsExplicit: false }],
    });
  });

  it.each([
    [{ generated: { dai: '1' } }, /Did you mean day/],
    [{ generated: { id: 1 } }, /must be SQL text/],
    [{ generated: { id: 'id + 1' } }, /generated too/],
    [{ generated: { day: 'date_from_unix_date(id)' }, identity: { id: {} } }, /generated too/],
    [{ defaults: { id: '1' }, identity: { ID: {} } }, /only one of/],
    [{ defaults: ['id'] }, /must be an object/],
    [{ identity: { day: {} } }, /Make it long/],
    [{ identity: { id: { step: 0 } } }, /other than 0/],
    [{ identity: { id: { start: 2n ** 63n } } }, /64-bit/],
    [{ identity: { id: { strat: 1 } } }, /takes start/],
    [{ identity: { id: {} }, partitionBy: ['id'] }, /it is an identity/],
    [{ constraints: { 'a b': 'true' } }, /cannot name a constraint/],
    [{ constraints: { a: 'true', A: 'true' } }, /more than case/],
    [{ clusterBy: ['id'], partitionBy: ['day'] }, /cannot be partitioned too/],
    [{ clusterBy: ['s'] }, /Choose a number/],
    [{ clusterBy: ['s.b'] }, /choose among/],
    [{ clusterBy: ['id', 'ID'] }, /twice/],
    [{ clusterBy: ['a', 'b', 'c', 'd', 'e'] }, /at most 4/],
    [{ clusterBy: ['day'], properties: { 'delta.dataSkippingNumIndexedCols': 1 } }, /no statistics/],
  ])('refuses %o', (more, message) => {
    expect(() => define(more)).toThrow(message);
  });

  it("refuses the change feed's column names only while it is on", () => {
    const spec = { _Change_Type: 'string' };
    expect(define({}, spec).schema.fields).toHaveLength(1);
    expect(() => define({ properties: { 'delta.enableChangeDataFeed': true } }, spec)).toThrow(/_change_type/);
  });

  it('replaces a table without reusing its column ids, and ends its clustering', () => {
    const properties = { ...MAPPED, 'delta.enableRowTracking': true };
    const old = created({ id: 'long', n: 'int' }, { properties, clusterBy: ['id'] });
    const table = committed(old, ...definitionOf({ id: 'long' }, { properties, replaces: old }));
    const [before, after] = [old, table].map(({ schema }) => schema.fields[0].metadata);
    expect(after['delta.columnMapping.id']).toBe(3);
    expect(after['delta.columnMapping.physicalName']).not.toBe(before['delta.columnMapping.physicalName']);
    expect(table.properties.rowTrackingColumns).toEqual(old.properties.rowTrackingColumns);
    expect(table.domain('delta.clustering')?.configuration).toContain('"clusteringColumns":[]');
  });
});
