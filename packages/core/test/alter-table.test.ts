import { formatSchemaString, isHarmlessChange } from '@deltawright/core';
import { field, formatType, struct } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import {
  actionsFor,
  add,
  addOf,
  altered,
  committed,
  created,
  drop,
  enable,
  errorOf,
  MAPPED,
  rename,
  set,
  tableOf,
  widen,
} from './tables.ts';

const SPEC = { id: 'int', day: 'date', s: 'struct<a: int, b: int>', m: 'map<int, array<struct<x: float, y: int>>>' };
const mapped = (more: any = {}) =>
  created(SPEC, { ...more, properties: { ...MAPPED, 'delta.enableTypeWidening': true, ...more.properties } });
const constraint = (name: string, sql: string) => ({ kind: 'addConstraint', name, sql });
const cluster = (...columns: string[]) => ({ kind: 'clusterBy', columns });
const unset = (...names: string[]) => ({ kind: 'unsetProperties', names });

describe('alterTable', () => {
  it('raises the protocol by the steps that Spark takes', () => {
    let table = tableOf({ id: 'int' });
    const step = (change: object) => {
      table = altered(table, change);
      const { minReaderVersion, minWriterVersion, readerFeatures, writerFeatures } = table.protocol;
      return [minReaderVersion, minWriterVersion, readerFeatures, writerFeatures];
    };
    const writers = ['appendOnly', 'invariants', 'checkConstraints', 'changeDataFeed', 'columnMapping', 'typeWidening'];
    expect(step(constraint('Pos', 'id > 0'))).toEqual([1, 3, undefined, undefined]);
    expect(step(enable('changeDataFeed'))).toEqual([1, 7, undefined, writers.slice(0, 4)]);
    expect(step(enable('columnMapping'))).toEqual([2, 7, undefined, writers.slice(0, 5)]);
    expect(step(enable('typeWidening'))).toEqual([3, 7, writers.slice(4), writers]);
    expect(step(cluster('id'))[3]).toEqual([...writers, 'clustering', 'domainMetadata']);
    expect(table.metadata.configuration).toEqual({
      'delta.constraints.pos': 'id > 0',
      'delta.enableChangeDataFeed': 'true',
      'delta.columnMapping.mode': 'name',
      'delta.columnMapping.maxColumnId': '1',
      'delta.enableTypeWidening': 'true',
    });
    expect(table.schema.fields[0].metadata).toEqual({
      'delta.columnMapping.id': 1,
      'delta.columnMapping.physicalName': 'id',
    });
  });

  it('keeps a plain protocol that already implies the feature', () => {
    const table = tableOf(undefined, {}, { minReaderVersion: 2, minWriterVersion: 5 });
    expect(altered(table, enable('changeDataFeed'), enable('columnMapping')).protocol).toBe(table.protocol);
    expect(altered(table, enable('deletionVectors')).properties.deletionVectors).toBe(true);
  });

  it.each([
    enable('columnMapping'),
    enable('DELETIONVECTORS'),
    set({}),
    unset('absent'),
    { kind: 'addColumns', fields: [] },
    rename('ID', 'id'),
    widen('id', 'int'),
    cluster('DAY'),
    constraint('POS', 'id > 0'),
  ])('does nothing for %j', (change) => {
    const properties = { 'delta.columnMapping.mode': 'id' };
    expect(actionsFor(mapped({ properties, clusterBy: ['day'], constraints: { pos: 'id > 0' } }), change)).toEqual([]);
  });

  it('keeps field metadata and properties that it does not know through every change', () => {
    const metadata = '"novel":{"n":9223372036854775807,"f":1.0}';
    const schemaString = tableOf(SPEC).metadata.schemaString.replaceAll('"metadata":{}', `"metadata":{${metadata}}`);
    const configuration = { 'delta.novel': 'x', Owner: 'me' };
    const table = altered(
      tableOf(undefined, { schemaString, configuration, name: 'n', description: 'd', createdTime: 3 }),
      ...['columnMapping', 'typeWidening', 'rowTracking', 'inCommitTimestamp'].map(enable),
      add({ z: 'int' }, ['s']),
      rename('s.a', 'c'),
      drop('s.z'),
      widen('m.value.element.x', 'double'),
      constraint('c', 'id > 0'),
      { kind: 'dropConstraint', name: 'C' },
      set({ owner: 'you' }),
      unset('owner'),
      cluster('s.c'),
    );
    expect(table.metadata).toMatchObject({
      id: 'table-id',
      configuration,
      name: 'n',
      description: 'd',
      createdTime: 3,
    });
    expect(table.metadata.schemaString.split(metadata)).toHaveLength(schemaString.split(metadata).length);
  });

  it('gives a column that is dropped and added again a new id and physical name', () => {
    const before = mapped();
    const day = before.schema.fields[1];
    const after = altered(before, drop('day'), { kind: 'addColumns', fields: [{ parent: [], field: day }] });
    const { metadata } = after.schema.fields[3];
    expect(metadata['delta.columnMapping.id']).toBe(9);
    expect(metadata['delta.columnMapping.physicalName']).not.toBe(day.metadata['delta.columnMapping.physicalName']);
    expect(after.metadata.configuration['delta.columnMapping.maxColumnId']).toBe('9');
  });

  it('adds inside arrays and maps, and lists the feature that a new type needs', () => {
    const table = altered(tableOf(SPEC), add({ at: 'timestamp_ntz' }, ['M', 'value', 'element']));
    expect(formatType(table.schema.fields[3].type)).toContain('y: integer, at: timestamp_ntz');
    expect(table.protocol.readerFeatures).toEqual(['timestampNtz']);
  });

  it('follows a rename or a drop in partitioning, clustering and the statistics columns', () => {
    const properties = { 'delta.dataSkippingStatsColumns': 'id,s.a' };
    const table = altered(
      mapped({ properties, clusterBy: ['s.a'] }),
      rename('s.a', 'z z'),
      rename('s', 't'),
      drop('id'),
    );
    expect(table.metadata.configuration['delta.dataSkippingStatsColumns']).toBe('t.`z z`');
    expect(table.clusterBy).toEqual([['t', 'z z']]);
    expect(altered(mapped({ partitionBy: ['day'] }), rename('DAY', 'on')).metadata.partitionColumns).toEqual(['on']);
  });

  it('changes a field that only shares a name with what a constraint reads', () => {
    const table = mapped({ constraints: { c: 's.a > 0' } });
    expect(formatType(altered(table, drop('s.b')).schema.fields[2].type)).toBe('struct<a: integer>');
    for (const change of [drop('s.a'), drop('s'), rename('S.A', 'c'), widen('s.a', 'long')]) {
      expect(() => actionsFor(table, change)).toThrow(/the constraint c uses it/);
    }
  });

  it('drops a column with its invariant, but does not rename it', () => {
    const invariant = { 'delta.invariants': '{"expression":{"expression":"n > 3"}}' };
    const fields = [field('id', { kind: 'long' }), { ...field('n', { kind: 'long' }), metadata: invariant }];
    const table = altered(
      tableOf(undefined, { schemaString: formatSchemaString(struct(fields)) }),
      enable('columnMapping'),
    );
    expect(altered(table, drop('n')).schema.fields).toHaveLength(1);
    expect(() => actionsFor(table, rename('n', 'm'))).toThrow(/the invariant n uses it/);
  });

  it('records each widening on the nearest field', () => {
    const table = altered(mapped(), widen('id', 'long'), widen('id', 'decimal(21,1)'), widen('m.key', 'double'));
    expect(table.schema.fields[0].metadata['delta.typeChanges']).toEqual([
      { fromType: 'integer', toType: 'long' },
      { fromType: 'long', toType: 'decimal(21,1)' },
    ]);
    expect(table.schema.fields[3].metadata['delta.typeChanges']).toEqual([
      { fromType: 'integer', toType: 'double', fieldPath: 'key' },
    ]);
  });

  it.each([
    ['byte', 'short', 'decimal(9,0)'],
    ['int', 'decimal(12,2)', 'decimal(11,2)'],
    ['int', 'double', 'float'],
    ['long', 'decimal(20,0)', 'double'],
    ['short', 'long', 'byte'],
    ['float', 'double', 'decimal(38,10)'],
    ['date', 'timestamp_ntz', 'timestamp'],
    ['decimal(5,2)', 'decimal(6,3)', 'decimal(9,1)'],
  ])('widens %s to %s, but not to %s', (from, wide, other) => {
    const table = altered(tableOf({ c: from }), enable('typeWidening'));
    expect(altered(table, widen('c', wide)).schema.fields[0].type).toEqual(widen('c', wide).type);
    expect(() => actionsFor(table, widen('c', other))).toThrow(/Delta widens only/);
  });

  it('gives ids to the files that lack them when row tracking is turned on', () => {
    const file = (path: string) => ({ add: addOf(path, { stats: '{"numRecords":3}' }) });
    const listed = altered(committed(tableOf(), file('old')), set({ 'delta.feature.rowTracking': 'supported' }));
    const before = committed(listed, file('new'));
    const actions = actionsFor(before, enable('rowTracking'));
    expect(actions.filter((each) => 'add' in each)).toMatchObject([{ add: { path: 'old', dataChange: false } }]);
    const { files, properties } = committed(before, ...actions);
    expect([files.get('new')?.baseRowId, files.get('old')?.baseRowId]).toEqual([0, 3]);
    expect(properties.rowTrackingColumns?.rowId).toMatch(/^_row-id-col-/);
  });

  it.each([
    [tableOf(SPEC), rename('id', 'key'), /Enable the feature columnMapping/],
    [tableOf(SPEC), drop('id'), /Enable the feature columnMapping/],
    [tableOf(SPEC), widen('id', 'long'), /enable the feature typeWidening/],
    [tableOf(SPEC), set({ 'delta.columnMapping.mode': 'id' }), /cannot change from 'none' to 'id'/],
    [
      tableOf(SPEC),
      { kind: 'addColumns', fields: [{ parent: [], field: field('a b', { kind: 'long' }) }] },
      /contains ' '/,
    ],
    [mapped(), set({ 'delta.columnMapping.mode': 'none' }), /cannot change/],
    [mapped(), unset('delta.columnmapping.mode'), /cannot change/],
    [mapped(), unset('delta.columnMapping.maxColumnId'), /own record/],
    [mapped(), unset('delta.constraints.c'), /is a constraint/],
    [mapped(), set({ 'delta.dataSkippingStatsColumns': 'nope' }), /names nope/],
    [mapped(), add({ ID: 'int' }), /there already/],
    [mapped(), add({ z: 'int not null' }), /NOT NULL/],
    [mapped(), add({ z: 'int' }, ['id']), /not a struct/],
    [mapped(), rename('id', 'DAY'), /there already/],
    [mapped(), rename('id', ''), /cannot name a column/],
    [mapped(), rename('m.key', 'k'), /part of an array or a map/],
    [mapped(), drop('dai'), /Did you mean day/],
    [mapped(), { kind: 'dropColumn', path: [] }, /Name a column/],
    [mapped(), { kind: 'dropConstraint', name: 'c' }, /It has none/],
    [mapped(), enable('clustering'), /name the columns/],
    [altered(mapped(), drop('s.a')), drop('s.b'), /would be empty/],
    [altered(mapped(), enable('changeDataFeed')), rename('id', '_commit_version'), /change data feed/],
    [created({ id: 'int' }, { properties: MAPPED }), drop('id'), /need a column/],
    [mapped({ partitionBy: ['day'] }), drop('day'), /partitioned by it/],
    [mapped({ partitionBy: ['day'] }), cluster('id'), /cannot be partitioned too/],
    [mapped({ clusterBy: ['s.a'] }), drop('s'), /clustered by it/],
    [mapped({ clusterBy: ['day'] }), set({ 'delta.dataSkippingStatsColumns': 'id' }), /no statistics/],
    [mapped({ constraints: { c: 'id > 0' } }), constraint('C', 'id > 1'), /another constraint/],
    [mapped({ generated: { id: 'year(day)' } }), drop('day'), /generated column id uses it/],
    [mapped({ generated: { id: 'year(day)' } }), widen('id', 'long'), /values are generated/],
  ])('refuses change %#', (table, change, message) => {
    expect(() => actionsFor(table, change)).toThrow(message);
  });

  it('refuses a feature that it lacks by name', () => {
    expect(errorOf(() => actionsFor(mapped(), enable('icebergCompatV2'))).feature).toBe('icebergCompatV2');
  });
});

describe('a write prepared before a change', () => {
  it('stands when nullable columns are added under column mapping', () => {
    const table = mapped();
    expect(isHarmlessChange(table, altered(table, add({ z: 'array<struct<q: int>>' })))).toBe(true);
  });

  it.each([
    [[enable('changeDataFeed')]],
    [[enable('rowTracking')]],
    [[constraint('c', 'id > 0')]],
    [[rename('id', 'key')]],
    [[drop('m')]],
    [[drop('m'), add({ m: SPEC.m })]],
    [[widen('id', 'long')]],
  ])('does not stand after %j', (changes) => {
    const table = mapped();
    expect(isHarmlessChange(table, altered(table, ...changes))).toBe(false);
  });

  it('does not stand once column mapping is turned on', () => {
    const table = tableOf();
    expect(isHarmlessChange(table, altered(table, enable('columnMapping')))).toBe(false);
  });
});
