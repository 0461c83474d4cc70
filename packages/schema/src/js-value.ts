import { types } from 'node:util';
import { fitDecimal, formatDecimal, parseDecimal } from './decimal.ts';
import { DeltaError, InvalidValueError, showValue } from './errors.ts';
import { dateOfMicros, microsOfDate, type TimestampForm } from './exact-date.ts';
import { suggestNames } from './near-names.ts';
import { isRecord, recordEntries } from './record.ts';
import { formatDate, formatTimestamp, MS_PER_DAY, parseDate, parseTimestamp } from './temporal.ts';
import {
  type ArrayType,
  type DecimalType,
  type DeltaType,
  type Field,
  findField,
  formatType,
  isNested,
  type MapType,
  type StructType,
} from './types.ts';
import { compareValues, type Value } from './value.ts';
import { variantFromJs, variantToJs } from './variant/js-value.ts';

export const INTEGER_LIMITS = { byte: 2 ** 7, short: 2 ** 15, integer: 2 ** 31 } as const;
const LONE_SURROGATE = /\p{Surrogate}/u;

/**
 * Converts a caller's value to its internal form, exactly or not at all. `undefined` is null.
 * Throws InvalidValueError naming `path`.
 */
export function valueFromJs(input: unknown, type: DeltaType, path: string, nullable = true): Value {
  if (input === null || input === undefined) {
    if (nullable) return null;
    throw new InvalidValueError({ column: path, expected: `${formatType(type)} not null`, value: input });
  }
  if (type.kind === 'variant') return variantFromJs(input, path);
  const value = convert(input, type, path);
  if (value === undefined) throw invalid(input, type, path, ACCEPTED[type.kind]);
  return value;
}

const ACCEPTED: Record<Exclude<DeltaType['kind'], 'variant'>, string> = {
  boolean: 'Pass true or false.',
  byte: 'Pass a whole number from -128 to 127.',
  short: 'Pass a whole number from -32768 to 32767.',
  integer: 'Pass a whole number from -2147483648 to 2147483647.',
  long: 'Pass a bigint, a safe integer or a string of digits, within 64 bits.',
  float: 'Pass a number within the range of a 32-bit float.',
  double: 'Pass a number.',
  decimal: 'Pass a string, bigint or number that fits without rounding.',
  string: 'Pass a string of valid Unicode.',
  binary: 'Pass a Uint8Array.',
  date: "Pass a string such as '2024-03-09', or a Date at midnight UTC.",
  timestamp: "Pass a Date, or a string with a zone such as '2024-03-09T08:30:00Z', to the microsecond.",
  timestamp_ntz: "Pass a string without a zone such as '2024-03-09T08:30:00', to the microsecond, or a Date.",
  void: 'The column holds only null.',
  array: 'Pass an array.',
  map: 'Pass a Map or a plain object.',
  struct: 'Pass a plain object.',
};

function invalid(value: unknown, type: DeltaType, column: string, reason: string): InvalidValueError {
  return new InvalidValueError({ column, expected: formatType(type), value, reason });
}

function convert(input: unknown, type: Exclude<DeltaType, { kind: 'variant' }>, path: string): Value | undefined {
  switch (type.kind) {
    case 'boolean':
      return typeof input === 'boolean' ? input : undefined;
    case 'byte':
    case 'short':
    case 'integer':
      return toInteger(input, INTEGER_LIMITS[type.kind]);
    case 'long':
      return toLong(input);
    case 'float':
      return toFloat(input);
    case 'double':
      return typeof input === 'number' ? input : undefined;
    case 'decimal':
      return toDecimal(input, type);
    case 'string':
      return typeof input === 'string' && !LONE_SURROGATE.test(input) ? input : undefined;
    case 'binary':
      return types.isUint8Array(input) ? input : undefined;
    case 'date':
      return toDays(input);
    case 'timestamp':
    case 'timestamp_ntz':
      return toMicros(input, type.kind === 'timestamp');
    case 'void':
      return undefined;
    case 'array':
      return Array.isArray(input) ? toItems(input, type, path) : undefined;
    case 'map':
      return toEntries(input, type, path);
    case 'struct':
      return isRecord(input) ? toFields(input, type, path) : undefined;
  }
}

function toInteger(input: unknown, limit: number): number | undefined {
  const value = typeof input === 'bigint' ? Number(input) : input;
  return typeof value === 'number' && Number.isInteger(value) && value >= -limit && value < limit
    ? value | 0
    : undefined;
}

function toLong(input: unknown): bigint | undefined {
  if (typeof input === 'number') return Number.isSafeInteger(input) ? BigInt(input) : undefined;
  const value = typeof input === 'string' && /^[+-]?\d{1,40}$/.test(input) ? BigInt(input) : input;
  return typeof value === 'bigint' && BigInt.asIntN(64, value) === value ? value : undefined;
}

function toFloat(input: unknown): number | undefined {
  if (typeof input !== 'number') return undefined;
  const value = Math.fround(input);
  return Number.isFinite(value) === Number.isFinite(input) && (value === 0) === (input === 0) ? value : undefined;
}

function toDecimal(input: unknown, type: DecimalType): bigint | undefined {
  if (typeof input !== 'string' && typeof input !== 'number' && typeof input !== 'bigint') return undefined;
  const decimal = parseDecimal(String(input));
  return decimal && fitDecimal(decimal, type);
}

function toDays(input: unknown): number | undefined {
  if (typeof input === 'string') return parseDate(input);
  const micros = types.isDate(input) ? microsOfDate(input) : undefined;
  if (micros === undefined || micros % 1000n !== 0n) return undefined;
  const days = Number(micros / 1000n) / MS_PER_DAY;
  return Number.isInteger(days) ? days : undefined;
}

function toMicros(input: unknown, zoned: boolean): bigint | undefined {
  if (types.isDate(input)) return microsOfDate(input);
  const parsed = typeof input === 'string' ? parseTimestamp(input) : undefined;
  return parsed?.exact && parsed.hasZone === zoned ? parsed.micros : undefined;
}

function toItems(input: unknown[], type: ArrayType, path: string): Value[] {
  const items: Value[] = [];
  for (let at = 0; at < input.length; at++) {
    const item = input[at];
    items.push(simpleValue(item, type.element) ?? valueFromJs(item, type.element, `${path}[${at}]`, type.containsNull));
  }
  return items;
}

/** A valid value that has no parts. Its path, which costs more to spell than it does to convert, is never needed. */
function simpleValue(input: unknown, type: DeltaType): Value | undefined {
  return input === null || input === undefined || type.kind === 'variant' || isNested(type)
    ? undefined
    : convert(input, type, '');
}

function toEntries(input: unknown, type: MapType, path: string): Value[] | undefined {
  const pairs = types.isMap(input) ? [...input] : isRecord(input) ? recordEntries(input, () => true) : undefined;
  if (!pairs) return undefined;
  // An object's keys are always strings, whatever the caller typed.
  const keysAreSpelled = !types.isMap(input) && type.key.kind in INTEGER_LIMITS;
  const entries = pairs.map(([key, value]) => [
    simpleValue(key, type.key) ??
      valueFromJs(keysAreSpelled ? (toLong(key) ?? key) : key, type.key, `${path} (key)`, false),
    simpleValue(value, type.value) ??
      valueFromJs(
        value,
        type.value,
        `${path}[${typeof key === 'string' ? key : showValue(key)}]`,
        type.valueContainsNull,
      ),
  ]);
  if (type.key.kind !== 'string') {
    const keys = entries.map(([key]) => key).sort(compareValues);
    if (keys.some((key, index) => index > 0 && compareValues(keys[index - 1], key) === 0)) {
      throw invalid(input, type, path, 'Two of its keys are the same value.');
    }
  }
  return entries;
}

function toFields(input: Record<string, unknown>, type: StructType, path: string): Value[] | undefined {
  const entries = recordEntries(input, (name) => findField(type.fields, name) !== undefined);
  if (!entries) return undefined;
  const { fields } = type;
  const given = new Array<unknown>(fields.length);
  for (const [position, [name, value]] of entries.entries()) {
    if (value === undefined) continue;
    const index = fields[position]?.name === name ? position : fields.indexOf(findField(fields, name) as Field);
    if (index < 0) {
      const names = fields.map((each) => each.name);
      throw invalid(input, type, path, `The struct has no field ${showValue(name)}. ${suggestNames(name, names)}`);
    }
    if (given[index] !== undefined)
      throw invalid(input, type, path, `It spells the field ${fields[index].name} in two ways.`);
    given[index] = value;
  }
  return fields.map(
    ({ name, type, nullable }, index) =>
      simpleValue(given[index], type) ?? valueFromJs(given[index], type, `${path}.${name}`, nullable),
  );
}

/** Converts an internal value to what callers are given. `valueFromJs` reverses it exactly. */
export function valueToJs(value: Value, type: DeltaType, timestamps: TimestampForm = 'date'): unknown {
  if (value === null) return null;
  switch (type.kind) {
    case 'decimal':
      return formatDecimal(value as bigint, type.scale);
    case 'date':
      return formatDate(value as number);
    case 'timestamp':
      return timestamps === 'string' ? `${formatTimestamp(value as bigint)}Z` : toDate(value as bigint);
    case 'timestamp_ntz':
      return formatTimestamp(value as bigint);
    case 'variant':
      return variantToJs(...(value as [Uint8Array, Uint8Array]), timestamps);
    case 'array':
      return (value as Value[]).map((item) => valueToJs(item, type.element, timestamps));
    case 'map':
      return new Map(
        (value as Value[][]).map(([key, item]) => [
          valueToJs(key, type.key, timestamps),
          valueToJs(item, type.value, timestamps),
        ]),
      );
    case 'struct':
      return Object.fromEntries(
        type.fields.map((each, index) => [each.name, valueToJs((value as Value[])[index], each.type, timestamps)]),
      );
    default:
      return value;
  }
}

function toDate(micros: bigint): Date {
  const date = dateOfMicros(micros);
  if (!date) {
    throw new DeltaError(
      'DELTA_INVALID_VALUE',
      `The timestamp ${formatTimestamp(micros)}Z is outside the range of a Date. Read it with timestamps: 'string'.`,
    );
  }
  return date;
}
