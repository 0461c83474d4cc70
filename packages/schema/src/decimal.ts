import type { DecimalType } from './types.ts';

/** The number `unscaled / 10 ** scale`. The scale is never negative. */
export interface Decimal {
  readonly unscaled: bigint;
  readonly scale: number;
}

const DECIMAL_TEXT = /^([+-]?)(?=\.?\d)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d{1,3}))?$/;
const MAX_DECIMAL_TEXT = 1_000;
const powers: bigint[] = [];

export function powerOfTen(exponent: number): bigint {
  powers[exponent] ??= 10n ** BigInt(exponent);
  return powers[exponent];
}

/** Reads plain or scientific notation exactly. */
export function parseDecimal(text: string): Decimal | undefined {
  const match = text.length > MAX_DECIMAL_TEXT ? null : DECIMAL_TEXT.exec(text);
  if (!match) return undefined;
  const [, sign, whole, fraction = '', exponent = '0'] = match;
  const unscaled = BigInt(`${sign}${whole}${fraction}`);
  const scale = fraction.length - Number(exponent);
  return scale < 0 ? { unscaled: unscaled * powerOfTen(-scale), scale: 0 } : { unscaled, scale };
}

/** The unscaled value in the given type, or undefined if it would need rounding or has too many digits. */
export function fitDecimal({ unscaled, scale }: Decimal, type: Omit<DecimalType, 'kind'>): bigint | undefined {
  const factor = powerOfTen(Math.abs(type.scale - scale));
  if (scale > type.scale && unscaled % factor !== 0n) return undefined;
  const fitted = scale > type.scale ? unscaled / factor : unscaled * factor;
  const limit = powerOfTen(type.precision);
  return fitted > -limit && fitted < limit ? fitted : undefined;
}

/** Plain notation with exactly `scale` fraction digits. */
export function formatDecimal(unscaled: bigint, scale: number): string {
  if (scale === 0) return unscaled.toString();
  const digits = (unscaled < 0n ? -unscaled : unscaled).toString().padStart(scale + 1, '0');
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`;
}
