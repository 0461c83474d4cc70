import { tableFromArrays } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { sql } from '../../src/index.ts';
import { advanceClock, columnOf, counts, DAY, logged, NO_VECTORS, pathsIn, refused } from '../api/helpers.ts';
import { newTable, range, rowsOf, staleHandle } from '../support.ts';
import {
  ARGUMENT,
  FEED,
  feedOf,
  lastLogged,
  liveFiles,
  loggedFields,
  MAPPED,
  on,
  operationOf,
  redefine,
  refusedCleanly,
  SCHEMA,
  TRACKED,
  trackingOf,
  VALUE,
} from './helpers.ts';

const MISMATCH = 'DELTA_SCHEMA_MISMATCH';
const schema = { id: 'integer', n: 'integer' };
const rows = [1, 2].map((id) => ({ id, n: id }));

const EVOLVING: Record<string, (table: any, rows: object[], mergeSchema: unknown) => Promise<any>> = {
  append: (table, given, mergeSchema) => table.append(given, { mergeSchema }),
  upsert: (table, given, mergeSchema) => table.upsert(given, { on, mergeSchema }),
  merge: (table, given, mergeSchema) =>
    table.merge(given, { on: 't.id = s.id', mergeSchema }).whenMatchedUpdateAll().whenNotMatchedInsertAll().execute(),
};

describe.each(Object.entries(EVOLVING))('mergeSchema on %s', (_, write) => {
  test('adds inferred columns in the same commit, and changes nothing else', async () => {
    const properties = { ...MAPPED, ...FEED, owner: 'sales' };
    const { table, store } = await newTable({ ...schema, v: 'varchar(3)' }, { properties, rows, name: 'orders' });
    const [before, fields] = [await table.describe(), await loggedFields(store)];
    const added = { 'my text': 'a', x: 1.5, s: { l: [1n] } };
    const { version } = await write(
      table,
      [
        { id: 3, x: 1, nothing: null },
        { id: 4, N: 4, ...added },
      ],
      true,
    );
    const after = await table.describe();
    expect([version, after.id, after.name]).toEqual([2, before.id, 'orders']);
    expect(after.schema).toEqual({ ...before.schema, 'my text': 'string', x: 'double', s: 'struct<l: array<long>>' });
    expect(after.properties).toEqual({ ...before.properties, 'delta.columnMapping.maxColumnId': '7' });
    expect((await loggedFields(store)).slice(0, 3)).toEqual(fields);
    expect(await table.toArray({ where: 'x = 1.5' })).toEqual([{ id: 4, n: 4, v: null, ...added }]);
    expect(await feedOf(table, 2)).toEqual(['insert 3 null', 'insert 4 4']);
  });

  test('takes explicit types, of struct fields too, and refuses what they leave out', async () => {
    const { table, store } = await newTable({ id: 'integer', s: 'struct<a: int>' }, { rows: [{ id: 1, s: { a: 1 } }] });
    const types = { price: 'decimal(4,2)', 's.b': 'varchar(1)', at: 'timestamp_ntz' };
    await refusedCleanly(store, () => write(table, [{ id: 2, other: 1 }], types), VALUE, 'other');
    await refusedCleanly(store, () => write(table, [{ id: 2, s: { b: 'xy' } }], types), VALUE, 'varchar(1)');
    await refusedCleanly(store, () => write(table, [{ id: 2 }], { id: 'long' }), MISMATCH, 'id');
    await refusedCleanly(store, () => write(table, [{ id: 2, 'my col': 1 }], true), SCHEMA, 'my col');
    await write(table, [{ id: 2, price: '1.5', s: { b: 'x' } }], types);
    expect(await rowsOf(table)).toEqual([
      { id: 1, s: { a: 1, b: null }, price: null, at: null },
      { id: 2, s: { a: null, b: 'x' }, price: '1.50', at: null },
    ]);
    expect((await table.describe()).features).toContain('timestampNtz');
  });

  test.each([[{}], [MAPPED]])('racing writers that add nothing, or one column, all commit: %j', async (properties) => {
    const { table, store, open } = await newTable(schema, { properties, rows });
    const writers = await Promise.all(range(0, 6).map(() => staleHandle(open)));
    const given = [{}, {}, { x: 'a' }, { x: 'b' }, { y: true }, {}];
    const definitions = [];
    for (const [index, writer] of writers.entries()) {
      const { version } = await write(writer, [{ id: 10 + index, ...given[index] }], true);
      definitions.push((await logged(store, version, 'metaData')).length);
    }
    expect(definitions).toEqual([0, 0, 1, 0, 1, 0]);
    expect(await rowsOf(table, { where: 'id >= 10' })).toEqual(
      given.map((more, index) => ({ id: 10 + index, n: null, x: null, y: null, ...more })),
    );
  });

  test("a rival's type for the column is used if it holds the values, and else nothing is written", async () => {
    const { table, store, open } = await newTable(schema, { rows });
    const [first, second] = [await staleHandle(open), await staleHandle(open)];
    await table.addColumns({ X: 'short' });
    await refusedCleanly(store, () => write(first, [{ id: 3, x: 'text' }], true), MISMATCH, /x/i);
    await write(second, [{ id: 3, x: 7 }], true);
    expect(await table.toArray({ where: { id: 3 } })).toEqual([{ id: 3, n: null, X: 7 }]);
  });

  test('adds no field that is null in every row, and asks for the type of a list that is always empty', async () => {
    const { table, store } = await newTable(schema);
    await refusedCleanly(store, () => write(table, [{ id: 1, tags: [] }], true), SCHEMA, 'tags', 'type');
    const point = { x: 'a', y: null };
    await write(table, [{ id: 1, one: point, many: [point] }], true);
    expect((await table.describe()).schema).toEqual({
      ...schema,
      one: 'struct<x: string>',
      many: 'array<struct<x: string>>',
    });
    expect(await table.toArray()).toEqual([{ id: 1, n: null, one: { x: 'a' }, many: [{ x: 'a' }] }]);
  });

  test('takes the types of an Arrow table', async () => {
    const { table } = await newTable(schema);
    await write(table, tableFromArrays({ id: Int32Array.of(1), x: Float32Array.of(0.5) }) as any, true);
    expect((await table.describe()).schema).toEqual({ ...schema, x: 'float' });
  });
});

test("mergeSchema stores a field that a merge assigns, not one that it only reads, and fills the matched rows'", async () => {
  const { table } = await newTable(schema, { rows });
  await table
    .merge(
      [
        { id: 1, gone: true },
        { id: 2, gone: false, note: 'x' },
      ],
      { on, mergeSchema: true },
    )
    .whenMatchedDelete({ where: 's.gone' })
    .whenMatchedUpdate({ set: { note: sql`upper(s.note)` } })
    .execute();
  expect(await table.toArray()).toEqual([{ id: 2, n: 2, note: 'X' }]);
});

test('mergeSchema adds no column for a field that no clause of a merge stores', async () => {
  const { table } = await newTable(schema, { rows });
  await table
    .merge([{ id: 1, extra: 1 }], { on, mergeSchema: true })
    .whenMatchedUpdate({ set: { n: 5 } })
    .execute();
  expect((await table.describe()).schema).toEqual(schema);
});

describe('column mapping', () => {
  const AWKWARD = [...' ,;{}()\n\t='].map((character) => `a${character}b`);

  test.each(['name', 'id'])('by %s allows any character in a name', async (mode) => {
    const row = (value: number) => ({
      ...Object.fromEntries(AWKWARD.map((name) => [name, value])),
      s: { 'x y': value },
    });
    const { table, open } = await newTable(
      { ...Object.fromEntries(AWKWARD.map((name) => [name, 'integer'])), s: 'struct<`x y`: int>' },
      { properties: { 'delta.columnMapping.mode': mode }, partitionBy: ['a=b'], constraints: { c: '`a b` > 0' } },
    );
    await table.append([row(1), row(2)]);
    await table.upsert([row(2), row(3)], { on: ['a b'] });
    await table.update({ where: { 'a,b': 1 }, set: { 's.x y': sql`\`a(b\` + 4` } });
    await table.delete({ where: 's.`x y` = 2' });
    await table.addColumns({ 'c d': 'string' });
    await table.checkpoint();
    expect(await rowsOf(await open({ schema: { 'a b': 'integer' } }))).toEqual([
      { ...row(1), s: { 'x y': 5 }, 'c d': null },
      { ...row(3), 'c d': null },
    ]);
  });

  test('without it, such names are refused at any depth', async () => {
    const { table } = await newTable(schema);
    for (const name of AWKWARD) {
      for (const columns of [{ [name]: 'int' }, { l: `array<struct<\`${name}\`: int>>` }]) {
        await refused(newTable(columns), SCHEMA, 'delta.columnMapping.mode');
        await refused(table.addColumns(columns), SCHEMA, 'delta.columnMapping.mode');
      }
    }
  });

  test('turned on later, it renames and drops without rewriting a file, and a dropped name starts empty', async () => {
    const { table, store, open } = await newTable(
      { id: 'integer', p: 'string', old: 'string', l: 'array<struct<a: int, b: int>>' },
      { partitionBy: ['p'], rows: [{ id: 1, p: 'x', old: 'secret', l: [{ a: 1, b: 2 }] }] },
    );
    await refusedCleanly(store, () => table.renameColumn('id', 'key'), ARGUMENT, 'columnMapping');
    await refusedCleanly(store, () => table.dropColumn('old'), ARGUMENT, 'columnMapping');
    const files = await liveFiles(store);
    await table.enableFeature('columnMapping');
    await table.renameColumn('id', 'key');
    await table.renameColumn('p', 'id');
    await table.renameColumn('l.element.a', 'c');
    await table.dropColumn('l.element.b');
    await table.dropColumn('old');
    await table.addColumns({ old: 'string', 'l.element.b': 'int' });
    expect(await liveFiles(store)).toEqual(files);
    await table.append([{ key: 2, id: 'x', old: 'new' }]);
    await table.optimize();
    expect(await rowsOf(table, { where: "id = 'x' AND key > 0" })).toEqual([
      { key: 1, id: 'x', l: [{ c: 1, b: null }], old: null },
      { key: 2, id: 'x', l: null, old: 'new' },
    ]);
    expect(await (await open({ version: 1 })).toArray({ columns: ['old'] })).toEqual([{ old: 'secret' }]);
  });

  test('a write that loses to a rename or a drop loses no value, and puts none in the wrong column', async () => {
    const { table, store, open } = await newTable({ ...schema, m: 'integer' }, { properties: MAPPED, rows });
    const stale = await staleHandle(open);
    await table.renameColumn('n', 'k');
    await refusedCleanly(store, () => stale.append([{ id: 3, n: 3 }]), MISMATCH, "'n'");
    await refusedCleanly(store, () => stale.upsert([{ id: 1, n: 3 }], { on }), MISMATCH, "'n'");
    await refusedCleanly(store, () => stale.append([{ id: 3, n: 3, x: 1 }], { mergeSchema: true }), MISMATCH, "'n'");
    await table.renameColumn('m', 'n');
    await stale.append([{ id: 3, n: 30 }]);
    await stale.upsert([{ id: 1, n: 10 }], { on });
    expect(await rowsOf(table)).toEqual([
      { id: 1, k: 1, n: 10 },
      { id: 2, k: 2, n: null },
      { id: 3, k: null, n: 30 },
    ]);
  });

  test('what a rule, a partition or the clustering needs is not dropped or renamed', async () => {
    const { table, store } = await newTable(
      { ...schema, g: 'integer', s: 'struct<a: int, b: int>', k: 'integer' },
      { properties: MAPPED, generated: { g: 'n + 1' }, constraints: { c: 's.a > 0' }, clusterBy: ['k'] },
    );
    for (const [change, part] of [
      [() => table.dropColumn('n'), 'generated column g'],
      [() => table.renameColumn('s', 't'), 'constraint c'],
      [() => table.dropColumn('s.a'), 'constraint c'],
      [() => table.dropColumn('k'), 'clustered'],
      [() => table.renameColumn('id', 'K'), 'already'],
      [() => table.addColumns({ ID: 'long' }), 'already'],
      [() => table.addColumns({ x: 'long not null' }), 'NOT NULL'],
    ] as const) {
      await refusedCleanly(store, change, SCHEMA, part);
    }
    await table.dropColumn('s.b');
    await table.renameColumn('k', 'key');
    expect((await table.describe()).clusterBy).toEqual(['key']);
  });
});

describe('type widening', () => {
  test('old files read, skip and merge as the new type, inside arrays and maps too', async () => {
    const { table, store, open } = await newTable(
      { id: 'integer', p: 'byte', f: 'float', d: 'date', l: 'array<short>', m: 'map<int, decimal(2,1)>' },
      { partitionBy: ['p'], rows: [{ id: 1, p: 1, f: 0.1, d: '2024-03-01', l: [1], m: new Map([[1, '0.5']]) }] },
    );
    await refusedCleanly(store, () => table.widenColumn('id', 'long'), SCHEMA, 'typeWidening');
    await table.enableFeature('typeWidening');
    await refusedCleanly(store, () => table.widenColumn('id', 'short'), SCHEMA, 'integer to short');
    const stale = await staleHandle(open);
    const types = {
      id: 'long',
      p: 'decimal(12,2)',
      f: 'double',
      d: 'timestamp_ntz',
      'l.element': 'integer',
      'm.key': 'long',
      'm.value': 'decimal(4,2)',
    };
    for (const [name, type] of Object.entries(types)) await table.widenColumn(name, type);
    const where = { id: 1n, p: '1.00', f: Math.fround(0.1), d: '2024-03-01T00:00:00' };
    const [row] = await table.toArray({ where });
    expect(row).toMatchObject({ id: 1n, p: '1.00', f: where.f, l: [1], m: new Map([[1n, '0.50']]) });
    await stale.append([{ id: 2, p: 1, d: '2024-03-02' }]);
    expect(counts(await table.upsert([row, { id: 2n ** 40n, p: '1' }], { on }))).toEqual([1, 1, 0]);
    await table.optimize();
    expect([await columnOf(table, 'id'), (await table.describe()).fileCount]).toEqual([[1n, 2n, 2n ** 40n], 1]);
  });
});

describe('properties and features', () => {
  test('vectors, once enabled, are written by a delete that began before', async () => {
    const { table, open } = await newTable(schema, { properties: NO_VECTORS, rows });
    const stale = await staleHandle(open);
    await table.enableFeature('deletionVectors');
    expect(await table.enableFeature('deletionVectors')).toMatchObject({ skipped: 'no-change' });
    expect(await stale.delete({ where: { id: 1 } })).toMatchObject({ rowsDeleted: 1, filesAdded: 0 });
  });

  test('row tracking numbers the rows that are there, those of a rival too, and those of a loser', async () => {
    const made = await newTable(schema, { rows });
    const [enabler, writer] = [await staleHandle(made.open), await staleHandle(made.open)];
    await made.table.upsert(
      [
        { id: 2, n: 20 },
        { id: 3, n: 3 },
      ],
      { on },
    );
    await enabler.enableFeature('rowTracking');
    const before = await trackingOf(made);
    await writer.upsert(
      [
        { id: 1, n: 10 },
        { id: 4, n: 4 },
      ],
      { on },
    );
    const after = await trackingOf(made);
    expect(new Set([...after.values()].map(({ rowId }) => rowId)).size).toBe(4);
    for (const [id, { rowId }] of before) expect(after.get(id)?.rowId).toBe(rowId);
  });

  test('a write that loses to turning the change feed on is in the feed', async () => {
    const { table, open } = await newTable(schema, { rows });
    const stale = await staleHandle(open);
    await table.setProperties(FEED);
    const { version } = await stale.update({ where: { id: 1 }, set: { n: 5 } });
    expect(await feedOf(table, version)).toEqual(['update_postimage 1 5', 'update_preimage 1 1']);
  });

  test("a transaction's feed is its net effect, and its rows keep their ids", async () => {
    const made = await newTable(schema, { properties: { ...FEED, ...TRACKED }, rows });
    const before = await trackingOf(made);
    const { version } = await made.table.transaction(async (tx) => {
      await tx.append([
        { id: 3, n: 3 },
        { id: 4, n: 4 },
      ]);
      await tx.update({ where: 'id IN (1, 3)', set: { n: sql`n + 10` } });
      await tx.update({ where: { id: 1 }, set: { n: sql`n + 10` } });
      await tx.delete({ where: { id: 4 } });
    });
    expect(await feedOf(made.table, version)).toEqual(['delete 1 1', 'insert 1 21', 'insert 3 13']);
    const after = await trackingOf(made);
    expect([after.get(1), after.get(2)]).toEqual([{ ...before.get(1), version }, before.get(2)]);
    expect(new Set([...after.values()].map(({ rowId }) => rowId)).size).toBe(3);
  });

  test('a restore is in the feed, brings back row ids, and gives none out twice', async () => {
    const made = await newTable(schema, { properties: { ...FEED, ...TRACKED }, rows });
    const { table } = made;
    await table.upsert(
      [
        { id: 1, n: 10 },
        { id: 3, n: 3 },
      ],
      { on },
    );
    const before = await trackingOf(made);
    const { version } = await table.restore({ version: 1 });
    expect(await feedOf(table, version)).toEqual(['delete 1 10', 'delete 3 3', 'insert 1 1']);
    await table.append([{ id: 4, n: 4 }]);
    const after = await trackingOf(made);
    expect(after.get(1)?.rowId).toBe(before.get(1)?.rowId);
    expect(after.get(4)?.rowId).toBeGreaterThan(before.get(3)?.rowId as number);
  });

  test('in-commit timestamps record where they began, after a lost race too', async () => {
    const { table, store, open } = await newTable(schema, { rows });
    const stale = await staleHandle(open);
    await table.append(rows);
    await stale.enableFeature('inCommitTimestamp');
    const { inCommitTimestamp } = await lastLogged(store, 'commitInfo');
    expect((await table.describe()).properties).toMatchObject({
      'delta.inCommitTimestampEnablementVersion': '3',
      'delta.inCommitTimestampEnablementTimestamp': String(inCommitTimestamp),
    });
    advanceClock(-DAY);
    await table.append(rows);
    expect((await lastLogged(store, 'commitInfo')).inCommitTimestamp).toBe(inCommitTimestamp + 1);
  });

  test('racing changes of the definition all take effect', async () => {
    const { table, open } = await newTable(schema, { properties: { ...MAPPED, old: 'x' }, rows });
    const changes = [
      (handle: any) => handle.setProperties({ owner: 'sales' }),
      (handle: any) => handle.unsetProperties(['old']),
      (handle: any) => handle.addColumns({ a: 'string' }),
      (handle: any) => handle.addColumns({ b: 'variant' }),
      (handle: any) => handle.addConstraint('positive', 'n > 0'),
      (handle: any) => handle.clusterBy(['n']),
    ];
    const handles = await Promise.all(changes.map(() => staleHandle(open)));
    await Promise.all(changes.map((change, index) => change(handles[index])));
    const described = await table.describe();
    expect(described).toMatchObject({
      schema: { a: 'string', b: 'variant' },
      clusterBy: ['n'],
      properties: { owner: 'sales', 'delta.constraints.positive': 'n > 0', 'delta.columnMapping.maxColumnId': '4' },
    });
    expect(described.properties).not.toHaveProperty('old');
    expect(described.features).toEqual(expect.arrayContaining(['variantType', 'checkConstraints', 'clustering']));
  });

  test('what cannot be honoured is refused by name', async () => {
    const { table, store } = await newTable({ ...schema, _change_type: 'string' }, { partitionBy: ['n'], rows });
    const UNSUPPORTED = 'DELTA_UNSUPPORTED_FEATURE';
    for (const [change, code, part] of [
      [() => table.enableFeature('catalogManaged'), UNSUPPORTED, 'catalogManaged'],
      [() => table.setProperties({ 'delta.enableIcebergCompatV2': true }), UNSUPPORTED, /icebergCompatV2/i],
      [() => table.setProperties({ 'delta.checkpointInterval': 'often' }), ARGUMENT, 'often'],
      [() => table.setProperties({ 'delta.constraints.c': 'false' }), ARGUMENT, 'constraint'],
      [() => table.setProperties({ 'delta.columnMapping.mode': 'id' }), ARGUMENT, "'id'"],
      [() => table.setProperties(FEED), SCHEMA, '_change_type'],
      [() => table.clusterBy(['id']), SCHEMA, 'partitioned'],
      [() => table.dropConstraint('c'), ARGUMENT, "'c'"],
      [() => table.transaction((tx: any) => tx.append(rows, { mergeSchema: true })), ARGUMENT, 'mergeSchema'],
    ] as const) {
      await refusedCleanly(store, change, code, part);
    }
  });

  test('no change of the definition touches a table with an unknown writer feature', async () => {
    const { table, store } = await newTable(schema, { properties: MAPPED, rows });
    await redefine(store, ({ protocol }) => protocol.writerFeatures.push('hologramColumns'));
    for (const change of [
      () => table.addColumns({ a: 'string' }),
      () => table.dropColumn('n'),
      () => table.setProperties({ a: 'b' }),
      () => table.append([{ a: 1 }], { mergeSchema: true }),
    ]) {
      await refusedCleanly(store, change, 'DELTA_UNSUPPORTED_FEATURE', 'hologramColumns');
    }
  });

  test('checkpointProtection keeps the log below its boundary until all of that can go', async () => {
    const { table, store } = await newTable(schema, { rows });
    await table.checkpoint();
    await redefine(store, ({ protocol, configuration }) => {
      protocol.writerFeatures.push('checkpointProtection');
      configuration['delta.requireCheckpointProtectionBeforeVersion'] = '3';
    });
    await table.append(rows);
    advanceClock(40 * DAY);
    expect(await table.cleanUpLog()).toEqual({ filesDeleted: 0 });
    await table.checkpoint();
    await table.cleanUpLog();
    expect((await pathsIn(store, '_delta_log/')).filter((path) => /0[012]\./.test(path))).toEqual([]);
    expect(await columnOf(table, 'id')).toEqual([1, 1, 2, 2]);
  });
});

test.each([
  ['binary', Uint8Array.of(65), Uint8Array.of(66)],
  ['char(3)', 'a', 'b'],
])('MERGEs into different partitions of type %s both commit without redo', async (type, one, two) => {
  const rowIn = (part: unknown, n: number) => ({ key: one, part, n });
  const { table, open } = await newTable(
    { key: type, part: type, n: 'integer' },
    { partitionBy: ['part'], properties: MAPPED, rows: [rowIn(one, 0), rowIn(two, 0)] },
  );
  const stale = await staleHandle(open);
  await table.upsert([rowIn(one, 1)], { on: ['key', 'part'] });
  const result = await stale.upsert([rowIn(two, 2)], { on: ['key', 'part'], onConflict: 'fail' });
  expect(result).toMatchObject({ rowsUpdated: 1, rowsRedone: 0, attempts: 2 });
  expect(await columnOf(table, 'n')).toEqual([1, 2]);
});

describe('clustering', () => {
  test("optimize clusters new files once, again for new columns, and leaves another engine's alone", async () => {
    const { table, store } = await newTable(schema, { clusterBy: ['n'], rows });
    const [foreign] = await liveFiles(store);
    const add = { ...foreign, clusteringProvider: 'liquid', dataChange: false };
    await redefine(store, ({ more }) => more.push({ add }));
    for (const id of [3, 4]) await table.append([{ id, n: -id }]);
    const { version, filesRemoved } = await table.optimize();
    expect([await operationOf(store, version), filesRemoved]).toEqual(['OPTIMIZE', 2]);
    expect(await table.optimize()).toMatchObject({ skipped: 'no-change' });
    await table.clusterBy(['id']);
    expect(await table.optimize()).toMatchObject({ filesRemoved: 1 });
    expect((await liveFiles(store)).map((file) => file.clusteringProvider)).toEqual(['liquid', 'deltawright']);
    await refusedCleanly(store, () => table.optimize({ zOrderBy: ['n'] }), ARGUMENT, /cluster/);
  });
});
