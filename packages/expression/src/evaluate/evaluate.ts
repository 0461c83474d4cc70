import {
  type Column,
  columnFromValues,
  concatColumns,
  NULL,
  rowRange,
  type StructColumn,
  structField,
  takeColumn,
  valueReader,
} from '@deltawright/columnar';
import { DeltaError, type Value } from '@deltawright/schema';
import type { Expr, ExprOf } from '../expr.ts';
import type { Computed } from '../functions/definition.ts';
import { findFunction } from '../functions/table.ts';
import { isNumeric, isWidening } from '../types.ts';
import { computeArithmetic } from './arithmetic.ts';
import { castColumn } from './cast.ts';
import { compareColumns } from './compare.ts';
import { matchLike } from './like.ts';
import { decide, negation, rowsFlagged, truthOf } from './logic.ts';
import { findMembers } from './membership.ts';
import { narrow, type Rows, type Selection, selectAll } from './selection.ts';
import { booleans, mapRows, nullsOf, stepOf } from './vector.ts';

/** Throws `DELTA_EVALUATION_FAILED` if a row has no value: an overflow, a division by zero, a bad cast. */
export function evaluate(expr: Expr, rows: Rows): Column {
  if (rows.length === 0) return columnFromValues(expr.type, []);
  return columnFor(expr, selectAll(rows));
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
      const [left, right] = expr.op === '<=>' ? operands() : strictOperands(expr.args, selection);
      return compareColumns(expr.op, left, right, length);
    }
    case 'in':
      return findMembers(expr, operands()[0]);
    case 'like': {
      const [texts, patterns] = strictOperands(expr.args, selection);
      return matchLike(texts, patterns, expr.escape, length);
    }
    case 'arithmetic': {
      const isDivision = expr.op === '/' || expr.op === '%' || expr.op === 'div';
      // Spark looks at a divisor first.
      const sides = strictOperands(isDivision ? expr.args.toReversed() : expr.args, selection);
      return computeArithmetic(expr.op, expr.type, isDivision ? sides.reverse() : sides, length);
    }
    case 'cast':
      return castColumn(operands()[0], expr.type, expr.mode);
    case 'call': {
      const definition = findFunction(expr.name) as Computed;
      const run = ('run' in definition ? definition.run : definition.prepare(expr)) as (...row: Value[]) => Value;
      const args = definition.seesNulls ? operands() : strictOperands(expr.args, selection);
      return mapRows(args, length, expr.type, (row) => run(...row), definition.seesNulls);
    }
  }
}

/** For an operation that is null if any operand is. As in Spark, an operand cannot fail on a row that is null already. */
function strictOperands(args: readonly Expr[], selection: Selection): Column[] {
  const operands: Column[] = [];
  for (const arg of args) {
    const nulls = operands.length === 0 || isHarmless(arg) ? undefined : nullsOf(operands, selection.length);
    operands.push(
      nulls?.includes(NULL) ? operandAt(arg, selection, rowsFlagged(nulls, 0)) : operandFor(arg, selection),
    );
  }
  return operands;
}

/** Evaluates the given rows only. What the result holds in the others is arbitrary. */
function operandAt(expr: Expr, selection: Selection, rows: Uint32Array): Column {
  if (rows.length === 0) return columnFromValues(expr.type, [null]);
  const computed = operandFor(expr, narrow(selection, rows));
  if (computed.length === 1) return computed;
  const picks = new Uint32Array(selection.length).fill(rows.length);
  for (let i = 0; i < rows.length; i++) picks[rows[i]] = i;
  return takeColumn(concatColumns([computed, columnFromValues(expr.type, [null])]), picks);
}

/** Whether it is quicker to evaluate this on rows that do not need it than to gather those that do, and cannot fail. */
function isHarmless(expr: Expr): boolean {
  const kinds = ['literal', 'column', 'field', 'compare', 'in', 'isNull', 'not', 'and', 'or'];
  const isPlainCast = expr.kind === 'cast' && isNumeric(expr.type) && isWidening(expr.args[0].type, expr.type);
  return (isPlainCast || kinds.includes(expr.kind)) && expr.args.every(isHarmless);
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
