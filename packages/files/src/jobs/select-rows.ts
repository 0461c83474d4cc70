import { type Batch, type Column, columnOf, constantColumn, takeColumn } from '@deltawright/columnar';
import { columnsUsed, type Expr, evaluate, filterRows, isLiteralTrue, referencedPath } from '@deltawright/expression';
import type { DeltaType, Value } from '@deltawright/schema';
import { KeyIndex, type KeyTable } from '../keys/key-index.ts';

interface RowTest {
  readonly predicate: Expr;
  readonly keys?: { readonly exprs: readonly Expr[]; readonly index: KeyIndex | KeyTable };
  readonly also?: Expr;
}

export type PartitionValues = ReadonlyMap<string, { readonly type: DeltaType; readonly value: Value }>;

/** What is wanted of one row group. Positions count from the start of the file. */
export interface RowQuery {
  readonly firstRow: number;
  readonly rowCount: number;
  /** The only positions to consider. */
  readonly only?: Uint32Array;
  /** Positions to leave out, if `only` is absent. */
  readonly deleted?: Uint32Array;
  readonly partition: PartitionValues;
  readonly test: RowTest;
  readonly output: readonly string[];
}

export interface Selection {
  readonly positions: Uint32Array;
  /** Present if the test has keys. */
  readonly keyIds?: Int32Array;
  readonly batch: Batch;
}

/** Sorted rows of the group, counted from its start. */
interface Matches {
  readonly rows: Uint32Array;
  readonly ids?: Int32Array;
}

/** The rows that pass the test. No expression that could throw ever sees a row that is deleted or not considered. */
export function selectRows(columns: ReadonlyMap<string, Column>, query: RowQuery): Selection {
  const group = new RowGroup(columns, query);
  const { test, firstRow } = query;
  let matches = test.keys ? matchKeys(group, test, test.keys) : { rows: group.filterLive(test.predicate) };
  if (test.also) matches = merge(matches, group.filter(test.also, without(group.live(), matches.rows)));
  const { rows, ids } = matches;
  const batch = group.gather(query.output, rows);
  return { positions: shifted(rows, firstRow), keyIds: ids, batch };
}

function matchKeys(group: RowGroup, { predicate }: RowTest, keys: NonNullable<RowTest['keys']>): Matches {
  const index = keys.index instanceof KeyIndex ? keys.index : KeyIndex.attach(keys.index);
  const probe = (rows?: Uint32Array) => {
    const length = rows?.length ?? group.query.rowCount;
    const t = group.gather(new Set(keys.exprs.flatMap((expr) => columnsUsed(expr, 't'))), rows);
    const found = index.match(
      keys.exprs.map((expr) => evaluate(expr, { length, t })),
      length,
    );
    return rows ? { rows: pick(rows, found.rows), ids: found.ids } : found;
  };
  if (!keys.exprs.every(referencedPath)) return probe(group.filterLive(predicate));
  // Reading a column cannot throw, so probe it where it lies and leave the rest to the few rows that are found.
  const { only, deleted, firstRow } = group.query;
  const found = probe(only && group.live());
  const live = deleted?.length && !only ? without(found.rows, deleted, firstRow) : found.rows;
  const rows = group.filter(predicate, live);
  if (rows.length === found.rows.length) return found;
  const ids = new Int32Array(rows.length);
  for (let from = 0, to = 0; to < rows.length; from++) if (found.rows[from] === rows[to]) ids[to++] = found.ids[from];
  return { rows, ids };
}

class RowGroup {
  readonly query: RowQuery;
  readonly #data: Batch;
  #live?: Uint32Array;

  constructor(columns: ReadonlyMap<string, Column>, query: RowQuery) {
    this.query = query;
    this.#data = { length: query.rowCount, columns };
  }

  live(): Uint32Array {
    const { only, deleted, firstRow, rowCount } = this.query;
    this.#live ??= only ? shifted(only, -firstRow) : rowsBetween(deleted ?? new Uint32Array(0), firstRow, rowCount);
    return this.#live;
  }

  /** With no rows, all of them. */
  gather(names: Iterable<string>, rows?: Uint32Array): Batch {
    const length = rows?.length ?? this.query.rowCount;
    const columns = new Map<string, Column>();
    for (const name of names) {
      const constant = this.query.partition.get(name);
      if (constant) columns.set(name, constantColumn(constant.type, constant.value, length));
      else if (rows && length < this.query.rowCount) columns.set(name, takeColumn(columnOf(this.#data, name), rows));
      else columns.set(name, columnOf(this.#data, name));
    }
    return { length, columns };
  }

  filterLive(condition: Expr): Uint32Array {
    const { only, deleted, rowCount } = this.query;
    if (only || deleted?.length || isLiteralTrue(condition)) return this.filter(condition, this.live());
    return filterRows(condition, { length: rowCount, t: this.gather(columnsUsed(condition, 't')) });
  }

  filter(condition: Expr, rows: Uint32Array): Uint32Array {
    if (isLiteralTrue(condition) || rows.length === 0) return rows;
    const t = this.gather(columnsUsed(condition, 't'), rows);
    return pick(rows, filterRows(condition, { length: rows.length, t }));
  }
}

function pick(rows: Uint32Array, picks: Uint32Array): Uint32Array {
  if (picks.length === rows.length) return rows;
  const picked = new Uint32Array(picks.length);
  for (let i = 0; i < picks.length; i++) picked[i] = rows[picks[i]];
  return picked;
}

function shifted(rows: Uint32Array, by: number): Uint32Array {
  const moved = new Uint32Array(rows.length);
  for (let i = 0; i < rows.length; i++) moved[i] = rows[i] + by;
  return moved;
}

/** The group's rows that are not at the deleted positions. */
function rowsBetween(deleted: Uint32Array, firstRow: number, rowCount: number): Uint32Array {
  const rows = new Uint32Array(rowCount - deleted.length);
  for (let gap = 0, row = 0, count = 0; gap <= deleted.length; gap++, row++) {
    const end = gap < deleted.length ? deleted[gap] - firstRow : rowCount;
    while (row < end) rows[count++] = row++;
  }
  return rows;
}

/** `dropped` counts from `firstRow` before the rows do. */
function without(rows: Uint32Array, dropped: Uint32Array, firstRow = 0): Uint32Array {
  const kept = new Uint32Array(rows.length);
  let count = 0;
  for (let i = 0, next = 0; i < rows.length; i++) {
    const position = rows[i] + firstRow;
    while (next < dropped.length && dropped[next] < position) next++;
    if (next === dropped.length || dropped[next] !== position) kept[count++] = rows[i];
  }
  return kept.subarray(0, count);
}

/** Adds rows that are not among the matches, with no key id. */
function merge(matches: Matches, others: Uint32Array): Matches {
  const rows = new Uint32Array(matches.rows.length + others.length);
  const ids = matches.ids && new Int32Array(rows.length).fill(-1);
  for (let to = 0, match = 0, other = 0; to < rows.length; to++) {
    if (other < others.length && (match === matches.rows.length || others[other] < matches.rows[match])) {
      rows[to] = others[other++];
    } else {
      if (ids && matches.ids) ids[to] = matches.ids[match];
      rows[to] = matches.rows[match++];
    }
  }
  return { rows, ids };
}
