import {
  type DecimalType,
  type DeltaType,
  findField,
  isNested,
  MAX_DECIMAL_PRECISION,
  typesWithin,
} from '@deltawright/schema';
import type { Arithmetic, CastMode } from './expr.ts';

export const INTEGER: DeltaType = { kind: 'integer' };
export const LONG: DeltaType = { kind: 'long' };
export const DOUBLE: DeltaType = { kind: 'double' };
export const STRING: DeltaType = { kind: 'string' };
export const DATE: DeltaType = { kind: 'date' };
export const TIMESTAMP: DeltaType = { kind: 'timestamp' };

/** The precision of the decimal that Spark turns each integral type into. */
const INTEGRAL_DIGITS: Partial<Record<DeltaType['kind'], number>> = { byte: 3, short: 5, integer: 10, long: 20 };
/** When a result needs more than 38 digits, Spark gives up fraction digits, but no more than down to these. */
const MIN_ADJUSTED_SCALE = 6;

export const isIntegral = (type: DeltaType) => type.kind in INTEGRAL_DIGITS;
export const isFloating = (type: DeltaType) => type.kind === 'float' || type.kind === 'double';
export const isNumeric = (type: DeltaType) => isIntegral(type) || isFloating(type) || type.kind === 'decimal';
export const isTimestamp = (type: DeltaType) => type.kind === 'timestamp' || type.kind === 'timestamp_ntz';
export const isTemporal = (type: DeltaType) => type.kind === 'date' || isTimestamp(type);
export const holdsVariant = (type: DeltaType) => [...typesWithin(type)].some((each) => each.kind === 'variant');

export function decimal(precision: number, scale: number): DecimalType {
  return { kind: 'decimal', precision: Math.min(precision, MAX_DECIMAL_PRECISION), scale };
}

export function arrayOf(element: DeltaType): DeltaType {
  return { kind: 'array', element, containsNull: true };
}

export function mapOf(key: DeltaType, value: DeltaType): DeltaType {
  return { kind: 'map', key, value, valueContainsNull: true };
}

/** The decimal type that holds every value of a decimal or integral type. */
export function asDecimal(type: DeltaType): DecimalType {
  return type.kind === 'decimal' ? type : decimal(INTEGRAL_DIGITS[type.kind] ?? 0, 0);
}

/**
 * The type in which two types meet under Spark's ANSI rules, if there is one.
 * Struct fields pair by position, and must have the same names unless `anyNames`.
 */
export function commonType(left: DeltaType, right: DeltaType, anyNames = false): DeltaType | undefined {
  if (left === right || right.kind === 'void') return left;
  if (left.kind === 'void') return right;
  if (isNested(left) || isNested(right)) return commonNestedType(left, right, anyNames);
  if (left.kind === right.kind && left.kind !== 'decimal') return left;
  if (left.kind === 'variant' || right.kind === 'variant') return undefined;
  if (left.kind === 'string' || right.kind === 'string') {
    const other = left.kind === 'string' ? right : left;
    return isIntegral(other) ? LONG : isNumeric(other) ? DOUBLE : other;
  }
  if (isTemporal(left) && isTemporal(right)) {
    return left.kind === 'timestamp' || right.kind === 'timestamp' ? TIMESTAMP : { kind: 'timestamp_ntz' };
  }
  if (!isNumeric(left) || !isNumeric(right)) return undefined;
  if (isFloating(left) || isFloating(right)) return DOUBLE;
  const [a, b] = [asDecimal(left), asDecimal(right)];
  if (isIntegral(left) && isIntegral(right)) return a.precision > b.precision ? left : right;
  const whole = Math.max(a.precision - a.scale, b.precision - b.scale);
  const scale = Math.min(Math.max(a.scale, b.scale), MAX_DECIMAL_PRECISION - whole);
  return decimal(whole + scale, scale);
}

function commonNestedType(left: DeltaType, right: DeltaType, anyNames: boolean): DeltaType | undefined {
  if (left.kind === 'array' && right.kind === 'array') {
    const element = commonType(left.element, right.element, anyNames);
    return element && arrayOf(element);
  }
  if (left.kind === 'map' && right.kind === 'map') {
    const key = commonType(left.key, right.key, anyNames);
    const value = commonType(left.value, right.value, anyNames);
    return key && value && mapOf(key, value);
  }
  if (left.kind !== 'struct' || right.kind !== 'struct' || left.fields.length !== right.fields.length) return undefined;
  const fields = left.fields.flatMap((each, index) => {
    const other = right.fields[index];
    const type = (anyNames || findField([other], each.name)) && commonType(each.type, other.type, anyNames);
    return type ? { ...each, type, nullable: true } : [];
  });
  return fields.length === left.fields.length ? { kind: 'struct', fields } : undefined;
}

/** Whether a cast keeps every value distinct and in order, and cannot fail on a date that a timestamp can hold. */
export function isWidening(from: DeltaType, to: DeltaType): boolean {
  if (isTemporal(from)) return isTimestamp(to);
  if (!isNumeric(from) || !isNumeric(to)) return false;
  if (isFloating(to)) return to.kind === 'double' && from.kind !== 'long' && from.kind !== 'decimal';
  if (isFloating(from) || (from.kind === 'decimal' && to.kind !== 'decimal')) return false;
  const [a, b] = [asDecimal(from), asDecimal(to)];
  return b.scale >= a.scale && b.precision - b.scale >= a.precision - a.scale;
}

/** Whether the cast exists. Storing in a column and passing to a function allow fewer casts than CAST does. */
export function canCast(from: DeltaType, to: DeltaType, mode: CastMode): boolean {
  if (from.kind === 'void') return true;
  if (from.kind === 'array' && to.kind === 'array') return canCast(from.element, to.element, mode);
  if (from.kind === 'map' && to.kind === 'map') {
    return canCast(from.key, to.key, mode) && canCast(from.value, to.value, mode);
  }
  if (from.kind === 'struct' && to.kind === 'struct') {
    if (from.fields.length !== to.fields.length) return false;
    return to.fields.every((each, index) => {
      const source = mode === 'store' ? findField(from.fields, each.name) : from.fields[index];
      return source !== undefined && canCast(source.type, each.type, mode);
    });
  }
  if (to.kind === 'variant' || holdsVariant(from)) return from.kind === 'variant' && to.kind === 'variant';
  if (to.kind === 'string') return mode !== 'store' || !isNested(from);
  if (isNested(from) || isNested(to) || to.kind === 'void') return false;
  if (from.kind === to.kind || from.kind === 'string') return true;
  if ((isNumeric(from) && isNumeric(to)) || (isTemporal(from) && isTemporal(to))) return true;
  const other = isNumeric(from) ? to : isNumeric(to) ? from : undefined;
  return mode !== 'store' && (other?.kind === 'boolean' || other?.kind === 'timestamp');
}

export function decimalResultType(op: Exclude<Arithmetic, 'div'>, left: DecimalType, right: DecimalType): DecimalType {
  const [leftWhole, rightWhole] = [left.precision - left.scale, right.precision - right.scale];
  const scale = Math.max(left.scale, right.scale);
  switch (op) {
    case '+':
    case '-':
      return adjusted(Math.max(leftWhole, rightWhole) + 1, scale);
    case '*':
      return adjusted(leftWhole + rightWhole + 1, left.scale + right.scale);
    case '/':
      return adjusted(leftWhole + right.scale, Math.max(MIN_ADJUSTED_SCALE, left.scale + right.precision + 1));
    case '%':
      return adjusted(Math.min(leftWhole, rightWhole), scale);
  }
}

function adjusted(whole: number, scale: number): DecimalType {
  return decimal(whole + scale, Math.min(scale, Math.max(MAX_DECIMAL_PRECISION - whole, MIN_ADJUSTED_SCALE)));
}
