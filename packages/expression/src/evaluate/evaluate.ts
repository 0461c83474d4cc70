import {
  type Batch,
  type Column,
  columnFromValues,
  columnOf,
  concatColumns,
  NULL,
  OMITTED,
  rowRange,
  type StructColumn,
  structField,
  takeColumn,
  valueReader,
} from '@deltawright/columnar';
import { DeltaError, type Value } from '@deltawright/schema';
import type { Expr, ExprOf, Relation } from '../expr.ts';
import type { Computed } from '../functions/definition.ts';
import { findFunction } from '../functions/table.ts';
import { computeArithmetic } from './arithmetic.ts';
import { castColumn } from './cast.ts';
import { compareColumns } from './compare.ts';
import { matchLike } from './like.ts';
import { findMembers } from './membership.ts';
import { booleans, flagsOf, mapRows, stepOf } from './vector.ts';

/** Row `i` of the target goes with row `i` of the source. A batch needs only the columns that are used. */
export interface Rows {
  readonly length: number;
  readonly t?: Batch;
  readonly s?: Batch;
}

/** At least one row, whose columns are gathered when first read. */
interface Selection {
  readonly length: number;
  column(relation: Relation, name: string): Column;
}

/** Throws `DELTA_EVALUATION_FAILED` if a row has no value: an overflow, a division by zero, a bad cast. */
export function evaluate(expr: Expr, rows: Rows): Column {
  if (rows.length === 0) return columnFromValues(expr.type, []);
  const selection = select(rows.length, (relation, name) =>
    withoutOmitted(columnOf(rows[relation] ?? { length: 0, columns: new Map() }, name)),
  );
  return columnFor(expr, selection);
}

/** The rows where the condition is true, in order. */
export function filterRows(condition: Expr, rows: Rows): Uint32Array {
  if (condition.kind === 'literal') return rowRange(condition.value === true ? rows.length : 0);
  return rowsFlagged(truthOf(evaluate(condition, rows)), 1);
}

/** The value of an expression that reads no column, or undefined if it has none. */
export function constantValue(expr: Expr): Value | undefined {
  try {
    return valueReader(evaluate(expr, { length: 1 }))(0);
  } catch (error) {
    if (error instanceof DeltaError) return undefined;
    throw error;
  }
}

function select(length: number, load: Selection['column']): Selection {
  const loaded = new Map<string, Column>();
  return {
    length,
    column(relation, name) {
      const column = loaded.get(relation + name) ?? load(relation, name);
      loaded.set(relation + name, column);
      return column;
    },
  };
}

function narrow(selection: Selection, rows: Uint32Array): Selection {
  if (rows.length === selection.length) return selection;
  return select(rows.length, (relation, name) => takeColumn(selection.column(relation, name), rows));
}

function withoutOmitted(column: Column): Column {
  const nulls = column.nulls?.includes(OMITTED) ? column.nulls.map((flag) => (flag === 0 ? 0 : NULL)) : column.nulls;
  if (column.layout === 'struct') return { ...column, nulls, children: column.children.map(withoutOmitted) };
  return column.layout === 'list' ? { ...column, nulls, items: withoutOmitted(column.items) } : { ...column, nulls };
}

function columnFor(expr: Expr, selection: Selection): Column {
  const column = operandFor(expr, selection);
  return column.length === selection.length ? column : takeColumn(column, new Uint32Array(selection.length));
}

/** The result may have one row, which stands for all. */
function operandFor(expr: Expr, selection: Selection): Column {
  const { length } = selection;
  const operands = () => expr.args.map((arg) => operandFor(arg, selection));
  switch (expr.kind) {
    case 'literal':
      return columnFromValues(expr.type, [expr.value]);
    case 'column':
      return selection.column(expr.relation, expr.name);
    case 'field':
      return structField(operands()[0] as StructColumn, expr.index);
    case 'and':
    case 'or':
      return junctionOf(expr, selection);
    case 'case':
    case 'coalesce':
      return firstBranchOf(expr, selection);
    case 'not':
      return negation(operands()[0]);
    case 'isNull': {
      const [operand] = operands();
      return booleans(operand.nulls ?? new Uint8Array(operand.length));
    }
    case 'compare': {
      const [left, right] = operands();
      return compareColumns(expr.op, left, right, length);
    }
    case 'in':
      return findMembers(expr, operands()[0]);
    case 'like': {
      const [texts, patterns] = operands();
      return matchLike(texts, patterns, expr.escape, length);
    }
    case 'arithmetic':
      return computeArithmetic(expr.op, expr.type, operands(), length);
    case 'cast':
      return castColumn(operands()[0], expr.type, expr.mode);
    case 'call': {
      const definition = findFunction(expr.name) as Computed;
      const run = ('run' in definition ? definition.run : definition.prepare(expr)) as (...row: Value[]) => Value;
      return mapRows(operands(), length, expr.type, (row) => run(...row), definition.seesNulls);
    }
  }
}

function negation(operand: Column): Column {
  const flags = flagsOf(operand);
  const negated = new Uint8Array(flags.length);
  for (let row = 0; row < flags.length; row++) negated[row] = flags[row] ^ 1;
  return booleans(negated, operand.nulls);
}

/** 1 where a boolean column is true, 0 where it is false or null. */
function truthOf(column: Column): Uint8Array {
  const { nulls } = column;
  const flags = flagsOf(column);
  if (!nulls) return flags;
  const truth = new Uint8Array(flags.length);
  for (let row = 0; row < flags.length; row++) if (nulls[row] === 0) truth[row] = flags[row];
  return truth;
}

function rowsFlagged(flags: Uint8Array, wanted: number): Uint32Array {
  let count = 0;
  for (let row = 0; row < flags.length; row++) if (flags[row] === wanted) count++;
  const rows = new Uint32Array(count);
  for (let row = 0, end = 0; end < count; row++) if (flags[row] === wanted) rows[end++] = row;
  return rows;
}

/** Whether it is quicker to evaluate this on rows that do not need it than to gather those that do, and cannot fail. */
function isHarmless(expr: Expr): boolean {
  const kinds = ['literal', 'column', 'field', 'compare', 'in', 'isNull', 'not', 'and', 'or'];
  return kinds.includes(expr.kind) && expr.args.every(isHarmless);
}

function junctionOf(expr: ExprOf<'and' | 'or'>, selection: Selection): Column {
  const { length } = selection;
  const decisive = expr.kind === 'or' ? 1 : 0;
  const values = new Uint8Array(length).fill(1 - decisive);
  let nulls: Uint8Array | undefined;
  let openCount = length;
  for (const term of expr.args) {
    if (openCount === 0) break;
    const takesAll = openCount === length || (openCount > length / 4 && isHarmless(term));
    const rows = takesAll ? undefined : rowsFlagged(values, 1 - decisive);
    const column = columnFor(term, rows ? narrow(selection, rows) : selection);
    if (column.nulls) nulls ??= new Uint8Array(length);
    openCount -= decide(values, nulls, column, rows, decisive);
  }
  return booleans(values, nulls);
}

/** Folds one term, computed for `rows`, into a junction's values and nulls. Returns how many rows it settled. */
function decide(
  values: Uint8Array,
  nulls: Uint8Array | undefined,
  term: Column,
  rows: Uint32Array | undefined,
  decisive: number,
) {
  const flags = flagsOf(term);
  const termNulls = term.nulls;
  let settled = 0;
  for (let i = 0; i < flags.length; i++) {
    const row = rows === undefined ? i : rows[i];
    if (values[row] === decisive) continue;
    const isNull = termNulls !== undefined && termNulls[i] !== 0;
    if (!isNull && flags[i] !== decisive) continue;
    if (nulls !== undefined) nulls[row] = isNull ? NULL : 0;
    if (isNull) continue;
    values[row] = decisive;
    settled++;
  }
  return settled;
}

/** CASE and COALESCE: each branch sees only the rows that no earlier branch took. */
function firstBranchOf({ kind, args }: Expr, selection: Selection): Column {
  const parts: Column[] = [];
  const picks = new Uint32Array(selection.length);
  let partRows = 0;
  let open = rowRange(selection.length);
  for (let index = 0; open.length > 0; index += kind === 'case' ? 2 : 1) {
    const remaining = narrow(selection, open);
    const isLast = index === args.length - 1;
    const isGuarded = kind === 'case' && !isLast;
    const first = isLast ? operandFor(args[index], remaining) : columnFor(args[index], remaining);
    const flags = isGuarded ? truthOf(first) : (!isLast && first.nulls) || new Uint8Array(open.length);
    const taken = rowsFlagged(flags, isGuarded ? 1 : 0);
    if (taken.length === 0) continue;
    const part = isGuarded ? operandFor(args[index + 1], narrow(remaining, taken)) : first;
    if (taken.length === selection.length) return part;
    const step = stepOf(part);
    for (let i = 0; i < taken.length; i++) picks[open[taken[i]]] = partRows + step * (isGuarded ? i : taken[i]);
    parts.push(part);
    partRows += part.length;
    const left = rowsFlagged(flags, isGuarded ? 0 : NULL);
    for (let i = 0; i < left.length; i++) left[i] = open[left[i]];
    open = left;
  }
  return takeColumn(concatColumns(parts), picks);
}
