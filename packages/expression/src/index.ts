export { bindAssignment, bindCondition, namesMentioned } from './bind/condition.ts';
export type { Scope } from './bind/names.ts';
export { evaluate, filterRows } from './evaluate/evaluate.ts';
export type { Rows } from './evaluate/selection.ts';
export {
  and,
  type Comparison,
  columnRef,
  columnsUsed,
  type Expr,
  FALSE,
  isLiteralTrue,
  isNotTrue,
  or,
  type Relation,
  referencedPath,
  TRUE,
} from './expr.ts';
export { type Join, splitJoin } from './join.ts';
export { compare } from './operators.ts';
export { mightMatch, mustMatch } from './prune.ts';
export { type Condition, isSql, type Sql, sql } from './sql.ts';
