import { type DeltaType, fitDecimal, MAX_DECIMAL_PRECISION, parseDecimal } from '@deltawright/schema';
import type { DecimalMark } from '../options.ts';

const MAX_NUMBER_TEXT = 400;
/** Any number of this many digits survives the trip through a double. */
export const EXACT_DIGITS = 15;
const MAX_DOUBLE_DIGITS = 17;

function numberPattern(mark: string, groupMark: string): RegExp {
  const thousands = String.raw`[1-9]\d{0,2}(?<group>[${groupMark} '’\u00a0\u202f])\d{3}(?:\k<group>\d{3})*`;
  const lakhs = mark === '.' ? String.raw`|[1-9]\d?(?:,\d\d)+,\d{3}` : '';
  return new RegExp(
    String.raw`^([-+]?)(?=[${mark}]?\d)(\d*|${thousands}${lakhs})(?:[${mark}](\d+))?([eE][-+]?\d{1,3})?$`,
  );
}

const PATTERNS = { point: numberPattern('.', ','), comma: numberPattern(',', '.') };
const NOT_FINITE = /^(?:nan|([-+]?)inf(?:inity)?)$/i;

const ACCOUNTANTS_NEGATIVE = /^(?:\((.+)\)|(.+)-)$/;

/** Full-width digits, the typographic minus, and a negative as `(12.5)` or `12.5-`. */
function withUsualSigns(text: string): string {
  if (!/[-)]$|[−\uff0b-\uff19]/.test(text)) return text;
  return text
    .replace(/[\uff0b-\uff19]/g, (wide) => wide.normalize('NFKC'))
    .replace('−', '-')
    .replace(ACCOUNTANTS_NEGATIVE, '-$1$2');
}

/** Alone, `(1)` may as well be a footnote. */
export function isAccountantsNegative(text: string): boolean {
  return ACCOUNTANTS_NEGATIVE.test(text);
}

/** The number in JavaScript's spelling, with every digit kept, if the text is one under that decimal mark. */
export function plainNumber(text: string, mark: DecimalMark): string | undefined {
  const match = text.length > MAX_NUMBER_TEXT ? null : PATTERNS[mark].exec(withUsualSigns(text));
  if (!match) return undefined;
  const [, sign, whole, group, fraction, exponent = ''] = match;
  const digits = group || whole.includes(',') ? whole.replace(/\D/g, '') : whole;
  return `${sign}${digits}${fraction ? `.${fraction}` : ''}${exponent}`;
}

/** The decimal mark, if the text is a number under just one. */
export function markShownBy(text: string): DecimalMark | undefined {
  if (!/[.,]/.test(text)) return undefined;
  const isPoint = plainNumber(text, 'point') !== undefined;
  if (isPoint === (plainNumber(text, 'comma') !== undefined)) return undefined;
  return isPoint ? 'point' : 'comma';
}

export function notFinite(text: string): number | undefined {
  const match = NOT_FINITE.exec(text);
  return match ? Number(match[1] === undefined ? NaN : `${match[1]}Infinity`) : undefined;
}

/** Codes and phone numbers that would lose their spelling as numbers: 007, +4930123, 12e345, 555 123 456. */
export function looksLikeCode(text: string): boolean {
  return /^(?:[-+]?0\d|\+[\d ]+$|\d+[eE]\d+$|\d+(?: \d+)+$)/.test(withUsualSigns(text));
}

/** Whether the nearest double shows the same digits again. */
export function fitsDouble(plain: string): boolean {
  const number = Number(plain);
  if (plain.length <= EXACT_DIGITS && number !== 0 && Math.abs(number) > 1e-300) return Number.isFinite(number);
  const digits = significantDigits(plain);
  if (digits === '') return true;
  if (digits.length > MAX_DOUBLE_DIGITS || !Number.isFinite(number)) return false;
  // A whole number is likely an id, which must be held and not just printed again.
  if (/^[-+]?\d+$/.test(plain)) return BigInt(number) === BigInt(plain);
  return (
    digits === significantDigits(String(number)) || digits === significantDigits(number.toPrecision(digits.length))
  );
}

function significantDigits(plain: string): string {
  return plain.replace(/[eE].*|\D/g, '').replace(/^0+|0+$/g, '');
}

/** The number as a bigint, if it is whole, however it is written: 12.0, 1.2e3. */
export function wholeNumber(plain: string): bigint | undefined {
  const decimal = parseDecimal(plain);
  return decimal && fitDecimal(decimal, { precision: MAX_DECIMAL_PRECISION, scale: 0 });
}

/** The simplest type that holds all of these exactly. */
export function numberType(plains: readonly string[]): DeltaType {
  const areWhole = plains.every((plain) => /^[-+]?\d+$/.test(plain));
  const fitsLong = (plain: string) => plain.length < 19 || BigInt.asIntN(64, BigInt(plain)) === BigInt(plain);
  if (areWhole ? plains.every(fitsLong) : plains.every(fitsDouble)) return { kind: areWhole ? 'long' : 'double' };
  const decimals = plains.map(parseDecimal);
  const scale = decimals.reduce((most, each) => Math.max(most, each?.scale ?? 0), 0);
  const type = { kind: 'decimal', precision: MAX_DECIMAL_PRECISION, scale } as const;
  const fits = scale <= type.precision && decimals.every((each) => each && fitDecimal(each, type) !== undefined);
  return fits ? type : { kind: 'string' };
}
