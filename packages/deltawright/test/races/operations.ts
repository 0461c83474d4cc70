import { sql } from '../../src/index.ts';
import { range } from '../support.ts';

export type Row = { id: number; part: string; n: number };

/** An operation twice over: as a call, and as a function on plain rows. A row that it leaves alone keeps its identity. */
export interface Operation {
  readonly kind: 'append' | 'row write' | 'rewrite' | 'restore';
  run(table: any, options: any): Promise<any>;
  apply(rows: Row[]): Row[];
  reads?(row: Row): boolean;
}

export const SCHEMA = { id: 'integer', part: 'string', n: 'integer' };
const row = (id: number, n: number): Row => ({ id, part: id % 2 ? 'odd' : 'even', n });

/** Both lie in one file and one partition. */
export const WINNERS_ID = 9;
export const OTHER_ID = 7;

/** Two appends, then a delete of the rows with a negative `n`: work for OPTIMIZE, purge and restore. */
export const FIRST_ROWS = range(1, 7).map((id) => row(id, id));
export const SECOND_ROWS = [row(WINNERS_ID, -1), ...range(7, 13).map((id) => row(id, id))];
export const BASE_ROWS = [...FIRST_ROWS, ...SECOND_ROWS].filter(({ n }) => n >= 0);
export const BASE_VERSION = 3;

const rewrite = (run: Operation['run']) => (): Operation => ({ kind: 'rewrite', run, apply: (rows) => rows });

/** `id` is the row that the operation is about, and `mark` a value that tells who wrote. */
export const OPERATIONS: Record<string, (id: number, mark: number) => Operation> = {
  append: (id, mark) => ({
    kind: 'append',
    run: (table, options) => table.append([row(id, mark)], options),
    apply: (rows) => [...rows, row(id, mark)],
  }),
  overwrite: (id, mark) => ({
    kind: 'row write',
    run: (table, options) => table.overwrite([row(id, mark)], { where: { id }, ...options }),
    apply: (rows) => [...rows.filter((each) => each.id !== id), row(id, mark)],
    reads: (each) => each.id === id,
  }),
  upsert: (id, mark) => ({
    kind: 'row write',
    run: (table, options) => table.upsert([row(id, mark), row(id + 100, mark)], { on: ['id'], ...options }),
    apply: (rows) => [
      ...rows.map((each) => (each.id % 100 === id && each.id < 200 ? row(each.id, mark) : each)),
      ...absent(rows, [id, id + 100], mark),
    ],
    reads: (each) => each.id === id || each.id === id + 100,
  }),
  'insert-only MERGE': (id, mark) => ({
    kind: 'row write',
    run: (table, options) =>
      table
        .merge([row(id, mark), row(id + 100, mark)], { on: 't.id = s.id', ...options })
        .whenNotMatchedInsertAll()
        .execute(),
    apply: (rows) => [...rows, ...absent(rows, [id, id + 100], mark)],
    reads: (each) => each.id === id || each.id === id + 100,
  }),
  UPDATE: (id, mark) => ({
    kind: 'row write',
    run: (table, options) => table.update({ where: { id }, set: { n: sql`n * 2 + ${mark}` }, ...options }),
    apply: (rows) => rows.map((each) => (each.id === id ? row(id, each.n * 2 + mark) : each)),
    reads: (each) => each.id === id,
  }),
  DELETE: (id) => ({
    kind: 'row write',
    run: (table, options) => table.delete({ where: { id }, ...options }),
    apply: (rows) => rows.filter((each) => each.id !== id),
    reads: (each) => each.id === id,
  }),
  transaction: (id, mark) => ({
    kind: 'row write',
    run: (table, options) =>
      table.transaction(async (tx) => {
        await tx.append([row(id + 200, mark + sum(await tx.toArray({ where: { id } })))]);
        await tx.delete({ where: { id } });
      }, options),
    apply: (rows) => [
      ...rows.filter((each) => each.id !== id),
      row(id + 200, mark + sum(rows.filter((each) => each.id === id))),
    ],
    reads: (each) => each.id === id,
  }),
  OPTIMIZE: rewrite((table, options) => table.optimize(options)),
  'Z-order': rewrite((table, options) => table.optimize({ zOrderBy: ['n', 'id'], ...options })),
  purge: rewrite((table, options) => table.purge(options)),
  restore: () => ({
    kind: 'restore',
    run: (table, options) => table.restore({ version: BASE_VERSION - 1, ...options }),
    apply: () => [...FIRST_ROWS, ...SECOND_ROWS],
  }),
};

function absent(rows: Row[], ids: number[], mark: number): Row[] {
  return ids.filter((id) => rows.every((each) => each.id !== id)).map((id) => row(id, mark));
}

function sum(rows: Row[]): number {
  return rows.reduce((total, { n }) => total + n, 0);
}
