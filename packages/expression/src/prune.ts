import { valueReader } from '@deltawright/columnar';
import {
  type Bounds,
  type BoundsLookup,
  compareText,
  compareValues,
  exactBounds,
  isNested,
  UNKNOWN_BOUNDS,
  type Value,
} from '@deltawright/schema';
import { OUTCOMES } from './evaluate/compare.ts';
import { constantValue } from './evaluate/evaluate.ts';
import { likePrefix } from './evaluate/like.ts';
import { firstMemberFrom } from './evaluate/membership.ts';
import { type Expr, type ExprOf, literal, referencedPath } from './expr.ts';
import { isFloating, isNumeric, isTemporal } from './types.ts';

/** False only if the condition is true for no row within the bounds of the target's columns. */
export function mightMatch(condition: Expr, bounds: BoundsLookup): boolean {
  return mayBe(safeBoundsOf(condition, bounds), true);
}

/** True only if the condition is true for every row within the bounds. */
export function mustMatch(condition: Expr, bounds: BoundsLookup): boolean {
  const result = safeBoundsOf(condition, bounds);
  return !result.mayHaveNull && !mayBe(result, false);
}

function safeBoundsOf(condition: Expr, lookup: BoundsLookup): Bounds {
  try {
    return boundsOf(condition, lookup);
  } catch {
    // Whatever is wrong with the condition or the statistics, reading the rows gives the answer or the error.
    return UNKNOWN_BOUNDS;
  }
}

/** A condition's bounds are those of a boolean column, which carries three-valued logic through NOT. */
function possibly(mayBeTrue: boolean, mayBeFalse: boolean, mayHaveNull: boolean): Bounds {
  return { min: !mayBeFalse, max: mayBeTrue, mayHaveNull, mayHaveValue: mayBeTrue || mayBeFalse };
}

function mayBe(bounds: Bounds, value: boolean): boolean {
  return bounds.mayHaveValue && (value ? bounds.max !== false : bounds.min !== true);
}

function boundsOf(expr: Expr, lookup: BoundsLookup): Bounds {
  if (expr.kind === 'literal') return exactBounds(expr.value);
  const path = referencedPath(expr);
  if (path) return lookup(path, expr.type);
  const args = expr.args.map((arg) => boundsOf(arg, lookup));
  const [first, second] = args;
  switch (expr.kind) {
    case 'column':
      return UNKNOWN_BOUNDS;
    case 'and':
    case 'or':
      return junctionBounds(args, expr.kind === 'or');
    case 'not':
      return possibly(mayBe(first, false), mayBe(first, true), first.mayHaveNull);
    case 'isNull':
      return possibly(first.mayHaveNull, first.mayHaveValue, false);
    case 'compare':
      return comparisonBounds(expr, first, second);
    case 'in':
      return membershipBounds(expr, first);
    case 'case':
      return caseBounds(args);
    case 'coalesce': {
      const neverNull = args.findIndex((arg) => !arg.mayHaveNull);
      return { ...union(neverNull < 0 ? args : args.slice(0, neverNull + 1)), mayHaveNull: neverNull < 0 };
    }
    case 'like':
      return constantBounds(expr, args) ?? likeBounds(expr, first);
    case 'cast':
      return constantBounds(expr, args) ?? castBounds(expr, first);
    default:
      return constantBounds(expr, args) ?? UNKNOWN_BOUNDS;
  }
}

/** Whether one bound may be below another, or may be equal to it. An absent bound is infinitely far out. */
function mayPrecede(min: Value | undefined, max: Value | undefined, orEqual: boolean): boolean {
  return min === undefined || max === undefined || compareValues(min, max) < Number(orEqual);
}

function junctionBounds(terms: Bounds[], decisive: boolean): Bounds {
  const mayDecide = terms.some((term) => mayBe(term, decisive));
  const mayPass = terms.every((term) => mayBe(term, !decisive));
  const mayHaveNull =
    terms.some((term) => term.mayHaveNull) && terms.every((term) => term.mayHaveNull || mayBe(term, !decisive));
  return decisive ? possibly(mayDecide, mayPass, mayHaveNull) : possibly(mayPass, mayDecide, mayHaveNull);
}

function comparisonBounds({ op }: ExprOf<'compare'>, left: Bounds, right: Bounds): Bounds {
  const orders = [
    mayPrecede(left.min, right.max, false),
    mayPrecede(left.min, right.max, true) && mayPrecede(right.min, left.max, true),
    mayPrecede(right.min, left.max, false),
  ];
  const mayGive = (outcome: number) =>
    left.mayHaveValue && right.mayHaveValue && orders.some((may, order) => may && OUTCOMES[op][order] === outcome);
  if (op !== '<=>') return possibly(mayGive(1), mayGive(0), left.mayHaveNull || right.mayHaveNull);
  const mayHaveOneNull = (left.mayHaveNull && right.mayHaveValue) || (left.mayHaveValue && right.mayHaveNull);
  return possibly(mayGive(1) || (left.mayHaveNull && right.mayHaveNull), mayGive(0) || mayHaveOneNull, false);
}

function membershipBounds({ members, hasNull }: ExprOf<'in'>, { min, max, mayHaveNull, mayHaveValue }: Bounds): Bounds {
  const index = min === undefined ? 0 : firstMemberFrom(members, min);
  const mayHit = mayHaveValue && index < members.length && mayPrecede(valueReader(members)(index), max, true);
  const mayMiss = mayHaveValue && (!mayHit || mayPrecede(min, max, false));
  return possibly(mayHit, mayMiss && !hasNull, mayHaveNull || (mayMiss && hasNull));
}

function likeBounds(expr: ExprOf<'like'>, text: Bounds): Bounds {
  const [, pattern] = expr.args;
  if (pattern.kind !== 'literal' || pattern.value === null) return UNKNOWN_BOUNDS;
  const { prefix, isSufficient } = likePrefix(pattern.value as string, expr.escape);
  const { min = '', max } = text as { min?: string; max?: string };
  const startsInReach = min.startsWith(prefix) || compareText(min, prefix) < 0;
  const mayMatch = startsInReach && mayPrecede(prefix, max, true);
  const allMatch = isSufficient && min.startsWith(prefix) && (max ?? '').startsWith(prefix);
  return possibly(text.mayHaveValue && mayMatch, text.mayHaveValue && !allMatch, text.mayHaveNull);
}

/** Casts among numbers, and among times, keep order. If both bounds have a value, so has all that lies between. */
function castBounds(expr: ExprOf<'cast'>, operand: Bounds): Bounds {
  const from = expr.args[0].type;
  const keepsOrder = (isNumeric(from) && isNumeric(expr.type)) || (isTemporal(from) && isTemporal(expr.type));
  if (!keepsOrder) return UNKNOWN_BOUNDS;
  const [min, max] = [operand.min, operand.max].map((bound) =>
    bound === undefined ? undefined : (constantValue({ ...expr, args: [literal(from, bound)] }) ?? undefined),
  );
  const mayTurnNull = (expr.mode === 'try' || isFloating(from)) && (min === undefined || max === undefined);
  return { min, max, mayHaveValue: operand.mayHaveValue, mayHaveNull: operand.mayHaveNull || mayTurnNull };
}

function caseBounds(args: Bounds[]): Bounds {
  const reached: Bounds[] = [];
  for (let index = 0; index < args.length - 1; index += 2) {
    if (mayBe(args[index], true)) reached.push(args[index + 1]);
    if (!mayBe(args[index], false) && !args[index].mayHaveNull) return union(reached);
  }
  return union([...reached, args[args.length - 1]]);
}

function union(parts: Bounds[]): Bounds {
  const valued = parts.filter((part) => part.mayHaveValue);
  const sorted = (bounds: (Value | undefined)[]) =>
    bounds.includes(undefined) ? [] : (bounds as Value[]).sort(compareValues);
  return {
    min: sorted(valued.map((part) => part.min)).at(0),
    max: sorted(valued.map((part) => part.max)).at(-1),
    mayHaveNull: parts.some((part) => part.mayHaveNull),
    mayHaveValue: valued.length > 0,
  };
}

/** Evaluates the expression if each argument has one value in all rows, as a partition column has. */
function constantBounds(expr: Expr, bounds: Bounds[]): Bounds | undefined {
  const args: Expr[] = [];
  for (const [index, arg] of expr.args.entries()) {
    const { min, max, mayHaveNull, mayHaveValue } = bounds[index];
    if (mayHaveValue && arg.kind !== 'literal') {
      // Bounds of zero leave its sign open, and a cast to string would show it.
      const mayHideSign = isNested(arg.type) || (isFloating(arg.type) && min === 0);
      if (mayHaveNull || mayHideSign || mayPrecede(min, max, false)) return undefined;
    }
    args.push(literal(arg.type, mayHaveValue ? (min as Value) : null));
  }
  const value = constantValue({ ...expr, args });
  return value === undefined ? UNKNOWN_BOUNDS : exactBounds(value);
}
