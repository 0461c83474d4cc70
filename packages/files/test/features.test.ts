import { parseFooter, readParquetFile, writeParquetFile } from '@deltawright/columnar';
import { type AddFile, formatSchemaString, Snapshot, toStorePath } from '@deltawright/core';
import { bindCondition, TRUE } from '@deltawright/expression';
import { CHANGE_TYPE, ROW_COMMIT_VERSION, ROW_ID, toCdc } from '@deltawright/files';
import { type DeltaType, type Field, field, struct } from '@deltawright/schema';
import { describe, expect, it } from 'vitest';
import { batchOf, collect, eagerPool, Fixture, type Row, range, rowsOf } from './support.ts';

const LONG = { kind: 'long' } as const;
const INTEGER = { kind: 'integer' } as const;
const STRING = { kind: 'string' } as const;
const HIDDEN = [field(ROW_ID, LONG), field(ROW_COMMIT_VERSION, LONG), field(CHANGE_TYPE, STRING)];
const TRACKING = {
  'delta.enableRowTracking': 'true',
  'delta.rowTracking.materializedRowIdColumnName': '_ids',
  'delta.rowTracking.materializedRowCommitVersionColumnName': '_versions',
};

const pool = eagerPool();

/** A column that files call `col-ID`. */
function mapped(name: string, id: number, type: DeltaType = LONG): Field {
  const metadata = { 'delta.columnMapping.id': id, 'delta.columnMapping.physicalName': `col-${id}` };
  return { ...field(name, type), metadata };
}

function withId(name: string, id: number, type: DeltaType = LONG): Field {
  return { ...field(name, type), metadata: { 'parquet.field.id': id } };
}

function tableOf(fields: Field[], configuration: Record<string, string> = {}, partitionColumns: string[] = []) {
  const readerFeatures = ['columnMapping', 'typeWidening'];
  const writerFeatures = [...readerFeatures, 'rowTracking', 'domainMetadata', 'changeDataFeed'];
  const schemaString = formatSchemaString(struct(fields));
  const format = { provider: 'parquet', options: {} };
  return Snapshot.fromActions(0, [
    { protocol: { minReaderVersion: 3, minWriterVersion: 7, readerFeatures, writerFeatures } },
    { metaData: { id: 'table', format, schemaString, partitionColumns, configuration } },
  ]);
}

/** Files that are read and written under several versions of a table, through one cache. */
class Versions extends Fixture {
  constructor(usePool = false) {
    super({ unused: 'long' }, { pool: usePool ? pool : undefined });
  }

  /** Each batch has the table's columns, and the hidden ones that its first row has. */
  async writeAs(table: Snapshot, batches: Row[][], options = {}): Promise<AddFile[]> {
    const writer = this.files.writer(table, options);
    for (const rows of batches) {
      await writer.write(batchOf([...table.schema.fields, ...HIDDEN.filter(({ name }) => name in rows[0])], rows));
    }
    return (await writer.finish()).map(({ file }) => file);
  }

  async scan(table: Snapshot, files: AddFile[], columns: string[], where?: string): Promise<Row[]> {
    const predicate = where ? bindCondition(where, { t: table.schema.fields, nowMs: 0 }) : TRUE;
    const sources = files.map((file) => ({ file }));
    return (await collect(this.files.scan(table, sources, { predicate, columns }))).flatMap(rowsOf);
  }

  bytesOf(file: AddFile) {
    return this.memory.get(toStorePath(file.path, this.memory.url));
  }

  async columnsIn(file: AddFile) {
    const { children } = parseFooter(await this.bytesOf(file), file.path).layout.root;
    return children.map(({ name, fieldId }) => (fieldId === undefined ? name : `${name}#${fieldId}`));
  }
}

describe.each([
  ['name', false],
  ['id', false],
  ['name', true],
  ['id', true],
])('column mapping by %s (workers: %s)', (mode, usePool) => {
  const mapping = { 'delta.columnMapping.mode': mode, 'delta.columnMapping.maxColumnId': '9' };

  it('stores physical names and ids at every depth, in the file and in its add', async () => {
    const items: DeltaType = { kind: 'array', element: struct([mapped('x', 4)]), containsNull: true };
    const table = tableOf([mapped('a', 1), mapped('day', 2, STRING), mapped('items', 3, items)], mapping, ['day']);
    const world = new Versions(usePool);
    const rows = [{ a: 7n, day: 'mon', items: [[1n], [null]] }];
    const [file] = await world.writeAs(table, [rows]);
    expect(await world.columnsIn(file)).toEqual(['col-1#1', 'col-3#3']);
    expect(file.partitionValues).toEqual({ 'col-2': 'mon' });
    expect(JSON.parse(file.stats!).minValues).toEqual({ 'col-1': 7 });
    const physical = field('col-3', { ...items, element: struct([field('col-4', LONG)]) });
    const [stored] = readParquetFile(await world.bytesOf(file), file.path, [physical]);
    expect(rowsOf(stored)).toEqual([{ 'col-3': [[1n], [null]] }]);
    world.reopen();
    expect(await world.scan(table, [file], ['a', 'day', 'items'], "day = 'mon' AND items[0].x = 1")).toEqual(rows);
  });

  it('follows swapped, dropped and re-added names, from the cache and from the store', async () => {
    const before = tableOf(
      [mapped('a', 1), mapped('b', 2), mapped('s', 3, struct([mapped('x', 4), mapped('y', 5)]))],
      mapping,
    );
    const swapped = tableOf(
      [mapped('b', 1), mapped('a', 2), mapped('s', 3, struct([mapped('y', 4), mapped('x', 5)]))],
      mapping,
    );
    const readded = tableOf(
      [mapped('a', 6), mapped('b', 2), mapped('s', 3, struct([mapped('x', 7), mapped('y', 5)]))],
      mapping,
    );
    const world = new Versions(usePool);
    const files = await world.writeAs(before, [[{ a: 1n, b: 2n, s: [3n, 4n] }]]);
    for (let pass = 0; pass < 2; pass++, world.reopen()) {
      const all = ['a', 'b', 's'];
      expect(await world.scan(before, files, all, 's.x = 3')).toEqual([{ a: 1n, b: 2n, s: [3n, 4n] }]);
      expect(await world.scan(swapped, files, all, 'a = 2 AND s.x = 4')).toEqual([{ a: 2n, b: 1n, s: [3n, 4n] }]);
      expect(await world.scan(readded, files, all)).toEqual([{ a: null, b: 2n, s: [null, 4n] }]);
      expect(await world.scan(readded, files, all, 'a = 1 OR s.x = 3')).toEqual([]);
    }
  });

  it('skips row groups by the bounds of the physical column', async () => {
    const table = tableOf([mapped('col-2', 1), mapped('s', 2, struct([mapped('x', 3)]))], mapping);
    const world = new Versions(usePool);
    const stored = [withId('col-1', 1), withId('col-2', 2, struct([withId('col-3', 3)]))];
    const groups = range(3, (n) => [{ 'col-1': BigInt(n), 'col-2': [BigInt(10 + n)] }]);
    const file = await world.put(groups, {}, stored);
    // The division fails in any other row group, so those must be skipped.
    const where = '1 / (`col-2` * (`col-2` - 2)) < 0 AND s.x = 11';
    expect(await world.scan(table, [file], ['col-2'], where)).toEqual([{ 'col-2': 1n }]);
    const together = await world.put([groups.flat()], {}, stored);
    await expect(world.scan(table, [together], ['col-2'], where)).rejects.toThrow(/zero/);
  });
});

describe('column mapping by id', () => {
  const table = tableOf([mapped('a', 1), mapped('b', 2)], { 'delta.columnMapping.mode': 'id' });

  it('ignores the names in the file, for values and for bounds', async () => {
    const world = new Versions();
    const file = await world.put([[{ 'col-2': 1n, other: 2n }]], {}, [withId('col-2', 1), withId('other', 2)]);
    expect(await world.scan(table, [file], ['a', 'b'], 'a = 1 AND b = 2')).toEqual([{ a: 1n, b: 2n }]);
  });

  it('refuses a file without ids, naming it', async () => {
    const world = new Versions();
    const file = await world.put([[{ 'col-1': 1n }]], {}, [field('col-1', LONG)]);
    await expect(world.scan(table, [file], ['a'], 'a = 1')).rejects.toThrow(file.path);
  });
});

it('reads a cached column again once its type is wider', async () => {
  const world = new Versions();
  const narrow = tableOf([field('n', INTEGER), field('s', struct([field('x', INTEGER)]))]);
  const wide = tableOf([field('n', LONG), field('s', struct([field('x', { kind: 'double' })]))]);
  const files = await world.writeAs(narrow, [[{ n: -5, s: [2 ** 31 - 1] }]]);
  expect(await world.scan(wide, files, ['n', 's'], 'n = -5 AND s.x > 0.5')).toEqual([{ n: -5n, s: [2 ** 31 - 1] }]);
  expect(await world.scan(narrow, files, ['n'])).toEqual([{ n: -5 }]);
});

describe.each([false, true])('row tracking (workers: %s)', (usePool) => {
  const table = tableOf([field('a', LONG)], TRACKING);
  const tracked = [ROW_ID, ROW_COMMIT_VERSION];
  const row = (a: bigint, id: bigint | null, version: bigint | null) => ({
    a,
    [ROW_ID]: id,
    [ROW_COMMIT_VERSION]: version,
  });

  it('gives new rows no hidden columns, and ids by their position once committed', async () => {
    const world = new Versions(usePool);
    const [file] = await world.writeAs(table, [range(3, (a) => ({ a: BigInt(a) }))]);
    expect(await world.columnsIn(file)).toEqual(['a']);
    expect(await world.scan(table, [file], ['a', ...tracked], 'a = 1')).toEqual([row(1n, null, null)]);
    const committed = { ...(await world.deleteRows(file, [1])), baseRowId: 2 ** 32 - 1, defaultRowCommitVersion: 4 };
    expect(await world.scan(table, [committed], ['a', ...tracked])).toEqual([
      row(0n, 2n ** 32n - 1n, 4n),
      row(2n, 2n ** 32n + 1n, 4n),
    ]);
  });

  it('prefers stored values, and never caches those of the add', async () => {
    const world = new Versions(usePool);
    const rows = [row(1n, 70n, 2n), row(2n, 71n, null)];
    const [file, ...others] = await world.writeAs(table, [[{ a: 0n }], rows, [{ a: 3n }]]);
    expect(others).toEqual([]);
    expect(await world.columnsIn(file)).toEqual(['a', '_ids', '_versions']);
    expect(file.stats).not.toMatch(/_ids|_versions/);
    for (let pass = 0; pass < 2; pass++, world.reopen()) {
      const committed = { ...file, baseRowId: 100, defaultRowCommitVersion: 9 };
      expect(await world.scan(table, [committed], ['a', ...tracked])).toEqual([
        row(0n, 100n, 9n),
        row(1n, 70n, 2n),
        row(2n, 71n, 9n),
        row(3n, 103n, 9n),
      ]);
      expect(await world.scan(table, [file], ['a', ...tracked])).toEqual([
        row(0n, null, null),
        ...rows,
        row(3n, null, null),
      ]);
    }
  });

  it('keeps ids with their rows across partitions and column mapping', async () => {
    const parted = tableOf([mapped('a', 1), mapped('p', 2)], { ...TRACKING, 'delta.columnMapping.mode': 'id' }, ['p']);
    const world = new Versions(usePool);
    const rowsFrom = (start: number, more: (a: bigint) => Row = () => ({})) =>
      range(2, (p) => ({ a: BigInt(start + p), p: BigInt(p), ...more(BigInt(start + p)) }));
    const files = await world.writeAs(parted, [rowsFrom(0), rowsFrom(2), rowsFrom(4, (a) => ({ [ROW_ID]: a + 50n }))]);
    world.reopen();
    const found = await world.scan(parted, files, ['a', ROW_ID]);
    expect(found.map(Object.values)).toEqual([
      [0n, null],
      [2n, null],
      [4n, 54n],
      [1n, null],
      [3n, null],
      [5n, 55n],
    ]);
  });
});

describe('row tracking', () => {
  it('starts another file if ids first come after a row group without them', async () => {
    const table = tableOf([field('a', LONG)], TRACKING);
    const world = new Versions();
    const files = await world.writeAs(table, [range(2 ** 17, () => ({ a: 0n })), [{ a: 1n, [ROW_ID]: 5n }]]);
    expect(await Promise.all(files.map((file) => world.files.rowCount(file)))).toEqual([2 ** 17, 1]);
    world.reopen();
    expect(await world.scan(table, files, [ROW_ID], 'a = 1')).toEqual([{ [ROW_ID]: 5n }]);
  });

  it('stores no ids in a table that does not keep them, and reads those of the add', async () => {
    const table = tableOf([field('a', LONG)]);
    const world = new Versions();
    const [file] = await world.writeAs(table, [[{ a: 1n, [ROW_ID]: 5n }]]);
    expect(await world.columnsIn(file)).toEqual(['a']);
    expect(await world.scan(table, [file, { ...file, baseRowId: 8 }], [ROW_ID])).toEqual([
      { [ROW_ID]: null },
      { [ROW_ID]: 8n },
    ]);
  });
});

describe('change files', () => {
  const table = tableOf([field('a', LONG), field('p', STRING)], TRACKING, ['p']);
  const change = { a: 1n, p: 'x', [CHANGE_TYPE]: 'delete' };

  it('lie under _change_data, and hold the type of change but no row id', async () => {
    const world = new Versions();
    const [file] = await world.writeAs(table, [[{ ...change, [ROW_ID]: 1n }]], { changeData: true });
    const path = expect.stringMatching(/^_change_data\/p=x\/cdc-[^/]+\.parquet$/);
    expect(toCdc(file)).toStrictEqual({
      path,
      partitionValues: { p: 'x' },
      size: (await world.bytesOf(file)).length,
      dataChange: false,
    });
    expect(await world.columnsIn(file)).toEqual(['a', CHANGE_TYPE]);
    expect(await world.scan(table, [file], ['a', 'p', CHANGE_TYPE])).toEqual([change]);
  });

  it('need a type for every row, which data files never store', async () => {
    const world = new Versions();
    await expect(world.writeAs(table, [[{ a: 1n }]], { changeData: true })).rejects.toThrow(CHANGE_TYPE);
    expect(await world.columnsIn((await world.writeAs(table, [[change]]))[0])).toEqual(['a']);
  });

  it('leave a real column of that name alone, and cannot be written beside it', async () => {
    const taken = tableOf([field(CHANGE_TYPE, LONG)]);
    const world = new Versions();
    const bytes = writeParquetFile(taken.dataFields, [batchOf(taken.dataFields, [{ [CHANGE_TYPE]: 3n }])]);
    await world.memory.put('f', bytes);
    const file = { path: 'f', partitionValues: {}, size: bytes.length, modificationTime: 0, dataChange: true };
    expect(await world.scan(taken, [file], [CHANGE_TYPE])).toEqual([{ [CHANGE_TYPE]: 3n }]);
    expect(() => world.files.writer(taken, { changeData: true })).toThrow(/Rename the table's column/);
  });
});
