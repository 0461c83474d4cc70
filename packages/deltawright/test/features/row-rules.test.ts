import { tableFromArrays } from 'apache-arrow';
import { describe, expect, test } from 'vitest';
import { DeltaTable, sql } from '../../src/index.ts';
import { columnOf, counts, filesRead, refused } from '../api/helpers.ts';
import { LOCATION, newTable, range, rowsOf, staleHandle } from '../support.ts';
import { loggedFields, on, redefine, refusedCleanly, SCHEMA, VALUE } from './helpers.ts';

const schema = { id: 'integer', n: 'integer' };
const rows = [1, 2].map((id) => ({ id, n: id }));

/** Every way to put these values into a row of a table that has ids 1 and 2. */
function writesOf(table: any, values: object): (() => Promise<unknown>)[] {
  const merge = table.merge([{ id: 1 }, { id: 9 }], { on });
  return [
    () => table.append([{ id: 9, ...values }]),
    () => table.overwrite([{ id: 9, ...values }]),
    () => table.upsert([{ id: 1, ...values }], { on }),
    () => table.upsert([{ id: 9, ...values }], { on }),
    () => table.update({ where: { id: 1 }, set: values }),
    () => merge.whenMatchedUpdate({ set: values }).execute(),
    () => merge.whenNotMatchedInsert({ values: { id: 9, ...values } }).execute(),
    () => merge.whenNotMatchedBySourceUpdate({ set: values }).execute(),
    () => table.transaction((tx: any) => tx.append([{ id: 9, ...values }])),
    () => table.append([{ id: 9, more: 1, ...values }], { mergeSchema: true }),
    () => table.upsert([{ id: 1, more: 1, ...values }], { on, mergeSchema: true }),
  ];
}

async function refusedOnEveryPath({ table, store }: any, values: object, ...parts: string[]) {
  for (const write of writesOf(table, values)) await refusedCleanly(store, write, VALUE, ...parts);
}

const invariant = (expression: string) => ({ 'delta.invariants': JSON.stringify({ expression: { expression } }) });

describe('constraints and invariants', () => {
  test('a constraint refuses false and null on every path', async () => {
    const made = await newTable(schema, { constraints: { positive: 'n > 0' }, rows });
    for (const n of [0, null]) await refusedOnEveryPath(made, { n }, 'positive');
  });

  test("another engine's invariant holds, on a struct's field too", async () => {
    const made = await newTable({ id: 'integer not null', s: 'struct<x: int>' }, { rows: [{ id: 1 }, { id: 2 }] });
    await redefine(made.store, ({ fields }) => {
      fields[1].type.fields[0].metadata = invariant('s.x > 3');
    });
    for (const s of [{ x: 3 }, null]) await refusedOnEveryPath({ ...made, table: await made.open() }, { s }, 's.x > 3');
    expect(counts(await made.table.append([{ id: 3, s: { x: 4 } }]))).toEqual([1, 0, 0]);
  });

  test('a rule with a function that we lack refuses new rows by name, and allows deletes', async () => {
    const { store, open } = await newTable(schema, { constraints: { positive: 'n > 0' }, rows });
    await redefine(store, ({ configuration }) => {
      configuration['delta.constraints.odd'] = 'my_udf(n)';
    });
    const table = await open();
    for (const write of writesOf(table, { n: 1 })) {
      await refusedCleanly(store, write, 'DELTA_INVALID_EXPRESSION', 'my_udf', 'odd');
    }
    expect(counts(await table.delete({ where: { id: 1 } }))).toEqual([0, 0, 1]);
    await table.dropConstraint('odd');
    expect(counts(await table.append(rows))).toEqual([2, 0, 0]);
  });

  test('onInvalidRow takes the rows that break a rule, with their indexes', async () => {
    const { table } = await newTable({ ...schema, s: 'varchar(1)' }, { constraints: { positive: 'n > 0' }, rows });
    const given = [{ id: 1, n: 0 }, { id: 3, n: 3, s: 'ab' }, { id: 4, n: 4 }, { id: 5 }];
    for (const options of [{}, { mergeSchema: true }]) {
      for (const method of ['append', 'upsert'] as const) {
        const taken: any[] = [];
        const onInvalidRow = (row: unknown, error: any) => void taken.push([error.row, row]);
        await (table[method] as any)(given, { ...options, onInvalidRow, ...(method === 'upsert' && { on }) });
        expect(taken.sort()).toEqual([0, 1, 3].map((index) => [index, given[index]]));
      }
    }
    expect(await columnOf(table, 'id')).toEqual([1, 2, 4, 4]);
  });

  test('a new constraint is checked against the rows that are there, and those that arrive', async () => {
    const { table, store, open } = await newTable(schema, { rows });
    await refusedCleanly(store, () => table.addConstraint('big', 'n > 1'), VALUE, 'big');
    await refusedCleanly(store, () => table.addConstraint('odd', 'nn > 1'), 'DELTA_INVALID_EXPRESSION', 'nn');
    const [first, second] = [await staleHandle(open), await staleHandle(open)];
    await table.append([{ id: 3, n: 30 }]);
    await refusedCleanly(store, () => first.addConstraint('small', 'n < 10'), VALUE, 'small');
    expect(await second.addConstraint('positive', 'n > 0')).toMatchObject({ committed: true, attempts: 2 });
  });

  test('a write that loses to a new constraint is checked against it', async () => {
    const { table, store, open } = await newTable(schema, { rows });
    const stale = await staleHandle(open);
    await table.addConstraint('positive', 'n > 0');
    await refusedOnEveryPath({ table: stale, store }, { n: 0 }, 'positive');
    expect(counts(await stale.append([{ id: 3, n: 3 }]))).toEqual([1, 0, 0]);
  });

  test('a row that is computed again after a lost race is checked again', async () => {
    const { table, store, open } = await newTable(schema, { constraints: { stocked: 'n >= 0' }, rows });
    const take = (handle: any) => handle.update({ where: { id: 1 }, set: { n: sql`n - 1` } });
    const stale = await staleHandle(open);
    await take(table);
    await refusedCleanly(store, () => take(stale), VALUE, 'stocked');
  });
});

describe('NOT NULL inside the elements of arrays and maps', () => {
  test.each([
    'array<struct<x: int not null>>',
    'map<string, struct<x: int not null>>',
    'map<struct<x: int not null>, int>',
    'struct<l: array<array<int not null>>>',
  ])('%s is refused in a new column, as in Spark', async (type) => {
    await refused(newTable({ c: type }), SCHEMA, 'NOT NULL');
    const { table, store } = await newTable({ id: 'integer', l: 'array<struct<x: int> not null>' });
    await refusedCleanly(store, () => table.addColumns({ c: type }), SCHEMA, 'NOT NULL');
    await refusedCleanly(store, () => table.addColumns({ 'l.element.c': type }), SCHEMA, 'NOT NULL');
  });

  test('holds in a table that has it', async () => {
    const columns = { id: 'integer', l: 'array<struct<x: int>>', m: 'map<string, struct<x: int>>' };
    const { store, open } = await newTable(columns, { rows: [{ id: 1 }, { id: 2 }] });
    await redefine(store, ({ fields: [, l, m] }) => {
      for (const { fields } of [l.type.elementType, m.type.valueType]) fields[0].nullable = false;
    });
    const table = await open();
    for (const values of [{ l: [{ x: null }] }, { m: { k: {} } }]) {
      await refusedOnEveryPath({ table, store }, values, 'not null');
    }
    const set = { l: sql`array(named_struct('x', nullif(id, 1)))` };
    await refusedCleanly(store, () => table.update({ where: 'true', set }), VALUE, 'not null');
    await table.upsert([{ id: 1, l: [null, { x: 1 }], m: { k: null } }], { on });
    expect(await table.toArray({ where: { id: 1 } })).toEqual([
      { id: 1, l: [null, { x: 1 }], m: new Map([['k', null]]) },
    ]);
  });
});

describe('char and varchar', () => {
  const DECLARED = '__CHAR_VARCHAR_TYPE_STRING';

  test('lengths hold on every path, at every depth', async () => {
    const columns = { id: 'integer', c: 'char(2)', s: 'struct<l: array<varchar(2)>>' };
    const made = await newTable(columns, { rows: [{ id: 1, c: '🌼🌼', s: { l: ['ab '] } }, { id: 2 }] });
    await refusedOnEveryPath(made, { c: 'abc' }, 'char(2)');
    await refusedOnEveryPath(made, { s: { l: ['a', 'abc'] } }, 'varchar(2)');
    expect(await made.table.toArray({ where: { id: 1 } })).toEqual([{ id: 1, c: '🌼🌼', s: { l: ['ab'] } }]);
  });

  /** Row 1 is stored as Spark stores it, without padding, and the others with it. Each has a file of its own. */
  async function mixedTable(partitionBy: string[] = []) {
    const first = { id: 1, c: 'ab', wide: 'ab', text: 'ab  ' };
    const columns = { id: 'integer', c: 'string', wide: 'string', text: 'string' };
    const made = await newTable(columns, { partitionBy, rows: [first] });
    await redefine(made.store, ({ fields }) => {
      fields[1].metadata[DECLARED] = 'char(4)';
      fields[2].metadata[DECLARED] = 'char(6)';
    });
    const table = await made.open();
    for (const row of [{ ...first, id: 2, text: 'ab' }, { id: 3, c: 'b', wide: 'c' }, { id: 4 }])
      await table.append([row]);
    return { ...made, table };
  }

  test.each([[[]], [['c']]])(
    'a char compares without regard to its padding, partitioned by %j',
    async (partitionBy) => {
      const made = await mixedTable(partitionBy);
      const cases: [unknown, number[]][] = [
        ["c = 'ab'", [1, 2]],
        ["'ab       ' = c", [1, 2]],
        ["c = 'ab   x'", []],
        [{ c: 'ab' }, [1, 2]],
        [{ c: ['b', null] }, [3, 4]],
        [sql`c = ${'b'}`, [3]],
        ["c <> 'ab'", [3]],
        ["NOT (c <=> 'ab')", [3, 4]],
        ["c IN ('ab', 'b      ')", [1, 2, 3]],
        ["c NOT IN ('ab')", [3]],
        ["c NOT IN ('ab', NULL)", []],
        ["c > 'ab'", [3]],
        ["c <= 'ab'", [1, 2]],
        ["c >= 'ab      '", [1, 2, 3]],
        ['c = wide', [1, 2]],
        ['c < wide', [3]],
        ['c = text', [1]],
        ["text = 'ab'", [2]],
        ["length(c) = 4 AND c LIKE 'ab__'", [1, 2]],
        ['c IS NULL', [4]],
      ];
      for (const [where, ids] of cases) expect(await columnOf(made.table, 'id', { where }), String(where)).toEqual(ids);
      expect(await columnOf(made.table, 'c', { where: 'id < 3' })).toEqual(['ab  ', 'ab  ']);
      expect(await filesRead(made, "c = 'b'")).toBe(1);
      expect(await filesRead(made, "c IN ('aa', 'ab')")).toBe(2);
    },
  );

  test.each([[[]], [['c']]])('a char key matches however it is stored, partitioned by %j', async (partitionBy) => {
    const { table } = await mixedTable(partitionBy);
    expect(counts(await table.upsert([{ c: 'ab', text: 'x' }], { on: ['c'] }))).toEqual([0, 2, 0]);
    const other = (await mixedTable(partitionBy)).table;
    const merge = other.merge([{ wide: 'ab' }], { on: 't.c = s.wide' }).whenMatchedDelete();
    expect(counts(await merge.execute())).toEqual([0, 0, 2]);
  });

  test('constraints and generated columns see a char padded, and may be one', async () => {
    const { table } = await newTable(
      { c: 'char(4)', size: 'integer', loud: 'char(6)' },
      { constraints: { known: "c IN ('ab', 'cd')" }, generated: { size: 'length(c)', loud: 'upper(trim(c))' } },
    );
    await table.append([{ c: 'ab' }]);
    await table.append(await table.toArray());
    expect(await table.toArray()).toEqual(range(0, 2).map(() => ({ c: 'ab  ', size: 4, loud: 'AB    ' })));
    await refused(table.append([{ c: 'ab', loud: 'CD' }]), VALUE, 'loud');
  });

  test("limits follow a struct's fields as they are added, renamed, widened and dropped", async () => {
    const properties = { 'delta.columnMapping.mode': 'name', 'delta.enableTypeWidening': true };
    const { table, store } = await newTable({ s: 'struct<a: varchar(1), n: int, b: varchar(2)>' }, { properties });
    const declared = async () => (await loggedFields(store))[0].metadata[DECLARED];
    await table.renameColumn('s.a', 'first one');
    await table.addColumns({ 's.c': 'array<char(3)>' });
    await table.widenColumn('s.n', 'long');
    expect(await declared()).toBe('struct<`first one`:varchar(1),n:bigint,b:varchar(2),c:array<char(3)>>');
    await refused(table.append([{ s: { 'first one': 'ab' } }]), VALUE, 'varchar(1)');
    await table.append([{ s: { c: ['x'] } }]);
    expect((await table.toArray())[0].s.c).toEqual(['x  ']);
    await table.dropColumn('s.first one');
    await table.widenColumn('s.c.element', 'string');
    expect(await declared()).toBe('struct<n:bigint,b:varchar(2),c:array<string>>');
    await table.dropColumn('s.b');
    expect(await declared()).toBeUndefined();
  });

  test('a length widens with no feature, and never narrows', async () => {
    const { table, store } = await newTable({ v: 'varchar(2)', s: 'string' });
    for (const [name, type] of [
      ['v', 'varchar(1)'],
      ['v', 'char(5)'],
      ['s', 'varchar(9)'],
    ]) {
      await refusedCleanly(store, () => table.widenColumn(name, type), SCHEMA, type);
    }
    await table.widenColumn('v', 'varchar(3)');
    await table.append([{ v: 'abc' }]);
    await refused(table.append([{ v: 'abcd' }]), VALUE, 'varchar(3)');
    expect((await table.describe()).features).not.toContain('typeWidening');
  });
});

describe('generated columns and defaults', () => {
  test('a generated value that is given must be the computed one', async () => {
    const made = await newTable({ ...schema, twice: 'integer' }, { generated: { twice: 'n * 2' }, rows });
    for (const twice of [7, null]) await refusedOnEveryPath(made, { n: 3, twice }, 'n * 2');
    await made.table.upsert([{ id: 1, n: 3, twice: 6 }, { id: 2, n: 4 }, { id: 3 }], { on });
    expect((await rowsOf(made.table)).map(({ twice }) => twice)).toEqual([6, 8, null]);
  });

  test('a generated column reads the others as they are stored', async () => {
    const { table } = await newTable(
      { v: 'varchar(2)', s: 'struct<c: char(3)>', d: 'string', g: 'string' },
      {
        defaults: { d: "'d'" },
        generated: { g: "concat(v, '|', s.c, '|', d)" },
        rows: [{ v: 'a    ', s: { c: 'b' } }],
      },
    );
    expect(await columnOf(table, 'g')).toEqual(['a |b  |d']);
  });

  test('calls that share a commit each get their defaults, generated values and identities', async () => {
    const { table } = await newTable(
      { ...schema, twice: 'integer', serial: 'long', at: 'timestamp' },
      { defaults: { n: '5', at: 'current_timestamp()' }, generated: { twice: 'n * 2' }, identity: { serial: {} } },
    );
    await Promise.all([table.append([{ id: 1 }]), table.append([{ id: 2, n: 2 }])]);
    await Promise.all([{ id: 2 }, { id: 1, n: 1 }, { id: 3 }].map((row) => table.upsert([row], { on })));
    expect(await rowsOf(table)).toEqual(
      [1, 2, 5].map((n, index) => ({
        id: index + 1,
        n,
        twice: n * 2,
        serial: BigInt(index + 1),
        at: expect.any(Date),
      })),
    );
  });

  test('a row moves with its generated partition', async () => {
    const { table } = await newTable(
      { id: 'integer', at: 'timestamp', day: 'date not null' },
      { generated: { day: 'CAST(at AS DATE)' }, partitionBy: ['day'], rows: [{ id: 1, at: '2024-03-01T23:00:00Z' }] },
    );
    await table.update({ where: 'true', set: { at: sql`at + INTERVAL 2 HOURS` } });
    expect(await columnOf(table, 'id', { where: { day: '2024-03-02' } })).toEqual([1]);
    await table.overwrite([{ id: 2, at: '2024-03-02T05:00:00Z' }], { where: { day: '2024-03-02' } });
    expect(await columnOf(table, 'id')).toEqual([2]);
    await refused(table.append([{ id: 3 }]), VALUE, 'not null');
  });

  test('a default fills only a new row that leaves the column out', async () => {
    const { table } = await newTable(schema, { defaults: { n: '40 + 2' }, rows });
    await table.append([{ id: 3 }, { id: 4, n: null }]);
    await table.upsert([{ id: 1 }, { id: 5, n: undefined }, { id: 6, n: null }], { on });
    await table
      .merge([{ id: 7 }], { on })
      .whenNotMatchedInsert({ values: { id: sql`s.id` } })
      .execute();
    await table.append(
      [
        { id: 8, more: 1 },
        { id: 9, n: null },
      ],
      { mergeSchema: true },
    );
    await table.upsert([{ id: 2, other: 1 }, { id: 10 }, { id: 11, n: 1 }], { on, mergeSchema: true });
    expect((await rowsOf(table)).map(({ n }) => n)).toEqual([1, 2, 42, null, 42, null, 42, 42, null, 42, 1]);
  });

  test.each([
    [{ generated: { n: 'rand()' } }, 'rand'],
    [{ generated: { n: 'id > 0' } }, 'Cannot store boolean'],
    [{ generated: { n: 'year(current_date()) - id' } }, 'clock'],
    [{ generated: { n: 'n + 1' } }, 'generated'],
    [{ defaults: { n: 'id' } }, 'no column id'],
    [{ defaults: { n: "'text'" } }, 'text'],
    [{ constraints: { c: 'n' } }, 'boolean'],
    [{ identity: { n: {} } }, 'long'],
  ])('create refuses %j', async (definition, part) => {
    await expect(newTable(schema, definition)).rejects.toThrow(part);
  });
});

describe('identity', () => {
  const columns = { serial: 'long', ...schema };

  test('values are unique under racing appends and merges, and on the sequence', async () => {
    const { table, open } = await newTable(columns, { identity: { serial: { start: -5, step: -3 } } });
    const writers = await Promise.all(range(0, 4).map(() => staleHandle(open)));
    await Promise.all(
      writers.map(async (writer, index) => {
        await writer.append(range(0, 3).map((at) => ({ id: 10 * index + at })));
        await writer.upsert([{ id: 100 + index }, { id: 200, n: index }], { on });
      }),
    );
    const serials = await columnOf(table, 'serial');
    expect([serials.length, new Set(serials).size, serials.at(-1)]).toEqual([17, 17, -5n]);
    expect(serials.filter((serial) => (serial + 5n) % 3n !== 0n)).toEqual([]);
  });

  test('a value can be neither given nor changed, but may be repeated', async () => {
    const made = await newTable(columns, { identity: { serial: {} }, rows });
    await refusedOnEveryPath(made, { serial: 77n }, 'serial');
    const [first] = await rowsOf(made.table);
    await made.table.upsert([{ ...first, n: 5 }], { on });
    expect((await rowsOf(made.table))[0]).toEqual({ serial: 1n, id: 1, n: 5 });
  });

  test('allowExplicit keeps a given value, and a transaction and mergeSchema number their rows', async () => {
    const { table } = await newTable(columns, { identity: { serial: { allowExplicit: true } } });
    await table.append([{ id: 1 }, { id: 2, serial: 50n }]);
    await table.transaction(async (tx) => {
      await tx.append([{ id: 3 }]);
      await tx.upsert([{ id: 3, n: 1 }, { id: 4 }], { on });
    });
    await table.append([{ id: 5, more: 1 }], { mergeSchema: true });
    await table.upsert([{ id: 6, other: 1 }], { on, mergeSchema: true });
    await table.append([{ id: 7 }]);
    expect(await columnOf(table, 'serial')).toEqual([1n, 2n, 3n, 4n, 5n, 6n, 50n]);
  });

  test("a restore reuses no value, and 'fail' does not trip over its own reservation", async () => {
    const { table } = await newTable(columns, { identity: { serial: {} }, rows });
    await table.restore({ version: 0 });
    await table.append(rows, { onConflict: 'fail' });
    await table.upsert([{ id: 3 }], { on, onConflict: 'fail' });
    await table.upsert([{ id: 4, more: 1 }], { on, onConflict: 'fail', mergeSchema: true });
    expect(await columnOf(table, 'serial')).toEqual([3n, 4n, 5n, 6n]);
  });

  test('a duplicate reserves nothing, and the end of the range is an error', async () => {
    const { table, store } = await newTable(columns, { identity: { serial: { start: 2n ** 63n - 2n } } });
    const { version } = await table.append(rows, { idempotencyKey: 'k' });
    expect(await table.append(rows, { idempotencyKey: 'k' })).toMatchObject({ skipped: 'duplicate', version });
    await refusedCleanly(store, () => table.append(rows), 'DELTA_LIMIT_EXCEEDED', 'serial');
  });

  test('a write that loses to a replacement of the table brings no value that the new table will give again', async () => {
    const definition = { schema: columns, identity: { serial: {} } };
    const { table, store } = await newTable(columns, { identity: definition.identity });
    async function* source() {
      yield tableFromArrays({ id: Int32Array.from(range(0, 70_000)) });
      await DeltaTable.create(LOCATION, { ...definition, storage: store, replace: true });
    }
    await refused(table.append(source()), 'DELTA_METADATA_CHANGED');
    await table.append(rows);
    expect(await columnOf(table, 'serial')).toEqual([1n, 2n]);
  });
});
