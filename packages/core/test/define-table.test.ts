import { defineTable } from '@deltawright/core';
import { field, parseSchema, struct } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import { errorOf, tableOf } from './tables.ts';

const NO_VECTORS = { 'delta.enableDeletionVectors': 'false' };
const define = (more: any = {}, spec: any = { id: 'long', day: 'date', s: 'struct<a: int>' }) =>
  defineTable({ schema: parseSchema(spec), id: 'new-id', nowMs: 5, ...more });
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
