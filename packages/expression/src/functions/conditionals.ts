import { compareValues, type Value } from '@deltawright/schema';
import { type Expr, isNull, literal, not } from '../expr.ts';
import { caseWhen, cast, compare, comparedType } from '../operators.ts';
import { callOf, type Functions } from './definition.ts';

function coalesce(args: Expr[]): Expr {
  return { kind: 'coalesce', type: args[0].type, args };
}

function ordered(args: Expr[], name: string): Expr {
  return callOf(name, comparedType(args, name), args);
}

function extreme(values: Value[], sign: number): Value {
  return values.reduce((best, value) =>
    best === null || (value !== null && sign * compareValues(value, best) > 0) ? value : best,
  );
}

export const CONDITIONAL_FUNCTIONS: Functions = {
  coalesce: { takes: ['common'], repeats: true, rewrite: coalesce },
  nvl: { takes: ['common', 'common'], rewrite: coalesce },
  ifnull: 'nvl',
  nvl2: {
    takes: ['any', 'common', 'common'],
    rewrite: ([tested, ...results]) => caseWhen([not(isNull(tested))], results),
  },
  if: { takes: ['any', 'common', 'common'], rewrite: ([condition, ...results]) => caseWhen([condition], results) },
  nullif: {
    takes: ['any', 'peer'],
    rewrite: ([value, other]) => caseWhen([compare('=', value, other)], [literal(value.type, null), value]),
  },
  isnull: { takes: ['any'], rewrite: ([value]) => isNull(value) },
  isnotnull: { takes: ['any'], rewrite: ([value]) => not(isNull(value)) },
  equal_null: { takes: ['any', 'peer'], rewrite: ([left, right]) => compare('<=>', left, right) },
  greatest: {
    takes: ['common', 'common'],
    repeats: true,
    seesNulls: true,
    returns: ordered,
    run: (...values: Value[]) => extreme(values, 1),
  },
  least: {
    takes: ['common', 'common'],
    repeats: true,
    seesNulls: true,
    returns: ordered,
    run: (...values: Value[]) => extreme(values, -1),
  },
  boolean: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'boolean' }) },
  int: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'integer' }) },
  bigint: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'long' }) },
  float: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'float' }) },
  double: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'double' }) },
  string: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'string' }) },
  date: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'date' }) },
  timestamp: { takes: ['any'], rewrite: ([value]) => cast(value, { kind: 'timestamp' }) },
};
