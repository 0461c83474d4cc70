import { isUtf8 } from 'node:buffer';
import {
  compareValues,
  type DeltaType,
  findField,
  floorDivide,
  formatDate,
  formatDecimal,
  formatType,
  MICROS_PER_DAY,
  parseDecimal,
  showValue,
  type Value,
} from '@deltawright/schema';
import { evaluationFailed } from '../errors.ts';
import type { CastMode } from '../expr.ts';
import { decimal, INTEGER, isFloating, isIntegral, isTimestamp, LONG } from '../types.ts';
import { fitWhole, type Numeric, rescale, toDecimal, toDouble } from './numbers.ts';
import { daysOf, readDate, readTimestamp, writeTimestamp } from './time.ts';

/** Casts one value as Spark does in ANSI mode. The types must pass `canCast`. */
export function castValue(value: Value, from: DeltaType, to: DeltaType, mode: CastMode): Value {
  if (value === null || from.kind === 'variant') return value;
  const result = Array.isArray(value) ? castNested(value, from, to, mode) : castPlain(value, from, to);
  if (result !== undefined || mode === 'try') return result ?? null;
  throw evaluationFailed(
    `Cannot cast the ${formatType(from)} ${showValue(textOf(value, from))} to ${formatType(to)}. ` +
      'Correct the value, or use try_cast to get null.',
  );
}

function castNested(items: Value[], from: DeltaType, to: DeltaType, mode: CastMode): Value | undefined {
  if (from.kind === 'array' && to.kind === 'array') {
    return items.map((item) => castValue(item, from.element, to.element, mode));
  }
  if (from.kind === 'map' && to.kind === 'map') {
    const entries = (items as Value[][]).map(([key, item]) => [
      castValue(key, from.key, to.key, mode),
      castValue(item, from.value, to.value, mode),
    ]);
    return hasValidKeys(entries) ? entries : undefined;
  }
  if (from.kind === 'struct' && to.kind === 'struct') {
    return to.fields.map((each, position) => {
      const index = mode === 'store' ? from.fields.indexOf(findField(from.fields, each.name) ?? each) : position;
      return castValue(items[index], from.fields[index].type, each.type, mode);
    });
  }
  return textOf(items, from);
}

/** A map's keys are distinct and not null. */
export function hasValidKeys(entries: Value[][]): boolean {
  const keys = entries.map(([key]) => key).sort(compareValues);
  return keys.every((key, index) => key !== null && (index === 0 || compareValues(keys[index - 1], key) !== 0));
}

function castPlain(value: Value, from: DeltaType, to: DeltaType): Value | undefined {
  if (from.kind === to.kind && to.kind !== 'decimal') return value;
  if (to.kind === 'string') return value instanceof Uint8Array && !isUtf8(value) ? undefined : textOf(value, from);
  if (typeof value === 'string') return to.kind === 'binary' ? new TextEncoder().encode(value) : fromText(value, to);
  if (typeof value === 'boolean') return castNumber(Number(value), INTEGER, to);
  if (from.kind === 'date') return fitWhole(BigInt(value as number) * MICROS_PER_DAY, LONG);
  if (!isTimestamp(from)) return castNumber(value as Numeric, from, to);
  const micros = value as bigint;
  if (to.kind === 'date') return daysOf(micros);
  if (isTimestamp(to)) return micros;
  if (isIntegral(to)) return fitWhole(floorDivide(micros, 1_000_000n), to);
  return castNumber(Number(micros) / 1e6, { kind: 'double' }, to);
}

function castNumber(value: Numeric, from: DeltaType, to: DeltaType): Value | undefined {
  if (to.kind === 'boolean') return Number(value) !== 0;
  if (to.kind === 'double') return toDouble(value, from);
  if (to.kind === 'float') return Math.fround(toDouble(value, from));
  if (isFloating(from) && to.kind !== 'decimal') {
    const whole = Math.trunc((value as number) * (to.kind === 'timestamp' ? 1e6 : 1));
    return Number.isFinite(whole) ? fitWhole(BigInt(whole), to.kind === 'timestamp' ? LONG : to) : undefined;
  }
  const exact = toDecimal(value, from);
  // Spark gives null for NaN and the infinities, even in ANSI mode.
  if (!exact) return null;
  if (to.kind === 'timestamp') return fitWhole(rescale(exact, 6, 'down'), LONG);
  return fitWhole(to.kind === 'decimal' ? rescale(exact, to.scale) : rescale(exact, 0, 'down'), to);
}

function fromText(padded: string, to: DeltaType): Value | undefined {
  const text = trimControls(padded);
  switch (to.kind) {
    case 'boolean':
      return /^(?:t|true|y|yes|1)$/i.test(text) ? true : /^(?:f|false|n|no|0)$/i.test(text) ? false : undefined;
    case 'date':
      return readDate(text);
    case 'timestamp':
    case 'timestamp_ntz':
      return readTimestamp(text, to.kind === 'timestamp');
    case 'float':
    case 'double': {
      const value = readDouble(text);
      return value !== undefined && to.kind === 'float' ? Math.fround(value) : value;
    }
    default: {
      const exact = to.kind === 'decimal' || /^[+-]?\d+$/.test(text) ? parseDecimal(text) : undefined;
      return exact && castNumber(exact.unscaled, decimal(38, exact.scale), to);
    }
  }
}

function trimControls(text: string): string {
  let start = 0;
  let end = text.length;
  while (start < end && text.charCodeAt(start) <= 0x20) start++;
  while (start < end && text.charCodeAt(end - 1) <= 0x20) end--;
  return text.slice(start, end);
}

function readDouble(text: string): number | undefined {
  if (/^[+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?[df]?$/i.test(text)) return Number.parseFloat(text);
  if (/^[+-]?inf(?:inity)?$/i.test(text)) return text[0] === '-' ? -Infinity : Infinity;
  return /^nan$/i.test(text) ? Number.NaN : undefined;
}

function textOf(value: Value, type: DeltaType): string {
  if (value === null) return 'null';
  const items = value as Value[];
  switch (type.kind) {
    case 'float':
    case 'double':
      return writeFloating(value as number, type);
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'binary':
      return Buffer.from(value as Uint8Array).toString();
    case 'date':
      return formatDate(value as number);
    case 'timestamp':
    case 'timestamp_ntz':
      return writeTimestamp(value as bigint);
    case 'array':
      return `[${items.map((item) => textOf(item, type.element)).join(', ')}]`;
    case 'map': {
      const entry = ([key, item]: Value[]) => `${textOf(key, type.key)} -> ${textOf(item, type.value)}`;
      return `{${(items as Value[][]).map(entry).join(', ')}}`;
    }
    case 'struct':
      return `{${type.fields.map((each, index) => textOf(items[index], each.type)).join(', ')}}`;
    default:
      return String(value);
  }
}

/** Java's notation, with the fewest digits that tell the value from its neighbours. */
function writeFloating(value: number, type: DeltaType): string {
  if (!Number.isFinite(value)) return String(value);
  if (value === 0) return Object.is(value, -0) ? '-0.0' : '0.0';
  let shortest = value;
  for (let digits = 2; type.kind === 'float' && digits <= 9; digits++) {
    shortest = Number(value.toPrecision(digits));
    if (Math.fround(shortest) === value) break;
  }
  const isPlain = Math.abs(shortest) >= 1e-3 && Math.abs(shortest) < 1e7;
  const [digits, exponent] = isPlain ? [String(shortest)] : shortest.toExponential().split('e');
  return `${digits}${digits.includes('.') ? '' : '.0'}${exponent ? `E${Number(exponent)}` : ''}`;
}
