// The commonest spellings of values, read without a bigint or a regular expression. Each function returns the
// internal value as a safe integer, or NaN to leave the value, valid or not, to `valueFromJs`.
import { type DecimalType, EXACT_MICROS, MS_PER_DAY, parseDate } from '@deltawright/schema';

/** Any number of this many digits survives the trip through a double. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));
const [ZERO, MINUS, POINT, COLON, LETTER_T, LETTER_Z] = [...'0-.:TZ'].map((character) => character.charCodeAt(0));
const DATE_LENGTH = '2024-03-09'.length;
const SECONDS_LENGTH = '2024-03-09T08:30:00'.length;
const MAX_REMEMBERED_DATES = 50_000;

export function quickUnscaled(input: unknown, { precision, scale }: DecimalType): number {
  if (scale > EXACT_DIGITS) return NaN;
  let unscaled = NaN;
  if (typeof input === 'number') {
    const scaled = Math.round(input * POWERS_OF_TEN[scale]);
    if (scaled / POWERS_OF_TEN[scale] === input) unscaled = scaled;
  } else if (typeof input === 'string' && input.length <= EXACT_DIGITS + 2) {
    unscaled = unscaledOfText(input, scale);
  }
  return Math.abs(unscaled) < POWERS_OF_TEN[Math.min(precision, EXACT_DIGITS)] ? unscaled : NaN;
}

function unscaledOfText(text: string, scale: number): number {
  const negative = text.charCodeAt(0) === MINUS;
  let point = -1;
  let value = NaN;
  for (let at = Number(negative); at < text.length; at++) {
    const code = text.charCodeAt(at);
    if (code >= ZERO && code <= ZERO + 9) value = (value || 0) * 10 + (code - ZERO);
    else if (code === POINT && point < 0) point = at;
    else return NaN;
  }
  const places = point < 0 ? 0 : text.length - point - 1;
  return places > scale ? NaN : (negative ? -value : value) * POWERS_OF_TEN[scale - places];
}

export function quickDays(input: unknown): number {
  if (typeof input === 'string') return input.length === DATE_LENGTH ? leadingDays(input) : NaN;
  const days = wholeMilliseconds(input) / MS_PER_DAY;
  return Number.isInteger(days) ? days : NaN;
}

export function quickMicros(input: unknown, zoned: boolean): number {
  const micros = typeof input === 'string' ? microsOfText(input, zoned) : wholeMilliseconds(input) * 1000;
  return Number.isSafeInteger(micros) ? micros : NaN;
}

function wholeMilliseconds(input: unknown): number {
  return input instanceof Date && !(EXACT_MICROS in input) ? input.getTime() : NaN;
}

/** Reads `2024-03-09T08:30:00`, up to six fraction digits, and `Z` if zoned. */
function microsOfText(text: string, zoned: boolean): number {
  const end = text.length - Number(zoned);
  if (end < SECONDS_LENGTH || (zoned && text.charCodeAt(end) !== LETTER_Z)) return NaN;
  if (text.charCodeAt(10) !== LETTER_T || text.charCodeAt(13) !== COLON || text.charCodeAt(16) !== COLON) return NaN;
  const hour = digits(text, 11, 13);
  const minute = digits(text, 14, 16);
  const second = digits(text, 17, 19);
  if (hour > 23 || minute > 59 || second > 59) return NaN;
  let fraction = 0;
  if (end > SECONDS_LENGTH) {
    const places = end - SECONDS_LENGTH - 1;
    if (text.charCodeAt(SECONDS_LENGTH) !== POINT || places < 1 || places > 6) return NaN;
    fraction = digits(text, end - places, end) * POWERS_OF_TEN[6 - places];
  }
  const wholeSeconds = (((leadingDays(text) * 24 + hour) * 60 + minute) * 60 + second) * 1e6;
  return Number.isSafeInteger(wholeSeconds) ? wholeSeconds + fraction : NaN;
}

const daysByDigits = new Map<number, number>();

function leadingDays(text: string): number {
  if (text.charCodeAt(4) !== MINUS || text.charCodeAt(7) !== MINUS) return NaN;
  const key = digits(text, 0, 4) * 10_000 + digits(text, 5, 7) * 100 + digits(text, 8, 10);
  if (Number.isNaN(key)) return NaN;
  let days = daysByDigits.get(key);
  if (days === undefined) {
    if (daysByDigits.size >= MAX_REMEMBERED_DATES) daysByDigits.clear();
    days = parseDate(text.slice(0, DATE_LENGTH)) ?? NaN;
    daysByDigits.set(key, days);
  }
  return days;
}

function digits(text: string, start: number, end: number): number {
  let value = 0;
  for (let at = start; at < end; at++) {
    const digit = text.charCodeAt(at) - ZERO;
    if (digit < 0 || digit > 9) return NaN;
    value = value * 10 + digit;
  }
  return value;
}
