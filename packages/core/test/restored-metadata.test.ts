import { columnRules, reserveIdentities, restoredMetadata, type Snapshot } from '@deltawright/core';
import { describe, expect, it } from 'vitest';
import {
  add,
  addOf,
  altered,
  committed,
  created,
  definitionOf,
  enable,
  MAPPED,
  rename,
  set,
  tableOf,
} from './tables.ts';

const restored = (target: Snapshot, current: Snapshot) => committed(current, ...restoredMetadata(target, current));
const advanced = (table: Snapshot, name: string) =>
  committed(table, { metaData: reserveIdentities(table, new Map([[name, 5]])).metadata });

describe('restoredMetadata', () => {
  it('is empty where only files and counters have changed', () => {
    const target = created({ id: 'long' }, { identity: { id: {} }, properties: { 'delta.enableRowTracking': true } });
    const current = committed(advanced(target, 'id'), { add: addOf('a', { stats: '{"numRecords":5}' }) });
    expect(restoredMetadata(target, current)).toEqual([]);
  });

  it('brings back the schema and properties, but no mark, column id or protocol', () => {
    const target = advanced(created({ id: 'long' }, { identity: { id: {} }, properties: MAPPED }), 'id');
    const changes = [rename('id', 'key'), add({ n: 'int' }), set({ owner: 'me' }), enable('rowTracking')];
    const current = advanced(altered(target, ...changes), 'key');
    const table = restored(target, current);
    expect(columnRules(table).identity).toMatchObject([{ field: { name: 'id' }, highWaterMark: 10n }]);
    expect(table.schema.fields).toHaveLength(1);
    expect(table.metadata.configuration.owner).toBeUndefined();
    expect(table.metadata.configuration['delta.columnMapping.maxColumnId']).toBe('2');
    expect(table.protocol).toBe(current.protocol);
    expect(table.properties).toMatchObject({
      rowTracking: false,
      rowTrackingColumns: current.properties.rowTrackingColumns,
    });
    expect(restoredMetadata(target, table)).toEqual([]);
  });

  it('brings back the clustering columns, or their absence', () => {
    const plain = tableOf({ a: 'int', b: 'int' });
    const byA = altered(plain, { kind: 'clusterBy', columns: ['a'] });
    const byB = altered(byA, { kind: 'clusterBy', columns: ['b'] });
    expect(restored(byA, byB).clusterBy).toEqual([['a']]);
    expect(restored(plain, byB).clusterBy).toEqual([]);
  });

  it('goes back to before column mapping, but does not cross the mode id', () => {
    const plain = tableOf();
    expect(restored(plain, altered(plain, enable('columnMapping'))).mappingMode).toBe('none');
    const properties = { 'delta.columnMapping.mode': 'id' };
    const byId = committed(plain, ...definitionOf({ id: 'long' }, { properties, replaces: plain }));
    expect(() => restoredMetadata(plain, byId)).toThrow(/Cannot restore version 0: its column mapping mode/);
  });

  it('does not partition a clustered table', () => {
    const target = created({ a: 'int', b: 'int' }, { partitionBy: ['a'] });
    const current = committed(target, ...definitionOf({ a: 'int' }, { clusterBy: ['a'], replaces: target }));
    expect(() => restoredMetadata(target, current)).toThrow(/since been clustered/);
  });
});
