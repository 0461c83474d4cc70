import { type DeltaType, InvalidValueError, inferType, showValue, valueFromJs } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import { type Expr, literal } from '../expr.ts';
import { exactLiteral } from '../parse/literals.ts';
import { DOUBLE, isFloating, isNumeric } from '../types.ts';

/** What a bound value is compared or mixed with. */
export interface Counterpart {
  readonly type: DeltaType;
  /** For messages. */
  readonly name: string;
}

const UNNAMED = '(a bound value)';

export function counterpartOf(expr: Expr, type = expr.type): Counterpart {
  return { type, name: expr.kind === 'column' || expr.kind === 'field' ? expr.name : UNNAMED };
}

/**
 * A value from JavaScript as a literal of its counterpart's type, exactly. A number that the type cannot hold keeps
 * a wider type of its own, so that `count < 1.5` means what it says. Any other misfit is an InvalidValueError.
 */
export function bindValue(value: unknown, counterpart?: Counterpart): Expr {
  if (value === undefined) throw invalidExpression('A value in the condition is undefined. Pass a value, or null.');
  if (!counterpart || counterpart.type.kind === 'void') return inOwnType(value);
  const { type, name } = counterpart;
  try {
    return literal(type, valueFromJs(value, type, name));
  } catch (error) {
    const number = error instanceof InvalidValueError && isNumeric(type) ? asNumber(value, type) : undefined;
    if (!number) throw error;
    return number;
  }
}

/** An operand of arithmetic is typed as if it were written out: a byte column plus 100 must not overflow a byte. */
export function bindOperand(value: unknown, other: Counterpart): Expr {
  if (!isNumeric(other.type)) return bindValue(value);
  return asNumber(value, other.type) ?? bindValue(value, other);
}

function asNumber(value: unknown, beside: DeltaType): Expr | undefined {
  if (typeof value === 'string' || typeof value === 'bigint') return exactLiteral(String(value));
  if (typeof value !== 'number') return undefined;
  if (isFloating(beside)) return literal(DOUBLE, value);
  // Beyond 2^53 a number may already have been rounded, and would match the wrong key.
  if (Number.isInteger(value) && !Number.isSafeInteger(value)) return undefined;
  return exactLiteral(String(value)) ?? literal(DOUBLE, value);
}

function inOwnType(value: unknown): Expr {
  if (typeof value === 'number' || typeof value === 'bigint') {
    const number = asNumber(value, { kind: 'long' });
    if (number) return number;
  }
  const type = inferType(value);
  if (!type) throw invalidExpression(`The bound value ${showValue(value)} has no SQL type.`);
  return literal(type, valueFromJs(value, type, UNNAMED));
}
