export const MS_PER_DAY = 86_400_000;
export const MICROS_PER_DAY = 86_400_000_000n;

/** The Gregorian calendar repeats every 400 years, which lets a Date stand in for years outside its own range. */
const DAYS_PER_CYCLE = 146_097;

const DATE = String.raw`([+-]\d{4,7}|\d{4})-(\d\d)-(\d\d)`;
const DATE_TEXT = new RegExp(`^${DATE}$`);
const TIMESTAMP_TEXT = new RegExp(
  String.raw`^${DATE}(?:[Tt ](\d\d):(\d\d)(?::(\d\d)(?:\.(\d{1,9}))?)?(?:([Zz])|([+-])(\d\d)(?::?(\d\d))?)?)?$`,
);

export interface CivilDate {
  readonly year: number;
  /** From 1. */
  readonly month: number;
  readonly day: number;
}

/** Days since 1970 in the proleptic Gregorian calendar, or undefined if there is no such date. */
export function daysFromCivil(year: number, month: number, day: number): number | undefined {
  const cycles = Math.floor(year / 400) - 5;
  const yearInCycle = year - cycles * 400;
  const ms = Date.UTC(yearInCycle, month - 1, day);
  if (month < 1 || month > 12 || day < 1 || !(ms < Date.UTC(yearInCycle, month, 1))) return undefined;
  return ms / MS_PER_DAY + cycles * DAYS_PER_CYCLE;
}

export function civilFromDays(days: number): CivilDate {
  const cycles = Math.floor(days / DAYS_PER_CYCLE);
  const date = new Date((days - cycles * DAYS_PER_CYCLE) * MS_PER_DAY);
  return { year: date.getUTCFullYear() + cycles * 400, month: date.getUTCMonth() + 1, day: date.getUTCDate() };
}

/** Division that rounds down, as times before 1970 need. */
export function floorDivide(dividend: bigint, divisor: bigint): bigint {
  const quotient = dividend / divisor;
  return dividend % divisor < 0n ? quotient - 1n : quotient;
}

/** Reads `2024-03-09` as days since 1970. */
export function parseDate(text: string): number | undefined {
  const match = DATE_TEXT.exec(text);
  const days = match ? daysFromCivil(Number(match[1]), Number(match[2]), Number(match[3])) : undefined;
  return days !== undefined && days === (days | 0) ? days : undefined;
}

export interface ParsedTimestamp {
  /** Since 1970. Text without a zone is read as UTC. */
  readonly micros: bigint;
  readonly hasZone: boolean;
  /** False if digits below the microsecond were cut. */
  readonly exact: boolean;
}

/** Reads ISO 8601, with `T` or a space before the time. A date alone is its midnight. */
export function parseTimestamp(text: string): ParsedTimestamp | undefined {
  const match = TIMESTAMP_TEXT.exec(text);
  if (!match) return undefined;
  const [, year, month, day, hour = 0, minute = 0, second = 0, fraction = '', utc, sign, zoneHour = 0, zoneMinute = 0] =
    match;
  const days = daysFromCivil(+year, +month, +day);
  if (days === undefined || +hour > 23 || +minute > 59 || +second > 59) return undefined;
  if (+zoneHour > 18 || +zoneMinute > 59) return undefined;
  const zoneMinutes = (sign === '-' ? -1 : 1) * (+zoneHour * 60 + +zoneMinute);
  const seconds = (+hour * 60 + +minute - zoneMinutes) * 60 + +second;
  const nanos = Number(fraction.padEnd(9, '0'));
  const micros = BigInt(days) * MICROS_PER_DAY + BigInt(seconds * 1e6 + Math.floor(nanos / 1000));
  if (BigInt.asIntN(64, micros) !== micros) return undefined;
  return { micros, hasZone: utc !== undefined || sign !== undefined, exact: nanos % 1000 === 0 };
}

export function formatDate(days: number): string {
  const { year, month, day } = civilFromDays(days);
  const sign = year < 0 ? '-' : year > 9999 ? '+' : '';
  return `${sign}${pad(Math.abs(year), 4)}-${pad(month, 2)}-${pad(day, 2)}`;
}

/** `2024-03-09T08:30:00.000000`: UTC, always six fraction digits, no zone. */
export function formatTimestamp(micros: bigint): string {
  const days = floorDivide(micros, MICROS_PER_DAY);
  const ofDay = Number(micros - days * MICROS_PER_DAY);
  const seconds = Math.floor(ofDay / 1e6);
  const time = `${pad(Math.floor(seconds / 3600), 2)}:${pad(Math.floor(seconds / 60) % 60, 2)}:${pad(seconds % 60, 2)}`;
  return `${formatDate(Number(days))}T${time}.${pad(ofDay % 1e6, 6)}`;
}

function pad(value: number, width: number): string {
  return String(value).padStart(width, '0');
}
