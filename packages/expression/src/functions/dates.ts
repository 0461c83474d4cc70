import { civilFromDays, daysFromCivil, floorDivide, MICROS_PER_DAY, MS_PER_DAY, showValue } from '@deltawright/schema';
import { evaluationFailed, unsupported } from '../errors.ts';
import { type Expr, literal } from '../expr.ts';
import { cast, coerce } from '../operators.ts';
import { DATE, decimal, INTEGER, isTemporal, isTimestamp, LONG, STRING, TIMESTAMP } from '../types.ts';
import {
  addDuration,
  addMonths,
  checkedDays,
  checkedMicros,
  type Duration,
  daysOf,
  microsOfDay,
  startOfMonth,
  unitOf,
  weekday,
} from '../values/time.ts';
import { timeFormatter, timeParser } from '../values/time-patterns.ts';
import { callOf, constantArgument, type Functions } from './definition.ts';

const UNIT_ALIASES: Record<string, string> = { yyyy: 'year', yy: 'year', mm: 'month', mon: 'month', dd: 'day' };
const PART_ALIASES: Record<string, string> = { week: 'weekofyear', dow: 'dayofweek', doy: 'dayofyear' };
const DATE_PARTS = ['year', 'quarter', 'month', 'weekofyear', 'day', 'dayofweek', 'dayofyear'];
const DEFAULT_PATTERN = literal(STRING, 'yyyy-MM-dd HH:mm:ss');

function lengthOf(unit: string): Duration | undefined {
  return unitOf(Object.hasOwn(UNIT_ALIASES, unit.toLowerCase()) ? UNIT_ALIASES[unit.toLowerCase()] : unit);
}

/** Spark gives null for a unit that it does not know. Here that is an error, as it is always a slip. */
function checkUnit(name: string, unit: Expr, shortestMicros = 1n): void {
  const text = constantArgument(name, 'its unit', unit) as string;
  const length = lengthOf(text);
  if (!length || (length.months === 0 && length.micros < shortestMicros)) {
    throw unsupported(`The unit ${showValue(text)} of ${name}`);
  }
}

function truncate(micros: bigint, length: Duration): bigint {
  const days = daysOf(micros);
  if (length.months > 0) {
    const { year, month } = civilFromDays(days);
    return checkedMicros(BigInt(startOfMonth(year, month - ((month - 1) % length.months))) * MICROS_PER_DAY);
  }
  if (length.micros > MICROS_PER_DAY) return checkedMicros(BigInt(days - weekday(days)) * MICROS_PER_DAY);
  return checkedMicros(floorDivide(micros, length.micros) * length.micros);
}

function dayOfYear(days: number): number {
  return days - startOfMonth(civilFromDays(days).year, 1) + 1;
}

/** Whole units from one time to another, cut towards zero. */
function unitsBetween(unit: string, start: bigint, end: bigint): bigint {
  const length = lengthOf(unit) as Duration;
  if (length.months === 0) return (end - start) / length.micros;
  // A month of 32 days keeps the order of times, and makes a month whole exactly when its day and time are reached.
  const position = (micros: bigint) => {
    const { year, month, day } = civilFromDays(daysOf(micros));
    return BigInt((year * 12 + month) * 32 + day) * MICROS_PER_DAY + microsOfDay(micros);
  };
  return (position(end) - position(start)) / (BigInt(32 * length.months) * MICROS_PER_DAY);
}

function datePart([part, time]: Expr[]): Expr {
  const text = constantArgument('date_part', 'its part', part) as string;
  const singular = text.toLowerCase().replace(/s$/, '');
  const name = Object.hasOwn(PART_ALIASES, singular) ? PART_ALIASES[singular] : singular;
  if (DATE_PARTS.includes(name)) return callOf(name, INTEGER, [coerce(time, DATE, 'EXTRACT')]);
  const args = [coerce(time, TIMESTAMP, 'EXTRACT')];
  if (name === 'hour' || name === 'minute') return callOf(name, INTEGER, args);
  if (name === 'second') return callOf('exact second', decimal(8, 6), args);
  throw unsupported(`The date part ${showValue(text)}`);
}

function formatted(time: Expr, pattern: Expr, name: string): Expr {
  timeFormatter(constantArgument(name, 'its pattern', pattern) as string);
  return callOf('date_format', STRING, [time, pattern]);
}

/** The pattern applies only to text. */
function parsed(value: Expr, pattern: Expr, name: string): Expr {
  if (isTemporal(value.type)) return cast(value, TIMESTAMP);
  timeParser(constantArgument(name, 'its pattern', pattern) as string);
  return callOf('parse time', TIMESTAMP, [coerce(value, STRING, name), pattern]);
}

function parser({ args }: Expr) {
  const parse = timeParser(constantArgument('to_timestamp', 'its pattern', args[1]) as string);
  return (text: string, pattern: string) => {
    const micros = parse(text);
    if (micros === undefined)
      throw evaluationFailed(`${showValue(text)} is no time of the form ${showValue(pattern)}.`);
    return micros;
  };
}

export const DATE_FUNCTIONS: Functions = {
  current_timestamp: { takes: [], rewrite: (_, nowMs) => literal(TIMESTAMP, BigInt(nowMs) * 1000n) },
  now: 'current_timestamp',
  current_date: { takes: [], rewrite: (_, nowMs) => literal(DATE, Math.floor(nowMs / MS_PER_DAY)) },
  to_date: {
    takes: ['any', 'string'],
    optional: 1,
    rewrite: ([value, pattern]) => coerce(pattern ? parsed(value, pattern, 'to_date') : value, DATE, 'to_date'),
  },
  to_timestamp: {
    takes: ['any', 'string'],
    optional: 1,
    rewrite: ([value, pattern]) => (pattern ? parsed(value, pattern, 'to_timestamp') : cast(value, TIMESTAMP)),
  },
  'parse time': { takes: [], returns: 'timestamp', prepare: parser },
  unix_timestamp: {
    takes: ['any', 'string'],
    optional: 2,
    rewrite: ([value, pattern = DEFAULT_PATTERN], nowMs) =>
      value
        ? callOf('whole seconds', LONG, [parsed(value, pattern, 'unix_timestamp')])
        : literal(LONG, BigInt(nowMs) / 1000n),
  },
  // Unlike unix_seconds, it cuts towards zero.
  'whole seconds': { takes: [], returns: 'long', run: (micros: bigint) => micros / 1_000_000n },
  from_unixtime: {
    takes: ['long', 'string'],
    optional: 1,
    rewrite: ([seconds, pattern = DEFAULT_PATTERN]) => formatted(cast(seconds, TIMESTAMP), pattern, 'from_unixtime'),
  },
  make_date: {
    takes: ['integer', 'integer', 'integer'],
    returns: 'date',
    run: (year: number, month: number, day: number) => checkedDays(daysFromCivil(year, month, day)),
  },
  year: { takes: ['date'], returns: 'integer', run: (days: number) => civilFromDays(days).year },
  quarter: { takes: ['date'], returns: 'integer', run: (days: number) => Math.ceil(civilFromDays(days).month / 3) },
  month: { takes: ['date'], returns: 'integer', run: (days: number) => civilFromDays(days).month },
  day: { takes: ['date'], returns: 'integer', run: (days: number) => civilFromDays(days).day },
  dayofmonth: 'day',
  dayofyear: { takes: ['date'], returns: 'integer', run: dayOfYear },
  dayofweek: { takes: ['date'], returns: 'integer', run: (days: number) => weekday(days + 1) + 1 },
  weekday: { takes: ['date'], returns: 'integer', run: weekday },
  // An ISO week belongs to the year of its Thursday.
  weekofyear: {
    takes: ['date'],
    returns: 'integer',
    run: (days: number) => Math.ceil(dayOfYear(days - weekday(days) + 3) / 7),
  },
  hour: {
    takes: ['timestamp'],
    returns: 'integer',
    run: (micros: bigint) => Number(microsOfDay(micros) / 3_600_000_000n),
  },
  minute: {
    takes: ['timestamp'],
    returns: 'integer',
    run: (micros: bigint) => Number(microsOfDay(micros) / 60_000_000n) % 60,
  },
  second: {
    takes: ['timestamp'],
    returns: 'integer',
    run: (micros: bigint) => Number(microsOfDay(micros) / 1_000_000n) % 60,
  },
  'exact second': { takes: [], returns: 'first', run: (micros: bigint) => microsOfDay(micros) % 60_000_000n },
  date_part: { takes: ['string', 'any'], rewrite: datePart },
  date_add: {
    takes: ['date', 'integer'],
    returns: 'date',
    run: (days: number, more: number) => checkedDays(days + more),
  },
  date_sub: {
    takes: ['date', 'integer'],
    returns: 'date',
    run: (days: number, less: number) => checkedDays(days - less),
  },
  datediff: {
    takes: ['date', 'date'],
    returns: 'integer',
    run: (end: number, start: number) => checkedDays(end - start),
  },
  date_diff: 'datediff',
  add_months: { takes: ['date', 'integer'], returns: 'date', run: addMonths },
  last_day: {
    takes: ['date'],
    returns: 'date',
    run: (days: number) => startOfMonth(civilFromDays(days).year, civilFromDays(days).month + 1) - 1,
  },
  '+ interval': {
    takes: [],
    returns: 'first',
    run: (time: bigint, months: number, micros: bigint) => addDuration(time, { months, micros }),
  },
  timestampadd: {
    takes: ['unit', 'long', 'any'],
    returns: ([unit, count, time], name) => {
      checkUnit(name, unit);
      const type = isTimestamp(time.type) ? time.type : TIMESTAMP;
      return callOf(name, type, [unit, count, coerce(time, type, name)]);
    },
    run: (unit: string, count: bigint, time: bigint) => {
      const { months, micros } = lengthOf(unit) as Duration;
      return addDuration(time, { months: months * Number(count), micros: micros * count });
    },
  },
  timestampdiff: {
    takes: ['unit', 'timestamp', 'timestamp'],
    returns: (args, name) => {
      checkUnit(name, args[0]);
      return callOf(name, LONG, args);
    },
    run: (unit: string, start: bigint, end: bigint) => checkedMicros(unitsBetween(unit, start, end)),
  },
  date_trunc: {
    takes: ['string', 'timestamp'],
    returns: (args, name) => {
      checkUnit(name, args[0]);
      return callOf(name, TIMESTAMP, args);
    },
    run: (unit: string, micros: bigint) => truncate(micros, lengthOf(unit) as Duration),
  },
  trunc: {
    takes: ['timestamp', 'string'],
    rewrite: ([time, unit]) => {
      checkUnit('trunc', unit, 7n * MICROS_PER_DAY);
      return cast(callOf('date_trunc', TIMESTAMP, [unit, time]), DATE);
    },
  },
  date_format: {
    takes: ['timestamp', 'string'],
    returns: ([time, pattern], name) => formatted(time, pattern, name),
    prepare: ({ args }) => timeFormatter(constantArgument('date_format', 'its pattern', args[1]) as string),
  },
  unix_seconds: { takes: ['timestamp'], returns: 'long', run: (micros: bigint) => floorDivide(micros, 1_000_000n) },
  unix_millis: { takes: ['timestamp'], returns: 'long', run: (micros: bigint) => floorDivide(micros, 1000n) },
  unix_micros: { takes: ['timestamp'], returns: 'long', run: (micros: bigint) => micros },
  timestamp_seconds: { takes: ['number'], rewrite: ([seconds]) => cast(seconds, TIMESTAMP) },
  timestamp_millis: { takes: ['long'], returns: 'timestamp', run: (ms: bigint) => checkedMicros(ms * 1000n) },
  timestamp_micros: { takes: ['long'], returns: 'timestamp', run: (micros: bigint) => micros },
};
