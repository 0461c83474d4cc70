import {
  civilFromDays,
  daysFromCivil,
  floorDivide,
  formatTimestamp,
  MICROS_PER_DAY,
  showValue,
} from '@deltawright/schema';
import { evaluationFailed, unsupported } from '../errors.ts';

/** A length of time. Months have no fixed length, so they are counted apart. */
export interface Duration {
  readonly months: number;
  readonly micros: bigint;
}

const UNITS: Record<string, Duration> = {
  year: { months: 12, micros: 0n },
  quarter: { months: 3, micros: 0n },
  month: { months: 1, micros: 0n },
  week: { months: 0, micros: 604_800_000_000n },
  day: { months: 0, micros: 86_400_000_000n },
  hour: { months: 0, micros: 3_600_000_000n },
  minute: { months: 0, micros: 60_000_000n },
  second: { months: 0, micros: 1_000_000n },
  millisecond: { months: 0, micros: 1000n },
  microsecond: { months: 0, micros: 1n },
};

/** The length of a unit named in any case, singular or plural. */
export function unitOf(name: string): Duration | undefined {
  const singular = name.toLowerCase().replace(/s$/, '');
  return Object.hasOwn(UNITS, singular) ? UNITS[singular] : undefined;
}

export function daysOf(micros: bigint): number {
  return Number(floorDivide(micros, MICROS_PER_DAY));
}

export function microsOfDay(micros: bigint): bigint {
  return micros - floorDivide(micros, MICROS_PER_DAY) * MICROS_PER_DAY;
}

export function checkedDays(days: number | undefined): number {
  if (days === undefined || days !== (days | 0)) throw evaluationFailed('A date is invalid or out of range.');
  return days;
}

export function checkedMicros(micros: bigint): bigint {
  if (BigInt.asIntN(64, micros) !== micros) throw evaluationFailed('A timestamp is out of range.');
  return micros;
}

/** The first day of a month, which may be outside 1 to 12. */
export function startOfMonth(year: number, month: number): number {
  const years = Math.floor((month - 1) / 12);
  return checkedDays(daysFromCivil(year + years, month - years * 12, 1));
}

/** A day that the new month lacks becomes its last. */
export function addMonths(days: number, months: number): number {
  const { year, month, day } = civilFromDays(days);
  return Math.min(startOfMonth(year, month + months) + day, startOfMonth(year, month + months + 1)) - 1;
}

export function addDuration(timestamp: bigint, { months, micros }: Duration): bigint {
  const days = months === 0 ? 0 : addMonths(daysOf(timestamp), months) - daysOf(timestamp);
  return checkedMicros(timestamp + BigInt(days) * MICROS_PER_DAY + micros);
}

/** 0 for Monday. */
export function weekday(days: number): number {
  return (((days + 3) % 7) + 7) % 7;
}

const DATE_TEXT = /^([+-]?\d{4,7})(?:-(\d\d?)(?:-(\d\d?)(?:[ T](.*))?)?)?$/s;
const TIME_TEXT = /^(\d\d?)(?::(\d\d?)(?::(\d\d?)(?:\.(\d*))?\s*(.*))?)?$/s;
const ZONE_TEXT = /^(?:Z|UTC?|GMT|(?:UTC?|GMT)?([+-])(\d\d?)(?::(\d\d?)(?::(\d\d))?|(?<=\d\d)(\d\d))?)$/;

/** Reads a date as Spark's cast does: the month and day are optional, and whatever follows a full date is ignored. */
export function readDate(text: string): number | undefined {
  const match = DATE_TEXT.exec(text);
  const days = match ? daysFromCivil(+match[1], +(match[2] ?? 1), +(match[3] ?? 1)) : undefined;
  return days !== undefined && days === (days | 0) ? days : undefined;
}

/** Reads a timestamp as Spark's cast does. Text without a zone is UTC, and a type without one ignores the text's. */
export function readTimestamp(text: string, zoned: boolean): bigint | undefined {
  const days = readDate(text);
  const time = TIME_TEXT.exec(DATE_TEXT.exec(text)?.[4] ?? '0');
  if (days === undefined || !time) return undefined;
  const [, hour, minute = 0, second = 0, fraction = '', zone] = time;
  const offset = zone ? zoneSeconds(zone) : 0;
  if (+hour > 23 || +minute > 59 || +second > 59 || offset === undefined) return undefined;
  const seconds = (+hour * 60 + +minute) * 60 + +second - (zoned ? offset : 0);
  const micros = BigInt(days) * MICROS_PER_DAY + BigInt(seconds * 1e6 + +fraction.slice(0, 6).padEnd(6, '0'));
  return BigInt.asIntN(64, micros) === micros ? micros : undefined;
}

function zoneSeconds(zone: string): number | undefined {
  const match = ZONE_TEXT.exec(zone);
  // Spark would read a named zone, so not even TRY_CAST may call it null.
  if (!match && /^(?:[A-Z]{3}|[A-Z]\w+\/[\w/+-]+)$/.test(zone)) {
    throw unsupported(`The time zone ${showValue(zone)}`, 'Write an offset such as +01:00.');
  }
  if (!match) return undefined;
  const [, sign, hours = 0, minutes = match[5] ?? 0, seconds = 0] = match;
  const total = (+hours * 60 + +minutes) * 60 + +seconds;
  if (+minutes > 59 || +seconds > 59 || total > 18 * 3600) return undefined;
  return sign === '-' ? -total : total;
}

/** `2024-03-09 08:30:00.5`, as Spark casts a timestamp to a string. */
export function writeTimestamp(micros: bigint): string {
  return formatTimestamp(micros)
    .replace('T', ' ')
    .replace(/\.0*$|0+$/, '');
}
