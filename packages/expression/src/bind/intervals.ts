import { formatType, MICROS_PER_DAY, parseDecimal, powerOfTen, showValue } from '@deltawright/schema';
import { invalidExpression } from '../errors.ts';
import { type Expr, literal } from '../expr.ts';
import { callOf } from '../functions/definition.ts';
import { cast } from '../operators.ts';
import { DATE, INTEGER, isTemporal, isTimestamp, LONG, STRING, TIMESTAMP } from '../types.ts';
import { fitWhole } from '../values/numbers.ts';
import { type Duration, unitOf } from '../values/time.ts';

/** Adds an interval, given as its units and their amounts, to a date or timestamp. `sign` is -1 to subtract it. */
export function shiftByInterval(time: Expr, units: readonly string[], amounts: readonly Expr[], sign: bigint): Expr {
  if (!isTemporal(time.type) && time.type.kind !== 'void') {
    throw invalidExpression(`An interval is added to a date or a timestamp, not to ${formatType(time.type)}.`);
  }
  const lengths = units.map((unit) => unitOf(unit) as Duration);
  let months = 0n;
  let micros = 0n;
  for (const [index, length] of lengths.entries()) {
    const amount = cast(amounts[index], STRING);
    const exact = amount.kind === 'literal' ? parseDecimal(String(amount.value)) : undefined;
    if (!exact || exact.scale > (length.micros === 1_000_000n ? 6 : 0)) {
      const shown = amount.kind === 'literal' ? showValue(amount.value) : 'a column';
      throw invalidExpression(`An interval's ${units[index]} must be a constant whole number, not ${shown}.`);
    }
    months += sign * exact.unscaled * BigInt(length.months);
    micros += (sign * exact.unscaled * length.micros) / powerOfTen(exact.scale);
  }
  if (fitWhole(months, INTEGER) === undefined || fitWhole(micros, LONG) === undefined) {
    throw invalidExpression('The interval is out of range.');
  }
  // A date stays a date unless a unit is shorter than a day, whatever the amount.
  const staysDate = time.type.kind === 'date' && lengths.every((length) => length.micros % MICROS_PER_DAY === 0n);
  const type = isTimestamp(time.type) ? time.type : TIMESTAMP;
  const shifted = callOf('+ interval', type, [
    cast(time, type),
    literal(INTEGER, Number(months)),
    literal(LONG, micros),
  ]);
  return staysDate ? cast(shifted, DATE) : shifted;
}
