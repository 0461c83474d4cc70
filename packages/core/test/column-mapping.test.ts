import {
  checkReadable,
  fileBounds,
  formatPartitionValues,
  formatStatistics,
  partitionFolder,
  partitionValuesOf,
  physicalField,
} from '@deltawright/core';
import { field, formatType } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import {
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
  tableOf,
  widen,
} from './tables.ts';

const INT = { kind: 'integer' } as const;
const SPEC = { p: 'string', n: 'int', s: 'struct<a: int, l: array<struct<b: int>>>' };

/** Its physical names are col-1, col-2 and so on, like its ids. */
function mapped(more: object = {}) {
  let count = 0;
  return created(SPEC, { properties: MAPPED, uuid: () => String(++count), ...more });
}

describe('column mapping', () => {
  it('names and numbers fields at every depth', () => {
    const table = mapped();
    const physical: any = physicalField(table, table.schema.fields[2]);
    expect(physical).toMatchObject({ name: 'col-3', metadata: { 'parquet.field.id': 3 } });
    expect(formatType(physical.type)).toBe('struct<`col-4`: integer, `col-5`: array<struct<`col-6`: integer>>>');
    expect(physical.type.fields[1].type.element.fields[0].metadata['parquet.field.id']).toBe(6);
    expect(physicalField(table, table.schema.fields[2])).toBe(physical);
    expect(physicalField(table, field('_change_type', INT))).toEqual(field('_change_type', INT));
  });

  it('ignores leftover mapping in mode none, and does not revive it', () => {
    const table = tableOf(undefined, { schemaString: mapped().metadata.schemaString });
    expect(physicalField(table, table.schema.fields[0])).toBe(table.schema.fields[0]);
    const upgraded = altered(table, enable('columnMapping'));
    expect(upgraded.schema.fields.map((each) => physicalField(upgraded, each).name)).toEqual(['p', 'n', 's']);
  });

  it('logs partitions under their physical names', () => {
    const table = altered(mapped({ partitionBy: ['p'] }), rename('p', 'q'));
    const partitionValues = formatPartitionValues(table, ['x']);
    expect(partitionValues).toEqual({ 'col-1': 'x' });
    expect(partitionFolder(table, partitionValues)).toBe('col-1=x/');
    const file = addOf('f', { partitionValues });
    expect(partitionValuesOf(file, table)).toEqual(['x']);
    expect(fileBounds(file, table)(['q'], { kind: 'string' })).toMatchObject({ min: 'x', max: 'x' });
  });

  it("finds a renamed column's statistics, and none for a column added again", () => {
    const table = altered(mapped(), rename('s.a', 'z'), drop('n'), add({ n: 'int' }));
    const file = addOf('f', { stats: '{"numRecords":1,"minValues":{"col-2":1,"n":1,"col-3":{"col-4":2}}}' });
    expect(fileBounds(file, table)(['s', 'z'], INT).min).toBe(2);
    expect(fileBounds(file, table)(['n'], INT).min).toBeUndefined();
  });

  it('writes statistics for indexed and clustering columns, and none for hidden ones', () => {
    const table = mapped({ properties: { ...MAPPED, 'delta.dataSkippingStatsColumns': 's.a' } });
    const columns = [['col-2'], ['col-3', 'col-4'], ['_row-id']].map((path) => ({ path, type: INT, nullCount: 0 }));
    const nullCounts = (of: typeof table) => JSON.parse(formatStatistics({ rowCount: 1, columns }, of)).nullCount;
    expect(nullCounts(table)).toEqual({ 'col-3': { 'col-4': 0 } });
    for (const listed of ['[["col-2"]]', '["col-2","gone"]']) {
      const domainMetadata = {
        domain: 'delta.clustering',
        configuration: `{"clusteringColumns":${listed}}`,
        removed: false,
      };
      const clustered = committed(table, { domainMetadata });
      expect(clustered.clusterBy).toEqual([['n']]);
      expect(nullCounts(clustered)).toEqual({ 'col-2': 0, 'col-3': { 'col-4': 0 } });
    }
    expect(table.clusterBy).toEqual([]);
  });

  it.each([
    ['"delta.columnMapping.physicalName":"col-2"', '"other":1'],
    ['"col-2"', '"col-1"'],
    ['"delta.columnMapping.id":2', '"delta.columnMapping.id":1'],
  ])('refuses a schema with %s turned into %s', (good, bad) => {
    const { metadata, protocol } = mapped({ properties: { 'delta.columnMapping.mode': 'id' } });
    const table = tableOf(undefined, { ...metadata, schemaString: metadata.schemaString.replace(good, bad) }, protocol);
    expect(errorOf(() => checkReadable(table)).code).toBe('DELTA_CORRUPT_TABLE');
  });
});

describe('what the log says of older files', () => {
  const widened = (from: string, to: string, more = {}) =>
    altered(tableOf({ c: from, n: 'int' }, more), enable('typeWidening'), widen('c', to));
  const boundsOf = (table: any, json: string) => {
    const stats = `{"numRecords":1,"minValues":{"c":${json}},"maxValues":{"c":${json}},"nanCount":{"c":0},"nullCount":{"c":0}}`;
    return fileBounds(addOf('f', { stats }), table)(['c'], table.schema.fields[0].type);
  };

  it('covers a float that became a double', () => {
    expect(boundsOf(widened('float', 'double'), '0.1')).toMatchObject({ min: 0.1, max: Math.fround(0.1) });
    expect(boundsOf(widened('float', 'double'), '0.7')).toMatchObject({ min: Math.fround(0.7), max: 0.7 });
  });

  it('is read in the wider type', () => {
    expect(boundsOf(widened('int', 'decimal(12,2)'), '7')).toMatchObject({ min: 700n, max: 700n });
    const table = widened('date', 'timestamp_ntz', { partitionColumns: ['c'] });
    expect(partitionValuesOf(addOf('f', { partitionValues: { c: '1970-01-02' } }), table)).toEqual([86_400_000_000n]);
  });

  it('gives a variant only its null count', () => {
    const table = tableOf({ c: 'variant' });
    expect(boundsOf(table, '"0rAf3"')).toEqual({ mayHaveNull: false, mayHaveValue: true });
    const columns = [{ path: ['c'], type: table.schema.fields[0].type, nullCount: 2 }];
    expect(formatStatistics({ rowCount: 3, columns }, table)).toBe(
      '{"numRecords":3,"minValues":{},"maxValues":{},"nullCount":{"c":2}}',
    );
  });
});
