import { rm } from 'node:fs/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import {
  copyTable,
  deltaRs,
  disk,
  duckDb,
  FULL,
  loggedActions,
  minio,
  sorted,
  spark,
  stores,
  type TestTable,
  Writer,
} from '../support/index.ts';
import { batched, COUNTERS, counter, create, deltaRsRows, open, ourRows, range, sparkRows, sql } from './helpers.ts';

const engines = [
  { name: 'delta-rs', query: deltaRs.query },
  { name: 'Spark', query: spark.query },
  { name: 'DuckDB', query: duckDb.query },
];

const bytes = (...values: number[]) => new Uint8Array(values);

describe('a table of every type', () => {
  const schema = {
    id: 'integer not null',
    p: 'string',
    flag: 'boolean',
    tiny: 'byte',
    small: 'short',
    big: 'long',
    single: 'float',
    dbl: 'double',
    digit: 'decimal(1,0)',
    money: 'decimal(12,2)',
    wide: 'decimal(38,6)',
    word: 'string',
    blob: 'binary',
    dt: 'date',
    ts: 'timestamp',
    ntz: 'timestamp_ntz',
    tags: 'array<integer>',
    scores: 'map<string,long>',
    s: 'struct<a:integer,b:struct<c:string>>',
    deep: 'array<struct<k:string,m:map<integer,array<decimal(5,2)>>>>',
  };
  const nulls = Object.fromEntries(Object.keys(schema).map((name) => [name, null]));
  const LONG_WORD = `${'a'.repeat(32)}\u{1F33C}`;
  const rows = [
    {
      id: 0,
      p: 'A/A',
      flag: false,
      tiny: -128,
      small: -32_768,
      big: -(2n ** 63n),
      single: -1.5,
      dbl: -Number.MAX_VALUE,
      digit: '-9',
      money: '-0.01',
      wide: `-${'9'.repeat(32)}.999999`,
      word: '',
      blob: bytes(),
      dt: '0001-01-01',
      ts: '1969-12-31T23:59:59.999999Z',
      ntz: '1901-02-03T04:05:06.000007',
      tags: [],
      scores: new Map(),
      s: { a: null, b: null },
      deep: [null, { k: null, m: null }],
    },
    {
      id: 1,
      p: 'R&D a:b %20',
      flag: true,
      tiny: 127,
      small: 32_767,
      big: 9_007_199_254_740_993n,
      single: Math.fround(0.1),
      dbl: 0.1,
      digit: '1',
      money: '1234567890.12',
      wide: `${'9'.repeat(32)}.999999`,
      word: LONG_WORD,
      blob: bytes(0, 255),
      dt: '9999-12-31',
      ts: '2024-03-10T02:30:00.123456Z',
      ntz: '2024-03-10T02:30:00.123456',
      tags: [1, null],
      scores: new Map([['a', 1n]]),
      s: { a: 5, b: { c: 'x' } },
      deep: [{ k: 'k', m: new Map([[1, ['1.50', null]]]) }],
    },
    { ...nulls, id: 2 },
    { ...nulls, id: 3, p: 'żółć', dbl: Number.NaN, word: '\uFF5E' },
    { ...nulls, id: 4, p: 'żółć', dbl: 1, single: Number.POSITIVE_INFINITY, word: '\u{1F33C}' },
    { ...nulls, id: 5, p: '/x', word: `${'a'.repeat(31)}\u{1F33C}`, big: 2n ** 63n - 1n },
  ];
  /** Each value is at a bound of its file, where a wrong statistic would hide it. */
  const filters: [where: string, ids: number[]][] = [
    ['flag', [1]],
    ['tiny = -128 AND small < -32767', [0]],
    ['big = 9007199254740993', [1]],
    ['big > 9223372036854775806', [5]],
    ["single = CAST('0.1' AS FLOAT)", [1]],
    ["dbl = CAST('0.1' AS DOUBLE)", [1]],
    ['dbl > 2', [3]],
    ['digit = 1', [1]],
    ["money = CAST('1234567890.12' AS DECIMAL(12,2))", [1]],
    [`wide = CAST('${'9'.repeat(32)}.999999' AS DECIMAL(38,6))`, [1]],
    [`word = '${LONG_WORD}'`, [1]],
    [`word = '${'a'.repeat(31)}\u{1F33C}'`, [5]],
    ["word = '\uFF5E'", [3]],
    ["word = '\u{1F33C}'", [4]],
    ["word = ''", [0]],
    ["dt = DATE '9999-12-31'", [1]],
    ["dt < DATE '0001-01-02'", [0]],
    ["ts = '2024-03-10T02:30:00.123456Z'", [1]],
    ["ts = '1969-12-31T23:59:59.999999Z'", [0]],
    ["ntz = '2024-03-10 02:30:00.123456'", [1]],
    ["ntz = '1901-02-03 04:05:06.000007'", [0]],
    ['s.a = 5', [1]],
    ['s.a IS NULL', [0, 2, 3, 4, 5]],
    ["s.b.c = 'x'", [1]],
    ['tags IS NOT NULL', [0, 1]],
    ['tags IS NULL', [2, 3, 4, 5]],
    ["p = 'R&D a:b %20'", [1]],
    ['p IS NULL', [2]],
  ];

  let place: TestTable;
  beforeAll(async () => {
    place = disk.newTable();
    const table = await create(place, schema, { partitionBy: ['p'], rows: [...rows, { ...rows[1], id: 6 }] });
    await table.delete({ where: { id: 6 } });
    // The row is copied to a new file, and must keep every bit.
    await table.update({ where: { id: 0 }, set: { flag: sql`flag AND true` } });
    await table.checkpoint();
    // No engine can fall back on the commits.
    for (const version of range(0, 3)) await rm(`${place.url}/_delta_log/${String(version).padStart(20, '0')}.json`);
  });

  describe.concurrent.each(engines)('$name', ({ query }) => {
    test('reads it from our checkpoint', async () => {
      expect(sorted(await query(place))).toEqual(sorted(rows));
    });

    test('finds every row by filters on our statistics', async () => {
      const found = await batched(
        (text) => query(place, text),
        filters.map(([where]) => `SELECT id FROM t WHERE ${where}`),
      );
      expect(filters.map(([where], at) => [where, found[at].map(({ id }) => id)])).toEqual(filters);
    });
  });

  test('delta-rs and Spark change it, and we read what they copied', async () => {
    const copy = await copyTable(place, disk);
    await deltaRs.merge(copy, [{ id: 0, tiny: 7 }], {
      on: 't.id = s.id',
      clauses: [['when_matched_update', { updates: { tiny: 's.tiny' } }]],
    });
    await spark.sql(`UPDATE ${spark.name(copy)} SET tiny = 7 WHERE id = 1`);
    expect(await ourRows(copy)).toEqual(sorted(rows.map((row) => (row.id < 2 ? { ...row, tiny: 7 } : row))));
  });
});

test('delta-rs and Spark skip files by our statistics', async () => {
  const place = disk.newTable();
  const table = await create(place, COUNTERS, { rows: [counter(1)] });
  await table.append([counter(100)]);
  await table.checkpoint();
  const [{ path }] = await loggedActions<{ path: string }>(place, 2, 'add');
  await place.write(path, Buffer.from('not Parquet'));
  for (const { query } of engines.slice(0, 2))
    expect(await query(place, 'SELECT * FROM t WHERE id < 50')).toEqual([counter(1)]);
  await expect(deltaRs.query(place)).rejects.toThrow();
});

describe.concurrent('partition values', () => {
  const awkward = [
    'A/A',
    'R&D',
    'ID$',
    'a:b',
    '%20',
    '/lead',
    'żółć 日本 🌼',
    'a b',
    'a+b',
    'a=b',
    'a?b#c',
    "it's",
    'a~b',
    '..',
    'a@b,c;d',
  ];

  test.each(FULL ? stores : [minio])(
    'with awkward characters are unchanged in every engine, on $name',
    async (store) => {
      const place = store.newTable();
      const rows = [...awkward, null].map((p, id) => ({ id, p, 'x%20x': 'y%20y', n: 0 }));
      const schema = { id: 'integer', p: 'string', 'x%20x': 'string', n: 'integer' };
      const table = await create(place, schema, {
        partitionBy: ['p', 'x%20x'],
        rows: [...rows, ...rows.map((row) => ({ ...row, id: row.id + 100 }))],
      });
      await table.delete({ where: 'id >= 100' });

      const adds = await loggedActions<{ path: string; size: number }>(place, 1, 'add');
      const objects = await place.list();
      expect(adds.filter(({ path }) => path.startsWith('p=a%253Ab/'))).toHaveLength(1);
      expect(objects.filter(({ path }) => path.startsWith('p=a%3Ab/'))).toHaveLength(1);
      for (const { path, size } of adds) expect(objects).toContainEqual({ path: decodeURIComponent(path), size });
      for (const { name, query } of engines) expect(sorted(await query(place)), name).toEqual(sorted(rows));

      // Each engine must name the others' files as they did, or the rows that it replaces stay.
      await deltaRs.update(place, { set: { n: 'n + 1' }, where: 'id >= 0' });
      await table.update({ set: { n: sql`n + 1` }, where: 'true' });
      if (store === disk) await spark.sql(`UPDATE ${spark.name(place)} SET n = n + 1`);
      const changed = sorted(rows.map((row) => ({ ...row, n: store === disk ? 3 : 2 })));
      expect(await ourRows(place)).toEqual(changed);
      expect(await deltaRsRows(place)).toEqual(changed);
    },
  );

  test('with any ASCII character are logged so that delta-rs can remove their files', async () => {
    const place = disk.newTable();
    const rows = range(1, 128).map((id) => ({ id, p: `a${String.fromCharCode(id)}b` }));
    await create(place, { id: 'integer', p: 'string' }, { partitionBy: ['p'], rows });
    await deltaRs.delete(place, { where: 'id > 0' });
    // delta-rs encodes each path anew, and then compares it with ours as text.
    const paths = async (version: number, kind: string) =>
      (await loggedActions(place, version, kind)).map(({ path }) => path).sort();
    expect(await paths(2, 'remove')).toEqual(await paths(1, 'add'));
    expect(await deltaRs.query(place)).toEqual([]);
  });

  test('of every type are unchanged in every engine', async () => {
    const place = disk.newTable();
    const columns = {
      flag: ['boolean', true],
      tiny: ['byte', -128],
      small: ['short', 32_767],
      big: ['long', 9_007_199_254_740_993n],
      single: ['float', Math.fround(0.1)],
      dbl: ['double', -1e21],
      money: ['decimal(12,2)', '12.50'],
      blob: ['binary', bytes(97, 98)],
      dt: ['date', '1969-12-31'],
      ts: ['timestamp', '2024-03-10T02:30:00.123456Z'],
      ntz: ['timestamp_ntz', '1969-12-31T23:59:59.999999'],
    };
    const each = (pick: (column: unknown[]) => unknown) =>
      Object.fromEntries(Object.entries(columns).map(([name, column]) => [name, pick(column)]));
    const rows = [
      { id: 1, ...each(([, value]) => value) },
      { id: 2, ...each(() => null) },
    ];
    const table = await create(
      place,
      { id: 'integer', ...each(([type]) => type) },
      { partitionBy: Object.keys(columns), rows },
    );
    await table.checkpoint();
    for (const { name, query } of engines) expect(sorted(await query(place)), name).toEqual(sorted(rows));
  });

  test('agree with the data, whatever the time zones of writer and reader', async ({ onTestFinished }) => {
    const place = disk.newTable();
    const schema = { zone: 'string', p: 'timestamp', ts: 'timestamp', pn: 'timestamp_ntz', ntz: 'timestamp_ntz' };
    await create(place, schema, { partitionBy: ['p', 'pn'] });
    // The clocks of Los Angeles skip both of these times of day.
    const instant = '2024-03-10T02:30:00.123000Z';
    const zoneless = '1969-04-27T02:30:00.000001';
    const zones = ['UTC', 'America/Los_Angeles', 'Asia/Kathmandu'];
    const rows = zones.map((zone) => ({ zone, p: instant, ts: instant, pn: zoneless, ntz: zoneless }));
    await Promise.all(
      rows.map(async (row) => {
        const writer = new Writer({ TZ: row.zone });
        onTestFinished(() => writer.kill());
        await writer.call(place, 'append', [{ ...row, p: new Date(instant) }]);
        const own = { where: { zone: row.zone, p: instant, pn: zoneless }, timestamps: 'string' };
        expect(await writer.call(place, 'toArray', own)).toEqual([row]);
      }),
    );
    const agreeing = 'SELECT * FROM t WHERE p = ts AND pn = ntz';
    for (const { name, query } of engines) expect(sorted(await query(place, agreeing)), name).toEqual(sorted(rows));
    expect(await sparkRows(place, agreeing, { 'spark.sql.session.timeZone': zones[1] })).toEqual(sorted(rows));
  });

  test.each(stores)('a URL names one table on $name, with a trailing slash or without', async (store) => {
    const place = store.newTable();
    await create({ ...place, url: `${place.url}/` }, COUNTERS, { partitionBy: ['region'], rows: [counter(1)] });
    await (await open(place)).append([counter(2)]);
    const adds = [...(await loggedActions(place, 1, 'add')), ...(await loggedActions(place, 2, 'add'))];
    const objects = (await place.list()).filter(({ path }) => path.startsWith('region=hot/'));
    expect(sorted(adds.map(({ path, size }) => ({ path, size })))).toEqual(sorted(objects));
    expect(await deltaRsRows(place)).toEqual([counter(1), counter(2)]);
  });
});

test('Spark and delta-rs read every version of our maintenance and transactions, and Spark their history', async () => {
  const place = minio.newTable();
  const counters = (...ids: number[]) => ids.map((id) => counter(id));
  const table = await create(place, COUNTERS, { rows: counters(1, 2, 3) });
  await table.append(counters(4, 5, 6));
  const stale = await open(place, { version: 2 });
  const states = new Map<number, object[]>();
  const step = async (write: Promise<{ version: number }>, rows: object[]) =>
    void states.set((await write).version, rows);

  await table.delete({ where: { id: [2n, 5n] } });
  await step(stale.optimize(), counters(1, 3, 4, 6));
  expect(await loggedActions(place, 4, 'add')).toMatchObject([
    { dataChange: false, deletionVector: { cardinality: 2 } },
  ]);
  await step(table.purge(), counters(1, 3, 4, 6));
  await step(table.restore({ version: 3 }), counters(1, 3, 4, 6));
  await step(table.restore({ version: 2 }), counters(1, 2, 3, 4, 5, 6));
  const transaction = table.transaction(
    async (tx) => {
      await tx.delete({ where: 'id > 2' });
      await tx.append(counters(7, 8));
      await tx.update({ where: { id: [1n, 7n] }, set: { n: (await tx.toArray()).length } });
    },
    { userMetadata: 'note' },
  );
  await step(transaction, [counter(1, 4), counter(2), counter(7, 4), counter(8)]);
  await table.upsert(counters(1), { on: ['id'] });
  await table.update({ where: { id: 7n }, set: { n: 1 } });
  await step(table.overwrite(counters(9), { where: 'id > 7' }), counters(1, 2, 7, 9));

  expect([...states.keys()]).toEqual([4, 5, 6, 7, 8, 11]);
  for (const [version, rows] of states) expect(await deltaRsRows({ ...place, version })).toEqual(rows);
  const reads = [...states.keys()].map((version) => `SELECT * FROM ${spark.name(place)} VERSION AS OF ${version}`);
  expect(await batched(spark.sql, reads)).toEqual([...states.values()]);

  const ours = (await table.history()).map(({ version, operation }) => ({ version: BigInt(version), operation }));
  const history = await spark.sql(`DESCRIBE HISTORY ${spark.name(place)}`);
  expect(history).toMatchObject(ours);
  expect(history).toHaveLength(12);
  expect(history[3]).toMatchObject({ userMetadata: 'note', engineInfo: 'deltawright', isBlindAppend: false });
});
