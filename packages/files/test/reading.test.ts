import { columnFromValues } from '@deltawright/columnar';
import type { AddFile } from '@deltawright/core';
import { bindAssignment, sql } from '@deltawright/expression';
import { type FileRows, KeyIndex, type RowRead } from '@deltawright/files';
import { field, type Value } from '@deltawright/schema';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { collect, eagerPool, Fixture, type Row, range, rowsOf, SEED } from './support.ts';

const SPEC = { id: 'long', name: 'string', n: 'integer', s: 'struct<x: int>', p: 'integer' };

const holds = (value: Value, test: (value: any) => boolean) => value !== null && test(value);
const xOf = (row: Row) => (row.s === null ? null : (row.s as Value[])[0]);

/** Each with what it means, written without the expression package. */
const CONDITIONS: [string, (row: Row) => boolean][] = [
  ['true', () => true],
  ['false', () => false],
  ['id >= 0', (row) => row.id !== null],
  ['id < 6', (row) => holds(row.id, (id) => id < 6n)],
  ['id is null', (row) => row.id === null],
  ["name = 'b' or n > 1", (row) => row.name === 'b' || holds(row.n, (n) => n > 1)],
  ['p = 1', (row) => row.p === 1],
  ['p is null', (row) => row.p === null],
  ['p % 2 = 0 and s.x = 1', (row) => holds(row.p, (p) => p % 2 === 0) && xOf(row) === 1],
  ['n = p', (row) => row.n !== null && row.n === row.p],
];

const KEYS = {
  id: { text: sql`id`, type: 'long', of: (row: Row) => row.id },
  name: { text: sql`name`, type: 'string', of: (row: Row) => row.name },
  x: { text: sql`s.x`, type: 'integer', of: xOf },
  p: { text: sql`p`, type: 'integer', of: (row: Row) => row.p },
  computed: { text: sql`n + 1`, type: 'integer', of: (row: Row) => (row.n === null ? null : (row.n as number) + 1) },
} as const;

const sometimesNull = <T>(values: fc.Arbitrary<T>) => fc.option(values, { freq: 8 });
const rowFrom = (firstId: number) =>
  fc.record({
    id: sometimesNull(fc.nat(4).map((id) => BigInt(firstId + id))),
    name: sometimesNull(fc.constantFrom('a', 'b', 'c')),
    n: sometimesNull(fc.nat(2)),
    s: sometimesNull(fc.tuple(sometimesNull(fc.nat(2)))),
  });
const anyGroup = fc.nat(12).chain((firstId) => fc.array(rowFrom(firstId), { minLength: 1, maxLength: 8 }));
const anyFile = fc.record({
  groups: fc.array(anyGroup, { minLength: 1, maxLength: 3 }),
  p: sometimesNull(fc.nat(2)),
  isOurs: fc.boolean(),
  deleted: fc.array(fc.nat(), { maxLength: 8 }),
  only: fc.option(fc.array(fc.nat(), { maxLength: 12 }), { freq: 2 }),
});
const anyFiles = fc.array(anyFile, { maxLength: 4 });
const anyCondition = fc.constantFrom(...CONDITIONS);
const anyKeys = fc.record({
  names: fc.uniqueArray(fc.constantFrom(...(Object.keys(KEYS) as (keyof typeof KEYS)[])), {
    minLength: 1,
    maxLength: 2,
  }),
  rows: fc.array(fc.tuple(fc.nat(12).chain(rowFrom), sometimesNull(fc.nat(2))).map(([row, p]) => ({ ...row, p }))),
  nullSafe: fc.boolean(),
});

type Drawn<Arbitrary> = Arbitrary extends fc.Arbitrary<infer Item> ? Item : never;

/** The candidates, each with the rows that a read of it should consider. */
async function build(table: Fixture, files: Drawn<typeof anyFiles>) {
  const built: (FileRows & { considered: { position: number; row: Row }[] })[] = [];
  for (const { groups, p, isOurs, deleted, only } of files) {
    const rows = groups.flat().map((row) => ({ ...row, p }));
    const within = (picks: number[]) => [...new Set(picks.map((pick) => pick % rows.length))].sort((a, b) => a - b);
    let file = isOurs ? (await table.write(rows))[0] : await table.put(groups, { p: p === null ? null : String(p) });
    if (deleted.length > 0) file = await table.deleteRows(file, within(deleted));
    const positions = only ? within(only) : range(rows.length, (i) => i).filter((i) => !within(deleted).includes(i));
    const considered = positions.map((position) => ({ position, row: rows[position] }));
    built.push({ file, positions: only ? Uint32Array.from(positions) : undefined, considered });
  }
  return built;
}

function keysFor(table: Fixture, { names, rows, nullSafe }: Drawn<typeof anyKeys>) {
  const keys = names.map((name) => KEYS[name]);
  const scope = { t: table.snapshot.schema.fields, nowMs: 0 };
  const exprs = keys.map(({ text, type }) => bindAssignment(text, field('key', { kind: type }), scope));
  const columns = keys.map(({ type, of }) => columnFromValues({ kind: type }, rows.map(of)));
  const { index, ids } = KeyIndex.build(columns, { nullSafe: keys.map(() => nullSafe) });
  const idOf = (row: Row) => ids[rows.findIndex((source) => keys.every(({ of }) => of(source) === of(row)))] ?? -1;
  return { exprs, index, idOf };
}

describe.each([
  ['inline', undefined],
  ['on workers', eagerPool()],
])('reading, %s', (_, pool) => {
  /** With what writing left in the cache, then with nothing, then with what reading left. */
  async function inEveryState(table: Fixture, check: () => Promise<void>) {
    await check();
    table.reopen();
    await check();
    await check();
  }

  it('finds the rows that a row-by-row search finds', async () => {
    const reads = fc.record({
      predicate: anyCondition,
      keys: fc.option(anyKeys, { freq: 3 }),
      also: fc.option(anyCondition, { freq: 2 }),
    });
    const seen = { whole: 0, byKey: 0, byAlso: 0 };
    const property = fc.asyncProperty(anyFiles, reads, async (files, drawn) => {
      const table = new Fixture(SPEC, { partitionBy: ['p'], pool });
      const candidates = await build(table, files);
      const keys = drawn.keys ? keysFor(table, drawn.keys) : undefined;
      const read: RowRead = {
        predicate: table.where(drawn.predicate[0]),
        keys,
        also: drawn.also ? table.where(drawn.also[0]) : undefined,
      };
      const expected = candidates.flatMap(({ file, considered }) => {
        const found = considered.flatMap(({ position, row }) => {
          const id = drawn.predicate[1](row) ? (keys?.idOf(row) ?? 0) : -1;
          return id >= 0 || drawn.also?.[1](row) ? [{ position, id }] : [];
        });
        const keyIds = keys && found.map(({ id }) => id);
        return found.length > 0
          ? [{ file, count: found.length, positions: found.map(({ position }) => position), keyIds }]
          : [];
      });
      await inEveryState(table, async () => {
        const matches = await table.files.findRows(table.snapshot, candidates, read);
        const spelled = matches.map(async ({ file, count, positions, keyIds }) => {
          if (!positions) seen.whole++;
          if (keyIds?.some((id) => id >= 0)) seen.byKey++;
          if (keyIds?.includes(-1)) seen.byAlso++;
          expect(positions !== undefined || !keys).toBe(true);
          return {
            file,
            count,
            positions: [...(positions ?? (await table.files.livePositions(file)))],
            keyIds: keyIds && [...keyIds],
          };
        });
        expect(await Promise.all(spelled)).toEqual(expected);
      });
    });
    await fc.assert(property, { seed: SEED, numRuns: pool ? 150 : 500 });
    expect(Math.min(...Object.values(seen))).toBeGreaterThan(10);
  });

  it('reads and scans the rows and columns asked for, in order', async () => {
    const anyColumns = fc.uniqueArray(fc.constantFrom(...Object.keys(SPEC)));
    const property = fc.asyncProperty(anyFiles, anyColumns, anyCondition, async (files, columns, [text, test]) => {
      const table = new Fixture(SPEC, { partitionBy: ['p'], pool });
      const candidates = await build(table, files);
      const project = (row: Row) => Object.fromEntries(columns.map((name) => [name, row[name]]));
      const all = candidates.flatMap(({ file, considered }) => considered.map((each) => ({ file, ...each })));
      await inEveryState(table, async () => {
        const scanned = await collect(
          table.files.scan(table.snapshot, candidates, { predicate: table.where(text), columns }),
        );
        expect(scanned.flatMap(rowsOf)).toEqual(all.filter(({ row }) => test(row)).map(({ row }) => project(row)));
        const read = await collect(table.files.readRows(table.snapshot, candidates, columns));
        expect(
          read.flatMap(({ file, positions, batch }) =>
            rowsOf(batch).map((row, i) => ({ file, position: positions[i], row })),
          ),
        ).toEqual(all.map((each) => ({ ...each, row: project(each.row) })));
        expect([...scanned, ...read.map(({ batch }) => batch)].every(({ length }) => length > 0)).toBe(true);
      });
    });
    await fc.assert(property, { seed: SEED, numRuns: pool ? 60 : 200 });
  });

  it('never shows a deleted row to an expression', async () => {
    const table = new Fixture({ id: 'integer', n: 'integer', p: 'integer' }, { partitionBy: ['p'], pool });
    const [whole, zero] = await table.write([
      { id: 1, n: 0, p: 1 },
      { id: 2, n: 2, p: 1 },
      { id: 3, n: 2, p: 0 },
    ]);
    const candidates = [{ file: await table.deleteRows(whole, [0]) }, { file: await table.deleteRows(zero, [0]) }];
    const scope = { t: table.snapshot.schema.fields, nowMs: 0 };
    const index = KeyIndex.build([columnFromValues({ kind: 'integer' }, [0, 1, 2, 3])], { nullSafe: [false] }).index;
    const keysBy = (text: any) => ({ exprs: [bindAssignment(text, field('key', { kind: 'integer' }), scope)], index });
    const risky = table.where('4 % p = 0 and 4 % n = 0');
    const reads: RowRead[] = [
      { predicate: risky },
      { predicate: risky, keys: keysBy(sql`id`) },
      { predicate: table.where('true'), keys: keysBy(sql`4 % n`) },
      { predicate: table.where('id > 100'), also: risky },
    ];
    for (const read of reads) {
      const matches = await table.reopen().findRows(table.snapshot, candidates, read);
      expect(matches.map(({ positions }) => [...positions!])).toEqual([[1]]);
      await expect(table.reopen().findRows(table.snapshot, [{ file: whole }], read)).rejects.toMatchObject({
        code: 'DELTA_EVALUATION_FAILED',
      });
    }
  });

  it('reads a column that an older file lacks as null, and a struct that has grown', async () => {
    const before = new Fixture({ s: 'struct<a: int>' }, { pool });
    const [file] = await before.write([{ s: [1] }]);
    const after = new Fixture({ s: 'struct<a: int, b: int>', added: 'string' });
    const options = { predicate: after.where('added is null'), columns: ['s', 'added'] };
    const batches = await collect(before.files.scan(after.snapshot, [{ file }], options));
    expect(batches.flatMap(rowsOf)).toEqual([{ s: [1, null], added: null }]);
  });

  it('names a file that is missing or damaged', async () => {
    const table = new Fixture({ n: 'integer' }, { pool });
    const [whole] = await table.write(range(100, (n) => ({ n })));
    const file = await table.deleteRows(whole, [1]);
    const find = (file: AddFile) =>
      table.reopen().findRows(table.snapshot, [{ file }], { predicate: table.where('n = 5') });
    const failure = (code: string, name: string) => ({ code, message: expect.stringContaining(name) });

    await expect(find({ ...whole, stats: '{"numRecords":99}' })).rejects.toMatchObject(
      failure('DELTA_CORRUPT_TABLE', file.path),
    );
    const beyond = { ...(await table.deleteRows(whole, [100])), stats: undefined };
    await expect(find(beyond)).rejects.toMatchObject(failure('DELTA_CORRUPT_TABLE', file.path));
    await table.memory.delete((await table.objects()).filter((path) => path.endsWith('.bin')));
    await expect(find(file)).rejects.toMatchObject(failure('DELTA_OBJECT_NOT_FOUND', 'deletion_vector_'));
    await table.memory.put(file.path, (await table.memory.get(file.path)).fill(0xff, 4, 60));
    await expect(find(whole)).rejects.toMatchObject(failure('DELTA_CORRUPT_TABLE', file.path));
    await table.memory.delete([file.path]);
    await expect(find(whole)).rejects.toMatchObject(failure('DELTA_OBJECT_NOT_FOUND', file.path));
  });
});

describe('reading', () => {
  it('finds a deleted row by position, though the statistics no longer cover it', async () => {
    const table = new Fixture({ n: 'integer' });
    const [whole] = await table.write([{ n: 1 }, { n: 9 }]);
    const stats = '{"numRecords":2,"minValues":{"n":1},"maxValues":{"n":1},"nullCount":{"n":0},"tightBounds":true}';
    const file = { ...(await table.deleteRows(whole, [1])), stats };
    const matches = await table.files.findRows(table.snapshot, [{ file, positions: Uint32Array.of(0, 1) }], {
      predicate: table.where('n = 9'),
    });
    expect(matches.map(({ positions }) => [...positions!])).toEqual([[1]]);
  });

  it("is not harmed by a caller that changes a scan's batches", async () => {
    const table = new Fixture({ n: 'integer' });
    const [file] = await table.write([{ n: 1 }]);
    const scan = () =>
      collect(table.files.scan(table.snapshot, [{ file }], { predicate: table.where('true'), columns: ['n'] }));
    ((await scan())[0].columns.get('n') as any).values.fill(7);
    expect((await scan()).flatMap(rowsOf)).toEqual([{ n: 1 }]);
  });

  it('stops when aborted, before it starts or in the middle', async () => {
    const table = new Fixture({ n: 'integer' });
    const file = await table.put([[{ n: 1 }], [{ n: 2 }]]);
    const aborted = { code: 'DELTA_ABORTED', cause: 'enough' };
    const controller = new AbortController();
    const rows = table.files.readRows(table.snapshot, [{ file }], ['n'], controller);
    await rows.next();
    controller.abort('enough');
    await expect(rows.next()).rejects.toMatchObject(aborted);
    await expect(
      table.files.findRows(table.snapshot, [], { predicate: table.where('true') }, controller),
    ).rejects.toMatchObject(aborted);
  });
});
