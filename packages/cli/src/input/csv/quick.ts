// The commonest spellings, read from bytes straight into a column's storage. Each reader returns false to leave the
// field, valid or not, to `valueOfText`, whose result it must equal wherever it returns true.
import type { FixedValues } from '@deltawright/columnar';
import { type DeltaType, daysFromCivil } from '@deltawright/schema';
import { EXACT_DIGITS } from '../text/numbers.ts';
import type { Zone } from '../text/zone.ts';

/** One column of one chunk. */
export interface QuickColumn {
  readonly bytes: Buffer;
  readonly type: DeltaType;
  readonly values: FixedValues;
  /** The same memory, for types of 64 bits or more. */
  readonly words: Int32Array;
  readonly zone: Zone | undefined;
  /** The byte of the decimal mark, or -1 while it is not known. */
  mark: number;
}

export type QuickReader = (column: QuickColumn, start: number, end: number, row: number) => boolean;

const [ZERO, MINUS, PLUS, POINT, COLON, SPACE, LETTER_T, LETTER_Z] = Buffer.from('0-+.: TZ');
const POWERS_OF_TEN = Float64Array.from({ length: EXACT_DIGITS + 1 }, (_, exponent) => Number(`1e${exponent}`));
const TWO_TO_THE_32 = 2 ** 32;
const DATE_LENGTH = '2024-03-09'.length;
const SECONDS_LENGTH = '2024-03-09T08:30:00'.length;
const LONGEST_DOUBLE = '-0.0000012345678901234567'.length;

/** What `readDigits` found: the digits as one number, with its sign. A typed array holds it without allocating. */
const found = new Float64Array(1);

/** Reads `-12.50`, but not `007`. Returns the number of places after the mark, or -1. */
function readDigits(bytes: Buffer, start: number, end: number, mark: number): number {
  const first = bytes[start] === MINUS ? start + 1 : start;
  let markAt = end;
  let value = 0;
  for (let at = first; at < end; at++) {
    const digit = bytes[at] - ZERO;
    if (digit >>> 0 <= 9) value = value * 10 + digit;
    else if (bytes[at] === mark && markAt === end && at < end - 1) markAt = at;
    else return -1;
  }
  const places = markAt === end ? 0 : end - markAt - 1;
  const wholeDigits = markAt - first;
  if (wholeDigits === 0 || wholeDigits + places > EXACT_DIGITS || (wholeDigits > 1 && bytes[first] === ZERO)) return -1;
  found[0] = first === start ? value : -value;
  return places;
}

function setLong(words: Int32Array, word: number, value: number): void {
  words[word] = value;
  words[word + 1] = Math.floor(value / TWO_TO_THE_32);
}

const readLong: QuickReader = ({ bytes, words }, start, end, row) => {
  if (readDigits(bytes, start, end, -1) < 0) return false;
  setLong(words, 2 * row, found[0]);
  return true;
};

const readInteger: QuickReader = ({ bytes, values }, start, end, row) => {
  if (readDigits(bytes, start, end, -1) < 0) return false;
  values[row] = found[0];
  return values[row] === found[0];
};

const readDouble: QuickReader = ({ bytes, values, mark }, start, end, row) => {
  const places = readDigits(bytes, start, end, mark);
  if (places >= 0) {
    // Both operands are exact, so the quotient is the nearest double.
    values[row] = found[0] / POWERS_OF_TEN[places];
    return true;
  }
  if (mark !== POINT || end - start > LONGEST_DOUBLE) return false;
  const text = bytes.toString('latin1', start, end);
  const number = Number(text);
  values[row] = number;
  return Math.abs(number) <= Number.MAX_SAFE_INTEGER && String(number) === text;
};

const readFloat: QuickReader = ({ bytes, values, mark }, start, end, row) => {
  const places = readDigits(bytes, start, end, mark);
  if (places > 0) values[row] = found[0] / POWERS_OF_TEN[places];
  return places > 0;
};

const readDecimal: QuickReader = ({ bytes, words, mark, type }, start, end, row) => {
  const { precision, scale } = type as Extract<DeltaType, { kind: 'decimal' }>;
  const places = readDigits(bytes, start, end, mark);
  if (places < 0 || places > scale || scale > EXACT_DIGITS) return false;
  const unscaled = found[0] * POWERS_OF_TEN[scale - places];
  if (Math.abs(unscaled) >= POWERS_OF_TEN[Math.min(precision, EXACT_DIGITS)]) return false;
  setLong(words, 4 * row, unscaled);
  setLong(words, 4 * row + 2, unscaled < 0 ? -1 : 0);
  return true;
};

const WORDS = [Buffer.from('false'), Buffer.from('true')];
const LOWER_CASE = 0x20;

const readBoolean: QuickReader = ({ bytes, values }, start, end, row) => {
  const truth = Number(end - start === WORDS[1].length);
  const word = WORDS[truth];
  if (end - start !== word.length) return false;
  for (let at = 0; at < word.length; at++) if ((bytes[start + at] | LOWER_CASE) !== word[at]) return false;
  values[row] = truth;
  return true;
};

/** Too large for any part of a date or time, and small enough to stay an integer. */
const NOT_DIGITS = 10_000;
const NO_DATE = -(2 ** 29);

function twoDigits(bytes: Buffer, at: number): number {
  const tens = bytes[at] - ZERO;
  const ones = bytes[at + 1] - ZERO;
  return tens >>> 0 <= 9 && ones >>> 0 <= 9 ? tens * 10 + ones : NOT_DIGITS;
}

/** Days since 1970 of each month's first day, and the month's length, filled as they are met. */
const monthStarts = new Int32Array(10_000 * 12);
const monthLengths = new Uint8Array(10_000 * 12);

function leadingDays(bytes: Buffer, start: number): number {
  const year = twoDigits(bytes, start) * 100 + twoDigits(bytes, start + 2);
  const month = twoDigits(bytes, start + 5);
  const day = twoDigits(bytes, start + 8);
  if (bytes[start + 4] !== MINUS || bytes[start + 7] !== MINUS || year > 9999 || month < 1 || month > 12)
    return NO_DATE;
  const index = year * 12 + month - 1;
  if (monthLengths[index] === 0) learnMonth(year, month, index);
  return day >= 1 && day <= monthLengths[index] ? monthStarts[index] + day - 1 : NO_DATE;
}

function learnMonth(year: number, month: number, index: number): void {
  monthStarts[index] = daysFromCivil(year, month, 1) as number;
  monthLengths[index] = [31, 30, 29].find((day) => daysFromCivil(year, month, day) !== undefined) ?? 28;
}

const readDate: QuickReader = ({ bytes, values }, start, end, row) => {
  const days = end - start === DATE_LENGTH ? leadingDays(bytes, start) : NO_DATE;
  values[row] = days;
  return days !== NO_DATE;
};

/** Reads `2024-03-09T08:30:00`, with a space or a T, up to six fraction digits, and `Z`, `+01` or `+01:00`. */
const readTimestamp: QuickReader = ({ bytes, words, type, zone }, start, end, row) => {
  let at = start + SECONDS_LENGTH;
  if (at > end || (bytes[start + 10] !== LETTER_T && bytes[start + 10] !== SPACE)) return false;
  const days = leadingDays(bytes, start);
  const hour = twoDigits(bytes, start + 11);
  const minute = twoDigits(bytes, start + 14);
  const second = twoDigits(bytes, start + 17);
  if (bytes[start + 13] !== COLON || bytes[start + 16] !== COLON) return false;
  if (days === NO_DATE || hour > 23 || minute > 59 || second > 59) return false;
  let fraction = 0;
  if (at < end && bytes[at] === POINT) {
    const first = ++at;
    for (; at < end && (bytes[at] - ZERO) >>> 0 <= 9; at++) fraction = fraction * 10 + (bytes[at] - ZERO);
    if (at === first || at - first > 6) return false;
    fraction *= POWERS_OF_TEN[6 - (at - first)];
  }
  let seconds = days * 86_400 + hour * 3600 + minute * 60 + second;
  if (type.kind === 'timestamp_ntz') {
    if (at < end) return false;
  } else if (at === end) seconds -= zone ? zone.offsetFor(seconds) : NaN;
  else if (end - at !== 1 || bytes[at] !== LETTER_Z) seconds -= offsetSeconds(bytes, at, end);
  if (!(Math.abs(seconds) < 9e9)) return false;
  setLong(words, 2 * row, seconds * 1e6 + fraction);
  return true;
};

function offsetSeconds(bytes: Buffer, at: number, end: number): number {
  const hasMinutes = end - at === 6 && bytes[at + 3] === COLON;
  if ((!hasMinutes && end - at !== 3) || (bytes[at] !== PLUS && bytes[at] !== MINUS)) return NaN;
  const hours = twoDigits(bytes, at + 1);
  const minutes = hasMinutes ? twoDigits(bytes, at + 4) : 0;
  return hours > 18 || minutes > 59 ? NaN : (bytes[at] === PLUS ? 60 : -60) * (hours * 60 + minutes);
}

export const QUICK_READERS: Partial<Record<DeltaType['kind'], QuickReader>> = {
  boolean: readBoolean,
  byte: readInteger,
  short: readInteger,
  integer: readInteger,
  long: readLong,
  float: readFloat,
  double: readDouble,
  decimal: readDecimal,
  date: readDate,
  timestamp: readTimestamp,
  timestamp_ntz: readTimestamp,
};
