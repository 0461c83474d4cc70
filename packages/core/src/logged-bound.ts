import {
  type DecimalType,
  type DeltaType,
  floorDivide,
  parseDate,
  parseDecimal,
  parseTimestamp,
  powerOfTen,
  type Value,
} from '@deltawright/schema';
import { LosslessNumber } from 'lossless-json';
import { parseNumber } from './partition-values.ts';

type Side = 'min' | 'max';

const USUAL_PREFIX_LENGTH = 32;
const MICROS_PER_MINUTE = 60_000_000n;

/** A minimum or maximum from the log, widened by whatever its writer may have lost. Undefined if it tells nothing. */
export function readBound(json: unknown, type: DeltaType, side: Side): Value | undefined {
  if (type.kind === 'boolean') return typeof json === 'boolean' ? json : undefined;
  if (type.kind === 'string') return typeof json === 'string' ? textBound(json, side) : undefined;
  if (typeof json !== 'string' && typeof json !== 'number' && !(json instanceof LosslessNumber)) return undefined;
  const text = String(json);
  switch (type.kind) {
    case 'date':
      return parseDate(text);
    case 'timestamp':
    case 'timestamp_ntz':
      return timeBound(text, type.kind === 'timestamp', side);
    case 'decimal':
      return decimalBound(text, type, side);
    default: {
      const value = parseNumber(text, type);
      return Number.isNaN(value) ? undefined : value;
    }
  }
}

function textBound(text: string, side: Side): string | undefined {
  if (/\p{Surrogate}/u.test(text)) return undefined;
  if (side === 'min') return text;
  // Older Spark ended a cut maximum with U+FFFD, which sorts below emoji, and could garble the character before it.
  if (text.endsWith('\ufffd')) return aboveAllStartingWith([...text].slice(0, -2));
  // The protocol lets a writer cut a maximum without marking it.
  return text.length >= USUAL_PREFIX_LENGTH ? aboveAllStartingWith([...text]) : text;
}

function aboveAllStartingWith(characters: string[]): string | undefined {
  const index = characters.findLastIndex((character) => character !== '\u{10ffff}');
  if (index < 0) return undefined;
  const next = (characters[index].codePointAt(0) as number) + 1;
  return characters.slice(0, index).join('') + String.fromCodePoint(next === 0xd800 ? 0xe000 : next);
}

function timeBound(text: string, isInstant: boolean, side: Side): bigint | undefined {
  const parsed = parseTimestamp(text);
  if (!parsed) return undefined;
  const hasOffset = parsed.hasZone && !/z$/i.test(text);
  if (isInstant ? !parsed.hasZone : hasOffset) return undefined;
  // Times are cut to milliseconds, and a historical zone's offset to minutes.
  const slack = hasOffset ? MICROS_PER_MINUTE : 0n;
  const bound = side === 'min' ? parsed.micros - slack : parsed.micros + slack + 1000n;
  return BigInt.asIntN(64, bound) === bound ? bound : undefined;
}

/** delta-rs passes decimal bounds through a double, so the true one may lie a few of its last bits either way. */
function decimalBound(text: string, type: DecimalType, side: Side): bigint | undefined {
  const decimal = parseDecimal(text);
  if (!decimal) return undefined;
  const divisor = powerOfTen(decimal.scale);
  const nearest = floorDivide(2n * decimal.unscaled * powerOfTen(type.scale) + divisor, 2n * divisor);
  // A double that was then cast to a 64-bit integer stops at these.
  if (type.scale === 0 && (nearest === 2n ** 63n - 1n || nearest === -(2n ** 63n))) return undefined;
  const magnitude = nearest < 0n ? -nearest : nearest;
  // No double or 64-bit integer prints as more than 19 digits. Below 2^49, rounding has already restored the value.
  const isExact = String(decimal.unscaled).replace(/^-|0+$/g, '').length > 19;
  const slack = isExact ? 0n : magnitude >> 49n;
  const bound = side === 'min' ? nearest - slack : nearest + slack;
  const limit = powerOfTen(type.precision);
  return bound > -limit && bound < limit ? bound : undefined;
}
