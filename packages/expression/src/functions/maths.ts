import { type DeltaType, formatDecimal } from '@deltawright/schema';
import { evaluationFailed, invalidExpression } from '../errors.ts';
import { type Expr, literal } from '../expr.ts';
import { arithmetic, caseWhen, cast, compare } from '../operators.ts';
import { DOUBLE, decimal, INTEGER, isFloating, isIntegral, LONG } from '../types.ts';
import { checkedWhole, divisionByZero, type Numeric, type Rounding, rescale, toDecimal } from '../values/numbers.ts';
import { callOf, constantArgument, type Functions, wrongArgument } from './definition.ts';

const MAX_ROUNDING_PLACES = 1000;

function negate(value: Numeric, type: DeltaType): Numeric {
  return isFloating(type) ? -value : checkedWhole(-BigInt(value), type, 'a change of sign');
}

function roundedCall([value, places = literal(INTEGER, 0)]: Expr[], name: string): Expr {
  const digits = constantArgument(name, 'its number of places', places) as number;
  if (Math.abs(digits) > MAX_ROUNDING_PLACES) throw invalidExpression(`${name} takes at most 1000 places.`);
  if (value.type.kind !== 'decimal') return callOf(name, value.type, [value, places]);
  const whole = value.type.precision - value.type.scale + 1;
  const scale = Math.max(0, Math.min(value.type.scale, digits));
  return callOf(name, decimal(Math.max(whole, 1 - digits) + scale, scale), [value, places]);
}

function rounder({ type, args }: Expr, rounding: Rounding) {
  return (value: Numeric, places: number): Numeric => {
    const exact = toDecimal(value, args[0].type);
    if (!exact) return value;
    const scale = isFloating(type) ? Math.max(places, 0) : type.kind === 'decimal' ? type.scale : 0;
    const rounded = rescale({ unscaled: rescale(exact, places, rounding), scale: places }, scale);
    if (!isFloating(type)) return checkedWhole(rounded, type, 'rounding');
    const result = Number(formatDecimal(rounded, scale));
    return type.kind === 'float' ? Math.fround(result) : result;
  };
}

function wholeCall([value]: Expr[], name: string): Expr {
  if (value.type.kind !== 'decimal') return isIntegral(value.type) ? cast(value, LONG) : callOf(name, LONG, [value]);
  const { precision, scale } = value.type;
  return scale === 0 ? value : callOf(name, decimal(precision - scale + 1, 0), [value]);
}

function wholeRounder({ type, args: [{ type: from }] }: Expr, rounding: 'floor' | 'ceiling') {
  return (value: Numeric): Numeric => {
    if (from.kind === 'decimal') return rescale({ unscaled: value as bigint, scale: from.scale }, 0, rounding);
    if (!Number.isFinite(value)) throw evaluationFailed(`${value} has no ${rounding}. Guard it with a condition.`);
    return checkedWhole(BigInt((rounding === 'floor' ? Math.floor : Math.ceil)(value as number)), type, rounding);
  };
}

function bitwiseCall(args: Expr[], name: string): Expr {
  if (!isIntegral(args[0].type)) throw wrongArgument(`The operator ${name}`, 'whole numbers', args[0]);
  return callOf(name, args[0].type, args);
}

function positiveRemainderCall([left, right]: Expr[], name: string): Expr {
  const { type, args } = arithmetic('%', left, right);
  return callOf(name, type, args);
}

function positiveRemainder({ type, args }: Expr) {
  const scale = type.kind === 'decimal' ? type.scale : 0;
  const aligned = (value: Numeric, { type: from }: Expr) =>
    from.kind === 'decimal' ? rescale({ unscaled: value as bigint, scale: from.scale }, scale) : value;
  return (left: Numeric, right: Numeric): Numeric => {
    if (Number(right) === 0) throw divisionByZero();
    // The operators below work alike on two numbers and on two bigints.
    const [dividend, divisor] = [aligned(left, args[0]), aligned(right, args[1])] as number[];
    const remainder = dividend % divisor;
    if (!(remainder < 0)) return remainder;
    const result = (type.kind === 'float' ? Math.fround(remainder + divisor) : remainder + divisor) % divisor;
    return isFloating(type) ? result : checkedWhole(BigInt(result), type, 'pmod');
  };
}

export const MATH_FUNCTIONS: Functions = {
  abs: {
    takes: ['number'],
    returns: 'first',
    prepare:
      ({ type }) =>
      (value: Numeric) =>
        value < 0 || Object.is(value, -0) ? negate(value, type) : value,
  },
  negative: {
    takes: ['number'],
    returns: 'first',
    prepare:
      ({ type }) =>
      (value: Numeric) =>
        negate(value, type),
  },
  positive: { takes: ['number'], rewrite: ([value]) => value },
  sign: { takes: ['double'], returns: 'double', run: Math.sign },
  signum: 'sign',
  round: {
    takes: ['number', 'integer'],
    optional: 1,
    returns: roundedCall,
    prepare: (call) => rounder(call, 'half-up'),
  },
  bround: {
    takes: ['number', 'integer'],
    optional: 1,
    returns: roundedCall,
    prepare: (call) => rounder(call, 'half-even'),
  },
  floor: { takes: ['number'], returns: wholeCall, prepare: (call) => wholeRounder(call, 'floor') },
  ceil: { takes: ['number'], returns: wholeCall, prepare: (call) => wholeRounder(call, 'ceiling') },
  ceiling: 'ceil',
  mod: { takes: ['any', 'any'], rewrite: ([left, right]) => arithmetic('%', left, right) },
  pmod: { takes: ['any', 'any'], returns: positiveRemainderCall, prepare: positiveRemainder },
  power: { takes: ['double', 'double'], returns: 'double', run: Math.pow },
  pow: 'power',
  sqrt: { takes: ['double'], returns: 'double', run: Math.sqrt },
  exp: { takes: ['double'], returns: 'double', run: Math.exp },
  ln: { takes: ['double'], returns: 'double', run: (value: number) => (value <= 0 ? null : Math.log(value)) },
  log10: { takes: ['double'], returns: 'double', run: (value: number) => (value <= 0 ? null : Math.log10(value)) },
  log2: {
    takes: ['double'],
    returns: 'double',
    run: (value: number) => (value <= 0 ? null : Math.log(value) / Math.LN2),
  },
  log: {
    takes: ['double', 'double'],
    optional: 1,
    returns: 'double',
    run: (first: number, second?: number) => {
      if (first <= 0 || (second !== undefined && second <= 0)) return null;
      return second === undefined ? Math.log(first) : Math.log(second) / Math.log(first);
    },
  },
  isnan: { takes: ['double'], rewrite: ([value]) => compare('<=>', value, literal(DOUBLE, Number.NaN)) },
  nanvl: {
    takes: ['double', 'double'],
    rewrite: ([value, other]) => caseWhen([compare('=', value, literal(DOUBLE, Number.NaN))], [other, value]),
  },
  '&': { takes: ['common', 'common'], returns: bitwiseCall, run: (left: bigint, right: bigint) => left & right },
  '|': { takes: ['common', 'common'], returns: bitwiseCall, run: (left: bigint, right: bigint) => left | right },
  '^': { takes: ['common', 'common'], returns: bitwiseCall, run: (left: bigint, right: bigint) => left ^ right },
  '~': { takes: ['any'], returns: bitwiseCall, run: (value: bigint) => ~value },
};
