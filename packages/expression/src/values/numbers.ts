import {
  type Decimal,
  type DeltaType,
  formatDecimal,
  formatType,
  INTEGER_LIMITS,
  parseDecimal,
  powerOfTen,
} from '@deltawright/schema';
import { evaluationFailed } from '../errors.ts';

export type Numeric = number | bigint;

/** `half-up` rounds a tie away from zero, and `down` cuts towards zero. */
export type Rounding = 'half-up' | 'half-even' | 'down' | 'floor' | 'ceiling';

export function divideRounding(dividend: bigint, divisor: bigint, rounding: Rounding): bigint {
  const quotient = dividend / divisor;
  const remainder = dividend % divisor;
  if (remainder === 0n || rounding === 'down') return quotient;
  const negative = dividend < 0n !== divisor < 0n;
  const away = quotient + (negative ? -1n : 1n);
  if (rounding === 'floor' || rounding === 'ceiling') return negative === (rounding === 'floor') ? away : quotient;
  const excess = 2n * magnitude(remainder) - magnitude(divisor);
  return excess > 0n || (excess === 0n && (rounding === 'half-up' || quotient % 2n !== 0n)) ? away : quotient;
}

export function magnitude(value: bigint): bigint {
  return value < 0n ? -value : value;
}

/** The unscaled value at another scale. */
export function rescale({ unscaled, scale }: Decimal, to: number, rounding: Rounding = 'half-up'): bigint {
  return to >= scale ? unscaled * powerOfTen(to - scale) : divideRounding(unscaled, powerOfTen(scale - to), rounding);
}

/** A number of any type as a decimal. A float counts as its shortest digits, as in Spark. NaN and infinity have none. */
export function toDecimal(value: Numeric, type: DeltaType): Decimal | undefined {
  if (typeof value === 'number' && !Number.isSafeInteger(value)) return parseDecimal(String(value));
  return { unscaled: BigInt(value), scale: type.kind === 'decimal' ? type.scale : 0 };
}

export function toDouble(value: Numeric, type: DeltaType): number {
  return Number(type.kind === 'decimal' ? formatDecimal(value as bigint, type.scale) : value);
}

/** A whole number (unscaled, for a decimal) as a value of an integral or decimal type, if it is in range. */
export function fitWhole(value: bigint, type: DeltaType): Numeric | undefined {
  if (type.kind === 'decimal') return magnitude(value) < powerOfTen(type.precision) ? value : undefined;
  if (type.kind === 'long') return BigInt.asIntN(64, value) === value ? value : undefined;
  const limit = INTEGER_LIMITS[type.kind as keyof typeof INTEGER_LIMITS];
  return value >= -limit && value < limit ? Number(value) : undefined;
}

/** Like `fitWhole`, but an overflow is an error that names the operation. */
export function checkedWhole(value: bigint, type: DeltaType, operation: string): Numeric {
  const fitted = fitWhole(value, type);
  if (fitted !== undefined) return fitted;
  const shown = formatDecimal(value, type.kind === 'decimal' ? type.scale : 0);
  throw evaluationFailed(
    `The result of ${operation}, ${shown}, overflows ${formatType(type)}. Cast an operand to a wider type.`,
  );
}

export function divisionByZero(): Error {
  return evaluationFailed('Division by zero. Guard it with a condition, or divide by nullif(divisor, 0) to get null.');
}
