import { daysFromCivil, formatDate } from '@deltawright/schema';
import type { DateOrder } from '../options.ts';

/** A date and time as it was written, before the order of day and month is known. */
export interface WrittenTime {
  /** The date's three parts. A month's name has become its number. */
  readonly parts: readonly [string, string, string];
  /** The orders that its spelling allows. */
  readonly orders: readonly DateOrder[];
  /** The rest in ISO 8601, such as `T08:30:00+01:00`, or empty. */
  readonly time: string;
  readonly hasZone: boolean;
}

const MAX_TIME_TEXT = 80;
const MONTHS = 'january february march april may june july august september october november december'.split(' ');
/** As POSIX has it, 69 is 1969 and 68 is 2068. */
const FIRST_SHORT_YEAR = 69;

const WEEKDAY = String.raw`(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?`;
const DAY = String.raw`(\d\d?)(?:st|nd|rd|th|\.)?`;
const CLOCK = String.raw`(\d\d?)(?::(\d\d)(?::(\d\d)(?:[.,](\d{1,9}))?)?|(?=\s?[ap]))\s?(?:([ap])\.?m\.?)?`;
const ZONE = String.raw`(z|utc|gmt)?([-+]\d\d(?::?\d\d)?)?`;
const TIME = new RegExp(String.raw`^(?:t|,? +(?:at )?)${CLOCK}\s?${ZONE}$`, 'i');
const NUMERIC = /^(\d{4}|\d\d?)([-/.]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)/;
const DAY_FIRST = new RegExp(String.raw`^${WEEKDAY}${DAY}[-/ ]?([a-z]{3,9})\.?,?[-/ ]?(\d{4}|\d\d)(?!\d)`, 'i');
const MONTH_FIRST = new RegExp(String.raw`^${WEEKDAY}([a-z]{3,9})\.?[- ]${DAY},?[- ](\d{4})(?!\d)`, 'i');

export function writtenTime(text: string): WrittenTime | undefined {
  const date = text.length > MAX_TIME_TEXT ? undefined : writtenDate(text);
  if (!date) return undefined;
  const { parts, orders, length } = date;
  if (length === text.length) return { parts, orders, time: '', hasZone: false };
  const match = TIME.exec(text.slice(length));
  if (!match) return undefined;
  const [, hours, minute = '00', second = '00', fraction = '0', half, utc, offset] = match;
  if (half && (Number(hours) < 1 || Number(hours) > 12)) return undefined;
  const hour = half ? (Number(hours) % 12) + (half.toLowerCase() === 'p' ? 12 : 0) : hours;
  const zone = offset ?? (utc ? 'Z' : '');
  const time = `T${String(hour).padStart(2, '0')}:${minute}:${second}.${fraction}${zone}`;
  return { parts, orders, time, hasZone: zone !== '' };
}

function writtenDate(text: string): (Pick<WrittenTime, 'parts' | 'orders'> & { length: number }) | undefined {
  const numeric = NUMERIC.exec(text);
  if (numeric) {
    const [{ length }, first, separator, second, third] = numeric;
    const parts = [first, second, third] as const;
    if (first.length === 4) return { parts, orders: ['ymd'], length };
    if (third.length < 4) return { parts, orders: ['dmy', 'mdy', 'ymd'], length };
    // Those who write dates with dots put the day first.
    return { parts, orders: separator === '.' ? ['dmy'] : ['dmy', 'mdy'], length };
  }
  const dayFirst = DAY_FIRST.exec(text);
  const match = dayFirst ?? MONTH_FIRST.exec(text);
  if (!match) return undefined;
  const [day, name] = dayFirst ? [match[1], match[2]] : [match[2], match[1]];
  const month = MONTHS.findIndex((each) => each.startsWith(name.toLowerCase())) + 1;
  const orders = match[3].length === 4 ? (['dmy'] as const) : (['dmy', 'ymd'] as const);
  return month > 0 ? { parts: [day, String(month), match[3]], orders, length: match[0].length } : undefined;
}

/** Its century is a guess, so such a date is read only when the user gives the order. */
export function hasShortYear({ parts }: WrittenTime): boolean {
  return parts[0].length < 4 && parts[2].length < 4;
}

/** The date in ISO 8601, if there is one in that order. */
export function dateIn({ parts }: WrittenTime, order: DateOrder): string | undefined {
  const [year, month, day] = ['y', 'm', 'd'].map((part) => parts[order.indexOf(part)]);
  if (year.length === 1 || day.length > 2) return undefined;
  const century = year.length === 4 ? 0 : Number(year) < FIRST_SHORT_YEAR ? 2000 : 1900;
  const days = daysFromCivil(century + Number(year), Number(month), Number(day));
  return days === undefined ? undefined : formatDate(days);
}

/** The order of day and month, if the spelling leaves it open and the numbers do not: 25/03/2026. */
export function orderShownBy(text: string): DateOrder | undefined {
  const written = writtenTime(text);
  if (!written || written.orders.length === 1 || hasShortYear(written)) return undefined;
  const possible = written.orders.filter((order) => dateIn(written, order));
  return possible.length === 1 ? possible[0] : undefined;
}
