import { readdir, stat, utimes } from 'node:fs/promises';
import fc from 'fast-check';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sql } from '../../src/index.ts';
import { errorOf, newTable, range, rowsOf, sorted } from '../support.ts';
import { columnOf, counts, DATA_GET, LAYOUTS, refused, scratchFolder, versionOf } from './helpers.ts';

const schema = { id: 'integer', p: 'string', n: 'integer' };
const on = ['id'];
const INVALID = 'DELTA_INVALID_ARGUMENT';
const lines = async (table: any) => (await rowsOf(table)).map(Object.values).join(' ');
const filled = (definition = {}) =>
  newTable(schema, { ...definition, rows: range(1, 6).map((id) => ({ id, p: 'a', n: id * 10 })) });

describe.each(LAYOUTS)('$layout', ({ definition }) => {
  test('a row takes the first clause of its kind that applies', async () => {
    const { table } = await filled(definition);
    const source = [{ id: 1, deleted: true }, { id: 2, n: 2 }, { id: 3, p: 'b' }, { id: 7, n: 7 }, { id: 8 }];
    const result = await table
      .merge([...source, { id: 9, deleted: true }], { on: 't.id = s.id' })
      .whenMatchedDelete({ where: 's.deleted' })
      .whenMatchedUpdate({ where: 's.n IS NOT NULL', set: { n: sql`t.n + s.n` } })
      .whenMatchedUpdateAll()
      .whenNotMatchedInsert({ where: 'n > 0', values: { id: sql`s.id`, p: 'new', n: sql`-n` } })
      .whenNotMatchedInsertAll({ where: 's.deleted IS NOT TRUE' })
      .whenNotMatchedBySourceUpdate({ where: { id: 4 }, set: { p: 'stale' } })
      .whenNotMatchedBySourceDelete()
      .execute();
    expect([counts(result), await lines(table)]).toEqual([[2, 3, 2], '2,a,22 3,b,30 4,stale,40 7,new,-7 8,,']);
  });

  test('a term on the target in ON does not hide files from a by-source clause', async () => {
    const { table } = await newTable(schema, definition);
    for (const id of [1, 3, 5]) await table.append([id, id + 1].map((each) => ({ id: each, p: `p${id}` })));
    await table
      .merge([{ id: 2 }, { id: 5 }], { on: 't.id > 4 AND t.id = s.id' })
      .whenNotMatchedBySourceDelete()
      .execute();
    expect(await columnOf(table, 'id')).toEqual([5]);
  });
});

test('a slowly changing dimension of type 2 takes one merge', async () => {
  const columns = { id: 'long', city: 'string', current: 'boolean', since: 'date', until: 'date' };
  const rows = [1, 2].map((id) => ({ id, city: 'Oslo', current: true, since: '2020-01-01' }));
  const { table } = await newTable(columns, { rows });
  const moved = { id: 1, city: 'Rome', since: '2024-01-01' };
  const source = [moved, { ...moved, id: 2, city: 'Oslo' }, { ...moved, id: 3 }].map((row) => ({
    ...row,
    key: row.id,
  }));
  await table
    .merge([...source, { ...moved, key: null }], { on: 't.id = s.key AND t.current' })
    .whenMatchedUpdate({ where: 't.city <> s.city', set: { current: false, until: sql`s.since` } })
    .whenNotMatchedInsert({ values: { id: sql`s.id`, city: sql`s.city`, current: true, since: sql`s.since` } })
    .execute();
  expect((await lines(table)).split(' ')).toEqual([
    '1,Oslo,false,2020-01-01,2024-01-01',
    '1,Rome,true,2024-01-01,',
    '2,Oslo,true,2020-01-01,',
    '3,Rome,true,2024-01-01,',
  ]);
});

test('two source rows may not write one target row, but may delete it or insert one key', async () => {
  const { table } = await filled();
  const merge = (id: number) =>
    table.merge(
      ['b', 'c'].map((p) => ({ id, p })),
      { on },
    );
  await refused(merge(1).whenMatchedUpdateAll().execute(), 'DELTA_DUPLICATE_KEY', '{ id: 1 }');
  expect(await versionOf(table)).toBe(1);
  expect(counts(await merge(1).whenMatchedDelete().execute())).toEqual([0, 0, 1]);
  expect(counts(await merge(9).whenNotMatchedInsertAll().execute())).toEqual([2, 0, 0]);
});

test('latestBy applies a change feed that is out of order', async () => {
  const { table } = await filled();
  const feed = [
    [1, 12, 'delete'],
    [1, 11, 'put'],
    [2, 19, 'delete'],
    [3, 31, 'delete'],
    [3, 32, 'put'],
    [9, 2, 'delete'],
    [9, 1, 'put'],
  ];
  await table
    .merge(
      feed.map(([id, n, op]) => ({ id, n, op })),
      { on, latestBy: ['n'] },
    )
    .whenMatchedDelete({ where: "s.op = 'delete'" })
    .whenMatchedUpdateAll()
    .whenNotMatchedInsertAll({ where: "s.op <> 'delete'" })
    .execute();
  expect(await lines(table)).toBe('2,a,20 3,a,32 4,a,40 5,a,50');
});

test('a field is unknown unless a clause uses it, and a flag may be absent from a whole batch', async () => {
  const { table } = await filled();
  const run = (rows: object[]) =>
    table.merge(rows, { on }).whenMatchedDelete({ where: 's.gone' }).whenMatchedUpdateAll().execute();
  await refused(run([{ id: 1, nn: 1 }]), 'DELTA_INVALID_VALUE', 'nn');
  expect(counts(await run([{ id: 1, n: 1 }]))).toEqual([0, 1, 0]);
  for (const name of ['gonne', 'gnoe']) {
    const misspelt = table.merge([{ id: 1, gone: true }], { on }).whenMatchedDelete({ where: `s.gone OR s.${name}` });
    await refused(misspelt.execute(), 'DELTA_INVALID_EXPRESSION', name);
  }
  expect(await run([])).toMatchObject({ skipped: 'no-change' });
  const slip = table.merge([{ id: 1 }], { on }).whenMatchedUpdate({ set: { n: sql`s.amount` } });
  await refused(slip.execute(), 'DELTA_INVALID_EXPRESSION', 'amount');
});

test('an empty source reads no data file, though by-source clauses run; an empty target takes inserts', async () => {
  const { store, open } = await filled();
  const table = await open();
  const merge = (rows: object[]) =>
    table.merge(rows, { on: 't.id = s.id' }).whenMatchedUpdateAll().whenNotMatchedInsertAll();
  expect(await merge([]).execute()).toMatchObject({ skipped: 'no-change' });
  expect(store.matching(DATA_GET)).toEqual([]);
  expect(counts(await merge([]).whenNotMatchedBySourceDelete().execute())).toEqual([0, 0, 5]);
  expect(counts(await merge([{ id: 1 }]).execute())).toEqual([1, 0, 0]);
});

test('awkward column names work or are refused at creation, and another spelling makes no twin', async () => {
  const names = ['submittedAt', 'Y', 'people.name', 'a-b'];
  const row = (value: number) => Object.fromEntries(names.map((name) => [name, value]));
  const { table } = await newTable(Object.fromEntries(names.map((name) => [name, 'integer'])), { rows: [row(1)] });
  for (const name of names) expect(counts(await table.upsert([row(1)], { on: [name] }))).toEqual([0, 1, 0]);
  await table
    .merge([{ y: 1, 'people.name': 5 }], { on: 't.Y = s.y' })
    .whenMatchedUpdate({ set: { 'a-b': sql`s.\`people.name\``, 'people.name': 6, SUBMITTEDAT: 7 } })
    .execute();
  await table.upsert([{ y: 2, submittedAt: 7 }], { on: ['submittedat'] });
  expect(await table.toArray()).toEqual([{ submittedAt: 7, Y: 2, 'people.name': 6, 'a-b': 5 }]);
  expect((await errorOf(newTable({ 'my col': 'string' }))).message).toContain('my col');
});

test('easy mistakes are errors', async () => {
  const { table } = await filled();
  const merge = table.merge([{ id: 1, p: 'b' }], { on });
  await refused((async () => await merge.whenMatchedUpdateAll())(), INVALID, 'execute()');
  await refused(merge.execute(), INVALID, 'no clause');
  await refused(merge.whenMatchedUpdate({ set: { p: 's.p' } }).execute(), INVALID, 'sql');
  await refused(merge.whenMatchedUpdate({ set: { pp: 'b' } }).execute(), INVALID, 'pp');
  expect(() => merge.whenMatchedDelete({ where: undefined })).toThrow('undefined');
  expect(() => merge.whenMatchedDelete().whenMatchedUpdateAll()).toThrow('can never apply');
  const expression = 'DELTA_INVALID_EXPRESSION';
  await refused(merge.whenNotMatchedInsertAll({ where: 't.n > 1' }).execute(), expression, /t\.n|target/);
  await refused(merge.whenNotMatchedBySourceDelete({ where: 's.n > 1' }).execute(), expression, /s\.n|source/);
  const deleting = (rows: object[], options: any) => table.merge(rows, options).whenMatchedDelete().execute();
  await refused(deleting([{ id: 1 }], { on: 'id = id' }), expression, /t\.id/);
  await refused(deleting([{ id: 1 }], { on: 'id' }), expression, /t\.id/);
  await refused(deleting([{ id: 1 }, { p: 'a' }], { on: 't.id = s.id' }), 'DELTA_INVALID_VALUE', 'Row 1, column id');
  await refused(deleting([{ id: 1 }], { on: 't.id = s.idd' }), 'DELTA_INVALID_VALUE', 'idd');
  await refused(deleting([{ id: 1, n: 1 }], { on: 't.id < s.id', latestBy: ['n'] }), INVALID, 'latestBy');
  expect(await versionOf(table)).toBe(1);
});

test('executing a merge of an iterator twice does not take it for empty', async () => {
  const { table } = await filled();
  const merge = table.merge([{ id: 1 }].values(), { on }).whenNotMatchedBySourceDelete();
  await merge.execute();
  await refused(merge.execute(), INVALID, 'consumed');
  expect(await columnOf(table, 'id')).toEqual([1]);
});

test('a source of 300 MiB spills to a file that does not stay, and is consumed once through a lost race', async () => {
  const { table, open } = await newTable(schema, { rows: range(0, 150).map((id) => ({ id, n: 0 })) });
  const folder = await scratchFolder();
  await utimes(folder, 0, 0);
  vi.stubEnv('TMPDIR', folder);
  onTestFinished(() => void vi.unstubAllEnvs());
  const stale = await open({ version: 1 });
  await table.update({ where: { id: 1 }, set: { n: 5 } });
  function* source() {
    const padding = new Uint8Array(2 ** 20);
    for (const id of range(0, 300).reverse()) yield { id, p: `p${id}`, padding };
  }
  const result = await stale
    .merge(source(), { on })
    .whenMatchedUpdate({ where: 's.padding IS NOT NULL', set: { p: sql`s.p`, n: sql`t.n + 1` } })
    .whenNotMatchedInsertAll()
    .execute();
  expect(result).toMatchObject({ rowsInserted: 150, rowsUpdated: 150, rowsRedone: 1 });
  expect(await rowsOf(table)).toEqual(
    range(0, 300).map((id) => ({ id, p: `p${id}`, n: id === 1 ? 6 : id < 150 ? 1 : null })),
  );
  expect((await stat(folder)).mtimeMs).toBeGreaterThan(0);
  expect(await readdir(folder)).toEqual([]);
});

describe('against a row-by-row model', () => {
  type Test = [sql: any, holds: (t: any, s: any) => boolean];
  const known = (...values: unknown[]) => values.every((value) => value !== null && value !== undefined);
  const equal = (left: any, right: any) => known(left, right) && left === right;
  const less = (left: any, right: any) => known(left, right) && left < right;
  const ALWAYS: Test = [undefined, () => true];
  const JOINS: Test[] = [
    [['id'], (t, s) => t.id === s.id],
    [['id', 'p'], (t, s) => t.id === s.id && t.p === s.p],
    ['t.id = s.id', (t, s) => equal(t.id, s.id)],
    ['s.id + 1 = t.id', (t, s) => known(s.id) && equal(s.id + 1, t.id)],
    ['t.id = s.id AND t.n < s.n', (t, s) => equal(t.id, s.id) && less(t.n, s.n)],
    ["t.id <=> s.id AND t.p = 'a' AND s.n > 1", (t, s) => t.id === s.id && t.p === 'a' && less(1, s.n)],
    ['t.id > 2 AND t.id = s.id', (t, s) => less(2, t.id) && equal(t.id, s.id)],
    ['t.id > s.id AND t.n < 2', (t, s) => less(s.id, t.id) && less(t.n, 2)],
    ['t.id = s.id OR t.n = s.n', (t, s) => equal(t.id, s.id) || equal(t.n, s.n)],
    ['false', () => false],
  ];
  const ON_TARGET: Test[] = [ALWAYS, ['t.n > 1', (t) => less(1, t.n)], ["t.p = 'b'", (t) => t.p === 'b']];
  const ON_SOURCE: Test[] = [ALWAYS, ['s.flag', (_, s) => s.flag === true], ['s.n < 3', (_, s) => less(s.n, 3)]];
  const copy = (t: any, s: any) => ({ id: s.id, p: s.p, n: s.n, m: s.m === undefined ? (t?.m ?? null) : s.m });
  const sum = (t: any, s: any) => ({ ...t, n: known(t.n, s.n) ? t.n + s.n : null, p: s.p });
  type Action = [method: string, options: object, write: (t: any, s: any) => object | undefined];
  const clauses = (tests: Test[], ...actions: Action[]) =>
    fc.array(fc.tuple(fc.constantFrom(...tests), fc.constantFrom(...actions)), { maxLength: 3 }).map((all) => {
      const last = all.findIndex(([when]) => when === ALWAYS);
      return last < 0 ? all : all.slice(0, last + 1);
    });
  const merges = fc.record({
    join: fc.constantFrom(...JOINS),
    matched: clauses(
      [...ON_TARGET, ...ON_SOURCE],
      ['whenMatchedDelete', {}, () => undefined],
      ['whenMatchedUpdateAll', {}, copy],
      ['whenMatchedUpdate', { set: { n: sql`t.n + s.n`, p: sql`s.p` } }, sum],
    ),
    notMatched: clauses(
      ON_SOURCE,
      ['whenNotMatchedInsertAll', {}, copy],
      ['whenNotMatchedInsert', { values: { id: sql`s.n`, p: 'b' } }, (_, s) => ({ id: s.n, p: 'b', n: null, m: null })],
    ),
    bySource: clauses(
      ON_TARGET,
      ['whenNotMatchedBySourceDelete', {}, () => undefined],
      ['whenNotMatchedBySourceUpdate', { set: { m: sql`t.id` } }, (t) => ({ ...t, m: t.id })],
    ),
  });
  const small = (max: number) => fc.option(fc.nat(max), { freq: 8 });
  const fields = { id: small(6), p: fc.constantFrom('a', 'b', null), n: small(4), m: small(9) };
  const files = fc.array(fc.array(fc.record(fields), { maxLength: 5 }), { maxLength: 3 });
  const source = fc.array(fc.record({ ...fields, flag: fc.boolean() }, { requiredKeys: ['id', 'p', 'n'] }), {
    maxLength: 5,
  });

  /** Undefined if a target row would be written twice. */
  function modelOf(target: any[], rows: any[], { join: [, joins], matched, notMatched, bySource }: any) {
    const outputs = (list: any[], t: any, s: any) =>
      list
        .filter(([[, holds]]) => holds(t, s))
        .slice(0, 1)
        .map(([, [, , write]]) => write(t, s));
    const inserted = rows
      .filter((s) => !target.some((t) => joins(t, s)))
      .flatMap((s) => outputs(notMatched, undefined, s));
    const model = { rows: [...inserted], counts: [inserted.length, 0, 0] };
    for (const t of target) {
      const partners = rows.filter((s) => joins(t, s));
      const written =
        partners.length > 0 ? partners.flatMap((s) => outputs(matched, t, s)) : outputs(bySource, t, undefined);
      if (written.length > 1 && written.some(Boolean)) return undefined;
      if (written.length > 0) model.counts[written[0] ? 1 : 2]++;
      if (written.length === 0 || written[0]) model.rows.push(written[0] ?? t);
    }
    return model;
  }

  test.each(LAYOUTS)('random merges give its rows and counts: $layout', async ({ definition, layout }) => {
    const totals = [0, 0, 0];
    const steps = fc.array(fc.tuple(source, merges), { minLength: 4, maxLength: 4 });
    await fc.assert(
      fc.asyncProperty(files, steps, async (batches, runs) => {
        const { table } = await newTable({ ...schema, m: 'integer' }, definition);
        for (const batch of batches) await table.append(batch);
        let target: any[] = batches.flat().map((row) => ({ ...row }));
        for (const [given, merge] of runs) {
          const all = [...merge.matched, ...merge.notMatched, ...merge.bySource];
          if (all.length === 0) continue;
          const usesFlag = all.some(([[where]]) => where === 's.flag');
          const rows = given.map(({ flag, ...row }) => (usesFlag ? { ...row, flag } : row));
          let builder: any = table.merge(rows, { on: merge.join[0] });
          for (const [[where], [method, options]] of all)
            builder = builder[method]({ ...options, ...(where && { where }) });
          const model = modelOf(target, rows, merge);
          if (model) expect(counts(await builder.execute())).toEqual(model.counts);
          else await refused(builder.execute(), 'DELTA_DUPLICATE_KEY');
          for (const [kind, count] of model?.counts.entries() ?? []) totals[kind] += count;
          target = model?.rows ?? target;
          expect(await rowsOf(table)).toEqual(sorted(target));
        }
      }),
      { seed: LAYOUTS.findIndex((each) => each.layout === layout), numRuns: Number(process.env.MERGE_RUNS ?? 20) },
    );
    expect(Math.min(...totals)).toBeGreaterThan(10);
  });
});
