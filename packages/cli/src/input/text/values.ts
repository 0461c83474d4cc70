import {
  type DeltaType,
  floorDivide,
  formatTimestamp,
  formatType,
  InvalidValueError,
  parseTimestamp,
  showValue,
} from '@deltawright/schema';
import { writtenTime } from './dates.ts';
import { fitsDouble, looksLikeCode, notFinite, wholeNumber } from './numbers.ts';
import { AmbiguousText, type Spelling } from './spelling.ts';

/** Where a value is going. */
export interface Target {
  readonly path: string;
  readonly type: DeltaType;
  /** The type is a guess, so a value that it would change in any way is refused. */
  readonly isInferred: boolean;
}

const NULL_WORDS = new Set(['', 'null', 'na', 'n/a', '#n/a', '\\n']);
const BOOLEANS = new Map([
  ...['true', 't', 'yes', 'y', '1'].map((word) => [word, true] as const),
  ...['false', 'f', 'no', 'n', '0'].map((word) => [word, false] as const),
]);

/** Whether trimmed text is null in a column that does not hold text. */
export function meansNull(text: string): boolean {
  return text.length <= 4 && NULL_WORDS.has(text.toLowerCase());
}

export function familyOf({ kind }: DeltaType): 'number' | 'time' | undefined {
  if (kind === 'date' || kind === 'timestamp' || kind === 'timestamp_ntz') return 'time';
  return ['byte', 'short', 'integer', 'long', 'float', 'double', 'decimal'].includes(kind) ? 'number' : undefined;
}

export function misfit({ path, type }: Omit<Target, 'isInferred'>, value: unknown, reason?: string): InvalidValueError {
  return new InvalidValueError({ column: path, expected: formatType(type), value, reason });
}

/**
 * Reads trimmed text as a boolean, binary, number or time, in the form that the table takes from callers, which then
 * checks its range. Throws InvalidValueError or AmbiguousText.
 */
export function valueOfText(text: string, target: Target, spelling: Spelling): unknown {
  const { kind } = target.type;
  const family = familyOf(target.type);
  if (family === 'number') return numberOfText(text, target, spelling);
  if (family === 'time') return timeOfText(text, target, spelling);
  if (kind === 'binary') {
    const bytes = Buffer.from(text, 'base64');
    if (bytes.toString('base64') !== text) throw misfit(target, text, 'Write binary values in base64.');
    return bytes;
  }
  const isTaken = kind === 'boolean' && (!target.isInferred || /^(?:true|false)$/i.test(text));
  const truth = isTaken ? BOOLEANS.get(text.toLowerCase()) : undefined;
  if (truth === undefined) throw misfit(target, text);
  return truth;
}

function numberOfText(text: string, target: Target, spelling: Spelling): unknown {
  const plain = spelling.number(text, target.path);
  if (plain === undefined) {
    const special = target.type.kind === 'double' || target.type.kind === 'float' ? notFinite(text) : undefined;
    if (special !== undefined) return special;
    const mark = /^[-+\d.,]+$/.test(text) ? spelling.markOf(target.path) : undefined;
    throw misfit(target, text, mark && `The column is read with a decimal ${mark} (see --decimal).`);
  }
  if (target.isInferred && looksLikeCode(text)) throw misfit(target, text, 'As a number it would lose its spelling.');
  return valueOfNumber(plain, target);
}

/** The same for a number in JavaScript's spelling. */
export function valueOfNumber(plain: string, target: Target): unknown {
  const { kind } = target.type;
  if (kind === 'decimal') return plain;
  if (kind !== 'double' && kind !== 'float') {
    const whole = wholeNumber(plain);
    if (whole === undefined) throw misfit(target, plain);
    return whole;
  }
  const number = Number(plain);
  const isOutOfRange = !Number.isFinite(number) || (number === 0 && !fitsDouble(plain));
  // Who declares a double accepts that fractions are rounded, but not that one id becomes another.
  const isWhole = /^[-+]?\d+$/.test(plain);
  const isChanged =
    ((target.isInferred || isWhole) && !fitsDouble(plain)) ||
    (isWhole && kind === 'float' && Math.fround(number) !== number);
  if (isOutOfRange || isChanged) throw misfit(target, plain, 'It would lose digits.');
  return number;
}

/** Reads any spelling of a date or time. The digits of 20260304 are one only where the column says so. */
function parseTime(text: string, target: Target, spelling: Spelling) {
  const written = writtenTime(target.isInferred ? text : text.replace(/^(\d{4})(\d\d)(\d\d)$/, '$1-$2-$3'));
  if (!written) return parseTimestamp(text);
  const date = spelling.date(written, text, target.path);
  return date === undefined ? undefined : parseTimestamp(date + written.time);
}

function timeOfText(text: string, target: Target, spelling: Spelling): string {
  const parsed = parseTimestamp(text) ?? parseTime(text, target, spelling);
  if (!parsed) throw misfit(target, text);
  if (!parsed.exact) throw misfit(target, text, 'Delta keeps times to the microsecond.');
  const { kind } = target.type;
  const clock = formatTimestamp(parsed.micros);
  if (kind === 'date') {
    const [date, time] = clock.split('T');
    const isMidnight = time === '00:00:00.000000' && (!parsed.hasZone || /(?:z|utc|gmt|\+00:?(?:00)?)$/i.test(text));
    if (!isMidnight) throw misfit(target, text, 'Its time of day would be lost.');
    return date;
  }
  if (kind === 'timestamp_ntz') {
    if (parsed.hasZone) throw misfit(target, text, 'Its zone would be lost.');
    return clock;
  }
  if (parsed.hasZone) return `${clock}Z`;
  const { zone } = spelling;
  if (!zone) {
    throw new AmbiguousText(`${showValue(text)} names no time zone. Pass --timezone, such as --timezone UTC.`);
  }
  const offset = zone.offsetFor(Number(floorDivide(parsed.micros, 1_000_000n)));
  if (Number.isNaN(offset)) {
    throw misfit(target, text, `The clocks of ${zone.name} skip or repeat that time. Write it with its offset.`);
  }
  return `${formatTimestamp(parsed.micros - BigInt(offset) * 1_000_000n)}Z`;
}
