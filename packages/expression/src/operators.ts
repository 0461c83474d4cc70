import { columnFromValues } from '@deltawright/columnar';
import {
  compareValues,
  type DecimalType,
  type DeltaType,
  formatType,
  hasCode,
  sameType,
  typesWithin,
  type Value,
} from '@deltawright/schema';
import { invalidExpression, unsupported } from './errors.ts';
import {
  type Arithmetic,
  BOOLEAN,
  type CastMode,
  type Comparison,
  type Expr,
  type ExprOf,
  FALSE,
  isNull,
  junction,
  literal,
  VOID,
} from './expr.ts';
import { padAlike, withStoredRange } from './padding.ts';
import {
  asDecimal,
  canCast,
  commonType,
  DOUBLE,
  decimal,
  decimalResultType,
  holdsVariant,
  isFloating,
  isIntegral,
  isNumeric,
  isTemporal,
  isWidening,
  LONG,
  STRING,
} from './types.ts';
import { castValue } from './values/cast.ts';
import { magnitude } from './values/numbers.ts';

const MIRRORED = { '=': '=', '<=>': '<=>', '<': '>', '<=': '>=', '>': '<', '>=': '<=' } as const;

/** A literal is cast at once, so that a bad one fails before any row is read. */
export function cast(operand: Expr, type: DeltaType, mode: CastMode = 'strict'): Expr {
  if (sameType(operand.type, type)) return operand;
  if (!canCast(operand.type, type, mode)) {
    throw invalidExpression(`There is no cast from ${formatType(operand.type)} to ${formatType(type)}.`);
  }
  if (operand.kind !== 'literal') return { kind: 'cast', mode, type, args: [operand] };
  try {
    return {
      kind: 'literal',
      type,
      value: castValue(operand.value, operand.type, type, mode),
      computed: true,
      args: [],
    };
  } catch (error) {
    throw hasCode(error, 'DELTA_EVALUATION_FAILED') ? invalidExpression(error.message, { cause: error }) : error;
  }
}

/** The operand as the type that `user` takes, by the casts that Spark makes unasked. */
export function coerce(operand: Expr, type: DeltaType, user: string): Expr {
  if (canCast(operand.type, type, 'store')) return cast(operand, type, 'store');
  throw invalidExpression(`${user} takes ${formatType(type)}, not ${formatType(operand.type)}.`);
}

export function typeShared(operands: readonly Expr[], user: string, anyNames = false): DeltaType {
  return operands.reduce((type, operand) => {
    const common = commonType(type, operand.type, anyNames);
    if (common) return common;
    throw invalidExpression(
      `${user} cannot mix ${formatType(type)} and ${formatType(operand.type)}. Cast one of them.`,
    );
  }, VOID);
}

/** The operands, cast to their common type. */
export function unify(operands: readonly Expr[], user: string): Expr[] {
  const type = typeShared(operands, user);
  return operands.map((operand) => cast(operand, type));
}

export function comparedType(operands: readonly Expr[], user: string): DeltaType {
  const type = typeShared(operands, user, true);
  if ([...typesWithin(type)].some((each) => each.kind === 'map')) {
    throw invalidExpression(`${user} cannot compare maps. Compare their values by key, as in tags['a'].`);
  }
  if (holdsVariant(type)) throw invalidExpression(`${user} cannot compare variants. They can only be tested for null.`);
  return type;
}

/** Casts the two sides to one type as Spark does, or throws `DELTA_INVALID_EXPRESSION` if there is none. */
export function compare(op: Comparison, left: Expr, right: Expr): Expr {
  if (left.kind === 'literal' && right.kind !== 'literal') return compare(MIRRORED[op], right, left);
  const [operand, other] = padAlike([left, right]);
  const test = comparison(op, operand, other);
  return op === '=' || op === '<=>' ? withStoredRange(test, operand, [other]) : test;
}

function comparison(op: Comparison, left: Expr, right: Expr): Expr {
  const type = comparedType([sizedFor(left, right), sizedFor(right, left)], `The operator ${op}`);
  const other = cast(right, type);
  if (other.kind === 'literal') {
    if (other.value === null) return op === '<=>' ? isNull(left) : literal(BOOLEAN, null);
    // Narrowing the literal instead of widening the column saves a cast of every row.
    const value = isWidening(left.type, type) ? narrowed(other.value, type, left.type) : undefined;
    if (value !== undefined) return { kind: 'compare', op, type: BOOLEAN, args: [left, literal(left.type, value)] };
  }
  return { kind: 'compare', op, type: BOOLEAN, args: [cast(left, type), other] };
}

/** The same value in a narrower type, if that has it. */
function narrowed(value: Value, from: DeltaType, to: DeltaType): Value | undefined {
  const narrow = castValue(value, from, to, 'try');
  return compareValues(castValue(narrow, to, from, 'try'), value) === 0 ? narrow : undefined;
}

export function isIn(operand: Expr, list: readonly Expr[]): Expr {
  if (list.length === 0) return FALSE;
  const [padded, ...items] = padAlike([operand, ...list]);
  return withStoredRange(membership(padded, items), padded, items);
}

function membership(operand: Expr, list: readonly Expr[]): Expr {
  const common = comparedType([operand, ...list], 'IN');
  const widened = cast(operand, common);
  const items = list.map((item) => cast(item, common));
  const computed = items.filter((item) => item.kind !== 'literal').map((item) => compare('=', widened, item));
  const given = items.filter((item) => item.kind === 'literal').map((item) => item.value);
  if (given.length === 0) return junction('or', computed);
  const tested = widened !== operand && isWidening(operand.type, common) ? operand : widened;
  const values = given
    .filter((value) => value !== null)
    .map((value) => (tested === widened ? value : narrowed(value, common, tested.type)))
    .filter((value) => value !== undefined)
    .sort(compareValues)
    .filter((value, index, sorted) => index === 0 || compareValues(sorted[index - 1], value) !== 0);
  const members = columnFromValues(tested.type, values);
  const hashed: Expr = { kind: 'in', members, hasNull: given.includes(null), type: BOOLEAN, args: [tested] };
  return junction('or', [hashed, ...computed]);
}

export function like(operand: Expr, pattern: Expr, escapeCharacter = '\\'): Expr {
  const args = [operand, pattern].map((arg) => coerce(arg, STRING, 'LIKE'));
  return { kind: 'like', escape: escapeCharacter, type: BOOLEAN, args };
}

/** Where it meets a decimal, a written integer counts as a decimal of just its digits. */
function sizedFor(operand: Expr, other: Expr): Expr {
  const isWritten = operand.kind === 'literal' && !operand.computed && operand.value !== null;
  if (!isWritten || other.type.kind !== 'decimal' || !isIntegral(operand.type) || operand.type.kind === 'byte') {
    return operand;
  }
  const value = BigInt(operand.value as number | bigint);
  return literal(decimal(String(magnitude(value)).length, 0), value);
}

export function arithmetic(op: Arithmetic, left: Expr, right: Expr): Expr {
  const common = commonType(left.type, right.type);
  if (isTemporal(left.type) && isTemporal(right.type) && op === '-') {
    throw unsupported('The interval between two times', 'Use datediff, timestampdiff or unix_micros.');
  }
  if (!common || !(isNumeric(common) || common.kind === 'void') || (op === 'div' && isFloating(common))) {
    throw invalidExpression(`The operator ${op} does not take ${formatType(left.type)} and ${formatType(right.type)}.`);
  }
  // Spark types a division by its left side first, so NULL divided by a decimal is a double.
  if (common.kind === 'decimal' && !(op === '/' && left.type.kind === 'void')) {
    const args = [sizedFor(left, right), sizedFor(right, left)].map((arg) =>
      cast(arg, arg.type.kind === 'void' ? common : asDecimal(arg.type)),
    );
    const [a, b] = args.map((arg) => arg.type as DecimalType);
    return { kind: 'arithmetic', op, type: op === 'div' ? LONG : decimalResultType(op, a, b), args };
  }
  const type = op === 'div' ? LONG : op === '/' || common.kind === 'void' ? DOUBLE : common;
  return {
    kind: 'arithmetic',
    op,
    type,
    args: [left, right].map((arg) => cast(cast(arg, arg.type.kind === 'string' ? common : type), type)),
  };
}

export function asCondition(operand: Expr, user: string): Expr {
  if (operand.type.kind === 'boolean' || operand.type.kind === 'void') return cast(operand, BOOLEAN);
  throw invalidExpression(`${user} must be boolean, not ${formatType(operand.type)}. Compare it with something.`);
}

/** There is one more result than conditions: the last is for the other rows. */
export function caseWhen(conditions: readonly Expr[], results: readonly Expr[]): ExprOf<'case'> {
  const unified = unify(results, 'CASE');
  const branches = conditions.flatMap((condition, index) => [asCondition(condition, 'WHEN'), unified[index]]);
  return { kind: 'case', type: unified[0].type, args: [...branches, unified[conditions.length]] };
}
